/* Reads a name one token at a time, and keeps count of its brackets. It serves names as C#, IL and
 * C++ write them, and mangled ones.
 *
 * A compiler puts angle brackets in the names that it makes up, as in <Run>b__0. Those are part of
 * a word, and only a bracket that follows a word opens a list. */
#ifndef MODEL_BUILD_NAME_TOKENS_H
#define MODEL_BUILD_NAME_TOKENS_H

#include "model/base/bytes.h"

enum name_token_kind { TOKEN_END, TOKEN_WORD, TOKEN_DOT, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_OTHER };

struct name_token {
    enum name_token_kind kind;
    struct bytes text;
    unsigned depth; /* of the lists around it; a list's own brackets are outside it */
};

/* Start one with `rest`. */
struct name_scanner {
    struct bytes rest;
    unsigned depth;
    bool follows_word; /* or the list that ends one */
};

struct name_token name_next_token(struct name_scanner *scanner);

#define EACH_TOKEN(part, scanner)                                                                  \
    for (struct name_token part; ((part) = name_next_token(&(scanner))).kind != TOKEN_END;)

static inline bool name_token_is(struct name_token part, char c)
{
    return part.text.size == 1 && part.text.at[0] == c;
}

/* After a TOKEN_OPEN: takes the rest of that list, and returns what lies between its brackets. */
struct bytes name_take_list(struct name_scanner *scanner);

/* What precedes the first `c` outside all lists, which is taken off `name` too. The dot that begins
 * .ctor is part of its word. */
struct bytes name_take_part(struct bytes *name, char c);

/* A word that the C# compiler has made from the name of a method. */
struct generated_word {
    struct bytes from; /* the name in its brackets, which may be generated too */
    /* b for a lambda, g for a local function, d for a state machine, $ for top-level statements;
     * 0 for any other word. */
    char letter;
    struct bytes rest;
};

struct generated_word name_split_generated(struct bytes word);

/* Run, for <<Run>b__0>d. <Main>$ and any other word stay as they are. */
struct bytes name_generated_from(struct bytes word);

#endif
