#include "loaders/symbols/aot_name.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/types.h"
#include "model/base/limits.h"
#include "model/build/name_tokens.h"

struct reader {
    const struct lexicon *lexicon;
    const struct build *known;
    struct bytes rest;
    unsigned depth;
};

static const struct short_name {
    const char *mangled, *type;
} short_names[] = {
    {"Object", "Object"},
    {"String", "String"},
    {"Bool", "Boolean"},
    {"Char", "Char"},
    {"Int8", "SByte"},
    {"UInt8", "Byte"},
    {"Int16", "Int16"},
    {"UInt16", "UInt16"},
    {"Int32", "Int32"},
    {"UInt32", "UInt32"},
    {"Int64", "Int64"},
    {"UInt64", "UInt64"},
    {"IntPtr", "IntPtr"},
    {"UIntPtr", "UIntPtr"},
    {"Single", "Single"},
    {"Double", "Double"},
    {"System___Canon", "__Canon"},
    {"S_P_CoreLib_System_Void", "Void"},
};

/* Whether a type's name can end where `rest` begins. */
static bool ends_type(struct bytes rest)
{
    return rest.size == 0 || strchr("<>,", rest.at[0]) || bytes_has_prefix(rest, "__");
}

static const struct short_name *short_name_at(struct bytes text)
{
    for (const struct short_name *name = short_names; name < short_names + COUNT_OF(short_names);
         name++) {
        struct bytes rest = text;
        if (bytes_strip_prefix(&rest, name->mangled) && ends_type(rest))
            return name;
    }
    return NULL;
}

/* The length of the assembly that a name begins with, if its shape shows that: the namespace
 * repeats its first word or is one of the framework's, or a generated type follows. */
static size_t evident_assembly(struct bytes mangled)
{
    static const char *const roots[] = {"System", "Microsoft", NULL};
    static const char *const private_roots[] = {"Internal", "Interop", "MS", "", NULL};
    static const char *const generated[] = {"_Module_*", "_PrivateImplementationDetails_*", NULL};
    struct bytes rest = bytes_before(mangled, '<');
    struct bytes first = bytes_split(&rest, '_');
    bool is_private = bytes_has_prefix(mangled, "S_P_");
    if (is_private)
        rest = bytes_skip(rest, bytes_index(bytes_skip(rest, 2), '_') + 3);
    while (rest.size && first.size) {
        size_t size = (size_t)(rest.at - mangled.at) - 1;
        if (bytes_match_any(rest, generated))
            return size;
        struct bytes word = bytes_split(&rest, '_');
        if (bytes_equal(word, first) || bytes_match_any(word, roots) ||
            (is_private && bytes_match_any(word, private_roots)))
            return size;
        if (word.size == 0)
            break;
    }
    return 0;
}

static void add_dotted(struct bytes words, struct text *text)
{
    for (size_t i = 0; i < words.size; i++)
        text_add_char(text, (char)(words.at[i] == '_' ? '.' : words.at[i]));
}

static void write_assembly(struct bytes mangled, struct text *text)
{
    text_add_string(text, bytes_strip_prefix(&mangled, "S_P_") ? "System.Private." : "");
    add_dotted(mangled, text);
}

static void add_type(struct managed_name *name, const char *before, struct bytes middle,
                     const char *between, struct bytes end)
{
    text_add_string(&name->types, before);
    text_add(&name->types, middle);
    text_add_string(&name->types, between);
    text_add(&name->types, end);
    text_add_char(&name->types, LIST_END);
}

/* 12 or 12_0 */
static struct bytes take_ordinal(struct bytes *rest, bool two_parts)
{
    size_t size = bytes_digits(*rest);
    if (two_parts && bytes_peek(*rest, size) == '_')
        size += 1 + bytes_digits(bytes_skip(*rest, size + 1));
    struct bytes ordinal = bytes_take(*rest, size);
    *rest = bytes_skip(*rest, size);
    return ordinal;
}

/* Reads a type whose name began with `<`, as a closure's or a state machine's does. */
static bool read_generated_type(struct bytes *text, struct managed_name *name)
{
    struct bytes rest = *text;
    if (!bytes_strip_prefix(&rest, "__"))
        return false;
    struct bytes word =
        bytes_before(bytes_take(rest, bytes_find(bytes_skip(rest, 1), BYTES("__")) + 1), '<');
    struct bytes after = bytes_skip(rest, word.size + 2);
    if (bytes_strip_prefix(&rest, "_c__DisplayClass")) {
        add_type(name, "<>c__DisplayClass", take_ordinal(&rest, true), "", BYTES(""));
    } else if (bytes_is(word, "_c") || bytes_has_prefix(rest, "_c>")) {
        rest = is_digit(bytes_peek(after, 0)) ? after : bytes_skip(rest, 2);
        struct bytes ordinal = take_ordinal(&rest, false);
        add_type(name, ordinal.size ? "<>c__" : "<>c", ordinal, "", BYTES(""));
    } else if (bytes_strip_suffix(&word, "_d") && is_digit(bytes_peek(after, 0))) {
        rest = after;
        add_type(name, "<", word, ">d__", take_ordinal(&rest, false));
    } else if (name->types.size == 0 && bytes_peek(rest, 0) == '_') {
        size_t size = bytes_take(rest, 4).size;
        while (is_alphanumeric(bytes_peek(rest, size)))
            size++;
        add_type(name, "<>", bytes_skip(bytes_take(rest, size), 1), "", BYTES(""));
        rest = bytes_skip(rest, size);
    } else if (name->types.size == 0) {
        add_type(name, "<", bytes_split(&rest, '_'), ">", BYTES(""));
    } else {
        return false;
    }
    *text = rest;
    return true;
}

static struct bytes take_word(struct bytes *rest)
{
    size_t size = 0;
    while (is_alphanumeric(bytes_peek(*rest, size)))
        size++;
    struct bytes word = bytes_take(*rest, size);
    *rest = bytes_skip(*rest, size);
    return word;
}

static bool is_seen_type(const struct matches *matches, size_t size)
{
    for (uint32_t i = 0; i < matches->count; i++)
        if (matches->at[i].size == size && matches->at[i].entity == SEEN_TYPE)
            return true;
    return false;
}

/* Guesses at the words that the lexicon does not know. One is a type if it is the last, has an
 * arity, or is a type in another symbol; those before it are the namespace. */
static void read_unknown_words(struct reader *reader, struct bytes whole,
                               const struct matches *matches, struct managed_name *name)
{
    struct bytes *rest = &reader->rest;
    for (unsigned count = 0; count < LIMIT_OWNER_DEPTH && bytes_peek(*rest, 0) == '_'; count++) {
        if (bytes_peek(*rest, 1) == '_') {
            if (!read_generated_type(rest, name))
                return;
            continue;
        }
        name->guessed = true;
        *rest = bytes_skip(*rest, 1);
        struct bytes word = take_word(rest);
        uint64_t arity = 0;
        if (word.size <= 2 && name->types.size && bytes_to_number(word, &arity)) {
            name->types.size--;
            types_write_arity((uint32_t)arity, &name->types);
            text_add_char(&name->types, LIST_END);
        } else if (name->types.size || ends_type(*rest) || is_digit(bytes_peek(*rest, 1)) ||
                   is_seen_type(matches, whole.size - rest->size)) {
            add_type(name, "", word, "", BYTES(""));
        } else {
            text_add_string(&name->space, name->space.size ? "." : "");
            text_add(&name->space, word);
        }
    }
}

static void read_named_type(struct reader *reader, struct managed_name *name)
{
    struct bytes whole = reader->rest;
    struct matches matches;
    lexicon_match(reader->lexicon, NO_ENTITY, whole, &matches);
    struct match best = {NO_ENTITY, 0};
    for (uint32_t i = 0; i < matches.count; i++) {
        struct match match = matches.at[i];
        struct bytes after = bytes_skip(whole, match.size);
        if (match.entity != SEEN_TYPE &&
            (build_entity(reader->known, match.entity)->kind != KIND_NAMESPACE ||
             !ends_type(after) || bytes_has_prefix(after, "___") || bytes_contain(after, "_F")))
            best = match;
    }
    bool only_assembly =
        best.entity == NO_ENTITY || build_entity(reader->known, best.entity)->kind == KIND_ASSEMBLY;
    size_t evident = only_assembly ? evident_assembly(whole) : 0;
    if (evident > best.size || best.entity == NO_ENTITY) {
        best.size = (uint32_t)(evident ? evident : take_word(&reader->rest).size);
        write_assembly(bytes_take(whole, best.size), &name->assembly);
    } else {
        managed_name_take(name, reader->known, best.entity);
    }
    reader->rest = bytes_skip(whole, best.size);
    read_unknown_words(reader, whole, &matches, name);
}

static bool read_type(struct reader *reader, struct managed_name *name);

/* <A__B> */
static bool read_arguments(struct reader *reader, struct text *list)
{
    if (!bytes_strip_prefix(&reader->rest, "<"))
        return true;
    bool read = ++reader->depth <= LIMIT_SIGNATURE_DEPTH;
    while (read && !bytes_strip_prefix(&reader->rest, ">")) {
        struct managed_name argument = {0};
        read = read_type(reader, &argument) &&
               (bytes_peek(reader->rest, 0) == '>' || bytes_strip_prefix(&reader->rest, "__"));
        managed_name_write_argument(&argument, list);
        managed_name_free(&argument);
    }
    reader->depth--;
    return read;
}

static bool read_array(struct reader *reader, struct managed_name *name)
{
    uint64_t rank = 1;
    bool read = ++reader->depth <= LIMIT_SIGNATURE_DEPTH && read_type(reader, name);
    reader->depth--;
    if (bytes_strip_prefix(&reader->rest, ","))
        read = read && bytes_to_number(take_ordinal(&reader->rest, false), &rank) && rank - 1 < 32;
    text_add_char(&name->suffix, '[');
    text_repeat(&name->suffix, ",", read ? rank - 1 : 0);
    text_add_char(&name->suffix, ']');
    return read && bytes_strip_prefix(&reader->rest, ">");
}

/* Its signature is not spelled out. */
static bool read_function_pointer(struct reader *reader, struct managed_name *name)
{
    managed_name_primitive(name, "delegate*");
    name->keyword = "delegate*";
    struct name_scanner scanner = {
        .rest = bytes_skip(reader->rest, bytes_index(reader->rest, '<') + 1), .depth = 1};
    name_take_list(&scanner);
    reader->rest = scanner.rest;
    return scanner.depth == 0;
}

static bool read_type(struct reader *reader, struct managed_name *name)
{
    struct bytes *rest = &reader->rest;
    const struct short_name *short_name = short_name_at(*rest);
    bool read = true;
    if (bytes_strip_prefix(rest, "__Array<") || bytes_strip_prefix(rest, "__MDArray<")) {
        read = read_array(reader, name);
    } else if (bytes_strip_prefix(rest, "__FnPtr_")) {
        read = read_function_pointer(reader, name);
    } else if (short_name) {
        managed_name_primitive(name, short_name->type);
        bytes_strip_prefix(rest, short_name->mangled);
    } else if (bytes_strip_prefix(rest, "Internal_CompilerGenerated__Module_")) {
        text_add_string(&name->assembly, "System.Private.CompilerGenerated");
        text_add_string(&name->space, "Internal.CompilerGenerated");
        add_type(name, "<Module>", BYTES(""), "", BYTES(""));
    } else {
        read_named_type(reader, name);
    }
    while (read && bytes_peek(*rest, 0) == '<') {
        if (bytes_strip_prefix(rest, "<Pointer>"))
            text_add_char(&name->suffix, '*');
        else if (bytes_strip_prefix(rest, "<ByRef>"))
            text_add_char(&name->suffix, '&');
        else
            read = read_arguments(reader, &name->type_arguments);
    }
    return read && name->types.size;
}

static void write_plain_member(struct bytes member, struct text *text)
{
    if (bytes_is(member, "_Main__"))
        text_add_string(text, "<Main>$");
    else if (bytes_is(member, "_ctor") || bytes_is(member, "_cctor"))
        add_dotted(member, text);
    else
        text_add(text, member);
}

/* Puts back the brackets of <Run>b__0 and <Run>g__Local|0_1. */
static bool write_generated_member(struct bytes member, struct text *text)
{
    size_t lambda = bytes_find(member, BYTES("_b__"));
    size_t mark = lambda < member.size ? lambda : bytes_find(member, BYTES("_g__"));
    if (bytes_peek(member, 0) != '_' || mark == 0 || mark == member.size)
        return false;
    struct bytes method = bytes_skip(bytes_take(member, mark), 1);
    text_add_char(text, '<');
    write_plain_member(method, text);
    text_add_char(text, '>');
    text_add(text, bytes_skip(member, mark + 1));
    return true;
}

static void write_member(struct bytes member, struct text *text)
{
    if (write_generated_member(member, text))
        return;
    struct bytes suffix = bytes_after_last(member, '_');
    if (suffix.size && suffix.size + 1 < member.size && bytes_digits(suffix) == suffix.size)
        member.size -= suffix.size + 1;
    write_plain_member(member, text);
}

static bool read_member(struct reader *reader, struct managed_name *name)
{
    struct bytes *rest = &reader->rest;
    if (bytes_strip_prefix(rest, ASYNC_BODY_TAG)) {
        struct managed_name definition = {0};
        bool has_type = read_type(reader, &definition) && bytes_strip_prefix(rest, "__");
        managed_name_free(&definition);
        if (!has_type)
            return false;
    }
    /* A stub is a <Tag> and what it serves. */
    if (bytes_strip_prefix(rest, "<")) {
        text_add(&name->member, bytes_before(*rest, '>'));
        return true;
    }
    struct bytes member = bytes_before(*rest, '<');
    *rest = bytes_skip(*rest, member.size);
    write_member(member, &name->member);
    bool read = read_arguments(reader, &name->method_arguments);
    uint32_t arity = 0;
    for (size_t i = 0; i < name->method_arguments.size; i++)
        arity += name->method_arguments.at[i] == LIST_END;
    types_write_arity(arity, &name->member);
    return read && member.size;
}

bool aot_name_read(const struct lexicon *lexicon, const struct build *known, struct bytes mangled,
                   struct managed_name *name)
{
    struct reader reader = {lexicon, known, mangled, 0};
    bytes_strip_prefix(&reader.rest, RESUME_PREFIX);
    bytes_strip_prefix(&reader.rest, "<Boxed>");
    if (!read_type(&reader, name))
        return false;
    return reader.rest.size == 0 ||
           (bytes_strip_prefix(&reader.rest, "__") && read_member(&reader, name));
}

bool aot_name_is_known(const struct lexicon *lexicon, struct bytes mangled)
{
    static const char *const built_in[] = {
        "__Array<*", "__MDArray<*", "__FnPtr_*", "<Boxed>*", "Internal_CompilerGenerated_*", NULL};
    struct matches matches;
    lexicon_match(lexicon, NO_ENTITY, mangled, &matches);
    return (matches.count && matches.at[0].size < mangled.size) || short_name_at(mangled) ||
           bytes_match_any(mangled, built_in);
}

void aot_name_learn_assembly(struct lexicon *lexicon, struct build *known, struct bytes mangled)
{
    bool is_method = bytes_contain(mangled, "__") && is_alphanumeric(bytes_peek(mangled, 0));
    struct bytes assembly = bytes_take(mangled, is_method ? evident_assembly(mangled) : 0);
    if (assembly.size == 0 || bytes_has_prefix(mangled, "Internal_CompilerGenerated_"))
        return;
    struct text name = {0};
    write_assembly(assembly, &name);
    lexicon_add(lexicon, assembly,
                build_intern(known, entity_named(NO_ENTITY, KIND_ASSEMBLY, text_bytes(&name))));
    text_free(&name);
}

void aot_name_learn_type(struct lexicon *lexicon, struct bytes mangled)
{
    struct bytes head = bytes_before(mangled, '<');
    size_t end = bytes_find(head, BYTES("__"));
    /* Before a type such as __Finalizer, this is only its namespace. */
    if (bytes_peek(head, end + 2) != '_' || !is_upper(bytes_peek(head, end + 3)))
        lexicon_add(lexicon, bytes_take(head, end), SEEN_TYPE);
}
