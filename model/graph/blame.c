#include "model/graph/blame.h"

#include "model/base/sort.h"
#include "model/graph/match.h"
#include "model/graph/support.h"

/* One of the edges that were followed, in a list of those from one suspect. */
struct thread {
    uint32_t target, next;
};

struct inquiry {
    struct blame *blame;
    const struct comparison *comparison;
    enum side side;
    const struct build *build;
    struct own_code *own;
    VECTOR(uint32_t) first_threads; /* by suspect */
    VECTOR(struct thread) threads;
    VECTOR(uint32_t) queue;
    struct text name;
};

void blame_write_name(const struct build *build, node_id node, enum name_form form,
                      struct text *text)
{
    size_t start = text->size;
    node_write_name(build, node, form, text);
    enum node_role role = graph_role(build->graph, node);
    if (role == NODE_PROXY)
        text->size = start + bytes_find(text_since(text, start), BYTES(" {"));
    if (role != NODE_BOOKKEEPING)
        name_to_source(text, start);
}

static bool is_new(const struct inquiry *inquiry, node_id node)
{
    return node_is_unshared(inquiry->comparison, inquiry->side, node);
}

static uint32_t suspect_of(struct inquiry *inquiry, node_id node)
{
    struct blame *blame = inquiry->blame;
    if (blame->of_node[node] != NO_SUSPECT)
        return blame->of_node[node];
    const struct graph *graph = inquiry->build->graph;
    struct suspect suspect = {
        .node = node, .via = NO_SUSPECT, .is_written = graph_is_written(graph, node)};
    suspect.is_own = suspect.is_written && own_code_has(inquiry->own, inquiry->build, node);
    suspect.is_cause = suspect.is_own || graph->shapes[node] == SHAPE_ROOT ||
                       (suspect.is_written && !is_new(inquiry, node));
    if (suspect.is_cause) {
        inquiry->name.size = 0;
        blame_write_name(inquiry->build, node, NAME_FULL, &inquiry->name);
        suspect.name = hash_bytes(text_bytes(&inquiry->name));
    }
    VECTOR_PUSH(blame->suspects, suspect);
    VECTOR_PUSH(inquiry->first_threads, NO_SUSPECT);
    return blame->of_node[node] = blame->suspects.count - 1;
}

/* The edges into `node` that may be to blame for it. Bookkeeping that both builds have has no new
 * reason, so any one will do. */
static struct edges edges_to_follow(const struct inquiry *inquiry, node_id node)
{
    const struct graph *graph = inquiry->build->graph;
    struct edges sources = graph_sources(graph, node);
    if (graph_is_combined(graph, node)) {
        bool second = is_new(inquiry, sources.at[1].node) && !is_new(inquiry, sources.at[0].node);
        return (struct edges){sources.at + second, 1};
    }
    if (is_new(inquiry, node))
        return sources;
    const struct edge *edge = support_edge(graph, graph->support, node);
    return (struct edges){edge, edge != NULL};
}

/* Suspects are added as they are met, so this reaches all that lead to the first ones. */
static void climb(struct inquiry *inquiry)
{
    for (uint32_t index = 0; index < inquiry->blame->suspects.count; index++) {
        if (inquiry->blame->suspects.at[index].is_cause)
            continue;
        struct edges edges = edges_to_follow(inquiry, inquiry->blame->suspects.at[index].node);
        for (uint32_t i = 0; i < edges.count; i++) {
            uint32_t source = suspect_of(inquiry, edges.at[i].node);
            VECTOR_PUSH(inquiry->threads,
                        (struct thread){index, inquiry->first_threads.at[source]});
            inquiry->first_threads.at[source] = inquiry->threads.count - 1;
        }
    }
}

/* Adds `cause` to a suspect's causes, and says whether that is news to what it leads to. Causes
 * come one at a time, so a repeat is always the latest. */
static bool charge(struct suspect *suspect, uint32_t cause, bool shares)
{
    uint8_t count = suspect->cause_count;
    if (count > BLAME_MOST_NAMED || (count && (!shares || suspect->causes[count - 1] == cause)))
        return false;
    if (count < BLAME_MOST_NAMED)
        suspect->causes[count] = cause;
    suspect->cause_count++;
    return true;
}

/* Charges everything that the queued suspects lead to. */
static void spread(struct inquiry *inquiry, uint32_t cause)
{
    struct blame *blame = inquiry->blame;
    /* A trimmer's log has edges that are no reason on their own, as from a virtual method to its
     * overrides, so there the first cause keeps what it reaches. */
    bool shares = inquiry->build->graph->phase != GRAPH_TRIMMER;
    for (uint32_t next = 0; next < inquiry->queue.count; next++) {
        uint32_t source = inquiry->queue.at[next];
        for (uint32_t thread = inquiry->first_threads.at[source]; thread != NO_SUSPECT;
             thread = inquiry->threads.at[thread].next) {
            uint32_t target = inquiry->threads.at[thread].target;
            if (!charge(&blame->suspects.at[target], cause, shares))
                continue;
            if (blame->suspects.at[target].cause_count == 1) {
                blame->suspects.at[target].via = source;
                VECTOR_PUSH(blame->order, target);
            }
            VECTOR_PUSH(inquiry->queue, target);
        }
    }
    inquiry->queue.count = 0;
}

/* Takes the causes by name, the program's own first. */
static void descend(struct inquiry *inquiry)
{
    struct blame *blame = inquiry->blame;
    VECTOR(struct sort_entry) causes = {0};
    for (uint32_t i = 0; i < blame->suspects.count; i++) {
        const struct suspect *suspect = &blame->suspects.at[i];
        if (suspect->is_cause)
            VECTOR_PUSH(causes, (struct sort_entry){
                                    (uint64_t)!suspect->is_own << 63 | suspect->name >> 1, 0, i});
    }
    sort_entries(causes.at, causes.count);
    for (uint32_t first = 0, end = 0; first < causes.count; first = end) {
        for (; end < causes.count && causes.at[end].major == causes.at[first].major; end++) {
            charge(&blame->suspects.at[causes.at[end].value], causes.at[first].value, false);
            VECTOR_PUSH(blame->order, causes.at[end].value);
            VECTOR_PUSH(inquiry->queue, causes.at[end].value);
        }
        spread(inquiry, causes.at[first].value);
    }
    free(causes.at);
}

void blame_find(struct blame *blame, const struct comparison *comparison, enum side side,
                struct own_code *own, const node_id *nodes, uint32_t count)
{
    const struct build *build = comparison->builds[side];
    *blame = (struct blame){.of_node = memory_none(build->graph->node_count, sizeof(uint32_t))};
    struct inquiry inquiry = {
        .blame = blame, .comparison = comparison, .side = side, .build = build, .own = own};
    for (uint32_t i = 0; i < count; i++)
        suspect_of(&inquiry, nodes[i]);
    climb(&inquiry);
    descend(&inquiry);
    free(inquiry.first_threads.at);
    free(inquiry.threads.at);
    free(inquiry.queue.at);
    text_free(&inquiry.name);
}

void blame_free(struct blame *blame)
{
    free(blame->suspects.at);
    free(blame->order.at);
    free(blame->of_node);
}
