#include "model/graph/causes.h"
#include "model/graph/node_rows.h"
#include "model/graph/saves.h"
#include "model/graph/walker.h"
#include "model/graph/why.h"
#include "tui/actions/actions.h"

static struct table *make_why(struct browser *browser, const struct view *view, struct error *error)
{
    return why_new(browser_comparison(browser), &view->subject,
                   view->without.name.size ? &view->without : NULL, error);
}

static struct table *make_causes(struct browser *browser, const struct view *view,
                                 struct error *error)
{
    (void)view;
    return causes_new(browser->study.comparison, browser->options->own, NULL, error);
}

static struct table *make_savings(struct browser *browser, const struct view *view,
                                  struct error *error)
{
    if (view->subject.name.size)
        return saves_new(browser_comparison(browser), &view->subject, &(struct tree_query){0},
                         error);
    return saves_ranking(browser_comparison(browser), browser->options->own,
                         &browser->work.progress, error);
}

/* Of a subject with many nodes, the walker starts from the one that `why` would explain. */
static struct table *make_walker(struct browser *browser, const struct view *view,
                                 struct error *error)
{
    const struct comparison *comparison = browser_comparison(browser);
    if (view->subject.kind == KIND_TOTAL)
        return graph_require(comparison->builds[AFTER], error)
                   ? walker_new(comparison, AFTER, NO_NODE)
                   : NULL;
    enum side side = why_side(comparison, &view->subject);
    node_id node = why_start(comparison, &view->subject, error);
    return node == NO_NODE ? NULL : walker_new(comparison, side, node);
}

static const struct view_class why_view = {"Why", IN_WHY, make_why};
static const struct view_class causes_view = {"Causes", IN_CAUSES, make_causes};
static const struct view_class savings_view = {"Saves", IN_SAVES, make_savings};
static const struct view_class walker_view = {"Graph", IN_WALKER, make_walker};

static void ask_about_row(struct browser *browser, const struct view_class *class)
{
    const struct view *from = browser_view(browser);
    struct view *view = view_new(class);
    table_select(from->table, view_row(from), &view->subject);
    /* A chain's rows and a cause are single nodes, whatever their rows are called. */
    if (view->subject.nodes[BEFORE].count || view->subject.nodes[AFTER].count)
        view->subject.kind = KIND_NODE;
    browser_push(browser, view);
}

void ask_why(struct browser *browser)
{
    if (browser_is_idle(browser, ask_why))
        ask_about_row(browser, &why_view);
}

void ask_neighbours(struct browser *browser)
{
    if (browser_is_idle(browser, ask_neighbours))
        ask_about_row(browser, &walker_view);
}

void ask_causes(struct browser *browser)
{
    if (!browser_is_idle(browser, ask_causes))
        return;
    if (browser->alone) {
        browser_say(browser, "Causes compare both builds; press o to show both.");
        return;
    }
    bool was_there = browser_view(browser)->class == &causes_view;
    browser_pop_to(browser, 1);
    if (!was_there)
        browser_push(browser, view_new(&causes_view));
}

void ask_savings(struct browser *browser)
{
    if (!browser_is_idle(browser, ask_savings))
        return;
    struct table *table = browser_view(browser)->table;
    struct view *view = view_new(&savings_view);
    for (row_id row = 0; row < table->rows.count; row++) {
        struct selection one = {0};
        if (table_row(table, row)->flags & ROW_MARKED) {
            table_select(table, row, &one);
            selection_merge(&view->subject, &one);
        }
        selection_free(&one);
    }
    if (view->subject.name.size == 0)
        table_select(table, view_row(browser_view(browser)), &view->subject);
    browser_push(browser, view);
}

void ask_ranking(struct browser *browser)
{
    if (browser_is_idle(browser, ask_ranking))
        browser_push(browser, view_new(&savings_view));
}

/* The same subject, less this row and all that were taken out before. */
void ask_without(struct browser *browser)
{
    const struct view *from = browser_view(browser);
    if (view_row(from) == from->lines.at[0]) {
        browser_say(browser,
                    "Move to a later step of the chain, the one to take out, and press W.");
        return;
    }
    struct view *view = view_new(&why_view);
    struct selection step = {0};
    if (from->table->headless)
        table_select(from->table, from->lines.at[0], &view->subject);
    else
        selection_merge(&view->subject, &from->subject);
    table_select(from->table, view_row(from), &step);
    selection_merge(&view->without, &from->without);
    selection_merge(&view->without, &step);
    selection_free(&step);
    browser_push(browser, view);
}

void jump_to_tree(struct browser *browser)
{
    struct view *tree = browser->views.at[0];
    struct selection selection = {0};
    table_select(browser_view(browser)->table, view_row(browser_view(browser)), &selection);
    enum side side = selection.items[AFTER].count ? AFTER : BEFORE;
    row_id row = selection.items[side].count
                     ? tree_find_item(tree->table, side, selection.items[side].at[0])
                     : NO_ROW;
    /* A row of many items goes to the row of the same name above the first of them. */
    struct text name = {0};
    for (row_id above = row; selection.items[side].count > 1 && above != NO_ROW;
         above = table_row(tree->table, above)->parent) {
        name.size = 0;
        table_write_name(tree->table, above, NAME_FULL, &name);
        row = bytes_equal(text_bytes(&name), text_bytes(&selection.name)) ? above : row;
    }
    if (row == NO_ROW || table_row(tree->table, row)->flags & ROW_LAST) {
        browser_say(browser, selection.items[side].count
                                 ? "The tree's filter or overlay leaves this out."
                                 : "This has no row in the tree.");
    } else {
        browser_pop_to(browser, 1);
        tree->tile = NO_ROW;
        view_reveal(tree, row);
    }
    text_free(&name);
    selection_free(&selection);
}
