#include "model/table/columns.h"

static int64_t depth(struct visit visit)
{
    return visit.depth;
}

static void kind(struct visit visit, struct text *text)
{
    text_add_string(text, kind_name(visit_row(visit)->kind));
}

static void name(struct visit visit, struct text *text)
{
    table_write_name(visit.table, visit.row, NAME_FULL, text);
}

static int64_t before(struct visit visit)
{
    return visit_row(visit)->tally.size[BEFORE];
}

static int64_t after(struct visit visit)
{
    return visit_row(visit)->tally.size[AFTER];
}

static int64_t delta(struct visit visit)
{
    return tally_change(&visit_row(visit)->tally);
}

static int64_t self(struct visit visit)
{
    return visit.cut ? after(visit) : visit_row(visit)->self[AFTER];
}

static int64_t self_delta(struct visit visit)
{
    return visit.cut ? delta(visit)
                     : visit_row(visit)->self[AFTER] - visit_row(visit)->self[BEFORE];
}

static int64_t items(struct visit visit)
{
    return visit_row(visit)->tally.items;
}

static int64_t added(struct visit visit)
{
    return visit_row(visit)->tally.added;
}

static int64_t removed(struct visit visit)
{
    return visit_row(visit)->tally.removed;
}

static int64_t resized(struct visit visit)
{
    return visit_row(visit)->tally.resized;
}

static const char *status_of(const struct row *row)
{
    const struct tally *tally = &row->tally;
    int64_t change = tally_change(tally);
    bool has_sizes = tally->resized == 0;
    if (change > 0)
        return has_sizes && tally->size[BEFORE] == 0 ? "added" : "grown";
    if (change < 0)
        return has_sizes && tally->size[AFTER] == 0 ? "removed" : "shrunk";
    return tally->added || tally->removed || tally->resized || row->flags & ROW_CHANGED_INSIDE
               ? "changed"
               : "same";
}

static void status(struct visit visit, struct text *text)
{
    text_add_string(text, status_of(visit_row(visit)));
}

const struct column column_depth = {.id = "depth", .type = COLUMN_COUNT, .number = depth};
const struct column column_kind = {.id = "kind", .type = COLUMN_TEXT, .text = kind};
const struct column column_name = {
    .id = "name", .title = "name", .type = COLUMN_NAME, .text = name, .position = 99};

const struct column column_size = {.id = "size",
                                   .title = "size",
                                   .type = COLUMN_BYTES,
                                   .number = after,
                                   .position = 10,
                                   .priority = 1};
const struct column column_saved = {.id = "size",
                                    .title = "saves",
                                    .type = COLUMN_BYTES,
                                    .number = after,
                                    .position = 10,
                                    .priority = 1};
const struct column column_self = {.id = "self", .type = COLUMN_BYTES, .number = self};
const struct column column_share = {
    .title = "share", .type = COLUMN_SHARE, .number = after, .position = 20, .priority = 4};
const struct column column_items = {.id = "items",
                                    .title = "items",
                                    .type = COLUMN_COUNT,
                                    .number = items,
                                    .position = 40,
                                    .priority = 5};
const struct column column_exported_items = {.id = "items", .type = COLUMN_COUNT, .number = items};
const struct column column_size_bar = {
    .title = "", .type = COLUMN_BAR, .number = after, .position = 90, .priority = 6};

const struct column column_status = {.id = "status", .type = COLUMN_TEXT, .text = status};
const struct column column_delta = {.id = "delta",
                                    .title = "change",
                                    .type = COLUMN_CHANGE,
                                    .number = delta,
                                    .position = 10,
                                    .priority = 1};
const struct column column_self_delta = {
    .id = "self_delta", .type = COLUMN_CHANGE, .number = self_delta};
const struct column column_growth = {
    .title = "percent", .type = COLUMN_GROWTH, .number = delta, .position = 15, .priority = 7};
const struct column column_before = {.id = "before",
                                     .title = "before",
                                     .type = COLUMN_BYTES_BEFORE,
                                     .number = before,
                                     .position = 20,
                                     .priority = 9};
const struct column column_after = {.id = "after",
                                    .title = "after",
                                    .type = COLUMN_BYTES_AFTER,
                                    .number = after,
                                    .position = 25,
                                    .priority = 4};
const struct column column_added = {.id = "added",
                                    .title = "added",
                                    .type = COLUMN_COUNT,
                                    .number = added,
                                    .position = 40,
                                    .priority = 8};
const struct column column_removed = {.id = "removed",
                                      .title = "removed",
                                      .type = COLUMN_COUNT,
                                      .number = removed,
                                      .position = 41,
                                      .priority = 8};
const struct column column_resized = {.id = "resized",
                                      .title = "resized",
                                      .type = COLUMN_COUNT,
                                      .number = resized,
                                      .position = 42,
                                      .priority = 8};
const struct column column_delta_bar = {
    .title = "", .type = COLUMN_BAR, .number = delta, .position = 90, .priority = 6};
