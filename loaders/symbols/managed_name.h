/* A type or method as read from a symbol, in pieces. A zeroed one is empty. */
#ifndef LOADERS_SYMBOLS_MANAGED_NAME_H
#define LOADERS_SYMBOLS_MANAGED_NAME_H

#include "model/build/name.h"

/* In a list, each element ends with this. */
#define LIST_END '\n'

struct managed_name {
    struct text assembly, space;
    struct text types;            /* a list, outermost first, of labels such as List<> */
    struct text type_arguments;   /* a list, for all of the types */
    struct text suffix;           /* [] or * */
    struct text member;           /* a label such as Find<>, perhaps with parameters */
    struct text method_arguments; /* a list */
    const char *keyword;          /* if the type has one */
    bool guessed;
};

void managed_name_free(struct managed_name *name);

/* Takes the assembly, namespace and types from a known entity. */
void managed_name_take(struct managed_name *name, const struct build *known, entity_id id);

/* Makes it a built-in type, given its name in System. */
void managed_name_primitive(struct managed_name *name, const char *type);

void managed_name_write(const struct managed_name *name, enum name_form form, struct text *text);

/* Writes it as an element of a list of arguments. */
void managed_name_write_argument(const struct managed_name *name, struct text *list);

/* Makes its entities below an assembly's. Returns that of the definition. */
entity_id managed_name_define(const struct managed_name *name, struct build *build,
                              entity_id assembly);

/* Returns the instantiation of that definition, or the definition if the name has no arguments. */
entity_id managed_name_instantiate(const struct managed_name *name, struct build *build,
                                   entity_id definition);

#endif
