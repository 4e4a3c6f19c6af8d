#include "loaders/executable/metadata_records.h"

#include "loaders/executable/native_format.h"

/* A field is `n` for a number, a digit for that many bytes, `h` for a handle of any kind, or a
 * letter from `kinds` below for a handle of one. `*` makes a list of the next, and `+` makes it a
 * member. */
static const char *const layouts[] = {
    [0x01] = "hn*n*n", /* array signature */
    [0x02] = "h",      /* by-reference signature */
    [0x03] = "*1",     /* constants, each kind as an array and then alone */
    [0x04] = "1",
    [0x05] = "*1",
    [0x06] = "1",
    [0x07] = "*n",
    [0x08] = "n",
    [0x09] = "*8",
    [0x0a] = "8",
    [0x0b] = "hh", /* enum array */
    [0x0c] = "hh", /* enum value */
    [0x0d] = "*h",
    [0x0e] = "*n",
    [0x0f] = "n",
    [0x10] = "*n",
    [0x11] = "n",
    [0x12] = "*n",
    [0x13] = "n",
    [0x14] = "", /* null */
    [0x15] = "*1",
    [0x16] = "1",
    [0x17] = "*4",
    [0x18] = "4",
    [RECORD_STRING_ARRAY] = "*h",
    [RECORD_STRING] = "*1",
    [0x1b] = "*n",
    [0x1c] = "n",
    [0x1d] = "*n",
    [0x1e] = "n",
    [0x1f] = "*n",
    [0x20] = "n",
    [0x21] = "h*h*B",   /* custom attribute */
    [0x22] = "nSh*C*A", /* event */
    [RECORD_FIELD] = "nSDhn*A",
    [0x24] = "h",        /* field signature */
    [0x25] = "G",        /* function pointer signature */
    [0x26] = "nnnS*h*A", /* generic parameter */
    [0x27] = "hSh",      /* member reference */
    [RECORD_METHOD] = "nnSG*P*Q*A",
    [0x29] = "h*h", /* method instantiation */
    [0x2a] = "nM",  /* method semantics */
    [RECORD_SIGNATURE] = "nnh*h*h",
    [0x2c] = "n",    /* method type variable */
    [0x2d] = "1hh",  /* modified type */
    [0x2e] = "nShh", /* named argument */
    [RECORD_NAMESPACE] = "hS*+T*W*+N",
    [0x30] = "hS",       /* namespace reference */
    [0x31] = "nnSh*A",   /* parameter */
    [0x32] = "h",        /* pointer signature */
    [0x33] = "nSI*Ch*A", /* property */
    [0x34] = "nh*h",     /* property signature */
    [0x35] = "FT",       /* qualified field */
    [0x36] = "MT",       /* qualified method */
    [0x37] = "h",        /* vector signature */
    [RECORD_SCOPE] = "nSnnnnn*1S+NK+T*AS*1*A",
    [0x39] = "nSnnnn*1S", /* scope reference */
    [RECORD_TYPE] = "nhNSnnT*+T*+M*+F*O*E*Q*h*A",
    [0x3b] = "RS*W", /* type forwarder */
    [0x3c] = "h*h",  /* type instantiation */
    [0x3d] = "hS",   /* type reference */
    [0x3e] = "h",    /* type specification */
    [0x3f] = "n",    /* type variable */
};

static const uint8_t kinds[] = {
    ['A'] = 0x21,
    ['B'] = 0x2e,
    ['C'] = 0x2a,
    ['D'] = 0x24,
    ['E'] = 0x22,
    ['F'] = RECORD_FIELD,
    ['G'] = RECORD_SIGNATURE,
    ['I'] = 0x34,
    ['K'] = 0x36,
    ['M'] = RECORD_METHOD,
    ['N'] = RECORD_NAMESPACE,
    ['O'] = 0x33,
    ['P'] = 0x31,
    ['Q'] = 0x26,
    ['R'] = 0x39,
    ['S'] = RECORD_STRING,
    ['T'] = RECORD_TYPE,
    ['W'] = 0x3b,
};

struct record_format record_format_of(struct bytes blob, uint16_t version)
{
    return (struct record_format){.blob = blob,
                                  .kind_bits = version < HEADER_OF_NET_10 ? 8 : 7,
                                  .has_early_enums = version < HEADER_OF_NET_9};
}

/* The boxed enum came fifth, and so the six after it came one later. */
static const char *layout_of(const struct record_format *format, uint8_t kind)
{
    enum { BOXED_ENUM = 0x05, ENUM_ARRAY = 0x0b };
    if (format->has_early_enums && kind >= BOXED_ENUM && kind <= ENUM_ARRAY)
        kind = kind == BOXED_ENUM ? ENUM_ARRAY : kind - 1;
    return kind < COUNT_OF(layouts) ? layouts[kind] : NULL;
}

uint32_t records_read_scopes(const struct record_format *format, handles *scopes)
{
    const uint32_t magic = 0xdeaddffd;
    struct cursor cursor = cursor_at(format->blob, 0);
    if (cursor_u32(&cursor) != magic)
        return 0;
    for (uint32_t left = native_read_number(&cursor); left > 0 && !cursor.failed; left--)
        VECTOR_PUSH(*scopes,
                    (struct handle){.offset = native_read_number(&cursor), .kind = RECORD_SCOPE});
    return cursor.failed ? 0 : (uint32_t)(format->blob.size - cursor.rest.size);
}

static bool is_definition(uint8_t kind)
{
    return kind == RECORD_SCOPE || kind == RECORD_NAMESPACE || kind == RECORD_TYPE ||
           kind == RECORD_METHOD || kind == RECORD_FIELD;
}

struct handle record_read_handle(const struct record_format *format, struct cursor *cursor)
{
    uint32_t number = native_read_number(cursor);
    return (struct handle){.offset = number >> format->kind_bits,
                           .kind = (uint8_t)(number & ((1U << format->kind_bits) - 1))};
}

static struct handle read_handle(const struct record_format *format, struct cursor *cursor,
                                 char field)
{
    if (field == 'h')
        return record_read_handle(format, cursor);
    uint32_t number = native_read_number(cursor);
    return field == 'n' ? (struct handle){0}
                        : (struct handle){.offset = number, .kind = kinds[(int)field]};
}

struct record record_read(const struct record_format *format, struct handle handle, handles *parts,
                          handles *members)
{
    struct cursor cursor = cursor_at(format->blob, handle.offset);
    struct record record = {0};
    const char *field = layout_of(format, handle.kind);
    for (; field && *field && !cursor.failed; field++) {
        uint32_t count = *field == '*' ? native_read_number(&cursor) : 1;
        field += *field == '*';
        bool is_member = *field == '+';
        field += is_member;
        if (is_digit(*field))
            cursor_take(&cursor, (uint64_t)count * (uint64_t)(*field - '0'));
        for (; !is_digit(*field) && count > 0 && !cursor.failed; count--) {
            struct handle inner = read_handle(format, &cursor, *field);
            record.name = *field == 'S' && !record.has_name ? inner.offset : record.name;
            record.has_name |= *field == 'S';
            /* Reading a part adds no members: only definitions have any. */
            if (inner.offset && is_member)
                VECTOR_PUSH(*members, inner);
            else if (inner.offset && !is_definition(inner.kind))
                VECTOR_PUSH(*parts, inner);
        }
    }
    record.was_read = field && !cursor.failed;
    record.size = (uint32_t)(format->blob.size - cursor.rest.size) - handle.offset;
    return record;
}

struct bytes record_string(const struct record_format *format, uint32_t offset)
{
    struct cursor cursor = cursor_at(format->blob, offset);
    return offset ? bytes_take(native_read_string(&cursor), LIMIT_NAME_SIZE) : BYTES("");
}
