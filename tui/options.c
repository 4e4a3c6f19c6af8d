#include "tui/options.h"

#include "model/base/pattern.h"
#include "tui/commands.h"
#include "tui/print/printer.h"

#include <getopt.h>

#define FIELD(name) offsetof(struct options, name)
#define COMPANION(name) offsetof(struct input, name)

static void *field_of(struct options *options, const struct option_spec *spec)
{
    return (char *)options + spec->field;
}

void options_write_choices(const struct option_spec *spec, const char *separator, struct text *text)
{
    for (size_t i = 0; spec->choice(i); i++)
        text_format(text, "%s%s", i ? separator : "", spec->choice(i));
}

static bool find_choice(const struct option_spec *spec, const char *value, size_t *index,
                        struct error *error)
{
    for (*index = 0; spec->choice(*index); ++*index)
        if (strcmp(spec->choice(*index), value) == 0)
            return true;
    struct text choices = {0};
    options_write_choices(spec, ", ", &choices);
    error_format(error, "--%s takes one of %s, and not '%s'", spec->name, text_string(&choices),
                 value);
    text_free(&choices);
    return false;
}

static const char *format_choice(size_t index)
{
    return printers[index] ? printers[index]->name : NULL;
}

static const char *grouping_choice(size_t index)
{
    return groupings[index].name;
}

static const char *status_choice(size_t index)
{
    static const char *const names[] = {"added", "removed", "resized", NULL};
    return names[index];
}

static const char *shell_choice(size_t index)
{
    static const char *const names[] = {"bash", "zsh", "fish", NULL};
    return names[index];
}

#define TAKER(name)                                                                                \
    static bool name(struct options *options, const struct option_spec *spec, const char *value,   \
                     struct error *error)

TAKER(take_choice)
{
    size_t index = 0;
    if (!find_choice(spec, value, &index, error))
        return false;
    if (spec->choice == format_choice) {
        options->format = printers[index];
    } else if (spec->choice == grouping_choice) {
        options->query.grouping = &groupings[index];
    } else if (spec->choice == status_choice) {
        options->query.sieve.only = (enum change)(CHANGE_ADDED + index);
    } else {
        options->about = ABOUT_COMPLETIONS;
        options->shell = value;
    }
    return true;
}

TAKER(take_text)
{
    *(const char **)field_of(options, spec) = value;
    return *value || error_set(error, "--%s needs a %s", spec->name, spec->placeholder);
}

TAKER(take_flag)
{
    (void)value;
    (void)error;
    *(bool *)field_of(options, spec) = true;
    return true;
}

TAKER(take_about)
{
    (void)value;
    (void)error;
    options->about = (enum about)spec->field;
    return true;
}

TAKER(take_count)
{
    uint64_t number = 0;
    if (!bytes_to_number(bytes_of(value), &number))
        return error_set(error, "--%s takes a whole number, and not '%s'", spec->name, value);
    *(struct count_option *)field_of(options, spec) =
        (struct count_option){true, number < INT32_MAX ? (uint32_t)number : INT32_MAX};
    return true;
}

static bool is_expression(const char *expression, struct error *error)
{
    struct pattern *pattern = pattern_new(expression, error);
    bool valid = pattern != NULL;
    pattern_free(pattern);
    return valid;
}

/* Given twice, it matches either. */
TAKER(take_expression)
{
    const char **expression = field_of(options, spec);
    *expression =
        *expression ? arena_format(&options->arena, "(?:%s)|(?:%s)", *expression, value) : value;
    return is_expression(value, error);
}

/* The last one given is the build's, and one before it the baseline's. */
TAKER(take_companion)
{
    const char **before =
        (const char **)(void *)((char *)&options->request.inputs[BEFORE] + spec->field);
    const char **after =
        (const char **)(void *)((char *)&options->request.inputs[AFTER] + spec->field);
    if (*before)
        return error_set(error,
                         "--%s can be given twice at most: for the baseline, then for the build",
                         spec->name);
    *before = *after;
    *after = value;
    return true;
}

static bool split_pair(struct options *options, const struct option_spec *spec, const char *value,
                       const char *parts[2], struct error *error)
{
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || !equals[1])
        return error_set(error, "--%s takes %s, and not '%s'", spec->name, spec->placeholder,
                         value);
    parts[0] = arena_copy(&options->arena, (struct bytes){value, (size_t)(equals - value)}).at;
    parts[1] = equals + 1;
    return true;
}

TAKER(take_rename)
{
    const char *parts[2];
    if (!split_pair(options, spec, value, parts, error))
        return false;
    VECTOR_PUSH(options->renames, parts[0]);
    VECTOR_PUSH(options->renames, parts[1]);
    return true;
}

TAKER(take_group)
{
    struct sieve *sieve = &options->query.sieve;
    const char *parts[2];
    if (sieve->category_count == MOST_CATEGORIES)
        return error_set(error, "--group can be given %d times at most", MOST_CATEGORIES);
    if (!split_pair(options, spec, value, parts, error))
        return false;
    sieve->categories[sieve->category_count++] = (struct category){parts[0], parts[1]};
    return is_expression(parts[1], error);
}

static bool add_budget(struct options *options, struct bytes text, struct error *error)
{
    struct budget budget;
    if (!budget_parse(text, &options->arena, &budget, error))
        return false;
    VECTOR_PUSH(options->budgets, budget);
    return true;
}

TAKER(take_budget)
{
    (void)spec;
    return add_budget(options, bytes_of(value), error);
}

/* One budget a line. A `#` at the start of a line, or after a space, begins a comment. */
TAKER(take_budgets)
{
    (void)spec;
    struct bytes text;
    if (!open_text(value, &options->arena, &text, error))
        return false;
    uint32_t before = options->budgets.count;
    for (size_t number = 1; text.size; number++) {
        struct bytes line = bytes_split(&text, bytes_has(text, '\n') ? '\n' : '\r');
        line = bytes_trim(bytes_take(line, bytes_find(line, BYTES(" #"))));
        if (line.size > 1 && line.at[0] == '"' && bytes_end(line, "\""))
            line = bytes_skip(bytes_take(line, line.size - 1), 1);
        if (line.size && line.at[0] != '#' && !add_budget(options, line, error))
            return error_set(error, "%s: line %zu: %s", value, number, error->message);
    }
    return options->budgets.count > before ||
           error_set(error, "%s has no budgets in it; write one a line, such as +1%%", value);
}

const struct option_spec option_specs[] = {
    {"format", "FORMAT", "what to write; by default, what --output's extension says", VALUE_CHOICE,
     take_choice, 0, format_choice},
    {"output", "FILE", "write to a file, whole or not at all", VALUE_PATH, take_text, FIELD(output),
     NULL},
    {"select", "NAME", "only this subtree", VALUE_TEXT, take_text, FIELD(select), NULL},
    {"filter", "REGEX", "only what matches; the rest is one row", VALUE_TEXT, take_expression,
     FIELD(query.sieve.filter), NULL},
    {"exclude", "REGEX", "only what does not match", VALUE_TEXT, take_expression,
     FIELD(query.sieve.exclude), NULL},
    {"by", "GROUPING", "how to arrange the tree", VALUE_CHOICE, take_choice, 0, grouping_choice},
    {"depth", "N", "how many levels to list", VALUE_TEXT, take_count, FIELD(depth), NULL},
    {"top", "N", "how many rows to list under each; 0 for all", VALUE_TEXT, take_count, FIELD(top),
     NULL},
    {"sort", "COLUMN", "the column to sort by", VALUE_TEXT, take_text, FIELD(sort), NULL},
    {"all", NULL, "in a comparison, unchanged rows too", VALUE_NONE, take_flag, FIELD(query.all),
     NULL},
    {"status", "STATUS", "in a comparison, only such items", VALUE_CHOICE, take_choice, 0,
     status_choice},
    {"section", "REGEX", "only bytes in these sections", VALUE_TEXT, take_expression,
     FIELD(query.sieve.section), NULL},
    {"graph", "FILE", "the dependency graph, if it is not beside the input", VALUE_PATH,
     take_companion, COMPANION(graph), NULL},
    {"binary", "FILE", "the executable that an mstat describes", VALUE_PATH, take_companion,
     COMPANION(binary), NULL},
    {"debug-file", "PATH", "a stripped binary's .dbg or .dSYM", VALUE_PATH, take_companion,
     COMPANION(debug_file), NULL},
    {"assemblies", "DIR", "the assemblies that name a binary's symbols", VALUE_PATH, take_companion,
     COMPANION(assemblies), NULL},
    {"map", "OLD=NEW", "an assembly that was renamed", VALUE_TEXT, take_rename, 0, NULL},
    {"group", "NAME=REGEX", "a category of your own", VALUE_TEXT, take_group, 0, NULL},
    {"own", "REGEX", "more assemblies that count as the program's own", VALUE_TEXT, take_expression,
     FIELD(own), NULL},
    {"without", "NAME", "for why: take this out of the graph first", VALUE_TEXT, take_text,
     FIELD(without), NULL},
    {"vm", NULL, "memory size in place of file size", VALUE_NONE, take_flag,
     FIELD(request.memory_sizes), NULL},
    {"budget", "[NAME=]LIMIT", "a ceiling (12MiB) or a limit on growth (+50KiB, +1%)", VALUE_TEXT,
     take_budget, 0, NULL},
    {"budgets", "FILE", "budgets, one a line", VALUE_PATH, take_budgets, 0, NULL},
    {"completions", "SHELL", "print a shell's completion script", VALUE_CHOICE, take_choice, 0,
     shell_choice},
    {"help", NULL, "print this summary", VALUE_NONE, take_about, ABOUT_USAGE, NULL},
    {"version", NULL, "print the version", VALUE_NONE, take_about, ABOUT_VERSION, NULL},
    {0},
};

static bool read_options(struct options *options, int count, char **arguments, struct error *error)
{
    enum { FIRST_CODE = 256 };
    struct option table[COUNT_OF(option_specs)] = {{0}};
    for (int i = 0; option_specs[i].name; i++)
        table[i] =
            (struct option){option_specs[i].name,
                            option_specs[i].kind == VALUE_NONE ? no_argument : required_argument,
                            NULL, FIRST_CODE + i};
    opterr = 0;
    for (int code; (code = getopt_long(count, arguments, ":h", table, NULL)) != -1;) {
        if (code == 'h')
            options->about = ABOUT_USAGE;
        else if (code == ':')
            return error_set(error, "%s needs a value; see 'whybig --help'", arguments[optind - 1]);
        else if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            return error_set(error, "there is no option -%c; see 'whybig --help'", optopt);
        else if (code == '?')
            return error_set(error, "there is no option %s; see 'whybig --help'",
                             arguments[optind - 1]);
        else if (!option_specs[code - FIRST_CODE].take(options, &option_specs[code - FIRST_CODE],
                                                       optarg, error))
            return false;
    }
    return true;
}

static bool read_operands(struct options *options, size_t count, char **operands,
                          struct error *error)
{
    options->command = count ? command_find(operands[0]) : NULL;
    const struct command *command = options->command ? options->command : &browsing;
    if (options->command) {
        operands++;
        count--;
    }
    size_t names = command->takes_many_names && count ? count - 1 : command->needs_name;
    if (count <= names || count - names > SIDES)
        return error_set(error, "usage: whybig %s%s%s; see 'whybig --help'", command->name,
                         *command->name ? " " : "", command->operands);
    options->names = operands;
    options->name_count = names;
    struct input *inputs = options->request.inputs;
    inputs[AFTER].path = operands[count - 1];
    inputs[BEFORE].path = count - names == SIDES ? operands[names] : NULL;
    /* One folder of assemblies can name the symbols of both builds. */
    if (!inputs[BEFORE].assemblies)
        inputs[BEFORE].assemblies = inputs[AFTER].assemblies;
    return true;
}

bool options_parse(struct options *options, int count, char **arguments, struct error *error)
{
    if (!read_options(options, count, arguments, error))
        return false;
    VECTOR_PUSH(options->renames, NULL);
    options->request.renames = options->renames.at;
    return options->about != ABOUT_NOTHING ||
           read_operands(options, (size_t)(count - optind), arguments + optind, error);
}

void options_free(struct options *options)
{
    free(options->budgets.at);
    free((void *)options->renames.at);
    arena_free(&options->arena);
}
