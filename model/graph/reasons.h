/* The reasons on a graph's edges, in plain words. */
#ifndef MODEL_GRAPH_REASONS_H
#define MODEL_GRAPH_REASONS_H

#include "model/base/phrase.h"

/* From the least telling to the most. Each says what a node does to the one that it needs. */
enum verb {
    VERB_NEEDS,
    VERB_NAMES,
    VERB_DERIVES,
    VERB_HAS,
    VERB_OVERRIDES,
    VERB_IMPLEMENTS,
    VERB_INITIALISES,
    VERB_CALLS,
    VERB_DELEGATES,
    VERB_CREATES,
    VERB_REFLECTS,
    VERB_REGISTERS,
};

enum verb verb_of_reason(struct bytes reason);
void verb_write_phrase(enum verb verb, struct bytes object, struct phrase *phrase);
void verb_write(enum verb verb, struct bytes object, struct text *text);

#endif
