/* Writes signatures as text: as C# would, or as the trimmer's log does. A signature must have
 * passed signature_digest first. */
#ifndef LOADERS_DOTNET_SPELLING_H
#define LOADERS_DOTNET_SPELLING_H

#include "loaders/dotnet/signature.h"

enum spelling_style {
    SPELL_QUALIFIED,    /* System.Collections.Generic.List<Shop.Item> */
    SPELL_NO_NAMESPACE, /* List<Shop.Item> */
    SPELL_BARE,         /* List<Item>, and no outer types either */
    SPELL_TRIMMER,      /* System.Collections.Generic.List`1<Shop.Item> */
};

/* What stands for the generic parameters of a type or a method. */
struct generics {
    uint32_t count;
    struct cursor arguments; /* in an instantiation: `count` types */
    token first_name;        /* in an assembly: the first of `count` GenericParam rows */
};

/* The arguments in a TypeSpec or a MethodSpec row. A type that is no instantiation has none. */
struct generics generics_of_type(const struct types *types, token type);
struct generics generics_of_method(const struct metadata *metadata, token method);

struct spelling {
    const struct types *types;
    struct generics of_type, of_method;
    struct text *text;
    size_t limit; /* once the text is this long, generic parameters are only numbered */
};

struct spelling spelling_start(const struct types *types, struct text *text);

void spell_named(const struct spelling *spelling, const struct named_type *type,
                 enum spelling_style style);
void spell_type(const struct spelling *spelling, struct cursor *cursor, enum spelling_style style);

/* Writes a type by its TypeRef, TypeDef or TypeSpec row. */
void spell_row(const struct spelling *spelling, token type, enum spelling_style style);

/* `count` types, between two characters. */
void spell_list(const struct spelling *spelling, struct cursor *cursor, uint32_t count,
                const char *brackets, enum spelling_style style);

/* Name<,>(parameters), or with the method's arguments if it has them. */
void spell_method(const struct spelling *spelling, struct bytes name, struct cursor signature);

#endif
