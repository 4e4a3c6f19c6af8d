/* A change of many edits is charged to those edits, each at its line. The names and lines here are
 * those of the sources in testdata/edits, which has two real builds of them. */
#include "tests/support/shell.h"

#include <math.h>

#define PAIR "edits/before edits/after"
#define SHARED "shared by Inbound.Receive and Outbound.Send"
#define NEW_ATTRIBUTE "Printer has [Prints] for Pallet"
#define NEW_PROPERTY "Crate has changed, and with it generated code"
#define NEW_REGEX "Checks.Barcode has [GeneratedRegex]"

/* No PDB has the line of an attribute or a property: `file` is what is known without the source. */
static const struct {
    const char *name, *how, *source, *file;
} top_rows[] = {
    {"Depot.Inbound.Receive", "call", "Work.cs:58", NULL},
    {"Depot.Outbound.Send", "call", "Work.cs:67", NULL},
    {NEW_ATTRIBUTE, "generated", "Printer.cs:10", "Printer.cs"},
    {NEW_PROPERTY, "generated", "Goods.cs:6", "Goods.cs"},
    {NEW_REGEX, "generated", "Work.cs:15", "Work.cs"},
    {"Depot.Checks.Check", "call", "Work.cs:12", NULL},
    {"Depot.Stock.Count", "call", "Work.cs:24", NULL},
    {"Depot.Startup.AddSync", "call", "Work.cs:38", NULL},
    {SHARED, "shared", "", NULL},
    {"Depot.Billing.Total", "call", "Work.cs:103", NULL},
    {"Depot.Archive.Store", "call", "Work.cs:87 (before)", NULL},
    {"Depot.Packing.Nest<>", "call", "Work.cs:131", NULL},
    {"Depot.Shelving.Shelve", "call", "Work.cs:151", NULL},
};

static void expect_row(struct sheet sheet, const char *name, const char *how, const char *source)
{
    size_t row = sheet_row(sheet, name);
    cr_expect_str_eq(sheet_cell(sheet, row, "how"), how, "%s is %s", name,
                     sheet_cell(sheet, row, "how"));
    cr_expect_str_eq(sheet_cell(sheet, row, "source"), source, "%s is at %s", name,
                     sheet_cell(sheet, row, "source"));
}

/* The change of the row `name` that is somewhere below the top row `top`, or 0 if there is none. */
static int64_t delta_below(struct sheet causes, const char *top, const char *name)
{
    for (size_t row = sheet_row(causes, top) + 1;
         row < causes.rows && sheet_number(causes, row, "depth") > 1; row++)
        if (strcmp(sheet_cell(causes, row, "name"), name) == 0)
            return sheet_number(causes, row, "delta");
    return 0;
}

static size_t count_rows(struct sheet sheet, const char *column, const char *value)
{
    size_t count = 0;
    for (size_t row = 0; row < sheet.rows; row++)
        count += strcmp(sheet_cell(sheet, row, column), value) == 0;
    return count;
}

static void expect_not_in(const char *text, const char *part)
{
    cr_expect_null(strstr(text, part), "\"%s\" is in:\n%.1500s", part, text);
}

/* The count leaves no room for an unchanged or a generated method. */
Test(edits, the_top_rows_are_the_edits_and_nothing_else)
{
    struct sheet causes = sheet_of("causes " PAIR " --depth 1");
    for (size_t i = 0; i < COUNT_OF(top_rows); i++)
        expect_row(causes, top_rows[i].name, top_rows[i].how, top_rows[i].source);
    cr_expect_eq(count_rows(causes, "kind", "cause"), COUNT_OF(top_rows));
    cr_expect_eq(sheet_sum(causes, "delta"), 2 * sheet_value(causes, "Total", "delta"));
}

/* Both change the methods of Printer, and both need more of the unchanged Columns<>. */
Test(edits, an_attribute_and_a_property_each_have_their_generated_code)
{
    struct sheet causes = sheet_of("causes " PAIR);
    cr_expect_gt(delta_below(causes, NEW_ATTRIBUTE, "Depot.Printer.PrintPallet"), 0);
    cr_expect_eq(delta_below(causes, NEW_ATTRIBUTE, "Depot.Printer.PrintCrate"), 0);
    cr_expect_eq(delta_below(causes, NEW_PROPERTY, "Depot.Printer.PrintCrate"),
                 sheet_value(causes, NEW_PROPERTY, "delta"));
    /* Pallet has two properties of new types, and Crate one. */
    double ratio = (double)sheet_value(causes, NEW_ATTRIBUTE, "delta") /
                   (double)sheet_value(causes, NEW_PROPERTY, "delta");
    cr_expect_float_eq(ratio, 2, 0.3);
}

Test(edits, a_generated_method_has_the_line_of_its_own_attribute)
{
    static const char *const methods[][2] = {{"Printer.PrintCrate", "Printer.cs:9"},
                                             {"Printer.PrintPallet", "Printer.cs:10"},
                                             {"TryMatchAtCurrentPosition", "Work.cs:15"}};
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        cr_expect_str_eq(sheet_cell(sheet_of("why %s edits/after", methods[i][0]), 0, "source"),
                         methods[i][1], "%s", methods[i][0]);
}

Test(edits, a_new_instantiation_is_a_step_below_the_statement_that_asks)
{
    struct sheet causes = sheet_of("causes " PAIR);
    cr_expect_gt(delta_below(causes, "Depot.Stock.Count", "Depot.Tally<>.Rank"), 0);
    cr_expect_gt(delta_below(causes, "Depot.Shelving.Shelve", "Depot.Boxes.Enclose<>"), 0);
}

Test(edits, a_generic_that_deepens_is_said_to)
{
    expect_in(shell("whybig causes " PAIR " --depth 1 | grep Shelving.Shelve").out,
              "Boxes.Enclose<> instantiates itself ever deeper");
    expect_in(shell("whybig causes " PAIR " --depth 1").out,
              "Packing.Nest<> instantiates itself ever deeper");
    struct run others = shell("whybig causes " PAIR " --depth 1 | grep -e Stock.Count -e Printer");
    cr_expect_eq(others.status, 0);
    expect_not_in(others.out, "ever deeper");
}

Test(edits, what_two_parts_of_an_edit_share_is_under_that_edit)
{
    struct sheet causes = sheet_of("causes " PAIR " --depth 2");
    int64_t shared =
        delta_below(causes, "Depot.Startup.AddSync", "shared by Startup.Pull and Startup.Push");
    int64_t push = delta_below(causes, "Depot.Startup.AddSync", "Depot.Startup.Push");
    int64_t pull = delta_below(causes, "Depot.Startup.AddSync", "Depot.Startup.Pull");
    cr_expect(push > 0 && pull > 0 && shared > push + pull);
    expect_row(causes, "Depot.Startup.Push", "call", "Work.cs:44");
    expect_row(causes, "Depot.Startup.Pull", "call", "Work.cs:49");
}

Test(edits, what_separate_edits_share_is_charged_to_neither)
{
    struct sheet causes = sheet_of("causes " PAIR " --depth 2");
    cr_expect_eq(delta_below(causes, SHARED, "System.TimeSpan.Parse"),
                 sheet_value(causes, SHARED, "delta"));
    expect_row(causes, "Depot.Inbound.Receive", "call", "Work.cs:58");
    expect_row(causes, "Depot.Outbound.Send", "call", "Work.cs:67");
    cr_expect_lt(sheet_value(causes, "Depot.Inbound.Receive", "delta"), 1024);
    cr_expect_lt(sheet_value(causes, "Depot.Outbound.Send", "delta"), 1024);
}

Test(edits, a_move_is_one_row_with_its_net_change)
{
    static const char *const moves[][2] = {{"Labels.Stamp moved to Stickers.Mark", "Work.cs:76"},
                                           {"methods of Ledger moved to Journal", "Work.cs:88"}};
    struct sheet causes = sheet_of("causes " PAIR " --depth 2");
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        expect_row(causes, moves[i][0], "move", moves[i][1]);
        cr_expect_eq(sheet_value(causes, moves[i][0], "delta"), 0, "%s", moves[i][0]);
    }
    cr_expect_eq(count_rows(causes, "how", "move"), COUNT_OF(moves));
}

Test(edits, a_row_names_both_calls_whose_bytes_it_has)
{
    struct sheet causes = sheet_of("causes " PAIR " --depth 2");
    int64_t whole = sheet_value(causes, "Depot.Billing.Total", "delta");
    cr_expect_gt(delta_below(causes, "Depot.Billing.Total", "System.Double.Parse"), whole / 5);
    cr_expect_gt(delta_below(causes, "Depot.Billing.Total", "System.Guid.Parse"), whole / 2);
    expect_in(shell("whybig causes " PAIR " --depth 1").out,
              " Guid.Parse and Double.Parse   Work.cs:103\n");
}

Test(edits, annotations_are_on_the_edited_lines_of_the_new_files)
{
    struct run run = shell("whybig report " PAIR " --top 0 --format github | sed -n "
                           "'s/^::[a-z]* file=\\([^,]*\\),line=\\([0-9]*\\),.*/\\1:\\2/p' | "
                           "LC_ALL=C sort | tr '\\n' ' '");
    cr_expect_str_eq(run.out, "Goods.cs:6 Printer.cs:10 Work.cs:103 Work.cs:12 Work.cs:131 "
                              "Work.cs:15 Work.cs:151 Work.cs:24 Work.cs:38 ");
    /* The two smallest edits are left out, as GitHub shows only ten. */
    cr_expect_str_eq(shell("whybig report " PAIR " --top 0 --format github | grep -c ::").out,
                     "10\n");
}

Test(edits, a_removed_call_has_the_line_of_the_old_file)
{
    cr_expect_lt(sheet_value(sheet_of("causes " PAIR " --depth 1"), "Depot.Archive.Store", "delta"),
                 0);
    expect_in(shell("whybig report " PAIR " --format md").out,
              "`Archive.Store` no longer calls `WebUtility.HtmlDecode`, at `Work.cs:87 (before)`");
    struct run run = shell("whybig report " PAIR " --format github");
    cr_expect_eq(run.status, 0);
    expect_not_in(run.out, "Archive.Store");
}

Test(edits, undoing_the_edits_gives_back_what_each_cost)
{
    struct sheet done = sheet_of("causes " PAIR " --depth 1");
    struct sheet undone = sheet_of("causes edits/after edits/before --depth 1");
    static const char *const rows[][4] = {
        {NEW_ATTRIBUTE, "Printer no longer has [Prints] for Pallet", "generated",
         "Printer.cs:10 (before)"},
        {NEW_REGEX, "Checks.Barcode no longer has [GeneratedRegex]", "generated",
         "Work.cs:15 (before)"},
        {NEW_PROPERTY, NEW_PROPERTY, "generated", "Goods.cs:6 (before)"},
        {"Depot.Stock.Count", "Depot.Stock.Count", "call", "Work.cs:24 (before)"},
        {"Depot.Archive.Store", "Depot.Archive.Store", "call", "Work.cs:87"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_row(undone, rows[i][1], rows[i][2], rows[i][3]);
        /* A generated method's own few bytes may count as resized one way only. */
        cr_expect_lt(llabs(sheet_value(done, rows[i][0], "delta") +
                           sheet_value(undone, rows[i][1], "delta")),
                     64, "%s", rows[i][0]);
    }
}

Test(edits, no_source_is_a_generated_file)
{
    static const char *const commands[] = {"causes " PAIR,
                                           "causes edits/after edits/before",
                                           "causes edits/after",
                                           "advise edits/after",
                                           "why 'LinkedList<short>' edits/after --all",
                                           "why 'LinkedList<sbyte>' " PAIR " --all",
                                           "why RegexRunner.Capture " PAIR " --all"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct sheet sheet = sheet_of("%s", commands[i]);
        cr_expect_lt(count_rows(sheet, "source", ""), sheet.rows, "%s has no source", commands[i]);
        for (size_t row = 0; row < sheet.rows; row++) {
            expect_not_in(sheet_cell(sheet, row, "source"), "obj/");
            expect_not_in(sheet_cell(sheet, row, "source"), ".g.cs");
        }
    }
    static const char *const formats[] = {"github", "md", "text", "json"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *report = shell("whybig report " PAIR " --format %s", formats[i]).out;
        expect_in(report, "Printer.cs");
        expect_not_in(report, "obj/");
        expect_not_in(report, ".g.cs");
    }
}

Test(edits, a_filter_by_the_edited_method_keeps_its_whole_cause)
{
    static const char *const methods[] = {"Depot.Billing.Total", "Depot.Stock.Count",
                                          "Depot.Startup.AddSync", "Depot.Archive.Store"};
    struct sheet whole = sheet_of("causes " PAIR " --depth 1");
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        struct sheet filtered =
            sheet_of("causes " PAIR " --depth 1 --filter %s", methods[i] + strlen("Depot."));
        cr_expect_eq(sheet_value(filtered, methods[i], "delta"),
                     sheet_value(whole, methods[i], "delta"), "%s", methods[i]);
        cr_expect_eq(count_rows(filtered, "kind", "cause"), 1, "%s", methods[i]);
    }
}

/* The shared row is the largest, so it leads. */
Test(edits, the_comment_leads_with_shared_code_if_that_is_the_largest_cause)
{
    expect_in(shell("whybig report " PAIR " --select TimeSpanParse --format md | head -n 1").out,
              SHARED);
}

Test(edits, the_comment_accounts_for_the_whole_change)
{
    const char *comment = shell("whybig report " PAIR " --format md | sed '/<details>/,$d'").out;
    expect_in(comment, SHARED);
    double shown = 0;
    double left = 0;
    for (const char *item = comment; (item = strstr(item, "\n- ")); item++) {
        char *unit;
        double size = strtod(item + strlen("\n- "), &unit);
        if (bytes_has_prefix(bytes_of(unit), " KiB is left"))
            left += size;
        else if (bytes_has_prefix(bytes_of(unit), " KiB: "))
            shown += size;
    }
    struct sheet causes = sheet_of("causes " PAIR " --depth 1");
    double total = (double)sheet_value(causes, "Total", "delta") / 1024;
    cr_expect_gt(shown, (double)sheet_value(causes, SHARED, "delta") / 1024, "%s", comment);
    cr_expect(left ? fabs(shown + left - total) < 1 : shown >= 0.9 * total, "%s", comment);
}

Test(edits, packs_give_the_same_causes_without_the_lines_that_need_the_source)
{
    struct run run = shell("for side in before after; do whybig pack edits/$side --output "
                           "$T/$side.tar.zst || exit; done");
    cr_assert_eq(run.status, 0, "%s", run.err);
    struct sheet whole = sheet_of("causes " PAIR " --depth 1");
    struct sheet packed = sheet_of("causes $T/before.tar.zst $T/after.tar.zst --depth 1");
    cr_expect_eq(packed.rows, whole.rows);
    for (size_t i = 0; i < COUNT_OF(top_rows); i++) {
        const char *name = top_rows[i].name;
        expect_row(packed, name, top_rows[i].how,
                   top_rows[i].file ? top_rows[i].file : top_rows[i].source);
        cr_expect_eq(sheet_value(packed, name, "delta"), sheet_value(whole, name, "delta"), "%s",
                     name);
    }
}

Test(edits, without_pdbs_it_says_so_and_still_spares_the_unchanged_generics)
{
    static const char *const note = "Without both builds' PDBs";
    expect_not_in(shell("whybig causes " PAIR " --depth 1").out, note);
    shell("cp -R " PAIR " $T && chmod -R u+w $T && rm $T/before/*.pdb");
    expect_in(shell("whybig causes $T/before $T/after --depth 1").out, note);
    shell("rm $T/after/*.pdb");
    expect_in(shell("whybig causes $T/before $T/after --depth 1").out, note);
    struct sheet causes = sheet_of("causes $T/before $T/after --depth 1");
    expect_row(causes, "Depot.Stock.Count", "call", "");
    expect_row(causes, SHARED, "shared", "");
    for (size_t row = 0; row < causes.rows; row++) {
        expect_not_in(sheet_cell(causes, row, "name"), "Tally");
        expect_not_in(sheet_cell(causes, row, "name"), "Columns");
    }
}

Test(edits, one_build_gives_generated_code_to_its_attribute)
{
    struct sheet causes = sheet_of("causes edits/after --depth 1");
    expect_row(causes, NEW_REGEX, "generated", "Work.cs:15");
    expect_row(causes, "Printer has [Prints] for Crate, Pallet", "generated", "Printer.cs:9");
    expect_row(sheet_of("causes edits/before --depth 1"), "Printer has [Prints] for Crate",
               "generated", "Printer.cs:9");
    for (size_t row = 0; row < causes.rows; row++) {
        expect_not_in(sheet_cell(causes, row, "name"), "Barcode_0");
        expect_not_in(sheet_cell(causes, row, "name"), "Printer.Print");
    }
    struct sheet advice = sheet_of("advise edits/after");
    cr_expect_str_eq(sheet_cell(advice, sheet_row(advice, NEW_REGEX), "source"), "Work.cs:15");
}

/* Manifest.Describe has the program's only use of BigInteger, in one statement of several calls. */
Test(edits, the_calls_of_one_statement_are_priced_together)
{
    int64_t library =
        sheet_value(sheet_of("list edits/after --depth 1"), "System.Runtime.Numerics", "size");
    struct sheet advice = sheet_of("advise edits/after");
    cr_expect_eq(count_rows(advice, "source", "Work.cs:142"), 1);
    for (size_t row = 0; row < advice.rows; row++) {
        if (strcmp(sheet_cell(advice, row, "source"), "Work.cs:142") != 0)
            continue;
        expect_in(sheet_cell(advice, row, "name"), "BigInteger.ModPow");
        cr_expect_geq(sheet_number(advice, row, "saves"), library);
    }
    struct sheet causes = sheet_of("causes edits/after --depth 2");
    size_t method = sheet_row(causes, "Depot.Manifest.Describe");
    expect_in(sheet_cell(causes, method + 1, "name"), "BigInteger.ModPow");
    cr_expect_str_eq(sheet_cell(causes, method + 1, "source"), "Work.cs:142");
    cr_expect_geq(sheet_number(causes, method + 1, "size"), library);
}

/* Only the dictionary of one instantiation points to that method. */
Test(edits, a_generic_method_takes_with_it_what_its_instantiations_keep)
{
    struct sheet saves = sheet_of("saves System.Activator.CreateInstance edits/after --by flat");
    cr_expect(sheet_has(saves, "System.Activator.MissingConstructorMethod()"));
    cr_expect_eq(sheet_value(sheet_of("list edits/after --by generic --depth 1 --sort saves"),
                             "System.Activator.CreateInstance<>()", "saves"),
                 sheet_number(saves, 0, "size"));
}
