#include "tests/support/shell.h"

#include "model/base/arena.h"

#include <csv.h>
#include <limits.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion gives each test a process of its own. */
static struct arena results;
static const char *scratch;

static int run_in_shell(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void remove_scratch(void)
{
    run_in_shell("chmod -R u+w \"$T\"; rm -rf \"$T\"");
}

const char *scratch_path(const char *name)
{
    if (!scratch) {
        char program[PATH_MAX];
        scratch = mkdtemp((char *)arena_format(&results, "/tmp/whybig-test-XXXXXX"));
        cr_assert(scratch &&
                  realpath(getenv("WHYBIG") ? getenv("WHYBIG") : "build/whybig", program));
        *strrchr(program, '/') = '\0';
        setenv("PATH", arena_format(&results, "%s:%s", program, getenv("PATH")), 1);
        setenv("T", scratch, 1);
        setenv("MallocNanoZone", "0", 1); /* or ASan on macOS warns that it has no room for that */
        setenv("LC_ALL", "C", 1);
        atexit(remove_scratch);
    }
    return arena_format(&results, "%s/%s", scratch, name);
}

const char *scratch_write(const char *name, struct bytes contents)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(contents.at, 1, contents.size, file) == contents.size &&
              fclose(file) == 0);
    return path;
}

static const char *read_scratch(const char *name)
{
    struct text text = {0};
    FILE *file = fopen(scratch_path(name), "rb");
    cr_assert(file);
    for (size_t got; (got = fread(text_room(&text, BUFSIZ), 1, BUFSIZ, file)) > 0;)
        text.size += got;
    fclose(file);
    return arena_hold(&results, free, (char *)text_string(&text));
}

static const char *format_list(const char *format, va_list arguments)
{
    struct text text = {0};
    text_format_list(&text, format, arguments);
    return arena_hold(&results, free, (char *)text_string(&text));
}

struct run shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_list(format, arguments);
    va_end(arguments);
    scratch_path("");
    int status = run_in_shell(arena_format(
        &results, "cd testdata && { %s\n} >\"$T/.out\" 2>\"$T/.err\" </dev/null", command));
    return (struct run){status, read_scratch(".out"), read_scratch(".err")};
}

struct parsing {
    VECTOR(const char *) cells;
    size_t columns, rows;
};

static void add_cell(void *cell, size_t size, void *context)
{
    struct parsing *parsing = context;
    const char *copy = arena_copy(&results, (struct bytes){cell, size}).at;
    VECTOR_PUSH(parsing->cells, copy);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct parsing *parsing = context;
    parsing->columns = parsing->rows++ ? parsing->columns : parsing->cells.count;
    if (parsing->cells.count != parsing->rows * parsing->columns)
        cr_assert_fail("row %zu is ragged", parsing->rows);
}

struct sheet sheet_parse(const char *csv)
{
    struct parsing parsing = {0};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    cr_assert_eq(csv_parse(&parser, csv, strlen(csv), add_cell, end_row, &parsing), strlen(csv));
    cr_assert_eq(csv_fini(&parser, add_cell, end_row, &parsing), 0);
    csv_free(&parser);
    cr_assert_gt(parsing.rows, 0);
    return (struct sheet){parsing.rows - 1, parsing.columns,
                          arena_hold(&results, free, (void *)parsing.cells.at)};
}

struct sheet sheet_of(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    const char *arguments = format_list(format, list);
    va_end(list);
    struct run run = shell("whybig %s --format csv", arguments);
    cr_assert_eq(run.status, 0, "whybig %s: %s", arguments, run.err);
    return sheet_parse(run.out);
}

const char *sheet_cell(struct sheet sheet, size_t row, const char *column)
{
    for (size_t i = 0; row < sheet.rows && i < sheet.columns; i++)
        if (strcmp(sheet.cells[i], column) == 0)
            return sheet.cells[(row + 1) * sheet.columns + i];
    cr_assert_fail("there is no %s in row %zu", column, row);
    return "";
}

int64_t sheet_number(struct sheet sheet, size_t row, const char *column)
{
    return strtoll(sheet_cell(sheet, row, column), NULL, 10);
}

int64_t sheet_sum(struct sheet sheet, const char *column)
{
    int64_t sum = 0;
    for (size_t row = 0; row < sheet.rows; row++)
        sum += sheet_number(sheet, row, column);
    return sum;
}

static size_t find_row(struct sheet sheet, const char *name)
{
    size_t row = 0;
    while (row < sheet.rows && strcmp(sheet_cell(sheet, row, "name"), name) != 0)
        row++;
    return row;
}

size_t sheet_row(struct sheet sheet, const char *name)
{
    size_t row = find_row(sheet, name);
    cr_assert_lt(row, sheet.rows, "no row is named %.200s", name);
    return row;
}

bool sheet_has(struct sheet sheet, const char *name)
{
    return find_row(sheet, name) < sheet.rows;
}

void expect_in(const char *text, const char *part)
{
    cr_expect(strstr(text, part), "\"%.200s\" is not in:\n%.1500s", part, text);
}

void expect_refusal(const char *command, const char *part)
{
    struct run run = shell("%s", command);
    cr_expect_eq(run.status, 2, "%s exits %d: %.500s", command, run.status, run.err);
    cr_expect_str_empty(run.out, "%s prints %.200s", command, run.out);
    cr_expect(strncmp(run.err, "whybig: ", strlen("whybig: ")) == 0 &&
                  !strstr(run.err, "\nwhybig: "),
              "%s says %.500s", command, run.err);
    expect_in(run.err, part);
}

void expect_same(const char *first, const char *second)
{
    struct run a = shell("%s", first);
    struct run b = shell("%s", second);
    cr_expect(a.status == 0 && b.status == 0 && *a.out, "%s, or %s, fails: %.500s%.500s", first,
              second, a.err, b.err);
    cr_expect(strcmp(a.out, b.out) == 0, "%s and %s differ:\n%.700s\n%.700s", first, second, a.out,
              b.out);
}
