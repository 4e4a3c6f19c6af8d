#include "loaders/layers/layers.h"
#include "loaders/open/open.h"
#include "tests/support/shell.h"

#define AS_CSV " --format csv"

Test(archives, every_wrapping_gives_what_the_folders_give)
{
    static const char *const wrapped[] = {
        "whybig causes archives/pair.zip" AS_CSV,
        "whybig causes - <archives/pair.zip" AS_CSV,
        "whybig causes archives/pair.zip/before archives/pair.zip/after/App.mstat" AS_CSV,
        "cat archives/after.tar.gz | whybig causes tiny/before -" AS_CSV,
        "tar -cf $T/a.tar -C tiny after/App.scan.dgml.xml after/App.mstat && whybig causes "
        "tiny/before $T/a.tar" AS_CSV,
        "tar -cf - -C archives pair.zip | gzip >$T/n.tgz && whybig causes $T/n.tgz" AS_CSV,
        "mkdir -p $T/x/ci/__MACOSX && cp -R tiny/before $T/x/ci/old && cp -R tiny/after "
        "$T/x/ci/new && cp tiny/after/App.mstat $T/x/ci/new/._App.mstat && "
        "cp tiny/after/App.mstat $T/x/ci/__MACOSX && tar -cf - -C $T/x . | whybig causes -" AS_CSV,
        "cp -R tiny/after $T/z && gzip $T/z/* && whybig causes tiny/before $T/z" AS_CSV,
    };
    for (size_t i = 0; i < COUNT_OF(wrapped); i++)
        expect_same("whybig causes tiny/before tiny/after" AS_CSV, wrapped[i]);
    expect_same("whybig list bloaty/macho-base-top20.tsv" AS_CSV,
                "tar -cf - bloaty/macho-base-top20.tsv | whybig list -" AS_CSV);
}

Test(archives, what_cannot_be_one_build_is_refused)
{
    expect_refusal("tar -cf $T/many.tar tiny/versions && whybig list $T/many.tar",
                   "many.tar/tiny/versions/2.1.mstat");
    expect_refusal("whybig list archives/pair.zip/elsewhere", "no such file or folder");
    expect_refusal("whybig list - -", "only one build");
    expect_refusal("whybig list nowhere", "nowhere: No such file");
    expect_refusal("mkdir $T/empty && whybig list $T/empty", "has no files");
    expect_refusal("whybig list trimmed-base tiny/after", "two inputs of one sort");
    expect_refusal(
        "cd $T && echo x >0 && for i in 1 2 3 4 5; do tar -cf $i $((i - 1)); done && whybig list 5",
        "nested more than 4 deep");
    expect_refusal("tar -cf - -C tiny after/App.mstat after/App.scan.dgml.xml | head -c 2560 "
                   ">$T/cut.tar; whybig list $T/cut.tar",
                   "cut short");
}

Test(bundles, pair_up_across_versions_and_content_hashes)
{
    shell("mkdir -p $T/App-1.2.app/web $T/z/Payload/App-1.3.app/web && cd $T && echo 12345 "
          ">App-1.2.app/web/dotnet.native.abc123xyz0.js && "
          "echo 1234567 >z/Payload/App-1.3.app/web/dotnet.native.qrs456tuv1.js && echo a "
          ">App-1.2.app/Info && cp App-1.2.app/Info z/Payload/App-1.3.app && "
          "ln z/Payload/App-1.3.app/Info z/Payload/App-1.3.app/Twin && ln -s /etc "
          "z/Payload/App-1.3.app/link && tar -cf app.ipa -C z Payload");
    struct sheet sheet = sheet_of("list $T/App-1.2.app $T/app.ipa");
    size_t row = sheet_row(sheet, "web/dotnet.native.qrs456tuv1.js");
    cr_expect_eq(sheet_number(sheet, row, "delta"), 2);
    cr_expect_str_eq(sheet_cell(sheet, row, "ratio"), "1.3333");
    cr_expect(sheet_value(sheet, "link", "after") == 4 &&
              sheet_value(sheet, "Twin", "after") == 2 && !sheet_has(sheet, "Info"));
    cr_expect_eq(sheet_number(sheet, 0, "files"), 4);
    cr_expect_eq(
        sheet_value(sheet_of("list $T/App-1.2.app $T/app.ipa --by extension"), ".js", "delta"), 2);
    expect_same("whybig list $T/z" AS_CSV, "whybig list $T/app.ipa" AS_CSV);
}

Test(bundles, files_open_only_when_asked_and_sum_to_their_size)
{
    cr_expect_eq(sheet_of("list native/ios/Shop.app").rows, 3);
    struct sheet sheet = sheet_of("list native/ios/Shop.app --select Shop");
    cr_expect(sheet_has(sheet, "Shop.Cart.Add(string, int)") &&
              sheet_sum(sheet, "self") == sheet_number(sheet, 0, "size"));
    sheet = sheet_of("list trimmed-base trimmed-regex --depth 9");
    cr_expect_eq(sheet_value(sheet, "Shop.Validator.IsName(string)", "delta"), 29);
    struct run run = shell("mkdir $T/b && head -c 3000 trimmed-regex/Shop.dll >$T/b/Shop.dll && cp "
                           "budgets.txt $T/b && whybig list trimmed-base $T/b --depth 9");
    expect_in(run.out, "Not opened");
    cr_expect_null(strstr(run.out, "Validator"),
                   "a file that opens on one side only is compared whole");
}

Test(bundles, a_zip_gives_packed_sizes)
{
    shell("cd il && python3 -m zipfile -c $T/il.zip Odd.dll Shop.abc123xyz0.wasm");
    int64_t packed =
        strtoll(shell("python3 -c \"import zipfile; "
                      "print(zipfile.ZipFile('$T/il.zip').getinfo('Odd.dll').compress_size)\"")
                    .out,
                NULL, 10);
    cr_expect_eq(sheet_value(sheet_of("list $T/il.zip"), "Odd.dll", "packed"), packed);
    cr_expect(sheet_has(sheet_of("list $T/il.zip --depth 9"), "Shop.Cart.Total()"));
    cr_expect_eq(sheet_of("list $T/il.zip $T/il.zip").rows, 1);
}

Test(inputs, a_file_that_changes_after_opening_is_never_mixed_in)
{
    static const char *const changes[] = {"cp tiny/after/App.scan.dgml.xml $T/b",
                                          ": >$T/b/App.scan.dgml.xml", "rm -r $T/b"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        shell("rm -rf $T/b; cp -R tiny/before $T/b");
        struct open_request request = {.inputs[AFTER].path = scratch_path("b")};
        const struct build *builds[SIDES];
        struct error error;
        cr_assert(open_builds(&request, builds, NULL, &error));
        shell(": >$T/b/App.mstat; %s", changes[i]);
        cr_assert(layers_make(&builds[AFTER],
                              &(struct layer_request){.layers = LAYER_BIT(LAYER_GRAPH)}, NULL,
                              &error));
        cr_expect(!builds[AFTER]->graph && build_total(builds[AFTER]) == 2190);
        expect_in(builds[AFTER]->graph_problem,
                  i < 2 ? "has changed since it was opened" : "No such file");
        build_release(builds[AFTER]);
    }
}
