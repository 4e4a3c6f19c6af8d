/* Projects as the Apple and Android SDKs lay them out, made from testdata/aot/apple. */
#include "tests/support/shell.h"

#define OBJ "$T/p/obj/Release/net11.0-maccatalyst/maccatalyst-"
#define BIN "$T/p/bin/Release/net11.0-maccatalyst/"
#define APP "App.app/Contents/MacOS"

static void must(struct run run)
{
    cr_assert_eq(run.status, 0, "%s", run.err);
}

static int64_t size_of(const char *path)
{
    return strtoll(shell("wc -c <%s", path).out, NULL, 10);
}

static int64_t total_of(const char *arguments)
{
    return sheet_number(sheet_of("list %s", arguments), 0, "size");
}

static void add_processor(const char *processor)
{
    must(shell("p=%s; mkdir -p " OBJ "$p/native " OBJ "$p/nativelibraries " BIN
               "maccatalyst-$p/" APP " && touch $T/p/App.csproj && "
               "cp aot/apple/$p/App.* " OBJ "$p/native && cp aot/apple/$p/Linked " OBJ
               "$p/nativelibraries/App && "
               "cp aot/apple/$p/Linked " BIN "maccatalyst-$p/" APP "/App",
               processor));
}

static void ship(const char *executable)
{
    must(shell("mkdir -p " BIN APP " && cp aot/apple/%s " BIN APP "/App", executable));
}

static void make_universal(void)
{
    add_processor("arm64");
    add_processor("x64");
    ship("Universal");
}

/* `more` has further lines of the compiler's arguments, with spaces between. */
static void add_arguments(const char *more)
{
    must(shell("{ printf -- '-r:obj/Release/net11.0-maccatalyst/maccatalyst-x64/linked/%%s.dll\\n' "
               "Zip System.Linq System.Private.CoreLib; "
               "printf '%%s\\n' "
               "-r:/p/microsoft.netcore.app.runtime.nativeaot.osx-x64/11.0.0/runtimes/"
               "System.Private.TypeLoader.dll "
               "--resilient %s; } >" OBJ "x64/native/App.ilc.rsp",
               more));
}

/* The last target is of another platform, where Zip is the other type of library. */
static void add_assets(const char *type, const char *other_type)
{
    static const char zip[] = "{\"Zip/1.2.0\":{\"runtime\":{\"lib/Zip.dll\":{}},\"type\":\"";
    must(shell("echo "
               "'{\"targets\":{\"net11.0-maccatalyst/maccatalyst-x64\":%s%s\"}},\"net11.0-windows/"
               "win-x64\":%s%s\"}}}}' >$T/p/obj/project.assets.json",
               zip, type, zip, other_type));
}

static void expect_same_from_pack(const char *path)
{
    must(shell("whybig pack %s --output $T/p.tar.zst", path));
    for (const char *const *question =
             (const char *const[]){"list", "list --by file", "causes", "advise", NULL};
         *question; question++) {
        struct run packed = shell("whybig %s $T/p.tar.zst --format csv", *question);
        must(packed);
        cr_expect_str_eq(packed.out, shell("whybig %s %s --format csv", *question, path).out);
    }
}

Test(apple, the_assets_say_whose_a_trimmed_copy_is)
{
    add_processor("x64");
    add_arguments("");
    cr_expect(sheet_has(sheet_of("advise $T/p"), "Program.Main calls Packer.Pack"));
    expect_refusal("whybig list $T/p --by package", "package");
    add_assets("package", "project");
    cr_expect(sheet_has(sheet_of("list $T/p --by package --depth 1"), "Zip"));
    expect_same_from_pack("$T/p");
    cr_expect(sheet_has(sheet_of("list $T/p.tar.zst --by package --depth 1"), "Zip"));
    add_assets("project", "package");
    cr_expect_not(sheet_has(sheet_of("list $T/p --by package --depth 1"), "Zip"));
    cr_expect_not(sheet_has(sheet_of("advise $T/p"), "Program.Main calls Packer.Pack"));
}

Test(apple, only_the_projects_roots_are_to_be_removed)
{
    add_processor("x64");
    add_assets("package", "package");
    add_arguments("--root:Zip");
    expect_in(shell("whybig advise $T/p").out, "Remove <TrimmerRootAssembly Include=\"Zip\" />");
    add_arguments("--root:App");
    cr_expect_null(strstr(shell("whybig advise $T/p && whybig causes $T/p").out, "root"));
    add_arguments("--root:App --root:Zip");
    const char *causes = shell("whybig causes $T/p && whybig advise $T/p").out;
    cr_expect_null(strstr(causes, "a root"));
    expect_in(causes, "Program.Spare");
    must(shell("cp -r $T/p $T/old"));
    add_arguments(
        "--root:App --root:Zip --root:System.Linq --descriptor:/sdk/PreserveLists/Java.xml");
    const char *advice = shell("whybig advise $T/p").out;
    cr_expect_null(strstr(advice, "TrimmerRoot"));
    expect_in(advice, "The SDK roots all that the trimmer kept");
    cr_expect(sheet_has(sheet_of("causes $T/p"), "The floor, and what the SDK roots"));
    cr_expect_null(strstr(shell("whybig report $T/old $T/p").out, " added\n"));
    must(shell("whybig pack $T/p --output $T/p.tar.zst"));
    cr_expect_null(strstr(shell("whybig report $T/old $T/p.tar.zst").out, "Java.xml"));
}

Test(apple, the_app_that_ships_is_measured_with_the_linkers_symbols)
{
    add_processor("x64");
    add_arguments("");
    cr_expect(sheet_has(sheet_of("advise $T/p"), "NoSymbolStrip=false"));
    cr_expect_not(sheet_has(sheet_of("advise $T/p"), "StripSymbols=true"));
    ship("x64/Stripped");
    cr_expect_eq(total_of("$T/p"), size_of("aot/apple/x64/Stripped"));
    cr_expect_eq(sheet_value(sheet_of("list $T/p"), "xamarin_main", "size"),
                 total_of("$T/p --select 'Apple SDK runtime (native)'"));
    cr_expect(sheet_has(sheet_of("list $T/p"), "Objective-C registrar (native)"));
    expect_same_from_pack("$T/p");
    must(shell("cp aot/apple/arm64/Linked " OBJ "x64/nativelibraries/App"));
    expect_in(shell("whybig list $T/p").out, "nativelibraries/App is from another build");
    cr_expect_not(sheet_has(sheet_of("list $T/p"), "xamarin_main"));
}

Test(apple, a_merged_app_from_another_link_is_passed_over)
{
    add_processor("x64");
    ship("arm64/Stripped");
    cr_expect_eq(total_of("$T/p"), size_of("aot/apple/x64/Linked"));
    add_processor("arm64");
    expect_refusal("whybig list $T/p", "holds 2 builds");
}

Test(apple, a_universal_project_is_one_build)
{
    make_universal();
    struct sheet parts = sheet_of("list $T/p --by file");
    cr_expect_eq(sheet_number(parts, 0, "size"), size_of("aot/apple/Universal"));
    cr_expect_eq(sheet_sum(parts, "self"), size_of("aot/apple/Universal"));
    cr_expect_eq(sheet_value(parts, "arm64", "size"), size_of("aot/apple/arm64/Stripped"));
    cr_expect_eq(sheet_value(parts, "x86_64", "size"), size_of("aot/apple/x64/Stripped"));
    static const char arm64[] = "aot/apple/arm64 --binary aot/apple/arm64/Linked";
    static const char x64[] = "aot/apple/x64 --binary aot/apple/x64/Linked";
    struct sheet both = sheet_of("list $T/p");
    cr_expect_eq(sheet_value(both, "App", "size"),
                 sheet_value(sheet_of("list %s", arm64), "App", "size") +
                     sheet_value(sheet_of("list %s", x64), "App", "size"));
    cr_expect_eq(sheet_value(both, "Zip.Packer.Pack()", "size"),
                 sheet_value(sheet_of("list %s", x64), "Zip.Packer.Pack()", "size"));
    cr_expect_eq(sheet_value(sheet_of("saves Program.Spare $T/p"), "App", "size"),
                 total_of("$T/p --select Program.Spare"));
    cr_expect_null(strstr(shell("whybig list $T/p").out, "Not used"));
    expect_same_from_pack("$T/p");
    expect_same_from_pack(OBJ "x64/native/App.mstat");
    cr_expect_eq(sheet_of("list $T/p $T/p").rows, 1);
}

Test(apple, a_new_processor_is_a_cause)
{
    make_universal();
    struct sheet causes = sheet_of(
        "causes " OBJ
        "arm64/native/App.mstat $T/p --binary aot/apple/arm64/Linked --binary aot/apple/Universal");
    cr_expect_eq(sheet_value(causes, "A slice for another processor", "delta"),
                 size_of("aot/apple/x64/Stripped"));
}

Test(apple, a_slice_with_no_fitting_mstat_still_counts)
{
    make_universal();
    must(shell("cp aot/net8/App.mstat " OBJ "x64/native"));
    cr_expect_eq(sheet_value(sheet_of("list $T/p"), "x86_64 slice", "size"),
                 size_of("aot/apple/x64/Stripped"));
    must(shell("whybig pack $T/p --output $T/p.tar.zst"));
    cr_expect_eq(shell("whybig report $T/p --budget App=1MiB").status, 2);
    cr_expect_eq(shell("whybig report $T/p.tar.zst --budget App=1MiB").status, 2);
    must(shell("rm -r " OBJ "x64"));
    cr_expect_eq(total_of("$T/p"), size_of("aot/apple/Universal"));
    expect_in(shell("whybig list $T/p").out, "no mstat was found for x86_64");
}

Test(apple, objective_c_goes_by_class_and_trampolines_pair_up)
{
    struct sheet sheet = sheet_of("list aot/apple/Classes");
    cr_expect_eq(sheet_value(sheet, "Cat", "items"), 7);
    cr_expect_eq(sheet_value(sheet, "Pet", "items"), 2);
    cr_expect_eq(sheet_value(sheet, "Objective-C", "items"), 9);
    cr_expect_eq(sheet_value(sheet, "Objective-C registrar", "items"), 4);
    cr_expect_eq(sheet_value(sheet, "Apple SDK runtime", "items"), 1);
    cr_expect(sheet_has(sheet, "_OBJC_CLASS_$_Cat"));
    struct sheet change = sheet_of("list aot/apple/Classes aot/apple/Renumbered");
    cr_expect_eq(sheet_value(change, "Objective-C registrar", "added"), 1);
    cr_expect_eq(sheet_value(change, "Objective-C registrar", "removed"), 0);
}
