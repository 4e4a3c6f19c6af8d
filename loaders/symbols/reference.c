#include "loaders/symbols/reference.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/assembly_store.h"
#include "loaders/containers/target.h"
#include "loaders/dotnet/managed_file.h"
#include "loaders/dotnet/mstat.h"

static bool may_be_assembly(const struct file *file, struct arena *arena)
{
    static const char *const names[] = {"*.dll", "*.exe", "*.webcil", NULL};
    struct bytes name = container_plain_name(file);
    if (file->link || container_original(file, arena))
        return false;
    char buffer[HEAD_SIZE];
    struct bytes head;
    struct error ignored;
    return bytes_match_any(name, names) ||
           (bytes_has_suffix(name, ".wasm") && (file = container_unpack(file, arena, &ignored)) &&
            stream_head(file, buffer, sizeof buffer, &head, &ignored) &&
            bytes_contain(head, "WbIL"));
}

static void release(void *held)
{
    struct reference *reference = held;
    build_release(reference->known);
    map_free(&reference->symbols);
    map_free(&reference->items);
    free(reference->modules.at);
    for (size_t i = 0; i < COUNT_OF(reference->lexicons); i++)
        if (reference->lexicons[i])
            lexicon_free(reference->lexicons[i]);
    free(reference);
}

const struct module *reference_find_module(const struct reference *reference, struct bytes id)
{
    for (uint32_t i = 0; id.size && i < reference->modules.count; i++)
        if (bytes_equal(reference->modules.at[i].id, id))
            return &reference->modules.at[i];
    return NULL;
}

/* What cannot be read is left out, and its symbols are then guessed. */
static void read_into(struct reference *reference, struct build *build, const struct file *file,
                      entity_id parent)
{
    struct build *known = reference->known;
    struct error ignored;
    struct load load = {.build = known, .file = file, .parent = parent};
    uint32_t first = known->items.count;
    const struct module *module = NULL;
    const struct file *unpacked = container_unpack(file, known->arena, &ignored);
    if (!unpacked || !stream_read_whole(unpacked, known->arena, &load.contents, &ignored) ||
        !managed_file_is(load.contents) || !managed_file_load(&load, &module, &ignored)) {
        known->items.count = first;
        return;
    }
    origin_consult(build, file);
    if (module)
        VECTOR_PUSH(reference->modules, *module);
    for (item_id id = first; id < known->items.count; id++)
        reference->is_exact |= build_item(known, id)->role == ROLE_METHOD;
}

static void read_store(struct reference *reference, struct build *build, const struct file *file,
                       entity_id parent)
{
    struct error ignored;
    file_list members = {0};
    if (!assembly_store_may_be(file) ||
        !container_open_in_bundle(&file, build->arena, &(const struct container_format *){NULL},
                                  &members, &ignored))
        return;
    for (uint32_t i = 0; i < members.count; i++)
        if (may_be_assembly(members.at[i], build->arena))
            read_into(reference, build, members.at[i], parent);
}

static void read_assemblies(struct reference *reference, struct build *build, file_list files)
{
    entity_id parent = build_group(reference->known, NO_ENTITY, "Assemblies");
    for (uint32_t i = 0; i < files.count; i++)
        if (may_be_assembly(files.at[i], build->arena))
            read_into(reference, build, files.at[i], parent);
        else
            read_store(reference, build, files.at[i], parent);
    for (item_id id = 0; id < reference->known->items.count; id++)
        map_add(&reference->items, hash_join(0, build_item(reference->known, id)->entity), id);
}

/* The mstat with the file's own name, or else the only one. */
static const struct file *choose_mstat(const struct file *file, file_list neighbours)
{
    const struct file *chosen = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < neighbours.count; i++) {
        struct bytes name = file_name(neighbours.at[i]);
        if (!bytes_strip_suffix(&name, ".mstat"))
            continue;
        if (bytes_equal(name, file_name(file)) ||
            bytes_equal(name, bytes_take(file_name(file), bytes_last_index(file_name(file), '.'))))
            return neighbours.at[i];
        chosen = neighbours.at[i];
        count++;
    }
    return count == 1 ? chosen : NULL;
}

static bool fill(struct reference *reference, struct build *build, const struct file *file,
                 file_list bundle, enum mangling mangling, struct error *error)
{
    const char *named = build->origin->input.assemblies;
    struct target target = named ? build->origin->assemblies : (struct target){.files = bundle};
    if (!named && target.files.count == 0)
        target.files = container_neighbours(file, build->arena);
    if (target.file)
        target.files = (file_list){&target.file, 1};
    const struct file *mstat = mangling == MANGLING_AOT ? choose_mstat(file, target.files) : NULL;
    if (mstat && (mstat = file_follow(mstat, build->arena)))
        read_into(reference, build, mstat, NO_ENTITY);
    if (reference->is_exact)
        free(mstat_index_symbols(reference->known, &reference->symbols));
    else
        read_assemblies(reference, build, target.files);
    build->origin->used_assemblies = true;
    return !named || reference->is_exact ||
           error_set(error, "--assemblies %s has no .NET assemblies in it", named);
}

static struct reference *new_reference(struct build *build)
{
    struct reference *reference =
        arena_hold(build->arena, release, memory_zeroed(1, sizeof *reference));
    reference->known = build_new(build->name);
    return reference;
}

struct reference *reference_of_neighbours(struct build *build, const struct file *file,
                                          struct error *error)
{
    struct reference *reference = new_reference(build);
    return fill(reference, build, file, (file_list){0}, MANGLING_MONO, error) ? reference : NULL;
}

static struct reference *find_reference(struct build *build, const struct file *file,
                                        enum mangling mangling, struct error *error)
{
    struct reference *reference = build->origin->reference;
    if (reference && reference->is_exact)
        return reference;
    bool has_looked = reference != NULL;
    reference = build->origin->reference = new_reference(build);
    return has_looked || fill(reference, build, file, build->origin->members, mangling, error)
               ? reference
               : NULL;
}

struct reference *reference_get(struct build *build, const struct file *file,
                                enum mangling mangling, struct error *error)
{
    struct reference *reference = find_reference(build, file, mangling, error);
    if (reference && !reference->lexicons[mangling])
        reference->lexicons[mangling] = lexicon_new(reference->known, mangling);
    return reference;
}

struct reference *reference_of_assemblies(struct build *build, const struct file *file,
                                          struct error *error)
{
    return find_reference(build, file, MANGLING_MONO, error);
}

entity_id reference_adopt(const struct reference *reference, entity_id id, struct build *build,
                          entity_id parent)
{
    const struct build *known = reference->known;
    struct entity entity = *build_entity(known, id);
    if (entity.kind == KIND_ASSEMBLY)
        return build_assembly(build, parent, entity_text(&entity), 0);
    entity.parent = entity.parent == NO_ENTITY
                        ? parent
                        : reference_adopt(reference, entity.parent, build, parent);
    struct text text = {0};
    if (entity.token) {
        known->speller.write(known->speller.context, build_entity(known, id), &text);
        entity.text = text.at;
        entity.text_size = (uint32_t)text.size;
        entity.token = 0;
    }
    id = build_intern(build, entity);
    text_free(&text);
    return id;
}
