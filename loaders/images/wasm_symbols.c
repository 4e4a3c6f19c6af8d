#include "loaders/images/wasm_symbols.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "model/base/limits.h"

static uint64_t key_of(struct bytes stem, struct arena *arena)
{
    return identity_of_file(bytes_of(arena_format(arena, "%.*s.wasm", BYTES_PRINT(stem)))).key;
}

/* Finds dotnet.native.js.symbols beside dotnet.native.wasm. The two may have different content
 * hashes in their names. */
static const struct file *find_symbols(const struct file *module, struct arena *arena)
{
    struct bytes name = container_plain_name(module);
    file_list neighbours =
        bytes_strip_suffix(&name, ".wasm") ? container_neighbours(module, arena) : (file_list){0};
    for (uint32_t i = 0; i < neighbours.count; i++) {
        struct bytes stem = container_plain_name(neighbours.at[i]);
        if (bytes_strip_suffix(&stem, ".js.symbols") && key_of(stem, arena) == key_of(name, arena))
            return file_follow(neighbours.at[i], arena);
    }
    return NULL;
}

/* Some versions of the toolchain write a space or a bracket as \20 or \28. */
static struct bytes unescaped(struct bytes name, struct arena *arena)
{
    if (!bytes_has(name, '\\'))
        return name;
    char *plain = arena_room(arena, name.size);
    size_t size = 0;
    for (size_t at = 0; at < name.size; at++) {
        plain[size++] = name.at[at];
        if (name.at[at] == '\\' && bytes_hex_digits(bytes_take(bytes_skip(name, at + 1), 2)) == 2) {
            plain[size - 1] =
                (char)strtoul((char[]){name.at[at + 1], name.at[at + 2], '\0'}, NULL, 16);
            at += 2;
        }
    }
    return (struct bytes){plain, size};
}

/* Each line is INDEX:NAME, and there is one for every function. */
static bool read_lines(struct image *image, struct bytes text, uint64_t imported)
{
    uint64_t expected = 0;
    char ending = bytes_has(text, '\n') ? '\n' : '\r';
    while (text.size) {
        struct bytes line = bytes_trim(bytes_split(&text, ending));
        uint64_t index = 0;
        if (line.size == 0)
            continue;
        if (!bytes_to_number(bytes_split(&line, ':'), &index) || index != expected++)
            return false;
        if (index - imported < image->symbols.count)
            image->symbols.at[index - imported].name =
                unescaped(bytes_take(line, LIMIT_NAME_SIZE), image->names);
    }
    return expected == imported + image->symbols.count;
}

void wasm_symbols_read(struct image *image, uint64_t imported)
{
    struct build *build = image->load->build;
    const struct file *file = find_symbols(image->load->file, build->arena);
    if (!file)
        return;
    origin_consult(build, file);
    struct error problem;
    struct bytes text;
    const struct file *unpacked = container_unpack(file, build->arena, &problem);
    if (unpacked && stream_read_whole(unpacked, image->names, &text, &problem) &&
        (encoding_decode(&text, image->names, &problem) || error_within(&problem, file->path)) &&
        (read_lines(image, text, imported) ||
         error_set(&problem,
                   "%s does not have a line for each function of the module: it is damaged, or "
                   "from another build",
                   file->path)))
        return;
    image->symbols.count = 0;
    build_note_loss(build, "Not used: %s.", problem.message);
}
