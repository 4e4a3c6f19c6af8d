/* Aligned columns and an indented tree, for a terminal or a log. */
#include "tui/print/layout.h"
#include "tui/print/printer.h"

struct printing {
    struct output *output;
    struct layout layout;
    struct text value;
};

static void print_line(struct output *output, const char *line)
{
    display_escape(bytes_of(line), false, &output->text);
    text_add_char(&output->text, '\n');
}

/* Adds the value, if there is one, after that much space. */
static void add_value(struct printing *printing, const char *before, size_t spaces)
{
    if (printing->value.size == 0)
        return;
    layout_draw_arrows(printing->layout.glyphs, &printing->value);
    text_add_string(&printing->output->text, before);
    text_repeat(&printing->output->text, " ", spaces);
    display_escape(text_bytes(&printing->value), false, &printing->output->text);
    printing->value.size = 0;
}

static bool print_row(void *context, struct visit visit)
{
    enum { DEEPEST_INDENT = 40 };
    struct printing *printing = context;
    struct table *table = visit.table;
    for (size_t cell = 0; cell < printing->layout.count; cell++)
        layout_write_cell(&printing->layout, cell, visit, &printing->output->text);
    size_t indent = 2 * (size_t)(visit.depth < DEEPEST_INDENT ? visit.depth : DEEPEST_INDENT);
    table_write_name(table, visit.row, visit.depth || table->headless ? NAME_LABEL : NAME_FULL,
                     &printing->value);
    text_repeat(&printing->output->text, " ", indent);
    display_escape(text_bytes(&printing->value), false, &printing->output->text);
    printing->value.size = 0;
    table_write_remark(table, visit.row, &printing->value);
    add_value(printing, "", bytes_has_prefix(text_bytes(&printing->value), REMARK_ARROW) ? 1 : 3);
    layout_write_source(visit, &printing->value);
    add_value(printing, "", 3);
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i]->type == COLUMN_TEXT && table->columns[i]->title) {
            column_write(table->columns[i], visit, &printing->value);
            add_value(printing, "\n", (size_t)printing->layout.width + indent + 4);
        }
    }
    text_add_char(&printing->output->text, '\n');
    return output_flow(printing->output);
}

static bool print_section(struct printing *printing, const struct document *document,
                          const struct section *section)
{
    struct output *output = printing->output;
    layout_make(&printing->layout, section->table, output->width, document->exact,
                document->glyphs);
    if (section->heading) {
        text_add_string(&output->text, output->text.size || output->written ? "\n" : "");
        if (*section->heading)
            print_line(output, section->heading);
        layout_write_titles(&printing->layout, &output->text);
        text_add_string(&output->text, printing->layout.count ? "name\n" : "");
    }
    return table_walk(section->table, section->root, section->extent, print_row, printing);
}

static bool print(const struct document *document, struct output *output)
{
    struct printing printing = {.output = output};
    if (document->lead.text.size) {
        display_escape(text_bytes(&document->lead.text), false, &output->text);
        text_add_string(&output->text, "\n\n");
    }
    if (document->title)
        print_line(output, document->title);
    for (uint32_t i = 0; i < document->opening.count; i++)
        print_line(output, document->opening.at[i]);
    bool going = true;
    for (uint32_t i = 0; going && i < document->sections.count; i++)
        going = print_section(&printing, document, &document->sections.at[i]);
    text_add_string(&output->text, document->notes.count ? "\n" : "");
    for (uint32_t i = 0; i < document->notes.count; i++)
        print_line(output, document->notes.at[i]);
    text_free(&printing.value);
    return going;
}

const struct printer text_printer = {
    .name = "text", .extensions = {"txt", "log"}, .for_people = true, .print = print};
