#include "tui/commands/comment.h"

#include "model/advice/advice.h"
#include "model/base/units.h"
#include "model/causes/causes.h"
#include "model/compare/input_changes.h"
#include "model/graph/why.h"
#include "model/graph/why_steps.h"
#include "model/questions/lead.h"
#include "model/table/source.h"

/* With the lead and a line for the inputs, these keep it within twenty lines. */
enum { MOST_BUDGETS = 3, MOST_INPUTS = 6, MOST_CAUSES = 5 };

#define ARROW " " INPUT_ARROW " "

static struct phrase *add_bullet(struct document *document, bool is_inner)
{
    VECTOR_PUSH(document->bullets, (struct bullet){.is_inner = is_inner});
    return &VECTOR_LAST(document->bullets).phrase;
}

static void add_source(struct phrase *phrase, struct table *table, row_id row)
{
    struct source_line line =
        row == NO_ROW ? (struct source_line){0} : table_source(table, row, NULL);
    if (!line.file)
        return;
    phrase_add(phrase, ", at ");
    size_t start = phrase->text.size;
    source_write(line, &phrase->text);
    phrase_mark(phrase, start);
}

static struct table *find_table(const struct document *document, const char *id)
{
    for (uint32_t i = 0; i < document->sections.count; i++)
        if (strcmp(document->sections.at[i].id, id) == 0)
            return document->sections.at[i].table;
    return NULL;
}

static void add_ending(struct phrase *ending, const struct comparison *comparison,
                       const struct budgets *budgets, uint32_t broken)
{
    unsigned traits = comparison_traits(comparison);
    if (!(traits & (BUILD_CHANGES_ONLY | BUILD_GRAPH_ONLY))) {
        phrase_add(ending, comparison->accounting == ACCOUNTING_PACKED  ? "The download is "
                           : comparison->accounting != ACCOUNTING_INPUT ? "The executable is "
                           : traits & BUILD_MSTAT                       ? "The mstat total is "
                           : traits & BUILD_MEMORY_SIZES                ? "The size in memory is "
                                                                        : "The total is ");
        units_size(&ending->text, comparison->totals[AFTER], SIGN_IF_NEGATIVE);
        int64_t change = comparison->totals[AFTER] - comparison->totals[BEFORE];
        if (change && comparison->builds[BEFORE]) {
            phrase_add(ending, " (");
            units_percent(&ending->text, change, comparison->totals[BEFORE], SIGN_ALWAYS);
            phrase_add(ending, ")");
        }
        phrase_add(ending, budgets->count && !broken ? ", within budget." : ".");
    }
}

/* Returns how many are broken. */
static uint32_t add_budgets(struct document *document, const struct budgets *budgets)
{
    uint32_t broken = 0;
    for (uint32_t i = 0; i < budgets->count; i++) {
        const struct judgement *judgement = &budgets->at[i];
        if (!judgement->verdict.is_over || broken++ >= MOST_BUDGETS)
            continue;
        struct phrase *line = add_bullet(document, false);
        phrase_add(line, "**Over budget:** ");
        phrase_add_name(line, bytes_of(judgement->budget->text));
        if (judgement->verdict.actual > judgement->verdict.allowed) {
            phrase_add(line, ", by ");
            units_size(&line->text, judgement->verdict.actual - judgement->verdict.allowed,
                       SIGN_IF_NEGATIVE);
        }
    }
    if (broken > MOST_BUDGETS)
        text_format(&add_bullet(document, false)->text, "**Over budget:** %u more",
                    broken - MOST_BUDGETS);
    return broken;
}

static void add_inputs(struct document *document, struct table *inputs)
{
    struct phrase *line = add_bullet(document, false);
    uint32_t count = 0;
    EACH_CHILD(row, inputs, ROOT_ROW) {
        if (count++ >= MOST_INPUTS)
            continue;
        phrase_add(line, count == 1 ? "Changed: " : ", ");
        phrase_add_name(line, bytes_of(table_row(inputs, row)->label));
    }
    if (count > MOST_INPUTS)
        text_format(&line->text, ", and %u more", count - MOST_INPUTS);
}

/* From the program's own code to where the growth starts, and a little way on. */
static void add_path(struct document *document, struct table *causes, row_id row, bool is_inner)
{
    enum { STEPS_UP = 4, STEPS_DOWN = 2 };
    bool is_call = causes_is_call(causes, row);
    /* The way to generated code leads through the generator's own. */
    if (cause_row(causes, row)->cause.how >= HOW_GENERATED && !cause_rows_is_input(causes, row))
        return;
    if (!is_call)
        row = cause_rows_leads_to(causes, row);
    if (row == NO_ROW || table_row(causes, row)->node == NO_NODE)
        return;
    struct error ignored;
    struct selection selection = {.kind = KIND_NODE};
    VECTOR_PUSH(selection.nodes[table_row(causes, row)->side], table_row(causes, row)->node);
    struct table *why = why_fold(why_new(causes->comparison, &selection, NULL, &ignored));
    struct text path = {0};
    if (why && (is_call || why_has_own_code(why))) {
        why_summarise(why, ARROW, STEPS_UP, &path);
        causes_write_steps(causes, row, ARROW, STEPS_DOWN, &path);
    }
    if (bytes_contain(text_bytes(&path), ARROW)) {
        struct phrase *line = add_bullet(document, is_inner);
        phrase_add(line, is_inner ? "" : "Path: ");
        phrase_add_name(line, text_bytes(&path));
    }
    text_free(&path);
    table_free(why);
    selection_free(&selection);
}

/* What the listed causes leave of the change, and the largest row in that. */
static void add_rest(struct document *document, struct table *causes, int64_t rest, row_id largest,
                     uint32_t count)
{
    struct phrase *line = add_bullet(document, false);
    units_size(&line->text, rest, SIGN_ALWAYS);
    text_format(&line->text,
                count == 1 ? " is left, in " : " is left, in %u more rows; the largest is ", count);
    size_t start = line->text.size;
    table_write_name(causes, largest, NAME_SHORT, &line->text);
    phrase_mark(line, start);
}

/* Those with a twentieth of the largest, in either direction, and then more until nine tenths of
 * the change are told. One alone is in the lead already. */
static void add_causes(struct document *document, struct table *causes)
{
    enum { LEAST_SHARE = 20, UNTOLD_SHARE = 10 };
    row_id rows[MOST_CAUSES];
    uint32_t count = 0;
    uint32_t others = 0;
    row_id largest_other = NO_ROW;
    int64_t rest = tally_change(&table_row(causes, ROOT_ROW)->tally);
    int64_t untold = magnitude(rest) / UNTOLD_SHARE;
    int64_t least =
        magnitude(tally_change(&table_row(causes, causes_largest(causes))->tally)) / LEAST_SHARE;
    EACH_CHILD(row, causes, ROOT_ROW) {
        int64_t change = tally_change(&table_row(causes, row)->tally);
        bool tells = magnitude(change) > least ||
                     (magnitude(rest) > untold && magnitude(change) > untold / UNTOLD_SHARE);
        if (count < MOST_CAUSES && table_row(causes, row)->kind == KIND_CAUSE && tells) {
            rows[count++] = row;
            rest -= change;
        } else if (change && (!others++ ||
                              magnitude(change) > magnitude(tally_change(
                                                      &table_row(causes, largest_other)->tally)))) {
            largest_other = row;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (count > 1) {
            struct phrase *line = add_bullet(document, false);
            units_size(&line->text, tally_change(&table_row(causes, rows[i])->tally), SIGN_ALWAYS);
            phrase_add(line, ": ");
            cause_rows_write_sentence(causes, rows[i], line);
            add_source(line, causes, rows[i]);
        }
        add_path(document, causes, rows[i], count > 1);
    }
    if (magnitude(rest) > untold && others)
        add_rest(document, causes, rest, largest_other, others);
}

/* With no graph, the largest changes stand in for causes. */
static void add_parts(struct document *document, struct table *parts)
{
    uint32_t count = 0;
    EACH_CHILD(row, parts, ROOT_ROW) {
        int64_t change = tally_change(&table_row(parts, row)->tally);
        if (change == 0 || count++ >= MOST_CAUSES)
            continue;
        struct phrase *line = add_bullet(document, false);
        units_size(&line->text, change, SIGN_ALWAYS);
        phrase_add(line, " in ");
        size_t start = line->text.size;
        table_write_name(parts, row, NAME_FULL, &line->text);
        phrase_mark(line, start);
    }
}

static void add_advice(struct document *document, struct table *advice)
{
    uint32_t count = 0;
    EACH_CHILD(row, advice, ROOT_ROW) {
        if (count++ >= MOST_CAUSES)
            break;
        advice_write_sentence(advice, row, add_bullet(document, false));
        add_source(&VECTOR_LAST(document->bullets).phrase, advice, row);
    }
}

void comment_add(struct document *document, const struct comparison *comparison,
                 const struct budgets *budgets)
{
    struct table *advice = find_table(document, "advice");
    if (advice) {
        advice_write_lead(advice, &document->lead);
        add_ending(&document->lead_ending, comparison, budgets, add_budgets(document, budgets));
        add_advice(document, advice);
    }
    if (!comparison->builds[BEFORE])
        return;
    struct table *causes = find_table(document, "causes");
    struct table *inputs = find_table(document, "inputs");
    struct table *assemblies = find_table(document, "assemblies");
    lead_write(comparison, causes, &document->lead);
    add_source(&document->lead, causes, causes ? causes_largest(causes) : NO_ROW);
    add_ending(&document->lead_ending, comparison, budgets, add_budgets(document, budgets));
    document->is_only_lead =
        !lead_has_change(comparison) && !(comparison_traits(comparison) & BUILD_GRAPH_ONLY);
    if (inputs)
        add_inputs(document, inputs);
    if (causes && causes_largest(causes) != NO_ROW)
        add_causes(document, causes);
    else
        add_parts(document, assemblies ? assemblies : find_table(document, "parts"));
}
