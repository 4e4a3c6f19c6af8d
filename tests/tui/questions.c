/* One question has one answer, however it is put. tests/screen/properties.py tries many more. */
#include "tests/support/shell.h"

Test(questions, a_filter_or_status_looks_inside_a_bundle_at_any_depth)
{
    static const char *const depths[] = {"", "--depth 0", "--depth 2"};
    int64_t resized = sheet_number(
        sheet_of("list trimmed-base trimmed-regex --status resized --depth 9"), 0, "delta");
    int64_t strings =
        sheet_value(sheet_of("list hello-net10 --exclude Strings"), "(filtered out)", "size");
    cr_assert_gt(resized, 0);
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        cr_expect_eq(
            sheet_number(sheet_of("list trimmed-base trimmed-regex --status resized %s", depths[i]),
                         0, "delta"),
            resized);
        cr_expect_eq(sheet_number(sheet_of("list native/ios %s", depths[i]), 0, "items"), 2);
    }
    cr_expect_eq(sheet_value(sheet_of("list hello-net10 --exclude Strings --depth 1"),
                             "(filtered out)", "size"),
                 strings);
    cr_expect_eq(
        sheet_value(sheet_of("report hello-net10 --exclude Strings"), "(filtered out)", "size"),
        strings);
    cr_expect(sheet_has(sheet_of("list trimmed-base --filter IsName --by flat"),
                        "Shop.Validator.IsName(string)"));
}

Test(questions, a_budget_does_not_depend_on_those_before_it)
{
    int64_t alone = sheet_value(sheet_of("report native/ios --budget Shop.Cart=1MiB"),
                                "Shop.Cart=1MiB", "size");
    cr_expect_gt(
        alone,
        sheet_number(sheet_of("list native/ios/Shop.app/Shop.dll --select Shop.Cart"), 0, "size"));
    cr_expect_eq(
        sheet_value(sheet_of("report native/ios --budget Shop.dll=1MiB --budget Shop.Cart=1MiB"),
                    "Shop.Cart=1MiB", "size"),
        alone);
}

Test(questions, each_pattern_has_its_own_smart_case)
{
    expect_same("whybig list tiny/after --filter parser --format csv",
                "whybig list tiny/after --filter parser --filter ZZZ --format csv");
    cr_expect_not(
        sheet_has(sheet_of("list tiny/after --filter PARSER --filter zzz"), "System.Parser"));
    cr_expect(
        sheet_has(sheet_of("list tiny/after --filter '(z)z' --filter '(r)se\\1'"), "System.Parser"),
        "groups are numbered in each");
}

Test(questions, any_row_that_is_shown_can_be_named)
{
    static const struct {
        const char *query, *name, *column;
    } rows[] = {
        {.query = "list native/elf/App --by file", .name = "Code", .column = "size"},
        {.query = "list il/Odd.dll --by kind", .name = "Metadata", .column = "size"},
        {.query = "list tiny/after --by generic", .name = "(not generic)", .column = "size"},
        {.query = "list tiny/after --group Pets=Cat", .name = "Pets", .column = "size"},
        {.query = "list tiny/after --filter Cat", .name = "(filtered out)", .column = "size"},
        {.query = "list native --by extension", .name = ".dll", .column = "size"},
        {.query = "list native/elf/App --by source", .name = ".text", .column = "size"},
        {.query = "list bloaty/mono-wasm-sample.tsv --by generic",
         .name = "System.Numerics.Vector<uint>",
         .column = "size"},
        {.query = "list tiny/after", .name = "Total", .column = "size"},
        {.query = "causes tiny", .name = "Resized items", .column = "delta"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_eq(sheet_number(sheet_of("%s --select '%s'", rows[i].query, rows[i].name), 0,
                                  rows[i].column),
                     sheet_value(sheet_of("%s", rows[i].query), rows[i].name, rows[i].column), "%s",
                     rows[i].name);
    expect_refusal("whybig causes tiny --select Nothing", "is named 'Nothing'");
    cr_expect_eq(shell("whybig tiny/after --group Pets=Cat --budget Pets=231").status, 1);
}

Test(questions, the_savings_column_agrees_with_saves)
{
    const char *build = "shop-regex --graph graphs/shop-regex-full.scan.dgml.xml.zst";
    cr_expect_eq(
        sheet_value(sheet_of("list %s --sort saves --depth 1", build), "System.Private.CoreLib",
                    "saves"),
        sheet_number(sheet_of("saves System.Private.CoreLib %s --depth 0", build), 0, "size"));
}

Test(questions, an_option_works_or_is_refused)
{
    static const char *const refused[][2] = {
        {"whybig causes tiny --by kind", "--by does nothing in whybig causes"},
        {"whybig causes tiny --all", "--all does nothing"},
        {"whybig saves tiny/after --by kind", "--by does nothing"},
        {"whybig saves Main tiny/after --select Cat", "--select does nothing"},
        {"whybig why Main tiny --filter Cat", "--filter does nothing"},
        {"whybig why Main tiny --sort size", "keeps its order"},
        {"whybig list tiny --without Main", "--without does nothing"},
        {"whybig list tiny --own App", "--own does nothing"},
        {"whybig list tiny --assemblies il", "--assemblies names"},
        {"whybig list native/ios --assemblies /nonexistent", "/nonexistent: No such file"},
        {"whybig list il/Odd.dll --debug-file native/elf/App.dbg", "--debug-file"},
        {"whybig list tiny --map Nothing=App", "no assembly is named Nothing"},
        {"whybig list tiny --vm", "--vm needs"},
        {"whybig list tiny/after --graph tiny/before --graph tiny/after", "no baseline"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        expect_refusal(refused[i][0], refused[i][1]);
    struct sheet ranking = sheet_of("saves tiny/after --filter Rules");
    cr_expect(ranking.rows == 2 && sheet_has(ranking, "App.Rules.Check"));
    cr_expect(sheet_has(sheet_of("list trimmed-base --map Shop=Store --select Store"), "Store"));
}

Test(questions, members_open_wherever_they_lie_in_an_archive)
{
    static const char *const packers[] = {"zip -q -0 -r", "zip -q -r", "tar -cf", "tar -czf"};
    shell("mkdir $T/many && for n in 1 2 3 4 5 6 7 8; do cp il/Odd.dll $T/many/$n.dll; done");
    int64_t items = sheet_number(sheet_of("list $T/many --by kind"), 0, "items");
    cr_assert_eq(items, 8 * sheet_number(sheet_of("list il/Odd.dll"), 0, "items"));
    for (size_t i = 0; i < COUNT_OF(packers); i++) {
        shell("cd $T && %s %zu.pack many", packers[i], i);
        cr_expect_eq(sheet_number(sheet_of("list $T/%zu.pack --by kind", i), 0, "items"), items,
                     "%s", packers[i]);
    }
    /* Written to a pipe, a zip has each member's size after its data. */
    shell("cd $T && zip -q -0 -r - many | cat >piped.zip");
    cr_expect_eq(sheet_number(sheet_of("list $T/piped.zip --by kind"), 0, "items"), items);
}

Test(questions, top_level_statements_are_found_as_they_are_shown)
{
    expect_same("whybig list hello-net10 --select Program.Main",
                "whybig list hello-net10 --select '<Main>$'");
    expect_same("whybig list hello-net10 --select Main",
                "whybig list hello-net10 --select '<Main>$'");
}
