#include "loaders/graph/graph_file.h"

#include "loaders/bytes/stream.h"
#include "loaders/graph/producers.h"
#include "loaders/input/load.h"

bool graph_file_recognises(struct bytes head)
{
    bytes_strip_prefix(&head, "\xef\xbb\xbf");
    return bytes_has_prefix(bytes_trim(head), "<") &&
           (bytes_contain(head, "<DirectedGraph") || bytes_contain(head, "<dependencies"));
}

struct graph *graph_file_read(const struct file *file, struct progress *progress,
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
    struct graph *graph =
        (bytes_contain(head, "<DirectedGraph") ? dgml_read : edge_list_read)(file, progress, error);
    if (graph)
        graph->name = arena_copy(&graph->arena, bytes_of(file->path)).at;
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
