#include "model/causes/causes.h"
#include "model/graph/walker.h"
#include "model/graph/why.h"
#include "model/table/walk.h"
#include "tests/support/made.h"
#include "tests/support/shell.h"

#define FULL "--graph graphs/shop-regex-full.scan.dgml.xml.zst"

Test(why, gives_both_branches_and_ends_at_a_root)
{
    struct sheet sheet = sheet_of("why Cat.Speak tiny/after");
    static const char *const expected[][3] = {
        {"0", "App.Cat.Speak()", ""},
        {"1", "App.Pet.Speak() {virtual call}", "Virtual method"},
        {"2", "App.Program.Main(string[])", "callvirt"},
        {"1", "App.Cat", "Virtual method"},
        {"2", "App.Program.Main(string[])", "newobj"},
        {"3", "Startup Code Main Method", ""},
    };
    cr_assert_eq(sheet.rows, COUNT_OF(expected));
    for (size_t row = 0; row < sheet.rows; row++) {
        cr_expect_str_eq(sheet_cell(sheet, row, "depth"), expected[row][0]);
        cr_expect_str_eq(sheet_cell(sheet, row, "name"), expected[row][1]);
        cr_expect_str_eq(sheet_cell(sheet, row, "reason"), expected[row][2]);
    }
}

Test(why, names_inlined_methods_and_marks_what_one_build_has)
{
    struct sheet sheet = sheet_of("why Regex.IsMatch shop-base shop-regex");
    cr_expect_str_eq(sheet_cell(sheet, 0, "status"), "added");
    cr_expect_str_eq(sheet_cell(sheet, 1, "name"), "Shop.Validator.IsName");
    cr_expect_str_eq(sheet_cell(sheet, 1, "status"), "same");
    cr_expect_str_eq(sheet_cell(sheet, 1, "node"), "Shop_Shop_Validator__IsName");
    cr_expect_str_eq(sheet_cell(sheet_of("why Parser.Scan tiny/after tiny/before"), 0, "status"),
                     "removed");
    cr_expect_str_eq(
        sheet_cell(sheet_of("why Rules.Check tiny/after/App.scan.dgml.xml"), 1, "name"),
        "App.Program.Main");
    cr_expect_str_eq(
        sheet_cell(sheet_of("why 'VirtualMethodUse [App]App.Pet.Speak()' tiny/after"), 1, "reason"),
        "callvirt");
    cr_expect_str_eq(sheet_cell(sheet_of("why 'Program.Primes' tiny/after"), 0, "name"),
                     "App.Program.Primes {field handle}");
    expect_refusal("whybig why Metadata tiny/after", "has no node");
}

Test(why, lists_the_edges_that_enter_an_assembly)
{
    struct sheet sheet = sheet_of("why System.Text.RegularExpressions shop-regex " FULL);
    cr_expect_eq(sheet_number(sheet, 0, "size"),
                 sheet_value(sheet_of("list shop-regex --depth 1"),
                             "System.Text.RegularExpressions", "size"));
    cr_expect_str_eq(sheet_cell(sheet, 1, "name"), "Shop.Validator.IsName");
    cr_expect_str_eq(sheet_cell(sheet, 1, "needs"), "System.Text.RegularExpressions.Regex.IsMatch");
}

Test(why, finds_another_way_without_a_node)
{
    struct sheet sheet = sheet_of("why ArgumentException shop-regex --without Cart.Add " FULL);
    cr_expect(sheet.rows > 1 && !sheet_has(sheet, "Shop.Cart.Add(string, int)"));
    expect_in(shell("whybig why RegexParser.Parse shop-regex --without Validator.IsName " FULL).out,
              "Nothing else keeps it");
    expect_refusal("whybig why Parser.Scan tiny/after --without Rules.Check", "--scanfulllog");
}

/* A chain of methods from a root, or with `ring` a cycle that no root reaches. */
static struct build *chain_of(uint32_t count, bool ring)
{
    struct build *build = build_new("chain");
    const char **labels = arena_zeroed(build->arena, count, sizeof(char *));
    struct link *links = arena_zeroed(build->arena, count, sizeof *links);
    for (node_id node = 0; node < count; node++) {
        labels[node] = arena_format(build->arena, "A_N_T__M%ux", node);
        item_set_symbol(made_method(build, arena_format(build->arena, "A/N/T/M%u", node), 1),
                        bytes_of(labels[node]));
        links[node] = (struct link){node, (node_id)((node + 1) % count), REASON_NONE};
    }
    made_graph(build, labels, count, links, ring ? count : count - 1);
    return build;
}

static bool count_row(void *count, struct visit visit)
{
    (void)visit;
    ++*(uint32_t *)count;
    return true;
}

static uint32_t count_rows(struct table *table)
{
    uint32_t count = 0;
    table_walk(table, ROOT_ROW, (struct extent){.depth = NO_DEPTH_LIMIT}, count_row, &count);
    table_free(table);
    return count;
}

Test(graph, questions_end_on_cycles_and_on_very_long_chains)
{
    enum { LONG = 100000 };
    for (int ring = 0; ring < 2; ring++) {
        struct build *build = chain_of(LONG, ring);
        struct build *empty = build_new("empty");
        const struct comparison *comparison = comparison_new(empty, build, ACCOUNTING_INPUT);
        struct selection last = {.kind = KIND_METHOD};
        struct error error;
        selection_add_node(&last, build, AFTER, (node_id)(LONG - 1));
        cr_expect_eq(count_rows(why_new(comparison, &last, NULL, &error)), (uint32_t)(LONG + ring));
        cr_expect_geq(
            count_rows(causes_new(comparison, NULL, &(struct filter){0}, NULL, NULL, &error)),
            LONG + 1);
        last.kind = KIND_ASSEMBLY;
        cr_expect_eq(count_rows(why_new(comparison, &last, NULL, &error)), 2);
        selection_free(&last);
        comparison_release(comparison);
        build_release(empty);
        build_release(build);
    }
}

Test(walker, goes_both_ways_and_stops_at_a_cycle)
{
    struct build *build = chain_of(3, true);
    const struct comparison *comparison = comparison_new(NULL, build, ACCOUNTING_INPUT);
    struct table *table = walker_new(comparison, AFTER, (node_id)0);
    cr_expect_neq(made_child(table, made_child(table, ROOT_ROW, "is needed by"), "T.M2"), NO_ROW);
    row_id again = made_child(
        table,
        made_child(table, made_child(table, made_child(table, ROOT_ROW, "needs"), "T.M1"), "T.M2"),
        "T.M0");
    cr_expect(table_row(table, again)->flags & ROW_REPEAT);
    cr_expect_eq(count_rows(table), 9);
    comparison_release(comparison);
    build_release(build);
}

Test(causes, name_the_call_and_sum_to_the_change)
{
    struct sheet sheet = sheet_of("causes shop-base shop-regex");
    cr_expect_eq(sheet_number(sheet, 0, "delta"), 551570);
    cr_expect_eq(sheet_sum(sheet, "self_delta"), 551570);
    cr_expect_str_eq(sheet_cell(sheet, 1, "name"), "Shop.Validator.IsName");
    cr_expect_str_eq(sheet_cell(sheet, 1, "leads_to"),
                     "System.Text.RegularExpressions.Regex.IsMatch");
    cr_expect_geq(sheet_number(sheet, 1, "delta"), 380000);
    size_t bookkeeping = 0;
    for (size_t row = 0; row < sheet.rows; row++)
        bookkeeping += strcmp(sheet_cell(sheet, row, "kind"), "cause") == 0 &&
                       strchr(sheet_cell(sheet, row, "name"), '{');
    cr_expect_eq(bookkeeping, 0);
    cr_expect_eq(
        sheet_value(sheet_of("causes shop-regex shop-base"), "Shop.Validator.IsName", "delta"),
        -sheet_number(sheet, 1, "delta"));
}

Test(causes, follow_own_code_scopes_and_a_missing_graph)
{
    cr_expect_eq(sheet_value(sheet_of("causes tiny"), "App.Rules.Check", "delta"), 500);
    cr_expect_eq(sheet_value(sheet_of("causes tiny --own CoreLib --depth 1"), "System.Parser.Parse",
                             "delta"),
                 500);
    cr_expect_eq(
        sheet_value(sheet_of("causes tiny --select Parser.Scan"), "App.Rules.Check", "delta"), 100);
    cr_expect_eq(sheet_value(sheet_of("causes tiny --exclude Scan"), "App.Rules.Check", "delta"),
                 400);
    struct run run = shell("whybig causes tiny/versions/2.1.mstat tiny/after");
    expect_in(run.out, "Rules.Check -> Parser.Parse");
    expect_in(run.out, "has no usable graph");
}

Test(saves, a_full_graph_predicts_the_real_rebuild)
{
    struct sheet real = sheet_of("list shop-base shop-regex --by kind --depth 1");
    int64_t named = sheet_number(real, 0, "delta") - sheet_value(real, "Blobs", "delta");
    struct sheet sheet = sheet_of("saves Validator.IsName shop-regex " FULL);
    cr_expect_str_eq(sheet_cell(sheet, 0, "basis"), "full-graph");
    cr_expect_lt(llabs(sheet_number(sheet, 0, "size") - named), named / 10);
    cr_expect_lt(llabs(sheet_number(sheet, 0, "estimated_file_size") - 527264), 527264 / 5);
    cr_expect_eq(sheet_sum(sheet, "self"), sheet_number(sheet, 0, "size"));
    cr_expect_eq(sheet_value(sheet_of("saves shop-regex " FULL), "Shop.Validator.IsName", "size"),
                 sheet_number(sheet, 0, "size"));
}

Test(saves, other_graphs_give_a_ceiling_or_a_reason)
{
    struct sheet sheet = sheet_of("saves Rules.Check Cat.Speak tiny/after");
    cr_expect_str_eq(sheet_cell(sheet, 0, "basis"), "at-most");
    cr_expect_eq(sheet_number(sheet, 0, "size"), 628);
    expect_in(shell("whybig saves Rules.Check tiny/after").out, "--scanfulllog");
    expect_refusal("cp tiny/after/App.scan.dgml.xml $T/App.codegen.dgml.xml && whybig saves Main "
                   "tiny/after --graph $T/App.codegen.dgml.xml",
                   "is a codegen graph");
    expect_refusal("whybig causes trimmed-regex", "leaves edges out");
    expect_refusal("whybig saves Main tiny/after/App.scan.dgml.xml", "has no sizes");
    expect_refusal("whybig saves Metadata tiny/after", "has no node");
}

Test(why, takes_the_node_that_a_root_keeps_where_two_have_one_label)
{
    struct sheet sheet =
        sheet_of("why Parser.Scan tiny/after --graph graphs/rootless-twin.dgml.xml");
    cr_expect_str_eq(sheet_cell(sheet, sheet.rows - 1, "name"), "Startup Code Main Method");
    shell("sed 's|</Links>|<Link Source=\"1\" Target=\"14\" Reason=\"call\" />&|' "
          "graphs/rootless-twin.dgml.xml >$T/full.dgml.xml");
    sheet = sheet_of("why Parser.Scan tiny/after --graph $T/full.dgml.xml");
    cr_expect_str_eq(sheet_cell(sheet, sheet.rows - 1, "name"), "Startup Code Main Method");
}
