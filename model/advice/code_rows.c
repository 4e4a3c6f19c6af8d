/* Advice about the program's own code and project: its costliest calls, its broad reflection, its
 * roots and its resources. */
#include "model/advice/advice_rows.h"
#include "model/advice/traps.h"
#include "model/build/node_name.h"
#include "model/build/shipped.h"

/* For a call or a library. */
struct weighing {
    int64_t alone;    /* of a call: what it keeps, less what a costlier call is needed for too */
    int64_t of_calls; /* of a library: the sum of that over its calls */
    group_id largest; /* of those calls; the first group is none */
    uint32_t calls;
    bool is_listed;
};

static group_id library_of(const struct keepers *keepers, group_id call)
{
    return keepers->groups.outers.at[call];
}

static void count_call(const struct keepers *keepers, struct weighing *all, group_id call)
{
    struct weighing *weighing = &all[library_of(keepers, call)];
    const struct keeper *keeper = &keepers->all.at[call];
    const struct keeper *largest = &keepers->all.at[weighing->largest];
    weighing->of_calls += all[call].alone;
    weighing->calls++;
    if (!weighing->largest || keeper->saving.estimate > largest->saving.estimate)
        weighing->largest = call;
}

/* By group. The caller frees them. */
static struct weighing *weigh(const struct advice *advice)
{
    const struct keepers *keepers = advice->keepers;
    const struct comparison *comparison = advice->pricing.comparison;
    struct weighing *all = memory_zeroed(keepers->all.count, sizeof *all);
    int64_t *of_set = memory_zeroed(keepers->dominators.sets.cells.count, sizeof *of_set);
    for (item_id id = 0; id < keepers->build->item_nodes.count; id++) {
        node_id node = comparison_item_node(comparison, AFTER, id);
        if (node != NO_NODE && keepers->dominators.of_node[node] != NO_SET)
            of_set[keepers->dominators.of_node[node]] +=
                comparison_item_size(comparison, AFTER, id);
    }
    for (set_id set = (set_id)1; set < keepers->dominators.sets.cells.count; set++)
        if (of_set[set])
            all[keepers_best(keepers, set, KEEPER_ROOT)].alone += of_set[set];
    free(of_set);
    for (group_id call = 0; call < keepers->all.count; call++) {
        if (keepers->all.at[call].kind == KEEPER_CALL)
            count_call(keepers, all, call);
    }
    return all;
}

/* The row takes `group` out, and is named for the keeper `named`. */
static struct advice_row start_row(const struct advice *advice, group_id group, group_id named)
{
    const struct keepers *keepers = advice->keepers;
    struct advice_row row = {.cause = keepers->all.at[named].cause,
                             .basis = keepers->build->graph->has_every_edge ? BASIS_ESTIMATE
                                                                            : BASIS_AT_MOST};
    cause_write(keepers->build, &row.cause, CAUSE_AS_IT_IS, &row.name);
    keepers_remove(keepers, group, &row.removal);
    return row;
}

static const char *name_of(struct advice *advice, node_id node, enum node_naming naming)
{
    return node_short_name(advice->keepers->build, node, naming, &advice->table.arena);
}

/* Whether the call leads to the code that shows it to be in the trap. Another overload may not. */
static bool leads_to_sign(const struct advice *advice, const struct keeper *call,
                          const struct named_code *sign)
{
    const struct keepers *keepers = advice->keepers;
    struct selection code = {0};
    named_code_select(keepers->build, &sign, 1, &code);
    user_list users = users_find(&advice->finder, sign, &code, REACH_NEAR);
    bool leads = false;
    for (uint32_t at = call->first_edge; at != UINT32_MAX; at = keepers->edges.at[at].next)
        for (uint32_t i = 0; i < users.count; i++)
            leads |= users.at[i].entry == keepers->edges.at[at].edge.target;
    free(users.at);
    selection_free(&code);
    return leads;
}

/* What a generator calls is not a person's choice. */
static const struct trap *trap_of(struct advice *advice, group_id group)
{
    const struct keeper *call = &advice->keepers->all.at[group];
    if (advice->keepers->all.at[call->method].cause.how == HOW_GENERATED)
        return NULL;
    const node_id callees[] = {call->cause.to, call->cause.beside};
    for (size_t i = 0; i < COUNT_OF(callees) && callees[i] != NO_NODE; i++) {
        struct bytes name = bytes_of(name_of(advice, callees[i], AS_USED));
        for (const struct trap *trap = traps; trap->callees; trap++)
            if (bytes_match_any(name, trap->callees) &&
                (!trap->sign || leads_to_sign(advice, call, trap->sign)))
                return trap;
    }
    return NULL;
}

/* The way out has a size of its own, so the call's figure is a ceiling, unless it is known what
 * goes. */
static int64_t take_way_out(struct advice *advice, const struct trap *trap, struct advice_row *row,
                            int64_t saving)
{
    struct removal code = {.effects = EFFECT_SWITCH};
    advice_rests_on(advice, trap->checked);
    row->change = trap->change;
    row->cost = trap->cost;
    row->basis = BASIS_AT_MOST;
    if (trap->code && named_code_select(advice->pricing.build, &trap->code, 1, &code.what)) {
        struct removal call = row->removal;
        row->removal = code;
        row->basis = BASIS_ESTIMATE;
        saving = pricing_price(&advice->pricing, &code, NULL);
        code = call;
    }
    removal_free(&code);
    return saving;
}

/* `group` is the call, or else a library of which it is the costliest. */
static void add_call(struct advice *advice, group_id group, group_id call, uint32_t calls)
{
    const struct keepers *keepers = advice->keepers;
    struct arena *arena = &advice->table.arena;
    const struct trap *trap = trap_of(advice, call);
    for (group_id other = 0; !trap && group != call && other < keepers->all.count; other++)
        if (library_of(keepers, other) == group && (trap = trap_of(advice, other)))
            call = other;
    const struct cause *method = &keepers->all.at[keepers->all.at[call].method].cause;
    struct advice_row row =
        start_row(advice, group, method->subject ? keepers->all.at[call].method : call);
    if (group == call && method->subject) {
        row.change =
            arena_format(arena, "Remove or narrow %s on %s", method->place, method->subject);
        row.cost = arena_format(arena, "The code that is generated for it must do without %s.",
                                name_of(advice, keepers->all.at[call].cause.to, AS_USED));
    } else if (group == call) {
        const char *callee = name_of(advice, keepers->all.at[call].cause.to, AS_USED);
        if (row.cause.beside != NO_NODE)
            callee = arena_format(
                arena, row.cause.has_more ? "%s, %s and the rest of their statement" : "%s and %s",
                callee, name_of(advice, row.cause.beside, AS_USED));
        const char *caller = name_of(advice, row.cause.from, AS_WRITTEN);
        row.change = arena_format(arena, "Remove the use of %s from %s", callee, caller);
        row.cost = arena_format(arena, "%s must do without %s.", caller, callee);
    } else {
        const char *library = keepers->all.at[group].library;
        text_format(&row.name.text, ", one of %u calls into ", calls);
        phrase_add_name(&row.name, bytes_of(library));
        row.change = arena_format(arena, "Remove every use of %s", library);
        row.cost = arena_format(arena, "The program must do without %s.", library);
    }
    int64_t saving = keepers->all.at[group].saving.estimate;
    if (trap)
        saving = take_way_out(advice, trap, &row, saving);
    advice_add(advice, row, saving);
}

/* Calls that share most of what they keep are advised together, since no one of them saves much. */
static bool is_joint(const struct advice *advice, group_id group, const struct weighing *weighing)
{
    int64_t bytes = advice->keepers->all.at[group].saving.bytes;
    return weighing->calls > 1 && !advice->keepers->all.at[group].is_generated &&
           bytes - weighing->of_calls > weighing->of_calls / 2;
}

/* A Blazor or MAUI app cannot do without the calls that start it. */
static bool starts_the_app(struct advice *advice, group_id call)
{
    node_id callee = advice->keepers->all.at[call].cause.to;
    return callee != NO_NODE && bytes_match_any(bytes_of(name_of(advice, callee, AS_USED)),
                                                NAMES("WebAssemblyHost*", "MauiApp*",
                                                      "AppHostBuilderExtensions.UseMauiApp*"));
}

/* In a first-mark graph, any call into a general library may have been the first to need much, so
 * its ceiling says nothing. Libraries come before their calls. */
static void add_calls(struct advice *advice)
{
    const struct keepers *keepers = advice->keepers;
    int64_t least = advice_least_for_code(advice);
    struct weighing *all = weigh(advice);
    for (group_id group = 0; group < keepers->all.count; group++) {
        const struct keeper *keeper = &keepers->all.at[group];
        bool is_call = keeper->kind == KEEPER_CALL;
        group_id library = is_call ? library_of(keepers, group) : group;
        if ((!is_call && keeper->kind != KEEPER_LIBRARY) || keeper->saving.bytes < least ||
            (!keepers->build->graph->has_every_edge && keepers->all.at[library].is_general))
            continue;
        bool is_said = all[library].is_listed && all[library].largest == group;
        all[group].is_listed =
            is_call ? all[group].alone >= least && !is_said : is_joint(advice, group, &all[group]);
        if (all[group].is_listed && !starts_the_app(advice, is_call ? group : all[group].largest))
            add_call(advice, group, is_call ? group : all[group].largest, all[group].calls);
    }
    free(all);
}

static void add_root(struct advice *advice, group_id group)
{
    const struct keeper *keeper = &advice->keepers->all.at[group];
    struct arena *arena = &advice->table.arena;
    struct advice_row row = start_row(advice, group, group);
    if (keeper->kind == KEEPER_ROOT) {
        const char *property = cause_root_property(advice->keepers->build->graph, row.cause.from);
        row.change = row.cause.subject ? arena_format(arena, "Remove <%s Include=\"%s\" />",
                                                      property, row.cause.subject)
                                       : arena_format(arena, "Remove the %s items", property);
        row.cost = "Code there that only reflection reaches needs [DynamicDependency].";
    } else {
        const char *method = name_of(advice, row.cause.from, AS_WRITTEN);
        row.change =
            row.cause.is_attribute
                ? arena_format(arena, "Remove or narrow [DynamicDependency] on %s", method)
                : arena_format(
                      arena,
                      "Narrow the [DynamicallyAccessedMembers] or the reflection that %s uses",
                      method);
        row.cost =
            arena_format(arena, "Reflection finds only the members of %s that are still asked for.",
                         row.cause.subject);
        row.basis = row.cause.is_attribute ? row.basis : BASIS_AT_MOST;
    }
    advice_add(advice, row, keeper->saving.estimate);
}

/* A package's resources are not the user's to remove. */
static void add_resources(struct advice *advice)
{
    const struct build *build = advice->pricing.build;
    struct cause_site site = {.build = build, .side = AFTER, .arena = &advice->table.arena};
    for (item_id id = 0; id < build->items.count; id++) {
        if (build_item(build, id)->role != ROLE_RESOURCE || item_counterpart(build, id) != NO_ITEM)
            continue;
        struct advice_row row = {.cause = cause_of_resource(site, id),
                                 .basis = BASIS_ESTIMATE,
                                 .cost = "The program must read it from a file, or do without."};
        if (row.cause.how != HOW_RESOURCE)
            continue;
        const struct input_assembly *input =
            inputs_assembly(build->inputs, bytes_before(bytes_of(row.cause.place), ' '));
        if ((input && input->origin == ORIGIN_PACKAGE) ||
            (build->shipped && !shipped_is_own(build, id)))
            continue;
        selection_add_in_all_slices(&row.removal.what, build, id);
        int64_t size = 0;
        for (uint32_t i = 0; i < row.removal.what.items[AFTER].count; i++)
            size += comparison_item_size(advice->pricing.comparison, AFTER,
                                         row.removal.what.items[AFTER].at[i]);
        if (size < advice_least_for_code(advice)) {
            removal_free(&row.removal);
            continue;
        }
        row.change = arena_format(site.arena, "Remove the <EmbeddedResource> for %s from %s",
                                  row.cause.subject, row.cause.place);
        cause_write(build, &row.cause, CAUSE_AS_IT_IS, &row.name);
        advice_add(advice, row, size);
    }
}

void code_rows_add(struct advice *advice)
{
    const struct keepers *keepers = advice->keepers;
    if (keepers)
        add_calls(advice);
    if (keepers && keepers->build->traits & BUILD_MSTAT)
        feature_rows_add(advice);
    for (group_id group = 0; keepers && group < keepers->all.count; group++) {
        const struct keeper *keeper = &keepers->all.at[group];
        if ((keeper->kind == KEEPER_ROOT || keeper->cause.is_broad) &&
            keeper->saving.bytes >= advice_least_for_code(advice))
            add_root(advice, group);
    }
    add_resources(advice);
}
