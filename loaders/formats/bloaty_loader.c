#include "loaders/formats/bloaty_loader.h"

#include "loaders/bytes/delimited.h"
#include "loaders/bytes/encoding.h"
#include "loaders/images/sections.h"
#include "loaders/symbols/owners.h"
#include "model/base/limits.h"
#include "model/base/units.h"

#include <ctype.h>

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
    {.name = "rawsymbols", .kind = KIND_SYMBOL},   {.name = "armembers", .kind = KIND_FILE},
    {.name = "inputfiles", .kind = KIND_FILE},     {.name = "compileunits", .kind = KIND_FILE},
};

struct label_column {
    size_t cell;
    enum kind kind;
    bool is_segment;
};

struct report {
    const struct load *load;
    size_t width;            /* 0 until the header has been read */
    size_t figures[FIGURES]; /* the cell of each, plus one; 0 if it has none */
    size_t figure_count;
    struct label_column labels[DELIMITED_MOST_CELLS];
    size_t label_count;
    bool has_rows, has_sections, has_symbols, has_negative, is_cut;
    int64_t sum, magnitudes;
};

/* Where `word` is in any case, or the size. */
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

static bool read_header(struct report *report, const struct record *record, struct error *error)
{
    report->width = record->count;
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
            struct label_column label = {cell, KIND_GROUP, bytes_is_any_case(name, "segments")};
            for (size_t i = 0; i < COUNT_OF(sources); i++)
                if (bytes_is_any_case(name, sources[i].name))
                    label.kind = sources[i].kind;
            report->has_sections |= label.kind == KIND_SECTION;
            report->has_symbols |= label.kind == KIND_SYMBOL;
            report->labels[report->label_count++] = label;
        }
    }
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
    } else if (record->count > report->width || (record->count < report->width && figures_last)) {
        return error_set(error, "the row has %zu cells and the header has %zu", record->count,
                         report->width);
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
        else if (column->is_segment && report->has_sections)
            entity.flags = ENTITY_INCIDENTAL;
        report->is_cut |= is_others(label);
        raw = build_intern(build, entity);
        above = label;
        if (column->kind == KIND_SYMBOL)
            symbol = entity_text(build_entity(build, raw));
    }
    if (raw == NO_ENTITY)
        raw = build_group(build, NO_ENTITY, "[None]");
    struct item *item = build_add_item(build, raw, ROLE_UNNAMED, size);
    item->raw = raw;
    item->area = area;
    item_set_symbol(item, symbol);
}

/* A spreadsheet's user may have added one. */
static bool is_total_row(const struct report *report, const struct record *record, int64_t size)
{
    return size == report->sum && bytes_is_any_case(record->cells[report->labels[0].cell], "total");
}

/* bloaty ends every line. Without that the last figure may have lost digits, unless it is 0 or
 * repeats the one before it. */
static bool is_whole_line(const struct report *report, const struct record *record)
{
    struct bytes last = record->cells[report->width - 1];
    return record->ended || bytes_is(last, "0") ||
           bytes_equal(last, record->cells[report->width - 2]);
}

static bool read_record(void *context, struct record *record, struct error *error)
{
    struct report *report = context;
    if (report->width == 0)
        return read_header(report, record, error);
    const struct origin *origin = report->load->build->origin;
    enum figure figure = report->figure_count < FIGURES ? SIZE_VM
                         : origin->reads_old_half       ? OLD_VM
                                                        : NEW_VM;
    int64_t sizes[2];
    if (!align_row(report, record, error) ||
        !read_figure(report, record, figure, &sizes[0], error) ||
        !read_figure(report, record, figure + 1, &sizes[1], error))
        return false;
    if (!is_whole_line(report, record))
        return error_set(error, "the file ends inside this line, so it may be cut short; if it is "
                                "whole, add a line end");
    report->has_rows = true;
    int64_t size = sizes[!origin->memory_sizes];
    report->has_negative |= sizes[0] < 0 || sizes[1] < 0;
    if (size == 0 || is_total_row(report, record, size))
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

static void describe(const struct report *report)
{
    struct build *build = report->load->build;
    build->traits |= BUILD_REPORT | BUILD_RAW_ROWS | (report->has_sections ? BUILD_SECTIONS : 0) |
                     (build->origin->memory_sizes ? BUILD_MEMORY_SIZES : 0);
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

static bool load_report(const struct load *load, struct error *error)
{
    struct bytes text = load->contents;
    if (!encoding_decode(&text, load->build->arena, error))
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
    struct report report = {.load = load};
    if (!delimited_read(text, title.size, separator, read_record, &report, error))
        return false;
    /* Only the diff of two equal files has no rows. */
    if (!report.has_rows && report.figure_count < FIGURES)
        return error_set(error, "the report has a header and no rows, so it may be cut short");
    describe(&report);
    return !report.has_symbols || owners_assign(load, (item_id)0, error);
}

const struct loader bloaty_loader = {.recognises = recognises, .load = load_report};
