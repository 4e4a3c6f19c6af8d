#include "tui/actions/actions.h"
#include "tui/browser/screen.h"

static void swap_study(struct study *study)
{
    struct build *before = study->builds[BEFORE];
    study->builds[BEFORE] = study->builds[AFTER];
    study->builds[AFTER] = before;
    if (study->comparison)
        comparison_swap(study->comparison);
}

void builds_swap(struct browser *browser)
{
    if (!browser->study.builds[BEFORE]) {
        browser_say(browser, "There is only one build.");
        return;
    }
    if (!browser_is_idle(browser, builds_swap))
        return;
    bool shows_causes =
        browser_view(browser)->class->place == IN_CAUSES && browser->views.count == 2;
    browser_pop_to(browser, shows_causes ? 2 : 1);
    swap_study(&browser->study);
    browser->swapped = !browser->swapped;
    findings_free(&browser->findings);
    browser_remake(browser);
    browser_start_job(browser);
}

/* After the builds have grown in place, nothing that was made from them can be used. */
static void follow_growth(struct browser *browser)
{
    findings_drop_savings(&browser->findings);
    browser_remake(browser);
}

void builds_complete(struct browser *browser, unsigned wants)
{
    struct error error;
    if (!study_pending(&browser->study, wants))
        return;
    if (!study_complete(&browser->study, wants, NULL, &error))
        browser_say(browser, "%s", error.message);
    follow_growth(browser);
}

void builds_open_file(struct browser *browser)
{
    if (!browser_is_idle(browser, builds_open_file))
        return;
    struct view *view = browser_view(browser);
    struct selection selection = {0};
    table_select(view->table, view_row(view), &selection);
    table_row(view->table, view_row(view))->flags |= ROW_OPEN;
    study_open_files(&browser->study, view->table->comparison, &selection);
    selection_free(&selection);
    follow_growth(browser);
    view = browser_view(browser);
    if (table_row(view->table, view_row(view))->inner == ABSENT)
        browser_say(browser, "whybig cannot look inside this file.");
}

static bool is_piped(const struct input *input)
{
    return input->path && (strcmp(input->path, "-") == 0 ||
                           strncmp(input->path, "/dev/fd/", strlen("/dev/fd/")) == 0);
}

void builds_reload(struct browser *browser)
{
    struct request request = browser->request;
    if (is_piped(&request.inputs[BEFORE]) || is_piped(&request.inputs[AFTER])) {
        browser_say(browser, "A pipe cannot be read again.");
        return;
    }
    if (!browser_is_idle(browser, builds_reload))
        return;
    browser_begin_work(browser, "Reloading", YIELDS_NEVER);
    screen_draw_work(browser);
    browser_end_work(browser);
    struct study old = browser->study;
    struct study fresh = {0};
    struct error error;
    /* With one build open, it stays as the baseline through this reload and all later ones. */
    bool keeps = request.single = browser->keeps_baseline || !old.builds[BEFORE];
    struct build **kept = &old.builds[!old.builds[BEFORE] || browser->swapped ? AFTER : BEFORE];
    if (!open_builds(&request, fresh.builds, NULL, &error) ||
        (keeps && !open_can_compare(*kept, fresh.builds[AFTER], &error))) {
        study_free(&fresh);
        browser_say(browser, "Not reloaded: %s", error.message);
        return;
    }
    if (keeps) {
        fresh.builds[BEFORE] = *kept;
        if (!browser->keeps_baseline)
            (*kept)->name = "as first loaded";
        *kept = NULL;
    }
    if (browser->swapped && fresh.builds[BEFORE])
        swap_study(&fresh);
    study_complete(&fresh, WANT_BINARY, NULL, &error);
    study_follow_opened(&fresh, &browser->study);
    browser->keeps_baseline = keeps;
    browser->study = fresh;
    browser_pop_to(browser, 1);
    findings_free(&browser->findings);
    browser_remake(browser);
    study_free(&old);
    browser_start_job(browser);
    browser_say(browser, keeps ? "Reloaded, and compared with the build as it was first loaded."
                               : "Reloaded.");
}
