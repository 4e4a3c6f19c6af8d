#include "model/base/arena.h"

enum { FIRST_BLOCK = 1 << 14, LARGEST_BLOCK = 1 << 25, ALIGNMENT = _Alignof(max_align_t) };

char *arena_room(struct arena *arena, size_t size)
{
    if (size >= arena->left) {
        if (arena->block_size < LARGEST_BLOCK)
            arena->block_size = arena->block_size ? arena->block_size * 4 : FIRST_BLOCK;
        if (size >= arena->block_size / 2)
            return arena_hold(arena, free, memory_resize(NULL, size, 1));
        arena->next = arena_hold(arena, free, memory_resize(NULL, arena->block_size, 1));
        arena->left = arena->block_size;
    }
    char *room = arena->next;
    arena->next += size;
    arena->left -= size;
    return room;
}

void *arena_zeroed(struct arena *arena, size_t count, size_t size)
{
    if (count > FIRST_BLOCK)
        return arena_hold(arena, free, memory_zeroed(count, size));
    char *room = arena_room(arena, count * size + ALIGNMENT);
    return memset(room + (ALIGNMENT - (uintptr_t)room % ALIGNMENT), 0, count * size);
}

struct bytes arena_copy(struct arena *arena, struct bytes bytes)
{
    char *copy = arena_room(arena, bytes.size + 1);
    if (bytes.size)
        memcpy(copy, bytes.at, bytes.size);
    copy[bytes.size] = '\0';
    return (struct bytes){copy, bytes.size};
}

const char *arena_format(struct arena *arena, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return arena_take(arena, &text);
}

const char *arena_take(struct arena *arena, struct text *text)
{
    const char *copy = arena_copy(arena, text_bytes(text)).at;
    text_free(text);
    return copy;
}

void *arena_hold(struct arena *arena, void (*release)(void *), void *object)
{
    VECTOR_PUSH(arena->holdings, (struct arena_holding){release, object});
    return object;
}

void arena_absorb(struct arena *arena, struct arena *other)
{
    for (uint32_t i = 0; i < other->holdings.count; i++)
        VECTOR_PUSH(arena->holdings, other->holdings.at[i]);
    free(other->holdings.at);
    *other = (struct arena){0};
}

void arena_free(struct arena *arena)
{
    /* The arena may itself live in one of its blocks. */
    struct arena old = *arena;
    *arena = (struct arena){0};
    for (uint32_t i = old.holdings.count; i > 0; i--)
        old.holdings.at[i - 1].release(old.holdings.at[i - 1].object);
    free(old.holdings.at);
}
