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

static const char *status_of(const struct tally *tally)
{
    int64_t change = tally_change(tally);
    bool has_sizes = tally->resized == 0;
    if (change > 0)
        return has_sizes && tally->size[BEFORE] == 0 ? "added" : "grown";
    if (change < 0)
        return has_sizes && tally->size[AFTER] == 0 ? "removed" : "shrunk";
    return tally->added || tally->removed || tally->resized ? "changed" : "same";
}

static void status(struct visit visit, struct text *text)
{
    text_add_string(text, status_of(&visit_row(visit)->tally));
}

const struct column column_depth = {"depth", NULL, COLUMN_COUNT, depth, NULL, 0, 0};
const struct column column_kind = {"kind", NULL, COLUMN_TEXT, NULL, kind, 0, 0};
const struct column column_name = {"name", "name", COLUMN_NAME, NULL, name, 99, 0};

const struct column column_size = {"size", "size", COLUMN_BYTES, after, NULL, 10, 1};
const struct column column_self = {"self", NULL, COLUMN_BYTES, self, NULL, 0, 0};
const struct column column_share = {NULL, "share", COLUMN_SHARE, after, NULL, 20, 4};
const struct column column_items = {"items", "items", COLUMN_COUNT, items, NULL, 40, 5};
const struct column column_size_bar = {NULL, "", COLUMN_BAR, after, NULL, 90, 6};

const struct column column_status = {"status", NULL, COLUMN_TEXT, NULL, status, 0, 0};
const struct column column_delta = {"delta", "change", COLUMN_CHANGE, delta, NULL, 10, 1};
const struct column column_self_delta = {"self_delta", NULL, COLUMN_CHANGE, self_delta, NULL, 0, 0};
const struct column column_growth = {NULL, "percent", COLUMN_GROWTH, delta, NULL, 15, 7};
const struct column column_before = {"before", "before", COLUMN_BYTES, before, NULL, 20, 9};
const struct column column_after = {"after", "after", COLUMN_BYTES, after, NULL, 25, 4};
const struct column column_added = {"added", "added", COLUMN_COUNT, added, NULL, 40, 8};
const struct column column_removed = {"removed", "removed", COLUMN_COUNT, removed, NULL, 41, 8};
const struct column column_resized = {"resized", "resized", COLUMN_COUNT, resized, NULL, 42, 8};
const struct column column_delta_bar = {NULL, "", COLUMN_BAR, delta, NULL, 90, 6};
