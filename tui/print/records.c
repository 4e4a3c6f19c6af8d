#include "tui/print/records.h"

#include "model/base/parallel.h"

/* Rows are gathered in batches, and the cores spell a batch's pieces at the same time. */
enum { PIECE_SIZE = 512, PIECES = 32 };

struct piece {
    struct text text, value;
};

struct printing {
    const struct record_syntax *syntax;
    struct output *output;
    struct fields fields;
    const struct column *columns[MOST_FIELDS]; /* of the current section, by field */
    const char *section;                       /* if that is the first field */
    bool has_printed;
    struct bytes leads[MOST_FIELDS][2]; /* what precedes each field, and does in the first record */
    VECTOR(struct visit) batch;
    struct piece pieces[PIECES];
};

static size_t find_field(const struct fields *fields, const char *name)
{
    size_t field = 0;
    while (field < fields->count && strcmp(fields->names[field], name) != 0)
        field++;
    return field;
}

void records_fields(const struct document *document, struct fields *fields)
{
    *fields = (struct fields){{"section"}, document->names_sections};
    for (uint32_t i = 0; i < document->sections.count; i++) {
        const struct table *table = document->sections.at[i].table;
        for (size_t k = 0; k < table->column_count && fields->count < MOST_FIELDS; k++)
            if (table->columns[k]->id && find_field(fields, table->columns[k]->id) == fields->count)
                fields->names[fields->count++] = table->columns[k]->id;
    }
}

static void print_record(const struct printing *printing, struct visit visit, bool first,
                         struct piece *piece)
{
    const struct record_syntax *syntax = printing->syntax;
    struct text *out = &piece->text;
    for (size_t field = 0; field < printing->fields.count; field++) {
        const struct column *column = printing->columns[field];
        int64_t number = column && column->number ? column_number(column, visit) : NO_VALUE;
        text_add(out, printing->leads[field][first]);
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
    records_fields(document, &printing.fields);
    struct arena arena = {0};
    for (size_t field = 0; field < printing.fields.count; field++)
        for (int first = 0; first < 2; first++)
            printing.leads[field][first] =
                bytes_of(syntax->lead(printing.fields.names[field], field == 0, first, &arena));
    bool going = true;
    for (uint32_t i = 0; going && i < document->sections.count; i++) {
        const struct section *section = &document->sections.at[i];
        printing.section = document->names_sections ? section->id : NULL;
        for (size_t field = 0; field < printing.fields.count; field++) {
            const struct column *column =
                table_find_column(section->table, printing.fields.names[field]);
            printing.columns[field] =
                column && column->id && strcmp(column->id, printing.fields.names[field]) == 0
                    ? column
                    : NULL;
        }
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
