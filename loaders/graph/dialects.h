/* How the two producers of graphs label their nodes. */
#ifndef LOADERS_GRAPH_DIALECTS_H
#define LOADERS_GRAPH_DIALECTS_H

#include "model/build/graph.h"

/* Its context is a lexicon of the build, for MANGLING_AOT. */
extern const struct dialect compiler_dialect;

extern const struct dialect trimmer_dialect;

/* Writes a name in IL's spelling as C# would. A short form keeps `kept` parts of the first name. */
void dialect_write_readable(struct bytes name, enum name_form form, unsigned kept,
                            struct text *text);

/* The type that a trimmer's label is of, or is a member of, less its arguments. A hidden type's own
 * label keeps its module. Empty for any other label. */
struct bytes trimmer_declaring_type(struct bytes label);

#endif
