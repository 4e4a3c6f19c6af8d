#include "loaders/bytes/xml.h"

#include "loaders/bytes/readahead.h"
#include "model/base/block.h"
#include "model/base/limits.h"

#include <inttypes.h>

/* Small enough to stay in the processor's cache between being read and being scanned. */
enum { CHUNK = 1 << 17, LONGEST_MARKUP = 8 * LIMIT_NAME_SIZE };

enum markup { MARKUP_OPEN, MARKUP_CLOSE, MARKUP_OTHER, MARKUP_UNFINISHED, MARKUP_BAD, MARKUP_DTD };
enum { SPACE = 1, ENDS_NAME = 2 };

static const uint8_t classes[256] = {
    [' '] = SPACE | ENDS_NAME,  ['\t'] = SPACE | ENDS_NAME, ['\r'] = SPACE | ENDS_NAME,
    ['\n'] = SPACE | ENDS_NAME, ['\0'] = ENDS_NAME,         ['='] = ENDS_NAME,
    ['/'] = ENDS_NAME,          ['>'] = ENDS_NAME,          ['<'] = ENDS_NAME,
    ['"'] = ENDS_NAME,          ['\''] = ENDS_NAME,
};

/* The text that has been read ends in a NUL, which stops these two. */
static const char *skip_space(const char *at)
{
    while (classes[(unsigned char)*at] & SPACE)
        at++;
    return at;
}

static struct bytes name_at(const char *at)
{
    const char *end = at;
    while (!(classes[(unsigned char)*end] & ENDS_NAME))
        end++;
    return (struct bytes){at, (size_t)(end - at)};
}

/* The next `c` before `end`, or NULL. The text has a block of NULs after its end. */
static const char *find(const char *at, const char *end, char c)
{
    size_t index = block_first_true(block_at(at) == (unsigned char)c);
    if (index < sizeof(block))
        return at + index;
    return memchr(at, c, (size_t)(end - at));
}

static enum markup read_tag(const char **position, const char *end, struct xml_tag *tag)
{
    const char *at = *position + 1;
    bool closes = *at == '/';
    tag->name = name_at(at + closes);
    tag->count = 0;
    for (at = skip_space(tag->name.at + tag->name.size); *at != '>' && *at != '/';
         at = skip_space(at + 1)) {
        struct bytes name = name_at(at);
        at = skip_space(at + name.size);
        bool has_value = *at == '=';
        at = skip_space(at + has_value);
        if (at == end)
            return MARKUP_UNFINISHED;
        if (!has_value || name.size == 0 || (*at != '"' && *at != '\'') ||
            tag->count == XML_MOST_ATTRIBUTES)
            return MARKUP_BAD;
        const char *value = at + 1;
        at = find(value, end, *at);
        if (!at)
            return MARKUP_UNFINISHED;
        tag->attributes[tag->count].name = name;
        tag->attributes[tag->count++].value = (struct bytes){value, (size_t)(at - value)};
    }
    tag->is_empty = *at == '/';
    at += tag->is_empty;
    if (*at != '>' || tag->name.size == 0)
        return at == end ? MARKUP_UNFINISHED : MARKUP_BAD;
    *position = at + 1;
    return closes ? MARKUP_CLOSE : MARKUP_OPEN;
}

static enum markup read_markup(const char **position, const char *end, struct xml_tag *tag)
{
    static const char *const others[][2] = {{"<!--", "-->"}, {"<?", "?>"}, {"<![CDATA[", "]]>"}};
    if ((*position)[1] != '!' && (*position)[1] != '?')
        return read_tag(position, end, tag);
    struct bytes rest = {*position, (size_t)(end - *position)};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (!bytes_strip_prefix(&rest, others[i][0]))
            continue;
        size_t size = bytes_find(rest, bytes_of(others[i][1]));
        if (size == rest.size)
            return MARKUP_UNFINISHED;
        *position = rest.at + size + strlen(others[i][1]);
        return MARKUP_OTHER;
    }
    return rest.size < strlen("<![CDATA[") ? MARKUP_UNFINISHED : MARKUP_DTD;
}

struct window {
    char *text;
    size_t size, capacity;
    int64_t offset; /* of `text` in the file */
};

static bool fail_at(const struct xml_scan *scan, int64_t offset, struct error *error)
{
    return error_set(error, "%s, at byte %" PRId64 ": %s", scan->file->path, offset,
                     error->message);
}

/* Reads the whole markup in the window, and drops it. */
static bool scan_window(struct xml_scan *scan, struct window *window, struct error *error)
{
    const char *end = window->text + window->size;
    const char *at = window->text;
    struct xml_tag tag;
    while (!scan->closed && (at = find(at, end, '<'))) {
        int64_t offset = window->offset + (at - window->text);
        scan->first = scan->first < 0 ? offset : scan->first;
        if (offset >= scan->end) {
            scan->next = offset;
            break;
        }
        const char *limit = scan->end - offset < end - at ? at + (scan->end - offset) : end;
        const char *next = scan->shortcut ? scan->shortcut(scan->context, at, limit, end) : at;
        if (next != at) {
            at = next;
            continue;
        }
        enum markup markup = read_markup(&at, end, &tag);
        if (markup == MARKUP_UNFINISHED)
            break;
        if (markup == MARKUP_BAD || markup == MARKUP_DTD)
            error_format(error, markup == MARKUP_DTD
                                    ? "it has a DTD, which no compiler writes and whybig refuses"
                                    : "the XML is damaged");
        if (markup >= MARKUP_BAD ||
            (markup == MARKUP_OPEN && !scan->reader(scan->context, &tag, error)))
            return fail_at(scan, offset, error);
        bool ends_element = markup == MARKUP_CLOSE || (markup == MARKUP_OPEN && tag.is_empty);
        scan->closed =
            ends_element && tag.name.at[0] == scan->root[0] && bytes_is(tag.name, scan->root);
    }
    size_t used = at ? (size_t)(at - window->text) : window->size;
    memmove(window->text, window->text + used, window->size - used);
    window->size -= used;
    window->offset += (int64_t)used;
    return true;
}

bool xml_scan(struct xml_scan *scan, struct error *error)
{
    struct readahead *input = readahead_open(scan->file, scan->start, error);
    if (!input)
        return false;
    struct window window = {.offset = scan->start};
    scan->first = scan->next = -1;
    scan->closed = false;
    bool scanned = true;
    for (int64_t got = 1; scanned && got > 0 && !scan->closed && scan->next < 0;) {
        size_t wanted = window.size > CHUNK ? window.size : CHUNK;
        if (window.size + wanted + sizeof(block) > window.capacity)
            window.text =
                memory_resize(window.text, window.capacity = 2 * wanted + sizeof(block), 1);
        got = readahead_read(input, window.text + window.size, wanted, error);
        window.size += got > 0 ? (size_t)got : 0;
        memset(window.text + window.size, 0, sizeof(block));
        scanned = got >= 0 && scan_window(scan, &window, error);
        if (scanned && window.size > LONGEST_MARKUP && !scan->closed)
            scanned =
                error_set(error, "%s has a tag that never ends, or is beyond the limit of 8 MiB",
                          scan->file->path);
        if (scanned && !progress_advance(scan->progress, (uint64_t)got))
            scanned = error_set(error, "reading %s was cancelled", scan->file->path);
    }
    readahead_close(input);
    free(window.text);
    return scanned;
}

static size_t write_utf8(uint32_t code, char *out)
{
    static const uint8_t marks[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(marks[size] | code);
    return size;
}

/* The character that the reference at the start of `raw` stands for, or 0. */
static uint32_t read_reference(struct bytes *raw)
{
    static const struct {
        const char *name;
        char character;
    } names[] = {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (bytes_peek(*raw, 1) == names[i].name[1] && bytes_strip_prefix(raw, names[i].name))
            return (uint32_t)names[i].character;
    bool hex = bytes_strip_prefix(raw, "&#x");
    size_t digits = hex                             ? bytes_hex_digits(*raw)
                    : bytes_strip_prefix(raw, "&#") ? bytes_digits(*raw)
                                                    : 0;
    if (digits == 0 || bytes_peek(*raw, digits) != ';')
        return 0;
    unsigned long code = strtoul(raw->at, NULL, hex ? 16 : 10);
    *raw = bytes_skip(*raw, digits + 1);
    return code <= 0x10ffff ? (uint32_t)code : 0;
}

/* Copies up to the first reference or control character, and returns how far that is. It may write
 * further, but not beyond the size of `raw`. */
static size_t copy_plain(struct bytes raw, char *out)
{
    size_t at = 0;
    while (at < raw.size && raw.size >= sizeof(block)) {
        /* The last block overlaps the one before. */
        at = at + sizeof(block) <= raw.size ? at : raw.size - sizeof(block);
        block bytes = block_at(raw.at + at);
        size_t plain = block_first_true((bytes == '&') | (bytes < ' '));
        memcpy(out + at, &bytes, sizeof bytes);
        at += plain;
        if (plain < sizeof(block))
            return at;
    }
    for (; at < raw.size && raw.at[at] != '&' && (unsigned char)raw.at[at] >= ' '; at++)
        out[at] = raw.at[at];
    return at;
}

bool xml_decode(struct bytes raw, char *out, size_t *size, struct error *error)
{
    char *start = out;
    while (raw.size) {
        size_t plain = copy_plain(raw, out);
        out += plain;
        raw = bytes_skip(raw, plain);
        if (raw.size == 0)
            break;
        if (raw.at[0] == '&') {
            uint32_t code = read_reference(&raw);
            if (code == 0)
                return error_set(error, "the XML has an & that begins no known reference");
            out += write_utf8(code, out);
        } else {
            *out++ = (char)(classes[(unsigned char)raw.at[0]] & SPACE ? ' ' : raw.at[0]);
            raw = bytes_skip(raw, bytes_has_prefix(raw, "\r\n") ? 2 : 1);
        }
    }
    *size = (size_t)(out - start);
    return *size <= LIMIT_NAME_SIZE || error_set(error, "a name is beyond the limit of 1 MiB");
}
