/* RFC 4180. libcsv would quote every cell, and take a call for each. */
#include "tui/print/records.h"

/* A semicolon needs quotes where a spreadsheet takes it for the separator. */
static bool needs_quotes(struct bytes value)
{
    unsigned char found = 0;
    for (size_t i = 0; i < value.size; i++)
        found |= (value.at[i] == ',') | (value.at[i] == '"') | (value.at[i] == ';');
    return found;
}

static bool looks_like_formula(struct bytes value)
{
    while (bytes_strip_prefix(&value, " "))
        continue;
    char first = bytes_peek(value, 0);
    return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' ||
           first == '\r';
}

static void write_text(struct bytes value, struct text *out)
{
    bool quoted = needs_quotes(value);
    if (quoted)
        text_add_char(out, '"');
    if (looks_like_formula(value))
        text_add_char(out, '\'');
    for (size_t quote; quoted && (quote = bytes_index(value, '"')) < value.size;
         value = bytes_skip(value, quote + 1)) {
        display_escape(bytes_take(value, quote), false, out);
        text_add(out, BYTES("\"\""));
    }
    display_escape(value, false, out);
    if (quoted)
        text_add_char(out, '"');
}

static bool print(const struct document *document, struct output *output)
{
    static const struct record_syntax syntax = {.start_of_record = "",
                                                .end_of_record = "\r\n",
                                                .between_records = "",
                                                .missing = "",
                                                .has_header = true,
                                                .write_text = write_text};
    return records_print(document, &syntax, output);
}

const struct printer csv_printer = {
    .name = "csv", .extensions = {"csv", NULL}, .for_people = false, .print = print};
