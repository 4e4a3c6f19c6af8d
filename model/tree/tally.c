#include "model/tree/tally.h"

static enum change count(struct pair pair, const int64_t sizes[SIDES], bool may_be_empty,
                         struct tally *tally)
{
    enum change change = pair_change(pair, sizes);
    tally->items = sizes[AFTER] != 0 || (may_be_empty && pair.items[AFTER] != NO_ITEM);
    tally->added = change == CHANGE_ADDED;
    tally->removed = change == CHANGE_REMOVED;
    tally->resized = change == CHANGE_RESIZED;
    return change;
}

static enum visibility tally_file(const struct tally_rules *rules, struct pair pair,
                                  struct tally *tally)
{
    int64_t sizes[SIDES] = {0};
    EACH_SIDE(side) {
        if (pair.items[side] != NO_ITEM)
            sizes[side] = bundle_file_size(rules->comparison->builds[side], pair.items[side],
                                           rules->comparison->accounting);
        if (rules->hides_contents)
            tally->size[side] = sizes[side];
    }
    return count(pair, sizes, false, tally) != CHANGE_NONE || rules->lists_all ? LISTED
                                                                               : UNLISTED_UNCHANGED;
}

static bool is_file(const struct comparison *comparison, struct pair pair)
{
    EACH_SIDE(side)
        if (pair.items[side] != NO_ITEM && pair.items[side] >= comparison->builds[side]->file_count)
            return false;
    return true;
}

enum visibility tally_pair(const struct tally_rules *rules, struct pair pair, struct tally *tally)
{
    const struct comparison *comparison = rules->comparison;
    *tally = (struct tally){0};
    EACH_SIDE(side)
        tally->size[side] = comparison_item_size(comparison, side, pair.items[side]);
    if (rules->counts_files && is_file(comparison, pair))
        return tally_file(rules, pair, tally);
    const struct item *item = comparison_item(comparison, pair);
    enum change change = item->flags & ITEM_PART
                             ? pair_change(pair, tally->size)
                             : count(pair, tally->size, item->flags & ITEM_UNREAD, tally);
    bool in_both = pair.items[BEFORE] != NO_ITEM && pair.items[AFTER] != NO_ITEM;
    if (item->flags & ITEM_INLINED && !(comparison_traits(comparison) & BUILD_GRAPH_ONLY))
        return rules->lists_all || !in_both ? UNLISTED_INLINED : UNLISTED_UNCHANGED;
    if (item->flags & ITEM_INLINED && !in_both)
        return LISTED;
    if (tally->size[BEFORE] == 0 && tally->size[AFTER] == 0 &&
        (item->flags & ITEM_SPLIT || item->size))
        return ABSENT;
    return rules->lists_all || change != CHANGE_NONE ? LISTED : UNLISTED_UNCHANGED;
}
