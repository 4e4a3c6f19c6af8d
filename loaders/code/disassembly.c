#include "loaders/code/disassembly.h"

#include "loaders/bytes/cursor.h"
#include "loaders/code/decoder.h"

#include <inttypes.h>

enum { REGISTERS = 32, WORD = 4, LOOKAHEAD = 64, MOST_ALIASES = 256 };

struct disassembly {
    const struct code_image *code;
    const struct build *build;
    enum wording wording;
    struct listing *listing;
    bool is_native;
    uint64_t data_start; /* the first place that the code loads from within itself */
    /* On arm64, what adrp and add have put into each register, or 0. */
    uint64_t pages[REGISTERS], tables[REGISTERS];
};

/* An instruction that adds a constant to a register's address, or loads or stores there. */
struct based {
    bool is_one, only_adds;
    uint32_t base;
    uint64_t offset;
};

static struct based based_on(uint32_t word)
{
    struct based based = {.base = word >> 5 & 31,
                          .offset = word >> 10 & 0xfff,
                          .only_adds = (word & 0xffc00000) == 0x91000000};
    based.is_one = based.only_adds || (word & 0x3b000000) == 0x39000000;
    if (!based.only_adds)
        based.offset <<= (word & 0x04800000) == 0x04800000 ? 4 : word >> 30;
    return based;
}

static uint32_t word_at(const struct listing *listing, uint64_t offset)
{
    struct cursor cursor = cursor_at(listing->bytes, offset);
    return cursor_u32(&cursor);
}

/* Slots in a table of addresses are numbered as they happen to be needed. */
static bool is_table(const struct label *label)
{
    return !label || bytes_has_suffix(label->symbol, "_got");
}

static bool sets_register(uint32_t word)
{
    bool is_access = (word & 0x0a000000) == 0x08000000;
    bool is_branch = (word & 0x1c000000) == 0x14000000;
    return !is_branch && !(word & 0x04000000 && (is_access || (word & 0x0e000000) == 0x0e000000)) &&
           (!is_access || word & 0x00c00000);
}

/* Gives adrp, and what follows it, the address that they make together. */
static void follow_registers(struct disassembly *disassembly, uint32_t offset,
                             struct decoded *decoded)
{
    uint32_t word = word_at(disassembly->listing, offset);
    uint32_t set = word & 31;
    struct based based = based_on(word);
    uint64_t known = !based.is_one                    ? 0
                     : disassembly->pages[based.base] ? disassembly->pages[based.base]
                                                      : disassembly->tables[based.base];
    if (sets_register(word))
        disassembly->pages[set] = disassembly->tables[set] = 0;
    if (decoded->kind == REFERS_TO_PAGE) {
        disassembly->pages[set] = decoded->target;
        based.is_one = false;
        for (uint32_t ahead = 1; ahead < LOOKAHEAD && !(based.is_one && based.base == set); ahead++)
            based = based_on(word_at(disassembly->listing, offset + WORD * ahead));
        decoded->target = based.is_one && based.base == set ? decoded->target + based.offset : 0;
    } else if (known) {
        struct bytes operands = decoded->operands;
        decoded->kind = based.only_adds ? REFERS_TO_ADDRESS : REFERS_TO_DATA;
        decoded->target = known + based.offset;
        bytes_strip_suffix(&operands, "]");
        decoded->place = bytes_skip(operands, bytes_index(operands, '#'));
        if (based.only_adds && is_table(labels_find(disassembly->code, decoded->target)))
            disassembly->tables[set] = decoded->target;
    }
}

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
    return bytes_match_any(word, kept) ? word : BYTES("reg");
}

static void write_shape(struct bytes operands, struct text *text)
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

/* What an instruction's operands are, once its target has been looked up. */
struct parts {
    struct bytes before, after;
    const struct label *label;
    uint32_t aliases;
    uint64_t within; /* the label, where that is not only a matter of layout */
    bool is_named_in_shape;
};

/* Any of a folded method's names will do, but nothing says which data is meant. */
static void write_aliases(const struct disassembly *disassembly, struct parts parts)
{
    struct text *text = &disassembly->listing->text;
    uint32_t count = 0;
    while (count < parts.aliases &&
           bytes_has_prefix((parts.label - count - 1)->symbol, STATICS_PREFIX))
        count++;
    if (count == 0)
        return;
    text_add_string(text, " or ");
    label_write(disassembly->code, disassembly->build, parts.label - 1, false, text);
    if (count > 1)
        text_format(text, " or %u more", count - 1);
}

static void write_target(const struct disassembly *disassembly, const struct decoded *decoded,
                         struct parts parts, struct instruction *instruction)
{
    struct text *text = &disassembly->listing->text;
    bool is_shape = disassembly->wording == WORDING_SHAPE;
    const struct region *region = image_region_at(&disassembly->code->image, decoded->target);
    if (is_shape && !parts.is_named_in_shape)
        text_add_string(text, instruction->branch != NO_BRANCH  ? "label"
                              : decoded->kind == REFERS_TO_CODE ? "(unnamed)"
                                                                : "data");
    else if (instruction->branch != NO_BRANCH)
        text_format(text, "@%04x", instruction->branch);
    else if (parts.label)
        label_write(disassembly->code, disassembly->build, parts.label, is_shape, text);
    else if (region)
        text_format(text, "%.*s+0x%" PRIx64, BYTES_PRINT(region->name),
                    decoded->target - region->address);
    else
        text_add(text, decoded->place);
    if (!is_shape)
        write_aliases(disassembly, parts);
    if (!is_shape && parts.label && decoded->target > parts.label->address)
        text_format(text, "+0x%" PRIx64, decoded->target - parts.label->address);
}

static void write_text(const struct disassembly *disassembly, const struct decoded *decoded,
                       struct parts parts, struct instruction *instruction)
{
    struct text *text = &disassembly->listing->text;
    void (*write)(struct bytes, struct text *) =
        disassembly->wording == WORDING_SHAPE ? write_shape : NULL;
    text_add(text, decoded->mnemonic);
    text_add_string(text, decoded->operands.size ? " " : "");
    write ? write(parts.before, text) : text_add(text, parts.before);
    text_add_string(text, decoded->kind && decoded->place.size == 0 ? ", " : "");
    if (decoded->kind)
        write_target(disassembly, decoded, parts, instruction);
    write ? write(parts.after, text) : text_add(text, parts.after);
    instruction->text_size = (uint32_t)text->size - instruction->text_start;
}

static struct parts find_parts(struct disassembly *disassembly, const struct decoded *decoded,
                               struct instruction *instruction)
{
    const struct listing *listing = disassembly->listing;
    struct parts parts = {.before = decoded->operands};
    if (!decoded->kind)
        return parts;
    size_t start = decoded->place.size ? (size_t)(decoded->place.at - decoded->operands.at)
                                       : bytes_index(decoded->operands, ']');
    parts.before = bytes_take(decoded->operands, start);
    parts.after = bytes_skip(decoded->operands, start + decoded->place.size);
    uint64_t offset = decoded->target - listing->address;
    /* A method that calls its own start calls itself. */
    if (offset < listing->bytes.size && (offset || decoded->mnemonic.at[0] == 'j')) {
        instruction->branch = (uint32_t)offset;
        if (decoded->kind == REFERS_TO_DATA && offset > instruction->offset &&
            offset < disassembly->data_start)
            disassembly->data_start = offset;
        return parts;
    }
    parts.label = labels_find(disassembly->code, decoded->target);
    /* C's private data has no symbols, and may follow the compiler's. */
    if (disassembly->is_native && parts.label && parts.label->item != NO_ITEM &&
        parts.label->symbol.size)
        parts.label = NULL;
    bool is_group =
        parts.label && parts.label->item != NO_ITEM &&
        build_entity(disassembly->build, build_item(disassembly->build, parts.label->item)->entity)
                ->kind == KIND_GROUP;
    parts.within = is_table(parts.label) || is_group || parts.label->item == NO_ITEM
                       ? 0
                       : decoded->target - parts.label->address;
    parts.aliases =
        parts.label && parts.label->address == decoded->target ? parts.label->aliases : 0;
    parts.is_named_in_shape = parts.label && decoded->kind == REFERS_TO_CODE;
    instruction->target = parts.label && !is_group ? parts.label->item : NO_ITEM;
    return parts;
}

static void add_keys(const struct disassembly *disassembly, const struct decoded *decoded,
                     struct parts parts, struct instruction *instruction)
{
    struct text *scratch = &disassembly->listing->text;
    uint64_t mnemonic = hash_bytes(decoded->mnemonic);
    if (disassembly->wording == WORDING_FULL) {
        /* An offset of zero is left out, with its comma. */
        bytes_strip_suffix(&parts.before, ", ");
        uint64_t key =
            hash_join(hash_join(mnemonic, hash_bytes(parts.before)), hash_bytes(parts.after));
        instruction->key =
            parts.label
                ? hash_join(key, label_key(disassembly->build, parts.label, false) + parts.within)
                : key;
        instruction->first_alias = disassembly->listing->aliases.count;
        instruction->alias_count = parts.aliases < MOST_ALIASES ? parts.aliases : MOST_ALIASES;
        for (uint32_t i = 1; i <= instruction->alias_count; i++)
            VECTOR_PUSH(disassembly->listing->aliases,
                        hash_join(key, label_key(disassembly->build, parts.label - i, false)));
        return;
    }
    write_shape(parts.before, scratch);
    write_shape(parts.after, scratch);
    instruction->key = hash_join(mnemonic + decoded->kind +
                                     (instruction->branch != NO_BRANCH ? REFERS_TO_PAGE : 0),
                                 hash_bytes(text_since(scratch, instruction->text_start)));
    scratch->size = instruction->text_start;
    if (parts.is_named_in_shape)
        instruction->key =
            hash_join(instruction->key, label_key(disassembly->build, parts.label, true));
}

void disassembly_fill(const struct code_image *code, const struct build *build, item_id item,
                      enum wording wording, struct listing *listing)
{
    struct disassembly disassembly = {.code = code,
                                      .build = build,
                                      .wording = wording,
                                      .listing = listing,
                                      .is_native = build_item(build, item)->role == ROLE_NATIVE,
                                      .data_start = UINT64_MAX};
    listing->decoder = listing->decoder ? listing->decoder : decoder_new(&listing->arena);
    bool may_be_data = false; /* nothing runs on into what follows */
    for (uint32_t offset = 0; offset < listing->bytes.size && listing->text.size < INT32_MAX;) {
        struct bytes rest = bytes_skip(listing->bytes, offset);
        bool is_data = offset >= disassembly.data_start && may_be_data;
        struct decoded decoded = is_data ? decoder_read_data(listing->decoder, rest)
                                         : decoder_read(listing->decoder, code->image.processor,
                                                        rest, listing->address + offset);
        may_be_data = is_data || decoded.ends_block || bytes_is(decoded.mnemonic, "nop") ||
                      bytes_is(decoded.mnemonic, "udf");
        if (code->image.processor == PROCESSOR_ARM64 && !is_data)
            follow_registers(&disassembly, offset, &decoded);
        struct instruction instruction = {.offset = offset,
                                          .size = decoded.size,
                                          .branch = NO_BRANCH,
                                          .text_start = (uint32_t)listing->text.size,
                                          .target = NO_ITEM,
                                          .ends_block = decoded.ends_block};
        struct parts parts = find_parts(&disassembly, &decoded, &instruction);
        add_keys(&disassembly, &decoded, parts, &instruction);
        if (wording != WORDING_NONE)
            write_text(&disassembly, &decoded, parts, &instruction);
        VECTOR_PUSH(listing->all, instruction);
        offset += decoded.size;
    }
}
