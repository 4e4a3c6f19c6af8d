#include "loaders/code/registers.h"

enum { WORD = 4, LOOKAHEAD = 64 };

static uint32_t word_at(const struct registers *registers, uint64_t offset)
{
    struct cursor cursor = cursor_at(registers->code, offset);
    return cursor_u32(&cursor);
}

/* An epilogue restores registers that the code below it still has its addresses in. */
static bool sets_register(uint32_t word)
{
    enum { FIRST_SAVED = 19, STACK = 31 };
    bool is_access = (word & 0x0a000000) == 0x08000000;
    if (is_access && (word & 31) >= FIRST_SAVED && (word >> 5 & 31) == STACK)
        return false;
    bool is_branch = (word & 0x1c000000) == 0x14000000;
    return !is_branch && !(word & 0x04000000 && (is_access || (word & 0x0e000000) == 0x0e000000)) &&
           (!is_access || word & 0x00c00000);
}

/* Below a jump or a return, the registers are as a branch to there left them. */
static void follow_branches(struct registers *registers, uint32_t offset,
                            const struct decoded *decoded)
{
    uint32_t before = word_at(registers, (uint64_t)offset - WORD);
    bool is_cut_off = (before & 0xfc000000) == 0x14000000 /* B */ ||
                      (before & 0xffbffc1f) == 0xd61f0000 /* BR, RET */ ||
                      (before & 0xff000000) == 0xd4000000 /* BRK */;
    uint32_t saved = is_cut_off ? map_get(&registers->branches, hash_join(0, offset)) : MAP_NONE;
    if (saved != MAP_NONE)
        registers->now = registers->at_branches.at[saved];
    uint64_t target = decoded->target - registers->address;
    if (decoded->kind == REFERS_TO_CODE && target > offset && target < registers->code.size &&
        map_add(&registers->branches, hash_join(0, target), registers->at_branches.count) ==
            registers->at_branches.count)
        VECTOR_PUSH(registers->at_branches, registers->now);
}

void registers_follow(struct registers *registers, uint32_t offset, struct decoded *decoded)
{
    uint32_t word = word_at(registers, offset);
    uint32_t set = word & 31;
    follow_branches(registers, offset, decoded);
    struct arm64_based based = arm64_based_of(word);
    uint64_t known = !based.kind                        ? 0
                     : registers->now.pages[based.base] ? registers->now.pages[based.base]
                                                        : registers->now.tables[based.base];
    if (sets_register(word))
        registers->now.pages[set] = registers->now.tables[set] = 0;
    if (decoded->kind == REFERS_TO_PAGE) {
        registers->now.pages[set] = decoded->target;
        based.kind = REFERS_TO_NOTHING;
        for (uint32_t ahead = 1; ahead < LOOKAHEAD && !(based.kind && based.base == set); ahead++)
            based = arm64_based_of(word_at(registers, offset + WORD * ahead));
        decoded->target = based.kind && based.base == set ? decoded->target + based.offset : 0;
    } else if (known) {
        struct bytes operands = decoded->operands;
        decoded->kind = based.kind;
        decoded->target = known + based.offset;
        bytes_strip_suffix(&operands, "]");
        decoded->place = bytes_skip(operands, bytes_index(operands, '#'));
        if (based.kind == REFERS_TO_ADDRESS &&
            label_is_table(labels_find(registers->image, decoded->target)))
            registers->now.tables[set] = decoded->target;
    }
}

bool registers_load_callee(const struct registers *registers, uint32_t offset)
{
    enum { NEAR = 4 };
    uint32_t word = word_at(registers, offset);
    for (uint32_t ahead = 1; (word & 0xffc00000) == 0xf9400000 /* LDR */ && ahead <= NEAR;
         ahead++) {
        uint32_t later = word_at(registers, offset + WORD * ahead);
        if ((later & 0xffdffc1f) == 0xd61f0000 /* BR, BLR */)
            return (later >> 5 & 31) == (word & 31);
        if (sets_register(later) && (later & 31) == (word & 31))
            break;
    }
    return false;
}

void registers_free(struct registers *registers)
{
    free(registers->at_branches.at);
    map_free(&registers->branches);
}
