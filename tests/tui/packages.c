/* Packages as inputs, rows and names, in bundles and in Native AOT builds. */
#include "loaders/layers/layers.h"
#include "loaders/open/open.h"
#include "model/build/name.h"
#include "model/compare/input_changes.h"
#include "tests/support/shell.h"

enum { SHOP = 6656 };

/* $T/before and $T/after have the files that testdata/deps/ lists, each of a size of its own. */
static void make_folders(void)
{
    struct run run =
        shell("fill() { mkdir -p $(dirname $T/$side/$1); head -c $2 /dev/zero >$T/$side/$1; };"
              " for side in before after; do fill libcoreclr.so 9000; fill de/Words.resources 30;"
              " fill fr/Words.resources 40; fill runtimes/unix/native/libcommon.so 500; fill "
              "libstore.so 1000;"
              " cp trimmed-regex/Shop.dll il/Odd.dll $T/$side; cp deps/$side.deps.json "
              "$T/$side/Shop.deps.json;"
              " echo {} >$T/$side/Shop.runtimeconfig.json; done;"
              " fill libstore.so 1200; fill libcharts.so 700; side=before; fill liblegacy.so 60");
    cr_assert_eq(run.status, 0, "%s", run.err);
}

static int64_t size_of(const char *arguments)
{
    return sheet_number(sheet_of("list %s", arguments), 0, "size");
}

Test(package_inputs, are_listed_where_they_changed)
{
    make_folders();
    expect_in(shell("whybig report $T/before $T/after | sed 's/ [^ -~][^ ]* / to /'").out,
              "Inputs that changed\nStore 1.0.0 to 2.0.0\n  Store.Core 1.0.0 to 2.0.0\n"
              "  Store.Native 1.0.0 to 2.0.0\nCharts 1.0.0 added\nLegacy 1.0.0 removed\n");
}

/* The change that a file at `path` in that build would be part of. */
static const char *change_of(const struct input_changes *changes, const struct build *build,
                             const char *path)
{
    struct build *with_file = build_extend(build_retain(build));
    entity_id file = NO_ENTITY;
    for (struct bytes rest = bytes_of(path); rest.size;) {
        struct bytes name = bytes_split(&rest, '/');
        file =
            build_intern(with_file, entity_named(file, rest.size ? KIND_GROUP : KIND_FILE, name));
    }
    uint32_t index = input_changes_entity(changes, with_file, file);
    build_release(with_file);
    return index == NO_CHANGE ? "none" : changes->all.at[index].text;
}

Test(package_inputs, give_a_file_its_changed_package)
{
    make_folders();
    struct open_request request = {
        .inputs = {{.path = scratch_path("before")}, {.path = scratch_path("after")}}};
    const struct build *builds[SIDES];
    struct error error;
    cr_assert(open_builds(&request, builds, NULL, &error));
    EACH_SIDE(side)
        cr_assert(layers_make(&builds[side],
                              &(struct layer_request){.layers = LAYER_BIT(LAYER_INPUTS)}, NULL,
                              &error));
    cr_expect(bytes_is(builds[AFTER]->entry_assembly, "Shop"));
    cr_expect_eq(inputs_major_version(builds[AFTER]->inputs), 10);
    const struct comparison *comparison =
        comparison_new(builds[BEFORE], builds[AFTER], ACCOUNTING_INPUT);
    struct input_changes changes = input_changes_find(comparison);
    EACH_SIDE(side) {
        cr_expect_str_eq(change_of(&changes, builds[side], "libstore.so"),
                         "Store 1.0.0 " INPUT_ARROW " 2.0.0");
        cr_expect_str_eq(change_of(&changes, builds[side], "de/Words.resources"), "none");
        cr_expect_str_eq(change_of(&changes, builds[side], "Shop.dll"), "none");
    }
    cr_expect_str_eq(change_of(&changes, builds[AFTER], "app/libcharts.so"), "Charts 1.0.0 added");
    cr_expect_str_eq(change_of(&changes, builds[BEFORE], "liblegacy.so"), "Legacy 1.0.0 removed");
    for (item_id id = 0; id < builds[AFTER]->file_count; id++) {
        entity_id file = build_item(builds[AFTER], id)->entity;
        struct text path = {0};
        name_write(builds[AFTER], file, NAME_FULL, &path);
        uint32_t index = input_changes_entity(&changes, builds[AFTER], file);
        cr_expect_str_eq(index == NO_CHANGE ? "none" : changes.all.at[index].text,
                         change_of(&changes, builds[AFTER], text_string(&path)));
        text_free(&path);
    }
    input_changes_free(&changes);
    comparison_release(comparison);
    EACH_SIDE(side)
        build_release(builds[side]);
}

Test(package_inputs, are_left_out_with_a_note_if_the_file_is_damaged)
{
    make_folders();
    shell("head -c 900 deps/after.deps.json >$T/after/Shop.deps.json");
    cr_expect_eq(sheet_value(sheet_of("list $T/after"), "Shop.deps.json", "size"), 900);
    struct run run = shell("whybig report $T/before $T/after");
    cr_expect_eq(run.status, 0);
    expect_in(run.out, "Shop.deps.json: line ");
    cr_expect_null(strstr(run.out, "Inputs that changed"));
    expect_refusal("whybig list $T/after --by package", "grouping by package needs");
}

Test(package_rows, have_what_only_each_direct_package_brings)
{
    make_folders();
    struct sheet sheet = sheet_of("list $T/after --by package --depth 2");
    cr_expect_eq(sheet_value(sheet, "Store", "size"), size_of("il/Odd.dll") + 1200);
    cr_expect_eq(sheet_value(sheet, "Store", "depth"), 1);
    cr_expect_eq(sheet_value(sheet, "Store.Native", "size"), 1200);
    cr_expect_eq(sheet_value(sheet, "Store.Native", "depth"), 2);
    /* Another project asks for the French resources itself. */
    cr_expect_eq(sheet_value(sheet, "Words", "size"), 30);
    cr_expect_eq(sheet_value(sheet, "Words.fr", "size"), 40);
    cr_expect_eq(sheet_value(sheet, "Words.fr", "depth"), 1);
    cr_expect_eq(sheet_value(sheet, "(shared by packages)", "size"), 500);
    cr_expect_eq(sheet_value(sheet, "(framework)", "size"), 9000);
    cr_expect_eq(sheet_value(sheet, "(own code)", "size"), SHOP);
    cr_expect_eq(sheet_number(sheet, 0, "size"), size_of("$T/after"));
}

Test(package_rows, compare_two_builds)
{
    make_folders();
    struct sheet sheet = sheet_of("list $T/before $T/after --by package");
    cr_expect_eq(sheet_value(sheet, "Store", "delta"), 200);
    cr_expect_eq(sheet_value(sheet, "Charts", "delta"), 700);
    cr_expect_eq(sheet_value(sheet, "Legacy", "delta"), -60);
}

Test(package_rows, keep_a_package_in_one_place_when_it_moves)
{
    make_folders();
    shell(
        "rm $T/after/libstore.so; sed 's/\"Shop.Core\": /\"Store.Native\": /' deps/after.deps.json"
        " >$T/after/Shop.deps.json");
    struct sheet sheet = sheet_of("list $T/before $T/after --by package");
    cr_expect_eq(sheet_value(sheet, "Store.Native", "delta"), -1000);
    cr_expect_eq(sheet_value(sheet, "Store.Native", "depth"), 1);
}

/* Makes Shop's regular expressions the one assembly of a package that a metapackage needs. */
static void make_native_aot(void)
{
    shell("cp -R shop-regex $T/aot; cp deps/project.assets.json $T/aot");
}

Test(package_rows, of_native_aot_are_named_after_a_metapackage)
{
    make_native_aot();
    struct sheet sheet = sheet_of("list $T/aot --by package --depth 2");
    int64_t size = size_of("$T/aot --select System.Text.RegularExpressions");
    cr_expect_eq(sheet_value(sheet, "Patterns", "size"), size);
    cr_expect_eq(sheet_value(sheet, "Patterns.Core", "depth"), 2);
    cr_expect_eq(sheet_value(sheet, "(own code)", "size"), size_of("$T/aot --select Shop"));
    expect_same("whybig saves Patterns $T/aot --format csv | sed 1,2d",
                "whybig saves System.Text.RegularExpressions $T/aot --format csv | sed 1,2d");
}

Test(package_names, mean_what_would_go_with_the_packages)
{
    make_folders();
    int64_t store = size_of("il/Odd.dll") + 1200;
    cr_expect_eq(size_of("$T/after --select package:store"), store);
    cr_expect_eq(size_of("$T/after --select Store.Native"), 1200);
    cr_expect_eq(size_of("$T/after --select 'package:Words.*'"), 70);
    cr_expect_eq(size_of("$T/after --select 'package:[SW]*'"), store + 70 + 500);
    cr_expect_eq(sheet_number(sheet_of("list $T/before $T/after --select Legacy"), 0, "delta"),
                 -60);
    cr_expect_eq(shell("whybig report $T/after --budget Charts=700").status, 0);
    cr_expect_eq(shell("whybig report $T/after --budget Charts=699").status, 1);
    expect_refusal("whybig list $T/after --select package:Shop", "nothing in");
}

Test(package_names, come_after_every_other_name)
{
    make_folders();
    shell("printf 12345 >$T/after/Charts");
    cr_expect_eq(size_of("$T/after --select Charts"), 5);
    cr_expect_eq(size_of("$T/after --select package:Charts"), 700);
}

Test(package_names, are_refused_if_a_build_does_not_list_its_packages)
{
    make_folders();
    shell("rm $T/before/Shop.deps.json");
    expect_refusal("whybig list $T/before $T/after --select Store.Native", "before does not list");
    expect_refusal("whybig report $T/before --budget package:Store=1", "before does not list");
}

Test(package_chains, go_from_a_file_to_the_project)
{
    make_folders();
    cr_expect_str_eq(
        shell("whybig why libstore.so $T/after --format csv | tr -d '\\r' | cut -d, -f3").out,
        "name\nlibstore.so\ncomes with package Store.Native 2.0.0\n"
        "needed by package Store.Core 2.0.0\nneeded by package Store 2.0.0\n"
        "referenced by project Shop\n");
    expect_in(shell("whybig why libcommon.so $T/after").out, "needed by package Words 3.1.0");
    expect_in(shell("whybig why liblegacy.so $T/before $T/after").out, "package Legacy 1.0.0");
}

Test(package_inputs, survive_a_pack_which_has_no_hashes)
{
    make_folders();
    make_native_aot();
    expect_same(
        "whybig pack $T/after --output $T/p.tar.zst && whybig list $T/p.tar.zst --by package"
        " --depth 9 --format csv",
        "whybig list $T/after --by package --depth 9 --format csv");
    cr_expect_str_eq(shell("zstd -dc $T/p.tar.zst | grep -ac hunter2").out, "0\n");
    expect_same("whybig pack $T/aot --output $T/q.tar.zst && whybig list $T/q.tar.zst --by package"
                " --depth 2 --format csv",
                "whybig list $T/aot --by package --depth 2 --format csv");
}
