#include "model/graph/roots.h"

static const struct root_kind {
    const char *property, *description;
} assembly = {.property = "TrimmerRootAssembly", .description = "a rooted assembly"},
  directives = {.property = "RdXmlFile", .description = "an rd.xml file"},
  descriptor = {.property = "TrimmerRootDescriptor", .description = "a descriptor file"};

static const struct root_kind *kind_of(const struct graph *graph, node_id root)
{
    if (graph_purpose(graph, root) == PURPOSE_ROOT_ASSEMBLY)
        return &assembly;
    return bytes_has_prefix(graph_label(graph, root), "RD.XML") ? &directives : &descriptor;
}

const char *root_property(const struct graph *graph, node_id root)
{
    return kind_of(graph, root)->property;
}

const char *root_description(const struct graph *graph, node_id root)
{
    return kind_of(graph, root)->description;
}

void root_write_inputs(const struct build *build, node_id root, const struct inputs *others,
                       struct text *names)
{
    size_t start = names->size;
    for (uint32_t i = 0; build->inputs && i < build->inputs->all.count; i++) {
        const struct build_input *input = &build->inputs->all.at[i];
        if (input->kind < INPUT_ROOT_ASSEMBLY ||
            strcmp(input->property, root_property(build->graph, root)) != 0 ||
            (others && inputs_find(others, input->kind, input->name) != UINT32_MAX))
            continue;
        text_add_string(names, names->size > start ? ", " : "");
        text_add(names, input->name);
    }
}
