#include "tui/browser/keys.h"

#include "tui/actions/actions.h"
#include "tui/browser/details.h"
#include "tui/browser/dialog.h"

static void show_help(struct browser *browser)
{
    struct text page = {0};
    for (const struct binding *binding = bindings; binding->run; binding++)
        if (binding->shown)
            text_format(&page, "%s\t%s\n", binding->shown, binding->help);
    dialog_page(browser, "Keys", text_bytes(&page));
    text_free(&page);
}

static void show_details(struct browser *browser)
{
    struct text page = {0};
    details_write_page(browser, &page);
    dialog_page(browser, "Details", text_bytes(&page));
    text_free(&page);
}

static void quit(struct browser *browser)
{
    browser->quits = true;
}

static void repaint(struct browser *browser)
{
    (void)browser;
    terminal_repaint();
}

enum {
    BREAKDOWNS = IN_TREE | IN_CAUSES | IN_SAVES,
    ABOUT_NODES = IN_CAUSES | IN_WHY | IN_SAVES | IN_WALKER
};

const struct binding bindings[] = {
    {{'j', ARROW_DOWN, WHEEL_DOWN},
     "j k, arrows",
     "Move down and up. The mouse works too",
     NULL,
     0,
     ANYWHERE,
     move_down},
    {{'k', ARROW_UP, WHEEL_UP}, NULL, NULL, NULL, 0, ANYWHERE, move_up},
    {{'l', ARROW_RIGHT},
     "l h, arrows",
     "Open a row; close it, or go to its parent",
     NULL,
     0,
     ANYWHERE,
     move_right},
    {{'h', ARROW_LEFT}, NULL, NULL, NULL, 0, ANYWHERE, move_left},
    {{KEY_RETURN},
     "Enter",
     "Open or close. In a map, zoom in; in the graph, go there",
     "zoom",
     IN_MAP,
     ANYWHERE,
     move_enter},
    {{']'}, "] [", "Next and previous changed item", "next", IN_TREE, BREAKDOWNS, find_next_change},
    {{'['}, NULL, NULL, NULL, 0, BREAKDOWNS, find_previous_change},
    {{'w'},
     "w",
     "Why: what keeps this in the binary",
     "why",
     BREAKDOWNS | IN_WALKER | IN_MAP,
     ANYWHERE,
     ask_why},
    {{'c'},
     "c",
     "Causes: the change, by what brought it in",
     "causes",
     IN_TREE,
     ANYWHERE,
     ask_causes},
    {{'v'},
     "v V",
     "What would go with this, or with the marked rows; the program's own methods, by what each "
     "keeps",
     "saves",
     IN_CAUSES | IN_WHY,
     ANYWHERE,
     ask_savings},
    {{'V'}, NULL, NULL, NULL, 0, ANYWHERE, ask_ranking},
    {{'d'},
     "d",
     "Walk the graph: what needs this, and what it needs",
     "graph",
     IN_WHY,
     ANYWHERE,
     ask_neighbours},
    {{'W'},
     "W",
     "In a why chain: why still, without this row",
     "without",
     IN_WHY,
     IN_WHY,
     ask_without},
    {{'J'}, "J", "Jump to this item in the tree", "in tree", ABOUT_NODES, ANYWHERE, jump_to_tree},
    {{'/'},
     "/ n N",
     "Find as you type; next and previous hit",
     "find",
     IN_TREE | IN_WALKER,
     IN_LISTS,
     find_as_typed},
    {{'n'}, NULL, NULL, NULL, 0, IN_LISTS, find_next},
    {{'N'}, NULL, NULL, NULL, 0, IN_LISTS, find_previous},
    {{'f'}, "f", "Filter the tree by a regular expression", NULL, 0, IN_TREE, arrange_filter},
    {{'s'}, "s", "Sort", NULL, 0, IN_LISTS, arrange_sort},
    {{'b'},
     "b",
     "Group by owner, namespace, kind, generic, file and more",
     "group",
     IN_TREE,
     IN_TREE,
     arrange_grouping},
    {{'o'},
     "o",
     "Overlay: changed, all, added, removed, or one build alone",
     NULL,
     0,
     IN_TREE,
     arrange_overlay},
    {{'t'}, "t", "Treemap of this row", NULL, 0, BREAKDOWNS | IN_MAP, toggle_map},
    {{'a'}, "a", "In a map: area by size or by change", "area", IN_MAP, IN_MAP, toggle_map_area},
    {{'i'}, "i", "Details, with the raw name", NULL, 0, ANYWHERE, show_details},
    {{'e'},
     "e",
     "Export this subtree as CSV, text, Markdown or JSON",
     "export",
     ANYWHERE,
     ANYWHERE,
     share_export},
    {{'y'},
     "y",
     "Copy this row, the marked rows or the chain as Markdown",
     "copy",
     ABOUT_NODES | IN_MAP,
     ANYWHERE,
     share_copy},
    {{'m', ' '}, "m, Space", "Mark or unmark this row", NULL, 0, IN_LISTS, move_mark},
    {{'x'}, "x", "Swap the builds", NULL, 0, ANYWHERE, builds_swap},
    {{'u'}, "u", "Exact bytes, or units", NULL, 0, ANYWHERE, arrange_units},
    {{'S'}, "S", "Show or hide the savings column", NULL, 0, IN_TREE, arrange_savings},
    {{'r'}, "r", "Reload. One build alone becomes the baseline", NULL, 0, ANYWHERE, builds_reload},
    {{PAGE_DOWN, CONTROL('f'), CONTROL('d')},
     "PgDn PgUp",
     "Move by a page",
     NULL,
     0,
     IN_LISTS,
     move_page_down},
    {{PAGE_UP, CONTROL('b'), CONTROL('u')}, NULL, NULL, NULL, 0, IN_LISTS, move_page_up},
    {{'g', GO_HOME}, "g G", "First and last row", NULL, 0, IN_LISTS, move_home},
    {{'G', GO_END}, NULL, NULL, NULL, 0, IN_LISTS, move_end},
    {{KEY_ESCAPE, KEY_ERASE},
     "Esc",
     "Back. In the tree, clear the marks and then the filter",
     "back",
     ABOUT_NODES | IN_MAP,
     ANYWHERE,
     move_back},
    {{'?'}, "?", "This list", "help", ANYWHERE, ANYWHERE, show_help},
    {{'q'}, "q", "Quit", "quit", IN_TREE, ANYWHERE, quit},
    {{CLICK}, NULL, NULL, NULL, 0, ANYWHERE, move_to_click},
    {{CONTROL('l')}, NULL, NULL, NULL, 0, ANYWHERE, repaint},
    {{0}, NULL, NULL, NULL, 0, 0, NULL},
};

static unsigned place_of(const struct browser *browser)
{
    return view_is_map(browser_view(browser)) ? IN_MAP : browser_view(browser)->class->place;
}

void keys_dispatch(struct browser *browser, int key)
{
    for (const struct binding *binding = bindings; binding->run; binding++) {
        if (binding->keys[0] != key && binding->keys[1] != key && binding->keys[2] != key)
            continue;
        if (binding->places & place_of(browser))
            binding->run(browser);
        else
            browser_say(browser,
                        "That key does nothing in this view. Esc goes back; ? lists the keys.");
        return;
    }
}

void keys_draw_hints(const struct browser *browser, int y)
{
    enum { KEPT_FOR_HELP = 8 };
    const struct terminal *terminal = &browser->terminal;
    int x = 1;
    for (const struct binding *binding = bindings; binding->run; binding++) {
        bool compares = binding->run == ask_causes || binding->run == find_next_change ||
                        binding->run == toggle_map_area;
        if (!(binding->hinted & place_of(browser)) ||
            (compares && !browser_comparison(browser)->builds[BEFORE]))
            continue;
        struct bytes key = bytes_before(bytes_of(binding->shown), ' ');
        int end = x + (int)(key.size + 1 + strlen(binding->hint));
        if (end + (binding->run == show_help || binding->run == quit ? 0 : KEPT_FOR_HELP) >=
            terminal->width)
            continue;
        x += terminal_write(terminal, (struct point){x, y}, terminal->width, STYLE_BOLD, key) + 1;
        x += terminal_write(terminal, (struct point){x, y}, terminal->width, STYLE_PLAIN,
                            bytes_of(binding->hint)) +
             2;
    }
}
