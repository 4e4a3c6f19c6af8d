/* One build: what keeps it, and what could make it smaller. */
#include "tests/support/shell.h"

#define FULL_SHOP "shop-regex --graph graphs/shop-regex-full.scan.dgml.xml.zst"

static const char stack_traces[] = "StackTraceSupport=false";

/* Copies a build to $T/b, with the compiler's arguments beside its mstat. */
static void make_build(const char *build, const char *name, const char *arguments)
{
    cr_assert_eq(shell("rm -rf $T/b && cp -R %s $T/b && chmod -R u+w $T && printf '%%s\\n' "
                       "'-r:/lib/"
                       "System.Private.CoreLib.dll\n--dehydrate\n--feature:System.Diagnostics."
                       "Debugger.IsSupported=false\n%s' > $T/b/%s.ilc.rsp",
                       build, arguments, name)
                     .status,
                 0);
}

Test(kept, rows_sum_to_the_build_at_any_depth)
{
    static const char *const builds[] = {"aot/after", "aot/mac", "aot/after --measure mstat",
                                         "shop-kept", FULL_SHOP};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        int64_t total = sheet_number(
            sheet_of("list %s --depth 0", i == 4 ? "shop-regex" : builds[i]), 0, "size");
        for (int depth = 1; depth < 100; depth *= 3)
            cr_expect_eq(sheet_sum(sheet_of("causes %s --depth %d", builds[i], depth), "self"),
                         total, "%s", builds[i]);
    }
}

Test(kept, a_method_opens_into_its_calls_and_those_into_what_they_keep)
{
    struct sheet sheet = sheet_of("causes aot/after");
    size_t call = sheet_row(sheet, "Zip.Packer.Pack");
    cr_expect_str_eq(sheet_cell(sheet, call - 1, "name"), "App.Program.Main");
    cr_expect_str_eq(sheet_cell(sheet, call - 1, "leads_to"), "Zip.Packer.Pack");
    cr_expect_str_eq(sheet_cell(sheet, call + 1, "name"), "zlib (native)");
    cr_expect_eq(sheet_number(sheet, call + 1, "depth"), 3);
    cr_expect_eq(sheet_number(sheet, call + 1, "size"), 864);
    cr_expect_eq(sheet_value(sheet, "tally_words", "size"), 1248);
    cr_expect_eq(sheet_value(sheet, "The floor: what any program has", "size"), 192 + 144 + 48);
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "words.txt is embedded in Zip"), "how"),
                     "resource");
    cr_expect_eq(sheet_number(sheet_of("causes aot/after --filter zlib"), 0, "size"), 864);
    cr_expect_eq(
        sheet_number(sheet_of("causes aot/after --select 'The floor: what any program has'"), 0,
                     "size"),
        384);
}

Test(kept, roots_and_reflection_have_rows_and_a_ceiling_says_so)
{
    struct sheet sheet = sheet_of("causes shop-kept --depth 2");
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "a descriptor file is a root"), "how"),
                     "root");
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "keeps Legacy for reflection"), "how"),
                     "reflection");
    cr_expect(sheet_has(sheet, "registers Mailer"));
    cr_expect(sheet_has(sheet, "Shop.Program.Main"));
    expect_in(shell("whybig causes shop-kept").out, "At most: in a first-mark graph");
    cr_expect_null(strstr(shell("whybig causes " FULL_SHOP).out, "first-mark"));
    expect_refusal("whybig causes hello-net8", "has no dependency graph");
}

Test(advice, has_the_columns_of_its_contract_and_no_total)
{
    const char *csv = shell("whybig advise aot/after --format csv").out;
    cr_expect_str_eq(
        csv, "kind,name,saves,basis,change,cost,source,in_use\r\n"
             "call,Program.Main calls Packer.Pack,1419,estimate,Remove the use of Packer.Pack from "
             "Program.Main,Program.Main must do without Packer.Pack.,,\r\n"
             "call,Program.Count calls tally_words,1248,estimate,Remove the use of tally_words "
             "from Program.Count,Program.Count must do without tally_words.,,\r\n"
             "root,words.txt is embedded in Zip,332,estimate,Remove the <EmbeddedResource> for "
             "words.txt from Zip,\"The program must read it from a file, or do without.\",,\r\n");
    expect_refusal("whybig advise native/elf/App", "needs an mstat");
    expect_refusal("whybig advise archives/pair.zip", "one build");
    expect_refusal("whybig advise Nothing aot/after", "no row of the advice has 'Nothing'");
    expect_refusal("whybig advise calls aot/after", "more than one row");
}

/* The resource goes with the call, so the two together are the call alone. */
Test(advice, rows_together_count_no_byte_twice)
{
    cr_expect_eq(sheet_number(sheet_of("advise words.txt aot/after"), 0, "size"), 332);
    cr_expect_eq(sheet_number(sheet_of("saves words.txt aot/after"), 0, "size"), 332);
    cr_expect_eq(sheet_number(sheet_of("advise Packer words.txt aot/after"), 0, "size"), 1419);
    cr_expect_eq(sheet_number(sheet_of("advise Packer tally aot/after"), 0, "size"), 1419 + 1248);
    struct sheet rows = sheet_of("advise " FULL_SHOP);
    int64_t regex = sheet_value(rows, "Validator.IsName calls Regex.IsMatch", "saves");
    int64_t both = sheet_number(sheet_of("advise Regex StackTrace " FULL_SHOP), 0, "size");
    cr_expect_leq(llabs(sheet_number(sheet_of("advise Regex " FULL_SHOP), 0, "size") - regex), 1);
    cr_expect_gt(both, regex);
    cr_expect_lt(both, regex + sheet_value(rows, stack_traces, "saves"));
}

Test(advice, a_trap_has_its_way_out)
{
    struct sheet sheet = sheet_of("advise " FULL_SHOP);
    expect_in(sheet_cell(sheet, 0, "change"), "[GeneratedRegex(");
    cr_expect_str_eq(sheet_cell(sheet, 0, "basis"), "at-most");
    sheet = sheet_of("advise shop-kept");
    size_t row =
        sheet_row(sheet, "Legacy is kept for reflection by [DynamicDependency] on Setup.Import");
    cr_expect_str_eq(sheet_cell(sheet, row, "kind"), "root");
    expect_in(sheet_cell(sheet, row, "change"), "[DynamicDependency] on Setup.Import");
}

Test(advice, a_setting_that_is_chosen_is_not_advised)
{
    static const char *const names[] = {stack_traces, "OptimizationPreference=Size",
                                        "IlcFoldIdenticalMethodBodies=true", "TrimMode=full"};
    make_build("shop-regex", "Shop",
               "--stacktracedata\n--methodbodyfolding:generic\n--defaultrooting");
    struct sheet open = sheet_of("advise $T/b");
    make_build("shop-regex", "Shop", "--Os\n--methodbodyfolding:all");
    struct sheet chosen = sheet_of("advise $T/b");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect(sheet_has(open, names[i]) && !sheet_has(chosen, names[i]), "%s", names[i]);
    cr_expect_str_eq(sheet_cell(open, sheet_row(open, stack_traces), "change"),
                     "<StackTraceSupport>false</StackTraceSupport>");
    expect_in(sheet_cell(open, sheet_row(open, names[1]), "cost"), "typical share");
    cr_expect_str_empty(sheet_cell(open, open.rows - 1, "saves"));
    cr_expect_str_empty(sheet_cell(open, open.rows - 1, "basis"));
    /* Shop has no cultures, whatever the arguments say, and the mstat alone cannot show the others.
     */
    cr_expect_not(sheet_has(open, "InvariantGlobalization=true") ||
                  sheet_has(open, "UseSystemResourceKeys=true"));
    struct sheet unknown = sheet_of("advise shop-regex");
    cr_expect(sheet_has(unknown, stack_traces) && !sheet_has(unknown, names[1]) &&
              !sheet_has(unknown, names[2]));
}

Test(advice, a_setting_is_for_its_releases_and_priced_from_the_build)
{
    make_build("hello-net8", "Hello", "--stacktracedata");
    cr_expect_not(sheet_has(sheet_of("advise $T/b"), "IlcFoldIdenticalMethodBodies=true"));
    make_build("hello-net9", "Hello", "--stacktracedata");
    cr_expect(sheet_has(sheet_of("advise $T/b"), "IlcFoldIdenticalMethodBodies=true"));
    static const char runtime[] = "-r:/p/microsoft.netcore.app.runtime.nativeaot.linux-x64/10.0.1/"
                                  "runtimes/linux-x64/System.Private.CoreLib.dll";
    make_build("aot/net8", "App", runtime);
    struct sheet tree = sheet_of("list aot/net8");
    cr_expect_eq(sheet_value(sheet_of("advise $T/b"), "StripSymbols=true", "saves"),
                 sheet_value(tree, ".symtab", "size") + sheet_value(tree, ".strtab", "size"));
    make_build("aot/after", "App", runtime);
    cr_expect_not(sheet_has(sheet_of("advise $T/b"), "StripSymbols=true"));
}

Test(advice, leads_a_report_on_one_build)
{
    const char *page = shell("whybig report " FULL_SHOP " --format md").out;
    cr_expect(bytes_has_prefix(bytes_of(page), "**Settings could save an estimated "), "%s", page);
    expect_in(page, "- `Validator.IsName` calls `Regex.IsMatch`: at most ");
    expect_in(page, "| `<StackTraceSupport>false</StackTraceSupport>` |");
    struct sheet sheet = sheet_of("report aot/after");
    cr_expect_str_eq(sheet_cell(sheet, sheet.rows - 1, "section"), "advice");
    cr_expect_null(strstr(shell("whybig report aot/before aot/after").out, "smaller"));
}
