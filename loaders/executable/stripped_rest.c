/* What a stripped program's tables do not name is cut into objects at each address that anything
 * refers to. Each will go to its first user. */
#include "loaders/executable/native_format.h"
#include "loaders/executable/references.h"
#include "loaders/executable/stripped.h"

enum { WORD_BITS = 64, LARGEST_CONSTANT = 256 };

/* For each kind of referrer, one bit for each byte of the program's memory. */
struct marks {
    struct address_range memory;
    _Atomic uint64_t *bits[REFERRERS];
};

struct start {
    uint64_t address;
    int vote; /* above 0 if only managed code refers to it, and below if only native code does */
    bool is_doubtful;
};

typedef VECTOR(struct start) starts;

static void mark(void *context, uint64_t target, enum referrer from)
{
    const struct marks *marks = context;
    if (!range_has(marks->memory, target))
        return;
    uint64_t offset = target - marks->memory.start;
    _Atomic uint64_t *word = &marks->bits[from][offset / WORD_BITS];
    uint64_t bit = (uint64_t)1 << offset % WORD_BITS;
    if (!(atomic_load_explicit(word, memory_order_relaxed) & bit))
        atomic_fetch_or_explicit(word, bit, memory_order_relaxed);
}

static starts find_starts(const struct program *program, const addresses *known)
{
    struct marks marks = {
        .memory = {program->start, program->span < LIMIT_FILE_SIZE ? program->span : 0}};
    size_t words = marks.memory.size / WORD_BITS + 1;
    for (enum referrer from = 0; from < REFERRERS; from++)
        marks.bits[from] = memory_zeroed(words, sizeof(uint64_t));
    references_visit_targets(program, (struct target_visitor){.visit = mark, .context = &marks});
    for (uint32_t i = 0; i < known->count; i++)
        mark(&marks, known->at[i], FROM_MANAGED);
    starts found = {0};
    for (size_t word = 0; word < words; word++) {
        uint64_t managed = marks.bits[FROM_MANAGED][word];
        uint64_t native = marks.bits[FROM_NATIVE][word];
        uint64_t sure = managed | native | marks.bits[FROM_DATA][word];
        for (uint64_t left = sure | marks.bits[PERHAPS_FROM_MANAGED][word]; left;
             left &= left - 1) {
            unsigned bit = (unsigned)__builtin_ctzll(left);
            VECTOR_PUSH(found,
                        (struct start){.address = marks.memory.start + word * WORD_BITS + bit,
                                       .vote = (int)(managed >> bit & 1) - (int)(native >> bit & 1),
                                       .is_doubtful = !(sure >> bit & 1)});
        }
    }
    for (enum referrer from = 0; from < REFERRERS; from++)
        free((void *)marks.bits[from]);
    return found;
}

/* The compiler writes one object file, so its data is one run in each section. That is taken to be
 * the run of starts with the highest sum of votes. */
static struct address_range find_compilers_run(const struct start *first, const struct start *end)
{
    struct address_range best = {0};
    int64_t highest = 0;
    int64_t sum = 0;
    for (const struct start *start = first; start < end; start++) {
        first = sum > 0 ? first : start;
        sum = (sum > 0 ? sum : 0) + start->vote;
        if (sum > highest) {
            highest = sum;
            best = (struct address_range){first->address, start->address - first->address + 1};
        }
    }
    return best;
}

/* Outside the compiler's run, a method's reference to data is chance. Inside it, a doubtful one is
 * believed only for something as small as the constants that methods load. */
static void add_region(struct program *program, uint32_t index, const struct start *first,
                       const struct start *end)
{
    bool is_code = program->image->regions.at[index].is_code;
    struct address_range compilers =
        is_code ? (struct address_range){0} : find_compilers_run(first, end);
    for (const struct start *start = first; start < end; start++) {
        bool is_compilers = is_code || range_has(compilers, start->address);
        bool is_small = start + 1 < end && start[1].address - start->address <= LARGEST_CONSTANT;
        if ((start->is_doubtful ? is_compilers && is_small : is_compilers || start->vote <= 0) &&
            !range_has(program->image->managed_code, start->address) &&
            program_may_split(program, start->address, program->areas[index]))
            program_add(
                program,
                (struct object){.address = start->address,
                                .owner = NO_ITEM,
                                .cost = is_code ? COST_STUBS : COST_DATA,
                                .origin = is_compilers && !is_code ? FROM_COMPILER : FROM_POINTER});
    }
}

/* The compiler's stubs lie among the native functions, and neither need have an unwind record. A
 * stub has a few instructions, and goes to its first user. So may a function as short as that. */
static void tell_functions_from_stubs(struct program *program)
{
    enum { LONGEST_STUB = 128 };
    for (object_id id = 0; id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        if (object->origin != FROM_POINTER || !object_region(program, object)->is_code)
            continue;
        bool is_native = object->size > LONGEST_STUB && program->areas[object->region] == AREA_CODE;
        object->origin = is_native ? FROM_LIBRARY : FROM_COMPILER;
        object->name = BYTES(NAMELESS_FUNCTION);
    }
}

/* The last method's exception clauses may be followed by data that nothing points to. They begin
 * with their number. */
static void end_eh_info(const struct program *program)
{
    enum { LONGEST_CLAUSE = 20 };
    for (object_id id = 0; id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        struct cursor clauses = cursor_at(
            object->cost == COST_EH_INFO ? object_span(program, object).contents : BYTES(""), 0);
        uint64_t most = (native_read_number(&clauses) + (uint64_t)1) * LONGEST_CLAUSE;
        if (!clauses.failed && most < object->size)
            object->size = (uint32_t)most;
    }
}

static bool has_objects(const struct program *program, uint32_t region)
{
    return program->areas[region] == AREA_DATA || program->image->regions.at[region].is_code;
}

void stripped_add_rest(struct program *program, const addresses *known)
{
    const struct image *image = program->image;
    for (uint32_t i = 0; i < image->regions.count; i++)
        if (has_objects(program, i))
            program_add(program, (struct object){.address = image->regions.at[i].address,
                                                 .owner = NO_ITEM,
                                                 .cost = COST_DATA,
                                                 .origin = FROM_POINTER});
    program_settle(program);
    program_index(program);
    starts all = find_starts(program, known);
    for (uint32_t first = 0, end = 1; first < all.count; first = end++) {
        const struct region *region = image_region_at(image, all.at[first].address);
        while (region && end < all.count &&
               all.at[end].address - region->address < region->memory_size)
            end++;
        if (region && has_objects(program, (uint32_t)(region - image->regions.at)))
            add_region(program, (uint32_t)(region - image->regions.at), all.at + first,
                       all.at + end);
    }
    free(all.at);
    program_settle(program);
    tell_functions_from_stubs(program);
    end_eh_info(program);
    program_index(program);
}
