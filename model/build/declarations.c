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

/* A key for `count` uses in a row, such as List and Item, within the members of one type. */
static uint64_t key_of_uses(const struct declarations *declarations, uint32_t type, uint32_t first,
                            uint32_t count)
{
    uint64_t key = hash_join(0, type);
    for (uint32_t i = 0; i < count; i++)
        key = hash_join(key, declarations->uses.at[first + i]);
    return key;
}

/* The attribute in `by_argument` that has the first type that a method's statement names. */
static uint32_t find_named_attribute(const struct declarations *declarations,
                                     const struct map *by_argument,
                                     const struct statement *statement)
{
    enum { MOST_TYPES = 4 };
    uint32_t type = declarations->all.at[statement->declaration].type;
    for (uint32_t k = 0; k < statement->use_count; k++) {
        for (uint32_t count = 1; count <= MOST_TYPES && k + count <= statement->use_count;
             count++) {
            uint32_t attribute = map_get(
                by_argument, key_of_uses(declarations, type, statement->first_use + k, count));
            if (attribute != MAP_NONE)
                return attribute;
        }
    }
    return NO_STATEMENT;
}

/* Of several attributes on a type, [Prints(typeof(Item))] asks for the methods that name Item. */
static void ask_by_arguments(struct asker_search *search)
{
    const struct declarations *declarations = search->declarations;
    struct map by_argument = {0};
    for (uint32_t i = 0; i < declarations->statements.count; i++) {
        const struct statement *statement = &declarations->statements.at[i];
        if (statement->attribute && statement->use_count && has_changed(search, i))
            map_add(&by_argument,
                    key_of_uses(declarations, statement->declaration, statement->first_use,
                                statement->use_count),
                    i);
    }
    for (uint32_t i = 0; i < declarations->statements.count; i++) {
        const struct statement *statement = &declarations->statements.at[i];
        if (declarations->all.at[statement->declaration].is_generated && has_changed(search, i))
            offer(search, statement->declaration,
                  find_named_attribute(declarations, &by_argument, statement));
    }
    map_free(&by_argument);
}

/* Generated code has changed for a type that it names, if that has other members now. */
static void ask_by_changed_types(struct asker_search *search, bool only_old)
{
    const struct declarations *declarations = search->declarations;
    for (uint32_t i = 0; i < declarations->statements.count; i++) {
        const struct statement *statement = &declarations->statements.at[i];
        uint32_t user = statement->declaration;
        if (!declarations->all.at[user].is_generated || statement->attribute ||
            !has_changed(search, i) || (only_old && !search->is_old[user]))
            continue;
        for (uint32_t k = 0; k < statement->use_count; k++) {
            uint64_t used = declarations->uses.at[statement->first_use + k];
            offer(search, user, change_of_type(search, declarations_find(declarations, used)));
        }
    }
}

/* From the best evidence to the worst. A new attribute on a type does not explain a method that was
 * there before, if a type that the method names has changed. */
static void ask_by_declarations(struct asker_search *search)
{
    const struct declarations *declarations = search->declarations;
    for (uint32_t id = 0; id < declarations->all.count; id++) {
        const struct declaration *declaration = &declarations->all.at[id];
        offer(search, id,
              declaration->is_generated ? search->attributes[id]
                                        : change_of_type(search, declaration->type));
    }
    ask_by_arguments(search);
    ask_by_changed_types(search, true);
    for (uint32_t id = 0; id < declarations->all.count; id++) {
        const struct declaration *declaration = &declarations->all.at[id];
        if (declaration->is_generated && declaration->type != NO_DECLARATION)
            offer(search, id, search->attributes[declaration->type]);
    }
    ask_by_changed_types(search, false);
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
