/* A series of builds. */
#include "tests/support/shell.h"

/* 9 has the call, 10 is as 9, and 11 has lost it again. */
static void make_shelf(void)
{
    cr_assert_eq(
        shell("mkdir $T/s; : >$T/s/notes.txt; for step in before:2 after:9 after:10 before:11; do"
              " whybig pack aot/${step%%:*} --output $T/s/b${step#*:}.tar.zst || exit; done")
            .status,
        0);
}

TestSuite(history, .init = make_shelf);

Test(history, has_a_row_for_each_pack_in_natural_order)
{
    cr_expect_str_eq(shell("whybig history $T/s --format csv").out,
                     "name,size,delta,cause\r\n"
                     "b2.tar.zst,5624,,\r\n"
                     "b9.tar.zst,7080,1456,Program.Main calls Packer.Pack\r\n"
                     "b10.tar.zst,7080,0,\r\n"
                     "b11.tar.zst,5624,-1456,Program.Main no longer calls Packer.Pack\r\n");
}

Test(history, three_builds_with_no_command_are_one)
{
    expect_same("whybig aot/after aot/before aot/after",
                "whybig history aot/after aot/before aot/after");
    cr_expect_eq(sheet_number(sheet_of("history aot/after aot/before aot/after"), 1, "delta"),
                 -1456);
}

Test(history, a_build_with_a_pack_in_its_folder_is_still_a_build)
{
    shell("cp -R aot/after $T; cp $T/s/b2.tar.zst $T/s/b9.tar.zst $T/after");
    cr_expect_eq(sheet_of("history aot/before $T/after").rows, 2);
    expect_same("whybig $T/after", "whybig report aot/after");
    expect_same("whybig $T/s", "whybig history $T/s");
}

Test(history, follows_a_name_to_where_it_came_in)
{
    struct sheet sheet = sheet_of("history $T/s --select Packer.Pack");
    cr_expect_eq(sheet_number(sheet, 0, "size"), 0);
    cr_expect_eq(sheet_number(sheet, 2, "size"),
                 sheet_number(sheet_of("list aot/after --select Packer.Pack"), 0, "size"));
    expect_in(shell("whybig history $T/s --select Packer.Pack").out,
              "Packer.Pack first came in with b9: Program.Main calls Packer.Pack\n");
    expect_refusal("whybig history $T/s --select Nothing", "nothing in any of the builds");
}

Test(history, ranks_slow_creep_above_a_smaller_jump)
{
    const char *out = shell("for n in 1 2 3 4 5; do printf 'symbols\\tvmsize\\tfilesize\\n"
                            "S_P_CoreLib_System_Slow__Go\\t1\\t%%d\\nApp_App_Jump__Go\\t1\\t%%d\\n'"
                            " ${n}00 $((n / 4 * 300 + 1)) >$T/$n.tsv; done;"
                            " whybig history $T/?.tsv --depth 2")
                          .out;
    expect_in(out, "    +400 B      4       100 B  System.Private.CoreLib   crept up\n"
                   "    +400 B      4       100 B    System.Slow   crept up\n"
                   "    +300 B      1       300 B  App   in 4.tsv\n");
    expect_in(out, "     801 B |");
}

Test(history, a_damaged_build_is_a_gap_and_an_error)
{
    struct run run =
        shell("head -c 300 $T/s/b9.tar.zst >$T/s/b5.tar.zst; whybig history $T/s --format csv");
    struct sheet sheet = sheet_parse(run.out);
    cr_expect_eq(run.status, 2);
    expect_in(run.err, "b5.tar.zst is damaged");
    expect_in(sheet_cell(sheet, 1, "cause"), "gap: ");
    cr_expect_str_eq(sheet_cell(sheet, 1, "size"), "");
    cr_expect_eq(sheet_number(sheet, 2, "delta"), 1456);
}

Test(history, one_build_with_no_executable_puts_all_in_the_mstats_sizes)
{
    shell("mkdir $T/lone; cp aot/after/App.mstat $T/lone");
    expect_same("whybig history aot/before aot/after $T/lone --format csv",
                "whybig history aot/before aot/after $T/lone --format csv --measure mstat");
    expect_in(shell("whybig history aot/before aot/after $T/lone").out, "mstat size of each build");
}

Test(history, budgets_are_for_the_last_build)
{
    cr_expect_eq(shell("whybig history $T/s --budget +1%% --budget 6KiB").status, 0);
    struct run run = shell("whybig history $T/s aot/after --budget +1%%");
    cr_expect_eq(run.status, 1);
    expect_in(run.err, "largest cause: Program.Main calls Packer.Pack");
}

Test(history, refuses_what_would_do_nothing_or_lose_a_pack)
{
    expect_refusal("whybig history $T/s --by kind", "--by does nothing in whybig history");
    expect_refusal("whybig history $T/s --graph x", "--graph does nothing in whybig history");
    expect_refusal("whybig history $T/s --output $T/s/b9.tar.zst", "one of the inputs");
    expect_refusal("whybig lsit aot/before aot/after", "lsit: No such file");
    expect_refusal("whybig history", "usage: whybig history BUILD...");
}

/* The job's own lines, on a checkout that has already been published. */
