/* What whybig knows of the SDK's settings: how the compiler is told of each, what code it switches,
 * and how it can make a Native AOT program smaller. */
#ifndef MODEL_BUILD_SETTINGS_H
#define MODEL_BUILD_SETTINGS_H

#include "model/base/bytes.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The framework's code, by name, that some change is known to take out. A list of these ends at one
 * with no owners. Its first is in a build only before the change. */
struct named_code {
    const char *const *owners;  /* patterns for types, namespaces or native libraries */
    const char *const *members; /* for those types' methods; NULL for all that is in them */
};

#define NAMED_CODE(...) ((const struct named_code[]){__VA_ARGS__, {0}})

/* Patterns for the two tables that give stack traces their lines and files. In an executable, the
 * name of each begins with "Unowned". */
#define STACK_TRACE_LINES "*StackTraceLineNumbers"
#define STACK_TRACE_FILES "*StackTraceDocuments"

/* What a setting does to the items that stay. A set of them is an `unsigned`. */
enum effect {
    EFFECT_ADVICE = 1 << 0, /* none: it only says that a removal is priced as advice */
    EFFECT_NO_STACK_TRACES = 1 << 1,
    EFFECT_FOLDING = 1 << 2,
    EFFECT_SMALLER_CODE = 1 << 3,
    EFFECT_NO_SYMBOLS = 1 << 4,
    EFFECT_NO_LINE_NUMBERS = 1 << 5,
    EFFECT_SWITCH = 1 << 6, /* none: it says that a setting takes out the removal's items */
    EFFECT_DEHYDRATION = 1 << 7,
};

/* Which SDKs heed a setting. */
enum sdks { ALL_SDKS, ONLY_APPLE_SDK, NOT_APPLE_SDK };

/* Which calls of a method show that a program relies on what a setting takes away. */
enum use_kind {
    USE_BY_ANYONE,      /* the program's own, or a package's */
    USE_BY_OWN_CODE,    /* many packages emit events and metrics that nobody reads */
    USE_THROUGH_OTHERS, /* anyone's call of some other method of the framework that leads there */
    USE_KINDS
};

/* The value that makes a program smaller. */
struct setting_advice {
    const char *value; /* NULL if the setting is never advised */
    const char *cost;
    unsigned since;  /* the first major version of .NET in which it saves anything */
    bool is_default; /* so it is chosen unless the compiler's arguments say otherwise */
    enum sdks sdks;
    unsigned effects;
    unsigned folds_since;          /* from that version on it has EFFECT_FOLDING too; optional */
    const struct named_code *code; /* optional */
    const struct named_code *uses[USE_KINDS]; /* methods that would behave otherwise; optional */
};

/* How the compiler is told of a setting. One argument may tell of several, as
 * --stacktracedata:lines turns on both stack traces and their line numbers. */
struct setting_argument {
    const char *name;  /* of a feature or knob, or of an option with its dashes */
    const char *value; /* that it gives the property, if not its own */
    const char *only;  /* the value that the argument must have, such as "lines"; NULL for any */
};

struct known_setting {
    const char *property;
    struct setting_argument arguments[2]; /* the first that matches has its way */
    const char *unset;   /* its value where the compiler is told nothing; NULL if releases differ */
    const char *follows; /* another property that changes it too */
    /* The names of the code that it switches, as patterns. NULL if it can change any code. */
    const char *const *signs;
    unsigned checked;         /* the last major version of .NET that the row was checked on */
    bool moves_table_entries; /* it adds bytes to methods whose own code stays as it is */
    struct setting_advice advice;
};

/* What the JSON serialiser needs only if it works by reflection. */
extern const struct named_code json_reflection[];

/* Up to one with no property. */
extern const struct known_setting known_settings[];

#endif
