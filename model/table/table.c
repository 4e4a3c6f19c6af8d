#include "model/table/table.h"

#include "model/base/sort.h"
#include "model/base/units.h"

void *table_new(const struct table_class *class, const struct comparison *comparison)
{
    struct table *table = memory_zeroed(1, class->table_size ? class->table_size : sizeof *table);
    table->class = class;
    table->row_size = class->row_size ? class->row_size : sizeof(struct row);
    table->comparison = comparison_retain(comparison);
    table->title = "";
    table_add_row(table, NO_ROW, NO_ROW, KIND_TOTAL);
    return table;
}

void table_free(struct table *table)
{
    if (!table)
        return;
    table_free(table->unfolded);
    if (table->class->release)
        table->class->release(table);
    arena_free(&table->arena);
    free(table->notes.at);
    free(table->rows);
    comparison_release(table->comparison);
    free(table);
}

void table_add_columns(struct table *table, const struct column *const *columns)
{
    while (*columns && table->column_count < TABLE_MOST_COLUMNS)
        table->columns[table->column_count++] = *columns++;
}

const struct column *table_add_column(struct table *table, struct column column)
{
    struct column *copy = arena_zeroed(&table->arena, 1, sizeof *copy);
    *copy = column;
    table_add_columns(table, (const struct column *[]){copy, NULL});
    return copy;
}

const struct column *table_find_column(const struct table *table, const char *id)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = table->columns[i];
        if (column->id && strcmp(column->id, id) == 0)
            return column;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = table->columns[i];
        if (column->title && *column->title && strcmp(column->title, id) == 0)
            return column;
    }
    return NULL;
}

bool table_sort_by(struct table *table, const char *name, struct error *error)
{
    if (!table->order)
        return error_set(error, "a chain keeps its order, so it cannot be sorted");
    bool by_size = strcmp(name, "size") == 0 && table_find_column(table, "after");
    const struct column *column = table_find_column(table, by_size ? "after" : name);
    if (column) {
        table->order = column;
        for (row_id row = 0; row < table->row_count; row++)
            table_row(table, row)->flags &= (uint16_t)~ROW_SORTED;
        return true;
    }
    struct text names = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        column = table->columns[i];
        if (column->id || *column->title)
            text_format(&names, "%s%s", names.size ? ", " : "",
                        column->id ? column->id : column->title);
    }
    error_format(error, "--sort takes one of %s here, and not '%s'", text_string(&names), name);
    text_free(&names);
    return false;
}

row_id table_add_row(struct table *table, row_id parent, row_id previous, enum kind kind)
{
    row_id id = (row_id)table->row_count++;
    if (table->row_count > table->row_capacity)
        table->rows =
            memory_grow(table->rows, &table->row_capacity, table->row_count, table->row_size);
    memset(table_row(table, id) + 1, 0, table->row_size - sizeof(struct row));
    *table_row(table, id) = (struct row){.parent = parent,
                                         .first_child = NO_ROW,
                                         .next = NO_ROW,
                                         .entity = NO_ENTITY,
                                         .node = NO_NODE,
                                         .kind = kind,
                                         .side = AFTER,
                                         .inner = ABSENT};
    if (parent != NO_ROW) {
        row_id *link = previous == NO_ROW ? &table_row(table, parent)->first_child
                                          : &table_row(table, previous)->next;
        table_row(table, id)->depth = table_row(table, parent)->depth + 1;
        table_row(table, id)->next = *link;
        *link = id;
    }
    return id;
}

/* Larger is earlier. Of two changes as large, the gain; of unchanged rows, the bigger. */
static uint64_t weight(struct visit visit, const struct column *column)
{
    int64_t value = column_number(column, visit);
    if (value == NO_VALUE)
        return 0;
    const struct tally *tally = &visit_row(visit)->tally;
    if (value == 0)
        return (uint64_t)magnitude(tally->size[AFTER]);
    if (column->type == COLUMN_GROWTH) {
        double ratio = tally->size[BEFORE] ? (double)value / (double)tally->size[BEFORE] : 1e9;
        value = (int64_t)(1e6 * (ratio > 1e9 ? 1e9 : ratio < -1e9 ? -1e9 : ratio));
    }
    return (uint64_t)1 << 62 | (uint64_t)magnitude(value) << 1 | (value > 0);
}

struct spelled {
    struct bytes text;
    struct sort_entry *entry;
};

static int compare_spelled(const void *first, const void *second)
{
    return bytes_compare(((const struct spelled *)first)->text,
                         ((const struct spelled *)second)->text);
}

/* Puts each entry's rank in alphabetical order into its major key. */
static void rank_by_text(struct table *table, struct sort_entry *entries, uint32_t count)
{
    struct spelled *texts = memory_resize(NULL, count, sizeof *texts);
    struct arena arena = {0};
    struct text text = {0};
    uint32_t done = 0;
    for (; done < count && progress_step(table->progress, done); done++) {
        row_id row = (row_id)entries[done].value;
        text.size = 0;
        if (table->order->type == COLUMN_NAME)
            table_write_name(table, row, NAME_LABEL, &text);
        else
            column_write(table->order, table_visit(table, row), &text);
        texts[done] = (struct spelled){arena_copy(&arena, text_bytes(&text)), &entries[done]};
    }
    if (done == count)
        qsort(texts, count, sizeof *texts, compare_spelled);
    for (uint32_t i = 0, rank = 0; i < done; i++) {
        rank += i > 0 && !bytes_equal(texts[i].text, texts[i - 1].text);
        texts[i].entry->major |= rank;
    }
    text_free(&text);
    arena_free(&arena);
    free(texts);
}

static void sort_children(struct table *table, row_id parent)
{
    enum { AHEAD = 12 };
    VECTOR(struct sort_entry) entries = {0};
    const struct column *column = table->order;
    for (row_id id = table_row(table, parent)->first_child;
         id != NO_ROW && progress_step(table->progress, entries.count);
         id = table_row(table, id)->next) {
        uint64_t major = column->number ? INT64_MAX - weight(table_visit(table, id), column) : 0;
        const struct row *row = table_row(table, id);
        major |= (uint64_t)((row->flags & ROW_LAST) != 0) << 63;
        VECTOR_PUSH(entries, (struct sort_entry){major, (uint32_t)(row->key >> 32), id});
    }
    if (!column->number)
        rank_by_text(table, entries.at, entries.count);
    if (!progress_cancelled(table->progress)) {
        sort_entries(entries.at, entries.count);
        row_id next = NO_ROW;
        for (uint32_t i = entries.count; i > 0; i--) {
            if (i > AHEAD)
                __builtin_prefetch(&table_row(table, (row_id)entries.at[i - 1 - AHEAD].value)->next,
                                   1);
            struct row *row = table_row(table, (row_id)entries.at[i - 1].value);
            row->next = next;
            row->ahead =
                i + AHEAD <= entries.count ? (row_id)entries.at[i - 1 + AHEAD].value : ROOT_ROW;
            next = (row_id)entries.at[i - 1].value;
        }
        table_row(table, parent)->first_child = next;
        table_row(table, parent)->flags |= ROW_SORTED;
    }
    free(entries.at);
}

row_id table_first_child(struct table *table, row_id row)
{
    if (table_row(table, row)->inner == ABSENT)
        return NO_ROW;
    if (table->class->fill && !(table_row(table, row)->flags & ROW_FILLED)) {
        uint32_t count = table->row_count;
        table->class->fill(table, row);
        if (progress_cancelled(table->progress)) {
            table->row_count = count;
            return table_row(table, row)->first_child = NO_ROW;
        }
        table_row(table, row)->flags |= ROW_FILLED;
    }
    row_id first = table_row(table, row)->first_child;
    if (table->order && !(table_row(table, row)->flags & ROW_SORTED) && first != NO_ROW &&
        table_row(table, first)->next != NO_ROW)
        sort_children(table, row);
    return table_row(table, row)->first_child;
}

void table_relink(struct table *table)
{
    table_row(table, ROOT_ROW)->first_child = NO_ROW;
    for (row_id id = (row_id)1; id < table->row_count; id++) {
        struct row *row = table_row(table, id);
        struct row *parent = table_row(table, row->parent);
        row->depth = parent->depth + 1;
        row->first_child = NO_ROW;
        row->next = parent->first_child;
        parent->first_child = id;
    }
}

row_id table_largest_child(struct table *table, row_id row, int sign, bool only_causes)
{
    row_id best = NO_ROW;
    int64_t most = 0;
    EACH_CHILD(child, table, row) {
        const struct row *own = table_row(table, child);
        int64_t change = sign * tally_change(&own->tally);
        bool wins = change > most ||
                    (change == most && best != NO_ROW && own->key < table_row(table, best)->key);
        if (wins && (!only_causes || own->kind == KIND_CAUSE)) {
            most = change;
            best = child;
        }
    }
    return best;
}

const struct entity *row_assembly(const struct table *table, row_id id)
{
    const struct row *row = table_row(table, id);
    entity_id assembly = build_ancestor(row_build(table, id), row->entity, KIND_ASSEMBLY);
    return row->flags & ROW_MIXED || assembly == NO_ENTITY || assembly == row->entity
               ? NULL
               : build_entity(row_build(table, id), assembly);
}

void table_write_name(struct table *table, row_id row, enum name_form form, struct text *text)
{
    if (table_row(table, row)->label)
        text_add_string(text, table_row(table, row)->label);
    else
        table->class->name(table, row, form, text);
}

void table_write_remark(struct table *table, row_id row, struct text *text)
{
    if (table->class->remark)
        table->class->remark(table, row, text);
}

void table_write_figure(const struct table *table, row_id row, struct text *text)
{
    const struct tally *tally = &table_row(table, row)->tally;
    if (table_shows_change(table))
        units_size(text, tally_change(tally), SIGN_ALWAYS);
    else
        units_size(text, tally->size[AFTER], SIGN_IF_NEGATIVE);
}

static void name_after_row(struct table *table, row_id row, struct selection *selection)
{
    if (selection->name.size == 0) {
        table_write_name(table, row, NAME_FULL, &selection->name);
        selection->kind = table_row(table, row)->kind;
    }
}

void table_select(struct table *table, row_id row, struct selection *selection)
{
    name_after_row(table, row, selection);
    table->class->select(table, row, selection);
}

void table_remove(struct table *table, row_id row, struct removal *removal)
{
    if (!table->class->remove) {
        table_select(table, row, &removal->what);
        return;
    }
    name_after_row(table, row, &removal->what);
    table->class->remove(table, row, removal);
}

void table_select_removed(struct table *table, row_id row, struct selection *selection)
{
    struct removal removal = {.what = *selection};
    table->class->remove(table, row, &removal);
    for (uint32_t i = 0; i < removal.dropped.count; i++)
        VECTOR_PUSH(removal.what.items[AFTER], removal.dropped.at[i]);
    *selection = removal.what;
    removal.what = (struct selection){0};
    removal_free(&removal);
}
