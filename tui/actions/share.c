#include "model/base/units.h"
#include "tui/actions/actions.h"
#include "tui/browser/clipboard.h"
#include "tui/browser/dialog.h"
#include "tui/print/printer.h"

#include <unistd.h>

/* A chain, or a list of edges, is shared whole. */
static row_id shared_root(const struct view *view)
{
    return view->class->place & (IN_WHY | IN_WALKER) || view->table->ranking ? ROOT_ROW
                                                                             : view_row(view);
}

/* Keeps what is safe in a file's name on any system, and in a shell. */
static void propose_name(const struct view *view, const char *extension, struct text *path)
{
    enum { LONGEST = 100 };
    struct text name = {0};
    table_write_name(view->table, shared_root(view), NAME_FULL, &name);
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
    path->size -= bytes_end(text_bytes(path), "_");
    text_format(path, "%s.%s", path->size ? "" : "whybig", extension);
    text_free(&name);
}

static void next_format(struct prompt *prompt)
{
    const struct printer *current = printer_for(text_string(prompt->text));
    const struct printer *next = printers[0];
    for (size_t i = 1; printers[i]; i++)
        if (printers[i - 1] == current)
            next = printers[i];
    if (current)
        prompt->text->size = bytes_last_index(text_bytes(prompt->text), '.');
    text_format(prompt->text, ".%s", next->extensions[0]);
}

static bool may_write(struct browser *browser, const char *path)
{
    struct error error;
    /* A running job adds to the list of inputs. */
    while (browser->job && access(path, F_OK) == 0 && !job_has_ended(browser->job))
        usleep(1000);
    if (!study_may_write(&browser->study, path, &error)) {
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

static void write_document(struct browser *browser, const struct document *document,
                           const char *extension)
{
    struct text typed = {0};
    struct text path = {0};
    propose_name(browser_view(browser), extension, &typed);
    struct prompt prompt = {"Export to: ", &typed, "Tab: csv md json txt", NULL, next_format};
    if (dialog_ask(browser, &prompt) && typed.size) {
        struct bytes rest = text_bytes(&typed);
        const char *home = getenv("HOME");
        if (home && bytes_eat(&rest, "~/"))
            text_format(&path, "%s/", home);
        text_add_string(&path, bytes_is(rest, "-") ? "./" : "");
        text_add(&path, rest);
    }
    if (path.size && may_write(browser, text_string(&path))) {
        const struct printer *printer = printer_for(path.at);
        struct error error;
        browser_begin_work(browser, "Writing", YIELDS_TO_COMMANDS);
        bool written = printer_write(printer ? printer : &csv_printer, document, path.at,
                                     &browser->work.progress, &error);
        browser_end_work(browser);
        browser_say(browser, written ? "Wrote %s." : "%s", written ? path.at : error.message);
    }
    text_free(&typed);
    text_free(&path);
}

static struct document start_document(const struct browser *browser)
{
    return (struct document){.glyphs = browser->terminal.glyphs, .exact = browser->exact};
}

void share_export(struct browser *browser)
{
    const struct view *view = browser_view(browser);
    struct document document = start_document(browser);
    struct section *section = document_add(&document, view->table, "", view->table->title);
    section->root = shared_root(view);
    section->extent.only_open = view->table->endless;
    write_document(browser, &document, "csv");
    document_free(&document);
}

/* Rows are copied as far as they are open. */
static void add_copied(struct document *document, struct table *table, row_id row)
{
    struct section *section =
        document_add(document, table, "", document->sections.count ? NULL : table->title);
    section->root = row;
    section->extent.only_open = true;
}

void share_copy(struct browser *browser)
{
    const struct view *view = browser_view(browser);
    struct document document = start_document(browser);
    for (uint32_t line = 0; line < view->lines.count; line++)
        if (table_row(view->table, view->lines.at[line])->flags & ROW_MARKED)
            add_copied(&document, view->table, view->lines.at[line]);
    if (document.sections.count == 0)
        add_copied(&document, view->table, shared_root(view));
    struct output output = {0};
    markdown_printer.print(&document, &output);
    int64_t rows = -2;
    for (struct bytes rest = text_bytes(&output.text); rest.size;)
        rows += bytes_start(bytes_split(&rest, '\n'), "|");
    struct text count = {0};
    units_count(&count, rows, "row");
    if (output.text.size <= CLIPBOARD_LIMIT) {
        clipboard_send(text_bytes(&output.text));
        browser_say(browser, "Sent %s as Markdown (%zu bytes) to your terminal's clipboard.",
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
