/* A view of bytes that someone else owns. It is not NUL-terminated and may hold anything. */
#ifndef MODEL_BASE_BYTES_H
#define MODEL_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct bytes {
    const char *at;
    size_t size;
};

#define BYTES(literal) ((struct bytes){"" literal, sizeof(literal) - 1})
/* The two arguments of a "%.*s" conversion. */
#define BYTES_PRINT(bytes) (int)(bytes).size, (bytes).size ? (bytes).at : ""
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_alphanumeric(char c)
{
    return is_digit(c) || is_upper(c) || is_lower(c);
}

static inline struct bytes bytes_of(const char *string)
{
    return (struct bytes){string, strlen(string)};
}

/* The first `count` bytes, or all if there are fewer. */
static inline struct bytes bytes_take(struct bytes bytes, size_t count)
{
    return (struct bytes){bytes.at, count < bytes.size ? count : bytes.size};
}

/* All but the first `count` bytes. */
static inline struct bytes bytes_skip(struct bytes bytes, size_t count)
{
    count = count < bytes.size ? count : bytes.size;
    return count ? (struct bytes){bytes.at + count, bytes.size - count} : bytes;
}

/* Says that a name will soon be read, so that its first few cache lines are fetched meanwhile. */
static inline void bytes_expect(struct bytes bytes)
{
    const size_t line = 64;
    __builtin_prefetch(bytes.at);
    __builtin_prefetch(bytes_skip(bytes, line).at);
    __builtin_prefetch(bytes_skip(bytes, 2 * line).at);
}

/* The byte at `index`, or NUL past the end. */
static inline char bytes_peek(struct bytes bytes, size_t index)
{
    return (char)(index < bytes.size ? bytes.at[index] : 0);
}

static inline bool bytes_equal(struct bytes a, struct bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.at, b.at, a.size) == 0);
}

static inline bool bytes_is(struct bytes bytes, const char *string)
{
    return bytes_equal(bytes, bytes_of(string));
}

static inline bool bytes_has_prefix_bytes(struct bytes bytes, struct bytes prefix)
{
    return bytes_equal(bytes_take(bytes, prefix.size), prefix);
}

static inline bool bytes_has_prefix(struct bytes bytes, const char *prefix)
{
    return (!*prefix || bytes_peek(bytes, 0) == *prefix) &&
           bytes_has_prefix_bytes(bytes, bytes_of(prefix));
}

static inline bool bytes_has_suffix(struct bytes bytes, const char *suffix)
{
    size_t size = strlen(suffix);
    return bytes.size >= size && bytes_is(bytes_skip(bytes, bytes.size - size), suffix);
}

/* Removes `prefix` if it is there, and says whether it was. */
static inline bool bytes_strip_prefix(struct bytes *bytes, const char *prefix)
{
    if (!bytes_has_prefix(*bytes, prefix))
        return false;
    *bytes = bytes_skip(*bytes, strlen(prefix));
    return true;
}

static inline bool bytes_strip_suffix(struct bytes *bytes, const char *suffix)
{
    if (!bytes_has_suffix(*bytes, suffix))
        return false;
    bytes->size -= strlen(suffix);
    return true;
}

/* The searches return `bytes.size` when there is no match. */
static inline size_t bytes_index(struct bytes bytes, char c)
{
    const char *found = bytes.size ? memchr(bytes.at, c, bytes.size) : NULL;
    return found ? (size_t)(found - bytes.at) : bytes.size;
}

size_t bytes_last_index(struct bytes bytes, char c);
size_t bytes_find(struct bytes bytes, struct bytes needle);

static inline bool bytes_has(struct bytes bytes, char c)
{
    return bytes_index(bytes, c) < bytes.size;
}

static inline bool bytes_contain(struct bytes bytes, const char *needle)
{
    return bytes_find(bytes, bytes_of(needle)) < bytes.size;
}

/* What precedes the first `c`, and what follows the last; everything if there is none. */
static inline struct bytes bytes_before(struct bytes bytes, char c)
{
    return bytes_take(bytes, bytes_index(bytes, c));
}

struct bytes bytes_after_last(struct bytes bytes, char c);

/* What precedes the balanced brackets that `bytes` ends with; everything if it ends otherwise or
 * is nothing else. */
struct bytes bytes_before_group(struct bytes bytes, char open, char close);

/* Returns what precedes the first `separator` and leaves what follows it in `rest`. */
struct bytes bytes_split(struct bytes *rest, char separator);

/* Takes the last part off a path that has either kind of slash. */
struct bytes bytes_take_last_part(struct bytes *path);

struct bytes bytes_trim(struct bytes bytes);
int bytes_compare(struct bytes a, struct bytes b);
bool bytes_is_any_case(struct bytes bytes, const char *string);

/* How many decimal digits, or hexadecimal digits, `bytes` starts with. */
size_t bytes_digits(struct bytes bytes);
size_t bytes_hex_digits(struct bytes bytes);

/* What precedes the decimal digits that `bytes` ends with. */
static inline struct bytes bytes_before_digits(struct bytes bytes)
{
    while (bytes.size && is_digit(bytes.at[bytes.size - 1]))
        bytes.size--;
    return bytes;
}

/* Reads all of `bytes` as at most 18 decimal digits. */
static inline bool bytes_to_number(struct bytes bytes, uint64_t *number)
{
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        if (!is_digit(bytes.at[i]) || i == 18)
            return false;
        value = value * 10 + (uint64_t)(bytes.at[i] - '0');
    }
    *number = value;
    return bytes.size > 0;
}

/* Whether `bytes` fits one of the patterns, which end at a NULL. A pattern is exact text, or has a
 * `*` at its start or its end. */
bool bytes_match_any(struct bytes bytes, const char *const *patterns);

#endif
