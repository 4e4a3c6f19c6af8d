#include "model/base/text.h"

#include "model/base/memory.h"

#include <stdio.h>

void text_grow(struct text *text, size_t extra)
{
    text->capacity = 2 * text->size + extra + 128;
    text->at = memory_resize(text->at, text->capacity, 1);
}

const char *text_string(struct text *text)
{
    *text_room(text, 0) = '\0';
    return text->at;
}

/* An export writes millions of numbers, and snprintf would take most of its time. */
void text_add_number(struct text *text, int64_t number)
{
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    size_t size = number < 0 ? 2 : 1;
    for (uint64_t higher = rest / 10; higher; higher /= 10)
        size++;
    char *start = text_room(text, size);
    char *digit = start + size;
    *start = '-';
    do {
        *--digit = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    text->size += size;
}

void text_repeat(struct text *text, const char *string, size_t count)
{
    while (count--)
        text_add_string(text, string);
}

void text_remove(struct text *text, size_t start, size_t count)
{
    if (count == 0)
        return;
    memmove(text->at + start, text->at + start + count, text->size - start - count);
    text->size -= count;
}

void text_format_list(struct text *text, const char *format, va_list arguments)
{
    char *formatted = NULL;
    int size = vasprintf(&formatted, format, arguments);
    if (size < 0)
        memory_exhausted();
    text_add(text, (struct bytes){formatted, (size_t)size});
    free(formatted);
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

void text_free(struct text *text)
{
    free(text->at);
    *text = (struct text){0};
}

void text_add_for_msbuild(struct text *text, struct bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char c = (unsigned char)bytes.at[i];
        bool is_special = c < ' ' || bytes_has(BYTES("%$@;,?*'\"<>&"), bytes.at[i]);
        text_format(text, is_special ? "%%%02X" : "%c", c);
    }
}
