/* A document as records with one set of fields, for the formats that programs read. */
#ifndef TUI_PRINT_RECORDS_H
#define TUI_PRINT_RECORDS_H

#include "tui/print/printer.h"

/* How a format writes records. Commas stand between their fields. */
struct record_syntax {
    const char *start_of_record, *end_of_record, *between_records;
    const char *missing; /* in place of a value */
    bool has_header;     /* the fields are named once, at the top, and not in each record */
    void (*write_text)(struct bytes value, struct text *out);
};

/* The fields are every exported column of every section, each once. */
bool records_print(const struct document *document, const struct record_syntax *syntax,
                   struct output *output);

#endif
