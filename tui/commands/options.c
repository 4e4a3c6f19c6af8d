#include "tui/commands/options.h"

#include "model/base/pattern.h"
#include "tui/print/printer.h"
#include "tui/session/history.h"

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

static bool take_choice(struct options *options, const struct option_spec *spec, const char *value,
                        struct error *error)
{
    for (size_t index = 0; spec->choice(index); index++) {
        if (strcmp(spec->choice(index), value) == 0) {
            spec->choose(options, index);
            return true;
        }
    }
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

static const char *measure_choice(size_t index)
{
    static const char *const names[] = {"file", "mstat", "packed", "vm", NULL};
    return names[index];
}

static const char *shell_choice(size_t index)
{
    static const char *const names[] = {"bash", "zsh", "fish", NULL};
    return names[index];
}

static void choose_format(struct options *options, size_t index)
{
    options->format = printers[index];
}

static void choose_grouping(struct options *options, size_t index)
{
    options->query.tree.grouping = &groupings[index];
}

static void choose_status(struct options *options, size_t index)
{
    options->query.tree.filter.only = (enum change)(CHANGE_ADDED + index);
}

static void choose_measure(struct options *options, size_t index)
{
    options->request.measure = (enum measure)(MEASURE_FILE + index);
}

static void choose_shell(struct options *options, size_t index)
{
    options->about = ABOUT_COMPLETIONS;
    options->shell = shell_choice(index);
}

#define TAKER(name)                                                                                \
    static bool name(struct options *options, const struct option_spec *spec, const char *value,   \
                     struct error *error)

TAKER(take_vm)
{
    (void)spec, (void)value, (void)error;
    options->request.measure = MEASURE_VM;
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
    *expression = *expression ? arena_format(&options->arena, "%s\n%s", *expression, value) : value;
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
    VECTOR_PUSH(options->renames, (struct rename){.old_name = parts[0], .new_name = parts[1]});
    return true;
}

TAKER(take_group)
{
    struct filter *filter = &options->query.tree.filter;
    const char *parts[2];
    if (filter->category_count == MOST_CATEGORIES)
        return error_set(error, "--group can be given %d times at most", MOST_CATEGORIES);
    if (!split_pair(options, spec, value, parts, error))
        return false;
    options->categories[filter->category_count++] =
        (struct category){.name = parts[0], .expression = parts[1]};
    filter->categories = options->categories;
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
        if (line.size > 1 && line.at[0] == '"' && bytes_has_suffix(line, "\""))
            line = bytes_skip(bytes_take(line, line.size - 1), 1);
        if (line.size && line.at[0] != '#' && !add_budget(options, line, error))
            return error_set(error, "%s: line %zu: %s", value, number, error->message);
    }
    return options->budgets.count > before ||
           error_set(error, "%s has no budgets in it; write one a line, such as +1%%", value);
}

const struct option_spec option_specs[] = {
    {.name = "since",
     .placeholder = "REF",
     .summary = "publish a project as it is, and where it left git's REF",
     .part = OPTION_SINCE,
     .take = take_text,
     .field = FIELD(since)},
    {.name = "try",
     .summary = "publish a project, and again with advice's settings",
     .part = OPTION_TRY,
     .take = take_flag,
     .field = FIELD(tries)},
    {.name = "format",
     .placeholder = "FORMAT",
     .summary = "what to write; by default, what --output's extension says",
     .part = OPTION_ANSWER,
     .choice = format_choice,
     .choose = choose_format},
    {.name = "output",
     .placeholder = "FILE",
     .summary = "write to a file, whole or not at all",
     .is_path = true,
     .take = take_text,
     .field = FIELD(output)},
    {.name = "summary",
     .placeholder = "FILE",
     .summary = "write the report as Markdown to this file too",
     .is_path = true,
     .part = OPTION_PAGE,
     .take = take_text,
     .field = FIELD(summary)},
    {.name = "select",
     .placeholder = "NAME",
     .summary = "only this subtree",
     .part = QUERY_SCOPE,
     .take = take_text,
     .field = FIELD(query.scope)},
    {.name = "filter",
     .placeholder = "REGEX",
     .summary = "only what matches; the rest is one row",
     .part = QUERY_PATTERNS,
     .take = take_expression,
     .field = FIELD(query.tree.filter.include)},
    {.name = "exclude",
     .placeholder = "REGEX",
     .summary = "only what does not match",
     .part = QUERY_PATTERNS,
     .take = take_expression,
     .field = FIELD(query.tree.filter.exclude)},
    {.name = "by",
     .placeholder = "GROUPING",
     .summary = "how to arrange the tree",
     .part = QUERY_GROUPING,
     .choice = grouping_choice,
     .choose = choose_grouping},
    {.name = "depth",
     .placeholder = "N",
     .summary = "how many levels to list",
     .part = OPTION_ANSWER,
     .take = take_count,
     .field = FIELD(depth)},
    {.name = "top",
     .placeholder = "N",
     .summary = "how many rows to list under each; 0 for all",
     .part = OPTION_TOP,
     .take = take_count,
     .field = FIELD(top)},
    {.name = "sort",
     .placeholder = "COLUMN",
     .summary = "the column to sort by",
     .part = QUERY_SORT,
     .take = take_text,
     .field = FIELD(query.sort)},
    {.name = "all",
     .summary = "in a comparison, unchanged rows too",
     .part = QUERY_ALL | QUERY_STEPS,
     .take = take_flag,
     .field = FIELD(query.tree.all)},
    {.name = "status",
     .placeholder = "STATUS",
     .summary = "in a comparison, only such items",
     .part = QUERY_STATUS,
     .choice = status_choice,
     .choose = choose_status},
    {.name = "section",
     .placeholder = "REGEX",
     .summary = "only bytes in these sections",
     .part = QUERY_SECTION,
     .take = take_expression,
     .field = FIELD(query.tree.filter.section)},
    {.name = "graph",
     .placeholder = "FILE",
     .summary = "the dependency graph, if it is not beside the input",
     .is_path = true,
     .part = OPTION_COMPANION,
     .take = take_companion,
     .field = COMPANION(graph)},
    {.name = "binary",
     .placeholder = "FILE",
     .summary = "the executable that an mstat describes",
     .is_path = true,
     .part = OPTION_COMPANION,
     .take = take_companion,
     .field = COMPANION(binary)},
    {.name = "debug-file",
     .placeholder = "PATH",
     .summary = "a stripped binary's .dbg or .dSYM",
     .is_path = true,
     .part = OPTION_COMPANION,
     .take = take_companion,
     .field = COMPANION(debug_file)},
    {.name = "assemblies",
     .placeholder = "DIR",
     .summary = "the assemblies that name a binary's symbols",
     .is_path = true,
     .part = OPTION_NAMING,
     .take = take_companion,
     .field = COMPANION(assemblies)},
    {.name = "map",
     .placeholder = "OLD=NEW",
     .summary = "an assembly that was renamed",
     .part = OPTION_NAMING,
     .take = take_rename},
    {.name = "group",
     .placeholder = "NAME=REGEX",
     .summary = "a category of your own",
     .part = QUERY_GROUPING,
     .take = take_group},
    {.name = "own",
     .placeholder = "REGEX",
     .summary = "more assemblies that count as the program's own",
     .part = QUERY_OWN,
     .take = take_expression,
     .field = FIELD(query.own)},
    {.name = "without",
     .placeholder = "NAME",
     .summary = "for why: take this out of the graph first",
     .part = QUERY_WITHOUT,
     .take = take_text,
     .field = FIELD(query.without)},
    {.name = "measure",
     .placeholder = "MEASURE",
     .summary = "what a byte is",
     .part = OPTION_ANSWER,
     .choice = measure_choice,
     .choose = choose_measure},
    {.name = "vm", .summary = "the same as --measure vm", .part = OPTION_ANSWER, .take = take_vm},
    {.name = "budget",
     .placeholder = "[NAME=]LIMIT",
     .summary = "a ceiling (12MiB) or a limit on growth (+50KiB, +1%)",
     .part = OPTION_ANSWER,
     .take = take_budget},
    {.name = "budgets",
     .placeholder = "FILE",
     .summary = "budgets, one a line",
     .is_path = true,
     .part = OPTION_ANSWER,
     .take = take_budgets},
    {.name = "completions",
     .placeholder = "SHELL",
     .summary = "print a shell's completion script",
     .choice = shell_choice,
     .choose = choose_shell},
    {.name = "targets",
     .summary = "print MSBuild lines that make all that whybig reads",
     .take = take_about,
     .field = ABOUT_TARGETS},
    {.name = "help", .summary = "print this summary", .take = take_about, .field = ABOUT_USAGE},
    {.name = "version", .summary = "print the version", .take = take_about, .field = ABOUT_VERSION},
    {0},
};

TAKER(take)
{
    return (spec->choice ? take_choice : spec->take)(options, spec, value, error);
}

/* It stops after a `--`. */
static bool read_options(struct options *options, int count, char **arguments, path_list *operands,
                         struct error *error)
{
    enum { OPERAND = 1, FIRST_CODE = 256 };
    struct option table[COUNT_OF(option_specs)] = {{0}};
    for (int i = 0; option_specs[i].name; i++)
        table[i] = (struct option){option_specs[i].name,
                                   option_specs[i].placeholder ? required_argument : no_argument,
                                   NULL, FIRST_CODE + i};
    opterr = 0;
    for (int code; (code = getopt_long(count, arguments, "-:h", table, NULL)) != -1;) {
        if (code == OPERAND)
            VECTOR_PUSH(*operands, optarg);
        else if (code == 'h')
            options->about = ABOUT_USAGE;
        else if (code == ':')
            return error_set(error, "%s needs a value; see 'whybig --help'", arguments[optind - 1]);
        else if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            return error_set(error, "there is no option -%c; see 'whybig --help'", optopt);
        else if (code == '?')
            return error_set(error, "there is no option %s; see 'whybig --help'",
                             arguments[optind - 1]);
        else if (!take(options, &option_specs[code - FIRST_CODE], optarg, error))
            return false;
        else
            options->given |= (uint64_t)1 << (code - FIRST_CODE);
    }
    return true;
}

static bool refuse_usage(const struct options *options, const struct command *command,
                         struct error *error)
{
    const char *space = *command->name ? " " : "";
    return options->since || options->tries
               ? error_set(error,
                           "with --%s, whybig%s%s takes one PROJECT in place of builds; "
                           "give arguments for dotnet publish after --",
                           options->since ? "since" : "try", space, command->name)
               : error_set(error, "usage: whybig %s%s%s; see 'whybig --help'", command->name, space,
                           command->operands);
}

/* Adds a step for each build, if the operands are those of a history. */
static bool read_series(struct options *options, bool is_history, path_list operands,
                        struct error *error)
{
    path_list paths = {0};
    for (uint32_t i = 0; i < operands.count; i++)
        shelf_list(operands.at[i], is_history && operands.count == 1, &options->arena, &paths);
    bool is_read = paths.count <= !is_history || history_name_steps(paths, &options->series, error);
    free((void *)paths.at);
    return is_read;
}

/* The project is the last operand, and may be left out. After names, it is known by being there. */
static void take_project(struct options *options, const struct command *command,
                         path_list *operands)
{
    struct stat status;
    bool has_project = command->names == ANY_NAMES
                           ? operands->count && (stat(VECTOR_LAST(*operands), &status) == 0 ||
                                                 strchr(VECTOR_LAST(*operands), '/'))
                           : operands->count > (command->names == ONE_NAME);
    options->project = has_project ? operands->at[--operands->count] : ".";
}

static bool read_operands(struct options *options, path_list operands, struct error *error)
{
    options->command = operands.count ? command_find(operands.at[0]) : NULL;
    const struct command *command = options->command ? options->command : &browsing;
    if (options->command) {
        operands.at++;
        operands.count--;
    }
    bool is_history = command->kind == COMMAND_FOLLOWS_SERIES;
    if (options->since || options->tries)
        take_project(options, command, &operands);
    else if ((is_history || (!options->command && operands.count != SIDES)) &&
             !read_series(options, is_history, operands, error))
        return false;
    if (options->series.count)
        return true;
    size_t least = !options->project;
    size_t names = command->names == ANY_NAMES && operands.count ? operands.count - least
                                                                 : command->names == ONE_NAME;
    if (operands.count < names + least || operands.count > names + least * SIDES)
        return refuse_usage(options, command, error);
    options->query.names = operands.at;
    options->query.name_count = names;
    /* Where names are optional, what is selected is the subject. */
    if (command->names == ANY_NAMES && names == 0 && options->query.scope) {
        options->query.names = &options->query.scope;
        options->query.name_count = 1;
        options->selects_subject = true;
    }
    struct input *inputs = options->request.inputs;
    inputs[AFTER].path = operands.count > names ? VECTOR_LAST(operands) : NULL;
    inputs[BEFORE].path = operands.count - names == SIDES ? operands.at[names] : NULL;
    /* One folder of assemblies can name the symbols of both builds. */
    if (!inputs[BEFORE].assemblies)
        inputs[BEFORE].assemblies = inputs[AFTER].assemblies;
    return true;
}

bool options_parse(struct options *options, int count, char **arguments, struct error *error)
{
    path_list operands = {0};
    bool is_read = read_options(options, count, arguments, &operands, error);
    if (options->since || options->tries)
        options->publish_arguments = (const char *const *)arguments + optind;
    for (int i = optind; !options->publish_arguments && i < count; i++)
        VECTOR_PUSH(operands, arguments[i]);
    arena_hold(&options->arena, free, (void *)operands.at);
    if (!is_read)
        return false;
    VECTOR_PUSH(options->renames, (struct rename){0});
    options->query.has_every_step = options->query.tree.all;
    options->query.lists_contents = options->depth.value > 1;
    options->query.has_savings_column =
        options->query.sort && strcmp(options->query.sort, "saves") == 0;
    options->request.renames = options->renames.at;
    return options->about != ABOUT_NOTHING || read_operands(options, operands, error);
}

bool options_check(const struct options *options, const struct command *command, unsigned takes,
                   struct error *error)
{
    takes |= (OPTION_GROUPS & ~command->refuses) | command->accepts |
             (options->selects_subject ? QUERY_SCOPE : 0);
    takes &= options->project ? ~(unsigned)OPTION_COMPANION : ~0U;
    for (size_t i = 0; option_specs[i].name; i++)
        if (options->given >> i & 1 && option_specs[i].part && !(option_specs[i].part & takes))
            return error_set(error, "--%s does nothing in %s%s here; leave it out",
                             option_specs[i].name, *command->name ? "whybig " : "the browser",
                             command->name);
    return true;
}
