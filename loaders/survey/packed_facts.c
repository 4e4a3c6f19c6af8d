/* The facts that a pack keeps of files that it has turned into zeroes. Each is a word, a value and
 * a path, and a NUL ends each of the three. A reader passes over words that it does not know. */
#include "loaders/bytes/stream.h"
#include "loaders/containers/pack_record.h"
#include "loaders/survey/survey.h"
#include "loaders/survey/surveying.h"

static const struct {
    const char *word;
    enum file_fact fact;
} kept_facts[] = {
    {"configured", FILE_IS_CONFIGURED},
    {"documentation", FILE_IS_DOCUMENTATION},
    {"unlisted", FILE_IS_UNLISTED},
};

static void write_fact(struct text *out, const char *word, struct bytes value, struct bytes path)
{
    text_format(out, "%s%c%.*s%c%.*s%c", word, 0, BYTES_PRINT(value), 0, BYTES_PRINT(path), 0);
}

void survey_write_for_pack(const struct build *build, struct text *out)
{
    const struct shipped *shipped = build->shipped;
    struct text size = {0};
    text_add_number(&size, shipped->debug_size);
    write_fact(out, "debug_size", text_bytes(&size), BYTES(""));
    text_free(&size);
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        const struct shipped_file *file = &shipped->files.at[i];
        for (size_t k = 0; k < COUNT_OF(kept_facts); k++)
            if (file->facts & kept_facts[k].fact)
                write_fact(out, kept_facts[k].word, BYTES(""), file->path);
        if (file->twin != NO_FILE)
            write_fact(out, "same_as", shipped->files.at[file->twin].path, file->path);
    }
}

static void read_fact(struct surveying *surveying, struct bytes *rest)
{
    struct bytes word = bytes_split(rest, '\0');
    struct bytes value = bytes_split(rest, '\0');
    uint32_t index = map_get(&surveying->paths, hash_bytes(bytes_split(rest, '\0')));
    uint64_t size = 0;
    if (bytes_is(word, "debug_size") && bytes_to_number(value, &size))
        surveying->shipped->debug_size = (int64_t)size;
    if (index == NO_FILE)
        return;
    struct shipped_file *file = &surveying->shipped->files.at[index];
    for (size_t k = 0; k < COUNT_OF(kept_facts); k++)
        file->facts |= bytes_is(word, kept_facts[k].word) ? kept_facts[k].fact : 0;
    if (bytes_is(word, "same_as"))
        file->twin = map_get(&surveying->paths, hash_bytes(value));
}

bool packed_facts_read(struct surveying *surveying, const struct pack_record *pack)
{
    struct error ignored;
    struct bytes rest;
    const struct file *const *list =
        file_list_find(pack->stand_ins, arena_format(&surveying->arena, "%.*s" SURVEY_IN_PACK,
                                                     BYTES_PRINT(pack->root)));
    if (!list || !stream_read_whole(*list, &surveying->arena, &rest, &ignored))
        return false;
    while (rest.size)
        read_fact(surveying, &rest);
    return true;
}
