#include "loaders/survey/survey.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/container.h"
#include "loaders/survey/surveying.h"

static void free_shipped(void *held)
{
    struct shipped *shipped = held;
    free(shipped->files.at);
    free(shipped->of_entity);
    free(shipped);
}

static void write_path(const struct build *build, entity_id id, struct text *text)
{
    const struct entity *entity = build_entity(build, id);
    if (entity->parent != NO_ENTITY) {
        write_path(build, entity->parent, text);
        text_add_char(text, '/');
    }
    text_add(text, entity_text(entity));
}

static uint32_t add_file(struct surveying *surveying, entity_id entity, uint32_t outer)
{
    struct shipped *shipped = surveying->shipped;
    struct text text = {0};
    write_path(surveying->build, entity, &text);
    struct bytes path = arena_copy(surveying->build->arena, text_bytes(&text));
    text_free(&text);
    map_add(&surveying->paths, hash_bytes(path), shipped->files.count);
    VECTOR_PUSH(
        shipped->files,
        (struct shipped_file){
            .path = path, .entity = entity, .outer = outer, .original = NO_FILE, .twin = NO_FILE});
    return shipped->files.count - 1;
}

static void list_files(struct surveying *surveying)
{
    const struct build *build = surveying->build;
    struct shipped *shipped = surveying->shipped;
    shipped->entity_count = build->entities.count;
    shipped->of_entity = memory_none(build->entities.count, sizeof *shipped->of_entity);
    for (item_id id = 0; id < build->file_count; id++) {
        entity_id entity = build_item(build, id)->entity;
        shipped->of_entity[entity] = add_file(surveying, entity, NO_FILE);
    }
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        uint32_t outer = entity->parent == NO_ENTITY ? NO_FILE : shipped->of_entity[entity->parent];
        if (outer != NO_FILE)
            shipped->of_entity[id] =
                entity->kind == KIND_FILE ? add_file(surveying, id, outer) : outer;
    }
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        uint32_t file = shipped_file_of(build, id);
        if (file != NO_FILE && item->area == AREA_DEBUG)
            shipped->files.at[file].debug_size += item->size;
        for (; file != NO_FILE; file = shipped->files.at[file].outer)
            shipped->files.at[file].size += item->size;
    }
}

/* A container is not opened again: any assembly in it knows the other members. */
static void find_members(struct surveying *surveying, uint32_t container, const struct file *known)
{
    struct bytes outer = surveying->shipped->files.at[container].path;
    surveying->sources[container].has_found_members = true;
    for (uint32_t i = 0; known->siblings && i < known->siblings->count; i++) {
        const struct file *member = known->siblings->at[i];
        struct bytes name = bytes_skip(bytes_of(member->path), strlen(member->container->path));
        name = encoding_compose(name, &surveying->arena);
        const char *path =
            arena_format(&surveying->arena, "%.*s%.*s", BYTES_PRINT(outer), BYTES_PRINT(name));
        uint32_t index = map_get(&surveying->paths, hash_bytes(bytes_of(path)));
        if (index != NO_FILE)
            surveying->sources[index].file = member;
    }
}

static void find_sources(struct surveying *surveying)
{
    struct shipped *shipped = surveying->shipped;
    const struct origin *origin = surveying->build->origin;
    surveying->sources =
        arena_zeroed(&surveying->arena, shipped->files.count, sizeof *surveying->sources);
    for (uint32_t i = 0; i < surveying->build->file_count; i++)
        surveying->sources[i].file = origin->members.at[i];
    for (const struct module *module = origin->modules; module; module = module->next) {
        uint32_t index = shipped->of_entity[module->assembly];
        if (index == NO_FILE)
            continue;
        const struct metadata *metadata = module->types.metadata;
        struct shipped_file *file = &shipped->files.at[index];
        file->assembly = metadata_string(metadata, token_of(ASSEMBLY, 1), ASSEMBLY_NAME);
        file->culture = metadata_string(metadata, token_of(ASSEMBLY, 1), ASSEMBLY_CULTURE);
        surveying->sources[index].metadata = metadata;
        if (file->outer != NO_FILE && !surveying->sources[file->outer].has_found_members)
            find_members(surveying, file->outer, file_as_stored(module->file));
    }
}

static void find_originals(struct surveying *surveying)
{
    file_list members = surveying->build->origin->members;
    for (uint32_t i = 0; i < surveying->build->file_count; i++) {
        uint32_t original = container_original_index(members, i, &surveying->arena);
        if (original < members.count)
            surveying->shipped->files.at[i].original = original;
    }
}

struct bytes survey_read_text(const struct surveying *surveying, uint32_t index,
                              struct arena *arena)
{
    struct error ignored;
    struct bytes text;
    const struct file *file = surveying->sources[index].file;
    file = file && !file->link ? container_unpack(file, arena, &ignored) : NULL;
    return file && stream_read_whole(file, arena, &text, &ignored) &&
                   encoding_decode(&text, arena, &ignored)
               ? text
               : BYTES("");
}

static void mark_documentation(struct surveying *surveying)
{
    enum { OPENING = 256 };
    for (uint32_t i = 0; i < surveying->shipped->files.count; i++) {
        struct shipped_file *file = &surveying->shipped->files.at[i];
        if (!bytes_has_suffix(file->path, ".xml"))
            continue;
        struct arena arena = {0};
        struct bytes head = bytes_take(survey_read_text(surveying, i, &arena), OPENING);
        if (bytes_contain(head, "<doc>") && bytes_contain(head, "<assembly>"))
            file->facts |= FILE_IS_DOCUMENTATION;
        arena_free(&arena);
    }
}

/* What two files must share to be read and compared, or 0 for one that is not worth it. */
static uint64_t likeness(const struct surveying *surveying, uint32_t index)
{
    enum { LEAST_SIZE = 1024 };
    const struct file *file = surveying->sources[index].file;
    const struct shipped_file *shipped = &surveying->shipped->files.at[index];
    if (!file || file->link || file->size < LEAST_SIZE || shipped->original != NO_FILE)
        return 0;
    return hash_join(hash_bytes(shipped->assembly), (uint64_t)file->size);
}

static void find_twins(struct surveying *surveying)
{
    struct shipped *shipped = surveying->shipped;
    struct map counts = {0};
    struct map firsts = {0};
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        struct map_slot *slot = map_claim(&counts, likeness(surveying, i));
        slot->value = slot->value == MAP_NONE ? 1 : slot->value + 1;
    }
    for (uint32_t i = 0; i < shipped->files.count && !progress_cancelled(surveying->progress);
         i++) {
        uint64_t key = likeness(surveying, i);
        struct arena arena = {0};
        struct error ignored;
        struct bytes contents;
        if (key && map_get(&counts, key) > 1 &&
            stream_read_whole(surveying->sources[i].file, &arena, &contents, &ignored)) {
            uint32_t first = map_add(&firsts, hash_bytes(contents), i);
            if (first != i)
                shipped->files.at[i].twin = shipped->files.at[first].twin = first;
        }
        arena_free(&arena);
    }
    map_free(&counts);
    map_free(&firsts);
}

void survey_add(struct build *build, struct progress *progress)
{
    struct shipped *shipped =
        arena_hold(build->arena, free_shipped, memory_zeroed(1, sizeof *shipped));
    struct surveying surveying = {.build = build, .shipped = shipped, .progress = progress};
    build->shipped = shipped;
    list_files(&surveying);
    find_sources(&surveying);
    find_originals(&surveying);
    platforms_find(&surveying);
    references_index(&surveying);
    const struct pack_record *pack = build->origin->members.at[0]->pack;
    if (pack) {
        shipped->lacks_facts = !packed_facts_read(&surveying, pack);
    } else {
        shipped->debug_size = build->debug_size;
        mark_documentation(&surveying);
        find_twins(&surveying);
        site_mark_unlisted(&surveying);
        references_mark_configured(&surveying);
    }
    references_follow(&surveying);
    map_free(&surveying.paths);
    map_free(&surveying.names);
    arena_free(&surveying.arena);
}
