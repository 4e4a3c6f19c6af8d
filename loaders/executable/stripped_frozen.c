/* The string literals and other frozen objects of a stripped program, which lie end to end. */
#include "loaders/dotnet/method_data.h"
#include "loaders/executable/rows.h"
#include "loaders/executable/stripped.h"

enum { WORD = 8 };

struct frozen_object {
    uint32_t size; /* 0 if there is none */
    struct bytes characters;
    bool is_string;
};

/* An object has a word for its lock, its type, and if it is an array or a string its length. The
 * type begins with the size of an element and of the rest. */
static struct frozen_object read_frozen(const struct program *program, uint64_t address)
{
    enum { STRING_SIZE = 22, SMALLEST = 3 * WORD };
    const uint32_t has_elements = 0x80000000;
    struct cursor type = program_cursor_at(program, program_pointer(program, address + WORD));
    struct cursor fields = program_cursor_at(program, address + 2 * (uint64_t)WORD);
    uint32_t flags = cursor_u32(&type);
    uint64_t base = cursor_u32(&type);
    uint64_t elements = flags & has_elements ? (uint64_t)(uint16_t)flags * cursor_u32(&fields) : 0;
    struct bytes characters = cursor_take(&fields, elements);
    uint64_t size = (base + elements + WORD - 1) / WORD * WORD;
    if (type.failed || fields.failed || size > UINT32_MAX)
        return (struct frozen_object){0};
    return (struct frozen_object){.size = size < SMALLEST ? SMALLEST : (uint32_t)size,
                                  .characters = characters,
                                  .is_string = flags & has_elements && base == STRING_SIZE};
}

/* An mstat lists the objects in their order. This gives its next record, if that has the size. */
static item_id next_frozen_record(const struct build *build, item_id *next, uint32_t size)
{
    while (*next < build->items.count && build_item(build, *next)->role != ROLE_STRING &&
           build_item(build, *next)->role != ROLE_FROZEN)
        ++*next;
    if (*next == build->items.count)
        return NO_ITEM;
    return (uint64_t)(size - build_item(build, *next)->size) < WORD ? (*next)++ : NO_ITEM;
}

static item_id add_literal(struct build *build, struct bytes characters)
{
    entity_id group = build_group(build, NO_ENTITY, role_name(ROLE_STRING));
    return rows_add_item(build, build_add(build, method_data_literal(build, group, characters)),
                         ROLE_STRING);
}

void stripped_add_frozen(struct stripped *stripped)
{
    struct program *program = stripped->program;
    struct address_range all = {stripped->tables->spans[TABLE_FROZEN_OBJECTS].address,
                                stripped->tables->sizes[TABLE_FROZEN_OBJECTS]};
    item_id next = 0;
    for (uint64_t address = all.start; range_has(all, address + 2 * (uint64_t)WORD);) {
        struct frozen_object frozen = read_frozen(program, address);
        if (frozen.size == 0)
            return;
        item_id owner = program->build->traits & BUILD_MSTAT
                            ? next_frozen_record(program->build, &next, frozen.size)
                        : frozen.is_string ? add_literal(program->build, frozen.characters)
                                           : NO_ITEM;
        program_add(program, (struct object){.address = address,
                                             .size = frozen.size,
                                             .owner = owner,
                                             .cost = COST_DATA,
                                             .origin = FROM_COMPILER,
                                             .has_size = true});
        address += frozen.size;
    }
}
