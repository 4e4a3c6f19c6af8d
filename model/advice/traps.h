/* Calls that are known to bring in much, and the usual ways out. */
#ifndef MODEL_ADVICE_TRAPS_H
#define MODEL_ADVICE_TRAPS_H

#include "model/advice/named_code.h"

struct trap {
    const char *const *callees; /* patterns for their names, with no namespace */
    const char *sign;           /* a type that the build has only if it is in the trap; optional */
    const char *change, *cost;
    unsigned checked; /* the last major version of .NET that the row was checked on */
    const struct named_code
        *code; /* if the way out keeps most of the call: what it does not keep */
};

/* Up to one with no callees. */
extern const struct trap traps[];

/* For a trap that has a sign: whether the build has code of that type. */
bool trap_has_sign(const struct build *build, const struct trap *trap);

/* NULL if the call is none. */
const struct trap *trap_find(const struct build *build, struct bytes callee);

#endif
