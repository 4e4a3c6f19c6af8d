/* Reads Native AOT's mangled types and methods. What the lexicon lacks is guessed from the shape.
 */
#ifndef LOADERS_SYMBOLS_AOT_NAME_H
#define LOADERS_SYMBOLS_AOT_NAME_H

#include "loaders/symbols/lexicon.h"
#include "loaders/symbols/managed_name.h"

/* Fills an empty `name`, which the caller frees either way. False if it is not such a name. */
bool aot_name_read(const struct lexicon *lexicon, const struct build *known, struct bytes mangled,
                   struct managed_name *name);

/* Whether it begins with a known assembly or a built-in type. */
bool aot_name_is_known(const struct lexicon *lexicon, struct bytes mangled);

/* With no list of names, symbols can teach a lexicon: first all their assemblies, then their types.
 */
void aot_name_learn_assembly(struct lexicon *lexicon, struct build *known, struct bytes mangled);
void aot_name_learn_type(struct lexicon *lexicon, struct bytes mangled);

#endif
