#include "loaders/executable/program.h"

bool program_open(struct program *program, struct build *build, struct image *image,
                  struct error *error)
{
    *program = (struct program){.build = build, .image = image};
    for (uint32_t i = 0; i < image->relocations.count; i++)
        map_add(&program->relocations, hash_join(0, image->relocations.at[i].address), i);
    const struct region *code = image_find_region(image, "__TEXT,__text");
    if (code && image_find_region(image, "Chained Fixups"))
        program->chained_base = code->address - code->offset;
    program->areas = memory_resize(NULL, image->regions.count, sizeof *program->areas);
    for (uint32_t i = 0; i < image->regions.count; i++)
        program->areas[i] = region_area(&image->regions.at[i]);
    for (uint32_t i = 0; i < image->regions.count; i++)
        if (program->areas[i] == AREA_DATA &&
            !image_need_part(image, region_contents(image, &image->regions.at[i]), error))
            return false;
    return true;
}

void program_add(struct program *program, struct object object)
{
    const struct region *region = image_region_at(program->image, object.address);
    if (!region || region->address >= LIMIT_TOTAL_SIZE)
        return;
    object.region = (uint32_t)(region - program->image->regions.at);
    object.user = NO_OBJECT;
    VECTOR_PUSH(program->objects, object);
}

static uint32_t precedence(const struct object *object)
{
    if (object->origin == FROM_HEADER)
        return 0;
    if (object->owner != NO_ITEM)
        return 1;
    return object->origin == FROM_POINTER ? 4 : object->has_size ? 2 : 3;
}

/* Merges from the end, so that only the new objects need a second array. */
static void merge(struct program *program)
{
    struct object *objects = program->objects.at;
    uint32_t old = program->settled;
    uint32_t sorted = old ? old : 1;
    while (sorted < program->objects.count &&
           objects[sorted - 1].address <= objects[sorted].address)
        sorted++;
    if (sorted >= program->objects.count)
        return;
    uint32_t count = program->objects.count - sorted;
    struct object *added = memory_copy(objects + sorted, count, sizeof *added);
    struct sort_entry *order = memory_resize(NULL, count, sizeof *order);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct sort_entry){.major = added[i].address, .value = i};
    sort_entries(order, count);
    for (uint32_t to = program->objects.count; count > 0;) {
        if (sorted > 0 && objects[sorted - 1].address > order[count - 1].major)
            objects[--to] = objects[--sorted];
        else
            objects[--to] = added[order[--count].value];
    }
    free(order);
    free(added);
}

/* An object with a size of its own takes no more after it than alignment could explain. */
static void settle_size(const struct program *program, struct object *object, uint64_t next)
{
    enum { WIDEST_ALIGNMENT = 64 };
    const struct region *region = object_region(program, object);
    uint64_t end = region->address + region->memory_size;
    end = next < end ? next : end;
    uint64_t room = end - object->address < UINT32_MAX ? end - object->address : UINT32_MAX;
    uint64_t slack = object->origin == FROM_HEADER ? 0 : WIDEST_ALIGNMENT;
    if (!object->has_size || room < object->size + slack)
        object->size = (uint32_t)room;
}

void program_settle(struct program *program)
{
    merge(program);
    struct object *objects = program->objects.at;
    uint32_t kept = program->objects.count > 0;
    for (uint32_t i = 1; i < program->objects.count; i++) {
        struct object *last = &objects[kept - 1];
        uint64_t distance = objects[i].address - last->address;
        if (distance == 0 && precedence(&objects[i]) < precedence(last)) {
            *last = objects[i];
        } else if (distance >= (last->has_size ? last->size : 1)) {
            settle_size(program, last, objects[i].address);
            objects[kept++] = objects[i];
        }
    }
    if (kept)
        settle_size(program, &objects[kept - 1], UINT64_MAX);
    program->settled = program->objects.count = kept;
}

void program_index(struct program *program)
{
    uint32_t count = program->objects.count;
    const struct object *objects = program->objects.at;
    program->start = count ? objects[0].address : 0;
    program->span =
        count ? objects[count - 1].address + objects[count - 1].size - program->start : 0;
    unsigned shift = 0;
    while (program->span >> shift > 2 * (uint64_t)count + 1)
        shift++;
    program->page_shift = shift;
    size_t page_count = (size_t)(program->span >> shift) + 2;
    free(program->pages);
    free(program->unowned_pages);
    uint32_t *pages = program->pages = memory_none(page_count, sizeof *pages);
    program->unowned_pages = memory_zeroed(page_count, sizeof(bool));
    for (uint32_t id = count; id-- > 0;) {
        uint64_t start = objects[id].address - program->start;
        uint64_t last = (start + objects[id].size - 1) >> shift;
        pages[last] = id;
        for (uint64_t page = start >> shift; objects[id].owner == NO_ITEM && page <= last; page++)
            program->unowned_pages[page] = true;
    }
    for (uint32_t first = count; page_count-- > 0;)
        first = pages[page_count] = pages[page_count] < first ? pages[page_count] : first;
}

void program_free(struct program *program)
{
    free(program->objects.at);
    free(program->native_links.at);
    free(program->other_links.at);
    free(program->areas);
    free((void *)program->filled.contents.at);
    free(program->pages);
    free(program->unowned_pages);
    map_free(&program->relocations);
    arena_free(&program->names);
}

object_id program_find(const struct program *program, uint64_t address)
{
    if (address - program->start >= program->span)
        return NO_OBJECT;
    const uint32_t *page = &program->pages[(address - program->start) >> program->page_shift];
    uint32_t low = page[0];
    uint32_t high = page[1] < program->settled ? page[1] : program->settled - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (program->objects.at[middle].address <= address)
            low = middle;
        else
            high = middle - 1;
    }
    bool is_within = low < program->settled &&
                     address - program->objects.at[low].address < program->objects.at[low].size;
    return is_within ? (object_id)low : NO_OBJECT;
}

item_id program_owner(const struct program *program, uint64_t address)
{
    object_id id = program_find(program, address);
    return id == NO_OBJECT ? NO_ITEM : program_object(program, id)->owner;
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

static bool is_filled(const struct program *program, uint64_t address)
{
    return address - program->filled.address < program->filled.contents.size;
}

struct cursor program_cursor_at(const struct program *program, uint64_t address)
{
    return is_filled(program, address)
               ? cursor_at(program->filled.contents, address - program->filled.address)
               : image_cursor_at(program->image, address);
}

uint64_t program_pointer(const struct program *program, uint64_t address)
{
    uint32_t relocation = map_get(&program->relocations, hash_join(0, address));
    if (relocation != MAP_NONE)
        return program->image->relocations.at[relocation].target;
    struct cursor cursor = program_cursor_at(program, address);
    uint64_t word = cursor_u64(&cursor);
    return is_filled(program, address) ? word : program_decode_pointer(program, word);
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

/* Gives each linked object its source's holder as its user. Links whose source has no holder yet
 * are kept for the next round. Returns false if no link could be followed. */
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

bool program_may_split(const struct program *program, uint64_t address, enum area area)
{
    object_id id = program_find(program, address);
    if (id == NO_OBJECT)
        return true;
    const struct object *object = program_object(program, id);
    bool may_end = object->origin == FROM_POINTER ||
                   (object->origin == FROM_COMPILER && object->is_open_ended) ||
                   (object->origin == FROM_LIBRARY && !object->has_size && area == AREA_CODE);
    return may_end && address > object->address;
}
