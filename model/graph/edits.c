#include "model/graph/edits.h"

#include "model/build/node_name.h"
#include "model/compare/node_match.h"

static uint64_t statement_key(const struct declarations *declarations, uint32_t index)
{
    const struct statement *statement = &declarations->statements.at[index];
    return hash_join(declarations->all.at[statement->declaration].key, statement->hash);
}

/* The other build's declaration of the same name, or NO_DECLARATION. */
static uint32_t namesake(const struct edits *edits, enum side side, uint32_t id)
{
    return declarations_find(edits->sides[other_side(side)].declarations,
                             edits->sides[side].declarations->all.at[id].key);
}

static bool has_same_files(const struct edits *edits, enum side side, uint32_t id)
{
    const struct declaration *own = &edits->sides[side].declarations->all.at[id];
    uint32_t other = namesake(edits, side, id);
    return other != NO_DECLARATION && own->files &&
           own->files == edits->sides[other_side(side)].declarations->all.at[other].files;
}

/* Each statement of the other build accounts for one of this build's. */
static void find_changed(struct edits *edits, enum side side, bool has_other_compiler)
{
    struct edited *edited = &edits->sides[side];
    const struct declarations *others = edits->sides[other_side(side)].declarations;
    struct map counts = {0};
    map_reserve(&counts, others->statements.count);
    for (uint32_t i = 0; i < others->statements.count; i++) {
        struct map_slot *slot = map_claim(&counts, statement_key(others, i));
        slot->value = slot->value == MAP_NONE ? 1 : slot->value + 1;
    }
    for (uint32_t i = 0; i < edited->declarations->statements.count; i++) {
        const struct statement *statement = &edited->declarations->statements.at[i];
        struct map_slot *count = map_probe(&counts, statement_key(edited->declarations, i));
        bool is_matched = count->value != MAP_NONE && count->value > 0;
        count->value -= is_matched;
        if (is_matched ||
            (has_other_compiler && has_same_files(edits, side, statement->declaration)))
            continue;
        edited->is_changed[i] = true;
        if (statement->line.file)
            map_add(&edited->lines, source_line_key(statement->line), i);
        /* A constructor may have a generator's initialisers among a person's. */
        const struct declaration *method = &edited->declarations->all.at[statement->declaration];
        if (method->is_type || !method->is_written ||
            (method->is_generated && !statement->line.file))
            continue;
        edited->is_edit[statement->declaration] = true;
        uint32_t other = namesake(edits, side, statement->declaration);
        if (other != NO_DECLARATION)
            edits->sides[other_side(side)].is_edit[other] = true;
    }
    map_free(&counts);
}

/* Two methods are one that has moved if each is in one build only, and no other such has its shape.
 */
static void find_moves(struct edits *edits)
{
    enum { SEVERAL = MAP_NONE - 1 };
    struct map by_shape[SIDES] = {0};
    EACH_SIDE(side) {
        const struct edited *edited = &edits->sides[side];
        for (uint32_t id = 0; id < edited->declarations->all.count; id++) {
            uint64_t shape = edited->declarations->all.at[id].shape;
            if (!shape || !edited->is_edit[id] || namesake(edits, side, id) != NO_DECLARATION)
                continue;
            struct map_slot *slot = map_claim(&by_shape[side], shape);
            slot->value = slot->value == MAP_NONE ? id : SEVERAL;
        }
    }
    const struct declarations *new = edits->sides[AFTER].declarations;
    for (uint32_t id = 0; id < new->all.count; id++) {
        uint32_t old = map_get(&by_shape[BEFORE], new->all.at[id].shape);
        if (map_get(&by_shape[AFTER], new->all.at[id].shape) == id && old < SEVERAL) {
            edits->sides[AFTER].twins[id] = old;
            edits->sides[BEFORE].twins[old] = id;
        }
    }
    EACH_SIDE(side)
        map_free(&by_shape[side]);
}

static void note_methods(struct edited *edited, struct own_code *own, const struct build *build)
{
    struct arena arena = {0};
    struct own_methods methods =
        build->graph ? own_code_methods(own, build, NULL, &arena) : (struct own_methods){0};
    for (uint32_t i = 0; i < methods.count; i++)
        map_add(&edited->methods, methods.at[i].key, i);
    arena_free(&arena);
}

struct edits edits_find(const struct comparison *comparison, struct own_code *own,
                        bool has_other_compiler)
{
    struct edits edits = {.comparison = comparison};
    EACH_SIDE(side)
        note_methods(&edits.sides[side], own, comparison->builds[side]);
    if (!build_declarations(comparison->builds[BEFORE]) ||
        !build_declarations(comparison->builds[AFTER]))
        return edits;
    EACH_SIDE(side) {
        struct edited *edited = &edits.sides[side];
        edited->declarations = build_declarations(comparison->builds[side]);
        edited->is_changed = memory_zeroed(edited->declarations->statements.count, sizeof(bool));
        edited->is_edit = memory_zeroed(edited->declarations->all.count, sizeof(bool));
        edited->twins = memory_none(edited->declarations->all.count, sizeof(uint32_t));
    }
    EACH_SIDE(side) {
        struct edited *edited = &edits.sides[side];
        find_changed(&edits, side, has_other_compiler);
        edited->askers = declarations_find_askers(edited->declarations, edited->is_changed);
    }
    find_moves(&edits);
    return edits;
}

void edits_free(struct edits *edits)
{
    EACH_SIDE(side) {
        struct edited *edited = &edits->sides[side];
        free(edited->is_changed);
        free(edited->is_edit);
        free(edited->askers);
        free(edited->twins);
        map_free(&edited->lines);
        map_free(&edited->methods);
    }
    text_free(&edits->name);
}

uint32_t edits_declaration_of(const struct build *build, node_id node, struct text *name)
{
    if (!build_declarations(build))
        return NO_DECLARATION;
    name->size = 0;
    node_write_name(build, node, AS_MEMBER, NAME_FULL, name);
    return declarations_find(build_declarations(build), code_source_key(name));
}

/* The methods that have gone from one type to another are one move, but each that is renamed within
 * its type is one by itself. */
static uint64_t key_of_move(const struct edits *edits, enum side side, uint32_t id)
{
    uint64_t types[SIDES];
    uint64_t methods[SIDES];
    EACH_SIDE(each) {
        const struct declaration *all = edits->sides[each].declarations->all.at;
        const struct declaration *method = &all[each == side ? id : edits->sides[side].twins[id]];
        methods[each] = method->key;
        types[each] = all[method->type].key;
    }
    return hash_join(types[BEFORE], types[BEFORE] == types[AFTER] ? methods[AFTER] : types[AFTER]);
}

static struct edit edit_of_declaration(const struct edits *edits, enum side side, uint32_t id)
{
    const struct edited *edited = &edits->sides[side];
    const struct declarations *declarations = edited->declarations;
    struct edit edit = {.kind = EDIT_NONE,
                        .declaration = id,
                        .asker = edited->askers[id],
                        .step_key = declarations->all.at[id].stem,
                        .is_generated = !declarations->all.at[id].is_written};
    if (edit.asker != NO_STATEMENT) {
        const struct statement *asker = &declarations->statements.at[edit.asker];
        edit.declaration = asker->declaration;
        edit.kind = asker->line.file ? EDIT_METHOD : EDIT_DECLARATION;
    } else if (edited->is_edit[id]) {
        edit.kind = EDIT_METHOD;
    }
    edit.key = declarations->all.at[edit.declaration].key;
    if (edit.kind == EDIT_METHOD && edited->twins[edit.declaration] != NO_DECLARATION) {
        edit.kind = EDIT_MOVE;
        edit.key = key_of_move(edits, side, edit.declaration);
    }
    return edit;
}

struct edit edits_of_node(struct edits *edits, struct own_code *own, enum side side, node_id node)
{
    const struct build *build = edits->comparison->builds[side];
    struct edit edit = {.kind = EDIT_NOT_OWN, .declaration = NO_DECLARATION, .asker = NO_STATEMENT};
    if (!own_code_has(own, build, node))
        return edit;
    uint32_t id = edits->sides[side].declarations ? edits_declaration_of(build, node, &edits->name)
                                                  : NO_DECLARATION;
    if (id != NO_DECLARATION)
        return edit_of_declaration(edits, side, id);
    edit.key = node_keys(build, node).self;
    bool is_another_of_it = node_is_unshared(edits->comparison, side, node) &&
                            map_get(&edits->sides[other_side(side)].methods, edit.key) != MAP_NONE;
    edit.kind = is_another_of_it ? EDIT_NONE : EDIT_METHOD;
    return edit;
}
