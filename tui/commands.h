/* The commands that print. Each fills a document, which is then written in the chosen format. */
#ifndef TUI_COMMANDS_H
#define TUI_COMMANDS_H

#include "tui/print/document.h"
#include "tui/process.h"
#include "tui/study.h"

/* What a command works with. NAMEs have been found, and the builds no longer change. */
struct task {
    const struct options *options;
    const struct comparison *comparison;
    const struct selection *subject; /* the NAMEs, if any */
    const struct selection *root;    /* --select, if given */
    const struct selection *without;
    bool for_people;
    struct document *document;
};

struct command {
    const char *name, *operands, *summary;
    bool needs_name, takes_many_names;
    unsigned wants;
    bool (*compose)(const struct task *task, struct error *error);
};

/* The list ends at one with no name. `browsing` describes the browser, which has no name. */
extern const struct command commands[], browsing;

const struct command *command_find(const char *name);
enum exit_status command_run(const struct options *options, struct error *error);

/* Applies --sort. */
bool command_sort(struct table *table, const char *column, struct error *error);

#endif
