#include "loaders/layers/executable.h"

#include "loaders/containers/container.h"
#include "loaders/executable/by_owners.h"
#include "loaders/executable/by_sections.h"
#include "loaders/formats/loader.h"

static bool read_image(struct image *image, struct error *error)
{
    const struct file *file = image->load->file;
    const struct loader *loader = loader_find(file, error);
    if (!loader || !loader->read_image)
        return error_set(error, "%s is not an ELF, PE or single-processor Mach-O binary",
                         file->path);
    return image_open(image, file, error) &&
           (image_read(image, loader->read_image, error) || error_within(error, file->path));
}

static const char *why_no_owners(struct build *build, const struct image *image)
{
    if (image->processor == PROCESSOR_OTHER)
        return arena_format(build->arena,
                            "Tables and native code have no owners in %s: those are found in ELF "
                            "and Mach-O files for x64 and arm64.",
                            build->name);
    return arena_format(
        build->arena,
        "Tables and native code have no owners: %s has no symbols. Keep its .dbg or "
        ".dSYM beside the executable, or give --debug-file.",
        build->name);
}

static bool account_for(struct build *build, const struct image *image, struct error *error)
{
    if (!by_sections_fits(build, image))
        return error_set(error, "%s is from another build: its sections do not fit the mstat",
                         image->load->file->path);
    if (!by_owners_is_possible(build, image))
        build->costs_problem = why_no_owners(build, image);
    else if (!by_owners_add(build, image, error))
        return false;
    by_sections_add(build, image);
    build->binary_size = (int64_t)image->contents.size;
    return true;
}

bool executable_add(struct build *build, const struct file *file, struct error *error)
{
    struct load load = {.build = build, .parent = NO_ENTITY};
    struct image image = {.load = &load, .wants_details = true};
    image.names = &image.arena;
    load.file = container_unpack(file, build->arena, error);
    bool added = load.file && read_image(&image, error) && account_for(build, &image, error);
    image_free(&image);
    return added;
}
