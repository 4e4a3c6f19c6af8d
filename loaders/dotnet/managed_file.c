#include "loaders/dotnet/managed_file.h"

#include "loaders/dotnet/assembly.h"
#include "loaders/dotnet/mstat.h"
#include "loaders/images/readers.h"

static struct bytes find_webcil(struct bytes contents)
{
    if (wasm_recognises(contents))
        return wasm_find_webcil(contents);
    return bytes_has_prefix(contents, "WbIL") ? contents : BYTES("");
}

bool managed_file_read_pe(struct bytes contents, struct pe *pe, struct error *error)
{
    struct bytes webcil = find_webcil(contents);
    return webcil.size ? pe_read_webcil(webcil, pe, error) : pe_read(contents, pe, error);
}

bool managed_file_is(struct bytes contents)
{
    struct pe pe;
    struct error ignored;
    return find_webcil(contents).size ||
           (bytes_has_prefix(contents, "MZ") && pe_read(contents, &pe, &ignored) &&
            pe.directories[DIRECTORY_CLI].size);
}

bool managed_file_load(const struct load *load, const struct module **read, struct error *error)
{
    struct pe *pe = arena_zeroed(load->build->arena, 1, sizeof *pe);
    struct metadata *metadata = arena_zeroed(load->build->arena, 1, sizeof *metadata);
    if (!managed_file_read_pe(load->contents, pe, error) || !metadata_read(pe, metadata, error))
        return false;
    if (load->parent == NO_ENTITY && mstat_is(metadata))
        return mstat_load(load->build, metadata, error);
    if (load->parent == NO_ENTITY && bytes_contain(file_name(load->file), ".mstat"))
        return error_set(
            error, "it lacks the Types, Methods and Blobs streams of an mstat; publish again");
    struct module *module = arena_zeroed(load->build->arena, 1, sizeof *module);
    if (!assembly_load(load, metadata, module, error))
        return false;
    if (load->build->origin) {
        module->next = load->build->origin->modules;
        load->build->origin->modules = module;
    }
    *read = module;
    return true;
}
