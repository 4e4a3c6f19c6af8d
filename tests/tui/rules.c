/* Each rule of advice and causes, on a build in testdata/rules whose figures depend on it. The
 * sizes that are added up here are those that testdata/source/make-rules.py chose. */
#include "tests/support/shell.h"

static const char folding[] = "IlcFoldIdenticalMethodBodies=true";
static const char for_size[] = "OptimizationPreference=Size";

static void expect_saving(struct sheet advice, const char *setting, int64_t bytes)
{
    int64_t saving = sheet_has(advice, setting) ? sheet_value(advice, setting, "saves") : 0;
    cr_expect_eq(saving, bytes, "%s saves %lld, not %lld", setting, (long long)saving,
                 (long long)bytes);
}

/* The advice's calls must be exactly these, largest first. */
static void expect_calls(struct sheet advice, const int64_t *savings, size_t count)
{
    size_t found = 0;
    for (size_t row = 0; row < advice.rows; row++) {
        if (strcmp(sheet_cell(advice, row, "kind"), "call") != 0)
            continue;
        cr_assert_lt(found, count, "one call too many: %s", sheet_cell(advice, row, "name"));
        cr_expect_eq(sheet_number(advice, row, "saves"), savings[found], "%s",
                     sheet_cell(advice, row, "name"));
        found++;
    }
    cr_expect_eq(found, count);
}

/* The change must have one cause, with `name` in its name, and that must have all the bytes. */
static void expect_one_cause(const char *pair, const char *name, int64_t bytes)
{
    struct sheet causes = sheet_of("causes rules/%s/before rules/%s/after --depth 1", pair, pair);
    cr_assert_eq(causes.rows, 2, "there should be a total and one cause");
    expect_in(sheet_cell(causes, 1, "name"), name);
    cr_expect_eq(sheet_number(causes, 1, "delta"), bytes);
}

/* Each build has 1,000,000 bytes of code, and tests/corpus/README.md gives the shares. */
Test(rules, optimising_for_size_saves_a_typical_share_of_code)
{
    expect_saving(sheet_of("advise rules/typical/net10"), for_size, 30000);
    expect_saving(sheet_of("advise rules/typical/net8"), for_size, 10000);
    expect_saving(sheet_of("advise rules/typical/speed"), for_size, 30000 + 90000);
}

Test(rules, folding_saves_a_typical_share_without_the_executable)
{
    expect_saving(sheet_of("advise rules/typical/net10"), folding, 60000);
}

/* Three methods of 400 bytes are alike, and one of them stays. */
Test(rules, folding_saves_the_copies_in_the_executable)
{
    expect_saving(sheet_of("advise rules/executable"), folding, 400 + 400);
}

Test(rules, dehydration_saves_a_typical_share_of_types)
{
    expect_saving(sheet_of("advise rules/executable"), "IlcDehydrate=true", 460);
}

Test(rules, dispatch_cells_that_are_not_in_the_file_do_not_make_it_stale)
{
    cr_expect_eq(sheet_number(sheet_of("list rules/executable"), 0, "size"),
                 file_size("rules/executable/App"));
}

/* The graph also hangs Address.Parse (700) and Cat.ToString (90) from the download. They stay, as
 * Main uses Address too, and any code may be the first to call ToString. */
Test(rules, a_setting_leaves_what_may_have_other_users_in_a_first_mark_graph)
{
    expect_saving(sheet_of("advise rules/first-mark"),
                  "XmlResolverIsNetworkingEnabledByDefault=false", 5000 + 2000);
    cr_expect_eq(sheet_number(sheet_of("saves XmlDownloadManager rules/first-mark"), 0, "size"),
                 5000 + 2000 + 700 + 90);
}

Test(rules, each_setting_finds_its_methods_by_their_real_names)
{
    enum { METHOD_SIZE = 5000, ALL_CODE = 1000000, FOLDED_PERCENT = 6 };
    static const struct {
        const char *name;
        int64_t methods;
    } settings[] = {
        {"InvariantGlobalization=true", 35},
        {"EventSourceSupport=false", 10},
        {"MetricsSupport=false", 10},
        {"HttpActivityPropagationSupport=false", 3},
        {"Http3Support=false", 5},
        {"InvariantTimezone=true", 2},
        {"UseSizeOptimizedLinq=true", 8},
        {"UseSystemResourceKeys=true", 2},
        {"XmlResolverIsNetworkingEnabledByDefault=false", 1},
        {"JsonSerializerIsReflectionEnabledByDefault=false", 1},
        {"EnableUnsafeBinaryFormatterSerialization=false", 1},
        {"EnableUnsafeUTF7Encoding=false", 1},
    };
    struct sheet advice = sheet_of("advise rules/names");
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        expect_saving(advice, settings[i].name, settings[i].methods * METHOD_SIZE);
    /* This one takes out one method, and turns on folding for the rest. */
    expect_saving(advice, "StackTraceSupport=false",
                  METHOD_SIZE + (ALL_CODE - METHOD_SIZE) * FOLDED_PERCENT / 100);
}

/* The build has the pool's code, and 5,000 bytes of it would be worth a row. */
Test(rules, the_autorelease_pool_is_never_advised_away)
{
    cr_expect_eq(sheet_number(sheet_of("list rules/names --select AutoreleasePool"), 0, "size"),
                 5000);
    cr_expect_not(sheet_has(sheet_of("advise rules/names"), "AutoreleasePoolSupport=false"));
}

/* Lines and files take 6,000 and 2,000 bytes, and each of two methods has a pointer of 4. */
Test(rules, line_numbers_are_advised_away_only_where_they_are)
{
    static const char no_lines[] = "StackTraceLineNumberSupport=false";
    expect_saving(sheet_of("advise rules/lines/lines"), no_lines, 6000 + 2000 + 4 + 4);
    expect_saving(sheet_of("advise rules/lines/frames"), no_lines, 0);
}

Test(rules, line_numbers_go_with_stack_traces)
{
    static const char no_traces[] = "StackTraceSupport=false";
    cr_expect_eq(sheet_value(sheet_of("advise rules/lines/lines"), no_traces, "saves") -
                     sheet_value(sheet_of("advise rules/lines/frames"), no_traces, "saves"),
                 6000 + 2000 + 4 + 4);
}

/* One argument of the compiler stands for both settings. */
Test(rules, line_numbers_are_a_setting_apart_from_stack_traces)
{
    struct sheet causes = sheet_of("causes rules/lines/frames rules/lines/lines --depth 1");
    cr_expect_str_eq(sheet_cell(causes, 1, "name"), "StackTraceLineNumberSupport false → true");
    cr_expect_geq(sheet_number(causes, 1, "delta"), 6000 + 2000 + 4 + 4);

    struct run run = shell("cp -R rules/lines/frames $T/none && grep -v stacktracedata "
                           "rules/lines/frames/App.ilc.rsp >$T/none/App.ilc.rsp && "
                           "whybig report rules/lines/lines $T/none");
    expect_in(run.out, "StackTraceSupport true → false");
    cr_expect_null(strstr(run.out, "StackTraceLineNumberSupport"));
}

/* The second term of a sum is the method that shows that the setting is not chosen. */
Test(rules, each_setting_finds_its_native_code_by_its_real_names)
{
    struct sheet advice = sheet_of("advise rules/executable");
    expect_saving(advice, "ServerGarbageCollection=false", 640);
    expect_saving(advice, "EventSourceSupport=false", 320 + 48);
    expect_saving(advice, "InvariantGlobalization=true", 240 + 80);
}

Test(rules, settings_without_a_figure_have_the_names_that_the_sdk_reads)
{
    static const char *const names[] = {"DebuggerSupport=false", "TrimMode=full",
                                        "IlcTrimMetadata=true", "IlcDehydrate=true",
                                        "IlcGenerateCompleteTypeMetadata=false"};
    struct sheet advice = sheet_of("advise rules/names");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect(sheet_has(advice, names[i]), "%s", names[i]);
}

Test(rules, each_trap_is_known_by_its_callee)
{
    static const struct {
        const char *call, *way_out;
    } calls[] = {
        {"Program.Main creates DefaultJsonTypeInfoResolver", "Pass a JsonSerializerContext"},
        {"Program.Main calls JsonConvert.SerializeObject", "needs no reflection"},
        {"Program.Main creates XmlSerializer", "needs no reflection"},
        {"Program.Main calls XmlSerializer.Deserialize", "needs no reflection"},
        {"Program.Main creates DataContractSerializer", "needs no reflection"},
        {"Program.Main creates DataContractJsonSerializer", "needs no reflection"},
        {"Program.Main calls Host.CreateDefaultBuilder", "Host.CreateEmptyApplicationBuilder"},
        {"Program.Main calls WebApplication.CreateBuilder", "WebApplication.CreateSlimBuilder"},
    };
    struct sheet advice = sheet_of("advise rules/traps");
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        expect_in(sheet_cell(advice, sheet_row(advice, calls[i].call), "change"), calls[i].way_out);
}

static const char *advice_cell(const char *row, const char *column)
{
    struct sheet advice = sheet_of("advise rules/uses");
    return sheet_cell(advice, sheet_row(advice, row), column);
}

Test(rules, a_setting_that_is_in_use_says_where)
{
    cr_expect_str_eq(advice_cell("MetricsSupport=false", "in_use"), "Telemetry");
    expect_in(advice_cell("MetricsSupport=false", "cost"),
              "Provider.Start in Telemetry uses MeterListener");
    cr_expect_str_eq(advice_cell("InvariantTimezone=true", "in_use"),
                     "Program.Main uses DateTime.get_Now");
    cr_expect_str_empty(advice_cell("InvariantGlobalization=true", "in_use"));
}

Test(rules, a_setting_that_is_in_use_is_in_no_total_and_comes_last)
{
    struct sheet advice = sheet_of("advise rules/uses");
    cr_expect_eq(sheet_row(advice, "MetricsSupport=false"), advice.rows - 2);
    expect_in(shell("whybig advise rules/uses").out, "the 3 settings together");
    expect_in(shell("whybig advise rules/uses --top 99").out, "MetricsSupport=false   in use");
    cr_expect_null(strstr(shell("whybig report rules/uses | head -1").out, "Metrics"));
}

/* The interpreter that the package reaches has no row, since the start-up code needs it too. */
Test(rules, a_costly_feature_names_the_member_that_reaches_it)
{
    static const char dynamic[] = "Colours.Paint in Cli keeps the binder for dynamic";
    struct sheet advice = sheet_of("advise rules/uses");
    expect_saving(advice, dynamic, 20000 + 3000);
    expect_in(advice_cell(dynamic, "change"), "Upgrade Cli");
    expect_saving(advice, "Rules.Load keeps the non-backtracking Regex engine", 12000);
    cr_expect_null(strstr(shell("whybig advise rules/uses --top 99").out, "interpreter"));
}

Test(rules, a_trap_is_only_a_call_that_leads_to_its_sign)
{
    expect_in(advice_cell("Rules.Load calls Regex", "change"), "[GeneratedRegex");
    expect_in(advice_cell("Rules.Check calls Regex.IsMatch", "change"), "Remove the use");
    expect_in(advice_cell("Store.Save calls JsonSerializer.Serialize", "change"), "Remove the use");
}

Test(rules, what_several_methods_need_goes_by_library)
{
    struct sheet causes = sheet_of("causes rules/uses --depth 1");
    cr_expect_eq(sheet_value(causes, "Cli, which several methods need", "size"), 500);
    cr_expect_eq(sheet_value(causes, "System.Threading, which several methods need", "size"), 1000);
}

/* Neither call into Pdf saves its engine alone. Those into Csv are worth a row each. */
Test(rules, calls_that_share_most_of_what_they_keep_are_one_row)
{
    static const int64_t savings[] = {10 + 20 + 20000, 4000, 3000};
    expect_calls(sheet_of("advise rules/joint-calls"), savings, COUNT_OF(savings));
}

/* Without a Page, there would be no List<Page>.Add (30) to keep Page's type (200). */
Test(rules, a_generic_call_goes_with_the_use_of_its_argument)
{
    static const int64_t savings[] = {5000 + 200 + 30};
    expect_calls(sheet_of("advise rules/arguments"), savings, COUNT_OF(savings));
}

/* Circle.Draw (5000) and what it calls (700) need both Make's Circle (40) and Show's call. */
Test(rules, an_override_that_needs_two_causes_goes_to_the_one_that_creates_its_type)
{
    expect_one_cause("two-causes", "Program.Make", 40 + 5000 + 700);
}

/* If Check were taken for a new method, the cause would be its caller, which has not changed. */
Test(rules, an_inlined_method_with_another_number_is_the_same_method)
{
    expect_one_cause("renumbered", "Rules.Check", 5000);
    struct sheet chain = sheet_of("why Scan rules/renumbered/before rules/renumbered/after");
    cr_expect_str_eq(sheet_cell(chain, 0, "status"), "added");
    cr_expect_str_eq(sheet_cell(chain, 1, "status"), "same");
}
