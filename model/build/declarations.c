#include "model/build/declarations.h"

/* Each array is by declaration. */
struct asker_search {
    const struct declarations *declarations;
    const bool *is_changed;
    uint32_t *askers;
    uint32_t *attributes; /* its first changed attribute */
    uint32_t *changes;    /* its first changed statement */
    bool *is_old;         /* it has a statement that has not changed */
};

static bool has_changed(const struct asker_search *search, uint32_t statement)
{
    return !search->is_changed || search->is_changed[statement];
}

/* Says whether that is news. Generated code that is as it was has no asker. */
static bool offer(struct asker_search *search, uint32_t id, uint32_t asker)
{
    if (id == NO_DECLARATION || asker == NO_STATEMENT || search->askers[id] != NO_STATEMENT ||
        search->changes[id] == NO_STATEMENT)
        return false;
    const struct declaration *declaration = &search->declarations->all.at[id];
    if (declaration->is_type ? !declaration->is_generated : declaration->is_written)
        return false;
    search->askers[id] = asker;
    return true;
}

static void note_changes(struct asker_search *search)
{
    const struct declarations *declarations = search->declarations;
    for (uint32_t i = declarations->statements.count; i-- > 0;) {
        const struct statement *statement = &declarations->statements.at[i];
        search->is_old[statement->declaration] |= !has_changed(search, i);
        if (has_changed(search, i))
            search->changes[statement->declaration] = i;
        if (has_changed(search, i) && statement->attribute)
            search->attributes[statement->declaration] = i;
    }
}

/* A person's type that was there, and now has other members: the first of those. */
static uint32_t change_of_type(const struct asker_search *search, uint32_t id)
{
    if (id == NO_DECLARATION || !search->is_old[id])
        return NO_STATEMENT;
    const struct declaration *type = &search->declarations->all.at[id];
    return type->is_type && !type->is_generated ? search->changes[id] : NO_STATEMENT;
}

static void ask_by_declarations(struct asker_search *search)
{
    const struct declarations *declarations = search->declarations;
    for (uint32_t id = 0; id < declarations->all.count; id++) {
        const struct declaration *declaration = &declarations->all.at[id];
        if (!declaration->is_generated) {
            offer(search, id, change_of_type(search, declaration->type));
            continue;
        }
        if (search->attributes[id] != NO_STATEMENT)
            offer(search, id, search->attributes[id]);
        if (declaration->type != NO_DECLARATION)
            offer(search, id, search->attributes[declaration->type]);
    }
    for (uint32_t i = 0; i < declarations->statements.count; i++) {
        const struct statement *statement = &declarations->statements.at[i];
        const struct declaration *user = &declarations->all.at[statement->declaration];
        for (uint32_t k = 0;
             user->is_generated && has_changed(search, i) && k < statement->use_count; k++)
            offer(search, statement->declaration,
                  change_of_type(
                      search, declarations_find(declarations,
                                                declarations->uses.at[statement->first_use + k])));
    }
}

/* Passes askers on to what their code uses, from a person's changed statements too if
 * `from_written`.
 */
static bool ask_by_uses(struct asker_search *search, bool from_written)
{
    const struct declarations *declarations = search->declarations;
    bool has_news = false;
    for (uint32_t i = 0; i < declarations->statements.count; i++) {
        const struct statement *statement = &declarations->statements.at[i];
        uint32_t asker = search->askers[statement->declaration];
        if (from_written && statement->line.file && has_changed(search, i))
            asker = i;
        for (uint32_t k = 0; asker != NO_STATEMENT && k < statement->use_count; k++)
            has_news |= offer(
                search,
                declarations_find(declarations, declarations->uses.at[statement->first_use + k]),
                asker);
    }
    return has_news;
}

/* What no code names, such as a static constructor or an override, goes with the rest of its type.
 */
static bool ask_by_types(struct asker_search *search)
{
    const struct declarations *declarations = search->declarations;
    uint32_t *of_types = memory_none(declarations->all.count, sizeof *of_types);
    for (uint32_t id = declarations->all.count; id-- > 0;) {
        const struct declaration *declaration = &declarations->all.at[id];
        uint32_t type = declaration->is_type ? id : declaration->type;
        if (type != NO_DECLARATION && search->askers[id] != NO_STATEMENT)
            of_types[type] = search->askers[id];
    }
    bool has_news = false;
    for (uint32_t id = 0; id < declarations->all.count; id++) {
        const struct declaration *declaration = &declarations->all.at[id];
        if (declaration->is_generated && declaration->type != NO_DECLARATION)
            has_news |= offer(search, id, of_types[declaration->type]);
    }
    free(of_types);
    return has_news;
}

uint32_t *declarations_find_askers(const struct declarations *declarations, const bool *is_changed)
{
    enum { MOST_ROUNDS = 64 };
    uint32_t count = declarations->all.count;
    struct asker_search search = {.declarations = declarations,
                                  .is_changed = is_changed,
                                  .askers = memory_none(count, sizeof(uint32_t)),
                                  .attributes = memory_none(count, sizeof(uint32_t)),
                                  .changes = memory_none(count, sizeof(uint32_t)),
                                  .is_old = memory_zeroed(count, sizeof(bool))};
    note_changes(&search);
    ask_by_declarations(&search);
    unsigned rounds = 0;
    while (rounds++ < MOST_ROUNDS &&
           (ask_by_uses(&search, false) || ask_by_uses(&search, true) || ask_by_types(&search)))
        ;
    free(search.attributes);
    free(search.changes);
    free(search.is_old);
    return search.askers;
}
