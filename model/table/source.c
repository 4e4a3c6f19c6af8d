#include "model/table/source.h"

#include "model/build/graph.h"
#include "model/build/node_name.h"

static struct source_line find(const struct build *build, struct row_use use, entity_id entity)
{
    struct text assembly = {0};
    struct text method = {0};
    struct text used = {0};
    entity_id home = build_ancestor(build, entity, KIND_ASSEMBLY);
    if (use.method != NO_NODE) {
        node_write_assembly(build, use.method, &assembly);
        node_write_name(build, use.method, AS_MEMBER, NAME_FULL, &method);
    } else if (home != NO_ENTITY) {
        text_add(&assembly, entity_text(build_entity(build, home)));
        name_write(build, entity, NAME_FULL, &method);
    }
    if (use.used != NO_NODE)
        node_write_name(build, use.used, AS_USED, NAME_FULL, &used);
    else if (use.used_name)
        text_add_string(&used, use.used_name);
    struct source_line line =
        build->sources->find(build, (struct use){.assembly = text_bytes(&assembly),
                                                 .method = text_bytes(&method),
                                                 .used = text_bytes(&used),
                                                 .likely = use.likely});
    text_free(&assembly);
    text_free(&method);
    text_free(&used);
    return line;
}

struct source_line source_of_entity(const struct build *build, entity_id method)
{
    return build->sources
               ? find(build, (struct row_use){.method = NO_NODE, .used = NO_NODE}, method)
               : (struct source_line){0};
}

struct source_line table_source(struct table *table, row_id id, enum side *side)
{
    const struct row *row = table_row(table, id);
    struct row_use use = {.side = row->side, .method = row->node, .used = NO_NODE};
    entity_id method = !table->class->use && row->kind == KIND_METHOD ? row->entity : NO_ENTITY;
    if (table->class->use && id != ROOT_ROW)
        use = table->class->use(table, id);
    if (side)
        *side = use.side;
    if (table->class->line)
        return table->class->line(table, id);
    const struct build *build = table->comparison->builds[use.side];
    struct source_line line = {0};
    if (build->sources && use.has_asker)
        line = build->sources->line_of(build, use.asker);
    else if (build->sources && (use.method != NO_NODE || method != NO_ENTITY))
        line = find(build, use, method);
    line.is_baseline = use.side == BEFORE;
    return line;
}

void source_write(struct source_line line, struct text *text)
{
    if (!line.file)
        return;
    text_add_string(text, line.file->path);
    if (line.number)
        text_format(text, ":%u%s", line.number, line.is_baseline ? " (before)" : "");
}

static void write_source(struct visit visit, struct text *text)
{
    source_write(table_source(visit.table, visit.row, NULL), text);
}

void table_add_source(struct table *table)
{
    table_add_column(table,
                     (struct column){.id = "source", .type = COLUMN_SOURCE, .text = write_source});
    EACH_SIDE(side) {
        const struct build *build = table->comparison->builds[side];
        if (build && build->sources && build->sources->problem)
            VECTOR_PUSH(table->notes, build->sources->problem);
    }
}
