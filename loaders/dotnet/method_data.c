#include "loaders/dotnet/method_data.h"

#include "loaders/bytes/cursor.h"

#include <unistr.h>

/* Reads one character of UTF-16. Half of a surrogate pair is returned as it is. */
static uint32_t read_character(struct cursor *units)
{
    uint32_t first = cursor_u16(units);
    struct cursor rest = *units;
    uint32_t second = cursor_u16(&rest);
    if (first >> 10 != 0xd800 >> 10 || second >> 10 != 0xdc00 >> 10)
        return first;
    *units = rest;
    return 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff));
}

static void write_character(uint32_t character, struct text *text)
{
    static const char *const escapes[] = {
        ['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r", ['"'] = "\\\"", ['\\'] = "\\\\"};
    if (character < COUNT_OF(escapes) && escapes[character]) {
        text_add_string(text, escapes[character]);
        return;
    }
    uint8_t encoded[4];
    bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    int size = is_control ? 0 : u8_uctomb(encoded, character, sizeof encoded);
    if (size > 0)
        text_add(text, (struct bytes){(const char *)encoded, (size_t)size});
    else
        text_format(text, "\\u%04x", character);
}

/* Writes the start of a literal as C# would. An odd byte at its end is not text. */
static void write_literal(struct bytes characters, struct text *text)
{
    enum { MOST_CHARACTERS = 80 };
    struct cursor units = cursor_at(characters, 0);
    text_add_char(text, '"');
    for (int count = 0; count < MOST_CHARACTERS && units.rest.size >= 2; count++)
        write_character(read_character(&units), text);
    text_add_string(text, units.rest.size >= 2 ? "...\"" : "\"");
}

struct entity method_data_literal(struct build *build, entity_id group, struct bytes characters)
{
    struct text text = {0};
    write_literal(characters, &text);
    struct entity literal =
        entity_named(group, KIND_FROZEN, arena_copy(build->arena, text_bytes(&text)));
    text_free(&text);
    /* Two long literals can begin alike. */
    entity_identify(&literal, identity_of_text(characters));
    return literal;
}

struct item *method_data_add_literal(struct build *build, entity_id method, entity_id group,
                                     struct bytes entry)
{
    struct cursor characters = cursor_at(entry, 0);
    cursor_compressed(&characters);
    struct entity literal = method_data_literal(build, group, characters.rest);
    entity_id raw = build_add(build, literal);
    literal.parent = method;
    struct item *item =
        build_add_item(build, build_add(build, literal), ROLE_STRING, (int64_t)entry.size);
    item->raw = raw;
    return item;
}

void method_data_adopt_field(struct build *build, entity_id method, item_id data)
{
    enum { HASH_DIGITS = 8 };
    struct item *item = &build->items.at[data];
    struct bytes hash = entity_text(build_entity(build, item->entity));
    const char *name =
        arena_format(build->arena, "{data %.*s}", BYTES_PRINT(bytes_take(hash, HASH_DIGITS)));
    struct entity field = entity_named(method, KIND_FIELD, bytes_of(name));
    entity_identify(&field, entity_identity(build_entity(build, item->entity)));
    item->raw = item->entity;
    item->entity = build_add(build, field);
}
