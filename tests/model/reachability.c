/* Causes and savings against plain, slow models of them, on random graphs with cycles and ANDs. */
#include "model/causes/cause_rows.h"
#include "model/causes/causes.h"
#include "model/graph/savings.h"
#include "tests/support/made.h"
#include "tests/support/shell.h"
#include "tests/support/world.h"

Test(reachability, savings_are_what_is_no_longer_reached)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct world world = random_world(seed, seed % 3 > 0);
        struct build *build = world_build(&world, AFTER);
        struct error error;
        const struct comparison *comparison = comparison_new(NULL, build, ACCOUNTING_INPUT);
        struct savings *savings = savings_new(comparison, &error);
        uint64_t choice = seed;
        uint32_t wrong = 0;
        for (int question = 0; question < 20; question++) {
            struct removal taken = {0};
            struct world_removal removal = {0};
            for (uint32_t left = 1 + random_below(&choice, 3); left > 0; left--) {
                node_id node = (node_id)(1 + random_below(&choice, REAL - 1));
                removal.nodes |= (uint64_t)size_of(node);
                VECTOR_PUSH(taken.what.nodes[AFTER], node);
            }
            wrong += savings_remove(savings, &taken, NULL) !=
                     reachable_bytes(&world, &(struct world_removal){0}) -
                         reachable_bytes(&world, &removal);
            removal_free(&taken);
        }
        cr_assert_eq(wrong, 0, "seed %d", (int)seed);
        savings_free(savings);
        comparison_release(comparison);
        build_release(build);
    }
}

static bool is_cause(const struct world *world, node_id node)
{
    return node % OWN_EVERY == 0 || !world->is_new[node];
}

/* Of a two-part reason, the new part counts; in a full graph, both do if both are new. */
static bool leads_on(const struct world *world, bool full, uint64_t kept, node_id source)
{
    if (source < REAL)
        return kept >> source & 1;
    const node_id *both = world->both[source - REAL];
    if (full && world->is_new[both[0]] && world->is_new[both[1]])
        return kept >> both[0] & kept >> both[1] & 1;
    return kept >> both[world->is_new[both[1]] && !world->is_new[both[0]]] & 1;
}

/* The new nodes that one cause would keep alone. As a number, that is their size too. */
static uint64_t kept_by(const struct world *world, bool full, node_id cause)
{
    uint64_t kept = (uint64_t)1 << cause;
    for (int round = 0; round < NODES; round++)
        for (const struct link *link = world->links; link < world->links + world->link_count;
             link++)
            if (link->target < REAL && !is_cause(world, link->target) &&
                leads_on(world, full, kept, link->source))
                kept |= (uint64_t)1 << link->target;
    return world->is_new[cause] ? kept : kept & ~((uint64_t)1 << cause);
}

/* By the node of each cause: the bytes in its row and its steps, less those of causes below it. */
static uint64_t find_charges(struct table *table, uint64_t charged[REAL])
{
    uint64_t shared = 0;
    for (row_id id = (row_id)1; id < table->row_count; id++) {
        row_id owner = id;
        while (table_row(table, owner)->parent != ROOT_ROW && !cause_row(table, owner)->is_edit &&
               !cause_row(table, owner)->is_shared)
            owner = table_row(table, owner)->parent;
        uint64_t bytes = (uint64_t)table_row(table, id)->self[AFTER];
        if (cause_row(table, owner)->is_shared)
            shared |= bytes;
        else if (table_row(table, owner)->kind == KIND_CAUSE)
            charged[table_row(table, owner)->node] |= bytes;
    }
    return shared;
}

/* Own methods come first: what one alone keeps is its own, and what several keep is shared, or
 * belongs to one of them that alone leads to the new ones among the others. What no own method
 * keeps alone may be in any row. */
static uint32_t count_wrong_causes(const struct world *world, bool full, struct table *table)
{
    uint64_t kept[REAL] = {0};
    uint64_t by_own = 0;
    uint64_t by_several = 0;
    uint64_t by_old = 0;
    uint64_t by_several_old = 0;
    for (node_id node = (node_id)OWN_EVERY; node < REAL; node += OWN_EVERY) {
        kept[node] = kept_by(world, full, node);
        by_several |= by_own & kept[node];
        by_own |= kept[node];
        by_several_old |= world->is_new[node] ? 0 : by_old & kept[node];
        by_old |= world->is_new[node] ? 0 : kept[node];
    }
    uint64_t charged[REAL] = {0};
    uint64_t shared = find_charges(table, charged);
    uint32_t wrong = (shared & by_own & ~by_several) != 0 || (by_several_old & ~shared) != 0;
    for (node_id node = 0; node < REAL; node++) {
        wrong += (charged[node] & by_own & ~by_several) != (kept[node] & ~by_several);
        wrong += (charged[node] & by_several & ~kept[node]) != 0;
    }
    return wrong;
}

Test(reachability, each_cause_is_charged_what_it_would_keep_alone)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct world world = random_world(seed, seed % 3 > 0);
        struct build *before = world_build(&world, BEFORE);
        struct build *after = world_build(&world, AFTER);
        const struct comparison *comparison = comparison_new(before, after, ACCOUNTING_INPUT);
        struct error error;
        struct table *table = causes_new(comparison, NULL, &(struct filter){0}, NULL, NULL, &error);
        int64_t change = tally_change(&table_row(table, ROOT_ROW)->tally);
        cr_assert_eq(change, comparison->totals[AFTER] - comparison->totals[BEFORE]);
        cr_assert_eq(count_wrong_causes(&world, after->graph->has_every_edge, table), 0, "seed %d",
                     (int)seed);
        table_free(table);

        const struct comparison *forth = comparison;
        comparison = comparison_swapped(forth);
        comparison_release(forth);
        table = causes_new(comparison, NULL, &(struct filter){0}, NULL, NULL, &error);
        cr_assert_eq(tally_change(&table_row(table, ROOT_ROW)->tally), -change);
        table_free(table);
        comparison_release(comparison);
        build_release(before);
        build_release(after);
    }
}
