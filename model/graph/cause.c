#include "model/graph/cause.h"

#include "model/build/node_name.h"

struct cause cause_new(enum how how, enum side side)
{
    return (struct cause){.how = how,
                          .side = side,
                          .from = NO_NODE,
                          .to = NO_NODE,
                          .through = NO_NODE,
                          .verb = VERB_NEEDS,
                          .beside = NO_NODE};
}

bool cause_is_reflection(const struct graph *graph, node_id source, node_id target)
{
    enum node_role asking = graph_role(graph, source);
    if (asking != NODE_ANNOTATION && asking != NODE_ATTRIBUTE)
        return false;
    enum node_role kept = graph_role(graph, target);
    return kept >= NODE_REFLECTED_TYPE && kept <= NODE_REFLECTED_FIELD;
}

struct cause cause_of_edge(struct cause_site site, node_id method, node_id source, struct edge edge)
{
    const struct graph *graph = site.build->graph;
    struct cause cause = cause_new(HOW_CALL, site.side);
    struct node_meaning target = graph_meaning(graph, edge.node);
    cause.from = method;
    cause.to = edge.node;
    cause.verb = graph->verbs[edge.reason];
    if (cause_is_reflection(graph, source, edge.node)) {
        cause.how = HOW_REFLECTION;
        cause.verb = cause.verb == VERB_REGISTERS ? VERB_REGISTERS : VERB_REFLECTS;
        cause.subject = node_short_name(site.build, edge.node, AS_TYPE, site.arena);
        cause.is_attribute = graph_role(graph, source) == NODE_ATTRIBUTE;
        cause.is_broad = target.flags & NODE_IS_INVOKABLE;
    } else if (cause.verb <= VERB_NEEDS && target.role == NODE_METHOD) {
        /* Some graphs give no reasons, or only "reloc". */
        cause.verb = target.flags & NODE_IS_CONSTRUCTOR ? VERB_CREATES : VERB_CALLS;
    }
    return cause;
}

bool cause_keeps_only_a_base(const struct cause *cause)
{
    static const char *const bases[] = {"object",    "Object",    "ValueType", "Enum",
                                        "Exception", "Attribute", NULL};
    return bytes_match_any(bytes_of(cause->subject), bases);
}

/* Reflection is best shown by a method of the type that was asked for, and worst by a base's field.
 */
static int weight_of(const struct graph *graph, const struct cause *cause, bool is_broad)
{
    if (cause->how != HOW_REFLECTION)
        return (int)cause->verb;
    return 4 * !cause_keeps_only_a_base(cause) + 2 * is_broad +
           (graph_role(graph, cause->to) != NODE_REFLECTED_FIELD);
}

void cause_absorb(struct cause_site site, struct cause *cause, struct cause other)
{
    const struct graph *graph = site.build->graph;
    bool is_broad = cause->is_broad || other.is_broad;
    if (cause->to == NO_NODE ||
        (cause->side == other.side &&
         weight_of(graph, &other, other.is_broad) >
             weight_of(graph, cause, graph_node_is(graph, cause->to, NODE_IS_INVOKABLE)))) {
        other.through = cause->to == NO_NODE ? other.through : cause->through;
        *cause = other;
    }
    cause->is_broad = is_broad;
}

static const struct root_kind {
    const char *property, *description;
} root_kinds[] = {
    [NODE_ROOT_ASSEMBLY] = {.property = "TrimmerRootAssembly", .description = "a rooted assembly"},
    [NODE_ROOT_DIRECTIVES] = {.property = "RdXmlFile", .description = "an rd.xml file"},
    [NODE_ROOT_DESCRIPTOR] = {.property = "TrimmerRootDescriptor",
                              .description = "a descriptor file"},
};

const char *cause_root_property(const struct graph *graph, node_id root)
{
    return root_kinds[graph_role(graph, root)].property;
}

static bool gives_root(const struct build_input *input, const struct graph *graph, node_id root)
{
    return input->kind >= INPUT_ROOT_ASSEMBLY &&
           strcmp(input->property, cause_root_property(graph, root)) == 0;
}

bool cause_is_projects_root(const struct build *build, node_id node)
{
    if (graph_role(build->graph, node) <= NODE_ROOT)
        return false;
    bool is_from_sdk = false;
    for (uint32_t i = 0; build->inputs && i < build->inputs->all.count; i++) {
        const struct build_input *input = &build->inputs->all.at[i];
        if (!gives_root(input, build->graph, node))
            continue;
        if (!input->is_from_sdk)
            return true;
        is_from_sdk = true;
    }
    return !is_from_sdk;
}

struct cause cause_of_root(struct cause_site site, node_id root, const struct inputs *others)
{
    const struct inputs *inputs = site.build->inputs;
    struct cause cause = cause_new(HOW_ROOT, site.side);
    cause.from = root;
    for (uint32_t i = 0; inputs && i < inputs->all.count; i++) {
        const struct build_input *input = &inputs->all.at[i];
        if (gives_root(input, site.build->graph, root) && !input->is_from_sdk &&
            !(others && inputs_find(others, input->kind, input->name) != UINT32_MAX))
            cause.subject = arena_format(site.arena, "%s%s%.*s", cause.subject ? cause.subject : "",
                                         cause.subject ? ", " : "", BYTES_PRINT(input->name));
    }
    return cause;
}

struct cause cause_of_resource(struct cause_site site, item_id item)
{
    const struct build *build = site.build;
    entity_id entity = build_item(build, item)->entity;
    struct cause cause = cause_new(HOW_OTHER, site.side);
    if (build_item(build, item)->role != ROLE_RESOURCE)
        return cause;
    entity_id assembly = build_ancestor(build, entity, KIND_ASSEMBLY);
    struct bytes home =
        assembly == NO_ENTITY ? bytes_of(build->name) : entity_text(build_entity(build, assembly));
    const struct input_assembly *input = inputs_assembly(build->inputs, home);
    if ((input && input->origin == ORIGIN_FRAMEWORK) || bytes_has_prefix(home, "System."))
        return cause;
    cause.how = HOW_RESOURCE;
    cause.subject = arena_copy(site.arena, entity_text(build_entity(build, entity))).at;
    cause.place = arena_copy(site.arena, home).at;
    return cause;
}

struct cause cause_of_asker(struct cause_site site, uint32_t asker, const bool *is_changed)
{
    enum { MOST_NAMED = 3 };
    const struct declarations *declarations = build_declarations(site.build);
    const struct statement *statements = declarations->statements.at;
    const struct statement *first = &statements[asker];
    struct cause cause = cause_new(HOW_GENERATED, site.side);
    cause.asker = asker;
    cause.subject = declarations->all.at[first->declaration].name;
    if (!first->attribute)
        return cause;
    struct text text = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < declarations->statements.count; i++) {
        if (statements[i].declaration != first->declaration || !statements[i].attribute ||
            (is_changed && !is_changed[i]))
            continue;
        /* Of several, one that names a type is the likeliest to have asked. */
        if (!count && statements[i].argument) {
            first = &statements[cause.asker = i];
            text_format(&text, " for %s", first->argument);
            count++;
        } else if (count && statements[i].argument &&
                   strcmp(statements[i].attribute, first->attribute) == 0 && count++ < MOST_NAMED) {
            text_format(&text, ", %s", statements[i].argument);
        }
    }
    if (count > MOST_NAMED)
        text_format(&text, " and %u more", count - MOST_NAMED);
    cause.place =
        arena_format(site.arena, "[%s]%.*s", first->attribute, BYTES_PRINT(text_bytes(&text)));
    text_free(&text);
    return cause;
}

static const struct {
    const char *words, *ending; /* before and after the object */
} verbs[] = {
    [VERB_UNKNOWN] = {"needs", ""},
    [VERB_INSTANTIATES] = {"needs", ""},
    [VERB_NEEDS] = {"needs", ""},
    [VERB_HOLDS] = {"has", ", but no use of it is seen"},
    [VERB_NAMES] = {"names", ""},
    [VERB_DERIVES] = {"derives from", ""},
    [VERB_HAS] = {"has", ""},
    [VERB_OVERRIDES] = {"overrides", ""},
    [VERB_IMPLEMENTS] = {"implements", ""},
    [VERB_INITIALISES] = {"uses statics of", ""},
    [VERB_CALLS] = {"calls", ""},
    [VERB_DELEGATES] = {"makes a delegate of", ""},
    [VERB_CREATES] = {"creates", ""},
    [VERB_REFLECTS] = {"keeps", " for reflection"},
    [VERB_REGISTERS] = {"registers", ""},
};

const char *verb_words(enum verb verb)
{
    return verbs[verb].words;
}

void verb_write(enum verb verb, struct bytes object, struct text *text)
{
    text_format(text, "%s %.*s%s", verbs[verb].words, BYTES_PRINT(object), verbs[verb].ending);
}

static void add_name(struct phrase *phrase, const char *name, const char *after)
{
    phrase_add_name(phrase, bytes_of(name));
    phrase_add(phrase, after);
}

static void add_node(struct phrase *phrase, const struct build *build, node_id node,
                     enum node_naming naming)
{
    size_t start = phrase->text.size;
    node_write_name(build, node, naming, NAME_SHORT, &phrase->text);
    phrase_mark(phrase, start);
}

void cause_write_beside(const struct build *build, const struct cause *cause, struct phrase *phrase)
{
    if (cause->beside == NO_NODE)
        return;
    phrase_add(phrase, ", with ");
    add_node(phrase, build, cause->beside, AS_USED);
    phrase_add(phrase, cause->has_more ? " and more" : "");
}

static void write_keeping(const struct build *build, const struct cause *cause, bool is_gone,
                          struct phrase *phrase)
{
    add_name(phrase, cause->subject,
             is_gone ? " is no longer kept for reflection" : " is kept for reflection");
    phrase_add(phrase, cause->is_attribute         ? " by "
                       : cause->through != NO_NODE ? " by the annotation on "
                                                   : "");
    if (cause->is_attribute)
        add_name(phrase, "[DynamicDependency]", " on ");
    else if (cause->through != NO_NODE)
        add_node(phrase, build, cause->through, AS_WRITTEN);
    phrase_add(phrase, cause->is_attribute ? "" : ", in ");
    add_node(phrase, build, cause->from, AS_WRITTEN);
}

static void write_root(const struct build *build, const struct cause *cause, bool is_gone,
                       struct phrase *phrase)
{
    if (!cause_is_projects_root(build, cause->from)) {
        phrase_add(phrase, is_gone ? "the trimmer keeps less for the SDK to root"
                                   : "the SDK roots what the trimmer keeps");
        return;
    }
    bool are_several = cause->subject && strchr(cause->subject, ',');
    if (cause->subject)
        add_name(phrase, cause->subject, "");
    else
        phrase_add(phrase, root_kinds[graph_role(build->graph, cause->from)].description);
    if (cause->place) {
        phrase_add(phrase, is_gone ? " no longer roots code in " : " roots code in ");
        add_name(phrase, cause->place, "");
    } else {
        text_format(&phrase->text, are_several ? " are%s roots" : " is%s a root",
                    is_gone ? " no longer" : "");
    }
}

void cause_write(const struct build *build, const struct cause *cause, enum cause_wording wording,
                 struct phrase *phrase)
{
    bool is_gone = wording == CAUSE_AS_GONE;
    if (cause->how == HOW_RESOURCE) {
        add_name(phrase, cause->subject,
                 is_gone ? " is no longer embedded in " : " is embedded in ");
        add_name(phrase, cause->place, "");
    } else if (cause->how == HOW_GENERATED && cause->subject) {
        add_name(phrase, cause->subject,
                 !cause->place ? " has changed, and with it generated code"
                 : is_gone     ? " no longer has "
                               : " has ");
        if (cause->place)
            add_name(phrase, cause->place, "");
    } else if (cause->how == HOW_MOVE && cause->subject) {
        phrase_add(phrase, cause->is_broad ? "methods of " : "");
        add_name(phrase, cause->subject, " moved to ");
        add_name(phrase, cause->place, "");
    } else if (cause->how == HOW_ROOT && graph_role(build->graph, cause->from) > NODE_ROOT) {
        write_root(build, cause, is_gone, phrase);
    } else if (cause->subject && cause->verb == VERB_REFLECTS && wording != CAUSE_AS_PREDICATE) {
        write_keeping(build, cause, is_gone, phrase);
    } else {
        if (wording != CAUSE_AS_PREDICATE)
            add_node(phrase, build, cause->from, AS_WRITTEN);
        if (cause->to == NO_NODE)
            return;
        text_format(&phrase->text, "%s%s ",
                    wording == CAUSE_AS_PREDICATE ? ""
                    : is_gone                     ? " no longer "
                                                  : " ",
                    verbs[cause->verb].words);
        if (cause->subject)
            add_name(phrase, cause->subject, "");
        else
            add_node(phrase, build, cause->to, AS_USED);
        phrase_add(phrase, verbs[cause->verb].ending);
        cause_write_beside(build, cause, phrase);
    }
}

struct row_use cause_use(const struct cause *cause)
{
    bool is_reflection = cause->how == HOW_REFLECTION && cause->subject;
    return (struct row_use){.side = cause->side,
                            .method = cause->from,
                            .has_asker = cause->how == HOW_GENERATED && cause->subject,
                            .asker = cause->asker,
                            .used = is_reflection ? NO_NODE : cause->to,
                            .used_name =
                                is_reflection && !cause->is_attribute ? cause->subject : NULL};
}
