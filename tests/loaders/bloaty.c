#include "tests/support/shell.h"

#define HEADER "sections\tsymbols\tvmsize\tfilesize\n"
#define CLEAN "whybig list bloaty/macho-base-top20.tsv --by source --format csv"
#define SAVED(how)                                                                                 \
    "{ " how                                                                                       \
    "; } <bloaty/macho-base-top20.tsv >$T/saved && whybig list $T/saved --by source --format csv"

Test(bloaty, totals_are_the_reports_own)
{
    cr_expect_eq(sheet_number(sheet_of("list bloaty/elf-base.tsv.zst"), 0, "size"), 1151640);
    cr_expect_eq(sheet_number(sheet_of("list bloaty/elf-base.tsv.zst --vm"), 0, "size"), 1305525);
    struct sheet sheet = sheet_of("list bloaty/macho-base.tsv.zst --by source --depth 2");
    cr_expect_eq(sheet_number(sheet, 0, "size"), 2967944);
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "__TEXT,__text"), "kind"), "section");
    cr_expect_eq(
        sheet_number(sheet_of("list bloaty/macho-base.tsv.zst --section __text$"), 0, "size"),
        sheet_value(sheet, "__TEXT,__text", "size"));
    expect_refusal("whybig list tiny/after --section text", "names no sections");
}

Test(bloaty, files_as_people_save_them_give_the_same_rows)
{
    static const char *const saved[] = {
        SAVED("printf '\\357\\273\\277'; cat"),
        SAVED("awk '{ printf \"%s\\r\\n\", $0 }'"),
        SAVED("printf '\\377\\376'; iconv -f UTF-8 -t UTF-16LE"),
        SAVED("printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE"),
        SAVED("tr '\\t' ';'"),
        SAVED("awk -F '\\t' '{ printf \"\\\"%s\\\",\\\"%s\\\",\\\"%s\\\",\\\"%s\\\"\\n\", $1, $2, "
              "$3, $4 }'"),
        SAVED("awk 'NR == 1 { $0 = toupper($0) } 1'"),
        SAVED("awk '{ print; print \"\"; print \"\\t\\t\\t\" }'"),
        SAVED("awk '{ sub(/\\t\\t/, \"\\t\") } 1'"),
        SAVED("echo 'Sizes of the release build, by section'; cat"),
        SAVED("cat; printf 'Total\\t\\t3129344\\t2967944\\n'"),
        SAVED("awk -F '\\t' -v OFS='\\t' '{ print $3, $4, $1, $2 }'"),
        SAVED("IFS= read -r header; echo \"$header\"; sort"),
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++)
        expect_same(CLEAN, saved[i]);
}

Test(bloaty, what_is_ambiguous_gets_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {HEADER ".text\tmain\t1,234\t1,234\n", "line 2: the filesize is '1,234'"},
        {HEADER ".text\tmain\t10\t10\n.text\tf\t123\t12", "line 3: the file ends inside this line"},
        {HEADER ".text\tmain\t10\t10\n.text\tf\n", "line 3: the row has 2 cells"},
        {HEADER ".text\ta\tb\t10\t10\n", "line 2: the row has 5 cells"},
        {HEADER ".text\tf\t1\t999999999999999999\n", "more than any binary"},
        {HEADER, "a header and no rows"},
        {"vmsize\tfilesize\n1\t1\n", "not the header of a bloaty report"},
        {"symbols vmsize filesize\n", "not separated by"},
        {"    FILE SIZE        VM SIZE\n --------------  --------------\n", "bloaty -n 0 --tsv"},
        {"", "the file is empty"},
        {"hello\n", "not a format that whybig knows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("report", bytes_of(cases[i][0]));
        expect_refusal("whybig list $T/report", cases[i][1]);
    }
}

Test(bloaty, a_diff_opens_as_a_comparison)
{
    struct sheet sheet = sheet_of("list bloaty/macho-diff-sample.tsv");
    cr_expect_eq(
        sheet_number(sheet, 0, "delta"),
        strtoll(shell("awk -F '\\t' '{ sum += $5 } END { print sum }' bloaty/macho-diff-sample.tsv")
                    .out,
                NULL, 10));
    expect_in(shell("whybig list bloaty/macho-diff-sample.tsv").out, "only the rows that changed");
    expect_refusal("whybig list bloaty/macho-diff-sample.tsv bloaty/macho-base-top20.tsv",
                   "a comparison already");
    expect_refusal("whybig report bloaty/macho-diff-sample.tsv --budget +1%", "needs whole sizes");
    scratch_write("old", BYTES(HEADER ".text\tgrew\t30\t30\n.text\tshrank\t-10\t-10\n"));
    sheet = sheet_of("list $T/old");
    cr_expect(sheet_value(sheet, "grew", "delta") == 30 &&
              sheet_value(sheet, "shrank", "delta") == -10);
}

Test(bloaty, a_diff_survives_a_spreadsheet)
{
    static const char clean[] = "whybig list bloaty/macho-diff-sample.tsv --format csv";
    expect_same(clean, "sed '1s/_/ /g' bloaty/macho-diff-sample.tsv | whybig list - --format csv");
    expect_same(clean, "awk -F '\\t' -v OFS='\\t' '{ print $9, $8, $7, $6, $5, $4, $1, $2, $3 }' "
                       "bloaty/macho-diff-sample.tsv | whybig list - --format csv");
}

Test(bloaty, others_rows_pair_up_and_poor_reports_get_advice)
{
    scratch_write("a", BYTES(HEADER ".text\tmain\t5\t5\n.text\t[12 Others]\t100\t100\n"));
    scratch_write("b", BYTES(HEADER ".text\tmain\t5\t5\n.text\t[15 Others]\t130\t130\n"));
    struct sheet sheet = sheet_of("list $T/a $T/b --by source");
    cr_expect(sheet.rows == 3 && sheet_value(sheet, "[15 Others]", "resized") == 1);
    expect_in(shell("whybig list $T/a").out, "bloaty -n 0");
    scratch_write("stripped",
                  BYTES(HEADER ".text\t[section .text]\t9000\t9000\n.text\tmain\t5\t5\n"));
    expect_in(shell("whybig list $T/stripped").out, "--debug-file");
    scratch_write("units", BYTES("compileunits,vmsize,filesize\nil.cpp,7,7\n"));
    cr_expect_eq(sheet_value(sheet_of("list $T/units"), "il.cpp", "size"), 7);
}
