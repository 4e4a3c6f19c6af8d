#include "model/tree/headings.h"

static bool grouping_has(const struct grouping *grouping, const struct build *build,
                         const struct build *newest, struct bytes name)
{
    struct path path;
    path.newest = newest;
    for (item_id id = 0; id < build->items.count; id++) {
        path.count = 0;
        grouping->add_steps(build, build_item(build, id), &path);
        if (path.steps[0].entity == NO_ENTITY && bytes_equal(path.steps[0].text, name))
            return true;
    }
    return false;
}

bool headings_have(const struct build *const builds[SIDES], const struct tree_query *query,
                   const char *name)
{
    const struct filter *filter = &query->filter;
    bool has = ((filter->include || filter->exclude) && strcmp(name, FILTERED_HEADING) == 0) ||
               (filter->category_count && strcmp(name, UNCATEGORISED_HEADING) == 0);
    for (size_t i = 0; i < filter->category_count; i++)
        has |= strcmp(name, filter->categories[i].name) == 0;
    EACH_SIDE(side)
        if (!has && builds[side] && query->grouping && query->grouping->has_headings)
            has = grouping_has(query->grouping, builds[side], builds[AFTER], bytes_of(name));
    return has;
}

static void select_below(struct table *tree, row_id parent, unsigned levels,
                         struct selection *selection)
{
    EACH_CHILD(child, tree, parent) {
        const char *label = table_row(tree, child)->label;
        if (label && bytes_is(text_bytes(&selection->name), label))
            table_select(tree, child, selection);
        else if (label && levels > 1)
            select_below(tree, child, levels - 1, selection);
    }
}

bool headings_select(const struct comparison *comparison, const struct tree_query *query,
                     struct selection *selection, struct progress *progress, struct error *error)
{
    struct tree_query opened = *query;
    opened.opens_files = true;
    struct table *tree = tree_new(comparison, &opened, NULL, progress, error);
    if (!tree)
        return false;
    /* A grouping's headings are below the user's categories, if there are any. */
    select_below(tree, ROOT_ROW, query->filter.category_count ? 2 : 1, selection);
    table_free(tree);
    return !progress_cancelled(progress);
}
