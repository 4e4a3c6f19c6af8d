/* GitHub Actions' workflow commands, which put a row on the line that it is about. */
#include "model/table/source.h"
#include "tui/print/layout.h"
#include "tui/print/printer.h"

static void add_escaped(struct bytes value, const char *reserved, struct text *out)
{
    struct text shown = {0};
    display_escape(value, false, &shown);
    display_defuse_commands(&shown, 0);
    for (size_t i = 0; i < shown.size; i++) {
        if (strchr(reserved, shown.at[i]))
            text_format(out, "%%%02X", shown.at[i]);
        else
            text_add_char(out, shown.at[i]);
    }
    text_free(&shown);
}

/* GitHub drops a step's annotations beyond ten, so they go to the verdict and the largest rows. */
enum { MOST_ANNOTATIONS = 10 };

struct annotating {
    struct output *output;
    unsigned count;
};

static void annotate(const char *level, struct source_line line, struct bytes message,
                     struct annotating *annotating)
{
    struct text *out = &annotating->output->text;
    if (annotating->count++ >= MOST_ANNOTATIONS)
        return;
    text_format(out, "::%s ", level);
    if (line.file) {
        text_add_string(out, "file=");
        add_escaped(bytes_of(line.file->path), "%:,", out);
        text_format(out, line.number ? ",line=%u," : ",", line.number);
    }
    text_add_string(out, "title=whybig::");
    add_escaped(message, "%", out);
    text_add_char(out, '\n');
}

static void write_message(struct visit visit, struct phrase *message)
{
    struct table *table = visit.table;
    if (table_shows_change(table) || (table->measure && !table->class->sentence)) {
        table_write_figure(table, visit.row, &message->text);
        phrase_add(message, ": ");
    }
    if (table->class->sentence) {
        table->class->sentence(table, visit.row, message);
        return;
    }
    table_write_name(table, visit.row, NAME_SHORT, &message->text);
    phrase_add(message, " ");
    table_write_remark(table, visit.row, &message->text);
    layout_draw_arrows(&unicode_glyphs, &message->text);
}

/* Annotates a top row's source line, unless only the baseline has that line: the change under
 * review would not show it. */
static bool print_row(void *context, struct visit visit)
{
    struct annotating *annotating = context;
    enum side side = AFTER;
    struct source_line line = visit_row(visit)->parent == ROOT_ROW
                                  ? table_source(visit.table, visit.row, &side)
                                  : (struct source_line){0};
    if (!line.file || !line.file->is_in_checkout || side != AFTER)
        return true;
    struct phrase message = {0};
    write_message(visit, &message);
    bool has_grown = visit.table->class->sentence && visit.table->comparison->builds[BEFORE] &&
                     tally_change(&visit_row(visit)->tally) > 0;
    annotate(has_grown ? "warning" : "notice", line, bytes_trim(text_bytes(&message.text)),
             annotating);
    phrase_free(&message);
    return output_flow(annotating->output);
}

static bool print(const struct document *document, struct output *output)
{
    struct annotating annotating = {.output = output};
    struct bytes lead = text_bytes(&document->lead.text);
    if (lead.size || document->opening.count)
        annotate("notice", (struct source_line){0},
                 lead.size ? lead : bytes_of(document->opening.at[0]), &annotating);
    for (uint32_t i = 0; i < document->faults.count; i++)
        annotate("error", (struct source_line){0}, bytes_of(document->faults.at[i]), &annotating);
    bool going = true;
    for (uint32_t i = 0; going && i < document->sections.count; i++) {
        const struct section *section = &document->sections.at[i];
        if (table_find_column(section->table, "source"))
            going = table_walk(
                section->table, section->root,
                (struct extent){.depth = !section->table->headless, .top = section->extent.top},
                print_row, &annotating);
    }
    return going;
}

const struct printer github_printer = {.name = "github", .for_people = true, .print = print};
