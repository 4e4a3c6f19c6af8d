#include "loaders/pack/lean_graph.h"

#include "loaders/containers/tar_writer.h"

struct writing {
    const struct graph *graph;
    uint32_t count;   /* of the nodes that came from the file */
    uint32_t written; /* nodes, and then those whose links have been */
};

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

static bool write_more(void *context, struct text *text)
{
    struct writing *writing = context;
    uint32_t next = writing->written++;
    if (next == 0)
        text_add_string(
            text, "<DirectedGraph xmlns=\"http://schemas.microsoft.com/vs/2009/dgml\">\n<Nodes>\n");
    if (next == writing->count)
        text_add_string(text, "</Nodes>\n<Links>\n");
    if (next < writing->count)
        write_node(writing->graph, (node_id)next, text);
    else if (next < 2 * writing->count)
        write_links(writing->graph, (node_id)(next - writing->count), text);
    else
        text_add_string(text, "</Links>\n</DirectedGraph>\n");
    return next < 2 * writing->count;
}

void lean_graph_write(const struct graph *graph, struct text *out)
{
    zstd_compress_text(
        write_more, &(struct writing){.graph = graph, .count = graph->node_count - graph->appended},
        out);
}
