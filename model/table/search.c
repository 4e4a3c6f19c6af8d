#include "model/table/search.h"

#include "model/base/limits.h"
#include "model/base/sort.h"
#include "model/base/units.h"

struct search {
    struct table *table;
    enum visibility reach;
    struct pattern *pattern, *word;
    struct text name;
    VECTOR(struct sort_entry) hits;
    bool has_named;
};

static row_id first_within_reach(const struct search *search, row_id row)
{
    while (row != NO_ROW && table_row(search->table, row)->visibility > search->reach)
        row = table_row(search->table, row)->next;
    return row;
}

/* The row after `row` in the fully open table, less what is below it unless `enter` is set. */
static row_id following(const struct search *search, row_id row, bool enter)
{
    struct table *table = search->table;
    row_id next = NO_ROW;
    if (enter && table_row(table, row)->inner <= search->reach)
        next = first_within_reach(search, table_first_child(table, row));
    for (; next == NO_ROW && row != ROOT_ROW; row = table_row(table, row)->parent)
        next = first_within_reach(search, table_row(table, row)->next);
    return next == NO_ROW ? ROOT_ROW : next;
}

/* A table that makes rows from a graph has no end, so only what has been opened is searched. */
static bool may_enter(const struct search *search, row_id row)
{
    const struct row *own = table_row(search->table, row);
    return !search->table->endless || own->flags & ROW_FILLED || row == ROOT_ROW;
}

static bool has_own_change(const struct search *search, row_id id)
{
    const struct row *row = table_row(search->table, id);
    return row->self[BEFORE] != row->self[AFTER] && !(row->flags & ROW_LAST);
}

static row_id find_forward(struct search *search, row_id from)
{
    uint32_t turn = 0;
    unsigned wraps = 0;
    for (row_id row = from; wraps < 2 && progress_step(search->table->progress, turn++);) {
        row = following(search, row, may_enter(search, row));
        wraps += row == ROOT_ROW;
        if (row != ROOT_ROW && has_own_change(search, row))
            return row;
        if (row == from)
            break;
    }
    return NO_ROW;
}

/* Rows link only forward: this is the last hit before `from`, or else the last of all. */
static row_id find_backward(struct search *search, row_id from)
{
    row_id hit = NO_ROW;
    uint32_t turn = 0;
    for (row_id row = following(search, ROOT_ROW, true);
         row != ROOT_ROW && (row != from || hit == NO_ROW) &&
         progress_step(search->table->progress, turn++);
         row = following(search, row, may_enter(search, row)))
        if (has_own_change(search, row))
            hit = row;
    return hit;
}

static bool name_matches(struct search *search, row_id row, enum name_form form)
{
    search->name.size = 0;
    table_write_name(search->table, row, form, &search->name);
    return pattern_matches(search->pattern, text_bytes(&search->name));
}

static bool is_named(struct search *search, row_id row)
{
    row_id parent = table_row(search->table, row)->parent;
    if (name_matches(search, row, NAME_FULL) &&
        (parent == ROOT_ROW || !name_matches(search, parent, NAME_FULL)))
        return true;
    return name_matches(search, row, NAME_LABEL);
}

enum closeness { WHOLE_WORD, PART_OF_WORD, MENTION };

/* How well the pattern matches the row's name without its arguments. With `is_last_part`, only
 * the Add of List.Add is looked at. */
static enum closeness closeness_of(struct search *search, row_id row, enum name_form form,
                                   bool is_last_part)
{
    search->name.size = 0;
    table_write_name(search->table, row, form, &search->name);
    name_drop_arguments(&search->name, 0);
    struct bytes name = text_bytes(&search->name);
    name = is_last_part ? bytes_after_last(name, '.') : name;
    return !pattern_matches(search->pattern, name)               ? MENTION
           : search->word && pattern_matches(search->word, name) ? WHOLE_WORD
                                                                 : PART_OF_WORD;
}

/* An instantiation's label begins with its type's name, which must not count as a close match. */
static void add_hit(struct search *search, row_id id)
{
    struct table *table = search->table;
    const struct row row = *table_row(table, id);
    bool is_instance = row.entity != NO_ENTITY &&
                       build_entity(row_build(table, id), row.entity)->flags & ENTITY_INSTANCE;
    enum closeness closeness = closeness_of(search, id, NAME_LABEL, is_instance);
    if (closeness == MENTION &&
        (row.parent == ROOT_ROW || !name_matches(search, row.parent, NAME_FULL)))
        closeness = closeness_of(search, id, NAME_FULL, false);
    int64_t size =
        magnitude(row.tally.size[row.tally.size[AFTER] > row.tally.size[BEFORE] ? AFTER : BEFORE]);
    uint64_t lot = 2U * closeness + (row.visibility == UNLISTED_UNCHANGED);
    /* Code and chains are read in order. */
    bool has_order = table->is_listing || table->endless || !table->measure;
    VECTOR_PUSH(search->hits, (struct sort_entry){
                                  .major = has_order ? 0
                                                     : lot * LIMIT_TOTAL_SIZE +
                                                           (uint64_t)(LIMIT_TOTAL_SIZE - 1 - size),
                                  .value = id});
    search->has_named |= closeness != MENTION;
}

static void gather(struct search *search)
{
    uint32_t turn = 0;
    search->hits.count = 0;
    for (row_id row = following(search, ROOT_ROW, true);
         row != ROOT_ROW && progress_step(search->table->progress, turn++);
         row = following(search, row, may_enter(search, row)))
        if (is_named(search, row))
            add_hit(search, row);
}

void search_name(struct table *table, struct pattern *pattern, struct pattern *word, row_list *hits)
{
    struct search search = {
        .table = table, .reach = UNLISTED_INLINED, .pattern = pattern, .word = word};
    gather(&search);
    if (!search.has_named && table->comparison->builds[BEFORE]) {
        search.reach = UNLISTED_UNCHANGED;
        gather(&search);
    }
    sort_entries(search.hits.at, search.hits.count);
    hits->count = 0;
    for (uint32_t i = 0; i < search.hits.count && !progress_cancelled(table->progress); i++)
        VECTOR_PUSH(*hits, (row_id)search.hits.at[i].value);
    free(search.hits.at);
    text_free(&search.name);
}

row_id search_change(struct table *table, row_id from, enum direction direction)
{
    struct search search = {.table = table, .reach = LISTED};
    row_id hit = direction == FORWARD ? find_forward(&search, from) : find_backward(&search, from);
    return progress_cancelled(table->progress) ? NO_ROW : hit;
}
