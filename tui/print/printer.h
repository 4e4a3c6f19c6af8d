/* A printer writes a document in one format. Whatever a name holds, it stays text there. */
#ifndef TUI_PRINT_PRINTER_H
#define TUI_PRINT_PRINTER_H

#include "tui/print/document.h"
#include "tui/print/output.h"

struct printer {
    const char *name;
    const char *extensions[2];
    bool for_people; /* it shows headings, notes and units, and a screenful by default */
    /* False if the output said to stop. */
    bool (*print)(const struct document *document, struct output *output);
};

extern const struct printer text_printer, csv_printer, markdown_printer, json_printer,
    github_printer;

/* The list ends at a NULL. */
extern const struct printer *const printers[];

/* By the extension of `path`; NULL if that says nothing. */
const struct printer *printer_for(const char *path);

/* With no path, to standard output. */
bool printer_write(const struct printer *printer, struct document *document, const char *path,
                   struct progress *progress, struct error *error);

#endif
