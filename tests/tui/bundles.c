/* Advice for bundles, and surplus files as causes. testdata/bundles/lay-out makes the bundles. */
#include "tests/support/shell.h"

enum { SATELLITE = 3584, ODD = 11776, SHOP = 6656, STEPS = 6144, WINDOWS_LIBRARY = 2560 };

static void prepare(const char *command)
{
    struct run run = shell("%s", command);
    cr_assert_eq(run.status, 0, "%s: %s", command, run.err);
}

static void lay_out(void)
{
    prepare("bundles/lay-out $T");
}

TestSuite(bundle_advice, .init = lay_out);
TestSuite(bundle_causes, .init = lay_out);

static void expect_file_row(const char *bundle, const char *name, int64_t saves, const char *change)
{
    struct sheet advice = sheet_of("advise $T/%s", bundle);
    size_t row = sheet_row(advice, name);
    cr_expect_str_eq(sheet_cell(advice, row, "kind"), "file");
    cr_expect_eq(sheet_number(advice, row, "saves"), saves, "%s", name);
    expect_in(sheet_cell(advice, row, "change"), change);
}

static void expect_no_row(const char *bundle, const char *part)
{
    struct sheet advice = sheet_of("advise $T/%s", bundle);
    for (size_t row = 0; row < advice.rows; row++)
        cr_expect_null(strstr(sheet_cell(advice, row, "name"), part), "%s has %s", bundle,
                       sheet_cell(advice, row, "name"));
}

static int64_t size_of(const char *paths)
{
    return strtoll(shell("cd $T && cat %s | wc -c", paths).out, NULL, 10);
}

Test(bundle_advice, keeps_the_programs_own_languages)
{
    expect_file_row("app", "Satellite assemblies in 1 language: fr", SATELLITE, ">en;de<");
    prepare("rm $T/app/de/Sketch.resources.dll");
    expect_file_row("app", "Satellite assemblies in 2 languages: de and fr", 2L * SATELLITE,
                    ">en<");
}

Test(bundle_advice, keeps_the_platform_of_the_executable)
{
    expect_file_row("app", "Libraries for 2 platforms other than linux-x64", 3000 + WINDOWS_LIBRARY,
                    "<RuntimeIdentifier>linux-x64<");
    prepare("rm $T/app/Sketch && cp native/other/app.exe $T/app/Sketch.exe");
    expect_file_row("app", "Libraries for 3 platforms other than win-x64", 3000 + 3000 + 1500,
                    "<RuntimeIdentifier>win-x64<");
}

Test(bundle_advice, finds_another_systems_libraries_once_a_platform_is_chosen)
{
    expect_no_row("app", "another system");
    prepare("sed 's|Version=v11.0|&/linux-x64|' bundles/Sketch.deps.json >$T/app/Sketch.deps.json");
    expect_no_row("app", "platforms other than");
    expect_file_row("app", "1 native file for another system: plotter.dll", WINDOWS_LIBRARY,
                    "Include=\"plotter.dll\"");
}

Test(bundle_advice, drops_abis_from_an_apk_but_not_from_an_app_bundle)
{
    const char *name = "ABIs other than arm64-v8a: x86_64";
    expect_file_row("two.apk", name, size_of("android/lib/x86_64/*"), ">android-arm64<");
    struct run packed = shell("python3 -c \"import sys, zipfile; print(sum(each.compress_size for "
                              "each in zipfile.ZipFile(sys.argv[1]).infolist() if 'x86_64/lib' in "
                              "each.filename))\" $T/two.apk");
    cr_expect_eq(sheet_value(sheet_of("advise $T/two.apk"), name, "download"),
                 strtoll(packed.out, NULL, 10));
    expect_no_row("one.apk", "ABI");
    expect_no_row("two.aab", "ABI");
}

Test(bundle_advice, tells_three_kinds_of_debug_information_apart)
{
    expect_file_row("app", "The program's debug files, which are outside the total",
                    size_of("app/Sketch.pdb"), "<DebugType>none<");
    expect_file_row("app", "1 debug file of libraries: ink.pdb", 2100, "Include=\"ink.pdb\"");
    prepare("mkdir $T/A.app && cp references/*.dll bundles/libink.so $T/A.app &&"
            " cp code/base/Shop.pdb $T/A.app/Pens.pdb");
    expect_file_row("A.app", "1 debug file of assemblies: Pens.pdb", size_of("A.app/Pens.pdb"),
                    "<DebugType>none<");
    int64_t inside =
        sheet_value(sheet_of("advise $T/A.app"), "Debug information inside libink.so", "saves");
    cr_expect(inside > 0 && inside < size_of("A.app/libink.so") / 2);
}

Test(bundle_advice, knows_documentation_by_its_content)
{
    expect_file_row("app", "1 XML documentation file: Sketch.xml", size_of("app/Sketch.xml"),
                    "<PublishDocumentationFiles>false<");
}

Test(bundle_advice, compares_the_bytes_of_files_of_one_size)
{
    expect_file_row("app", "1 file identical to others: data/b.bin", 2300, "\"data/b.bin\"");
    prepare("mv $T/app/data/b.bin \"$T/app/data/b\\\";*.bin\"");
    expect_in(shell("whybig advise $T/app").out, "Remove=\"data/b%22%3B%2A.bin\"");
}

Test(bundle_advice, finds_packages_that_nothing_can_load)
{
    expect_file_row("app", "Design-time packages: Microsoft.EntityFrameworkCore.Design", SHOP,
                    "Publish=\"false\"");
    expect_file_row("app", "Nothing references Odd", ODD,
                    "Remove <PackageReference Include=\"Odd\"");
    expect_file_row("app", "Nothing references Steps, which another package brings", STEPS,
                    "Version=\"3.1.0\" ExcludeAssets");
    expect_no_row("app", "references Pens");
    struct sheet advice = sheet_of("advise $T/app");
    cr_expect_str_eq(sheet_cell(advice, sheet_row(advice, "The package Pens"), "kind"), "package");
}

Test(bundle_advice, spares_a_package_that_settings_name)
{
    prepare("echo '{\"Using\": [\"Odd\"]}' >$T/app/appsettings.json");
    expect_no_row("app", "references Odd");
    expect_file_row("app", "Nothing references Steps, which another package brings", STEPS,
                    "Steps");
}

/* The literal "label" in Pens.dll becomes "Steps". */
Test(bundle_advice, spares_a_package_that_a_string_names)
{
    prepare("python3 -c \"import sys; sys.stdout.buffer.write(sys.stdin.buffer.read().replace("
            "'label'.encode('utf-16le'), 'Steps'.encode('utf-16le')))\""
            " <references/Pens.dll >$T/app/Pens.dll");
    expect_no_row("app", "references Steps");
    expect_file_row("app", "Nothing references Odd", ODD, "Odd");
}

Test(bundle_advice, spares_the_packages_of_a_program_that_looks_for_plug_ins)
{
    prepare("cp bundles/named/Host.dll $T/app &&"
            " sed 's|\"Sketch.dll\": {}|&, \"Host.dll\": {}|' bundles/Sketch.deps.json"
            " >$T/app/Sketch.deps.json");
    expect_no_row("app", "Nothing references");
}

Test(bundle_advice, spares_documentation_that_swashbuckle_reads)
{
    prepare("cp bundles/named/Swashbuckle.* $T/app");
    expect_no_row("app", "documentation");
}

Test(bundle_advice, does_not_trim_an_app_that_uses_wpf)
{
    prepare("mkdir $T/wpf && cp references/*.dll bundles/untrimmed/* bundles/named/Pres* $T/wpf");
    cr_expect(sheet_has(sheet_of("advise $T/wpf"), "The app was not trimmed"));
    prepare("cp bundles/named/Host.dll $T/wpf");
    expect_no_row("wpf", "app was not trimmed");
}

Test(bundle_advice, calls_nothing_unreferenced_if_an_assembly_is_unread)
{
    prepare("head -c 900 references/Pens.dll >$T/app/Pens.dll");
    expect_no_row("app", "Nothing references");
}

Test(bundle_advice, leaves_a_librarys_package_alone)
{
    prepare("mkdir -p $T/nuget/lib && cp -r bundles/fr references/*.dll $T/app/Sketch.xml"
            " $T/nuget/lib");
    expect_file_row("nuget", "Satellite assemblies in 1 language: fr", SATELLITE, ">en<");
    prepare("echo x >$T/nuget/Pens.nuspec");
    expect_no_row("nuget", "Satellite");
    expect_no_row("nuget", "documentation");
}

static const char leftovers[] = "Not in the site's manifest: 1 file";

Test(bundle_advice, finds_a_sites_leftovers_and_icu_data)
{
    expect_file_row("site", leftovers, size_of("site/_framework/Shop.0ld*"), "Delete _framework/");
    expect_file_row("site/_framework", leftovers, size_of("site/_framework/Shop.0ld*"), "Delete");
    expect_file_row("site", "ICU data: icudt_CJK.dat", size_of("site/_framework/icudt*"),
                    "<InvariantGlobalization>true<");
    cr_expect_eq(sheet_value(sheet_of("advise $T/site"), "ICU data: icudt_CJK.dat", "download"),
                 size_of("site/_framework/icudt*.gz"));
    expect_no_row("site", "identical");
    prepare("echo '{\"resources\": {\"assem' >$T/site/_framework/blazor.boot.json");
    expect_no_row("site", "manifest");
}

Test(bundle_advice, reads_the_manifest_that_the_page_names)
{
    prepare("cd $T/site/_framework && rm blazor.boot.json icudt* &&"
            " for each in abc123xyz0 0ld0ld0ld0; do echo 'start(/*json-start*/{\"resources\":"
            " {\"assembly\": [{\"name\": \"Shop.'$each'.wasm\"}]}}/*json-end*/)' >dotnet.$each.js;"
            " done");
    expect_no_row("site", "manifest");
    prepare("echo '\"./_framework/dotnet.js\": \"./_framework/dotnet.abc123xyz0.js\"'"
            " >$T/site/index.html");
    expect_file_row("site", "Not in the site's manifest: 2 files",
                    size_of("site/_framework/*0ld0*"), "Delete");
}

Test(bundle_advice, trims_only_an_app_that_has_its_runtime_untrimmed)
{
    prepare("for each in none trimmed untrimmed; do mkdir $T/$each; cp references/*.dll $T/$each;"
            " done; cp -r bundles/trimmed bundles/untrimmed $T");
    struct sheet advice = sheet_of("advise $T/untrimmed");
    size_t row = sheet_row(advice, "The app was not trimmed");
    cr_expect_str_eq(sheet_cell(advice, row, "basis"), "estimate");
    cr_expect_gt(sheet_number(advice, row, "saves"), size_of("untrimmed/System.*"));
    expect_no_row("untrimmed", " calls ");
    expect_no_row("none", "trimmed");
    expect_no_row("trimmed", "app was not trimmed");
    cr_expect(sheet_has(sheet_of("advise $T/trimmed"), "Program.Register calls Services.Add<>"));
}

/* Sketch.dll is made to refer to Odd, of which it uses nothing. */
Test(bundle_advice, finds_an_assembly_that_the_trimmer_copied)
{
    prepare("mkdir -p $T/partial/lib && cp il/Odd.dll bundles/trimmed/* $T/partial/lib &&"
            " python3 -c \"import sys; sys.stdout.buffer.write(sys.stdin.buffer.read().replace("
            "b'Pens\\0', b'Odd\\0\\0'))\" <references/Sketch.dll >$T/partial/Sketch.dll");
    struct sheet advice = sheet_of("advise $T/partial");
    cr_expect_str_eq(sheet_cell(advice, sheet_row(advice, "Not trimmed: Odd"), "change"),
                     "<TrimmableAssembly Include=\"Odd\" />");
    expect_no_row("partial --own Odd", "trimmed");
}

Test(bundle_advice, prices_rows_together)
{
    cr_expect_eq(sheet_number(sheet_of("advise Satellite Odd $T/app"), 0, "size"), SATELLITE + ODD);
    cr_expect_eq(sheet_number(sheet_of("advise ABIs $T/two.apk"), 0, "size"),
                 size_of("android/lib/x86_64/*"));
    expect_in(shell("whybig report $T/site --format md").out, "**Leaving out files could save ");
}

Test(bundle_advice, is_the_same_for_a_pack)
{
    prepare("echo '[\"Odd\"]' >$T/app/appsettings.json");
    prepare("for each in app site two.apk; do whybig pack $T/$each --output $T/p.tar.zst &&"
            " whybig advise $T/$each --format csv >$T/a &&"
            " whybig advise $T/p.tar.zst --format csv | cmp - $T/a >&2 || exit; done");
    expect_in(shell("whybig advise packs/apk-2.tar.zst --format csv").err, "pack the build again");
}

static void expect_only_cause(const char *builds, const char *name, int64_t change)
{
    struct sheet causes = sheet_of("causes %s --depth 1", builds);
    cr_expect_eq(causes.rows, 2, "%s", builds);
    cr_expect_str_eq(sheet_cell(causes, sheet_row(causes, name), "how"), "file");
    cr_expect_eq(sheet_value(causes, name, "delta"), change);
}

Test(bundle_causes, name_an_abi)
{
    int64_t size = size_of("android/lib/x86_64/*");
    expect_only_cause("$T/one.apk $T/two.apk", "x86_64 was added", size);
    expect_only_cause("$T/two.apk $T/one.apk", "x86_64 was removed", -size);
    expect_in(shell("whybig report $T/one.apk $T/two.apk --format md").out,
              "**Grew by 24.8 KiB: `x86_64 was added`");
}

Test(bundle_causes, name_languages_and_debug_files)
{
    prepare("cp -r $T/app $T/old && rm -r $T/old/fr");
    expect_only_cause("$T/old $T/app", "1 language was added: fr", SATELLITE);
    prepare("cp -r $T/app/fr $T/old && rm $T/old/ink.pdb");
    expect_only_cause("$T/old $T/app", "1 debug file was added: ink.pdb", 2100);
}

Test(bundle_causes, need_no_graph)
{
    prepare("mkdir $T/a $T/b && echo x | tee $T/a/notes.txt >$T/b/notes.txt &&"
            " cp $T/app/Sketch.xml $T/b");
    expect_only_cause("$T/a $T/b", "1 XML documentation file was added: Sketch.xml",
                      size_of("b/Sketch.xml"));
}

Test(bundle_causes, name_the_files_that_a_publish_left)
{
    prepare("cp -r $T/site $T/old && cd $T/old/_framework && rm Shop.abc* &&"
            " sed s/abc123xyz0/0ld0ld0ld0/ $T/site/_framework/blazor.boot.json >blazor.boot.json");
    expect_only_cause("$T/old $T/site", "Files of an earlier publish were left in the site",
                      size_of("site/_framework/Shop.abc*"));
}
