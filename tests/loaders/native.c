#include "tests/support/shell.h"

Test(native, sizes_sum_to_the_file_in_every_format)
{
    static const char *const files[][2] = {
        {"native/elf/App", "App.Program.Main"},
        {"native/other/app.o", "WKS::gc_heap::plan_phase(int)"},
        {"native/other/libapp.a", "App.Program.Main"},
        {"native/other/macho.o", "App.Program.Main"},
        {"native/ios/Shop.app/Shop", "Shop.Cart.Add(string, int)"},
        {"native/other/universal", "x86_64"},
        {"native/other/mono.wasm", "Shop.Validator.IsName(string)"},
        {"native/other/app.exe", ".rdata"},
        {"il/Odd.dll", "Odd.Shapes.Over<>(T[][])"},
        {"il/Shop.abc123xyz0.wasm", "Shop.Cart.Total()"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct sheet sheet = sheet_of("list %s", files[i][0]);
        cr_expect_eq(sheet_sum(sheet, "self"), file_size(files[i][0]), "%s", files[i][0]);
        cr_expect(sheet_has(sheet, files[i][1]), "%s", files[i][0]);
    }
}

Test(native, unwind_data_stays_with_its_method)
{
    struct sheet sheet = sheet_of("list native/elf/App --select Program.Main --by source");
    cr_expect(sheet_has(sheet, ".text") && sheet_has(sheet, ".eh_frame"));
    cr_expect(sheet_value(sheet, ".eh_frame_hdr", "size") == 8 &&
              sheet_number(sheet, 0, "items") == 1);
    cr_expect_eq(sheet_value(sheet_of("list native/elf/App --vm"), "zeroes", "size"), 4096);
}

Test(native, debug_files_are_found_named_and_checked)
{
    expect_in(shell("cp native/elf/App native/ios/Shop.app/Shop $T && whybig list $T/App").out,
              "--debug-file");
    expect_same("whybig list native/elf/App --format csv",
                "whybig list $T/App --debug-file native/elf/App.dbg --format csv");
    cr_expect(
        sheet_has(sheet_of("list $T/Shop --debug-file native/ios/Shop.app.dSYM"), "Shop.Cart.Add"));
    expect_refusal("whybig list $T/App --debug-file native/other/app.o", "from another build");
    expect_refusal("whybig list $T/Shop --debug-file native/other/macho.o", "from another build");
    expect_refusal("whybig list $T/Shop --debug-file bloaty", "neither a file nor a .dSYM");
    expect_in(shell("cp native/other/app.o $T/App.dbg && whybig list $T/App").out, "Not used");
}

/* The size of a method's IL, which `--by kind` has under "Methods". */
static int64_t il_size(const char *assembly, const char *method)
{
    struct sheet sheet = sheet_of("list %s --select '%s' --by kind --depth 1", assembly, method);
    return sheet_value(sheet, "Methods", "size");
}

Test(assembly, has_rows_for_il_data_resources_and_metadata)
{
    struct sheet sheet = sheet_of("list trimmed-regex/Shop.dll");
    cr_expect_eq(il_size("trimmed-regex/Shop.dll", "Shop.Item..ctor(string, int)"), 22);
    cr_expect_eq(il_size("trimmed-regex/Shop.dll", "Shop.Item.get_Name()"), 8);
    cr_expect(sheet_has(sheet, "Assembly table") && sheet_has(sheet, "#Strings") &&
              sheet_has(sheet, "CLI header"));
    sheet = sheet_of("list il/Odd.dll --by kind --depth 1");
    cr_expect_eq(sheet_value(sheet, "Field data", "size"), 48);
    cr_expect_gt(sheet_value(sheet, "Resources", "size"), 300);
    cr_expect(il_size("native/other/shared-body.dll", "get_Name") == 8 &&
              il_size("native/other/shared-body.dll", "get_Cents") == 0);
    expect_in(shell("whybig list native/other/shared-body.dll --select get_Cents").out,
              "shares another's body");
}

Test(assembly, the_trimmer_log_explains_methods_in_both_forms)
{
    struct sheet xml = sheet_of("why Validator.IsName trimmed-regex");
    struct sheet dgml =
        sheet_of("why Validator.IsName trimmed-regex --graph graphs/trimmed-regex.dgml");
    cr_expect_str_eq(sheet_cell(xml, 1, "name"), "Shop.Cart.Add(string, int)");
    cr_expect_str_eq(sheet_cell(dgml, 1, "reason"), "DirectCall");
    expect_in(sheet_cell(xml, xml.rows - 1, "name"), "Assembly:Shop");
    struct sheet alone = sheet_of("why Regex.IsMatch graphs/trimmed-regex.dgml");
    cr_expect_str_eq(sheet_cell(alone, 0, "name"),
                     "System.Text.RegularExpressions.Regex.IsMatch(string, string)");
    cr_expect_not(sheet_has(sheet_of("list trimmed-regex"), "linker-dependencies.xml"));
    expect_same("whybig why Validator.IsName trimmed-regex --format csv",
                "mkdir $T/a && cp trimmed-regex/Shop.dll $T/a && { cat trimmed-regex/*.xml; echo "
                "'stale\" <edge b=\"'; } | gzip >$T/a/linker-dependencies.xml.gz && whybig why "
                "Validator.IsName $T/a --format csv");
    expect_refusal("whybig why Main tiny/after --graph graphs/trimmed-regex.dgml",
                   "goes with IL assemblies");
}

Test(assembly, a_mono_symbol_leads_to_its_il_method)
{
    shell("cp native/other/mono.wasm trimmed-regex/* $T");
    struct sheet sheet = sheet_of("why Shop_Shop_Validator_IsName_string $T");
    cr_expect_str_eq(sheet_cell(sheet, 1, "name"), "Shop.Cart.Add(string, int)");
}
