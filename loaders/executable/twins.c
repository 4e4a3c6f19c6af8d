#include "loaders/executable/twins.h"

#include "loaders/bytes/cursor.h"
#include "loaders/executable/operands.h"
#include "model/build/measure.h"

/* A method's code with its distances taken out, and the places in the file that those lead to. */
struct body {
    uint64_t shape;
    item_id item;
    uint32_t first_target, target_count;
};

struct comparing {
    VECTOR(struct body) bodies;
    VECTOR(uint32_t) targets;
    struct text code;
};

/* A place inside the method is the same in its twin, so that distance stays. */
static void take_target(struct comparing *comparing, uint32_t start, uint32_t target, size_t at,
                        uint32_t rest)
{
    if (target - start < comparing->code.size)
        return;
    VECTOR_PUSH(comparing->targets, target);
    memcpy(comparing->code.at + at, &rest, sizeof rest);
}

static void take_x64_targets(struct comparing *comparing, struct bytes code, uint32_t start,
                             size_t file_size)
{
    for (size_t at = 0; at + sizeof(uint32_t) < code.size; at++) {
        if (x64_operand_after((const uint8_t *)code.at + at, at) == REFERS_TO_NOTHING)
            continue;
        struct cursor distance = cursor_at(code, at + 1);
        uint32_t target = start + (uint32_t)(at + 1 + sizeof(uint32_t)) + cursor_u32(&distance);
        /* Data that is filled in at start-up lies beyond the file, but not far. */
        if (target / 4 < file_size) {
            take_target(comparing, start, target, at + 1, 0);
            at += sizeof(uint32_t);
        }
    }
}

static void take_arm64_targets(struct comparing *comparing, struct bytes code, uint32_t start)
{
    struct cursor cursor = cursor_at(code, 0);
    for (uint32_t at = 0; cursor.rest.size >= sizeof(uint32_t); at += sizeof(uint32_t)) {
        uint32_t word = cursor_u32(&cursor);
        struct arm64_operand operand = arm64_operand_of(word, start + at);
        if (operand.kind)
            take_target(comparing, operand.kind == REFERS_TO_PAGE ? UINT32_MAX / 2 : start,
                        (uint32_t)operand.target, at, operand.rest);
    }
}

static void add_body(struct comparing *comparing, const struct build *build, item_id id,
                     struct bytes contents)
{
    const struct item *item = build_item(build, id);
    struct bytes code = bytes_take(bytes_skip(contents, item->offset),
                                   (size_t)item_cost(build, id, ACCOUNTING_INPUT, COST_CODE));
    struct body body = {.item = id, .first_target = comparing->targets.count};
    comparing->code.size = 0;
    text_add(&comparing->code, code);
    if (strcmp(build->platform.processor, "x64") == 0)
        take_x64_targets(comparing, code, item->offset, contents.size);
    else
        take_arm64_targets(comparing, code, item->offset);
    body.shape = hash_join(hash_bytes(text_bytes(&comparing->code)),
                           hash_join(item->gc_info, item->eh_info));
    body.target_count = comparing->targets.count - body.first_target;
    VECTOR_PUSH(comparing->bodies, body);
}

/* Folding some methods can make their callers alike. Returns how many more it has folded. */
static uint32_t fold_once(struct comparing *comparing, const struct build *build,
                          struct map *folded, bool *twins)
{
    struct map firsts = {0};
    uint32_t count = 0;
    map_reserve(&firsts, comparing->bodies.count);
    for (uint32_t index = 0; index < comparing->bodies.count; index++) {
        const struct body *body = &comparing->bodies.at[index];
        uint64_t key = body->shape;
        for (uint32_t i = 0; i < body->target_count; i++) {
            uint32_t target = comparing->targets.at[body->first_target + i];
            uint32_t survivor = map_get(folded, hash_join(0, target));
            key = hash_join(key, survivor == MAP_NONE ? target : survivor);
        }
        uint32_t offset = build_item(build, body->item)->offset;
        uint32_t survivor = map_add(&firsts, key, offset);
        if (survivor != offset) {
            map_claim(folded, hash_join(0, offset))->value = survivor;
            count += !twins[body->item];
            twins[body->item] = true;
        }
    }
    map_free(&firsts);
    return count;
}

static bool may_fold(const struct build *build, item_id id)
{
    const struct item *item = build_item(build, id);
    return item->role == ROLE_METHOD && item->offset != NO_OFFSET &&
           build->costs[id].parts[COST_CODE];
}

void twins_find(struct build *build, struct bytes contents)
{
    enum { MOST_ROUNDS = 8 };
    struct comparing comparing = {0};
    for (item_id id = 0; id < build->cost_count; id++)
        if (may_fold(build, id))
            add_body(&comparing, build, id, contents);
    bool *twins = arena_zeroed(build->arena, build->cost_count, sizeof *twins);
    struct map folded = {0};
    for (int round = 0; round < MOST_ROUNDS && fold_once(&comparing, build, &folded, twins);)
        round++;
    for (item_id id = build->slices.first_other; id < build->slices.first_header; id++)
        twins[id] = item_counterpart(build, id) != NO_ITEM && twins[item_counterpart(build, id)];
    build->twins = twins;
    map_free(&folded);
    free(comparing.bodies.at);
    free(comparing.targets.at);
    text_free(&comparing.code);
}
