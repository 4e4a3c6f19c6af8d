/* Finds the objects of a Native AOT program that has no symbols, from the tables that its runtime
 * needs. Where the build is an mstat, its items own them. Any other build gets items for them. */
#ifndef LOADERS_EXECUTABLE_STRIPPED_H
#define LOADERS_EXECUTABLE_STRIPPED_H

#include "loaders/executable/metadata_names.h"
#include "loaders/executable/runtime_tables.h"

/* Managed code that has an unwind record: a method's body, or one of its exception handlers. */
struct function {
    uint64_t address;
    uint64_t language_data, system_data; /* see struct unwind_record */
    uint32_t length;
    item_id owner;
    bool is_handler; /* so it is part of the method before it */
};

struct stripped {
    struct program *program;
    const struct runtime_tables *tables;
    struct metadata_names names;
    VECTOR(struct function) functions; /* in the order of their addresses */
    struct map definitions; /* from the address of a type that is no instantiation, to its entity */
};

/* stripped_code.c */

/* The image's unwind tables must have been read. Free it with stripped_free. */
struct stripped stripped_start(struct program *program, const struct runtime_tables *tables);
void stripped_free(struct stripped *stripped);

/* Gives the functions the mstat's methods, which it lists in the order of their code. False if they
 * do not fit. The build does not change. */
bool stripped_join_methods(struct stripped *stripped);

/* Adds the objects for managed and native functions, and for their GC and exception data. */
void stripped_add_code(struct stripped *stripped);

/* stripped_types.c and stripped_frozen.c; they need the program's filled memory. */

void stripped_add_types(struct stripped *stripped);
void stripped_add_frozen(struct stripped *stripped);

/* The entity of the type at an address, or of its definition. NO_ENTITY if it has no metadata. */
entity_id stripped_type_at(const struct stripped *stripped, uint64_t address);

/* stripped_names.c; it goes after the types, and before the code. */

/* Gives each function an item: of the method that the tables name, if `uses_names`, or else of one
 * row for all that have no name. */
void stripped_name_methods(struct stripped *stripped, bool uses_names);

/* stripped_rest.c; it goes last. `known` has the targets of the pointers in tables and in
 * dehydrated data. */
void stripped_add_rest(struct program *program, const addresses *known);

#endif
