#include "model/build/layers.h"

/* Nodes, source lines and code are matched with items, so the items inside files and in the
 * executable must be there first. The inputs say whose code is the program's own. */
enum {
    ITEMS_AND_INPUTS =
        LAYER_BIT(LAYER_EXECUTABLE) | LAYER_BIT(LAYER_CONTENTS) | LAYER_BIT(LAYER_INPUTS)
};

static const struct layer_needs {
    unsigned reads;     /* what making it takes; not needed if no build can have the layer */
    enum layer part_of; /* needed even then: a graph that was opened alone has no inlined items */
} needs[LAYERS] = {
    [LAYER_TWINS] = {.reads = LAYER_BIT(LAYER_EXECUTABLE)},
    [LAYER_SURVEY] = {.reads = LAYER_BIT(LAYER_CONTENTS) | LAYER_BIT(LAYER_INPUTS)},
    [LAYER_SOURCES] = {.reads = ITEMS_AND_INPUTS},
    [LAYER_CODE] = {.reads = ITEMS_AND_INPUTS},
    [LAYER_GRAPH] = {.reads = ITEMS_AND_INPUTS},
    [LAYER_FORWARD_EDGES] = {.part_of = LAYER_GRAPH},
    [LAYER_INLINED] = {.part_of = LAYER_GRAPH},
};

unsigned layers_with_needs(unsigned layers, unsigned possible)
{
    for (enum layer layer = LAYERS - 1; layer > NO_LAYER; layer--) {
        if (layers & LAYER_BIT(layer))
            layers |= LAYER_BIT(needs[layer].part_of);
        if (layers & possible & LAYER_BIT(layer))
            layers |= needs[layer].reads;
    }
    return layers;
}
