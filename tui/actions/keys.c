#include "tui/actions/keys.h"

#include "tui/actions/actions.h"
#include "tui/views/details.h"
#include "tui/views/text_view.h"
#include "tui/views/treemap_view.h"

static void write_key(const struct binding *binding, int key, struct text *page)
{
    const char letter[] = {(char)key, '\0'};
    if (binding && binding->help)
        text_format(page, "%s\t%s\n", binding->shown ? binding->shown : letter, binding->help);
    for (const struct question *question = questions; question < questions + QUESTIONS; question++)
        if (question->help && question->key == key)
            text_format(page, "%c\t%s\n", question->key, question->help);
}

void keys_write_help(struct text *page)
{
    static const struct {
        const char *heading, *keys;
    } tasks[] = {
        {"Move about", "jl\r\006g\t\033"},
        {"Find", "/L]J"},
        {"Ask why it is there", "cwaWdCEi"},
        {"Make it smaller", "ATVvmSO"},
        {"Arrange", "fsbotuM"},
        {"Compare builds", "xrH"},
        {"Share, and leave", "ey?q"},
    };
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        text_format(page, "%s%s\n", i ? "\n" : "", tasks[i].heading);
        for (const char *key = tasks[i].keys; *key; key++) {
            const struct binding *own = binding_find(list_view_class.bindings, *key);
            write_key(own ? own : binding_find(shared_bindings, *key), *key, page);
        }
    }
}

static void show_help(struct browser *browser)
{
    struct text page = {0};
    const char *only_keys = browser_view(browser)->class->only_keys;
    for (const char *key = only_keys; key && *key; key++)
        write_key(browser_binding(browser, *key), *key, &page);
    if (!only_keys)
        keys_write_help(&page);
    text_view_open(browser, "Keys", page);
}

static void show_details(struct browser *browser)
{
    struct text page = {0};
    details_write_page(browser, &page);
    text_view_open(browser, "Details", page);
}

static void repaint(struct browser *browser)
{
    (void)browser;
    terminal_repaint();
}

const struct binding shared_bindings[] = {
    {.keys = {KEY_TAB},
     .shown = "Tab",
     .help = "The next view; with Shift, the one before",
     .hint = "views",
     .run = follow_to_tab,
     .motion.across = 1},
    {.keys = {BACK_TAB}, .run = follow_to_tab, .motion.across = -1},
    {.keys = {']'},
     .shown = "] [",
     .help = "Next and previous changed item",
     .hint = "next",
     .needs_list = true,
     .needs_baseline = true,
     .run = find_change,
     .motion.lines = 1},
    {.keys = {'['}, .needs_list = true, .run = find_change, .motion.lines = -1},
    {.keys = {'W'},
     .help = "In a why chain: why still, without this row",
     .hint = "without",
     .needs = QUERY_WITHOUT,
     .run = follow_without},
    {.keys = {'a'},
     .help = "In a chain, all the compiler's steps; in a diff, all the code",
     .hint = "all",
     .needs = QUERY_STEPS,
     .run = arrange_steps},
    {.keys = {'O'},
     .help = "Count more assemblies as the program's own",
     .needs = QUERY_OWN,
     .run = arrange_own},
    {.keys = {'T'},
     .help = "In the advice: publish with this setting, or the marked ones",
     .hint = "try",
     .needs_list = true,
     .run = try_settings},
    {.keys = {'J'},
     .help = "Jump to this item in the tree",
     .hint = "in tree",
     .run = follow_to_tree},
    {.keys = {'E'},
     .help = "Open this row's source line in your editor",
     .hint = "edit",
     .run = follow_to_editor},
    {.keys = {'H'},
     .help = "In a history: follow this row through all the builds",
     .run = follow_through_history},
    {.keys = {'/'},
     .shown = "/ n N",
     .help = "Find as you type; next and previous hit",
     .hint = "find",
     .needs_list = true,
     .run = find_as_typed},
    {.keys = {'n'}, .needs_list = true, .run = find_again, .motion.lines = 1},
    {.keys = {'N'}, .needs_list = true, .run = find_again, .motion.lines = -1},
    {.keys = {'L'}, .help = "List the hits", .needs_list = true, .run = find_list_hits},
    {.keys = {'f'},
     .help = "Filter by a regular expression",
     .needs = QUERY_PATTERNS,
     .run = arrange_filter},
    {.keys = {'s'}, .help = "Sort", .needs_list = true, .run = arrange_sort},
    {.keys = {'b'},
     .help = "Group by owner, namespace, kind, generic, file and more",
     .hint = "group",
     .needs = QUERY_GROUPING,
     .run = arrange_grouping},
    {.keys = {'o'},
     .help = "Overlay: changed, all, added, removed, or one build alone",
     .needs = QUERY_ALL,
     .run = arrange_overlay},
    {.keys = {'t'},
     .help = "Treemap of this row. There, a switches between size and change",
     .run = treemap_view_open},
    {.keys = {'i'}, .help = "Details, with the raw name", .run = show_details},
    {.keys = {'e'},
     .help = "Export this subtree as CSV, text, Markdown or JSON",
     .hint = "export",
     .run = share_export},
    {.keys = {'y'},
     .help = "Copy this row, the marked rows or the chain as Markdown",
     .hint = "copy",
     .run = share_copy},
    {.keys = {'x'}, .help = "Swap the builds", .run = builds_swap},
    {.keys = {'M'}, .help = "Measure the executable, or the mstat", .run = builds_switch_measure},
    {.keys = {'u'}, .help = "Exact bytes, or units", .run = arrange_units},
    {.keys = {'S'},
     .help = "Show or hide the savings column",
     .hint = "savings",
     .needs = QUERY_SAVINGS_COLUMN,
     .run = arrange_savings},
    {.keys = {'r'},
     .help = "Reload, or publish again. One build alone becomes the baseline",
     .run = builds_reload},
    {.keys = {'?'}, .help = "This list", .hint = "help", .run = show_help},
    {.keys = {'q'}, .help = "Quit", .hint = "quit", .run = browser_quit},
    {.keys = {CONTROL('l')}, .run = repaint},
    {.run = NULL},
};

static bool applies(const struct browser *browser, const struct binding *binding)
{
    const struct view *view = browser_view(browser);
    if (binding != binding_find(shared_bindings, binding->keys[0]))
        return true;
    if (view->class->only_keys)
        return binding->keys[0] <= INT8_MAX && strchr(view->class->only_keys, binding->keys[0]);
    const struct list_view *list = browser_chosen(browser).list;
    return !(binding->needs & ~list->ask.question->takes) &&
           (!(binding->needs || binding->needs_list) || &list->view == view);
}

static void ask_by_key(struct browser *browser, int key)
{
    enum question_id asked = NO_QUESTION;
    bool has_baseline = browser->comparison->builds[BEFORE];
    for (enum question_id id = NO_QUESTION; id < QUESTIONS; id++)
        if (questions[id].key == key &&
            (!asked || question_is_on_offer(&questions[id], has_baseline)))
            asked = id;
    if (asked && question_is_on_offer(&questions[asked], has_baseline))
        list_view_ask(browser, asked);
    else if (asked)
        browser_say(browser, "%s is for one build; press o to show one alone.",
                    questions[asked].name);
}

void keys_dispatch(struct browser *browser, int key)
{
    const struct binding *binding = browser_binding(browser, key);
    action *other_key = browser_view(browser)->class->other_key;
    browser->motion = binding ? binding->motion : (struct motion){0};
    if (binding && applies(browser, binding))
        binding->run(browser);
    else if (binding)
        browser_say(browser,
                    "That key does nothing in this view. Esc goes back; ? lists the keys.");
    else if (other_key)
        other_key(browser);
    else if (browser->comparison)
        ask_by_key(browser, key);
}
