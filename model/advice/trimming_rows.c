/* Advice to trim a bundle, or the assemblies that its trimmer left whole. The estimate is all that
 * the graph from IL has in them only because its type or its assembly is there. */
#include "model/advice/advice_rows.h"
#include "model/build/packages.h"
#include "model/causes/surplus.h"

/* The bytes of a file's types and methods, and those that nothing is seen to use. */
struct code_use {
    int64_t all, unused;
};

/* Leaves the savings without the unused code of the files in `is_trimmed`. The caller frees the
 * result, which is by file too. */
static struct code_use *take_out_unused(const struct advice *advice, const bool *is_trimmed)
{
    const struct build *build = advice->pricing.build;
    const struct graph *graph = build->graph;
    struct removal holds = {0};
    for (node_id node = 0; node < graph->node_count; node++) {
        struct edges targets = graph_targets(graph, node);
        for (const struct edge *edge = targets.at; edge < targets.at + targets.count; edge++) {
            if (graph->verbs[edge->reason] != VERB_HOLDS)
                continue;
            item_id item = build->node_items[edge->node];
            uint32_t file = item == NO_ITEM ? NO_FILE : shipped_file_of(build, item);
            if (file != NO_FILE && is_trimmed[file])
                VECTOR_PUSH(holds.cuts, (struct cut_edge){node, edge->node});
        }
    }
    savings_remove(advice->pricing.savings, &holds, NULL);
    removal_free(&holds);
    struct code_use *uses = memory_zeroed(build->shipped->files.count, sizeof *uses);
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        uint32_t file = shipped_file_of(build, id);
        if (file == NO_FILE || (item->role != ROLE_METHOD && item->role != ROLE_TYPE) ||
            build_entity(build, item->entity)->kind == KIND_ASSEMBLY)
            continue;
        uses[file].all += item->size;
        uses[file].unused += savings_takes(advice->pricing.savings, id) ? item->size : 0;
    }
    return uses;
}

/* The trimmer deletes an assembly of which nothing is used. It also drops the precompiled code of
 * any other that it rewrites, unless the project has that compiled again. */
static void drop_unused(const struct advice *advice, const bool *is_trimmed, bool keeps_precompiled,
                        struct removal *removal)
{
    const struct build *build = advice->pricing.build;
    struct code_use *uses = take_out_unused(advice, is_trimmed);
    for (item_id id = 0; id < build->items.count; id++) {
        uint32_t file = shipped_file_of(build, id);
        if (file == NO_FILE || (!build->shipped->files.at[file].assembly.size &&
                                graph_can(build->graph, GRAPH_IS_UNTRIMMED)))
            continue;
        bool is_code_dropped =
            build_item(build, id)->role == ROLE_PRECOMPILED && !keeps_precompiled;
        if (savings_takes(advice->pricing.savings, id) ||
            (is_trimmed[file] && (uses[file].unused == uses[file].all || is_code_dropped)))
            VECTOR_PUSH(removal->dropped, id);
    }
    free(uses);
}

static bool is_library(const struct shipped_file *file)
{
    return file->assembly.size && !file->culture.size &&
           !(file->facts & (FILE_IS_OWN | FILE_IS_UNLISTED));
}

/* The SDK refuses to trim WPF and Windows Forms, and MVC and server-side Razor break. */
static bool can_be_trimmed(const struct shipped *shipped)
{
    static const char *const untrimmable[] = {"PresentationFramework", "System.Windows.Forms",
                                              "Microsoft.AspNetCore.Mvc",
                                              "Microsoft.AspNetCore.Components.Server", NULL};
    bool has_runtime = false;
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        const struct shipped_file *file = &shipped->files.at[i];
        bool is_core = bytes_is(file->assembly, "System.Private.CoreLib");
        has_runtime |= is_core;
        /* A site's leftover may be the core library by which the app passed for untrimmed. */
        if ((is_core && file->facts & FILE_IS_UNLISTED) ||
            (file->facts & FILE_IS_USED_BY_APP && bytes_match_any(file->assembly, untrimmable)))
            return false;
    }
    return has_runtime;
}

static void add_whole_app(struct advice *advice, bool *is_trimmed)
{
    const struct build *build = advice->pricing.build;
    const struct shipped *shipped = build->shipped;
    bool is_precompiled = false;
    for (uint32_t i = 0; i < shipped->files.count; i++)
        is_trimmed[i] = is_library(&shipped->files.at[i]);
    for (item_id id = 0; id < build->items.count; id++)
        is_precompiled |= build_item(build, id)->role == ROLE_PRECOMPILED &&
                          shipped_file_of(build, id) != NO_FILE &&
                          shipped->files.at[shipped_file_of(build, id)].facts & FILE_IS_OWN;
    struct advice_row row = {
        .cause = cause_new(HOW_SETTING, AFTER),
        .basis = BASIS_ESTIMATE,
        .change = "<PublishTrimmed>true</PublishTrimmed>",
        .cost = "Code that only reflection reaches goes too: mend every trim warning, and test."};
    phrase_add(&row.name, "The app was not trimmed");
    drop_unused(advice, is_trimmed, is_precompiled, &row.removal);
    advice_add(advice, row, 0);
}

/* The mobile SDKs trim their own assemblies, and keep much there that only native code calls. */
static bool may_be_whole(const struct build *build, const struct shipped_file *file)
{
    static const char *const mobile[] = {
        "Mono.Android*",   "Java.Interop",   "Xamarin.*",
        "Microsoft.Maui*", "Microsoft.iOS",  "Microsoft.MacCatalyst",
        "Microsoft.macOS", "Microsoft.tvOS", NULL};
    return is_library(file) && file->facts & FILE_IS_REFERENCED &&
           !(file->facts & (FILE_IS_TRIMMABLE | FILE_IS_REWRITTEN)) &&
           !bytes_match_any(file->assembly, mobile) &&
           packages_provenance(build, file->entity).origin != ORIGIN_FRAMEWORK;
}

/* A trimmer leaves little that the IL shows no use of, so where the layout does not tell, an
 * assembly that is mostly such code was copied whole. The largest few are one row, since each may
 * hold on to the others. */
static void add_whole_assemblies(struct advice *advice, struct own_code *own, bool *is_trimmed)
{
    enum { MOST_ASSEMBLIES = 8 };
    const struct build *build = advice->pricing.build;
    struct surplus_search search = {.build = build, .shipped = build->shipped};
    const struct shipped_file *files = search.shipped->files.at;
    uint32_t count = search.shipped->files.count;
    for (uint32_t i = 0; i < count; i++)
        is_trimmed[i] =
            may_be_whole(build, &files[i]) && !own_code_has_assembly(own, build, files[i].assembly);
    struct code_use *uses = take_out_unused(advice, is_trimmed);
    for (uint32_t i = 0; i < count; i++) {
        bool is_whole = files[i].facts & FILE_IS_AS_COMPILED || uses[i].unused > uses[i].all / 2;
        uses[i].unused = is_trimmed[i] && is_whole ? uses[i].unused : 0;
        is_trimmed[i] = false;
    }
    struct surplus whole = {0};
    while (whole.variants.count < MOST_ASSEMBLIES) {
        uint32_t largest = 0;
        for (uint32_t i = 0; i < count; i++)
            largest = uses[i].unused > uses[largest].unused ? i : largest;
        if (uses[largest].unused < advice->least)
            break;
        surplus_add(&search, &whole, largest, files[largest].assembly);
        is_trimmed[largest] = true;
        uses[largest].unused = 0;
    }
    if (whole.files.count) {
        struct phrase change = {0};
        surplus_write(&search, &whole, "<TrimmableAssembly Include=\"{all}\" />", &change);
        struct advice_row row = {
            .cause = cause_new(HOW_SETTING, AFTER),
            .basis = BASIS_ESTIMATE,
            .change = arena_copy(&advice->table.arena, text_bytes(&change.text)).at,
            .cost = "They do not claim to be safe to trim: what only reflection reaches goes too."};
        phrase_free(&change);
        surplus_write(&search, &whole, "Not trimmed: {list}", &row.name);
        drop_unused(advice, is_trimmed, true, &row.removal);
        advice_add(advice, row, 0);
    }
    surplus_free(&whole);
    free(uses);
}

void trimming_rows_add(struct advice *advice, struct own_code *own)
{
    const struct build *build = advice->pricing.build;
    if (!advice->pricing.savings || build->from_il || build->shipped->app_count > 1)
        return;
    bool *is_trimmed = memory_zeroed(build->shipped->files.count, sizeof *is_trimmed);
    if (!graph_can(build->graph, GRAPH_IS_UNTRIMMED))
        add_whole_assemblies(advice, own, is_trimmed);
    else if (build->entry_assembly.size && can_be_trimmed(build->shipped))
        add_whole_app(advice, is_trimmed);
    free(is_trimmed);
}
