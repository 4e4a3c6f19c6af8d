/* What the tables whose rows are graph nodes have in common. */
#ifndef MODEL_GRAPH_NODE_ROWS_H
#define MODEL_GRAPH_NODE_ROWS_H

#include "model/build/graph.h"
#include "model/table/table.h"

/* The row type of each such table begins with this. */
struct node_row {
    struct row row;
    uint32_t reason; /* of the edge that led to it */
};

/* Adds a row for a node, reached over an edge with that reason. */
row_id node_rows_add(struct table *table, row_id parent, row_id previous, enum side side,
                     struct edge edge);

void node_rows_name(struct table *table, row_id row, enum name_form form, struct text *text);
void node_rows_select(struct table *table, row_id id, struct selection *selection);

/* For a row that is a node. */
enum verb node_rows_verb(const struct table *table, row_id id);

/* Writes whether only this build has the node. A remark has the reason after that. */
void node_rows_write_status(struct table *table, row_id id, struct text *text);
void node_rows_remark(struct table *table, row_id id, struct text *text);

extern const struct column column_reason, column_node_size, column_node_status, column_node;

/* The selection's nodes in one build, each once. The caller frees `at`. */

struct node_list selection_nodes(const struct selection *selection,
                                 const struct comparison *comparison, enum side side);

/* The build's graph, or NULL with the reason in `error`. */
const struct graph *graph_require(const struct build *build, struct error *error);

#endif
