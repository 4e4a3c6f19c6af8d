/* Whose the executable's bytes are. Each begins in a row with no owner, for its section, and is
 * only ever moved from one item to another, so the items always add up to the file. */
#ifndef LOADERS_EXECUTABLE_LEDGER_H
#define LOADERS_EXECUTABLE_LEDGER_H

#include "loaders/executable/portions.h"
#include "model/build/measure.h"

struct share {
    item_id owner;
    uint32_t size;
    enum cost cost;
    bool is_apportioned;
};

struct ledger {
    struct build *build;
    VECTOR(struct costs) costs;  /* by item */
    VECTOR(struct share) shares; /* of the table that is being split */
    struct portions *portions;   /* optional; it is told of every move */
};

/* Gives each of the build's items its costs. */
void ledger_grow(struct ledger *ledger);

/* The pointer is good until the next call. */
static inline struct costs *ledger_costs(struct ledger *ledger, item_id item)
{
    if (item >= ledger->costs.count)
        ledger_grow(ledger);
    return &ledger->costs.at[item];
}

static inline void costs_add(struct costs *costs, struct share share, uint32_t size)
{
    costs->parts[share.cost] += size;
    costs->apportioned += share.is_apportioned ? size : 0;
}

/* Moves bytes of one kind to a new owner, as far as `source` has them. With no owner, they stay. */
static inline void ledger_move(struct ledger *ledger, item_id source, enum cost cost,
                               struct share share)
{
    if (share.owner == NO_ITEM)
        return;
    uint32_t *left = &ledger_costs(ledger, source)->parts[cost];
    uint32_t size = share.size < *left ? share.size : *left;
    *left -= size;
    costs_add(ledger_costs(ledger, share.owner), share, size);
    uint32_t region =
        ledger->portions && size ? portions_take(ledger->portions, source, cost, size) : NO_PORTION;
    if (region != NO_PORTION)
        costs_add(portions_of(ledger->portions, share.owner, region), share, size);
}

/* Proposes a move, for ledger_split. */
static inline void ledger_propose(struct ledger *ledger, struct share share)
{
    VECTOR_PUSH(ledger->shares, share);
}

/* Makes all the proposed moves if the table `was_read` and has that many bytes, or else none. */
bool ledger_split(struct ledger *ledger, item_id table, enum cost cost, bool was_read);

/* Adds an item for bytes that an entity has beyond its record. `label` is that of its node. */
item_id ledger_attach(struct ledger *ledger, entity_id entity, enum role role, struct bytes label);

/* Hands the costs to the build. */
void ledger_close(struct ledger *ledger);

#endif
