#include "model/build/graph.h"
#include "model/build/node_name.h"
#include "tui/actions/actions.h"
#include "tui/browser/dialog.h"
#include "tui/views/overlay.h"

static struct query current_query(const struct browser *browser)
{
    return browser_chosen(browser).list->ask.query;
}

void arrange_filter(struct browser *browser)
{
    struct query query = current_query(browser);
    struct text text = {0};
    text_add_string(&text, query.tree.filter.include ? query.tree.filter.include : "");
    struct prompt prompt = {
        .label = "Filter: ", .text = &text, .hint = "a regular expression; empty shows all"};
    if (dialog_ask(browser, &prompt)) {
        query.tree.filter.include =
            text.size ? arena_copy(&browser->arena, text_bytes(&text)).at : NULL;
        list_view_change(browser, &query);
    }
    text_free(&text);
}

/* Asks which assemblies are the program's own, and proposes that of the chosen row. */
void arrange_own(struct browser *browser)
{
    struct chosen chosen = browser_chosen(browser);
    struct query query = current_query(browser);
    struct text text = {0};
    node_id node = table_row(chosen.list->table, chosen.row)->node;
    text_add_string(&text, query.own ? query.own : "");
    if (node != NO_NODE) {
        text_add_string(&text, text.size ? "|" : "");
        node_write_assembly(row_build(chosen.list->table, chosen.row), node, &text);
        text.size -= bytes_has_suffix(text_bytes(&text), "|");
    }
    struct prompt prompt = {
        .label = "Own code: ", .text = &text, .hint = "a regular expression for more assemblies"};
    if (dialog_ask(browser, &prompt)) {
        query.own = browser->own =
            text.size ? arena_copy(&browser->arena, text_bytes(&text)).at : NULL;
        list_view_change(browser, &query);
    }
    text_free(&text);
}

void arrange_steps(struct browser *browser)
{
    struct query query = current_query(browser);
    query.has_every_step = !query.has_every_step;
    list_view_change(browser, &query);
}

void arrange_sort(struct browser *browser)
{
    const struct table *table = browser_chosen(browser).list->table;
    if (!table->order) {
        browser_say(browser, "A chain keeps its order.");
        return;
    }
    struct menu menu = {.title = "Sort by", .current = table->order, .key = 's'};
    for (unsigned position = 0; position <= UINT8_MAX; position++) {
        for (size_t i = 0; i < table->column_count; i++) {
            const struct column *column = table->columns[i];
            if (column->position == position && column->title && column->type != COLUMN_BAR &&
                column->type != COLUMN_SHARE)
                VECTOR_PUSH(menu.items, (struct menu_item){.name = column->title, .value = column});
        }
    }
    const struct column *chosen = dialog_choose(browser, &menu);
    if (!chosen)
        return;
    struct query query = current_query(browser);
    query.sort = chosen->id ? chosen->id : chosen->title;
    list_view_change(browser, &query);
}

void arrange_grouping(struct browser *browser)
{
    struct query query = current_query(browser);
    struct menu menu = {.title = "Group by", .current = query.tree.grouping, .key = 'b'};
    for (const struct grouping *grouping = groupings; grouping->name; grouping++) {
        /* Choosing it says what an mstat lacks for it. */
        bool is_worth_asking =
            grouping->whole_file && comparison_traits(browser->comparison) & BUILD_MSTAT;
        if (is_worth_asking || tree_can_group(browser->comparison, grouping))
            VECTOR_PUSH(menu.items,
                        (struct menu_item){grouping->name, grouping->summary, grouping});
    }
    query.tree.grouping = dialog_choose(browser, &menu);
    if (query.tree.grouping)
        list_view_change(browser, &query);
}

static void show_overlay(struct browser *browser, const struct overlay *overlay)
{
    struct query query = current_query(browser);
    query.tree.all = overlay->all;
    query.tree.filter.only = overlay->only;
    if (overlay->alone != browser->alone) {
        struct tree_query *shown = &list_first(browser)->ask.query.tree;
        shown->all = false;
        shown->filter.only = CHANGE_NONE;
        browser->alone = overlay->alone;
        browser_refresh(browser);
    }
    if (overlay->alone == SIDES)
        list_view_change(browser, &query);
}

void arrange_overlay(struct browser *browser)
{
    if (!browser->session.builds[BEFORE]) {
        browser_say(browser,
                    "Overlays need two builds. Rebuild and press r to compare with this one.");
        return;
    }
    struct query query = current_query(browser);
    struct menu menu = {.title = "Show", .current = overlay_of(browser, &query.tree), .key = 'o'};
    for (const struct overlay *overlay = overlays; overlay->name; overlay++)
        VECTOR_PUSH(menu.items, (struct menu_item){overlay->name, overlay->summary, overlay});
    const struct overlay *chosen = dialog_choose(browser, &menu);
    if (chosen)
        show_overlay(browser, chosen);
}

void arrange_units(struct browser *browser)
{
    browser->exact = !browser->exact;
}

void arrange_savings(struct browser *browser)
{
    struct query query = current_query(browser);
    query.has_savings_column = !query.has_savings_column;
    list_view_change(browser, &query);
}
