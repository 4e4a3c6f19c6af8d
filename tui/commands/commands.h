/* The commands that print. Each is a list of sections, and each section is a question. */
#ifndef TUI_COMMANDS_COMMANDS_H
#define TUI_COMMANDS_COMMANDS_H

#include "model/questions/question.h"

/* Which command lines a section is for. */
enum section_condition {
    WITH_NAMES = 1 << 0,
    WITHOUT_NAMES = 1 << 1,
    WITH_BASELINE = 1 << 2,
    WITHOUT_BASELINE = 1 << 3,
    FOR_PEOPLE = 1 << 4,
    FOR_PROGRAMS = 1 << 5,
    OF_BUNDLE = 1 << 6,
};

struct section_spec {
    enum question_id question;
    unsigned conditions;           /* the section is left out unless all of these hold */
    const char *id;                /* in CSV and JSON */
    const char *heading;           /* if NULL, the answer's own title */
    const char *heading_of_change; /* in its place, if there is a baseline */
    const char *grouping;          /* in place of the user's */
    bool may_be_empty;             /* if it has no rows, it is left out */
    bool is_extra; /* it ignores --by and --sort, and is left out if the builds cannot answer it */
    void (*add_columns)(struct table *table); /* optional */
};

/* Options that are no part of a query, in groups. They share a set with the query's parts. */
enum option_group {
    OPTION_TOP = 1 << 16,
    OPTION_ANSWER = 1 << 17, /* about figures and their printing, such as --measure and --format */
    OPTION_COMPANION = 1 << 18, /* a file that belongs to one build, such as --graph */
    OPTION_NAMING = 1 << 19,    /* about the names in one pair of builds, such as --map */
    OPTION_GROUPS = OPTION_TOP | OPTION_ANSWER | OPTION_COMPANION | OPTION_NAMING,
    /* Few commands take these: */
    OPTION_SINCE = 1 << 20,
    OPTION_TRY = 1 << 21,
    OPTION_PAGE = 1 << 22,
};

enum name_count { NO_NAME, ONE_NAME, ANY_NAMES };

struct command {
    const char *name, *operands, *summary;
    const struct section_spec *sections; /* up to one with no question; NULL for `pack` */
    enum command_kind { COMMAND_ASKS, COMMAND_PACKS, COMMAND_FOLLOWS_SERIES } kind;
    unsigned refuses; /* those of OPTION_GROUPS that would do nothing in it */
    unsigned accepts; /* those of the other groups that it takes */
    enum name_count names;
    bool opens_with_totals;
    bool is_page; /* it is short enough to paste, and has the budgets */
};

/* The list ends at one with no name. `browsing` describes the browser, which has no name. */
extern const struct command commands[], browsing;

const struct command *command_find(const char *name);

/* The parts of a query that any of its sections' questions take. */
unsigned command_takes(const struct command *command);

#endif
