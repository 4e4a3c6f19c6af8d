#include "loaders/symbols/owners.h"

#include "loaders/symbols/apple_symbol.h"
#include "loaders/symbols/native_symbol.h"
#include "loaders/symbols/scheme.h"
#include "model/base/parallel.h"

static const struct scheme *const schemes[] = {&aot_scheme, &mono_scheme};

/* bloaty puts what is not a symbol in brackets. Objective-C's brackets come after a sign. */
static bool has_symbol(const struct item *item)
{
    return item->symbol_size && item->symbol[0] != '[';
}

static struct bytes section_of(const struct build *build, const struct item *item)
{
    entity_id section = build_ancestor(build, item->raw, KIND_SECTION);
    return section == NO_ENTITY ? BYTES("") : entity_text(build_entity(build, section));
}

/* Returns the marker of the Mono image that an item's code lies in, given that of the item before.
 * Where images are linked into one file, only its place says whose code is that LLVM did not
 * compile. A report's rows have no places, and so no marker. */
static struct bytes unit_of(const struct build *build, item_id id, struct bytes before)
{
    const struct item *item = build_item(build, id);
    if (item->offset == NO_OFFSET || item->area != AREA_CODE)
        return (struct bytes){0};
    return bytes_has_suffix(item_symbol(item), "jit_code_start") &&
                   bytes_contain(item_symbol(item), "mono_aot_")
               ? item_symbol(item)
               : before;
}

struct hashing {
    const struct item *items;
    uint64_t *hashes;
};

static void hash_symbols(void *context, uint32_t start, uint32_t end)
{
    const struct hashing *hashing = context;
    for (uint32_t i = start; i < end; i++) {
        if (i + MAP_LOOKAHEAD < end)
            bytes_expect(item_symbol(&hashing->items[i + MAP_LOOKAHEAD]));
        hashing->hashes[i] = hash_bytes(item_symbol(&hashing->items[i]));
    }
}

/* Lists the symbols, and returns each item's index in that list. */
static uint32_t *collect_symbols(struct symbol_set *symbol_set, item_id first)
{
    static const char *const macho_sections[] = {"__TEXT,*", "__DATA,*", NULL};
    static const char *const macho_symbols[] = {
        "_main",       "_S_P_CoreLib_*",   "_mono_aot_*",         "_corlib_*",
        "_mscorlib_*", "_aot_instances_*", "__mh_execute_header", NULL};
    const struct build *build = symbol_set->build;
    uint32_t *indices = memory_none(build->items.count - first, sizeof *indices);
    struct map seen = {0};
    struct bytes unit = {0};
    entity_id last_section = NO_ENTITY;
    enum { RANGE_SIZE = 1 << 14 };
    uint32_t count = build->items.count - first;
    struct hashing hashing = {count ? build_item(build, first) : NULL,
                              memory_resize(NULL, count, sizeof(uint64_t))};
    parallel_ranges(count, RANGE_SIZE, hash_symbols, &hashing);
    map_reserve(&seen, count);
    VECTOR_RESERVE(symbol_set->symbols, count);
    VECTOR_RESERVE(symbol_set->units, count);
    for (item_id id = first; id < build->items.count; id++) {
        if (id + MAP_LOOKAHEAD < build->items.count) {
            __builtin_prefetch(build_item(build, id + MAP_LOOKAHEAD)->symbol);
            map_expect(&seen,
                       hash_join(hashing.hashes[id + MAP_LOOKAHEAD - first], (uintptr_t)unit.at));
        }
        const struct item *item = build_item(build, id);
        /* WebAssembly's data has only segments, to which bloaty may give a function's name. */
        if (!has_symbol(item) || item->area == AREA_SYMBOLS ||
            (item->area == AREA_DATA && bytes_is(section_of(build, item), "Data")))
            continue;
        unit = unit_of(build, id, unit);
        indices[id - first] =
            map_add(&seen, hash_join(hashing.hashes[id - first], (uintptr_t)unit.at),
                    symbol_set->symbols.count);
        if (indices[id - first] < symbol_set->symbols.count)
            continue;
        VECTOR_PUSH(symbol_set->symbols, item_symbol(item));
        VECTOR_PUSH(symbol_set->units, unit);
        entity_id section = build_ancestor(build, item->raw, KIND_SECTION);
        symbol_set->underscored =
            symbol_set->underscored ||
            (section != last_section && bytes_match_any(section_of(build, item), macho_sections)) ||
            bytes_match_any(item_symbol(item), macho_symbols);
        last_section = section;
    }
    free(hashing.hashes);
    map_free(&seen);
    return indices;
}

static const struct scheme *find_scheme(const struct symbol_set *symbol_set)
{
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        for (uint32_t k = 0; k < symbol_set->symbols.count; k++)
            if (bytes_match_any(symbol_set->symbols.at[k], schemes[i]->evidence))
                return schemes[i];
    return NULL;
}

static struct owner find_owner(struct symbol_set *symbol_set, const struct scheme *scheme,
                               struct bytes symbol)
{
    const char *heading = symbol_set->underscored ? apple_symbol_heading(symbol) : NULL;
    struct owner owner = scheme && !heading ? scheme->find_owner(symbol_set, symbol)
                                            : (struct owner){.entity = NO_ENTITY};
    if (owner.entity != NO_ENTITY)
        return owner;
    if (scheme && !heading)
        heading = scheme->runtime;
    entity_id parent =
        heading ? build_group(symbol_set->build, symbol_set->parent, heading) : symbol_set->parent;
    return (struct owner){.entity = native_symbol_define(symbol_set->build, parent, symbol),
                          .role = ROLE_NATIVE,
                          .identity = apple_symbol_identity(symbol)};
}

/* Each share of the symbols but the first defines its owners in a build of its own. Taking those
 * over in order gives the entities that one pass would have made. */
struct owner_search {
    const struct symbol_set *symbol_set;
    const struct scheme *scheme;
    struct owner *owners;
    uint32_t starts[PARALLEL_MOST_WORKERS + 1];
    struct build *builds[PARALLEL_MOST_WORKERS];
};

static void find_share(void *context, size_t share, size_t worker)
{
    (void)worker;
    struct owner_search *search = context;
    uint32_t end = search->starts[share + 1];
    struct symbol_set own = *search->symbol_set;
    if (share) {
        own.build = search->builds[share] = build_new("");
        own.build->renames = search->symbol_set->build->renames;
        own.parent = NO_ENTITY;
    }
    for (uint32_t i = search->starts[share]; i < end; i++) {
        if (i + MAP_LOOKAHEAD < end)
            bytes_expect(own.symbols.at[i + MAP_LOOKAHEAD]);
        own.unit = own.units.at[i];
        search->owners[i] = find_owner(&own, search->scheme, own.symbols.at[i]);
    }
}

/* A symbol's work goes by its length. Returns how many shares there are. */
static size_t cut_shares(struct owner_search *search)
{
    enum { LEAST_SHARE = 1 << 18 };
    const struct symbol_set *symbol_set = search->symbol_set;
    size_t total = 0;
    for (uint32_t i = 0; i < symbol_set->symbols.count; i++)
        total += symbol_set->symbols.at[i].size;
    size_t share_size = total < LEAST_SHARE ? LEAST_SHARE : total / parallel_workers() + 1;
    size_t shares = 1;
    size_t size = 0;
    for (uint32_t i = 0; i < symbol_set->symbols.count; size += symbol_set->symbols.at[i++].size)
        if (size >= shares * share_size)
            search->starts[shares++] = i;
    search->starts[shares] = symbol_set->symbols.count;
    return shares;
}

static struct owner *find_owners(const struct symbol_set *symbol_set, const struct scheme *scheme)
{
    uint32_t count = symbol_set->symbols.count;
    struct owner_search search = {.symbol_set = symbol_set,
                                  .scheme = scheme,
                                  .owners = memory_resize(NULL, count, sizeof(struct owner))};
    size_t shares = cut_shares(&search);
    if (count > symbol_set->build->index.count / 4)
        map_reserve(&symbol_set->build->index, count);
    parallel_for(shares, find_share, &search);
    for (size_t share = 1; share < shares; share++) {
        entity_id *ids =
            build_take_entities(symbol_set->build, symbol_set->parent, search.builds[share]);
        for (uint32_t i = search.starts[share]; i < search.starts[share + 1]; i++)
            search.owners[i].entity = ids[search.owners[i].entity];
        free(ids);
    }
    return search.owners;
}

/* Symbol tables, and bytes that no symbol names, go by their sections. */
static void assign_by_section(const struct symbol_set *symbol_set, struct item *item)
{
    struct build *build = symbol_set->build;
    item->role = item->area == AREA_SYMBOLS ? ROLE_SYMBOL_TABLE : ROLE_UNNAMED;
    struct bytes name = section_of(build, item);
    bool is_others = bytes_has_suffix(item_symbol(item), " Others]") && item->role == ROLE_UNNAMED;
    if (name.size == 0) {
        name = entity_text(build_entity(build, item->raw));
        if (bytes_strip_prefix(&name, "[section "))
            bytes_strip_suffix(&name, "]");
    }
    if (bytes_has_suffix(name, " Others]"))
        name = BYTES("[Others]");
    entity_id group = build_group(build, symbol_set->parent,
                                  is_others ? "Rows cut from the report" : role_name(item->role));
    item->entity = build_intern(build, entity_named(group, KIND_SECTION, name));
    item->flags |= item->role == ROLE_SYMBOL_TABLE && has_symbol(item) ? ITEM_PART : 0;
}

static void assign(struct build *build, struct item *item, const struct owner *owner)
{
    item->entity = owner->entity;
    item->role = owner->role;
    if (owner->is_part || item->area == AREA_UNWIND || item->area == AREA_RELOCATIONS ||
        item->area == AREA_DEBUG)
        item->flags |= ITEM_PART;
    /* Items pair up by their raw rows, so that is where a symbol's identity belongs. */
    struct entity *raw = &build->entities.at[build_ancestor(build, item->raw, KIND_SYMBOL)];
    entity_identify(raw, owner->identity);
}

/* What the bytes of code say about the input. */
struct coverage {
    int64_t code, unnamed_code, managed, guessed;
};

static void report(struct build *build, const struct symbol_set *symbol_set,
                   struct coverage coverage)
{
    static const char guess[] = "Owners are a best guess from the symbols; --assemblies DIR, or "
                                "the mstat beside the input, makes them exact.";
    if (coverage.managed && symbol_set->reference &&
        (!symbol_set->reference->is_exact || coverage.guessed > coverage.managed / 20)) {
        build->traits |= BUILD_GUESSED;
        build_note(build, guess);
    }
    if (symbol_set->has_pieces || coverage.unnamed_code <= coverage.code / 10 * 9)
        return;
    entity_id file = build_ancestor(build, symbol_set->parent, KIND_FILE);
    if (file != NO_ENTITY)
        build->entities.at[file].flags |= ENTITY_STRIPPED;
    else
        build->traits |= BUILD_STRIPPED;
    if (file == NO_ENTITY)
        build_note(build,
                   build->traits & BUILD_REPORT
                       ? "The binary was stripped. For its symbols: bloaty -n 0 --tsv -d "
                         "sections,fullsymbols BINARY --debug-file=BINARY.dbg"
                       : "The binary has no symbols, so only its sections are shown. For ELF and "
                         "Mach-O, put its .dbg or .dSYM beside it, or give --debug-file.");
}

static void assign_all(struct symbol_set *symbol_set, const struct scheme *scheme, item_id first,
                       const uint32_t *indices)
{
    static const char *const unnamed_code[] = {"[section .text]", "[section __managedcode]",
                                               "[__TEXT,__text]", "[section Code]", NULL};
    struct build *build = symbol_set->build;
    struct owner *owners = find_owners(symbol_set, scheme);
    struct coverage coverage = {0};
    for (item_id id = first; id < build->items.count; id++) {
        struct item *item = &build->items.at[id];
        const struct owner *owner =
            indices[id - first] == MAP_NONE ? NULL : &owners[indices[id - first]];
        if (owner)
            assign(build, item, owner);
        else if (symbol_set->symbols.count || symbol_set->has_pieces)
            assign_by_section(symbol_set, item);
        bool is_code = item->area == AREA_CODE || item->area == AREA_MANAGED_CODE ||
                       (item->area == AREA_NONE &&
                        (owner || bytes_match_any(item_symbol(item), unnamed_code)));
        coverage.code += is_code ? item->size : 0;
        coverage.unnamed_code +=
            is_code && !owner && !bytes_has_suffix(item_symbol(item), " Others]") ? item->size : 0;
        coverage.managed += owner && owner->role != ROLE_NATIVE ? item->size : 0;
        coverage.guessed += owner && owner->guessed ? item->size : 0;
    }
    report(build, symbol_set, coverage);
    free(owners);
}

bool owners_assign(const struct load *load, item_id first, bool has_pieces, struct error *error)
{
    struct symbol_set symbol_set = {
        .build = load->build, .parent = load->parent, .has_pieces = has_pieces};

    uint32_t *indices = collect_symbols(&symbol_set, first);
    const struct scheme *scheme = has_pieces ? NULL : find_scheme(&symbol_set);
    if (scheme &&
        (symbol_set.reference = reference_get(load->build, load->file, scheme->mangling, error)))
        scheme->prepare(&symbol_set);
    if (!scheme || symbol_set.reference)
        assign_all(&symbol_set, scheme, first, indices);
    free(indices);
    free(symbol_set.symbols.at);
    free(symbol_set.units.at);
    return !scheme || symbol_set.reference;
}
