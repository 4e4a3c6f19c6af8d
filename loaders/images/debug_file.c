#include "loaders/images/debug_file.h"

#include "loaders/containers/target.h"

/* A .dSYM is a folder, with the symbols in Contents/Resources/DWARF. */
static const struct file *find_named(struct target target, struct error *error)
{
    for (uint32_t i = 0; !target.file && i < target.files.count; i++)
        if (bytes_contain(target_relative(&target, i), "DWARF/"))
            target.file = target.files.at[i];
    if (!target.file)
        error_format(error, "--debug-file %s is neither a file nor a .dSYM", target.name);
    return target.file;
}

bool debug_file_read(struct image *binary, const char *const *paths, debug_reader *reader,
                     const void *format, struct error *error)
{
    const struct load *load = binary->load;
    struct build *build = load->build;
    const char *named = build->origin->input.debug_file;
    const struct file *file = named ? find_named(build->origin->debug_file, error) : NULL;
    for (; !named && !file && *paths; paths++)
        file = file_near(load->file, arena_copy(build->arena, bytes_of(*paths)).at, build->arena);
    if (!file)
        return !named;
    struct debug_file debug = {.name = file->path};
    origin_consult(build, file);
    bool is_read = image_open(&debug.image, file, error) && reader(binary, format, &debug, error);
    arena_absorb(binary->names, &debug.image.arena);
    image_free(&debug.image);
    return is_read;
}

bool debug_file_judge(const struct image *binary, const struct debug_file *debug, bool matches,
                      struct error *error)
{
    struct build *build = binary->load->build;
    const char *name = debug->name;
    build->origin->used_debug_file |= matches;
    if (matches)
        return true;
    if (build->origin->input.debug_file && !(build->traits & BUILD_BUNDLE))
        return error_set(error, "the debug file %s is from another build, or damaged", name);
    if (build->origin->input.debug_file)
        return true;
    build_note_loss(build, "Not used: %s is from another build, or damaged.", name);
    build->traits |= build->traits & BUILD_BUNDLE ? BUILD_PARTLY_READ : 0;
    return true;
}
