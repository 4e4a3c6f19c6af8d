#include "model/table/search.h"
#include "tui/actions/actions.h"
#include "tui/browser/dialog.h"
#include "tui/browser/loading.h"
#include "tui/browser/work.h"

/* What is not yet a whole expression, such as `Add(`, is looked for as it stands. */
static struct pattern *pattern_for(struct text *text)
{
    struct error ignored;
    struct pattern *pattern = pattern_new(text_string(text), &ignored);
    return pattern ? pattern : pattern_new_literal(text_string(text), &ignored);
}

enum outcome { FOUND, MISSING, INTERRUPTED };

/* A name with its parameters, such as `Add(int)`, is a valid expression that does not match itself,
 * so what is not found as an expression is tried as plain text. */
static enum outcome search_for(struct browser *browser, struct text *text, row_id *row,
                               enum direction direction, bool yields)
{
    struct table *table = browser_chosen(browser).list->table;
    struct error error;
    struct pattern *pattern = pattern_for(text);
    work_begin(browser, table, yields ? "" : "Searching",
               yields ? YIELDS_TO_ANY_KEY : YIELDS_TO_COMMANDS);
    row_id hit = pattern ? search_name(table, *row, direction, pattern) : NO_ROW;
    if (!pattern_check(pattern, &error))
        browser_say(browser, "%s", error.message);
    pattern_free(pattern);
    pattern = hit == NO_ROW && strpbrk(text_string(text), "([$*+")
                  ? pattern_new_literal(text_string(text), &error)
                  : NULL;
    if (pattern)
        hit = search_name(table, *row, direction, pattern);
    pattern_free(pattern);
    *row = hit;
    return !work_end(browser) ? INTERRUPTED : hit == NO_ROW ? MISSING : FOUND;
}

static void go_on(struct browser *browser, bool from_top, enum direction direction, action *retry)
{
    if (browser->search.size == 0) {
        browser_say(browser, "Press / to find something first.");
        return;
    }
    if (!loading_has_layers(browser, LAYER_CONTENTS, retry))
        return;
    struct chosen chosen = browser_chosen(browser);
    row_id row = from_top ? ROOT_ROW : chosen.row;
    enum outcome outcome = search_for(browser, &browser->search, &row, direction, false);
    struct layer_request inlined = {0};
    ask_for_layers(browser->comparison->builds, LAYER_INLINED, &inlined);
    if (outcome == MISSING && inlined.layers) {
        if (loading_has_layers(browser, LAYER_INLINED, retry))
            retry(browser);
    } else if (outcome == FOUND) {
        list_reveal(chosen.list, row);
    } else if (outcome == MISSING && browser->message.size == 0) {
        browser_say(browser, "Nothing matches %s.", text_string(&browser->search));
    }
}

static void find_from_top(struct browser *browser)
{
    go_on(browser, true, FORWARD, find_from_top);
}

void find_next(struct browser *browser)
{
    go_on(browser, false, FORWARD, find_next);
}

void find_previous(struct browser *browser)
{
    go_on(browser, false, BACKWARD, find_previous);
}

struct earlier_state {
    row_id row;
    unsigned state;
};

/* A search that follows the typing. Each letter first undoes what the one before opened. */
struct typing {
    struct prompt prompt;
    row_id origin;
    VECTOR(struct earlier_state) opened;
};

static void undo(struct browser *browser, struct typing *typing)
{
    struct list_view *list = browser_chosen(browser).list;
    if (typing->opened.count == 0)
        return;
    while (typing->opened.count) {
        struct earlier_state old = typing->opened.at[--typing->opened.count];
        row_state_set(&list->states, old.row, old.state);
    }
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
    row_id row = ROOT_ROW;
    enum outcome outcome =
        prompt->text->size ? search_for(browser, prompt->text, &row, FORWARD, true) : MISSING;
    if (outcome == INTERRUPTED)
        return;
    undo(browser, typing);
    prompt->hint = outcome == FOUND || prompt->text->size == 0 ? "Enter stays, Esc goes back"
                   : browser->job                              ? "no match yet"
                                                               : "no match";
    if (outcome == MISSING)
        return;
    for (row_id id = row; id != NO_ROW; id = table_row(list->table, id)->parent)
        VECTOR_PUSH(typing->opened, (struct earlier_state){id, row_state(&list->states, id)});
    list_reveal(list, row);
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
        find_next(browser);
    }
    free(typing.opened.at);
    text_free(&text);
}

static void step_to_change(struct browser *browser, enum direction direction)
{
    struct list_view *list = browser_chosen(browser).list;
    if (!list->table->measure || list->table->measure->type != COLUMN_CHANGE) {
        browser_say(browser,
                    browser->comparison->builds[BEFORE]
                        ? "This view shows no changes."
                        : "Changes need two builds. Rebuild and press r to compare with this one.");
        return;
    }
    work_begin(browser, list->table, "Searching", YIELDS_TO_COMMANDS);
    row_id row = search_change(list->table, list_row(list), direction);
    if (work_end(browser) && row == NO_ROW)
        browser_say(browser, "Nothing here has changed.");
    if (row != NO_ROW)
        list_reveal(list, row);
}

void find_next_change(struct browser *browser)
{
    step_to_change(browser, FORWARD);
}

void find_previous_change(struct browser *browser)
{
    step_to_change(browser, BACKWARD);
}
