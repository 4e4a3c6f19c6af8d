/* The source line of a table's row. */
#ifndef MODEL_TABLE_SOURCE_H
#define MODEL_TABLE_SOURCE_H

#include "model/table/table.h"

/* Unknown, too, if the row's build has no LAYER_SOURCES. `side`, if given, gets that build's. */
struct source_line table_source(struct table *table, row_id id, enum side *side);

/* A method's first line. */
struct source_line source_of_entity(const struct build *build, entity_id method);

/* path:line, with a mark if that is the baseline's; the path if the line is unknown; or nothing. */
void source_write(struct source_line line, struct text *text);

/* Adds the `source` column, and any note on why it lacks lines. */
void table_add_source(struct table *table);

#endif
