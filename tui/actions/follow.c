#include "tui/actions/actions.h"

#include "model/history/series.h"
#include "model/table/source.h"
#include "tui/browser/loading.h"
#include "tui/publish/workshop.h"
#include "tui/system/editor.h"
#include "tui/system/process.h"
#include "tui/views/tabs.h"
#include "tui/views/treemap_view.h"

/* Asks why again about the same subject, with the chosen step taken out of the graph, as well as
 * any that were taken out before. */
void follow_without(struct browser *browser)
{
    const struct list_view *from = browser_chosen(browser).list;
    if (from->cursor == 0) {
        browser_say(browser,
                    "Move to a later step of the chain, the one to take out, and press W.");
        return;
    }
    if (table_row(from->table, list_row(from))->node == NO_NODE) {
        browser_say(browser, "This row is not in the graph, so it cannot be taken out.");
        return;
    }
    struct ask ask = {.question = from->ask.question, .query = from->ask.query};
    struct selection step = {0};
    if (from->table->headless)
        table_select(from->table, from->lines.at[0], &ask.subject.what);
    else
        removal_merge(&ask.subject, &from->ask.subject);
    table_select(from->table, list_row(from), &step);
    selection_merge(&ask.without, &from->ask.without);
    selection_merge(&ask.without, &step);
    selection_free(&step);
    struct error error;
    if (!list_view_open(browser, ask, &error))
        browser_say(browser, "%s", error.message);
}

void follow_to_tree(struct browser *browser)
{
    struct list_view *tree = list_first(browser);
    struct chosen chosen = browser_chosen(browser);
    struct selection selection = {0};
    table_select(chosen.list->table, chosen.row, &selection);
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
        list_reveal(tree, row);
    }
    text_free(&name);
    selection_free(&selection);
}

void follow_to_editor(struct browser *browser)
{
    if (!loading_has(browser, LAYER_BIT(LAYER_SOURCES), NULL, follow_to_editor))
        return;
    struct chosen chosen = browser_chosen(browser);
    enum side side = AFTER;
    struct source_line line = table_source(chosen.list->table, chosen.row, &side);
    for (row_id row = chosen.row; !line.file && row != ROOT_ROW && chosen.list->table->is_listing;)
        line = table_source(chosen.list->table, row = table_row(chosen.list->table, row)->parent,
                            &side);
    const struct source_reader *sources = browser->comparison->builds[side]->sources;
    struct arena arena = {0};
    struct error error;
    const char *path = line.file ? sources->locate(line.file, &arena) : NULL;
    if (path && browser->options->workshop)
        path = workshop_original(browser->options->workshop, path, &arena);
    struct text text = {0};
    if (!line.file) {
        browser_say(browser, "%s",
                    sources && sources->problem ? sources->problem
                                                : "This row has no source line. Those are of the "
                                                  "program's own methods, and need their PDBs.");
    } else if (!path) {
        browser_say(browser, "%s is not on disk in the checkout.", line.file->path);
    } else {
        bool is_same = sources->read_line(line, &text);
        terminal_stop();
        if (!editor_run(path, line.number ? line.number : 1, &error))
            browser_say(browser, "%s", error.message);
        else if (!is_same && line.number)
            browser_say(browser, "%s has changed since the build, so the line may have moved.",
                        line.file->path);
        process_forget_keyboard_signals();
    }
    text_free(&text);
    arena_free(&arena);
}

void follow_through_history(struct browser *browser)
{
    struct chosen chosen = browser_chosen(browser);
    if (!browser->is_in_history) {
        browser_say(browser,
                    "That needs a history: give three or more builds, or a folder of packs.");
    } else if (chosen.list != list_first(browser)) {
        browser_say(browser, "That follows a row of the tree; J goes there.");
    } else {
        if (chosen.row != ROOT_ROW)
            series_write_unique_name(chosen.list->table, chosen.row, &browser->followed);
        browser->leaves = true;
    }
}

/* After a tab that could not open, the next press goes on from that one. */
void follow_to_tab(struct browser *browser)
{
    struct tabs tabs = tabs_on_offer(browser->comparison);
    uint32_t tab = 0;
    for (uint32_t view = 0; view < browser->views.count; view++)
        for (uint32_t i = 0; i < tabs.count; i++)
            tab = strcmp(tab_name(tabs.at[i]), browser->views.at[view]->name) == 0 ? i : tab;
    tab = browser->views.count == 1 && browser->tab < tabs.count ? browser->tab : tab;
    bool is_forward = browser->motion.across > 0;
    tab = is_forward ? (tab + 1 < tabs.count ? tab + 1 : 0) : (tab ? tab : tabs.count) - 1;
    browser_pop_to(browser, 1);
    if (tabs.at[tab] == NO_QUESTION)
        treemap_view_open_at(browser,
                             (struct chosen){.list = list_first(browser), .row = ROOT_ROW});
    else if (tabs.at[tab] != QUESTION_TREE)
        list_view_ask(browser, tabs.at[tab]);
    browser->tab = browser->views.count == 1 ? tab : 0;
}
