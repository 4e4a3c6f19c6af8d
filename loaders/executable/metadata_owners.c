#include "loaders/executable/metadata_owners.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/types.h"
#include "loaders/input/origin.h"
#include "model/build/name.h"

enum __attribute__((packed)) record_state { UNCLAIMED, BEING_CLAIMED, CLAIMED, SHARED };

struct claimed {
    uint32_t offset, size;
    item_id owner;
};

struct splitting {
    struct ledger *ledger;
    struct record_format format;
    enum record_state *states; /* by offset */
    VECTOR(struct claimed) claims;
    uint32_t settled; /* the claims that are earlier owners' */
    handles parts, members;
    struct map
        methods; /* by type and name: the method's entity, or the type's if it has overloads */
    struct map attached; /* by label */
    struct text label;   /* of the definition being read, as the graph writes it */
    struct text space, scratch;
    int64_t allowance; /* of bytes to read and write, against records that overlap */
    bool failed;
};

/* Claims a record unless it has an owner, and goes on to its parts if that is news to them. */
static struct record claim_one(struct splitting *splitting, struct handle handle)
{
    splitting->failed |= handle.offset >= splitting->format.blob.size;
    enum record_state *state = splitting->failed ? NULL : &splitting->states[handle.offset];
    if (!state || *state == BEING_CLAIMED || *state == SHARED)
        return (struct record){0};
    struct record record =
        record_read(&splitting->format, handle, &splitting->parts, &splitting->members);
    splitting->allowance -= record.size;
    splitting->failed |= !record.was_read || splitting->allowance < 0;
    /* The null constant has no bytes, so it lies where the next record does. */
    if (record.size == 0)
        return record;
    if (*state == UNCLAIMED)
        VECTOR_PUSH(splitting->claims,
                    (struct claimed){.offset = handle.offset, .size = record.size});
    *state = *state == UNCLAIMED ? BEING_CLAIMED : SHARED;
    return record;
}

/* Claims all the parts that are waiting, and gives all the new claims to `owner`. */
static void claim_parts(struct splitting *splitting, item_id owner)
{
    while (splitting->parts.count)
        claim_one(splitting, splitting->parts.at[--splitting->parts.count]);
    for (; splitting->settled < splitting->claims.count; splitting->settled++) {
        splitting->claims.at[splitting->settled].owner = owner;
        splitting->states[splitting->claims.at[splitting->settled].offset] = CLAIMED;
    }
}

static item_id attach(struct splitting *splitting, entity_id entity, const char *prefix,
                      struct bytes name)
{
    splitting->scratch.size = 0;
    text_add_string(&splitting->scratch, prefix);
    text_add(&splitting->scratch, name);
    struct bytes label = text_bytes(&splitting->scratch);
    splitting->allowance -= (int64_t)label.size;
    struct map_slot *slot = map_claim(&splitting->attached, hash_bytes(label));
    if (slot->value == MAP_NONE)
        slot->value = ledger_attach(splitting->ledger, entity, ROLE_METADATA, label);
    return (item_id)slot->value;
}

/* What a definition is inside. */
struct scope {
    entity_id entity;
    item_id assembly; /* its metadata, which takes the namespaces too */
    uint32_t depth;
};

static item_id enter_assembly(struct splitting *splitting, struct scope *scope, struct bytes name)
{
    scope->entity = build_assembly(splitting->ledger->build, NO_ENTITY, name, 0);
    scope->assembly = attach(splitting, scope->entity, MODULE_LABEL, name);
    bool is_private = bytes_strip_prefix(&name, "System.Private.");
    text_format(&splitting->label, "[%s%.*s]", is_private ? "S.P." : "", BYTES_PRINT(name));
    return scope->assembly;
}

static item_id enter_type(struct splitting *splitting, struct scope *scope, struct bytes name)
{
    struct build *build = splitting->ledger->build;
    struct bytes space = text_bytes(&splitting->space);
    if (build_entity(build, scope->entity)->kind == KIND_TYPE) {
        text_add_char(&splitting->label, '+');
    } else if (space.size) {
        scope->entity = build_intern(build, entity_named(scope->entity, KIND_NAMESPACE, space));
        text_format(&splitting->label, "%.*s.", BYTES_PRINT(space));
    }
    text_add(&splitting->label, name);
    scope->entity = types_intern(build, scope->entity, name);
    return attach(splitting, scope->entity, TYPE_METADATA_LABEL, text_bytes(&splitting->label));
}

static uint64_t method_key(entity_id type, struct bytes name)
{
    return hash_join(hash_bytes(name), type);
}

static item_id enter(struct splitting *splitting, struct scope *scope, uint8_t kind,
                     struct bytes name)
{
    if (kind == RECORD_SCOPE)
        return enter_assembly(splitting, scope, name);
    if (kind == RECORD_TYPE)
        return enter_type(splitting, scope, name);
    if (kind == RECORD_NAMESPACE) {
        text_format(&splitting->space, "%s%.*s", splitting->space.size ? "." : "",
                    BYTES_PRINT(name));
        return scope->assembly;
    }
    text_format(&splitting->label, ".%.*s", BYTES_PRINT(name));
    entity_id method = kind == RECORD_METHOD ? (entity_id)map_get(&splitting->methods,
                                                                  method_key(scope->entity, name))
                                             : NO_ENTITY;
    return attach(splitting, method == NO_ENTITY ? scope->entity : method,
                  kind == RECORD_METHOD ? METHOD_METADATA_LABEL : FIELD_METADATA_LABEL,
                  text_bytes(&splitting->label));
}

static void note_scope(const struct splitting *splitting, struct handle handle,
                       struct record record)
{
    struct build *build = splitting->ledger->build;
    struct scope_note *note = arena_zeroed(build->arena, 1, sizeof *note);
    *note = (struct scope_note){
        .name = arena_copy(build->arena, record_string(&splitting->format, record.name)),
        .record =
            arena_copy(build->arena,
                       bytes_take(bytes_skip(splitting->format.blob, handle.offset), record.size)),
        .next = build->origin->scopes};
    build->origin->scopes = note;
}

static void define(struct splitting *splitting, struct handle handle, struct scope scope)
{
    uint32_t first_member = splitting->members.count;
    uint32_t claim_count = splitting->claims.count;
    size_t label_size = splitting->label.size;
    size_t space_size = splitting->space.size;
    struct record record = claim_one(splitting, handle);
    splitting->failed |= ++scope.depth > LIMIT_OWNER_DEPTH / 2;
    /* Equal methods and fields of several types are one record, which stays with the first. */
    bool is_new = splitting->claims.count > claim_count && !splitting->failed;
    if (is_new && handle.kind == RECORD_SCOPE)
        note_scope(splitting, handle, record);
    claim_parts(splitting, is_new ? enter(splitting, &scope, handle.kind,
                                          record_string(&splitting->format, record.name))
                                  : NO_ITEM);
    for (uint32_t i = first_member; is_new && i < splitting->members.count; i++)
        define(splitting, splitting->members.at[i], scope);
    splitting->members.count = first_member;
    splitting->label.size = label_size;
    splitting->space.size = space_size;
}

static void index_methods(struct splitting *splitting)
{
    const struct build *build = splitting->ledger->build;
    map_reserve(&splitting->methods, build->entities.count / 2);
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        if (entity->kind != KIND_METHOD || entity->flags & ENTITY_INSTANCE)
            continue;
        struct bytes name =
            entity->token ? entity_text(entity) : name_without_parameters(entity_text(entity));
        struct map_slot *slot = map_claim(&splitting->methods, method_key(entity->parent, name));
        slot->value = slot->value == MAP_NONE ? id : entity->parent;
    }
}

static void claim_frame(struct splitting *splitting, const struct frame *frame)
{
    const struct handle needed[] = {
        record_handle_of(&splitting->format, frame->name.type),
        {.offset = frame->name.name, .kind = RECORD_STRING},
        {.offset = frame->name.signature, .kind = RECORD_SIGNATURE},
        {.offset = frame->name.arguments, .kind = RECORD_STRING_ARRAY},
    };
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (needed[i].offset && needed[i].kind != RECORD_TYPE)
            VECTOR_PUSH(splitting->parts, needed[i]);
    claim_parts(splitting, frame->method);
}

/* The compiler may leave a few records that nothing needs, but not one part in a hundred. */
static bool propose_claims(const struct splitting *splitting, uint64_t header_size)
{
    uint64_t sum = header_size;
    for (uint32_t i = 0; i < splitting->claims.count; i++) {
        struct claimed claim = splitting->claims.at[i];
        sum += claim.size;
        ledger_propose(splitting->ledger,
                       (struct share){.owner = claim.owner,
                                      .size = claim.size,
                                      .cost = COST_METADATA,
                                      .is_apportioned = splitting->states[claim.offset] == SHARED});
    }
    return splitting->format.blob.size - sum <= splitting->format.blob.size / 100;
}

bool metadata_propose(struct ledger *ledger, struct record_format format, const frames *traced)
{
    struct splitting splitting = {.ledger = ledger,
                                  .format = format,
                                  .states =
                                      memory_zeroed(format.blob.size, sizeof(enum record_state)),
                                  .allowance = (int64_t)format.blob.size * LIMIT_NAME_GROWTH};
    index_methods(&splitting);
    handles scopes = {0};
    uint32_t header_size = records_read_scopes(&format, &scopes);
    for (uint32_t i = 0; i < scopes.count; i++)
        define(&splitting, scopes.at[i], (struct scope){.entity = NO_ENTITY, .assembly = NO_ITEM});
    for (uint32_t i = 0; i < traced->count; i++)
        claim_frame(&splitting, &traced->at[i]);
    bool is_whole = header_size && !splitting.failed && propose_claims(&splitting, header_size);
    free(scopes.at);
    free(splitting.states);
    free(splitting.claims.at);
    free(splitting.parts.at);
    free(splitting.members.at);
    map_free(&splitting.methods);
    map_free(&splitting.attached);
    text_free(&splitting.label);
    text_free(&splitting.space);
    text_free(&splitting.scratch);
    return is_whole;
}
