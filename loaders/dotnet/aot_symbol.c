#include "loaders/dotnet/aot_symbol.h"

static const struct prefix {
    const char *text, *what;
    enum aot_form form;
    enum { NO_NUMBER, NUMBER_FIRST, NUMBER_LAST } numbering;
} prefixes[] = {
    {.text = "_lsda", .what = "GC info", .form = AOT_ATTACHED, .numbering = NUMBER_FIRST},
    {.text = "__writableData", .what = "writable data", .form = AOT_ATTACHED},
    {.text = "__GenericDict_", .what = "generic dictionary", .form = AOT_ATTACHED},
    {.text = "__vtable_", .what = "vtable layout", .form = AOT_ATTACHED},
    {.text = "__Str_", .what = "string literal", .form = AOT_LITERAL},
    {.text = "__SealedVTable_", .what = "sealed vtable", .form = AOT_ATTACHED},
    {.text = "__GCSTATICS", .what = "statics", .form = AOT_ATTACHED},
    {.text = "__NONGCSTATICS", .what = "statics", .form = AOT_ATTACHED},
    {.text = "__THREADSTATICS", .what = "thread statics", .form = AOT_ATTACHED},
    {.text = "__TypeThreadStaticIndex", .what = "thread statics", .form = AOT_ATTACHED},
    {.text = "?__GCSTATICS@", .what = "statics", .form = AOT_ATTACHED},
    {.text = "?__NONGCSTATICS@", .what = "statics", .form = AOT_ATTACHED},
    {.text = "?__THREADSTATICS@", .what = "thread statics", .form = AOT_ATTACHED},
    {.text = "?__THREADSTATICINDEX@", .what = "thread statics", .form = AOT_ATTACHED},
    {.text = "__GetGCStaticBase_", .what = "static access", .form = AOT_ATTACHED},
    {.text = "__GetNonGCStaticBase_", .what = "static access", .form = AOT_ATTACHED},
    {.text = "__GetThreadStaticBase_", .what = "static access", .form = AOT_ATTACHED},
    {.text = "__RuntimeType_", .what = "typeof object", .form = AOT_ATTACHED},
    {.text = "__FrozenObj_",
     .what = "frozen object",
     .form = AOT_ATTACHED,
     .numbering = NUMBER_LAST},
    {.text = "__fatpointer_", .what = "function pointer", .form = AOT_ATTACHED},
    {.text = "__fataddresstakenpointer_", .what = "function pointer", .form = AOT_ATTACHED},
    {.text = "__fatunboxpointer_", .what = "function pointer", .form = AOT_ATTACHED},
    {.text = "__ehinfo_", .what = "EH info", .form = AOT_ATTACHED},
    {.text = "__readonlydata_", .what = "read-only data", .form = AOT_ATTACHED},
    {.text = "__readwritedata_", .what = "writable data", .form = AOT_ATTACHED},
    {.text = "__RuntimeMethodHandle_", .what = "method handle", .form = AOT_ATTACHED},
    {.text = "__RuntimeFieldHandle_", .what = "field handle", .form = AOT_ATTACHED},
    {.text = "__GVMDependenciesNode_", .what = "generic virtual call", .form = AOT_ATTACHED},
    {.text = "__GVMImplNode_", .what = "generic virtual method", .form = AOT_ATTACHED},
    {.text = "_associatedData_", .what = "method data", .form = AOT_ATTACHED},
    {.text = "_fram", .what = "funclet", .form = AOT_ATTACHED, .numbering = NUMBER_FIRST},
    {.text = "unbox_", .what = "unboxing stub", .form = AOT_ATTACHED},
    {.text = "__InterfaceDispatchMap_", .what = "Interface dispatch maps", .form = AOT_COMPOUND},
    {.text = "__InterfaceDispatchCell", .what = "Interface dispatch cells", .form = AOT_COMPOUND},
    {.text = "__GenericLookupFrom", .what = "Generic lookup stubs", .form = AOT_COMPOUND},
    {.text = "__DelegateCtor_", .what = "Delegate constructors", .form = AOT_COMPOUND},
    {.text = "__GenericInstance_", .what = "Generic compositions", .form = AOT_COMPOUND},
    {.text = "__GenericVariance_", .what = "Generic compositions", .form = AOT_COMPOUND},
    {.text = "__GCStaticEEType_", .what = "Static layouts", .form = AOT_COMPOUND},
    {.text = "__embedded_", .what = "Whole-program tables", .form = AOT_COMPOUND},
    {.text = "__external_", .what = "Whole-program tables", .form = AOT_COMPOUND},
    {.text = "__nativelayoutinfo", .what = "Whole-program tables", .form = AOT_COMPOUND},
    {.text = "__dehydrated_data", .what = "Whole-program tables", .form = AOT_COMPOUND},
    {.text = "__FrozenSegment", .what = "Whole-program tables", .form = AOT_COMPOUND},
    {.text = "_stacktrace_", .what = "Whole-program tables", .form = AOT_COMPOUND},
};

struct bytes aot_type_in(struct bytes symbol)
{
    if (bytes_strip_prefix(&symbol, "_ZTV")) {
        size_t digits = bytes_digits(symbol);
        uint64_t size = 0;
        if (!bytes_to_number(bytes_take(symbol, digits), &size) || size > symbol.size - digits)
            return BYTES("");
        symbol = bytes_take(bytes_skip(symbol, digits), (size_t)size);
    } else if (bytes_strip_prefix(&symbol, "??_7")) {
        symbol = bytes_before(symbol, '@');
    } else if (!bytes_strip_prefix(&symbol, "vtable for ")) {
        return BYTES("");
    }
    bytes_strip_prefix(&symbol, "Boxed_");
    return symbol;
}

/* What follows a prefix can have more around it than the type or method. */
static struct bytes trim_subject(const struct prefix *prefix, struct bytes subject)
{
    if (prefix->numbering == NUMBER_FIRST)
        return bytes_skip(subject, bytes_digits(subject));
    if (prefix->numbering == NUMBER_LAST)
        subject = bytes_before_digits(subject);
    bytes_strip_suffix(&subject, "__PreInitData");
    bytes_strip_suffix(&subject, "@@");
    struct bytes type = aot_type_in(subject);
    return type.size ? type : subject;
}

struct aot_symbol aot_split(struct bytes symbol)
{
    static const char *const tables[] = {"*_map", "*_hashtable", "*Hashtable", "*_table", NULL};
    char first = bytes_peek(symbol, 0);
    if (first != '_' && first != '?' && first != 'u' && first != 'v')
        return (struct aot_symbol){AOT_PLAIN, symbol, NULL};
    struct bytes type = aot_type_in(symbol);
    if (type.size)
        return (struct aot_symbol){AOT_TYPE, type, NULL};
    char third = bytes_peek(symbol, 2);
    for (const struct prefix *prefix = prefixes; prefix < prefixes + COUNT_OF(prefixes); prefix++)
        if (third == prefix->text[2] && bytes_strip_prefix(&symbol, prefix->text))
            return (struct aot_symbol){prefix->form, trim_subject(prefix, symbol), prefix->what};
    if (bytes_has_prefix(symbol, "__") && bytes_match_any(symbol, tables))
        return (struct aot_symbol){AOT_COMPOUND, symbol, "Whole-program tables"};
    return (struct aot_symbol){AOT_PLAIN, symbol, NULL};
}

/* `_lsda` and `_fram` have their underscore after their number. */
struct aot_symbol aot_split_linked(struct bytes *symbol, bool underscored)
{
    bool is_numbered = bytes_has_prefix(*symbol, "_lsda") || bytes_has_prefix(*symbol, "_fram");
    if (underscored && !is_numbered)
        bytes_strip_prefix(symbol, "_");
    struct aot_symbol parts = aot_split(*symbol);
    if (underscored && is_numbered)
        bytes_strip_prefix(&parts.subject, "_");
    return parts;
}

struct bytes aot_async_method(struct bytes symbol)
{
    bytes_strip_prefix(&symbol, RESUME_PREFIX);
    size_t tag = bytes_find(symbol, BYTES(ASYNC_BODY_TAG));
    return tag < symbol.size ? bytes_skip(symbol, tag + strlen(ASYNC_BODY_TAG)) : symbol;
}

void aot_write_literal(struct bytes symbol, struct text *text)
{
    enum { HASH_DIGITS = 64, KEPT = 30 };
    bytes_strip_prefix(&symbol, "__Str_");
    bool hashed = symbol.size > HASH_DIGITS && symbol.at[symbol.size - HASH_DIGITS - 1] == '_';
    struct bytes kept = bytes_take(symbol, symbol.size - (hashed ? HASH_DIGITS + 1 : 0));
    text_add_char(text, '"');
    text_add(text, kept);
    text_add_string(text, hashed && kept.size >= KEPT ? "...\"" : "\"");
}

struct identity identity_of_symbol(struct bytes symbol)
{
    if (bytes_has_prefix(symbol, "__Str_") || bytes_has_prefix(symbol, "___Str_"))
        return identity_of_text(symbol);
    struct bytes rest = symbol;
    /* The length in a type's symbol changes when a number in its name gains a digit. */
    if (bytes_strip_prefix(&rest, "_ZTV"))
        rest = bytes_skip(rest, bytes_digits(rest));
    struct bytes name = bytes_before_group(rest, '<', '>');
    struct identity arguments = identity_without_numbers(bytes_skip(rest, name.size));
    /* Each trailing number goes: an overload's, a frozen object's, or a lambda's two. */
    for (size_t stem; (stem = bytes_before_digits(name).size) < name.size;) {
        struct bytes shorter = bytes_take(name, stem);
        if (!bytes_strip_suffix(&shorter, "_") && !bytes_contain(name, "__FrozenObj_"))
            break;
        name = shorter;
    }
    struct identity identity = identity_join(identity_without_numbers(name), arguments);
    return (struct identity){hash_join(identity.key, rest.size == symbol.size),
                             (uint32_t)hash_bytes(symbol)};
}
