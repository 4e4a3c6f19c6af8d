#include "model/graph/dominators.h"

#include "model/base/limits.h"

struct groups groups_new(const struct graph *graph)
{
    return (struct groups){.graph = graph,
                           .first_memberships = memory_none(graph->node_count, sizeof(uint32_t)),
                           .is_pinned = memory_zeroed(graph->node_count, sizeof(bool))};
}

void groups_free(struct groups *groups)
{
    free(groups->outers.at);
    free(groups->first_memberships);
    free(groups->memberships.at);
    free(groups->is_pinned);
    map_free(&groups->edges);
}

group_id groups_add(struct groups *groups, group_id outer)
{
    VECTOR_PUSH(groups->outers, outer);
    return (group_id)(groups->outers.count - 1);
}

void groups_add_node(struct groups *groups, group_id group, node_id node)
{
    uint32_t first = groups->first_memberships[node];
    if (first != UINT32_MAX && groups->memberships.at[first].group == group)
        return;
    groups->first_memberships[node] = groups->memberships.count;
    VECTOR_PUSH(groups->memberships, (struct membership){.group = group, .next = first});
}

void groups_add_edge(struct groups *groups, group_id group, node_id source, node_id target)
{
    map_add(&groups->edges, hash_join(source, target), group);
}

enum { QUEUES = 64, AHEAD = 8, FAR_AHEAD = 2 * AHEAD };

struct queue {
    VECTOR(node_id) nodes;
    uint32_t next;
};

struct pass {
    struct dominators *dominators;
    const struct groups *groups;
    const struct graph *graph;
    set_id *common;  /* by node: to the sources that have reached it; not for a combined node */
    uint8_t *queued; /* by node: one more than the queue that it waits in, or 0 */
    /* By the size of the set. Small sets go first, since they would undo the work on large ones. */
    struct queue queues[QUEUES];
    uint64_t busy_queues;
};

static set_id meet_group(struct pass *pass, group_id group)
{
    struct dominators *dominators = pass->dominators;
    if (group == NO_GROUP)
        return EMPTY_SET;
    if (dominators->of_group[group] == NO_SET) {
        set_id outers = meet_group(pass, pass->groups->outers.at[group]);
        dominators->of_group[group] =
            sets_push(&dominators->sets, dominators->ranked.count, outers);
        VECTOR_PUSH(dominators->ranked, group);
    }
    return dominators->of_group[group];
}

static uint32_t size_of(const struct pass *pass, set_id set)
{
    return sets_cell(&pass->dominators->sets, set)->size;
}

static void enqueue(struct pass *pass, node_id node, uint32_t size)
{
    uint8_t queue = (uint8_t)(size < QUEUES ? size : QUEUES - 1);
    if (pass->queued[node] && pass->queued[node] <= queue + 1)
        return;
    pass->queued[node] = queue + 1;
    VECTOR_PUSH(pass->queues[queue].nodes, node);
    pass->busy_queues |= (uint64_t)1 << queue;
}

/* A set only ever shrinks, so one source's news is enough to bring a node up to date. */
static void follow_edge(struct pass *pass, node_id source, node_id target, set_id set)
{
    set_id common = pass->common[target];
    if (common == EMPTY_SET || common == set)
        return;
    if (graph_is_combined(pass->graph, target)) {
        const struct edge *both = graph_sources(pass->graph, target).at;
        set_id other = pass->dominators->of_node[both[both[0].node == source].node];
        if (other != NO_SET)
            enqueue(pass, target, size_of(pass, set) + size_of(pass, other));
        return;
    }
    if (common != NO_SET)
        set = sets_intersection(&pass->dominators->sets, common, set);
    if (set != common)
        enqueue(pass, target, size_of(pass, pass->common[target] = set));
}

static set_id make_set(struct pass *pass, node_id node)
{
    struct dominators *dominators = pass->dominators;
    const struct groups *groups = pass->groups;
    set_id set = pass->common[node];
    if (set == NO_SET) {
        const struct edge *both = graph_sources(pass->graph, node).at;
        set = sets_union(&dominators->sets, dominators->of_node[both[0].node],
                         dominators->of_node[both[1].node]);
    }
    for (uint32_t i = groups->first_memberships[node]; i != UINT32_MAX;
         i = groups->memberships.at[i].next)
        set = sets_union(&dominators->sets, set, meet_group(pass, groups->memberships.at[i].group));
    return set;
}

static void visit(struct pass *pass, node_id node)
{
    struct dominators *dominators = pass->dominators;
    set_id set = make_set(pass, node);
    set_id old = dominators->of_node[node];
    if (old != NO_SET && size_of(pass, old) == size_of(pass, set))
        return;
    dominators->of_node[node] = set;
    struct edges targets = graph_targets(pass->graph, node);
    bool is_pinned = set != EMPTY_SET && pass->groups->is_pinned[node];
    for (uint32_t i = 0; i < targets.count; i++) {
        node_id target = targets.at[i].node;
        group_id group =
            is_pinned ? (group_id)map_get(&pass->groups->edges, hash_join(node, target)) : NO_GROUP;
        follow_edge(
            pass, node, target,
            group == NO_GROUP ? set : sets_union(&dominators->sets, set, meet_group(pass, group)));
    }
}

/* Nodes lie anywhere in memory, so this asks for what the next few will need. */
static node_id dequeue(struct pass *pass)
{
    const struct adjacency *targets = &pass->graph->targets;
    unsigned index = (unsigned)__builtin_ctzll(pass->busy_queues);
    struct queue *queue = &pass->queues[index];
    const node_id *next = &queue->nodes.at[queue->next++];
    if (queue->next + FAR_AHEAD < queue->nodes.count) {
        __builtin_prefetch(&targets->starts[next[FAR_AHEAD]]);
        __builtin_prefetch(&targets->edges[targets->starts[next[AHEAD]]]);
        __builtin_prefetch(&pass->dominators->of_node[next[AHEAD]]);
        __builtin_prefetch(&pass->groups->first_memberships[next[AHEAD]]);
    } else if (queue->next == queue->nodes.count) {
        queue->next = queue->nodes.count = 0;
        pass->busy_queues &= ~((uint64_t)1 << index);
    }
    return *next;
}

static bool visit_all(struct pass *pass, struct progress *progress, struct error *error)
{
    uint64_t most_cells = (uint64_t)pass->graph->node_count * LIMIT_DOMINATORS + UINT16_MAX;
    progress_expect(progress, pass->graph->node_count);
    for (uint64_t turn = 0; pass->busy_queues; turn++) {
        node_id node = dequeue(pass);
        bool waits = pass->queued[node];
        pass->queued[node] = 0;
        if (waits)
            visit(pass, node);
        if (!progress_step(progress, turn))
            return false;
        if (pass->dominators->sets.cells.count > most_cells)
            return error_set(error, "%s has two-part reasons tangled beyond any real program's",
                             pass->graph->name);
    }
    return true;
}

bool dominators_find(struct dominators *dominators, const struct groups *groups,
                     struct progress *progress, struct error *error)
{
    const struct graph *graph = groups->graph;
    uint32_t count = graph->node_count;
    *dominators =
        (struct dominators){.sets = sets_new(),
                            .of_node = memory_none(count, sizeof(set_id)),
                            .of_group = memory_none(groups->outers.count, sizeof(set_id))};
    VECTOR_PUSH(dominators->ranked, NO_GROUP);
    struct pass pass = {.dominators = dominators,
                        .groups = groups,
                        .graph = graph,
                        .common = memory_none(count, sizeof(set_id)),
                        .queued = memory_zeroed(count, sizeof(uint8_t))};
    for (node_id node = 0; node < count; node++) {
        if (graph->shapes[node] == SHAPE_ROOT || groups->is_pinned[node]) {
            pass.common[node] = EMPTY_SET;
            enqueue(&pass, node, 0);
        }
    }
    bool found = visit_all(&pass, progress, error);
    free(pass.common);
    free(pass.queued);
    for (size_t i = 0; i < QUEUES; i++)
        free(pass.queues[i].nodes.at);
    return found;
}

void dominators_free(struct dominators *dominators)
{
    sets_free(&dominators->sets);
    free(dominators->of_node);
    free(dominators->ranked.at);
    free(dominators->of_group);
}

/* A cell has the weight of each set that it is in, and passes that on to its tail. */
double *dominators_weigh(const struct dominators *dominators, const struct groups *groups,
                         const double *weights)
{
    const struct number_sets *sets = &dominators->sets;
    double *of_cell = memory_zeroed(sets->cells.count, sizeof *of_cell);
    double *of_group = memory_zeroed(groups->outers.count, sizeof *of_group);
    for (node_id node = 0; node < groups->graph->node_count; node++)
        if (weights[node] != 0 && dominators->of_node[node] != NO_SET)
            of_cell[dominators->of_node[node]] += weights[node];
    for (set_id set = (set_id)(sets->cells.count - 1); set != EMPTY_SET; set--) {
        if (of_cell[set] == 0)
            continue;
        of_cell[sets_cell(sets, set)->tail] += of_cell[set];
        of_group[dominators->ranked.at[sets_cell(sets, set)->highest]] += of_cell[set];
    }
    free(of_cell);
    return of_group;
}
