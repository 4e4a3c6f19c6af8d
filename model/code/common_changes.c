#include "model/code/common_changes.h"

#include "model/base/parallel.h"
#include "model/base/sort.h"
#include "model/base/units.h"
#include "model/code/code_table.h"
#include "model/code/diff.h"
#include "model/table/columns.h"

/* A sequence of instructions ends at a call or a branch, or after LONGEST of them. If its count
 * changes by less than LEAST_COUNT it is no pattern, and its instructions are counted singly. */
enum { LONGEST = 4, LEAST_COUNT = 3, MOST_ROWS = 200, BATCH = 32 };

/* A run is a few instructions in a row that only one side has. A run with no instructions stands
 * for those that both sides have, where this side encodes them longer. */
struct run {
    uint64_t keys[LONGEST];
    uint32_t method; /* among the resized pairs */
    uint32_t first;  /* instruction */
    uint32_t sizes[LONGEST];
    uint8_t count;
    enum side side;
};

typedef VECTOR(struct run) runs;

struct sequence {
    struct tally tally;
    uint32_t example; /* a run */
    uint32_t last_method;
};

struct common_row {
    struct row row;
    uint32_t index; /* of its sequence, or its method */
};

struct common {
    struct table table;
    VECTOR(struct pair) methods;
    runs runs;
    uint32_t *of_run; /* its sequence */
    VECTOR(struct sequence) sequences;
};

struct worker {
    struct listing listings[SIDES];
    struct diff diff;
};

struct comparing {
    struct common *common;
    struct progress *progress;
    runs *batches;
    struct worker workers[PARALLEL_MOST_WORKERS];
};

static struct common_row *common_row(const struct table *table, row_id id)
{
    return (struct common_row *)table_row(table, id);
}

static void find_runs(const struct worker *worker, enum side side, uint32_t method, runs *found)
{
    const struct listing *listing = &worker->listings[side];
    struct run run = {.method = method, .side = side};
    struct run resized = run;
    for (uint32_t i = 0; i < listing->all.count; i++) {
        const struct instruction *instruction = &listing->all.at[i];
        uint32_t twin = worker->diff.twins[side].at[i];
        if (twin == UNMATCHED) {
            run.first = run.count ? run.first : i;
            run.keys[run.count] = instruction->key;
            run.sizes[run.count++] = instruction->size;
        } else if (instruction->size > worker->listings[other_side(side)].all.at[twin].size) {
            resized.sizes[0] +=
                instruction->size - worker->listings[other_side(side)].all.at[twin].size;
        }
        if (run.count && (twin != UNMATCHED || instruction->ends_block || run.count == LONGEST ||
                          i + 1 == listing->all.count)) {
            VECTOR_PUSH(*found, run);
            run = (struct run){.method = method, .side = side};
        }
    }
    if (resized.sizes[0])
        VECTOR_PUSH(*found, resized);
}

static void compare_batch(void *context, size_t batch, size_t number)
{
    struct comparing *comparing = context;
    const struct common *common = comparing->common;
    struct worker *worker = &comparing->workers[number];
    if (number == 0 ? !progress_advance(comparing->progress, 0)
                    : progress_cancelled(comparing->progress))
        return;
    for (uint32_t method = (uint32_t)batch * BATCH;
         method < (batch + 1) * BATCH && method < common->methods.count; method++) {
        EACH_SIDE(side) {
            const struct build *build = common->table.comparison->builds[side];
            build->code->read(build, common->methods.at[method].items[side], WORDING_NONE,
                              &worker->listings[side]);
        }
        diff_match(&worker->diff, worker->listings);
        EACH_SIDE(side)
            find_runs(worker, side, method, &comparing->batches[batch]);
    }
    if (comparing->progress)
        comparing->progress->done++;
}

static uint64_t key_of(const struct run *run)
{
    uint64_t key = hash_join(0, run->count);
    for (uint8_t i = 0; i < run->count; i++)
        key = hash_join(key, run->keys[i]);
    return key;
}

/* Takes the batches' runs, and breaks up the rare ones. */
static void gather(struct common *common, const runs *batches, size_t count)
{
    enum { NO_CHANGE = INT32_MAX };
    struct map counts = {0};
    for (size_t batch = 0; batch < count; batch++) {
        for (uint32_t i = 0; i < batches[batch].count; i++) {
            struct map_slot *slot = map_claim(&counts, key_of(&batches[batch].at[i]));
            slot->value = (slot->value == MAP_NONE ? NO_CHANGE : slot->value) +
                          (batches[batch].at[i].side == AFTER ? 1U : -1U);
        }
    }
    for (size_t batch = 0; batch < count; batch++) {
        for (uint32_t i = 0; i < batches[batch].count; i++) {
            struct run run = batches[batch].at[i];
            bool is_whole = run.count < 2 || magnitude((int64_t)map_get(&counts, key_of(&run)) -
                                                       NO_CHANGE) >= LEAST_COUNT;
            for (uint8_t k = 0; k < (uint8_t)(is_whole ? 1 : run.count); k++)
                VECTOR_PUSH(common->runs, is_whole ? run
                                                   : (struct run){.keys = {run.keys[k]},
                                                                  .method = run.method,
                                                                  .first = run.first + k,
                                                                  .sizes = {run.sizes[k]},
                                                                  .count = 1,
                                                                  .side = run.side});
        }
    }
    map_free(&counts);
}

static void compare_methods(struct common *common, struct progress *progress)
{
    size_t count = (common->methods.count + BATCH - 1) / BATCH;
    struct comparing comparing = {
        .common = common, .progress = progress, .batches = memory_zeroed(count, sizeof(runs))};
    progress_expect(progress, count);
    parallel_for(count, compare_batch, &comparing);
    gather(common, comparing.batches, count);
    for (size_t i = 0; i < count; i++)
        free(comparing.batches[i].at);
    free(comparing.batches);
    for (size_t i = 0; i < PARALLEL_MOST_WORKERS; i++) {
        EACH_SIDE(side)
            listing_free(&comparing.workers[i].listings[side]);
        diff_free(&comparing.workers[i].diff);
    }
}

static void count_run(struct tally *tally, const struct run *run)
{
    for (size_t i = 0; i < LONGEST; i++)
        tally->size[run->side] += run->sizes[i];
    *(run->side == AFTER ? &tally->added : &tally->removed) += run->count > 0;
}

static void count_sequences(struct common *common)
{
    struct map known = {0};
    common->of_run = memory_resize(NULL, common->runs.count, sizeof *common->of_run);
    for (uint32_t i = 0; i < common->runs.count; i++) {
        const struct run *run = &common->runs.at[i];
        common->of_run[i] = map_add(&known, key_of(run), common->sequences.count);
        if (common->of_run[i] == common->sequences.count)
            VECTOR_PUSH(common->sequences,
                        (struct sequence){.example = i, .last_method = UINT32_MAX});
        struct sequence *sequence = &common->sequences.at[common->of_run[i]];
        count_run(&sequence->tally, run);
        sequence->tally.items += sequence->last_method != run->method;
        sequence->last_method = run->method;
    }
    map_free(&known);
}

static const char *spell(struct common *common, const struct run *run, struct listing *listing)
{
    const struct build *build = common->table.comparison->builds[run->side];
    if (run->count == 0)
        return "(the same instructions, encoded longer or shorter)";
    build->code->read(build, common->methods.at[run->method].items[run->side], WORDING_SHAPE,
                      listing);
    struct text text = {0};
    for (uint32_t i = 0; i < run->count; i++)
        text_format(&text, "%s%.*s", i ? "; " : "",
                    BYTES_PRINT(instruction_text(listing, &listing->all.at[run->first + i])));
    return arena_take(&common->table.arena, &text);
}

static void add_rows(struct common *common)
{
    struct table *table = &common->table;
    struct sort_entry *order = memory_resize(NULL, common->sequences.count, sizeof *order);
    for (uint32_t i = 0; i < common->sequences.count; i++)
        order[i] = (struct sort_entry){
            .major =
                (uint64_t)(INT64_MAX - magnitude(tally_change(&common->sequences.at[i].tally))),
            .value = i};
    sort_entries(order, common->sequences.count);
    struct listing listing = {0};
    row_id rest = NO_ROW;
    for (uint32_t i = 0; i < common->sequences.count; i++) {
        const struct sequence *sequence = &common->sequences.at[order[i].value];
        bool has_row = i < MOST_ROWS && tally_change(&sequence->tally);
        row_id id =
            has_row || rest == NO_ROW ? table_add_row(table, ROOT_ROW, NO_ROW, KIND_OTHER) : rest;
        struct common_row *row = common_row(table, id);
        rest = has_row ? rest : id;
        row->index = order[i].value;
        row->row.key = has_row ? key_of(&common->runs.at[sequence->example]) : 0;
        row->row.label = has_row ? spell(common, &common->runs.at[sequence->example], &listing)
                                 : "(other instructions)";
        row->row.flags = has_row ? ROW_SENTENCE : ROW_LAST;
        row->row.inner = has_row ? LISTED : ABSENT;
        tally_add(&row->row.tally, &sequence->tally);
        tally_add(&table_row(table, ROOT_ROW)->tally, &sequence->tally);
    }
    table_row(table, ROOT_ROW)->tally.items = common->methods.count;
    listing_free(&listing);
    free(order);
}

/* Adds a row for each method that has the sequence. One method's runs are next to each other. */
static void fill(struct table *table, row_id parent)
{
    const struct common *common = (const struct common *)table;
    row_id id = NO_ROW;
    for (uint32_t i = 0; i < common->runs.count; i++) {
        const struct run *run = &common->runs.at[i];
        if (common->of_run[i] != common_row(table, parent)->index)
            continue;
        if (id == NO_ROW || common_row(table, id)->index != run->method)
            id = table_add_row(table, parent, id, KIND_METHOD);
        struct common_row *row = common_row(table, id);
        row->index = run->method;
        row->row.key = hash_join(0, run->method);
        row->row.entity =
            comparison_item(table->comparison, common->methods.at[run->method])->entity;
        row->row.flags = ROW_LEADS_ON;
        count_run(&row->row.tally, run);
    }
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    name_write(row_build(table, id), table_row(table, id)->entity,
               form == NAME_LABEL ? NAME_SHORT : form, text);
}

static void select_row(struct table *table, row_id id, struct selection *selection)
{
    if (table_row(table, id)->entity != NO_ENTITY)
        selection_add_pair(
            selection, ((const struct common *)table)->methods.at[common_row(table, id)->index]);
}

static void release(struct table *table)
{
    struct common *common = (struct common *)table;
    free(common->methods.at);
    free(common->runs.at);
    free(common->of_run);
    free(common->sequences.at);
}

/* The remainder row has no count of methods, as it would count a method once for each sequence. */
static int64_t methods(struct visit visit)
{
    const struct row *row = visit_row(visit);
    return row->flags & ROW_LAST || row->kind == KIND_METHOD ? NO_VALUE : row->tally.items;
}

static void describe(struct table *table, const struct selection *subject)
{
    static const struct column column_methods = {.id = "methods",
                                                 .title = "methods",
                                                 .type = COLUMN_COUNT,
                                                 .number = methods,
                                                 .position = 60,
                                                 .priority = 2};
    table->title = arena_format(&table->arena, "What the resized methods of %.*s have in common",
                                BYTES_PRINT(text_bytes(&subject->name)));
    struct row *root = table_row(table, ROOT_ROW);
    root->label = "Machine code of the resized methods";
    root->inner = LISTED;
    root->flags = ROW_FILLED;
    table_add_columns(table, (const struct column *[]){&column_depth, &column_kind, &column_name,
                                                       &column_delta, NULL});
    struct column added = column_added;
    struct column removed = column_removed;
    added.priority = removed.priority = 1;
    table_add_column(table, added);
    table_add_column(table, removed);
    table_add_column(table, column_methods);
    table->order = table->measure = &column_delta;
    table->opens_slowly = true;
    code_add_notes(table);
}

struct table *common_changes_new(const struct comparison *comparison,
                                 const struct selection *subject, struct progress *progress,
                                 struct error *error)
{
    static const struct table_class class = {.table_size = sizeof(struct common),
                                             .row_size = sizeof(struct common_row),
                                             .fill = fill,
                                             .name = write_name,
                                             .select = select_row,
                                             .release = release};
    if (code_problem(comparison)) {
        error_format(error, "%s", code_problem(comparison));
        return NULL;
    }
    struct common *common = table_new(&class, comparison);
    bool *selected = selection_pairs(subject, comparison);
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        struct pair pair = comparison->pairs.at[i];
        uint32_t before = selected[i] ? code_size(comparison, pair, BEFORE) : 0;
        uint32_t after = before ? code_size(comparison, pair, AFTER) : 0;
        if (after && after != before)
            VECTOR_PUSH(common->methods, pair);
    }
    free(selected);
    describe(&common->table, subject);
    compare_methods(common, progress);
    count_sequences(common);
    if (!progress_cancelled(progress))
        add_rows(common);
    if (!progress_cancelled(progress))
        return &common->table;
    table_free(&common->table);
    return NULL;
}
