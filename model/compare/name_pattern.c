#include "model/compare/name_pattern.h"

#include "model/build/name.h"

#include <fnmatch.h>

bool name_is_pattern(const char *name)
{
    return strpbrk(name, "*?") && !strpbrk(name, "(<");
}

bool name_is_of_data_file(const char *name)
{
    struct bytes ending = bytes_after_last(bytes_of(name), '.');
    for (size_t i = 0; i < ending.size; i++)
        if (!is_lower(ending.at[i]) && !is_digit(ending.at[i]))
            return false;
    return ending.size && strchr(name, '.') && !bytes_is(ending, "dll");
}

#define KIND_BIT(kind) (1U << (kind))

/* What a pattern is tried on. The first of these in which anything fits is the one that is meant.
 */
static const struct attempt {
    unsigned kinds;
    const char *ending; /* that the pattern must have, and that is no part of the names */
    bool takes_tails;   /* a name may fit from any of its dots on */
} attempts[] = {
    {.kinds = KIND_BIT(KIND_FILE) | KIND_BIT(KIND_RESOURCE) | KIND_BIT(KIND_ASSEMBLY) |
              KIND_BIT(KIND_NAMESPACE) | KIND_BIT(KIND_TYPE),
     .ending = ""},
    {.kinds = KIND_BIT(KIND_ASSEMBLY), .ending = ".dll"},
    {.kinds = KIND_BIT(KIND_NAMESPACE) | KIND_BIT(KIND_TYPE) | KIND_BIT(KIND_METHOD) |
              KIND_BIT(KIND_FIELD) | KIND_BIT(KIND_SYMBOL),
     .ending = "",
     .takes_tails = true},
};

struct matcher {
    const struct attempt *attempt;
    struct text pattern, spelled;
};

/* A pattern with no slash is for a file's name, and one with any for its path or the end of that.
 */
static bool fits(struct matcher *matcher, const struct build *build, entity_id id)
{
    const struct entity *entity = build_entity(build, id);
    const char *pattern = text_string(&matcher->pattern);
    bool is_file = entity->kind == KIND_FILE;
    if (!(matcher->attempt->kinds & KIND_BIT(entity->kind)) ||
        entity->flags & (ENTITY_INSTANCE | ENTITY_DERIVED))
        return false;
    matcher->spelled.size = 0;
    text_add_string(&matcher->spelled, is_file && strchr(pattern, '/') ? "/" : "");
    name_write(build, id,
               (is_file && !strchr(pattern, '/')) || entity->kind == KIND_RESOURCE ? NAME_LABEL
                                                                                   : NAME_FULL,
               &matcher->spelled);
    if (entity->kind == KIND_METHOD)
        matcher->spelled.size = name_without_parameters(text_bytes(&matcher->spelled)).size;
    /* System.Text.* has all of System.Text. */
    if ((entity->kind == KIND_NAMESPACE || entity->kind == KIND_ASSEMBLY) &&
        bytes_has_suffix(bytes_of(pattern), ".*"))
        text_add_char(&matcher->spelled, '.');
    int separator = is_file ? '/' : matcher->attempt->takes_tails ? '.' : 0;
    for (const char *tail = text_string(&matcher->spelled); fnmatch(pattern, tail, 0) != 0; tail++)
        if (!separator || !(tail = strchr(tail, separator)))
            return false;
    return true;
}

/* What lies in something that fits needs no anchor of its own. */
static void anchor_side(struct matcher *matcher, const struct build *build,
                        struct lookup_domain domain, enum side side, struct selection *selection)
{
    bool *used = domain_entities(build, domain, false);
    bool *within = memory_zeroed(build->entities.count, sizeof *within);
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        within[id] = entity->parent != NO_ENTITY && within[entity->parent];
        if (within[id] || !used[id] || !fits(matcher, build, id))
            continue;
        within[id] = true;
        bool is_first = !selection->anchors[BEFORE].count && !selection->anchors[AFTER].count;
        selection->kind = is_first || selection->kind == entity->kind ? entity->kind : KIND_GROUP;
        selection_add_anchor(selection, side, id);
    }
    if (selection->anchors[side].count)
        selection_fill_below_anchors(build, domain.accounting, side, selection);
    free(within);
    free(used);
}

bool name_pattern_select(const struct build *const builds[SIDES], struct lookup_domain domain,
                         const char *name, struct selection *selection)
{
    struct matcher matcher = {0};
    for (size_t i = 0; i < COUNT_OF(attempts) && !selection->is_pattern; i++) {
        struct bytes pattern = bytes_of(name);
        matcher.attempt = &attempts[i];
        if (!bytes_strip_suffix(&pattern, attempts[i].ending) ||
            (!*attempts[i].ending && !name_is_pattern(name)))
            continue;
        matcher.pattern.size = 0;
        text_add(&matcher.pattern, pattern);
        EACH_SIDE(side)
            if (builds[side])
                anchor_side(&matcher, builds[side], domain, side, selection);
        selection->is_pattern = selection->anchors[BEFORE].count || selection->anchors[AFTER].count;
    }
    text_free(&matcher.pattern);
    text_free(&matcher.spelled);
    selection->several = selection->is_pattern && name_is_pattern(name);
    text_add_string(&selection->name, selection->is_pattern ? name : "");
    return selection->is_pattern;
}
