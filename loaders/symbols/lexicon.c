#include "loaders/symbols/lexicon.h"

#include "model/build/name.h"

enum { LONGEST_ENTRY = 2048 };

/* FNV-1a, since every prefix of a symbol needs a hash. */
static uint64_t feed(uint64_t state, char c)
{
    return (state ^ (unsigned char)c) * 0x100000001b3U;
}

static size_t prefix_bit(uint64_t state)
{
    return (size_t)(state >> 24) % LEXICON_PREFIX_BITS;
}

/* Notes each prefix of an entry that ends a word. */
static uint64_t feed_all(struct lexicon *lexicon, uint64_t state, struct bytes text)
{
    for (size_t i = 0; i <= text.size; i++) {
        if (!is_alphanumeric(bytes_peek(text, i)))
            lexicon->prefixes[prefix_bit(state) / 8] |= (uint8_t)(1U << prefix_bit(state) % 8);
        state = i < text.size ? feed(state, text.at[i]) : state;
    }
    return state;
}

static uint64_t start_state(entity_id type)
{
    return hash_join(0, type);
}

/* The label less its parameters and the brackets that give its arity. */
static struct bytes stem_of(const struct entity *entity)
{
    struct bytes name = entity_text(entity);
    if (entity->kind == KIND_METHOD)
        name = name_without_parameters(name);
    return entity->flags & ENTITY_GENERIC ? name_without_arguments(name) : name;
}

uint32_t lexicon_arity(const struct entity *entity)
{
    struct bytes list = bytes_skip(entity_text(entity), stem_of(entity).size);
    return entity->flags & ENTITY_GENERIC ? (uint32_t)bytes_index(list, '>') : 0;
}

void lexicon_mangle_mono(struct bytes name, struct text *text)
{
    for (size_t i = 0; i < name.size; i++) {
        char c = name.at[i];
        if (c != '>' && c != '(' && c != ')' && (c != ' ' || i == 0 || name.at[i - 1] != ','))
            text_add_char(text, (char)(is_alphanumeric(c) ? c : '_'));
    }
}

static void mangle(enum mangling mangling, const struct entity *entity, struct text *text)
{
    struct bytes stem = stem_of(entity);
    if (entity->kind == KIND_ASSEMBLY && bytes_strip_prefix(&stem, "System.Private."))
        text_add_string(text, "S_P_");
    (mangling == MANGLING_AOT ? name_mangle : lexicon_mangle_mono)(stem, text);
    if (entity->kind == KIND_TYPE && lexicon_arity(entity)) {
        text_add_char(text, '_');
        text_add_number(text, lexicon_arity(entity));
    }
}

static bool is_entry(enum mangling mangling, const struct entity *entity)
{
    if (entity->token || entity->flags & (ENTITY_INSTANCE | ENTITY_DERIVED))
        return false;
    if (entity->kind == KIND_TYPE || entity->kind == KIND_NAMESPACE)
        return true;
    return entity->kind == (mangling == MANGLING_AOT ? KIND_ASSEMBLY : KIND_METHOD);
}

struct lexicon *lexicon_new(const struct build *known, enum mangling mangling)
{
    struct lexicon *lexicon = memory_zeroed(1, sizeof *lexicon);
    uint32_t count = known->entities.count;
    lexicon->homonyms = mangling == MANGLING_MONO ? memory_none(count, sizeof(entity_id)) : NULL;
    uint64_t *states = memory_zeroed(count, sizeof *states);
    struct text mangled = {0};
    for (entity_id id = 0; id < count; id++) {
        const struct entity *entity = build_entity(known, id);
        if (!is_entry(mangling, entity))
            continue;
        uint64_t state = start_state(entity->kind == KIND_METHOD ? entity->parent : NO_ENTITY);
        if (entity->kind != KIND_METHOD && entity->parent != NO_ENTITY && states[entity->parent])
            state = feed(states[entity->parent], '_');
        mangled.size = 0;
        mangle(mangling, entity, &mangled);
        states[id] = feed_all(lexicon, state, text_bytes(&mangled));
        if (mangling == MANGLING_MONO && entity->kind == KIND_NAMESPACE)
            continue;
        struct map_slot *slot = map_claim(&lexicon->entries, hash_join(0, states[id]));
        if (lexicon->homonyms)
            lexicon->homonyms[id] = (entity_id)slot->value;
        if (slot->value == MAP_NONE || lexicon->homonyms || entity->kind == KIND_TYPE)
            slot->value = id;
    }
    text_free(&mangled);
    free(states);
    return lexicon;
}

void lexicon_free(void *lexicon_to_free)
{
    struct lexicon *lexicon = lexicon_to_free;
    map_free(&lexicon->entries);
    free(lexicon->homonyms);
    free(lexicon);
}

void lexicon_add(struct lexicon *lexicon, struct bytes mangled, entity_id entity)
{
    map_add(&lexicon->entries, hash_join(0, feed_all(lexicon, start_state(NO_ENTITY), mangled)),
            entity);
}

void lexicon_match(const struct lexicon *lexicon, entity_id type, struct bytes text,
                   struct matches *matches)
{
    enum { BATCH = 16 };
    uint64_t state = start_state(type);
    size_t end = text.size < LONGEST_ENTRY ? text.size + 1 : LONGEST_ENTRY;
    matches->count = 0;
    /* The slots for a batch of prefixes are fetched together. */
    for (size_t size = 0; size < end;) {
        uint64_t keys[BATCH];
        uint32_t sizes[BATCH];
        size_t count = 0;
        for (; size < end && count < BATCH; size++) {
            char next = bytes_peek(text, size);
            if (size > 0 && !is_alphanumeric(next)) {
                sizes[count] = (uint32_t)size;
                map_expect(&lexicon->entries, keys[count++] = hash_join(0, state));
                end = next == '_' &&
                              lexicon->prefixes[prefix_bit(state) / 8] >> prefix_bit(state) % 8 & 1
                          ? end
                          : 0;
            }
            state = feed(state, next);
        }
        for (size_t i = 0; i < count && matches->count < MOST_MATCHES; i++) {
            entity_id entity = (entity_id)map_get(&lexicon->entries, keys[i]);
            if (entity != NO_ENTITY)
                matches->at[matches->count++] = (struct match){entity, sizes[i]};
        }
    }
}
