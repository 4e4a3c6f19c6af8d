/* An array of objects, one a line. Only strings go through Jansson, so that nothing is held. */
#include "tui/print/records.h"

#include <jansson.h>

static int collect(const char *part, size_t size, void *out)
{
    text_add(out, (struct bytes){part, size});
    return 0;
}

static void write_text(struct bytes value, struct text *out)
{
    json_t *string = json_stringn(value.at, value.size);
    if (!string) {
        struct text repaired = {0};
        display_repair(value, &repaired);
        string = json_stringn(repaired.at, repaired.size);
        text_free(&repaired);
    }
    if (!string ||
        json_dump_callback(string, collect, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) != 0)
        memory_exhausted();
    json_decref(string);
}

static bool print(const struct document *document, struct output *output)
{
    static const struct record_syntax syntax = {.start_of_record = "\n{",
                                                .end_of_record = "}",
                                                .between_records = ",",
                                                .missing = "null",
                                                .write_text = write_text};
    text_add_char(&output->text, '[');
    bool printed = records_print(document, &syntax, output);
    text_add_string(&output->text, "\n]\n");
    return printed;
}

const struct printer json_printer = {
    .name = "json", .extensions = {"json", NULL}, .for_people = false, .print = print};
