/* The parts of a build that are read only when a question needs them, and how to ask for them.
 * layers.c says what each layer needs, and loaders/layers/layers.c makes them. */
#ifndef MODEL_BUILD_LAYERS_H
#define MODEL_BUILD_LAYERS_H

#include "model/base/bytes.h"
#include "model/base/map.h"
#include "model/base/memory.h"

/* Layers that are requested together are made in this order, so each stands after all it needs. */
enum __attribute__((packed)) layer {
    NO_LAYER,            /* what is read when the input is opened */
    LAYER_EXECUTABLE,    /* the bytes of the executable that an mstat describes */
    LAYER_TWINS,         /* which methods have the same code */
    LAYER_LOGS,          /* the parts of blobs, from the compiler's logs */
    LAYER_CONTENTS,      /* what is inside a bundle's files */
    LAYER_COPIES,        /* which of a site's .br and .gz files are true copies */
    LAYER_INPUTS,        /* the packages and settings that the program was built with */
    LAYER_SURVEY,        /* what each of a bundle's files is, and whether anything uses it */
    LAYER_SOURCES,       /* the IL and the PDBs of the assemblies that are at hand */
    LAYER_CODE,          /* machine code, and the names of what it refers to */
    LAYER_GRAPH,         /* which nodes need each node of the dependency graph */
    LAYER_FORWARD_EDGES, /* what each node of the graph needs */
    LAYER_INLINED,       /* methods that only the graph has, as items of no size */
    LAYERS
};

/* A set of layers is an `unsigned` of these bits. NO_LAYER gives the empty set. */
#define LAYER_BIT(layer) (1U << (layer) >> 1)
#define WHOLE_GRAPH (LAYER_BIT(LAYER_FORWARD_EDGES) | LAYER_BIT(LAYER_INLINED))
#define ALL_LAYERS (LAYER_BIT(LAYERS) - 1)

/* The set, and all that its layers need. `possible` is the set that the builds could have. */
unsigned layers_with_needs(unsigned layers, unsigned possible);

/* Whole layers, and parts of the two that can be made a part at a time. A zeroed one is empty. */
struct layer_request {
    unsigned layers;
    struct map files;           /* contents: the keys of the files' paths */
    VECTOR(struct bytes) stems; /* inlined methods: text in their labels */
};

static inline bool layer_request_is_empty(const struct layer_request *request)
{
    return !request->layers && !request->files.count && !request->stems.count;
}

/* The layers that it asks for any part of. */
static inline unsigned layer_request_touches(const struct layer_request *request)
{
    return request->layers | (request->files.count ? LAYER_BIT(LAYER_CONTENTS) : 0) |
           (request->stems.count ? LAYER_BIT(LAYER_INLINED) : 0);
}

static inline void layer_request_free(struct layer_request *request)
{
    map_free(&request->files);
    free(request->stems.at);
    *request = (struct layer_request){0};
}

#endif
