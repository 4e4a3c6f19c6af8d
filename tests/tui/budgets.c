/* A budget passes only where it has measured what its user means. */
#include "tests/support/shell.h"

static int status_of(const char *arguments)
{
    return shell("whybig report %s", arguments).status;
}

#define NATIVE "Release/net10.0/linux-x64/native"

static void make_project(void)
{
    shell("mkdir -p $T/p/obj/" NATIVE
          " && touch $T/p/App.csproj && cp aot/after/App.mstat $T/p/obj/" NATIVE);
}

static int64_t total_of(const char *input)
{
    return sheet_number(sheet_of("list %s --depth 0", input), 0, "size");
}

Test(budgets, a_ceiling_needs_only_the_new_build)
{
    shell("cp aot/before/App.mstat $T/Old.mstat");
    struct run run = shell("whybig report $T/Old.mstat aot/after --budget 2KiB");
    cr_expect_eq(run.status, 1);
    expect_in(run.err, "the executable is 7,080 bytes");
    cr_expect_eq(status_of("$T/Old.mstat aot/after --budget zlib=863"), 1);
    cr_expect_eq(status_of("$T/Old.mstat aot/after --budget zlib=864"), 0);
    expect_refusal("whybig report $T/Old.mstat aot/after --budget +100%", "none was found for");
    expect_refusal("whybig report $T/Old.mstat aot/after --budget Zip=+1MiB", "none was found for");
}

Test(budgets, the_mstat_stands_in_only_if_it_is_plainly_alone)
{
    expect_in(shell("whybig report tiny/after/App.mstat --budget 1MiB").out,
              "in the mstat's sizes, not the executable's");
    make_project();
    expect_refusal("whybig report $T/p --budget 1MiB", "--measure mstat");
    cr_expect_eq(status_of("$T/p --budget 1MiB --measure mstat"), 0);
    expect_refusal("mkdir $T/d && cp aot/after/App.mstat aot/after/App.dbg $T/d && whybig report "
                   "$T/d --budget 1MiB",
                   "--measure mstat");
}

Test(budgets, the_executable_is_found_wherever_the_sdk_puts_it)
{
    static const char *const places[] = {"bin/" NATIVE "/libApp.so", "bin/" NATIVE "/libApp.dylib",
                                         "bin/Release/net10.0/linux-x64/publish/App",
                                         "bin/Release/net10.0/linux-x64/App.app/App",
                                         "bin/Release/net10.0/App.app/Contents/MacOS/App"};
    make_project();
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        shell("rm -rf $T/p/bin; mkdir -p $(dirname $T/p/%s) && cp aot/after/App $T/p/%s", places[i],
              places[i]);
        cr_expect_eq(total_of("$T/p"), 7080, "%s", places[i]);
    }
    expect_in(shell("cd $T/p/obj/" NATIVE " && whybig list App.mstat").out, "executable: 7,080");
    shell("mkdir -p $T/r/src/Main $T/r/artifacts/obj/App/release/native "
          "$T/r/artifacts/publish/App/release && "
          "touch $T/r/src/Main/App.csproj && cp aot/after/App.mstat "
          "$T/r/artifacts/obj/App/release/native && "
          "cp aot/after/App $T/r/artifacts/publish/App/release");
    cr_expect_eq(total_of("$T/r/src/Main"), 7080);
    shell("mkdir $T/u && cp aot/mac/App.mstat $T/u && python3 source/join-slices.py "
          "native/other/macho.o aot/mac/App >$T/u/App");
    expect_same("whybig list $T/u --select App --format csv",
                "whybig list aot/mac --select App --format csv");
    cr_expect_eq(total_of("$T/u"), strtoll(shell("wc -c <$T/u/App").out, NULL, 10));
}

Test(budgets, an_executable_of_another_build_is_refused)
{
    shell("mkdir $T/b && cp aot/before/App.mstat aot/after/App $T/b");
    expect_refusal("whybig report aot/before $T/b --budget +1%",
                   "is from another build: its Metadata has");
    expect_refusal("whybig list shop-base --binary native/elf/App", "not a Native AOT program");
}

Test(budgets, a_committed_baseline_is_not_the_projects_build)
{
    expect_refusal("mkdir -p $T/p/size-baseline && touch $T/p/App.csproj && cp "
                   "tiny/before/App.mstat $T/p/size-baseline && "
                   "whybig report $T/p/size-baseline $T/p --budget +1%",
                   "the project has no .mstat or trimmed output");
}

Test(budgets, what_cannot_be_measured_is_refused)
{
    expect_refusal(
        "whybig report tiny/before/App.scan.dgml.xml tiny/after/App.scan.dgml.xml --budget +0",
        "a graph has none");
    shell("mkdir $T/bare && cp aot/after/App $T/bare");
    expect_refusal("whybig report aot/before/App $T/bare/App --budget tally_words=0B",
                   "needs symbols");
    expect_refusal("whybig report aot/tables/nostack/App --budget Zip.Packer=0B", "needs symbols");
    cr_expect_eq(status_of("aot/before/App $T/bare/App --budget +1"), 1);
    expect_refusal("mkdir $T/named && cp aot/after/App aot/after/App.dbg $T/named && whybig report "
                   "$T/named $T/bare --budget tally_words=+0",
                   "is App stripped");
    expect_refusal(
        "mkdir $T/cut && head -c 900 il/Odd.dll >$T/cut/Odd.dll && cp budgets.txt $T/cut && "
        "whybig report $T/cut --budget Odd.Work=0B",
        "part of it is damaged");
    expect_refusal("whybig report tiny/after --budget brotli=0B", "may name native code");
    expect_in(shell("whybig report bloaty/mono-wasm-sample.tsv --budget System=1GiB").out,
              "an estimate");
    scratch_write("cut.csv", BYTES("symbols,vmsize,filesize\nfirst,9,9\n[7 Others],50,50\n"));
    expect_refusal("whybig report $T/cut.csv $T/cut.csv --budget first=+0", "-n 0");
    cr_expect_eq(status_of("$T/cut.csv $T/cut.csv --budget +0"), 0);
    expect_refusal("whybig report aot/mac/App aot/after/App --budget +50%", "two platforms");
    expect_refusal("whybig report aot/mac aot/after --budget +50%", "two platforms");
    expect_refusal("whybig report bloaty/macho-base.tsv.zst aot/after/App --budget +50%",
                   "two platforms");
    expect_refusal("whybig report aot/after --budget .rodata=1MiB", "names a section");
}

static int64_t measured(const char *inputs, const char *budget, const char *column)
{
    return sheet_value(
        sheet_parse(shell("whybig report %s --budget %s --format csv", inputs, budget).out), budget,
        column);
}

Test(budgets, a_namespace_has_those_below_it_and_a_section_all_its_bytes)
{
    cr_expect_eq(measured("tiny/after", "System=1MiB", "size"), 40 + 500 + 320);
    cr_expect_eq(measured("tiny/after", "System.Collections=1MiB", "size"), 320);
    cr_expect_eq(measured("aot/after/App", ".text=1MiB", "size"), 688);
}

Test(budgets, a_ceiling_of_zero_is_a_ban)
{
    struct run run = shell("whybig report tiny/before --budget System.Parser=0B");
    cr_expect_eq(run.status, 0);
    expect_in(run.out, "System.Parser is absent");
    cr_expect_eq(status_of("tiny/after --budget System.Parser=0B"), 1);
    cr_expect_eq(status_of("tiny/after tiny/before --budget System.Parser=0B"), 0);
    cr_expect_eq(status_of("tiny/after --budget Rules.Check=0B"), 1, "it is there, though inlined");
    cr_expect_eq(status_of("tiny/before --budget System.Parser=1B"), 2);
}

Test(budgets, a_site_with_old_and_new_is_one_build)
{
    shell("mkdir -p $T/s/old $T/s/new && printf 1 >$T/s/old/a.js && printf 22 >$T/s/new/a.js && "
          "printf 4444 >$T/s/README.md");
    cr_expect_eq(sheet_number(sheet_of("list $T/s"), 0, "delta"), 1);
    shell("printf 88888888 >$T/s/index.html");
    cr_expect_eq(total_of("$T/s"), 15);
}

Test(budgets, only_the_programs_own_debug_files_are_outside_the_total)
{
    shell("mkdir -p $T/publish/App.dSYM $T/Phone.app && cp aot/after/App aot/after/App.dbg "
          "code/base/Shop.pdb $T/publish && "
          "printf 123 | tee $T/publish/App.dSYM/Info.plist $T/Phone.app/Lib.pdb "
          ">$T/Phone.app/Info.plist");
    cr_expect_eq(total_of("$T/publish"), 7080);
    cr_expect_eq(
        sheet_value(sheet_of("report $T/publish"), "debug files, outside the total", "size"),
        4408 + 11320 + 3);
    cr_expect_eq(total_of("$T/Phone.app"), 6, "what is in an app is shipped");
    cr_expect_eq(total_of("$T/publish/App.dSYM"), 3);

    struct run run =
        shell("cp -R $T/publish $T/later; head -c 900 /dev/zero >$T/later/libSkiaSharp.pdb; "
              "whybig report $T/publish $T/later --budget +5%%");
    cr_expect_eq(run.status, 1);
    expect_in(run.out, "not the program's: libSkiaSharp.pdb");
    shell("echo '{\"targets\": {\"net\": {\"Shop/1\": {\"runtime\": {\"lib/Shop.dll\": {}}}}}, "
          "\"libraries\": "
          "{\"Shop/1\": {\"type\": \"package\"}}}' >$T/publish/App.deps.json");
    cr_expect_eq(sheet_value(sheet_of("list $T/publish"), "Shop.pdb", "size"), 11320);
}

Test(budgets, an_assembly_is_whole_though_namespaces_begin_with_its_name)
{
    shell("mkdir $T/d; cp il/Odd.dll budgets.txt $T/d");
    cr_expect_eq(measured("$T/d $T/d", "Odd=1MiB", "after"), total_of("$T/d --select Odd"));
    cr_expect_eq(total_of("$T/d --select Odd"), 11776);
}

Test(budgets, a_ban_finds_any_spelling_of_what_is_there)
{
    static const char *const names[] = {"'System.Text.*'", "System.Text.RegularExpressions.dll",
                                        "'System.Text.*.dll'", "'Validator.Is*'"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_eq(shell("whybig report shop-regex --budget %s=0B", names[i]).status, 1, "%s",
                     names[i]);
    cr_expect_eq(status_of("shop-base --budget 'System.Text.RegularExpressions.*=0B'"), 0);
    cr_expect_eq(status_of("odd-after --budget '*.resources=0B'"), 1);
    cr_expect_eq(status_of("odd-after --budget '*.woff=0B'"), 0);
}

Test(budgets, a_ban_that_cannot_know_is_refused)
{
    expect_refusal(
        "whybig report shop-regex/Shop.mstat.zst --graph budgets.txt --budget Validator.IsName=0B",
        "only a scan graph shows");
    expect_refusal("cp shop-regex/Shop.mstat.zst $T; whybig report $T --budget Validator.IsName=0B",
                   "only a scan graph shows");
    expect_refusal("whybig report hello-net8 --budget '*.woff=0B'", "too old to list those");
    expect_refusal(
        "whybig report packages/assemblies.blob --budget Shop.dll=+0 packages/assemblies.blob",
        "assemblies.manifest");
    expect_refusal(
        "mkdir $T/bare; cp native/ios/Shop.app/Shop budgets.txt $T/bare; whybig report $T/bare "
        "--budget Zip=0B",
        "no file of bare shows any");
}

Test(budgets, a_ban_on_a_misspelt_name_offers_the_right_one)
{
    expect_refusal("whybig report shop-regex --budget System.Text.RegularExpresions=0B",
                   "did you mean 'System.Text.RegularExpressions'");
    expect_refusal("whybig report shop-regex --budget Validator.IsNmae=0B",
                   "did you mean 'Validator.IsName'");
    expect_refusal("whybig report shop-regex --budget 'System.Txet.*=0B'",
                   "did you mean 'System.Text.*'");
    cr_expect_eq(status_of("shop-regex --budget Validator.IsNmae==0B"), 0);
    cr_expect_eq(status_of("shop-regex --budget XElement=0B --budget System.Xml=0B"), 0);
}

Test(budgets, a_stale_copy_is_not_an_assets_smallest_form)
{
    shell("cp -R packages/site $T; : >$T/site/_framework/Shop.abc123xyz0.wasm.gz");
    cr_expect_eq(total_of("$T/site --measure packed"), 2654 + 14);
    cr_expect_eq(status_of("$T/site --budget 2KiB"), 1);
    shell("echo other | gzip >$T/site/index.html.gz");
    expect_refusal("whybig report $T/site --budget 1MiB", "index.html.gz");
}

Test(budgets, a_package_is_known_by_its_contents_and_compared_only_with_a_package)
{
    expect_refusal("whybig report trimmed-base packages/old.apk --budget +1%",
                   "give --measure file");
    expect_in(shell("cd $T; echo 1 | tee AndroidManifest.xml >b; python3 -m zipfile -c a.zip "
                    "AndroidManifest.xml b; whybig report - --budget 1 <a.zip")
                  .err,
              "the download size is");
}

Test(budgets, a_history_of_a_folder_is_of_its_packs)
{
    cr_expect_eq(shell("mkdir $T/h; whybig pack aot/before --output $T/h/1.tar.zst; whybig pack "
                       "aot/after --output $T/h/2.tar.zst; "
                       "touch $T/h/a.json $T/h/b.sh $T/h/c; whybig history $T/h --budget +1%%")
                     .status,
                 1);
}

Test(output, never_replaces_a_file_that_was_read_on_the_way)
{
    expect_refusal("cp -R aot $T; whybig history $T/aot/before $T/aot/after --output "
                   "$T/aot/before/App.scan.dgml.xml",
                   "one of the inputs");
    expect_refusal("d=$T/c/Shop/obj/Release/net10.0; mkdir -p $d; cp shop-regex/* code/regex/* $d; "
                   "cp source/Shop.cs $T/c/Shop; "
                   "whybig code Cart.Add $T/c --output $T/c/Shop/Shop.cs",
                   "one of the inputs");
    cr_expect_eq(shell("cmp source/Shop.cs $T/c/Shop/Shop.cs").status, 0);
}

Test(output, has_no_workflow_command_on_standard_error)
{
    struct run run = shell("mkdir $T/d; echo 1 | tee \"$T/d/##[error]x\" >$T/d/b; whybig report "
                           "$T/d --budget '*x=1' --format github");
    expect_in(run.err, "## [error]x");
    cr_expect(!strstr(run.err, "##[") && !strstr(run.out, "##["));
}

Test(output, never_costs_a_file_its_contents)
{
    expect_in(
        shell("echo kept >$T/s && whybig list tiny/after --output /dev/stdout >>$T/s && cat $T/s")
            .out,
        "kept\nafter");
    expect_in(
        shell("echo kept >$T/s && whybig list tiny/after --output /dev/fd/3 3>>$T/s && cat $T/s")
            .out,
        "kept\nafter");
    expect_refusal(
        "cp budgets.txt $T && whybig report tiny --budgets $T/budgets.txt --output $T/budgets.txt",
        "one of the inputs");
    expect_refusal(
        "cp -R aot/after $T && whybig list $T/after --measure mstat --output $T/after/App.dbg",
        "write to another file");
    expect_refusal(
        "cp bloaty/macho-diff-sample.tsv $T/r.tsv && whybig list - --output $T/r.tsv <$T/r.tsv",
        "one of the inputs");
    expect_in(shell("ln -s real.txt $T/link && whybig list tiny/after --output $T/link && test -L "
                    "$T/link && cat $T/real.txt")
                  .out,
              "Total");
}
