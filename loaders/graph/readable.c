/* IL names, which both tools write: [Asm]Ns.List`1+Item<int32> becomes Ns.List.Item<int>. */
#include "loaders/graph/producers.h"

#include "loaders/dotnet/types.h"
#include "model/build/name_tokens.h"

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

/* The last `count` parts of a dotted name. The dot that begins `.ctor` is part of it. */
static struct bytes last_parts(struct bytes word, unsigned count)
{
    for (size_t at = word.size; at > 1; at--)
        if (word.at[at - 1] == '.' && word.at[at - 2] != '.' && --count == 0)
            return bytes_skip(word, at);
    return word;
}

/* Takes the rest of a dotted name, of which `first` has been taken. */
static struct bytes take_dotted(struct name_scanner *scanner, struct bytes first)
{
    for (struct name_scanner ahead = *scanner;; *scanner = ahead) {
        struct name_token part = name_next_token(&ahead);
        if (part.kind != TOKEN_DOT && (part.kind != TOKEN_WORD || part.text.at[0] == '<'))
            return first;
        first.size += part.text.size;
    }
}

/* `1 becomes <>, unless the arguments follow. */
static void write_arity(struct name_scanner *scanner, struct text *text)
{
    uint64_t arity = 0;
    struct bytes digits = bytes_take(scanner->rest, bytes_digits(scanner->rest));
    bytes_to_number(digits, &arity);
    scanner->rest = bytes_skip(scanner->rest, digits.size);
    scanner->follows_word = true;
    types_write_arity(bytes_peek(scanner->rest, 0) == '<' || arity > 99 ? 0 : (uint32_t)arity,
                      text);
}

void producer_write_il_name(struct bytes name, enum name_form form, unsigned kept,
                            struct text *text)
{
    struct name_scanner scanner = {.rest = name};
    bool in_parameters = false;
    EACH_TOKEN(part, scanner) {
        char c = part.text.at[0];
        char next = bytes_peek(scanner.rest, 0);
        bool starts_name = part.text.at == name.at || strchr("]<(, ", part.text.at[-1]);
        in_parameters |= c == '(';
        if (c == '[' && starts_name && is_alphanumeric(next)) {
            name_take_list(&scanner);
        } else if (c == '`') {
            write_arity(&scanner, text);
        } else if (part.kind == TOKEN_WORD && c != '<') {
            struct bytes word = take_dotted(&scanner, part.text);
            const char *keyword = part.depth ? keyword_for(word) : NULL;
            bool is_type = part.depth || (scanner.rest.size && strchr("`+/:", scanner.rest.at[0]));
            bool shortens = starts_name && (form != NAME_FULL || in_parameters);
            text_add(text, keyword            ? bytes_of(keyword)
                           : shortens && kept ? last_parts(word, is_type ? 1 : kept)
                                              : word);
        } else if (c == '+' || c == '/' || (c == ':' && bytes_strip_prefix(&scanner.rest, ":"))) {
            text_add_char(text, '.');
        } else {
            text_add(text, name_as_declared(part.text));
            text_add_string(text, c == ',' && !strchr(" ,]", next) ? " " : "");
        }
    }
}
