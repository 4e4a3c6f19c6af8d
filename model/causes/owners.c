/* Goes down from each cause to all that it needs, and settles whose each trace node is. */
#include "model/base/sort.h"
#include "model/causes/tracer.h"

#define NO_CLAIM UINT32_MAX

/* A cause has reached a trace node. */
struct claim {
    uint32_t node, cause, via, reason;
    uint32_t earlier; /* that cause's previous claim */
};

struct claimed {
    uint32_t latest; /* the last cause that has reached it */
    uint8_t round;   /* in which the first did; 0 if none has */
    uint8_t count;
};

struct spreading {
    const struct tracer *tracer;
    struct trace *trace;
    VECTOR(struct claim) claims;
    VECTOR(struct sort_entry) causes; /* in an order that is the same on both sides */
    VECTOR(uint32_t) queue;
    struct claimed *claimed; /* by trace node */
    uint32_t *last_claims;   /* by cause */
    uint8_t round;
    /* Passing a cause through what many share already takes quadratic time, so it stops after this
     * many nodes. */
    int64_t spare_steps;
};

/* Which nodes with a two-part reason a cause may claim, among those that it helps to keep. */
enum reach {
    REACH_ALONE,   /* those of which it has both parts */
    REACH_PRIMARY, /* those of which it has the first */
    REACH_ANY,
};

static void add_claim(struct spreading *spreading, struct claim claim)
{
    claim.earlier = spreading->last_claims[claim.cause];
    spreading->last_claims[claim.cause] = spreading->claims.count;
    VECTOR_PUSH(spreading->claims, claim);
}

/* Whether the cause that is being spread has a node, and has not merely reached another cause
 * there. */
static bool has_node(const struct spreading *spreading, uint32_t cause, node_id node)
{
    uint32_t index = spreading->trace->of_node[node];
    uint32_t own = spreading->trace->nodes.at[index].cause;
    return own == NO_CAUSE ? spreading->claimed[index].latest == cause : own == cause;
}

static bool may_pass(const struct spreading *spreading, struct claim claim, enum reach reach)
{
    const struct trace *trace = spreading->trace;
    node_id target = trace->nodes.at[claim.node].node;
    if (reach == REACH_ANY || !tracer_needs_both(spreading->tracer, target))
        return true;
    const struct edge *both = graph_sources(spreading->tracer->graph, target).at;
    return reach == REACH_PRIMARY ? trace->of_node[both[0].node] == claim.via
                                  : has_node(spreading, claim.cause, both[0].node) &&
                                        has_node(spreading, claim.cause, both[1].node);
}

/* Causes come one at a time, so a repeat is always the latest. A trimmer's log has edges that are
 * no reason on their own, as from a virtual method to its overrides, so there the first cause keeps
 * what it reaches. */
static bool is_news(struct spreading *spreading, struct claim claim)
{
    struct claimed *claimed = &spreading->claimed[claim.node];
    if (claimed->round && (claimed->round != spreading->round || claimed->latest == claim.cause ||
                           !graph_can(spreading->tracer->graph, GRAPH_EDGES_SUFFICE) ||
                           (claimed->count > MOST_SHARERS && spreading->spare_steps-- <= 0)))
        return false;
    claimed->round = spreading->round;
    if (claimed->count <= MOST_SHARERS)
        claimed->count++;
    claimed->latest = claim.cause;
    return true;
}

/* From all that a cause has so far. It stops at other causes, whose parent it may be. */
static void spread(struct spreading *spreading, uint32_t cause, enum reach reach)
{
    const struct tracer *tracer = spreading->tracer;
    struct trace_node *nodes = spreading->trace->nodes.at;
    spreading->queue.count = 0;
    for (uint32_t i = spreading->last_claims[cause]; i != NO_CLAIM;
         i = spreading->claims.at[i].earlier) {
        uint32_t node = spreading->claims.at[i].node;

        if (nodes[node].cause == cause || nodes[node].cause == NO_CAUSE)
            VECTOR_PUSH(spreading->queue, node);
    }
    for (uint32_t next = 0; next < spreading->queue.count; next++) {
        uint32_t source = spreading->queue.at[next];
        for (uint32_t i = tracer->first_edges.at[source]; i != NO_TRACE_NODE;
             i = tracer->edges.at[i].next) {
            struct claim claim = {.node = tracer->edges.at[i].target,
                                  .cause = cause,
                                  .via = source,
                                  .reason = tracer->edges.at[i].reason};
            if (nodes[claim.node].cause == cause && nodes[claim.node].via == NO_TRACE_NODE)
                nodes[claim.node].via = source;
            if (nodes[claim.node].cause == cause || !may_pass(spreading, claim, reach) ||
                !is_news(spreading, claim))
                continue;
            add_claim(spreading, claim);
            if (nodes[claim.node].cause == NO_CAUSE)
                VECTOR_PUSH(spreading->queue, claim.node);
        }
    }
}

/* What needs parts from two causes is the later edit's, since an upgrade alone would not have it.
 */
static void spread_all(struct spreading *spreading)
{
    static const struct {
        enum tier tier;
        enum reach reach;
    } rounds[] = {{TIER_INPUT, REACH_ALONE}, {TIER_EDIT, REACH_ALONE}, {TIER_EDIT, REACH_PRIMARY},
                  {TIER_EDIT, REACH_ANY},    {TIER_INPUT, REACH_ANY},  {TIER_MOVE, REACH_ANY},
                  {TIER_OLD, REACH_ALONE},   {TIER_OLD, REACH_ANY},    {TIER_TYPE, REACH_ANY}};
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        spreading->round = (uint8_t)(round + 1);
        for (uint32_t i = 0; i < spreading->causes.count; i++) {
            uint32_t cause = (uint32_t)spreading->causes.at[i].value;
            if (spreading->trace->causes.at[cause].tier == rounds[round].tier)
                spread(spreading, cause, rounds[round].reach);
        }
    }
}

static uint32_t depth_of(const struct trace *trace, uint32_t cause)
{
    uint32_t depth = 0;
    for (; cause != NO_CAUSE; cause = trace->causes.at[cause].parent)
        depth++;
    return depth;
}

static uint32_t ancestor_at(const struct trace *trace, uint32_t cause, uint32_t steps)
{
    for (; steps > 0; steps--)
        cause = trace->causes.at[cause].parent;
    return cause;
}

static uint32_t nearest_common(const struct trace *trace, uint32_t first, uint32_t second)
{
    uint32_t depths[2] = {depth_of(trace, first), depth_of(trace, second)};
    first = ancestor_at(trace, first, depths[0] > depths[1] ? depths[0] - depths[1] : 0);
    second = ancestor_at(trace, second, depths[1] > depths[0] ? depths[1] - depths[0] : 0);
    for (; first != second; second = trace->causes.at[second].parent)
        first = trace->causes.at[first].parent;
    return first;
}

/* Whether a claim makes its cause a user of another cause, which may then go below it. */
static bool is_use(const struct spreading *spreading, struct claim claim)
{
    const struct trace *trace = spreading->trace;
    uint32_t used = trace->nodes.at[claim.node].cause;
    const struct trace_cause *user = &trace->causes.at[claim.cause];
    return used != NO_CAUSE && used != claim.cause && !trace->causes.at[used].is_old &&
           user->tier == TIER_EDIT;
}

/* These are the dominators among the causes. A cause is placed when one of its users has been, and
 * rises as others are. */
static void find_parents(const struct spreading *spreading)
{
    struct trace *trace = spreading->trace;
    VECTOR(struct claim) uses = {0};
    bool *is_waiting = memory_zeroed(trace->causes.count, sizeof *is_waiting);
    for (uint32_t i = 0; i < spreading->claims.count; i++) {
        if (is_use(spreading, spreading->claims.at[i])) {
            VECTOR_PUSH(uses, spreading->claims.at[i]);
            is_waiting[trace->nodes.at[VECTOR_LAST(uses).node].cause] = true;
        }
    }
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (uint32_t i = 0; i < uses.count; i++) {
            uint32_t used = trace->nodes.at[uses.at[i].node].cause;
            uint32_t *parent = &trace->causes.at[used].parent;
            if (is_waiting[uses.at[i].cause])
                continue;
            uint32_t common = is_waiting[used] ? uses.at[i].cause
                                               : nearest_common(trace, *parent, uses.at[i].cause);
            has_moved |= is_waiting[used] || common != *parent;
            is_waiting[used] = false;
            *parent = common;
        }
    }
    for (uint32_t i = 0; i < trace->causes.count; i++)
        trace->causes.at[i].depth = depth_of(trace, i);
    free(is_waiting);
    free(uses.at);
}

static void add_sharer(struct ownership *owner, uint32_t sharer)
{
    for (uint32_t i = 0; i < owner->sharer_count && i < MOST_SHARERS; i++)
        if (owner->sharers[i] == sharer)
            return;
    if (owner->sharer_count < MOST_SHARERS)
        owner->sharers[owner->sharer_count] = sharer;
    owner->sharer_count += owner->sharer_count <= MOST_SHARERS;
}

/* A node that its owner needs for itself hangs from that, and any other from its first claim. */
static void settle(const struct spreading *spreading)
{
    struct trace *trace = spreading->trace;
    const struct claim *claims = spreading->claims.at;
    uint32_t *chosen = memory_none(trace->nodes.count, sizeof *chosen);
    for (uint32_t i = 0; i < spreading->claims.count; i++) {
        struct trace_node *traced = &trace->nodes.at[claims[i].node];
        if (chosen[claims[i].node] == NO_CLAIM) {
            chosen[claims[i].node] = i;
            traced->owner.cause = claims[i].cause;
        } else if (traced->cause == NO_CAUSE) {
            traced->owner.cause = nearest_common(trace, traced->owner.cause, claims[i].cause);
        }
    }
    for (uint32_t i = 0; i < spreading->claims.count; i++)
        if (claims[i].cause == trace->nodes.at[claims[i].node].owner.cause)
            chosen[claims[i].node] = i;
    for (uint32_t i = 0; i < spreading->claims.count; i++) {
        struct trace_node *traced = &trace->nodes.at[claims[i].node];
        uint32_t owner = traced->owner.cause;
        uint32_t depth = owner == NO_CAUSE ? 0 : trace->causes.at[owner].depth;
        if (claims[chosen[claims[i].node]].cause != owner)
            add_sharer(&traced->owner,
                       ancestor_at(trace, claims[i].cause,
                                   trace->causes.at[claims[i].cause].depth - depth - 1));
        if (chosen[claims[i].node] != i)
            continue;
        VECTOR_PUSH(trace->order, claims[i].node);
        if (traced->cause == NO_CAUSE) {
            traced->via = claims[i].via;
            traced->reason = claims[i].reason;
        }
    }
    free(chosen);
}

void tracer_find_owners(const struct tracer *tracer)
{
    enum { SPARE_STEPS = 2000000 };
    struct trace *trace = tracer->trace;
    struct spreading spreading = {.tracer = tracer,
                                  .trace = trace,
                                  .claimed =
                                      memory_zeroed(trace->nodes.count, sizeof(struct claimed)),
                                  .last_claims = memory_none(trace->causes.count, sizeof(uint32_t)),
                                  .spare_steps = tracer->graph->has_every_edge ? SPARE_STEPS : 0};
    for (uint32_t i = 0; i < trace->nodes.count; i++) {
        spreading.claimed[i].latest = NO_CAUSE;
        if (trace->nodes.at[i].cause != NO_CAUSE)
            add_claim(&spreading, (struct claim){.node = i, .cause = trace->nodes.at[i].cause});
    }
    for (uint32_t i = 0; i < trace->causes.count; i++)
        VECTOR_PUSH(spreading.causes, (struct sort_entry){trace->causes.at[i].key, 0, i});
    sort_entries(spreading.causes.at, spreading.causes.count);
    spread_all(&spreading);
    find_parents(&spreading);
    settle(&spreading);
    free(spreading.claims.at);
    free(spreading.causes.at);
    free(spreading.queue.at);
    free(spreading.claimed);
    free(spreading.last_claims);
}
