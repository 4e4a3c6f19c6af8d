#include "loaders/pack/lean_graph.h"

#include "loaders/containers/tar_writer.h"

/* Angle brackets are common, and only the opening one needs a reference. */
static void add_value(struct bytes value, struct text *text)
{
    size_t plain = 0;
    for (size_t at = 0; at < value.size; at++) {
        char c = value.at[at];
        if ((unsigned char)c >= ' ' && c != '<' && c != '&' && c != '"')
            continue;
        text_add(text, bytes_skip(bytes_take(value, at), plain));
        plain = at + 1;
        if (c == '<')
            text_add_string(text, "&lt;");
        else
            text_format(text, "&#%d;", c ? c : ' ');
    }
    text_add(text, bytes_skip(value, plain));
}

static void write_node(const struct graph *graph, node_id node, struct text *text)
{
    text_add_string(text, "<Node Id=\"");
    text_add_number(text, node);
    text_add_string(text, "\" Label=\"");
    add_value(graph_is_combined(graph, node) ? BYTES("()") : graph_label(graph, node), text);
    text_add_string(text, "\" />\n");
}

static void write_links(const struct graph *graph, node_id target, struct text *text)
{
    struct edges sources = graph_sources(graph, target);
    for (uint32_t i = 0; i < sources.count; i++) {
        text_add_string(text, "<Link Source=\"");
        text_add_number(text, sources.at[i].node);
        text_add_string(text, "\" Target=\"");
        text_add_number(text, target);
        text_add_string(text, "\" Reason=\"");
        add_value(graph->reasons.at[sources.at[i].reason], text);
        text_add_string(text, "\" />\n");
    }
}

/* Writes something for each node that came from the file, compressing a batch at a time. */
static void write_each(const struct graph *graph,
                       void (*write)(const struct graph *graph, node_id node, struct text *text),
                       struct compressor compressor)
{
    enum { BATCH = 1 << 17 };
    struct text text = {0};
    for (node_id node = 0; node < graph->node_count - graph->appended; text.size = 0) {
        while (node < graph->node_count - graph->appended && text.size < BATCH)
            write(graph, node++, &text);
        compressor_add(compressor, text_bytes(&text));
    }
    text_free(&text);
}

void lean_graph_write(const struct graph *graph, struct text *out)
{
    struct compressor compressor = compressor_start(out);
    compressor_add(
        compressor,
        BYTES("<DirectedGraph xmlns=\"http://schemas.microsoft.com/vs/2009/dgml\">\n<Nodes>\n"));
    write_each(graph, write_node, compressor);
    compressor_add(compressor, BYTES("</Nodes>\n<Links>\n"));
    write_each(graph, write_links, compressor);
    compressor_add(compressor, BYTES("</Links>\n</DirectedGraph>\n"));
    compressor_end(compressor);
}
