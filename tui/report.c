#include "tui/report.h"

#include "model/graph/causes.h"
#include "model/table/plain_table.h"

enum { DEFAULT_TOP = 10, GITHUB_COMMENT_LIMIT = 65536 };

struct total {
    const char *name;
    int64_t sizes[SIDES];
};

/* The executable's size comes first, if every build has one. */
static size_t find_totals(const struct comparison *comparison, struct total totals[2])
{
    size_t count = comparison_has_binaries(comparison);
    totals[0] = (struct total){"executable", {0}};
    totals[count] = (struct total){budget_total_name(comparison), {0}};
    EACH_SIDE(side) {
        if (count && comparison->builds[side])
            totals[0].sizes[side] = comparison->builds[side]->binary_size;
        totals[count].sizes[side] = comparison->totals[side];
    }
    return count + 1;
}

void report_add_totals(const struct task *task)
{
    struct document *document = task->document;
    struct text text = {0};
    summary_builds(task->comparison, document->glyphs, &text);
    document->title = arena_copy(&document->arena, text_bytes(&text)).at;
    struct total totals[2];
    size_t count = find_totals(task->comparison, totals);
    for (size_t i = 0; i < count; i++) {
        text.size = 0;
        text_format(&text, "%s: ", totals[i].name);
        summary_sizes(task->comparison, totals[i].sizes, document->glyphs, true, &text);
        const char *line = arena_copy(&document->arena, text_bytes(&text)).at;
        VECTOR_PUSH(document->opening, line);
    }
    text_free(&text);
}

/* CSV and JSON have no opening lines, so there the totals are rows. */
static void add_total_rows(const struct task *task)
{
    struct table *table = plain_table_new(sizeof *table, task->comparison);
    struct total totals[2];
    size_t count = find_totals(task->comparison, totals);
    for (size_t i = 0; i < count; i++)
        plain_table_add(table, KIND_TOTAL, totals[i].name, totals[i].sizes);
    document_add(task->document, table, "totals", "Totals");
}

static struct extent extent_of(const struct task *task)
{
    const struct options *options = task->options;
    return (struct extent){options->depth.given ? options->depth.value : 1,
                           options->top.given ? options->top.value : DEFAULT_TOP, false};
}

/* From the cause on down the largest steps. */
static void write_chain(struct visit visit, struct text *text)
{
    enum { STEPS = 6 };
    row_id row = visit_row(visit)->kind == KIND_CAUSE && visit.depth == 1
                     ? causes_leads_to(visit.table, visit.row)
                     : NO_ROW;
    if (row == NO_ROW || causes_leads_to(visit.table, row) == NO_ROW)
        return;
    table_write_name(visit.table, visit.row, NAME_SHORT, text);
    for (int step = 0; row != NO_ROW && step < STEPS;
         step++, row = causes_leads_to(visit.table, row)) {
        text_add_string(text, " " REMARK_ARROW " ");
        table_write_name(visit.table, row, NAME_SHORT, text);
    }
}

struct table *report_causes(const struct task *task, struct error *error)
{
    struct selection storage = {0};
    const struct selection *scope = NULL;
    bool scoped =
        study_scope(task->comparison, &task->options->query, task->root, &storage, &scope, error);
    struct table *table =
        scoped ? causes_new(task->comparison, task->options->own, scope, error) : NULL;
    selection_free(&storage);
    return table;
}

static bool add_causes(const struct task *task, struct error *error)
{
    static const struct column column_chain = {"detail", "chain", COLUMN_TEXT, NULL, write_chain,
                                               100,      0};
    const struct build *build = task->comparison->builds[AFTER];
    if (!build->graph) {
        if (build->graph_problem &&
            (build->traits & BUILD_MSTAT || task->options->request.inputs[AFTER].graph))
            VECTOR_PUSH(
                task->document->notes,
                arena_format(&task->document->arena, "No causes: %s.", build->graph_problem));
        return true;
    }
    struct table *table = report_causes(task, error);
    if (!table)
        return false;
    table_add_columns(table, (const struct column *[]){&column_chain, NULL});
    struct section *section =
        document_add(task->document, table, "causes", "Causes, and what no edge explains");
    section->extent = extent_of(task);
    section->extent.depth = 1;
    return true;
}

static bool has_listed_rows(struct table *table)
{
    EACH_CHILD(child, table, ROOT_ROW)
        if (table_row(table, child)->visibility == LISTED &&
            !(table_row(table, child)->flags & ROW_LAST))
            return true;
    return false;
}

static bool add_tree(const struct task *task, const struct grouping *grouping, const char *id,
                     const char *heading, struct error *error)
{
    struct tree_query query = task->options->query;
    bool is_main = grouping == query.grouping;
    query.grouping = grouping;
    query.sieve.category_count = is_main ? query.sieve.category_count : 0;
    struct table *table = tree_new(task->comparison, &query, task->root, NULL, error);
    if (!table)
        return false;
    if (!is_main && !has_listed_rows(table)) {
        table_free(table);
        return true;
    }
    struct section *section = document_add(task->document, table, id, heading);
    section->extent = extent_of(task);
    section->extent.depth = is_main ? section->extent.depth : 1;
    return !is_main || command_sort(table, task->options->sort, error);
}

bool report_compose(const struct task *task, struct error *error)
{
    bool two = task->comparison->builds[BEFORE] != NULL;
    task->document->most_size = GITHUB_COMMENT_LIMIT;
    task->document->names_sections = true;
    report_add_totals(task);
    if (!task->for_people)
        add_total_rows(task);
    return (!two || add_causes(task, error)) &&
           add_tree(task, task->options->query.grouping, "parts",
                    two ? "Largest changes" : "Largest parts", error) &&
           add_tree(task, grouping_find("flat"), "items",
                    two ? "Items that changed most" : "Largest items", error) &&
           add_tree(task, grouping_find("generic"), "generics",
                    two ? "Generics that multiplied" : "Generics, by all their copies", error);
}
