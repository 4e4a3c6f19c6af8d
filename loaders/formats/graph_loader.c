#include "loaders/formats/graph_loader.h"

#include "loaders/graph/attach.h"
#include "loaders/graph/graph_file.h"
#include "loaders/graph/inlined.h"

static bool load_graph(const struct load *load, struct error *error)
{
    struct build *build = load->build;
    build->traits |= BUILD_GRAPH_ONLY;
    if (!graph_attach(build, graph_file_read(load->file, NULL, error), error))
        return false;
    inlined_add(build, BYTES(""), NULL);
    build->possible_layers = LAYER_BIT(LAYER_GRAPH) | LAYER_BIT(LAYER_FORWARD_EDGES);
    build->layers = LAYER_BIT(LAYER_GRAPH);
    return true;
}

const struct loader graph_loader = {
    .recognises = graph_file_recognises, .load = load_graph, .streams = true};
