#include "loaders/code/stripped_methods.h"

#include "loaders/images/unwind.h"
#include "model/build/measure.h"

uint64_t *stripped_methods_place(struct image *image, const struct build *build)
{
    const struct region *code = image_find_region(image, "__managedcode");
    unwind_read(image, NULL);
    VECTOR(struct sort_entry) starts = {0};
    for (uint32_t i = 0; code && i < image->unwinding.count; i++)
        if (image->unwinding.at[i].function - code->address < code->memory_size)
            VECTOR_PUSH(starts, (struct sort_entry){.major = image->unwinding.at[i].function});
    sort_entries(starts.at, starts.count);
    uint64_t *addresses = memory_zeroed(build->items.count, sizeof *addresses);
    uint32_t next = 0;
    bool fits = starts.count > 0;
    for (item_id id = 0; fits && id < build->items.count; id++) {
        uint64_t size = (uint64_t)item_cost(build, id, ACCOUNTING_INPUT, COST_CODE);
        if (size == 0 || !(fits = next < starts.count))
            continue;
        addresses[id] = starts.at[next].major;
        /* Its funclets have unwind data of their own. */
        while (next < starts.count && starts.at[next].major < addresses[id] + size)
            next++;
    }
    free(starts.at);
    if (fits && next == starts.count)
        return addresses;
    free(addresses);
    return NULL;
}
