#include "loaders/code/decoder.h"

#include "loaders/code/newer_arm64.h"
#include "loaders/code/shapes.h"

#include <capstone.h>
#include <pthread.h>

/* Capstone 6 renamed this architecture. */
#if CS_API_MAJOR >= 6
#define CS_ARCH_ARM64 CS_ARCH_AARCH64
#endif

struct decoder {
    csh handles[PROCESSOR_ARM64 + 1];
    cs_insn instruction;
    struct text text;
    /* x64 has few instructions that are common, and Capstone takes a microsecond for each. They are
     * kept by their bytes, less any distance that they end with. */
    struct map index;
    VECTOR(struct decoded) known;
    uint16_t lengths[1 << 16]; /* by the first two bytes: a bit for each length of key */
    struct arena *arena;
};

static void close_decoder(void *held)
{
    struct decoder *decoder = held;
    for (size_t i = 0; i < COUNT_OF(decoder->handles); i++)
        if (decoder->handles[i])
            cs_close(&decoder->handles[i]);
    text_free(&decoder->text);
    map_free(&decoder->index);
    free(decoder->known.at);
}

static bool disassemble(struct decoder *decoder, enum processor processor, struct bytes code,
                        uint64_t address)
{
    bool is_x64 = processor == PROCESSOR_X64;
    if (!decoder->handles[processor] &&
        cs_open(is_x64 ? CS_ARCH_X86 : CS_ARCH_ARM64, is_x64 ? CS_MODE_64 : CS_MODE_LITTLE_ENDIAN,
                &decoder->handles[processor]) != CS_ERR_OK)
        return false;
    const uint8_t *next = (const uint8_t *)code.at;
    return cs_disasm_iter(decoder->handles[processor], &next, &code.size, &address,
                          &decoder->instruction);
}

/* Capstone fills some of its tables when they are first used, with no lock. */
static void warm_up(void)
{
    struct decoder *decoder = memory_zeroed(1, sizeof *decoder);
    disassemble(decoder, PROCESSOR_X64, BYTES("\x48\x01\xc8"), 0);
    disassemble(decoder, PROCESSOR_ARM64, BYTES("\x1f\x20\x03\xd5"), 0);
    close_decoder(decoder);
    free(decoder);
}

struct decoder *decoder_new(struct arena *arena)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, warm_up);
    struct decoder *decoder =
        arena_hold(arena, close_decoder, arena_zeroed(arena, 1, sizeof *decoder));
    decoder->arena = arena;
    return decoder;
}

struct decoded decoder_read_data(struct decoder *decoder, struct bytes code)
{
    struct cursor cursor = cursor_at(code, 0);
    uint32_t size = code.size < sizeof(uint32_t) ? 1 : sizeof(uint32_t);
    decoder->text.size = 0;
    text_format(&decoder->text, "0x%0*x", 2 * (int)size, (uint32_t)cursor_number(&cursor, size));
    return (struct decoded){.size = size,
                            .mnemonic = size == 1 ? BYTES(".byte") : BYTES(".word"),
                            .operands = text_bytes(&decoder->text)};
}

/* Capstone's text says all that is needed, and its details would double the time. */
static void find_x64_reference(struct decoded *decoded, uint64_t address)
{
    struct bytes mnemonic = bytes_after_last(decoded->mnemonic, ' ');
    struct bytes operands = decoded->operands;
    bool is_transfer =
        mnemonic.at[0] == 'j' || bytes_is(mnemonic, "call") || bytes_has_prefix(mnemonic, "loop");
    decoded->ends_block = is_transfer || bytes_is(mnemonic, "ret") || bytes_is(mnemonic, "int3");
    struct bytes memory = bytes_skip(operands, bytes_index(operands, '[') + 1);
    if (is_transfer && is_digit(bytes_peek(operands, 0)) && !bytes_has(operands, ':')) {
        decoded->kind = REFERS_TO_CODE;
        decoded->place = operands;
        decoded->target = strtoull(operands.at, NULL, 0);
    } else if (bytes_has_prefix(memory, "rip")) {
        decoded->kind = bytes_is(mnemonic, "lea") ? REFERS_TO_ADDRESS : REFERS_TO_DATA;
        decoded->place = bytes_before(memory, ']');
        uint64_t distance = decoded->place.size > strlen("rip + ")
                                ? strtoull(memory.at + strlen("rip + "), NULL, 0)
                                : 0;
        decoded->target =
            address + decoded->size + (bytes_has(decoded->place, '-') ? -distance : distance);
    }
}

static void find_arm64_reference(struct decoded *decoded, uint32_t word, uint64_t address)
{
    struct arm64_operand operand = arm64_operand_of(word, address);
    bool is_literal = (word & 0x3b000000) == 0x18000000;
    bool is_test = (word & 0x7e000000) == 0x36000000; /* TBZ, TBNZ */
    decoded->kind = operand.kind;
    decoded->target = operand.target;
    if (is_literal || is_test || (word & 0xff000010) == 0x54000000 /* B.cond */ ||
        (word & 0x7e000000) == 0x34000000 /* CBZ, CBNZ */) {
        decoded->kind = is_literal ? REFERS_TO_DATA : REFERS_TO_CODE;
        decoded->target = address + sign_extend(word >> 5, is_test ? 14 : 19) * 4;
    }
    decoded->place = bytes_after_last(decoded->operands, ' ');
    decoded->ends_block = decoded->kind == REFERS_TO_CODE ||
                          (word & 0xfe000000) == 0xd6000000 /* BR, BLR, RET */ ||
                          (word & 0xff000000) == 0xd4000000 /* BRK */;
}

static void use_arm64_alias(struct decoder *decoder, struct decoded *decoded)
{
    struct bytes rest = decoded->operands;
    struct bytes target = bytes_split(&rest, ' ');
    bool is_constant = bytes_is(decoded->mnemonic, "orr") &&
                       (bytes_has_prefix(rest, "xzr, #") || bytes_has_prefix(rest, "wzr, #"));
    if (is_constant) {
        text_format(&decoder->text, "%.*s%.*s", BYTES_PRINT(target),
                    BYTES_PRINT(bytes_skip(rest, strlen("xzr,"))));
        decoded->operands = text_bytes(&decoder->text);
    }
    if (is_constant || bytes_is(decoded->mnemonic, "ins"))
        decoded->mnemonic = BYTES("mov");
}

static uint64_t target_after(struct bytes instruction, size_t start, uint64_t address)
{
    struct cursor cursor = cursor_at(instruction, start);
    size_t size = cursor.rest.size;
    if (size == 0 || size > sizeof(uint32_t))
        return address + instruction.size;
    return address + instruction.size +
           sign_extend((uint32_t)cursor_number(&cursor, size), 8 * (unsigned)size);
}

/* A key of one byte is filed under that byte alone. */
static uint16_t *lengths_of(struct decoder *decoder, struct bytes code, size_t length)
{
    return &decoder->lengths[(uint8_t)code.at[0] << 8 |
                             (length > 1 ? (uint8_t)bytes_peek(code, 1) : 0)];
}

static bool recall(struct decoder *decoder, struct bytes code, uint64_t address,
                   struct decoded *decoded)
{
    for (unsigned lengths = *lengths_of(decoder, code, 2) | (*lengths_of(decoder, code, 1) & 2);
         lengths; lengths &= lengths - 1) {
        size_t length = (size_t)__builtin_ctz(lengths);
        uint32_t found = map_get(&decoder->index, hash_bytes(bytes_take(code, length)));
        if (found == MAP_NONE || decoder->known.at[found].size > code.size)
            continue;
        *decoded = decoder->known.at[found];
        if (decoded->kind)
            decoded->target = target_after(bytes_take(code, decoded->size), length, address);
        return true;
    }
    return false;
}

static void remember(struct decoder *decoder, struct bytes code, uint64_t address,
                     struct decoded decoded)
{
    size_t length = decoded.size - (!decoded.kind                     ? 0
                                    : decoded.size > sizeof(uint32_t) ? sizeof(uint32_t)
                                                                      : 1);
    if (decoded.kind &&
        target_after(bytes_take(code, decoded.size), length, address) != decoded.target)
        return;
    size_t place = decoded.kind ? (size_t)(decoded.place.at - decoded.operands.at) : 0;
    decoded.mnemonic = arena_copy(decoder->arena, decoded.mnemonic);
    decoded.operands = arena_copy(decoder->arena, decoded.operands);
    decoded.place.at = decoded.operands.at + place;
    *lengths_of(decoder, code, length) |= (uint16_t)(1U << length);
    map_add(&decoder->index, hash_bytes(bytes_take(code, length)), decoder->known.count);
    VECTOR_PUSH(decoder->known, decoded);
}

struct decoded decoder_read(struct decoder *decoder, enum processor processor, struct bytes code,
                            uint64_t address)
{
    struct cursor cursor = cursor_at(code, 0);
    uint32_t word = cursor_u32(&cursor);
    decoder->text.size = 0;
    struct decoded decoded = {.size = sizeof word};
    if (processor == PROCESSOR_X64 && recall(decoder, code, address, &decoded))
        return decoded;
    if (processor == PROCESSOR_ARM64 && !cursor.failed && newer_arm64_write(word, &decoder->text)) {
        decoded.operands = text_bytes(&decoder->text);
        decoded.mnemonic = bytes_split(&decoded.operands, ' ');
        return decoded;
    }
    if (!disassemble(decoder, processor, code, address))
        return decoder_read_data(decoder, processor == PROCESSOR_X64 ? bytes_take(code, 1) : code);
    decoded = (struct decoded){.size = decoder->instruction.size,
                               .mnemonic = bytes_of(decoder->instruction.mnemonic),
                               .operands = bytes_of(decoder->instruction.op_str)};
    if (processor == PROCESSOR_X64) {
        find_x64_reference(&decoded, address);
        decoded.shape = shape_key(&decoded, &decoder->text);
        remember(decoder, code, address, decoded);
    } else {
        find_arm64_reference(&decoded, word, address);
        use_arm64_alias(decoder, &decoded);
    }
    return decoded;
}
