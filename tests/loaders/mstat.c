#include "tests/support/shell.h"

Test(mstat, every_version_counts_each_byte_once)
{
    static const struct {
        const char *input;
        int64_t total;
    } cases[] = {
        {"tiny/versions/1.1.mstat", 2190},
        {"tiny/versions/2.0.mstat", 2190},
        {"tiny/versions/2.1.mstat", 2190},
        {"tiny/versions/2.9.mstat", 2190},
        {"hello-net8", 974202},
        {"hello-net9", 744557},
        {"hello-net10", 692741},
        {"hello-net11", 772646},
        {"odd-after", 2185018},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct sheet sheet = sheet_of("list %s", cases[i].input);
        cr_expect_eq(sheet_number(sheet, 0, "size"), cases[i].total, "%s", cases[i].input);
        cr_expect_eq(sheet_sum(sheet, "self"), cases[i].total);
    }
    struct sheet sheet = sheet_of("list tiny/after");
    size_t row = sheet_row(sheet, "App.Cat.Speak()");
    cr_expect(sheet_number(sheet, row, "code") == 100 && sheet_number(sheet, row, "gc_info") == 8 &&
              sheet_number(sheet, row, "eh_info") == 20);
    cr_expect_eq(sheet_value(sheet, "NovelKind", "size"), 80);
    cr_expect_eq(sheet_value(sheet, "ArrayOfFrozenObjects", "size"), 44,
                 "what the frozen objects leave");
}

Test(mstat, other_majors_and_damage_are_refused_by_name)
{
    expect_refusal("whybig list tiny/versions/3.0.mstat", "version 3.0");
    expect_refusal("whybig list tiny/versions/1.0.mstat", "version 1.0");
    static const char *const damaged[] = {"billion-rows",     "deep",
                                          "doubling",         "more-than-its-blob",
                                          "nested-in-itself", "self-referring"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        struct text command = {0};
        text_format(&command, "ulimit -t 5; whybig list tiny/damaged/%s.mstat", damaged[i]);
        expect_refusal(text_string(&command), "damaged");
        text_free(&command);
    }
    expect_refusal("cp il/Odd.dll $T/Odd.mstat && whybig list $T/Odd.mstat",
                   "lacks the Types, Methods and Blobs");
}

Test(mstat, names_read_as_csharp)
{
    struct sheet sheet = sheet_of("list odd-after --filter 'Odd|delegate'");
    static const char *const names[] = {
        "Odd.Shapes.Over(ref int, int[,])",
        "Odd.Shapes.Over(delegate*<int, int>, byte**)",
        "Odd.Shapes.Over<System.Guid>(Guid[][])",
        "Odd.Shapes.{frozen int[]}",
        "Odd.寸法<int>.Lid<string>",
        "Odd.寸法<>.Lid<>.Put(T1, T2)",
        "Odd.Work.<Async>d__4.MoveNext()",
        "Odd.Hidden.Get()",
        "Odd.Small.{typeof}",
        "delegate*<int, void>",
        "Odd.resources [de]",
        "'=1+1, \"logo\".bin",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect(sheet_has(sheet, names[i]), "%s", names[i]);
    sheet = sheet_of("list tiny/after");
    cr_expect(sheet_has(sheet, "\"hello\"") && sheet_has(sheet, "int[,]"));
    cr_expect_str_eq(sheet_cell(sheet,
                                sheet_row(sheet, "System.Collections.Generic.List<int>.Add(int)"),
                                "namespace"),
                     "System.Collections.Generic");
}

Test(mstat, renumbering_and_bookkeeping_are_not_changes)
{
    struct sheet sheet = sheet_of("list odd-before odd-after --by flat");
    cr_expect_eq(sheet.rows, 5);
    cr_expect_eq(sheet_value(sheet, "Odd.Work.Inserted()", "delta"), 33);
    cr_expect_eq(sheet_value(sheet, "Odd.Program.Main(string[])", "delta"), 15);
    cr_expect_eq(sheet_value(sheet, "Metadata", "delta"), 51);
    cr_expect_eq(sheet_value(sheet, "StackTraceMethodMapping", "delta"), 11);
    cr_expect_eq(sheet_of("list tiny/versions/2.0.mstat tiny/versions/2.1.mstat").rows, 1);
    cr_expect_eq(sheet_of("list tiny/before tiny/versions/1.1.mstat").rows, 1);
    cr_expect_eq(sheet_of("list tiny/versions/2.1.mstat tiny/versions/2.9.mstat").rows, 1,
                 "a folded method has no bytes");
    cr_expect_not(sheet_has(sheet_of("list hello-net8 hello-net9"), "String literals"));
    cr_expect(sheet_has(sheet_of("list tiny/after --map App=Renamed"), "Renamed"));
}

Test(mstat, logs_open_blobs_and_leave_totals_alone)
{
    struct sheet sheet = sheet_of("list tiny/before");
    cr_expect_eq(sheet_value(sheet, "first<1>", "size"), 50);
    cr_expect_eq(sheet_value(sheet, "TypeDefinition", "size"), 720);
    cr_expect_eq(sheet_value(sheet, "\"two\\n\"lines\"\"", "size"), 16);
    cr_expect_eq(sheet_of("list tiny/before tiny/versions/2.9.mstat").rows, 1);
    sheet = sheet_of("list hello-net10 --select Metadata --depth 1");
    cr_expect(sheet_number(sheet, 0, "size") == 59300 &&
              sheet_value(sheet, "Strings", "size") > 25000);
    struct run run =
        shell("cp tiny/after/App.mstat tiny/before/App.map.xml $T && head -n 3 "
              "tiny/before/App.metadata.csv >$T/App.metadata.csv && whybig list $T/App.mstat");
    expect_in(run.out, "App.map.xml is from another build");
    expect_in(run.out, "App.metadata.csv is from another build");
    expect_in(run.out, "2,700 bytes");
}

/* The sizes are those that the compiler's map gives. */
Test(mstat, the_logs_of_net_11_open_its_blobs)
{
    struct sheet sheet = sheet_of("list hello-net11 --select Metadata --depth 1");
    cr_expect_eq(sheet_number(sheet, 0, "size"), 70386);
    cr_expect_gt(sheet_value(sheet, "Strings", "size"), 70386 / 3);
    cr_expect_gt(sheet_of("list hello-net11 --select GCStatics --depth 1").rows, 2);
    cr_expect_null(strstr(shell("whybig list hello-net11").out, "from another build"));
    expect_in(shell("whybig report hello-net10 hello-net11").out, "\n.NET 10.0.x → 11.0.x\n");
}

Test(mstat, a_project_folder_leads_to_its_one_report)
{
    expect_refusal("mkdir $T/p && touch $T/p/App.csproj && whybig list $T/p",
                   "<IlcGenerateMstatFile>");
    shell(
        "N=Release/net10.0/linux-x64/native; mkdir -p $T/p/obj/$N $T/p/bin/$N && cp "
        "tiny/before/App.mstat $T/p/obj/$N && cp native/elf/App tiny/after/App.mstat $T/p/bin/$N");
    expect_in(shell("whybig list $T/p").out, "executable: 4,088 bytes");
    expect_in(shell("whybig list $T/p --measure mstat").out, "mstat total: 2,190 bytes");
    expect_refusal("whybig why Main $T/p", "App.scan.dgml.xml and App.codegen.dgml.xml");
    expect_refusal("whybig why Main $T/p", "<IlcGenerateDgmlFile>");
    expect_refusal("cp tiny/after/App.mstat $T/p/obj && whybig list $T/p", "holds 2 builds");
}

Test(mstat, the_binary_accounts_for_every_byte)
{
    struct sheet sheet = sheet_of("list tiny/before --binary native/elf/App --by file");
    cr_expect(sheet_number(sheet, 0, "size") == 4088 && sheet_sum(sheet, "self") == 4088);
    cr_expect_eq(sheet_value(sheet, "GC info of all methods", "size"), 16,
                 "the mstat lists 20, but methods share it");
    cr_expect_eq(sheet_value(sheet, "Explained by the mstat", "size"), 2186);
    expect_refusal("whybig list tiny/after --binary native/elf/App", "is from another build");
    expect_refusal("whybig list tiny/before --binary budgets.txt", "is not an ELF");
    expect_refusal("whybig list tiny/before --by file", "--binary");
    expect_refusal(
        "cp tiny/after/App.mstat native/elf/App $T && whybig list $T/App.mstat --by file",
        "is from another build");
    cr_expect_null(strstr(shell("whybig list $T/App.mstat").out, "executable:"));
}

Test(mstat, an_async_method_has_both_its_bodies_and_its_resume_stub)
{
    struct sheet tree = sheet_of("list async");
    cr_expect_eq(sheet_value(tree, "App.Pump.Read()", "size"), 237);
    cr_expect_not(sheet_has(tree, "System.Private.CompilerGenerated"));
    const char *chain = shell("whybig why Pump.Fill async --all").out;
    expect_in(chain, "Pump.Fill");
    cr_expect_null(strstr(chain, "AsyncCallable"));
}
