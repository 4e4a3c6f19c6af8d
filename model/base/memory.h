/* Allocation that cannot fail, and growable arrays with 32-bit counts. */
#ifndef MODEL_BASE_MEMORY_H
#define MODEL_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Has the C library keep freed blocks for reuse: a page costs more to fault in than to fill. */
void memory_start(void);

/* Returns freed memory to the system, after a build has gone and another of any shape will come. */
void memory_give_back(void);

/* Ends the program with a message and status 2. */
_Noreturn void memory_exhausted(void);

/* Has `prepare` called before that message, as a program that has taken over the terminal must. */
void memory_on_exhaustion(void (*prepare)(void));

void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* An array with every bit set, which is "none" for each kind of index. */
void *memory_none(size_t count, size_t size) __attribute__((returns_nonnull));

/* Says that all of a block will be written, since faulting a large one in by 4 KiB pages costs more
 * than filling it. The functions above do so themselves. */
void memory_expect_use(void *block, size_t size);

/* Makes room for `needed` elements, at least doubling `*capacity`. */
void *memory_grow(void *block, uint32_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* A zeroed vector is empty. Growing it moves its elements. Release it with free(vector.at). */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): a type cannot stand in parentheses */     \
        uint32_t count, capacity;                                                                  \
    }

#define VECTOR_RESERVE(vector, extra)                                                              \
    (!(vector).at || (vector).count + (size_t)(extra) > (vector).capacity                          \
         ? (void)((vector).at =                                                                    \
                      memory_grow((vector).at, &(vector).capacity,                                 \
                                  (vector).count + (size_t)(extra), sizeof((vector).at[0])))       \
         : (void)0)

/* The value must not use or change the vector. */
#define VECTOR_PUSH(vector, ...)                                                                   \
    (VECTOR_RESERVE(vector, 1), (void)((vector).at[(vector).count++] = (__VA_ARGS__)))

#define VECTOR_LAST(vector) ((vector).at[(vector).count - 1])

/* Gives a vector that was copied by assignment elements of its own. */
#define VECTOR_UNSHARE(vector)                                                                     \
    ((vector).at = memory_copy((vector).at, (vector).count, sizeof((vector).at[0])),               \
     (void)((vector).capacity = (vector).count))

#define VECTOR_SORT(vector, compare)                                                               \
    ((vector).count > 1 ? qsort((vector).at, (vector).count, sizeof((vector).at[0]), compare)      \
                        : (void)0)

/* -1, 0 or 1, for comparison functions. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

#endif
