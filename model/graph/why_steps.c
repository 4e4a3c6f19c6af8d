#include "model/graph/why_steps.h"

#include "model/build/node_name.h"
#include "model/compare/node_match.h"
#include "model/graph/cause.h"
#include "model/graph/entries.h"
#include "model/graph/node_rows.h"
#include "model/graph/own_code.h"
#include "model/graph/why.h"

struct step_row {
    struct row row;
    row_id source;  /* in the unfolded table */
    row_id through; /* there too: the virtual method by which it calls the step above, or NO_ROW */
    enum verb verb;
};

static struct step_row *step_row(const struct table *table, row_id id)
{
    return (struct step_row *)table_row(table, id);
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    const struct row *row = table_row(table, id);
    text_add_string(text, form == NAME_LABEL && row->parent != ROOT_ROW ? "and " : "");
    if (id == table_row(table, ROOT_ROW)->first_child)
        node_write_name(row_build(table, id), row->node, AS_NODE, form, text);
    else
        node_write_name(row_build(table, id), row->node, AS_WRITTEN, form, text);
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    const struct step_row *step = step_row(table, id);
    if (id == ROOT_ROW)
        return;
    struct text remark = {0};
    node_rows_write_status(table->unfolded, step->source, &remark);
    if (id != table_row(table, ROOT_ROW)->first_child) {
        text_add_string(&remark, remark.size ? " " : "");
        verb_write(step->verb, BYTES("it"), &remark);
    }
    if (step->through != NO_ROW) {
        text_add_string(&remark, " as ");
        node_write_name(row_build(table, id), table_row(table->unfolded, step->through)->node,
                        AS_USED, NAME_SHORT, &remark);
    }
    const char *ending = why_ending(table->unfolded, step->source);
    if (ending && step->row.parent == ROOT_ROW &&
        table_row(table->unfolded, step->source)->next == NO_ROW)
        text_format(&remark, "%s%s", remark.size ? " " : "", ending);
    text_add(text, text_bytes(&remark));
    text_free(&remark);
}

static int64_t unfolded_number(struct visit visit)
{
    return column_number(visit.context, table_visit(visit.table->unfolded,
                                                    step_row(visit.table, visit.row)->source));
}

static struct row_use use_of(struct table *table, row_id id)
{
    return table->unfolded->class->use(table->unfolded, step_row(table, id)->source);
}

static const struct table_class steps_class = {.row_size = sizeof(struct step_row),
                                               .name = write_name,
                                               .remark = write_remark,
                                               .select = node_rows_select,
                                               .use = use_of};

static bool is_step(struct table *chain, row_id id)
{
    const struct row *row = table_row(chain, id);
    return !(row->flags & ROW_MINOR) &&
           !graph_node_is(row_build(chain, id)->graph, row->node, NODE_IS_PLUMBING);
}

static row_id add_step(struct table *steps, row_id parent, row_id previous, row_id source,
                       enum verb verb)
{
    row_id id = table_add_row(steps, parent, previous, KIND_NODE);
    const struct row *from = table_row(steps->unfolded, source);
    struct step_row *step = step_row(steps, id);
    step->row.side = from->side;
    step->row.node = from->node;
    step->row.key = from->key;
    step->row.tally = from->tally;
    step->row.flags |= ROW_STARTS_OPEN;
    step->source = source;
    step->through = NO_ROW;
    step->verb = verb;
    table_row(steps, parent)->inner = LISTED;
    return id;
}

/* The other half of a virtual method's reason: who calls it, or who creates its type. */
struct other_half {
    row_id method, through;
    enum verb verb;
    bool is_of_interface;
};

/* A branch's own other halves come before the rest of it, so the first method is the nearest. */
static void find_other_half(struct table *chain, row_id row, unsigned depth,
                            struct other_half *half)
{
    enum { DEEPEST = 8 };
    enum verb verb = node_rows_verb(chain, row);
    const struct graph *graph = row_build(chain, row)->graph;
    if (depth > 0 && verb > half->verb)
        half->verb = verb;
    half->is_of_interface |= verb == VERB_IMPLEMENTS;
    if (graph_role(graph, table_row(chain, row)->node) == NODE_VIRTUAL_CALL)
        half->through = row;
    if (is_step(chain, row) && graph_role(graph, table_row(chain, row)->node) == NODE_METHOD)
        half->method = row;
    for (row_id child = table_row(chain, row)->first_child;
         child != NO_ROW && half->method == NO_ROW && depth < DEEPEST;
         child = table_row(chain, child)->next)
        find_other_half(chain, child, depth + 1, half);
}

/* Returns what the main chain's next step does. */
static enum verb add_other_half(struct table *steps, row_id step, row_id source)
{
    row_id fork = table_row(steps->unfolded, source)->first_child;
    enum verb kind = fork == NO_ROW ? VERB_NEEDS : node_rows_verb(steps->unfolded, fork);
    if (kind != VERB_OVERRIDES && kind != VERB_IMPLEMENTS)
        return VERB_NEEDS;
    struct other_half half = {.method = NO_ROW, .through = NO_ROW};
    find_other_half(steps->unfolded, fork, 0, &half);
    if (half.method != NO_ROW && table_row(steps, step)->first_child == NO_ROW)
        step_row(steps, add_step(steps, step, NO_ROW, half.method,
                                 half.through == NO_ROW ? VERB_CREATES : VERB_CALLS))
            ->through = half.through;
    return half.is_of_interface ? VERB_IMPLEMENTS : VERB_OVERRIDES;
}

/* A lambda, a state machine or an overload is part of the step that has its name. */
static void add_steps(struct table *steps)
{
    struct table *chain = steps->unfolded;
    uint64_t last_key = 0;
    row_id last = NO_ROW;
    enum verb verb = VERB_NEEDS;
    for (row_id id = table_first_child(chain, ROOT_ROW); id != NO_ROW;
         id = table_row(chain, id)->next) {
        const struct row *row = table_row(chain, id);
        verb = node_rows_verb(chain, id) > verb ? node_rows_verb(chain, id) : verb;
        const struct build *build = row_build(chain, id);
        if (last == NO_ROW || row->next == NO_ROW || is_step(chain, id)) {
            uint64_t key =
                graph_is_written(build->graph, row->node) ? node_keys(build, row->node).self : 0;
            bool adds_nothing =
                last != NO_ROW &&
                (key == last_key ||
                 (verb != VERB_HOLDS && graph_node_is(build->graph, row->node, NODE_IS_MODULE)));
            if (!adds_nothing || row->next == NO_ROW)
                last = add_step(steps, ROOT_ROW, last, id, verb);
            last_key = key;
            verb = VERB_NEEDS;
        }
        enum verb next = add_other_half(steps, last, id);
        verb = next > verb ? next : verb;
        if (own_code_is_main(build, row->node))
            break;
    }
}

struct table *why_fold(struct table *why)
{
    if (!why || !why->headless)
        return why;
    struct table *steps = table_new(&steps_class, why->comparison);
    steps->unfolded = why;
    steps->headless = true;
    steps->title = why->title;
    steps->warning = why->warning;
    table_row(steps, ROOT_ROW)->label = table_row(why, ROOT_ROW)->label;
    for (uint32_t i = 0; i < why->notes.count; i++)
        VECTOR_PUSH(steps->notes, why->notes.at[i]);
    for (size_t i = 0; i < why->column_count; i++) {
        struct column shown = *why->columns[i];
        shown.context = why->columns[i];
        shown.number = unfolded_number;
        if (shown.title && why->columns[i]->number)
            table_add_column(steps, shown);
        else if (shown.type == COLUMN_SOURCE)
            table_add_column(steps, *why->columns[i]);
    }
    add_steps(steps);
    return steps;
}

bool why_has_own_code(struct table *steps)
{
    struct own_code own = {0};
    bool has = false;
    EACH_CHILD(id, steps, ROOT_ROW)
        has |= table_row(steps, id)->node != NO_NODE &&
               own_code_has(&own, row_build(steps, id), table_row(steps, id)->node);
    own_code_free(&own);
    return has;
}

/* The steps up to the first method of the program's own above the subject, where a person can act.
 */
static uint32_t count_to_own_code(struct table *steps)
{
    struct own_code own = {0};
    uint32_t count = 0;
    EACH_CHILD(id, steps, ROOT_ROW)
        if (count++ > 0 && own_code_has(&own, row_build(steps, id), table_row(steps, id)->node))
            break;
    own_code_free(&own);
    return count;
}

void why_summarise(struct table *why, const char *arrow, uint32_t most, struct text *text)
{
    if (!why->headless) {
        entries_summarise(why, arrow, text);
        return;
    }
    uint32_t count = count_to_own_code(why);
    row_id *steps = memory_resize(NULL, count, sizeof *steps);
    row_id id = table_first_child(why, ROOT_ROW);
    for (uint32_t left = count; left > 0; id = table_row(why, id)->next)
        steps[--left] = id;
    for (uint32_t i = 0; i < count; i++) {
        bool skipped = count > most && i + 1 >= most && i + 1 < count;
        if (skipped && i + 1 > most)
            continue;
        text_add_string(text, i ? arrow : "");
        if (skipped)
            text_add_string(text, "...");
        else
            node_write_name(row_build(why, steps[i]), table_row(why, steps[i])->node, AS_WRITTEN,
                            NAME_SHORT, text);
    }
    free(steps);
}
