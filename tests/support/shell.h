/* Runs the real program, and reads the CSV that it prints. Results live until the test ends. */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "model/base/text.h"

#include <criterion/criterion.h>

struct run {
    int status;
    const char *out, *err;
};

/* Runs a shell command in testdata/, with `whybig` on the path and $T naming a scratch folder. */
struct run shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The path of a file in $T. */
const char *scratch_path(const char *name);
const char *scratch_write(const char *name, struct bytes contents);

/* The size of a file, whose path is written as in a command. */
static inline int64_t file_size(const char *path)
{
    return strtoll(shell("wc -c <%s", path).out, NULL, 10);
}

struct sheet {
    size_t rows, columns; /* the header is not one of the rows */
    const char **cells;
};

/* Runs `whybig ARGUMENTS --format csv`, which must succeed. */
struct sheet sheet_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
struct sheet sheet_parse(const char *csv);

const char *sheet_cell(struct sheet sheet, size_t row, const char *column);
int64_t sheet_number(struct sheet sheet, size_t row, const char *column);
int64_t sheet_sum(struct sheet sheet, const char *column);

/* The first row with that name, which must be there. */
size_t sheet_row(struct sheet sheet, const char *name);
bool sheet_has(struct sheet sheet, const char *name);

static inline int64_t sheet_value(struct sheet sheet, const char *name, const char *column)
{
    return sheet_number(sheet, sheet_row(sheet, name), column);
}

void expect_in(const char *text, const char *part);

/* The command exits 2, prints nothing, and gives one message that has `part` in it. */
void expect_refusal(const char *command, const char *part);

/* The two commands succeed and print the same. */
void expect_same(const char *first, const char *second);

#endif
