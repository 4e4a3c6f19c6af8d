#include "loaders/images/image.h"

#include "loaders/bytes/stream.h"
#include "loaders/images/sections.h"
#include "model/base/limits.h"

#include <sys/mman.h>

enum area region_area(const struct region *region)
{
    enum area area = section_area(region->name);
    return region->is_code && area == AREA_DATA ? AREA_CODE : area;
}

static void unmap(void *room)
{
    const struct bytes *mapped = room;
    munmap((void *)mapped->at, mapped->size);
}

/* Zeroes that take no memory until they are written, as those from the heap would. Its size is in
 * whole huge pages, so that the system aligns it to one. */
static char *sparse_room(struct arena *arena, size_t size)
{
    enum { HUGE_PAGE = 2 << 20, SMALL = 4 * HUGE_PAGE, LARGE = 16 * HUGE_PAGE };
    size = (size / HUGE_PAGE + 1) * HUGE_PAGE;
    char *room = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (room == MAP_FAILED)
        memory_exhausted();
    /* Those would be mostly rounding in a small file, and mostly what is never read in a large one.
     */
    if (size > SMALL && size <= LARGE)
        memory_expect_use(room, size);
    struct bytes *mapped = arena_zeroed(arena, 1, sizeof *mapped);
    *mapped = (struct bytes){room, size};
    arena_hold(arena, unmap, mapped);
    return room;
}

bool image_open(struct image *image, const struct file *file, struct error *error)
{
    enum { HEADERS = 1 << 16 };
    if (file->container || file->contents.at)
        return stream_read_whole(file, &image->arena, &image->contents, error);
    size_t size = (size_t)file->size;
    image->contents = (struct bytes){sparse_room(&image->arena, size), size};

    image->unread = stream_open(file, error);
    return image->unread && image_need(image, 0, HEADERS, error);
}

bool image_need(const struct image *image, uint64_t offset, uint64_t size, struct error *error)
{
    struct bytes part = bytes_take(bytes_skip(image->contents, offset), size);
    if (!image->unread || part.size == 0)
        return true;
    memory_expect_use((char *)part.at, part.size);
    return stream_seek(image->unread, (int64_t)offset, error) &&
           stream_read(image->unread, (char *)part.at, part.size, error) >= 0;
}

bool image_need_part(const struct image *image, struct bytes part, struct error *error)
{
    return part.size == 0 ||
           image_need(image, (uint64_t)(part.at - image->contents.at), part.size, error);
}

struct platform image_platform(const struct image *image)
{
    static const char *const names[] = {[PROCESSOR_X64] = "x64", [PROCESSOR_ARM64] = "arm64"};
    return (struct platform){.format = image->format, .processor = names[image->processor]};
}

struct bytes region_contents(const struct image *image, const struct region *region)
{
    return bytes_take(bytes_take(bytes_skip(image->contents, region->offset), region->file_size),
                      region->memory_size);
}

const struct region *image_region_at(const struct image *image, uint64_t address)
{
    for (uint32_t i = 0; i < image->regions.count; i++) {
        const struct region *region = &image->regions.at[i];
        if ((region->address || region->is_code) && address - region->address < region->memory_size)
            return region;
    }
    return NULL;
}

const struct region *image_region_in_file(const struct image *image, uint64_t offset)
{
    for (uint32_t i = 0; i < image->regions.count; i++) {
        const struct region *region = &image->regions.at[i];
        if (region->memory_size && offset - region->offset < region->file_size)
            return region;
    }
    return NULL;
}

struct cursor image_cursor_at(const struct image *image, uint64_t address)
{
    const struct region *region = image_region_at(image, address);
    if (!region)
        return (struct cursor){.rest = BYTES(""), .failed = true};
    return cursor_at(region_contents(image, region), address - region->address);
}

struct sort_entry *image_order_symbols(const struct image *image)
{
    struct sort_entry *order = memory_resize(NULL, image->symbols.count, sizeof *order);
    for (uint32_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        order[i] =
            (struct sort_entry){.major = (uint64_t)symbol->region << 32 | symbol->offset >> 32,
                                .minor = (uint32_t)symbol->offset,
                                .value = i};
    }
    sort_entries(order, image->symbols.count);
    return order;
}

const struct region *image_find_region(const struct image *image, const char *name)
{
    for (uint32_t i = 0; i < image->regions.count; i++)
        if (bytes_has_suffix(image->regions.at[i].name, name))
            return &image->regions.at[i];
    return NULL;
}

/* Returns how much of the file the regions cover then. As in bloaty, the few bytes that align a
 * section count with the one before it. */
static uint64_t lay_end_to_end(struct image *image, const struct sort_entry *order, uint32_t count)
{
    enum { ALIGNMENT = 16 };
    uint64_t covered = 0;
    uint64_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct region *region = &image->regions.at[order[i].value];
        uint64_t own_end = region->offset + region->file_size;
        if (i + 1 < count && order[i + 1].major - own_end < ALIGNMENT)
            own_end = order[i + 1].major;
        uint64_t start = region->offset > end ? region->offset : end;
        end = own_end > end ? own_end : end;
        region->file_size = end - start;
        covered += region->file_size;
    }
    return covered;
}

bool image_read(struct image *image, image_reader *reader, struct error *error)
{
    if (!reader(image, error))
        return false;
    const struct region *managed = image_find_region(image, "__managedcode");
    if (managed)
        image->managed_code = (struct address_range){managed->address, managed->memory_size};
    VECTOR(struct sort_entry) order = {0};
    uint64_t memory = 0;
    bool fits = true;
    for (uint32_t i = 0; fits && i < image->regions.count; i++) {
        const struct region *region = &image->regions.at[i];
        fits = region->memory_size <= LIMIT_TOTAL_SIZE - memory &&
               (region->file_size == 0 ||
                !cursor_within(image->contents, region->offset, region->file_size).failed);
        memory += region->memory_size;
        if (region->file_size)
            VECTOR_PUSH(order, (struct sort_entry){region->offset, 0, i});
    }
    sort_entries(order.at, order.count);
    uint64_t covered = fits ? lay_end_to_end(image, order.at, order.count) : 0;
    free(order.at);
    VECTOR_PUSH(image->regions, (struct region){.name = BYTES("[Padding]"),
                                                .file_size = image->contents.size - covered});
    return fits ||
           error_set(error, "the file is cut short or damaged: a section lies beyond its end");
}

void image_free(struct image *image)
{
    free(image->regions.at);
    free(image->symbols.at);
    free(image->relocations.at);
    free(image->unwinding.at);
    free(image->segments.at);
    stream_close(image->unread);
    arena_free(&image->arena);
}
