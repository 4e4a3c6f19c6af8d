/* The part of dialects.h that both share: [Asm]Ns.List`1+Item<int32> becomes Ns.List.Item<int>. */
#include "loaders/graph/dialects.h"

#include "loaders/dotnet/types.h"

static const char *keyword_for(struct bytes word)
{
    static const char *const il[][2] = {
        {"int8", "sbyte"},    {"uint8", "byte"},    {"int16", "short"}, {"uint16", "ushort"},
        {"int32", "int"},     {"uint32", "uint"},   {"int64", "long"},  {"uint64", "ulong"},
        {"float32", "float"}, {"float64", "double"}};
    for (size_t i = 0; i < COUNT_OF(il); i++)
        if (bytes_is(word, il[i][0]))
            return il[i][1];
    for (size_t i = 0; i < PRIMITIVES && bytes_has_prefix(word, "System."); i++)
        if (primitives[i].name && bytes_is(bytes_skip(word, strlen("System.")), primitives[i].name))
            return primitives[i].keyword;
    return NULL;
}

static bool is_in_word(char c)
{
    return is_alphanumeric(c) || c == '_' || c == '.' || (unsigned char)c >= 0x80;
}

/* The last `count` parts of a dotted name. The dot that begins `.ctor` is part of it. */
static struct bytes last_parts(struct bytes word, unsigned count)
{
    for (size_t at = word.size; at > 1; at--)
        if (word.at[at - 1] == '.' && word.at[at - 2] != '.' && --count == 0)
            return bytes_skip(word, at);
    return word;
}

static struct bytes write_word(struct bytes name, unsigned kept, bool may_be_keyword,
                               struct text *text)
{
    size_t size = 0;
    while (is_in_word(bytes_peek(name, size)))
        size++;
    struct bytes word = bytes_take(name, size);
    struct bytes rest = bytes_skip(name, size);
    const char *keyword = may_be_keyword ? keyword_for(word) : NULL;
    bool ends_type = rest.size && strchr("`+/:", rest.at[0]);
    text_add(text, keyword ? bytes_of(keyword)
                   : kept  ? last_parts(word, ends_type ? 1 : kept)
                           : word);
    return rest;
}

void dialect_write_readable(struct bytes name, enum name_form form, unsigned kept,
                            struct text *text)
{
    unsigned depth = 0;
    bool in_parameters = false;
    for (char before = '\0'; name.size; before = name.at[-1]) {
        char c = name.at[0];
        bool starts_name = !before || strchr("]<(, ", before);
        if (c == '[' && starts_name && before != ']' && is_alphanumeric(bytes_peek(name, 1))) {
            name = bytes_skip(name, bytes_index(name, ']') + 1);
        } else if (c == '`') {
            uint64_t arity = 0;
            size_t digits = bytes_digits(bytes_skip(name, 1));
            bytes_to_number(bytes_take(bytes_skip(name, 1), digits), &arity);
            name = bytes_skip(name, digits + 1);
            types_write_arity(bytes_peek(name, 0) == '<' || arity > 99 ? 0 : (uint32_t)arity, text);
        } else if (is_in_word(c)) {
            bool shortens = starts_name && (form != NAME_FULL || in_parameters);
            name = write_word(name, !shortens ? 0 : depth ? 1 : kept, depth > 0, text);
        } else {
            depth += (unsigned)(c == '<' || c == '(') - (depth && (c == '>' || c == ')'));
            in_parameters |= c == '(';
            bool is_scope = bytes_has_prefix(name, "::");
            text_add_char(text, (char)(c == '+' || c == '/' || is_scope ? '.' : c));
            text_add_string(text, c == ',' && !strchr(" ,]", bytes_peek(name, 1)) ? " " : "");
            name = bytes_skip(name, is_scope ? 2 : 1);
        }
    }
}
