/* --since and --try, with a real git and a stand-in for dotnet; see testdata/publish. */
#include "tests/support/shell.h"

#define START "DATA=$PWD; . publish/start; "
/* Every file of the repository, git's own among them. */
#define STATE "find $T/repo -type f -exec cksum {} + | sort"

enum { BEFORE_SIZE = 5624, AFTER_SIZE = 7080 };

static struct run in_repo(const char *command)
{
    return shell(START "%s", command);
}

static void prepare(const char *command)
{
    struct run run = in_repo(command);
    cr_assert_eq(run.status, 0, "%s: %s", command, run.err);
}

static struct sheet answer(const char *command)
{
    struct run run = in_repo(command);
    cr_assert_eq(run.status, 0, "%s: %s", command, run.err);
    return sheet_parse(run.out);
}

static int64_t change_of(const char *command)
{
    return sheet_number(answer(command), 0, "delta");
}

static int64_t number_from(const char *command)
{
    return strtoll(in_repo(command).out, NULL, 10);
}

/* Since the last call of this. */
static int64_t publishes(void)
{
    return number_from("touch $CALLS; wc -l <$CALLS; rm $CALLS");
}

static void expect_failure(const char *command, const char *part)
{
    struct run run = in_repo(command);
    cr_expect_eq(run.status, 2, "%s", command);
    cr_expect_str_empty(run.out);
    expect_in(run.err, part);
    cr_expect_eq(number_from("ls $T/cache/whybig | grep -c work"), 0);
}

#define LIST "whybig list --since main --format csv"

Test(since, names_the_cause_and_checks_the_budget)
{
    struct run run = in_repo("whybig report --since main App/ --budget +1%");
    cr_expect_eq(run.status, 1);
    expect_in(run.out, "Program.Main calls Packer.Pack");
    expect_in(run.out, ") -> working tree\nexecutable: 5,624 -> 7,080 bytes");
    expect_in(run.err, "whybig: publishing App, as it is and at ");
    expect_in(in_repo("whybig why Packer.Pack --since main").out, "Program.Main");
}

Test(since, compares_with_where_the_branch_left)
{
    prepare("git checkout -q main && echo 'exit 1' >App/recipe && commit Later &&"
            " git checkout -q work");
    cr_expect_eq(change_of(LIST), AFTER_SIZE - BEFORE_SIZE);
}

Test(since, publishes_uncommitted_and_new_files_but_no_old_output)
{
    prepare(": >App/recipe && echo 12 >App/a.txt && echo 1 >App/gone.txt && echo secret.txt"
            " >.gitignore && commit Plain && echo 1234 >App/a.txt && echo 123456 >App/new.txt &&"
            " rm App/gone.txt && echo x >App/secret.txt && mkdir -p App/bin/whybig/App &&"
            " echo stale >App/bin/whybig/App/stale.txt");
    struct sheet files = answer("whybig list --since HEAD --format csv");
    cr_expect_eq(sheet_number(files, 0, "delta"), 2 + 7 - 2);
    cr_expect_eq(sheet_value(files, "new.txt", "delta"), 7);
}

Test(since, leaves_the_repository_as_it_was)
{
    prepare(
        "echo 1 >App/stashed && git add -A && git stash -q && echo 2 >App/staged && git add -A &&"
        " echo 3 >App/staged && echo 4 >App/new && mkdir -p .git/hooks &&"
        " echo \"touch $T/repo/hooked\" >.git/hooks/post-index-change && chmod +x .git/hooks/*");
    const char *before = in_repo(STATE).out;
    /* As a hook would run it. */
    prepare("GIT_DIR=$PWD/.git GIT_INDEX_FILE=$PWD/.git/index " LIST);
    cr_expect_str_eq(in_repo(STATE).out, before);
    cr_expect_str_eq(in_repo("ls $T/cache/whybig").out, "packs\n");
}

Test(since, stops_the_sdk_and_cleans_up_when_interrupted)
{
    prepare("echo 'sleep 200 & echo $! >$T/sleeper; kill -INT $PPID; wait' >App/recipe");
    const char *before = in_repo(STATE).out;
    struct run run = in_repo(LIST);
    cr_expect_eq(run.status, 130);
    cr_expect_str_empty(run.out);
    cr_expect_str_eq(in_repo(STATE).out, before);
    cr_expect_str_eq(in_repo("ls $T/cache/whybig").out, "packs\n");
    /* It may be left as a zombie, where nothing adopts it. */
    cr_expect_str_empty(in_repo("ps -o stat= -p $(cat $T/sleeper) | grep -v Z").out);
}

Test(since, removes_the_folder_of_a_run_that_was_killed)
{
    /* With the baseline in the cache, no second publish outlives the kill and writes on. */
    prepare(LIST);
    prepare("echo 'kill -KILL $PPID; exit' >App/recipe; " LIST "; git checkout -q App/recipe");
    cr_expect_eq(number_from("ls $T/cache/whybig | grep -c work"), 1);
    const char *killed = in_repo("ls $T/cache/whybig | grep work").out;
    prepare(LIST);
    cr_expect_str_eq(in_repo("ls $T/cache/whybig").out, "packs\n", "killed: %sleft:\n%s", killed,
                     in_repo("find $T/cache/whybig").out);
}

Test(since, keeps_the_baseline_by_commit_project_arguments_and_sdk)
{
    static const struct {
        const char *command;
        int64_t publishes;
    } runs[] = {{LIST, 2},
                {LIST, 1},
                {"cd App && " LIST, 1},
                {LIST " -- -c Debug", 2},
                {LIST " -- -c Debug", 1},
                {"SDK=11.0.200 " LIST, 2},
                {"whybig list --since HEAD", 2},
                {LIST, 1}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        prepare(runs[i].command);
        cr_expect_eq(publishes(), runs[i].publishes, "run %zu", i);
    }
    prepare("cp -R App Other && commit Other && whybig list --since HEAD App");
    publishes();
    prepare("whybig list --since HEAD Other");
    cr_expect_eq(publishes(), 2);
}

Test(since, does_not_trust_a_damaged_pack)
{
    prepare(LIST "; for pack in $T/cache/whybig/packs/*; do head -c 900 $pack >$T/half &&"
                 " mv $T/half $pack; done; rm $CALLS");
    cr_expect_eq(change_of(LIST), AFTER_SIZE - BEFORE_SIZE);
    cr_expect_eq(publishes(), 2);
    prepare(LIST);
    cr_expect_eq(publishes(), 1);
}

Test(since, keeps_the_cache_within_its_bound)
{
    prepare("mkdir -p $T/cache/whybig/packs && cd $T/cache/whybig/packs && for name in old new; do"
            " python3 -c \"open('$name', 'w').truncate(600 << 20)\"; sleep 1.1; done");
    prepare(LIST);
    const char *kept = in_repo("ls $T/cache/whybig/packs").out;
    cr_expect(strstr(kept, "new") && strstr(kept, ".tar.zst") && !strstr(kept, "old"), "%s", kept);
}

Test(since, is_safe_for_runs_at_once)
{
    prepare("for run in 1 2 3 4; do " LIST " >$T/$run & done; wait;"
            " for run in 2 3 4; do cmp $T/1 $T/$run || exit; done");
    cr_expect_eq(change_of("cat $T/1"), AFTER_SIZE - BEFORE_SIZE);
    cr_expect_eq(number_from("ls $T/cache/whybig/packs | wc -l"), 1);
}

Test(since, hands_on_arguments_as_they_are)
{
    prepare(LIST " -- -r linux-x64 '-p:Note=a b;$(touch x)' --depth");
    cr_expect_eq(number_from("grep -cF '|-r|linux-x64|-p:Note=a b;$(touch x)|--depth|' $CALLS"), 2);
}

Test(since, maps_the_copy_to_the_users_folder)
{
    prepare("cp -R $T/repo \"$T/a,b=c;d\" && cd $T/a* && " LIST);
    expect_in(in_repo("cat $CALLS.targets").out, "/a%2C%2Cb==c%3Bd/</PathMap>");
    cr_expect_eq(number_from("grep -c , $CALLS"), 0);
    cr_expect_eq(number_from("grep -c PublishAot $CALLS.targets"), 0);
}

Test(since, shows_the_compilers_errors_and_no_result)
{
    prepare(
        "echo 'for time in 1 2; do echo \"$PWD/A.cs(3,1): error CS1002: ; expected [$project]\";"
        " echo \"$PWD/A.cs(1,1): warning CS1: no\"; done; exit 1' >App/recipe &&"
        " mkdir -p App/obj/native && cp $DATA/aot/after/* App/obj/native");
    expect_failure(LIST, "whybig: working tree: dotnet publish failed:\n"
                         "  App/A.cs(3,1): error CS1002: ; expected\n");
    cr_expect_eq(number_from(LIST " 2>&1 | grep -c CS1"), 1);
    prepare("commit Broken && git checkout -q main App/recipe");
    expect_failure("whybig list --since work", "whybig: work (");
    prepare("echo 'echo Usage; echo out of luck >&2; exit 3' >App/recipe");
    expect_failure(LIST, "failed:\n  out of luck\n");
    prepare("echo exit >App/recipe");
    expect_failure(LIST, "wrote no files");
}

Test(since, never_takes_a_ref_for_an_option)
{
    expect_failure("whybig list --since=--all", "no commit named '--all'");
    expect_failure("whybig list --since '$(touch x)'", "no commit named '$(touch x)'");
    expect_failure("whybig list --since main..work", "no commit named");
    cr_expect_eq(change_of("whybig list --since :/First --format csv"), AFTER_SIZE - BEFORE_SIZE);
}

Test(since, says_what_a_clone_lacks)
{
    prepare("git clone -q --depth 1 file://$PWD $T/shallow && git clone -q . $T/whole");
    expect_failure("cd $T/whole && " LIST, "try --since origin/main");
    expect_failure("cd $T/shallow && whybig list --since origin/main", "git fetch --unshallow");
    prepare("cd $T/shallow && whybig list --since HEAD");
    prepare(
        "cd $T/shallow && eval \"$(whybig list --since origin/main 2>&1 | grep 'git fetch')\" &&"
        " whybig list --since origin/main");
    expect_failure("cp -R App $T/App && whybig list --since main $T/App", "needs a git repository");
}

Test(since, builds_each_side_with_its_own_submodule)
{
    prepare("git init -q $T/lib && (cd $T/lib && echo 1 >lib.txt && commit One) && : >App/recipe &&"
            " git -c protocol.file.allow=always submodule -q add $T/lib lib && commit Lib &&"
            " rm -rf $T/lib && (cd lib && echo 123 >lib.txt && commit Two) && commit Newer &&"
            " echo 12345 >lib/lib.txt");
    const char *before = in_repo(STATE).out;
    cr_expect_eq(change_of("whybig list --since HEAD~ --format csv"), 4);
    cr_expect_str_eq(in_repo(STATE).out, before);
    prepare("echo x >App/a.txt && git rm -qf lib && rm -rf .git/modules && commit Gone");
    expect_failure("whybig list --since HEAD~", "of the submodule lib");
}

Test(since, finds_the_only_program_even_after_a_move)
{
    prepare("mkdir Core Tests src && echo '<Project />' >Core/Core.csproj && git mv App src &&"
            " echo '<OutputType>Exe</OutputType> Include=\"xunit.v3\"' >Tests/Tests.csproj");
    cr_expect_eq(change_of(LIST), AFTER_SIZE - BEFORE_SIZE);
    prepare("mkdir Web && echo '<Project Sdk=\"Microsoft.NET.Sdk.Web\" />' >Web/Web.csproj");
    expect_failure(LIST, "several projects; give one of them:\n  ./Web/Web.csproj\n  ./src/App/");
    expect_failure("cp src/App/recipe Web && " LIST " Web", "it has no Web/Web.csproj");
    expect_failure("mkdir Empty && " LIST " Empty", "has no .csproj");
}

Test(since, refuses_what_would_do_nothing_before_it_publishes)
{
    expect_failure("whybig advise --since main", "give --try");
    expect_failure("whybig saves --since main", "--since does nothing");
    expect_failure("whybig list --try", "--try does nothing");
    expect_failure(LIST " --graph x", "--graph does nothing");
    expect_failure(LIST " App App", "takes one PROJECT");
    expect_failure("whybig list App", "add --since main");
    cr_expect_eq(publishes(), 0);
}

Test(since, leaves_two_dashes_as_they_were_without_it)
{
    expect_same("whybig list --format csv -- aot/after", "whybig list aot/after --format csv");
}

Test(since, is_all_that_the_manuals_job_needs)
{
    prepare("git update-ref refs/remotes/origin/main main &&"
            " sed -n '/^  *whybig report --since/,/SUMMARY/p' $DATA/../man/whybig-ci.7 >$T/job");
    struct run run =
        in_repo("GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=$T/summary; eval $(cat $T/job)");
    cr_expect_eq(run.status, 1);
    expect_in(run.out, "::error title=whybig::budget +1%25 is over");
    expect_in(in_repo("cat $T/summary").out, "**Grew by 1.4 KiB");
}

/* Each commit adds a byte, but for one that adds 500 and one that does not build. */
static void make_commits(int count, int jump, int broken)
{
    cr_assert_eq(shell(START "for n in $(seq 0 %d); do : >App/recipe; printf x >>App/a.txt;"
                             " [ $n != %d ] || printf %%0499d 0 >>App/a.txt;"
                             " [ $n != %d ] || echo 'echo A.cs: error CS1; exit 1' >App/recipe;"
                             " commit \"Step $n\"; done",
                       count, jump, broken)
                     .status,
                 0);
}

Test(history_since, has_each_of_a_few_commits_and_their_gaps)
{
    make_commits(4, 1, 3);
    struct run run = in_repo("whybig history --since HEAD~4 --format csv");
    struct sheet steps = sheet_parse(run.out);
    cr_expect_eq(run.status, 2);
    cr_assert_eq(steps.rows, 5);
    cr_expect_eq(sheet_number(steps, 1, "delta"), 500);
    expect_in(sheet_cell(steps, 3, "cause"), "does not build: A.cs: error CS1");
    expect_in(sheet_cell(steps, 4, "name"), "Step 4 (and 1 before it)");
    cr_expect_eq(sheet_number(steps, 4, "delta"), 2);
    expect_failure("whybig history --since HEAD", "no commit since");
}

Test(history_since, narrows_the_largest_jump_of_many_commits)
{
    make_commits(60, 37, -1);
    struct sheet steps = answer("whybig history --since HEAD~60 --format csv");
    size_t jump = 1;
    while (jump + 1 < steps.rows && sheet_number(steps, jump, "delta") < 500)
        jump++;
    cr_expect_str_eq(strchr(sheet_cell(steps, jump, "name"), ' '), " Step 37");
    cr_expect_eq(sheet_number(steps, jump, "delta"), 500);
    cr_expect_eq(sheet_number(steps, steps.rows - 1, "size"), 61 + 499);
    cr_expect_leq(publishes(), 8 + 4);
    prepare("whybig history --since HEAD~60");
    cr_expect_eq(publishes(), 0);
}

Test(history_since, follows_first_parents)
{
    prepare("git checkout -q main && git merge -q --no-ff -m Merged work");
    struct sheet steps = answer("whybig history --since HEAD~ --format csv");
    cr_assert_eq(steps.rows, 2);
    expect_in(sheet_cell(steps, 1, "name"), " Merged");
    cr_expect_str_eq(sheet_cell(steps, 1, "cause"), "Program.Main calls Packer.Pack");
}

Test(trying, measures_beside_the_estimate)
{
    prepare("shrink_when_tried");
    const char *before = in_repo(STATE).out;
    struct sheet tried = answer("whybig advise Server App --try --format csv");
    cr_assert_eq(tried.rows, 1);
    cr_expect_eq(sheet_value(tried, "ServerGarbageCollection=false", "measured"),
                 file_size("rules/executable/App") - BEFORE_SIZE);
    cr_expect_eq(
        sheet_number(tried, 0, "saves"),
        sheet_value(sheet_of("advise rules/executable"), "ServerGarbageCollection=false", "saves"));
    cr_expect_eq(publishes(), 2);
    cr_expect_str_eq(in_repo(STATE).out, before);
    expect_in(in_repo("cat $CALLS.targets").out, "=\"PathMap;ServerGarbageCollection\"");
}

Test(trying, lists_the_advice_if_no_row_is_named_and_needs_no_repository)
{
    prepare("shrink_when_tried && rm -rf .git && touch App.sln");
    struct run run = in_repo("whybig advise --try");
    cr_expect_eq(run.status, 0, "%s", run.err);
    expect_in(run.out, "<ServerGarbageCollection>false</ServerGarbageCollection>");
    expect_in(run.out, "measured");
}

Test(trying, refuses_a_row_that_needs_an_edit)
{
    expect_failure("whybig advise Packer App --try", "only a setting");
    expect_failure("whybig advise Nonesuch App --try", "no row of the advice");
}
