#include "model/questions/budget_doubts.h"

static bool has_sizes(const struct budget *budget, const struct comparison *comparison,
                      struct error *error)
{
    unsigned traits = comparison_traits(comparison);
    if (budget->form != BUDGET_CEILING && !comparison->builds[BEFORE])
        return error_set(error, "limits growth, so it needs a baseline too");
    if (traits & BUILD_GRAPH_ONLY)
        return error_set(error, "needs sizes, and a graph has none; give the mstat");
    if (budget->form != BUDGET_GROWTH && traits & BUILD_CHANGES_ONLY)
        return error_set(error, "needs whole sizes, and a diff report has only the rows that "
                                "changed; give two plain reports");
    return true;
}

/* An mstat's sizes stand in for the executable's only where no executable was to be expected. */
static bool has_executable(const struct build *build, bool is_lone_enough, struct error *error)
{
    if (build->binary_size || is_lone_enough)
        return true;
    if (build->binary_problem)
        return error_set(error, "is of the executable, but %s", build->binary_problem);
    return error_set(error,
                     "is of the executable, and none was found for %s; give --binary, or --measure "
                     "mstat for the mstat's sizes",
                     build->name);
}

static bool differ(const char *a, const char *b)
{
    return a && b && strcmp(a, b) != 0;
}

static bool are_alike(const struct build *before, const struct build *after, struct error *error)
{
    bool by_format = differ(before->platform.format, after->platform.format);
    if (!by_format && !differ(before->platform.processor, after->platform.processor))
        return true;
    return error_set(error, "compares builds for two platforms: %s is %s and %s is %s",
                     before->name, by_format ? before->platform.format : before->platform.processor,
                     after->name, by_format ? after->platform.format : after->platform.processor);
}

/* Whether it is known without any symbols. */
static bool is_outside_code(const struct build *build, enum side side,
                            const struct selection *subject)
{
    for (uint32_t i = 0; i < subject->anchors[side].capacity; i++) {
        entity_id anchor = (entity_id)subject->anchors[side].slots[i].value;
        if (anchor != NO_ENTITY && build_entity(build, anchor)->flags & ENTITY_FOLDER)
            return true;
    }
    return subject->kind == KIND_FILE || subject->kind == KIND_SECTION ||
           (build->traits & BUILD_REPORT && subject->kind == KIND_GROUP &&
            build->traits & BUILD_STRIPPED && selection_has_side(subject, side));
}

static bool is_stripped_file(const struct build *build, item_id item)
{
    return item < build->file_count &&
           build_entity(build, build_item(build, item)->entity)->flags & ENTITY_STRIPPED;
}

/* A file that neither build can see into is someone else's library. */
static bool files_have_names(const struct comparison *comparison, struct error *error)
{
    for (uint32_t i = 0; comparison->builds[BEFORE] && i < comparison->pairs.count; i++) {
        struct pair pair = comparison->pairs.at[i];
        EACH_SIDE(side) {
            const struct build *build = comparison->builds[side];
            enum side other = other_side(side);
            if (is_stripped_file(build, pair.items[side]) && pair.items[other] != NO_ITEM &&
                !is_stripped_file(comparison->builds[other], pair.items[other]))
                return error_set(error, "needs names, and only in %s is %.*s stripped", build->name,
                                 BYTES_PRINT(entity_text(build_entity(
                                     build, build_item(build, pair.items[side])->entity))));
        }
    }
    return true;
}

/* Managed names begin with a capital. */
static bool may_be_native(const struct selection *subject)
{
    struct bytes name = text_bytes(&subject->name);
    return !selection_has_side(subject, AFTER) && !selection_has_side(subject, BEFORE) &&
           (is_lower(bytes_peek(name, 0)) || bytes_has_suffix(name, "(native)"));
}

static bool has_names(const struct comparison *comparison, enum side first,
                      const struct selection *subject, struct error *error)
{
    bool needs_symbols = true;
    EACH_SIDE(side)
        needs_symbols =
            needs_symbols &&
            !(comparison->builds[side] && is_outside_code(comparison->builds[side], side, subject));
    for (enum side side = first; side != SIDES; side++) {
        const struct build *build = comparison->builds[side];
        if (build->traits & BUILD_CUT)
            return error_set(error,
                             "needs every row, and %s has only the largest; run bloaty with -n 0",
                             build->name);
        if (build->traits & BUILD_STRIPPED && needs_symbols)
            return error_set(error,
                             "needs symbols, and %s has none; give its .dbg or .dSYM, or a report "
                             "made with them",
                             build->name);
        if (build->traits & BUILD_PARTLY_READ && needs_symbols &&
            (comparison->accounting == ACCOUNTING_OWNERS || build->traits & BUILD_BUNDLE))
            return error_set(
                error,
                "needs all of %s, and part of it is damaged; 'whybig list --by kind' says which",
                build->name);
        if (build->traits & BUILD_MSTAT && comparison->accounting != ACCOUNTING_OWNERS &&
            may_be_native(subject))
            return error_set(error,
                             "may name native code, which only the symbols of %s's executable show",
                             build->name);
        if (build->traits & BUILD_MSTAT && subject->kind == KIND_SECTION)
            return error_set(error, "names a section, whose bytes an mstat's rows share out; give "
                                    "the executable alone");
    }
    return !needs_symbols || files_have_names(comparison, error);
}

bool budget_is_sound(const struct budget *budget, const struct comparison *comparison,
                     enum measure measure, const struct selection *subject, struct error *error)
{
    const struct build *const *builds = comparison->builds;
    enum side first = budget->form == BUDGET_CEILING ? AFTER : BEFORE;
    if (!has_sizes(budget, comparison, error) ||
        (first == BEFORE && !are_alike(builds[BEFORE], builds[AFTER], error)))
        return false;
    bool is_lone = builds[first]->traits & builds[AFTER]->traits & BUILD_LONE_MSTAT;
    for (enum side side = first; side != SIDES; side++)
        if (builds[side]->traits & BUILD_MSTAT && measure != MEASURE_MSTAT &&
            !has_executable(builds[side], is_lone, error))
            return false;
    return !subject || has_names(comparison, first, subject, error);
}
