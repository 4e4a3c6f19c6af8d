#include "tests/support/shell.h"
#include "tui/system/display.h"

#include <jansson.h>

#define NASTY "=1+1, \"a|b\" `c` @d\x1b[2J"

static bool has_raw_control(const char *text)
{
    static const char reverses[] = {'\xe2', '\x80', '\xae', 0};
    return strchr(text, '\x1b') || strchr(text, '\a') || strstr(text, "\xc2\x9b") ||
           strstr(text, reverses);
}

Test(printers, names_stay_text_in_every_format)
{
    cr_expect(sheet_has(sheet_of("list tiny/after"), "'=1+1, \"a|b\" `c` @d\\x1b[2J"));
    expect_in(shell("whybig list tiny/after --depth 9 --format md").out,
              "`` =1+1, \"a\\|b\" `c` @d\\x1b[2J `` |");
    scratch_write("odd\033[1m",
                  BYTES("symbols\tvmsize\tfilesize\n\x1b]0;x\a\xc2\x9b\xe2\x80\xae\xff\t1\t1\n"));
    static const char *const formats[] = {"text", "csv", "md", "json"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct run run = shell("whybig report $T/odd* --format %s", formats[i]);
        cr_expect(run.status == 0 && !has_raw_control(run.out) && !strchr(run.out, '\xff'), "%s",
                  formats[i]);
    }
    cr_expect_not(has_raw_control(shell("whybig why x $T/odd*").err));
    expect_in(
        shell("cp tiny/after/App.mstat \"$T/@team <b>.mstat\" && whybig report $T/@* --format md")
            .out,
        "## `@team` `<b>.mstat`");
}

Test(printers, json_has_the_csv_fields_with_the_text_untouched)
{
    struct sheet sheet = sheet_of("list tiny/after");
    json_t *rows = json_loads(shell("whybig list tiny/after --format json").out, 0, NULL);
    cr_assert_eq(json_array_size(rows), sheet.rows);
    cr_expect_eq(json_object_size(json_array_get(rows, 0)), sheet.columns);
    cr_expect_eq(json_integer_value(json_object_get(json_array_get(rows, 0), "size")), 2700);
    size_t row = sheet_row(sheet, "'=1+1, \"a|b\" `c` @d\\x1b[2J");
    cr_expect_str_eq(json_string_value(json_object_get(json_array_get(rows, row), "name")), NASTY);
    json_decref(rows);
    scratch_write("invalid", BYTES("symbols\tvmsize\tfilesize\na\xff\xed\xa0\x80z\t1\t1\n"));
    rows = json_loads(shell("whybig list $T/invalid --format json").out, 0, NULL);
    expect_in(json_string_value(json_object_get(json_array_get(rows, 1), "name")), "a\xef\xbf\xbd");
    json_decref(rows);
}

Test(printers, a_very_long_symbol_is_whole_in_exports_and_cut_in_reports)
{
    enum { LENGTH = 40000 };
    struct text report = {0};
    text_add_string(&report, "symbols\tvmsize\tfilesize\n");
    for (int i = 0; i < 400; i++) {
        text_repeat(&report, "x|", LENGTH / 2 - 2);
        text_format(&report, "%04d\t1\t%d\n", i, i + 1);
    }
    scratch_write("long", text_bytes(&report));
    text_free(&report);
    cr_expect_eq(strlen(sheet_cell(sheet_of("list $T/long --filter '0399$'"), 1, "name")), LENGTH);
    struct run run = shell("whybig report $T/long --top 0 --format md");
    cr_expect(run.status == 0 && strlen(run.out) < 65536);
    expect_in(run.out, "The report stops here");
}

Test(printers, text_shows_a_screenful_with_a_remainder)
{
    struct run run = shell("whybig list shop-regex --by flat");
    expect_in(run.out, "more rows)");
    cr_expect_lt(strtol(shell("whybig list shop-regex | wc -l").out, NULL, 10), 50);
    expect_in(shell("whybig list odd-before odd-after").out, "new         0 B        33 B");
}

Test(display, measures_and_elides_wide_characters)
{
    display_start();
    struct text text = {0};
    cr_expect_eq(display_width(BYTES("寸法<T>")), 7);
    display_elide(BYTES("寸法寸法寸法.Put"), 10, "…", &text);
    cr_expect_str_eq(text_string(&text), "寸法….Put");
    text.size = 0;
    display_escape(BYTES("ö\t寸😀"), true, &text);
    cr_expect_str_eq(text_string(&text), "\\u00f6\\t\\u5bf8\\U0001f600");
    text_free(&text);
}

Test(output, a_failed_export_leaves_what_was_there)
{
    shell("echo old >$T/out.csv");
    expect_refusal("ulimit -f 8; whybig list shop-base --output $T/out.csv", "cannot write");
    cr_expect_str_eq(shell("cat $T/out.csv; ls -A $T | grep -c whybig").out, "old\n0\n");
    expect_refusal("whybig list tiny/after --output $T/missing/out.csv", "No such file");
    expect_refusal("cp -R tiny/after $T && whybig list $T/after --output $T/after/App.mstat",
                   "one of the inputs");
    expect_refusal("ln -s after/App.scan.dgml.xml $T/link && whybig list $T/after --output $T/link",
                   "one of the inputs");
    if (shell("test -w /dev/full").status == 0)
        expect_refusal("whybig list tiny/after >/dev/full", "No space left");
    if (shell("mkdir -m 555 $T/fixed; touch $T/fixed/x").status != 0)
        expect_refusal("whybig list tiny/after --output $T/fixed/out.csv", "Permission denied");
}

Test(output, the_extension_chooses_the_format_and_a_closed_pipe_is_quiet)
{
    expect_same("whybig list tiny/after --format json",
                "whybig list tiny/after --output $T/a.JSON && cat $T/a.JSON");
    expect_same("whybig list tiny/after --format md",
                "ln -s a.JSON $T/b.md && whybig list tiny/after --output $T/b.md && cat $T/a.JSON");
    cr_expect_str_empty(shell("whybig list shop-regex --format csv | head -n 1").err);
    cr_expect_str_empty(shell("trap '' PIPE; whybig list shop-regex --format csv | head -n 1").err);
}
