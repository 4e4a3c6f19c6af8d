#include "loaders/precompiled/entry_points.h"

#include "loaders/dotnet/signature.h"
#include "loaders/executable/native_format.h"
#include "model/base/limits.h"

/* Reads the index of an entry's function. The low bits of that number only say if it has fixups. */
static uint32_t read_function(struct cursor *entry)
{
    uint32_t number = native_read_number(entry);
    return number >> (number & 1 ? 2 : 1);
}

/* A sparse array has a small binary tree for each block of its indices. False if one is absent. */
static bool find_element(struct bytes blocks, size_t index_size, uint32_t index,
                         struct cursor *element)
{
    enum { BLOCK = 16, HAS_LOWER = 1, HAS_UPPER = 2 };
    struct cursor start = cursor_at(blocks, index / BLOCK * index_size);
    *element = cursor_at(blocks, cursor_number(&start, index_size));
    element->failed |= start.failed;
    for (uint32_t bit = BLOCK / 2; bit > 0; bit /= 2) {
        struct bytes node = element->rest;
        uint32_t value = native_read_number(element);
        if (index & bit && value & HAS_UPPER)
            *element = cursor_at(node, value >> 2);
        else if (index & bit || !(value & HAS_LOWER))
            return (value & (HAS_LOWER | HAS_UPPER)) == 0 && value >> 2 == index % BLOCK;
    }
    return true;
}

bool entry_points_read_methods(struct bytes table, uint32_t module, entry_points *all)
{
    struct cursor header = cursor_at(table, 0);
    uint32_t number = native_read_number(&header);
    if (number >> 2 > table.size * 16)
        return false;
    for (uint32_t index = 0; index < number >> 2; index++) {
        struct cursor element;
        if (find_element(header.rest, number & 2 ? 4 : 1 + (number & 1), index, &element))
            VECTOR_PUSH(*all, (struct entry_point){.function = read_function(&element),
                                                   .module = module,
                                                   .row = index + 1});
        if (element.failed)
            return false;
    }
    return !header.failed;
}

/* The forms that ReadyToRun's signatures have besides those of enum element_form. */
enum { PARAMETER_ROW = 0x3b, NATIVE_VALUE_TYPE = 0x3d, IN_MODULE = 0x3f, PINNED = 0x45 };

static void skip_numbers(struct cursor *cursor, uint32_t count)
{
    for (; count > 0 && !cursor->failed; count--)
        cursor_compressed(cursor);
}

static uint32_t skip_type(struct cursor *cursor, uint32_t module, unsigned depth);

static void skip_types(struct cursor *cursor, uint64_t count, unsigned depth)
{
    for (; count > 0 && !cursor->failed; count--)
        skip_type(cursor, 0, depth);
}

/* Returns the module that defines the type, which is `module` unless it names another. */
static uint32_t skip_type(struct cursor *cursor, uint32_t module, unsigned depth)
{
    if (++depth > LIMIT_SIGNATURE_DEPTH)
        cursor_fail(cursor);
    uint8_t form = cursor_u8(cursor);
    if (form == IN_MODULE)
        return skip_type(cursor, cursor_compressed(cursor), depth);
    bool is_modifier = form == ELEMENT_REQUIRED || form == ELEMENT_OPTIONAL;
    if (is_modifier || form == ELEMENT_VALUE || form == ELEMENT_CLASS ||
        form == ELEMENT_TYPE_PARAMETER || form == ELEMENT_METHOD_PARAMETER ||
        form == PARAMETER_ROW || form == ELEMENT_FUNCTION)
        cursor_compressed(cursor);
    if (is_modifier || form == ELEMENT_POINTER || form == ELEMENT_BYREF || form == ELEMENT_VECTOR ||
        form == PINNED || form == NATIVE_VALUE_TYPE || form == ELEMENT_ARRAY ||
        form == ELEMENT_INSTANCE)
        module = skip_type(cursor, module, depth);
    if (form == ELEMENT_INSTANCE || form == ELEMENT_FUNCTION)
        skip_types(cursor, (uint64_t)cursor_compressed(cursor) + (form == ELEMENT_FUNCTION), depth);
    if (form == ELEMENT_ARRAY && cursor_compressed(cursor)) {
        skip_numbers(cursor, cursor_compressed(cursor));
        skip_numbers(cursor, cursor_compressed(cursor));
    }
    return module;
}

static struct entry_point read_instance(struct cursor *cursor)
{
    enum {
        HAS_ARGUMENTS = 4,
        BY_SLOT = 8,
        BY_MEMBER_REF = 0x10,
        CONSTRAINED = 0x20,
        HAS_OWNER = 0x40,
        HAS_MODULE = 0x80
    };
    uint32_t flags = cursor_compressed(cursor);
    struct entry_point entry = {.module = flags & HAS_MODULE ? cursor_compressed(cursor) : 0};
    uint32_t owners = flags & HAS_OWNER ? skip_type(cursor, entry.module, 0) : entry.module;
    entry.module = flags & HAS_MODULE ? entry.module : owners;
    entry.row = cursor_compressed(cursor);
    entry.row = flags & (BY_SLOT | BY_MEMBER_REF) ? 0 : entry.row;
    skip_types(cursor, flags & HAS_ARGUMENTS ? cursor_compressed(cursor) : 0, 0);
    skip_types(cursor, (flags & CONSTRAINED) != 0, 0);
    entry.function = read_function(cursor);
    return entry;
}

bool entry_points_read_instances(struct bytes table, entry_points *all)
{
    native_entries entries = {0};
    bool was_read = native_list_hashtable(table, &entries);
    for (uint32_t i = 0; was_read && i < entries.count; i++) {
        struct cursor record = entries.at[i].record;
        record.rest = bytes_take(record.rest, UINT16_MAX);
        struct entry_point entry = read_instance(&record);
        VECTOR_PUSH(*all, entry);
        was_read = !record.failed;
    }
    free(entries.at);
    return was_read;
}
