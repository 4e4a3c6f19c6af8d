#include "model/base/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static void (*_Atomic prepare_to_end)(void);

void memory_on_exhaustion(void (*prepare)(void))
{
    prepare_to_end = prepare;
}

void memory_exhausted(void)
{
    void (*prepare)(void) = prepare_to_end;
    if (prepare)
        prepare();
    fputs("whybig: out of memory; the input needs more than this machine or its limits allow\n",
          stderr);
    _Exit(2);
}

void memory_start(void)
{
#ifdef __GLIBC__
    enum { FIRST_BLOCK = 1 << 20, LARGEST_IN_HEAP = 32 << 20, HEAP_STEP = 96 << 20 };
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TOP_PAD, HEAP_STEP);
    /* This grows the heap by a step, before any of that has been touched in small pages. */
    void *first = memory_resize(NULL, FIRST_BLOCK, 1);
    memory_expect_use(first, HEAP_STEP);
    free(first);
#endif
}

void memory_give_back(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void memory_expect_use(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };
    size_t offset = (uintptr_t)block % PAGE;
    if (size >= HUGE_PAGE)
        madvise((char *)block - offset, size + offset + PAGE - 1 - (size + offset - 1) % PAGE,
                MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}

static size_t total_size(size_t count, size_t size)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total))
        memory_exhausted();
    return total ? total : 1;
}

static void *checked(void *block, size_t size)
{
    if (!block)
        memory_exhausted();
    memory_expect_use(block, size);
    return block;
}

void *memory_resize(void *block, size_t count, size_t size)
{
    size_t total = total_size(count, size);
    return checked(realloc(block, total), total);
}

void *memory_zeroed(size_t count, size_t size)
{
    size_t total = total_size(count, size);
    return checked(calloc(total, 1), total);
}

void *memory_copy(const void *block, size_t count, size_t size)
{
    void *copy = memory_resize(NULL, count, size);
    return count ? memcpy(copy, block, count * size) : copy;
}

void *memory_none(size_t count, size_t size)
{
    return memset(memory_resize(NULL, count, size), 0xff, total_size(count, size));
}

void *memory_grow(void *block, uint32_t *capacity, size_t needed, size_t size)
{
    if (needed > INT32_MAX)
        memory_exhausted();
    size_t doubled = *capacity ? (size_t)*capacity * 2 : 16;
    *capacity = (uint32_t)(needed > doubled ? needed : doubled);
    return memory_resize(block, *capacity, size);
}
