#include "loaders/graph/binding.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/graph/native_nodes.h"
#include "loaders/graph/private_types.h"
#include "loaders/graph/staleness.h"
#include "model/base/parallel.h"

enum { RANGE_SIZE = 1 << 16 };

struct binding {
    const struct build *build;
    const struct graph *graph;
    uint64_t *hashes;       /* by item */
    uint64_t *short_hashes; /* by node */
    struct map symbols;     /* to the item that a node with that label is */
    node_id *item_nodes;
    item_id *node_items;
};

/* These have nodes of their own: see native_nodes.h. */
static bool is_native(const struct build *build, item_id id)
{
    return id - build->native.first < build->native.count;
}

static void hash_symbols(void *context, uint32_t start, uint32_t end)
{
    struct binding *binding = context;
    for (item_id id = (item_id)start; id < end; id++) {
        const struct item *item = build_item(binding->build, id);
        binding->hashes[id] =
            item->symbol_size && !is_native(binding->build, id) ? hash_bytes(item_symbol(item)) : 0;
        if (map_get(&binding->graph->private_labels, binding->hashes[id]) != MAP_NONE)
            binding->hashes[id] =
                private_label_hash(binding->build, binding->hashes[id], item->entity);
    }
}

static void find_items(void *context, uint32_t start, uint32_t end)
{
    struct binding *binding = context;
    const struct graph *graph = binding->graph;

    for (node_id node = (node_id)start; node < end; node++) {
        if (node + MAP_LOOKAHEAD < end)
            map_expect(&binding->symbols, graph->hashes[node + MAP_LOOKAHEAD]);
        binding->node_items[node] = graph->labels[node]
                                        ? (item_id)map_get(&binding->symbols, graph->hashes[node])
                                        : NO_ITEM;
    }
}

static void bind_exactly(struct binding *binding)
{
    uint32_t count = binding->build->items.count;
    parallel_ranges(count, RANGE_SIZE, hash_symbols, binding);
    map_reserve(&binding->symbols, count);
    /* A folded method has its survivor's symbol, but comes after it. */
    for (item_id id = 0; id < count; id++) {
        if (id + MAP_LOOKAHEAD < count)
            map_expect(&binding->symbols, binding->hashes[id + MAP_LOOKAHEAD]);
        if (binding->hashes[id])
            map_add(&binding->symbols, binding->hashes[id], id);
    }
    parallel_ranges(binding->graph->node_count, RANGE_SIZE, find_items, binding);
    for (node_id node = 0; node < binding->graph->node_count; node++) {
        item_id item = binding->node_items[node];
        if (item == NO_ITEM)
            continue;
        if (graph_is_likelier(binding->graph, node, binding->item_nodes[item]))
            binding->item_nodes[item] = node;
        /* A node's name and size must not depend on which layers have been made. */
        if (build_item(binding->build, item)->layer == LAYER_LOGS ||
            build_item(binding->build, item)->layer == LAYER_EXECUTABLE)
            binding->node_items[node] = NO_ITEM;
    }
    for (item_id id = 0; id < count; id++)
        if (binding->item_nodes[id] == NO_NODE && binding->hashes[id])
            binding->item_nodes[id] =
                binding->item_nodes[map_get(&binding->symbols, binding->hashes[id])];
}

/* A label that could stand in for an item's own. */
struct stand_in {
    item_id item;
    uint64_t hash;
};

typedef VECTOR(struct stand_in) stand_ins;

static void propose(stand_ins *list, item_id item, const char *prefix, struct bytes middle,
                    const char *suffix, struct text *label)
{
    label->size = 0;
    text_add_string(label, prefix);
    text_add(label, middle);
    text_add_string(label, suffix);
    VECTOR_PUSH(*list, (struct stand_in){item, hash_bytes(text_bytes(label))});
}

/* The scan graph has no node for what only code generation makes, but it has one for its cause. */
static void propose_stand_ins(const struct build *build, item_id id, stand_ins *list,
                              struct text *label)
{
    static const char *const forms[] = {" constructed", " with metadata", " reflection visible",
                                        ""};
    const struct item *item = build_item(build, id);
    struct bytes symbol = item_symbol(item);
    if (item->role == ROLE_FIELD_DATA)
        propose(list, id, "__RuntimeFieldHandle_", symbol, "", label);
    for (size_t i = 0; item->role == ROLE_TYPE && i < COUNT_OF(forms); i++)
        propose(list, id, "", bytes_before(symbol, ' '), forms[i], label);
    /* Before .NET 9, a type's metadata had the label that its reflectability has now. */
    if (item->role == ROLE_METADATA && bytes_strip_prefix(&symbol, TYPE_METADATA_LABEL))
        propose(list, id, "Reflectable type: ", symbol, "", label);
    /* A frozen object's number follows its owner's name with nothing between. */
    if (!bytes_strip_prefix(&symbol, "__FrozenObj_"))
        return;
    for (unsigned digits = 0; digits < 10 && symbol.size && is_digit(symbol.at[symbol.size - 1]);
         digits++) {
        symbol.size--;
        propose(list, id, "__GCSTATICS", symbol, "", label);
        propose(list, id, "?__GCSTATICS@", symbol, "@@", label);
    }
}

static void bind_stand_ins(struct binding *binding)
{
    const struct build *build = binding->build;
    stand_ins list = {0};
    struct text label = {0};
    for (item_id id = 0; id < build->items.count; id++)
        if (binding->item_nodes[id] == NO_NODE && binding->hashes[id])
            propose_stand_ins(build, id, &list, &label);
    struct map wanted = {0};
    map_reserve(&wanted, 4 * (size_t)list.count);
    for (uint32_t i = 0; i < list.count; i++)
        map_add(&wanted, list.at[i].hash, i);
    node_id *found = memory_none(list.count, sizeof *found);
    for (node_id node = 0; list.count && node < binding->graph->node_count; node++) {
        uint32_t index = map_get(&wanted, binding->graph->hashes[node]);
        if (index != MAP_NONE)
            found[index] = node;
    }
    for (uint32_t i = 0; i < list.count; i++)
        if (binding->item_nodes[list.at[i].item] == NO_NODE)
            binding->item_nodes[list.at[i].item] = found[map_get(&wanted, list.at[i].hash)];
    free(found);
    map_free(&wanted);
    text_free(&label);
    free(list.at);
}

/* A label for a method's metadata goes on with its signature, and one for an assembly's with its
 * version. Without those it is the symbol of an item. */
static struct bytes shortened(struct bytes label)
{
    if (bytes_has_prefix(label, MODULE_LABEL))
        return bytes_before(label, ',');
    if (!bytes_has_prefix(label, METHOD_METADATA_LABEL))
        return BYTES("");
    return bytes_before_group(bytes_before(label, '('), '<', '>');
}

static void shorten_labels(void *context, uint32_t start, uint32_t end)
{
    struct binding *binding = context;
    for (node_id node = (node_id)start; node < end; node++) {
        if (node + MAP_LOOKAHEAD < end)
            __builtin_prefetch(binding->graph->labels[node + MAP_LOOKAHEAD]);
        struct bytes label = shortened(graph_label(binding->graph, node));
        binding->short_hashes[node] = label.size ? hash_bytes(label) : 0;
    }
}

/* The compiler keeps an assembly's resources if it keeps any of its metadata. */
static uint64_t wanted_label(const struct build *build, const struct item *item, struct text *label)
{
    if (item->role == ROLE_METADATA)
        return hash_bytes(item_symbol(item));
    entity_id assembly = item->role == ROLE_RESOURCE
                             ? build_ancestor(build, item->entity, KIND_ASSEMBLY)
                             : NO_ENTITY;
    if (assembly == NO_ENTITY)
        return 0;
    label->size = 0;
    text_add_string(label, MODULE_LABEL);
    text_add(label, bytes_before(entity_text(build_entity(build, assembly)), ' '));
    return hash_bytes(text_bytes(label));
}

static struct map index_short_labels(struct binding *binding)
{
    struct map nodes = {0};
    uint32_t count = binding->graph->node_count;
    binding->short_hashes = memory_resize(NULL, count, sizeof *binding->short_hashes);
    parallel_ranges(count, RANGE_SIZE, shorten_labels, binding);
    map_reserve(&nodes, 1);
    for (node_id node = 0; node < count; node++)
        if (binding->short_hashes[node])
            map_add(&nodes, binding->short_hashes[node], node);
    free(binding->short_hashes);
    return nodes;
}

static void bind_metadata_and_resources(struct binding *binding)
{
    const struct build *build = binding->build;
    struct map nodes = {0};
    struct text label = {0};
    for (item_id id = 0; id < build->items.count; id++) {
        uint64_t wanted = binding->item_nodes[id] == NO_NODE
                              ? wanted_label(build, build_item(build, id), &label)
                              : 0;
        if (wanted && !nodes.slots)
            nodes = index_short_labels(binding);
        if (wanted)
            binding->item_nodes[id] = (node_id)map_get(&nodes, wanted);
    }
    text_free(&label);
    map_free(&nodes);
}

/* What is left of frozen objects and attachments goes with the type that they hang under. A type's
 * metadata stands in for a type that has no record. */
static void bind_to_owners(struct binding *binding)
{
    const struct build *build = binding->build;
    node_id *of_entity = memory_none(build->entities.count, sizeof *of_entity);
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if ((item->role == ROLE_TYPE && !item_is_in_other_slice(build, id)) ||
            (item->role == ROLE_METADATA && of_entity[item->entity] == NO_NODE))
            of_entity[item->entity] = binding->item_nodes[id];
    }
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (binding->item_nodes[id] != NO_NODE ||
            (item->role != ROLE_FROZEN && !item_is_attachment(item)))
            continue;
        entity_id owner = item->role == ROLE_FROZEN
                              ? build_entity(build, item->entity)->parent
                              : build_ancestor(build, item->entity, KIND_TYPE);
        if (owner != NO_ENTITY)
            binding->item_nodes[id] = of_entity[owner];
    }
    free(of_entity);
}

bool binding_make(struct build *build, const struct graph *graph, struct error *error)
{
    struct binding binding = {.build = build, .graph = graph};
    binding.hashes = memory_resize(NULL, build->items.count, sizeof *binding.hashes);
    binding.item_nodes = memory_none(build->items.count, sizeof *binding.item_nodes);
    binding.node_items = memory_resize(NULL, graph->node_count, sizeof *binding.node_items);
    bind_exactly(&binding);
    if (build->traits & BUILD_MSTAT) {
        bind_stand_ins(&binding);
        bind_metadata_and_resources(&binding);
        bind_to_owners(&binding);
    }
    bool fits = graph_fits(build, graph, binding.item_nodes, binding.node_items, error);
    free(binding.hashes);
    map_free(&binding.symbols);
    if (!fits) {
        free(binding.item_nodes);
        free(binding.node_items);
        return false;
    }
    free(build->item_nodes.at);
    free(build->node_items);
    build->item_nodes.at = binding.item_nodes;
    build->item_nodes.count = build->item_nodes.capacity = build->items.count;
    build->node_items = binding.node_items;
    native_nodes_bind(build, graph);
    build_share_item_nodes(build);
    return true;
}
