#include "loaders/executable/twins.h"

#include "tests/support/made.h"

#include <criterion/criterion.h>

enum { METHODS = 6, SIZE = 8 };

/* Returns a bit for each of six methods of eight bytes that has a twin before it. */
static unsigned find_twins(const char *processor, const void *code)
{
    struct build *build = build_new("twins");
    struct costs costs[METHODS] = {0};
    for (uint32_t i = 0; i < METHODS; i++) {
        made_method(build, "App/N/T/M", SIZE)->offset = i * SIZE;
        costs[i].parts[COST_CODE] = SIZE;
    }
    build->costs = costs;
    build->cost_count = METHODS;
    build->platform.processor = processor;
    twins_find(build, (struct bytes){code, (size_t)METHODS * SIZE});
    unsigned twins = 0;
    for (unsigned i = 0; i < METHODS; i++)
        twins |= (unsigned)build->twins[i] << i;
    build_release(build);
    return twins;
}

/* 0 and 1 are alike. 2 calls 0 and 3 calls 1, so they become alike. 4 has the bytes of 3, but calls
 * 2. 5 differs from 0 in a constant. */
Test(twins, methods_are_alike_if_they_call_the_same_code)
{
    static const uint8_t x64[METHODS][SIZE] = {{0xb8, 1, 0, 0, 0, 0xc3},
                                               {0xb8, 1, 0, 0, 0, 0xc3},
                                               {0xe8, 0xeb, 0xff, 0xff, 0xff, 0xc3},
                                               {0xe8, 0xeb, 0xff, 0xff, 0xff, 0xc3},
                                               {0xe8, 0xeb, 0xff, 0xff, 0xff, 0xc3},
                                               {0xb8, 2, 0, 0, 0, 0xc3}};
    static const uint32_t arm64[METHODS][2] = {{0x52800020, 0xd65f03c0}, {0x52800020, 0xd65f03c0},
                                               {0x97fffffc, 0xd65f03c0}, {0x97fffffc, 0xd65f03c0},
                                               {0x97fffffc, 0xd65f03c0}, {0x52800040, 0xd65f03c0}};
    cr_expect_eq(find_twins("x64", x64), 1 << 1 | 1 << 3);
    cr_expect_eq(find_twins("arm64", arm64), 1 << 1 | 1 << 3);
}
