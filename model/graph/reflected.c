#include "model/graph/reflected.h"

void reflected_write_type(const struct build *build, node_id node, struct text *text)
{
    struct bytes kind = bytes_before(graph_label(build->graph, node), ':');
    text->size = 0;
    node_write_name(build, node, NAME_SHORT, text);
    name_drop_note(text, 0);
    name_to_source(text, 0);
    if (!bytes_contain(kind, "ype"))
        text->size = bytes_last_index(text_bytes(text), '.');
    text->size -= bytes_has_suffix(text_bytes(text), ".");
}

bool reflected_is_inherited(struct bytes type)
{
    static const char *const bases[] = {"object",    "Object",    "ValueType", "Enum",
                                        "Exception", "Attribute", NULL};
    return bytes_match_any(type, bases);
}

bool reflected_is_method(const struct graph *graph, node_id node)
{
    struct bytes label = graph_label(graph, node);
    return bytes_has_prefix(label, "Reflectable method: ") && !bytes_contain(label, "..ctor(") &&
           !bytes_contain(label, "..cctor(");
}
