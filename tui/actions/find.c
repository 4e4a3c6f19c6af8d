#include "model/table/search.h"
#include "tui/actions/actions.h"
#include "tui/browser/dialog.h"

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
    struct table *table = browser_view(browser)->table;
    struct error error;
    struct pattern *pattern = pattern_for(text);
    browser_begin_work(browser, yields ? "" : "Searching",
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
    return !browser_end_work(browser) ? INTERRUPTED : hit == NO_ROW ? MISSING : FOUND;
}

static void go_on(struct browser *browser, row_id row, enum direction direction, action *retry)
{
    struct view *view = browser_view(browser);
    if (browser->search.size == 0) {
        browser_say(browser, "Press / to find something first.");
        return;
    }
    enum outcome outcome = search_for(browser, &browser->search, &row, direction, false);
    /* Inlined methods come with the graph. */
    if (outcome == MISSING && browser->job) {
        if (browser_is_idle(browser, retry))
            retry(browser);
    } else if (outcome == FOUND) {
        view_reveal(view, row);
    } else if (outcome == MISSING && browser->message.size == 0) {
        browser_say(browser, "Nothing matches %s.", text_string(&browser->search));
    }
}

static void find_from_top(struct browser *browser)
{
    go_on(browser, ROOT_ROW, FORWARD, find_from_top);
}

void find_next(struct browser *browser)
{
    go_on(browser, view_row(browser_view(browser)), FORWARD, find_next);
}

void find_previous(struct browser *browser)
{
    go_on(browser, view_row(browser_view(browser)), BACKWARD, find_previous);
}

struct flagged {
    row_id row;
    uint16_t flags;
};

/* A search that follows the typing. Each letter first undoes what the one before opened. */
struct typing {
    struct prompt prompt;
    row_id origin;
    VECTOR(struct flagged) opened;
};

static void undo(struct browser *browser, struct typing *typing)
{
    struct view *view = browser_view(browser);
    if (typing->opened.count == 0)
        return;
    while (typing->opened.count) {
        struct flagged old = typing->opened.at[--typing->opened.count];
        struct row *row = table_row(view->table, old.row);
        row->flags = (uint16_t)((row->flags & ~(ROW_OPEN | ROW_REVEALED)) |
                                (old.flags & (ROW_OPEN | ROW_REVEALED)));
    }
    view_refresh(view, typing->origin);
}

static void follow_typing(struct browser *browser, struct prompt *prompt, bool job_has_ended)
{
    struct typing *typing = (struct typing *)prompt;
    struct view *view = browser_view(browser);
    if (job_has_ended) {
        undo(browser, typing);
        browser_finish_job(browser);
        typing->origin = view_row(browser_view(browser));
        return;
    }
    row_id row = ROOT_ROW;
    enum outcome outcome =
        prompt->text->size ? search_for(browser, prompt->text, &row, FORWARD, true) : MISSING;
    if (outcome == INTERRUPTED)
        return;
    undo(browser, typing);
    prompt->hint =
        outcome == FOUND || prompt->text->size == 0 ? "Enter stays, Esc goes back" : "no match";
    if (outcome == MISSING)
        return;
    for (row_id id = row; id != NO_ROW; id = table_row(view->table, id)->parent)
        VECTOR_PUSH(typing->opened, (struct flagged){id, table_row(view->table, id)->flags});
    view_reveal(view, row);
}

void find_as_typed(struct browser *browser)
{
    struct text text = {0};
    struct typing typing = {{"Find: ", &text, "a regular expression", follow_typing, NULL},
                            view_row(browser_view(browser)),
                            {0}};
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
    struct view *view = browser_view(browser);
    if (!view->table->comparison->builds[BEFORE]) {
        browser_say(browser,
                    "Changes need two builds. Rebuild and press r to compare with this one.");
        return;
    }
    browser_begin_work(browser, "Searching", YIELDS_TO_COMMANDS);
    row_id row = search_change(view->table, view_row(view), direction);
    if (browser_end_work(browser) && row == NO_ROW)
        browser_say(browser, "Nothing here has changed.");
    if (row != NO_ROW)
        view_reveal(view, row);
}

void find_next_change(struct browser *browser)
{
    step_to_change(browser, FORWARD);
}

void find_previous_change(struct browser *browser)
{
    step_to_change(browser, BACKWARD);
}
