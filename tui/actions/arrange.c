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
    struct menu_item items[TABLE_MOST_COLUMNS] = {{0}};
    const struct column *columns[TABLE_MOST_COLUMNS];
    struct menu menu = {.title = "Sort by", .items = items, .key = 's'};
    for (unsigned position = 0; position <= UINT8_MAX; position++) {
        for (size_t i = 0; i < table->column_count; i++) {
            const struct column *column = table->columns[i];
            if (column->position != position || !column->title || column->type == COLUMN_BAR ||
                column->type == COLUMN_SHARE)
                continue;
            menu.chosen = column == table->order ? menu.count : menu.chosen;
            columns[menu.count] = column;
            items[menu.count++].name = column->title;
        }
    }
    if (!dialog_choose(browser, &menu))
        return;
    struct query query = current_query(browser);
    query.sort = columns[menu.chosen]->id ? columns[menu.chosen]->id : columns[menu.chosen]->title;
    list_view_change(browser, &query);
}

void arrange_grouping(struct browser *browser)
{
    enum { MOST_GROUPINGS = 16 };
    struct query query = current_query(browser);
    struct menu_item items[MOST_GROUPINGS];
    struct menu menu = {.title = "Group by", .items = items, .key = 'b'};
    for (const struct grouping *grouping = groupings; grouping->name && menu.count < MOST_GROUPINGS;
         grouping++) {
        /* Choosing it says what an mstat lacks for it. */
        bool is_worth_asking =
            grouping->whole_file && comparison_traits(browser->comparison) & BUILD_MSTAT;
        if (!is_worth_asking && !tree_can_group(browser->comparison, grouping))
            continue;
        menu.chosen = grouping == query.tree.grouping ? menu.count : menu.chosen;
        items[menu.count++] =
            (struct menu_item){.name = grouping->name, .summary = grouping->summary};
    }
    if (dialog_choose(browser, &menu)) {
        query.tree.grouping = grouping_find(items[menu.chosen].name);
        list_view_change(browser, &query);
    }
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
    enum { MOST_OVERLAYS = 8 };
    if (!browser->session.builds[BEFORE]) {
        browser_say(browser,
                    "Overlays need two builds. Rebuild and press r to compare with this one.");
        return;
    }
    struct query query = current_query(browser);
    struct menu_item items[MOST_OVERLAYS];
    struct menu menu = {.title = "Show",
                        .items = items,
                        .chosen = (size_t)(overlay_of(browser, &query.tree) - overlays),
                        .key = 'o'};
    for (const struct overlay *overlay = overlays; overlay->name && menu.count < MOST_OVERLAYS;
         overlay++)
        items[menu.count++] =
            (struct menu_item){.name = overlay->name, .summary = overlay->summary};
    if (dialog_choose(browser, &menu))
        show_overlay(browser, &overlays[menu.chosen]);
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
