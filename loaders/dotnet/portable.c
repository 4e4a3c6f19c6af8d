#include "loaders/dotnet/portable.h"

#include "loaders/dotnet/assembly.h"
#include "loaders/dotnet/mstat.h"
#include "loaders/native/native.h"

static bool recognises(struct bytes head)
{
    return bytes_start(head, "MZ") || bytes_start(head, "WbIL");
}

static bool load_portable(const struct load *load, struct error *error)
{
    if (bytes_start(load->contents, "WbIL"))
        return assembly_load_webcil(load, load->contents, error);
    struct pe *pe = arena_zeroed(load->build->arena, 1, sizeof *pe);
    struct metadata *metadata = arena_zeroed(load->build->arena, 1, sizeof *metadata);
    if (!pe_read(load->contents, pe, error))
        return false;
    if (pe->directories[DIRECTORY_CLI].size == 0)
        return image_load(load, windows_read, error);
    if (!metadata_read(pe, metadata, error))
        return false;
    if (load->parent == NO_ENTITY && mstat_is(metadata))
        return mstat_load(load->build, metadata, error);
    if (load->parent == NO_ENTITY && bytes_contain(file_name(load->file), ".mstat"))
        return error_set(
            error, "it lacks the Types, Methods and Blobs streams of an mstat; publish again");
    return assembly_load(load, metadata, error);
}

const struct loader portable_loader = {
    .format = "PE", .recognises = recognises, .load = load_portable, .in_bundles = true};
