#include "loaders/graph/dialects.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/symbols/aot_name.h"

/* Labels that begin with words. After them comes a mangled name, or else a readable one, of which
 * a short form keeps `kept` parts. */
static const struct phrase {
    const char *text, *what;
    unsigned kept;
} phrases[] = {
    {.text = "Tentative instance method: ", .what = "call"},
    {.text = "Tentative method: ", .what = "call"},
    {.text = "Address taken method: ", .what = "address taken"},
    {.text = "VirtualMethodUse ", .what = "virtual call", .kept = 2},
    {.text = "VariantInterfaceMethodUse ", .what = "variant interface call", .kept = 2},
    {.text = "Reflectable type: ", .what = "reflectable", .kept = 1},
    {.text = "Reflectable method: ", .what = "reflectable", .kept = 2},
    {.text = "Reflectable field: ", .what = "reflectable", .kept = 2},
    {.text = TYPE_METADATA_LABEL, .what = "metadata", .kept = 1},
    {.text = METHOD_METADATA_LABEL, .what = "metadata", .kept = 2},
    {.text = FIELD_METADATA_LABEL, .what = "metadata", .kept = 2},
    {.text = "Field written outside initializer: ", .what = "written", .kept = 2},
    {.text = "Static base info: ", .what = "static base", .kept = 1},
    {.text = "Generic methods hashtable entry: ", .what = "hashtable entry", .kept = 2},
    {.text = "Interface use: ", .what = "interface use", .kept = 1},
    {.text = "Delegate target method: ", .what = "delegate target", .kept = 2},
    {.text = "Dataflow analysis for type definition ", .what = "dataflow", .kept = 1},
    {.text = "Dataflow analysis for ", .what = "dataflow", .kept = 2},
    {.text = "Dictionary layout for ", .what = "dictionary layout", .kept = 2},
    {.text = "Object.GetType dependencies called on ", .what = "GetType called", .kept = 1},
    {.text = "Embedded pointer to ", .what = "pointer"},
};

static enum node_role role_of(struct bytes label)
{
    static const char *const generated[] = {"NativeLayout*",
                                            "MethodEntryVertex*",
                                            "<*",
                                            "unbox_*",
                                            "Internal_CompilerGenerated_*",
                                            "*__Module___StartupCodeMain",
                                            "*__Module___MainMethodWrapper",
                                            NULL};
    static const char *const on_arrays[] = {"__Array<*", "__MDArray<*", NULL};
    char first = bytes_peek(label, 0);
    if (first == '_' || first == '?') {
        if (bytes_has_prefix(label, "_ZTV") || bytes_has_prefix(label, "??_7"))
            return NODE_TYPE;
        if (bytes_has_prefix(label, "__GenericDict_"))
            return NODE_PROXY;
        return bytes_match_any(label, on_arrays) && !bytes_has(label, ' ') ? NODE_METHOD
                                                                           : NODE_BOOKKEEPING;
    }
    return !first || bytes_match_any(label, generated) || bytes_has(label, ' ') ? NODE_BOOKKEEPING
                                                                                : NODE_METHOD;
}

static const struct {
    enum node_purpose purpose;
    const char *const *labels;
} purposes[] = {
    {.purpose = PURPOSE_PLUMBING,
     .labels =
         (const char *const[]){"S_P_CoreLib_System_Runtime_CompilerServices_Async*",
                               "S_P_CoreLib_System_Runtime_CompilerServices_PoolingAsync*", NULL}},
    {.purpose = PURPOSE_ANNOTATION,
     .labels = (const char *const[]){"Dataflow analysis for *", NULL}},
    {.purpose = PURPOSE_ATTRIBUTE,
     .labels = (const char *const[]){"DynamicDependencyAttribute analysis for *", NULL}},
    {.purpose = PURPOSE_REFLECTED,
     .labels = (const char *const[]){"Reflectable type: *", "Reflectable method: *",
                                     "Reflectable field: *", TYPE_METADATA_LABEL "*",
                                     METHOD_METADATA_LABEL "*", FIELD_METADATA_LABEL "*", NULL}},
    {.purpose = PURPOSE_ROOT_ASSEMBLY,
     .labels = (const char *const[]){"Command line root", "Application assembly root", NULL}},
    {.purpose = PURPOSE_ROOT_FILE,
     .labels = (const char *const[]){"RD.XML root", "Descriptor from *", NULL}},
};

static enum node_purpose purpose_of(struct bytes label)
{
    struct aot_symbol parts = aot_split(label);
    for (size_t i = 0; i < COUNT_OF(purposes); i++)
        if (bytes_match_any(parts.subject, purposes[i].labels))
            return purposes[i].purpose;
    return PURPOSE_NONE;
}

static void write_mangled(const struct lexicon *lexicon, const struct build *build,
                          struct bytes mangled, enum name_form form, struct text *text)
{
    struct managed_name name = {0};
    if (aot_name_read(lexicon, build, mangled, &name))
        managed_name_write(&name, form, text);
    else
        text_add(text, mangled);
    managed_name_free(&name);
}

/* A delegate's constructor is named for the runtime's helper, and then for its target. */
static struct bytes delegate_target(struct bytes subject)
{
    struct bytes rest = bytes_skip(subject, bytes_find(subject, BYTES("__Initialize")) + 2);
    rest = bytes_skip(rest, bytes_find(rest, BYTES("__")) + 2);
    return bytes_take(rest, bytes_find(rest, BYTES("__Int32__Invoke")));
}

static struct aot_symbol split_label(struct bytes symbol)
{
    struct aot_symbol parts = aot_split(symbol);
    if (bytes_has_prefix(symbol, "__DelegateCtor_") && delegate_target(parts.subject).size)
        return (struct aot_symbol){AOT_ATTACHED, delegate_target(parts.subject), "delegate"};
    return parts;
}

static void write_symbol(const struct lexicon *lexicon, const struct build *build,
                         struct bytes symbol, enum name_form form, struct text *text)
{
    struct aot_symbol parts = split_label(symbol);
    if (parts.form == AOT_LITERAL)
        aot_write_literal(symbol, text);
    else if (parts.form == AOT_COMPOUND ||
             (parts.form == AOT_PLAIN && role_of(symbol) != NODE_METHOD &&
              !aot_name_is_known(lexicon, symbol)))
        text_add(text, symbol);
    else
        write_mangled(lexicon, build, parts.subject, form, text);
    if (parts.form == AOT_ATTACHED)
        text_format(text, " {%s}", parts.what);
}

static void write_name(const void *lexicon, const struct build *build, struct bytes label,
                       enum name_form form, struct text *text)
{
    for (const struct phrase *phrase = phrases; phrase < phrases + COUNT_OF(phrases); phrase++) {
        if (!bytes_strip_prefix(&label, phrase->text))
            continue;
        if (bytes_peek(label, 0) == '[' || phrase->kept)
            dialect_write_readable(label, form, phrase->kept, text);
        else
            write_symbol(lexicon, build, label, form, text);
        text_format(text, " {%s}", phrase->what);
        return;
    }
    size_t backing = bytes_find(label, BYTES(" backed by "));
    if (backing < label.size) {
        dialect_write_readable(bytes_take(label, backing), form, 2, text);
        text_add_string(text, " {shared code}");
    } else if (bytes_strip_prefix(&label, MODULE_LABEL)) {
        text_format(text, "%.*s {reflectable module}", BYTES_PRINT(bytes_before(label, ',')));
    } else if (bytes_has(label, ' ') && role_of(label) != NODE_TYPE) {
        text_add(text, label);
    } else {
        write_symbol(lexicon, build, label, form, text);
    }
}

static void write_assembly(const void *lexicon, const struct build *build, struct bytes label,
                           struct text *text)
{
    for (size_t i = 0; bytes_has(label, ' ') && i < COUNT_OF(phrases); i++)
        bytes_strip_prefix(&label, phrases[i].text);
    if (bytes_strip_prefix(&label, "[")) {
        text_add_string(text, bytes_strip_prefix(&label, "S.P.") ? "System.Private." : "");
        text_add(text, build_assembly_name(build, bytes_before(label, ']')));
        return;
    }
    if (bytes_has(label, ' ') && role_of(label) != NODE_TYPE)
        return;
    struct managed_name name = {0};
    aot_name_read(lexicon, build, bytes_before(aot_async_method(split_label(label).subject), '<'),
                  &name);
    text_add(text, build_assembly_name(build, text_bytes(&name.assembly)));
    managed_name_free(&name);
}

const struct dialect compiler_dialect = {.role = role_of,
                                         .identity = identity_of_symbol,
                                         .purpose = purpose_of,
                                         .write_name = write_name,
                                         .write_assembly = write_assembly};
