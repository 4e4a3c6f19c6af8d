/* DGML. A large file is cut into pieces, which the cores scan at the same time. */
#include "loaders/bytes/stream.h"
#include "loaders/bytes/xml.h"
#include "loaders/graph/graph_file.h"
#include "loaders/graph/producers.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"

enum { PIECE_SIZE = 4 << 20, USUAL_LINK_SIZE = 72 };

struct labelled {
    const char *label;
    uint64_t hash;
    node_id node;
};

/* What one thread keeps from piece to piece. */
struct worker {
    struct arena labels;
    struct map reasons; /* from a reason as it is written to its number */
};

struct piece {
    struct document *document;
    struct worker *worker;
    struct xml_scan scan;
    VECTOR(struct labelled) nodes;
    VECTOR(struct link) links;
    char *problem;
};

struct document {
    const struct file *file;
    struct progress *progress;
    /* A combined node's label is only its two sources' in brackets, so such labels are dropped,
     * unless that has turned out to lose a real one. */
    bool keeps_all_labels;
    struct piece *pieces;
    size_t piece_count;
    struct worker workers[PARALLEL_MOST_WORKERS];
    pthread_mutex_t lock;
    struct graph *shared; /* under the lock: only its reasons and arena are used */
    struct map reasons;
};

static bool read_id(const struct xml_tag *tag, struct bytes name, node_id *node,
                    struct error *error)
{
    uint64_t number = 0;
    if (!bytes_to_number(xml_attribute(tag, name), &number) || number >= LIMIT_GRAPH_NODES)
        return error_set(error, "a %.*s's %.*s is not a number below the limit of %d nodes",
                         BYTES_PRINT(tag->name), BYTES_PRINT(name), LIMIT_GRAPH_NODES);
    *node = (node_id)number;
    return true;
}

static bool add_node(struct piece *piece, node_id id, struct bytes raw, struct error *error)
{
    struct labelled node = {.node = id};
    if (bytes_peek(raw, 0) != '(' || piece->document->keeps_all_labels) {
        char *label = graph_label_room(&piece->worker->labels, raw.size);
        size_t size = 0;
        if (!xml_decode(raw, label, &size, error))
            return false;
        graph_seal_label(label, size);
        arena_give_back(&piece->worker->labels, label + raw.size, raw.size - size);
        node.label = label;
        node.hash = hash_bytes((struct bytes){label, size});
    }
    VECTOR_PUSH(piece->nodes, node);
    return true;
}

static bool number_reason(struct document *document, struct bytes raw, uint32_t *number,
                          struct error *error)
{
    pthread_mutex_lock(&document->lock);
    struct graph *shared = document->shared;
    char *text = arena_room(&shared->arena, raw.size);
    struct bytes reason = {text, 0};
    bool decoded = xml_decode(raw, text, &reason.size, error);
    *number = map_add(&document->reasons, hash_bytes(reason), shared->reasons.count);
    if (*number == shared->reasons.count)
        VECTOR_PUSH(shared->reasons, reason);
    pthread_mutex_unlock(&document->lock);
    return decoded;
}

static inline bool add_link(struct piece *piece, struct link link, struct bytes reason,
                            struct error *error)
{
    uint64_t spelling = hash_bytes(reason);
    link.reason = map_get(&piece->worker->reasons, spelling);
    if (link.reason == MAP_NONE) {
        if (!number_reason(piece->document, reason, &link.reason, error))
            return false;
        map_add(&piece->worker->reasons, spelling, link.reason);
    }
    /* Growing the list would copy it, and leave holes in the heap. */
    if (!piece->links.at)
        VECTOR_RESERVE(piece->links, PIECE_SIZE / USUAL_LINK_SIZE);
    VECTOR_PUSH(piece->links, link);
    return true;
}

static bool read_tag(void *piece, const struct xml_tag *tag, struct error *error)
{
    struct link link = {0};
    node_id node = 0;
    if (bytes_is(tag->name, "Link"))
        return read_id(tag, BYTES("Source"), &link.source, error) &&
               read_id(tag, BYTES("Target"), &link.target, error) &&
               add_link(piece, link, xml_attribute(tag, BYTES("Reason")), error);
    return !bytes_is(tag->name, "Node") ||
           (read_id(tag, BYTES("Id"), &node, error) &&
            add_node(piece, node, xml_attribute(tag, BYTES("Label")), error));
}

/* Passes over a literal of up to sixteen bytes, if it is next. */
#define SKIP(at, literal)                                                                          \
    (memcmp(*(at), literal, sizeof(literal) - 1) == 0 && (*(at) += sizeof(literal) - 1))

/* Reads a number of up to seven digits, all at once. */
static inline bool take_id(const char **at, node_id *node)
{
    uint64_t word;
    memcpy(&word, *at, sizeof word);
    word ^= 0x3030303030303030U;
    uint64_t others = (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
    unsigned digits = others ? (unsigned)__builtin_ctzll(others) / 8 : 0;
    if (digits == 0)
        return false;
    *at += digits;
    word <<= 64 - 8 * digits;
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
    *node = (node_id)(word * 10000 + (word >> 32));
    return true;
}

static inline bool take_value(const char **at, const char *end, struct bytes *value)
{
    *value = bytes_before((struct bytes){*at, (size_t)(end - *at)}, '"');
    *at += value->size;
    return *at < end;
}

static inline bool take_colour(const char **at)
{
    return SKIP(at, "FF0000") || SKIP(at, "00FF00") || SKIP(at, "0000FF");
}

/* The compiler writes each of millions of tags in one of these two shapes. Any other, and any that
 * is at fault, is left to read_tag. */
static const char *read_usual_tags(void *piece, const char *at, const char *limit, const char *end)
{
    struct error ignored;
    for (const char *next = at; next < limit; at = next, (void)SKIP(&next, "\n  ")) {
        struct link link;
        struct bytes value;
        bool is_read = SKIP(&next, "<Link Source=\"")
                           ? take_id(&next, &link.source) && SKIP(&next, "\" Target=\"") &&
                                 take_id(&next, &link.target) && SKIP(&next, "\" Reason=\"") &&
                                 take_value(&next, end, &value) &&
                                 (!SKIP(&next, "\" Stroke=\"#") || take_colour(&next)) &&
                                 SKIP(&next, "\" />") && add_link(piece, link, value, &ignored)
                           : SKIP(&next, "<Node Id=\"") && take_id(&next, &link.target) &&
                                 SKIP(&next, "\" Label=\"") && take_value(&next, end, &value) &&
                                 SKIP(&next, "\" />") &&
                                 add_node(piece, link.target, value, &ignored);
        if (!is_read)
            break;
    }
    return at;
}

static void scan_piece(void *context, size_t index, size_t worker)
{
    struct document *document = context;
    struct piece *piece = &document->pieces[index];
    piece->document = document;
    piece->worker = &document->workers[worker];
    piece->scan = (struct xml_scan){
        .file = document->file,
        .root = "DirectedGraph",
        .start = (int64_t)index * PIECE_SIZE,
        .end = index + 1 < document->piece_count ? (int64_t)(index + 1) * PIECE_SIZE : INT64_MAX,
        .reader = read_tag,
        .shortcut = read_usual_tags,
        .context = piece,
        .progress = document->progress};
    struct error error;
    if (!xml_scan(&piece->scan, &error))
        piece->problem = memory_copy(error.message, strlen(error.message) + 1, 1);
}

enum outcome { READ, FAILED, MISALIGNED, LOST_LABEL };

/* Finds how many pieces make up the document. Whatever follows its end is stale. */
static enum outcome join_pieces(const struct document *document, size_t *count, struct error *error)
{
    for (size_t i = 0; i < document->piece_count; i++) {
        const struct piece *piece = &document->pieces[i];
        if (i > 0 && piece->scan.first != piece[-1].scan.next &&
            !progress_cancelled(document->progress))
            return MISALIGNED;
        if (piece->problem) {
            error_format(error, "%s", piece->problem);
            return FAILED;
        }
        *count = i + 1;
        if (piece->scan.closed)
            return READ;
        if (piece->scan.next < 0)
            break;
    }
    graph_file_is_cut_short(document->file, error);
    return FAILED;
}

static bool place_nodes(struct graph *graph, struct piece *pieces, size_t count,
                        struct error *error)
{
    bool *placed = memory_zeroed(graph->node_count, sizeof *placed);
    bool dense = true;
    for (struct piece *piece = pieces; piece < pieces + count; piece++) {
        for (uint32_t i = 0; dense && i < piece->nodes.count; i++) {
            struct labelled node = piece->nodes.at[i];
            dense = node.node < graph->node_count && !placed[node.node];
            if (!dense)
                break;
            placed[node.node] = true;
            graph->labels[node.node] = node.label;
            graph->hashes[node.node] = node.hash;
        }
        free(piece->nodes.at);
        piece->nodes.at = NULL;
    }
    free(placed);
    return dense || error_set(error, "its nodes are not numbered from 0 up, each once");
}

/* The trimmer begins each reason with "Other:". */
static bool is_from_trimmer(struct graph *graph)
{
    bool found = false;
    for (uint32_t i = 0; i < graph->reasons.count; i++)
        found |= bytes_strip_prefix(&graph->reasons.at[i], "Other:");
    return found;
}

static enum outcome assemble(struct document *document, size_t count, struct graph **result,
                             struct error *error)
{
    struct links *lists = memory_zeroed(count, sizeof *lists);
    uint64_t nodes = 0;
    uint64_t links = 0;
    for (size_t i = 0; i < count; i++) {
        lists[i] = (struct links){document->pieces[i].links.at, document->pieces[i].links.count};
        nodes += document->pieces[i].nodes.count;
        links += lists[i].count;
    }
    bool within_limits = nodes <= LIMIT_GRAPH_NODES && links <= INT32_MAX;
    struct graph *graph = *result = graph_new(&scan_producer, within_limits ? (uint32_t)nodes : 0);
    for (uint32_t i = graph->reasons.count; i < document->shared->reasons.count; i++)
        VECTOR_PUSH(graph->reasons, document->shared->reasons.at[i]);
    arena_absorb(&graph->arena, &document->shared->arena);
    for (size_t i = 0; i < PARALLEL_MOST_WORKERS; i++)
        arena_absorb(&graph->arena, &document->workers[i].labels);
    bool linked = (within_limits ||
                   error_set(error, "it is beyond the limit of %d nodes", LIMIT_GRAPH_NODES)) &&
                  place_nodes(graph, document->pieces, count, error);
    if (linked && is_from_trimmer(graph))
        graph_file_mark_roots(graph, lists, count);
    linked = (linked && graph_link(graph, lists, count, error)) ||
             error_within(error, document->file->path);
    free(lists);
    for (node_id node = 0; linked && node < graph->node_count; node++) {
        if (graph_is_combined(graph, node))
            graph->labels[node] = NULL;
        else if (!graph->labels[node])
            return LOST_LABEL;
    }
    return linked ? READ : FAILED;
}

static enum outcome attempt(struct document document, struct graph **graph, struct error *error)
{
    document.pieces = memory_zeroed(document.piece_count, sizeof *document.pieces);
    document.shared = graph_new(&scan_producer, 0);
    for (uint32_t i = 0; i < document.shared->reasons.count; i++)
        map_add(&document.reasons, hash_bytes(document.shared->reasons.at[i]), i);
    pthread_mutex_init(&document.lock, NULL);
    parallel_for(document.piece_count, scan_piece, &document);
    pthread_mutex_destroy(&document.lock);

    size_t count = 0;
    enum outcome outcome = join_pieces(&document, &count, error);
    if (outcome == READ)
        outcome = assemble(&document, count, graph, error);
    for (size_t i = 0; i < document.piece_count; i++) {
        free(document.pieces[i].nodes.at);
        free(document.pieces[i].links.at);
        free(document.pieces[i].problem);
    }
    for (size_t i = 0; i < PARALLEL_MOST_WORKERS; i++) {
        arena_free(&document.workers[i].labels);
        map_free(&document.workers[i].reasons);
    }
    graph_free(document.shared);
    map_free(&document.reasons);
    free(document.pieces);
    return outcome;
}

struct graph *dgml_read(const struct file *file, struct progress *progress, struct error *error)
{
    struct document document = {.file = file, .progress = progress};
    document.piece_count = stream_can_seek(file) ? (size_t)(file->size / PIECE_SIZE) + 1 : 1;
    for (;;) {
        struct graph *graph = NULL;
        enum outcome outcome = attempt(document, &graph, error);
        if (outcome == READ)
            return graph;
        graph_free(graph);
        if (outcome == FAILED)
            return NULL;
        if (outcome == MISALIGNED)
            document.piece_count = 1;
        else
            document.keeps_all_labels = true;
    }
}
