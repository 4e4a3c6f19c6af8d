#include "model/graph/own_code.h"

#include "model/base/sort.h"
#include "model/build/inputs.h"
#include "model/build/node_name.h"

bool own_code_init(struct own_code *own, const char *expression, struct error *error)
{
    *own = (struct own_code){.pattern = expression ? pattern_new(expression, error) : NULL};
    return !expression || own->pattern;
}

void own_code_free(struct own_code *own)
{
    pattern_free(own->pattern);
    text_free(&own->scratch);
}

bool own_code_has(struct own_code *own, const struct build *build, node_id node)
{
    if (graph_role(build->graph, node) != NODE_METHOD)
        return false;
    own->scratch.size = 0;
    node_write_assembly(build, node, &own->scratch);
    return own_code_has_assembly(own, build, text_bytes(&own->scratch));
}

bool own_code_has_assembly(struct own_code *own, const struct build *build, struct bytes assembly)
{
    const struct input_assembly *input = inputs_assembly(build->inputs, assembly);
    return assembly.size && (bytes_equal(assembly, build->entry_assembly) ||
                             (input && input->origin == ORIGIN_PROJECT) ||
                             (own->pattern && pattern_matches(own->pattern, assembly)));
}

bool own_code_is_main(const struct build *build, node_id node)
{
    struct text text = {0};
    if (graph_role(build->graph, node) == NODE_METHOD)
        node_write_assembly(build, node, &text);
    bool is_in_entry = text.size && bytes_equal(text_bytes(&text), build->entry_assembly);
    if (is_in_entry)
        node_write_name(build, node, AS_WRITTEN, NAME_SHORT, &text);
    bool is_main = is_in_entry && bytes_has_suffix(text_bytes(&text), ".Main");
    text_free(&text);
    return is_main;
}

/* By item. The caller frees it. */
static bool *find_own_items(struct own_code *own, const struct build *build, const bool *wanted)
{
    bool *entities = memory_resize(NULL, build->entities.count, sizeof *entities);
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        entities[id] = entity->kind == KIND_ASSEMBLY
                           ? own_code_has_assembly(own, build, entity_text(entity))
                           : entity->parent != NO_ENTITY && entities[entity->parent];
    }
    bool *items = memory_resize(NULL, build->items.count, sizeof *items);
    for (item_id id = 0; id < build->items.count; id++)
        items[id] = (!wanted || wanted[id]) && entities[build_item(build, id)->entity];
    free(entities);
    return items;
}

struct own_methods own_code_methods(struct own_code *own, const struct build *build,
                                    const bool *wanted, struct arena *arena)
{
    bool *is_own = find_own_items(own, build, wanted);
    VECTOR(struct sort_entry) named = {0};
    for (node_id node = 0; node < build->graph->node_count; node++) {
        item_id item = build->node_items[node];
        if (item == NO_ITEM || !is_own[item] || graph_role(build->graph, node) != NODE_METHOD)
            continue;
        VECTOR_PUSH(named,
                    (struct sort_entry){.major = node_keys(build, node).self, .value = node});
    }
    sort_entries(named.at, named.count);
    node_id *nodes = arena_zeroed(arena, named.count, sizeof *nodes);
    struct own_method *methods = arena_zeroed(arena, named.count, sizeof *methods);
    uint32_t count = 0;
    for (uint32_t i = 0; i < named.count; i++) {
        if (count == 0 || methods[count - 1].key != named.at[i].major)
            methods[count++] = (struct own_method){.key = named.at[i].major, .nodes.at = nodes + i};
        nodes[i] = (node_id)named.at[i].value;
        methods[count - 1].nodes.count++;
    }
    free(named.at);
    free(is_own);
    return (struct own_methods){.at = methods, .count = count};
}
