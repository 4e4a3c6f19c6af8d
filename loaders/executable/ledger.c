#include "loaders/executable/ledger.h"

void ledger_grow(struct ledger *ledger)
{
    uint32_t more = ledger->build->items.count - ledger->costs.count;
    VECTOR_RESERVE(ledger->costs, ledger->costs.at ? more : more + more / 2);
    memset(ledger->costs.at + ledger->costs.count, 0, more * sizeof(struct costs));
    ledger->costs.count += more;
}

bool ledger_split(struct ledger *ledger, item_id table, enum cost cost, bool was_read)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < ledger->shares.count; i++)
        sum += ledger->shares.at[i].size;
    bool fits = was_read && sum <= ledger_costs(ledger, table)->parts[cost];
    for (uint32_t i = 0; fits && i < ledger->shares.count; i++) {
        if (i + MAP_LOOKAHEAD < ledger->shares.count &&
            ledger->shares.at[i + MAP_LOOKAHEAD].owner < ledger->costs.count)
            __builtin_prefetch(&ledger->costs.at[ledger->shares.at[i + MAP_LOOKAHEAD].owner]);
        ledger_move(ledger, table, cost, ledger->shares.at[i]);
    }
    ledger->shares.count = 0;
    return fits;
}

item_id ledger_attach(struct ledger *ledger, entity_id entity, enum role role, struct bytes label)
{
    struct build *build = ledger->build;
    struct item *item = build_add_item(build, entity, role, 0);
    item->flags = ITEM_PART;
    item->area = AREA_MSTAT;
    item_set_symbol(item, arena_copy(build->arena, label));
    return (item_id)(build->items.count - 1);
}

void ledger_close(struct ledger *ledger)
{
    struct build *build = ledger->build;
    ledger_grow(ledger);
    for (item_id id = 0; id < build->items.count; id++) {
        struct item *item = &build->items.at[id];
        if (item->layer == LAYER_EXECUTABLE && !(item->flags & ITEM_SECTION_REST))
            item->size = costs_total(&ledger->costs.at[id]);
    }
    build->costs = arena_hold(build->arena, free, ledger->costs.at);
    build->cost_count = ledger->costs.count;
    free(ledger->shares.at);
}
