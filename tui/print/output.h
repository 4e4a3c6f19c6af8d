/* Where a printer writes. A file appears whole or not at all, and what was there stays until then.
 * It never replaces a file that the run has read.
 */
#ifndef TUI_PRINT_OUTPUT_H
#define TUI_PRINT_OUTPUT_H

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/text.h"

/* A zeroed output keeps all its text in memory. */
struct output {
    struct text text; /* not yet written; printers add to it */
    size_t written;
    bool is_open;
    int descriptor, failure;
    const char *name;
    char *target, *temporary; /* if it is a file that will be renamed into place */
    struct progress *progress;
    int width; /* of the terminal that it is, or 0 */
};

/* With no path, standard output. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Writes the text out if there is enough of it. False if the printer should stop. */
bool output_flow(struct output *output);

/* `complete` is false if the printer stopped early. A reader that has gone away is a failure with
 * an empty message. */
bool output_close(struct output *output, bool complete, struct error *error);

#endif
