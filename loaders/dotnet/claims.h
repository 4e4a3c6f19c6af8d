/* Which type or method each row and heap byte of an assembly's metadata is charged to. A record
 * that several need goes to the first to claim it, so no byte is charged twice, and all claims
 * together take time in proportion to the metadata's size. */
#ifndef LOADERS_DOTNET_CLAIMS_H
#define LOADERS_DOTNET_CLAIMS_H

#include "loaders/dotnet/types.h"

/* An owner is a TypeDef or MethodDef row, or this. What it claims stays in the rows of the tables
 * and heaps. */
#define WHOLE_ASSEMBLY token_of(ASSEMBLY, 1)

/* How many bytes of each table and heap have gone to types and methods. */
struct owned_bytes {
    int64_t tables[TABLES], heaps[HEAPS];
};

struct claims {
    const struct types *types;
    token *owners[TABLES];              /* by row, less one; 0 until it is claimed */
    bool *taken[HEAPS];                 /* by byte */
    int64_t *type_sizes, *method_sizes; /* by row, less one */
    struct owned_bytes owned;
};

void claims_start(struct claims *claims, const struct types *types);
void claims_free(struct claims *claims);

/* 0 if the row is unclaimed, or is not there. */
token claims_owner(const struct claims *claims, token row);

/* Claims a row with its names and blobs, and the references that those make. It does nothing if the
 * row has an owner, or is not there. */
void claims_take_row(struct claims *claims, token owner, token row);

/* The same, but only for a row that exists to be named by others, such as a MemberRef. */
void claims_take_reference(struct claims *claims, token owner, token row);

/* Gives each row that describes another, such as an attribute, to that row's owner, if it has one
 * yet. */
void claims_take_dependents(struct claims *claims);

/* Claims the #US entry at `offset`, and returns as much of it, from its length on, as was
 * unclaimed. The caller gives those bytes an item. */
struct bytes claims_take_literal(struct claims *claims, uint32_t offset);

#endif
