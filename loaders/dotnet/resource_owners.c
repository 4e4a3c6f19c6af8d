#include "loaders/dotnet/resource_owners.h"

static uint64_t key_of(struct bytes space, struct bytes name)
{
    return hash_join(hash_bytes(space), hash_bytes(name));
}

static uint64_t key_of_whole(struct bytes name)
{
    bytes_strip_suffix(&name, ".resources");
    return key_of(bytes_take(name, bytes_has(name, '.') ? bytes_last_index(name, '.') : 0),
                  bytes_after_last(name, '.'));
}

static void claim(struct build *build, const struct map *names, uint64_t key, entity_id owner)
{
    item_id id = (item_id)map_get(names, key);
    if (id == NO_ITEM || owner == NO_ENTITY || build_item(build, id)->raw != NO_ENTITY)
        return;
    struct item *item = &build->items.at[id];
    item->raw = item->entity;
    item->entity = build_add(
        build, entity_named(owner, KIND_RESOURCE, entity_text(build_entity(build, item->raw))));
}

void resource_owners_find(struct build *build, const struct module *module, item_id first,
                          item_id resources)
{
    struct map names = {0};
    for (item_id id = resources; id < build->items.count; id++)
        map_add(&names,
                key_of_whole(entity_text(build_entity(build, build_item(build, id)->entity))), id);
    for (uint32_t i = 0; names.count && i < module->types.metadata->tables[TYPE_DEF].count; i++) {
        const struct named_type *type = &module->types.definitions[i];
        if (!type->outer)
            claim(build, &names, key_of(type->space, type->name), type->entity);
    }
    for (item_id id = first; names.count && id < resources; id++) {
        const struct entity *literal = build_entity(build, build_item(build, id)->entity);
        struct bytes text = entity_text(literal);
        if (build_item(build, id)->role == ROLE_STRING && bytes_strip_prefix(&text, "\"") &&
            bytes_strip_suffix(&text, "\""))
            claim(build, &names, key_of_whole(text), literal->parent);
    }
    map_free(&names);
}
