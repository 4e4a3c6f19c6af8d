#include "model/compare/near_name.h"

#include "model/build/inputs.h"
#include "model/build/name.h"

#include <ctype.h>

enum { MOST_EDITS = 2, TOO_FAR = MOST_EDITS + 1 };

struct spelling_search {
    struct bytes typed;  /* less its ending */
    struct bytes ending; /* ".*" or ".dll", which the known names lack */
    unsigned best;
    bool is_known;
    struct text *near;
};

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Whether that many letters added, dropped, changed or swapped turn one into the other. */
static bool is_within(struct bytes a, struct bytes b, unsigned edits)
{
    while (a.size && b.size && same_letter(a.at[0], b.at[0])) {
        a = bytes_skip(a, 1);
        b = bytes_skip(b, 1);
    }
    if (a.size == 0 || b.size == 0 || edits == 0)
        return a.size + b.size <= edits;
    bool is_swap = same_letter(a.at[0], bytes_peek(b, 1)) && same_letter(bytes_peek(a, 1), b.at[0]);
    return is_within(bytes_skip(a, 1), bytes_skip(b, 1), edits - 1) ||
           is_within(bytes_skip(a, 1), b, edits - 1) || is_within(a, bytes_skip(b, 1), edits - 1) ||
           (is_swap && is_within(bytes_skip(a, 2), bytes_skip(b, 2), edits - 1));
}

/* By the word of `typed` in which the two first differ. */
static unsigned edits_allowed(struct bytes typed, struct bytes known)
{
    size_t start = 0;
    for (size_t at = 0; at < typed.size && same_letter(typed.at[at], bytes_peek(known, at)); at++)
        start = typed.at[at] == '.' ? at + 1 : start;
    size_t word = bytes_before(bytes_skip(typed, start), '.').size;
    return word >= 6 ? 2 : word >= 3;
}

/* XElement is no slip for Element, nor List for IList. */
static bool is_with_initial(struct bytes longer, struct bytes shorter)
{
    return is_upper(bytes_peek(longer, 0)) && is_upper(bytes_peek(shorter, 0)) &&
           bytes_equal(bytes_skip(longer, 1), shorter);
}

static void consider(struct spelling_search *search, struct bytes known)
{
    search->is_known |= bytes_equal(known, search->typed);
    if (known.size + MOST_EDITS < search->typed.size ||
        search->typed.size + MOST_EDITS < known.size)
        return;
    if (is_with_initial(search->typed, known) || is_with_initial(known, search->typed))
        return;
    unsigned allowed = edits_allowed(search->typed, known);
    for (unsigned edits = 0; edits < search->best && edits <= allowed; edits++) {
        if (is_within(search->typed, known, edits)) {
            search->best = edits;
            search->near->size = 0;
            text_add(search->near, known);
            text_add(search->near, search->ending);
        }
    }
}

/* A user may give a name's tail, or the start of a namespace or an assembly. */
static void consider_parts(struct spelling_search *search, struct bytes name, bool takes_heads)
{
    for (size_t at = 0; at < name.size; at++) {
        if (at == 0 || name.at[at - 1] == '.' || name.at[at - 1] == '/')
            consider(search, bytes_skip(name, at));
        if (takes_heads && name.at[at] == '.')
            consider(search, bytes_take(name, at));
    }
}

static void search_build(struct spelling_search *search, const struct build *build)
{
    struct text name = {0};
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        if (entity->flags & (ENTITY_INSTANCE | ENTITY_DERIVED) || entity->kind == KIND_FROZEN)
            continue;
        name.size = 0;
        name_write(build, id, NAME_FULL, &name);
        name_drop_arguments(&name, 0);
        consider_parts(search, text_bytes(&name),
                       entity->kind == KIND_NAMESPACE || entity->kind == KIND_ASSEMBLY);
    }
    for (uint32_t i = 0; build->inputs && i < build->inputs->assemblies.count; i++)
        consider_parts(search, build->inputs->assemblies.at[i].name, true);
    text_free(&name);
}

bool near_name_find(const struct build *const builds[SIDES], const char *typed, struct text *near)
{
    struct bytes whole = name_without_parameters(bytes_after_last(bytes_of(typed), '!'));
    struct spelling_search search = {
        .typed = name_without_arguments(whole), .best = TOO_FAR, .near = near};
    whole = search.typed;
    if (bytes_strip_suffix(&search.typed, ".dll") || bytes_strip_suffix(&search.typed, ".*"))
        search.ending = bytes_skip(whole, search.typed.size);
    EACH_SIDE(side)
        if (builds[side] && !strpbrk(typed, "?") && !bytes_has(search.typed, '*'))
            search_build(&search, builds[side]);
    return search.best < TOO_FAR && !search.is_known;
}
