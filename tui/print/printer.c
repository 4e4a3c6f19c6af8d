#include "tui/print/printer.h"

const struct printer *const printers[] = {&text_printer, &csv_printer,    &markdown_printer,
                                          &json_printer, &github_printer, NULL};

const struct printer *printer_for(const char *path)
{
    struct bytes extension =
        path && strchr(path, '.') ? bytes_after_last(bytes_of(path), '.') : BYTES("");
    for (const struct printer *const *printer = printers; *printer; printer++)
        for (size_t i = 0; i < COUNT_OF((*printer)->extensions); i++)
            if ((*printer)->extensions[i] &&
                bytes_is_any_case(extension, (*printer)->extensions[i]))
                return *printer;
    return NULL;
}

bool printer_write(const struct printer *printer, struct document *document, const char *path,
                   struct progress *progress, struct error *error)
{
    struct output output;
    for (uint32_t i = 0; !printer->for_people && i < document->sections.count; i++) {
        struct section *section = &document->sections.at[i];
        if (section->table->unfolded)
            *section = (struct section){
                .id = section->id,
                .heading = section->heading,
                .table = section->table->unfolded,
                .root = ROOT_ROW,
                .extent = {.depth = section->extent.depth, .top = section->extent.top}};
    }
    if (!output_open(&output, path, error))
        return false;
    output.progress = progress;
    bool complete = printer->print(document, &output) && !progress_cancelled(progress);
    return output_close(&output, complete, error);
}
