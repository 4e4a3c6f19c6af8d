/* The named types of one metadata file, each read once. */
#ifndef LOADERS_DOTNET_TYPES_H
#define LOADERS_DOTNET_TYPES_H

#include "loaders/dotnet/metadata.h"
#include "model/build/build.h"

/* The signature bytes that stand for a whole type. */
enum { PRIMITIVES = 0x1d };

struct primitive {
    const char *name;    /* in System */
    const char *keyword; /* in C# */
    uint8_t size;        /* 0 if it depends on the target */
};

extern const struct primitive primitives[PRIMITIVES];

struct named_type {
    struct bytes space; /* the outermost type's */
    struct bytes name;  /* as stored: List`1 */
    const struct named_type *outer;
    struct identity identity;
    token row, assembly; /* the latter is an AssemblyRef, or 0 for this file's own */
    uint32_t stem_size;  /* of the name, less its arity */
    uint32_t arity;      /* its own, without the outer types' */
    uint32_t spelled_size;
    entity_id entity;
    uint8_t depth;     /* 1 for an outermost type; 0 until it has been read */
    uint8_t primitive; /* its signature byte, if it has one */
};

struct types {
    const struct metadata *metadata;
    struct named_type *references, *definitions;
    entity_id *assemblies; /* by AssemblyRef row; 0 is this file's own */
};

/* The memory is the build's. */
bool types_read(struct types *types, const struct metadata *metadata, struct build *build,
                struct error *error);

/* NULL unless the token is a TypeRef or TypeDef row. */
static inline struct named_type *types_find(const struct types *types, token type)
{
    enum table_number table = token_table(type);
    if ((table != TYPE_REF && table != TYPE_DEF) || !metadata_has(types->metadata, type))
        return NULL;
    return &(table == TYPE_REF ? types->references : types->definitions)[token_row(type) - 1];
}

/* These make the entity, and those above it, when first asked. */
entity_id types_assembly(const struct types *types, struct build *build, token assembly);
entity_id types_entity(const struct types *types, struct build *build, token row);
entity_id types_primitive_entity(struct build *build, uint8_t primitive);

/* The entity of a type, by its name as stored: List`1. */
entity_id types_intern(struct build *build, entity_id parent, struct bytes name);

/* Makes an assembly's entity. A satellite's is kept apart by its culture. */
entity_id types_add_assembly(struct build *build, entity_id parent, struct bytes name,
                             struct bytes culture);

/* Writes `<,>` for an arity of two, and nothing for none. */
void types_write_arity(uint32_t arity, struct text *text);

#endif
