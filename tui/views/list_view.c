#include "tui/views/list_view.h"

#include "model/build/graph.h"
#include "tui/browser/loading.h"
#include "tui/browser/screen.h"
#include "tui/browser/work.h"
#include "tui/views/frame.h"
#include "tui/views/list_keys.h"
#include "tui/views/rows.h"

static struct chosen chosen(struct view *view)
{
    struct list_view *list = (struct list_view *)view;
    return (struct chosen){.list = list, .row = list_row(list)};
}

static bool answer_again(struct browser *browser, struct list_view *list, struct error *error)
{
    struct layer_request missing = {0};
    bool ready = ask_resolve(&list->ask, browser->comparison->builds, browser->session.measure,
                             &missing, error) == ASK_READY;
    layer_request_free(&missing);
    return ready && list_answer(browser, list, &list->ask, error);
}

/* Other views close if they cannot be answered after a reload, but the tree must stay. So it drops
 * its scope, and if that is not enough, its grouping and filter too. */
static void fall_back(struct browser *browser, struct list_view *list, struct error *error)
{
    struct query *query = &list->ask.query;
    const char *scope = query->scope;
    query->scope = NULL;
    if (!answer_again(browser, list, error)) {
        browser_say(browser, "%s", error->message);
        *query = (struct query){.tree.opens_files = true};
        answer_again(browser, list, error);
    }
    query->scope = scope;
}

static bool refresh(struct browser *browser, struct view *view)
{
    struct list_view *list = (struct list_view *)view;
    if (list->table->comparison == browser->comparison)
        return true;
    struct error error = {{0}};
    work_begin(browser, NULL, "Working", YIELDS_NEVER);
    bool answered = answer_again(browser, list, &error);
    if (!answered && list == list_first(browser))
        fall_back(browser, list, &error);
    work_end(browser);
    return answered || list == list_first(browser);
}

bool list_view_try(struct browser *browser, struct session *session)
{
    const struct comparison *shown = browser->comparison;
    struct error ignored;
    browser->comparison = session_compare(session);
    work_begin(browser, NULL, "Working", YIELDS_TO_COMMANDS);
    bool is_answered = answer_again(browser, list_first(browser), &ignored);
    bool goes_on = work_end(browser) || is_answered;
    browser->comparison = shown;
    if (!goes_on) {
        struct layer_request none = {0};
        ask_resolve(&list_first(browser)->ask, shown->builds, session->measure, &none, &ignored);
        layer_request_free(&none);
        browser_say(browser, "Cancelled.");
    }
    return goes_on;
}

static void free_view(struct view *view)
{
    struct list_view *list = (struct list_view *)view;
    list_release(list);
    free(list);
}

const struct view_class list_view_class = {.draw = frame_draw,
                                           .draw_body = rows_draw,
                                           .bindings = list_bindings,
                                           .chosen = chosen,
                                           .refresh = refresh,
                                           .free = free_view};

static bool answer_or_cancel(struct browser *browser, struct list_view *list, struct ask *ask,
                             struct error *error)
{
    /* Before the first screen there is no terminal to draw progress on. */
    work_begin(browser, NULL, browser->views.count ? "Working" : NULL, YIELDS_TO_COMMANDS);
    /* On a large graph, an answer takes a while to come to its first report of progress. */
    enum { MANY_NODES = 300000 };
    const struct graph *graph = browser->comparison->builds[AFTER]->graph;
    if (browser->views.count && graph && graph->node_count > MANY_NODES)
        screen_draw_work(browser);
    bool answered = list_answer(browser, list, ask, error);
    return (work_end(browser) || answered || error_set(error, "Cancelled.")) && answered;
}

bool list_view_open(struct browser *browser, struct ask ask, struct error *error)
{
    struct list_view *list = memory_zeroed(1, sizeof *list);
    list->view = (struct view){.class = &list_view_class,
                               .name = ask.question->name,
                               .hinted_keys = ask.question->next_keys,
                               .points_at_items = ask.subject.what.name.size > 0};
    list->ask = ask;
    bool answered = answer_or_cancel(browser, list, &list->ask, error);
    if (answered)
        browser_push(browser, &list->view);
    else
        free_view(&list->view);
    return answered;
}

static void point_at_rows(const struct browser *browser, struct ask *ask)
{
    struct chosen from = browser_chosen(browser);
    if (ask->question->takes_marks)
        list_remove_marked(from.list, &ask->subject);
    if (ask->subject.what.name.size == 0)
        table_remove(from.list->table, from.row, &ask->subject);
    /* A chain's rows and a cause are single nodes, whatever their rows are called. */
    if (ask->subject.what.nodes[BEFORE].count || ask->subject.what.nodes[AFTER].count)
        ask->subject.what.kind = KIND_NODE;
}

/* Causes are about what the tree shows. Others start from the command line's query,
 * since a filter that only served to find a row would hide most of their answer. */
static struct ask start_ask(const struct browser *browser, enum question_id id)
{
    struct query query =
        questions[id].has_own_headings ? list_first(browser)->ask.query : browser->options->query;
    query.own = browser->own;
    query.sort = browser->options->query.sort;
    query.sort_is_optional = true;
    return ask_new(id, &query);
}

static void ask_wanted(struct browser *browser)
{
    struct error error;
    struct ask ask = start_ask(browser, browser->wanted_question);
    enum readiness readiness = loading_resolve(browser, &ask, ask_wanted, &error);
    if (readiness == ASK_READY && ask.question->takes & QUERY_SUBJECT)
        point_at_rows(browser, &ask);
    if (readiness == ASK_READY && ask.question->has_tab)
        browser_pop_to(browser, 1);
    if (readiness != ASK_READY)
        ask_free(&ask);
    if (readiness == ASK_FAILED ||
        (readiness == ASK_READY && !list_view_open(browser, ask, &error)))
        browser_say(browser, "%s", error.message);
}

void list_view_ask(struct browser *browser, enum question_id id)
{
    const struct question *question = &questions[id];
    browser->wanted_question = id;
    if (question->has_tab && browser_chosen(browser).list->ask.question == question)
        browser_pop_to(browser, 1);
    else
        ask_wanted(browser);
}

static void change_to_wanted(struct browser *browser)
{
    struct error error;
    struct list_view *list = browser_chosen(browser).list;
    uint32_t count = browser->views.count;
    struct ask ask = {.question = list->ask.question,
                      .query = browser->wanted_query,
                      .headings = browser->wanted_query.tree};
    /* What was selected stays so, whatever the grouping becomes. */
    if (ask.query.scope)
        ask.headings = list->ask.headings;
    removal_merge(&ask.subject, &list->ask.subject);
    selection_merge(&ask.without, &list->ask.without);
    enum readiness readiness = loading_resolve(browser, &ask, change_to_wanted, &error);
    if (readiness == ASK_READY && count == browser->views.count &&
        answer_or_cancel(browser, list, &ask, &error)) {
        ask_free(&list->ask);
        list->ask = ask;
        return;
    }
    if (readiness != ASK_NEEDS_LAYERS && count == browser->views.count)
        browser_say(browser, "%s", error.message);
    ask_free(&ask);
}

void list_view_change(struct browser *browser, const struct query *query)
{
    browser->wanted_query = *query;
    change_to_wanted(browser);
}

void list_view_read_file(struct browser *browser)
{
    struct chosen file = browser_chosen(browser);
    struct selection selection = {0};
    table_select(file.list->table, file.row, &selection);
    list_set_open(file.list, file.row, true);
    bool is_read = loading_has(browser, 0, &selection, list_view_read_file);
    selection_free(&selection);
    file = browser_chosen(browser);
    if (is_read && table_row(file.list->table, file.row)->inner == ABSENT)
        browser_say(browser, "whybig cannot look inside this file.");
}
