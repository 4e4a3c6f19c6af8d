/* Advice about whole files of a bundle: the surplus ones, and those of its costliest packages. */
#include "model/advice/advice_rows.h"
#include "model/base/units.h"
#include "model/build/packages.h"
#include "model/causes/surplus.h"

/* `goes` is by shipped file. What is inside a file goes with it. With an area, only that part goes.
 */
static void drop_files(const struct build *build, bool *goes, enum area area,
                       struct removal *removal)
{
    const struct shipped *shipped = build->shipped;
    for (uint32_t i = 0; i < shipped->files.count; i++)
        goes[i] |= shipped->files.at[i].outer != NO_FILE && goes[shipped->files.at[i].outer];
    for (item_id id = 0; id < build->items.count; id++)
        if (shipped_file_of(build, id) != NO_FILE && goes[shipped_file_of(build, id)] &&
            (!area || build_item(build, id)->area == area))
            VECTOR_PUSH(removal->dropped, id);
}

static const char *fill_in(struct advice *advice, const struct surplus_search *search,
                           struct surplus *surplus, const char *template)
{
    struct phrase phrase = {0};
    surplus_write(search, surplus, template, &phrase);
    const char *text = arena_copy(&advice->table.arena, text_bytes(&phrase.text)).at;
    phrase_free(&phrase);
    return text;
}

static void add_surplus(struct advice *advice, const struct surplus_search *search,
                        struct surplus *surplus)
{
    struct advice_row row = {.cause = cause_new(HOW_FILE, AFTER),
                             .basis = BASIS_MEASURED,
                             .change = fill_in(advice, search, surplus, surplus->kind->change),
                             .cost = fill_in(advice, search, surplus, surplus->kind->cost)};
    surplus_write(search, surplus, surplus->kind->name, &row.name);
    bool *goes = memory_zeroed(search->shipped->files.count, sizeof *goes);
    for (uint32_t i = 0; i < surplus->files.count; i++)
        goes[surplus->files.at[i]] = true;
    drop_files(search->build, goes, surplus->kind->area, &row.removal);
    free(goes);
    advice_add(advice, row, 0);
}

/* How far the kinds so far have spoken for a file. */
enum __attribute__((packed)) file_claim { UNCLAIMED, CLAIMED, CLAIMED_ALONE };

static void add_kind(struct advice *advice, const struct surplus_search *search,
                     const struct surplus_kind *kind, enum file_claim *claims)
{
    VECTOR(struct surplus) rows = {0};
    struct map row_index = {0};
    struct bytes variant;
    for (uint32_t i = 0; i < search->shipped->files.count; i++) {
        if (claims[i] > (kind->is_last_resort ? UNCLAIMED : CLAIMED) ||
            !surplus_has(search, kind, i, &variant) || !surplus_can_go(search, kind, i, variant))
            continue;
        if (!kind->area)
            claims[i] = kind->is_exclusive ? CLAIMED_ALONE : CLAIMED;
        uint32_t row =
            map_add(&row_index, kind->has_row_for_each ? hash_bytes(variant) : 0, rows.count);
        if (row == rows.count)
            VECTOR_PUSH(rows, (struct surplus){.kind = kind});
        surplus_add(search, &rows.at[row], i, variant);
    }
    for (uint32_t i = 0; i < rows.count; i++) {
        add_surplus(advice, search, &rows.at[i]);
        surplus_free(&rows.at[i]);
    }
    free(rows.at);
    map_free(&row_index);
}

/* These are none of the build's items, so the row has a figure that no removal gives. */
static void add_own_debug_files(struct advice *advice, const struct surplus_search *search)
{
    bool is_native = false;
    for (const struct debug_note *note = search->build->debug_files; note; note = note->next)
        is_native |= !note->is_counted && !bytes_has_suffix(note->path, ".pdb");
    /* The PDB of a program with no assemblies is the linker's. */
    is_native |= search->assemblies.count == 0;
    struct advice_row row = {
        .cause = cause_new(HOW_FILE, AFTER),
        .basis = BASIS_MEASURED,
        .change = is_native ? "<CopyOutputSymbolsToPublishDirectory>false"
                              "</CopyOutputSymbolsToPublishDirectory>"
                            : "<DebugType>none</DebugType>",
        .cost = is_native ? "A debugger or a crash dump needs the copy that stays under bin/."
                          : "Stack traces lose their files and lines. Set it for every project.",
        .removal.effects = EFFECT_NO_SYMBOLS};
    phrase_add(&row.name, "The program's debug files, which are outside the total");
    advice_add(advice, row, 0);
}

/* In a trimmed app, the framework's code that only the package needs goes with it. */
static void add_package(struct advice *advice, uint32_t package, const uint32_t *packages)
{
    const struct build *build = advice->pricing.build;
    const struct shipped *shipped = build->shipped;
    struct bytes id = build->inputs->all.at[package].name;
    bool *goes = memory_zeroed(shipped->files.count, sizeof *goes);
    for (uint32_t i = 0; i < shipped->files.count; i++)
        goes[i] = packages[i] == package;
    struct advice_row row = {.cause = cause_new(HOW_PACKAGE, AFTER), .basis = BASIS_MEASURED};
    drop_files(build, goes, AREA_NONE, &row.removal);
    free(goes);
    for (uint32_t i = 0; advice->keepers && i < row.removal.dropped.count; i++)
        if (build_item(build, row.removal.dropped.at[i])->role == ROLE_METHOD)
            VECTOR_PUSH(row.removal.what.items[AFTER], row.removal.dropped.at[i]);
    if (advice->keepers) {
        row.basis = BASIS_ESTIMATE;
        for (uint32_t i = 0; i < advice->keepers->pinned.count; i++)
            VECTOR_PUSH(row.removal.pinned, advice->keepers->pinned.at[i]);
    }
    struct text change = {0};
    text_add_string(&change, "Remove <PackageReference Include=\"");
    text_add_for_msbuild(&change, id);
    text_add_string(&change, "\" />");
    row.change = arena_take(&advice->table.arena, &change);
    row.cost =
        arena_format(&advice->table.arena, "The program must do without %.*s.", BYTES_PRINT(id));
    phrase_add(&row.name, "The package ");
    phrase_add_name(&row.name, id);
    advice_add(advice, row, 0);
}

/* Doing without a package that is in use is the most work of all, so only the largest are listed,
 * and without the files that an easier row takes. A package that another one needs too would stay.
 */
static void add_packages(struct advice *advice, const struct surplus_search *search,
                         const enum file_claim *claims)
{
    enum { MOST_PACKAGES = 5, LEAST_SHARE = 50 };
    const struct inputs *inputs = search->build->inputs;
    uint32_t *packages = memory_none(search->shipped->files.count, sizeof *packages);
    int64_t *sizes = memory_zeroed(inputs->all.count, sizeof *sizes);
    for (uint32_t i = 0; i < search->shipped->files.count; i++) {
        struct provenance from =
            packages_provenance(search->build, search->shipped->files.at[i].entity);
        packages[i] = from.origin == ORIGIN_PACKAGE && claims[i] == UNCLAIMED
                          ? inputs->all.at[from.package].bringer
                          : NO_INPUT;
        if (packages[i] != NO_INPUT && search->packages[packages[i]].use == PACKAGE_IS_USED)
            sizes[packages[i]] += search->shipped->files.at[i].size;
    }
    for (uint32_t i = 0; i < inputs->needs.count; i++)
        sizes[inputs->needs.at[i].needed] = 0;
    for (unsigned count = 0; count < MOST_PACKAGES && inputs->all.count; count++) {
        uint32_t largest = 0;
        for (uint32_t i = 0; i < inputs->all.count; i++)
            largest = sizes[i] > sizes[largest] ? i : largest;
        if (sizes[largest] > advice->pricing.comparison->totals[AFTER] / LEAST_SHARE)
            add_package(advice, largest, packages);
        sizes[largest] = 0;
    }
    free(sizes);
    free(packages);
}

void file_rows_add(struct advice *advice, struct own_code *own)
{
    struct surplus_search search = surplus_search_new(advice->pricing.build, own);
    enum file_claim *claims = memory_zeroed(search.shipped->files.count, sizeof *claims);
    for (const struct surplus_kind *kind = surplus_kinds; kind->name; kind++)
        add_kind(advice, &search, kind, claims);
    add_own_debug_files(advice, &search);
    if (search.packages)
        add_packages(advice, &search, claims);
    free(claims);
    surplus_search_free(&search);
}
