#include "loaders/code/shapes.h"

static bool is_word_part(char c)
{
    return is_alphanumeric(c) || c == '#' || c == '.';
}

/* What stands for a register or a number in a shape. Other words stand for themselves. */
static struct bytes shape_of(struct bytes word)
{
    static const char *const kept[] = {"rsp", "rbp", "sp",   "x29",  "x30", "xzr", "wzr", "lsl",
                                       "lsr", "asr", "uxtw", "sxtw", "fs",  "gs",  NULL};
    static const char *const vectors[] = {"xmm", "ymm", "zmm"};
    if (word.at[0] == '#' || is_digit(word.at[0]))
        return BYTES("N");
    if (bytes_has_suffix(word, "word") || bytes_is(word, "byte") || bytes_is(word, "ptr"))
        return BYTES("");
    for (size_t i = 0; bytes_peek(word, 1) == 'm' && i < COUNT_OF(vectors); i++)
        if (bytes_has_prefix(word, vectors[i]))
            return bytes_of(vectors[i]);
    bool is_numbered =
        word.size > 1 && is_digit(word.at[1]) && word.at[1] != '2' && word.at[1] != '3';
    return !is_numbered && bytes_match_any(word, kept) ? word : BYTES("reg");
}

void shape_write(struct bytes operands, struct text *text)
{
    while (operands.size) {
        size_t size = 0;
        while (size < operands.size &&
               (is_word_part(operands.at[size]) || (size && operands.at[size - 1] == '#')))
            size++;
        struct bytes part = size ? shape_of(bytes_take(operands, size)) : bytes_take(operands, 1);
        text_add(text, part);
        operands = bytes_skip(operands, part.size && size ? size : size + 1);
    }
}

uint64_t shape_key(const struct decoded *decoded, struct text *scratch)
{
    size_t start = scratch->size;
    shape_write(decoded_before(decoded), scratch);
    shape_write(decoded_after(decoded), scratch);
    uint64_t key = hash_join(hash_bytes(decoded->mnemonic) + decoded->kind,
                             hash_bytes(text_since(scratch, start)));
    scratch->size = start;
    return key;
}
