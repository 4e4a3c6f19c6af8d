/* One message for the user: the file, the cause and the way out. It may quote untrusted names, so
 * whoever shows it escapes it. */
#ifndef MODEL_BASE_ERROR_H
#define MODEL_BASE_ERROR_H

#include <stdbool.h>

struct error {
    char message[4096];
};

/* The arguments may include the message being replaced. */
void error_format(struct error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Both are false, so that a function can fail with `return error_set(...)`. */
#define error_set(error, ...) (error_format(error, __VA_ARGS__), false)
#define error_within(error, where) error_set(error, "%s: %s", where, (error)->message)

#endif
