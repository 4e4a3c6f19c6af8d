#include "tui/commands/commands.h"

#include "model/causes/causes.h"

#define ADVICE_SECTION(readers)                                                                    \
    {                                                                                              \
        .question = QUESTION_ADVICE, .conditions = WITHOUT_BASELINE | (readers), .id = "advice",   \
        .heading = "What could make it smaller", .may_be_empty = true, .is_extra = true            \
    }

#define ASSEMBLIES_SECTION(readers)                                                                \
    {                                                                                              \
        .question = QUESTION_TREE, .conditions = OF_BUNDLE | (readers), .id = "assemblies",        \
        .heading = "Assemblies, across files",                                                     \
        .heading_of_change = "Assemblies that changed, across files", .grouping = "assembly",      \
        .may_be_empty = true, .is_extra = true                                                     \
    }

static const struct section_spec report_sections[] = {
    {.question = QUESTION_TOTALS, .conditions = FOR_PROGRAMS, .id = "totals", .heading = "Totals"},
    {.question = QUESTION_INPUTS,
     .conditions = WITH_BASELINE,
     .id = "inputs",
     .heading = "Inputs that changed",
     .may_be_empty = true,
     .is_extra = true},
    {.question = QUESTION_CAUSES,
     .conditions = WITH_BASELINE,
     .id = "causes",
     .heading = "Causes, and what no edge explains",
     .is_extra = true,
     .add_columns = causes_add_chain_column},
    ADVICE_SECTION(FOR_PEOPLE),
    {.question = QUESTION_TREE,
     .id = "parts",
     .heading = "Largest parts",
     .heading_of_change = "Largest changes"},
    ASSEMBLIES_SECTION(FOR_PEOPLE),
    {.question = QUESTION_TREE,
     .id = "items",
     .heading = "Largest items",
     .heading_of_change = "Items that changed most",
     .grouping = "flat",
     .may_be_empty = true,
     .is_extra = true},
    {.question = QUESTION_TREE,
     .id = "generics",
     .heading = "Generics, by all their copies",
     .heading_of_change = "Generics that multiplied",
     .grouping = "generic",
     .may_be_empty = true,
     .is_extra = true},
    /* Last, so that the other sections keep their places. */
    ASSEMBLIES_SECTION(FOR_PROGRAMS),
    ADVICE_SECTION(FOR_PROGRAMS),
    {0},
};

#define SECTIONS(...) ((const struct section_spec[]){__VA_ARGS__, {0}})

const struct command browsing = {
    .name = "",
    .operands = "[BASELINE] BUILD",
    .summary = "browse; if not at a terminal, report",
    .sections = SECTIONS({.question = QUESTION_TREE}, {.question = QUESTION_RANKING}),
    .refuses = OPTION_TOP,
    .accepts = OPTION_SINCE | OPTION_TRY,
};

const struct command commands[] = {
    {.name = "list",
     .operands = "[BASELINE] BUILD",
     .summary = "the tree as rows",
     .accepts = OPTION_SINCE,
     .sections = SECTIONS({.question = QUESTION_TREE}),
     .opens_with_totals = true},
    {.name = "why",
     .operands = "NAME [BASELINE] BUILD",
     .summary = "what keeps NAME in the binary",
     .accepts = OPTION_SINCE,
     .names = ONE_NAME,
     .sections = SECTIONS({.question = QUESTION_WHY})},
    {.name = "saves",
     .operands = "[NAME...] BUILD",
     .summary = "what would go if NAME went",
     .names = ANY_NAMES,
     .sections = SECTIONS({.question = QUESTION_SAVES, .conditions = WITH_NAMES},
                          {.question = QUESTION_RANKING, .conditions = WITHOUT_NAMES})},
    {.name = "causes",
     .operands = "[BASELINE] BUILD",
     .summary = "a change or a build, by what keeps it",
     .accepts = OPTION_SINCE,
     .sections =
         SECTIONS({.question = QUESTION_CAUSES, .conditions = WITH_BASELINE},
                  {.question = QUESTION_KEPT, .conditions = WITHOUT_BASELINE, .heading = ""}),
     .opens_with_totals = true},
    {.name = "advise",
     .operands = "[ROW...] BUILD",
     .summary = "what could make it smaller",
     .accepts = OPTION_TRY,
     .names = ANY_NAMES,
     .sections = SECTIONS({.question = QUESTION_ADVICE, .conditions = WITHOUT_NAMES, .heading = ""},
                          {.question = QUESTION_NAMED_PRICE, .conditions = WITH_NAMES}),
     .opens_with_totals = true},
    {.name = "code",
     .operands = "NAME [BASELINE] BUILD",
     .summary = "a method's code, or what changed in it",
     .accepts = OPTION_SINCE,
     .names = ONE_NAME,
     .sections = SECTIONS({.question = QUESTION_CODE})},
    {.name = "report",
     .operands = "[BASELINE] BUILD",
     .summary = "one page to paste; checks budgets",
     .accepts = OPTION_SINCE | OPTION_PAGE,
     .sections = report_sections,
     .opens_with_totals = true,
     .is_page = true},
    {.name = "pack",
     .operands = "BUILD --output FILE",
     .summary = "all that is read of it, as a .tar.zst",
     .kind = COMMAND_PACKS,
     .refuses = OPTION_GROUPS & ~OPTION_COMPANION},
    {.name = "history",
     .operands = "BUILD...",
     .summary = "a series, and each step's cause",
     .accepts = OPTION_SINCE,
     .sections = SECTIONS({.question = QUESTION_STEPS, .id = "builds", .heading = ""},
                          {.question = QUESTION_GROWTH,
                           .conditions = FOR_PEOPLE,
                           .id = "growth",
                           .may_be_empty = true}),
     .kind = COMMAND_FOLLOWS_SERIES,
     .refuses = OPTION_COMPANION | OPTION_NAMING},
    {0},
};

const struct command *command_find(const char *name)
{
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

unsigned command_takes(const struct command *command)
{
    unsigned takes = 0;
    for (const struct section_spec *spec = command->sections; spec && spec->question; spec++)
        takes |= questions[spec->question].takes;
    return takes;
}
