#include "model/graph/own_code.h"

#include "model/build/inputs.h"

bool own_code_init(struct own_code *own, const char *expression, struct error *error)
{
    *own = (struct own_code){.pattern = expression ? pattern_new(expression, error) : NULL};
    return !expression || own->pattern;
}

void own_code_free(struct own_code *own)
{
    pattern_free(own->pattern);
    text_free(&own->scratch);
}

bool own_code_has(struct own_code *own, const struct build *build, node_id node)
{
    if (graph_role(build->graph, node) != NODE_METHOD)
        return false;
    own->scratch.size = 0;
    node_write_assembly(build, node, &own->scratch);
    struct bytes assembly = text_bytes(&own->scratch);
    const struct input_assembly *input = inputs_assembly(build->inputs, assembly);
    return assembly.size && (bytes_equal(assembly, build->entry_assembly) ||
                             (input && input->origin == ORIGIN_PROJECT) ||
                             (own->pattern && pattern_matches(own->pattern, assembly)));
}
