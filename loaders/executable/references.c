#include "loaders/executable/references.h"

#include "loaders/executable/operands.h"
#include "model/base/parallel.h"

/* A branch means nothing unless an object begins where it leads. On x64, a load or store has so
 * many forms that other bytes pass for one now and then. */
enum use { MAY_ACCESS, POINTS, JUMPS, CALLS };

struct reference {
    uint64_t target;
    object_id source;
    enum use use;
};

/* Collects the references that a range of objects make. */
struct scan {
    const struct program *program;
    VECTOR(struct reference) found;
    object_id source;
    bool wants_all; /* but those to methods; and not only those to objects with no owner */
};

static bool is_wanted(const struct scan *scan, uint64_t target)
{
    return scan->wants_all ? !range_has(scan->program->image->managed_code, target)
                           : program_may_lack_owner(scan->program, target);
}

static void note(struct scan *scan, uint64_t target, enum use use)
{
    if (is_wanted(scan, target))
        VECTOR_PUSH(scan->found,
                    (struct reference){.target = target, .source = scan->source, .use = use});
}

/* Whether the four bytes after `at` are a distance, in the code of the object that has them. */
static void try_x64(struct scan *scan, struct span run, size_t at, uint64_t target)
{
    const struct object *object = program_object(scan->program, scan->source);
    uint64_t address = run.address + at;
    while (address >= object->address + object->size) {
        object++;
        scan->source++;
    }
    if (address < object->address || address + sizeof(int32_t) >= object->address + object->size)
        return;
    enum reference_kind kind = x64_operand_after((const uint8_t *)run.contents.at + at,
                                                 (size_t)(address - object->address));
    const uint8_t *byte = (const uint8_t *)run.contents.at + at;
    if (kind == REFERS_TO_CODE)
        note(scan, target, *byte == CALL ? CALLS : JUMPS);
    else if (kind)
        note(scan, target, at >= 2 && is_x64_address(byte) ? POINTS : MAY_ACCESS);
}

typedef uint8_t block __attribute__((vector_size(16)));

/* A bit for each of a block's bytes that a distance below `highest` << 24 may follow. */
static uint64_t sift_x64(const char *at, uint8_t highest)
{
    const uint64_t gather = 0x0102040810204080; /* takes each byte's low bit to the top byte */
    block before;
    block first;
    block top;
    memcpy(&before, at - 1, sizeof before);
    memcpy(&first, at, sizeof first);
    memcpy(&top, at + sizeof(int32_t), sizeof top);
    block fits = (block)(((first | 1) == JUMP) | ((first & MODE) == FROM_HERE) |
                         (((first & 0xf0) == JUMP_IF) & (before == ESCAPE))) &
                 (block)((top <= highest) | (~top <= highest)) & 1;
    uint64_t halves[2];
    memcpy(halves, &fits, sizeof halves);
    return halves[0] * gather >> 56 | halves[1] * gather >> 56 << 8;
}

/* Finds x64 references without decoding instructions. Any four bytes may be a distance, but few
 * lead into the program, and for those the bytes before them say whether they are an operand. */
static void scan_x64(struct scan *scan, struct span run)
{
    enum { STRETCH = 64 };
    const struct program *program = scan->program;
    uint8_t highest = (uint8_t)(program->span >> 24 < 127 ? program->span >> 24 : 127);
    for (size_t start = 0; start < run.contents.size; start += STRETCH) {
        bool is_inside = start && start + STRETCH + sizeof(int32_t) <= run.contents.size;
        uint64_t bits = is_inside ? 0 : UINT64_MAX;
        for (size_t i = 0; is_inside && i < STRETCH; i += sizeof(block))
            bits |= sift_x64(run.contents.at + start + i, highest) << i;
        for (; bits; bits &= bits - 1) {
            size_t at = start + (size_t)__builtin_ctzll(bits);
            struct cursor distance = cursor_at(run.contents, at + 1);
            uint64_t target = span_read_relative(run, &distance) + sizeof(int32_t);
            if (!distance.failed && target - program->start < program->span &&
                is_wanted(scan, target))
                try_x64(scan, run, at, target);
        }
    }
}

/* A C compiler ends a function with a two-byte jump to one that is near enough. */
static void scan_x64_tail_call(struct scan *scan, struct span code)
{
    enum { SHORT_JUMP = 0xeb, REACH = 128 };
    for (size_t at = 0; at + 1 < code.contents.size; at++) {
        if (at == REACH && code.contents.size - REACH > REACH)
            at = code.contents.size - REACH;
        uint64_t target = at + 2 + (uint64_t)(int8_t)code.contents.at[at + 1];
        if ((uint8_t)code.contents.at[at] == SHORT_JUMP && target >= code.contents.size)
            note(scan, code.address + target, JUMPS);
    }
}

/* An address is made in two steps: its page, and then an addition or a load with the rest. */
static void scan_arm64(struct scan *scan, struct span code)
{
    enum { REGISTERS = 32 };
    uint64_t pages[REGISTERS] = {0};
    struct cursor cursor = cursor_at(code.contents, 0);
    for (uint64_t address = code.address; cursor_more(&cursor); address += sizeof(uint32_t)) {
        uint32_t word = cursor_u32(&cursor);
        struct arm64_operand operand = arm64_operand_of(word, address);
        if (operand.kind == REFERS_TO_PAGE)
            pages[word & 31] = operand.target;
        else if (operand.kind)
            note(scan, operand.target,
                 operand.kind != REFERS_TO_CODE ? POINTS
                 : word >> 31                   ? CALLS
                                                : JUMPS);
        struct arm64_based based = arm64_based_of(word);
        if (!based.kind)
            continue;
        if (pages[based.base])
            note(scan, pages[based.base] + based.offset, POINTS);
        bool loads_integer = !(word >> 26 & 1) && word >> 22 & 3;
        if (based.kind == REFERS_TO_ADDRESS || loads_integer)
            pages[word & 31] = 0;
    }
}

/* The compiler's data points to other data by its distance, at any four-byte step. */
static void scan_relative(struct scan *scan, struct span data)
{
    struct cursor cursor = cursor_at(data.contents, 0);
    while (cursor.rest.size >= sizeof(int32_t)) {
        uint64_t target = span_read_relative(data, &cursor);
        if (target - data.address >= data.contents.size + sizeof(int32_t))
            note(scan, target, JUMPS);
    }
}

/* Scans objects that are all in one region. */
static void scan_run(struct scan *scan, object_id first, object_id last)
{
    const struct program *program = scan->program;
    bool is_code = object_region(program, program_object(program, first))->is_code;
    bool is_x64 = program->image->processor == PROCESSOR_X64;
    if (is_code && is_x64) {
        struct object run = *program_object(program, first);
        const struct object *end = program_object(program, last);
        run.size = (uint32_t)(end->address + end->size - run.address);
        scan->source = first;
        scan_x64(scan, object_span(program, &run));
    }
    for (scan->source = first; scan->source <= last; scan->source++) {
        const struct object *object = program_object(program, scan->source);
        if (is_code && !is_x64)
            scan_arm64(scan, object_span(program, object));
        else if (is_code && object->origin >= FROM_LIBRARY)
            scan_x64_tail_call(scan, object_span(program, object));
        else if (!is_code && object->origin == FROM_COMPILER && object->is_type)
            scan_relative(scan, object_span(program, object));
    }
}

/* Scans those of a range of objects whose origin is `lowest` or later. */
static void scan_objects(struct scan *scan, uint32_t start, uint32_t end, enum object_origin lowest)
{
    const struct object *objects = scan->program->objects.at;
    for (uint32_t first = start, last = start; first < end; first = ++last) {
        if (objects[first].origin < lowest)
            continue;
        while (last + 1 < end && objects[last + 1].region == objects[first].region &&
               objects[last + 1].origin >= lowest)
            last++;
        scan_run(scan, (object_id)first, (object_id)last);
    }
}

/* Without relocations, each word of writable data may be a pointer. */
static void scan_pointers(struct scan *scan)
{
    const struct program *program = scan->program;
    const struct image *image = program->image;
    for (uint32_t i = 0; i < image->relocations.count; i++) {
        scan->source = program_find(program, image->relocations.at[i].address);
        note(scan, image->relocations.at[i].target, POINTS);
    }
    for (uint32_t i = 0; image->relocations.count == 0 && i < image->regions.count; i++) {
        const struct region *region = &image->regions.at[i];
        struct span data = {.contents = region_contents(image, region), .address = region->address};
        struct cursor cursor = cursor_at(data.contents, 0);
        while (region->is_writable && cursor_more(&cursor)) {
            uint64_t address = span_address(data, &cursor);
            uint64_t target = program_decode_pointer(program, cursor_u64(&cursor));
            if (target - program->start < program->span) {
                scan->source = program_find(program, address);
                note(scan, target, POINTS);
            }
        }
    }
}

static void add_unnamed(struct program *program, uint64_t address, enum area area)
{
    const struct region *region =
        program_may_split(program, address, area) ? image_region_at(program->image, address) : NULL;
    if (region && region->file_size && program->areas[region - program->image->regions.at] == area)
        program_add(program, (struct object){.address = address,
                                             .owner = NO_ITEM,
                                             .cost = area == AREA_CODE ? COST_CODE : COST_DATA,
                                             .origin = FROM_POINTER});
}

void references_add_unnamed(struct program *program)
{
    for (uint32_t i = 0; i < program->image->unwinding.count; i++)
        add_unnamed(program, program->image->unwinding.at[i].function, AREA_CODE);
    program_settle(program);
    program_index(program);
    struct scan scan = {.program = program, .wants_all = true};
    scan_objects(&scan, 0, program->objects.count, FROM_LIBRARY);
    scan_pointers(&scan);
    for (uint32_t i = 0; i < scan.found.count; i++)
        if (scan.found.at[i].use <= POINTS)
            add_unnamed(program, scan.found.at[i].target, AREA_DATA);
    program_settle(program);
    program_index(program);
    free(scan.found.at);
}

enum { OBJECTS_AT_ONCE = 1 << 12 };

struct visiting {
    const struct program *program;
    struct target_visitor visitor;
};

/* REFERRERS if the reference says nothing of where an object begins: a branch into data is chance,
 * a native function's jump may stay inside it, and any small number in a type passes for a pointer
 * to its neighbours. */
static enum referrer referrer_of(const struct program *program, struct reference reference)
{
    if (reference.source == NO_OBJECT)
        return FROM_DATA;
    const struct object *source = program_object(program, reference.source);
    const struct region *region =
        reference.use > POINTS ? image_region_at(program->image, reference.target) : NULL;
    if (!object_region(program, source)->is_code)
        return reference.use == POINTS                    ? FROM_DATA
               : region == object_region(program, source) ? REFERRERS
                                                          : PERHAPS_FROM_MANAGED;
    if (reference.use > POINTS && !(region && region->is_code))
        return REFERRERS;
    if (source->origin != FROM_COMPILER)
        return reference.use == JUMPS ? REFERRERS : FROM_NATIVE;
    return reference.use == MAY_ACCESS ? PERHAPS_FROM_MANAGED : FROM_MANAGED;
}

static void visit_found(const struct visiting *visiting, struct scan *scan)
{
    for (uint32_t i = 0; i < scan->found.count; i++) {
        enum referrer from = referrer_of(scan->program, scan->found.at[i]);
        if (from != REFERRERS)
            visiting->visitor.visit(visiting->visitor.context, scan->found.at[i].target, from);
    }
    free(scan->found.at);
}

static void visit_range(void *context, uint32_t start, uint32_t end)
{
    const struct visiting *visiting = context;
    struct scan scan = {.program = visiting->program, .wants_all = true};
    scan_objects(&scan, start, end, FROM_COMPILER);
    visit_found(visiting, &scan);
}

void references_visit_targets(const struct program *program, struct target_visitor visitor)
{
    struct visiting visiting = {.program = program, .visitor = visitor};
    parallel_ranges(program->objects.count, OBJECTS_AT_ONCE, visit_range, &visiting);
    struct scan pointers = {.program = program, .wants_all = true};
    scan_pointers(&pointers);
    visit_found(&visiting, &pointers);
}

struct linking {
    const struct program *program;
    struct links_found {
        VECTOR(struct object_link) links;
    } * pieces; /* the last is for pointers */
};

/* Code may name a field of some data, but a hit deep inside a large table is more likely chance. */
static void resolve(struct scan *scan, struct links_found *piece)
{
    enum { FURTHEST_FIELD = 256 };
    for (uint32_t i = 0; i < scan->found.count; i++) {
        struct reference reference = scan->found.at[i];
        object_id id = program_find(scan->program, reference.target);
        const struct object *target = id == NO_OBJECT ? NULL : program_object(scan->program, id);
        if (target && target->owner == NO_ITEM &&
            (target->address == reference.target ||
             (reference.use <= POINTS && reference.target - target->address < FURTHEST_FIELD &&
              !object_region(scan->program, target)->is_code)))
            VECTOR_PUSH(piece->links,
                        (struct object_link){.source = reference.source, .target = id});
    }
    free(scan->found.at);
}

static void link_range(void *context, uint32_t start, uint32_t end)
{
    struct linking *linking = context;
    struct scan scan = {.program = linking->program};
    scan_objects(&scan, start, end, FROM_COMPILER);
    resolve(&scan, &linking->pieces[start / OBJECTS_AT_ONCE]);
}

void references_link(struct program *program)
{
    uint32_t last = program->objects.count / OBJECTS_AT_ONCE + 1;
    struct linking linking = {.program = program,
                              .pieces = memory_zeroed(last + 1, sizeof *linking.pieces)};
    parallel_ranges(program->objects.count, OBJECTS_AT_ONCE, link_range, &linking);
    struct scan pointers = {.program = program};
    scan_pointers(&pointers);
    resolve(&pointers, &linking.pieces[last]);
    for (struct links_found *piece = linking.pieces; piece <= linking.pieces + last; piece++) {
        for (uint32_t i = 0; i < piece->links.count; i++)
            program_link(program, piece->links.at[i].source, piece->links.at[i].target);
        free(piece->links.at);
    }
    free(linking.pieces);
    program_find_users(program);
}
