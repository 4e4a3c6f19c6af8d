#include "model/advice/named_code.h"

#include "model/build/name.h"

/* By entity, a bit for each list. */
struct marks {
    uint32_t taken;
    uint32_t proving; /* it is in the list's first code */
    uint32_t partly;  /* some of its methods may be taken */
};

/* For a method, `member` is its name and `owner` that of its type. */
static void match_code(struct marks *marks, const struct named_code *const *lists, uint32_t wanted,
                       struct bytes owner, struct bytes member)
{
    for (; wanted; wanted &= wanted - 1) {
        unsigned list = (unsigned)__builtin_ctz(wanted);
        for (const struct named_code *code = lists[list]; code->owners; code++) {
            if (!bytes_match_any(owner, code->owners))
                continue;
            if (!code->members || (member.size && bytes_match_any(member, code->members))) {
                marks->taken |= 1U << list;
                marks->proving |= (uint32_t)(code == lists[list]) << list;
            } else {
                marks->partly |= 1U << list;
            }
        }
    }
}

bool named_code_has(const struct named_code *list, struct bytes owner, struct bytes member)
{
    struct marks marks = {0};
    match_code(&marks, &list, 1, owner, member);
    return marks.taken;
}

/* The caller frees them. */
static struct marks *mark_entities(const struct build *build, const struct named_code *const *lists,
                                   uint32_t wanted)
{
    struct marks *all = memory_zeroed(build->entities.count, sizeof *all);
    struct text name = {0};
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        struct marks outer = entity->parent == NO_ENTITY ? (struct marks){0} : all[entity->parent];
        all[id] = (struct marks){.taken = outer.taken, .proving = outer.proving};
        bool is_owner = entity->kind == KIND_TYPE || entity->kind == KIND_NAMESPACE ||
                        entity->kind == KIND_GROUP;
        bool is_member = entity->kind == KIND_METHOD && outer.partly;
        if (entity->flags & (ENTITY_INSTANCE | ENTITY_DERIVED) || (!is_owner && !is_member))
            continue;
        name.size = 0;
        name_write(build, is_member ? entity->parent : id, NAME_FULL, &name);
        size_t owner_size = name.size;
        if (is_member)
            name_write(build, id, NAME_LABEL, &name);
        struct bytes member =
            bytes_before(name_without_parameters(text_since(&name, owner_size)), '<');
        match_code(&all[id], lists, is_member ? outer.partly : wanted,
                   bytes_take(text_bytes(&name), owner_size), member);
        all[id].partly = is_member ? 0 : all[id].partly;
    }
    text_free(&name);
    return all;
}

uint32_t named_code_select(const struct build *build, const struct named_code *const *lists,
                           unsigned count, struct selection *selections)
{
    uint32_t wanted = 0;
    for (unsigned list = 0; list < count; list++)
        wanted |= (uint32_t)(lists[list] != NULL) << list;
    struct marks *marks = mark_entities(build, lists, wanted);
    uint32_t proven = 0;
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        proven |= item->role == ROLE_METHOD || item->role == ROLE_NATIVE
                      ? marks[item->entity].proving
                      : 0;
        for (uint32_t taken = marks[item->entity].taken; taken; taken &= taken - 1)
            VECTOR_PUSH(selections[__builtin_ctz(taken)].items[AFTER], id);
    }
    free(marks);
    return proven;
}
