/* One entry point for each parser. libFuzzer drives them, and the unit tests replay what it found.
 * A target aborts if a rule that holds for every input is broken. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "model/base/bytes.h"

struct fuzz_target {
    const char *name;
    void (*run)(struct bytes input);
};

/* The list ends at one with no name. They read fixtures from testdata/, under the current folder.
 */
extern const struct fuzz_target fuzz_targets[];

#endif
