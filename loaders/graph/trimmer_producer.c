#include "loaders/graph/producers.h"
#include "model/build/name_tokens.h"

static struct node_meaning meaning_of(const struct graph *graph, node_id node)
{
    struct bytes label = graph_label(graph, node);
    return (struct node_meaning){
        .role = graph->shapes[node] == SHAPE_ROOT     ? NODE_ROOT
                : bytes_has_prefix(label, "Method:")  ? NODE_METHOD
                : bytes_has_prefix(label, "TypeDef:") ? NODE_TYPE
                                                      : NODE_BOOKKEEPING,
        .flags = (bytes_contain(label, "::.ctor(") ? NODE_IS_CONSTRUCTOR : 0) |
                 (bytes_has_prefix(label, "TypeDef:<Module>") ? NODE_IS_MODULE : 0)};
}

/* A member's label has its type first. That can have spaces, but its owner's name cannot. */
static struct bytes without_result(struct bytes member)
{
    struct bytes head = bytes_take(member, bytes_find(member, BYTES("::")));
    struct bytes owner = head;
    for (struct bytes rest = head; head.size < member.size && rest.size;)
        owner = name_take_part(&rest, ' ');
    return bytes_skip(member, head.size - owner.size);
}

struct bytes trimmer_declaring_type(struct bytes label)
{
    struct bytes kind = bytes_split(&label, ':');
    if (bytes_is(kind, "TypeDef"))
        return label;
    if (bytes_is(kind, "TypeSpec"))
        return bytes_before_group(bytes_before(label, ':'), '<', '>');
    if (!bytes_contain(label, "::"))
        return BYTES("");
    label = without_result(label);
    struct bytes type = bytes_take(label, bytes_find(label, BYTES("::")));
    return bytes_has(type, '`') ? bytes_before_group(type, '<', '>') : type;
}

static const char *write_name(const struct build *build, node_id node, enum name_form form,
                              struct text *text)
{
    static const char *const kinds[][2] = {
        {"Method", NULL},           {"TypeDef", NULL},
        {"Field", "field"},         {"Property", "property"},
        {"Event", "event"},         {"TypeSpec", "instance"},
        {"MemberRef", "reference"}, {"MethodSpec", "instance"},
        {"TypeRef", "reference"},   {"ExportedType", "forwarder"},
    };
    struct bytes label = graph_label(build->graph, node);
    struct bytes name = label;
    struct bytes kind = bytes_split(&name, ':');
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!bytes_is(kind, kinds[i][0]))
            continue;
        producer_write_il_name(bytes_contain(name, "::") ? without_result(name)
                                                         : bytes_before(name, ':'),
                               form, 1, text);
        return kinds[i][1];
    }
    text_add(text, label);
    return NULL;
}

/* A label does not say. Every method that was kept has an item, which does. */
static void write_assembly(const struct build *build, node_id node, struct text *text)
{
    (void)build, (void)node, (void)text;
}

const struct producer trimmer_producer = {
    .name = "trimmer",
    .no_savings = "is a trimmer's log, which leaves edges out, so it predicts no savings; 'why' "
                  "and 'causes' work with it",
    .note_on_causes =
        "Trimmer log: code that several causes need is charged to one, own code first.",
    .meaning = meaning_of,
    .unnumbered_key = producer_unnumbered_key,
    .written_keys = producer_written_keys,
    .argument_keys = producer_argument_keys,
    .write_name = write_name,
    .write_assembly = write_assembly};
