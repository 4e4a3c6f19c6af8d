#include "model/questions/ask.h"

#include "model/build/inputs.h"
#include "model/compare/lookup.h"
#include "model/compare/name_pattern.h"
#include "model/compare/package_name.h"
#include "model/tree/headings.h"

struct ask ask_new(enum question_id question, const struct query *query)
{
    return (struct ask){.question = &questions[question],
                        .query = query_keep(query, questions[question].takes),
                        .headings = query->tree};
}

static void forget_names(struct ask *ask)
{
    while (ask->named.count)
        selection_free(&ask->named.at[--ask->named.count]);
    selection_free(&ask->scope);
    ask->scope_is_row = ask->is_refused = false;
}

void ask_free(struct ask *ask)
{
    forget_names(ask);
    free(ask->named.at);
    removal_free(&ask->subject);
    selection_free(&ask->without);
}

static unsigned possible_in_either(const struct build *const builds[SIDES])
{
    return builds[AFTER]->possible_layers | (builds[BEFORE] ? builds[BEFORE]->possible_layers : 0);
}

void ask_for_layers(const struct build *const builds[SIDES], unsigned layers,
                    struct layer_request *missing)
{
    layers = layers_with_needs(layers, possible_in_either(builds));
    EACH_SIDE(side)
        if (builds[side])
            missing->layers |= build_lacks(builds[side], layers);
}

void ask_for_files(const struct build *const builds[SIDES], const struct selection *selection,
                   struct layer_request *missing)
{
    EACH_SIDE(side) {
        for (uint32_t i = 0; i < selection->items[side].count; i++) {
            const struct item *item = build_item(builds[side], selection->items[side].at[i]);
            if (item->flags & ITEM_UNREAD)
                map_add(&missing->files, build_path_identity(builds[side], item->entity).key, 0);
        }
    }
}

struct resolving {
    struct ask *ask;
    const struct build *const *builds;
    enum measure measure;
    struct layer_request missing;
    struct error *error;
};

static enum accounting accounting_of(const struct resolving *resolving)
{
    const struct build *builds[SIDES] = {
        resolving->ask->is_of_new_build ? NULL : resolving->builds[BEFORE],
        resolving->builds[AFTER]};
    return accounting_for(builds, resolving->measure);
}

/* Drops the logs where they are of no use: they only split blobs, and the owners' accounting has no
 * blobs. */
static unsigned with_use(const struct resolving *resolving, unsigned layers)
{
    return accounting_of(resolving) == ACCOUNTING_OWNERS ? layers & ~LAYER_BIT(LAYER_LOGS) : layers;
}

/* Reading every inlined method takes long, so for a name such as Regex.IsMatch only those with
 * "IsMatch", its stem, in their labels are asked for. */
static void need_layers(struct resolving *resolving, unsigned layers, struct bytes name)
{
    const struct build *const *builds = resolving->builds;
    struct bytes stem = lookup_stem(name);
    layers = with_use(resolving, layers);
    unsigned in_part = stem.size ? layers & LAYER_BIT(LAYER_INLINED) : 0;
    ask_for_layers(builds, layers_with_needs(layers, possible_in_either(builds)) & ~in_part,
                   &resolving->missing);
    EACH_SIDE(side)
        if (in_part && builds[side] && !build_has_inlined(builds[side], stem))
            VECTOR_PUSH(resolving->missing.stems, stem);
}

static bool groups_by_package(const struct tree_query *query)
{
    return query->grouping && query->grouping->needs_packages;
}

static void need_for_query(struct resolving *resolving)
{
    const struct query *query = &resolving->ask->query;
    const struct question *question = resolving->ask->question;
    unsigned layers = question->layers;
    if (tree_query_reads_contents(&query->tree) ||
        ((query->scope || query->name_count) &&
         tree_query_reads_contents(&resolving->ask->headings)))
        layers |= LAYER_BIT(LAYER_CONTENTS) | LAYER_BIT(LAYER_LOGS);
    if (groups_by_package(&query->tree) ||
        ((query->scope || query->name_count) && groups_by_package(&resolving->ask->headings)))
        layers |= LAYER_BIT(LAYER_INPUTS);
    if (query->lists_contents && !query->scope)
        layers |= LAYER_BIT(LAYER_CONTENTS);
    if (query->has_savings_column)
        ask_for_layers(resolving->builds, WHOLE_GRAPH, &resolving->missing);
    size_t name_count = question->reads_names ? 0 : query->name_count;
    for (size_t i = 0; i < name_count; i++)
        need_layers(resolving, layers, bytes_of(query->names[i]));
    if (name_count && query->without)
        need_layers(resolving, layers, bytes_of(query->without));
    /* With no subject, the inlined methods that matter are the program's own. */
    bool only_entry = (question->reads_names || !(question->takes & QUERY_SUBJECT)) && !query->own;
    if (name_count == 0)
        need_layers(resolving, layers,
                    only_entry ? resolving->builds[AFTER]->entry_assembly : BYTES(""));
    const struct inputs *inputs = resolving->builds[AFTER]->inputs;
    for (uint32_t i = 0; only_entry && inputs && i < inputs->assemblies.count; i++)
        if (inputs->assemblies.at[i].origin == ORIGIN_PROJECT)
            need_layers(resolving, layers, inputs->assemblies.at[i].name);
}

/* A named file or blob is answered with its parts, so those must be read too. */
static void need_for_selection(struct resolving *resolving, const struct selection *selection)
{
    ask_for_files(resolving->builds, selection, &resolving->missing);
    EACH_SIDE(side)
        for (uint32_t i = 0; i < selection->items[side].count; i++)
            if (build_item(resolving->builds[side], selection->items[side].at[i])->role ==
                ROLE_BLOB)
                ask_for_layers(resolving->builds, LAYER_BIT(LAYER_LOGS), &resolving->missing);
}

/* "Metadata" must mean the blob, even when a type's name also ends in that word. */
static bool is_split_blob(const struct resolving *resolving, const char *name)
{
    const struct build *build = resolving->builds[AFTER];
    for (item_id id = 0; accounting_of(resolving) == ACCOUNTING_OWNERS && id < build->items.count &&
                         build_item(build, id)->role == ROLE_BLOB;
         id++)
        for (entity_id entity = build_item(build, id)->entity; entity != NO_ENTITY;
             entity = build_entity(build, entity)->parent)
            if (bytes_is(entity_text(build_entity(build, entity)), name))
                return true;
    return false;
}

/* Whether a ban must look further, since only the baseline has what was found. */
static bool may_hide_in_new_build(const struct resolving *resolving,
                                  const struct selection *selection)
{
    return resolving->ask->is_ban && !selection_has_side(selection, AFTER);
}

/* A package's id says nothing of its assemblies' names, so all the inlined methods are needed. */
static enum lookup_result search_packages(struct resolving *resolving, const char *name,
                                          struct lookup_domain domain, struct selection *selection)
{
    ask_for_layers(resolving->builds, LAYER_BIT(LAYER_INPUTS), &resolving->missing);
    bool is_meant = package_name_is_meant(resolving->builds, name);
    unsigned layers = resolving->ask->question->layers | LAYER_BIT(LAYER_CONTENTS);
    if (is_meant)
        need_layers(resolving, layers, BYTES(""));
    if (!layer_request_is_empty(&resolving->missing))
        return LOOKUP_FOUND;
    if (is_meant && !package_name_can_select(resolving->builds, name, resolving->error))
        return LOOKUP_AMBIGUOUS;
    domain.layers = layers_with_needs(layers, ALL_LAYERS) | LAYER_BIT(LAYER_EXECUTABLE);
    return is_meant && package_name_select(resolving->builds, domain, name, selection)
               ? LOOKUP_FOUND
               : LOOKUP_MISSING;
}

/* A name is looked for in the question's own layers, and only then in others, the quicker first.
 * If a layer must be read first, this returns LOOKUP_FOUND, and the ask is resolved again later. */
static enum lookup_result search_layers(struct resolving *resolving, const char *name,
                                        struct selection *selection)
{
    static const unsigned further[] = {0, LAYER_BIT(LAYER_LOGS) | LAYER_BIT(LAYER_CONTENTS),
                                       LAYER_BIT(LAYER_INLINED)};
    const struct build *const *builds = resolving->builds;
    const struct grouping *grouping = resolving->ask->headings.grouping;
    struct lookup_domain domain = {.accounting = accounting_of(resolving),
                                   .takes_wholes = selection == &resolving->ask->scope,
                                   .prefers_raw_rows = grouping && grouping->shows_raw_rows};
    unsigned layers = resolving->ask->question->layers | LAYER_BIT(LAYER_EXECUTABLE) |
                      (name_is_pattern(name) ? LAYER_BIT(LAYER_CONTENTS) : 0);
    unsigned possible = possible_in_either(builds);
    enum lookup_result result = LOOKUP_MISSING;
    for (size_t i = 0; i < COUNT_OF(further); i++) {
        layers = layers_with_needs(layers | further[i], possible) & possible;
        need_layers(resolving, layers & ~LAYER_BIT(LAYER_EXECUTABLE), bytes_of(name));
        if (!layer_request_is_empty(&resolving->missing))
            return LOOKUP_FOUND;
        if (i > 0 && layers == domain.layers)
            continue;
        domain.layers = layers;
        selection_free(selection);
        result = lookup_name(builds, domain, name, selection, resolving->error);
        if (result == LOOKUP_AMBIGUOUS ||
            (result == LOOKUP_FOUND && !may_hide_in_new_build(resolving, selection)))
            break;
    }
    return result == LOOKUP_MISSING ? search_packages(resolving, name, domain, selection) : result;
}

static enum lookup_result find_name(struct resolving *resolving, const char *name,
                                    struct selection *selection)
{
    const struct build *const *builds = resolving->builds;
    if (is_split_blob(resolving, name)) {
        error_format(resolving->error,
                     "in the executable's bytes, %s is split among its owners; give --measure "
                     "mstat for it whole",
                     name);
        return LOOKUP_AMBIGUOUS;
    }
    if (headings_have(builds, &resolving->ask->headings, name)) {
        text_add_string(&selection->name, name);
        selection->is_heading = true;
        ask_for_layers(builds,
                       with_use(resolving, LAYER_BIT(LAYER_CONTENTS) | LAYER_BIT(LAYER_LOGS)),
                       &resolving->missing);
        return LOOKUP_FOUND;
    }
    enum lookup_result result = search_layers(resolving, name, selection);
    need_for_selection(resolving, selection);
    return result;
}

static bool is_found(const struct resolving *resolving, const char *name, enum lookup_result result)
{
    return result == LOOKUP_MISSING ? lookup_failed(resolving->builds, name, resolving->error)
                                    : result == LOOKUP_FOUND;
}

static bool find_scope(struct resolving *resolving)
{
    struct ask *ask = resolving->ask;
    enum lookup_result result = find_name(resolving, ask->query.scope, &ask->scope);
    if (result == LOOKUP_MISSING && ask->may_be_absent && strcmp(ask->query.scope, "Total") != 0) {
        text_add_string(&ask->scope.name, ask->query.scope);
        /* A ban with a misspelt name suggests near names, and those include inlined methods. */
        ask_for_layers(resolving->builds, ask->is_ban ? LAYER_BIT(LAYER_INLINED) : 0,
                       &resolving->missing);
        return true;
    }
    ask->scope_is_row = result == LOOKUP_MISSING &&
                        (ask->question->has_own_headings || strcmp(ask->query.scope, "Total") == 0);
    return ask->scope_is_row || is_found(resolving, ask->query.scope, result);
}

static bool find_subject(struct resolving *resolving, const char *name, struct selection *selection)
{
    bool may_be_whole = resolving->ask->question->takes_whole;
    bool is_dot = may_be_whole && strcmp(name, ".") == 0;
    enum lookup_result result = is_dot ? LOOKUP_MISSING : find_name(resolving, name, selection);
    if (result != LOOKUP_MISSING || !(is_dot || (may_be_whole && strcmp(name, "Total") == 0)))
        return is_found(resolving, name, result);
    selection->kind = KIND_TOTAL;
    text_add_string(&selection->name, resolving->builds[AFTER]->name);
    EACH_SIDE(side)
        for (item_id id = 0; resolving->builds[side] && id < resolving->builds[side]->items.count;
             id++)
            if (build_item(resolving->builds[side], id)->layer != LAYER_INLINED)
                VECTOR_PUSH(selection->items[side], id);
    return true;
}

static bool find_names(struct resolving *resolving)
{
    struct ask *ask = resolving->ask;
    const struct query *query = &ask->query;
    for (size_t i = 0; !ask->question->reads_names && i < query->name_count; i++) {
        VECTOR_PUSH(ask->named, (struct selection){0});
        if (!find_subject(resolving, query->names[i], &VECTOR_LAST(ask->named)))
            return false;
    }
    if (query->without)
        selection_free(&ask->without);
    return (!query->scope || find_scope(resolving)) &&
           (!query->without || is_found(resolving, query->without,
                                        find_name(resolving, query->without, &ask->without)));
}

bool ask_has_executables(const struct build *const builds[SIDES], struct error *error)
{
    EACH_SIDE(side) {
        const struct build *build = builds[side];
        if (!build || !(build->traits & BUILD_MSTAT) || build->binary_size)
            continue;
        if (build->binary_problem)
            return error_set(error, "%s", build->binary_problem);
        return error_set(
            error, "%s has no executable to measure: put it beside the mstat, or give --binary",
            build->name);
    }
    return true;
}

/* The executables are read before all else: they decide the accounting, and that decides which
 * other layers are of use. */
static bool need_for_measure(struct resolving *resolving)
{
    const struct grouping *grouping = resolving->ask->query.tree.grouping;
    if (resolving->measure == MEASURE_MSTAT)
        return !grouping || !grouping->whole_file ||
               error_set(resolving->error,
                         "grouping by %s counts the executable, and not the mstat's sizes",
                         grouping->name);
    ask_for_layers(resolving->builds,
                   LAYER_BIT(LAYER_EXECUTABLE) |
                       (resolving->measure == MEASURE_PACKED ? LAYER_BIT(LAYER_COPIES) : 0),
                   &resolving->missing);
    return resolving->missing.layers & LAYER_BIT(LAYER_EXECUTABLE) ||
           resolving->measure != MEASURE_FILE ||
           ask_has_executables(resolving->builds, resolving->error);
}

static bool resolve(struct resolving *resolving)
{
    struct ask *ask = resolving->ask;
    if (!resolving->builds[BEFORE] && ask->query.tree.filter.only)
        return error_set(resolving->error, "--status compares two builds; give a baseline too");
    if (!need_for_measure(resolving))
        return false;
    if (!(resolving->missing.layers & LAYER_BIT(LAYER_EXECUTABLE)))
        need_for_query(resolving);
    else /* The graph's file can be read meanwhile. */
        ask_for_layers(
            resolving->builds,
            layers_with_needs(ask->question->layers, possible_in_either(resolving->builds)) &
                LAYER_BIT(LAYER_GRAPH),
            &resolving->missing);
    if (!layer_request_is_empty(&resolving->missing))
        return true;
    ask->is_refused =
        ask->question->check && !ask->question->check(resolving->builds, resolving->error);
    return ask->is_refused ? ask->is_optional : find_names(resolving);
}

enum readiness ask_resolve(struct ask *ask, const struct build *const builds[SIDES],
                           enum measure measure, struct layer_request *missing, struct error *error)
{
    forget_names(ask);
    /* While anything is missing nothing is looked up, for it would have to be looked up again. */
    struct resolving resolving = {.ask = ask,
                                  .builds = builds,
                                  .measure = ask->measure ? ask->measure : measure,
                                  .missing = *missing,
                                  .error = error};
    bool resolved = resolve(&resolving) || (ask->purpose && error_within(error, ask->purpose));
    *missing = resolving.missing;
    return !resolved ? ASK_FAILED : layer_request_is_empty(missing) ? ASK_READY : ASK_NEEDS_LAYERS;
}

static bool fill_heading(const struct ask *ask, const struct comparison *comparison,
                         struct selection *selection, struct progress *progress,
                         struct error *error)
{
    return !selection->is_heading || selection_has_side(selection, BEFORE) ||
           selection_has_side(selection, AFTER) ||
           headings_select(comparison, &ask->headings, selection, progress, error);
}

bool ask_fill_scope(struct ask *ask, const struct comparison *comparison, struct progress *progress,
                    struct error *error)
{
    return fill_heading(ask, comparison, &ask->scope, progress, error);
}

static row_id find_top_row(struct table *table, const char *name)
{
    if (strcmp(table_row(table, ROOT_ROW)->label, name) == 0)
        return ROOT_ROW;
    EACH_CHILD(child, table, ROOT_ROW)
        if (table_row(table, child)->label && strcmp(table_row(table, child)->label, name) == 0)
            return child;
    return NO_ROW;
}

static bool arrange(const struct ask *ask, struct answer *answer, struct error *error)
{
    const struct query *query = &ask->query;
    if (query->sort && !table_sort_by(answer->table, query->sort, error) &&
        !query->sort_is_optional)
        return false;
    if (ask->scope_is_row)
        answer->root = find_top_row(answer->table, query->scope);
    return answer->root != NO_ROW ||
           lookup_failed(answer->table->comparison->builds, query->scope, error);
}

struct answer ask_answer(struct ask *ask, const struct comparison *comparison,
                         struct progress *progress, struct error *error)
{
    struct removal named = {0};
    bool filled = ask_fill_scope(ask, comparison, progress, error);
    for (uint32_t i = 0; filled && i < ask->named.count; i++) {
        filled = fill_heading(ask, comparison, &ask->named.at[i], progress, error);
        selection_merge(&named.what, &ask->named.at[i]);
    }
    struct asking asking = {.comparison = comparison,
                            .series = ask->series,
                            .query = &ask->query,
                            .subject = ask->named.count ? &named : &ask->subject,
                            .without = ask->without.name.size ? &ask->without : NULL,
                            .scope = ask->scope.name.size ? &ask->scope : NULL,
                            .progress = progress};
    struct answer answer = {.table = filled ? ask->question->answer(&asking, error) : NULL,
                            .root = ROOT_ROW};
    removal_free(&named);
    if (answer.table && !arrange(ask, &answer, error)) {
        table_free(answer.table);
        answer.table = NULL;
    }
    return answer;
}

struct table *ask_if_ready(enum question_id id, struct asking asking)
{
    static const struct query empty;
    const struct question *question = &questions[id];
    struct layer_request missing = {0};
    struct error ignored;
    asking.query = asking.query ? asking.query : &empty;
    ask_for_layers(asking.comparison->builds, question->layers, &missing);
    if (missing.layers ||
        (question->check && !question->check(asking.comparison->builds, &ignored)))
        return NULL;
    return question->answer(&asking, &ignored);
}
