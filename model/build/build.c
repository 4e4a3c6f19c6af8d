#include "model/build/build.h"

#include "model/base/limits.h"
#include "model/build/graph.h"

struct build_memory {
    atomic_int references;
    struct arena arena;
    struct build_memory *earlier;
};

static void start_memory(struct build *build, struct build_memory *earlier)
{
    build->references = 1;
    build->memory = memory_zeroed(1, sizeof *build->memory);
    build->memory->references = 1;
    build->memory->earlier = earlier;
    build->arena = &build->memory->arena;
}

static void release_memory(struct build_memory *memory)
{
    while (memory && --memory->references == 0) {
        struct build_memory *earlier = memory->earlier;
        arena_free(&memory->arena);
        free(memory);
        memory = earlier;
    }
}

struct build *build_new(const char *name)
{
    struct build *build = memory_zeroed(1, sizeof *build);
    start_memory(build, NULL);
    build->name = arena_copy(build->arena, bytes_of(name)).at;
    return build;
}

struct build *build_extend(const struct build *build)
{
    /* Nobody else can tell a build that has one reference from a copy of it. */
    if (build->references == 1)
        return (struct build *)build;
    /* The count of references comes first, and may be changing. */
    size_t start = offsetof(struct build, name);
    struct build *copy = memory_zeroed(1, sizeof *copy);
    memcpy((char *)copy + start, (const char *)build + start, sizeof *copy - start);
    build->memory->references++;
    start_memory(copy, build->memory);
    VECTOR_UNSHARE(copy->entities);
    VECTOR_UNSHARE(copy->items);
    VECTOR_UNSHARE(copy->notes);
    VECTOR_UNSHARE(copy->losses);
    VECTOR_UNSHARE(copy->descriptions);
    VECTOR_UNSHARE(copy->inlined_stems);
    VECTOR_UNSHARE(copy->item_nodes);
    VECTOR_UNSHARE(copy->parts);
    build_retain(copy->from_il);
    copy->index = map_copy(&build->index);
    copy->sole_assemblies = map_copy(&build->sole_assemblies);
    if (build->graph)
        copy->node_items =
            memory_copy(build->node_items, build->graph->node_count, sizeof(item_id));
    build_release(build);
    return copy;
}

const struct build *build_retain(const struct build *build)
{
    if (build)
        ((struct build *)build)->references++;
    return build;
}

void build_release(const struct build *shared)
{
    struct build *build = (struct build *)shared;
    if (!build || --build->references > 0)
        return;
    build_release(build->from_il);
    release_memory(build->memory);
    free(build->entities.at);
    free(build->items.at);
    free((void *)build->notes.at);
    free((void *)build->losses.at);
    free(build->descriptions.at);
    free(build->inlined_stems.at);
    free(build->item_nodes.at);
    free(build->parts.at);
    free(build->node_items);
    map_free(&build->index);
    map_free(&build->sole_assemblies);
    free(build);
}

bool build_has_inlined(const struct build *build, struct bytes stem)
{
    for (uint32_t i = 0; i < build->inlined_stems.count; i++)
        if (bytes_find(stem, build->inlined_stems.at[i]) < stem.size)
            return true;
    return !build_lacks(build, LAYER_BIT(LAYER_INLINED));
}

struct entity entity_named(entity_id parent, enum kind kind, struct bytes text)
{
    struct entity entity = {
        .text = text.at, .text_size = (uint32_t)text.size, .parent = parent, .kind = kind};
    bool managed = kind == KIND_TYPE || kind == KIND_METHOD || kind == KIND_FIELD;
    entity_identify(&entity, managed             ? identity_of_name(text)
                             : kind == KIND_FILE ? identity_of_file(text)
                                                 : identity_of_text(text));
    return entity;
}

entity_id build_add(struct build *build, struct entity entity)
{
    entity.depth = 0;
    if (entity.parent != NO_ENTITY) {
        uint8_t outer = build_entity(build, entity.parent)->depth;
        if (outer + 1 >= LIMIT_OWNER_DEPTH)
            return entity.parent;
        entity.depth = outer + 1;
    }
    VECTOR_PUSH(build->entities, entity);
    return (entity_id)(build->entities.count - 1);
}

static uint64_t index_key(const struct entity *entity)
{
    uint64_t siblings = (uint64_t)entity->parent << 8 | entity->kind;
    return hash_join(siblings, identity_exact(entity_identity(entity)));
}

entity_id *build_take_entities(struct build *build, entity_id parent, struct build *other)
{
    entity_id *ids = memory_resize(NULL, other->entities.count, sizeof *ids);
    for (entity_id id = 0; id < other->entities.count; id++) {
        /* Most parents come well before their children, so their new ids are known by then. */
        struct entity later = *build_entity(
            other, id + MAP_LOOKAHEAD < other->entities.count ? id + MAP_LOOKAHEAD : id);
        if (later.parent < id) {
            later.parent = ids[later.parent];
            map_expect(&build->index, index_key(&later));
        }
        struct entity entity = *build_entity(other, id);
        entity.parent = entity.parent == NO_ENTITY ? parent : ids[entity.parent];
        struct map_slot *slot = map_claim(&build->index, index_key(&entity));
        if (slot->value == MAP_NONE)
            slot->value = build_add(build, entity);
        ids[id] = (entity_id)slot->value;
    }
    arena_absorb(build->arena, other->arena);
    build_release(other);
    return ids;
}

entity_id build_intern(struct build *build, struct entity entity)
{
    struct map_slot *slot = map_claim(&build->index, index_key(&entity));
    if (slot->value == MAP_NONE) {
        if (!entity.token)
            entity.text = arena_copy(build->arena, entity_text(&entity)).at;
        slot->value = build_add(build, entity);
    }
    return (entity_id)slot->value;
}

entity_id build_group(struct build *build, entity_id parent, const char *name)
{
    return build_intern(build, entity_named(parent, KIND_GROUP, bytes_of(name)));
}

static struct bytes as_renamed(const struct build *build, struct bytes name)
{
    for (struct rename *rename = build->renames; rename && rename->old_name; rename++) {
        if (bytes_is(name, rename->old_name)) {
            rename->matched = true;
            return bytes_of(rename->new_name);
        }
    }
    return name;
}

struct bytes build_assembly_name(const struct build *build, struct bytes name)
{
    static const struct {
        const char *old_name, *new_name;
    } successors[] = {
        {.old_name = "mscorlib", .new_name = "System.Private.CoreLib"},
        {.old_name = "corlib", .new_name = "System.Private.CoreLib"},
        {.old_name = "Xamarin.iOS", .new_name = "Microsoft.iOS"},
    };
    name = as_renamed(build, name);
    for (size_t i = 0; i < COUNT_OF(successors); i++)
        if (bytes_is(name, successors[i].old_name))
            name = bytes_of(successors[i].new_name);
    return as_renamed(build, name);
}

entity_id build_assembly(struct build *build, entity_id parent, struct bytes name, uint16_t flags)
{
    struct entity assembly = entity_named(parent, KIND_ASSEMBLY, build_assembly_name(build, name));
    assembly.flags = flags;
    return build_intern(build, assembly);
}

struct item *build_add_item(struct build *build, entity_id entity, enum role role, int64_t size)
{
    VECTOR_PUSH(build->items, (struct item){.size = size,
                                            .entity = entity,
                                            .raw = NO_ENTITY,
                                            .whole = NO_ITEM,
                                            .offset = NO_OFFSET,
                                            .role = role,
                                            .layer = build->layer_in_making});
    return &VECTOR_LAST(build->items);
}

void build_pad_item_nodes(struct build *build)
{
    while (build->item_nodes.count < build->items.count)
        VECTOR_PUSH(build->item_nodes, NO_NODE);
}

static void release_held(void *build)
{
    build_release(build);
}

struct build *build_hold(struct arena *arena, struct build *build)
{
    return arena_hold(arena, release_held, build);
}

void build_share_item_nodes(struct build *build)
{
    for (item_id id = build->slices.first_other; id < build->slices.first_header; id++)
        if (item_counterpart(build, id) != NO_ITEM)
            build->item_nodes.at[id] = build->item_nodes.at[item_counterpart(build, id)];
}

bool build_split_item(struct build *build, item_id whole, struct item *part)
{
    struct item *source = &build->items.at[whole];
    part->whole = whole;
    source->flags |= ITEM_SPLIT;
    source->size -= part->size;
    return source->size >= 0;
}

const char *build_description(const struct build *build, entity_id entity)
{
    for (uint32_t i = 0; i < build->descriptions.count; i++)
        if (build->descriptions.at[i].entity == entity)
            return build->descriptions.at[i].sentence;
    return NULL;
}

void build_describe(struct build *build, entity_id entity, const char *sentence)
{
    VECTOR_PUSH(build->descriptions, (struct description){.entity = entity, .sentence = sentence});
}

void build_note(struct build *build, const char *note)
{
    for (uint32_t i = 0; i < build->notes.count; i++)
        if (strcmp(build->notes.at[i], note) == 0)
            return;
    VECTOR_PUSH(build->notes, note);
}

void build_note_loss(struct build *build, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    const char *note = arena_copy(build->arena, text_bytes(&text)).at;
    build_note(build, note);
    VECTOR_PUSH(build->losses, note);
    text_free(&text);
}

entity_id build_ancestor(const struct build *build, entity_id entity, enum kind kind)
{
    while (entity != NO_ENTITY && build_entity(build, entity)->kind != kind)
        entity = build_entity(build, entity)->parent;
    return entity;
}

struct identity build_path_identity(const struct build *build, entity_id entity)
{
    if (entity == NO_ENTITY)
        return (struct identity){0};
    const struct entity *own = build_entity(build, entity);
    return entity_extend(build_path_identity(build, own->parent), own);
}

uint64_t build_path_below(const struct build *build, entity_id above, entity_id entity)
{
    uint64_t key = 0;
    for (; entity != above && entity != NO_ENTITY; entity = build_entity(build, entity)->parent)
        key = hash_join(key, identity_exact(entity_identity(build_entity(build, entity))));
    return key;
}
