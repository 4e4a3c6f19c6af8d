#include "loaders/graph/inlined.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/graph/producers.h"
#include "loaders/symbols/aot_name.h"
#include "model/base/parallel.h"
#include "model/build/graph.h"
#include "model/build/name_tokens.h"
#include "model/build/node_name.h"

enum { RANGE_SIZE = 1 << 15 };

struct inlined_search {
    const struct build *build;
    struct bytes stem;
    bool *wanted; /* by node */
};

/* Generic arguments say nothing about which method it is, and are most of a label. */
static struct bytes without_arguments(struct bytes label, struct text *text)
{
    text->size = 0;
    struct name_scanner scanner = {.rest = label, .follows_word = true};
    EACH_TOKEN(part, scanner)
        if (part.depth == 0 && part.kind != TOKEN_OPEN && part.kind != TOKEN_CLOSE)
            text_add(text, part.text);
    return text_bytes(text);
}

static void find_wanted(void *context, uint32_t start, uint32_t end)
{
    const struct inlined_search *search = context;
    const struct graph *graph = search->build->graph;
    for (node_id node = (node_id)start; node < end; node++) {
        if (node + MAP_LOOKAHEAD < graph->node_count)
            __builtin_prefetch(graph->labels[node + MAP_LOOKAHEAD]);
        struct bytes label =
            search->build->node_items[node] == NO_ITEM ? graph_label(graph, node) : BYTES("");
        search->wanted[node] =
            bytes_find(label, search->stem) < label.size && graph_role(graph, node) == NODE_METHOD;
    }
}

static entity_id define_compiled(struct build *build, struct bytes mangled)
{
    struct managed_name name = {0};
    entity_id method = NO_ENTITY;
    if (aot_name_read(build->graph->context, build, mangled, &name) && name.member.size)
        method = managed_name_define(
            &name, build, build_assembly(build, NO_ENTITY, text_bytes(&name.assembly), 0));
    managed_name_free(&name);
    return method;
}

/* A trimmer's label has no assembly, and nothing in it needs guessing. */
static entity_id define_trimmed(struct build *build, node_id node, struct text *text)
{
    text->size = 0;
    node_write_name(build, node, AS_NODE, NAME_FULL, text);
    return build_intern(build, entity_named(NO_ENTITY, KIND_METHOD, text_bytes(text)));
}

static entity_id define(struct build *build, node_id node, struct map *defined,
                        struct text *scratch)
{
    if (build->graph->producer == &trimmer_producer)
        return define_trimmed(build, node, scratch);
    struct bytes mangled =
        without_arguments(aot_async_method(graph_label(build->graph, node)), scratch);
    entity_id method = (entity_id)map_get(defined, hash_bytes(mangled));
    if (method == NO_ENTITY && (method = define_compiled(build, mangled)) != NO_ENTITY)
        map_add(defined, hash_bytes(mangled), method);
    return method;
}

void inlined_add(struct build *build, struct bytes stem, struct progress *progress)
{
    const struct graph *graph = build->graph;
    if (!graph || (!graph_can(graph, GRAPH_HAS_INLINED) && !(build->traits & BUILD_GRAPH_ONLY)))
        return;
    struct inlined_search search = {build, stem,
                                    memory_resize(NULL, graph->node_count, sizeof(bool))};
    parallel_ranges(graph->node_count, RANGE_SIZE, find_wanted, &search);
    build_pad_item_nodes(build);
    struct map defined = {0};
    struct text scratch = {0};
    for (node_id node = 0; node < graph->node_count && !progress_cancelled(progress); node++) {
        entity_id method =
            search.wanted[node] ? define(build, node, &defined, &scratch) : NO_ENTITY;
        if (method == NO_ENTITY)
            continue;
        build->node_items[node] = (item_id)build->items.count;
        struct item *item = build_add_item(build, method, ROLE_METHOD, 0);
        item->flags = ITEM_INLINED;
        item->area = AREA_MSTAT;
        item_set_symbol(item, graph_label(graph, node));
        VECTOR_PUSH(build->item_nodes, node);
    }
    map_free(&defined);
    text_free(&scratch);
    free(search.wanted);
}
