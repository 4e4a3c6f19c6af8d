/* Chooses which causes are top rows. An edit begins below the one that uses it, and comes up where
 * it is the more exact place to look. */
#include "model/base/units.h"
#include "model/causes/change_sorting.h"

/* EACH_CHILD sorts and hides rows by their sums, which they do not have yet. */
#define EACH_LINKED(child, table, row)                                                             \
    for (row_id child = table_row(table, row)->first_child; (child) != NO_ROW;                     \
         (child) = table_row(table, child)->next)

/* What each row's subtree comes to. The caller frees it. */
static int64_t *find_changes(const struct table *table)
{
    int64_t *changes = memory_zeroed(table->row_count, sizeof *changes);
    for (row_id id = (row_id)(table->row_count - 1); id > ROOT_ROW; id--) {
        changes[id] += tally_change(&table_row(table, id)->tally);
        changes[table_row(table, id)->parent] += changes[id];
    }
    return changes;
}

/* The top rows' changes, whichever way each goes. */
static int64_t movement(struct table *table, const int64_t *changes)
{
    int64_t sum = 0;
    EACH_LINKED(id, table, ROOT_ROW)
        sum += magnitude(changes[id]);
    return sum;
}

/* A part comes up if it is nearly all of a top row. So do the parts of a method that was there
 * before, and any use of reflection, unless what they share is much of their method or of one above
 * it. `is_loose` is by row, and says that none above it is held together in that way. */
static void raise_parts(struct table *table, row_id method, const int64_t *changes, int64_t least,
                        bool *is_loose)
{
    enum { MUCH = 4 };
    int64_t whole = magnitude(changes[method]);
    int64_t shared = 0;
    EACH_LINKED(id, table, method)
        shared += cause_row(table, id)->is_shared ? magnitude(changes[id]) : 0;
    EACH_LINKED(id, table, method) {
        const struct cause_row *part = cause_row(table, id);
        int64_t size = magnitude(changes[id]);
        is_loose[id] = shared * MUCH <= whole;
        bool stands_out = table_row(table, method)->parent == ROOT_ROW && size >= least &&
                          (cause_rows_is_nearly_all(size, whole) ||
                           (is_loose[id] && cause_row(table, method)->is_old));
        if (part->is_edit && (stands_out || (is_loose[id] && part->cause.how == HOW_REFLECTION)))
            table_row(table, id)->parent = ROOT_ROW;
    }
}

void top_rows_choose(struct table *table, row_id smaller)
{
    enum { SMALL = 100, MOST_SHOWN = 7 };
    int64_t *changes = find_changes(table);
    int64_t least = movement(table, changes) / SMALL;
    bool *is_loose = memory_zeroed(table->row_count, sizeof *is_loose);
    for (row_id id = (row_id)1; id < table->row_count; id++) {
        const struct cause_row *row = cause_row(table, id);
        if ((row->row.parent == ROOT_ROW || is_loose[id]) && row->is_edit &&
            row->cause.how == HOW_CALL)
            raise_parts(table, id, changes, least, is_loose);
    }
    free(is_loose);
    free(changes);
    table_relink(table);
    changes = find_changes(table);
    uint32_t causes = 0;
    EACH_LINKED(id, table, ROOT_ROW)
        causes += table_row(table, id)->kind == KIND_CAUSE && changes[id];
    EACH_LINKED(id, table, ROOT_ROW) {
        const struct cause_row *row = cause_row(table, id);
        if (causes > MOST_SHOWN && (row->is_edit || row->is_shared) &&
            magnitude(changes[id]) < least)
            table_row(table, id)->parent = smaller;
    }
    /* An edit that shares much is not small, and it has the line to look at. */
    EACH_LINKED(id, table, ROOT_ROW)
        for (size_t i = 0; table_row(table, id)->parent == ROOT_ROW && i < MOST_SHARERS; i++)
            if (table_row(table, cause_row(table, id)->sharers[i])->parent == smaller)
                table_row(table, cause_row(table, id)->sharers[i])->parent = ROOT_ROW;
    free(changes);
    table_relink(table);
}
