/* The folder that a build's source is in, and where the paths of the machine that built it lead
 * there. Those paths are untrusted: they can only narrow the checkout, and no file outside it is
 * opened.
 *
 * The checkout is the repository, if the folders below it have the names that they had in the
 * build. Otherwise it is the highest of the folder that the user gave, the one with the solution
 * or Directory.Build.props, and the one that holds the referenced projects. */
#ifndef LOADERS_SOURCE_CHECKOUT_H
#define LOADERS_SOURCE_CHECKOUT_H

#include "loaders/bytes/file.h"

struct checkout {
    const struct file *anchor; /* a file in it */
    struct bytes root;         /* with its slash */
    struct bytes built_root;   /* the same folder as the PDBs know it; NULL if they do not */
};

/* What is known of the program's project. */
struct project_hints {
    const struct file *assembly;
    struct bytes built_folder; /* as its PDB has it, with a slash; NULL if unknown */
    struct bytes given_folder; /* by the user */
    bool has_references;       /* to other projects */
};

struct checkout checkout_find(struct project_hints hints, struct arena *arena);

/* The folder above the last bin/ or obj/ of a path, with its slash. NULL if it has neither. */
struct bytes checkout_project_of(struct bytes path);

bool checkout_are_siblings(struct bytes folder, struct bytes other);

/* Whether a folder, on disk or in the anchor's archive, has a solution or its shared properties. */
bool checkout_is_solution(const struct file *anchor, struct bytes folder, struct arena *arena);

/* Whether a path leads only downward. */
bool checkout_is_relative(struct bytes path);

/* The file at a path from the root. NULL if there is none, or if a link leads it outside. */
const struct file *checkout_file(const struct checkout *checkout, struct bytes path,
                                 struct arena *arena);

/* The same for the longest end of a path from another machine that leads to a file. */
const struct file *checkout_search(const struct checkout *checkout, struct bytes path,
                                   struct arena *arena);

#endif
