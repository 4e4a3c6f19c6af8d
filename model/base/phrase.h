/* Words with names in them, so that a printer can quote the names. A zeroed one is empty. */
#ifndef MODEL_BASE_PHRASE_H
#define MODEL_BASE_PHRASE_H

#include "model/base/memory.h"
#include "model/base/text.h"

struct phrase_name {
    size_t start, end;
};

struct phrase {
    struct text text;
    VECTOR(struct phrase_name) names;
};

static inline void phrase_add(struct phrase *phrase, const char *words)
{
    text_add_string(&phrase->text, words);
}

/* Marks all that has been added since the text had `start` bytes as a name. */
static inline void phrase_mark(struct phrase *phrase, size_t start)
{
    VECTOR_PUSH(phrase->names, (struct phrase_name){.start = start, .end = phrase->text.size});
}

static inline void phrase_add_name(struct phrase *phrase, struct bytes name)
{
    text_add(&phrase->text, name);
    phrase_mark(phrase, phrase->text.size - name.size);
}

static inline void phrase_free(struct phrase *phrase)
{
    text_free(&phrase->text);
    free(phrase->names.at);
    *phrase = (struct phrase){0};
}

#endif
