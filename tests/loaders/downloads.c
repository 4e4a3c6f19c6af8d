/* What a bundle's figures mean: what is downloaded, what moved, and what compression saves. */
#include "tests/support/shell.h"

#define AS_CSV " --format csv"
#define PACKED " --measure packed"

static int64_t number_from(const char *command)
{
    return strtoll(shell("%s", command).out, NULL, 10);
}

static int64_t total(struct sheet sheet)
{
    return sheet_number(sheet, 0, "size");
}

Test(downloads, a_package_is_measured_as_it_is_downloaded)
{
    int64_t size = file_size("packages/new.apk");
    for (const char *const *options =
             (const char *const[]){"", "--depth 20", "--by assembly", "--by kind", NULL};
         *options; options++)
        cr_expect_eq(
            sheet_sum(sheet_of("list packages/new.apk --measure packed %s", *options), "self"),
            size);
    cr_expect_eq(shell("whybig report packages/new.apk --budget %lld", (long long)size).status, 0);
    cr_expect_eq(shell("whybig report packages/new.apk --budget %lld", (long long)size - 1).status,
                 1);
    cr_expect_eq(
        shell("whybig report packages/new.apk --budget %lld --measure file", (long long)size)
            .status,
        1);
    cr_expect_eq(sheet_value(sheet_of("report packages/old.apk packages/new.apk --budget +1MB"),
                             "'+1MB", "delta"),
                 size - file_size("packages/old.apk"));
    expect_refusal("whybig list tiny/after --measure packed", "needs a package");
}

Test(downloads, a_budget_may_name_files_or_a_group)
{
    int64_t packed = number_from(
        "python3 -c \"import zipfile; print(sum(m.compress_size for m in "
        "zipfile.ZipFile('packages/new.apk').infolist() if m.filename.endswith('.so')))\"");
    struct sheet sheet = sheet_of("report packages/new.apk --budget '*.so=1MB' --budget "
                                  "'lib/*/libaot-*=1MB' --group 'libs=\\.so$' --budget libs=1MB");
    cr_expect(sheet_value(sheet, "*.so=1MB", "size") == packed &&
              sheet_value(sheet, "libs=1MB", "size") == packed);
    cr_expect_lt(sheet_value(sheet, "lib/*/libaot-*=1MB", "size"),
                 file_size("packages/libaot-Shop.dll.so"));
    expect_in(shell("whybig report packages/new.apk --budget Shop.Cart=1MB").out, "(unpacked)");
    expect_refusal("whybig report packages/new.apk --budget '*.png=1MB'", "nothing in");
}

Test(downloads, a_site_counts_each_asset_once)
{
    int64_t served =
        number_from("cat packages/site/index.html packages/site/_framework/*.br | wc -c");
    cr_expect_eq(sheet_sum(sheet_of("list packages/site --measure packed --depth 9"), "self"),
                 served);
    cr_expect_eq(sheet_value(sheet_of("report packages/site --budget 1MB"), "1MB", "size"), served);
    expect_same("whybig list il/Shop.abc123xyz0.wasm --select Cart.Total" AS_CSV
                " | cut -d , -f 5-7",
                "whybig list packages/site --select Cart.Total" AS_CSV " | cut -d , -f 5-7");
    for (const char *const *ending = (const char *const[]){"br", "gz", NULL}; *ending; ending++)
        cr_expect(sheet_has(sheet_of("list packages/site/_framework/*.%s", *ending),
                            "Shop.Cart.Total()"));
}

/* The same two images, linked as on iOS, before and after a stub is put first. */
static void make_app_bundle(void)
{
    shell(
        "mkdir -p $T/in/base/lib/x86 $T/in/base/lib/arm64-v8a $T/in/maps/lib/x86 "
        "$T/in/BUNDLE-METADATA; cp budgets.txt $T/in/BundleConfig.pb; "
        "cp il/Odd.dll $T/in/base/lib/arm64-v8a/libodd.so; "
        "cp il/Odd.dll $T/in/BUNDLE-METADATA/proguard.map; "
        "cp il/Odd.dll $T/in/base/lib/x86/libodd.so; cp budgets.txt $T/in/maps/lib/x86/libmaps.so; "
        "cd $T/in; python3 -m zipfile -c ../App.aab *");
}

Test(downloads, an_app_bundle_counts_its_largest_abi_and_no_metadata)
{
    make_app_bundle();
    struct sheet sheet = sheet_of("list $T/App.aab" PACKED);
    int64_t unsent = sheet_value(sheet, "base/lib/arm64-v8a", "size") +
                     sheet_value(sheet, "BUNDLE-METADATA", "size");
    cr_expect_gt(unsent, 0);
    cr_expect_eq(total(sheet), file_size("$T/App.aab") - unsent);
    cr_expect_eq(sheet_value(sheet, "Not sent to a device", "size"), -unsent);
    shell("whybig pack $T/App.aab --output $T/App.whybig");
    cr_expect_eq(total(sheet_of("list $T/App.whybig" PACKED)), total(sheet));
}

Test(downloads, a_ban_holds_on_an_abi_that_is_not_counted)
{
    make_app_bundle();
    cr_expect_eq(shell("whybig report $T/App.aab --budget base/lib/arm64-v8a=0B").status, 1);
}

Test(downloads, an_apk_counts_every_abi)
{
    make_app_bundle();
    shell("cd $T/in; rm BundleConfig.pb; python3 -m zipfile -c ../App.apk *");
    cr_expect_eq(total(sheet_of("list $T/App.apk" PACKED)), file_size("$T/App.apk"));
}

Test(downloads, a_compressed_tar_packs_to_its_size)
{
    shell("mkdir $T/package; cp il/Odd.dll budgets.txt $T/package; gzip -k $T/package/Odd.dll; "
          "cd $T; tar -czf tool.tgz package; whybig pack tool.tgz --output tool.whybig");
    cr_expect_eq(total(sheet_of("list $T/tool.tgz" PACKED)), file_size("$T/tool.tgz"));
    cr_expect_eq(total(sheet_of("list $T/tool.whybig" PACKED)), file_size("$T/tool.tgz"));
    struct run run = shell("whybig report $T/tool.tgz --budget Odd.dll=1MiB" PACKED);
    expect_in(run.out, "(unpacked)");
}

static void make_moved_pair(void)
{
    shell("mkdir -p $T/a/tools/net10.0/de $T/a/tools/net10.0/fr $T/b/any/de $T/b/any/fr; "
          "cp budgets.txt $T/a; cp budgets.txt $T/b; "
          "cp trimmed-base/Shop.dll $T/a/tools/net10.0; cp trimmed-regex/Shop.dll $T/b/any; "
          "echo ja >$T/a/tools/net10.0/de/words; echo ja, nein >$T/b/any/de/words; "
          "echo oui >$T/a/tools/net10.0/fr/words; echo oui >$T/b/any/fr/words; "
          "echo gone >$T/a/tools/net10.0/old.txt");
}

Test(downloads, files_that_moved_pair_up)
{
    make_moved_pair();
    struct sheet sheet = sheet_of("list $T/a $T/b");
    cr_expect_eq(sheet_value(sheet, "any/Shop.dll", "before"), file_size("trimmed-base/Shop.dll"));
    cr_expect_eq(sheet_value(sheet, "any/de/words", "delta"), (int64_t)strlen(", nein"));
    cr_expect_not(sheet_has(sheet, "any/fr/words"));
    cr_expect_eq(sheet_value(sheet, "tools", "delta"), -(int64_t)strlen("gone\n"));
    expect_in(shell("whybig list $T/a $T/b").out,
              "any/Shop.dll was tools/net10.0/Shop.dll, and 2 more moved");
}

Test(downloads, a_budget_follows_a_file_that_moved)
{
    make_moved_pair();
    cr_expect_eq(shell("whybig report $T/a $T/b --budget any/de/words=+6B").status, 0);
    cr_expect_eq(shell("whybig report $T/a $T/b --budget any/de/words=+5B").status, 1);
}

Test(downloads, a_file_with_two_likely_successors_has_not_moved)
{
    shell("mkdir -p $T/a/x $T/b/y $T/b/z; cp budgets.txt $T/a; cp budgets.txt $T/b; "
          "echo 1 >$T/a/x/f; echo 1 >$T/b/y/f; echo 1 >$T/b/z/f");
    struct sheet sheet = sheet_of("list $T/a $T/b");
    cr_expect(sheet_value(sheet, "x/f", "delta") == -2 && sheet_value(sheet, "y/f", "delta") == 2);
}

Test(downloads, savings_by_compression_are_one_last_row)
{
    static const char *const lists[] = {"--by flat", "--by namespace",
                                        "--by assembly --measure packed"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        struct sheet sheet = sheet_of("list packages/new.apk --depth 1 %s", lists[i]);
        cr_expect_eq(sheet_row(sheet, "Saved by compression"), sheet.rows - 1, "%s", lists[i]);
        for (size_t row = 0; row + 1 < sheet.rows; row++)
            cr_expect_geq(sheet_number(sheet, row, "size"), 0, "%s", lists[i]);
    }
}

static void make_loose_apk(void)
{
    shell("mkdir -p $T/in/assemblies; cp trimmed-regex/Shop.dll il/Odd.dll $T/in/assemblies; "
          "cp budgets.txt $T/in; cd $T/in; python3 -m zipfile -c ../loose.apk *");
}

Test(downloads, an_assembly_has_the_same_items_in_a_store_as_beside_it)
{
    make_loose_apk();
    struct sheet sheet = sheet_of("list $T/loose.apk packages/old.apk --by flat");
    cr_expect_gt(sheet_value(sheet, "#GUID", "before"), 0);
    for (size_t row = 0; row < sheet.rows; row++)
        if (strcmp(sheet_cell(sheet, row, "name"), "#GUID") == 0)
            cr_expect_eq(sheet_number(sheet, row, "delta"), 0);
}

Test(downloads, an_assembly_has_the_packed_bytes_of_an_uncompressed_store)
{
    struct sheet stored = sheet_of("list packages/old.apk --by assembly --depth 1");
    cr_expect_eq(sheet_value(stored, "Odd", "packed"), file_size("il/Odd.dll"));
    struct sheet deflated = sheet_of("list packages/new.apk --by assembly --depth 1");
    cr_expect_str_empty(sheet_cell(deflated, sheet_row(deflated, "Shop"), "packed"));
}
