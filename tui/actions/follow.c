#include "tui/actions/actions.h"

/* The same subject, less this row and all that were taken out before. */
void follow_without(struct browser *browser)
{
    const struct list_view *from = browser_chosen(browser).list;
    if (from->cursor == 0) {
        browser_say(browser,
                    "Move to a later step of the chain, the one to take out, and press W.");
        return;
    }
    struct ask ask = {.question = from->ask.question, .query = from->ask.query};
    struct selection step = {0};
    if (from->table->headless)
        table_select(from->table, from->lines.at[0], &ask.subject);
    else
        selection_merge(&ask.subject, &from->ask.subject);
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
