/* The keys of producers.h, which both producers take from the C# names of their nodes. */
#include "loaders/dotnet/aot_symbol.h"
#include "loaders/graph/producers.h"
#include "model/build/name_tokens.h"
#include "model/build/node_name.h"

/* A state machine has the name of an explicit implementation with dashes for its dots, so only
 * words and the number of generic parameters count. */
static uint64_t add_tokens(uint64_t key, struct bytes name)
{
    struct name_scanner scanner = {.rest = name};
    EACH_TOKEN(part, scanner)
        if (part.kind == TOKEN_WORD || part.kind == TOKEN_OPEN || name_token_is(part, ','))
            key = hash_join(key, hash_bytes(part.text));
    return key;
}

struct written_keys producer_written_keys(const struct build *build, node_id node)
{
    struct text text = {0};
    struct node_meaning meaning = graph_meaning(build->graph, node);
    node_write_assembly(build, node, &text);
    uint64_t assembly = hash_bytes(text_bytes(&text));
    text.size = 0;
    node_write_name(build, node, AS_USED, NAME_FULL, &text);
    struct bytes name = text_bytes(&text);
    /* An array has two nodes, for its type and for its methods, which name different assemblies. */
    assembly = bytes_has_suffix(name, "[]") ? 0 : assembly;
    bool is_type = meaning.role == NODE_TYPE || meaning.role == NODE_REFLECTED_TYPE ||
                   meaning.flags & NODE_IS_CONSTRUCTOR;
    size_t type_size = is_type ? name.size : bytes_last_index(name, '.');
    struct written_keys keys = {.type = add_tokens(0, bytes_take(name, type_size))};
    struct bytes member = bytes_skip(name, type_size + 1);
    keys.used = hash_join(add_tokens(keys.type, member), assembly);
    /* A lambda or a state machine does not say whether its method is generic. */
    keys.self =
        meaning.flags & NODE_IS_CONSTRUCTOR
            ? hash_join(keys.used, NODE_IS_CONSTRUCTOR)
            : hash_join(add_tokens(keys.type, bytes_before_group(member, '<', '>')), assembly);
    text_free(&text);
    return keys;
}

uint32_t producer_argument_keys(const struct build *build, node_id node,
                                uint64_t keys[MOST_ARGUMENT_KEYS])
{
    struct text text = {0};
    node_write_name(build, node, AS_MEMBER, NAME_FULL, &text);
    struct name_scanner scanner = {.rest = name_without_parameters(text_bytes(&text))};
    uint32_t count = 0;
    uint64_t key = 0;
    EACH_TOKEN(part, scanner) {
        if (part.kind == TOKEN_WORD && part.depth)
            key = add_tokens(key, part.text);
        if (part.kind == TOKEN_WORD || part.kind == TOKEN_DOT)
            continue;
        if (key && count < MOST_ARGUMENT_KEYS)
            keys[count++] = key;
        key = 0;
    }
    text_free(&text);
    return count;
}

uint64_t producer_unnumbered_key(const struct graph *graph, node_id node)
{
    return identity_of_symbol(graph_label(graph, node)).key;
}
