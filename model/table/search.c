#include "model/table/search.h"

struct search {
    struct table *table;
    enum visibility reach;
    bool (*is_hit)(struct search *search, row_id row);
    struct pattern *pattern;
    struct text name;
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

static row_id find_forward(struct search *search, row_id from)
{
    uint32_t turn = 0;
    unsigned wraps = 0;
    for (row_id row = from; wraps < 2 && progress_step(search->table->progress, turn++);) {
        row = following(search, row, may_enter(search, row));
        wraps += row == ROOT_ROW;
        if (row != ROOT_ROW && search->is_hit(search, row))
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
        if (search->is_hit(search, row))
            hit = row;
    return hit;
}

static row_id find(struct search *search, row_id from, enum direction direction)
{
    row_id hit = direction == FORWARD ? find_forward(search, from) : find_backward(search, from);
    return progress_cancelled(search->table->progress) ? NO_ROW : hit;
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

row_id search_name(struct table *table, row_id from, enum direction direction,
                   struct pattern *pattern)
{
    struct search search = {table, UNLISTED_INLINED, is_named, pattern, {0}};
    row_id hit = find(&search, from, direction);
    if (hit == NO_ROW && table->comparison->builds[BEFORE]) {
        search.reach = UNLISTED_UNCHANGED;
        hit = find(&search, from, direction);
    }
    text_free(&search.name);
    return hit;
}

static bool has_own_change(struct search *search, row_id id)
{
    const struct row *row = table_row(search->table, id);
    return row->self[BEFORE] != row->self[AFTER] && !(row->flags & ROW_LAST);
}

row_id search_change(struct table *table, row_id from, enum direction direction)
{
    struct search search = {table, LISTED, has_own_change, NULL, {0}};
    return find(&search, from, direction);
}
