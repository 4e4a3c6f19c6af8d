#include "loaders/open/overwrite.h"
#include "model/base/units.h"
#include "tui/actions/actions.h"
#include "tui/browser/dialog.h"
#include "tui/browser/loading.h"
#include "tui/browser/work.h"
#include "tui/print/printer.h"
#include "tui/system/clipboard.h"

#include <unistd.h>

static row_id shared_root(struct chosen chosen)
{
    return chosen.list->ask.question->is_read_whole ? ROOT_ROW : chosen.row;
}

/* Keeps what is safe in a file's name on any system, and in a shell. */
static void propose_name(struct chosen chosen, const char *extension, struct text *path)
{
    enum { LONGEST = 100 };
    struct text name = {0};
    table_write_name(chosen.list->table, shared_root(chosen), NAME_FULL, &name);
    struct bytes stem = name_without_parameters(text_bytes(&name));
    for (size_t i = 0;
         i < stem.size && (path->size < LONGEST || ((unsigned char)stem.at[i] & 0xc0) == 0x80) &&
         path->size < 2 * (size_t)LONGEST;
         i++) {
        char c = stem.at[i];
        if (is_alphanumeric(c) || (unsigned char)c >= 0x80 ||
            (path->size && (c == '.' || c == '-')))
            text_add_char(path, c);
        else if (path->size && path->at[path->size - 1] != '_')
            text_add_char(path, '_');
    }
    path->size -= bytes_has_suffix(text_bytes(path), "_");
    text_format(path, "%s.%s", path->size ? "" : "whybig", extension);
    text_free(&name);
}

static void next_format(struct prompt *prompt)
{
    const struct printer *current = printer_for(text_string(prompt->text));
    const struct printer *next = printers[0];
    for (size_t i = 1; printers[i]; i++)
        if (printers[i - 1] == current && printers[i]->extensions[0])
            next = printers[i];
    if (current)
        prompt->text->size = bytes_last_index(text_bytes(prompt->text), '.');
    text_format(prompt->text, ".%s", next->extensions[0]);
}

static bool may_write(struct browser *browser, const char *path)
{
    struct error error;
    if (!overwrite_check(path, &error)) {
        browser_say(browser, "%s", error.message);
        return false;
    }
    struct text question = {0};
    text_format(&question, "%s exists. Overwrite it?", path);
    bool may = access(path, F_OK) != 0 || dialog_confirm(browser, text_string(&question));
    if (!may)
        browser_say(browser, "Nothing was written.");
    text_free(&question);
    return may;
}

static void write_document(struct browser *browser, struct document *document,
                           const char *extension)
{
    struct text typed = {0};
    struct text path = {0};
    propose_name(browser_chosen(browser), extension, &typed);
    struct prompt prompt = {
        .label = "Export to: ", .text = &typed, .hint = "Tab: csv md json txt", .tab = next_format};
    if (dialog_ask(browser, &prompt) && typed.size) {
        struct bytes rest = text_bytes(&typed);
        const char *home = getenv("HOME");
        if (home && bytes_strip_prefix(&rest, "~/"))
            text_format(&path, "%s/", home);
        text_add_string(&path, bytes_is(rest, "-") ? "./" : "");
        text_add(&path, rest);
    }
    if (path.size && may_write(browser, text_string(&path))) {
        const struct printer *printer = printer_for(path.at);
        struct error error;
        work_begin(browser, document->sections.at[0].table, "Writing", YIELDS_TO_COMMANDS);
        bool written = printer_write(printer ? printer : &csv_printer, document, path.at,
                                     &browser->work.progress, &error);
        work_end(browser);
        browser_say(browser, written ? "Wrote %s." : "%s", written ? path.at : error.message);
    }
    text_free(&typed);
    text_free(&path);
}

static struct document start_document(const struct browser *browser)
{
    return (struct document){.glyphs = browser->terminal.glyphs, .exact = browser->exact};
}

static void export_rows(struct browser *browser, struct table *table, row_id root,
                        const row_states *states)
{
    struct document document = start_document(browser);
    struct section *section = document_add(&document, table, "", table->title);
    section->root = root;
    section->extent.states = states;
    write_document(browser, &document, "csv");
    document_free(&document);
}

/* Whether the row holds files whose contents the tree shows only once they have been read. An
 * export must not depend on that. */
static bool has_files_as_read(struct chosen chosen)
{
    const struct ask *ask = &chosen.list->ask;
    const struct table *table = chosen.list->table;
    const struct row *row = table_row(table, chosen.row);
    if (!(ask->question->takes & QUERY_ALL))
        return false;
    entity_id file = build_ancestor(row_build(table, chosen.row), row->entity, KIND_FILE);
    return table->comparison->builds[AFTER]->file_count && ask->query.tree.opens_files &&
           !ask->query.scope && !tree_query_reads_contents(&ask->query.tree) &&
           (file == NO_ENTITY || file == row->entity);
}

/* Asks what the command line would: the total is a list of files, and a row is selected by name. */
static void export_files(struct browser *browser, struct chosen chosen)
{
    struct error error;
    struct text name = {0};
    struct ask ask = {.question = chosen.list->ask.question,
                      .query = chosen.list->ask.query,
                      .headings = chosen.list->ask.query.tree};
    table_write_name(chosen.list->table, chosen.row, NAME_FULL, &name);
    const char *scope = arena_take(&browser->arena, &name);
    ask.query.scope = chosen.row == ROOT_ROW ? NULL : scope;
    ask.query.tree.opens_files = false;
    enum readiness readiness = loading_resolve(browser, &ask, share_export, &error);
    struct answer answer = readiness == ASK_READY
                               ? ask_answer(&ask, browser->comparison, NULL, &error)
                               : (struct answer){0};
    if (answer.table)
        export_rows(browser, answer.table, answer.root, NULL);
    else if (readiness != ASK_NEEDS_LAYERS)
        browser_say(browser, "%s", error.message);
    table_free(answer.table);
    ask_free(&ask);
}

void share_export(struct browser *browser)
{
    struct chosen chosen = browser_chosen(browser);
    struct table *table = chosen.list->table;
    if (has_files_as_read(chosen))
        export_files(browser, chosen);
    else
        export_rows(browser, table, shared_root(chosen),
                    table->endless ? &chosen.list->states : NULL);
}

/* Rows are copied as far as they are open. */
static void add_copied(struct document *document, const struct list_view *list, row_id row)
{
    struct section *section = document_add(document, list->table, "",
                                           document->sections.count ? NULL : list->table->title);
    section->root = row;
    section->extent.states = &list->states;
}

void share_copy(struct browser *browser)
{
    struct chosen chosen = browser_chosen(browser);
    struct document document = start_document(browser);
    for (uint32_t line = 0; line < chosen.list->lines.count; line++)
        if (list_is_marked(chosen.list, chosen.list->lines.at[line]))
            add_copied(&document, chosen.list, chosen.list->lines.at[line]);
    if (document.sections.count == 0)
        add_copied(&document, chosen.list, shared_root(chosen));
    struct output output = {0};
    markdown_printer.print(&document, &output);
    int64_t rows = -2;
    for (struct bytes rest = text_bytes(&output.text); rest.size;)
        rows += bytes_has_prefix(bytes_split(&rest, '\n'), "|");
    struct text count = {0};
    units_count(&count, rows, "row");
    if (output.text.size <= CLIPBOARD_LIMIT) {
        browser_say(browser,
                    clipboard_send(text_bytes(&output.text)) == CLIPBOARD_OF_MAC
                        ? "Copied %s as Markdown (%zu bytes)."
                        : "Sent %s as Markdown (%zu bytes) to your terminal's clipboard.",
                    text_string(&count), output.text.size);
    } else {
        text_add_string(&count, " are too long for a terminal's clipboard. Write them to a file?");
        if (dialog_confirm(browser, text_string(&count)))
            write_document(browser, &document, "md");
    }
    text_free(&count);
    text_free(&output.text);
    document_free(&document);
}
