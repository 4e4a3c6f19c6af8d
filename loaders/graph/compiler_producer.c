#include "loaders/graph/producers.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/symbols/aot_name.h"

/* Labels that begin with words. If a row has `what`, a mangled name comes after the words, or else
 * one in IL's spelling, of which a short form keeps `kept` parts. */
static const struct label_phrase {
    const char *text, *what;
    unsigned kept;
    struct node_meaning meaning;
} phrases[] = {
    {.text = "Tentative instance method: ",
     .what = "call",
     .meaning = {NODE_BOOKKEEPING, NODE_IS_DIRECT_CALL}},
    {.text = "Tentative method: ",
     .what = "call",
     .meaning = {NODE_BOOKKEEPING, NODE_IS_DIRECT_CALL}},
    {.text = "Address taken method: ", .what = "address taken", .meaning.role = NODE_BOOKKEEPING},
    {.text = "VirtualMethodUse ",
     .what = "virtual call",
     .kept = 2,
     .meaning.role = NODE_VIRTUAL_CALL},
    {.text = "VariantInterfaceMethodUse ",
     .what = "variant interface call",
     .kept = 2,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Reflectable type: ",
     .what = "reflectable",
     .kept = 1,
     .meaning.role = NODE_REFLECTED_TYPE},
    {.text = "Reflectable method: ",
     .what = "reflectable",
     .kept = 2,
     .meaning = {NODE_REFLECTED_METHOD, NODE_IS_INVOKABLE}},
    {.text = "Reflectable field: ",
     .what = "reflectable",
     .kept = 2,
     .meaning.role = NODE_REFLECTED_FIELD},
    {.text = TYPE_METADATA_LABEL,
     .what = "metadata",
     .kept = 1,
     .meaning.role = NODE_REFLECTED_TYPE},
    {.text = METHOD_METADATA_LABEL,
     .what = "metadata",
     .kept = 2,
     .meaning.role = NODE_REFLECTED_METHOD},
    {.text = FIELD_METADATA_LABEL,
     .what = "metadata",
     .kept = 2,
     .meaning.role = NODE_REFLECTED_FIELD},
    {.text = "Field written outside initializer: ",
     .what = "written",
     .kept = 2,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Static base info: ",
     .what = "static base",
     .kept = 1,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Generic methods hashtable entry: ",
     .what = "hashtable entry",
     .kept = 2,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Interface use: ",
     .what = "interface use",
     .kept = 1,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Delegate target method: ",
     .what = "delegate target",
     .kept = 2,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Dataflow analysis for type definition ",
     .what = "dataflow",
     .kept = 1,
     .meaning.role = NODE_ANNOTATION},
    {.text = "Dataflow analysis for ",
     .what = "dataflow",
     .kept = 2,
     .meaning.role = NODE_ANNOTATION},
    {.text = "Dictionary layout for ",
     .what = "dictionary layout",
     .kept = 2,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Object.GetType dependencies called on ",
     .what = "GetType called",
     .kept = 1,
     .meaning.role = NODE_BOOKKEEPING},
    {.text = "Embedded pointer to ", .what = "pointer", .meaning.role = NODE_BOOKKEEPING},
    {.text = "DynamicDependencyAttribute analysis for ", .meaning.role = NODE_ATTRIBUTE},
    {.text = "Command line root", .meaning.role = NODE_ROOT_ASSEMBLY},
    {.text = "Application assembly root", .meaning.role = NODE_ROOT_ASSEMBLY},
    {.text = "RD.XML root", .meaning.role = NODE_ROOT_DIRECTIVES},
    {.text = "Descriptor from ", .meaning.role = NODE_ROOT_DESCRIPTOR},
};

/* The other labels that begin with words. They are bookkeeping, and are shown as they stand. */
static const char *const plain_phrases[] = {"Extern*",
                                            "NativeLayout*",
                                            "Analysis characteristic: *",
                                            "Event metadata: *",
                                            "Exact methods hashtable entry: *",
                                            "Descriptor in *",
                                            "Embedded descriptor from *",
                                            (MODULE_LABEL "*"),
                                            "Reflectable custom attribute *",
                                            "Reflectable parameter *",
                                            "Region *",
                                            "Property metadata: *",
                                            "Reflectable delegate type: *",
                                            "Reflectable virtual method *",
                                            "Reflected delegate target *",
                                            "Resource section from *",
                                            "Struct marshaling data for *",
                                            "Unmanaged entry points*",
                                            NULL};

/* The row that `label` begins with, which is taken off it; NULL if there is none. From .NET 11 an
 * async method has a second body, whose name begins "Async variant: ". Both are one method in C#,
 * so those words are taken off too. */
static const struct label_phrase *take_phrase(struct bytes *label)
{
    if (!is_upper(bytes_peek(*label, 0)) || !bytes_has(*label, ' '))
        return NULL;
    for (const struct label_phrase *phrase = phrases; phrase < phrases + COUNT_OF(phrases);
         phrase++) {
        if (bytes_strip_prefix(label, phrase->text)) {
            bytes_strip_prefix(label, "Async variant: ");
            return phrase;
        }
    }
    return NULL;
}

/* A mangled name has an underscore before any space, and one in IL's spelling a bracket or a dot.
 */
static bool begins_with_words(struct bytes label)
{
    size_t letters = 0;
    while (is_alphanumeric(bytes_peek(label, letters)))
        letters++;
    return label.at[0] == '(' ||
           (is_upper(label.at[0]) && letters < label.size && strchr(" :", label.at[letters]));
}

/* For a label that begins with none of the phrases. */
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
    if (!first || bytes_match_any(label, generated))
        return NODE_BOOKKEEPING;
    if (!bytes_has(label, ' '))
        return NODE_METHOD;
    return begins_with_words(label) && !bytes_match_any(label, plain_phrases) ? NODE_UNKNOWN
                                                                              : NODE_BOOKKEEPING;
}

/* A constructor's symbol ends in ___ctor, and then in the number of its overload. */
static bool is_constructor(struct bytes symbol)
{
    symbol = bytes_before_digits(symbol);
    return bytes_has_suffix(symbol, "___ctor") || bytes_has_suffix(symbol, "___ctor_");
}

/* A delegate's constructor is named for the runtime's helper, and then for its target. */
static struct bytes delegate_target(struct bytes subject)
{
    struct bytes rest = bytes_skip(subject, bytes_find(subject, BYTES("__Initialize")) + 2);
    rest = bytes_skip(rest, bytes_find(rest, BYTES("__")) + 2);
    return bytes_take(rest, bytes_find(rest, BYTES("__Int32__Invoke")));
}

/* Shared generic code finds things through helpers that are named for that code, then for the kind
 * of thing, and then for the thing itself. Empty if the kind is unknown. */
static struct bytes lookup_target(struct bytes symbol)
{
    static const char *const kinds[] = {
        "TypeHandle_",       "TypeHandleForCasting_", "_MethodDictionary_",
        "_MethodEntry_",     "_MethodHandle_",        "_FieldHandle_",
        "StaticBase_",       "_DelegateCtor_",        "_VirtualDispatchCell_",
        "_ObjectAllocator_", "_DefaultConstructor_",  "_ConstrainedDirectCall_"};
    size_t first = symbol.size;
    size_t end = symbol.size;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t at = bytes_find(symbol, bytes_of(kinds[i]));
        end = at < first ? at + strlen(kinds[i]) : end;
        first = at < first ? at : first;
    }
    return bytes_skip(symbol, end);
}

static struct aot_symbol split_label(struct bytes symbol)
{
    struct aot_symbol parts = aot_split(symbol);
    if (bytes_has_prefix(symbol, "__DelegateCtor_") && delegate_target(parts.subject).size)
        return (struct aot_symbol){AOT_ATTACHED, delegate_target(parts.subject), "delegate"};
    struct bytes target =
        bytes_has_prefix(symbol, "__GenericLookupFrom") ? lookup_target(symbol) : BYTES("");
    if (target.size)
        return (struct aot_symbol){AOT_ATTACHED,
                                   delegate_target(target).size ? delegate_target(target) : target,
                                   "generic lookup"};
    return parts;
}

static struct node_meaning meaning_of(const struct graph *graph, node_id node)
{
    static const char *const plumbing[] = {
        "S_P_CoreLib_System_Runtime_CompilerServices_Async*",
        "S_P_CoreLib_System_Runtime_CompilerServices_PoolingAsync*", NULL};
    struct bytes label = graph_label(graph, node);
    const struct label_phrase *phrase = take_phrase(&label);
    if (graph->shapes[node] == SHAPE_ROOT)
        return phrase && phrase->meaning.role > NODE_ROOT
                   ? phrase->meaning
                   : (struct node_meaning){.role = NODE_ROOT};
    if (phrase && phrase->meaning.role < NODE_ROOT) {
        struct node_meaning meaning = phrase->meaning;
        bool constructs = phrase->kept ? bytes_contain(label, "..ctor(") : is_constructor(label);
        if (constructs || bytes_contain(label, "..cctor("))
            meaning.flags =
                (meaning.flags & NODE_IS_DIRECT_CALL) | (constructs ? NODE_IS_CONSTRUCTOR : 0);
        return meaning;
    }
    enum node_role role = phrase ? NODE_BOOKKEEPING : role_of(label);
    struct bytes subject =
        (bytes_has_prefix(label, "__GenericLookupFrom") ? split_label : aot_split)(label).subject;
    return (struct node_meaning){
        .role = role,
        .flags =
            (bytes_match_any(subject, plumbing) || bytes_contain(subject, "____n__")
                 ? NODE_IS_PLUMBING
                 : 0) |
            (bytes_has_prefix(label, "__GVMDependencies") ? NODE_HAS_HIDDEN_HALF : 0) |
            (role != NODE_TYPE && is_constructor(subject) ? NODE_IS_CONSTRUCTOR : 0) |
            (role == NODE_TYPE && bytes_has_suffix(subject, "__Module_") ? NODE_IS_MODULE : 0)};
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

static const char *write_symbol(const struct build *build, struct bytes symbol, enum name_form form,
                                struct text *text)
{
    const struct lexicon *lexicon = build->graph->context;
    struct aot_symbol parts = split_label(symbol);
    if (parts.form == AOT_LITERAL)
        aot_write_literal(symbol, text);
    else if (parts.form == AOT_COMPOUND ||
             (parts.form == AOT_PLAIN && role_of(symbol) != NODE_METHOD &&
              !aot_name_is_known(lexicon, symbol)))
        text_add(text, symbol);
    else
        write_mangled(lexicon, build, parts.subject, form, text);
    return parts.form == AOT_ATTACHED ? parts.what : NULL;
}

static const char *write_name(const struct build *build, node_id node, enum name_form form,
                              struct text *text)
{
    struct bytes label = graph_label(build->graph, node);
    struct bytes name = label;
    const struct label_phrase *phrase = take_phrase(&name);
    if (phrase && phrase->what) {
        if (bytes_peek(name, 0) == '[' || phrase->kept)
            producer_write_il_name(name, form, phrase->kept, text);
        else
            write_symbol(build, name, form, text);
        return phrase->what;
    }
    size_t backing = bytes_find(label, BYTES(" backed by "));
    if (backing < label.size) {
        producer_write_il_name(bytes_take(label, backing), form, 2, text);
        return "shared code";
    }
    if (bytes_strip_prefix(&label, MODULE_LABEL)) {
        text_add(text, bytes_before(label, ','));
        return "reflectable module";
    }
    if (!bytes_has(label, ' ') || role_of(label) == NODE_TYPE)
        return write_symbol(build, label, form, text);
    text_add(text, label);
    return NULL;
}

static void write_assembly(const struct build *build, node_id node, struct text *text)
{
    struct bytes label = graph_label(build->graph, node);
    struct bytes name = label;
    const struct label_phrase *phrase = take_phrase(&name);
    label = phrase && phrase->what ? name : label;
    if (bytes_strip_prefix(&label, "[")) {
        text_add_string(text, bytes_strip_prefix(&label, "S.P.") ? "System.Private." : "");
        text_add(text, build_assembly_name(build, bytes_before(label, ']')));
        return;
    }
    if (bytes_has(label, ' ') && role_of(label) != NODE_TYPE)
        return;
    struct managed_name parts = {0};
    aot_name_read(build->graph->context, build,
                  bytes_before(aot_async_method(split_label(label).subject), '<'), &parts);
    text_add(text, build_assembly_name(build, text_bytes(&parts.assembly)));
    managed_name_free(&parts);
}

#define COMPILER_LABELS                                                                            \
    .meaning = meaning_of, .unnumbered_key = producer_unnumbered_key,                              \
    .written_keys = producer_written_keys, .argument_keys = producer_argument_keys,                \
    .write_name = write_name, .write_assembly = write_assembly

const struct producer scan_producer = {
    .name = "scan", .abilities = GRAPH_HAS_INLINED | GRAPH_EDGES_SUFFICE, COMPILER_LABELS};

const struct producer codegen_producer = {
    .name = "codegen",
    .abilities = GRAPH_EDGES_SUFFICE,
    .no_savings = "is a codegen graph, which hangs all reflection from one root and lacks inlined "
                  "methods, so it gives no savings; use the scan graph of an optimised build",
    .note_on_causes = "From the codegen graph: an inlined cause appears as its caller.",
    .note_on_chains = "From the codegen graph, which has no inlined methods and few reasons.",
    COMPILER_LABELS};
