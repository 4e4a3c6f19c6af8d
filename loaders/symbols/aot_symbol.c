#include "loaders/symbols/aot_symbol.h"

static const struct prefix {
    const char *text, *what;
    enum aot_form form;
} prefixes[] = {
    {"__writableData", "writable data", AOT_ATTACHED},
    {"__GenericDict_", "generic dictionary", AOT_ATTACHED},
    {"__vtable_", "vtable layout", AOT_ATTACHED},
    {"__Str_", "string literal", AOT_LITERAL},
    {"__SealedVTable_", "sealed vtable", AOT_ATTACHED},
    {"__GCSTATICS", "statics", AOT_ATTACHED},
    {"__NONGCSTATICS", "statics", AOT_ATTACHED},
    {"__THREADSTATICS", "thread statics", AOT_ATTACHED},
    {"__TypeThreadStaticIndex", "thread statics", AOT_ATTACHED},
    {"?__GCSTATICS@", "statics", AOT_ATTACHED},
    {"?__NONGCSTATICS@", "statics", AOT_ATTACHED},
    {"?__THREADSTATICS@", "thread statics", AOT_ATTACHED},
    {"?__THREADSTATICINDEX@", "thread statics", AOT_ATTACHED},
    {"__GetGCStaticBase_", "static access", AOT_ATTACHED},
    {"__GetNonGCStaticBase_", "static access", AOT_ATTACHED},
    {"__GetThreadStaticBase_", "static access", AOT_ATTACHED},
    {"__RuntimeType_", "typeof object", AOT_ATTACHED},
    {"__FrozenObj_", "frozen object", AOT_ATTACHED},
    {"__fatpointer_", "function pointer", AOT_ATTACHED},
    {"__fataddresstakenpointer_", "function pointer", AOT_ATTACHED},
    {"__fatunboxpointer_", "function pointer", AOT_ATTACHED},
    {"__ehinfo_", "EH info", AOT_ATTACHED},
    {"__readonlydata_", "read-only data", AOT_ATTACHED},
    {"__RuntimeMethodHandle_", "method handle", AOT_ATTACHED},
    {"__RuntimeFieldHandle_", "field handle", AOT_ATTACHED},
    {"__GVMDependenciesNode_", "generic virtual call", AOT_ATTACHED},
    {"__GVMImplNode_", "generic virtual method", AOT_ATTACHED},
    {"_associatedData_", "method data", AOT_ATTACHED},
    {"_lsda", "GC info", AOT_ATTACHED},
    {"_fram", "funclet", AOT_ATTACHED},
    {"unbox_", "unboxing stub", AOT_ATTACHED},
    {"__InterfaceDispatchMap_", "Interface dispatch maps", AOT_COMPOUND},
    {"__InterfaceDispatchCell", "Interface dispatch cells", AOT_COMPOUND},
    {"__GenericLookupFrom", "Generic lookup stubs", AOT_COMPOUND},
    {"__DelegateCtor_", "Delegate constructors", AOT_COMPOUND},
    {"__GenericInstance_", "Generic compositions", AOT_COMPOUND},
    {"__GenericVariance_", "Generic compositions", AOT_COMPOUND},
    {"__GCStaticEEType_", "Static layouts", AOT_COMPOUND},
    {"__embedded_", "Whole-program tables", AOT_COMPOUND},
    {"__external_", "Whole-program tables", AOT_COMPOUND},
    {"__nativelayoutinfo", "Whole-program tables", AOT_COMPOUND},
    {"__dehydrated_data", "Whole-program tables", AOT_COMPOUND},
    {"__FrozenSegment", "Whole-program tables", AOT_COMPOUND},
    {"_stacktrace_", "Whole-program tables", AOT_COMPOUND},
};

struct bytes aot_type_in(struct bytes symbol)
{
    if (bytes_eat(&symbol, "_ZTV")) {
        size_t digits = bytes_digits(symbol);
        uint64_t size = 0;
        if (!bytes_to_number(bytes_take(symbol, digits), &size) || size > symbol.size - digits)
            return BYTES("");
        symbol = bytes_take(bytes_skip(symbol, digits), (size_t)size);
    } else if (bytes_eat(&symbol, "??_7")) {
        symbol = bytes_before(symbol, '@');
    } else if (!bytes_eat(&symbol, "vtable for ")) {
        return BYTES("");
    }
    bytes_eat(&symbol, "Boxed_");
    return symbol;
}

/* What follows a prefix can have more around it than the type or method. */
static struct bytes trim_subject(const struct prefix *prefix, struct bytes subject)
{
    if (strcmp(prefix->text, "_lsda") == 0 || strcmp(prefix->text, "_fram") == 0)
        return bytes_skip(subject, bytes_digits(subject));
    if (strcmp(prefix->text, "__FrozenObj_") == 0)
        while (subject.size && is_digit(subject.at[subject.size - 1]))
            subject.size--;
    bytes_eat_end(&subject, "__PreInitData");
    bytes_eat_end(&subject, "@@");
    return aot_type_in(subject).size ? aot_type_in(subject) : subject;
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
    for (const struct prefix *prefix = prefixes; prefix < prefixes + COUNT_OF(prefixes); prefix++)
        if (bytes_peek(symbol, 2) == prefix->text[2] && bytes_eat(&symbol, prefix->text))
            return (struct aot_symbol){prefix->form, trim_subject(prefix, symbol), prefix->what};
    if (bytes_start(symbol, "__") && bytes_fit(symbol, tables))
        return (struct aot_symbol){AOT_COMPOUND, symbol, "Whole-program tables"};
    return (struct aot_symbol){AOT_PLAIN, symbol, NULL};
}

void aot_write_literal(struct bytes symbol, struct text *text)
{
    enum { HASH_DIGITS = 64, KEPT = 30 };
    bytes_eat(&symbol, "__Str_");
    bool hashed = symbol.size > HASH_DIGITS && symbol.at[symbol.size - HASH_DIGITS - 1] == '_';
    struct bytes kept = bytes_take(symbol, symbol.size - (hashed ? HASH_DIGITS + 1 : 0));
    text_add_char(text, '"');
    text_add(text, kept);
    text_add_string(text, hashed && kept.size >= KEPT ? "...\"" : "\"");
}
