#include "tui/views/tabs.h"

static bool could_answer(const struct question *question, const struct build *build)
{
    if (question->build_traits)
        return build->traits & question->build_traits;
    return !question->check || build->graph || build->possible_layers & LAYER_BIT(LAYER_GRAPH);
}

struct tabs tabs_on_offer(const struct comparison *comparison)
{
    struct tabs tabs = {0};
    for (enum question_id id = NO_QUESTION; id < QUESTIONS; id++)
        if (questions[id].has_tab &&
            question_is_on_offer(&questions[id], comparison->builds[BEFORE]) &&
            could_answer(&questions[id], comparison->builds[AFTER]))
            tabs.at[tabs.count++] = id;
    tabs.at[tabs.count++] = NO_QUESTION;
    return tabs;
}

const char *tab_name(enum question_id tab)
{
    return tab == NO_QUESTION ? "Map" : questions[tab].name;
}
