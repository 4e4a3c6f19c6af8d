/* Why a bundle has a file: the package that brought it, and the way from a project to that. */
#ifndef MODEL_GRAPH_PACKAGE_CHAIN_H
#define MODEL_GRAPH_PACKAGE_CHAIN_H

#include "model/table/table.h"

/* A headless table with a row for the file, each package and the project. It is the baseline's
 * chain if only that has the file. NULL unless the subject is one file, and from a package. */
struct table *package_chain_new(const struct comparison *comparison,
                                const struct selection *subject);

#endif
