/* A scanner for the XML that compilers and trimmers write: tags and their attributes. It takes any
 * layout, quoting and comments, ignores text, refuses a DTD, and stops at the root's closing tag.
 * Parts of one file can be scanned at the same time. */
#ifndef LOADERS_BYTES_XML_H
#define LOADERS_BYTES_XML_H

#include "loaders/bytes/file.h"
#include "model/base/progress.h"

enum { XML_MOST_ATTRIBUTES = 32 };

/* An opening tag. Values are as they stand in the file: see xml_decode. */
struct xml_tag {
    struct bytes name;
    bool is_empty; /* it closes itself */
    uint32_t count;
    struct {
        struct bytes name, value;
    } attributes[XML_MOST_ATTRIBUTES];
};

typedef bool xml_reader(void *context, const struct xml_tag *tag, struct error *error);

/* Reads whole tags from `at`, which is at a `<`, for as long as they have a shape that it knows and
 * begin before `limit`. Returns where it stopped. The text goes on to `end`, and then has sixteen
 * NULs. */
typedef const char *xml_shortcut(void *context, const char *at, const char *limit, const char *end);

/* Reads the markup whose `<` lies from `start` up to `end`. A `start` above 0 needs a file that can
 * seek, and may fall inside a comment; it did if `first` is not the `next` of the part before. */
struct xml_scan {
    const struct file *file;
    const char *root;
    int64_t start, end;
    xml_reader *reader;
    xml_shortcut *shortcut; /* optional */
    void *context;
    struct progress *progress;

    int64_t first, next; /* the offsets of its first markup, and of the markup after its last */
    bool closed;         /* it met the root's closing tag */
};

bool xml_scan(struct xml_scan *scan, struct error *error);

/* Writes a value's text, which is never longer than `raw`. */
bool xml_decode(struct bytes raw, char *out, size_t *size, struct error *error);

/* Its `at` is NULL if the tag has no such attribute. */
static inline struct bytes xml_attribute(const struct xml_tag *tag, struct bytes name)
{
    for (uint32_t i = 0; i < tag->count; i++)
        if (tag->attributes[i].name.size == name.size &&
            memcmp(tag->attributes[i].name.at, name.at, name.size) == 0)
            return tag->attributes[i].value;
    return (struct bytes){0};
}

#endif
