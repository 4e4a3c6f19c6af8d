/* Reads what is inside one of a bundle's files. That may be compressed, or hold more files. */
#ifndef LOADERS_LAYERS_OPENING_H
#define LOADERS_LAYERS_OPENING_H

#include "loaders/bytes/file.h"
#include "model/build/build.h"

/* What a member takes of a container whose own bytes count. */
static inline int64_t opening_stored_size(const struct file *member)
{
    return member->packed ? member->packed : member->size;
}

/* The row of a file, with those of the folders that its path goes through. */
entity_id opening_add_file(struct build *build, entity_id parent, struct bytes path);

/* Splits the item into the parts of its file, if whybig can read that. If the file is damaged, the
 * item stays whole and the build has a note. */
void opening_split(struct build *build, item_id item, const struct file *file);

/* A composite ReadyToRun image is quicker to open after the assemblies that it has the code of. */
static inline bool opening_goes_last(const struct file *file)
{
    return bytes_has_suffix(file_name(file), ".r2r.dll");
}

#endif
