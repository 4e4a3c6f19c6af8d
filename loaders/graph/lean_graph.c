#include "loaders/graph/lean_graph.h"

#include "loaders/bytes/cursor.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/tar_writer.h"
#include "loaders/graph/producers.h"

static void add_number(struct text *text, uint32_t number)
{
    size_t size = number < 0x80 ? 1 : number < 0x4000 ? 2 : 4;
    number |= size == 2 ? 0x8000 : size == 4 ? 0xc0000000 : 0;
    while (size--)
        text_add_char(text, (char)(number >> 8 * size));
}

static void write_label(const struct graph *graph, node_id node, struct text *text)
{
    struct bytes label = graph_label(graph, node);
    uint32_t size = (uint32_t)label.size;
    text_add(text, (struct bytes){(const char *)&size, sizeof size});
    text_add(text, label);
}

static void write_sources(const struct graph *graph, node_id node, struct text *text)
{
    struct edges sources = graph_sources(graph, node);
    add_number(text, sources.count);
    for (uint32_t i = 0, last = node; i < sources.count; last = sources.at[i++].node)
        add_number(text, sources.at[i].node >= last ? 2 * (sources.at[i].node - last)
                                                    : 2 * (last - sources.at[i].node) - 1);
}

static void write_reasons(const struct graph *graph, node_id node, struct text *text)
{
    struct edges sources = graph_sources(graph, node);
    for (uint32_t i = 0; i < sources.count; i++)
        add_number(text, sources.at[i].reason);
}

void lean_graph_write(const struct graph *graph, struct text *out)
{
    enum { BATCH = 1 << 17 };
    static void (*const parts[])(const struct graph *, node_id,
                                 struct text *) = {write_label, write_sources, write_reasons};
    uint32_t node_count = graph->node_count - graph->appended;
    struct compressor compressor = compressor_start(out);
    struct text text = {0};
    text_add_string(&text, LEAN_GRAPH_HEADING);
    add_number(&text, graph->reasons.count);
    add_number(&text, node_count);
    for (uint32_t i = 0; i < graph->reasons.count; i++) {
        add_number(&text, (uint32_t)graph->reasons.at[i].size);
        text_add(&text, graph->reasons.at[i]);
    }
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        for (node_id node = 0; node < node_count; node++) {
            parts[part](graph, node, &text);
            if (text.size >= BATCH) {
                compressor_add(compressor, text_bytes(&text));
                text.size = 0;
            }
        }
    }
    compressor_add(compressor, text_bytes(&text));
    compressor_end(compressor);
    text_free(&text);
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
