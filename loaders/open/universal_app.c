#include "loaders/open/universal_app.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/universal.h"
#include "loaders/input/load.h"
#include "loaders/open/project_paths.h"

static const struct processor_folder {
    const char *ending; /* of the mstat's folder, from within the runtime identifier on */
    const char *slice;
} processors[] = {{.ending = "-arm64/native/", .slice = "arm64"},
                  {.ending = "-x64/native/", .slice = "x86_64"}};

static bool has_both_slices(const struct file *executable, struct arena *arena)
{
    char buffer[HEAD_SIZE];
    struct bytes head;
    struct error ignored;
    struct slice slices[MOST_SLICES];
    executable = container_unpack(executable, arena, &ignored);
    if (!executable || !stream_head(executable, buffer, sizeof buffer, &head, &ignored) ||
        universal_slices(head, slices) != COUNT_OF(processors))
        return false;
    size_t first = strcmp(universal_slice_name(slices[0], arena), processors[0].slice) != 0;
    return strcmp(universal_slice_name(slices[first], arena), processors[0].slice) == 0 &&
           strcmp(universal_slice_name(slices[1 - first], arena), processors[1].slice) == 0;
}

static bool are_same(const struct file *one, const struct file *other, struct arena *arena)
{
    return strcmp(file_whole_path(one, arena), file_whole_path(other, arena)) == 0;
}

/* The other processor may have been built again since, for an app of its own. */
static bool has_another_executable(const struct origin *origin, const struct file *mstat,
                                   struct arena *arena)
{
    const struct file *executable =
        origin->input.binary ? NULL : executable_find(mstat, mstat_program_name(mstat), arena);
    return executable && !are_same(executable, origin->binary, arena);
}

void universal_app_find(struct origin *origin, struct arena *arena)
{
    struct bytes name = mstat_program_name(origin->file);
    struct bytes folder = file_parent(bytes_of(file_whole_path(origin->file, arena)));
    size_t own = 0;
    while (own < COUNT_OF(processors) && !bytes_strip_suffix(&folder, processors[own].ending))
        own++;
    if (own == COUNT_OF(processors) || !origin->binary)
        return;
    const struct processor_folder *other = &processors[1 - own];
    struct bytes stem = bytes_of(
        arena_format(arena, "%.*s%s%.*s", BYTES_PRINT(folder), other->ending, BYTES_PRINT(name)));
    const struct file *mstat = companion_find_beside(origin->file, stem, ".mstat", arena);
    if (mstat && has_another_executable(origin, mstat, arena))
        return;
    mstat = mstat ? mstat : companion_find_beside(origin->file, stem, OTHER_MSTAT_ENDING, arena);
    if (!mstat || !has_both_slices(origin->binary, arena))
        return;
    origin->processor = processors[own].slice;
    origin->other = (struct other_slice){.mstat = mstat, .processor = other->slice};
}

void universal_app_drop_others(file_list *mstats, struct arena *arena)
{
    for (uint32_t i = 0; i + 1 < mstats->count; i++) {
        const struct file *mstat = mstats->at[i];
        struct origin origin = {.file = mstat,
                                .binary = executable_find(mstat, mstat_program_name(mstat), arena)};
        universal_app_find(&origin, arena);
        if (!origin.other.mstat)
            continue;
        uint32_t kept = i + 1;
        for (uint32_t later = kept; later < mstats->count; later++)
            if (!are_same(mstats->at[later], origin.other.mstat, arena))
                mstats->at[kept++] = mstats->at[later];
        mstats->count = kept;
    }
}
