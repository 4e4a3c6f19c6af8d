/* Reads type and method signatures. A signature names other types only by TypeRef or TypeDef, so
 * it cannot refer to itself, and walking it costs no more than its size. */
#ifndef LOADERS_DOTNET_SIGNATURE_H
#define LOADERS_DOTNET_SIGNATURE_H

#include "loaders/dotnet/types.h"

enum element_form {
    ELEMENT_POINTER = 0x0f,
    ELEMENT_BYREF = 0x10,
    ELEMENT_VALUE = 0x11,
    ELEMENT_CLASS = 0x12,
    ELEMENT_TYPE_PARAMETER = 0x13,
    ELEMENT_ARRAY = 0x14,
    ELEMENT_INSTANCE = 0x15,
    ELEMENT_FUNCTION = 0x1b,
    ELEMENT_VECTOR = 0x1d,
    ELEMENT_METHOD_PARAMETER = 0x1e,
    ELEMENT_REQUIRED = 0x1f,
    ELEMENT_OPTIONAL = 0x20,
};

/* The first byte of a field's signature, which no method's has. */
enum { FIELD_MARK = 6 };

/* One node of a type. Its children follow it; after an array's comes signature_read_rank. */
struct element {
    uint8_t form;                  /* an element_form or a primitive; 0 if the cursor has failed */
    uint8_t convention;            /* of a function */
    uint32_t number;               /* a parameter's index, or a function's generic arity */
    uint32_t children;             /* a function's are its result, then its parameters */
    const struct named_type *type; /* of a class, value, instance or modifier */
};

struct element signature_read_element(const struct types *types, struct cursor *cursor);

/* The start of a method's signature, as a function element. */
struct element signature_read_method(struct cursor *cursor);
uint32_t signature_read_rank(struct cursor *cursor);

struct type_visitor {
    void (*visit)(void *context, token type);
    void *context;
};

/* Passes over `count` types, and gives the visitor each TypeRef or TypeDef row that they name.
 * Nesting beyond the limit fails. */
void signature_visit_types(const struct types *types, struct cursor *cursor, uint32_t count,
                           struct type_visitor visitor);

/* What a walk over part of a signature has found. */
struct digest {
    struct identity identity;
    uint64_t spelled_size; /* roughly */
};

/* Passes over `count` types and adds them to the digest. Nesting beyond the limit fails. */
void signature_digest(const struct types *types, struct cursor *cursor, uint32_t count,
                      struct digest *digest);

/* A whole method signature. Returns its generic arity. */
uint32_t signature_digest_method(const struct types *types, struct cursor *cursor,
                                 struct digest *digest);

#endif
