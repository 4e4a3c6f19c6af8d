/* The compiler's optional logs, which say what is inside an mstat's blobs. A log that does not
 * agree with the mstat changes nothing. */
#ifndef LOADERS_LAYERS_LOGS_H
#define LOADERS_LAYERS_LOGS_H

#include "loaders/bytes/file.h"
#include "model/build/build.h"

/* .map.xml: the objects of each blob. */
bool logs_add_map(struct build *build, const struct file *file, struct error *error);

/* .metadata.csv: the records of the Metadata blob, by kind, and its strings one by one. */
bool logs_add_metadata(struct build *build, const struct file *file, struct error *error);

#endif
