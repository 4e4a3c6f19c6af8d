#include "tui/print/records.h"

#include "model/base/parallel.h"

/* Rows are gathered in batches, and the cores spell a batch's pieces at the same time. */
enum { PIECE_SIZE = 512, PIECES = 32 };
enum { MOST_FIELDS = 2 * TABLE_MOST_COLUMNS };

struct field {
    const char *name;
    struct bytes lead;           /* what precedes its value */
    const struct column *column; /* of the current section, if that has it */
};

struct piece {
    struct text text, value;
};

struct printing {
    const struct record_syntax *syntax;
    struct output *output;
    struct field fields[MOST_FIELDS];
    size_t field_count;
    const char *section; /* if that is the first field */
    bool has_printed;
    VECTOR(struct visit) batch;
    struct piece pieces[PIECES];
};

static void add_field(struct printing *printing, const char *name, struct arena *arena)
{
    for (size_t i = 0; i < printing->field_count; i++)
        if (strcmp(printing->fields[i].name, name) == 0)
            return;
    const char *before = printing->field_count ? "," : printing->syntax->start_of_record;
    const char *lead =
        printing->syntax->has_header ? before : arena_format(arena, "%s\"%s\":", before, name);
    if (printing->field_count < MOST_FIELDS)
        printing->fields[printing->field_count++] = (struct field){name, bytes_of(lead), NULL};
}

static const struct column *column_with_id(const struct table *table, const char *id)
{
    const struct column *column = table_find_column(table, id);
    return column && column->id && strcmp(column->id, id) == 0 ? column : NULL;
}

static void print_record(const struct printing *printing, struct visit visit, bool first,
                         struct piece *piece)
{
    const struct record_syntax *syntax = printing->syntax;
    struct text *out = &piece->text;
    text_add_string(out, first ? "" : syntax->between_records);
    for (size_t field = 0; field < printing->field_count; field++) {
        const struct column *column = printing->fields[field].column;
        int64_t number = column && column->number ? column_number(column, visit) : NO_VALUE;
        text_add(out, printing->fields[field].lead);
        if (number != NO_VALUE) {
            text_add_number(out, number);
        } else if (column && column->text) {
            piece->value.size = 0;
            column_write(column, visit, &piece->value);
            syntax->write_text(text_bytes(&piece->value), out);
        } else if (field == 0 && printing->section) {
            syntax->write_text(bytes_of(printing->section), out);
        } else {
            text_add_string(out, syntax->missing);
        }
    }
    text_add_string(out, syntax->end_of_record);
}

static void print_piece(void *context, size_t index, size_t worker)
{
    (void)worker;
    struct printing *printing = context;
    struct piece piece = printing->pieces[index];
    for (size_t i = index * PIECE_SIZE; i < (index + 1) * PIECE_SIZE && i < printing->batch.count;
         i++)
        print_record(printing, printing->batch.at[i], i == 0 && !printing->has_printed, &piece);
    printing->pieces[index] = piece;
}

static bool print_batch(struct printing *printing)
{
    size_t count = (printing->batch.count + PIECE_SIZE - 1) / PIECE_SIZE;
    parallel_for(count, print_piece, printing);
    printing->has_printed |= count > 0;
    printing->batch.count = 0;
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        text_add(&printing->output->text, text_bytes(&printing->pieces[i].text));
        printing->pieces[i].text.size = 0;
        going = output_flow(printing->output);
    }
    return going;
}

static bool add_to_batch(void *context, struct visit visit)
{
    struct printing *printing = context;
    VECTOR_PUSH(printing->batch, visit);
    return printing->batch.count < PIECE_SIZE * (visit.table->changes_when_read ? 1 : PIECES) ||
           print_batch(printing);
}

bool records_print(const struct document *document, const struct record_syntax *syntax,
                   struct output *output)
{
    struct printing printing = {.syntax = syntax, .output = output};
    struct arena arena = {0};
    if (document->names_sections)
        add_field(&printing, "section", &arena);
    for (uint32_t i = 0; i < document->sections.count; i++) {
        const struct table *table = document->sections.at[i].table;
        for (size_t k = 0; k < table->column_count; k++)
            if (table->columns[k]->id)
                add_field(&printing, table->columns[k]->id, &arena);
    }
    for (size_t i = 0; syntax->has_header && i < printing.field_count; i++)
        text_format(&output->text, "%s%s", printing.fields[i].name,
                    i + 1 < printing.field_count ? "," : syntax->end_of_record);
    bool going = true;
    for (uint32_t i = 0; going && i < document->sections.count; i++) {
        const struct section *section = &document->sections.at[i];
        printing.section = document->names_sections ? section->id : NULL;
        for (size_t k = 0; k < printing.field_count; k++)
            printing.fields[k].column = column_with_id(section->table, printing.fields[k].name);
        going =
            table_walk(section->table, section->root, section->extent, add_to_batch, &printing) &&
            print_batch(&printing);
    }
    for (size_t i = 0; i < PIECES; i++) {
        text_free(&printing.pieces[i].text);
        text_free(&printing.pieces[i].value);
    }
    free(printing.batch.at);
    arena_free(&arena);
    return going;
}
