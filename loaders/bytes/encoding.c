#include "loaders/bytes/encoding.h"

#include <uninorm.h>
#include <unistd.h>
#include <unistr.h>

#include "model/base/memory.h"

bool encoding_from_utf16(struct bytes *text, enum byte_order order, struct arena *arena,
                         struct error *error)
{
    size_t count = text->size / 2;
    uint16_t *units = memory_resize(NULL, count, sizeof *units);
    if (count && order == HIGH_BYTE_FIRST)
        swab(text->at, units, (ssize_t)(count * 2));
    else if (count)
        memcpy(units, text->at, count * 2);
    const uint16_t *fault = u16_check(units, count);
    bool is_whole = !fault && text->size % 2 == 0;
    size_t size = count * 3;
    uint8_t *room = (uint8_t *)arena_room(arena, size);
    u16_to_u8(units, fault ? (size_t)(fault - units) : count, room, &size);
    free(units);
    *text = (struct bytes){(const char *)room, size};
    return is_whole || error_set(error, "its UTF-16 text is damaged or cut short");
}

struct bytes encoding_compose(struct bytes name, struct arena *arena)
{
    const uint8_t *given = (const uint8_t *)name.at;
    size_t size = 0;
    uint8_t *composed = u8_check(given, name.size)
                            ? NULL
                            : u8_normalize(UNINORM_NFC, given, name.size, NULL, &size);
    if (composed)
        name = arena_copy(arena, (struct bytes){(const char *)composed, size});
    free(composed);
    return name;
}

bool encoding_decode(struct bytes *text, struct arena *arena, struct error *error)
{
    if (bytes_strip_prefix(text, "\xff\xfe"))
        return encoding_from_utf16(text, LOW_BYTE_FIRST, arena, error);
    if (bytes_strip_prefix(text, "\xfe\xff"))
        return encoding_from_utf16(text, HIGH_BYTE_FIRST, arena, error);
    bytes_strip_prefix(text, "\xef\xbb\xbf");
    return true;
}
