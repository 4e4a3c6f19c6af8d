#include "loaders/bytes/delimited.h"

#include "model/base/limits.h"
#include "model/base/memory.h"
#include "model/base/text.h"

#include <csv.h>

struct delimited_row {
    record_reader *reader;
    void *context;
    struct error *error;
    bool failed, is_tabbed;
    struct text cells;
    size_t ends[DELIMITED_MOST_CELLS];
    size_t count, filled_count;
};

/* bloaty never quotes between tabs, so a label may begin with a quotation mark. A spreadsheet
 * quotes a whole cell, and doubles the marks within. */
static bool is_quoted(struct bytes cell)
{
    if (!bytes_strip_prefix(&cell, "\"") || !bytes_strip_suffix(&cell, "\""))
        return false;
    while ((cell = bytes_skip(cell, bytes_index(cell, '"'))).size)
        if (!bytes_strip_prefix(&cell, "\"\""))
            return false;
    return true;
}

static void add_cell(struct delimited_row *row, struct bytes cell)
{
    if (!row->is_tabbed || !is_quoted(cell)) {
        text_add(&row->cells, cell);
        return;
    }
    for (size_t at = 1; at + 1 < cell.size; at += cell.at[at] == '"' ? 2 : 1)
        text_add_char(&row->cells, cell.at[at]);
}

static void end_cell(void *cell, size_t size, void *context)
{
    struct delimited_row *row = context;
    if (size > LIMIT_NAME_SIZE || (size && row->count == DELIMITED_MOST_CELLS))
        row->failed =
            !error_set(row->error, "the row goes beyond the limits of %d cells and 1 MiB a cell",
                       DELIMITED_MOST_CELLS);
    if (!row->is_tabbed && size && memchr(cell, '\n', size) && !row->failed)
        row->failed =
            !error_set(row->error, "a quotation mark that opens a cell is not closed on its line");
    if (row->failed || row->count == DELIMITED_MOST_CELLS)
        return;
    add_cell(row, (struct bytes){cell, size});
    row->ends[row->count++] = row->cells.size;
    if (size)
        row->filled_count = row->count;
}

static void end_row(int terminator, void *context)
{
    struct delimited_row *row = context;
    struct record record = {.count = row->filled_count, .ended = terminator != -1};
    for (size_t i = 0, start = 0; i < record.count; start = row->ends[i++])
        record.cells[i] = (struct bytes){row->cells.at + start, row->ends[i] - start};
    if (record.count && !row->failed)
        row->failed = !row->reader(row->context, &record, row->error);
    row->cells.size = row->count = row->filled_count = 0;
}

bool delimited_read(struct bytes text, size_t start, char separator, record_reader *reader,
                    void *context, struct error *error)
{
    struct delimited_row row = {
        .reader = reader, .context = context, .error = error, .is_tabbed = separator == '\t'};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_quote(&parser, row.is_tabbed ? '\0' : '"');
    csv_set_blk_size(&parser, 1 << 16);
    /* libcsv is fed a line at a time, since it does not count them. */
    size_t line = 0;
    for (size_t at = 0, size = 0; at < text.size && !row.failed; at += size) {
        struct bytes rest = bytes_skip(text, at);
        size = bytes_take(rest, bytes_index(rest, '\n') + 1).size;
        line++;
        struct bytes part = bytes_skip(bytes_take(rest, size), start > at ? start - at : 0);
        if (csv_parse(&parser, part.at, part.size, end_cell, end_row, &row) != part.size)
            memory_exhausted();
    }
    csv_fini(&parser, end_cell, end_row, &row);
    csv_free(&parser);
    text_free(&row.cells);
    return !row.failed || error_set(error, "line %zu: %s", line, error->message);
}
