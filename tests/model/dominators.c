/* The dominator pass, and all that is made from it, against a plain, slow model. */
#include "loaders/graph/producers.h"
#include "model/causes/kept.h"
#include "model/graph/keepers.h"
#include "model/graph/savings_table.h"
#include "model/table/walk.h"
#include "tests/support/made.h"
#include "tests/support/world.h"

#include <criterion/criterion.h>

#define GROUPS 24U

static int64_t lost_bytes(const struct world *world, struct world_removal removal)
{
    return reachable_bytes(world, &(struct world_removal){.pinned = removal.pinned}) -
           reachable_bytes(world, &removal);
}

static void remove_edge(const struct world *world, struct world_removal *removal, node_id source,
                        node_id target)
{
    for (uint32_t i = 0; i < world->link_count; i++)
        removal->links[i] |= world->links[i].source == source && world->links[i].target == target;
}

static struct world_removal removal_of(const struct world *world, const struct removal *taken)
{
    struct world_removal removal = {0};
    for (uint32_t i = 0; i < taken->what.nodes[AFTER].count; i++)
        removal.nodes |= (uint64_t)size_of(taken->what.nodes[AFTER].at[i]);
    for (uint32_t i = 0; i < taken->pinned.count; i++)
        removal.pinned |= (uint64_t)size_of(taken->pinned.at[i]);
    for (uint32_t i = 0; i < taken->cuts.count; i++) {
        remove_edge(world, &removal, taken->cuts.at[i].source, taken->cuts.at[i].target);
        removal.nodes &= ~(uint64_t)size_of(taken->cuts.at[i].target);
    }
    return removal;
}

static int64_t dominated_bytes(const struct dominators *dominators, group_id group)
{
    int64_t bytes = 0;
    uint32_t rank = dominators_rank(dominators, group);
    for (node_id node = 1; rank && node < REAL; node++) {
        set_id set = dominators->of_node[node];
        if (set != NO_SET &&
            sets_cell(&dominators->sets, sets_up_to(&dominators->sets, set, rank))->highest == rank)
            bytes += size_of(node);
    }
    return bytes;
}

/* Groups of up to three nodes, which overlap and lie within one another. */
Test(dominators, a_group_dominates_what_goes_with_it)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        struct world world = random_world(seed, seed % 4 > 0);
        struct build *build = world_build(&world, AFTER);
        struct groups groups = groups_new(build->graph);
        static struct world_removal removals[GROUPS];
        uint64_t choice = seed;
        for (group_id group = 0; group < GROUPS; group++) {
            removals[group] = (struct world_removal){0};
            groups_add(&groups, group && random_below(&choice, 3) == 0
                                    ? (group_id)random_below(&choice, group)
                                    : NO_GROUP);
            for (uint32_t left = 1 + random_below(&choice, 3); left > 0; left--) {
                node_id node = (node_id)(1 + random_below(&choice, REAL - 1));
                groups_add_node(&groups, group, node);
                for (group_id outer = group; outer != NO_GROUP; outer = groups.outers.at[outer])
                    removals[outer].nodes |= (uint64_t)size_of(node);
            }
        }
        struct dominators dominators;
        struct error error;
        cr_assert(dominators_find(&dominators, &groups, NULL, &error));
        double weights[NODES] = {0};
        for (node_id node = 1; node < REAL; node++)
            weights[node] = (double)size_of(node);
        double *sums = dominators_weigh(&dominators, &groups, weights);
        uint32_t wrong = 0;
        for (group_id group = 0; group < GROUPS; group++) {
            int64_t lost = lost_bytes(&world, removals[group]);
            wrong += dominated_bytes(&dominators, group) != lost || (int64_t)sums[group] != lost;
        }
        cr_assert_eq(wrong, 0, "seed %d", (int)seed);
        free(sums);
        dominators_free(&dominators);
        groups_free(&groups);
        build_release(build);
    }
}

typedef uint32_t world_check(const struct world *world, const struct comparison *comparison);

static void check_worlds(world_check *count_wrong)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct world world = random_world(seed, seed % 4 > 0);
        struct build *build = world_build(&world, AFTER);
        const struct comparison *comparison = comparison_new(NULL, build, ACCOUNTING_INPUT);
        cr_assert_eq(count_wrong(&world, comparison), 0, "seed %d", (int)seed);
        comparison_release(comparison);
        build_release(build);
    }
}

static uint32_t count_wrong_keepers(const struct world *world, const struct comparison *comparison)
{
    struct error error;
    struct savings *savings = savings_new(comparison, &error);
    struct keepers *keepers = keepers_new(comparison->builds[AFTER], savings, NULL, &error);
    uint32_t wrong = !keepers_weigh(keepers, savings, NULL, &error);
    for (group_id group = (group_id)1; group < keepers->all.count; group++) {
        struct removal taken = {0};
        keepers_remove(keepers, group, &taken);
        int64_t lost = lost_bytes(world, removal_of(world, &taken));
        wrong += keepers->all.at[group].saving.bytes != lost ||
                 savings_remove(savings, &taken, NULL) != lost;
        removal_free(&taken);
    }
    keepers_free(keepers);
    savings_free(savings);
    return wrong;
}

Test(dominators, a_call_saves_what_goes_while_own_code_stays)
{
    check_worlds(count_wrong_keepers);
}

struct checking {
    const struct world *world;
    const struct column *column;
    uint32_t wrong;
    int64_t sum;
};

static int64_t lost_with_row(const struct checking *checking, struct visit visit, uint64_t pinned)
{
    struct removal taken = {0};
    table_remove(visit.table, visit.row, &taken);
    for (uint32_t i = 0; i < taken.what.items[AFTER].count; i++)
        VECTOR_PUSH(taken.what.nodes[AFTER], build_item_node(row_build(visit.table, visit.row),
                                                             taken.what.items[AFTER].at[i]));
    struct world_removal removal = removal_of(checking->world, &taken);
    removal.pinned |= pinned;
    removal_free(&taken);
    return lost_bytes(checking->world, removal);
}

static bool check_figure(void *context, struct visit visit)
{
    struct checking *checking = context;
    checking->wrong += column_number(checking->column, visit) != lost_with_row(checking, visit, 0);
    return true;
}

static uint32_t count_wrong_figures(const struct world *world, struct table *table,
                                    const char *column)
{
    struct checking checking = {.world = world, .column = table_find_column(table, column)};
    table_walk(table, ROOT_ROW, (struct extent){.depth = NO_DEPTH_LIMIT}, check_figure, &checking);
    table_free(table);
    return checking.wrong;
}

static uint32_t count_wrong_savings(const struct world *world, const struct comparison *comparison)
{
    struct error error;
    struct table *tree = tree_new(comparison, &(struct tree_query){0}, NULL, NULL, &error);
    cr_assert(savings_add_column(tree, &error) && table_sort_by(tree, "saves", &error));
    return count_wrong_figures(world, tree, "saves") +
           count_wrong_figures(
               world, savings_ranking_new(comparison, ".", &(struct filter){0}, NULL, &error),
               "size");
}

Test(dominators, the_ranking_and_the_column_are_exact)
{
    check_worlds(count_wrong_savings);
}

/* A node that two things are both needed for is under one of them, so a row may have less. */
static bool check_kept_row(void *context, struct visit visit)
{
    struct checking *checking = context;
    uint64_t own = 0;
    for (node_id node = (node_id)OWN_EVERY; node < REAL; node += OWN_EVERY)
        own |= (uint64_t)size_of(node);
    checking->sum += column_number(table_find_column(visit.table, "self"), visit);
    const struct row *row = visit_row(visit);
    if (row->node != NO_NODE)
        checking->wrong += (row->tally.size[AFTER] & ~lost_with_row(checking, visit, own)) != 0;
    return true;
}

static uint32_t count_wrong_kept(const struct world *world, const struct comparison *comparison)
{
    struct error error;
    struct table *table = kept_new(comparison, NULL, &(struct filter){0}, NULL, NULL, &error);
    struct checking checking = {.world = world};
    table_walk(table, ROOT_ROW, (struct extent){.depth = NO_DEPTH_LIMIT}, check_kept_row,
               &checking);
    table_free(table);
    return checking.wrong + (checking.sum != comparison->totals[AFTER]);
}

Test(dominators, each_row_of_one_build_alone_keeps_its_bytes)
{
    check_worlds(count_wrong_kept);
}

enum { LONG = 50000 };

/* Two chains from the root, with a two-part reason across them at each step if `is_tangled`. */
static bool dominate_chains(bool is_tangled, uint32_t *cells)
{
    struct graph *graph = graph_new(&scan_producer, 3 * LONG + 1);
    VECTOR(struct link) links = {0};
    for (node_id node = 1; node <= 2 * LONG; node++) {
        VECTOR_PUSH(links,
                    (struct link){.source = (node_id)(node > 2 ? node - 2 : 0), .target = node});
        if (is_tangled)
            VECTOR_PUSH(links,
                        (struct link){.source = node,
                                      .target = (node_id)(2 * LONG + (node + 1) / 2),
                                      .reason = node % 2 ? REASON_PRIMARY : REASON_SECONDARY});
    }
    struct error error;
    struct arena arena = {0};
    cr_assert(graph_link(graph, &(struct links){links.at, links.count}, 1, &error));
    struct groups groups = groups_new(graph_with_targets(graph, &arena));
    for (node_id node = 1; node <= 2 * LONG; node++)
        groups_add_node(&groups, groups_add(&groups, NO_GROUP), node);
    struct dominators dominators;
    bool found = dominators_find(&dominators, &groups, NULL, &error);
    *cells = dominators.sets.cells.count;
    dominators_free(&dominators);
    groups_free(&groups);
    arena_free(&arena);
    graph_free(graph);
    free(links.at);
    return found;
}

Test(dominators, a_chain_takes_linear_room_and_a_tangle_is_refused)
{
    uint32_t cells = 0;
    cr_expect(dominate_chains(false, &cells));
    cr_expect_leq(cells, 4 * LONG + 1);
    cr_expect_not(dominate_chains(true, &cells));
}
