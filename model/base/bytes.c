#include "model/base/bytes.h"

#include "model/base/block.h"

#include <ctype.h>
#include <strings.h>

size_t bytes_last_index(struct bytes bytes, char c)
{
    for (size_t i = bytes.size; i > 0; i--)
        if (bytes.at[i - 1] == c)
            return i - 1;
    return bytes.size;
}

/* memmem builds a table on each call, which is most of its time on a name. This looks for the first
 * and last bytes of a short needle at sixteen places at once. */
size_t bytes_find(struct bytes bytes, struct bytes needle)
{
    enum { LONGEST_SHORT = 64 };
    if (needle.size == 0 || needle.size > bytes.size)
        return needle.size ? bytes.size : 0;
    if (needle.size > LONGEST_SHORT) {
        const char *found = memmem(bytes.at, bytes.size, needle.at, needle.size);
        return found ? (size_t)(found - bytes.at) : bytes.size;
    }
    size_t last = needle.size - 1;
    size_t places = bytes.size - last;
    for (size_t at = 0; at < places; at++) {
        /* The last block overlaps the one before. If it has a match, each place is tried. */
        for (size_t skip = sizeof(block); skip == sizeof(block) && places >= sizeof(block);) {
            size_t start = at + sizeof(block) <= places ? at : places - sizeof(block);
            skip = block_first_true(
                (block_at(bytes.at + start) == (unsigned char)needle.at[0]) &
                (block_at(bytes.at + start + last) == (unsigned char)needle.at[last]));
            at = start + skip > at ? start + skip : at;
            if (at == places)
                return bytes.size;
        }
        if (bytes.at[at] == needle.at[0] && bytes.at[at + last] == needle.at[last] &&
            memcmp(bytes.at + at, needle.at, last) == 0)
            return at;
    }
    return bytes.size;
}

struct bytes bytes_after_last(struct bytes bytes, char c)
{
    size_t index = bytes_last_index(bytes, c);
    return index < bytes.size ? bytes_skip(bytes, index + 1) : bytes;
}

struct bytes bytes_before_group(struct bytes bytes, char open, char close)
{
    size_t depth = 0;
    for (size_t at = bytes.size; at > 1 && (depth || bytes.at[at - 1] == close); at--) {
        depth += bytes.at[at - 1] == close;
        if (bytes.at[at - 1] == open && --depth == 0)
            return bytes_take(bytes, at - 1);
    }
    return bytes;
}

struct bytes bytes_split(struct bytes *rest, char separator)
{
    struct bytes first = bytes_before(*rest, separator);
    *rest = bytes_skip(*rest, first.size + 1);
    return first;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

struct bytes bytes_trim(struct bytes bytes)
{
    while (bytes.size && is_space(bytes.at[0]))
        bytes = bytes_skip(bytes, 1);
    while (bytes.size && is_space(bytes.at[bytes.size - 1]))
        bytes.size--;
    return bytes;
}

int bytes_compare(struct bytes a, struct bytes b)
{
    size_t common = a.size < b.size ? a.size : b.size;
    int order = common ? memcmp(a.at, b.at, common) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool bytes_is_any_case(struct bytes bytes, const char *string)
{
    return bytes.size == strlen(string) &&
           (bytes.size == 0 || strncasecmp(bytes.at, string, bytes.size) == 0);
}

size_t bytes_digits(struct bytes bytes)
{
    size_t count = 0;
    while (is_digit(bytes_peek(bytes, count)))
        count++;
    return count;
}

size_t bytes_hex_digits(struct bytes bytes)
{
    size_t count = 0;
    while (isxdigit((unsigned char)bytes_peek(bytes, count)))
        count++;
    return count;
}

bool bytes_match_any(struct bytes bytes, const char *const *patterns)
{
    for (; *patterns; patterns++) {
        if (**patterns == '*' && bytes_has_suffix(bytes, *patterns + 1))
            return true;
        if (**patterns != bytes_peek(bytes, 0))
            continue;
        struct bytes pattern = bytes_of(*patterns);
        if (bytes_strip_suffix(&pattern, "*") ? bytes_has_prefix_bytes(bytes, pattern)
                                              : bytes_equal(bytes, pattern))
            return true;
    }
    return false;
}

struct bytes bytes_take_last_part(struct bytes *path)
{
    struct bytes part = bytes_after_last(bytes_after_last(*path, '/'), '\\');
    path->size -= part.size + (part.size < path->size);
    return part;
}
