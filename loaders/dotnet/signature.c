#include "loaders/dotnet/signature.h"

#include "model/base/limits.h"

static const struct named_type *read_named(const struct types *types, struct cursor *cursor)
{
    static const enum table_number tables[] = {TYPE_DEF, TYPE_REF, TYPE_SPEC, TYPE_SPEC};
    uint32_t coded = cursor_compressed(cursor);
    return types_find(types, token_of(tables[coded & 3], coded >> 2));
}

struct element signature_read_method(struct cursor *cursor)
{
    enum { GENERIC = 0x10 };
    struct element element = {.form = ELEMENT_FUNCTION, .convention = cursor_u8(cursor)};
    element.number = element.convention & GENERIC ? cursor_compressed(cursor) : 0;
    element.children = cursor_compressed(cursor) + 1;
    if (element.number > UINT16_MAX)
        cursor_fail(cursor);
    return cursor->failed ? (struct element){0} : element;
}

struct element signature_read_element(const struct types *types, struct cursor *cursor)
{
    struct element element = {.form = cursor_u8(cursor)};
    bool valid = true;
    switch (element.form) {
    case ELEMENT_INSTANCE:
        cursor_u8(cursor);
        element.type = read_named(types, cursor);
        element.children = cursor_compressed(cursor);
        valid = element.type != NULL;
        break;
    case ELEMENT_VALUE:
    case ELEMENT_CLASS:
        element.type = read_named(types, cursor);
        valid = element.type != NULL;
        break;
    case ELEMENT_REQUIRED:
    case ELEMENT_OPTIONAL:
        element.type = read_named(types, cursor);
        element.children = 1;
        break;
    case ELEMENT_POINTER:
    case ELEMENT_BYREF:
    case ELEMENT_VECTOR:
    case ELEMENT_ARRAY:
        element.children = 1;
        break;
    case ELEMENT_TYPE_PARAMETER:
    case ELEMENT_METHOD_PARAMETER:
        element.number = cursor_compressed(cursor);
        break;
    case ELEMENT_FUNCTION:
        return signature_read_method(cursor);
    default:
        valid = element.form < PRIMITIVES && primitives[element.form].name;
    }
    if (!valid)
        cursor_fail(cursor);
    return cursor->failed ? (struct element){0} : element;
}

uint32_t signature_read_rank(struct cursor *cursor)
{
    enum { MOST_RANK = 32 };
    uint32_t rank = cursor_compressed(cursor);
    for (int list = 0; list < 2; list++)
        for (uint32_t count = cursor_compressed(cursor); count > 0 && !cursor->failed; count--)
            cursor_compressed(cursor);
    if (rank == 0 || rank > MOST_RANK)
        cursor_fail(cursor);
    return cursor->failed ? 1 : rank;
}

static void visit_types(const struct types *types, struct cursor *cursor, uint32_t count,
                        unsigned depth, struct type_visitor visitor)
{
    enum { SENTINEL = 0x41, PINNED = 0x45 };
    if (depth > LIMIT_SIGNATURE_DEPTH)
        cursor_fail(cursor);
    for (; count > 0 && !cursor->failed; count--) {
        if (bytes_peek(cursor->rest, 0) == SENTINEL || bytes_peek(cursor->rest, 0) == PINNED)
            cursor_u8(cursor);
        struct element element = signature_read_element(types, cursor);
        if (element.type)
            visitor.visit(visitor.context, element.type->row);
        if (element.children)
            visit_types(types, cursor, element.children, depth + 1, visitor);
        if (element.form == ELEMENT_ARRAY)
            signature_read_rank(cursor);
    }
}

void signature_visit_types(const struct types *types, struct cursor *cursor, uint32_t count,
                           struct type_visitor visitor)
{
    visit_types(types, cursor, count, 0, visitor);
}

static void digest_element(const struct element *element, struct digest *digest)
{
    enum { KEYWORD_SIZE = 8 };
    /* A type is the same whether it is written as a class, a value or one byte. */
    bool only_named = element->form == ELEMENT_CLASS || element->form == ELEMENT_VALUE;
    struct identity own = element->type ? element->type->identity : (struct identity){0};
    if (!only_named)
        own.key += element->form | (uint64_t)element->convention << 8 |
                   (uint64_t)element->number << 16 | (uint64_t)element->children << 40;
    digest->identity = identity_join(digest->identity, own);
    digest->spelled_size += element->type ? element->type->spelled_size : KEYWORD_SIZE;
}

static void digest_types(const struct types *types, struct cursor *cursor, uint32_t count,
                         unsigned depth, struct digest *digest)
{
    if (depth > LIMIT_SIGNATURE_DEPTH)
        cursor_fail(cursor);
    for (; count > 0 && !cursor->failed; count--) {
        struct element element = signature_read_element(types, cursor);
        digest_element(&element, digest);
        if (element.children)
            digest_types(types, cursor, element.children, depth + 1, digest);
        if (element.form == ELEMENT_ARRAY)
            digest->identity = identity_with(digest->identity, signature_read_rank(cursor));
    }
}

void signature_digest(const struct types *types, struct cursor *cursor, uint32_t count,
                      struct digest *digest)
{
    digest_types(types, cursor, count, 0, digest);
}

uint32_t signature_digest_method(const struct types *types, struct cursor *cursor,
                                 struct digest *digest)
{
    struct element method = signature_read_method(cursor);
    digest_element(&method, digest);
    digest->spelled_size += method.number;
    signature_digest(types, cursor, method.children, digest);
    return method.number;
}
