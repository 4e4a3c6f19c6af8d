#include "model/compare/lookup.h"

#include "model/build/graph.h"
#include "model/build/name.h"
#include "model/build/node_name.h"
#include "model/compare/fit.h"
#include "model/compare/name_pattern.h"
#include "model/compare/near_name.h"

#include <assert.h>

struct candidate {
    enum side side;
    entity_id entity;
    enum fit fit;
    uint64_t family; /* candidates of one family are one match */
    uint64_t stem;   /* the family, less its assembly */
    bool is_copy;    /* it is in an image, which does not say whose it is */
};

struct lookup {
    const struct build *const *builds;
    struct lookup_domain domain;
    bool of_instance_types; /* a member stands for the instantiated type that it is in */
    struct bytes assembly, name, stem;
    VECTOR(struct candidate) candidates;
    struct text spelled;
};

struct bytes lookup_stem(struct bytes name)
{
    struct bytes text = name_without_arguments(name_without_parameters(name));
    bytes_strip_suffix(&text, ".dll");
    size_t start = text.size;
    while (start > 0 && is_alphanumeric(text.at[start - 1]))
        start--;
    return bytes_skip(text, start);
}

static struct bytes assembly_of(const struct build *build, entity_id entity)
{
    entity_id assembly = build_ancestor(build, entity, KIND_ASSEMBLY);
    return assembly == NO_ENTITY ? BYTES("") : entity_text(build_entity(build, assembly));
}

/* Finds what its overloads, instantiations and copies have in common with an entity. */
static void find_family(const struct build *build, struct candidate *candidate,
                        struct text *scratch)
{
    entity_id id = candidate->entity;
    if (build_entity(build, id)->flags & ENTITY_INSTANCE)
        id = build_entity(build, id)->parent;
    const struct entity *entity = build_entity(build, id);
    scratch->size = 0;
    name_write(build, id, NAME_FULL, scratch);
    struct bytes name = text_bytes(scratch);
    if (entity->kind == KIND_METHOD)
        name = name_without_arguments(name_without_parameters(name));
    candidate->family = candidate->stem = entity->kind == KIND_FILE
                                              ? build_path_identity(build, id).key
                                              : hash_join(hash_bytes(name), entity->kind);
    entity_id assembly = build_ancestor(build, id, KIND_ASSEMBLY);
    if (entity->kind == KIND_NAMESPACE || entity->kind == KIND_ASSEMBLY || assembly == NO_ENTITY)
        return;
    candidate->is_copy = build_entity(build, assembly)->flags & ENTITY_IMAGE;
    if (!candidate->is_copy)
        candidate->family = hash_join(candidate->stem, build_entity(build, assembly)->key);
}

/* In a bundle, compiled code and the IL that it came from are one match. */
static void join_copies(struct lookup *lookup)
{
    struct map originals = {0};
    struct candidate *all = lookup->candidates.at;
    for (uint32_t i = 0; i < lookup->candidates.count; i++)
        if (!all[i].is_copy)
            map_add(&originals, all[i].stem, i);
    for (uint32_t i = 0; i < lookup->candidates.count; i++)
        if (all[i].is_copy && map_get(&originals, all[i].stem) != MAP_NONE)
            all[i].family = all[map_get(&originals, all[i].stem)].family;
    map_free(&originals);
}

static void consider(struct lookup *lookup, enum side side, entity_id id)
{
    const struct build *build = lookup->builds[side];
    const struct entity *entity = build_entity(build, id);
    if (lookup->assembly.size &&
        (entity->kind == KIND_ASSEMBLY || !bytes_equal(lookup->assembly, assembly_of(build, id))))
        return;
    lookup->spelled.size = 0;
    (lookup->of_instance_types ? name_write_instance_type : name_write)(build, id, NAME_FULL,
                                                                        &lookup->spelled);
    enum fit fit =
        fit_of(lookup->name, text_bytes(&lookup->spelled), entity->flags & ENTITY_MANGLED);
    if (fit == FIT_WHOLE && entity->kind == KIND_ASSEMBLY)
        fit = FIT_ASSEMBLY;
    if (fit == FIT_NONE)
        return;
    struct candidate candidate = {.side = side, .entity = id, .fit = fit};
    if (lookup->of_instance_types)
        candidate.family = candidate.stem = hash_bytes(text_bytes(&lookup->spelled));
    else
        find_family(build, &candidate, &lookup->spelled);
    VECTOR_PUSH(lookup->candidates, candidate);
}

static void find_candidates(struct lookup *lookup, bool raw_rows)
{
    bool instances = bytes_has(lookup->name, '<');
    EACH_SIDE(side) {
        const struct build *build = lookup->builds[side];
        if (!build)
            continue;
        bool *used = domain_entities(build, lookup->domain, raw_rows);
        for (entity_id id = 0; id < build->entities.count; id++) {
            const struct entity *entity = build_entity(build, id);
            struct bytes text = entity_text(entity);
            if (lookup->of_instance_types) {
                entity_id type = entity->flags & ENTITY_INSTANCE
                                     ? build_ancestor(build, id, KIND_TYPE)
                                     : NO_ENTITY;
                if (type == NO_ENTITY)
                    continue;
                text = entity_text(build_entity(build, type));
            }
            if (used[id] && (instances || !(entity->flags & ENTITY_INSTANCE)) &&
                (text.size == 0 || bytes_find(text, lookup->stem) < text.size))
                consider(lookup, side, id);
        }
        free(used);
    }
}

static int compare_candidates(const void *first, const void *second)
{
    const struct candidate *a = first;
    const struct candidate *b = second;
    if (a->fit != b->fit)
        return ORDER_OF(b->fit, a->fit);
    if (a->family != b->family)
        return ORDER_OF(a->family, b->family);
    return a->side != b->side ? ORDER_OF(b->side, a->side) : ORDER_OF(a->entity, b->entity);
}

static void write_candidate(const struct lookup *lookup, struct candidate candidate, bool exact,
                            struct text *text)
{
    const struct build *build = lookup->builds[candidate.side];
    size_t start = text->size;
    (lookup->of_instance_types ? name_write_instance_type : name_write)(build, candidate.entity,
                                                                        NAME_FULL, text);
    if (!exact && build_entity(build, candidate.entity)->kind == KIND_METHOD)
        text->size = start + name_without_parameters(text_since(text, start)).size;
}

/* True, with the list in `error`, if the best candidates are of several families. */
static bool list_ambiguous(const struct lookup *lookup, const char *name, struct error *error)
{
    enum { SHOWN = 20 };
    const struct candidate *all = lookup->candidates.at;
    struct text list = {0};
    uint32_t families = 0;
    for (uint32_t i = 0; i < lookup->candidates.count && all[i].fit == all[0].fit; i++) {
        if ((i > 0 && all[i].family == all[i - 1].family) || ++families > SHOWN)
            continue;
        const struct build *build = lookup->builds[all[i].side];
        struct bytes assembly = assembly_of(build, all[i].entity);
        text_add_string(&list, "\n  ");
        if (assembly.size && build_entity(build, all[i].entity)->kind != KIND_ASSEMBLY)
            text_format(&list, "%.*s!", BYTES_PRINT(assembly));
        write_candidate(lookup, all[i], false, &list);
    }
    if (families > SHOWN)
        text_format(&list, "\n  and %u more", families - SHOWN);
    if (families > 1)
        error_format(error, "'%s' matches %u things; give one of them:%s", name, families,
                     text_string(&list));
    text_free(&list);
    return families > 1;
}

/* The members of List<int> hang under List<>'s members, not under List<int>. */
static void anchor_members_of_instance(const struct build *build, enum side side, entity_id type,
                                       struct selection *selection)
{
    struct text wanted = {0};
    struct text name = {0};
    name_write(build, type, NAME_FULL, &wanted);
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        if (!(entity->flags & ENTITY_INSTANCE) || entity->kind == KIND_TYPE)
            continue;
        const struct entity *member = build_entity(build, entity->parent);
        if (member->flags & ENTITY_GENERIC || member->parent == NO_ENTITY ||
            !bytes_equal(entity_text(build_entity(build, member->parent)),
                         entity_text(build_entity(build, build_entity(build, type)->parent))))
            continue;
        name.size = 0;
        name_write_instance_type(build, id, NAME_FULL, &name);
        if (bytes_equal(text_bytes(&name), text_bytes(&wanted))) {
            selection_add_anchor(selection, side, id);
            selection->several = true;
        }
    }
    text_free(&wanted);
    text_free(&name);
}

static void select_family(const struct lookup *lookup, struct selection *selection)
{
    const struct build *const *builds = lookup->builds;
    struct candidate best = lookup->candidates.at[0];
    uint64_t path = build_path_identity(builds[best.side], best.entity).key;
    selection->kind =
        lookup->of_instance_types ? KIND_TYPE : build_entity(builds[best.side], best.entity)->kind;
    selection->several = lookup->of_instance_types;
    for (uint32_t i = 0; i < lookup->candidates.count; i++) {
        struct candidate candidate = lookup->candidates.at[i];
        const struct build *build = builds[candidate.side];
        if (candidate.family != best.family)
            continue;
        selection_add_anchor(selection, candidate.side, candidate.entity);
        selection->several |= build_path_identity(build, candidate.entity).key != path;
        if (build_entity(build, candidate.entity)->kind == KIND_TYPE &&
            build_entity(build, candidate.entity)->flags & ENTITY_INSTANCE)
            anchor_members_of_instance(build, candidate.side, candidate.entity, selection);
    }
    write_candidate(lookup, best, !selection->several, &selection->name);
    EACH_SIDE(side)
        if (builds[side] && selection->anchors[side].count)
            selection_fill_below_anchors(builds[side], lookup->domain.accounting, side, selection);
}

static bool is_inner_namespace(const struct entity *entity, struct bytes outer)
{
    return (entity->kind == KIND_NAMESPACE || entity->kind == KIND_ASSEMBLY) &&
           bytes_has_prefix_bytes(entity_text(entity), outer) &&
           bytes_peek(entity_text(entity), outer.size) == '.';
}

/* Adds the namespaces and assemblies below a namespace, which need not have anything in it itself.
 * False if there are none. */
static bool select_inner_namespaces(const struct lookup *lookup, struct bytes outer,
                                    struct selection *selection)
{
    bool found = false;
    EACH_SIDE(side) {
        const struct build *build = lookup->builds[side];
        bool *used = NULL;
        for (entity_id id = 0; build && id < build->entities.count; id++) {
            if (!is_inner_namespace(build_entity(build, id), outer) ||
                (lookup->assembly.size && !bytes_equal(lookup->assembly, assembly_of(build, id))))
                continue;
            used = used ? used : domain_entities(build, lookup->domain, false);
            if (used[id])
                selection_add_anchor(selection, side, id);
            found |= used[id];
        }
        free(used);
    }
    EACH_SIDE(side)
        if (found && lookup->builds[side])
            selection_fill_below_anchors(lookup->builds[side], lookup->domain.accounting, side,
                                         selection);
    selection->several |= found;
    return found;
}

/* An untrimmed app has a System.Net.dll that only forwards types, and "System.Net" does not mean
 * that file. */
static bool is_facade(const struct lookup *lookup, const struct selection *selection)
{
    EACH_SIDE(side) {
        const struct build *build = lookup->builds[side];
        for (uint32_t i = 0; i < selection->items[side].count; i++) {
            const struct item *item = build_item(build, selection->items[side].at[i]);
            if (item->role == ROLE_METHOD ||
                build_ancestor(build, item->entity, KIND_TYPE) != NO_ENTITY)
                return false;
        }
    }
    return selection->kind == KIND_ASSEMBLY && lookup->builds[AFTER]->traits & BUILD_BUNDLE;
}

/* A namespace that is only the start of others' names has no entity, but beats the tail of a name.
 */
static bool select_outer_namespace(const struct lookup *lookup, struct selection *selection)
{
    if (!lookup->domain.takes_wholes || lookup->name.size == 0 ||
        (lookup->candidates.count && lookup->candidates.at[0].fit >= FIT_LOOSE_WHOLE) ||
        !select_inner_namespaces(lookup, lookup->name, selection))
        return false;
    selection->kind = KIND_NAMESPACE;
    text_add(&selection->name, lookup->name);
    return true;
}

/* Of a section, an owner's row has only what no symbol names. */
static void prefer_whole_section(struct lookup *lookup)
{
    VECTOR_SORT(lookup->candidates, compare_candidates);
    const struct candidate *best = lookup->candidates.at;
    if (lookup->candidates.count == 0 || !(lookup->builds[best->side]->traits & BUILD_RAW_ROWS) ||
        build_entity(lookup->builds[best->side], best->entity)->kind != KIND_SECTION)
        return;
    uint32_t owners = lookup->candidates.count;
    find_candidates(lookup, true);
    if (lookup->candidates.count == owners)
        return;
    lookup->candidates.count -= owners;
    memmove(lookup->candidates.at, lookup->candidates.at + owners,
            lookup->candidates.count * sizeof *best);
}

/* Mach-O puts `_` before a symbol, and a type's label has words after its symbol. */
static bool is_symbol(const struct item *item, struct bytes name)
{
    struct bytes symbol = item_symbol(item);
    if (symbol.size < name.size || name.size == 0)
        return false;
    return bytes_equal(symbol, name) ||
           (bytes_peek(symbol, name.size) == ' ' && item->role == ROLE_TYPE &&
            item->area == AREA_MSTAT && bytes_has_prefix_bytes(symbol, name)) ||
           (symbol.size == name.size + 1 && bytes_strip_prefix(&symbol, "_") &&
            bytes_equal(symbol, name));
}

static bool select_symbol(const struct lookup *lookup, enum side side, struct bytes name,
                          struct selection *selection)
{
    const struct build *build = lookup->builds[side];
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (item->flags & ITEM_SHARED_BODY || item_is_attachment(item) || !is_symbol(item, name) ||
            !domain_has_item(build, lookup->domain, id))
            continue;
        VECTOR_PUSH(selection->items[side], id);
        if (selection->name.size && item->role == ROLE_SYMBOL_TABLE)
            continue;
        selection_add_anchor(selection, side, item->entity);
        selection->kind = build_entity(build, item->entity)->kind;
        selection->name.size = 0;
        name_write(build, item->entity, NAME_FULL, &selection->name);
    }
    node_id node = build->graph && lookup->domain.layers & LAYER_BIT(LAYER_GRAPH)
                       ? graph_find(build->graph, name)
                       : NO_NODE;
    if (node != NO_NODE && selection->items[side].count == 0) {
        selection_add_node(selection, build, side, node);
        selection->kind = KIND_NODE;
        selection->name.size = 0;
        node_write_name(build, node, AS_NODE, NAME_FULL, &selection->name);
    }
    return selection_has_side(selection, side);
}

/* An assembly is also known by the name that it had, if the rows have a newer one. */
static void find_renamed(struct lookup *lookup)
{
    struct bytes name = lookup->name;
    lookup->name = bytes_is(name, "aot_instances") ? BYTES("aot-instances")
                   : bytes_is(name, "aot-instances")
                       ? BYTES("aot_instances")
                       : build_assembly_name(lookup->builds[AFTER], name);
    lookup->stem = lookup_stem(lookup->name);
    if (!bytes_equal(lookup->name, name))
        find_candidates(lookup, false);
}

bool lookup_failed(const struct build *const builds[SIDES], const char *name, struct error *error)
{
    assert(builds[AFTER]);
    struct text near = {0};
    const char *where = builds[BEFORE] ? "either build" : builds[AFTER]->name;
    if (near_name_find(builds, name, &near))
        error_format(error, "nothing in %s is named '%s'; did you mean '%s'?", where, name,
                     text_string(&near));
    else
        error_format(
            error, "nothing in %s is named '%s'; 'whybig list --filter' searches by part of a name",
            where, name);
    text_free(&near);
    return false;
}

/* Top-level statements are shown as Main, and compiled as <Main>$. */
static void find_top_level_statements(struct lookup *lookup)
{
    struct bytes given = lookup->name;
    struct bytes type = given;
    if (lookup->candidates.count || !bytes_strip_suffix(&type, "Main") ||
        (type.size && !bytes_has_suffix(type, ".")))
        return;
    struct text compiled = {0};
    text_format(&compiled, "%.*s<Main>$", BYTES_PRINT(type));
    lookup->name = text_bytes(&compiled);
    find_candidates(lookup, false);
    lookup->name = given;
    text_free(&compiled);
}

enum lookup_result lookup_name(const struct build *const builds[SIDES], struct lookup_domain domain,
                               const char *name, struct selection *selection, struct error *error)
{
    struct lookup lookup = {.builds = builds,
                            .domain = domain,
                            .name = bytes_of(name),
                            .stem = lookup_stem(bytes_of(name))};
    if (lookup.name.size && domain.prefers_raw_rows)
        find_candidates(&lookup, true);
    if (lookup.name.size && lookup.candidates.count == 0)
        find_candidates(&lookup, false);
    if (lookup.candidates.count == 0 && bytes_has(lookup.name, '!')) {
        lookup.assembly = build_assembly_name(builds[AFTER], bytes_split(&lookup.name, '!'));
        find_candidates(&lookup, false);
    } else if (lookup.candidates.count == 0) {
        find_renamed(&lookup);
    }
    find_top_level_statements(&lookup);
    if (domain.takes_wholes)
        prefer_whole_section(&lookup);
    bool found =
        lookup.candidates.count == 0 && name_pattern_select(builds, domain, name, selection);
    EACH_SIDE(side)
        if (lookup.candidates.count == 0 && builds[side] && !selection->is_pattern)
            found |= select_symbol(&lookup, side, bytes_of(name), selection);
    if (!found && lookup.candidates.count == 0 && lookup.name.size)
        find_candidates(&lookup, true);
    /* An instantiated type may have members, and no record of its own. */
    lookup.of_instance_types =
        !found && lookup.candidates.count == 0 && bytes_has(lookup.name, '<');
    if (lookup.of_instance_types)
        find_candidates(&lookup, false);
    join_copies(&lookup);
    VECTOR_SORT(lookup.candidates, compare_candidates);

    enum lookup_result result = LOOKUP_FOUND;
    if (!found && select_outer_namespace(&lookup, selection)) {
        result = LOOKUP_FOUND;
    } else if (lookup.candidates.count && list_ambiguous(&lookup, name, error)) {
        result = LOOKUP_AMBIGUOUS;
    } else if (lookup.candidates.count) {
        select_family(&lookup, selection);
        if (domain.takes_wholes &&
            (selection->kind == KIND_NAMESPACE || is_facade(&lookup, selection)))
            select_inner_namespaces(&lookup, text_bytes(&selection->name), selection);
    } else if (!found) {
        result = LOOKUP_MISSING;
    }
    free(lookup.candidates.at);
    text_free(&lookup.spelled);
    return result;
}
