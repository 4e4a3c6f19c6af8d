/* Reads the method in a Mono AOT symbol, once its prefixes are off. Nothing in it separates the
 * namespace, type, method and parameters, so without the assemblies this is a guess. */
#ifndef LOADERS_SYMBOLS_MONO_NAME_H
#define LOADERS_SYMBOLS_MONO_NAME_H

#include "loaders/symbols/managed_name.h"
#include "loaders/symbols/reference.h"

/* Both fill an empty `name`, which the caller frees either way, and give its role. `image` is the
 * assembly to prefer. */
bool mono_name_look_up(const struct reference *reference, struct bytes image, struct bytes mangled,
                       struct managed_name *name, enum role *role);
bool mono_name_guess(struct bytes image, struct bytes mangled, struct managed_name *name,
                     enum role *role);

/* What the two have in common. */

struct mono_keyword {
    const char *word, *type;
};

/* The built-in type that Mono calls `word`, or that is `type` in System. */
const struct mono_keyword *mono_keyword_of_word(struct bytes word);
const struct mono_keyword *mono_keyword_of_type(struct bytes type);

/* Reads an argument that stands for many types, such as T_REF, into a list, and raises `role`. */
bool mono_read_shared(struct bytes *rest, struct text *list, enum role *role);

/* Reads the `__` of each [] that follows an argument. */
void mono_read_arrays(struct bytes *rest, struct managed_name *argument);

#endif
