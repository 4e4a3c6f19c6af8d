#include "tests/support/shell.h"
#include "tui/actions/keys.h"
#include "tui/commands/options.h"

Test(commands, csv_headers_keep_the_contract)
{
    static const char *const headers[][2] = {
        {"list tiny/after", "depth,kind,assembly,namespace,name,size,self,items"},
        {"list tiny", "depth,kind,assembly,namespace,name,status,before,after,delta,self_delta,"
                      "added,removed,resized"},
        {"why Main tiny", "depth,name,reason,size,status,node"},
        {"causes tiny", "depth,kind,name,leads_to,delta,items,self_delta,how"},
        {"saves tiny/after", "depth,kind,name,size,basis"},
        {"report tiny", "section,depth,kind,name"},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        struct run run = shell("whybig --format csv %s", headers[i][0]);
        cr_expect(bytes_has_prefix(bytes_of(run.out), headers[i][1]), "%s", run.out);
        cr_expect_str_empty(run.err);
    }
    expect_same("whybig report tiny", "whybig tiny");
}

Test(commands, misuse_gets_one_message)
{
    static const char *const cases[][2] = {
        {"whybig", "usage: whybig [BASELINE] BUILD"},
        {"whybig why tiny", "usage: whybig why NAME"},
        {"whybig list a b c", "usage"},
        {"whybig tiny --colour", "no option --colour"},
        {"whybig tiny -z", "no option -z"},
        {"whybig tiny --by", "needs a value"},
        {"whybig tiny --by size", "one of owner, namespace"},
        {"whybig tiny --top many", "whole number"},
        {"whybig tiny --filter '('", "not a regular expression"},
        {"whybig tiny --map App", "OLD=NEW"},
        {"whybig tiny --graph a --graph b --graph c", "twice at most"},
        {"whybig list tiny/after --status added", "give a baseline"},
        {"whybig list il/Odd.dll --binary il/Odd.dll", "goes with an mstat"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i][0], cases[i][1]);
}

Test(budgets, say_which_broke_by_how_much_and_why)
{
    struct run run = shell("whybig report shop-base shop-regex --budget +1%% --format md");
    cr_expect_eq(run.status, 1);
    expect_in(run.out, "Validator.IsName");
    expect_in(run.err, "budget +1% is over by 544,591 bytes: the mstat total changed by +551,570");
    expect_in(run.err, "largest cause: Validator.IsName calls Regex.IsMatch");
    static const struct {
        const char *arguments;
        int status;
    } cases[] = {
        {"tiny --budget +510", 0},
        {"tiny --budget +509", 1},
        {"tiny --budget 2700B", 0},
        {"tiny/after --budget 2699", 1},
        {"tiny --budget Parser=+1%", 1},
        {"tiny --budget App=+10 --budget Cat=208", 0},
        {"tiny/after tiny/before --budget +0", 0},
        {"list tiny --budget +1%", 1},
        {"tiny/before --budget 4000", 0},
        {"tiny/before --binary native/elf/App --budget 4000", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(shell("whybig %s", cases[i].arguments).status, cases[i].status, "%s",
                     cases[i].arguments);
    expect_in(shell("whybig odd-before odd-after --budget +1").err,
              "largest change: Blobs, +62 bytes");
    expect_refusal("whybig tiny --budget Nothing=1MiB", "is named 'Nothing'");
    expect_refusal("whybig tiny/after --budget +1%", "needs a baseline");
}

Test(budgets, come_from_a_file_however_it_was_saved)
{
    struct sheet sheet = sheet_parse(shell("whybig tiny --budgets budgets.txt --format csv").out);
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "'+1%"), "status"), "over");
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "Parser.Parse=+50KiB"), "status"),
                     "within");
    expect_same("whybig tiny --budgets budgets.txt || true",
                "{ printf '\\377\\376'; awk '{ printf \"%s\\r\\n\", $0 }' budgets.txt | iconv -t "
                "UTF-16LE; } >$T/b; whybig tiny --budgets $T/b || true");
    expect_refusal("printf '+1%%\\n\\nApp=1,5MiB\\n' >$T/b && whybig tiny --budgets $T/b",
                   "line 3");
    expect_refusal("echo '# none' >$T/b && whybig tiny --budgets $T/b", "has no budgets");
}

Test(limits, running_out_of_memory_is_a_message)
{
    /* A sanitizer cannot start under a limit on address space. */
    if (shell("ulimit -v 200000 && whybig --version").status != 0)
        cr_skip_test("no limit on memory can be set");
    shell("{ printf MZ; head -c 300000000 /dev/zero; } | gzip -1 >$T/bomb");
    expect_refusal("ulimit -v 200000 && whybig list $T/bomb", "out of memory");
}

Test(manual, has_every_option_command_grouping_and_key)
{
    const char *page = shell("sed 's/\\\\-/-/g' ../man/whybig.1").out;
    const char *others[] = {shell("whybig --help").out, shell("whybig --completions bash").out,
                            shell("whybig --completions zsh").out,
                            shell("whybig --completions fish").out};
    struct arena arena = {0};
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        expect_in(page, arena_format(&arena, "Fl -%s", spec->name));
        for (size_t i = 0; i < COUNT_OF(others); i++)
            expect_in(others[i], spec->name);
    }
    for (const struct command *command = commands; command->name; command++)
        expect_in(page, arena_format(&arena, ".It Cm %s", command->name));
    for (const struct grouping *grouping = groupings; grouping->name; grouping++)
        expect_in(page, arena_format(&arena, ".It Cm %s", grouping->name));
    page = shell("cat ../man/whybig-keys.7").out;
    struct text help = {0};
    keys_write_help(&help);
    for (struct bytes rest = text_bytes(&help); rest.size;) {
        struct bytes line = bytes_split(&rest, '\n');
        if (bytes_has(line, '\t'))
            expect_in(page, arena_format(&arena, ".It Ic \"\\&%.*s\"\n",
                                         BYTES_PRINT(bytes_before(line, '\t'))));
    }
    for (const struct binding *binding = shared_bindings; binding->run; binding++)
        expect_in(text_string(&help), binding->help ? binding->help : "");
    for (const struct question *question = questions; question < questions + QUESTIONS; question++)
        expect_in(text_string(&help), question->help ? question->help : "");
    text_free(&help);
    arena_free(&arena);
    expect_in(shell("whybig --version").out, "whybig " WHYBIG_VERSION);
}
