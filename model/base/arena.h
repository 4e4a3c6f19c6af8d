/* Memory that is released all at once. A zeroed arena is empty. One thread uses it at a time. */
#ifndef MODEL_BASE_ARENA_H
#define MODEL_BASE_ARENA_H

#include "model/base/memory.h"
#include "model/base/text.h"

struct arena_holding {
    void (*release)(void *);
    void *object;
};

struct arena {
    char *next;
    size_t left, block_size;
    VECTOR(struct arena_holding) holdings;
};

/* Uninitialised, unaligned room for text. */
char *arena_room(struct arena *arena, size_t size);

/* Frees the last `size` bytes of the room that ends at `end`, if that is the latest. */
static inline void arena_give_back(struct arena *arena, const char *end, size_t size)
{
    if (end == arena->next) {
        arena->next -= size;
        arena->left += size;
    }
}

void *arena_zeroed(struct arena *arena, size_t count, size_t size);

/* The copies are followed by a NUL. */
struct bytes arena_copy(struct arena *arena, struct bytes bytes);
const char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Moves the text into the arena, as a string. That leaves it empty, with nothing to free. */
const char *arena_take(struct arena *arena, struct text *text);

/* Has `release(object)` called when the arena goes, latest first. Returns `object`. */
void *arena_hold(struct arena *arena, void (*release)(void *), void *object);

/* Moves everything in `other` into `arena`. */
void arena_absorb(struct arena *arena, struct arena *other);
void arena_free(struct arena *arena);

#endif
