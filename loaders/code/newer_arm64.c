#include "loaders/code/newer_arm64.h"

#include "loaders/executable/operands.h"

#include <inttypes.h>

enum { ZERO_REGISTER = 31 };

static const char *const size_endings[] = {"b", "h", "", ""};

static uint32_t field(uint32_t word, unsigned first, unsigned count)
{
    return word >> first & ((1U << count) - 1);
}

static void write_register(uint32_t number, bool is_wide, struct text *text)
{
    text_add_char(text, is_wide ? 'x' : 'w');
    if (number == ZERO_REGISTER)
        text_add_string(text, "zr");
    else
        text_add_number(text, number);
    text_add_string(text, ", ");
}

static void write_base(uint32_t word, int64_t offset, struct text *text)
{
    if (field(word, 5, 5) == ZERO_REGISTER)
        text_add_string(text, "[sp");
    else
        text_format(text, "[x%u", field(word, 5, 5));
    if (offset)
        text_format(text, ", #%s0x%" PRIx64, offset < 0 ? "-" : "", offset < 0 ? -offset : offset);
    text_add_char(text, ']');
}

static void write_atomic(uint32_t word, const char *name, bool acquires, bool releases,
                         struct text *text)
{
    bool is_wide = field(word, 30, 2) == 3;
    bool only_stores = name[0] == 'l' && !acquires && field(word, 0, 5) == ZERO_REGISTER;
    text_format(text, "%s%s%s%s%s ", only_stores ? "st" : "", only_stores ? name + 2 : name,
                acquires ? "a" : "", releases ? "l" : "", size_endings[field(word, 30, 2)]);
    write_register(field(word, 16, 5), is_wide, text);
    if (!only_stores)
        write_register(field(word, 0, 5), is_wide, text);
    write_base(word, 0, text);
}

static bool write_memory_access(uint32_t word, struct text *text)
{
    static const char *const operations[] = {"ldadd",  "ldclr",  "ldeor",  "ldset", "ldsmax",
                                             "ldsmin", "ldumax", "ldumin", "swp"};
    static const char *const unscaled[] = {"stlur", "ldapur", "ldapurs", "ldapurs"};
    uint32_t size = field(word, 30, 2);
    uint32_t form = field(word, 22, 2);
    if ((word & 0x3fa07c00) == 0x08a07c00) {
        write_atomic(word, "cas", field(word, 22, 1), field(word, 15, 1), text);
    } else if ((word & 0x3ffffc00) == 0x38bfc000) {
        text_format(text, "ldapr%s ", size_endings[size]);
        write_register(field(word, 0, 5), size == 3, text);
        write_base(word, 0, text);
    } else if ((word & 0x3f200c00) == 0x38200000 && field(word, 12, 4) < COUNT_OF(operations)) {
        write_atomic(word, operations[field(word, 12, 4)], field(word, 23, 1), field(word, 22, 1),
                     text);
    } else if ((word & 0x3f200c00) == 0x19000000 && size + form < 5) {
        text_format(text, "%s%s ", unscaled[form],
                    size == 2 && form == 2 ? "w" : size_endings[size]);
        write_register(field(word, 0, 5), size == 3 || form == 2, text);
        write_base(word, (int64_t)sign_extend(word >> 12, 9), text);
    } else {
        return false;
    }
    return true;
}

/* MOVZ and MOVN. */
static bool write_move(uint32_t word, struct text *text)
{
    bool is_wide = field(word, 31, 1);
    bool inverts = !field(word, 30, 1);
    uint64_t value = (uint64_t)field(word, 5, 16) << 16 * field(word, 21, 2);
    if ((word & 0x3f800000) != 0x12800000 || (value == 0 && field(word, 21, 2)) ||
        (!is_wide && (value > UINT32_MAX || (inverts && field(word, 5, 16) == UINT16_MAX))))
        return false;
    text_add_string(text, "mov ");
    write_register(field(word, 0, 5), is_wide, text);
    value += inverts;
    text_format(text, value < 10 ? "#%s%" PRIu64 : "#%s0x%" PRIx64, inverts ? "-" : "", value);
    return true;
}

bool newer_arm64_write(uint32_t word, struct text *text)
{
    if (word > UINT16_MAX)
        return write_move(word, text) || write_memory_access(word, text);
    text_format(text, "udf #%u", word);
    return true;
}
