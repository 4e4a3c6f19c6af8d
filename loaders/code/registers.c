#include "loaders/code/registers.h"

#include "loaders/bytes/cursor.h"

enum { WORD = 4, LOOKAHEAD = 64 };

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

static uint32_t word_at(const struct registers *registers, uint64_t offset)
{
    struct cursor cursor = cursor_at(registers->code, offset);
    return cursor_u32(&cursor);
}

/* An epilogue restores registers that the code below it still has its addresses in. */
static bool sets_register(uint32_t word)
{
    enum { FIRST_SAVED = 19, STACK = 31 };
    if ((word & 31) >= FIRST_SAVED && (word >> 5 & 31) == STACK &&
        (word & 0x0a000000) == 0x08000000)
        return false;
    bool is_access = (word & 0x0a000000) == 0x08000000;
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
    struct based based = based_on(word);
    uint64_t known = !based.is_one                      ? 0
                     : registers->now.pages[based.base] ? registers->now.pages[based.base]
                                                        : registers->now.tables[based.base];
    if (sets_register(word))
        registers->now.pages[set] = registers->now.tables[set] = 0;
    if (decoded->kind == REFERS_TO_PAGE) {
        registers->now.pages[set] = decoded->target;
        based.is_one = false;
        for (uint32_t ahead = 1; ahead < LOOKAHEAD && !(based.is_one && based.base == set); ahead++)
            based = based_on(word_at(registers, offset + WORD * ahead));
        decoded->target = based.is_one && based.base == set ? decoded->target + based.offset : 0;
    } else if (known) {
        struct bytes operands = decoded->operands;
        decoded->kind = based.only_adds ? REFERS_TO_ADDRESS : REFERS_TO_DATA;
        decoded->target = known + based.offset;
        bytes_strip_suffix(&operands, "]");
        decoded->place = bytes_skip(operands, bytes_index(operands, '#'));
        if (based.only_adds && label_is_table(labels_find(registers->image, decoded->target)))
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
