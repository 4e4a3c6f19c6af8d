#include "loaders/executable/rows.h"

static const char *const sentences[] = {
    [AREA_NONE] = "A section that whybig does not know.",
    [AREA_MSTAT] =
        "What methods need for garbage collection. It grows with methods, and equal ones share it.",
    [AREA_CODE] = "Code with no symbol, such as stubs for shared libraries. It grows with the "
                  "functions that those give.",
    [AREA_MANAGED_CODE] = "Alignment at the edge of the managed code. It does not grow.",
    [AREA_NATIVE_CODE] =
        "The runtime and native libraries. It grows with the libraries that P/Invokes need.",
    [AREA_DATA] =
        "Data with no symbol that no code was seen to use. It grows with native libraries.",
    [AREA_UNWIND] = "Tables for unwinding the stack. They grow with the number of functions.",
    [AREA_RELOCATIONS] = "Pointers that the system fills in at start-up. They grow with pointers "
                         "in data, and with imports.",
    [AREA_SYMBOLS] = "Names for the system and for debuggers. They grow with every function unless "
                     "the file is stripped.",
    [AREA_DEBUG] = "Information for debuggers. It grows with the code unless the file is stripped.",
    [AREA_HEADERS] =
        "What the system needs to load the file. A signature grows with the file's size.",
    [AREA_PADDING] = "Zeroes that align sections or methods. They come and go with any change.",
    [AREA_UNEXPLAINED] = "Data that the mstat does not list. It grows with native libraries.",
};

static entity_id add_entity(struct build *build, struct entity entity, const char *sentence)
{
    uint32_t count = build->entities.count;
    entity_id id = build_intern(build, entity);
    if (id == count)
        build_describe(build, id, sentence);
    return id;
}

entity_id rows_add_group(struct build *build, const char *name, const char *sentence)
{
    return add_entity(build, entity_named(NO_ENTITY, KIND_GROUP, bytes_of(name)), sentence);
}

item_id rows_add_table(struct build *build, entity_id group, const char *name, const char *sentence)
{
    entity_id entity = add_entity(build, entity_named(group, KIND_BLOB, bytes_of(name)), sentence);
    build_add_item(build, entity, ROLE_MANAGED_DATA, 0)->area = AREA_MSTAT;
    return (item_id)(build->items.count - 1);
}

/* A stripped file has only a comment and a link to the rest. */
static bool is_dwarf(struct bytes name, enum area area)
{
    return area == AREA_DEBUG && bytes_contain(name, "debug_");
}

item_id rows_add_section(struct build *build, entity_id group, struct bytes name, enum area area)
{
    if (area == AREA_SYMBOLS || is_dwarf(name, area))
        group = rows_add_group(build, area_name(area), sentences[area]);
    entity_id entity = add_entity(build, entity_named(group, KIND_SECTION, name), sentences[area]);
    build_add_item(build, entity, area == AREA_SYMBOLS ? ROLE_SYMBOL_TABLE : ROLE_UNNAMED, 0)
        ->area = area;
    return (item_id)(build->items.count - 1);
}

item_id rows_add_item(struct build *build, entity_id entity, enum role role)
{
    build_add_item(build, entity, role, 0);
    return (item_id)(build->items.count - 1);
}
