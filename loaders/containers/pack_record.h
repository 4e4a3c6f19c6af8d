/* What a pack says of the build that it was made from, where its files no longer can.
 *
 * The record is the member .whybig/pack.json. The other members of .whybig/ are stand-ins. A
 * compressed file, or one inside a store or a single-file app, cannot be edited where it lies, so
 * the pack has zeroes there, and what is read of that file is a stand-in. None of these members is
 * listed with the others. A pack of version 1 has no .whybig/. */
#ifndef LOADERS_CONTAINERS_PACK_RECORD_H
#define LOADERS_CONTAINERS_PACK_RECORD_H

#include "loaders/bytes/file.h"
#include "model/base/text.h"

enum { PACK_VERSION = 3 };

#define PACK_FOLDER ".whybig/"
#define PACK_RECORD PACK_FOLDER "pack.json"

/* A stand-in's path is the folder, its file's path and one of these. */
#define PACK_MEMBER_ENDING ".member"
#define PACK_UNPACKED_ENDING ".unpacked"

/* How a bundle's files came, which says what they cost to download. */
enum delivery {
    DELIVERY_FOLDER,
    DELIVERY_ARCHIVE, /* a zip or a plain tar */
    DELIVERY_PACKAGE, /* a zip that is shipped as it is, such as an .apk */
    DELIVERY_STREAM,  /* a tar that is compressed as a whole, so no file has a packed size */
    DELIVERIES
};

/* What was found out about a file from contents that the pack lacks. */
enum pack_mark {
    MARK_OUTSIDE_TOTAL = 1 << 0, /* a debug file of the program's own */
    MARK_STALE_COPY = 1 << 1,    /* a .gz or .br that does not unpack to the file beside it */
};

struct pack_record {
    unsigned version;
    enum delivery delivery;
    int64_t archive_size; /* of its headers and index; of a stream, all of it */
    bool is_lone_mstat, is_partly_read;
    const char *binary_problem, *graph_problem; /* optional */
    const char *const *losses;                  /* notes on files that were not used */
    uint32_t loss_count;

    struct bytes root; /* the path of the folder that has .whybig/, with its slash */
    file_list stand_ins;
};

/* The record of the pack that a file is in, if the pack has one. */
static inline const struct pack_record *pack_record_of(const struct file *file)
{
    return file->pack && file->pack->version > 1 ? file->pack : NULL;
}

/* Takes each pack's record and stand-ins out of a folder's or a tar's `members`, and gives the
 * others what it says of them. */
bool pack_record_apply(file_list *members, struct arena *arena, struct error *error);

/* Has `file`, which is in a pack, be read from the stand-in with that ending. If there is none it
 * returns false, and the file is empty. */
bool pack_record_substitute(struct file *file, const char *ending, struct arena *arena);

/* One file's part of a record. */
struct pack_entry {
    const char *path;
    int64_t packed;
    uint8_t marks;
};

void pack_record_write(const struct pack_record *record, const struct pack_entry *entries,
                       uint32_t count, struct text *out);

#endif
