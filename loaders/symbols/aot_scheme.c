#include "loaders/dotnet/aot_symbol.h"
#include "loaders/symbols/aot_name.h"
#include "loaders/symbols/scheme.h"

/* In Mach-O, a symbol with no underscore has been demangled: it is a MethodTable, or C++. */
static struct aot_symbol split(const struct symbol_set *symbol_set, struct bytes *symbol)
{
    static const char *const demangled_types[] = {"__Array<*", "__MDArray<*", "__FnPtr_*", NULL};
    if (!symbol_set->underscored || bytes_has_prefix(*symbol, "vtable for ") ||
        (bytes_has_prefix(*symbol, "_") && !bytes_match_any(*symbol, demangled_types)))
        return aot_split_linked(symbol, symbol_set->underscored);
    struct bytes type = *symbol;
    bytes_strip_prefix(&type, "Boxed_");
    return (struct aot_symbol){AOT_TYPE, type, NULL};
}

/* Returns a symbol up to its first member or argument: Shop_Cart__ for Shop_Cart__Add. Symbols
 * with the same stem have the same to teach the lexicon. */
static struct bytes type_stem(struct bytes subject)
{
    struct bytes head = bytes_take(subject, bytes_index(subject, '<') + 1);
    size_t end = bytes_find(head, BYTES("__")) + 2;
    return is_alphanumeric(bytes_peek(head, end)) ? bytes_take(head, end) : head;
}

static void prepare(struct symbol_set *symbol_set)
{
    struct reference *reference = symbol_set->reference;
    struct lexicon *lexicon = reference->lexicons[MANGLING_AOT];
    struct map stems = {0};
    VECTOR(struct bytes) subjects = {0};
    for (uint32_t i = 0; i < symbol_set->symbols.count && !reference->is_exact; i++) {
        if (i + MAP_LOOKAHEAD < symbol_set->symbols.count)
            bytes_expect(symbol_set->symbols.at[i + MAP_LOOKAHEAD]);
        struct bytes symbol = symbol_set->symbols.at[i];
        struct aot_symbol parts = split(symbol_set, &symbol);
        if (parts.form > AOT_TYPE ||
            map_add(&stems, hash_join(hash_bytes(type_stem(parts.subject)), parts.form), i) != i)
            continue;
        if (parts.form == AOT_PLAIN)
            aot_name_learn_assembly(lexicon, reference->known, parts.subject);
        VECTOR_PUSH(subjects, parts.subject);
    }
    for (uint32_t i = 0; i < subjects.count; i++)
        if (aot_name_is_known(lexicon, subjects.at[i]))
            aot_name_learn_type(lexicon, subjects.at[i]);
    free(subjects.at);
    map_free(&stems);
}

static bool looks_managed(const struct symbol_set *symbol_set, struct aot_symbol parts)
{
    struct bytes name = parts.subject;
    if (bytes_has(name, ':') || bytes_has(name, '(') || bytes_has(name, ' '))
        return false;
    return (is_upper(bytes_peek(name, 0)) && bytes_contain(name, "__")) ||
           aot_name_is_known(symbol_set->reference->lexicons[MANGLING_AOT], name);
}

static void find_by_name(struct symbol_set *symbol_set, struct aot_symbol parts,
                         struct owner *owner)
{
    const struct reference *reference = symbol_set->reference;
    struct build *build = symbol_set->build;
    item_id known = (item_id)map_get(&reference->symbols, hash_bytes(parts.subject));
    struct managed_name name = {0};
    if (known != NO_ITEM) {
        owner->entity = reference_adopt(reference, build_item(reference->known, known)->entity,
                                        build, symbol_set->parent);
    } else if (looks_managed(symbol_set, parts) &&
               aot_name_read(reference->lexicons[MANGLING_AOT], reference->known, parts.subject,
                             &name)) {
        entity_id assembly =
            build_assembly(build, symbol_set->parent, text_bytes(&name.assembly), 0);
        owner->entity =
            managed_name_instantiate(&name, build, managed_name_define(&name, build, assembly));
        owner->guessed = name.guessed;
    }
    managed_name_free(&name);
    if (owner->entity == NO_ENTITY)
        return;
    enum kind kind = build_entity(build, owner->entity)->kind;
    owner->is_part = parts.form == AOT_ATTACHED;
    owner->role = kind == KIND_METHOD  ? ROLE_METHOD
                  : kind == KIND_FIELD ? ROLE_FIELD_DATA
                  : owner->is_part     ? ROLE_MANAGED_DATA
                                       : ROLE_TYPE;
}

static struct owner find_owner(struct symbol_set *symbol_set, struct bytes symbol)
{
    struct build *build = symbol_set->build;
    struct aot_symbol parts = split(symbol_set, &symbol);
    struct owner owner = {.entity = NO_ENTITY, .identity = identity_of_symbol(symbol)};
    if (parts.form == AOT_LITERAL) {
        struct text text = {0};
        aot_write_literal(symbol, &text);
        struct entity literal =
            entity_named(build_group(build, symbol_set->parent, role_name(ROLE_STRING)),
                         KIND_FROZEN, text_bytes(&text));
        entity_identify(&literal, owner.identity);
        owner.entity = build_intern(build, literal);
        owner.role = ROLE_STRING;
        text_free(&text);
    } else if (parts.form != AOT_COMPOUND) {
        find_by_name(symbol_set, parts, &owner);
    }
    if (owner.entity == NO_ENTITY && parts.what) {
        entity_id group = build_group(build, symbol_set->parent, "Compiler tables and stubs");
        owner.entity = build_intern(
            build, entity_named(build_group(build, group, parts.what), KIND_SYMBOL, symbol));
        owner.role = ROLE_MANAGED_DATA;
    }
    return owner;
}

static const char *const evidence[] = {"S_P_CoreLib_*", "_S_P_CoreLib_*", NULL};

const struct scheme aot_scheme = {.evidence = evidence,
                                  .mangling = MANGLING_AOT,
                                  .runtime = "Native runtime",
                                  .prepare = prepare,
                                  .find_owner = find_owner};
