/* What the nodes and edges of a graph from IL mean, and their labels. */
#include "loaders/graph/il_graph.h"
#include "loaders/graph/producers.h"
#include "model/build/name.h"

static const struct {
    const char *label, *what;
    struct node_meaning meaning;
} kinds[] = {
    [IL_ASSEMBLY] = {.label = "Assembly", .meaning = {NODE_TYPE, NODE_IS_MODULE}},
    [IL_TYPE] = {.label = "", .meaning.role = NODE_TYPE},
    [IL_CREATED] = {.label = "Created ", .what = "created", .meaning.role = NODE_TYPE},
    [IL_METHOD] = {.label = "", .meaning.role = NODE_METHOD},
    [IL_SLOT] = {.label = "Called ", .what = "virtual call", .meaning.role = NODE_VIRTUAL_CALL},
    [IL_BOTH] = {.meaning.role = NODE_BOOKKEEPING},
    [IL_ANNOTATION] = {.label = "Annotations in ",
                       .what = "dataflow",
                       .meaning.role = NODE_ANNOTATION},
    [IL_DEPENDENCY] = {.label = "DynamicDependency on ",
                       .what = "DynamicDependency",
                       .meaning.role = NODE_ATTRIBUTE},
    [IL_DESCRIPTOR] = {.label = "Descriptor in ",
                       .what = "embedded descriptor",
                       .meaning.role = NODE_ROOT},
    [IL_CONSTRUCTIBLE] = {.label = "Constructors of ",
                          .what = "reflectable",
                          .meaning.role = NODE_REFLECTED_TYPE},
    [IL_INVOKABLE] = {.label = "Methods of ",
                      .what = "reflectable",
                      .meaning = {NODE_REFLECTED_TYPE, NODE_IS_INVOKABLE}},
    [IL_INSTANCES] = {.label = "Instantiations of ", .what = "instantiations"},
    [IL_LIBRARY] = {.label = "", .what = "native library", .meaning.role = NODE_NATIVE},
    [IL_ROOT] = {.label = "", .meaning.role = NODE_ROOT},
};

static const struct il_node *node_of(const struct graph *graph, node_id node)
{
    return (const struct il_node *)graph->context + node;
}

static struct node_meaning meaning_of(const struct graph *graph, node_id node)
{
    enum il_kind kind = node_of(graph, node)->kind;
    if (kind == IL_INSTANCES)
        return meaning_of(graph, node_of(graph, node)->holder);
    struct node_meaning meaning = kinds[kind].meaning;
    struct bytes label = kind == IL_METHOD ? graph_label(graph, node) : BYTES("");
    meaning.flags |= bytes_contain(label, "::.ctor(") ? NODE_IS_CONSTRUCTOR : 0;
    meaning.flags |= bytes_contain(bytes_before(label, '('), "MethodBuilder") &&
                             bytes_contain(label, " System.Runtime.CompilerServices.")
                         ? NODE_IS_PLUMBING
                         : 0;
    return meaning;
}

static const char *write_name(const struct build *build, node_id node, enum name_form form,
                              struct text *text)
{
    const struct il_node *own = node_of(build->graph, node);
    if (own->entity == NO_ENTITY)
        text_add(text, graph_label(build->graph, node));
    else
        name_write(build, own->entity, form, text);
    bool is_whole =
        own->kind == IL_CREATED && node_of(build->graph, own->holder)->kind == IL_ASSEMBLY;
    return is_whole ? "all of it" : kinds[own->kind].what;
}

static void write_assembly(const struct build *build, node_id node, struct text *text)
{
    entity_id assembly = build_ancestor(build, node_of(build->graph, node)->entity, KIND_ASSEMBLY);
    if (assembly != NO_ENTITY)
        text_add(text, entity_text(build_entity(build, assembly)));
}

#define FROM_IL                                                                                    \
    .name = "IL", .meaning = meaning_of, .unnumbered_key = producer_unnumbered_key,                \
    .written_keys = producer_written_keys, .argument_keys = producer_argument_keys,                \
    .write_name = write_name, .write_assembly = write_assembly,                                    \
    .note_on_causes = "From the IL, which does not show reflection by name."

static const struct producer trimmed_producer = {FROM_IL, .abilities = GRAPH_EDGES_SUFFICE |
                                                                       GRAPH_HAS_METADATA};

static const struct producer untrimmed_producer = {
    FROM_IL, .abilities = GRAPH_EDGES_SUFFICE | GRAPH_HAS_METADATA | GRAPH_IS_UNTRIMMED,
    .note_on_savings =
        "The app is not trimmed, so removing a call saves nothing until a whole assembly goes."};

static void add_reasons(struct graph *graph)
{
    static const struct {
        const char *text;
        enum verb verb;
    } reasons[IL_REASONS] = {
        [IL_CALLS] = {"call", VERB_CALLS},
        [IL_CALLS_VIRTUAL] = {"callvirt", VERB_CALLS},
        [IL_CREATES] = {"newobj", VERB_CREATES},
        [IL_DELEGATES] = {"ldftn", VERB_DELEGATES},
        [IL_NAMES] = {"Reference", VERB_NAMES},
        [IL_USES_STATICS] = {"Statics", VERB_INITIALISES},
        [IL_DERIVES] = {"Base type", VERB_DERIVES},
        [IL_OVERRIDES] = {"Virtual method", VERB_OVERRIDES},
        [IL_IMPLEMENTS] = {"Interface method", VERB_IMPLEMENTS},
        [IL_REFLECTS] = {"Reflection", VERB_REFLECTS},
        [IL_IMPORTS] = {"P/Invoke", VERB_CALLS},
        [IL_HOLDS] = {"No use is seen", VERB_HOLDS},
    };
    for (size_t reason = IL_CALLS; reason < IL_REASONS; reason++)
        graph->reasons.at[reason] = bytes_of(reasons[reason].text);
    /* Those after these are the names of annotated parameters. */
    enum verb *verbs = producer_read_reasons(graph);
    for (size_t reason = IL_CALLS; reason < graph->reasons.count; reason++)
        verbs[reason] = reason < IL_REASONS               ? reasons[reason].verb
                        : verbs[reason] == VERB_REGISTERS ? VERB_REGISTERS
                                                          : VERB_REFLECTS;
}

/* A label has the assembly, and then the symbol of the item that the node is or is for. */
static void add_label(struct il_graph *il, node_id node, const item_id *items, struct text *text)
{
    const struct il_node *own = &il->nodes.at[node];
    text->size = 0;
    if (own->entity == NO_ENTITY) {
        text_add(text, il->texts.at[own->row]);
    } else {
        text_add_char(text, '[');
        text_add(text,
                 entity_text(build_entity(il->build, il_unit_of(il, node)->module->assembly)));
        text_add_char(text, ']');
        text_add_string(text, kinds[own->kind].label);
        if (items[own->entity] != NO_ITEM)
            text_add(text, item_symbol(build_item(il->build, items[own->entity])));
        if (own->kind == IL_INSTANCES)
            text_format(text, " (set %08x)", own->digest);
    }
    char *label = graph_label_room(&il->graph->arena, text->size);
    memcpy(label, text_string(text), text->size);
    graph_seal_label(label, text->size);
    il->graph->labels[node] = label;
    il->graph->hashes[node] = hash_bytes(text_bytes(text));
}

void il_finish(struct il_graph *il, const item_id *items, bool is_trimmed)
{
    struct graph *graph =
        graph_new(is_trimmed ? &trimmed_producer : &untrimmed_producer, il->nodes.count);
    il->graph = graph;
    graph->name = "the IL";
    graph->context = arena_hold(&graph->arena, free, il->nodes.at);
    while (graph->reasons.count < IL_REASONS)
        VECTOR_PUSH(graph->reasons, BYTES(""));
    for (uint32_t i = 0; i < il->parameters.count; i++)
        VECTOR_PUSH(graph->reasons, il->parameters.at[i]);
    add_reasons(graph);
    struct error impossible;
    graph_link(graph, &(struct links){.at = il->links.at, .count = il->links.count}, 1,
               &impossible);
    graph->has_every_edge = true;
    struct text text = {0};
    for (node_id node = 0; node < graph->node_count; node++) {
        /* A node with no source is a root only if it is meant to be; any other is never reached. */
        if (graph->shapes[node] == SHAPE_ROOT && il->nodes.at[node].kind != IL_ROOT)
            graph->shapes[node] = SHAPE_PLAIN;
        else if (il->nodes.at[node].kind != IL_BOTH)
            add_label(il, node, items, &text);
    }
    text_free(&text);
    graph_finish(graph);
}
