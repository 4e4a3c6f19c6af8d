#include "loaders/formats/pe_loader.h"

#include "loaders/dotnet/managed_file.h"
#include "loaders/formats/binary_loader.h"
#include "loaders/images/readers.h"

static bool recognises(struct bytes head)
{
    return bytes_has_prefix(head, "MZ") || bytes_has_prefix(head, "WbIL");
}

static bool load_pe(const struct load *load, struct error *error)
{
    return managed_file_is(load->contents) ? managed_file_load(load, error)
                                           : binary_load(load, windows_read, error);
}

const struct loader pe_loader = {
    .recognises = recognises, .load = load_pe, .read_image = windows_read, .in_bundles = true};
