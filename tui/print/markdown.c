/* GitHub's Markdown. Names go in code spans, where nothing is markup, a link or a mention. */
#include "tui/print/layout.h"
#include "tui/print/printer.h"

struct printing {
    const struct document *document;
    struct output *output;
    struct layout layout;
    struct text value, escaped;
    bool is_full;
};

static size_t longest_run(struct bytes text, char c)
{
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.at[i] == c ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

/* In a table, a bar ends the cell even inside a code span. */
static void add_code(struct bytes text, bool in_table, struct text *out)
{
    size_t fence = longest_run(text, '`') + 1;
    text_repeat(out, "`", fence);
    text_add_string(out, fence > 1 ? " " : "");
    for (size_t i = 0; i < text.size; i++) {
        text_add_string(out, in_table && text.at[i] == '|' ? "\\" : "");
        text_add_char(out, text.at[i]);
    }
    text_add_string(out, fence > 1 ? " " : "");
    text_repeat(out, "`", fence);
}

static bool could_be_markup(struct bytes word)
{
    for (size_t i = 0; i < word.size; i++)
        if (strchr("`*_<>[]|@#&\\~$", word.at[i]) || (word.at[i] == ':' && i + 1 < word.size))
            return !bytes_is(word, REMARK_ARROW);
    return bytes_contain(word, "www.");
}

/* Prose that may quote names: each word that could be markup becomes code. */
static void add_prose(struct printing *printing, struct bytes prose, bool in_table)
{
    struct text *out = &printing->output->text;
    printing->escaped.size = 0;
    display_escape(prose, false, &printing->escaped);
    for (struct bytes rest = text_bytes(&printing->escaped); rest.size;) {
        struct bytes word = bytes_split(&rest, ' ');
        if (could_be_markup(word))
            add_code(word, in_table, out);
        else
            text_add(out, word);
        text_add_string(out, rest.size ? " " : "");
    }
}

/* Escapes the value. If the document has a limit on its size, a long value loses its middle, so
 * that no one cell takes much of the room. */
static struct bytes shortened(struct printing *printing)
{
    enum { LONGEST = 400 };
    printing->escaped.size = 0;
    display_escape(text_bytes(&printing->value), false, &printing->escaped);
    printing->value.size = 0;
    display_elide(text_bytes(&printing->escaped),
                  printing->document->most_size ? LONGEST : INT32_MAX, "...", &printing->value);
    return bytes_take(text_bytes(&printing->value),
                      printing->document->most_size ? 8 * (size_t)LONGEST : SIZE_MAX);
}

/* A remark that continues a name, or a chain of names, is quoted as the name is. */
static void add_value(struct printing *printing, bool is_code)
{
    bool has_names = is_code || bytes_contain(text_bytes(&printing->value), REMARK_ARROW " ");
    bool continues = bytes_has_prefix(text_bytes(&printing->value), REMARK_ARROW " ");
    if (continues)
        memmove(printing->value.at, printing->value.at + strlen(REMARK_ARROW " "),
                printing->value.size -= strlen(REMARK_ARROW " "));
    layout_draw_arrows(printing->layout.glyphs, &printing->value);
    text_format(&printing->output->text, " %s%s", continues ? printing->layout.glyphs->arrow : "",
                continues ? " " : "");
    if (has_names)
        add_code(shortened(printing), true, &printing->output->text);
    else
        add_prose(printing, shortened(printing), true);
    printing->value.size = 0;
}

static bool is_text_column(const struct column *column)
{
    return column->type == COLUMN_TEXT && column->title;
}

static bool has_room(struct printing *printing)
{
    enum { RESERVE = 16384 };
    size_t limit = printing->document->most_size;
    printing->is_full |=
        limit && printing->output->written + printing->output->text.size + RESERVE > limit;
    return !printing->is_full;
}

static bool print_row(void *context, struct visit visit)
{
    enum { DEEPEST_INDENT = 12 };
    struct printing *printing = context;
    struct text *out = &printing->output->text;
    if (!has_room(printing))
        return false;
    for (size_t cell = 0; cell < printing->layout.count; cell++) {
        text_add_string(out, "| ");
        layout_write_value(&printing->layout, cell, visit, out);
        text_add_char(out, ' ');
    }
    text_add_string(out, "| ");
    text_repeat(out, "&emsp;", visit.depth < DEEPEST_INDENT ? visit.depth : DEEPEST_INDENT);
    table_write_name(visit.table, visit.row,
                     visit.depth || visit.table->headless ? NAME_LABEL : NAME_FULL,
                     &printing->value);
    add_code(shortened(printing), true, out);
    printing->value.size = 0;
    table_write_remark(visit.table, visit.row, &printing->value);
    if (printing->value.size)
        add_value(printing, false);
    layout_write_source(visit, &printing->value);
    if (printing->value.size)
        add_value(printing, true);
    for (size_t i = 0; i < visit.table->column_count; i++) {
        if (is_text_column(visit.table->columns[i])) {
            text_add_string(out, " |");
            column_write(visit.table->columns[i], visit, &printing->value);
            add_value(printing, visit.table->columns[i]->holds_code);
        }
    }
    text_add_string(out, " |\n");
    return output_flow(printing->output);
}

/* Ends the paragraph before, and writes one line. */
static void print_paragraph(struct printing *printing, const char *mark, const char *line)
{
    struct output *output = printing->output;
    text_format(&output->text, "%s%s", output->text.size || output->written ? "\n" : "", mark);
    text_add_string(&printing->value, line);
    add_prose(printing, shortened(printing), false);
    printing->value.size = 0;
    text_add_char(&output->text, '\n');
}

static void print_header(struct printing *printing, const struct section *section)
{
    struct text *out = &printing->output->text;
    if (*section->heading)
        print_paragraph(printing, "### ", section->heading);
    text_add_string(out, out->size || printing->output->written ? "\n" : "");
    for (size_t cell = 0; cell < printing->layout.count; cell++)
        text_format(out, "| %s ", printing->layout.cells[cell].column->title);
    text_add_string(out, "| name |");
    size_t text_columns = 1;
    for (size_t i = 0; i < section->table->column_count; i++) {
        if (is_text_column(section->table->columns[i])) {
            text_format(out, " %s |", section->table->columns[i]->title);
            text_columns++;
        }
    }
    text_add_string(out, "\n|");
    for (size_t cell = 0; cell < printing->layout.count; cell++)
        text_add_string(out, layout_is_flush_left(&printing->layout, cell) ? ":--|" : "--:|");
    text_repeat(out, ":--|", text_columns);
    text_add_char(out, '\n');
}

/* A phrase's words are whybig's own, so only the names in it need quoting. */
static void print_phrase(struct printing *printing, const struct phrase *phrase)
{
    struct text *out = &printing->output->text;
    size_t done = 0;
    for (uint32_t i = 0; i < phrase->names.count; done = phrase->names.at[i++].end) {
        struct phrase_name name = phrase->names.at[i];
        text_add(out, bytes_skip(bytes_take(text_bytes(&phrase->text), name.start), done));
        text_add(&printing->value,
                 bytes_skip(bytes_take(text_bytes(&phrase->text), name.end), name.start));
        add_code(shortened(printing), false, out);
        printing->value.size = 0;
    }
    text_add(out, text_since(&phrase->text, done));
}

static void print_summary(struct printing *printing)
{
    const struct document *document = printing->document;
    struct text *out = &printing->output->text;
    text_add_string(out, "**");
    print_phrase(printing, &document->lead);
    text_add_string(out, ".** ");
    print_phrase(printing, &document->lead_ending);
    text_add_string(out, document->bullets.count ? "\n\n" : "\n");
    for (uint32_t i = 0; i < document->bullets.count; i++) {
        text_add_string(out, document->bullets.at[i].is_inner ? "  - " : "- ");
        print_phrase(printing, &document->bullets.at[i].phrase);
        text_add_char(out, '\n');
    }
}

static bool gather_line(void *block, struct visit visit)
{
    struct text line = {0};
    table_write_name(visit.table, visit.row, NAME_LABEL, &line);
    size_t end = line.size;
    text_add_string(&line, "   ");
    table_write_remark(visit.table, visit.row, &line);
    line.size = line.size > end + 3 ? line.size : end;
    if (line.size > end && visit.depth < 2)
        layout_draw_arrows(&unicode_glyphs, &line);
    text_add_string(block, visit.depth < 2 && visit.table->comparison->builds[BEFORE] ? "@@ " : "");
    display_escape(text_bytes(&line), false, block);
    text_add_char(block, '\n');
    text_free(&line);
    return true;
}

/* Lines of code are one block, behind a fence that none of them has. */
static void print_listing(struct printing *printing, const struct section *section)
{
    struct text *out = &printing->output->text;
    struct text block = {0};
    table_walk(section->table, section->root, section->extent, gather_line, &block);
    if (section->heading)
        print_paragraph(printing, "### ", section->heading);
    size_t fence = longest_run(text_bytes(&block), '`') + 3;
    text_add_char(out, '\n');
    text_repeat(out, "`", fence);
    text_add_string(out, section->table->comparison->builds[BEFORE] ? "diff\n" : "\n");
    text_add(out, text_bytes(&block));
    text_repeat(out, "`", fence);
    text_add_char(out, '\n');
    text_free(&block);
}

static bool print_body(struct printing *printing)
{
    const struct document *document = printing->document;
    if (document->title)
        print_paragraph(printing, "## ", document->title);
    for (uint32_t i = 0; i < document->opening.count; i++)
        print_paragraph(printing, "", document->opening.at[i]);
    bool going = true;
    for (uint32_t i = 0; going && i < document->sections.count; i++) {
        const struct section *section = &document->sections.at[i];
        if (section->table->is_listing) {
            print_listing(printing, section);
            continue;
        }
        layout_make(&printing->layout, section->table, ANY_WIDTH, document->exact, &unicode_glyphs);
        if (section->heading)
            print_header(printing, section);
        going = table_walk(section->table, section->root, section->extent, print_row, printing);
    }
    for (uint32_t i = 0; i < document->notes.count && has_room(printing); i++)
        print_paragraph(printing, "> ", document->notes.at[i]);
    if (printing->is_full)
        print_paragraph(
            printing, "> ",
            "The report stops here, to fit in a comment. As text, CSV or JSON it is whole.");
    return going || printing->is_full;
}

static bool print(const struct document *document, struct output *output)
{
    struct printing printing = {.document = document, .output = output};
    bool folds = document->lead.text.size && !document->is_only_lead;
    if (document->lead.text.size)
        print_summary(&printing);
    text_add_string(&output->text, folds ? "\n<details><summary>All the figures</summary>\n" : "");
    bool printed = document->is_only_lead || print_body(&printing);
    text_add_string(&output->text, folds ? "\n</details>\n" : "");
    text_free(&printing.value);
    text_free(&printing.escaped);
    return printed;
}

const struct printer markdown_printer = {
    .name = "md", .extensions = {"md", "markdown"}, .for_people = true, .print = print};
