#include "loaders/executable/resources.h"

#include "loaders/executable/native_format.h"

/* A satellite's entity has its culture after its name. */
static uint64_t resource_key(struct bytes assembly, struct bytes name)
{
    return hash_join(hash_bytes(bytes_take(assembly, bytes_find(assembly, BYTES(" [")))),
                     hash_bytes(name));
}

static struct map index_resources(const struct build *build)
{
    struct map resources = {0};
    for (item_id id = 0; id < build->items.count; id++) {
        if (build_item(build, id)->role != ROLE_RESOURCE)
            continue;
        entity_id entity = build_item(build, id)->entity;
        entity_id assembly = build_ancestor(build, entity, KIND_ASSEMBLY);
        if (assembly != NO_ENTITY)
            map_add(&resources,
                    resource_key(entity_text(build_entity(build, assembly)),
                                 entity_text(build_entity(build, entity))),
                    id);
    }
    return resources;
}

static item_id add_resource(struct build *build, struct bytes assembly, struct bytes name)
{
    entity_id group =
        build_group(build, build_assembly(build, NO_ENTITY, assembly, 0), role_name(ROLE_RESOURCE));
    entity_id resource = build_intern(build, entity_named(group, KIND_RESOURCE, name));
    build_add_item(build, resource, ROLE_RESOURCE, 0)->area = AREA_MSTAT;
    return (item_id)(build->items.count - 1);
}

bool resources_propose(struct ledger *ledger, struct bytes index, bool of_data)
{
    struct build *build = ledger->build;
    native_entries entries = {0};
    bool was_read = native_read_hashtable(index, &entries);
    struct map resources = entries.count ? index_resources(build) : (struct map){0};
    for (uint32_t i = 0; was_read && i < entries.count; i++) {
        struct cursor record = entries.at[i].record;
        record.rest = bytes_take(record.rest, entries.at[i].size);
        struct bytes assembly = bytes_before(native_read_string(&record), ',');
        struct bytes name = native_read_string(&record);
        native_read_number(&record);
        uint32_t size = native_read_number(&record);
        was_read = !record.failed && entries.at[i].size <= LIMIT_NAME_SIZE;
        if (!was_read)
            break;
        struct map_slot *slot =
            map_claim(&resources, resource_key(build_assembly_name(build, assembly), name));
        if (slot->value == MAP_NONE)
            slot->value = add_resource(build, assembly, name);
        ledger_propose(ledger, (struct share){.owner = (item_id)slot->value,
                                              .size = of_data ? size : entries.at[i].size,
                                              .cost = of_data ? COST_DATA : COST_TABLES});
    }
    map_free(&resources);
    free(entries.at);
    return was_read;
}
