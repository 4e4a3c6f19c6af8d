#include "model/base/pattern.h"
#include "model/base/sort.h"
#include "model/base/treemap.h"
#include "model/base/units.h"
#include "model/questions/budget.h"
#include "tests/support/made.h"
#include "tests/support/shell.h"

Test(units, sizes_and_percents_read_as_people_write_them)
{
    struct text text = {0};
    static const int64_t sizes[] = {0,      110,     1023,    1024,
                                    551570, 1048570, 1249529, -((int64_t)19 << 30)};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        units_size(&text, sizes[i], SIGN_ALWAYS);
        text_add_char(&text, '|');
    }
    cr_expect_str_eq(text_string(&text),
                     "0 B|+110 B|+1023 B|+1.0 KiB|+538.6 KiB|+1.00 MiB|+1.19 MiB|-19.00 GiB|");
    text.size = 0;
    static const int64_t shares[][2] = {{50, 0},     {0, 0},       {79, 100},
                                        {-100, 100}, {1, 1000000}, {5000, 10}};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        units_percent(&text, shares[i][0], shares[i][1], SIGN_ALWAYS);
        text_add_char(&text, '|');
    }
    units_exact(&text, -1234567, SIGN_IF_NEGATIVE);
    cr_expect_str_eq(text_string(&text), "new|0%|+79.0%|-100%|+<0.1%|+500x|-1,234,567");
    text_free(&text);
}

Test(sort, orders_by_both_keys_and_keeps_ties_in_order)
{
    enum { COUNT = 20000 };
    uint64_t seed = 1;
    struct sort_entry *entries = memory_zeroed(COUNT, sizeof *entries);
    for (uint32_t i = 0; i < COUNT; i++)
        entries[i] =
            (struct sort_entry){(uint64_t)random_below(&seed, 40) << 8 * random_below(&seed, 8),
                                random_below(&seed, 3), i};
    sort_entries(entries, COUNT);
    uint32_t misplaced = 0;
    for (uint32_t i = 1; i < COUNT; i++) {
        struct sort_entry a = entries[i - 1];
        struct sort_entry b = entries[i];
        misplaced += a.major != b.major   ? a.major > b.major
                     : a.minor != b.minor ? a.minor > b.minor
                                          : a.value >= b.value;
    }
    cr_expect_eq(misplaced, 0);
    free(entries);
}

Test(pattern, has_smart_case_and_a_limit_on_effort)
{
    struct error error;
    struct pattern *lower = pattern_new("regex\\W", &error);
    struct pattern *upper = pattern_new("Regex", &error);
    struct pattern *costly = pattern_new("^(a|a?)+(b|c)\\1$", &error);
    cr_expect(pattern_matches(lower, BYTES("\xff REGEX.")));
    cr_expect_not(pattern_matches(upper, BYTES("regex")));
    cr_expect_not(
        pattern_matches(costly, BYTES("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaabx")));
    cr_expect_not(pattern_check(costly, &error));
    expect_in(error.message, "too much effort");
    cr_expect_null(pattern_new("(", &error));
    pattern_free(lower);
    pattern_free(upper);
    pattern_free(costly);
}

Test(budget, reads_limits_and_refuses_what_is_ambiguous)
{
    struct arena arena = {0};
    struct budget budget;
    struct error error;
    cr_assert(budget_parse(BYTES("List<int>.op_Equality = 1.5 MiB"), &arena, &budget, &error));
    cr_expect(budget.form == BUDGET_CEILING && budget.amount == 1572864 &&
              strcmp(budget.name, "List<int>.op_Equality") == 0);
    cr_assert(budget_parse(BYTES("+50kB"), &arena, &budget, &error));
    cr_expect(budget.form == BUDGET_GROWTH && budget.amount == 50000 && !budget.name);
    cr_assert(budget_parse(BYTES("+0.5%"), &arena, &budget, &error));
    cr_expect(budget.form == BUDGET_PERCENT && budget.amount == 0.5);
    static const char *const bad[] = {"",   "5%",  "1,5MiB", "1.234",         "=5",
                                      "-1", "12Q", "1e9",    "99999999999GiB"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        cr_expect_not(budget_parse(bytes_of(bad[i]), &arena, &budget, &error), "%s", bad[i]);
    arena_free(&arena);
}

Test(treemap, tiles_cover_the_area_once_and_in_proportion)
{
    enum { WIDTH = 78, HEIGHT = 20, MOST = 12 };
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        size_t count = 1 + random_below(&seed, MOST);
        int64_t weights[MOST] = {0};
        int64_t total = 0;
        for (size_t i = 0; i < count; i++)
            total += weights[i] = i ? 1 + random_below(&seed, (uint32_t)weights[i - 1]) : 100000;
        struct rectangle tiles[MOST] = {0};
        treemap_lay_out(weights, count, (struct rectangle){0, 0, WIDTH, HEIGHT}, tiles);
        char covered[HEIGHT][WIDTH] = {{0}};
        for (size_t i = 0; i < count; i++)
            for (int cell = 0; cell < tiles[i].width * tiles[i].height; cell++)
                covered[tiles[i].top + cell / tiles[i].width]
                       [tiles[i].left + cell % tiles[i].width]++;
        cr_assert(!memchr(covered, 0, sizeof covered) && !memchr(covered, 2, sizeof covered));
        cr_assert_leq(magnitude((int64_t)tiles[0].width * tiles[0].height -
                                weights[0] * WIDTH * HEIGHT / (total + 1)),
                      WIDTH);
    }
}

Test(bytes, find_agrees_with_the_c_library)
{
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        size_t size = random_below(&seed, 90);
        size_t needle_size = 1 + random_below(&seed, 6);
        char *all = memory_resize(NULL, needle_size + size, 1);
        for (size_t i = 0; i < needle_size + size; i++)
            all[i] = (char)(0xfe + random_below(&seed, 3));
        const char *text = all + needle_size;
        const char *found = memmem(text, size, all, needle_size);
        cr_assert_eq(bytes_find((struct bytes){text, size}, (struct bytes){all, needle_size}),
                     found ? (size_t)(found - text) : size);
        free(all);
    }
}
