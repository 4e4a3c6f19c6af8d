#include "model/base/error.h"

#include "model/base/text.h"

#include <stdio.h>

void error_format(struct error *error, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    snprintf(error->message, sizeof error->message, "%s", text_string(&text));
    text_free(&text);
}
