/* Native AOT programs with no symbols. The right answers are in testdata/source/make-stripped.py.
 */
#include "tests/support/shell.h"

static const char *const programs[] = {"aot/tables/after/App", "aot/tables/windows/App.exe"};

Test(stripped, methods_have_their_names_and_their_parts)
{
    for (const char *const *path = programs; path < programs + COUNT_OF(programs); path++) {
        struct sheet sheet = sheet_of("list %s", *path);
        cr_expect_eq(sheet_value(sheet, "App.Program.Main(string[])", "code"), 100);
        cr_expect_eq(sheet_value(sheet, "App.Program.Main(string[])", "padding"), 12);
        cr_expect_eq(sheet_value(sheet, "App.Program.Main(string[])", "stack_trace"), 13);
        cr_expect_eq(sheet_value(sheet, "App.Program.Count<>(Span<U>, ref int)", "code"), 32);
        cr_expect_eq(sheet_sum(sheet, "self"), sheet_number(sheet, 0, "size"));
    }
}

Test(stripped, the_invoke_map_names_a_method_and_its_handler_goes_with_it)
{
    for (const char *const *path = programs; path < programs + COUNT_OF(programs); path++) {
        struct sheet sheet = sheet_of("list %s", *path);
        cr_expect_eq(sheet_value(sheet, "App.Cat.Speak(string)", "code"), 52);
        cr_expect_eq(sheet_value(sheet, "App.Cat.Speak(string)", "eh_info"), 16);
        cr_expect_not(sheet_has(sheet, "Methods with no name"));
    }
}

Test(stripped, resources_literals_and_native_code_have_rows)
{
    for (const char *const *path = programs; path < programs + COUNT_OF(programs); path++) {
        struct sheet sheet = sheet_of("list %s", *path);
        cr_expect_eq(sheet_value(sheet, "words.txt", "data"), 300);
        cr_expect(sheet_has(sheet, "\"hello all\""));
        /* Pack calls two functions, which use a pointer and the table that it points to. */
        sheet = sheet_of("list %s --select 'Zip (native)'", *path);
        cr_expect_eq(sheet_sum(sheet, "code"), 48 + 208);
        cr_expect_eq(sheet_sum(sheet, "data"), 8 + 512);
    }
}

Test(stripped, windows_unwind_data_and_relocations_have_owners)
{
    struct sheet sheet = sheet_of("list aot/tables/windows/App.exe");
    cr_expect_eq(sheet_value(sheet, "Zip.Packer.Pack()", "unwind"), 12 + 8);
    cr_expect_eq(sheet_value(sheet, "\"hello all\"", "tables"), 2);
}

Test(stripped, sections_keep_their_sizes)
{
    struct sheet sheet = sheet_of("list aot/tables/after/App --by source --depth 1");
    cr_expect_eq(sheet_value(sheet, "__managedcode", "size"), 112 + 64 + 32 + 80);
}

Test(stripped, an_mstat_has_owners_through_the_tables)
{
    struct sheet causes = sheet_of("causes aot/tables/before aot/tables/after --depth 1");
    expect_in(sheet_cell(causes, 1, "name"), "Program.Main");
    cr_expect_gt(sheet_number(causes, 1, "delta"), 72 + 48 + 208 + 512 + 300, "with native code");
    static const char *const folders[] = {"aot/tables/after", "aot/tables/windows"};
    for (size_t i = 0; i < 2; i++) {
        struct sheet sheet = sheet_of("list %s", folders[i]);
        cr_expect_not(sheet_has(sheet, "Not in the mstat"));
        cr_expect_eq(sheet_value(sheet, "App.Cat.Speak()", "code"), 52);
        cr_expect_eq(sheet_value(sheet, "App.Cat.Speak()", "eh_info"), 16);
        cr_expect(sheet_has(sheet, "\"hello\""));
    }
}

Test(stripped, an_mstat_whose_methods_do_not_fit_is_counted_by_sections)
{
    /* The last method's record is made to begin outside the managed code. */
    shell("mkdir $T/a; cp aot/tables/windows/App.* $T/a; python3 -c \"import sys; d = "
          "bytearray(open(sys.argv[1], 'rb').read()); "
          "at = d.index(b'.pdata') + 8; size, start = (int.from_bytes(d[i:i + 4], 'little') for i "
          "in (at, at + 4)); "
          "d[start + size - 12:start + size - 8] = bytes(4); open(sys.argv[1], 'wb').write(d)\" "
          "$T/a/App.exe");
    cr_expect(sheet_has(sheet_of("list $T/a"), "Not in the mstat"));
    expect_in(shell("whybig list $T/a").out, "do not fit");
}

Test(stripped, two_builds_are_compared_on_what_both_have)
{
    expect_same("whybig list aot/tables/before aot/tables/after/App --format csv",
                "whybig list aot/tables/before/App aot/tables/after/App --format csv");
    shell("mkdir $T/bare; cp aot/after/App $T/bare");
    cr_expect_eq(sheet_of("list aot/after/App $T/bare/App").rows, 1);
    struct sheet sheet = sheet_of("list aot/tables/after/App aot/tables/nostack/App");
    cr_expect_eq(sheet_number(sheet, 0, "removed"), 0);
    cr_expect_lt(sheet_value(sheet, "Methods with no name", "delta"), 0);
    expect_in(shell("whybig list aot/tables/nostack/App").out, "StackTraceSupport=false");
}

Test(stripped, a_program_opens_inside_a_bundle)
{
    shell("for b in before after nostack; do mkdir $T/$b; cp aot/tables/$b/App budgets.txt $T/$b; "
          "done");
    cr_expect_eq(
        sheet_value(sheet_of("list $T/before $T/after --select App"), "words.txt", "delta"), 332);
    cr_expect_eq(shell("whybig report $T/after --budget Zip.Packer=0B").status, 1);
    expect_refusal("whybig report $T/nostack --budget Zip.Packer=0B", "needs symbols");
    expect_refusal("whybig report $T/after --budget tally_words=0B", "needs symbols");
    cr_expect_not(sheet_has(sheet_of("list $T/after $T/nostack --select App"), "Zip.Packer.Pack()"),
                  "it is compared whole");
}

Test(stripped, code_names_the_methods_that_it_calls)
{
    for (const char *const *path = programs; path < programs + COUNT_OF(programs); path++)
        expect_in(shell("whybig code Program.Main %s", *path).out, "call Cat.Speak(string)");
    expect_in(shell("whybig code Program.Main aot/tables/windows").out, "call Cat.Speak()");
}
