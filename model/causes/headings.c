#include "model/causes/headings.h"

#include "model/build/inputs.h"

static void write_how(struct visit visit, struct text *text)
{
    static const char *const words[] = {
        [HOW_OTHER] = "other",     [HOW_CALL] = "call",         [HOW_REFLECTION] = "reflection",
        [HOW_ROOT] = "root",       [HOW_RESOURCE] = "resource", [HOW_SETTING] = "setting",
        [HOW_PACKAGE] = "package", [HOW_RUNTIME] = "runtime"};
    if (visit.row != ROOT_ROW)
        text_add_string(text, words[((const struct how_row *)visit_row(visit))->how]);
}

/* On the screen, once for each cause. */
static void write_how_at_top(struct visit visit, struct text *text)
{
    if (visit_row(visit)->parent == ROOT_ROW && visit_row(visit)->kind == KIND_CAUSE)
        write_how(visit, text);
}

const struct column column_how = {.id = "how", .type = COLUMN_TEXT, .text = write_how};
const struct column column_how_shown = {
    .title = "how", .type = COLUMN_WORD, .text = write_how_at_top, .position = 12, .priority = 1};

struct remainder remainder_of_no_owner(const struct build *build, const struct item *item)
{
    enum kind kind = build_entity(build, item->entity)->kind;
    if (item->layer == LAYER_EXECUTABLE && (item->area == AREA_SYMBOLS || item->area == AREA_DEBUG))
        return (struct remainder){.heading = area_name(item->area), .is_no_ones = true};
    if (item->flags & ITEM_SECTION_REST)
        return (struct remainder){.heading = "Not in the mstat"};
    if (item->layer == LAYER_EXECUTABLE && (kind == KIND_SECTION || kind == KIND_BLOB))
        return (struct remainder){.heading = "Tables and file structure",
                                  .is_no_ones = item->area == AREA_PADDING};
    if (item->role == ROLE_BLOB || (item->role == ROLE_METADATA && !item_is_attachment(item)))
        return (struct remainder){.heading = "Metadata and other blobs"};
    return (struct remainder){.heading = item->role == ROLE_FILE          ? "Other files"
                                         : item->role == ROLE_COMPRESSION ? role_name(item->role)
                                                                          : NULL};
}

bool resource_is_cause(const struct build *build, struct bytes assembly)
{
    const struct input_assembly *input = inputs_assembly(build->inputs, assembly);
    return (!input || input->origin != ORIGIN_FRAMEWORK) && !bytes_has_prefix(assembly, "System.");
}
