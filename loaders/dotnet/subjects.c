#include "loaders/dotnet/subjects.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/spelling.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"

/* Stands in an entity's token for a string literal, whose text is its symbol. */
#define LITERAL_TOKEN 0x70000000U

enum { ROWS_AT_ONCE = 1 << 13, UNREADABLE = UINT16_MAX };

/* What a TypeSpec's or MemberRef's signature comes to. */
struct described {
    uint64_t key; /* with `serial`, the identity: of an instantiation, only its arguments' */
    uint32_t serial;
    uint32_t spelled_size;
    entity_id parent; /* of a type: its definition, or what it is an array of */
    uint16_t flags;   /* for its entity, or UNREADABLE */
    bool is_field;
};

static struct identity identity_of(const struct described *described)
{
    return (struct identity){described->key, described->serial};
}

static struct described described_as(struct digest digest, struct cursor rest, entity_id parent,
                                     uint16_t flags)
{
    bool readable = !rest.failed && digest.spelled_size <= LIMIT_NAME_SIZE;
    return (struct described){digest.identity.key,           digest.identity.serial,
                              (uint32_t)digest.spelled_size, parent,
                              readable ? flags : UNREADABLE, false};
}

static struct cursor signature_of(const struct types *types, token type)
{
    return metadata_blob(types->metadata, type, TYPE_SPEC_SIGNATURE);
}

static void write_member(struct spelling *spelling, const struct entity *entity)
{
    const struct metadata *metadata = spelling->types->metadata;
    token member = entity->token;
    if (token_table(member) == METHOD_SPEC) {
        spelling->of_method = generics_of_method(metadata, member);
        member = metadata_link(metadata, member, METHOD_SPEC_METHOD);
    }
    token owner = metadata_link(metadata, member, MEMBER_REF_PARENT);
    if (entity->flags & ENTITY_INSTANCE) {
        const struct named_type *named = types_find(spelling->types, owner);
        if (named && named->primitive)
            text_add(spelling->text, named->name);
        else
            spell_row(spelling, owner, SPELL_NO_NAMESPACE);
        text_add_char(spelling->text, '.');
    }
    spelling->of_type = generics_of_type(spelling->types, owner);
    if (!(entity->flags & ENTITY_INSTANCE))
        spelling->of_type.arguments = (struct cursor){0};
    if (entity->kind == KIND_FIELD)
        text_add(spelling->text, entity_text(entity));
    else
        spell_method(spelling, entity_text(entity),
                     metadata_blob(metadata, member, MEMBER_REF_SIGNATURE));
}

static void write_entity(const void *types, const struct entity *entity, struct text *text)
{
    struct spelling spelling = spelling_start(types, text);
    if (entity->token == LITERAL_TOKEN) {
        aot_write_literal(entity_text(entity), text);
    } else if (entity->kind == KIND_FROZEN) {
        text_add_string(text, "{frozen ");
        spell_row(&spelling, entity->token, SPELL_BARE);
        text_add_char(text, '}');
    } else if (entity->kind == KIND_TYPE) {
        spell_row(&spelling, entity->token, SPELL_NO_NAMESPACE);
    } else {
        write_member(&spelling, entity);
    }
}

static struct described describe_type(const struct types *types, token row)
{
    struct cursor start = signature_of(types, row);
    struct cursor rest = start;
    struct element element = signature_read_element(types, &rest);
    bool is_instance = element.form == ELEMENT_INSTANCE;
    struct digest digest = {.spelled_size = is_instance ? element.type->spelled_size : 0};
    if (!is_instance)
        rest = start;
    signature_digest(types, &rest, is_instance ? element.children : 1, &digest);
    return described_as(digest, rest, is_instance ? element.type->entity : NO_ENTITY,
                        is_instance ? ENTITY_INSTANCE : ENTITY_DERIVED);
}

/* A method's identity is its name and signature, and a field's is its name alone. */
static struct described describe_member(const struct types *types, token row)
{
    struct bytes name = metadata_string(types->metadata, row, MEMBER_REF_NAME);
    struct digest digest = {identity_of_name(name), name.size};
    struct cursor signature = metadata_blob(types->metadata, row, MEMBER_REF_SIGNATURE);
    bool is_field = bytes_peek(signature.rest, 0) == FIELD_MARK;
    bool generic = !is_field && signature_digest_method(types, &signature, &digest);
    struct described member =
        described_as(digest, signature, NO_ENTITY, generic ? ENTITY_GENERIC : 0);
    member.is_field = is_field;
    return member;
}

/* The rows of one table, and how each is described. */
struct describing {
    const struct subjects *subjects;
    enum table_number table;
    struct described (*describe)(const struct types *types, token row);
    struct described *rows;
};

static void describe_range(void *context, uint32_t start, uint32_t end)
{
    const struct describing *describing = context;
    int64_t allowance = describing->subjects->allowance;
    for (uint32_t i = start; i < end; i++) {
        struct described *row = &describing->rows[i];
        *row = allowance < 0 ? (struct described){.flags = UNREADABLE}
                             : describing->describe(describing->subjects->types,
                                                    token_of(describing->table, i + 1));
        allowance -= row->flags == UNREADABLE ? LIMIT_NAME_SIZE : row->spelled_size;
    }
}

/* Signatures are most of the work of loading, and no row's depends on another's. */
static struct described *describe_table(struct describing describing)
{
    uint32_t count = describing.subjects->types->metadata->tables[describing.table].count;
    describing.rows = memory_resize(NULL, count, sizeof *describing.rows);
    parallel_ranges(count, ROWS_AT_ONCE, describe_range, &describing);
    return describing.rows;
}

bool subjects_start(struct subjects *subjects, struct build *build, const struct metadata *metadata,
                    struct error *error)
{
    const struct metadata_table *tables = metadata->tables;
    *subjects = (struct subjects){build, arena_zeroed(build->arena, 1, sizeof(struct types)), NULL,
                                  NULL, (int64_t)metadata->pe->file.size * LIMIT_NAME_GROWTH};
    if (!types_read(subjects->types, metadata, build, error))
        return false;
    build->speller = (struct speller){write_entity, subjects->types};
    size_t rows = (size_t)tables[TYPE_REF].count + tables[TYPE_SPEC].count +
                  tables[MEMBER_REF].count + tables[METHOD_SPEC].count;
    VECTOR_RESERVE(build->entities, rows * 3 / 2);
    VECTOR_RESERVE(build->items, rows * 3 / 2);
    map_reserve(&build->index, (size_t)tables[TYPE_REF].count * 2);
    /* Types with no record of their own still help to read the graph's labels. */
    for (uint32_t row = 1; row <= tables[TYPE_REF].count; row++)
        types_entity(subjects->types, build, token_of(TYPE_REF, row));
    subjects->type_specs = describe_table(
        (struct describing){.subjects = subjects, .table = TYPE_SPEC, .describe = describe_type});
    subjects->members = describe_table((struct describing){
        .subjects = subjects, .table = MEMBER_REF, .describe = describe_member});
    return true;
}

void subjects_finish(struct subjects *subjects)
{
    free(subjects->type_specs);
    free(subjects->members);
}

bool subjects_spend(struct subjects *subjects, uint64_t size)
{
    subjects->allowance -= (int64_t)size;
    return size <= LIMIT_NAME_SIZE && subjects->allowance > 0;
}

/* Arrays and pointers belong to no assembly, so they go with their element. */
static void find_derived_parent(struct subjects *subjects, struct cursor signature,
                                struct described *type)
{
    struct element element;
    do
        element = signature_read_element(subjects->types, &signature);
    while (element.children && element.form != ELEMENT_INSTANCE &&
           element.form != ELEMENT_FUNCTION);
    if (element.type)
        type->parent = element.type->entity;
    else if (element.form < PRIMITIVES && primitives[element.form].name)
        type->parent = types_primitive_entity(subjects->build, element.form);
    else
        type->parent = build_group(subjects->build, NO_ENTITY, "Function pointers");
    if (!element.type || element.type->primitive)
        type->flags |= ENTITY_UNQUALIFIED;
}

static bool find_type(struct subjects *subjects, token row, struct described *type)
{
    const struct named_type *named = types_find(subjects->types, row);
    if (named) {
        *type = (struct described){named->identity.key,
                                   named->identity.serial,
                                   named->spelled_size,
                                   named->entity,
                                   0,
                                   false};
        return named->entity != NO_ENTITY;
    }
    if (token_table(row) != TYPE_SPEC || !metadata_has(subjects->types->metadata, row))
        return false;
    struct described *known = &subjects->type_specs[token_row(row) - 1];
    if (known->flags == ENTITY_DERIVED && known->parent == NO_ENTITY)
        find_derived_parent(subjects, signature_of(subjects->types, row), known);
    *type = *known;
    return known->flags != UNREADABLE && known->parent != NO_ENTITY &&
           subjects_spend(subjects, known->spelled_size);
}

static entity_id type_entity(struct subjects *subjects, token row, const struct described *type)
{
    if (!type->flags)
        return type->parent;
    const struct entity *parent = build_entity(subjects->build, type->parent);
    struct entity entity = {
        .parent = type->parent, .token = row, .kind = KIND_TYPE, .flags = type->flags};
    entity_identify(&entity, identity_with(identity_of(type), type->flags & ENTITY_DERIVED));
    if (type->flags & ENTITY_INSTANCE) {
        entity.text = parent->text;
        entity.text_size = parent->text_size;
    }
    return build_add(subjects->build, entity);
}

entity_id subjects_type(struct subjects *subjects, token row)
{
    struct described type;
    return find_type(subjects, row, &type) ? type_entity(subjects, row, &type) : NO_ENTITY;
}

entity_id subjects_member(struct subjects *subjects, token subject, enum kind kind)
{
    const struct metadata *metadata = subjects->types->metadata;
    bool has_arguments = token_table(subject) == METHOD_SPEC && kind == KIND_METHOD;
    token row = has_arguments ? metadata_link(metadata, subject, METHOD_SPEC_METHOD) : subject;
    struct described owner;
    token owner_row =
        token_table(row) == MEMBER_REF ? metadata_link(metadata, row, MEMBER_REF_PARENT) : 0;
    if (!find_type(subjects, owner_row, &owner))
        return NO_ENTITY;
    bool in_instance = owner.flags & ENTITY_INSTANCE;
    const struct described *described = &subjects->members[token_row(row) - 1];
    struct bytes name = metadata_string(metadata, row, MEMBER_REF_NAME);
    if (described->flags == UNREADABLE || described->is_field != (kind == KIND_FIELD) ||
        !subjects_spend(subjects, described->spelled_size))
        return NO_ENTITY;
    struct entity member = {described->key,
                            name.at,
                            (uint32_t)name.size,
                            described->serial,
                            in_instance ? owner.parent : type_entity(subjects, owner_row, &owner),
                            row,
                            described->flags,
                            kind,
                            0};
    if (!in_instance && !has_arguments)
        return build_add(subjects->build, member);

    struct digest digest = {.identity = in_instance ? identity_of(&owner) : (struct identity){0}};
    struct generics generics =
        has_arguments ? generics_of_method(metadata, subject) : (struct generics){0};
    signature_digest(subjects->types, &generics.arguments, generics.count, &digest);
    if (generics.arguments.failed || !subjects_spend(subjects, digest.spelled_size))
        return NO_ENTITY;
    struct entity instance = member;
    instance.parent = build_intern(subjects->build, member);
    instance.token = subject;
    instance.flags = ENTITY_INSTANCE;
    entity_identify(&instance, identity_with(digest.identity, 0));
    return build_add(subjects->build, instance);
}

/* The compiler numbers frozen objects by chance, so all of one type and owner are one entity. */
entity_id subjects_frozen(struct subjects *subjects, token row, token owner)
{
    struct described type;
    entity_id parent = subjects_type(subjects, owner);
    if (parent == NO_ENTITY || !find_type(subjects, row, &type))
        return NO_ENTITY;
    struct entity object = {.parent = parent, .token = row, .kind = KIND_FROZEN};
    entity_identify(&object,
                    identity_join(entity_identity(build_entity(subjects->build, type.parent)),
                                  identity_of(&type)));
    return build_add(subjects->build, object);
}

entity_id subjects_string(struct subjects *subjects, entity_id group, struct bytes symbol)
{
    struct entity literal = entity_named(group, KIND_FROZEN, symbol);
    literal.token = LITERAL_TOKEN;
    return build_add(subjects->build, literal);
}
