#include "loaders/executable/dehydrated.h"

enum command_kind { COPY, ZEROES, RELATIVE_FIXUP, POINTER_FIXUP, RELATIVE_INLINE, POINTER_INLINE };

enum { POINTER_SIZE = 8, RELATIVE_SIZE = 4 };

struct command {
    uint64_t filled;
    uint32_t fixup;         /* one more than its index, or 0 */
    struct cursor pointers; /* that are inline */
    struct bytes copied;
    bool is_relative; /* its pointers are */
};

static struct command read_command(struct cursor *cursor)
{
    enum { KIND_BITS = 3, LARGEST_SHORT = 28 };
    uint8_t first = cursor_u8(cursor);
    uint32_t kind = first & ((1 << KIND_BITS) - 1);
    uint32_t number = first >> KIND_BITS;
    if (number > LARGEST_SHORT)
        number = LARGEST_SHORT + (uint32_t)cursor_number(cursor, number - LARGEST_SHORT);
    uint64_t width = kind & 1 ? POINTER_SIZE : RELATIVE_SIZE;
    if (kind == RELATIVE_FIXUP || kind == POINTER_FIXUP)
        return (struct command){
            .filled = width, .fixup = number + 1, .is_relative = kind == RELATIVE_FIXUP};
    if (kind == RELATIVE_INLINE || kind == POINTER_INLINE)
        return (struct command){.filled = width * number,
                                .is_relative = kind == RELATIVE_INLINE,
                                .pointers = cursor_part(cursor, (uint64_t)number * RELATIVE_SIZE)};
    if (kind != COPY && kind != ZEROES)
        cursor_fail(cursor);
    return (struct command){.filled = number,
                            .copied = cursor_take(cursor, kind == COPY ? number : 0)};
}

bool dehydrated_open(const struct program *program, struct span listed, bool states_size,
                     struct dehydrated *stream)
{
    enum { WIDEST_ALIGNMENT = 64 };
    struct cursor cursor = cursor_at(listed.contents, 0);
    uint64_t start = span_read_relative(listed, &cursor);
    uint64_t address = start;
    struct span commands = listed;
    if (states_size)
        commands.contents = bytes_take(listed.contents, cursor_u32(&cursor));
    uint32_t header_size = (uint32_t)(span_address(listed, &cursor) - listed.address);
    const struct region *target = image_region_at(program->image, address);
    uint32_t fixup_count = 0;
    for (cursor = cursor_at(commands.contents, header_size); cursor_more(&cursor);) {
        struct command command = read_command(&cursor);
        address += command.filled;
        fixup_count = command.fixup > fixup_count ? command.fixup : fixup_count;
    }
    uint64_t end = commands.address + commands.contents.size;
    struct cursor rest = image_cursor_at(program->image, end - 1);
    cursor_u8(&rest);
    struct bytes fixups = cursor_take(&rest, (uint64_t)fixup_count * RELATIVE_SIZE);
    *stream = (struct dehydrated){.commands = commands,
                                  .filled = {start, address - start},
                                  .header_size = header_size,
                                  .fixups = {.contents = fixups, .address = end}};
    return target && !cursor.failed && !rest.failed &&
           target->address + target->memory_size - address < WIDEST_ALIGNMENT;
}

/* Stores a pointer at `offset` in the memory, and returns where the next would go. */
static uint64_t store_pointer(struct span memory, uint64_t offset, uint64_t target,
                              bool is_relative)
{
    uint64_t value = is_relative ? target - (memory.address + offset) : target;
    for (int left = is_relative ? RELATIVE_SIZE : POINTER_SIZE; left > 0; left--, value >>= 8)
        ((char *)memory.contents.at)[offset++] = (char)value;
    return offset;
}

void dehydrated_fill(struct program *program, const struct dehydrated *stream, addresses *targets)
{
    if (stream->filled.size / LIMIT_NAME_GROWTH > stream->commands.contents.size)
        return;
    char *bytes = memory_zeroed(stream->filled.size, 1);
    struct span memory = program->filled =
        (struct span){{bytes, stream->filled.size}, stream->filled.start};
    struct cursor cursor = cursor_at(stream->fixups.contents, 0);
    uint32_t first_fixup = targets->count;
    while (cursor_more(&cursor))
        VECTOR_PUSH(*targets, span_read_relative(stream->fixups, &cursor));
    uint64_t offset = 0;
    for (cursor = cursor_at(stream->commands.contents, stream->header_size);
         cursor_more(&cursor);) {
        struct command command = read_command(&cursor);
        if (command.copied.size)
            memcpy(bytes + offset, command.copied.at, command.copied.size);
        if (command.fixup)
            store_pointer(memory, offset, targets->at[first_fixup + command.fixup - 1],
                          command.is_relative);
        for (uint64_t next = offset; cursor_more(&command.pointers);) {
            VECTOR_PUSH(*targets, span_read_relative(stream->commands, &command.pointers));
            next = store_pointer(memory, next, VECTOR_LAST(*targets), command.is_relative);
        }
        offset += command.filled;
    }
}

/* Reads a pointer, and returns its target if that may lack an owner. A link to any other object
 * would change nothing, so the search for it is saved. */
static object_id read_unowned(const struct program *program, struct span span,
                              struct cursor *cursor)
{
    uint64_t address = span_read_relative(span, cursor);
    return program_may_lack_owner(program, address) ? program_find(program, address) : NO_OBJECT;
}

void dehydrated_apply(struct program *program, const struct dehydrated *stream)
{
    uint32_t fixup_count = (uint32_t)(stream->fixups.contents.size / RELATIVE_SIZE);
    object_id *fixed = memory_resize(NULL, fixup_count, sizeof *fixed);
    struct cursor cursor = cursor_at(stream->fixups.contents, 0);
    for (uint32_t i = 0; i < fixup_count; i++)
        fixed[i] = read_unowned(program, stream->fixups, &cursor);
    uint64_t address = stream->filled.start;
    object_id filled = NO_OBJECT;
    for (cursor = cursor_at(stream->commands.contents, stream->header_size);
         cursor_more(&cursor);) {
        if (filled == NO_OBJECT || address - program_object(program, filled)->address >=
                                       program_object(program, filled)->size)
            filled = program_find(program, address);
        size_t before = cursor.rest.size;
        struct command command = read_command(&cursor);
        address += command.filled;
        if (filled != NO_OBJECT)
            program_object(program, filled)->dehydrated += (uint32_t)(before - cursor.rest.size);
        if (command.fixup)
            program_link(program, filled, fixed[command.fixup - 1]);
        while (cursor_more(&command.pointers))
            program_link(program, filled,
                         read_unowned(program, stream->commands, &command.pointers));
    }
    free(fixed);
}
