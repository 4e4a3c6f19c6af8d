/* A growing string. A zeroed one is empty; set `size` to cut it back and reuse its memory. */
#ifndef MODEL_BASE_TEXT_H
#define MODEL_BASE_TEXT_H

#include "model/base/bytes.h"

#include <stdarg.h>

struct text {
    char *at;
    size_t size, capacity;
};

void text_grow(struct text *text, size_t extra);

/* Room for `extra` more bytes and a NUL. The caller adds what it wrote to `size`. */
static inline char *text_room(struct text *text, size_t extra)
{
    if (!text->at || text->size + extra >= text->capacity)
        text_grow(text, extra);
    return text->at + text->size;
}

/* `bytes` must not be part of `text`. */
static inline void text_add(struct text *text, struct bytes bytes)
{
    if (bytes.size) {
        memcpy(text_room(text, bytes.size), bytes.at, bytes.size);
        text->size += bytes.size;
    }
}

static inline void text_add_char(struct text *text, char c)
{
    *text_room(text, 1) = c;
    text->size++;
}

static inline void text_add_string(struct text *text, const char *string)
{
    text_add(text, bytes_of(string));
}

/* Views of the text, valid until it next changes. */
static inline struct bytes text_bytes(const struct text *text)
{
    return (struct bytes){text->at ? text->at : "", text->size};
}

static inline struct bytes text_since(const struct text *text, size_t start)
{
    return bytes_skip(text_bytes(text), start);
}

const char *text_string(struct text *text);

void text_add_number(struct text *text, int64_t number);
/* Escapes what MSBuild, its XML or its command line would take for more than text. */
void text_add_for_msbuild(struct text *text, struct bytes bytes);
void text_repeat(struct text *text, const char *string, size_t count);
void text_remove(struct text *text, size_t start, size_t count);
void text_format(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_format_list(struct text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void text_free(struct text *text);

#endif
