#include "loaders/layers/executable.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/container.h"
#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/mstat.h"
#include "loaders/executable/by_owners.h"
#include "loaders/executable/by_sections.h"
#include "loaders/executable/twins.h"
#include "loaders/formats/loader.h"
#include "loaders/images/image_note.h"
#include "loaders/images/readers.h"

#include <inttypes.h>

static const char *why_no_owners(struct build *build, const struct image *image)
{
    if (image->processor == PROCESSOR_OTHER)
        return arena_format(
            build->arena,
            "Tables and native code have no owners in %s: those are found for x64 and arm64.",
            build->name);
    return arena_format(build->arena,
                        "Tables and native code have no owners: %s has no symbols, and its unwind "
                        "tables do not fit the mstat's methods. Keep its .dbg or .dSYM beside the "
                        "executable, or give --debug-file.",
                        build->name);
}

/* A blob's size as the mstat gives it, before anything was split off; 0 if it has none. */
static int64_t blob_size(const struct build *build, const char *name)
{
    item_id blob = mstat_find_blob(build, bytes_of(name));
    int64_t size = blob == NO_ITEM ? 0 : build_item(build, blob)->size;
    for (item_id id = 0;
         blob != NO_ITEM && build_item(build, blob)->flags & ITEM_SPLIT && id < build->items.count;
         id++)
        size += build_item(build, id)->whole == blob ? build_item(build, id)->size : 0;
    return size;
}

/* The compiler wrote each table's size to both files, and any change to a program changes some. */
static bool tables_match(const struct program *program, struct runtime_tables *tables,
                         struct error *error)
{
    const char *path = program->image->load->file->path;
    if (!runtime_tables_read(program, tables))
        return !blob_size(program->build, "ReadyToRunHeader") ||
               error_set(error, "%s is not the mstat's executable: it is not a Native AOT program",
                         path);
    for (const struct table_kind *kind = table_kinds; kind->name; kind++) {
        int64_t listed = blob_size(program->build, kind->name);
        bool differs = kind->differs_from_blob ? tables->sizes[kind->id] == 0
                                               : (uint64_t)listed != tables->sizes[kind->id];
        if (listed && differs)
            return error_set(error,
                             "%s is from another build: its %s has %" PRIu64
                             " bytes, and the mstat's has %" PRId64,
                             path, kind->name, tables->sizes[kind->id], listed);
    }
    return true;
}

static bool account_for(struct program *program, struct error *error)
{
    struct build *build = program->build;
    const struct image *image = program->image;
    struct runtime_tables tables;
    build->identify_symbol = identity_of_symbol;
    if (!tables_match(program, &tables, error))
        return false;
    if (!by_sections_fits(build, image))
        return error_set(error, "%s is from another build: its sections do not fit the mstat",
                         image->load->file->path);
    if (image->processor != PROCESSOR_OTHER && !by_owners_add(program, &tables, error))
        return false;
    if (!build->costs || build->traits & BUILD_FROM_TABLES) {
        build->costs_problem = build->costs
                                   ? arena_format(build->arena,
                                                  "Tables and native code have no owners, since %s "
                                                  "has no symbols and the other build has.",
                                                  build->name)
                                   : why_no_owners(build, image);
        build->traits |=
            image->processor == PROCESSOR_OTHER || strcmp(image->format, FORMAT_PE) == 0
                ? 0
                : BUILD_LOST_SYMBOLS;
    }
    by_sections_add(build, image);
    build->binary_size = (int64_t)image->contents.size;
    build->platform = image_platform(image);
    return true;
}

/* If the load has contents, they are one slice of a universal binary. If not, the file is read. */
static bool add_image(const struct load *load, image_reader *reader, struct error *error)
{
    struct image image = {.contents = load->contents, .load = load, .wants_details = true};
    struct program program = {0};
    struct arena names = {0};
    image.names = &names;
    bool added = (load->contents.at || image_open(&image, load->file, error)) &&
                 (image_read(&image, reader, error) || error_within(error, load->file->path)) &&
                 program_open(&program, load->build, &image, error) && account_for(&program, error);
    if (added && image.processor != PROCESSOR_OTHER)
        image_note_add(&(struct load){.build = load->build,
                                      .file = load->file,
                                      .contents.size = image.contents.size,
                                      .start = load->start,
                                      .parent = NO_ENTITY},
                       reader, 0);
    program_free(&program);
    image_free(&image);
    arena_free(&names);
    return added;
}

/* An mstat is of one processor, so its executable is the slice that fits it. */
static bool add_slice(struct load load, struct error *error)
{
    struct arena arena = {0};
    struct bytes contents;
    struct slice slices[MOST_SLICES];
    bool was_read = stream_read_whole(load.file, &arena, &contents, error);
    uint32_t count = was_read ? universal_slices(contents, slices) : 0;
    was_read = was_read && (universal_check(contents, slices, count, error) ||
                            error_within(error, load.file->path));
    bool added = false;
    const char *processor = load.build->origin->processor;
    uint32_t notes = load.build->notes.count;
    uint32_t losses = load.build->losses.count;
    for (uint32_t i = 0; was_read && !added && i < count; i++) {
        if (processor && strcmp(universal_slice_name(slices[i], &arena), processor) != 0)
            continue;
        /* The symbols that were found are rightly of another build than any other slice. */
        load.build->notes.count = notes;
        load.build->losses.count = losses;
        load.contents = slices[i].contents.rest;
        load.start = (size_t)slices[i].offset;
        added = add_image(&load, macho_read, error);
        if (added)
            load.build->origin->processor = universal_slice_name(slices[i], load.build->arena);
    }
    arena_free(&arena);
    return added;
}

bool executable_add(struct build *build, const struct file *file, struct error *error)
{
    struct load load = {
        .build = build, .file = container_unpack(file, build->arena, error), .parent = NO_ENTITY};
    char buffer[HEAD_SIZE];
    struct bytes head;
    if (!load.file || !stream_head(load.file, buffer, sizeof buffer, &head, error))
        return false;
    if (universal_recognises(head))
        return add_slice(load, error);
    const struct loader *loader = loader_find(load.file, error);
    return loader && loader->read_image
               ? add_image(&load, loader->read_image, error)
               : error_set(error, "%s is not an ELF, PE or Mach-O binary", file->path);
}

bool executable_add_twins(struct build *build, const struct file *file, struct error *error)
{
    struct arena arena = {0};
    struct bytes contents;
    file = container_unpack(file, &arena, error);
    bool was_read = file && stream_read_whole(file, &arena, &contents, error);
    if (was_read)
        twins_find(build, contents);
    arena_free(&arena);
    return was_read;
}
