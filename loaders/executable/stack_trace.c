#include "loaders/executable/stack_trace.h"

#include "loaders/executable/native_format.h"

/* An entry has only what differs from the one before. */
static void read_name(struct cursor *cursor, struct frame_name *name)
{
    enum { NEW_TYPE = 1, NEW_NAME = 2, NEW_SIGNATURE = 4, NEW_GENERIC_SIGNATURE = 8, KNOWN = 31 };
    uint8_t flags = cursor_u8(cursor);
    if (flags & ~KNOWN)
        cursor_fail(cursor);
    if (flags & NEW_TYPE)
        name->type = cursor_u32(cursor);
    if (flags & NEW_NAME)
        name->name = native_read_number(cursor);
    if (flags & NEW_SIGNATURE) {
        name->signature = native_read_number(cursor);
        name->arguments = 0;
    }
    if (flags & NEW_GENERIC_SIGNATURE) {
        name->signature = native_read_number(cursor);
        name->arguments = native_read_number(cursor);
    }
}

bool stack_trace_read(const struct program *program, struct span table, frames *all)
{
    struct cursor cursor = cursor_at(table.contents, 0);
    struct frame frame = {0};
    for (uint32_t left = cursor_u32(&cursor); left > 0 && !cursor.failed; left--) {
        size_t before = cursor.rest.size;
        read_name(&cursor, &frame.name);
        frame.address = span_read_relative(table, &cursor);
        frame.method = program_owner(program, frame.address);
        frame.size = (uint32_t)(before - cursor.rest.size);
        VECTOR_PUSH(*all, frame);
    }
    bool is_whole = !cursor.failed && !cursor_more(&cursor);
    all->count = is_whole ? all->count : 0;
    return is_whole;
}
