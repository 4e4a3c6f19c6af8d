#include "loaders/graph/lean_graph.h"

#include "loaders/bytes/cursor.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/tar_writer.h"
#include "loaders/graph/producers.h"

struct lean_writer {
    const struct graph *graph;
    uint32_t node_count;
    uint32_t *numbers; /* by the graph's own number for a reason */
    struct text text;  /* not yet compressed */
};

static void add_number(struct text *text, uint32_t number)
{
    size_t size = number < 0x80 ? 1 : number < 0x4000 ? 2 : 4;
    number |= size == 2 ? 0x8000 : size == 4 ? 0xc0000000 : 0;
    while (size--)
        text_add_char(text, (char)(number >> 8 * size));
}

static void write_label(struct lean_writer *writer, node_id node)
{
    struct bytes label = graph_label(writer->graph, node);
    uint32_t size = (uint32_t)label.size;
    text_add(&writer->text, (struct bytes){(const char *)&size, sizeof size});
    text_add(&writer->text, label);
}

static void write_sources(struct lean_writer *writer, node_id node)
{
    struct edges sources = graph_sources(writer->graph, node);
    add_number(&writer->text, sources.count);
    for (uint32_t i = 0, last = node; i < sources.count; last = sources.at[i++].node)
        add_number(&writer->text, sources.at[i].node >= last ? 2 * (sources.at[i].node - last)
                                                             : 2 * (last - sources.at[i].node) - 1);
}

static void write_reasons(struct lean_writer *writer, node_id node)
{
    struct edges sources = graph_sources(writer->graph, node);
    for (uint32_t i = 0; i < sources.count; i++)
        add_number(&writer->text, writer->numbers[sources.at[i].reason]);
}

/* The graph's own numbers depend on which thread met a reason first. These go by first use, so that
 * a build always packs to the same bytes. */
static void write_heading(struct lean_writer *writer)
{
    const struct graph *graph = writer->graph;
    VECTOR(uint32_t) used = {0};
    for (uint32_t i = 0; i < REASON_SECONDARY + 1 + graph->sources.starts[writer->node_count];
         i++) {
        uint32_t reason =
            i <= REASON_SECONDARY ? i : graph->sources.edges[i - REASON_SECONDARY - 1].reason;
        if (writer->numbers[reason] == UINT32_MAX) {
            writer->numbers[reason] = used.count;
            VECTOR_PUSH(used, reason);
        }
    }
    text_add_string(&writer->text, LEAN_GRAPH_HEADING);
    add_number(&writer->text, used.count);
    add_number(&writer->text, writer->node_count);
    for (uint32_t i = 0; i < used.count; i++) {
        add_number(&writer->text, (uint32_t)graph->reasons.at[used.at[i]].size);
        text_add(&writer->text, graph->reasons.at[used.at[i]]);
    }
    free(used.at);
}

void lean_graph_write(const struct graph *graph, struct text *out)
{
    enum { BATCH = 1 << 17 };
    static void (*const parts[])(struct lean_writer *, node_id) = {write_label, write_sources,
                                                                   write_reasons};
    struct lean_writer writer = {.graph = graph,
                                 .node_count = graph->node_count - graph->appended,
                                 .numbers = memory_none(graph->reasons.count, sizeof(uint32_t))};
    struct compressor compressor = compressor_start(out);
    write_heading(&writer);
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        for (node_id node = 0; node < writer.node_count; node++) {
            parts[part](&writer, node);
            if (writer.text.size >= BATCH) {
                compressor_add(compressor, text_bytes(&writer.text));
                writer.text.size = 0;
            }
        }
    }
    compressor_add(compressor, text_bytes(&writer.text));
    compressor_end(compressor);
    text_free(&writer.text);
    free(writer.numbers);
}

static void read_labels(struct graph *graph, struct cursor *cursor)
{
    for (node_id node = 0; node < graph->node_count; node++) {
        struct bytes label = cursor_take(cursor, cursor_u32(cursor));
        if (cursor->failed || label.size > LIMIT_NAME_SIZE) {
            cursor_fail(cursor);
            return;
        }
        graph->labels[node] = label.at;
        graph->hashes[node] = label.size ? hash_bytes(label) : 0;
    }
}

static bool read_edges(struct graph *graph, struct cursor *cursor, struct error *error)
{
    VECTOR(struct link) links = {0};
    VECTOR_RESERVE(links, cursor->rest.size / 2);
    for (node_id node = 0; node < graph->node_count; node++) {
        uint32_t source = node;
        for (uint32_t count = cursor_compressed(cursor); count && !cursor->failed; count--) {
            uint32_t step = cursor_compressed(cursor);
            source = step % 2 ? source - step / 2 - 1 : source + step / 2;
            VECTOR_PUSH(links, (struct link){.source = (node_id)source, .target = node});
        }
    }
    for (uint32_t i = 0; i < links.count; i++)
        if ((links.at[i].reason = cursor_compressed(cursor)) >= graph->reasons.count)
            cursor_fail(cursor);
    bool is_linked = !cursor->failed && !cursor_more(cursor) &&
                     graph_link(graph, &(struct links){links.at, links.count}, 1, error);
    free(links.at);
    return is_linked;
}

struct graph *lean_graph_read(const struct file *file, struct error *error)
{
    struct arena arena = {0};
    struct bytes contents;
    if (!stream_read_whole(file, &arena, &contents, error)) {
        arena_free(&arena);
        return NULL;
    }
    struct cursor cursor = cursor_at(contents, strlen(LEAN_GRAPH_HEADING));
    uint32_t reason_count = cursor_compressed(&cursor);
    uint32_t node_count = cursor_compressed(&cursor);
    if (node_count > cursor.rest.size / sizeof(uint32_t) || node_count > LIMIT_GRAPH_NODES)
        cursor_fail(&cursor);
    struct graph *graph = graph_new(&scan_producer, cursor.failed ? 0 : node_count);
    arena_absorb(&graph->arena, &arena);
    for (uint32_t i = 0; i < reason_count && !cursor.failed; i++) {
        struct bytes reason = cursor_take(&cursor, cursor_compressed(&cursor));
        if (i >= graph->reasons.count)
            VECTOR_PUSH(graph->reasons, reason);
    }
    read_labels(graph, &cursor);
    if (!read_edges(graph, &cursor, error)) {
        graph_free(graph);
        error_format(error, "%s is damaged; pack the build again", file->path);
        return NULL;
    }
    for (node_id node = 0; node < node_count; node++)
        graph->labels[node] = graph_is_combined(graph, node) ? NULL : graph->labels[node];
    return graph;
}
