#include "model/graph/package_chain.h"

#include "model/build/packages.h"
#include "model/table/columns.h"

struct package_chain {
    struct table table;
    struct selection file;
};

/* Every step is about the one file. */
static void select_file(struct table *table, row_id row, struct selection *selection)
{
    (void)row;
    const struct selection *file = &((const struct package_chain *)table)->file;
    EACH_SIDE(side)
        for (uint32_t i = 0; i < file->items[side].count; i++)
            VECTOR_PUSH(selection->items[side], file->items[side].at[i]);
}

static void release(struct table *table)
{
    selection_free(&((struct package_chain *)table)->file);
}

static const struct table_class chain_class = {
    .table_size = sizeof(struct package_chain), .select = select_file, .release = release};

/* The file that has all the subject's items, or NO_ENTITY. */
static entity_id sole_file(const struct build *build, const struct selection *subject,
                           enum side side)
{
    entity_id sole = NO_ENTITY;
    for (uint32_t i = 0; i < subject->items[side].count; i++) {
        entity_id file =
            build_ancestor(build, build_item(build, subject->items[side].at[i])->entity, KIND_FILE);
        if (i > 0 && file != sole)
            return NO_ENTITY;
        sole = file;
    }
    return sole;
}

static void add_step(struct table *table, enum kind kind, const char *label)
{
    row_id previous = table->row_count > 1 ? (row_id)(table->row_count - 1) : NO_ROW;
    row_id id = table_add_row(table, ROOT_ROW, previous, kind);
    table_row(table, id)->label = label;
}

static void add_packages(struct table *table, const struct inputs *inputs, uint32_t index)
{
    const char *verb = "comes with";
    for (; index != NO_INPUT; index = inputs->all.at[index].needer) {
        const struct build_input *package = &inputs->all.at[index];
        add_step(table, KIND_OTHER,
                 arena_format(&table->arena, "%s package %.*s %.*s", verb,
                              BYTES_PRINT(package->name), BYTES_PRINT(package->value)));
        if (package->project.size)
            add_step(table, KIND_OTHER,
                     arena_format(&table->arena, "referenced by project %.*s",
                                  BYTES_PRINT(package->project)));
        verb = "needed by";
    }
}

struct table *package_chain_new(const struct comparison *comparison,
                                const struct selection *subject)
{
    enum side side = selection_has_side(subject, AFTER) ? AFTER : BEFORE;
    const struct build *build = comparison->builds[side];
    entity_id file =
        build && subject->kind == KIND_FILE ? sole_file(build, subject, side) : NO_ENTITY;
    if (file == NO_ENTITY)
        return NULL;
    struct provenance provenance = packages_provenance(build, file);
    if (provenance.origin != ORIGIN_PACKAGE)
        return NULL;
    struct table *table = table_new(&chain_class, comparison);
    selection_merge(&((struct package_chain *)table)->file, subject);
    const char *name = arena_copy(&table->arena, text_bytes(&subject->name)).at;
    table->headless = true;
    table_row(table, ROOT_ROW)->label = name;
    table_row(table, ROOT_ROW)->inner = LISTED;
    table_add_columns(table,
                      (const struct column *[]){&column_depth, &column_kind, &column_name, NULL});
    add_step(table, KIND_FILE, name);
    add_packages(table, build->inputs, provenance.package);
    return table;
}
