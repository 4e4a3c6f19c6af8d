#include "loaders/executable/program.h"

#include "model/base/sort.h"

bool program_open(struct program *program, struct build *build, const struct image *image,
                  struct error *error)
{
    *program = (struct program){.build = build, .image = image};
    for (uint32_t i = 0; i < image->relocations.count; i++)
        map_add(&program->relocations, hash_join(0, image->relocations.at[i].address), i);
    const struct region *code = image_find_region(image, "__TEXT,__text");
    if (code && image_find_region(image, "Chained Fixups"))
        program->chained_base = code->address - code->offset;
    for (uint32_t i = 0; i < image->regions.count; i++)
        if (region_area(&image->regions.at[i]) == AREA_DATA &&
            !image_need_part(image, region_contents(image, &image->regions.at[i]), error))
            return false;
    return true;
}

static uint32_t precedence(const struct object *object)
{
    if (object->origin == FROM_HEADER)
        return 0;
    if (object->owner != NO_ITEM)
        return 1;
    return object->origin == FROM_POINTER ? 4 : object->has_size ? 2 : 3;
}

static bool comes_before(const struct object *object, struct sort_entry other)
{
    return object->address < other.major ||
           (object->address == other.major && precedence(object) <= other.minor);
}

/* Merges from the end, so that the objects need no second array. */
static void merge(struct program *program, const struct object *added, uint32_t count)
{
    struct sort_entry *order = memory_resize(NULL, count, sizeof *order);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct sort_entry){added[i].address, precedence(&added[i]), i};
    sort_entries(order, count);
    VECTOR_RESERVE(program->objects, count + count / 8);
    struct object *objects = program->objects.at;
    uint32_t old = program->objects.count;
    program->objects.count += count;
    for (uint32_t to = program->objects.count; count > 0;) {
        if (old > 0 && !comes_before(&objects[old - 1], order[count - 1]))
            objects[--to] = objects[--old];
        else
            objects[--to] = added[order[--count].value];
    }
    free(order);
}

static void drop_covered(struct program *program)
{
    uint32_t kept = 0;
    uint64_t free_from = 0;
    for (object_id id = 0; id < program->objects.count; id++) {
        const struct object *object = program_object(program, id);
        if (object->address < free_from)
            continue;
        free_from = object->address + (object->has_size ? object->size : 1);
        if (kept++ != id)
            program->objects.at[kept - 1] = *object;
    }
    program->objects.count = kept;
}

/* An object with a size of its own takes no more after it than alignment could explain. */
static void settle_sizes(struct program *program)
{
    enum { WIDEST_ALIGNMENT = 64 };
    for (object_id id = 0; id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        const struct region *region = object_region(program, object);
        uint64_t end = region->address + region->memory_size;
        if (id + 1 < program->objects.count && object[1].address < end)
            end = object[1].address;
        uint64_t room = end - object->address < UINT32_MAX ? end - object->address : UINT32_MAX;
        uint64_t slack = object->origin == FROM_HEADER ? 0 : WIDEST_ALIGNMENT;
        if (!object->has_size || room < object->size + slack)
            object->size = (uint32_t)room;
    }
}

static void index_pages(struct program *program)
{
    uint32_t count = program->objects.count;
    const struct object *objects = program->objects.at;
    program->start = count ? objects[0].address : 0;
    program->span =
        count ? objects[count - 1].address + objects[count - 1].size - program->start : 0;
    for (program->page_shift = 0; program->span >> program->page_shift > 2 * (uint64_t)count + 1;)
        program->page_shift++;
    uint64_t pages = (program->span >> program->page_shift) + 2;
    program->pages = memory_resize(program->pages, pages, sizeof *program->pages);
    uint32_t next = 0;
    for (uint64_t page = 0; page < pages; page++) {
        while (next < count && objects[next].address - program->start + objects[next].size <=
                                   page << program->page_shift)
            next++;
        program->pages[page] = next;
    }
}

void program_add(struct program *program, const struct object *objects, uint32_t count)
{
    if (count == 0)
        return;
    merge(program, objects, count);
    drop_covered(program);
    settle_sizes(program);
    index_pages(program);
}

void program_free(struct program *program)
{
    free(program->objects.at);
    free(program->native_links.at);
    free(program->other_links.at);
    free(program->pages);
    map_free(&program->relocations);
}

object_id program_find(const struct program *program, uint64_t address)
{
    if (address - program->start >= program->span)
        return NO_OBJECT;
    const uint32_t *page = &program->pages[(address - program->start) >> program->page_shift];
    uint32_t low = page[0];
    uint32_t high = page[1] < program->objects.count ? page[1] : program->objects.count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (program->objects.at[middle].address <= address)
            low = middle;
        else
            high = middle - 1;
    }
    bool is_within = low < program->objects.count &&
                     address - program->objects.at[low].address < program->objects.at[low].size;
    return is_within ? (object_id)low : NO_OBJECT;
}

item_id program_owner(const struct program *program, uint64_t address)
{
    object_id id = program_find(program, address);
    return id == NO_OBJECT ? NO_ITEM : program_object(program, id)->owner;
}

const struct region *program_region(const struct program *program, uint64_t address)
{
    for (uint32_t i = 0; i < program->image->regions.count; i++) {
        const struct region *region = &program->image->regions.at[i];
        if (region->address && address - region->address < region->memory_size)
            return region;
    }
    return NULL;
}

struct cursor program_read(const struct program *program, uint64_t address)
{
    const struct region *region = program_region(program, address);
    if (!region)
        return (struct cursor){.rest = BYTES(""), .failed = true};
    return cursor_at(region_contents(program->image, region), address - region->address);
}

/* In Mach-O's chained fixups the low 36 bits are the target, or its distance from the image. */
uint64_t program_decode_pointer(const struct program *program, uint64_t word)
{
    enum { TARGET_BITS = 36 };
    if (!program->image->underscored)
        return word;
    uint64_t target = word & (((uint64_t)1 << TARGET_BITS) - 1);
    return target < program->chained_base ? program->chained_base + target : target;
}

uint64_t program_pointer(const struct program *program, uint64_t address)
{
    uint32_t relocation = map_get(&program->relocations, hash_join(0, address));
    if (relocation != MAP_NONE)
        return program->image->relocations.at[relocation].target;
    struct cursor word = program_read(program, address);
    return program_decode_pointer(program, cursor_u64(&word));
}

void program_link(struct program *program, object_id source, object_id target)
{
    if (source == NO_OBJECT || target == NO_OBJECT || source == target)
        return;
    struct object *object = program_object(program, target);
    if (object->origin == FROM_POINTER && program_object(program, source)->origin == FROM_COMPILER)
        return;
    struct object_link link = {.source = source, .target = target};
    if (object->origin == FROM_LIBRARY)
        VECTOR_PUSH(program->native_links, link);
    else if (object->owner == NO_ITEM)
        VECTOR_PUSH(program->other_links, link);
}

/* A function with no symbol is part of its first user, so its other users need that one. */
static void share(struct program *program, struct object *object, object_id holder)
{
    object->is_shared = true;
    if (object->origin == FROM_POINTER && object_region(program, object)->is_code &&
        program_object(program, object->user)->origin == FROM_LIBRARY)
        program_link(program, holder, object->user);
}

/* Follows the links from objects that have a holder, and keeps the rest. False if there were none.
 */
static bool follow_links(struct program *program)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < program->other_links.count; i++) {
        struct object_link link = program->other_links.at[i];
        object_id holder = program_holder(program, link.source);
        struct object *target = program_object(program, link.target);
        if (holder == NO_OBJECT)
            program->other_links.at[kept++] = link;
        else if (target->owner == NO_ITEM && target->user == NO_OBJECT)
            target->user = holder;
        else if (target->owner == NO_ITEM && target->user != holder)
            share(program, target, holder);
    }
    bool followed = kept < program->other_links.count;
    program->other_links.count = kept;
    return followed;
}

static void follow_all_links(struct program *program)
{
    enum { LONGEST_CHAIN = 1000 };
    for (int steps = 0; steps < LONGEST_CHAIN && follow_links(program);)
        steps++;
}

static void join_neighbour(struct program *program, object_id id, object_id neighbour)
{
    struct object *object = program_object(program, id);
    if (object->origin == FROM_POINTER && object->user == NO_OBJECT &&
        object_region(program, object)->is_code &&
        program_object(program, neighbour)->origin >= FROM_LIBRARY &&
        program_object(program, neighbour)->region == object->region)
        object->user = program_holder(program, neighbour);
}

/* A linker keeps each object file together, and a file's static functions tend to come first. So
 * code that nothing was seen to call goes with the code after it, or else with that before. */
void program_find_users(struct program *program)
{
    follow_all_links(program);
    for (uint32_t id = program->objects.count; id > 1; id--)
        join_neighbour(program, (object_id)(id - 2), (object_id)(id - 1));
    for (uint32_t id = 1; id < program->objects.count; id++)
        join_neighbour(program, (object_id)id, (object_id)(id - 1));
    follow_all_links(program);
}
