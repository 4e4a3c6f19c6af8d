/* testdata/source/make-executables.py chose every size that is expected here. */
#include "tests/support/shell.h"

#include <sys/stat.h>

static int64_t size_of(const char *path)
{
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    return status.st_size;
}

struct part {
    const char *name, *column;
    int64_t size;
};

static void expect_parts(const char *build, const struct part *parts)
{
    struct sheet sheet = sheet_of("list %s", build);
    for (; parts->name; parts++)
        cr_expect_eq(sheet_value(sheet, parts->name, parts->column), parts->size,
                     "%s: %s of %s is %ld", build, parts->column, parts->name,
                     sheet_value(sheet, parts->name, parts->column));
}

/* Changes the bytes at an offset from where `mark` first is in a copy of a build, in $T/b. */
static void damage(const char *build, const char *mark, int offset, const char *bytes)
{
    cr_assert_eq(shell("rm -rf $T/b && cp -R aot/%s $T/b && python3 -c 'import sys; d = "
                       "bytearray(open(sys.argv[1], \"rb\").read()); "
                       "at = d.index(b\"%s\") + %d; d[at:at + len(b\"%s\")] = b\"%s\"; "
                       "open(sys.argv[1], \"wb\").write(d)' $T/b/App",
                       build, mark, offset, bytes, bytes)
                     .status,
                 0);
}

Test(executable, rows_add_up_to_the_file_under_every_grouping)
{
    static const char *const files[] = {"testdata/aot/after/App", "testdata/aot/net8/App",
                                        "testdata/aot/mac/App"};
    static const char *const groupings[] = {"owner",   "namespace", "kind",
                                            "generic", "flat",      "file"};
    for (size_t file = 0; file < COUNT_OF(files); file++) {
        for (size_t i = 0; i < COUNT_OF(groupings); i++) {
            struct sheet sheet = sheet_of("list ../%s.mstat --by %s", files[file], groupings[i]);
            cr_expect_eq(sheet_number(sheet, 0, "size"), size_of(files[file]));
            cr_expect_eq(sheet_sum(sheet, "self"), size_of(files[file]));
        }
        cr_expect_str_empty(shell("whybig list ../%s.mstat --format csv", files[file]).err);
    }
}

Test(executable, a_method_costs_all_that_is_there_for_it)
{
    static const char speak[] = "App.Cat.Speak()";
    static const struct part everywhere[] = {
        {speak, "code", 52 + 16}, /* with its unboxing stub */
        {speak, "padding", 12},
        {speak, "gc_info", 8},
        {speak, "eh_info", 16},
        {speak, "data", 16},
        {speak, "stack_trace", 11},
        {"App.Program.Count()", "code", 32},
        {"App.Program.Main()", "stubs", 16}, /* Speak uses it too, but Main comes first */
        {0}};
    expect_parts("aot/after", everywhere);
    expect_parts("aot/net8", everywhere);
    expect_parts("aot/mac", everywhere);
    expect_parts("aot/after",
                 (struct part[]){{speak, "unwind", 24 + 8}, {speak, "tables", 2 + 4 + 4 + 4}, {0}});
    expect_parts("aot/mac", (struct part[]){{speak, "unwind", 4 + 8}, {0}});
}

Test(executable, data_costs_its_commands_and_not_its_filled_size)
{
    static const struct part dehydrated[] = {
        {"App.Cat", "dehydrated", 17 + 2 + 1 + 5 + 1},
        {"App.Cat", "data", 8}, /* which only it points to */
        {"\"hello\"", "size", 1 + 2 + 32},
        {"App.Rules", "size", 1}, /* a static class has no record */
        {0}};
    expect_parts("aot/after", dehydrated);
    expect_parts("aot/mac", dehydrated);
    expect_parts("aot/net8",
                 (struct part[]){{"App.Cat", "data", 64 + 8}, {"App.Rules", "size", 16}, {0}});
    cr_expect_eq(sheet_value(sheet_of("list aot/after --measure mstat"), "App.Cat", "self"), 64);
}

Test(executable, metadata_goes_to_what_it_describes)
{
    /* Speak has a record of 7 bytes and a name of 6. Its signature, of 5, is every method's. */
    static const struct part parts[] = {{"App.Cat.Speak()", "metadata", 7 + 6 + 5},
                                        {"App.Cat.Paw<>", "metadata", 15 + 6},
                                        {"App.Program.Count()", "metadata", 6},
                                        {"App.Program.Count()", "apportioned", 0},
                                        {"App.Cat.Speak()", "apportioned", 6 + 5},
                                        {"Unowned Metadata", "size", 16},
                                        {0}};
    expect_parts("aot/after", parts);
    expect_parts("aot/net8", parts);
}

Test(executable, native_code_is_grouped_by_library)
{
    expect_parts("aot/after",
                 (struct part[]){{"zlib (native)", "size", 48 + 208 + 2 * 32 + 8 + 24 + 512},
                                 {"tally (native)", "size", 64 + 96 + 2 * 32 + 1024},
                                 {"GC (native)", "size", 160 + 32},
                                 {"WKS::gc_heap::mark()", "code", 160},
                                 {"runtime (native)", "size", 48 + 32 + 2 * 32},
                                 {"EventPipe (native)", "size", 16 + 32},
                                 {0}});
    expect_parts("aot/mac", (struct part[]){{"zlib (native)", "size", 48 + 208 + 2 * 4 + 8 + 512},
                                            {"tally (native)", "size", 64 + 96 + 2 * 4 + 1024},
                                            {0}});
}

Test(executable, a_library_and_resources_go_with_the_call_that_keeps_them)
{
    static const char *const builds[] = {"after", "net8", "mac"};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        struct sheet whole = sheet_of("list aot/%s", builds[i]);
        struct sheet saved = sheet_of("saves Pack aot/%s", builds[i]);
        cr_expect_eq(sheet_number(saved, 0, "size"), sheet_value(whole, "zlib (native)", "size") +
                                                         sheet_value(whole, "Zip", "size"));
        cr_expect_eq(sheet_number(saved, 0, "estimated_file_size"), sheet_number(saved, 0, "size"));
        cr_expect_eq(sheet_value(saved, "words.txt", "size"), 300 + 32);
        cr_expect_eq(
            sheet_value(sheet_of("saves Count aot/%s", builds[i]), "tally (native)", "size"),
            sheet_value(whole, "tally (native)", "size"));
        struct sheet chain = sheet_of("why zlib aot/%s", builds[i]);
        cr_expect_str_eq(sheet_cell(chain, 0, "name"), "CompressionNative_Deflate");
        cr_expect_str_eq(sheet_cell(chain, 1, "name"), "Zip.Packer.Pack()");
        cr_expect_str_eq(sheet_cell(chain, 1, "reason"), "P/Invoke");
    }
    struct sheet causes = sheet_of("causes aot/before aot/after");
    cr_expect_eq(sheet_number(causes, 0, "delta"),
                 size_of("testdata/aot/after/App") - size_of("testdata/aot/before/App"));
    cr_expect_eq(sheet_value(causes, "App.Program.Main", "delta"), 864 + 555);
    cr_expect_eq(sheet_value(causes, "zlib (native)", "delta"), 864);
    cr_expect_eq(sheet_value(sheet_of("causes aot/after aot/before"), "App.Program.Main", "delta"),
                 -864 - 555);
    struct sheet in_mstat = sheet_of("saves Pack aot/after --measure mstat");
    cr_expect_eq(sheet_number(in_mstat, 0, "size"), 72 + 4 + 24);
    cr_expect_eq(sheet_number(in_mstat, 0, "estimated_file_size"), 864 + 555);
}

Test(executable, the_measure_decides_totals_and_budgets)
{
    cr_expect_not(strstr(shell("whybig list aot/after").out, "mstat total"));
    expect_in(shell("whybig list aot/after --measure mstat").out, "mstat total: ");
    expect_same("whybig list aot/after --measure mstat",
                "cp aot/after/App.mstat $T && mkdir $T/after && mv $T/App.mstat $T/after && whybig "
                "list $T/after");
    expect_same("whybig list aot/after --measure file", "whybig list aot/after");
    expect_same("whybig list native/elf/App --measure vm", "whybig list native/elf/App --vm");
    cr_expect_eq(shell("whybig report aot/before aot/after --budget Zip=+554").status, 1);
    cr_expect_eq(shell("whybig report aot/before aot/after --budget Zip=+555").status, 0);
    cr_expect_eq(shell("whybig report aot/before aot/after --budget +1KiB").status, 1);
    cr_expect_eq(shell("whybig report aot/before aot/after --budget +1KiB --measure mstat").status,
                 0);
    expect_refusal("whybig report aot/after --budget Metadata=1MiB", "--measure mstat");
    expect_refusal("whybig list aot/after --select Blobs", "--measure mstat");
    expect_refusal("whybig list $T/after --measure file", "has no executable");
    expect_refusal("whybig list aot/after --measure mstat --by file", "counts the executable");
    expect_refusal("whybig list native/elf/App --measure mstat", "needs an mstat");
}

Test(executable, without_symbols_the_total_is_still_the_files)
{
    shell("mkdir $T/bare && cp aot/after/App aot/after/App.mstat $T/bare");
    struct sheet sheet = sheet_of("list $T/bare");
    cr_expect_eq(sheet_sum(sheet, "self"), size_of("testdata/aot/after/App"));
    expect_in(shell("whybig list aot/after $T/bare").out, "has no symbols");
    cr_expect_eq(sheet_of("list aot/after $T/bare").rows, 1, "both are counted in the coarser way");
    expect_same("whybig list $T/bare --debug-file aot/after/App.dbg --format csv",
                "whybig list aot/after --format csv");
    expect_refusal("whybig list $T/bare --debug-file aot/before/App.dbg", "from another build");
}

Test(executable, its_methods_must_be_the_mstats)
{
    damage("net8", "\\0App_App_Cat__Speak", 1, "B");
    expect_refusal("whybig list $T/b --measure file", "is from another build");
}

Test(executable, a_signature_has_a_byte_for_each_128_that_it_signs)
{
    struct sheet plain = sheet_of("list aot/mac");
    struct sheet sheet = sheet_of("list aot/mac --binary aot/mac/Signed");
    cr_expect_eq(sheet_sum(sheet, "self"), size_of("testdata/aot/mac/Signed"));
    cr_expect_eq(sheet_value(plain, "tally_table", "size"), 1024);
    cr_expect_eq(sheet_value(sheet, "tally_table", "size"), 1024 + 8);
    cr_expect_eq(sheet_value(sheet, "tally_table", "apportioned"), 8);
    cr_expect_eq(sheet_value(sheet, "App.Rules", "size"), 1);
    int64_t strings = sheet_value(plain, "String Table", "size");
    cr_expect_eq(sheet_value(sheet, "String Table", "size"), strings + strings / 128);
}

Test(executable, a_table_that_does_not_parse_is_left_whole)
{
    static const struct {
        const char *mark, *bytes, *table, *column;
        int offset;
    } cases[] = {
        {.mark = "\\xfd\\xdf\\xad\\xde", .bytes = "\\0", .table = "Metadata", .column = "metadata"},
        {.mark = "\\x04\\0\\0\\0\\x07",
         .bytes = "\\x03",
         .table = "StackTraceMethodMapping",
         .column = "stack_trace"},
        {.mark = "\\x81\\x80\\0\\0\\0",
         .bytes = "\\x87",
         .table = "DehydratedData",
         .column = "dehydrated"},
        {.mark = "\\0\\x02\\x04\\0\\x02\\x40",
         .offset = 7,
         .bytes = "\\x7e",
         .table = "ReflectionInvokeMap"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        damage("after", cases[i].mark, cases[i].offset, cases[i].bytes);
        struct run run = shell("whybig list $T/b --format csv");
        expect_in(run.err, cases[i].table);
        expect_in(run.err, "is left whole");
        struct sheet sheet = sheet_parse(run.out);
        cr_expect_eq(sheet_sum(sheet, "self"), size_of("testdata/aot/after/App"));
        for (size_t row = 0; cases[i].column && row < sheet.rows; row++)
            cr_expect(sheet_number(sheet, row, cases[i].column) == 0 ||
                      strstr(sheet_cell(sheet, row, "name"), cases[i].table));
    }
}
