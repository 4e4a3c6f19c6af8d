/* The parts of a build that are read only when a question needs them, and how to ask for them.
 * loaders/layers/layers.c has the table that makes them. */
#ifndef MODEL_BUILD_LAYERS_H
#define MODEL_BUILD_LAYERS_H

#include "model/base/bytes.h"
#include "model/base/map.h"
#include "model/base/memory.h"

/* They are made in this order. A set of them is an `unsigned`. */
enum layer {
    LAYER_EXECUTABLE = 1 << 0, /* the bytes of the executable that an mstat describes */
    LAYER_LOGS = 1 << 1,       /* the parts of blobs, from the compiler's logs */
    LAYER_CONTENTS = 1 << 2,   /* what is inside a bundle's files */
    LAYER_INPUTS = 1 << 3, /* the packages and settings that an mstat's program was built with */
    LAYER_GRAPH = 1 << 4,
    LAYER_FORWARD_EDGES = 1 << 5, /* what each node of the graph needs */
    LAYER_INLINED = 1 << 6,       /* methods that only the graph has, as items of no size */
    LAYER_TWINS = 1 << 7,         /* which methods have the same code */
    /* These add no items: */
    LAYER_SOURCES = 1 << 8, /* the IL and the PDBs of the assemblies that are at hand */
    LAYER_CODE = 1 << 9,    /* machine code, and the names of what it refers to */
    LAYER_COPIES = 1 << 10, /* which of a site's .br and .gz files are true copies */
    ALL_LAYERS = (1 << 11) - 1,
};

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
    return request->layers | (request->files.count ? LAYER_CONTENTS : 0) |
           (request->stems.count ? LAYER_INLINED : 0);
}

static inline void layer_request_free(struct layer_request *request)
{
    map_free(&request->files);
    free(request->stems.at);
    *request = (struct layer_request){0};
}

#endif
