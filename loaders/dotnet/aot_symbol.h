/* The shapes of Native AOT's symbols and graph labels: a prefix that says what it is, around a
 * mangled type or method. */
#ifndef LOADERS_DOTNET_AOT_SYMBOL_H
#define LOADERS_DOTNET_AOT_SYMBOL_H

#include "model/base/text.h"
#include "model/build/identity.h"

/* How the labels of the nodes for reflection metadata begin. */
#define MODULE_LABEL "Reflectable module: "
#define TYPE_METADATA_LABEL "Type metadata: "
#define METHOD_METADATA_LABEL "Method metadata: "
#define FIELD_METADATA_LABEL "Field metadata: "

/* From .NET 11 an async method may have a second body,
 * Type<Arguments>__<AsyncCallable>Type__Method, and a stub whose symbol goes on with that of the
 * body that it resumes. */
#define ASYNC_BODY_TAG "<AsyncCallable>"
#define RESUME_PREFIX "Internal_CompilerGenerated__Module___<Resume>"

enum aot_form {
    AOT_PLAIN,    /* no prefix: a method, or something that is not managed at all */
    AOT_TYPE,     /* a type's MethodTable */
    AOT_ATTACHED, /* data or a stub that belongs to the type or method */
    AOT_LITERAL,
    AOT_COMPOUND, /* it serves several things, so it has no one owner */
};

struct aot_symbol {
    enum aot_form form;
    struct bytes subject;
    const char *what; /* for an attached or compound symbol */
};

struct aot_symbol aot_split(struct bytes symbol);

/* The same for a symbol as a linker has it. In Mach-O that has an underscore, which this takes off.
 */
struct aot_symbol aot_split_linked(struct bytes *symbol, bool underscored);

/* The mangled type in a MethodTable's symbol; empty for any other. */
struct bytes aot_type_in(struct bytes symbol);

/* For either of those, the method, less its type's arguments. Any other symbol stays as it is. */
struct bytes aot_async_method(struct bytes symbol);

/* A literal's text in quotes. The compiler keeps 30 characters, and only letters and digits. */
void aot_write_literal(struct bytes symbol, struct text *text);

/* A mangled managed name, less the numbers that the C# compiler made up and its overload suffix. */
struct identity identity_of_symbol(struct bytes symbol);

#endif
