/* The SDK's settings that can make a Native AOT program smaller. */
#ifndef MODEL_ADVICE_OPTIONS_H
#define MODEL_ADVICE_OPTIONS_H

#include "model/advice/named_code.h"

/* What a setting does to the items that stay. A set of them is an `unsigned`. */
enum effect {
    EFFECT_ADVICE = 1 << 0, /* none: it only says that a selection is priced as advice */
    EFFECT_NO_STACK_TRACES = 1 << 1,
    EFFECT_FOLDING = 1 << 2,
    EFFECT_SMALLER_CODE = 1 << 3,
    EFFECT_NO_SYMBOLS = 1 << 4,
    EFFECT_SWITCH = 1 << 5, /* none: it says that a setting takes out the selection's items */
};

struct option {
    const char *property, *value;
    const char *cost;
    unsigned since;  /* the first major version of .NET in which it saves anything */
    bool is_default; /* so it is chosen unless the compiler's arguments say otherwise */
    unsigned effects;
    unsigned folds_since;          /* from that version on it has EFFECT_FOLDING too; optional */
    const struct named_code *code; /* optional */
};

/* Up to one with no property. */
extern const struct option size_options[];

#endif
