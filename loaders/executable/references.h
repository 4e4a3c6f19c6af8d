/* Finds what a program's code and data point to, by looking for the instructions that can. */
#ifndef LOADERS_EXECUTABLE_REFERENCES_H
#define LOADERS_EXECUTABLE_REFERENCES_H

#include "loaders/executable/program.h"

/* Makes objects of what the libraries have with no symbol: each function that has an unwind record,
 * and each piece of data that is pointed to. */
void references_add_unnamed(struct program *program);

enum referrer { FROM_MANAGED, PERHAPS_FROM_MANAGED, FROM_NATIVE, FROM_DATA, REFERRERS };

struct target_visitor {
    void (*visit)(void *context, uint64_t target, enum referrer from);
    void *context;
};

/* Visits each address outside the managed code at which something seems to begin, on several
 * threads at once. A few are chance. */
void references_visit_targets(const struct program *program, struct target_visitor visitor);

/* Links each object to those that it uses, where they are a library's or have no owner yet. */
void references_link(struct program *program);

#endif
