#include "loaders/graph/dialects.h"

static enum node_role role_of(struct bytes label)
{
    return bytes_has_prefix(label, "Method:")    ? NODE_METHOD
           : bytes_has_prefix(label, "TypeDef:") ? NODE_TYPE
                                                 : NODE_BOOKKEEPING;
}

/* A member's label has its type first. That can have spaces, but its owner's name cannot. */
static struct bytes without_result(struct bytes member)
{
    size_t scope = bytes_find(member, BYTES("::"));
    size_t depth = 0;
    for (size_t at = scope; scope < member.size && at > 0; at--) {
        char c = member.at[at - 1];
        depth += (size_t)(c == '>') - (depth && c == '<');
        if (c == ' ' && depth == 0)
            return bytes_skip(member, at);
    }
    return member;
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

static void write_name(const void *context, const struct build *build, struct bytes label,
                       enum name_form form, struct text *text)
{
    static const char *const kinds[][2] = {
        {"Method", NULL},           {"TypeDef", NULL},
        {"Field", "field"},         {"Property", "property"},
        {"Event", "event"},         {"TypeSpec", "instance"},
        {"MemberRef", "reference"}, {"MethodSpec", "instance"},
        {"TypeRef", "reference"},   {"ExportedType", "forwarder"},
    };
    (void)context;
    (void)build;
    struct bytes name = label;
    struct bytes kind = bytes_split(&name, ':');
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!bytes_is(kind, kinds[i][0]))
            continue;
        dialect_write_readable(bytes_contain(name, "::") ? without_result(name)
                                                         : bytes_before(name, ':'),
                               form, 1, text);
        if (kinds[i][1])
            text_format(text, " {%s}", kinds[i][1]);
        return;
    }
    text_add(text, label);
}

/* A label does not say. Every method that was kept has an item, which does. */
static void write_assembly(const void *context, const struct build *build, struct bytes label,
                           struct text *text)
{
    (void)context;
    (void)build;
    (void)label;
    (void)text;
}

const struct dialect trimmer_dialect = {.role = role_of,
                                        .identity = identity_of_symbol,
                                        .write_name = write_name,
                                        .write_assembly = write_assembly};
