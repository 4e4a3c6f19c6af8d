#include "model/build/node_name.h"

/* An inlined method's item has lost the generic arguments that its label has. */
static const char *write_member(const struct build *build, node_id node, enum name_form form,
                                struct text *text)
{
    item_id item = build->node_items[node];
    if (item != NO_ITEM && !(build_item(build, item)->flags & ITEM_INLINED))
        name_write(build, build_item(build, item)->entity, form, text);
    else if (build->graph->shapes[node] == SHAPE_ROOT)
        graph_write_label(build->graph, node, text);
    else
        return build->graph->producer->write_name(build, node, form, text);
    return NULL;
}

/* Top-level statements are a method that no source names. */
static void rename_top_level_statements(struct text *text, size_t start, enum name_form form)
{
    struct bytes name = text_since(text, start);
    if (bytes_strip_suffix(&name, ".<Main>$") || bytes_strip_suffix(&name, ".<Main>")) {
        text->size = start + name.size;
        text_add_string(text, form == NAME_FULL ? ".<Main>$" : ".Main");
    }
}

void node_write_name(const struct build *build, node_id node, enum node_naming naming,
                     enum name_form form, struct text *text)
{
    size_t start = text->size;
    form = form == NAME_LABEL ? NAME_SHORT : form;
    const char *note = write_member(build, node, form, text);
    enum node_role role = graph_role(build->graph, node);
    naming = naming == AS_WRITTEN && role > NODE_PROXY ? AS_NODE : naming;
    if (naming == AS_NODE && note)
        text_format(text, " {%s}", note);
    if (naming <= AS_MEMBER || role >= NODE_ROOT)
        return;
    name_to_source(text, start);
    rename_top_level_statements(text, start, form);
    struct bytes name = text_since(text, start);
    if (naming == AS_TYPE && role != NODE_TYPE && role != NODE_REFLECTED_TYPE) {
        name = bytes_take(name, bytes_last_index(name, '.'));
        bytes_strip_suffix(&name, ".");
    } else if (naming == AS_USED) {
        bytes_strip_suffix(&name, "..ctor");
    }
    text->size = start + name.size;
}

const char *node_short_name(const struct build *build, node_id node, enum node_naming naming,
                            struct arena *arena)
{
    struct text name = {0};
    node_write_name(build, node, naming, NAME_SHORT, &name);
    return arena_take(arena, &name);
}

void node_write_assembly(const struct build *build, node_id node, struct text *text)
{
    item_id item = build->node_items[node];
    if (item == NO_ITEM) {
        build->graph->producer->write_assembly(build, node, text);
        return;
    }
    entity_id assembly = build_ancestor(build, build_item(build, item)->entity, KIND_ASSEMBLY);
    if (assembly != NO_ENTITY)
        text_add(text, entity_text(build_entity(build, assembly)));
}
