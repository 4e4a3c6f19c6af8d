/* Source lines: where they are found, and when they must not be. */
#include "tests/support/shell.h"

#define OBJ "Shop/obj/Release/net10.0"
#define CALL "Regex.IsMatch(name, \"^[a-z]+$\");"

/* $T/base and $T/regex, as if they had been built in /src. */
static void make_checkouts(void)
{
    cr_assert_eq(shell("for side in base regex; do mkdir -p $T/$side/" OBJ "/native &&"
                       " cp shop-$side/* $T/$side/" OBJ "/native && cp code/$side/* $T/$side/" OBJ
                       " && cp source/Shop.cs $T/$side/Shop; done")
                     .status,
                 0);
}

TestSuite(sources, .init = make_checkouts);

static const char *line_of_cause(void)
{
    return sheet_cell(sheet_of("causes $T/base $T/regex --depth 1"), 1, "source");
}

Test(sources, a_cause_has_the_line_of_its_call_even_if_inlined)
{
    cr_expect_str_eq(line_of_cause(), "Shop/Shop.cs:29");
    expect_in(shell("whybig report $T/base $T/regex").out,
              "calls Regex.IsMatch, at Shop/Shop.cs:29");
}

Test(sources, each_own_step_of_a_chain_has_its_call)
{
    const char *chain = shell("whybig why Regex.IsMatch $T/regex").out;
    expect_in(chain, "Cart.Add   calls it   Shop/Shop.cs:12\n");
    expect_in(chain, "Program.Main   calls it   Shop/Shop.cs:68\n");
}

Test(sources, an_embedded_pdb_from_windows_gives_the_same)
{
    shell("rm $T/regex/" OBJ "/Shop.pdb; cp code/embedded/Shop.dll $T/regex/" OBJ);
    cr_expect_str_eq(line_of_cause(), "Shop/Shop.cs:29");
}

Test(sources, an_archive_gives_the_same)
{
    shell("tar -C $T/regex -czf $T/regex.tgz Shop");
    expect_in(shell("whybig code IsName $T/regex.tgz").out, CALL "   Shop/Shop.cs:29");
}

Test(sources, a_pdb_from_another_build_is_not_used)
{
    shell("cp code/base/Shop.pdb $T/regex/" OBJ);
    cr_expect_str_eq(line_of_cause(), "");
    expect_in(shell("whybig causes $T/base $T/regex").out, "from another build");
}

Test(sources, only_the_file_that_was_compiled_is_shown)
{
    expect_in(shell("whybig code IsName $T/regex").out, CALL);
    const char *edited = shell("echo >>$T/regex/Shop/Shop.cs; whybig code IsName $T/regex").out;
    expect_in(edited, "Shop/Shop.cs:29");
    cr_expect_null(strstr(edited, CALL));
}

Test(sources, nothing_outside_the_checkout_is_read)
{
    const char *linked = shell("mv $T/regex/Shop/Shop.cs $T && ln -s $T/Shop.cs $T/regex/Shop &&"
                               " whybig code IsName $T/regex")
                             .out;
    expect_in(linked, "ldstr");
    cr_expect_null(strstr(linked, CALL));
}

Test(sources, a_lambda_and_an_async_method_have_their_own_lines)
{
    struct sheet sheet = sheet_of("code Steps code/steps-after");
    expect_in(
        sheet_cell(sheet, sheet_row(sheet, "Steps.Work.<>c.<Parser>b__0_0(string)"), "source"),
        "Steps.cs:7");
    expect_in(shell("whybig code MoveNext code/steps-after | grep -B2 ReadAllText").out,
              "Steps.cs:12");
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "Steps.Work.<>c..ctor()"), "source"), "");
}

Test(sources, annotations_put_the_cause_on_its_line)
{
    struct run run =
        shell("whybig report $T/base $T/regex --measure mstat --budget +1%% --format github");
    cr_expect_eq(run.status, 1);
    expect_in(run.out, "\n::warning file=Shop/Shop.cs,line=29,title=whybig::+411.1 KiB: "
                       "Validator.IsName calls Regex.IsMatch\n");
    expect_in(run.out, "::error title=whybig::");
    expect_in(run.out, "+1%25");
    cr_expect_null(strstr(shell("whybig report $T/regex $T/base --format github").out, "file="));
}

Test(sources, a_name_cannot_start_a_workflow_command)
{
    const char *out = shell("name=\"$T/$(printf 'a\\n::error::##[b')\"; mv $T/regex \"$name\";"
                            " whybig list \"$name\" --format github")
                          .out;
    cr_expect_str_eq(strchr(out, '\n'), "\n");
    cr_expect_null(strstr(out, "##["));
}
