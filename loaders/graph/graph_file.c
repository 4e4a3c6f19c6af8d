#include "loaders/graph/graph_file.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/container.h"
#include "loaders/graph/lean_graph.h"
#include "loaders/graph/producers.h"
#include "loaders/input/load.h"

bool graph_file_recognises(struct bytes head)
{
    if (bytes_has_prefix(head, LEAN_GRAPH_HEADING))
        return true;
    bytes_strip_prefix(&head, "\xef\xbb\xbf");
    return bytes_has_prefix(bytes_trim(head), "<") &&
           (bytes_contain(head, "<DirectedGraph") || bytes_contain(head, "<dependencies"));
}

/* After a scan, the codegen graph has a root of its own for all reflection. */
static const struct producer *producer_of(const struct graph *graph, const struct file *file)
{
    if (bytes_contain(file_name(file), ".scan."))
        return &scan_producer;
    node_id reflection = graph_find(graph, BYTES("Reflection"));
    bool has_root = reflection != NO_NODE && graph->shapes[reflection] == SHAPE_ROOT;
    return has_root || bytes_contain(file_name(file), ".codegen.") ? &codegen_producer
                                                                   : &scan_producer;
}

static struct graph *read_unpacked(const struct file *file, struct progress *progress,
                                   struct error *error)
{
    char buffer[HEAD_SIZE];
    struct bytes head;
    if (!stream_head(file, buffer, sizeof buffer, &head, error))
        return NULL;
    if (!graph_file_recognises(head)) {
        error_format(
            error,
            "%s is not a dependency graph in UTF-8, as the compiler or the trimmer writes one",
            file->path);
        return NULL;
    }
    /* How far a compressed graph unpacks is not known, but it is about this far. */
    enum { USUAL_RATIO = 20 };
    progress_expect(progress,
                    (uint64_t)(file->size >= 0 ? file->size : file->container->size * USUAL_RATIO));
    struct graph *graph = bytes_has_prefix(head, LEAN_GRAPH_HEADING) ? lean_graph_read(file, error)
                          : bytes_contain(head, "<DirectedGraph")
                              ? dgml_read(file, progress, error)
                              : edge_list_read(file, progress, error);
    if (graph && graph->producer != &trimmer_producer)
        graph->producer = producer_of(graph, file);
    if (graph)
        graph->name = arena_copy(&graph->arena, bytes_of(file->path)).at;
    return graph;
}

struct graph *graph_file_read(const struct file *file, struct progress *progress,
                              struct error *error)
{
    struct arena arena = {0};
    file = container_unpack(file, &arena, error);
    struct graph *graph = file ? read_unpacked(file, progress, error) : NULL;
    if (graph)
        arena_absorb(&graph->arena, &arena);
    arena_free(&arena);
    return graph;
}

bool graph_file_is_cut_short(const struct file *file, struct error *error)
{
    return error_set(error, "%s is cut short: its last tag is missing; publish again", file->path);
}

/* Having no source does not make a root here: the entry assembly lies on a cycle, and what only an
 * attribute keeps has no recorded source. */
void graph_file_mark_roots(struct graph *graph, const struct links *lists, size_t count)
{
    static const char *const roots[] = {"Other:*", "N:null", NULL};
    static const char *const rooted[] = {"TypeDef:*", "Module:*", NULL};
    graph->producer = &trimmer_producer;
    for (node_id node = 0; node < graph->node_count; node++)
        if (bytes_match_any(graph_label(graph, node), roots))
            graph->shapes[node] = SHAPE_ROOT;
    for (const struct links *list = lists; list < lists + count; list++) {
        for (uint32_t i = 0; i < list->count; i++) {
            const struct link *link = &list->at[i];
            if (link->source < graph->node_count && link->target < graph->node_count &&
                bytes_has_prefix(graph_label(graph, link->source), "Assembly:") &&
                bytes_match_any(graph_label(graph, link->target), rooted))
                graph->shapes[link->source] = SHAPE_ROOT;
        }
    }
}
