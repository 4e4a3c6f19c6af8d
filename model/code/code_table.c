#include "model/code/code_table.h"

#include "model/base/units.h"
#include "model/code/diff.h"
#include "model/table/columns.h"
#include "model/table/source.h"

#include <inttypes.h>

enum line_kind { LINE_OTHER, LINE_METHOD, LINE_SOURCE, LINE_HEADING, LINE_IL, LINE_MACHINE };

struct code_row {
    struct row row;
    enum line_kind kind;
    struct pair pair; /* a method's, or an instruction's target */
    struct source_line line;
    struct bytes text, bytes;
    uint64_t address;
    uint32_t offsets[SIDES]; /* UINT32_MAX on a side that lacks it */
    row_id beside;
    bool shows_il, has_changed;
};

struct code_table {
    struct table table;
    bool is_whole;
    struct listing listings[SIDES];
    struct diff diff;
};

static struct code_row *code_row(const struct table *table, row_id id)
{
    return (struct code_row *)table_row(table, id);
}

uint32_t code_size(const struct comparison *comparison, struct pair pair, enum side side)
{
    const struct build *build = comparison->builds[side];
    return build && pair.items[side] != NO_ITEM && !code_problem(comparison)
               ? build->code->size(build, pair.items[side])
               : 0;
}

const char *code_problem(const struct comparison *comparison)
{
    EACH_SIDE(side) {
        const struct build *build = comparison->builds[side];
        if (build && (!build->code || build->code->problem))
            return build->code ? build->code->problem
                               : "a report or a graph has no code; give the binary, or the mstat "
                                 "with its executable";
    }
    return NULL;
}

void code_add_notes(struct table *table)
{
    EACH_SIDE(side) {
        const struct build *build = table->comparison->builds[side];
        if (build && build->code && build->code->note)
            VECTOR_PUSH(table->notes, build->code->note);
    }
}

/* Where the next row goes. */
struct place {
    struct code_table *code;
    row_id parent, last;
};

static struct code_row *add_row(struct place *place, enum line_kind kind)
{
    struct table *table = &place->code->table;
    row_id previous = place->last;
    place->last = table_add_row(table, place->parent, previous,
                                kind == LINE_METHOD ? KIND_METHOD : KIND_OTHER);
    table_row(table, place->parent)->inner = LISTED;
    struct code_row *row = code_row(table, place->last);
    row->row.key = previous == NO_ROW ? 0 : table_row(table, previous)->key + 1;
    row->row.flags = kind == LINE_METHOD ? 0 : ROW_SENTENCE | ROW_FILLED;
    row->kind = kind;
    row->pair = (struct pair){{NO_ITEM, NO_ITEM}};
    row->beside = NO_ROW;
    return row;
}

static void add_instruction(struct place *place, enum line_kind kind, enum side side,
                            uint32_t index)
{
    struct code_table *code = place->code;
    const struct comparison *comparison = code->table.comparison;
    const struct listing *listing = &code->listings[side];
    const struct instruction *instruction = &listing->all.at[index];
    uint32_t twin = code->diff.twins[side].at[index];
    struct code_row *row = add_row(place, kind);
    row->row.side = side;
    row->row.flags |= twin == UNMATCHED && comparison->builds[BEFORE] ? ROW_OF_ONE_SIDE : 0;
    row->row.tally.size[side] = instruction->size;
    row->row.tally.size[other_side(side)] =
        twin == UNMATCHED ? 0 : code->listings[other_side(side)].all.at[twin].size;
    row->offsets[side] = instruction->offset;
    row->offsets[other_side(side)] =
        twin == UNMATCHED ? UINT32_MAX : code->listings[other_side(side)].all.at[twin].offset;
    row->text = arena_copy(&code->table.arena, instruction_text(listing, instruction));
    row->bytes = bytes_take(bytes_skip(listing->bytes, instruction->offset), instruction->size);
    row->address = listing->address + instruction->offset;
    row->line = instruction->line;
    row->pair.items[side] = instruction->target;
    row->row.flags |= code_size(comparison, row->pair, side) ? ROW_LEADS_ON : 0;
}

/* Adds a run of instructions that both sides have, less those that are far from a change. */
static void add_common(struct place *place, enum line_kind kind, uint32_t start, uint32_t end,
                       const bool is_by_change[2])
{
    enum { CONTEXT = 3 };
    uint32_t head = is_by_change[0] ? CONTEXT : 0;
    uint32_t tail = is_by_change[1] ? CONTEXT : 0;
    bool folds = !place->code->is_whole && end - start > head + tail + 1;
    for (uint32_t i = start; i < end; i++) {
        if (folds && i == start + head) {
            struct row *row = &add_row(place, LINE_OTHER)->row;
            row->flags |= ROW_MINOR;
            row->label =
                arena_format(&place->code->table.arena, "  (%u unchanged)", end - tail - i);
        }
        if (!folds || i < start + head || i >= end - tail)
            add_instruction(place, kind, AFTER, i);
    }
}

/* Each line that was removed stands beside the one that was added in its place. */
static void add_change(struct place *place, enum line_kind kind, uint32_t next[SIDES])
{
    struct table *table = &place->code->table;
    row_id first[SIDES];
    uint32_t counts[SIDES] = {0};
    EACH_SIDE(side) {
        first[side] = (row_id)table->row_count;
        for (; next[side] < place->code->listings[side].all.count &&
               place->code->diff.twins[side].at[next[side]] == UNMATCHED;
             counts[side]++)
            add_instruction(place, kind, side, next[side]++);
    }
    for (uint32_t i = 0; i < counts[BEFORE] && i < counts[AFTER]; i++)
        EACH_SIDE(side)
            code_row(table, first[side] + i)->beside = first[other_side(side)] + i;
}

static bool has_changed(struct code_table *code)
{
    diff_match(&code->diff, code->listings);
    diff_check_branches(&code->diff, code->listings);
    EACH_SIDE(side)
        for (uint32_t i = 0; i < code->listings[side].all.count; i++)
            if (code->diff.twins[side].at[i] == UNMATCHED)
                return true;
    return false;
}

/* Adds the listings under a heading. Returns whether they differ. */
static bool add_part(struct place *method, enum line_kind kind)
{
    struct code_table *code = method->code;
    const struct listing *listings = code->listings;
    bool differs = has_changed(code);
    if (listings[BEFORE].all.count + listings[AFTER].all.count == 0 || !(differs || code->is_whole))
        return false;
    struct row *heading = &add_row(method, LINE_HEADING)->row;
    heading->label = kind == LINE_IL ? "IL" : "Machine code";
    heading->flags |= ROW_STARTS_OPEN;
    heading->kind = KIND_GROUP;
    EACH_SIDE(side)
        heading->tally.size[side] =
            listings[side].all.count ? (int64_t)listings[side].bytes.size : 0;
    struct place place = {.code = code, .parent = method->last, .last = NO_ROW};
    for (uint32_t next[SIDES] = {0};
         next[BEFORE] < listings[BEFORE].all.count || next[AFTER] < listings[AFTER].all.count;
         add_change(&place, kind, next)) {
        uint32_t start = next[AFTER];
        bool follows_change = start || next[BEFORE];
        for (; next[AFTER] < listings[AFTER].all.count &&
               code->diff.twins[AFTER].at[next[AFTER]] == next[BEFORE];
             next[BEFORE]++)
            next[AFTER]++;
        add_common(&place, kind, start, next[AFTER],
                   (const bool[]){follows_change, next[BEFORE] < listings[BEFORE].all.count ||
                                                      next[AFTER] < listings[AFTER].all.count});
    }
    return differs;
}

/* A build may have the IL of a method that it has no item for, as when it is inlined. False if a
 * build that has the item lacks the IL, since a diff would then show all of it as a change. */
static bool read_il(struct code_table *code, struct pair pair)
{
    const struct comparison *comparison = code->table.comparison;
    bool has_all = true;
    EACH_SIDE(side) {
        const struct build *build = comparison->builds[side];
        enum side named = pair.items[side] == NO_ITEM ? other_side(side) : side;
        const struct build *names = comparison->builds[named];
        entity_id method = build_item(names, pair.items[named])->entity;
        code->listings[side].all.count = 0;
        has_all &= (build && build->sources && build_entity(names, method)->kind == KIND_METHOD &&
                    build->sources->read_il(build, names, method, &code->listings[side])) ||
                   named != side;
    }
    return has_all;
}

static void add_source(struct place *place, struct source_line line, const struct build *build)
{
    struct text text = {0};
    if (line.file && build->sources->read_line(line, &text)) {
        struct code_row *row = add_row(place, LINE_SOURCE);
        row->text = arena_copy(&place->code->table.arena, text_bytes(&text));
        row->line = line;
    }
    text_free(&text);
}

static void fill(struct table *table, row_id id)
{
    struct code_table *code = (struct code_table *)table;
    const struct code_row method = *code_row(table, id);
    struct place place = {.code = code, .parent = id, .last = NO_ROW};
    if (code->is_whole)
        add_source(&place, method.line, row_build(table, id));
    bool differs = method.shows_il && read_il(code, method.pair) && add_part(&place, LINE_IL);
    EACH_SIDE(side) {
        const struct build *build = table->comparison->builds[side];
        code->listings[side].all.count = 0;
        if (method.pair.items[side] != NO_ITEM && !code_problem(table->comparison))
            build->code->read(build, method.pair.items[side], WORDING_FULL, &code->listings[side]);
    }
    differs |= add_part(&place, LINE_MACHINE);
    code_row(table, id)->has_changed = differs;
    table_row(table, id)->inner = place.last == NO_ROW ? ABSENT : LISTED;
}

/* Writes the margin of an instruction, such as "+ 001c  ". Only a diff has room for a sign. */
static void write_margin(const struct table *table, const struct code_row *row, enum side side,
                         struct text *text)
{
    if (table->comparison->builds[BEFORE])
        text_add_string(text, !(row->row.flags & ROW_OF_ONE_SIDE) ? "  "
                              : side == AFTER                     ? "+ "
                                                                  : "- ");
    text_format(text, "%04x  ", row->offsets[side]);
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    const struct code_row *row = code_row(table, id);
    if (row->kind == LINE_METHOD) {
        name_write(row_build(table, id), row->row.entity, form == NAME_LABEL ? NAME_SHORT : form,
                   text);
        return;
    }
    if (form == NAME_LABEL && row->kind != LINE_SOURCE)
        write_margin(table, row, row->row.side, text);
    text_add(text, row->text);
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    bool is_diff = table->comparison->builds[BEFORE];
    if (code_row(table, id)->kind == LINE_METHOD && is_diff)
        table_first_child(table, id);
    const struct code_row *row = code_row(table, id);
    const int64_t *sizes = row->row.tally.size;
    if (row->kind == LINE_METHOD && is_diff && !row->has_changed) {
        text_add_string(text, "no change");
    } else if (row->kind == LINE_METHOD && !sizes[BEFORE] && !sizes[AFTER] &&
               row_build(table, id)->costs) {
        text_add_string(text, "inlined, so it has no machine code of its own");
    } else if (row->kind == LINE_HEADING ||
               (row->kind == LINE_METHOD && !(row->row.flags & ROW_STARTS_OPEN) &&
                sizes[BEFORE] + sizes[AFTER])) {
        if (is_diff)
            units_exact(text, sizes[BEFORE], SIGN_IF_NEGATIVE);
        text_add_string(text, is_diff ? " " REMARK_ARROW " " : "");
        units_count(text, sizes[AFTER], "byte");
    }
}

static void select_row(struct table *table, row_id id, struct selection *selection)
{
    const struct code_row *row = code_row(table, id);
    while (id != ROOT_ROW && row->pair.items[BEFORE] == NO_ITEM &&
           row->pair.items[AFTER] == NO_ITEM)
        row = code_row(table, id = row->row.parent);
    if (id == ROOT_ROW)
        return;
    const struct build *build = table->comparison->builds[pair_side(row->pair)];
    entity_id entity = comparison_item(table->comparison, row->pair)->entity;
    selection->name.size = 0;
    name_write(build, entity, NAME_FULL, &selection->name);
    selection->kind = build_entity(build, entity)->kind;
    selection_add_pair(selection, row->pair);
}

static struct source_line line_of(struct table *table, row_id id)
{
    return code_row(table, id)->line;
}

static row_id beside(const struct table *table, row_id id)
{
    return code_row(table, id)->kind >= LINE_IL ? code_row(table, id)->beside : NO_ROW;
}

static void write_side(struct table *table, row_id id, enum side side, struct text *text)
{
    const struct code_row *row = code_row(table, id);
    if (row->kind >= LINE_IL && row->offsets[side] != UINT32_MAX) {
        write_margin(table, row, side, text);
        text_add(text, row->text);
    }
}

static void release(struct table *table)
{
    struct code_table *code = (struct code_table *)table;
    EACH_SIDE(side)
        listing_free(&code->listings[side]);
    diff_free(&code->diff);
}

static const struct code_row *visited(struct visit visit)
{
    return code_row(visit.table, visit.row);
}

static void write_kind(struct visit visit, struct text *text)
{
    static const char *const words[] = {"other", "method", "source", "group", "il", "instruction"};
    text_add_string(text, words[visited(visit)->kind]);
}

static void write_status(struct visit visit, struct text *text)
{
    if (visited(visit)->kind == LINE_METHOD)
        table_first_child(visit.table, visit.row);
    const struct code_row *row = visited(visit);
    if (row->row.flags & ROW_OF_ONE_SIDE)
        text_add_string(text, row->row.side == AFTER ? "added" : "removed");
    else if (row->kind == LINE_METHOD || row->kind >= LINE_IL)
        text_add_string(text, row->has_changed ? "changed" : "same");
}

static int64_t offset(struct visit visit)
{
    return visited(visit)->kind >= LINE_IL ? visited(visit)->offsets[visit_row(visit)->side]
                                           : NO_VALUE;
}

static int64_t size(struct visit visit)
{
    return visited(visit)->kind == LINE_OTHER || visited(visit)->kind == LINE_SOURCE
               ? NO_VALUE
               : visit_row(visit)->tally.size[visit_row(visit)->side];
}

static void write_address(struct visit visit, struct text *text)
{
    if (visited(visit)->kind == LINE_MACHINE)
        text_format(text, "0x%" PRIx64, visited(visit)->address);
}

static void write_bytes(struct visit visit, struct text *text)
{
    for (size_t i = 0; i < visited(visit)->bytes.size; i++)
        text_format(text, "%s%02x", i ? " " : "", (unsigned char)visited(visit)->bytes.at[i]);
}

static void describe(struct table *table, const struct selection *subject)
{
    const struct build *before = table->comparison->builds[BEFORE];
    table_row(table, ROOT_ROW)->label = arena_copy(&table->arena, text_bytes(&subject->name)).at;
    table_row(table, ROOT_ROW)->flags |= ROW_FILLED;
    table->title =
        arena_format(&table->arena, before ? "What changed in the code of %s" : "The code of %s",
                     table_row(table, ROOT_ROW)->label);
    table->headless = table->is_listing = table->changes_when_read = true;
    table_add_column(table, column_depth);
    table_add_column(table, (struct column){.id = "kind", .type = COLUMN_TEXT, .text = write_kind});
    table_add_column(table, column_name);
    if (before)
        table_add_column(
            table, (struct column){.id = "status", .type = COLUMN_TEXT, .text = write_status});
    table_add_column(table,
                     (struct column){.id = "offset", .type = COLUMN_COUNT, .number = offset});
    table_add_column(table, (struct column){.id = "size", .type = COLUMN_BYTES, .number = size});
    table_add_column(table,
                     (struct column){.id = "address", .type = COLUMN_TEXT, .text = write_address});
    table_add_column(table,
                     (struct column){.id = "bytes", .type = COLUMN_TEXT, .text = write_bytes});
    table_add_source(table);
    code_add_notes(table);
}

/* The instantiations of a generic method share one IL, so only the first shows it. A method with no
 * machine code gets a row only if it has IL to show. */
static void add_method(struct place *place, struct pair pair, struct map *definitions)
{
    struct table *table = &place->code->table;
    const struct comparison *comparison = table->comparison;
    const struct build *build = comparison->builds[pair_side(pair)];
    entity_id entity = comparison_item(comparison, pair)->entity;
    struct text name = {0};
    const struct entity *method = build_entity(build, entity);
    name_write(build, method->flags & ENTITY_INSTANCE ? method->parent : entity, NAME_FULL, &name);
    bool is_first =
        map_add(definitions, hash_bytes(text_bytes(&name)), table->row_count) == table->row_count;
    text_free(&name);
    uint32_t sizes[SIDES] = {code_size(comparison, pair, BEFORE),
                             code_size(comparison, pair, AFTER)};
    if (sizes[BEFORE] + sizes[AFTER] == 0 && !(is_first && read_il(place->code, pair)))
        return;
    struct code_row *row = add_row(place, LINE_METHOD);
    row->row.key = build_path_identity(build, entity).key;
    EACH_SIDE(side)
        row->row.tally.size[side] = sizes[side];
    row->row.entity = entity;
    row->row.side = pair_side(pair);
    row->row.inner = LISTED;
    row->pair = pair;
    row->shows_il = is_first;
    row->line = source_of_entity(build, entity);
}

static void add_methods(struct code_table *code, const struct selection *subject)
{
    enum { MOST_OPEN = 8 };
    const struct comparison *comparison = code->table.comparison;
    bool *selected = selection_pairs(subject, comparison);
    struct place place = {.code = code, .parent = ROOT_ROW, .last = NO_ROW};
    struct map definitions = {0};
    /* Those with machine code come first. */
    for (int wants_code = 1; wants_code >= 0; wants_code--) {
        for (uint32_t i = 0; i < comparison->pairs.count; i++) {
            struct pair pair = comparison->pairs.at[i];
            if (selected[i] &&
                (code_size(comparison, pair, BEFORE) || code_size(comparison, pair, AFTER)) ==
                    wants_code &&
                (wants_code || comparison_item(comparison, pair)->role == ROLE_METHOD ||
                 comparison_item(comparison, pair)->role == ROLE_PRECOMPILED))
                add_method(&place, pair, &definitions);
        }
    }
    for (row_id id = (row_id)1;
         code->table.row_count <= MOST_OPEN + 1 && id < code->table.row_count; id++)
        table_row(&code->table, id)->flags |= ROW_STARTS_OPEN;
    map_free(&definitions);
    free(selected);
}

struct table *code_table_new(const struct comparison *comparison, const struct selection *subject,
                             bool is_whole, struct error *error)
{
    static const struct table_class class = {.table_size = sizeof(struct code_table),
                                             .row_size = sizeof(struct code_row),
                                             .fill = fill,
                                             .name = write_name,
                                             .remark = write_remark,
                                             .select = select_row,
                                             .line = line_of,
                                             .beside = beside,
                                             .side = write_side,
                                             .release = release};
    struct code_table *code = table_new(&class, comparison);
    struct table *table = &code->table;
    const char *problem = code_problem(comparison);
    code->is_whole = is_whole || !comparison->builds[BEFORE];
    describe(table, subject);
    add_methods(code, subject);
    if (problem && comparison_traits(comparison) & BUILD_MSTAT)
        VECTOR_PUSH(table->notes, arena_format(&table->arena, "%s.", problem));
    if (table->row_count > 1)
        return table;
    if (problem)
        error_format(error, "%s", problem);
    else
        error_format(
            error,
            "%s has no code of its own: it is data, was inlined, or is in no ELF or Mach-O file",
            table_row(table, ROOT_ROW)->label);
    table_free(table);
    return NULL;
}
