/* An assembly may embed a descriptor: a list of the types and methods that the trimmer must keep,
 * because native code or reflection uses them. It holds for as long as the assembly stays. */
#include "loaders/bytes/xml.h"
#include "loaders/graph/il_graph.h"

struct descriptor {
    struct il_graph *il;
    const struct il_unit *unit;
    node_id node;
    struct bytes assembly; /* of the latest such element */
    bool is_conditional;   /* on a feature switch, whose value is not known */
    node_id type;          /* of the latest such element, or NO_NODE */
};

static bool is_conditional(const struct xml_tag *tag)
{
    return xml_attribute(tag, BYTES("feature")).at;
}

/* A type with no members listed is kept whole, unless it says otherwise. */
static void read_type(struct descriptor *descriptor, const struct xml_tag *tag)
{
    struct il_graph *il = descriptor->il;
    struct text name = {0};
    struct bytes rest = xml_attribute(tag, BYTES("fullname"));
    while (rest.size) {
        text_add(&name, bytes_split(&rest, '/'));
        text_add_char(&name, rest.size ? '+' : ',');
    }
    text_add(&name, descriptor->assembly);
    bool is_required = !bytes_is(xml_attribute(tag, BYTES("required")), "false");
    descriptor->type = descriptor->is_conditional || is_conditional(tag) || !is_required
                           ? NO_NODE
                           : il_type_by_name(il, descriptor->unit, text_bytes(&name));
    text_free(&name);
    struct bytes kept = xml_attribute(tag, BYTES("preserve"));
    bool has_methods = kept.at ? bytes_is(kept, "all") || bytes_is(kept, "methods") : tag->is_empty;
    if (descriptor->type != NO_NODE)
        il_link(il, descriptor->node,
                has_methods ? il_reflected(il, descriptor->type, true) : descriptor->type,
                IL_REFLECTS);
}

/* A signature reads "RESULT NAME(PARAMETERS)". It counts only for a method with no overload. */
static void read_method(const struct descriptor *descriptor, const struct xml_tag *tag)
{
    struct il_graph *il = descriptor->il;
    struct bytes name = xml_attribute(tag, BYTES("name"));
    struct bytes signature = xml_attribute(tag, BYTES("signature"));
    node_id method = il_first_named(
        il, descriptor->type, name.at ? name : bytes_after_last(bytes_before(signature, '('), ' '));
    if (method != NO_NODE && !name.at && il->nodes.at[method].namesake != NO_NODE)
        return;
    for (; method != NO_NODE; method = il->nodes.at[method].namesake)
        il_link(il, descriptor->node, method, IL_REFLECTS);
}

static bool read_tag(void *context, const struct xml_tag *tag, struct error *error)
{
    (void)error;
    struct descriptor *descriptor = context;
    if (bytes_is(tag->name, "assembly")) {
        descriptor->assembly =
            arena_copy(descriptor->il->build->arena, xml_attribute(tag, BYTES("fullname")));
        descriptor->is_conditional = is_conditional(tag);
    } else if (bytes_is(tag->name, "type")) {
        read_type(descriptor, tag);
    } else if (bytes_is(tag->name, "method") && descriptor->type != NO_NODE &&
               !is_conditional(tag)) {
        read_method(descriptor, tag);
    }
    return true;
}

void il_read_descriptors(struct il_graph *il, const struct il_unit *unit)
{
    const struct metadata *metadata = unit->metadata;
    struct bytes assembly = entity_text(build_entity(il->build, unit->module->assembly));
    for (uint32_t number = 1; number <= metadata->tables[MANIFEST_RESOURCE].count; number++) {
        token row = token_of(MANIFEST_RESOURCE, number);
        struct bytes name = metadata_string(metadata, row, RESOURCE_NAME);
        if (!bytes_strip_suffix(&name, ".xml") ||
            !(bytes_is(name, "ILLink.Descriptors") || bytes_equal(name, assembly)))
            continue;
        struct bytes text = metadata_resource(metadata, row).rest;
        struct descriptor descriptor = {.il = il,
                                        .unit = unit,
                                        .type = NO_NODE,
                                        .node =
                                            il_derived(il, IL_DESCRIPTOR, unit->first_type, NULL)};
        struct file file = {.path = "", .size = (int64_t)text.size, .contents = text};
        struct error ignored;
        il_link(il, unit->first_type, descriptor.node, IL_NEEDS);
        if (text.size)
            xml_scan(&(struct xml_scan){.file = &file,
                                        .root = "linker",
                                        .end = INT64_MAX,
                                        .reader = read_tag,
                                        .context = &descriptor},
                     &ignored);
    }
}
