/* A pack gives its build's answers, and holds nothing else. */
#include "tests/support/shell.h"

#define OBJ "Shop/obj/Release/net10.0"

static void expect_same_answers(const char *build, const char *questions)
{
    struct run run = shell("whybig pack %s --output $T/p.tar.zst && for question in %s; do"
                           " whybig $question %s --format csv >$T/a && whybig $question "
                           "$T/p.tar.zst --format csv | cmp - $T/a || exit; done",
                           build, questions, build);
    cr_expect_eq(run.status, 0, "%s: %s%s", build, run.out, run.err);
}

Test(packs, give_the_answers_of_an_mstats_build)
{
    expect_same_answers("aot/after", "list report causes advise saves");
    expect_same_answers("aot/mac", "list report causes");
    expect_same_answers("tiny/before", "list report");
}

Test(packs, give_the_answers_of_a_folder_or_a_package)
{
    expect_same_answers("trimmed-regex", "'list --depth 9' 'why Validator.IsName'");
    expect_same_answers("native/ios", "'list --depth 9'");
    expect_same_answers("packages/site", "'list --depth 9'");
    expect_same_answers("packages/new.apk", "'list --depth 9' 'list --measure packed'");
    expect_same_answers("bloaty/elf-base.tsv.zst", "list");
    shell("mkdir -p $T/p/obj/linked; : >$T/p/App.csproj; cp trimmed-regex/* $T/p/obj/linked");
    expect_same_answers("$T/p", "'list --depth 9' 'why Validator.IsName'");
}

Test(packs, take_in_companions_that_were_named)
{
    expect_same(
        "cp aot/after/App.mstat $T; whybig pack $T/App.mstat --graph aot/after/App.scan.dgml.xml"
        " --binary aot/after/App --output $T/p.tar.zst && whybig causes $T/p.tar.zst --format csv",
        "whybig causes aot/after --format csv");
}

Test(packs, keep_source_lines_and_no_source_text)
{
    shell("mkdir -p $T/c/" OBJ "/native; cp shop-regex/* $T/c/" OBJ
          "/native; cp code/embedded/* $T/c/" OBJ "; cp source/Shop.cs $T/c/Shop");
    expect_same_answers("$T/c", "'why Regex.IsMatch'");
    expect_in(shell("whybig why Regex.IsMatch $T/p.tar.zst").out, "Shop/Shop.cs:29");
    cr_expect_str_eq(shell("zstd -dc $T/p.tar.zst | tar -tf -").out,
                     OBJ "/native/Shop.mstat\n" OBJ "/Shop.dll\n" OBJ
                         "/native/Shop.scan.graph.zst\n.whybig/pack.json\n");
}

Test(packs, have_no_feed_or_secret)
{
    shell(
        "cp -R tiny $T; for side in before after; do"
        " { cat settings/App.ilc.rsp; echo '--runtimeknob:Db=hunter2'; echo "
        "'-r:/hunter2/a/1.0/lib/A.dll'; } >$T/tiny/$side/App.ilc.rsp;"
        " sed "
        "'1s|{|{\"project\":{\"restore\":{\"sources\":{\"https://me:hunter2@feed.example\":{}}}},|'"
        " settings/project.assets.json >$T/tiny/$side/project.assets.json; done");
    cr_expect_str_eq(shell("cat $T/tiny/after/* | grep -ac hunter2").out, "3\n");
    expect_same("whybig pack $T/tiny/after --output $T/p.tar.zst && whybig report $T/tiny/before "
                "$T/p.tar.zst --format csv",
                "whybig report $T/tiny/before $T/tiny/after --format csv");
    cr_expect_str_eq(shell("zstd -dc $T/p.tar.zst | grep -ac hunter2").out, "0\n");
}

Test(packs, keep_only_the_size_of_a_file_that_is_never_read)
{
    shell("cp -R trimmed-regex $T/app; echo hunter2 >$T/app/appsettings.json; ln -s Shop.dll "
          "$T/app/link");
    expect_same_answers("$T/app", "list");
    cr_expect_str_eq(shell("zstd -dc $T/p.tar.zst | grep -ac hunter2").out, "0\n");
}

Test(packs, leave_out_dwarf)
{
    expect_same_answers("native/ios", "list");
    cr_expect_eq(shell("grep -rq native.c.in native/ios/Shop.app.dSYM").status, 0);
    cr_expect_str_eq(shell("zstd -dc $T/p.tar.zst | grep -ac 'clang version'").out, "0\n");
}

Test(packs, are_the_same_each_time_and_show_damage)
{
    cr_expect_eq(shell("whybig pack aot/after --output $T/p.tar.zst && whybig pack $T/p.tar.zst "
                       "--output - | cmp - $T/p.tar.zst")
                     .status,
                 0);
    shell("whybig pack shop-base --output $T/q.tar.zst; printf x | dd of=$T/q.tar.zst bs=1 "
          "seek=130000 conv=notrunc");
    expect_refusal("whybig list $T/q.tar.zst", "damaged");
}

Test(packs, refuse_what_they_could_not_stand_for)
{
    expect_refusal("whybig pack aot/after", "--output FILE");
    expect_refusal("whybig pack tiny --output $T/p", "holds two builds");
    expect_refusal("whybig pack native/elf/App --output $T/p", "pack its folder");
    expect_refusal("whybig pack native/ios/Shop.app --output $T/p", "the folder that holds both");
    expect_refusal("whybig pack aot/after --by kind --output $T/p", "--by does nothing");
    expect_refusal("cp -R aot/after $T; whybig pack $T/after --output $T/after/App.mstat",
                   "one of the inputs");
}

Test(packs, that_were_stored_still_open)
{
    struct sheet tree = sheet_of("list packs/app.tar.zst");
    cr_expect_eq(sheet_number(tree, 0, "size"), 7080);
    cr_expect_eq(sheet_value(tree, "zlib (native)", "size"), 864);
    expect_in(shell("whybig why Packer.Pack packs/app.tar.zst").out, "Program.Main");
    expect_in(shell("whybig report aot/before packs/app.tar.zst").out,
              "Program.Main calls Packer.Pack");
    expect_in(shell("whybig why Regex.IsMatch packs/shop.tar.zst").out, "Shop/Shop.cs:29");
}

Test(packs, of_version_1_give_a_verdict_only_where_they_have_all_it_needs)
{
    expect_in(shell("whybig report packs/site-1.tar.zst --budget 2KiB").err,
              "download size is 2,668 bytes");
    expect_refusal("whybig report packs/lone-1.tar.zst --budget 1MiB",
                   "does not say why it has none");
    cr_expect_eq(shell("whybig report packs/lone-1.tar.zst --budget 1MiB --measure mstat").status,
                 0);
    expect_refusal("cp -R packages/site $T; echo 1 >$T/site/libSkiaSharp.pdb; whybig report "
                   "packs/site-1.tar.zst $T/site --budget +1MiB",
                   "does not have the sizes of such files");
}

Test(packs, of_version_2_still_open)
{
    expect_same("whybig list packs/apk-2.tar.zst --depth 20 --measure packed --format csv",
                "whybig list packages/old.apk --depth 20 --measure packed --format csv");
    expect_refusal("whybig report packs/stale-2.tar.zst --budget 1MiB", "is from another build");
}

Test(packs, of_version_3_still_open)
{
    expect_same("whybig causes aot/before packs/aot-3.tar.zst --format csv",
                "whybig causes aot/before aot/after --format csv");
}

Test(packs, have_the_whole_of_a_full_graph)
{
    expect_same("whybig pack shop-regex --graph graphs/shop-regex-full.scan.dgml.xml.zst --output "
                "$T/p.tar.zst && whybig saves --own . $T/p.tar.zst --format csv",
                "whybig saves --own . shop-regex --graph graphs/shop-regex-full.scan.dgml.xml.zst "
                "--format csv");
}

Test(packs, refuse_a_graph_that_is_cut_short_or_too_long)
{
    for (int64_t size = 20; size < file_size("graphs/App.scan.graph"); size += 97) {
        shell("head -c %d graphs/App.scan.graph >$T/cut", (int)size);
        expect_refusal("whybig why Main aot/after --graph $T/cut", "cut is damaged");
    }
    expect_refusal("echo | cat graphs/App.scan.graph - >$T/long; whybig list $T/long",
                   "long is damaged");
}

Test(packs, open_as_they_did_once_they_are_unpacked)
{
    expect_same("mkdir $T/x && zstd -dc packs/apk-2.tar.zst | tar -C $T/x -xf - && whybig list "
                "$T/x --depth 20 --measure packed --format csv",
                "whybig list packages/old.apk --depth 20 --measure packed --format csv");
    expect_refusal("echo '{\"version\": 9}' >$T/x/.whybig/pack.json; whybig list $T/x",
                   "upgrade it");
    expect_refusal("echo '{' >$T/x/.whybig/pack.json; whybig list $T/x", "is damaged");
}
