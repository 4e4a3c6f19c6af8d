/* Gives each type that the program's own code keeps for reflection a cause of its own. */
#ifndef MODEL_CAUSES_REFLECTION_ROWS_H
#define MODEL_CAUSES_REFLECTION_ROWS_H

#include "model/causes/making.h"

struct reflections {
    struct making *making;
    enum side side;
    const struct trace *trace;
    struct map
        main_types; /* by annotation's or attribute's trace node: a trace node of what it names */
    bool has_main_types;
    uint32_t searches; /* of the whole graph, which are not made for ever */
};

/* For a trace node that follows its cause with nothing written between: the row, or NO_ROW if it is
 * not there for reflection. */
row_id reflections_row(struct reflections *reflections, uint32_t index);
void reflections_free(struct reflections *reflections);

#endif
