#include "tests/support/made.h"

#include "loaders/graph/producers.h"
#include "loaders/symbols/lexicon.h"
#include "tui/print/printer.h"

#include <criterion/criterion.h>

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = hash_join(*seed, 1);
    return (uint32_t)(*seed % limit);
}

struct item *made_method(struct build *build, const char *path, int64_t size)
{
    struct bytes rest = bytes_of(path);
    entity_id entity = build_assembly(build, NO_ENTITY, bytes_split(&rest, '/'), 0);
    entity = build_intern(build, entity_named(entity, KIND_NAMESPACE, bytes_split(&rest, '/')));
    while (bytes_has(rest, '/'))
        entity = build_intern(build, entity_named(entity, KIND_TYPE, bytes_split(&rest, '/')));
    return build_add_item(build, build_add(build, entity_named(entity, KIND_METHOD, rest)),
                          ROLE_METHOD, size);
}

void made_graph(struct build *build, const char *const *labels, uint32_t count, struct link *links,
                uint32_t link_count)
{
    struct graph *graph = arena_hold(build->arena, graph_free, graph_new(&scan_producer, count));
    struct map nodes = {0};
    for (node_id node = 0; node < count; node++) {
        if (!labels[node])
            continue;
        struct bytes label = bytes_of(labels[node]);
        char *stored = graph_label_room(&graph->arena, label.size);
        memcpy(stored, label.at, label.size);
        graph_seal_label(stored, label.size);
        graph->labels[node] = stored;
        graph->hashes[node] = hash_bytes(label);
        map_add(&nodes, graph->hashes[node], node);
    }
    struct error error;
    cr_assert(graph_link(graph, &(struct links){links, link_count}, 1, &error));
    graph_finish(graph);

    producer_read_reasons(graph);
    graph->context = arena_hold(build->arena, lexicon_free, lexicon_new(build, MANGLING_AOT));
    build->graph = graph_with_targets(graph, build->arena);
    build->node_items = memory_none(count, sizeof(item_id));
    for (item_id item = 0; item < build->items.count; item++) {
        node_id node = (node_id)map_get(&nodes, hash_bytes(item_symbol(build_item(build, item))));
        VECTOR_PUSH(build->item_nodes, node);
        if (node != NO_NODE)
            build->node_items[node] = item;
    }
    map_free(&nodes);
}

char *made_csv(struct table *table)
{
    struct document document = {.glyphs = &ascii_glyphs};
    struct output output = {0};
    document_add(&document, table, "", "");
    csv_printer.print(&document, &output);
    document_free(&document);
    return (char *)text_string(&output.text);
}

row_id made_child(struct table *table, row_id parent, const char *name)
{
    struct text text = {0};
    row_id found = NO_ROW;
    EACH_CHILD(child, table, parent) {
        text.size = 0;
        table_write_name(table, child, NAME_SHORT, &text);
        found = bytes_is(text_bytes(&text), name) ? child : found;
    }
    text_free(&text);
    return found;
}
