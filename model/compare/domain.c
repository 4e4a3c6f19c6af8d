#include "model/compare/domain.h"

bool domain_has_item(const struct build *build, struct lookup_domain domain, item_id id)
{
    return !(LAYER_BIT(build_item(build, id)->layer) & ~domain.layers) &&
           item_size(build, id, domain.accounting) != NOT_COUNTED;
}

bool *domain_entities(const struct build *build, struct lookup_domain domain, bool raw_rows)
{
    bool *used = memory_zeroed(build->entities.count, sizeof *used);
    for (item_id id = 0; id < build->items.count; id++) {
        if (!domain_has_item(build, domain, id))
            continue;
        entity_id entity = raw_rows ? build_item(build, id)->raw : build_item(build, id)->entity;
        for (; entity != NO_ENTITY && !used[entity]; entity = build_entity(build, entity)->parent)
            used[entity] = true;
    }
    return used;
}
