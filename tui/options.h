/* The command line. One table drives parsing, --help and the shells' completions. */
#ifndef TUI_OPTIONS_H
#define TUI_OPTIONS_H

#include "loaders/open.h"
#include "model/budget.h"
#include "model/tree/tree.h"

struct command;
struct glyphs;
struct printer;

enum about { ABOUT_NOTHING, ABOUT_USAGE, ABOUT_VERSION, ABOUT_COMPLETIONS };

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
    char **names;                  /* the NAMEs of why and saves */
    size_t name_count;
    struct request request;

    const struct printer *format;
    const char *output;
    struct tree_query query;
    const char *select, *sort, *own, *without;
    struct count_option depth, top;
    VECTOR(struct budget) budgets;
    VECTOR(const char *) renames;
    struct arena arena;
};

static inline bool options_sort_by_savings(const struct options *options)
{
    return options->sort && strcmp(options->sort, "saves") == 0;
}

/* What an option's value is, for completion. */
enum value_kind { VALUE_NONE, VALUE_TEXT, VALUE_PATH, VALUE_CHOICE };

struct option_spec {
    const char *name;
    const char *placeholder;
    const char *summary;
    enum value_kind kind;
    bool (*take)(struct options *options, const struct option_spec *spec, const char *value,
                 struct error *error);
    size_t field;                        /* the offset of what `take` sets, if it serves several */
    const char *(*choice)(size_t index); /* NULL after the last */
};

/* The list ends at one with no name. */
extern const struct option_spec option_specs[];

/* `options` starts zeroed, but for its glyphs. It keeps pointers into `arguments`. */
bool options_parse(struct options *options, int count, char **arguments, struct error *error);
void options_free(struct options *options);

void options_write_choices(const struct option_spec *spec, const char *separator,
                           struct text *text);

#endif
