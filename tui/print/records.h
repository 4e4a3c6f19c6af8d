/* A document as records with one set of fields, for the formats that programs read. */
#ifndef TUI_PRINT_RECORDS_H
#define TUI_PRINT_RECORDS_H

#include "tui/print/printer.h"

enum { MOST_FIELDS = 2 * TABLE_MOST_COLUMNS };

struct fields {
    const char *names[MOST_FIELDS];
    size_t count;
};

/* How a format writes the parts of a record. */
struct record_syntax {
    /* What precedes a field's value. */
    const char *(*lead)(const char *name, bool first_field, bool first_record, struct arena *arena);
    void (*write_text)(struct bytes value, struct text *out);
    const char *missing, *end_of_record;
};

/* Every exported column of every section, each once. */
void records_fields(const struct document *document, struct fields *fields);

bool records_print(const struct document *document, const struct record_syntax *syntax,
                   struct output *output);

#endif
