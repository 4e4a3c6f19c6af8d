/* Calls and features that are known to bring in much, and the usual ways out. */
#ifndef MODEL_ADVICE_TRAPS_H
#define MODEL_ADVICE_TRAPS_H

#include "model/advice/named_code.h"

struct trap {
    const char *const *callees;    /* patterns for their names, with no namespace */
    const struct named_code *sign; /* what a call leads to only if it is in the trap; optional */
    const char *change, *cost;
    unsigned checked; /* the last major version of .NET that the row was checked on */
    const struct named_code
        *code; /* if the way out keeps most of the call: what it does not keep */
};

/* Up to one with no callees. */
extern const struct trap traps[];

/* A costly part of the framework, however it is reached. */
struct feature {
    const char *name;
    const struct named_code *code;
    const char *way_out; /* follows "ask its authors to" */
    const char *cost;
    bool has_trap; /* which speaks for the program's own calls */
    unsigned checked;
};

/* Up to one with no name. */
extern const struct feature features[];

#endif
