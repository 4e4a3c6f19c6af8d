#include "loaders/bytes/delimited.h"

#include "model/base/limits.h"
#include "model/base/memory.h"
#include "model/base/text.h"

#include <csv.h>

struct reading {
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

static void add_cell(struct reading *reading, struct bytes cell)
{
    if (!reading->is_tabbed || !is_quoted(cell)) {
        text_add(&reading->cells, cell);
        return;
    }
    for (size_t at = 1; at + 1 < cell.size; at += cell.at[at] == '"' ? 2 : 1)
        text_add_char(&reading->cells, cell.at[at]);
}

static void end_cell(void *cell, size_t size, void *context)
{
    struct reading *reading = context;
    if (size > LIMIT_NAME_SIZE || (size && reading->count == DELIMITED_MOST_CELLS))
        reading->failed = !error_set(reading->error,
                                     "the row goes beyond the limits of %d cells and 1 MiB a cell",
                                     DELIMITED_MOST_CELLS);
    if (!reading->is_tabbed && size && memchr(cell, '\n', size) && !reading->failed)
        reading->failed = !error_set(
            reading->error, "a quotation mark that opens a cell is not closed on its line");
    if (reading->failed || reading->count == DELIMITED_MOST_CELLS)
        return;
    add_cell(reading, (struct bytes){cell, size});
    reading->ends[reading->count++] = reading->cells.size;
    if (size)
        reading->filled_count = reading->count;
}

static void end_row(int terminator, void *context)
{
    struct reading *reading = context;
    struct record record = {.count = reading->filled_count, .ended = terminator != -1};
    for (size_t i = 0, start = 0; i < record.count; start = reading->ends[i++])
        record.cells[i] = (struct bytes){reading->cells.at + start, reading->ends[i] - start};
    if (record.count && !reading->failed)
        reading->failed = !reading->reader(reading->context, &record, reading->error);
    reading->cells.size = reading->count = reading->filled_count = 0;
}

bool delimited_read(struct bytes text, size_t start, char separator, record_reader *reader,
                    void *context, struct error *error)
{
    struct reading reading = {
        .reader = reader, .context = context, .error = error, .is_tabbed = separator == '\t'};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_quote(&parser, reading.is_tabbed ? '\0' : '"');
    csv_set_blk_size(&parser, 1 << 16);
    /* libcsv is fed a line at a time, since it does not count them. */
    size_t line = 0;
    for (size_t at = 0, size = 0; at < text.size && !reading.failed; at += size) {
        struct bytes rest = bytes_skip(text, at);
        size = bytes_take(rest, bytes_index(rest, '\n') + 1).size;
        line++;
        struct bytes part = bytes_skip(bytes_take(rest, size), start > at ? start - at : 0);
        if (csv_parse(&parser, part.at, part.size, end_cell, end_row, &reading) != part.size)
            memory_exhausted();
    }
    csv_fini(&parser, end_cell, end_row, &reading);
    csv_free(&parser);
    text_free(&reading.cells);
    return !reading.failed || error_set(error, "line %zu: %s", line, error->message);
}
