#include "model/base/units.h"
#include "tui/actions/actions.h"
#include "tui/browser/loading.h"
#include "tui/views/text_view.h"

static void write_bytes(const char *label, int64_t bytes, struct text *page)
{
    if (bytes == NO_VALUE)
        return;
    text_format(page, "%s\t", label);
    units_size(page, bytes, SIGN_IF_NEGATIVE);
    text_add_string(page, " (");
    units_count(page, bytes, "byte");
    text_add_string(page, ")\n");
}

static void write_lines(const struct browser *browser, const char *label, struct bytes lines,
                        struct text *page)
{
    for (; lines.size; label = " ") {
        text_format(page, "%s\t", label);
        display_escape(bytes_split(&lines, '\n'), browser->terminal.glyphs->ascii, page);
        text_add_char(page, '\n');
    }
}

static void show_trial(struct browser *browser)
{
    const struct trial *trial = &browser->trial;
    struct text page = {0};
    write_bytes("measured", trial->sizes[BEFORE] - trial->sizes[AFTER], &page);
    write_bytes("estimate", trial->estimate, &page);
    write_bytes("before", trial->sizes[BEFORE], &page);
    write_bytes("after", trial->sizes[AFTER], &page);
    write_lines(browser, "settings", text_bytes(&trial->settings), &page);
    write_lines(browser, "costs", text_bytes(&trial->costs), &page);
    text_view_open(browser, "Saved by a publish with those settings", page);
}

/* The marked rows, or else the chosen one. */
static bool plan_trial(const struct browser *browser, struct trial *trial, struct error *error)
{
    struct chosen chosen = browser_chosen(browser);
    const char *published = browser->request.inputs[AFTER].name;
    if (!browser->options->workshop)
        return error_set(error,
                         "To try settings, start whybig on the project with --try or --since.");
    if (strcmp(browser->comparison->builds[AFTER]->name, published) != 0)
        return error_set(error, "Settings can be tried only on the working tree.");
    VECTOR(row_id) rows = {0};
    for (row_id row = 0; row < chosen.list->states.count; row++)
        if (list_is_marked(chosen.list, row))
            VECTOR_PUSH(rows, row);
    bool is_planned = trial_plan(trial, chosen.list->table, rows.count ? rows.at : &chosen.row,
                                 rows.count ? rows.count : 1, error);
    free(rows.at);
    return is_planned;
}

void try_settings(struct browser *browser)
{
    struct job plan = {.workshop = browser->options->workshop,
                       .tried_build = browser->request.inputs[AFTER].path};
    struct error error;
    if (!loading_is_idle(browser, try_settings))
        return;
    if (browser_chosen(browser).list->ask.question != &questions[QUESTION_ADVICE])
        browser_say(browser, "Settings are tried from the advice; press A.");
    else if (!plan_trial(browser, &plan.trial, &error))
        browser_say(browser, "%s", error.message);
    else if (loading_run(browser, &plan))
        show_trial(browser);
}
