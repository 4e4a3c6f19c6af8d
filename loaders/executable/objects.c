#include "loaders/executable/objects.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/mstat.h"
#include "loaders/symbols/aot_name.h"
#include "model/base/parallel.h"

enum { RANGE_SIZE = 1 << 13, LOOKAHEAD = 16, WORD = 8 };

struct naming {
    struct program *program;
    uint64_t *keys;   /* by item */
    struct map items; /* by their symbols, and types by their mangled names */
    uint32_t *ranks;  /* by symbol: its place in the order of addresses */
};

static enum cost cost_of(struct bytes name, enum area area, bool is_code)
{
    if (is_code && area == AREA_MANAGED_CODE)
        return bytes_has_prefix(name, "unbox_") ? COST_CODE : COST_PADDING;
    if (is_code)
        return COST_STUBS;
    if (area == AREA_UNWIND)
        return COST_GC_INFO;
    return bytes_has_prefix(name, "__ehinfo_") ? COST_EH_INFO : COST_DATA;
}

static bool is_on_heap(struct bytes name)
{
    return bytes_has_prefix(name, "__Str_") || bytes_has_prefix(name, "__FrozenObj_") ||
           bytes_has_prefix(name, "__RuntimeType_");
}

/* Starts an object, and returns the key that its owner would have, or 0. */
static uint64_t start_object(const struct naming *naming, const struct symbol *symbol,
                             struct object *object)
{
    const struct image *image = naming->program->image;
    const struct region *region = &image->regions.at[symbol->region];
    enum area area = naming->program->areas[symbol->region];
    *object = (struct object){.address = symbol_address(image, symbol),
                              .name = symbol->name,
                              .region = symbol->region,
                              .user = NO_OBJECT};
    struct aot_symbol parts = aot_split_linked(&object->name, image->underscored);
    bool is_managed = area == AREA_MANAGED_CODE || bytes_is(object->name, HEADER_SYMBOL) ||
                      (parts.form > AOT_TYPE && bytes_peek(object->name, 0) == '_');
    object->origin = is_managed ? FROM_COMPILER : FROM_LIBRARY;
    object->is_type = parts.form == AOT_TYPE;
    object->cost = cost_of(object->name, area, region->is_code);
    if (parts.form == AOT_COMPOUND)
        return 0;
    return hash_bytes(is_on_heap(object->name) ? object->name : parts.subject);
}

/* Objects on the heap, and methods' dictionaries, have a word before their symbols. */
static void finish_object(const struct naming *naming, const struct symbol *symbol, uint64_t key,
                          struct object *object)
{
    object->owner = key ? (item_id)map_get(&naming->items, key) : NO_ITEM;
    if (object->owner != NO_ITEM)
        object->origin = FROM_COMPILER;
    object->has_size = object->origin == FROM_LIBRARY && symbol->size && symbol->size < UINT32_MAX;
    object->size = object->has_size ? (uint32_t)symbol->size : 0;
    bool is_methods_dictionary =
        bytes_has_prefix(object->name, "__GenericDict_") &&
        (object->owner == NO_ITEM ||
         build_item(naming->program->build, object->owner)->role != ROLE_TYPE);
    if (symbol->offset >= WORD && (is_methods_dictionary || is_on_heap(object->name)))
        object->address -= WORD;
}

static void rank_symbols(struct naming *naming)
{
    const struct image *image = naming->program->image;
    struct sort_entry *order = image_order_symbols(image);
    naming->ranks = memory_resize(NULL, image->symbols.count, sizeof *naming->ranks);
    for (uint32_t i = 0; i < image->symbols.count; i++)
        naming->ranks[order[i].value] = i;
    free(order);
}

/* Symbols are taken in batches, so that their names and map slots can be prefetched. */
static void name_objects(void *context, uint32_t start, uint32_t end)
{

    const struct naming *naming = context;
    const struct symbol *symbols = naming->program->image->symbols.at;
    struct object *objects = naming->program->objects.at;
    for (; start < end; start += LOOKAHEAD) {
        uint64_t keys[LOOKAHEAD];
        uint32_t stop = end - start < LOOKAHEAD ? end : start + LOOKAHEAD;
        for (uint32_t i = start; i < stop; i++) {
            if (i + LOOKAHEAD < end) {
                bytes_expect(symbols[i + LOOKAHEAD].name);
                __builtin_prefetch(&objects[naming->ranks[i + LOOKAHEAD]].address);
                __builtin_prefetch(&objects[naming->ranks[i + LOOKAHEAD]].origin);
            }
            keys[i - start] = start_object(naming, &symbols[i], &objects[naming->ranks[i]]);
            map_expect(&naming->items, keys[i - start]);
        }
        for (uint32_t i = start; i < stop; i++)
            finish_object(naming, &symbols[i], keys[i - start], &objects[naming->ranks[i]]);
    }
}

/* The linker has symbols that only mark the ends of sections, or its own tables. */
static void drop_markers(struct naming *naming)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < naming->program->objects.count; i++) {
        const struct object *object = &naming->program->objects.at[i];
        const struct region *region = object_region(naming->program, object);
        enum area area = naming->program->areas[object->region];
        if ((object->origin == FROM_COMPILER || area == AREA_CODE || area == AREA_DATA) &&
            object->address - region->address < region->memory_size &&
            region->address < LIMIT_TOTAL_SIZE)
            naming->program->objects.at[kept++] = *object;
    }
    naming->program->objects.count = kept;
}

/* Counts the mstat's methods that have no symbol. Folded methods share an address, so this must
 * run before program_settle keeps one name for each address. */
static struct method_count count_methods(const struct naming *naming)
{
    const struct build *build = naming->program->build;
    struct method_count count = {0};
    bool *is_found = memory_zeroed(build->items.count, sizeof *is_found);
    for (uint32_t i = 0; i < naming->program->objects.count; i++)
        if (naming->program->objects.at[i].owner != NO_ITEM)
            is_found[naming->program->objects.at[i].owner] = true;
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (item->role != ROLE_METHOD || item->size == 0 || !naming->keys[id])
            continue;
        count.listed++;
        count.missing += !is_found[id] && !is_found[map_get(&naming->items, naming->keys[id])];
    }
    free(is_found);
    return count;
}

/* Counts the methods that have fewer bytes up to the next symbol than the mstat gives them. In a
 * matching executable there are none, since that run also has funclets and padding. */
static uint32_t count_short_methods(const struct program *program)
{
    const struct build *build = program->build;
    int64_t *runs = memory_zeroed(build->items.count, sizeof *runs);
    for (object_id id = 0; id < program->objects.count; id++)
        if (program_object(program, id)->cost == COST_PADDING &&
            program_object(program, id)->owner != NO_ITEM)
            runs[program_object(program, id)->owner] += program_object(program, id)->size;
    uint32_t count = 0;
    for (item_id id = 0; id < build->items.count; id++)
        count += runs[id] && runs[id] < item_cost(build, id, ACCOUNTING_INPUT, COST_CODE);
    free(runs);
    return count;
}

/* A linker may add stubs among the methods, but it does not name them as members are. */
static uint32_t count_extra_methods(const struct program *program)
{
    uint32_t count = 0;
    for (object_id id = 0; id < program->objects.count; id++) {
        const struct object *object = program_object(program, id);
        count += object->cost == COST_PADDING && object->owner == NO_ITEM &&
                 bytes_peek(object->name, 0) != '_' && bytes_contain(object->name, "__");
    }
    return count;
}

/* The compiler writes one object file, so in each section all between its first and last symbols is
 * its own, whatever they are called. */
static void find_compilers_runs(struct program *program)
{
    struct object *objects = program->objects.at;
    uint32_t last = UINT32_MAX;
    for (uint32_t i = 0; i < program->objects.count; i++) {
        if (objects[i].origin != FROM_COMPILER)
            continue;
        if (last != UINT32_MAX && objects[last].region == objects[i].region) {
            objects[last].is_open_ended = false;
            while (++last < i)
                if (!objects[last].has_size || object_region(program, &objects[last])->is_code)
                    objects[last].origin = FROM_COMPILER;
        }
        objects[i].is_open_ended = true;
        last = i;
    }
}

/* In an ELF file a library's data has sizes, so a symbol without one only marks a place. */
static void unname_markers(struct program *program)
{
    for (object_id id = 0; !program->image->underscored && id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        if (object->origin == FROM_LIBRARY && !object->has_size &&
            !object_region(program, object)->is_code)
            object->origin = FROM_POINTER;
    }
}

/* A type's description for the GC comes before its symbol. Its record has the size of both. */
static void find_starts_of_types(struct program *program)
{
    struct object *objects = program->objects.at;
    for (uint32_t next = program->objects.count; next-- > 2;) {
        struct object *object = &objects[next - 1];
        if (!object->is_type || object->owner == NO_ITEM || objects[next].region != object->region)
            continue;
        uint64_t size = (uint64_t)build_item(program->build, object->owner)->size;
        uint64_t start = (objects[next].address - size) / WORD * WORD;
        if (start > object[-1].address && start >= object_region(program, object)->address &&
            start < object->address)
            object->address = start;
    }
}

/* The symbols take more memory than the executable does, and few are needed from here on. */
static void release_symbols(struct program *program)
{
    for (object_id id = 0; id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        if (id + LOOKAHEAD < program->objects.count && object[LOOKAHEAD].owner == NO_ITEM)
            bytes_expect(object[LOOKAHEAD].name);
        object->name =
            object->owner == NO_ITEM ? arena_copy(&program->names, object->name) : BYTES("");
    }
    struct image *image = program->image;
    free(image->symbols.at);
    image->symbols.at = NULL;
    image->symbols.count = image->symbols.capacity = 0;
    arena_free(image->names);
}

struct method_count objects_read(struct program *program)
{
    const struct image *image = program->image;
    struct naming naming = {.program = program};
    naming.keys = mstat_index_symbols(program->build, &naming.items);
    rank_symbols(&naming);
    VECTOR_RESERVE(program->objects, image->symbols.count + image->symbols.count / 8);
    program->objects.count = image->symbols.count;
    parallel_ranges(image->symbols.count, RANGE_SIZE, name_objects, &naming);
    free(naming.ranks);
    drop_markers(&naming);
    struct method_count count = count_methods(&naming);
    program_settle(program);
    count.missing += count_short_methods(program);
    count.extra = count_extra_methods(program);
    find_compilers_runs(program);
    unname_markers(program);
    find_starts_of_types(program);
    release_symbols(program);
    free(naming.keys);
    map_free(&naming.items);
    return count;
}

static entity_id find_type(struct build *build, const struct lexicon *lexicon, struct bytes mangled)
{
    struct managed_name name = {0};
    entity_id type = NO_ENTITY;
    if (aot_name_read(lexicon, build, bytes_before(mangled, '<'), &name) && name.types.size &&
        name.assembly.size) {
        name.member.size = name.suffix.size = 0;
        type = managed_name_define(&name, build,
                                   build_assembly(build, NO_ENTITY, text_bytes(&name.assembly), 0));
    }
    managed_name_free(&name);
    return type;
}

void objects_attach(struct program *program, struct ledger *ledger)
{

    struct build *build = program->build;
    struct lexicon *lexicon = lexicon_new(build, MANGLING_AOT);
    struct map types = {0};
    for (object_id id = 0; id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        if (object->owner != NO_ITEM || object->origin != FROM_COMPILER ||
            (object_region(program, object)->file_size == 0 && object->dehydrated == 0))
            continue;
        struct aot_symbol parts = aot_split(object->name);
        if (parts.form != AOT_ATTACHED || !aot_name_is_known(lexicon, parts.subject))
            continue;
        uint64_t key = hash_bytes(bytes_before(parts.subject, '<'));
        entity_id type = (entity_id)map_get(&types, key);
        if (type == NO_ENTITY && (type = find_type(build, lexicon, parts.subject)) != NO_ENTITY)
            map_add(&types, key, type);
        if (type != NO_ENTITY)
            object->owner = ledger_attach(ledger, type, ROLE_MANAGED_DATA, object->name);
    }
    map_free(&types);
    lexicon_free(lexicon);
}
