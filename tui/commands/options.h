/* The command line. One table drives parsing, --help and the shells' completions. */
#ifndef TUI_COMMANDS_OPTIONS_H
#define TUI_COMMANDS_OPTIONS_H

#include "loaders/open/open.h"
#include "model/questions/budget.h"
#include "tui/commands/commands.h"

struct glyphs;
struct printer;
struct workshop;

enum about { ABOUT_NOTHING, ABOUT_USAGE, ABOUT_VERSION, ABOUT_COMPLETIONS, ABOUT_TARGETS };

/* A number that the user may not have given. */
struct count_option {
    bool given;
    uint32_t value;
};

struct options {
    const struct glyphs *glyphs;
    enum about about;
    const char *shell;

    const struct command *command; /* NULL to browse */

    struct open_request request;
    step_list series; /* the builds of a history, in place of the request's */

    /* With either of the first two, those builds come from publishing a project. */
    const char *since;
    bool tries;
    const char *project;
    const char *const *publish_arguments;
    struct workshop *workshop; /* set once it has been opened */

    const struct printer *format;
    const char *output, *summary;
    struct query query;
    bool selects_subject;
    uint64_t given; /* a bit for each of the option_specs */
    struct count_option depth, top;
    budget_list budgets;
    VECTOR(struct rename) renames;
    struct category categories[MOST_CATEGORIES];
    struct arena arena;
};

struct option_spec {
    const char *name;
    const char *placeholder; /* for its value; NULL if it takes none */
    const char *summary;
    bool is_path;  /* its value is one, for completion */
    unsigned part; /* the query part or option group that a command must take; 0 if all do */
    bool (*take)(struct options *options, const struct option_spec *spec, const char *value,
                 struct error *error);
    size_t field;                        /* the offset of what `take` sets, if it serves several */
    const char *(*choice)(size_t index); /* in place of `take`; it gives NULL after the last */
    void (*choose)(struct options *options, size_t index);
};

/* The list ends at one with no name. */
extern const struct option_spec option_specs[];

/* `options` starts zeroed, but for its glyphs. It keeps pointers into `arguments`. */
bool options_parse(struct options *options, int count, char **arguments, struct error *error);
/* Fails if an option was given that the command would ignore. `takes` has the parts of a query
 * that its questions take. */
bool options_check(const struct options *options, const struct command *command, unsigned takes,
                   struct error *error);

void options_write_choices(const struct option_spec *spec, const char *separator,
                           struct text *text);

#endif
