/* Every kind of cause, and the words for it. */
#include "tests/support/shell.h"

#define PACKAGES "-r:/home/ci/.nuget/packages/"
#define RUNTIME(version)                                                                           \
    PACKAGES "microsoft.netcore.app.runtime.nativeaot.linux-x64/" version                          \
             "/runtimes/linux-x64/lib/net10.0/System.Private.CoreLib.dll\n"

/* Copies a pair of builds to $T/old and $T/new, each with the compiler's arguments. */
static void make_pair(const char *pair, const char *before, const char *after)
{
    shell("cp -R %s/before $T/old && cp -R %s/after $T/new && chmod -R u+w $T", pair, pair);
    shell("printf '%%s\\n' '--dehydrate\n%s' > $T/old/App.ilc.rsp", before);
    shell("printf '%%s\\n' '--dehydrate\n%s' > $T/new/App.ilc.rsp", after);
}

static void expect_how(struct sheet causes, const char *name, const char *how, int64_t delta)
{
    cr_expect_str_eq(sheet_cell(causes, sheet_row(causes, name), "how"), how, "%s", name);
    cr_expect_eq(sheet_value(causes, name, "delta"), delta, "%s", name);
}

Test(causes, inputs_have_the_names_of_a_project_file)
{
    make_pair("tiny",
              RUNTIME("10.0.1") PACKAGES "markdig/0.31.0/lib/net6.0/Markdig.dll\n" PACKAGES
                                         "gone/1.0.0/lib/net6.0/Gone.dll\n"
                                         "--feature:System.Diagnostics.Tracing.EventSource."
                                         "IsSupported=false\n--feature:Our.Switch=true\n"
                                         "--runtimeknob:Token=first-secret\n"
                                         "--substitution:/one/place.xml\n--stacktracedata",
              RUNTIME("10.0.2") PACKAGES "markdig/1.6.0/lib/net9.0/Markdig.dll\n" PACKAGES
                                         "fresh/2.0.0/lib/net6.0/Fresh.dll\n"
                                         "--feature:System.Diagnostics.Tracing.EventSource."
                                         "IsSupported=true\n--feature:Our.Switch=false\n"
                                         "--runtimeknob:Token=second-secret\n"
                                         "--substitution:/another/place.xml\n--Ot\n--root:Core\n"
                                         "--rdxml:/src/rd.xml");
    const char *report = shell("whybig report $T/old $T/new").out;
    static const char *const lines[] = {".NET 10.0.1 → 10.0.2\n",
                                        "Markdig 0.31.0 → 1.6.0\n",
                                        "Fresh 2.0.0 added\n",
                                        "Gone 1.0.0 removed\n",
                                        "EventSourceSupport false → true",
                                        "Our.Switch true → false",
                                        "StackTraceSupport true → false",
                                        "OptimizationPreference (unset) → Speed",
                                        "TrimmerRootAssembly Core added",
                                        "RdXmlFile rd.xml added"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_in(report, lines[i]);
    cr_expect_null(strstr(report, "secret"));
    cr_expect_null(strstr(report, "place.xml"));
}

Test(causes, what_no_call_keeps_is_named_for_what_does)
{
    struct sheet causes = sheet_of("causes shop-base shop-kept --depth 1");
    expect_how(causes, "Legacy is kept for reflection by [DynamicDependency] on Setup.Import",
               "reflection", 3237);
    expect_how(causes,
               "Options is kept for reflection by the annotation on Setup.Bind<>, in Setup.Start",
               "reflection", 2701);
    expect_how(causes, "Setup.Start registers Mailer", "reflection", 2010);
    expect_how(causes, "a descriptor file roots code in Shop", "root", 1239);
    expect_how(causes, "Shop.logo.bin is embedded in Shop", "resource", 1000);
    expect_how(sheet_of("causes shop-kept shop-base --depth 1"),
               "Setup.Start no longer registers Mailer", "reflection", -2010);
    const char *comment = shell("whybig report shop-base shop-kept --format md").out;
    expect_in(comment, "- +2.0 KiB: `Setup.Start` registers `Mailer`, which uses "
                       "`Convert.ToHexString`\n  - `Mailer..ctor → Convert.ToHexString → ");
    expect_in(comment, "- +5.2 KiB is left, in 4 more rows; the largest is `Metadata and other "
                       "blobs`\n\n<details>");
    expect_in(shell("whybig why Legacy.Stamp shop-kept").out,
              "Setup.Import   keeps it for reflection\n");

    shell("cp -R shop-base $T/old && cp -R shop-kept $T/new && chmod -R u+w $T");
    shell("printf '%%s\\n' '-r:A.dll' '--Os' | tee $T/old/Shop.ilc.rsp > $T/new/Shop.ilc.rsp; echo "
          "--descriptor:/src/keep.xml >> $T/new/Shop.ilc.rsp");
    expect_how(sheet_of("causes $T/old $T/new --depth 1"), "keep.xml roots code in Shop", "root",
               1239);
}

/* The core library stands in for a package here. */
Test(causes, an_upgrade_has_what_changed_in_its_package)
{
    shell("cp -R shop-base $T/old && cp -R shop-regex $T/new && chmod -R u+w $T");
    shell(
        "for v in old:1 new:2; do printf '%%s\\n' --Os " PACKAGES
        "core/${v#*:}.0.0/lib/net8.0/System.Private.CoreLib.dll > $T/${v%%:*}/Shop.ilc.rsp; done");
    struct sheet causes = sheet_of("causes $T/old $T/new --depth 2");
    size_t package = sheet_row(causes, "core 1.0.0 → 2.0.0");
    cr_expect_str_eq(sheet_cell(causes, package, "how"), "package");
    int64_t resized = 0;
    for (size_t row = package + 1; row < causes.rows && sheet_number(causes, row, "depth") == 2;
         row++)
        resized += strcmp(sheet_cell(causes, row, "name"), "Resized items") == 0
                       ? sheet_number(causes, row, "delta")
                       : 0;
    cr_expect_eq(
        resized,
        sheet_value(
            sheet_of("causes shop-base shop-regex --select System.Private.CoreLib --depth 1"),
            "Resized items", "delta"));
    expect_how(causes, "Shop.Validator.IsName", "call", 421013);
}

Test(causes, a_new_call_is_not_an_upgrades_doing)
{
    make_pair("aot", RUNTIME("10.0.1") PACKAGES "zip/1.0.0/lib/net8.0/Zip.dll",
              RUNTIME("10.0.1") PACKAGES "zip/2.0.0/lib/net8.0/Zip.dll");
    struct sheet causes = sheet_of("causes $T/old $T/new --depth 1");
    cr_expect_str_eq(sheet_cell(causes, 1, "name"), "App.Program.Main");
    cr_expect_str_eq(sheet_cell(causes, 1, "how"), "call");

    shell("rm -r $T/old $T/new");
    make_pair("tiny", PACKAGES "core/1.0.0/lib/net8.0/App.dll\n" RUNTIME("10.0.1"),
              RUNTIME("10.0.2"));
    causes = sheet_of("causes $T/old $T/new --depth 1");
    expect_how(causes, "App.Rules.Check", "call", 500);
    expect_how(causes, ".NET 10.0.1 → 10.0.2", "runtime", 10);
}

Test(causes, settings_that_cannot_be_told_apart_share_a_row)
{
    make_pair("tiny", RUNTIME("10.0.1"), RUNTIME("10.0.1") "--Os\n--feature:Other.Thing=true");
    struct sheet causes = sheet_of("causes $T/old $T/new --depth 1");
    expect_how(causes, "App.Rules.Check", "call", 500);
    expect_how(causes, "OptimizationPreference (unset) → Size; Other.Thing (unset) → true",
               "setting", 10);
}

Test(causes, a_switch_has_the_own_code_that_it_is_named_for)
{
    make_pair("tiny", RUNTIME("10.0.1"), RUNTIME("10.0.1") "--feature:App.Rules.IsSupported=true");
    expect_how(sheet_of("causes $T/old $T/new --depth 1"), "App.Rules.IsSupported (unset) → true",
               "setting", 510);
}

Test(causes, assets_stand_in_for_the_arguments)
{
    shell("cp -R tiny/before $T/old && cp -R tiny/after $T/new && chmod -R u+w $T");
    shell("for v in old:1 new:2; do printf '{\"targets\": {\"net10.0\": {"
          "\"Zip.Core/%%s.0.0\": {\"type\": \"package\", \"dependencies\": {\"Crc\": \"1\"}, "
          "\"runtime\": {\"lib/net8.0/Zip.dll\": {}}}, "
          "\"Crc/1.0.%%s\": {\"type\": \"package\", \"runtime\": {\"lib/net8.0/Crc.dll\": {}}}, "
          "\"Lib/1.0.0\": {\"type\": \"project\", \"runtime\": {\"bin/placeholder/Lib.dll\": {}}}"
          "}}}' ${v#*:} ${v#*:} > $T/${v%%:*}/project.assets.json; done");
    expect_in(shell("whybig report $T/old $T/new").out, "\nZip.Core 1.0.0 → 2.0.0\n");
    shell("echo '{' > $T/new/project.assets.json");
    struct run run = shell("whybig report $T/old $T/new");
    cr_expect_eq(run.status, 0);
    expect_in(run.out, "project.assets.json: line 2");
    cr_expect_null(strstr(run.out, "Zip.Core"));
}

Test(causes, arguments_that_are_cut_short_show_no_change)
{
    make_pair("tiny", RUNTIME("10.0.1") "--stacktracedata", RUNTIME("10.0.1"));
    shell("head -c 60 $T/old/App.ilc.rsp > $T/new/App.ilc.rsp");
    const char *report = shell("whybig report $T/old $T/new").out;
    expect_in(report, "App.ilc.rsp: it is cut short");
    cr_expect_null(strstr(report, "StackTraceSupport"));
}

Test(causes, the_runtime_is_named_from_mstats_alone)
{
    expect_in(shell("whybig report hello-net8 hello-net10").out, "\n.NET 8.0.x → 10.0.x\n");
}

Test(causes, a_sliver_gets_no_share)
{
    struct sheet causes = sheet_of("causes shop-base shop-regex --depth 1 --graph "
                                   "graphs/shop-regex-full.scan.dgml.xml.zst");
    expect_how(causes, "Shop.Validator.IsName", "call", 421013);
    for (size_t row = 0; row < causes.rows; row++)
        cr_expect_null(strstr(sheet_cell(causes, row, "name"), "shared by"));
}

Test(causes, why_has_the_steps_that_a_person_wrote)
{
    expect_in(shell("whybig why Regex.IsMatch shop-regex").out,
              "  Regex.IsMatch\n"
              "       0 B  Validator.IsName   calls it\n"
              "     205 B  Cart.Add   calls it\n"
              "     171 B  Program.Main   calls it\n");
    cr_expect_null(strstr(shell("whybig why Regex.IsMatch shop-regex").out, "Startup"));
    expect_in(shell("whybig why Regex.IsMatch shop-regex --all").out, "Startup Code Main Method");
    cr_expect(sheet_has(sheet_of("why Regex.IsMatch shop-regex"), "Startup Code Main Method"));
}

Test(causes, a_comment_leads_with_the_verdict)
{
    make_pair("aot", RUNTIME("10.0.1"), RUNTIME("10.0.1") "--root:Zip");
    cr_expect_str_eq(
        shell("whybig report $T/old $T/new --budget +1%% --format md | sed '/<details>/,$d'").out,
        "**Grew by 1.4 KiB: `Program.Main` calls `Packer.Pack`.** The executable is 6.9 KiB "
        "(+25.9%).\n\n"
        "- **Over budget:** `+1%`, by 1.4 KiB\n"
        "- Changed: `TrimmerRootAssembly Zip added`\n"
        "- Path: `Program.Main → Packer.Pack → zlib (native)`\n\n");
    cr_expect_str_eq(shell("whybig report $T/old $T/old --format md").out,
                     "**No change.** The executable is 5.5 KiB.\n");
    expect_in(shell("whybig report $T/old $T/new | head -n 1").out,
              "Grew by 1.4 KiB: Program.Main calls Packer.Pack\n");
}
