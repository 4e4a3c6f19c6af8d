/* Myers's shortest edit, taken a bounded number of edits at a time. */
#include "model/code/diff.h"

enum { MOST_EDITS = 256 };

/* What is left to match. */
struct span {
    const struct listing *listings;
    const struct instruction *at[SIDES];
    int32_t start[SIDES], size[SIDES];
};

static uint64_t key_at(const struct listing *listing, const struct instruction *instruction,
                       uint32_t index)
{
    return index ? listing->aliases.at[instruction->first_alias + index - 1] : instruction->key;
}

static inline bool are_alike(const struct span *span, const struct instruction *before,
                             const struct instruction *after)
{
    if (before->key == after->key || !(before->alias_count | after->alias_count))
        return before->key == after->key;
    for (uint32_t b = 0; b <= before->alias_count; b++)
        for (uint32_t a = 0; a <= after->alias_count; a++)
            if (key_at(&span->listings[BEFORE], before, b) ==
                key_at(&span->listings[AFTER], after, a))
                return true;
    return false;
}

static void join(struct diff *diff, uint32_t before, uint32_t after)
{
    diff->twins[BEFORE].at[before] = after;
    diff->twins[AFTER].at[after] = before;
}

/* How far into the baseline a path of that many edits has come, on the diagonal where so many more
 * instructions were removed than added. -1 if there is none. */
static int32_t *reach(const struct diff *diff, int32_t edits, int32_t diagonal)
{
    return &diff->trace.at[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

/* Where the path stands after its last edit, which `is_removal` says the kind of. */
static inline int32_t step(const struct diff *diff, const struct span *span, int32_t edits,
                           int32_t diagonal, bool *is_removal)
{
    int32_t added = diagonal < edits ? *reach(diff, edits - 1, diagonal + 1) : -1;
    int32_t removed = diagonal > -edits ? *reach(diff, edits - 1, diagonal - 1) : -1;
    added = added - diagonal <= span->size[AFTER] ? added : -1;
    removed = removed >= 0 && removed < span->size[BEFORE] ? removed + 1 : -1;
    *is_removal = removed > added;
    return edits == 0 ? 0 : *is_removal ? removed : added;
}

static void trace_back(struct diff *diff, const struct span *span, int32_t edits, int32_t diagonal)
{
    for (bool is_removal = false; edits >= 0; edits--, diagonal += is_removal ? -1 : 1)
        for (int32_t x = step(diff, span, edits, diagonal, &is_removal);
             x < *reach(diff, edits, diagonal); x++)
            join(diff, (uint32_t)(span->start[BEFORE] + x),
                 (uint32_t)(span->start[AFTER] + x - diagonal));
}

/* Matches the front of the span, and takes that off it. */
static void advance(struct diff *diff, struct span *span)
{
    const struct instruction *before = span->at[BEFORE] + span->start[BEFORE];
    const struct instruction *after = span->at[AFTER] + span->start[AFTER];
    int32_t best = 0;
    int32_t furthest = -1;
    int32_t edits = -1;
    diff->trace.count = 0;
    while (furthest < span->size[BEFORE] + span->size[AFTER] && edits < MOST_EDITS) {
        edits++;
        furthest = -1;
        VECTOR_RESERVE(diff->trace, (size_t)edits + 1);
        diff->trace.count += (uint32_t)edits + 1;
        for (int32_t diagonal = -edits; diagonal <= edits; diagonal += 2) {
            bool is_removal = false;
            int32_t x = step(diff, span, edits, diagonal, &is_removal);
            while (x >= 0 && x < span->size[BEFORE] && x - diagonal < span->size[AFTER] &&
                   are_alike(span, &before[x], &after[x - diagonal]))
                x++;
            *reach(diff, edits, diagonal) = x;
            if (x >= 0 && 2 * x - diagonal > furthest) {
                furthest = 2 * x - diagonal;
                best = diagonal;
            }
        }
    }
    trace_back(diff, span, edits, best);
    EACH_SIDE(side) {
        int32_t done = *reach(diff, edits, best) - (side == AFTER ? best : 0);
        span->start[side] += done;
        span->size[side] -= done;
    }
}

void diff_match(struct diff *diff, const struct listing listings[SIDES])
{
    struct span span = {.listings = listings};
    EACH_SIDE(side) {
        span.at[side] = listings[side].all.at;
        span.size[side] = (int32_t)listings[side].all.count;
        diff->twins[side].count = 0;
        VECTOR_RESERVE(diff->twins[side], listings[side].all.count);
        diff->twins[side].count = listings[side].all.count;
        memset(diff->twins[side].at, 0xff, listings[side].all.count * sizeof(uint32_t));
    }
    while (span.size[BEFORE] && span.size[AFTER] &&
           are_alike(&span, &span.at[BEFORE][span.size[BEFORE] - 1],
                     &span.at[AFTER][span.size[AFTER] - 1]))
        join(diff, (uint32_t)--span.size[BEFORE], (uint32_t)--span.size[AFTER]);
    while (span.size[BEFORE] && span.size[AFTER])
        advance(diff, &span);
}

static uint32_t index_at(const struct listing *listing, uint32_t offset)
{
    uint32_t index = 0;
    for (uint32_t count = listing->all.count; count > 1; count -= count / 2)
        index += listing->all.at[index + count / 2].offset <= offset ? count / 2 : 0;
    return index;
}

/* Among other changes, alike instructions may have been matched either way, so this judges only
 * code that has none. */
void diff_check_branches(struct diff *diff, const struct listing listings[SIDES])
{
    for (uint32_t i = 0; i < listings[BEFORE].all.count; i++)
        if (diff->twins[BEFORE].at[i] != i ||
            listings[BEFORE].all.count != listings[AFTER].all.count)
            return;
    for (uint32_t i = 0; i < listings[BEFORE].all.count; i++)
        if (listings[BEFORE].all.at[i].branch != NO_BRANCH &&
            index_at(&listings[BEFORE], listings[BEFORE].all.at[i].branch) !=
                index_at(&listings[AFTER], listings[AFTER].all.at[i].branch))
            diff->twins[BEFORE].at[i] = diff->twins[AFTER].at[i] = UNMATCHED;
}

void diff_free(struct diff *diff)
{
    EACH_SIDE(side)
        free(diff->twins[side].at);
    free(diff->trace.at);
    *diff = (struct diff){0};
}
