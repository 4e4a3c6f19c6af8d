/* ReadyToRun's tables from methods to the runtime functions that they begin with. */
#ifndef LOADERS_PRECOMPILED_ENTRY_POINTS_H
#define LOADERS_PRECOMPILED_ENTRY_POINTS_H

#include "model/build/build.h"

struct entry_point {
    uint32_t function;
    uint32_t module; /* the image's index for the method's assembly; 0 if it does not say */
    uint32_t row;    /* of its MethodDef; 0 if it is known only by a reference */
};

typedef VECTOR(struct entry_point) entry_points;

/* Each adds a table's entries, and is false if it does not parse. `table` runs on to the end of its
 * section. */
bool entry_points_read_methods(struct bytes table, uint32_t module, entry_points *all);
bool entry_points_read_instances(struct bytes table, entry_points *all);

#endif
