#include "loaders/pack/pack.h"

#include "loaders/formats/loader.h"
#include "loaders/pack/packing.h"

/* An archive of one such file opens as that file. */
static bool add_alone(struct packing *packing, const struct file *file)
{
    file = file_as_stored(file);
    if (!packing_read(packing, file))
        return false;
    packing_add(packing, strcmp(file->path, "-") == 0 ? "input" : file_name(file).at);
    return true;
}

static bool add_build(struct packing *packing)
{
    const struct build *build = packing->build;
    const struct origin *origin = build->origin;
    const struct input *input = &origin->input;
    if (build->traits & BUILD_MSTAT)
        return pack_mstat_build(packing);
    if (input->graph || input->debug_file || input->assemblies)
        return error_set(packing->error, "only an mstat's companions can be named for a pack; put "
                                         "the others in the build's folder");
    /* A package's sizes depend on how it was compressed. */
    const struct file *package = origin->members.count ? origin->members.at[0]->container : NULL;
    if (package && (build->traits & (BUILD_PACKED | BUILD_PACKAGE) || origin->is_one_binary))
        return origin->folder.size <= strlen(package->path) + 1
                   ? add_alone(packing, package)
                   : error_set(packing->error, "%s is part of a package; pack all of that",
                               build->name);
    if (!origin->file)
        return pack_bundle(packing);
    const struct loader *loader = loader_find(origin->file, packing->error);
    if (loader && (loader->in_bundles || origin->consulted || origin->graphs[0]))
        return error_set(packing->error, "%s is read with the files beside it; pack its folder",
                         build->name);
    return loader && add_alone(packing, origin->file);
}

bool pack_write(const struct build *build, struct text *out, struct error *error)
{
    struct packing packing = {.build = build, .writer = tar_writer_new(out), .error = error};
    bool is_added = add_build(&packing);
    struct error ignored;
    bool is_written = tar_writer_end(packing.writer, is_added ? error : &ignored);
    text_free(&packing.text);
    arena_free(&packing.arena);
    return is_added && is_written;
}
