#include "loaders/bytes/encoding.h"

#include <iconv.h>
#include <utf8proc.h>

bool encoding_convert(struct bytes *text, const char *encoding, struct arena *arena,
                      struct error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return error_set(
            error, "this system's iconv cannot convert from %s; install its conversion modules",
            encoding);
    size_t room = text->size * 2;
    char *start = arena_room(arena, room);
    char *out = start;
    char *in = (char *)text->at;
    size_t left = text->size;
    bool converted = left == 0 || iconv(converter, &in, &left, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *text = (struct bytes){start, (size_t)(out - start)};
    return converted || error_set(error, "its %s text is damaged or cut short", encoding);
}

bool encoding_is_available(const char *encoding, struct error *error)
{
    struct arena arena = {0};
    struct bytes nothing = BYTES("");
    bool is_available = encoding_convert(&nothing, encoding, &arena, error);
    arena_free(&arena);
    return is_available;
}

struct bytes encoding_compose(struct bytes name, struct arena *arena)
{
    utf8proc_uint8_t *composed = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)name.at, (utf8proc_ssize_t)name.size, &composed,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (size >= 0)
        name = arena_copy(arena, (struct bytes){(const char *)composed, (size_t)size});
    free(composed);
    return name;
}

bool encoding_decode(struct bytes *text, struct arena *arena, struct error *error)
{
    if (bytes_strip_prefix(text, "\xff\xfe"))
        return encoding_convert(text, "UTF-16LE", arena, error);
    if (bytes_strip_prefix(text, "\xfe\xff"))
        return encoding_convert(text, "UTF-16BE", arena, error);
    bytes_strip_prefix(text, "\xef\xbb\xbf");
    return true;
}
