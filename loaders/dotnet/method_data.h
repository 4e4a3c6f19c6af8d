/* The rows below a method for the constants that it loads: string literals and field data.
 *
 * Each item also has a raw row that does not depend on the method. So when another method becomes
 * the first to use a constant, a comparison still pairs it up, and shows no change. */
#ifndef LOADERS_DOTNET_METHOD_DATA_H
#define LOADERS_DOTNET_METHOD_DATA_H

#include "model/build/build.h"

/* `entry` is a #US entry with its length, and `group` is where the assembly's literals have their
 * raw rows. The pointer is good until the next item is added. */
struct item *method_data_add_literal(struct build *build, entity_id method, entity_id group,
                                     struct bytes entry);

/* Moves the data of a field that the compiler made, and named by a hash, below `method`. */
void method_data_adopt_field(struct build *build, entity_id method, item_id data);

/* An entity, yet to be added below `group`, for the literal with those UTF-16 characters. */
struct entity method_data_literal(struct build *build, entity_id group, struct bytes characters);

#endif
