/* The names of what is kept for reflection. */
#ifndef MODEL_GRAPH_REFLECTED_H
#define MODEL_GRAPH_REFLECTED_H

#include "model/build/graph.h"

/* Replaces `text` with the type that a node for reflection is of, or is a member of. */
void reflected_write_type(const struct build *build, node_id node, struct text *text);

/* Keeping a type's members keeps those that it inherits too. */
bool reflected_is_inherited(struct bytes type);

/* Whether it is a method that is no constructor. */
bool reflected_is_method(const struct graph *graph, node_id node);

#endif
