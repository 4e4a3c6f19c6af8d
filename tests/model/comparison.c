#include "model/tree/tree.h"
#include "tests/support/made.h"
#include "tests/support/shell.h"

struct made {
    const char *path;
    int64_t size;
};

static struct build *build_of(const struct made *methods)
{
    struct build *build = build_new("made");
    for (; methods->path; methods++)
        made_method(build, methods->path, methods->size);
    return build;
}

static struct sheet compare(struct build *before, struct build *after, const char *grouping)
{
    struct error error;
    const struct comparison *comparison = comparison_new(before, after, ACCOUNTING_INPUT);
    struct table *tree = tree_new(
        comparison, &(struct tree_query){.grouping = grouping_find(grouping)}, NULL, NULL, &error);
    char *csv = made_csv(tree);
    struct sheet sheet = sheet_parse(csv);
    free(csv);
    table_free(tree);
    comparison_release(comparison);
    build_release(before);
    build_release(after);
    return sheet;
}

Test(comparison, a_lambda_inserted_before_others_is_the_only_change)
{
    struct sheet sheet =
        compare(build_of((struct made[]){{"A/N/T/<Run>b__0", 10}, {"A/N/T/<Run>b__1", 20}, {0}}),
                build_of((struct made[]){
                    {"A/N/T/<Run>b__0", 7}, {"A/N/T/<Run>b__1", 10}, {"A/N/T/<Run>b__2", 20}, {0}}),
                "flat");
    cr_expect_eq(sheet.rows, 2);
    cr_expect_eq(sheet_value(sheet, "N.T.<Run>b__0", "delta"), 7);
}

Test(comparison, lambdas_that_kept_their_numbers_pair_by_them)
{
    struct sheet sheet = compare(
        build_of((struct made[]){{"A/N/T/<Run>b__0", 10}, {"A/N/T/<Run>b__1", 20}, {0}}),
        build_of((struct made[]){{"A/N/T/<Run>b__0", 20}, {"A/N/T/<Run>b__1", 30}, {0}}), "flat");
    cr_expect_eq(sheet_value(sheet, "N.T.<Run>b__0", "delta"), 10);
    cr_expect_eq(sheet_value(sheet, "N.T.<Run>b__1", "delta"), 10);
}

Test(comparison, what_leaves_a_renumbered_type_is_shown_in_it)
{
    struct sheet sheet =
        compare(build_of((struct made[]){
                    {"A/N/T/<Go>d__1/MoveNext", 10}, {"A/N/T/<Go>d__1/Reset", 5}, {0}}),
                build_of((struct made[]){{"A/N/T/<Go>d__2/MoveNext", 10}, {0}}), "owner");
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "N.T.<Go>d__2"), "status"), "shrunk");
    cr_expect_not(sheet_has(sheet, "N.T.<Go>d__1"));
}

Test(comparison, huge_changes_sort_by_magnitude_and_each_status_is_told)
{
    const int64_t gib = (int64_t)1 << 30;
    struct sheet sheet = compare(build_of((struct made[]){{"Loss/N/T/M", 20 * gib},
                                                          {"Gain/N/T/M", 1},
                                                          {"Even/N/T/A", 5},
                                                          {"Gone/N/T/M", 3},
                                                          {0}}),
                                 build_of((struct made[]){{"Loss/N/T/M", gib},
                                                          {"Gain/N/T/M", 20 * gib + 1},
                                                          {"Even/N/T/B", 5},
                                                          {"New/N/T/M", 50},
                                                          {0}}),
                                 "owner");
    static const char *const order[][2] = {{"Gain", "grown"},
                                           {"Loss", "shrunk"},
                                           {"New", "added"},
                                           {"Gone", "removed"},
                                           {"Even", "changed"}};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, order[i][0]), "status"), order[i][1]);
        cr_expect(i == 0 || sheet_row(sheet, order[i - 1][0]) < sheet_row(sheet, order[i][0]));
    }
    cr_expect_eq(sheet_number(sheet, 0, "delta"), gib + 47);
}

/* Few names and sizes, so that rivals and ties are common. `order` only shuffles. */
static struct build *random_build(uint64_t seed, uint64_t order)
{
    enum { COUNT = 60 };
    struct build *build = build_new("random");
    struct made methods[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t n[5];
        for (size_t k = 0; k < COUNT_OF(n); k++)
            n[k] = random_below(&seed, 3);
        struct made method = {
            arena_format(build->arena, "A%u/N/<T%u>d__%u/<M>b__%u", n[0], n[1], n[2], n[3]),
            1 + n[4]};
        uint32_t place = random_below(&order, i + 1);
        methods[i] = method;
        methods[i] = methods[place];
        methods[place] = method;
    }
    for (uint32_t i = 0; i < COUNT; i++)
        made_method(build, methods[i].path, methods[i].size);
    return build;
}

Test(comparison, is_symmetric_and_ignores_the_order_of_items)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct sheet forth = compare(random_build(seed, 1), random_build(seed + 100, 2), "owner");
        struct sheet back = compare(random_build(seed + 100, 3), random_build(seed, 4), "owner");
        struct sheet shuffled =
            compare(random_build(seed, 5), random_build(seed + 100, 6), "owner");
        cr_assert_eq(sheet_number(forth, 0, "delta"), -sheet_number(back, 0, "delta"));
        cr_assert_eq(sheet_number(forth, 0, "added"), sheet_number(back, 0, "removed"));
        cr_assert_eq(sheet_number(forth, 0, "resized"), sheet_number(back, 0, "resized"));
        cr_assert_eq(forth.rows, shuffled.rows, "seed %d", (int)seed);
        size_t differences = 0;
        for (size_t cell = 0; cell < (forth.rows + 1) * forth.columns; cell++)
            differences += strcmp(forth.cells[cell], shuffled.cells[cell]) != 0;
        cr_assert_eq(differences, 0, "seed %d", (int)seed);
        cr_assert_eq(compare(random_build(seed, 7), random_build(seed, 8), "owner").rows, 1);
    }
}
