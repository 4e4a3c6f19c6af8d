#include "loaders/dotnet/types.h"

#include "model/base/limits.h"

const struct primitive primitives[PRIMITIVES] = {
    [0x01] = {.name = "Void", .keyword = "void"},
    [0x02] = {.name = "Boolean", .keyword = "bool", .size = 1},
    [0x03] = {.name = "Char", .keyword = "char", .size = 2},
    [0x04] = {.name = "SByte", .keyword = "sbyte", .size = 1},
    [0x05] = {.name = "Byte", .keyword = "byte", .size = 1},
    [0x06] = {.name = "Int16", .keyword = "short", .size = 2},
    [0x07] = {.name = "UInt16", .keyword = "ushort", .size = 2},
    [0x08] = {.name = "Int32", .keyword = "int", .size = 4},
    [0x09] = {.name = "UInt32", .keyword = "uint", .size = 4},
    [0x0a] = {.name = "Int64", .keyword = "long", .size = 8},
    [0x0b] = {.name = "UInt64", .keyword = "ulong", .size = 8},
    [0x0c] = {.name = "Single", .keyword = "float", .size = 4},
    [0x0d] = {.name = "Double", .keyword = "double", .size = 8},
    [0x0e] = {.name = "String", .keyword = "string"},
    [0x16] = {.name = "TypedReference", .keyword = "TypedReference"},
    [0x18] = {.name = "IntPtr", .keyword = "nint"},
    [0x19] = {.name = "UIntPtr", .keyword = "nuint"},
    [0x1c] = {.name = "Object", .keyword = "object"},
};

enum { MOST_ARITY = 1000 };

struct type_reader {
    struct types *types;
    const struct build *build;
    token *outers;           /* by TypeDef row */
    uint64_t *assembly_keys; /* by AssemblyRef row */
    int64_t allowance;       /* of name bytes */
};

static void split_arity(struct named_type *type)
{
    size_t mark = bytes_last_index(type->name, '`');
    uint64_t arity = 0;
    bool generic = bytes_to_number(bytes_skip(type->name, mark + 1), &arity) && arity <= MOST_ARITY;
    type->stem_size = (uint32_t)(generic ? mark : type->name.size);
    type->arity = generic ? (uint32_t)arity : 0;
}

/* The assembly only refines the identity, since types move between assemblies. */
static void identify(const struct type_reader *reader, struct named_type *type)
{
    for (uint8_t i = 0; !type->outer && i < PRIMITIVES && bytes_is(type->space, "System"); i++)
        if (primitives[i].name && bytes_is(type->name, primitives[i].name))
            type->primitive = i;
    struct identity outer = type->outer
                                ? type->outer->identity
                                : identity_refine(identity_of_text(type->space),
                                                  reader->assembly_keys[token_row(type->assembly)]);
    type->identity = type->primitive ? (struct identity){type->primitive, 0}
                                     : identity_join(outer, identity_of_name(type->name));
    type->spelled_size = (uint32_t)(type->name.size + 1 +
                                    (type->outer ? type->outer->spelled_size : type->space.size));
}

static bool read_type(struct type_reader *reader, token row, unsigned nesting)
{
    const struct metadata *metadata = reader->types->metadata;
    struct named_type *type = types_find(reader->types, row);
    if (!type || nesting >= LIMIT_OWNER_DEPTH / 2)
        return false;
    if (type->depth)
        return true;
    token scope = token_table(row) == TYPE_REF ? metadata_link(metadata, row, TYPE_REF_SCOPE)
                                               : reader->outers[token_row(row)];
    bool nested = token_table(scope) == token_table(row);
    if (nested ? !read_type(reader, scope, nesting + 1)
               : token_table(scope) == ASSEMBLY_REF && !metadata_has(metadata, scope))
        return false;
    type->row = row;
    type->entity = NO_ENTITY;
    type->outer = nested ? types_find(reader->types, scope) : NULL;
    type->name = metadata_string(metadata, row, TYPE_NAME);
    type->space = type->outer ? type->outer->space : metadata_string(metadata, row, TYPE_NAMESPACE);
    type->assembly = type->outer                          ? type->outer->assembly
                     : token_table(scope) == ASSEMBLY_REF ? scope
                                                          : 0;
    type->depth = type->outer ? type->outer->depth + 1 : 1;
    split_arity(type);
    identify(reader, type);
    reader->allowance -= type->spelled_size;
    return type->depth <= LIMIT_OWNER_DEPTH / 2 && reader->allowance > 0;
}

static bool read_all(struct type_reader *reader)
{
    const struct metadata *metadata = reader->types->metadata;
    for (uint32_t row = 1; row <= metadata->tables[ASSEMBLY_REF].count && reader->allowance > 0;
         row++) {
        struct bytes name =
            metadata_string(metadata, token_of(ASSEMBLY_REF, row), ASSEMBLY_REF_NAME);
        reader->assembly_keys[row] = hash_bytes(build_assembly_name(reader->build, name));
        reader->allowance -= (int64_t)name.size;
    }
    for (uint32_t row = 1; row <= metadata->tables[NESTED_CLASS].count; row++) {
        token inner = metadata_link(metadata, token_of(NESTED_CLASS, row), NESTED_INNER);
        if (metadata_has(metadata, inner))
            reader->outers[token_row(inner)] =
                metadata_link(metadata, token_of(NESTED_CLASS, row), NESTED_OUTER);
    }
    for (enum table_number table = TYPE_REF; table <= TYPE_DEF; table++)
        for (uint32_t row = 1; row <= metadata->tables[table].count; row++)
            if (!read_type(reader, token_of(table, row), 0))
                return false;
    return true;
}

bool types_read(struct types *types, const struct metadata *metadata, struct build *build,
                struct error *error)
{
    const struct metadata_table *tables = metadata->tables;
    types->metadata = metadata;
    types->references =
        arena_zeroed(build->arena, tables[TYPE_REF].count, sizeof(struct named_type));
    types->definitions =
        arena_zeroed(build->arena, tables[TYPE_DEF].count, sizeof(struct named_type));
    types->assemblies = arena_hold(build->arena, free,
                                   memory_none(tables[ASSEMBLY_REF].count + 1, sizeof(entity_id)));
    struct type_reader reader = {types, build,
                                 memory_zeroed(tables[TYPE_DEF].count + 1, sizeof(token)),
                                 memory_zeroed(tables[ASSEMBLY_REF].count + 1, sizeof(uint64_t)),
                                 (int64_t)metadata->pe->file.size * LIMIT_NAME_GROWTH};
    bool read = read_all(&reader);
    free(reader.outers);
    free(reader.assembly_keys);
    return read || error_set(error,
                             "its type table is damaged: a type is in no assembly, is nested "
                             "more than %d deep, or has a name out of all proportion",
                             LIMIT_OWNER_DEPTH / 2);
}

entity_id types_add_assembly(struct build *build, entity_id parent, struct bytes name,
                             struct bytes culture)
{
    if (culture.size)
        name = bytes_of(
            arena_format(build->arena, "%.*s [%.*s]", BYTES_PRINT(name), BYTES_PRINT(culture)));
    return build_assembly(build, parent, name, parent == NO_ENTITY ? 0 : ENTITY_IMPLIED);
}

entity_id types_assembly(const struct types *types, struct build *build, token assembly)
{
    entity_id *entity = &types->assemblies[token_row(assembly)];
    if (*entity == NO_ENTITY)
        *entity = types_add_assembly(
            build, NO_ENTITY, metadata_string(types->metadata, assembly, ASSEMBLY_REF_NAME),
            metadata_string(types->metadata, assembly, ASSEMBLY_REF_CULTURE));
    return *entity;
}

void types_write_arity(uint32_t arity, struct text *text)
{
    if (arity == 0)
        return;
    text_add_char(text, '<');
    text_repeat(text, ",", arity - 1);
    text_add_char(text, '>');
}

entity_id types_intern(struct build *build, entity_id parent, struct bytes name)
{
    struct named_type type = {.name = name};
    split_arity(&type);
    struct text label = {0};
    text_add(&label, bytes_take(name, type.stem_size));
    types_write_arity(type.arity, &label);
    struct entity entity = entity_named(parent, KIND_TYPE, text_bytes(&label));
    entity.flags = type.arity ? ENTITY_GENERIC : 0;
    entity_id id = build_intern(build, entity);
    text_free(&label);
    return id;
}

entity_id types_entity(const struct types *types, struct build *build, token row)
{
    struct named_type *type = types_find(types, row);
    if (!type || type->entity != NO_ENTITY)
        return type ? type->entity : NO_ENTITY;
    entity_id parent = type->outer ? types_entity(types, build, type->outer->row)
                                   : types_assembly(types, build, type->assembly);
    if (!type->outer && type->space.size)
        parent = build_intern(build, entity_named(parent, KIND_NAMESPACE, type->space));
    return type->entity = types_intern(build, parent, type->name);
}

entity_id types_primitive_entity(struct build *build, uint8_t primitive)
{
    entity_id assembly = build_assembly(build, NO_ENTITY, BYTES("System.Private.CoreLib"), 0);
    entity_id space = build_intern(build, entity_named(assembly, KIND_NAMESPACE, BYTES("System")));
    return build_intern(build,
                        entity_named(space, KIND_TYPE, bytes_of(primitives[primitive].name)));
}
