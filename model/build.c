#include "model/build.h"

#include "model/base/limits.h"
#include "model/graph/graph.h"

struct build *build_new(const char *name)
{
    struct build *build = memory_zeroed(1, sizeof *build);
    build->arena = memory_zeroed(1, sizeof *build->arena);
    build->owns_arena = true;
    build->name = arena_copy(build->arena, bytes_of(name)).at;
    return build;
}

struct build *build_fork(struct build *build)
{
    struct build *fork = memory_copy(build, 1, sizeof *build);
    build->owns_arena = false;
    VECTOR_UNSHARE(fork->entities);
    VECTOR_UNSHARE(fork->items);
    VECTOR_UNSHARE(fork->notes);
    VECTOR_UNSHARE(fork->item_nodes);
    fork->index = map_copy(&build->index);
    if (build->graph)
        fork->node_items =
            memory_copy(build->node_items, build->graph->node_count, sizeof(item_id));
    return fork;
}

void build_free(struct build *build)
{
    if (!build)
        return;
    if (build->owns_arena) {
        arena_free(build->arena);
        free(build->arena);
    }
    free(build->entities.at);
    free(build->items.at);
    free(build->notes.at);
    free(build->item_nodes.at);
    free(build->node_items);
    map_free(&build->index);
    free(build);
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

entity_id build_intern(struct build *build, struct entity entity)
{
    uint64_t place = (uint64_t)entity.parent << 8 | entity.kind;
    uint64_t key = hash_join(place, identity_exact(entity_identity(&entity)));
    struct map_slot *slot = map_claim(&build->index, key);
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

static struct bytes renamed(struct bytes name, const char *const *renames)
{
    for (; renames && *renames; renames += 2)
        if (bytes_is(name, renames[0]))
            return bytes_of(renames[1]);
    return name;
}

struct bytes build_assembly_name(const struct build *build, struct bytes name)
{
    static const char *const successors[] = {
        "mscorlib",    "System.Private.CoreLib", "corlib", "System.Private.CoreLib",
        "Xamarin.iOS", "Microsoft.iOS",          NULL,
    };
    return renamed(renamed(renamed(name, build->renames), successors), build->renames);
}

entity_id build_assembly(struct build *build, entity_id parent, struct bytes name, uint16_t flags)
{
    struct entity assembly = entity_named(parent, KIND_ASSEMBLY, build_assembly_name(build, name));
    assembly.flags = flags;
    return build_intern(build, assembly);
}

struct item *build_add_item(struct build *build, entity_id entity, enum role role, int64_t size)
{
    VECTOR_PUSH(
        build->items,
        (struct item){
            .size = size, .entity = entity, .place = NO_ENTITY, .whole = NO_ITEM, .role = role});
    return &VECTOR_LAST(build->items);
}

bool build_carve(struct build *build, item_id whole, struct item *part)
{
    struct item *source = &build->items.at[whole];
    part->whole = whole;
    source->flags |= ITEM_OPENED;
    source->size -= part->size;
    return source->size >= 0;
}

int64_t build_total(const struct build *build)
{
    int64_t total = 0;
    for (item_id id = 0; id < build->items.count; id++)
        if (!(build_item(build, id)->flags & ITEM_FILE_ONLY))
            total += build_item(build, id)->size;
    return total;
}

void build_note(struct build *build, const char *note)
{
    for (uint32_t i = 0; i < build->notes.count; i++)
        if (strcmp(build->notes.at[i], note) == 0)
            return;
    VECTOR_PUSH(build->notes, note);
}

entity_id build_ancestor(const struct build *build, entity_id entity, enum kind kind)
{
    while (entity != NO_ENTITY && build_entity(build, entity)->kind != kind)
        entity = build_entity(build, entity)->parent;
    return entity;
}

bool build_is_within(const struct build *build, entity_id entity, entity_id ancestor)
{
    while (entity != NO_ENTITY && entity != ancestor)
        entity = build_entity(build, entity)->parent;
    return entity != NO_ENTITY;
}

struct identity build_path_identity(const struct build *build, entity_id entity)
{
    if (entity == NO_ENTITY)
        return (struct identity){0};
    const struct entity *own = build_entity(build, entity);
    return entity_extend(build_path_identity(build, own->parent), own);
}
