#include "tests/support/shell.h"

#define AS_CSV " --format csv"
#define ADD "Shop.Cart.Add(string, int)"

Test(packages, containers_open_to_methods_and_sum_to_their_files)
{
    static const char *const files[] = {"single/elf",           "single/pe",       "single/macho",
                                        "libassembly-store.so", "assemblies.blob", "zstd-3.blob",
                                        "zstd-4.blob"};
    int64_t body = sheet_value(sheet_of("list trimmed-regex/Shop.dll"), ADD, "size");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        shell("rm -rf $T/in; mkdir $T/in; cp packages/%s budgets.txt $T/in", files[i]);
        struct sheet alone = sheet_of("list packages/%s --depth 20", files[i]);
        struct sheet nested = sheet_of("list $T/in --depth 20");
        int64_t size = strtoll(shell("wc -c <packages/%s", files[i]).out, NULL, 10);
        cr_expect(sheet_sum(alone, "self") == size && sheet_number(alone, 0, "size") == size, "%s",
                  files[i]);
        cr_expect_eq(sheet_sum(nested, "self"), size + file_size("budgets.txt"), "%s", files[i]);
        cr_expect(sheet_value(alone, ADD, "size") == body &&
                      sheet_value(nested, ADD, "size") == body,
                  "%s", files[i]);
    }
    cr_expect_eq(sheet_value(sheet_of("list packages/single/elf"), "de/Shop.dll", "size"),
                 file_size("trimmed-regex/Shop.dll"));
    expect_in(shell("whybig list packages/single/pe --depth 2").out, "sizes are unpacked sizes");
}

Test(packages, a_size_that_is_only_claimed_is_refused)
{
    expect_refusal("whybig list packages/single/claims-4GiB", "its index does not fit it");
    expect_refusal("whybig list packages/claims-2GiB.dll", "claims a size");
    expect_refusal("head -c 9000 packages/assemblies.blob >$T/cut; whybig list $T/cut",
                   "cut short");
    expect_refusal(
        "head -c 900 packages/site/_framework/*.br >$T/a.wasm.br; whybig list $T/a.wasm.br",
        "cut short");
    struct run run = shell(
        "mkdir $T/in; cp packages/claims-2GiB.dll budgets.txt $T/in; whybig list $T/in --depth 3");
    expect_in(run.out, "Not opened");
}

/* In the image, the method of row n has 4n bytes. */
Test(packages, a_stripped_mono_image_has_the_sizes_that_its_symbols_give)
{
    static const struct {
        const char *symbol, *name;
    } methods[] = {{"row1", "Shop.Item..ctor(string, int)"},
                   {"row10", ADD},
                   {"row16", "Shop.Program.Main(string[])"}};
    struct sheet symbols = sheet_of("list packages/with-symbols.so");
    for (const char *const *apk = (const char *const[]){"old", "new", NULL}; *apk; apk++) {
        struct sheet image = sheet_of("list packages/%s.apk --select libaot-Shop.dll.so", *apk);
        for (size_t i = 0; i < COUNT_OF(methods); i++)
            cr_expect_eq(sheet_value(image, methods[i].name, "size"),
                         sheet_value(symbols, methods[i].symbol, "size"));
        cr_expect_not(sheet_has(image, "Shop.Item.get_Name()"));
        cr_expect_eq(sheet_value(image, "Instantiations and wrappers", "size"), 4L * (17 + 18));
        cr_expect(sheet_value(image, "PLT stubs", "size") == 48 &&
                  sheet_value(image, "blob", "size") == 100);
        cr_expect_eq(sheet_sum(image, "self"), file_size("packages/libaot-Shop.dll.so"));
    }
}

Test(packages, a_mono_image_is_never_named_by_guessing)
{
    struct run run = shell("whybig list packages/future.so");
    expect_in(run.out, "format 999 is left whole");
    cr_expect_null(strstr(run.out, "PLT stubs"));
    struct sheet other = sheet_of("list packages/libaot-Shop.dll.so --assemblies trimmed-base");
    cr_expect(sheet_has(other, "Methods whose assembly was not found") && !sheet_has(other, ADD));
}

Test(packages, ready_to_run_methods_have_the_sizes_in_the_compilers_map)
{
    for (const char *const *name = (const char *const[]){"x64", "arm64", "composite", NULL}; *name;
         name++) {
        struct sheet sheet =
            sheet_of("list precompiled/%s --by kind --select 'Precompiled code'", *name);
        int64_t found = 0;
        for (size_t row = 0; row < sheet.rows; row++)
            found += strcmp(sheet_cell(sheet, row, "kind"), "method") == 0
                         ? sheet_number(sheet, row, "self")
                         : 0;
        int64_t expected = 0;
        for (char *line = (char *)shell("cat precompiled/%s.sizes", *name).out; *line;
             line = strchr(line, '\n') + 1) {
            int64_t size = strtoll(line, &line, 16);
            expected += size;
            if (bytes_has_prefix(bytes_of(line), " Odd_Odd_Program__Main\n"))
                cr_expect_eq(sheet_value(sheet, "Odd.Program.Main(string[])", "size"), size);
        }
        cr_expect(expected > 0 && found == expected, "%s: %lld", *name, (long long)found);
    }
}

/* Opened alone, it reads the assemblies beside it; in a whole bundle, it borrows the bundle's. */
Test(packages, a_composite_image_has_the_same_methods_either_way)
{
    struct sheet alone = sheet_of("list precompiled/composite --select Odd.r2r.dll");
    struct sheet whole =
        sheet_of("list precompiled/composite --by kind --select 'Precompiled code'");
    const char *method = "Odd.Program.Main(string[])";
    cr_expect_gt(sheet_value(alone, method, "size"), 0);
    cr_expect_eq(sheet_value(alone, method, "size"), sheet_value(whole, method, "size"));
}

Test(packages, stripped_wasm_takes_its_names_from_the_file_beside_it)
{
    struct sheet sheet = sheet_of("list packages/wasm --depth 9");
    cr_expect(sheet_value(sheet, "System.Math.Abs", "size") == 5 &&
              sheet_value(sheet, "icu::open(int)", "size") == 7);
    struct run run =
        shell("cp packages/wasm/*.wasm $T/dotnet.native.wasm; sed '$d' packages/wasm/*.symbols "
              ">$T/dotnet.native.js.symbols; whybig list $T/dotnet.native.wasm");
    expect_in(run.out, "from another build");
    cr_expect_null(strstr(run.out, "Math"));
}

Test(packages, an_assembly_is_one_row_across_files)
{
    shell("cp -R packages/libaot-Shop.dll.so trimmed-regex/Shop.dll $T; head -c 500 /dev/zero "
          ">$T/Shop.aotdata.arm64; head -c 70 /dev/zero >$T/Xamarin.iOS.aotdata.arm64");
    struct sheet sheet = sheet_of("list $T --by assembly --depth 2");
    cr_expect_eq(sheet_value(sheet, "Shop", "size"), 500 + file_size("trimmed-regex/Shop.dll") +
                                                         file_size("packages/libaot-Shop.dll.so"));
    cr_expect_eq(sheet_value(sheet, "IL and metadata", "size"),
                 file_size("trimmed-regex/Shop.dll"));
    cr_expect_eq(sheet_value(sheet_of("list $T --select Xamarin.iOS"), "Microsoft.iOS", "size"),
                 70);
    expect_in(shell("whybig report packages/old.apk packages/site").out, "Assemblies that changed");
}

Test(packages, an_assembly_pairs_across_a_blazor_upgrade)
{
    shell("mkdir -p $T/a/_framework; cp trimmed-regex/Shop.dll $T/a/_framework; cp "
          "packages/site/index.html $T/a");
    struct sheet sheet = sheet_of("list $T/a packages/site");
    cr_expect_eq(sheet_value(sheet, "_framework/Shop.abc123xyz0.wasm", "before"),
                 file_size("trimmed-regex/Shop.dll"));
    cr_expect_not(sheet_has(sheet, "_framework/Shop.dll"));
}

Test(packages, a_project_opens_its_trimmed_output)
{
    shell("mkdir -p $T/p/obj/Release/net10.0/linux-x64/linked; cp trimmed-regex/* "
          "$T/p/obj/*/*/*/linked; : >$T/p/Shop.csproj; : "
          ">$T/p/obj/Release/net10.0/linux-x64/linked/Link.semaphore");
    expect_same("whybig causes trimmed-base trimmed-regex" AS_CSV,
                "whybig causes trimmed-base $T/p" AS_CSV);
    expect_refusal("cp -R $T/p/obj/Release $T/p/obj/Debug; whybig list $T/p", "holds 2 builds");
}

Test(packages, causes_cover_native_code)
{
    shell("cp -R trimmed-regex $T/new; cp packages/libaot-Shop.dll.so $T/new");
    int64_t il = sheet_number(sheet_of("list trimmed-regex --select Validator.IsName"), 0, "size");
    struct sheet chain = sheet_of("why Validator.IsName $T/new");
    cr_expect(sheet_has(chain, ADD));
    cr_expect_eq(sheet_number(sheet_of("list $T/new --select Validator.IsName"), 0, "size"),
                 il + 52);
}

Test(ios, symbols_go_to_their_images_and_stubs_pair)
{
    struct sheet sheet = sheet_of("list native/linked/before");
    cr_expect_not(sheet_has(sheet, "Mono runtime and native code"));
    cr_expect_eq(sheet_value(sheet, "aot-instances", "size"), 16 + 40 + 12 + 24);
    cr_expect_eq(sheet_value(sheet, "Shop.Cart.Total", "size"), 32 + 12);
    sheet = sheet_of("list native/linked/before native/linked/after --by kind --select Stubs");
    cr_expect(sheet_number(sheet, 0, "added") == 1 && sheet_number(sheet, 0, "removed") == 0);
}
