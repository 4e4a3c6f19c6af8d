/* How the Native AOT compiler and the trimmer label the nodes and edges of their graphs. */
#ifndef LOADERS_GRAPH_PRODUCERS_H
#define LOADERS_GRAPH_PRODUCERS_H

#include "model/build/graph.h"

/* The compiler writes one graph when it has scanned the IL, and one when it has generated code.
 * The context of both is a lexicon of the build, for MANGLING_AOT. */
extern const struct producer scan_producer, codegen_producer;
extern const struct producer trimmer_producer;

/* Gives each of the graph's reasons its verb, and returns those. */
enum verb *producer_read_reasons(struct graph *graph);

/* For producers whose nodes have names, and no closer tie to the source. */
struct written_keys producer_written_keys(const struct build *build, node_id node);
uint32_t producer_argument_keys(const struct build *build, node_id node,
                                uint64_t keys[MOST_ARGUMENT_KEYS]);
uint64_t producer_unnumbered_key(const struct graph *graph, node_id node);

/* Writes a name in IL's spelling as C# would. A short form keeps `kept` parts of the first name. */
void producer_write_il_name(struct bytes name, enum name_form form, unsigned kept,
                            struct text *text);

/* The type that a trimmer's label is of, or is a member of, less its arguments. A hidden type's own
 * label keeps its module. Empty for any other label. */
struct bytes trimmer_declaring_type(struct bytes label);

#endif
