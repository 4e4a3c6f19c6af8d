#include "loaders/symbols/mono_name.h"

#include "model/base/limits.h"

static const struct mono_keyword keywords[] = {
    {.word = "void", .type = "Void"},       {.word = "bool", .type = "Boolean"},
    {.word = "char", .type = "Char"},       {.word = "sbyte", .type = "SByte"},
    {.word = "byte", .type = "Byte"},       {.word = "int16", .type = "Int16"},
    {.word = "uint16", .type = "UInt16"},   {.word = "int", .type = "Int32"},
    {.word = "uint", .type = "UInt32"},     {.word = "long", .type = "Int64"},
    {.word = "ulong", .type = "UInt64"},    {.word = "single", .type = "Single"},
    {.word = "double", .type = "Double"},   {.word = "intptr", .type = "IntPtr"},
    {.word = "uintptr", .type = "UIntPtr"}, {.word = "string", .type = "String"},
    {.word = "object", .type = "Object"},   {.word = "typedbyref", .type = "TypedReference"},
};

const struct mono_keyword *mono_keyword_of_word(struct bytes word)
{
    for (size_t i = 0; i < COUNT_OF(keywords) && is_lower(bytes_peek(word, 0)); i++)
        if (bytes_is(word, keywords[i].word))
            return &keywords[i];
    return NULL;
}

const struct mono_keyword *mono_keyword_of_type(struct bytes type)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (bytes_is(type, keywords[i].type))
            return &keywords[i];
    return NULL;
}

bool mono_read_shared(struct bytes *rest, struct text *list, enum role *role)
{
    static const char *const by_value[] = {
        "INST", "INT",   "BYTE",  "BOOL",   "CHAR",    "LONG",   "INT16",  "UINT16",
        "UINT", "ULONG", "SBYTE", "INTPTR", "UINTPTR", "SINGLE", "DOUBLE", NULL};
    struct bytes after = *rest;
    struct bytes parameter = bytes_split(&after, '_');
    struct bytes mark = bytes_before(after, '_');
    enum role sharing = bytes_is(mark, "GSHAREDVT")       ? ROLE_GSHAREDVT
                        : bytes_is(mark, "REF")           ? ROLE_REF_SHARED
                        : bytes_match_any(mark, by_value) ? ROLE_VALUE_SHARED
                                                          : ROLE_PLAIN_METHOD;
    if (sharing == ROLE_PLAIN_METHOD || parameter.size == 0)
        return false;
    *role = sharing > *role ? sharing : *role;
    text_add(list, bytes_take(*rest, parameter.size + 1 + mark.size));
    text_add_char(list, LIST_END);
    *rest = bytes_skip(after, mark.size);
    return true;
}

void mono_read_arrays(struct bytes *rest, struct managed_name *argument)
{
    while (bytes_has_prefix(*rest, "___") || bytes_is(*rest, "__")) {
        *rest = bytes_skip(*rest, 2);
        text_add_string(&argument->suffix, "[]");
    }
}

enum { MOST_ARGUMENTS = 32 };

struct reader {
    const struct lexicon *lexicon;
    const struct build *known;
    struct bytes image;
    enum role role;
    unsigned depth;
    struct bytes arguments[MOST_ARGUMENTS]; /* the type's and the method's, still mangled */
    uint32_t argument_count;
};

static uint32_t type_arity(const struct build *known, entity_id type)
{
    uint32_t arity = 0;
    for (; type != NO_ENTITY && build_entity(known, type)->kind == KIND_TYPE;
         type = build_entity(known, type)->parent)
        arity += lexicon_arity(build_entity(known, type));
    return arity;
}

/* The types that `text` may begin with. A keyword stands for its type in System. */
static void match_types(const struct reader *reader, struct bytes text, struct matches *matches)
{
    const struct mono_keyword *keyword = mono_keyword_of_word(bytes_before(text, '_'));
    if (!keyword) {
        lexicon_match(reader->lexicon, NO_ENTITY, text, matches);
        return;
    }
    struct text spelled = {0};
    text_add_string(&spelled, "System_");
    text_add_string(&spelled, keyword->type);
    text_add(&spelled, bytes_take(bytes_skip(text, strlen(keyword->word)), 256));
    lexicon_match(reader->lexicon, NO_ENTITY, text_bytes(&spelled), matches);
    for (uint32_t i = 0; i < matches->count; i++)
        matches->at[i].size -=
            (uint32_t)(strlen("System_") + strlen(keyword->type) - strlen(keyword->word));
    text_free(&spelled);
}

static bool read_arguments(struct reader *reader, struct bytes *rest, uint32_t count,
                           struct text *list);

static bool read_argument(struct reader *reader, struct bytes *rest, struct text *list)
{
    struct managed_name argument = {0};
    if (mono_read_shared(rest, list, &reader->role)) {
        mono_read_arrays(rest, &argument);
        list->size--;
        text_add(list, text_bytes(&argument.suffix));
        text_add_char(list, LIST_END);
        managed_name_free(&argument);
        return true;
    }
    const struct mono_keyword *keyword = mono_keyword_of_word(bytes_before(*rest, '_'));
    struct matches matches = {0};
    if (!keyword)
        match_types(reader, *rest, &matches);
    bool read = keyword || matches.count;
    if (keyword) {
        managed_name_primitive(&argument, keyword->type);
        bytes_strip_prefix(rest, keyword->word);
    } else if (read) {
        struct match type = matches.at[matches.count - 1];
        managed_name_take(&argument, reader->known, type.entity);
        *rest = bytes_skip(*rest, type.size);
        read = read_arguments(reader, rest, type_arity(reader->known, type.entity),
                              &argument.type_arguments);
    }
    mono_read_arrays(rest, &argument);
    managed_name_write_argument(&argument, list);
    managed_name_free(&argument);
    return read;
}

static bool read_arguments(struct reader *reader, struct bytes *rest, uint32_t count,
                           struct text *list)
{
    bool read = ++reader->depth <= LIMIT_SIGNATURE_DEPTH;
    for (; read && count > 0; count--) {
        struct bytes start = bytes_skip(*rest, 1);
        read = bytes_strip_prefix(rest, "_") && read_argument(reader, rest, list);
        if (read && reader->depth == 1 && reader->argument_count < MOST_ARGUMENTS)
            reader->arguments[reader->argument_count++] =
                bytes_take(start, start.size - rest->size);
    }
    reader->depth--;
    return read;
}

/* The length of the argument that `mangled` begins with, or 0. */
static size_t argument_at(const struct reader *reader, struct bytes mangled)
{
    size_t longest = 0;
    for (uint32_t i = 0; i < reader->argument_count; i++) {
        struct bytes argument = reader->arguments[i];
        if (argument.size > longest && bytes_has_prefix_bytes(mangled, argument) &&
            !is_alphanumeric(bytes_peek(mangled, argument.size)))
            longest = argument.size;
    }
    return longest;
}

/* How far the parameters in a method's label agree with the symbol's, where each generic parameter
 * is one of the arguments. To agree to the end is best. */
static size_t score_parameters(const struct reader *reader, struct bytes label,
                               struct bytes mangled, struct text *scratch)
{
    struct bytes parameters = bytes_skip(label, name_without_parameters(label).size + 1);
    struct bytes rest = mangled;
    while (parameters.size > 1) {
        size_t size = 0;
        while (size < parameters.size && !strchr(",<>[]&*) ", parameters.at[size]))
            size++;
        struct bytes type = bytes_take(parameters, size ? size : 1);
        parameters = bytes_skip(parameters, type.size);
        struct bytes in_system = type;
        const struct mono_keyword *keyword =
            bytes_strip_prefix(&in_system, "System.") ? mono_keyword_of_type(in_system) : NULL;
        scratch->size = 0;
        lexicon_mangle_mono(keyword ? bytes_of(keyword->word) : type, scratch);
        size_t argument = size && !bytes_has(type, '.') ? argument_at(reader, rest) : 0;
        if (!argument && !bytes_has_prefix_bytes(rest, text_bytes(scratch)))
            return 2 * (mangled.size - rest.size);
        rest = bytes_skip(rest, argument ? argument : scratch->size);
    }
    return 2 * (mangled.size - rest.size) + 1;
}

/* Picks among a method's overloads by its generic arity and parameters. */
static void read_method(struct reader *reader, const struct reference *reference,
                        struct match first, struct bytes rest, struct managed_name *name)
{
    enum { MOST_OVERLOADS = 256 };
    struct text arguments = {0};
    struct text scratch = {0};
    enum role of_type = reader->role;
    enum role best_role = of_type;
    uint32_t type_arguments = reader->argument_count;
    size_t best = 0;
    entity_id method = first.entity;
    for (unsigned tried = 0; method != NO_ENTITY && tried < MOST_OVERLOADS;
         method = reader->lexicon->homonyms[method], tried++) {
        struct bytes parameters = bytes_skip(rest, first.size);
        arguments.size = 0;
        reader->role = of_type;
        reader->argument_count = type_arguments;
        bool read = read_arguments(reader, &parameters,
                                   lexicon_arity(build_entity(reader->known, method)), &arguments);
        bytes_strip_prefix(&parameters, "_");
        item_id item = (item_id)map_get(&reference->items, hash_join(0, method));
        size_t score = 1 + read;
        if (read && item != NO_ITEM)
            score += score_parameters(reader, item_symbol(build_item(reader->known, item)),
                                      parameters, &scratch);
        if (score < best)
            continue;
        best = score;
        best_role = reader->role;
        name->member.size = name->method_arguments.size = 0;
        text_add(&name->member, entity_text(build_entity(reader->known, method)));
        text_add(&name->method_arguments, read ? text_bytes(&arguments) : BYTES(""));
    }
    reader->role = best_role;
    text_free(&arguments);
    text_free(&scratch);
}

/* Reads what follows a type: its arguments and one of its methods. If the arguments cannot be
 * read, it looks further on for the method. */
static bool read_after_type(struct reader *reader, const struct reference *reference,
                            entity_id type, struct bytes rest, struct managed_name *name)
{
    enum { FURTHEST = 1024 };
    uint32_t arity = type_arity(reader->known, type);
    struct bytes start = rest;
    struct matches methods = {0};
    reader->role = ROLE_PLAIN_METHOD;
    reader->argument_count = 0;
    name->type_arguments.size = 0;
    if (read_arguments(reader, &rest, arity, &name->type_arguments) &&
        bytes_strip_prefix(&rest, "_"))
        lexicon_match(reader->lexicon, type, rest, &methods);
    for (size_t at = 2; arity && methods.count == 0 && at < start.size && at < FURTHEST; at++) {
        if (start.at[at] != '_')
            continue;
        rest = bytes_skip(start, at + 1);
        lexicon_match(reader->lexicon, type, rest, &methods);
        name->type_arguments.size = 0;
        text_add(&name->type_arguments, bytes_skip(bytes_take(start, at), 1));
        text_add_char(&name->type_arguments, LIST_END);
    }
    if (methods.count == 0)
        return false;
    managed_name_take(name, reader->known, type);
    read_method(reader, reference, methods.at[methods.count - 1], rest, name);
    return true;
}

static bool is_in_image(const struct reader *reader, entity_id type)
{
    entity_id assembly = build_ancestor(reader->known, type, KIND_ASSEMBLY);
    return assembly != NO_ENTITY &&
           bytes_equal(entity_text(build_entity(reader->known, assembly)), reader->image);
}

bool mono_name_look_up(const struct reference *reference, struct bytes image, struct bytes mangled,
                       struct managed_name *name, enum role *role)
{
    enum { MOST_HOMONYMS = 512 };
    struct reader reader = {
        .lexicon = reference->lexicons[MANGLING_MONO], .known = reference->known, .image = image};
    struct matches types;
    match_types(&reader, mangled, &types);
    bool found = false;
    /* The longest type first, and of several with one name, the image's own. */
    for (uint32_t turn = 0; !found && turn < 2 * types.count; turn++) {
        struct match match = types.at[types.count - 1 - turn / 2];
        entity_id type = match.entity;
        for (unsigned tried = 0; !found && type != NO_ENTITY && tried < MOST_HOMONYMS;
             type = reader.lexicon->homonyms[type], tried++)
            found =
                is_in_image(&reader, type) == (turn % 2 == 0) &&
                read_after_type(&reader, reference, type, bytes_skip(mangled, match.size), name);
    }
    bool instantiated = name->type_arguments.size || name->method_arguments.size;
    *role = reader.role == ROLE_PLAIN_METHOD && instantiated ? ROLE_EXACT_INSTANCE : reader.role;
    return found;
}
