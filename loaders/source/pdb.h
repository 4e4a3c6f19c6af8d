/* A portable PDB: its documents, and the line of each IL offset. */
#ifndef LOADERS_SOURCE_PDB_H
#define LOADERS_SOURCE_PDB_H

#include "loaders/dotnet/module.h"

enum pdb_result { PDB_ABSENT, PDB_READ, PDB_DAMAGED, PDB_OF_ANOTHER_BUILD };

/* The module's own, from within it or else from `beside`, which may be NULL. It lives in `arena`.
 */
enum pdb_result pdb_read(const struct module *module, const struct file *beside,
                         struct arena *arena, struct metadata *pdb);

/* Documents count from 1. Backslashes become slashes. */
void pdb_write_path(const struct metadata *pdb, uint32_t document, struct text *text);

/* Copies a PDB with zeroes for the blobs that are never read, such as source text and the
 * repository's address. */
void pdb_write_lines_only(const struct metadata *pdb, struct text *out);

/* The same for an assembly's embedded PDB, in place: the file's bytes must be the caller's own. */
void pdb_keep_embedded_lines_only(const struct pe *pe);

enum pdb_note { PDB_EMBEDDED_SOURCE, PDB_TYPE_DOCUMENTS };

/* What a row of CustomDebugInformation is about, if it is a note of that kind; else 0. */
token pdb_subject(const struct metadata *pdb, uint32_t row, enum pdb_note kind);

struct sequence_point {
    uint32_t offset, document, line;
};

struct sequence_points {
    struct cursor cursor;
    struct sequence_point point;
    bool has_begun;
};

struct sequence_points pdb_points(const struct metadata *pdb, uint32_t method_row);

/* Moves on to the next one that has a line. */
bool pdb_next_point(struct sequence_points *points);

#endif
