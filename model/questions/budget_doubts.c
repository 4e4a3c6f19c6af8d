#include "model/questions/budget_doubts.h"

#include "model/build/graph.h"
#include "model/compare/name_pattern.h"
#include "model/compare/near_name.h"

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
    if (build->traits & BUILD_OLD_PACK)
        return error_set(error,
                         "is of the executable, and the pack %s does not say why it has none; pack "
                         "the build again, or give --measure mstat",
                         build->name);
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

/* Whether the subject can be measured without any symbols, as a file, folder or section can. */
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
    return item < build->file_count && build_entity(build, build_item(build, item)->entity)->flags &
                                           (ENTITY_STRIPPED | ENTITY_FROM_TABLES);
}

/* Whether it is stripped, or has a stripped Native AOT program whose tables name no methods. */
static bool has_nameless_methods(const struct build *build)
{
    for (entity_id id = 0; build->traits & BUILD_FROM_TABLES && id < build->entities.count; id++)
        if (build_entity(build, id)->flags & ENTITY_FROM_TABLES &&
            build_entity(build, id)->flags & ENTITY_STRIPPED)
            return true;
    return build->traits & BUILD_STRIPPED;
}

/* Fails for a file that is stripped in only one build. One that is stripped in both is taken to be
 * someone else's library, which has no .NET names. */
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

/* Whether a name that matched nothing could be of native code. Managed names begin with a capital.
 */
static bool may_be_native(const struct selection *subject)
{
    struct bytes name = text_bytes(&subject->name);
    return !selection_has_side(subject, AFTER) && !selection_has_side(subject, BEFORE) &&
           (is_lower(bytes_peek(name, 0)) || bytes_has_suffix(name, "(native)"));
}

/* Whether one build has all that the name could mean, with all its bytes. */
static bool build_has_names(const struct comparison *comparison, const struct build *build,
                            const struct selection *subject, bool needs_symbols,
                            struct error *error)
{
    bool may_be_nested = needs_symbols || subject->is_pattern;
    if (build->traits & BUILD_CUT)
        return error_set(error,
                         "needs every row, and %s has only the largest; run bloaty with -n 0",
                         build->name);
    if (needs_symbols && (has_nameless_methods(build) ||
                          (build->traits & BUILD_FROM_TABLES && may_be_native(subject))))
        return error_set(error,
                         "needs symbols, and %s has none; give its .dbg or .dSYM, or a report "
                         "made with them",
                         build->name);
    if (build->traits & BUILD_LOST_SYMBOLS && comparison->accounting != ACCOUNTING_INPUT)
        return error_set(error,
                         "needs symbols, and the executable of %s has none; keep its .dbg or "
                         ".dSYM, or give --measure mstat",
                         build->name);
    if (build->traits & BUILD_PARTLY_READ && may_be_nested &&
        (comparison->accounting == ACCOUNTING_OWNERS || build->traits & BUILD_BUNDLE))
        return error_set(
            error, "needs all of %s, and part of it is damaged; 'whybig list --by kind' says which",
            build->name);
    if (build->traits & BUILD_MISNAMED &&
        (subject->is_pattern || bytes_has_suffix(text_bytes(&subject->name), ".dll")))
        return error_set(error,
                         "needs the names of files, and the assemblies.manifest of %s is missing "
                         "or from another build; name an assembly",
                         build->name);
    if (build->traits & BUILD_MSTAT && comparison->accounting != ACCOUNTING_OWNERS &&
        may_be_native(subject))
        return error_set(error,
                         "may name native code, which only the symbols of %s's executable show",
                         build->name);
    if (build->traits & BUILD_MSTAT && subject->kind == KIND_SECTION)
        return error_set(error, "names a section, whose bytes an mstat's rows share out; give "
                                "the executable alone");
    return true;
}

static bool has_names(const struct comparison *comparison, enum side first,
                      const struct selection *subject, struct error *error)
{
    bool needs_symbols = true;
    EACH_SIDE(side)
        needs_symbols =
            needs_symbols &&
            !(comparison->builds[side] && is_outside_code(comparison->builds[side], side, subject));
    for (enum side side = first; side != SIDES; side++)
        if (!build_has_names(comparison, comparison->builds[side], subject, needs_symbols, error))
            return false;
    return !needs_symbols || files_have_names(comparison, error);
}

static bool has_assemblies(const struct build *build)
{
    for (entity_id id = 0; id < build->entities.count; id++)
        if (build_entity(build, id)->kind == KIND_ASSEMBLY)
            return true;
    return false;
}

/* Whether the newer build would show what a ban names, if it were there. */
static bool can_show_absence(const struct budget *budget, const struct comparison *comparison,
                             const struct selection *subject, struct error *error)
{
    const struct build *build = comparison->builds[AFTER];
    bool is_data = name_is_of_data_file(budget->name);
    if (build->traits & BUILD_RESOURCES_WHOLE && is_data &&
        comparison->accounting != ACCOUNTING_OWNERS)
        return error_set(error,
                         "may name a resource, and the mstat of %s is too old to list those; keep "
                         "its executable and symbols",
                         build->name);
    if (build->traits & BUILD_MSTAT && !is_data && !may_be_native(subject) &&
        !(build->graph && graph_can(build->graph, GRAPH_HAS_INLINED)))
        return error_set(error, "may name inlined code, which only a scan graph shows, and %s",
                         build->graph ? "there is only a codegen graph" : build->graph_problem);
    if (build->traits & BUILD_BUNDLE && !is_data && is_upper(budget->name[0]) &&
        !has_assemblies(build))
        return error_set(error, "needs .NET names, and no file of %s shows any", build->name);
    struct text near = {0};
    bool is_misspelt = !budget->is_spelled_right && !selection_has_side(subject, BEFORE) &&
                       near_name_find(comparison->builds, budget->name, &near);
    if (is_misspelt)
        error_format(error, "names nothing; did you mean '%s'? If not, write %s==0B",
                     text_string(&near), budget->name);
    text_free(&near);
    return !is_misspelt;
}

/* A debug file that counts in one build and not in the other would pass for a change. */
static bool agree_on_debug_files(const struct build *build, const struct build *other,
                                 struct error *error)
{
    for (const struct debug_note *note = build->debug_files; note; note = note->next) {
        const struct debug_note *twin = note->is_counted ? other->debug_files : NULL;
        while (twin && !bytes_equal(twin->path, note->path))
            twin = twin->next;
        if (twin && !twin->is_counted)
            return error_set(
                error, "needs to know whose %.*s is: it is the program's in %s, and not in %s",
                BYTES_PRINT(note->path), other->name, build->name);
        if (note->is_counted && other->traits & BUILD_OLD_PACK)
            return error_set(
                error,
                "counts %.*s, and the pack %s does not have the sizes of such files; pack it again",
                BYTES_PRINT(note->path), other->name);
    }
    return true;
}

static bool has_download_size(const struct build *build, const struct build *other,
                              struct error *error)
{
    if (other && other->traits & BUILD_PACKAGE && !(build->traits & BUILD_PACKAGE))
        return error_set(error,
                         "is of bytes to download, and %s is a package or a site while %s is not; "
                         "give --measure file",
                         other->name, build->name);
    return !(build->traits & BUILD_STALE_COPY) ||
           error_set(error, "needs each asset's compressed size; publish again. %s",
                     build->stale_copies_note);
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
    for (enum side side = first; side != SIDES; side++) {
        const struct build *build = builds[side];
        const struct build *other = first == BEFORE ? builds[other_side(side)] : NULL;
        if ((build->traits & BUILD_MSTAT && measure != MEASURE_MSTAT &&
             !has_executable(build, is_lone, error)) ||
            (other && !agree_on_debug_files(build, other, error)) ||
            (comparison->accounting == ACCOUNTING_PACKED &&
             !has_download_size(build, measure == MEASURE_DEFAULT ? other : NULL, error)))
            return false;
    }
    return !subject || (has_names(comparison, first, subject, error) &&
                        (!budget_is_ban(budget) || selection_has_side(subject, AFTER) ||
                         can_show_absence(budget, comparison, subject, error)));
}
