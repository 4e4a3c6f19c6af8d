/* The part of mono_name.h that works with no assemblies, from the words alone. */
#include "loaders/dotnet/types.h"
#include "loaders/symbols/mono_name.h"
#include "model/base/limits.h"

struct guess {
    struct bytes root; /* the first word of the image's name */
    enum role role;
    unsigned depth;
};

static struct bytes next_word(struct bytes rest)
{
    return bytes_peek(rest, 0) == '_' ? bytes_before(bytes_skip(rest, 1), '_') : BYTES("");
}

static struct bytes after_word(struct bytes rest)
{
    return bytes_skip(rest, next_word(rest).size + 1);
}

static bool is_namespace_word(struct bytes word)
{
    static const char *const words[] = {"Buffers",
                                        "Binary",
                                        "CodeAnalysis",
                                        "Collections",
                                        "CompilerServices",
                                        "ComponentModel",
                                        "Concurrent",
                                        "Configuration",
                                        "Cryptography",
                                        "Data",
                                        "Diagnostics",
                                        "Emit",
                                        "Encodings",
                                        "ExceptionServices",
                                        "Expressions",
                                        "Extensions",
                                        "Formatters",
                                        "Generic",
                                        "Globalization",
                                        "Http",
                                        "Immutable",
                                        "InteropServices",
                                        "Intrinsics",
                                        "IO",
                                        "JavaScript",
                                        "Json",
                                        "Linq",
                                        "Loader",
                                        "Marshalling",
                                        "Messaging",
                                        "Metadata",
                                        "Net",
                                        "Numerics",
                                        "ObjectModel",
                                        "Permissions",
                                        "Policy",
                                        "Principal",
                                        "Reflection",
                                        "RegularExpressions",
                                        "Remoting",
                                        "Resources",
                                        "Runtime",
                                        "SafeHandles",
                                        "Security",
                                        "Serialization",
                                        "Sockets",
                                        "Sources",
                                        "Specialized",
                                        "Tasks",
                                        "Text",
                                        "Threading",
                                        "Tracing",
                                        "Unicode",
                                        "Versioning",
                                        "Wasm",
                                        "Win32",
                                        "Xml",
                                        NULL};
    return bytes_match_any(word, words);
}

static bool is_root(const struct guess *guess, struct bytes word)
{
    static const char *const roots[] = {"System", "Microsoft", "Mono", "Internal", NULL};
    return bytes_match_any(word, roots) || (word.size && bytes_equal(word, guess->root));
}

/* Whether a type, and so a parameter or an argument, begins after the `_` that `rest` starts with.
 */
static bool starts_type(const struct guess *guess, struct bytes rest)
{
    struct text ignored = {0};
    enum role role = ROLE_PLAIN_METHOD;
    struct bytes after = bytes_skip(rest, 1);
    bool starts = is_root(guess, next_word(rest)) || mono_keyword_of_word(next_word(rest)) ||
                  mono_read_shared(&after, &ignored, &role);
    text_free(&ignored);
    return starts;
}

/* Reads the namespace, which may begin like the image's name, and leaves `rest` at a `_`. A name
 * with no namespace is left whole. */
static bool read_namespace(const struct guess *guess, struct bytes image, struct bytes *rest,
                           struct text *space)
{
    struct bytes first = bytes_before(*rest, '_');
    if (!is_root(guess, first))
        return false;
    text_add(space, first);
    *rest = bytes_skip(*rest, first.size);
    bool follows_image = bytes_equal(bytes_split(&image, '.'), first);
    for (struct bytes word; (word = next_word(*rest)).size && next_word(after_word(*rest)).size;) {
        follows_image = follows_image && bytes_equal(bytes_split(&image, '.'), word);
        if ((!follows_image && !is_namespace_word(word)) ||
            is_digit(next_word(after_word(*rest)).at[0]))
            break;
        text_add_char(space, '.');
        text_add(space, word);
        *rest = after_word(*rest);
    }
    return true;
}

/* Reads a type's word and the arity after it, and returns that. */
static uint32_t read_type_word(struct bytes *rest, struct managed_name *name, bool at_separator)
{
    struct bytes word = at_separator ? next_word(*rest) : bytes_before(*rest, '_');
    *rest = bytes_skip(*rest, word.size + at_separator);
    uint64_t arity = 0;
    if (next_word(*rest).size <= 2 && bytes_to_number(next_word(*rest), &arity))
        *rest = after_word(*rest);
    else
        arity = 0;
    text_add(&name->types, word);
    types_write_arity((uint32_t)arity, &name->types);
    text_add_char(&name->types, LIST_END);
    return (uint32_t)arity;
}

static uint32_t read_outer_type(struct guess *guess, struct bytes image, struct bytes *rest,
                                struct managed_name *name)
{
    const struct mono_keyword *keyword = mono_keyword_of_word(bytes_before(*rest, '_'));
    if (!keyword)
        return read_type_word(rest, name, read_namespace(guess, image, rest, &name->space));
    managed_name_primitive(name, keyword->type);
    name->assembly.size = 0;
    bytes_strip_prefix(rest, keyword->word);
    return 0;
}

static void read_arguments(struct guess *guess, struct bytes *rest, uint32_t count,
                           struct text *list)
{
    for (guess->depth++;
         count > 0 && guess->depth < LIMIT_SIGNATURE_DEPTH && bytes_strip_prefix(rest, "_");
         count--) {
        struct managed_name argument = {0};
        bool shared = mono_read_shared(rest, list, &guess->role);
        if (!shared)
            read_arguments(guess, rest, read_outer_type(guess, BYTES(""), rest, &argument),
                           &argument.type_arguments);
        mono_read_arrays(rest, &argument);
        if (!shared)
            managed_name_write_argument(&argument, list);
        managed_name_free(&argument);
    }
    guess->depth--;
}

static bool starts_method(const struct guess *guess, struct bytes rest)
{
    static const char *const accessors[] = {"get", "set", "op", "add", "remove", "", NULL};
    struct bytes after = after_word(rest);
    return bytes_match_any(next_word(rest), accessors) || after.size == 0 ||
           starts_type(guess, rest) || starts_type(guess, after) ||
           (next_word(after).size == 0 && !bytes_has_prefix(after, "__ctor") &&
            !bytes_has_prefix(after, "__cctor"));
}

/* The method runs up to the first parameter. One that is named after an interface has types in its
 * name, so it takes all that is left. */
static void read_method(struct guess *guess, struct bytes rest, struct managed_name *name)
{
    struct bytes end = starts_type(guess, rest) ? bytes_skip(rest, rest.size) : after_word(rest);
    while (end.size && !starts_type(guess, end))
        end = after_word(end);
    struct bytes method = bytes_skip(bytes_take(rest, rest.size - end.size), 1);
    if (bytes_is(method, "_ctor") || bytes_is(method, "_cctor"))
        text_add_string(&name->member, bytes_strip_prefix(&method, "_") ? "." : "");
    text_add(&name->member, method);
    /* Shared arguments right after the name are the method's own, unless its type has some. */
    uint32_t arity = 0;
    while (name->type_arguments.size == 0 && bytes_strip_prefix(&end, "_")) {
        struct text argument = {0};
        bool fresh = mono_read_shared(&end, &argument, &guess->role) &&
                     bytes_find(text_bytes(&name->method_arguments), text_bytes(&argument)) ==
                         name->method_arguments.size;
        text_add(&name->method_arguments, fresh ? text_bytes(&argument) : BYTES(""));
        text_free(&argument);
        if (!fresh || ++arity == LIMIT_SIGNATURE_DEPTH)
            break;
    }
    types_write_arity(arity, &name->member);
}

bool mono_name_guess(struct bytes image, struct bytes mangled, struct managed_name *name,
                     enum role *role)
{
    struct guess guess = {bytes_before(image, '.'), ROLE_PLAIN_METHOD, 0};
    name->guessed = true;
    uint32_t arity = read_outer_type(&guess, image, &mangled, name);
    for (unsigned depth = 0; mangled.size && depth < LIMIT_OWNER_DEPTH / 2; depth++) {
        if (arity ? starts_type(&guess, mangled) || next_word(mangled).size == 0
                  : starts_method(&guess, mangled))
            break;
        arity += read_type_word(&mangled, name, true);
    }
    read_arguments(&guess, &mangled, arity, &name->type_arguments);
    read_method(&guess, mangled, name);
    *role = guess.role == ROLE_PLAIN_METHOD && arity ? ROLE_EXACT_INSTANCE : guess.role;
    return name->member.size > 0 && name->types.size > 1;
}
