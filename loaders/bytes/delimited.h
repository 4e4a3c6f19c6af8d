/* Rows of cells, read by libcsv. Blank rows and empty cells at a row's end are dropped. */
#ifndef LOADERS_BYTES_DELIMITED_H
#define LOADERS_BYTES_DELIMITED_H

#include "model/base/bytes.h"
#include "model/base/error.h"

enum { DELIMITED_MOST_CELLS = 32 };

struct record {
    struct bytes cells[DELIMITED_MOST_CELLS]; /* those past `count` are empty */
    size_t count;
    bool ended; /* by a line end, and not by the end of the text */
};

typedef bool record_reader(void *context, struct record *record, struct error *error);

/* Reads `text` from `start` on. The line's number is put before a reader's message. */
bool delimited_read(struct bytes text, size_t start, char separator, record_reader *reader,
                    void *context, struct error *error);

#endif
