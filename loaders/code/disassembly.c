#include "loaders/code/disassembly.h"

#include "loaders/code/decoder.h"
#include "loaders/code/registers.h"
#include "loaders/code/shapes.h"

#include <inttypes.h>

enum { MOST_ALIASES = 256 };

struct disassembly {
    const struct code_image *code;
    const struct build *build;
    enum wording wording;
    struct listing *listing;
    bool is_native;
    uint64_t data_start; /* the first place that the code loads from within itself */
    struct registers registers;
};

/* What an instruction's operands are, once its target has been looked up. */
struct parts {
    struct bytes before, after;
    const struct label *label;
    uint32_t aliases;
    uint64_t within; /* the label, where that is not only a matter of layout */
    bool is_named_in_shape;
};

/* Lists the statics that share the target's address, as in "Cart or statics of Tax". Any of a
 * folded method's names will do, but nothing says which of several pieces of data is meant. */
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
        text_format(text, "0x%" PRIx64, decoded->target);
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
        disassembly->wording == WORDING_SHAPE ? shape_write : NULL;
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
    struct parts parts = {.before = decoded_before(decoded), .after = decoded_after(decoded)};
    if (!decoded->kind)
        return parts;

    uint64_t offset = decoded->target - listing->address;
    /* A method that calls its own start calls itself. */
    if (offset < listing->bytes.size && (offset || decoded->mnemonic.at[0] == 'j')) {
        instruction->branch = (uint32_t)offset;
        if (decoded->kind == REFERS_TO_DATA && offset > instruction->offset &&
            offset < disassembly->data_start)
            disassembly->data_start = offset;
        return parts;
    }
    if (disassembly->wording != WORDING_FULL && decoded->kind != REFERS_TO_CODE)
        return parts;
    parts.label = labels_find(disassembly->code, decoded->target);
    /* C's private data has no symbols, and may follow the compiler's. */
    if (disassembly->is_native && parts.label && parts.label->item != NO_ITEM &&
        parts.label->symbol.size)
        parts.label = NULL;
    bool is_group =
        parts.label && parts.label->item != NO_ITEM &&
        build_entity(disassembly->build, build_item(disassembly->build, parts.label->item)->entity)
                ->kind == KIND_GROUP;
    parts.within =
        !parts.label || label_is_table(parts.label) || is_group || parts.label->item == NO_ITEM
            ? 0
            : decoded->target - parts.label->address;
    parts.aliases =
        parts.label && parts.label->address == decoded->target ? parts.label->aliases : 0;
    parts.is_named_in_shape = parts.label && decoded->kind == REFERS_TO_CODE;
    instruction->target = parts.label && !is_group ? parts.label->item : NO_ITEM;
    return parts;
}

/* A virtual method's slot moves whenever one before it comes or goes. */
static bool loads_slot(const struct disassembly *disassembly, const struct decoded *decoded,
                       uint32_t offset)
{
    if (decoded->kind)
        return false;
    return disassembly->code->image.processor == PROCESSOR_X64
               ? decoded->ends_block && bytes_has(decoded->operands, '[')
               : registers_load_callee(&disassembly->registers, offset);
}

static void add_keys(const struct disassembly *disassembly, const struct decoded *decoded,
                     struct parts parts, struct instruction *instruction)
{

    if (disassembly->wording == WORDING_FULL) {
        if (loads_slot(disassembly, decoded, instruction->offset))
            parts.before = bytes_before(bytes_before(bytes_before(parts.before, '+'), '#'), ']');
        /* An offset of zero is left out, with its comma. */
        if (!bytes_strip_suffix(&parts.before, ", "))
            parts.before = bytes_trim(parts.before);
        uint64_t key = hash_join(hash_join(hash_bytes(decoded->mnemonic), hash_bytes(parts.before)),
                                 hash_bytes(parts.after));
        instruction->key =
            !label_is_table(parts.label)
                ? hash_join(key, label_key(disassembly->build, parts.label, false) + parts.within)
                : key;
        instruction->first_alias = disassembly->listing->aliases.count;
        instruction->alias_count = parts.aliases < MOST_ALIASES ? parts.aliases : MOST_ALIASES;
        for (uint32_t i = 1; i <= instruction->alias_count; i++)
            VECTOR_PUSH(disassembly->listing->aliases,
                        hash_join(key, label_key(disassembly->build, parts.label - i, false)));
        return;
    }
    instruction->key =
        (decoded->shape ? decoded->shape : shape_key(decoded, &disassembly->listing->text)) +
        (instruction->branch != NO_BRANCH);
    if (parts.is_named_in_shape)
        instruction->key =
            hash_join(instruction->key, label_key(disassembly->build, parts.label, true));
}

void disassembly_fill(const struct code_image *code, const struct build *build, item_id item,
                      enum wording wording, struct listing *listing)
{
    struct disassembly disassembly = {
        .code = code,
        .build = build,
        .wording = wording,
        .listing = listing,
        .is_native = build_item(build, item)->role == ROLE_NATIVE,
        .data_start = UINT64_MAX,
        .registers = {.image = code, .code = listing->bytes, .address = listing->address}};
    listing->decoder = listing->decoder ? listing->decoder : decoder_new(&listing->arena);
    bool may_be_data = false; /* nothing runs on into what follows */
    for (uint32_t offset = 0; offset < listing->bytes.size && listing->text.size < INT32_MAX;) {
        struct bytes rest = bytes_skip(listing->bytes, offset);
        bool is_data = offset >= disassembly.data_start && may_be_data;
        struct decoded decoded = is_data ? decoder_read_data(listing->decoder, rest)
                                         : decoder_read(listing->decoder, code->image.processor,
                                                        rest, listing->address + offset);
        may_be_data = is_data || decoded.ends_block ||
                      bytes_equal(decoded.mnemonic, BYTES("nop")) ||
                      bytes_equal(decoded.mnemonic, BYTES("udf"));
        if (code->image.processor == PROCESSOR_ARM64 && !is_data)
            registers_follow(&disassembly.registers, offset, &decoded);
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
    registers_free(&disassembly.registers);
}
