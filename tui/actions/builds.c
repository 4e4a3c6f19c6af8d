#include "tui/actions/actions.h"
#include "tui/browser/loading.h"

void builds_swap(struct browser *browser)
{
    if (!browser->session.builds[BEFORE]) {
        browser_say(browser, "There is only one build.");
        return;
    }
    struct session swapped = session_copy(&browser->session);
    session_swap(&swapped);
    if (browser->alone == SIDES && !list_view_try(browser, &swapped)) {
        session_free(&swapped);
        return;
    }
    browser_pop_pointing(browser);
    session_free(&browser->session);
    browser->session = swapped;
    browser->swapped = !browser->swapped;
    findings_free(&browser->findings);
    browser_refresh(browser);
    loading_read_ahead(browser);
}

static void toggle_measure(struct browser *browser, enum measure measure)
{
    session_set_measure(&browser->session,
                        browser->session.measure == measure ? MEASURE_DEFAULT : measure);
    findings_free(&browser->findings);
    browser_refresh(browser);
    loading_read_ahead(browser);
}

void builds_switch_measure(struct browser *browser)
{
    struct session *session = &browser->session;
    if (builds_share_trait(session->builds, BUILD_DOWNLOAD)) {
        toggle_measure(browser, MEASURE_PACKED);
        return;
    }
    if (!(comparison_traits(browser->comparison) & BUILD_MSTAT)) {
        browser_say(browser, "Only an mstat, a package or a folder has two measures.");
        return;
    }
    if (!loading_has(browser, LAYER_BIT(LAYER_EXECUTABLE) | LAYER_BIT(LAYER_LOGS), NULL,
                     builds_switch_measure))
        return;
    struct error error;
    if (!ask_has_executables(session->builds, &error)) {
        browser_say(browser, "%s", error.message);
        return;
    }
    toggle_measure(browser, MEASURE_MSTAT);
}

static bool is_piped(const struct input *input)
{
    return input->path && (strcmp(input->path, "-") == 0 ||
                           strncmp(input->path, "/dev/fd/", strlen("/dev/fd/")) == 0);
}

/* A reload reads again the files that are open in the tree, so that they stay open. */
static void ask_for_open_files(const struct list_view *tree, struct layer_request *request)
{
    for (row_id id = 0; id < tree->states.count; id++) {
        const struct row *row = table_row(tree->table, id);
        if (row->kind == KIND_FILE && row->entity != NO_ENTITY &&
            row_state(&tree->states, id) & STATE_OPEN)
            map_add(&request->files,
                    build_path_identity(row_build(tree->table, id), row->entity).key, 0);
    }
}

static struct ask ask_again(const struct list_view *list)
{
    return (struct ask){
        .question = list->ask.question, .query = list->ask.query, .headings = list->ask.headings};
}

void builds_reload(struct browser *browser)
{
    if (is_piped(&browser->request.inputs[BEFORE]) || is_piped(&browser->request.inputs[AFTER])) {
        browser_say(browser, "A pipe cannot be read again.");
        return;
    }
    if (!loading_is_idle(browser, builds_reload))
        return;
    /* With one build open, it stays as the baseline through this reload and all later ones. */
    bool keeps = browser->request.single |= !browser->session.builds[BEFORE];
    const struct list_view *tree = list_first(browser);
    struct job plan = {.reopens = &browser->request,
                       .keeps_baseline = keeps,
                       .workshop = browser->options->workshop,
                       .layers.layers = LAYER_BIT(LAYER_EXECUTABLE),
                       .asks = {ask_again(tree)}};
    /* A view that has a tab stays open, so it needs its layers at once. */
    const struct list_view *shown = browser_chosen(browser).list;
    if (shown != tree && shown->ask.question->has_tab)
        plan.asks[1] = ask_again(shown);
    ask_for_open_files(tree, &plan.layers);
    if (loading_run(browser, &plan) && browser->message.size == 0)
        browser_say(browser, keeps ? "Reloaded, and compared with the build as it was first loaded."
                             : plan.workshop ? "Published again."
                                             : "Reloaded.");
}
