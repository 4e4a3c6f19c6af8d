#include "loaders/formats/bloaty_loader.h"

#include "loaders/bytes/delimited.h"
#include "loaders/bytes/encoding.h"
#include "loaders/images/sections.h"
#include "loaders/symbols/owners.h"
#include "model/base/limits.h"
#include "model/base/units.h"

#include "loaders/bytes/stream.h"
#include "loaders/images/image.h"

#include <ctype.h>
#include <inttypes.h>

#define GOOD_COMMAND "bloaty -n 0 --tsv -d sections,fullsymbols BINARY"

enum figure { SIZE_VM, SIZE_FILE, OLD_VM, OLD_FILE, NEW_VM, NEW_FILE, FIGURES };

static const char *const figure_names[FIGURES] = {"vmsize",          "filesize",
                                                  "original_vmsize", "original_filesize",
                                                  "current_vmsize",  "current_filesize"};

static const struct source {
    const char *name;
    enum kind kind;
} sources[] = {
    {.name = "sections", .kind = KIND_SECTION},    {.name = "symbols", .kind = KIND_SYMBOL},
    {.name = "shortsymbols", .kind = KIND_SYMBOL}, {.name = "fullsymbols", .kind = KIND_SYMBOL},
    {.name = "rawsymbols", .kind = KIND_SYMBOL},   {.name = "segments", .kind = KIND_GROUP},
    {.name = "inlines", .kind = KIND_GROUP},       {.name = "armembers", .kind = KIND_FILE},
    {.name = "inputfiles", .kind = KIND_FILE},     {.name = "compileunits", .kind = KIND_FILE},
};

struct label_column {
    size_t cell;
    enum kind kind;
    bool is_segment, is_known;
};

/* A row that a spreadsheet's user may have added, to sum the others. */
struct sum_row {
    int64_t size;
    item_id item; /* if its label could be a symbol's, it has been added */
};

struct report {
    const struct load *load;
    size_t width; /* up to the last column of use; 0 until the header has been read */
    size_t header_width;
    size_t figures[FIGURES]; /* the cell of each, plus one; 0 if it has none */
    size_t figure_count;
    struct label_column labels[DELIMITED_MOST_CELLS];
    size_t label_count;
    bool has_known_label, has_rows, has_sections, has_symbols, has_negative, is_cut;
    int64_t sum, magnitudes;
    VECTOR(struct sum_row) sum_rows;
};

/* Returns the offset of `word` in the text, ignoring case, or the text's size if it is absent. */
static size_t find_word(struct bytes text, const char *word)
{
    size_t at = 0;
    while (at < text.size &&
           !bytes_is_any_case(bytes_take(bytes_skip(text, at), strlen(word)), word))
        at++;
    return at;
}

static bool is_table_for_people(struct bytes head)
{
    struct bytes first = bytes_split(&head, '\n');
    return (bytes_contain(first, "FILE SIZE") || bytes_contain(first, "VM SIZE")) &&
           bytes_has_prefix(bytes_trim(head), "---");
}

static bool recognises(struct bytes head)
{
    struct arena arena = {0};
    struct error ignored;
    encoding_decode(&head, &arena, &ignored);
    bool known = is_table_for_people(head) ||
                 (find_word(head, "vmsize") < head.size && find_word(head, "filesize") < head.size);
    arena_free(&arena);
    return known;
}

/* A spreadsheet's user may write "Original Vmsize". */
static bool names_figure(struct bytes name, const char *figure)
{
    size_t same = 0;
    while (same < name.size && figure[same] &&
           (name.at[same] == ' ' ? '_' : tolower((unsigned char)name.at[same])) == figure[same])
        same++;
    return same == name.size && !figure[same];
}

/* bloaty's own columns come before the figures, so one of another name after them is the user's. */
static void drop_added_columns(struct report *report)
{
    size_t kept = 0;
    report->width = 0;
    for (size_t figure = 0; figure < FIGURES; figure++)
        report->width =
            report->figures[figure] > report->width ? report->figures[figure] : report->width;
    for (size_t i = 0; i < report->label_count; i++) {
        struct label_column label = report->labels[i];
        if (!label.is_known && label.cell >= report->figures[SIZE_VM] &&
            (kept || report->has_known_label))
            continue;
        report->labels[kept++] = label;
        report->width = label.cell < report->width ? report->width : label.cell + 1;
    }
    report->label_count = kept;
}

static bool read_header(struct report *report, const struct record *record, struct error *error)
{
    report->header_width = record->count;
    for (size_t cell = 0; cell < record->count; cell++) {
        struct bytes name = record->cells[cell];
        size_t figure = 0;
        while (figure < FIGURES && !names_figure(name, figure_names[figure]))
            figure++;
        if (figure < FIGURES && report->figures[figure])
            return error_set(error, "the header has two %s columns", figure_names[figure]);
        if (figure < FIGURES) {
            report->figures[figure] = cell + 1;
            report->figure_count++;
        } else if (name.size) {
            struct label_column label = {.cell = cell,
                                         .kind = KIND_GROUP,
                                         .is_segment = bytes_is_any_case(name, "segments")};
            for (size_t i = 0; i < COUNT_OF(sources); i++) {
                label.is_known |= bytes_is_any_case(name, sources[i].name);
                label.kind =
                    bytes_is_any_case(name, sources[i].name) ? sources[i].kind : label.kind;
            }
            report->has_known_label |= label.is_known;
            report->has_sections |= label.kind == KIND_SECTION;
            report->has_symbols |= label.kind == KIND_SYMBOL;
            report->labels[report->label_count++] = label;
        }
    }
    drop_added_columns(report);
    if (!report->figures[SIZE_VM] || !report->figures[SIZE_FILE] || report->label_count == 0 ||
        (report->figure_count != 2 && report->figure_count != FIGURES))
        return error_set(
            error, "this is not the header of a bloaty report; make one with '" GOOD_COMMAND "'");
    return true;
}

static bool read_figure(const struct report *report, const struct record *record,
                        enum figure figure, int64_t *value, struct error *error)
{
    struct bytes cell = record->cells[report->figures[figure] - 1];
    struct bytes digits = cell;
    bool negative = bytes_strip_prefix(&digits, "-");
    uint64_t number = 0;
    if (!bytes_to_number(digits, &number))
        return error_set(error, "the %s is '%.*s', where a whole number of bytes belongs",
                         figure_names[figure], BYTES_PRINT(bytes_take(cell, 60)));
    *value = negative ? -(int64_t)number : (int64_t)number;
    return true;
}

/* Old versions of bloaty leave out empty labels, so a short row's figures move to their columns. */
static bool align_row(const struct report *report, struct record *record, struct error *error)
{
    size_t first_figure = report->width - report->figure_count;
    bool figures_last = report->labels[report->label_count - 1].cell < first_figure;
    if (record->count < report->width && figures_last && record->count > report->figure_count) {
        size_t labels = record->count - report->figure_count;
        memmove(record->cells + first_figure, record->cells + labels,
                report->figure_count * sizeof record->cells[0]);
        while (labels < first_figure)
            record->cells[labels++] = BYTES("");
    } else if (record->count > report->header_width ||
               (record->count < report->width && figures_last)) {
        return error_set(error, "the row has %zu cells and the header has %zu", record->count,
                         report->header_width);
    }
    return true;
}

static bool is_others(struct bytes label)
{
    return bytes_strip_prefix(&label, "[") &&
           bytes_is(bytes_skip(label, bytes_digits(label)), " Others]");
}

static void add_row(struct report *report, const struct record *record, int64_t size)
{
    struct build *build = report->load->build;
    entity_id raw = NO_ENTITY;
    struct bytes above = {0};
    struct bytes symbol = {0};
    enum area area = AREA_NONE;
    for (size_t i = 0; i < report->label_count; i++) {
        const struct label_column *column = &report->labels[i];
        struct bytes label = bytes_trim(record->cells[column->cell]);
        if (column->kind == KIND_SECTION)
            area = section_area(label.size ? label : above);
        /* bloaty drops a lone child that repeats its parent, but not always. */
        if (label.size == 0 || (bytes_equal(label, above) && label.at[0] == '['))
            continue;
        struct entity entity = entity_named(raw, column->kind, label);
        if (is_others(label))
            entity_identify(&entity, identity_of_text(BYTES("[Others]")));
        else if ((column->is_segment && report->has_sections) ||
                 (!column->is_known && report->has_known_label))
            entity.flags = ENTITY_INCIDENTAL;
        report->is_cut |= is_others(label);
        /* Nothing hangs below the last label, and a report has a symbol once in each section. */
        if (column->kind == KIND_SYMBOL && i + 1 == report->label_count) {
            entity.text = arena_copy(build->arena, label).at;
            raw = build_add(build, entity);
        } else {
            raw = build_intern(build, entity);
        }
        above = label;
        if (column->kind == KIND_SYMBOL)
            symbol = entity_text(build_entity(build, raw));
    }

    struct item *item = build_add_item(build, raw, ROLE_UNNAMED, size);
    item->raw = raw;
    item->area = area;
    item_set_symbol(item, symbol);
}

enum summing { NO_SUM, SUBTOTAL, SUM, SUM_OR_SYMBOL };

/* Tells whether a row is a total, such as "Grand Total". A total has one label at most. */
static enum summing summing_of(const struct report *report, const struct record *record)
{
    static const char *const words[] = {"total", "totals", "total:", "sum", "summe", "gesamt"};
    struct bytes label = BYTES("");
    for (size_t i = 0; i < report->label_count; i++) {
        struct bytes cell = bytes_trim(record->cells[report->labels[i].cell]);
        if (cell.size && label.size)
            return NO_SUM;
        label = cell.size ? cell : label;
    }
    if (label.size == 0 || bytes_is_any_case(label, "grand total"))
        return SUM;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (bytes_is_any_case(label, words[i]))
            return is_lower(label.at[0]) ? SUM_OR_SYMBOL : SUM;
    return bytes_has_suffix(label, " Total") ? SUBTOTAL : NO_SUM;
}

/* Drops the rows that are totals. A row that only looks like one, and is not the sum of the
 * others, may be anything, so it is never dropped in silence. */
static bool check_sum_rows(struct report *report, struct error *error)
{
    struct build *build = report->load->build;
    for (uint32_t i = report->sum_rows.count; i-- > 0;) {
        struct sum_row row = report->sum_rows.at[i];
        if (row.item == NO_ITEM || row.size != report->sum - row.size || build->items.count < 3)
            continue;
        report->sum -= row.size;
        memmove(&build->items.at[row.item], &build->items.at[row.item + 1],
                (--build->items.count - row.item) * sizeof(struct item));
    }
    for (uint32_t i = 0; i < report->sum_rows.count; i++)
        if (report->sum_rows.at[i].item == NO_ITEM && report->sum_rows.at[i].size != report->sum)
            return error_set(error,
                             "a row that is a total or has no label has %" PRId64
                             " bytes, and the others add up to %" PRId64 "; delete it",
                             report->sum_rows.at[i].size, report->sum);
    return true;
}

static bool has_others(const struct report *report, const struct record *record)
{
    for (size_t i = 0; i < report->label_count; i++)
        if (is_others(bytes_trim(record->cells[report->labels[i].cell])))
            return true;
    return false;
}

/* In a diff, the rows that were cut have no sizes: their old one is 0 and their new one is their
 * change. So a gain counts as added, and a loss as removed. */
static bool read_size(struct report *report, const struct record *record, enum summing summing,
                      int64_t *size, struct error *error)
{
    const struct origin *origin = report->load->build->origin;
    bool has_halves = report->figure_count == FIGURES;
    bool is_change = !has_halves || has_others(report, record);
    enum figure figure = is_change ? SIZE_VM : origin->reads_old_half ? OLD_VM : NEW_VM;
    int64_t other = 0;
    if (!read_figure(report, record, figure + !origin->memory_sizes, size, error) ||
        (summing == NO_SUM &&
         !read_figure(report, record, figure + origin->memory_sizes, &other, error)))
        return false;
    if (has_halves && is_change)
        *size = (*size < 0) == origin->reads_old_half ? magnitude(*size) : 0;
    report->has_negative |= *size < 0 || other < 0;
    return true;
}

/* bloaty ends every line. Without that the last figure may have lost digits, unless it is 0 or
 * repeats the one before it. */
static bool is_whole_line(const struct report *report, const struct record *record)
{
    struct bytes last = record->cells[report->width - 1];
    return record->ended || record->count > report->width || bytes_is(last, "0") ||
           bytes_equal(last, record->cells[report->width - 2]);
}

static bool read_record(void *context, struct record *record, struct error *error)
{
    struct report *report = context;
    if (report->width == 0)
        return read_header(report, record, error);
    if (!align_row(report, record, error))
        return false;
    enum summing summing = summing_of(report, record);
    int64_t size = 0;
    if (!read_size(report, record, summing, &size, error))
        return false;
    if (summing != SUM && !is_whole_line(report, record))
        return error_set(error, "the file ends inside this line, so it may be cut short; if it is "
                                "whole, add a line end");
    report->has_rows = true;
    if (size == 0 || summing == SUBTOTAL)
        return true;
    if (summing != NO_SUM)
        VECTOR_PUSH(report->sum_rows,
                    (struct sum_row){.size = size,
                                     .item = summing == SUM
                                                 ? NO_ITEM
                                                 : (item_id)report->load->build->items.count});
    if (summing == SUM)
        return true;
    report->sum += size;
    report->magnitudes += magnitude(size);
    if (report->magnitudes > LIMIT_TOTAL_SIZE)
        return error_set(error, "the sizes add up to more than any binary");
    add_row(report, record, size);
    return true;
}

/* A diff from before July 2022 has only changes. Gains go to one side and losses to the other. */
static void keep_half(struct build *build)
{
    uint32_t kept = 0;
    for (item_id id = 0; id < build->items.count; id++) {
        struct item item = *build_item(build, id);
        if ((item.size < 0) == build->origin->reads_old_half) {
            item.size = magnitude(item.size);
            build->items.at[kept++] = item;
        }
    }
    build->items.count = kept;
    build_note(
        build,
        "This diff report has changes but no sizes: a gain is shown as added, a loss as removed.");
}

/* Each format has a header row of its own, and names for its sections. */
static const struct {
    const char *format;
    const char *const *rows;
} signs[] = {
    {.format = FORMAT_ELF,
     .rows = (const char *const[]){"[ELF *", ".eh_frame", ".dynsym", "LOAD #*", NULL}},
    {.format = FORMAT_MACHO,
     .rows = (const char *const[]){"[Mach-O *", "__TEXT*", "[__TEXT*", "[__LINKEDIT]", NULL}},
    {.format = FORMAT_WASM, .rows = (const char *const[]){"[WASM *", "[section Code]", NULL}},
};

static const char *format_of(const struct build *build)
{
    for (entity_id id = 0; id < build->entities.count; id++)
        for (size_t i = 0; build_entity(build, id)->depth < 2 && i < COUNT_OF(signs); i++)
            if (bytes_match_any(entity_text(build_entity(build, id)), signs[i].rows))
                return signs[i].format;
    return NULL;
}

static void describe(const struct report *report)
{
    struct build *build = report->load->build;
    build->traits |= BUILD_REPORT | BUILD_RAW_ROWS | (report->has_sections ? BUILD_SECTIONS : 0) |
                     (build->origin->memory_sizes ? BUILD_MEMORY_SIZES : 0);
    build->traits |= (report->is_cut ? BUILD_CUT : 0) | (report->has_symbols ? 0 : BUILD_STRIPPED);
    build->platform.format = format_of(build);
    bool is_diff = report->figure_count == FIGURES || report->has_negative;
    if (is_diff) {
        build->traits |= BUILD_CHANGES_ONLY;
        build_note(build, "A diff report has only the rows that changed, so before and after are "
                          "not whole sizes.");
    }
    if (is_diff && report->figure_count < FIGURES)
        keep_half(build);
    if (report->is_cut)
        build_note(build, "The report was cut to its largest rows. For all of them: " GOOD_COMMAND);
}

static char first_separator(struct bytes header)
{
    for (size_t i = 0; i < header.size && header.at[i] != '\n'; i++)
        if (bytes_has(BYTES("\t,;|"), header.at[i]))
            return header.at[i];
    return 0;
}

static bool read_report(struct report *report, struct bytes text, struct arena *arena,
                        struct error *error)
{
    const struct load *load = report->load;
    if (!encoding_decode(&text, arena, error))
        return false;
    if (is_table_for_people(text))
        return error_set(
            error,
            "this is bloaty's table for people, whose sizes are rounded; run '" GOOD_COMMAND "'");
    /* The header is the line with "vmsize". */
    struct bytes title = bytes_take(text, find_word(text, "vmsize"));
    while (title.size && !strchr("\r\n", title.at[title.size - 1]))
        title.size--;
    char separator = first_separator(bytes_skip(text, title.size));
    if (!separator)
        return error_set(error, "the header's columns are not separated by tabs, commas or "
                                "semicolons; run '" GOOD_COMMAND "'");
    enum { USUAL_ROW_SIZE = 128 };
    VECTOR_RESERVE(load->build->items, text.size / USUAL_ROW_SIZE * 2);
    VECTOR_RESERVE(load->build->entities, text.size / USUAL_ROW_SIZE * 3);

    bool was_read = delimited_read(text, title.size, separator, read_record, report, error) &&
                    check_sum_rows(report, error);
    free(report->sum_rows.at);
    /* Only the diff of two equal files has no rows. */
    return was_read &&
           (report->has_rows || report->figure_count == FIGURES ||
            error_set(error, "the report has a header and no rows, so it may be cut short"));
}

/* The text is let go before owners are found, which can then use its memory. */
static bool load_report(const struct load *load, struct error *error)
{
    struct arena arena = {0};
    struct bytes text;
    struct report report = {.load = load};
    bool was_read =
        stream_read_whole(load->file, &arena, &text, error) &&
        (read_report(&report, text, &arena, error) || error_within(error, load->file->path));
    arena_free(&arena);
    if (!was_read)
        return false;
    describe(&report);
    return !report.has_symbols || owners_assign(load, (item_id)0, false, error);
}

const struct loader bloaty_loader = {
    .recognises = recognises, .load = load_report, .streams = true};
