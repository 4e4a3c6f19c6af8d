#include "tui/publish/commits.h"

#include "model/base/units.h"
#include "tui/publish/git.h"
#include "tui/session/session.h"
#include "tui/system/ticker.h"

struct commit {
    const char *hash, *subject;
    const char *pack;    /* set if it has been published */
    const char *problem; /* set if that has failed */
    int64_t size;
};

struct commit_search {
    struct workshop *workshop;
    enum measure measure;
    struct errand errand;
    VECTOR(struct commit) commits; /* oldest first */
};

/* Two commits that have been published, with none between them that has. */
struct span {
    uint32_t first, last;
};

static bool add_commits(struct commit_search *search, const char *const *range)
{
    struct bytes lines;
    if (!git_run(search->workshop->project.root, NULL,
                 WORDS("rev-list", "--first-parent", "--reverse", "--no-commit-header",
                       "--encoding=UTF-8", "--format=%H %s", range[0], range[1], "--"),
                 &lines, search->errand))
        return false;
    while (lines.size) {
        struct bytes line = bytes_split(&lines, '\n');
        const char *hash = arena_copy(search->errand.arena, bytes_split(&line, ' ')).at;
        VECTOR_PUSH(
            search->commits,
            (struct commit){.hash = hash, .subject = arena_copy(search->errand.arena, line).at});
    }
    return true;
}

static bool is_tried(const struct commit *commit)
{
    return commit->pack || commit->problem;
}

static void publish(struct commit_search *search, uint32_t index, const char *purpose)
{
    struct commit *commit = &search->commits.at[index];
    struct errand errand = search->errand;
    if (is_tried(commit) || errand_is_stopped(errand))
        return;
    const char *pack = workshop_find_commit(search->workshop, commit->hash, errand);
    if (!pack) {
        ticker_announce(arena_format(errand.arena, "publishing %s at %.*s, %s",
                                     search->workshop->project.name, SHORT_HASH, commit->hash,
                                     purpose));
        pack = workshop_publish_commit(search->workshop, commit->hash, errand);
    }
    if (pack && session_measure(pack, search->measure, &commit->size, errand.error)) {
        commit->pack = pack;
        return;
    }
    /* A gap has room for the first of the compiler's errors. */
    struct bytes rest = bytes_of(errand.error->message);
    struct bytes heading = bytes_split(&rest, '\n');
    commit->problem =
        arena_format(errand.arena, "%.*s does not build: %.*s", SHORT_HASH, commit->hash,
                     BYTES_PRINT(rest.size ? bytes_trim(bytes_before(rest, '\n')) : heading));
}

static int64_t change_over(const struct commit_search *search, struct span span)
{
    return search->commits.at[span.last].size - search->commits.at[span.first].size;
}

/* The span within `whole` that rose most, or if none rose the one that fell most. It is empty if
 * none changed. */
static struct span find_jump(const struct commit_search *search, struct span whole)
{
    struct span best = {0, 0};
    for (uint32_t last = whole.first, first = UINT32_MAX; last <= whole.last; last++) {
        if (!search->commits.at[last].pack)
            continue;
        struct span span = {first == UINT32_MAX ? last : first, last};
        int64_t change = change_over(search, span);
        int64_t most = change_over(search, best);
        if (change > 0 || most > 0 ? change > most : change < most)
            best = span;
        first = last;
    }
    return best;
}

/* The untried commit nearest to the middle of a span, or 0 if it has none. */
static uint32_t find_middle(const struct commit_search *search, struct span span)
{
    int64_t middle = (span.first + span.last) / 2;
    uint32_t best = 0;
    for (uint32_t i = span.first + 1; i < span.last; i++)
        if (!is_tried(&search->commits.at[i]) &&
            (!best || magnitude(i - middle) < magnitude(best - middle)))
            best = i;
    return best;
}

/* Once a jump is down to one commit, another span may be the largest. Where size only creeps that
 * would never end, so only a few are narrowed. */
static void narrow(struct commit_search *search)
{
    enum { MOST_JUMPS = 3 };
    for (int jump = 0; jump < MOST_JUMPS; jump++) {
        struct span span = find_jump(search, (struct span){0, search->commits.count - 1});
        for (uint32_t middle;
             !errand_is_stopped(search->errand) && (middle = find_middle(search, span));) {
            publish(search, middle,
                    arena_format(search->errand.arena, "to narrow a jump over %u commits",
                                 span.last - span.first));
            span = find_jump(search, span);
        }
    }
}

static void add_steps(const struct commit_search *search, step_list *steps)
{
    struct arena *arena = search->errand.arena;
    for (uint32_t i = 0, built = 0; i < search->commits.count; i++) {
        const struct commit *commit = &search->commits.at[i];
        if (!is_tried(commit))
            continue;
        const char *name =
            arena_format(arena, "%.*s %s", SHORT_HASH, commit->hash, commit->subject);
        if (commit->pack && i - built > 1)
            name = arena_format(arena, "%s (and %u before it)", name, i - built - 1);
        built = commit->pack ? i : built;
        VECTOR_PUSH(*steps, (struct series_step){.path = commit->pack,
                                                 .name = name,
                                                 .size = NO_VALUE,
                                                 .problem = commit->problem});
    }
}

bool commits_publish(struct workshop *workshop, const char *base, enum measure measure,
                     step_list *steps, struct errand errand)
{
    enum { SAMPLES = 8 };
    struct commit_search search = {.workshop = workshop, .measure = measure, .errand = errand};
    bool is_listed = add_commits(&search, WORDS("--max-count=1", base)) &&
                     add_commits(&search, WORDS("HEAD", arena_format(errand.arena, "^%s", base))) &&
                     (search.commits.count > 1 ||
                      error_set(errand.error, "HEAD has no commit since %.*s; try --since HEAD~20",
                                SHORT_HASH, base));
    uint32_t count = search.commits.count < SAMPLES ? search.commits.count : SAMPLES;
    for (uint32_t i = 0; is_listed && count > 1 && i < count; i++)
        publish(&search, (uint32_t)((uint64_t)i * (search.commits.count - 1) / (count - 1)),
                arena_format(errand.arena, "%u of %u", i + 1, count));
    if (is_listed) {
        narrow(&search);
        add_steps(&search, steps);
    }
    free(search.commits.at);
    return is_listed && !errand_is_stopped(errand);
}
