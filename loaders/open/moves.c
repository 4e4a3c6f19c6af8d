#include "loaders/open/moves.h"

#include "loaders/bytes/encoding.h"
#include "model/base/map.h"
#include "model/compare/comparison.h"

/* A file that has no partner yet. Its key covers the end of its path, and `unread` is the rest. */
struct stray {
    struct bytes unread;
    uint64_t key;
    uint32_t file;
};

struct strays {
    VECTOR(struct stray) of[SIDES];
};

/* The files whose exact paths only one bundle has. */
static void find_strays(const struct target *const targets[SIDES], struct arena *arena,
                        struct strays *strays)
{
    uint32_t at[SIDES] = {0};
    while (at[BEFORE] < targets[BEFORE]->files.count || at[AFTER] < targets[AFTER]->files.count) {
        int order = at[BEFORE] == targets[BEFORE]->files.count ? 1
                    : at[AFTER] == targets[AFTER]->files.count
                        ? -1
                        : bytes_compare(target_relative(targets[BEFORE], at[BEFORE]),
                                        target_relative(targets[AFTER], at[AFTER]));
        enum side side = order < 0 ? BEFORE : AFTER;
        if (order != 0)
            VECTOR_PUSH(strays->of[side],
                        (struct stray){.unread = encoding_compose(
                                           target_relative(targets[side], at[side]), arena),
                                       .file = at[side]});
        at[BEFORE] += order <= 0;
        at[AFTER] += order >= 0;
    }
}

/* Takes one more name, from the end of its path, into a stray's key. */
static void read_name(struct stray *stray)
{
    stray->key = hash_join(stray->key, identity_of_file(bytes_after_last(stray->unread, '/')).key);
    stray->unread = file_parent(stray->unread);
    bytes_strip_suffix(&stray->unread, "/");
}

static uint64_t whole_key(struct stray stray)
{
    while (stray.unread.size)
        read_name(&stray);
    return stray.key;
}

/* Drops the files that pair up where they are, as when only a content hash changed. */
static void drop_settled(struct strays *strays)
{
    struct map paths[SIDES] = {0};
    EACH_SIDE(side)
        for (uint32_t i = 0; i < strays->of[side].count; i++)
            map_add(&paths[side], whole_key(strays->of[side].at[i]), i);
    EACH_SIDE(side) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < strays->of[side].count; i++)
            if (map_get(&paths[other_side(side)], whole_key(strays->of[side].at[i])) == MAP_NONE)
                strays->of[side].at[kept++] = strays->of[side].at[i];
        strays->of[side].count = kept;
    }
    EACH_SIDE(side)
        map_free(&paths[side]);
}

/* Reads one more name of each stray. Two whose endings now match, and match no other's, are one
 * file that moved, and `partners` gets the newer one's index. Those with several matches stay. */
static void match_endings(struct strays *strays, struct map *partners)
{
    struct map files[SIDES] = {0};
    struct map repeated = {0};
    EACH_SIDE(side) {
        for (uint32_t i = 0; i < strays->of[side].count; i++) {
            struct stray *stray = &strays->of[side].at[i];
            read_name(stray);
            if (map_add(&files[side], stray->key, stray->file) != stray->file)
                map_add(&repeated, stray->key, 0);
        }
    }
    EACH_SIDE(side) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < strays->of[side].count; i++) {
            struct stray stray = strays->of[side].at[i];
            uint32_t partner = map_get(&files[other_side(side)], stray.key);
            bool is_repeated = map_get(&repeated, stray.key) != MAP_NONE;
            if (partner != MAP_NONE && is_repeated && stray.unread.size)
                strays->of[side].at[kept++] = stray;
            if (partner != MAP_NONE && !is_repeated && side == BEFORE)
                map_add(partners, hash_join(0, stray.file), partner);
        }
        strays->of[side].count = kept;
    }
    EACH_SIDE(side)
        map_free(&files[side]);
    map_free(&repeated);
}

void moves_find(struct target *before, const struct target *after, struct arena *arena)
{
    if (before->file || after->file)
        return;
    struct strays strays = {0};
    struct map partners = {0};
    find_strays((const struct target *[]){before, after}, arena, &strays);
    drop_settled(&strays);
    while (strays.of[BEFORE].count && strays.of[AFTER].count)
        match_endings(&strays, &partners);
    if (partners.count)
        before->moved_to = arena_zeroed(arena, before->files.count, sizeof *before->moved_to);
    for (uint32_t i = 0; partners.count && i < before->files.count; i++) {
        uint32_t partner = map_get(&partners, hash_join(0, i));
        if (partner != MAP_NONE)
            before->moved_to[i] = arena_format(
                arena, "%.*s%.*s", BYTES_PRINT(file_parent(target_relative(after, partner))),
                BYTES_PRINT(file_name(before->files.at[i])));
    }
    EACH_SIDE(side)
        free(strays.of[side].at);
    map_free(&partners);
}
