/* A method's machine code and IL, and what changed in them. */
#include "tests/support/shell.h"

#include <stdio.h>

#define X64 "code/x64-before code/x64-after"
#define ARM64 "code/arm64-before code/arm64-after"
#define STEPS "code/steps-before/Steps.dll code/steps-after/Steps.dll"

/* The names of the rows that have `value` in that column, a line each. */
static const char *names_where(struct sheet sheet, const char *column, const char *value)
{
    static char names[4096];
    size_t size = 0;
    names[0] = '\0';
    for (size_t row = 0; row < sheet.rows && size < sizeof names; row++)
        if (strcmp(sheet_cell(sheet, row, column), value) == 0)
            size += (size_t)snprintf(names + size, sizeof names - size, "%s\n",
                                     sheet_cell(sheet, row, "name"));
    return names;
}

Test(code, names_the_targets_of_calls_and_loads)
{
    struct sheet sheet = sheet_of("code Main code/x64-after");
    cr_expect_str_eq(names_where(sheet, "kind", "instruction"),
                     "lea rdi, [Cart]\ncall Cart.Add\ncall Cart.Total\nret\n.byte 0x06\n");
    cr_expect_eq(sheet_value(sheet, "call Cart.Total", "offset"), 12);
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "ret"), "bytes"), "c3");
}

Test(code, follows_arm64_pages_and_takes_literals_for_data)
{
    cr_expect_str_eq(names_where(sheet_of("code Main code/arm64-after"), "kind", "instruction"),
                     "adrp x0, Cart\nadd x0, x0, Cart\nldr d0, @0014\nbl Cart.Add\nret\n"
                     ".word 0xd65f03c0\n.word 0xd65f03c0\n");
}

Test(code, a_branch_takes_its_registers_past_a_return)
{
    cr_expect_str_eq(
        names_where(sheet_of("code Main code/arm64-branches"), "kind", "instruction"),
        "adrp x1, Cart\ncbz x0, @0010\nadd x1, x1, Cart\nret\nadd x0, x1, Cart\nret\n");
}

Test(code, knows_the_atomic_instructions)
{
    expect_in(names_where(sheet_of("code Cart.Add code/arm64-after"), "kind", "instruction"),
              "ldaddal w1, w2, [x0]\nldapr x3, [x0]\ncasal x1, x2, [x0]\nswpalb w1, w2, [x0]\n");
}

Test(code, what_only_moved_is_no_change)
{
    expect_in(shell("whybig code Main " X64).out, "Program.Main   no change");
    expect_in(shell("whybig code Main " ARM64).out, "Program.Main   no change");
    struct sheet sheet = sheet_of("code Cart.Total " X64);
    cr_expect_str_eq(names_where(sheet, "status", "added"), "test rdi, rdi\nje Validator.IsName\n");
    cr_expect_str_eq(names_where(sheet, "status", "removed"), "");
}

Test(code, another_target_is_a_change)
{
    struct sheet sheet = sheet_of("code Render " X64);
    cr_expect_str_eq(names_where(sheet, "status", "removed"), "jmp Cart.Total\n");
    cr_expect_str_eq(names_where(sheet, "status", "added"), "jmp Cart.Add\n");
}

Test(code, a_diff_folds_what_is_far_from_a_change)
{
    expect_in(shell("whybig code Cart.Add " ARM64).out, "    + 0004  cbz x0, @0018\n");
    expect_in(shell("whybig code Cart.Add " ARM64).out, "(3 unchanged)");
    cr_expect(sheet_has(sheet_of("code Cart.Add " ARM64 " --all"), "ret"));
}

Test(code, a_group_gives_what_its_methods_have_in_common)
{
    struct sheet sheet = sheet_of("code . " X64);
    cr_expect_eq(sheet_number(sheet, 0, "delta"), 18);
    cr_expect_eq(sheet_value(sheet, "test reg, reg", "added"), 2);
    cr_expect_eq(sheet_value(sheet, "test reg, reg", "delta"), 6);
    cr_expect_eq(sheet_value(sheet, "je Validator.IsName", "methods"), 2);
}

Test(code, il_has_names_for_tokens)
{
    const char *il = names_where(sheet_of("code Weigh code/steps-after/Steps.dll"), "kind", "il");
    expect_in(il, "switch (3 targets)\nbr.s @0034\nldc.r4 1.5\n");
    expect_in(il, "ldc.r8 2.25\n");
    expect_in(il, "ldtoken List<int>\n");
    expect_in(il,
              "ldsfld Work.Label\ncall string.IndexOf(string)\nadd\ncall Array.Empty<byte>()\n");
    cr_expect_str_eq(names_where(sheet_of("code Weigh " STEPS), "status", "removed"),
                     "ldc.r8 -300\n");
    expect_in(shell("whybig code ReadAsync " STEPS).out, "no change");
}

Test(code, says_what_is_needed)
{
    expect_refusal("whybig code Cart.Add shop-regex", "needs the executable and its symbols");
    expect_refusal("whybig code . aot/tables/nostack/App", "symbols");
    expect_refusal("whybig code . bloaty/libstdc++-sample.csv", "has no code");
}
