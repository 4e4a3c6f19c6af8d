#include "tui/print/records.h"

struct printing {
    const struct record_syntax *syntax;
    struct output *output;
    struct fields fields;
    const struct column *columns[MOST_FIELDS]; /* of the current section, by field */
    const char *section;                       /* if that is the first field */
    bool has_printed;
    struct text value;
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

static bool print_record(void *context, struct visit visit)
{
    struct printing *printing = context;
    const struct record_syntax *syntax = printing->syntax;
    struct text *out = &printing->output->text;
    for (size_t field = 0; field < printing->fields.count; field++) {
        const struct column *column = printing->columns[field];
        int64_t number = column && column->number ? column->number(visit) : NO_VALUE;
        syntax->begin_field(&printing->fields, field, !printing->has_printed, out);
        if (number != NO_VALUE) {
            text_add_number(out, number);
        } else if (column && column->text) {
            printing->value.size = 0;
            column->text(visit, &printing->value);
            syntax->write_text(text_bytes(&printing->value), out);
        } else if (field == 0 && printing->section) {
            syntax->write_text(bytes_of(printing->section), out);
        } else {
            text_add_string(out, syntax->missing);
        }
    }
    text_add_string(out, syntax->end_of_record);
    printing->has_printed = true;
    return output_flow(printing->output);
}

bool records_print(const struct document *document, const struct record_syntax *syntax,
                   struct output *output)
{
    struct printing printing = {.syntax = syntax, .output = output};
    records_fields(document, &printing.fields);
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
        going = table_walk(section->table, section->root, section->extent, print_record, &printing);
    }
    text_free(&printing.value);
    return going;
}
