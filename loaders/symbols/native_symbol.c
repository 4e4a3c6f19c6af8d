#include "loaders/symbols/native_symbol.h"

#include "loaders/symbols/apple_symbol.h"
#include "model/base/limits.h"
#include "model/build/name_tokens.h"

/* The C++ runtime's demangler, which has no header for C. */
char *cxa_demangle(const char *name, char *buffer, size_t *size, int *status) __asm__(
#ifdef __APPLE__
    "_"
#endif
    "__cxa_demangle");

struct bytes native_symbol_demangle(struct bytes symbol, bool underscored, struct arena *arena)
{
    enum { LONGEST = 2048 };
    struct bytes mangled = bytes_skip(symbol, underscored);
    if (!bytes_has_prefix(mangled, "_Z") || mangled.size > LONGEST)
        return symbol;
    int status = 0;
    char *readable = cxa_demangle(arena_copy(arena, mangled).at, NULL, NULL, &status);
    if (readable)
        symbol = arena_copy(arena, bytes_take(bytes_of(readable), LIMIT_NAME_SIZE));
    free(readable);
    return symbol;
}

/* Where the next `separator` is, outside brackets and before any parameter list or operator. */
static size_t find_outside(struct bytes name, const char *separator)
{
    struct name_scanner scanner = {.rest = name};
    EACH_TOKEN(part, scanner) {
        struct bytes rest = bytes_skip(name, (size_t)(part.text.at - name.at));
        if (part.depth == 0 && bytes_has_prefix(rest, separator))
            return name.size - rest.size;
        if (part.depth == 0 &&
            (bytes_has_prefix(rest, "operator") ||
             (name_token_is(part, '(') && !bytes_has_prefix(rest, "(anonymous"))))
            break;
    }
    return name.size;
}

/* Such a symbol has its class's name in it already. */
static entity_id define_in_class(struct build *build, entity_id parent, struct bytes class_name,
                                 struct bytes symbol)
{
    struct entity member = entity_named(
        build_intern(build, entity_named(parent, KIND_NAMESPACE, class_name)), KIND_SYMBOL, symbol);
    member.flags = ENTITY_UNQUALIFIED;
    return build_intern(build, member);
}

entity_id native_symbol_define(struct build *build, entity_id parent, struct bytes symbol)
{
    static const char *const belongings[] = {"vtable for ", "typeinfo for ", "typeinfo name for ",
                                             "VTT for "};
    struct bytes class_name = apple_symbol_class(symbol);
    if (class_name.size)
        return define_in_class(build, parent, class_name, symbol);
    struct bytes name = symbol;
    struct bytes leaf = {0};
    for (size_t i = 0; i < COUNT_OF(belongings); i++)
        if (bytes_strip_prefix(&name, belongings[i]))
            leaf = bytes_of(arena_format(build->arena, "{%.*s}",
                                         (int)(strlen(belongings[i]) - strlen(" for ")),
                                         belongings[i]));
    /* A template's return type, or words such as "guard variable for", come before its scopes. */
    for (size_t space; leaf.size == 0 && (space = find_outside(name, " ")) < name.size;)
        name = bytes_skip(name, space + 1);
    for (size_t end; (end = find_outside(name, "::")) < name.size || (leaf.size && name.size);) {
        parent = build_intern(build, entity_named(parent, KIND_NAMESPACE, bytes_take(name, end)));
        name = bytes_skip(name, end + 2);
    }
    struct entity entity = entity_named(parent, KIND_SYMBOL,
                                        leaf.size   ? leaf
                                        : name.size ? name
                                                    : symbol);
    entity_identify(&entity, apple_symbol_identity(entity_text(&entity)));
    return build_intern(build, entity);
}
