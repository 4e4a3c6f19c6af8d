#include "loaders/bytes/stream.h"
#include "loaders/containers/folder.h"
#include "loaders/open/open.h"
#include "tests/fuzz/targets.h"
#include "tests/support/shell.h"

static struct bytes contents_of(const char *path, struct arena *arena)
{
    struct error error;
    struct bytes contents;
    const struct file *file = file_open(path, arena, &error);
    cr_assert(file && stream_read_whole(file, arena, &contents, &error), "%s", error.message);
    return contents;
}

Test(damage, a_truncated_input_is_an_error_that_names_it)
{
    static const char *const files[] = {
        "testdata/tiny/after/App.mstat",
        "testdata/tiny/after/App.scan.dgml.xml",
        "testdata/trimmed-regex/linker-dependencies.xml",
        "testdata/archives/pair.zip",
        "testdata/archives/after.tar.gz",
        "testdata/archives/trimmed.tar.zst",
        "testdata/hello-net9/Hello.mstat.zst",
        "testdata/native/elf/App",
        "testdata/native/other/universal",
        "testdata/native/other/macho.o",
        "testdata/native/other/app.exe",
        "testdata/il/Odd.dll",
    };
    enum { CUTS = 60 };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct arena arena = {0};
        struct bytes whole = contents_of(files[i], &arena);
        for (size_t cut = 0; cut < CUTS; cut++) {
            struct open_request request = {.inputs[AFTER].path = scratch_write(
                                               "cut", bytes_take(whole, whole.size * cut / CUTS))};
            const struct build *builds[SIDES];
            struct error error;
            cr_assert_not(open_builds(&request, builds, NULL, &error),
                          "%s opens when cut to %zu/%d", files[i], cut, CUTS);
            expect_in(error.message, request.inputs[AFTER].path);
        }
        arena_free(&arena);
    }
}

Test(damage, a_broken_or_stale_graph_leaves_the_tree)
{
    shell("cp tiny/after/App.mstat $T && head -c 900 tiny/after/App.scan.dgml.xml "
          ">$T/App.scan.dgml.xml");
    cr_expect_eq(sheet_number(sheet_of("list $T/App.mstat"), 0, "size"), 2700);
    expect_refusal("whybig why Main $T/App.mstat", "App.scan.dgml.xml is cut short");
    expect_in(shell("whybig report tiny/before $T/App.mstat").out, "No causes");
    expect_in(shell("cp tiny/after/App.scan.dgml.xml $T/App.codegen.dgml.xml && whybig why Main "
                    "$T/App.mstat")
                  .out,
              "From the codegen graph");
    expect_refusal("whybig why Main shop-regex --graph shop-base", "is stale");
    expect_refusal("whybig why Main shop-base --graph shop-regex", "is stale");
    expect_refusal("whybig why Main tiny/versions/1.1.mstat --graph tiny/before", "no node names");
    expect_refusal("whybig why Main tiny/after --graph budgets.txt", "is not a dependency graph");
}

/* A target aborts on a fault, so to return is to pass. */
Test(damage, what_fuzzing_found_stays_fixed)
{
    uint32_t replayed = 0;
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++) {
        struct arena arena = {0};
        struct error error;
        file_list findings = {0};
        folder_list(arena_format(&arena, "testdata/fuzz/%s", target->name), false, &arena,
                    &findings, &error);
        for (uint32_t i = 0; i < findings.count; i++, replayed++)
            target->run(contents_of(findings.at[i]->path, &arena));
        arena_free(&arena);
    }
    cr_expect_gt(replayed, 0);
}
