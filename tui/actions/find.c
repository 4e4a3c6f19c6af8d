#include "model/base/units.h"
#include "model/table/search.h"
#include "tui/actions/actions.h"
#include "tui/browser/dialog.h"
#include "tui/browser/loading.h"
#include "tui/browser/work.h"
#include "tui/views/short_name.h"

/* What is not yet a whole expression, such as `Add(`, is looked for as it stands. */
static struct pattern *pattern_for(struct text *text)
{
    struct error ignored;
    struct pattern *pattern = pattern_new(text_string(text), &ignored);
    return pattern ? pattern : pattern_new_literal(text_string(text), &ignored);
}

enum outcome { FOUND, MISSING, INTERRUPTED };

static struct pattern *word_pattern_for(struct text *text)
{
    struct error ignored;
    struct text word = {0};
    text_format(&word, "\\b(?:%s)\\b", text_string(text));
    struct pattern *pattern = pattern_new(text_string(&word), &ignored);
    text_free(&word);
    return pattern;
}

/* Fills the list's hits, unless it has them. A name with its parameters, such as `Add(int)`, is a
 * valid expression that does not match itself, so what is not found as an expression is tried as
 * plain text. */
static enum outcome search_for(struct browser *browser, struct text *text, bool yields)
{
    struct list_view *list = browser_chosen(browser).list;
    if (list->hits.count && !list->table->endless &&
        bytes_equal(text_bytes(text), text_bytes(&list->sought)))
        return FOUND;
    struct error error;
    struct pattern *pattern = pattern_for(text);
    struct pattern *word = word_pattern_for(text);
    list->hits.count = 0;
    list->sought.size = 0;
    text_add(&list->sought, text_bytes(text));
    work_begin(browser, list->table, yields ? "" : "Searching",
               yields ? YIELDS_TO_ANY_KEY : YIELDS_TO_COMMANDS);
    if (pattern)
        search_name(list->table, pattern, word, &list->hits);
    if (!pattern_check(pattern, &error))
        browser_say(browser, "%s", error.message);
    pattern_free(pattern);
    pattern_free(word);
    pattern = list->hits.count == 0 && strpbrk(text_string(text), "([$*+")
                  ? pattern_new_literal(text_string(text), &error)
                  : NULL;
    if (pattern)
        search_name(list->table, pattern, NULL, &list->hits);
    pattern_free(pattern);
    return !work_end(browser) ? INTERRUPTED : list->hits.count ? FOUND : MISSING;
}

static void go_to_hit(struct browser *browser, uint32_t hit)
{
    struct list_view *list = browser_chosen(browser).list;
    list->hit = hit % list->hits.count;
    list_reveal(list, list->hits.at[list->hit]);
    browser->message.size = 0;
    units_exact(&browser->message, list->hit + 1, SIGN_IF_NEGATIVE);
    text_add_string(&browser->message, " of ");
    units_exact(&browser->message, list->hits.count, SIGN_IF_NEGATIVE);
    text_add_string(&browser->message,
                    list->hits.count > 1 ? "   n next  N previous  L lists them" : "");
}

/* False if there are none, or `retry` will run once more has been read. */
static bool has_hits(struct browser *browser, action *retry)
{
    if (browser->search.size == 0) {
        browser_say(browser, "Press / to find something first.");
        return false;
    }
    if (!loading_has(browser, LAYER_BIT(LAYER_CONTENTS), NULL, retry))
        return false;
    enum outcome outcome = search_for(browser, &browser->search, false);
    struct layer_request inlined = {0};
    ask_for_layers(browser->comparison->builds, LAYER_BIT(LAYER_INLINED), &inlined);
    if (outcome == MISSING && inlined.layers)
        return loading_has(browser, LAYER_BIT(LAYER_INLINED), NULL, retry) &&
               has_hits(browser, retry);
    if (outcome == MISSING && browser->message.size == 0)
        browser_say(browser, "Nothing matches %s.", text_string(&browser->search));
    return outcome == FOUND;
}

/* The hit that the cursor is on, or else the last that it was on. */
static uint32_t current_hit(const struct list_view *list)
{
    for (uint32_t hit = 0; hit < list->hits.count; hit++)
        if (list->hits.at[hit] == list_row(list))
            return hit;
    return list->hit < list->hits.count ? list->hit : list->hits.count - 1;
}

static void find_from_top(struct browser *browser)
{
    if (has_hits(browser, find_from_top))
        go_to_hit(browser, 0);
}

void find_again(struct browser *browser)
{
    if (!has_hits(browser, find_again))
        return;
    const struct list_view *list = browser_chosen(browser).list;
    go_to_hit(browser, current_hit(list) + (browser->motion.lines < 0 ? list->hits.count - 1 : 1));
}

void find_list_hits(struct browser *browser)
{
    enum { MOST = 2000 };
    if (!has_hits(browser, find_list_hits))
        return;
    const struct list_view *list = browser_chosen(browser).list;
    struct table *table = list->table;
    struct arena arena = {0};
    struct text text = {0};
    struct menu menu = {.current = &list->hits.at[current_hit(list)]};
    for (size_t i = 0; i < list->hits.count && i < MOST; i++) {
        table_write_figure(table, list->hits.at[i], &text);
        const char *figure = arena_format(&arena, "%10s", arena_take(&arena, &text));
        short_name_write(browser, table, list->hits.at[i], NAME_SHORT, &text);
        short_name_fit(&browser->terminal, &text, browser->terminal.width - MENU_SUMMARY_START - 1,
                       0);
        VECTOR_PUSH(menu.items,
                    (struct menu_item){figure, arena_take(&arena, &text), &list->hits.at[i]});
    }
    menu.title =
        arena_format(&arena, "%s%u found for %s", list->hits.count > MOST ? "The first " : "",
                     menu.items.count, text_string(&browser->search));
    const row_id *chosen = dialog_choose(browser, &menu);
    if (chosen)
        go_to_hit(browser, (uint32_t)(chosen - list->hits.at));
    arena_free(&arena);
}

/* A search that follows the typing. Each letter first undoes what the one before opened. */
struct typing {
    struct prompt prompt;
    row_id origin;
    row_states before; /* the list's, while a hit is revealed; else zeroed */
};

static void undo(struct browser *browser, struct typing *typing)
{
    struct list_view *list = browser_chosen(browser).list;
    if (!typing->before.at)
        return;
    free(list->states.at);
    list->states = typing->before;
    typing->before = (row_states){0};
    list_find_lines(list, typing->origin);
}

static void follow_typing(struct browser *browser, struct prompt *prompt, bool job_has_ended)
{
    struct typing *typing = (struct typing *)prompt;
    struct list_view *list = browser_chosen(browser).list;
    if (job_has_ended) {
        undo(browser, typing);
        loading_finish(browser);
        typing->origin = browser_chosen(browser).row;
        return;
    }
    enum outcome outcome = prompt->text->size ? search_for(browser, prompt->text, true) : MISSING;
    if (outcome == INTERRUPTED)
        return;
    undo(browser, typing);
    prompt->hint = outcome == FOUND || prompt->text->size == 0 ? "Enter stays, Esc goes back"
                   : browser->job                              ? "no match yet"
                                                               : "no match";
    if (outcome == MISSING)
        return;
    typing->before = list->states;
    VECTOR_UNSHARE(typing->before);
    list_reveal(list, list->hits.at[0]);
}

void find_as_typed(struct browser *browser)
{
    struct text text = {0};
    struct typing typing = {.prompt = {.label = "Find: ",
                                       .text = &text,
                                       .hint = "a regular expression",
                                       .changed = follow_typing},
                            .origin = browser_chosen(browser).row};
    bool accepted = dialog_ask(browser, &typing.prompt);
    undo(browser, &typing);
    if (accepted && text.size) {
        browser->search.size = 0;
        text_add(&browser->search, text_bytes(&text));
        find_from_top(browser);
    } else if (accepted) {
        find_again(browser);
    }
    text_free(&text);
}

void find_change(struct browser *browser)
{
    struct list_view *list = browser_chosen(browser).list;
    if (!table_shows_change(list->table)) {
        browser_say(browser,
                    browser->comparison->builds[BEFORE]
                        ? "This view shows no changes."
                        : "Changes need two builds. Rebuild and press r to compare with this one.");
        return;
    }
    work_begin(browser, list->table, "Searching", YIELDS_TO_COMMANDS);
    row_id row =
        search_change(list->table, list_row(list), browser->motion.lines > 0 ? FORWARD : BACKWARD);
    if (work_end(browser) && row == NO_ROW)
        browser_say(browser, "Nothing here has changed.");
    if (row != NO_ROW)
        list_reveal(list, row);
}
