/* The trimmer's XML: edges between labels, with no list of nodes and no reasons. */
#include "loaders/bytes/xml.h"
#include "loaders/graph/graph_file.h"
#include "loaders/graph/producers.h"

struct edge_list {
    struct arena arena;
    VECTOR(const char *) labels;
    VECTOR(struct link) links;
    struct map spellings; /* from a label as it is written to its node */
    struct map nodes;     /* from a label's text */
    struct map edges;     /* nearly half are repeats */
};

static bool find_node(struct edge_list *list, struct bytes raw, node_id *node, struct error *error)
{
    if (!raw.at)
        return error_set(error, "an edge lacks one of its ends");
    uint64_t spelling = hash_bytes(raw);
    *node = (node_id)map_get(&list->spellings, spelling);
    if (*node != NO_NODE)
        return true;
    char *label = graph_label_room(&list->arena, raw.size);
    size_t size = 0;
    if (!xml_decode(raw, label, &size, error))
        return false;
    graph_seal_label(label, size);
    *node =
        (node_id)map_add(&list->nodes, hash_bytes((struct bytes){label, size}), list->labels.count);
    if (*node == list->labels.count)
        VECTOR_PUSH(list->labels, label);
    map_add(&list->spellings, spelling, *node);
    return true;
}

static bool read_edge(void *context, const struct xml_tag *tag, struct error *error)
{
    struct edge_list *list = context;
    struct link link = {0};
    if (!bytes_equal(tag->name, BYTES("edge")))
        return true;
    if (!find_node(list, xml_attribute(tag, BYTES("b")), &link.source, error) ||
        !find_node(list, xml_attribute(tag, BYTES("e")), &link.target, error))
        return false;
    if (map_add(&list->edges, hash_join(link.source, link.target), list->links.count) ==
        list->links.count)
        VECTOR_PUSH(list->links, link);
    return true;
}

struct graph *edge_list_read(const struct file *file, struct progress *progress,
                             struct error *error)
{
    struct edge_list list = {0};
    struct xml_scan scan = {.file = file,
                            .root = "dependencies",
                            .end = INT64_MAX,
                            .reader = read_edge,
                            .context = &list,
                            .progress = progress};
    struct graph *graph = NULL;
    if (xml_scan(&scan, error) && (scan.closed || graph_file_is_cut_short(file, error))) {
        graph = graph_new(&trimmer_producer, list.labels.count);
        for (node_id node = 0; node < graph->node_count; node++) {
            graph->labels[node] = list.labels.at[node];
            graph->hashes[node] = hash_bytes(graph_label(graph, node));
        }
        arena_absorb(&graph->arena, &list.arena);
        struct links links = {list.links.at, list.links.count};
        graph_file_mark_roots(graph, &links, 1);
        graph_link(graph, &links, 1, error);
    }
    arena_free(&list.arena);
    free((void *)list.labels.at);
    free(list.links.at);
    map_free(&list.spellings);
    map_free(&list.nodes);
    map_free(&list.edges);
    return graph;
}
