#include "model/graph/unknowns.h"

#include "model/base/units.h"

void unknowns_see_node(struct unknowns *unknowns, const struct graph *graph, node_id node)
{
    if (graph_role(graph, node) == NODE_UNKNOWN && unknowns->label_count++ == 0)
        unknowns->first_node = node;
}

void unknowns_see_reason(struct unknowns *unknowns, const struct graph *graph, node_id source,
                         uint32_t reason)
{
    if (graph->verbs[reason] == VERB_UNKNOWN && graph_role(graph, source) == NODE_METHOD &&
        unknowns->reason_count++ == 0)
        unknowns->first_reason = reason;
}

void unknowns_tell(const struct unknowns *unknowns, const struct graph *graph, struct table *table)
{
    enum { LONGEST = 60 };
    if (!unknowns->label_count && !unknowns->reason_count)
        return;
    struct text count = {0};
    struct text example = {0};
    units_count(&count, unknowns->label_count ? unknowns->label_count : unknowns->reason_count,
                unknowns->label_count ? "label" : "reason");
    if (unknowns->label_count)
        graph_write_label(graph, unknowns->first_node, &example);
    else
        graph_write_reason(graph, unknowns->first_reason, &example);
    table->warning = arena_format(
        &table->arena, "This rests on %s that whybig does not know, such as \"%.*s\", so %s.",
        text_string(&count), BYTES_PRINT(bytes_take(text_bytes(&example), LONGEST)),
        unknowns->label_count ? "reflection may be shown as a call" : "a verb may be wrong");
    VECTOR_PUSH(table->notes, table->warning);
    text_free(&count);
    text_free(&example);
}
