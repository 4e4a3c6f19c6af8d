/* What whybig knows of .NET can go stale, and an answer that rests on such knowledge says so. */
#include "tests/support/shell.h"

static const char unknown_labels[] = "labels that whybig does not know";
static const char newer_runtime[] = "was last checked on .NET";

static size_t count_in(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

/* Text has the note among its own lines. CSV has no place for one, so it goes to stderr. */
static void expect_notes(const char *arguments, const char *note, size_t count)
{
    struct run text = shell("whybig %s", arguments);
    cr_assert_eq(text.status, 0, "%s: %s", arguments, text.err);
    cr_expect_eq(count_in(text.out, note), count, "%s: %s", arguments, text.out);
    cr_expect_eq(count_in(text.err, note), 0, "%s: %s", arguments, text.err);

    struct run csv = shell("whybig %s --format csv", arguments);
    cr_assert_eq(csv.status, 0, "%s: %s", arguments, csv.err);
    cr_expect_eq(count_in(csv.out, note), 0, "%s: %s", arguments, csv.out);
    cr_expect_eq(count_in(csv.err, note), count, "%s: %s", arguments, csv.err);
}

Test(stale_knowledge, reworded_labels_get_a_note)
{
    struct run copy = shell("mkdir $T/b && cp shop-kept/Shop.mstat.zst $T/b && "
                            "zstd -dc shop-kept/Shop.scan.dgml.xml.zst | "
                            "sed -e 's/Dataflow analysis for/Flow of data in/g' "
                            "-e 's/Reflectable method: /Visible method: /g' "
                            ">$T/b/Shop.scan.dgml.xml");
    cr_assert_eq(copy.status, 0, "%s", copy.err);
    expect_notes("causes $T/b", unknown_labels, 1);
    expect_notes("causes shop-base $T/b", unknown_labels, 1);
    expect_notes("advise $T/b", unknown_labels, 1);
    expect_notes("why Legacy $T/b", unknown_labels, 1);
}

Test(stale_knowledge, labels_as_the_compiler_wrote_them_get_no_note)
{
    static const char any_unknown[] = "that whybig does not know";
    expect_notes("causes shop-kept", any_unknown, 0);
    expect_notes("causes shop-base shop-kept", any_unknown, 0);
    expect_notes("advise shop-kept", any_unknown, 0);
    expect_notes("why Legacy shop-kept", any_unknown, 0);
}

Test(stale_knowledge, the_labels_of_net_11_are_known)
{
    expect_notes("why Pipe.Flush rules/net11-labels", "that whybig does not know", 0);
    expect_in(shell("whybig why Pipe.Flush rules/net11-labels").out, "calls it as Sink.Flush\n");
}

/* The build is of .NET 10, and has a row of advice for each of many settings. */
Test(stale_knowledge, a_newer_runtime_gets_one_note_for_all_its_advice)
{
    struct run copy = shell("mkdir $T/b && cp rules/names/App.mstat $T/b && "
                            "sed 's|/10.0.0/|/99.0.0/|' rules/names/App.ilc.rsp >$T/b/App.ilc.rsp");
    cr_assert_eq(copy.status, 0, "%s", copy.err);
    cr_assert_gt(sheet_of("advise $T/b").rows, 1);
    expect_notes("advise $T/b", newer_runtime, 1);
    expect_in(shell("whybig advise $T/b").out, "This is .NET 99,");
    expect_notes("advise rules/names", newer_runtime, 0);
    expect_notes("advise hello-net11", newer_runtime, 0);
}
