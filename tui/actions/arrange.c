#include "model/graph/savings.h"
#include "tui/actions/actions.h"
#include "tui/browser/dialog.h"

void arrange_filter(struct browser *browser)
{
    struct text text = {0};
    text_add(&text, text_bytes(&browser->filter));
    struct prompt prompt = {"Filter: ", &text, "a regular expression; empty shows all", NULL, NULL};
    if (dialog_ask(browser, &prompt)) {
        struct text old = browser->filter;
        browser->filter = text;
        text = old;
        if (!browser_make(browser, browser_view(browser))) {
            text = browser->filter;
            browser->filter = old;
        }
    }
    text_free(&text);
}

static void sort_by(struct browser *browser, const struct column *column)
{
    struct view *view = browser_view(browser);
    const char *old = view->sort;
    view->sort = column->id ? column->id : column->title;
    if (!browser_make(browser, view))
        view->sort = old;
}

void arrange_sort(struct browser *browser)
{
    const struct table *table = browser_view(browser)->table;
    if (!table->order) {
        browser_say(browser, "A chain keeps its order.");
        return;
    }
    struct menu_item items[TABLE_MOST_COLUMNS] = {{0}};
    const struct column *columns[TABLE_MOST_COLUMNS];
    struct menu menu = {"Sort by", items, 0, 0, 's'};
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
    if (dialog_choose(browser, &menu))
        sort_by(browser, columns[menu.chosen]);
}

static void apply_grouping(struct browser *browser)
{
    const struct grouping *grouping = browser->wanted_grouping;
    bool is_bundle = comparison_traits(browser_comparison(browser)) & BUILD_BUNDLE;
    if ((grouping->whole_file && !tree_can_group(browser_comparison(browser), grouping)) ||
        (is_bundle && grouping->reads_contents)) {
        if (!browser_is_idle(browser, apply_grouping))
            return;
        builds_complete(browser, grouping->reads_contents ? WANT_FILES : 0);
    }
    const struct grouping *old = browser->query.grouping;
    browser->query.grouping = grouping;
    if (!browser_make(browser, browser->views.at[0]))
        browser->query.grouping = old;
}

void arrange_grouping(struct browser *browser)
{
    enum { MOST_GROUPINGS = 16 };
    struct menu_item items[MOST_GROUPINGS];
    struct menu menu = {"Group by", items, 0, 0, 'b'};
    for (const struct grouping *grouping = groupings; grouping->name && menu.count < MOST_GROUPINGS;
         grouping++) {
        bool may_come =
            grouping->whole_file && comparison_traits(browser_comparison(browser)) & BUILD_MSTAT;
        if (!may_come && !tree_can_group(browser_comparison(browser), grouping))
            continue;
        menu.chosen = grouping == browser->query.grouping ? menu.count : menu.chosen;
        items[menu.count++] = (struct menu_item){grouping->name, grouping->summary};
    }
    if (dialog_choose(browser, &menu)) {
        browser->wanted_grouping = grouping_find(items[menu.chosen].name);
        apply_grouping(browser);
    }
}

void arrange_overlay(struct browser *browser)
{
    enum { MOST_OVERLAYS = 8 };
    if (!browser->study.builds[BEFORE]) {
        browser_say(browser,
                    "Overlays need two builds. Rebuild and press r to compare with this one.");
        return;
    }
    struct menu_item items[MOST_OVERLAYS];
    struct menu menu = {"Show", items, 0, (size_t)(browser->overlay - overlays), 'o'};
    for (; overlays[menu.count].name && menu.count < MOST_OVERLAYS; menu.count++)
        items[menu.count] =
            (struct menu_item){overlays[menu.count].name, overlays[menu.count].summary};
    if (dialog_choose(browser, &menu)) {
        browser->overlay = &overlays[menu.chosen];
        browser_remake(browser);
    }
}

void arrange_units(struct browser *browser)
{
    browser->exact = !browser->exact;
}

void arrange_savings(struct browser *browser)
{
    if (!browser_is_idle(browser, arrange_savings))
        return;
    struct error error;
    if (!browser->shows_savings &&
        !savings_possible(browser_comparison(browser)->builds[AFTER], &error)) {
        browser_say(browser, "%s", error.message);
        return;
    }

    browser->shows_savings = !browser->shows_savings;
    browser_remake(browser);
}
