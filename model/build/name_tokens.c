#include "model/build/name_tokens.h"

static bool is_letter(char c)
{
    return is_alphanumeric(c) || c == '_' || c == '$' || c == '|' || c == '@' ||
           (unsigned char)c >= 0x80;
}

/* Of the <...> that `text` begins with; 0 if there is none, or if it does not end. */
static size_t brackets_size(struct bytes text)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.size && (depth || text.at[at] == '<'); at++) {
        depth += text.at[at] == '<';
        if (text.at[at] == '>' && --depth == 0)
            return at + 1;
    }
    return 0;
}

static size_t word_size(const struct name_scanner *scanner)
{
    struct bytes rest = scanner->rest;
    bool is_constructor = rest.at[0] == '.' && is_lower(bytes_peek(rest, 1));
    size_t size = scanner->follows_word ? 0 : is_constructor ? 1 : brackets_size(rest);
    while (size < rest.size && is_letter(rest.at[size]))
        size++;
    return size;
}

struct name_token name_next_token(struct name_scanner *scanner)
{
    if (scanner->rest.size == 0)
        return (struct name_token){.kind = TOKEN_END, .text = scanner->rest};
    char c = scanner->rest.at[0];
    size_t word = word_size(scanner);
    bool closes = c == '>' || c == ')' || c == ']' || c == '}';
    struct name_token token = {.kind = word                                           ? TOKEN_WORD
                                       : c == '.'                                     ? TOKEN_DOT
                                       : c == '<' || c == '(' || c == '[' || c == '{' ? TOKEN_OPEN
                                       : closes && scanner->depth                     ? TOKEN_CLOSE
                                                                                      : TOKEN_OTHER,
                               .text = bytes_take(scanner->rest, word ? word : 1)};
    scanner->depth -= token.kind == TOKEN_CLOSE;
    token.depth = scanner->depth;
    scanner->depth += token.kind == TOKEN_OPEN;
    /* What follows IL's [Assembly] is a new word. */
    scanner->follows_word = token.kind == TOKEN_WORD || (token.kind == TOKEN_CLOSE && c != ']');
    scanner->rest = bytes_skip(scanner->rest, token.text.size);
    return token;
}

struct bytes name_take_list(struct name_scanner *scanner)
{
    struct bytes inside = scanner->rest;
    unsigned depth = scanner->depth;
    while (scanner->rest.size && scanner->depth >= depth)
        name_next_token(scanner);
    return bytes_take(inside, inside.size - scanner->rest.size - (scanner->depth < depth));
}

struct bytes name_take_part(struct bytes *name, char c)
{
    struct bytes whole = *name;
    struct name_scanner scanner = {.rest = whole};
    struct name_token token;
    do
        token = name_next_token(&scanner);
    while (token.kind != TOKEN_END && (token.depth || !name_token_is(token, c)));
    *name = scanner.rest;
    return bytes_take(whole, whole.size - name->size - token.text.size);
}

struct generated_word name_split_generated(struct bytes word)
{
    size_t size = brackets_size(word);
    char letter = bytes_peek(word, size);
    if (size <= strlen("<>") || !letter || !strchr("bgd$", letter))
        return (struct generated_word){0};
    return (struct generated_word){.from = bytes_skip(bytes_take(word, size - 1), 1),
                                   .letter = letter,
                                   .rest = bytes_skip(word, size + 1)};
}

struct bytes name_generated_from(struct bytes word)
{
    for (struct generated_word generated = name_split_generated(word);
         generated.letter && generated.letter != '$'; generated = name_split_generated(word))
        word = generated.from;
    return word;
}
