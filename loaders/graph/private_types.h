/* Several assemblies may each have an internal type of one name, such as System.SR. A trimmer's log
 * gives their members one label, and so joins assemblies that never call each other. */
#ifndef LOADERS_GRAPH_PRIVATE_TYPES_H
#define LOADERS_GRAPH_PRIVATE_TYPES_H

#include "model/build/graph.h"

/* Takes a linked graph, and returns one with a node in each assembly for each such member. */
struct graph *private_types_separate(const struct build *build, struct graph *graph);

/* Such a node's hash, from its label's and an entity in its assembly. */
uint64_t private_label_hash(const struct build *build, uint64_t hash, entity_id entity);

#endif
