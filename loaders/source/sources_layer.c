#include "loaders/source/sources_layer.h"

#include "loaders/bytes/stream.h"
#include "loaders/dotnet/managed_file.h"
#include "loaders/source/declaring.h"
#include "loaders/source/sources.h"
#include "model/build/inputs.h"
#include "model/build/name.h"

struct gathering {
    struct build *build;
    struct sources *sources;
};

static void release(void *held)
{
    struct sources *sources = held;
    build_release(sources->known);
    free(sources->assemblies.at);
    map_free(&sources->first_rows);
    free(sources->declarations.all.at);
    free(sources->declarations.statements.at);
    free(sources->declarations.uses.at);
    map_free(&sources->declarations.by_key);
    free(sources->askers);
    free(sources->homes.at);
    map_free(&sources->known_homes);
    free(sources);
}

static void note_problem(struct gathering gathering, const struct file *file, const char *problem)
{
    if (!gathering.sources->reader.problem)
        gathering.sources->reader.problem =
            arena_format(gathering.build->arena, "No source lines from %.*s in %s: it is %s.",
                         BYTES_PRINT(file_name(file)), gathering.build->name, problem);
}

static void add_module(struct gathering gathering, const struct module *module)
{
    struct build *build = gathering.build;
    const struct build *names = gathering.sources->known ? gathering.sources->known : build;
    struct source_assembly assembly = {.module = module,
                                       .name = entity_text(build_entity(names, module->assembly))};
    struct bytes stem = bytes_of(module->file->path);
    stem.size -= file_name(module->file).size - bytes_last_index(file_name(module->file), '.');
    const struct file *beside = file_near(
        module->file, arena_format(build->arena, "%.*s.pdb", BYTES_PRINT(stem)), build->arena);
    enum pdb_result result = pdb_read(module, beside, build->arena, &assembly.pdb);
    assembly.has_pdb = result == PDB_READ;
    assembly.pdb_file = beside;
    if (beside)
        origin_consult(build, beside);
    if (result > PDB_READ)
        note_problem(gathering, beside ? beside : module->file,
                     result == PDB_DAMAGED ? "damaged, or no portable PDB" : "from another build");
    VECTOR_PUSH(gathering.sources->assemblies, assembly);
}

/* An executable has the MVID of each assembly that it has any metadata of. */
static bool was_compiled(const struct origin *origin, struct bytes name, struct bytes id)
{
    for (const struct scope_note *scope = origin->scopes; scope; scope = scope->next)
        if (bytes_equal(scope->name, name))
            return bytes_find(scope->record, id) < scope->record.size;
    return true;
}

static bool add_file(struct gathering gathering, const struct file *file, struct bytes name)
{
    struct build *known = gathering.sources->known;
    struct load load = {
        .build = known, .file = file, .parent = build_group(known, NO_ENTITY, "Assemblies")};
    const struct module *module = NULL;
    struct error ignored;
    if (!file || !stream_read_whole(file, known->arena, &load.contents, &ignored) ||
        !managed_file_is(load.contents) || !managed_file_load(&load, &module, &ignored))
        return false;
    origin_consult(gathering.build, file);
    if (was_compiled(gathering.build->origin, name, module->id))
        add_module(gathering, module);
    else
        note_problem(gathering, file, "from another build");
    return true;
}

/* The compiler's input is in the folder above its output, and publishing copies it to bin/. If the
 * trimmer ran first, its copy in linked/ is the one that was compiled. */
static const struct file *find_near_mstat(const struct build *build, struct bytes name)
{
    const struct file *mstat = build->origin->file;
    struct arena *arena = build->arena;
    struct bytes path = bytes_of(file_whole_path(mstat, arena));
    struct bytes folder = file_parent(path);
    struct bytes project = checkout_project_of(path);
    const struct file *found = file_near(
        mstat, arena_format(arena, "%.*s%.*s.dll", BYTES_PRINT(folder), BYTES_PRINT(name)), arena);
    if (!found && build->inputs && build->inputs->trimmed_for.size)
        found = file_near(mstat,
                          arena_format(arena, "%.*slinked/%.*s.dll",
                                       BYTES_PRINT(file_parent(folder)), BYTES_PRINT(name)),
                          arena);
    struct bytes below = project.at && bytes_strip_suffix(&folder, "native/")
                             ? bytes_skip(folder, project.size + strlen("obj/"))
                             : (struct bytes){0};
    for (const char *const *top = (const char *const[]){"obj", "bin", NULL};
         !found && below.at && *top; top++)
        found = file_near(mstat,
                          arena_format(arena, "%.*s%s/%.*s%.*s.dll", BYTES_PRINT(project), *top,
                                       BYTES_PRINT(below), BYTES_PRINT(name)),
                          arena);
    return found;
}

/* The SDK writes a few source files of its own to obj/. */
static struct bytes built_folder_of(const struct source_assembly *assembly, struct arena *arena)
{
    struct text path = {0};
    struct bytes folder = {0};
    for (uint32_t document = assembly->has_pdb ? assembly->pdb.tables[DOCUMENT].count : 0;
         document > 0 && !folder.at; document--) {
        path.size = 0;
        pdb_write_path(&assembly->pdb, document, &path);
        folder = checkout_project_of(text_bytes(&path));
    }
    folder = folder.at ? arena_copy(arena, folder) : folder;
    text_free(&path);
    return folder;
}

static bool is_other_project(const struct build *build, const struct input_assembly *assembly)
{
    return assembly->origin == ORIGIN_PROJECT &&
           !bytes_equal(assembly->name, build->entry_assembly) && !bytes_has(assembly->name, '/');
}

static void find_checkout(struct gathering gathering, const struct file *anchor)
{
    const struct build *build = gathering.build;
    struct project_hints hints = {.assembly = anchor, .given_folder = build->origin->folder};
    for (uint32_t i = 0; i < gathering.sources->assemblies.count; i++) {
        const struct source_assembly *assembly = &gathering.sources->assemblies.at[i];
        if (bytes_equal(assembly->name, build->entry_assembly))
            hints.built_folder = built_folder_of(assembly, build->arena);
    }
    for (uint32_t i = 0; hints.built_folder.at && i < gathering.sources->assemblies.count; i++)
        hints.has_references |= checkout_are_siblings(
            hints.built_folder,
            built_folder_of(&gathering.sources->assemblies.at[i], build->arena));
    for (uint32_t i = 0; build->inputs && i < build->inputs->assemblies.count; i++)
        hints.has_references |= is_other_project(build, &build->inputs->assemblies.at[i]);
    gathering.sources->checkout = checkout_find(hints, build->arena);
}

static void gather_for_mstat(struct gathering gathering)
{
    const struct build *build = gathering.build;
    gathering.sources->known = build_new(build->name);
    if (!bytes_has(build->entry_assembly, '/'))
        add_file(gathering, find_near_mstat(build, build->entry_assembly), build->entry_assembly);
    find_checkout(gathering, build->origin->file);
    for (uint32_t i = 0; build->inputs && i < build->inputs->assemblies.count; i++) {
        const struct input_assembly *project = &build->inputs->assemblies.at[i];
        if (is_other_project(build, project) &&
            !add_file(gathering,
                      checkout_search(&gathering.sources->checkout, project->path, build->arena),
                      project->name))
            add_file(gathering, find_near_mstat(build, project->name), project->name);
    }
}

static void gather_from_build(struct gathering gathering)
{
    const struct build *build = gathering.build;
    const struct file *anchor = build->origin->file            ? build->origin->file
                                : build->origin->members.count ? build->origin->members.at[0]
                                                               : NULL;
    for (const struct module *module = build->origin->modules; module; module = module->next)
        add_module(gathering, module);
    if (anchor)
        find_checkout(gathering, anchor);
}

/* PathMap may give each project a root of its own, so an assembly that lies in its own project's
 * folder says best where that is. */
static const char *place_document(const struct checkout *checkout, struct bytes project,
                                  struct bytes built_project, struct bytes path,
                                  struct arena *arena)
{
    bool is_in_project = built_project.at && bytes_has_prefix_bytes(path, built_project) &&
                         bytes_has_prefix_bytes(project, checkout->root);
    bool is_in_root = checkout->built_root.at && bytes_has_prefix_bytes(path, checkout->built_root);
    const char *placed =
        is_in_project
            ? arena_format(arena, "%.*s%.*s", BYTES_PRINT(bytes_skip(project, checkout->root.size)),
                           BYTES_PRINT(bytes_skip(path, built_project.size)))
        : is_in_root ? arena_copy(arena, bytes_skip(path, checkout->built_root.size)).at
                     : "";
    return checkout_is_relative(bytes_of(placed)) ? placed : NULL;
}

static void add_documents(struct gathering gathering, struct source_assembly *assembly)
{
    struct arena *arena = gathering.build->arena;
    const struct checkout *checkout = &gathering.sources->checkout;
    struct bytes built = built_folder_of(assembly, arena);
    struct bytes project =
        checkout_project_of(bytes_of(file_whole_path(assembly->module->file, arena)));
    /* A copy in the program's own folders says nothing of its project's. */
    if (bytes_equal(project,
                    checkout_project_of(bytes_of(file_whole_path(checkout->anchor, arena)))))
        built = (struct bytes){0};
    assembly->documents =
        arena_zeroed(arena, assembly->pdb.tables[DOCUMENT].count, sizeof *assembly->documents);
    for (uint32_t i = 0; i < assembly->pdb.tables[DOCUMENT].count; i++) {
        struct text written = {0};
        pdb_write_path(&assembly->pdb, i + 1, &written);
        const char *path = arena_take(arena, &written);
        const char *placed = place_document(checkout, project, built, bytes_of(path), arena);
        assembly->documents[i] = (struct document){
            .file = {.path = placed ? placed : path, .is_in_checkout = placed != NULL},
            .checkout = checkout,
            .checksum =
                metadata_blob(&assembly->pdb, token_of(DOCUMENT, i + 1), DOCUMENT_HASH).rest};
    }
}

/* The compiler embeds what a source generator gives it, as no such file is in the repository. Where
 * all files are embedded, a generated one is known by lying in an obj/ folder that the others are
 * not in. */
static void mark_generated(struct source_assembly *assembly)
{
    const struct metadata *pdb = &assembly->pdb;
    uint32_t count = pdb->tables[DOCUMENT].count;
    uint32_t embedded = 0;
    for (uint32_t row = 1; row <= pdb->tables[CUSTOM_DEBUG_INFORMATION].count; row++) {
        token document = pdb_subject(pdb, row, PDB_EMBEDDED_SOURCE);
        if (token_table(document) == DOCUMENT && metadata_has(pdb, document)) {
            assembly->documents[token_row(document) - 1].is_generated = true;
            embedded++;
        }
    }
    struct text path = {0};
    size_t fewest = SIZE_MAX;
    size_t *depths = memory_zeroed(count, sizeof *depths);
    for (uint32_t i = 0; i < count; i++) {
        path.size = 0;
        pdb_write_path(pdb, i + 1, &path);
        for (struct bytes rest = text_bytes(&path); rest.size;)
            depths[i] += bytes_is(bytes_split(&rest, '/'), "obj");
        fewest = depths[i] < fewest ? depths[i] : fewest;
    }
    for (uint32_t i = 0; i < count; i++)
        assembly->documents[i].is_generated =
            depths[i] > fewest || (embedded < count && assembly->documents[i].is_generated);
    free(depths);
    text_free(&path);
}

static void index_methods(struct gathering gathering, struct source_assembly *assembly)
{
    const struct module *module = assembly->module;
    struct text name = {0};
    assembly->next_rows =
        arena_zeroed(gathering.build->arena, (size_t)module->method_count + 1, sizeof(uint32_t));
    for (uint32_t row = module->method_count; row > 0; row--) {
        name.size = 0;
        name_write(sources_names(gathering.build), module->methods[row - 1], NAME_FULL, &name);
        struct map_slot *slot = map_claim(&gathering.sources->first_rows,
                                          hash_join((uintptr_t)module, code_source_key(&name)));
        assembly->next_rows[row] = slot->value == MAP_NONE ? 0 : slot->value;
        slot->value = row;
    }
    text_free(&name);
}

void sources_add(struct build *build)
{
    struct sources *sources = arena_hold(build->arena, release, memory_zeroed(1, sizeof *sources));
    struct gathering gathering = {.build = build, .sources = sources};
    sources->reader = (struct source_reader){.find = sources_find,
                                             .line_of = sources_line_of,
                                             .read_line = sources_read_line,
                                             .locate = sources_locate,
                                             .read_il = sources_read_il};
    build->sources = &sources->reader;
    (build->traits & BUILD_MSTAT ? gather_for_mstat : gather_from_build)(gathering);
    for (uint32_t i = 0; i < sources->assemblies.count; i++) {
        if (sources->assemblies.at[i].has_pdb) {
            add_documents(gathering, &sources->assemblies.at[i]);
            mark_generated(&sources->assemblies.at[i]);
            index_methods(gathering, &sources->assemblies.at[i]);
            declarations_read(sources, sources_names(build), &sources->assemblies.at[i],
                              build->arena);
        }
    }
    sources->askers = declarations_find_askers(&sources->declarations, NULL);
    sources->reader.declarations = sources->declarations.all.count ? &sources->declarations : NULL;
    sources->reader.askers = sources->askers;
}
