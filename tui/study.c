#include "tui/study.h"

#include "model/base/parallel.h"
#include "model/lookup.h"

const struct comparison *study_comparison(struct study *study)
{
    if (!study->comparison)
        study->comparison = comparison_new(study->builds[BEFORE], study->builds[AFTER]);
    return study->comparison;
}

static void drop_comparison(struct study *study)
{
    comparison_free(study->comparison);
    study->comparison = NULL;
}

unsigned study_pending(const struct study *study, unsigned wants)
{
    return open_pending(study->builds[AFTER], wants) |
           (study->builds[BEFORE] ? open_pending(study->builds[BEFORE], wants) : 0);
}

struct errand {
    struct study *study;
    unsigned wants;
    struct bytes needle;
    struct progress *progress;
    struct error errors[SIDES];
};

static void complete_one(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct errand *errand = context;
    struct build *build = errand->study->builds[AFTER - piece];
    if (errand->wants)
        open_complete(build, errand->wants, errand->progress, &errand->errors[piece]);
    else
        open_inlined(build, errand->needle, errand->progress);
}

static void run_errand(struct errand *errand)
{
    drop_comparison(errand->study);
    parallel_for(errand->study->builds[BEFORE] ? 2 : 1, complete_one, errand);
}

bool study_complete(struct study *study, unsigned wants, struct progress *progress,
                    struct error *error)
{
    struct errand errand = {.study = study, .wants = wants, .progress = progress};
    if (study_pending(study, wants))
        run_errand(&errand);
    EACH_SIDE(side)
        if (errand.errors[side].message[0])
            return error_set(error, "%s", errand.errors[side].message);
    return true;
}

void study_add_inlined(struct study *study, struct bytes needle, struct progress *progress)
{
    struct errand errand = {.study = study, .needle = needle, .progress = progress};
    if (study->builds[AFTER]->graph || (study->builds[BEFORE] && study->builds[BEFORE]->graph))
        run_errand(&errand);
}

static void note_file(const struct build *build, item_id id, enum item_flag state, struct map *keys)
{
    const struct item *item = build_item(build, id);
    if (item->role == ROLE_FILE && item->flags & state)
        map_add(keys, build_path_identity(build, item->entity).key, id);
}

static void open_noted(struct study *study, struct map *keys)
{
    if (keys->count)
        drop_comparison(study);
    EACH_SIDE(side)
        if (keys->count && study->builds[side])
            open_files(study->builds[side], keys);
    map_free(keys);
}

void study_open_files(struct study *study, const struct comparison *selected_in,
                      const struct selection *selection)
{
    struct map keys = {0};
    EACH_SIDE(side)
        for (uint32_t i = 0; i < selection->items[side].count; i++)
            note_file(selected_in->builds[side], selection->items[side].at[i], ITEM_CLOSED, &keys);
    open_noted(study, &keys);
}

void study_follow_opened(struct study *study, const struct study *earlier)
{
    struct map keys = {0};
    EACH_SIDE(side)
        for (item_id id = 0; earlier->builds[side] && id < earlier->builds[side]->items.count; id++)
            note_file(earlier->builds[side], id, ITEM_OPENED, &keys);
    open_noted(study, &keys);
}

static enum lookup_result look(struct study *study, const char *name, struct selection *selection,
                               struct error *error)
{
    selection_free(selection);
    return lookup_name(study_comparison(study), name, selection, error);
}

bool study_find(struct study *study, const char *name, struct selection *selection,
                struct error *error)
{
    study_add_inlined(study, lookup_stem(name), NULL);
    enum lookup_result result = look(study, name, selection, error);
    if (result == LOOKUP_FOUND && study_pending(study, WANT_FILES)) {
        study_open_files(study, study->comparison, selection);
        result = look(study, name, selection, error);
    }
    static const unsigned further[] = {WANT_FILES, WANT_LOGS, WANT_GRAPH | WANT_TARGETS};
    for (size_t i = 0; result == LOOKUP_MISSING && i < COUNT_OF(further); i++) {
        if (!study_pending(study, further[i]))
            continue;
        if (!study_complete(study, further[i], NULL, error))
            return false;
        study_add_inlined(study, lookup_stem(name), NULL);
        result = look(study, name, selection, error);
    }
    return result == LOOKUP_FOUND;
}

bool study_scope(const struct comparison *comparison, const struct tree_query *query,
                 const struct selection *root, struct selection *storage,
                 const struct selection **scope, struct error *error)
{
    const struct sieve *sieve = &query->sieve;
    *scope = root;
    if (!sieve->filter && !sieve->exclude && !sieve->section && !sieve->only)
        return true;
    struct tree_query plain = {
        .sieve = {sieve->filter, sieve->exclude, sieve->section, sieve->only, {{0}}, 0}};
    struct table *tree = tree_new(comparison, &plain, root, NULL, error);
    if (!tree)
        return false;
    table_write_name(tree, ROOT_ROW, NAME_FULL, &storage->name);
    text_add_string(&storage->name, ", as filtered");
    struct tree_pairs own = tree_row_pairs(tree, ROOT_ROW);
    for (uint32_t i = 0; i < own.own; i++)
        selection_add_pair(storage, own.at[i]);
    EACH_CHILD(child, tree, ROOT_ROW)
        if (!(table_row(tree, child)->flags & ROW_LAST))
            table_select(tree, child, storage);
    table_free(tree);
    *scope = storage;
    return true;
}

bool study_may_write(const struct study *study, const char *path, struct error *error)
{
    EACH_SIDE(side)
        if (study->builds[side] && open_reads(study->builds[side], path))
            return error_set(error, "%s is one of the inputs; write to another file", path);
    return true;
}

struct study study_fork(struct study *study)
{
    struct study fork = {0};
    EACH_SIDE(side)
        if (study->builds[side])
            fork.builds[side] = build_fork(study->builds[side]);
    return fork;
}

void study_free(struct study *study)
{
    drop_comparison(study);
    EACH_SIDE(side)
        build_free(study->builds[side]);
    *study = (struct study){0};
}
