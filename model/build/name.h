/* The names of entities, as C# would write them. Generic arguments carry their namespaces in full
 * names; parameter types never do. */
#ifndef MODEL_BUILD_NAME_H
#define MODEL_BUILD_NAME_H

#include "model/build/build.h"

enum name_form {
    NAME_LABEL, /* under its parent:  Add(T)       List<Item>.Add(Item)                    */
    NAME_SHORT, /* with no namespace: List<>.Add(T)                                        */
    NAME_FULL,  /* System.Collections.Generic.List<Shop.Item>.Add(Item); a file's path     */
};

void name_write(const struct build *build, entity_id id, enum name_form form, struct text *text);

/* The type that an instantiated member belongs to: List<Item> for List<Item>.Add(Item). */
void name_write_instance_type(const struct build *build, entity_id id, enum name_form form,
                              struct text *text);

/* The <> or <,> that `name` ends with. If it has none, the empty text at its end. */
struct bytes name_open_list(struct bytes name);

/* A file-local type's name as it was written, less the <File>F0123...__ that the compiler adds. */
struct bytes name_as_declared(struct bytes type);

/* Drops the namespaces from the generic arguments in what `text` has from `start` on. */
void name_shorten(struct text *text, size_t start);

/* `name` up to its parameter list, if it has one. */
static inline struct bytes name_without_parameters(struct bytes name)
{
    return bytes_before_group(name, '(', ')');
}

/* `name` up to the generic arguments that it ends with, if it does. */
static inline struct bytes name_without_arguments(struct bytes name)
{
    return bytes_before_group(name, '<', '>');
}

/* Drops the parameters of the name from `start` on, and leaves only the commas of its generic
 * arguments, as in Dictionary<,>. */
void name_drop_arguments(struct text *text, size_t start);

/* Turns the name from `start` on into that of what a person wrote: a lambda, local function or
 * state machine becomes its method, and parameters and generic arguments go. */
void name_to_source(struct text *text, size_t start);

/* `name` as the Native AOT compiler writes it in symbols: `_` for all but letters and digits. */
void name_mangle(struct bytes name, struct text *text);

#endif
