#include "model/tree/tree.h"
#include "tests/support/shell.h"

#include <criterion/parameterized.h>

/* Each row's value is its own part and its children's. */
static void expect_sums(struct sheet sheet, const char *value, const char *own, const char *what)
{
    enum { DEEPEST = 256 };
    int64_t below[DEEPEST + 1] = {0};
    size_t wrong = 0;
    for (size_t row = sheet.rows; row-- > 0;) {
        int64_t depth = sheet_number(sheet, row, "depth");
        wrong +=
            sheet_number(sheet, row, value) != sheet_number(sheet, row, own) + below[depth + 1];
        below[depth + 1] = 0;
        below[depth] += sheet_number(sheet, row, value);
    }
    cr_expect_eq(wrong, 0, "%s does not add up", what);
}

struct inputs {
    char before[48], after[48];
    char refused[48]; /* the groupings that the pair lacks what it takes for */
};

ParameterizedTestParameters(tree, arithmetic)
{
    static struct inputs all[] = {
        {.before = "tiny/before",
         .after = "tiny/after",
         .refused = "source file extension assembly package"},
        {.before = "hello-net8",
         .after = "hello-net10",
         .refused = "source file extension assembly package"},
        {.before = "bloaty/macho-base-top20.tsv",
         .after = "bloaty/elf-base.tsv.zst",
         .refused = "extension assembly package"},
        {.before = "bloaty/mono-classic-sample.tsv",
         .after = "bloaty/mono-wasm-sample.tsv",
         .refused = "extension assembly package"},
        {.before = "bloaty/libstdc++-sample.csv",
         .after = "native/other/mono.wasm",
         .refused = "file extension assembly package"},
        {.before = "native/elf/App",
         .after = "native/other/universal",
         .refused = "extension assembly package"},
        {.before = "native/other/app.exe",
         .after = "native/ios/Shop.app/Shop",
         .refused = "extension assembly package"},
        {.before = "trimmed-base/Shop.dll",
         .after = "il/Odd.dll",
         .refused = "source file extension assembly package"},
        {.before = "trimmed-base", .after = "native", .refused = "package"},
    };
    return cr_make_param_array(struct inputs, all, COUNT_OF(all));
}

ParameterizedTest(struct inputs *inputs, tree, arithmetic)
{
    int64_t total = sheet_number(sheet_of("list %s", inputs->after), 0, "size");
    for (const struct grouping *grouping = groupings; grouping->name; grouping++) {
        const char *by = grouping->name;
        if (strstr(inputs->refused, by)) {
            struct run run = shell("whybig list %s %s --by %s", inputs->before, inputs->after, by);
            cr_expect_eq(run.status, 2, "%s by %s", inputs->after, by);
            expect_in(run.err, grouping->needs_text);
            continue;
        }
        struct sheet alone = sheet_of("list %s --by %s --depth 200", inputs->after, by);
        struct sheet forth =
            sheet_of("list %s %s --by %s --depth 200", inputs->before, inputs->after, by);
        struct sheet back =
            sheet_of("list %s %s --by %s --depth 3 --top 2", inputs->after, inputs->before, by);
        expect_sums(alone, "size", "self", by);
        expect_sums(forth, "delta", "self_delta", by);
        expect_sums(back, "delta", "self_delta", by);
        cr_expect_eq(sheet_number(alone, 0, "size"), total, "%s by %s", inputs->after, by);
        cr_expect_eq(sheet_number(forth, 0, "after"), total);
        cr_expect_eq(sheet_number(forth, 0, "delta"), -sheet_number(back, 0, "delta"));
        cr_expect_eq(sheet_number(forth, 0, "added"), sheet_number(back, 0, "removed"));
        cr_expect_eq(
            sheet_of("list %s %s --by %s --depth 200", inputs->after, inputs->after, by).rows, 1);
    }
}

Test(tree, filters_leave_a_remainder_and_statuses_do_not)
{
    struct sheet sheet = sheet_of("list tiny/after --filter cat --exclude Speak");
    cr_expect_eq(sheet_number(sheet, 0, "size"), 2700);
    cr_expect_eq(sheet_value(sheet, "App", "size"), 104);
    cr_expect(sheet_has(sheet, "System.Collections.Generic.List<App.Cat>.Add(Cat)"),
              "a type is found where it is an argument");
    cr_expect_str_eq(sheet_cell(sheet, sheet.rows - 1, "name"), "(filtered out)");
    expect_sums(sheet, "size", "self", "a filtered tree");
    cr_expect_eq(sheet_number(sheet_of("list tiny --status added"), 0, "delta"), 500);
    cr_expect_eq(sheet_number(sheet_of("list tiny --status resized"), 0, "delta"), 10);
    cr_expect(sheet_has(sheet_of("list tiny --all"), "App.Cat"));
    cr_expect_not(sheet_has(sheet_of("list tiny"), "App.Cat"));
}

Test(tree, categories_take_items_in_order_and_the_rest_is_a_row)
{
    struct sheet sheet =
        sheet_of("list tiny/after --group 'Pets=Cat' --group 'Mine=^App$' --depth 1");
    cr_expect_eq(sheet_value(sheet, "Pets", "size"), 232);
    cr_expect_eq(sheet_value(sheet, "Mine", "size"), 428);
    cr_expect_eq(sheet_value(sheet, "(in no group)", "size"), 2040);
}

Test(tree, generics_count_their_copies)
{
    struct sheet sheet = sheet_of("list odd-after --by generic --filter Odd");
    size_t row = sheet_row(sheet, "Odd.Shapes.Over<>(U[][])");
    cr_expect(sheet_number(sheet, row, "copies") == 2 && sheet_number(sheet, row, "excess") == 6);
    sheet = sheet_of("list tiny/after --by generic");
    cr_expect_eq(sheet_value(sheet, "System.Collections.Generic.List<int>", "size"), 320,
                 "a copy is the type with its methods");
    sheet = sheet_of("list shop-base shop-regex --by generic --sort copies_delta --depth 1");
    cr_expect_geq(sheet_number(sheet, 1, "copies_delta"), sheet_number(sheet, 2, "copies_delta"));
}

Test(tree, sorts_by_any_column)
{
    cr_expect_str_eq(sheet_cell(sheet_of("list tiny/after --sort name --depth 1"), 1, "name"),
                     "App");
    cr_expect_str_eq(sheet_cell(sheet_of("list tiny/after --sort kind --depth 1"), 1, "kind"),
                     "assembly");
    cr_expect_str_eq(sheet_cell(sheet_of("list tiny --sort percent --by flat"), 3, "name"),
                     "App.Program.Main(string[])");
    cr_expect_str_eq(sheet_cell(sheet_of("list tiny/after --sort saves --depth 1"), 1, "name"),
                     "App");
    expect_refusal("whybig list tiny/after --sort colour", "--sort takes one of");
    expect_refusal("whybig list tiny/after --by extension", "needs a folder or archive");
}
