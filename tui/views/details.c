#include "tui/views/details.h"

#include "model/base/units.h"
#include "model/build/graph.h"
#include "model/graph/why.h"
#include "model/graph/why_steps.h"
#include "model/table/source.h"
#include "tui/browser/screen.h"
#include "tui/browser/work.h"
#include "tui/print/layout.h"
#include "tui/print/summary.h"
#include "tui/views/list.h"
#include "tui/views/short_name.h"

struct details {
    struct browser *browser;
    struct table *table;
    row_id id;
    struct row row; /* a copy, as answering may move the table's own */
    bool is_page;   /* which may take longer, and says more */
    struct removal subject;
    struct selection own; /* those of its items that are in no row below it */
    enum side side;
    const struct build *build;
};

static void write_name(struct details *details, struct text *text)
{
    table_write_name(details->table, details->id, NAME_FULL, text);
}

static void write_remark(struct details *details, struct text *text)
{
    table_write_remark(details->table, details->id, text);
    layout_draw_arrows(details->browser->terminal.glyphs, text);
}

static void write_kind(struct details *details, struct text *text)
{
    const struct entity *assembly = row_assembly(details->table, details->id);
    text_add_string(text, kind_name(details->row.kind));
    if (assembly)
        text_format(text, " in %.*s", BYTES_PRINT(entity_text(assembly)));
}

static void write_size(struct details *details, struct text *text)
{
    const struct tally *tally = &details->row.tally;
    if (details->table->endless && details->row.label)
        return; /* one of the walker's headings */
    if (details->table->is_listing && !tally->size[BEFORE] && !tally->size[AFTER])
        return; /* a heading in a method's code */
    if (details->build->traits & BUILD_GRAPH_ONLY) {
        text_add_string(text, "a graph has no sizes");
    } else if (details->row.flags & ROW_INLINED) {
        text_add_string(text, "inlined, 0 bytes");
    } else if (table_shows_change(details->table) && !table_find_column(details->table, "before")) {
        units_exact(text, tally_change(tally), SIGN_ALWAYS);
        text_add_string(text, " bytes");
    } else if (table_shows_change(details->table)) {
        summary_sizes(details->table->comparison, tally->size, details->browser->terminal.glyphs,
                      true, text);
    } else {
        units_count(text, tally->size[AFTER], "byte");
    }
}

static void write_counts(struct details *details, struct text *text)
{
    const struct tally *tally = &details->row.tally;
    static const char *const words[] = {"added", "removed", "resized"};
    const uint32_t counts[] = {tally->added, tally->removed, tally->resized};
    for (size_t i = 0; details->table->comparison->builds[BEFORE] && i < COUNT_OF(counts); i++) {
        if (counts[i]) {
            text_add_string(text, text->size ? ", " : "");
            units_exact(text, counts[i], SIGN_IF_NEGATIVE);
            text_format(text, " %s", words[i]);
        }
    }
    if (text->size == 0 && tally->items)
        units_count(text, tally->items,
                    table_find_column(details->table, "methods") ? "method" : "item");
}

static void write_parts(struct details *details, struct text *text)
{
    enum accounting accounting = details->table->comparison->accounting;
    const struct selection *selection = &details->subject.what;
    int64_t parts[COSTS] = {0};
    int64_t apportioned = 0;
    int64_t rest = 0;
    for (uint32_t i = 0; i < selection->items[details->side].count; i++) {
        item_id item = selection->items[details->side].at[i];
        rest += comparison_item_size(details->table->comparison, details->side, item);
        for (enum cost cost = 0; cost < COSTS; cost++) {
            int64_t part = item_cost(details->build, item, accounting, cost);
            parts[cost] += part;
            rest -= part;
        }
        apportioned += item_apportioned(details->build, item, accounting);
    }
    bool is_mstat = details->build->traits & BUILD_MSTAT;
    /* In an assembly, only a namespace and what is in it divide into code and metadata. */
    enum kind kind = details->row.kind;
    if (!is_mstat && (!parts[COST_METADATA] ||
                      (kind != KIND_NAMESPACE && kind != KIND_TYPE && kind != KIND_METHOD)))
        return;
    parts[COST_OTHER] += is_mstat ? 0 : rest;
    for (enum cost cost = 0; cost < COSTS; cost++) {
        if (parts[cost]) {
            text_format(text, "%s%s ", text->size ? ", " : "", cost_names[cost].words);
            units_exact(text, parts[cost], SIGN_IF_NEGATIVE);
        }
    }
    if (apportioned) {
        text_add_string(text, "; ");
        units_exact(text, apportioned, SIGN_IF_NEGATIVE);
        text_add_string(text, " of that is apportioned: others use it too");
    }
}

static void write_description(struct details *details, struct text *text)
{
    const char *sentence =
        build_description(row_build(details->table, details->id), details->row.entity);
    struct bytes whole = bytes_of(sentence ? sentence : "");
    /* Under the list, a description that is too long is cut after its first sentence. */
    if (!details->is_page && (int)whole.size > details->browser->terminal.width - 2)
        whole = bytes_take(whole, bytes_find(whole, BYTES(". ")) + 1);
    text_add(text, whole);
}

/* Under the list, a region with very many items would hold up the next key. */
static bool is_quick(const struct details *details)
{
    enum { MANY = 30000 };
    return details->id != ROOT_ROW &&
           (details->is_page || details->subject.what.items[details->side].count < MANY);
}

/* NULL if there is no answer, or if finding one would hold up the next key. */
static struct table *ask_about_row(struct details *details, enum question_id question,
                                   const struct comparison *comparison)
{
    struct browser *browser = details->browser;
    if (!is_quick(details) || !details->build->graph)
        return NULL;
    work_begin(browser, NULL, "", details->is_page ? YIELDS_TO_COMMANDS : YIELDS_TO_ANY_KEY);
    struct table *answer =
        ask_if_ready(question, (struct asking){.comparison = comparison,
                                               .subject = &details->subject,
                                               .workings = &browser->findings.workings,
                                               .progress = &browser->work.progress});
    work_end(browser);
    return answer;
}

static void write_keeper(struct details *details, struct text *text)
{
    struct table *why = ask_about_row(details, QUESTION_KEEPER, details->table->comparison);
    struct text arrow = {0};
    text_format(&arrow, " %s ", details->browser->terminal.glyphs->arrow);
    /* Under the list, a chain that is too long drops whole steps before any name is cut. */
    const struct terminal *terminal = &details->browser->terminal;
    for (uint32_t steps = details->is_page ? 12 : 4; why; steps--) {
        text->size = 0;
        why_summarise(why, text_string(&arrow), steps, text);
        if (details->is_page || steps == 2 ||
            terminal_measure(terminal, text_bytes(text)) <
                terminal->width - (int)sizeof "kept by  ")
            break;
    }
    text_free(&arrow);
    table_free(why);
}

static void write_savings(struct details *details, struct text *text)
{
    struct browser *browser = details->browser;
    struct table *saving = !details->subject.effects && details->side == AFTER
                               ? ask_about_row(details, QUESTION_SAVING, browser->comparison)
                               : NULL;
    if (!saving)
        return;
    int64_t bytes = table_row(saving, (row_id)SAVING_AS_MEASURED)->tally.size[AFTER];
    int64_t estimate = table_row(saving, (row_id)SAVING_IN_EXECUTABLE)->tally.size[AFTER];
    table_free(saving);
    text_add_string(text, details->build->graph->has_every_edge ? "" : "at most ");
    if (details->is_page || browser->exact)
        units_count(text, bytes, "byte");
    else
        units_size(text, bytes, SIGN_IF_NEGATIVE);
    if (!details->is_page)
        return;
    if (browser->comparison->accounting == ACCOUNTING_OWNERS) {
        text_add_string(text, ", estimated from the graph");
    } else {
        text_add_string(text, "; in the executable, an estimated ");
        units_size(text, estimate, SIGN_IF_NEGATIVE);
    }
    text_add_string(text, details->build->graph->has_every_edge
                              ? ""
                              : ". This is a first-mark graph; " FULL_GRAPH_ADVICE);
}

static void write_item_symbol(const struct build *build, const struct item *item, struct text *text)
{
    if (item->flags & ITEM_SHARED_BODY)
        text_add_string(text, build->traits & BUILD_MSTAT
                                  ? "folded into "
                                  : "shares its body with another method, which has the bytes: ");
    text_add(text, item_symbol(item));
    entity_id section = build_ancestor(build, item->raw, KIND_SECTION);
    if (section != NO_ENTITY) {
        text_format(text, " (%.*s, ", BYTES_PRINT(entity_text(build_entity(build, section))));
        units_count(text, item->size, "byte");
        text_add_char(text, ')');
    }
}

/* The raw names of the row itself, and not of what is below it. */
static void write_symbols(struct details *details, struct text *text)
{
    if (details->row.node != NO_NODE) {
        graph_write_label(row_build(details->table, details->id)->graph, details->row.node, text);
        return;
    }
    uint32_t most = details->is_page ? 40 : 1;
    for (uint32_t i = 0; most && i < details->own.items[details->side].count; i++) {
        const struct item *item =
            build_item(details->build, details->own.items[details->side].at[i]);
        if (item->symbol_size && item->role != ROLE_SYMBOL_TABLE &&
            (details->is_page || !item_is_attachment(item))) {
            text_add_string(text, text->size ? ";  " : "");
            write_item_symbol(details->build, item, text);
            most--;
        }
    }
}

static void write_offsets(struct details *details, struct text *text)
{
    enum { MOST = 8 };
    for (uint32_t i = 0, shown = 0; shown < MOST && i < details->own.items[details->side].count;
         i++) {
        const struct item *item =
            build_item(details->build, details->own.items[details->side].at[i]);
        if (item->offset != NO_OFFSET)
            text_format(text, "%s0x%x", shown++ ? ", " : "", item->offset);
    }
}

static void write_source(struct details *details, struct text *text)
{
    source_write(table_source(details->table, details->id, NULL), text);
}

static void write_source_text(struct details *details, struct text *text)
{
    enum side side = AFTER;
    struct source_line line = table_source(details->table, details->id, &side);
    if (line.file)
        details->table->comparison->builds[side]->sources->read_line(line, text);
}

static void write_graph(struct details *details, struct text *text)
{
    const struct graph *graph = details->build->graph;
    if (graph)
        text_format(text, "%s (%s, %s)", graph->name, graph->producer->name,
                    graph->has_every_edge ? "all edges" : "first-mark");
    else if (details->build->graph_problem)
        text_add_string(text, details->build->graph_problem);
}

static struct details start_details(struct browser *browser, bool is_page)
{
    struct chosen chosen = browser_chosen(browser);
    struct table *table = chosen.list->table;
    struct details details = {.browser = browser,
                              .table = table,
                              .id = chosen.row,
                              .row = *table_row(table, chosen.row),
                              .is_page = is_page};
    if (is_page || details.id != ROOT_ROW)
        table_remove(table, details.id, &details.subject);
    if (table->class->select_own)
        table->class->select_own(table, details.id, &details.own);
    else
        selection_merge(&details.own, &details.subject.what);
    details.side = why_side(table->comparison, &details.subject.what);
    details.build = table->comparison->builds[details.side];
    return details;
}

static void end_details(struct details *details)
{
    removal_free(&details->subject);
    selection_free(&details->own);
}

/* `text` starts empty, and stays so if there is nothing to say. */
typedef void detail_writer(struct details *details, struct text *text);

/* Draws a label and its value, if there is one. Returns where it ends. */
static int draw_detail(struct details *details, struct point at, const char *label,
                       detail_writer *write, unsigned style)
{
    const struct terminal *terminal = &details->browser->terminal;
    struct text text = {0};
    write(details, &text);
    if (text.size) {
        at.x +=
            terminal_write(terminal, at, terminal->width - 1 - at.x, STYLE_DIM, bytes_of(label));
        if (write == write_name && !(details->row.flags & ROW_SENTENCE))
            short_name_fit(terminal, &text, terminal->width - 1 - at.x, 0);
        at.x += (write == write_keeper || write == write_symbols ? terminal_write
                                                                 : terminal_write_sentence)(
            terminal, at, terminal->width - 1 - at.x, style, text_bytes(&text));
    }
    text_free(&text);
    return at.x;
}

/* A row of advice has columns of text that explain it, so those stand in for the usual details. */
static void draw_texts(struct browser *browser, struct chosen chosen, int y)
{
    const struct terminal *terminal = &browser->terminal;
    struct visit visit = table_visit(chosen.list->table, chosen.row);
    struct text text = {0};
    table_write_name(visit.table, visit.row, NAME_FULL, &text);
    terminal_write_sentence(terminal, (struct point){1, y++}, terminal->width - 2, STYLE_BOLD,
                            text_bytes(&text));
    for (size_t i = 0; i < visit.table->column_count; i++) {
        const struct column *column = visit.table->columns[i];
        if (column->type != COLUMN_TEXT || !column->title)
            continue;
        text.size = 0;
        column_write(column, visit, &text);
        terminal_write_sentence(terminal, (struct point){1, y++}, terminal->width - 2, STYLE_PLAIN,
                                text_bytes(&text));
    }
    text_free(&text);
}

static void write_encoding(struct details *details, struct text *text)
{
    for (const char *const *id = (const char *const[]){"address", "bytes", NULL}; *id; id++) {
        text_add_string(text, text->size ? "   " : "");
        column_write(table_find_column(details->table, *id),
                     table_visit(details->table, details->id), text);
    }
}

static void write_target(struct details *details, struct text *text)
{
    if (details->row.flags & ROW_LEADS_ON)
        text_add(text, text_bytes(&details->subject.what.name));
}

static void draw_instruction(struct details *details, int y)
{
    draw_detail(details, (struct point){1, y}, "", write_encoding, STYLE_PLAIN);
    if (draw_detail(details, (struct point){1, y + 1}, "Enter goes to  ", write_target,
                    STYLE_PLAIN) == 1)
        draw_detail(details, (struct point){1, y + 1}, "line  ", write_source_text, STYLE_PLAIN);
}

void details_draw(struct browser *browser, int y)
{
    enum { ROOM_FOR_SAVINGS = 26 };
    if (browser_chosen(browser).list->table->class->price) {
        draw_texts(browser, browser_chosen(browser), y);
        return;
    }
    struct details details = start_details(browser, false);
    bool is_node = details.row.node != NO_NODE;
    struct text source = {0};
    write_source(&details, &source);
    screen_write_source(
        &browser->terminal,
        (struct point){draw_detail(&details, (struct point){1, y}, "", write_name, STYLE_BOLD), y},
        STYLE_DIM, text_bytes(&source));
    text_free(&source);
    if (details.table->is_listing && details.row.depth > 1) {
        draw_instruction(&details, y + 1);
        end_details(&details);
        return;
    }
    int x = draw_detail(&details, (struct point){1, y + 1}, "", write_size, STYLE_PLAIN);
    x = draw_detail(&details, (struct point){x, y + 1}, x > 1 ? "   " : "",
                    is_node ? write_remark : write_counts, STYLE_PLAIN);
    if (x + ROOM_FOR_SAVINGS <= browser->terminal.width &&
        !browser_chosen(browser).list->ask.question->shows_savings)
        x = draw_detail(&details, (struct point){x, y + 1}, x > 1 ? "   saves " : "saves ",
                        write_savings, STYLE_PLAIN);
    if (details.own.items[details.side].count && is_quick(&details) && !is_node &&
        (browser->comparison->accounting == ACCOUNTING_OWNERS ||
         details.build->traits & BUILD_FROM_TABLES))
        draw_detail(&details, (struct point){x, y + 1}, "   ", write_parts, STYLE_DIM);
    bool shows_keeper = !browser_chosen(browser).list->ask.question->explains_rows;
    struct point last = {1, y + 2};
    bool shows_line = table_find_column(details.table, "source") != NULL;
    if ((!shows_line ||
         draw_detail(&details, last, "line  ", write_source_text, STYLE_PLAIN) == 1) &&
        (!shows_keeper ||
         draw_detail(&details, last, "kept by  ", write_keeper, STYLE_PLAIN) == 1) &&
        draw_detail(&details, last, "", write_description, STYLE_PLAIN) == 1)
        draw_detail(&details, last, is_node ? "node  " : "", write_symbols, STYLE_DIM);
    end_details(&details);
}

static void add_to_page(const struct browser *browser, const char *label, struct text *value,
                        struct text *page)
{
    if (value->size == 0)
        return;
    text_format(page, "%s\t", label);
    display_escape(text_bytes(value), browser->terminal.glyphs->ascii, page);
    text_add_char(page, '\n');
    value->size = 0;
}

void details_write_page(struct browser *browser, struct text *page)
{
    static const struct {
        const char *label;
        detail_writer *write;
    } all[] = {
        {.label = "name", .write = write_name},
        {.label = "kind", .write = write_kind},
        {.label = "note", .write = write_remark},
        {.label = "what it is", .write = write_description},
        {.label = "source", .write = write_source},
        {.label = "line", .write = write_source_text},
        {.label = "size", .write = write_size},
        {.label = "items", .write = write_counts},
        {.label = "parts", .write = write_parts},
        {.label = "kept by", .write = write_keeper},
        {.label = "saves", .write = write_savings},
        {.label = "raw name", .write = write_symbols},
        {.label = "file offset", .write = write_offsets},
        {.label = "graph", .write = write_graph},
    };
    struct details details = start_details(browser, true);
    struct text value = {0};
    for (size_t i = 0; !details.table->class->price && i < COUNT_OF(all); i++) {
        all[i].write(&details, &value);
        add_to_page(browser, all[i].label, &value, page);
    }
    for (size_t i = 0; details.table->class->price && i < details.table->column_count; i++) {
        const struct column *column = details.table->columns[i];
        if (column->title && column->text)
            column_write(column, table_visit(details.table, details.id), &value);
        else if (column->type == COLUMN_BYTES &&
                 column_number(column, table_visit(details.table, details.id)) != NO_VALUE)
            write_size(&details, &value);
        add_to_page(browser, column->title, &value, page);
    }
    if (details.table->class->price)
        write_source(&details, &value);
    add_to_page(browser, "source", &value, page);
    text_free(&value);
    end_details(&details);
}
