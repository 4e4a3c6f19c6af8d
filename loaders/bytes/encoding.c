#include "loaders/bytes/encoding.h"

#include <iconv.h>

bool encoding_convert(struct bytes *text, const char *encoding, struct arena *arena,
                      struct error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return error_set(error, "this system cannot convert from %s", encoding);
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

bool encoding_decode(struct bytes *text, struct arena *arena, struct error *error)
{
    if (bytes_strip_prefix(text, "\xff\xfe"))
        return encoding_convert(text, "UTF-16LE", arena, error);
    if (bytes_strip_prefix(text, "\xfe\xff"))
        return encoding_convert(text, "UTF-16BE", arena, error);
    bytes_strip_prefix(text, "\xef\xbb\xbf");
    return true;
}
