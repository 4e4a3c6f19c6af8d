/* Fails if a pattern in the tables of settings and traps matches nothing in any of the builds that
 * it is given. Such a pattern is misspelt, or names code that .NET no longer has.
 *
 * usage: corpus-patterns BUILD... */
#include "model/advice/traps.h"
#include "model/build/node_name.h"
#include "tui/session/session.h"

#include <stdio.h>

enum field { SETTING_SIGN, CODE_OWNER, CODE_MEMBER, TRAP_CALLEE, FIELDS };

static const char *const field_names[FIELDS] = {"signs", "owners", "members", "callees"};

/* One pattern, which must match without the help of the others in its list. */
struct probe {
    enum field field;
    const char *row;               /* the setting's property, or the trap's first callee */
    const char *alone[2];          /* the pattern, as a list of one */
    const struct named_code *code; /* that an owner or a member is from */
    bool has_matched;
};

struct probes {
    VECTOR(struct probe) all;
};

static void add_each(struct probes *probes, struct probe probe, const char *const *patterns)
{
    for (; patterns && *patterns; patterns++) {
        probe.alone[0] = *patterns;
        VECTOR_PUSH(probes->all, probe);
    }
}

static void add_code(struct probes *probes, const char *row, const struct named_code *code)
{
    for (; code && code->owners; code++) {
        add_each(probes, (struct probe){.field = CODE_OWNER, .row = row, .code = code},
                 code->owners);
        add_each(probes, (struct probe){.field = CODE_MEMBER, .row = row, .code = code},
                 code->members);
    }
}

static struct probes list_probes(void)
{
    struct probes probes = {0};
    for (const struct known_setting *setting = known_settings; setting->property; setting++) {
        add_each(&probes, (struct probe){.field = SETTING_SIGN, .row = setting->property},
                 setting->signs);
        add_code(&probes, setting->property, setting->advice.code);
    }
    for (const struct trap *trap = traps; trap->callees; trap++) {
        const char *row = trap->callees[0];
        add_each(&probes, (struct probe){.field = TRAP_CALLEE, .row = row}, trap->callees);
        add_code(&probes, row, trap->sign);
        add_code(&probes, row, trap->code);
    }
    for (const struct feature *feature = features; feature->name; feature++)
        add_code(&probes, feature->name, feature->code);
    return probes;
}

static bool is_any_unmatched(const struct probes *probes, enum field field)
{
    for (uint32_t i = 0; i < probes->all.count; i++)
        if (probes->all.at[i].field == field && !probes->all.at[i].has_matched)
            return true;
    return false;
}

static void match_name(struct probes *probes, enum field field, struct bytes name)
{
    for (uint32_t i = 0; i < probes->all.count; i++) {
        struct probe *probe = &probes->all.at[i];
        if (probe->field == field && !probe->has_matched)
            probe->has_matched = bytes_match_any(name, probe->alone);
    }
}

/* Causes compare a setting's signs with the assembly or native library of the code that changed,
 * and with the full name of its type or blob. */
static void match_signs(struct probes *probes, const struct build *build)
{
    struct text name = {0};
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        if (entity->kind == KIND_ASSEMBLY || entity->kind == KIND_GROUP) {
            match_name(probes, SETTING_SIGN, entity_text(entity));
        } else if (entity->kind == KIND_TYPE || entity->kind == KIND_BLOB) {
            name.size = 0;
            name_write(build, id, NAME_FULL, &name);
            match_name(probes, SETTING_SIGN, text_bytes(&name));
        }
    }
    text_free(&name);
}

/* A type whose methods are all inlined is only in the graph, and so is such a callee. */
static void match_nodes(struct probes *probes, const struct build *build, enum field field,
                        enum node_naming naming, enum name_form form)
{
    struct text name = {0};
    for (node_id node = 0; build->graph && node < build->graph->node_count; node++) {
        if (graph_role(build->graph, node) > NODE_VIRTUAL_CALL)
            continue;
        name.size = 0;
        node_write_name(build, node, naming, form, &name);
        match_name(probes, field, text_bytes(&name));
    }
    text_free(&name);
}

/* An owner must have one of the members that are listed with it, and a member one of the owners. */
static bool selects_code(const struct probe *probe, const struct build *build)
{
    const struct named_code *list =
        NAMED_CODE({.owners = probe->field == CODE_OWNER ? probe->alone : probe->code->owners,
                    .members = probe->field == CODE_MEMBER ? probe->alone : probe->code->members});
    struct selection selection = {0};
    named_code_select(build, &list, 1, &selection);
    bool has_items = selection.items[AFTER].count > 0;
    selection_free(&selection);
    return has_items;
}

static void match_build(struct probes *probes, const struct build *build)
{
    if (is_any_unmatched(probes, SETTING_SIGN))
        match_signs(probes, build);
    if (is_any_unmatched(probes, SETTING_SIGN))
        match_nodes(probes, build, SETTING_SIGN, AS_TYPE, NAME_FULL);
    if (is_any_unmatched(probes, TRAP_CALLEE))
        match_nodes(probes, build, TRAP_CALLEE, AS_USED, NAME_SHORT);
    for (uint32_t i = 0; i < probes->all.count; i++) {
        struct probe *probe = &probes->all.at[i];
        if (probe->code && !probe->has_matched)
            probe->has_matched = selects_code(probe, build);
    }
}

/* Only signs and callees need the graph, which is slow to read. */
static bool match_path(struct probes *probes, const char *path, struct error *error)
{
    bool needs_graph =
        is_any_unmatched(probes, SETTING_SIGN) || is_any_unmatched(probes, TRAP_CALLEE);
    unsigned layers = LAYER_BIT(LAYER_EXECUTABLE) | (needs_graph ? LAYER_BIT(LAYER_GRAPH) : 0);
    struct open_request request = {.inputs[AFTER].path = path, .single = true};
    struct layer_request missing = {0};
    struct session session;
    bool is_read = session_open(&session, &request, NULL, NULL, error);
    if (is_read) {
        ask_for_layers(session.builds, layers, &missing);
        is_read = session_load(&session, &missing, NULL, error);
    }
    if (is_read)
        match_build(probes, session.builds[AFTER]);
    layer_request_free(&missing);
    session_free(&session);
    return is_read;
}

static uint32_t report_unmatched(const struct probes *probes)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < probes->all.count; i++) {
        const struct probe *probe = &probes->all.at[i];
        if (probe->has_matched)
            continue;
        printf("%s: \"%s\" in its %s matches nothing\n", probe->row, probe->alone[0],
               field_names[probe->field]);
        count++;
    }
    printf("patterns: %u match, %u do not\n", probes->all.count - count, count);
    return count;
}

int main(int count, char **arguments)
{
    struct probes probes = list_probes();
    struct error error;
    bool is_read = true;
    for (int i = 1; is_read && i < count; i++)
        is_read = match_path(&probes, arguments[i], &error);
    if (!is_read)
        fprintf(stderr, "corpus-patterns: %s\n", error.message);
    bool has_passed = is_read && report_unmatched(&probes) == 0;
    free(probes.all.at);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
