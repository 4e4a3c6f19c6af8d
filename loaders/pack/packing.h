/* What the files that write a pack have in common. */
#ifndef LOADERS_PACK_PACKING_H
#define LOADERS_PACK_PACKING_H

#include "loaders/containers/pack_record.h"
#include "loaders/containers/tar_writer.h"
#include "loaders/input/origin.h"

struct packing {
    const struct build *build;
    struct tar_writer *writer;
    struct bytes root; /* the folder that the archive's top stands for, with its slash */
    struct text text;  /* the member that is being made */
    VECTOR(struct pack_entry) entries; /* for the record */
    bool opens_copies; /* a .br or .gz is read even where its original lies beside it */
    struct arena arena;
    struct error *error;
};

/* A file's path in the archive; NULL if it is not below the root. */
const char *packing_path(struct packing *packing, const struct file *file);

/* Reads a file into `text`. */
bool packing_read(struct packing *packing, const struct file *file);

/* Adds `text` as a member, and empties it. */
void packing_add(struct packing *packing, const char *path);

/* Replaces `text`, a debug file, by what is read of it. False if nothing is. Of a universal one, it
 * keeps the slice for `processor`, if that is given. */
bool packing_slim(struct packing *packing, const char *processor);

bool pack_mstat_build(struct packing *packing);
bool pack_bundle(struct packing *packing);

#endif
