#include "loaders/formats/pe_loader.h"

#include "loaders/dotnet/managed_file.h"
#include "loaders/formats/binary_loader.h"
#include "loaders/images/readers.h"
#include "loaders/precompiled/ready_to_run.h"

static bool recognises(struct bytes head)
{
    return bytes_has_prefix(head, "MZ") || bytes_has_prefix(head, "WbIL");
}

static bool load_pe(const struct load *load, struct error *error)
{
    if (!managed_file_is(load->contents))
        return binary_load(load, windows_read, error);
    item_id first = (item_id)load->build->items.count;
    const struct module *module = NULL;
    return managed_file_load(load, &module, error) &&
           (!module || ready_to_run_split(load, module, first, error));
}

const struct loader pe_loader = {
    .recognises = recognises, .load = load_pe, .read_image = windows_read, .in_bundles = true};
