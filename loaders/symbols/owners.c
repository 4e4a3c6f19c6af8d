#include "loaders/symbols/owners.h"

#include "loaders/symbols/scheme.h"

static const struct scheme *const schemes[] = {&aot_scheme, &mono_scheme};

/* bloaty puts what is not a symbol in brackets. Objective-C's brackets come after a sign. */
static bool has_symbol(const struct item *item)
{
    return item->symbol_size && item->symbol[0] != '[';
}

static struct bytes section_of(const struct build *build, const struct item *item)
{
    entity_id section = build_ancestor(build, item->place, KIND_SECTION);
    return section == NO_ENTITY ? BYTES("") : entity_text(build_entity(build, section));
}

/* Lists the symbols, and returns each item's index in that list. */
static uint32_t *take_census(struct census *census, item_id first)
{
    static const char *const macho_sections[] = {"__TEXT,*", "__DATA,*", NULL};
    static const char *const macho_symbols[] = {
        "_main", "_S_P_CoreLib_*", "_mono_aot_*", "_corlib_System_*", "__mh_execute_header", NULL};
    const struct build *build = census->build;
    uint32_t *indices = memory_none(build->items.count - first, sizeof *indices);
    struct map seen = {0};
    for (item_id id = first; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        /* WebAssembly's data has only segments, to which bloaty may give a function's name. */
        if (!has_symbol(item) || item->area == AREA_SYMBOLS ||
            (item->area == AREA_DATA && bytes_is(section_of(build, item), "Data")))
            continue;
        indices[id - first] = map_add(&seen, hash_bytes(item_symbol(item)), census->symbols.count);
        if (indices[id - first] < census->symbols.count)
            continue;
        VECTOR_PUSH(census->symbols, item_symbol(item));
        census->underscored = census->underscored ||
                              bytes_fit(section_of(build, item), macho_sections) ||
                              bytes_fit(item_symbol(item), macho_symbols);
    }
    map_free(&seen);
    return indices;
}

static const struct scheme *find_scheme(const struct census *census)
{
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        for (uint32_t k = 0; k < census->symbols.count; k++)
            if (bytes_fit(census->symbols.at[k], schemes[i]->evidence))
                return schemes[i];
    return NULL;
}

static struct owner find_owner(struct census *census, const struct scheme *scheme,
                               struct bytes symbol)
{
    struct owner owner =
        scheme ? scheme->find_owner(census, symbol) : (struct owner){.entity = NO_ENTITY};
    if (owner.entity != NO_ENTITY)
        return owner;
    entity_id parent =
        scheme ? build_group(census->build, census->parent, scheme->runtime) : census->parent;
    return (struct owner){.entity = native_symbol_place(census->build, parent, symbol),
                          .role = ROLE_NATIVE,
                          .identity = identity_of_text(symbol)};
}

/* Symbol tables, and bytes that no symbol names, go by their sections. */
static void assign_by_section(const struct census *census, struct item *item)
{
    struct build *build = census->build;
    item->role = item->area == AREA_SYMBOLS ? ROLE_SYMBOL_TABLE : ROLE_UNNAMED;
    struct bytes name = section_of(build, item);
    bool is_others = bytes_end(item_symbol(item), " Others]") && item->role == ROLE_UNNAMED;
    if (name.size == 0) {
        name = entity_text(build_entity(build, item->place));
        if (bytes_eat(&name, "[section "))
            bytes_eat_end(&name, "]");
    }
    if (bytes_end(name, " Others]"))
        name = BYTES("[Others]");
    entity_id group = build_group(build, census->parent,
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
    /* Items pair up by their places, so that is where a symbol's identity belongs. */
    struct entity *place = &build->entities.at[build_ancestor(build, item->place, KIND_SYMBOL)];
    entity_identify(place, owner->identity);
}

/* What the bytes of code say about the input. */
struct coverage {
    int64_t code, unnamed_code, managed, guessed;
};

static void report(struct build *build, const struct census *census, struct coverage coverage)
{
    static const char guess[] = "Owners are a best guess from the symbols; --assemblies DIR, or "
                                "the mstat beside the input, makes them exact.";
    if (coverage.managed &&
        (!census->reference->is_exact || coverage.guessed > coverage.managed / 20)) {
        build->traits |= BUILD_GUESSED;
        build_note(build, guess);
    }
    if (coverage.unnamed_code > coverage.code / 10 * 9 && census->parent == NO_ENTITY)
        build_note(build,
                   build->traits & BUILD_REPORT
                       ? "The binary was stripped. For its symbols: bloaty -n 0 --tsv -d "
                         "sections,fullsymbols BINARY --debug-file=BINARY.dbg"
                       : "The binary has no symbols, so only its sections are shown. For ELF and "
                         "Mach-O, put its .dbg or .dSYM beside it, or give --debug-file.");
}

static void assign_all(struct census *census, const struct scheme *scheme, item_id first,
                       const uint32_t *indices)
{
    static const char *const unnamed_code[] = {"[section .text]", "[section __managedcode]",
                                               "[__TEXT,__text]", "[section Code]", NULL};
    struct build *build = census->build;
    struct owner *owners = memory_resize(NULL, census->symbols.count, sizeof *owners);
    for (uint32_t i = 0; i < census->symbols.count; i++)
        owners[i] = find_owner(census, scheme, census->symbols.at[i]);
    struct coverage coverage = {0};
    for (item_id id = first; id < build->items.count; id++) {
        struct item *item = &build->items.at[id];
        const struct owner *owner =
            indices[id - first] == MAP_NONE ? NULL : &owners[indices[id - first]];
        if (owner)
            assign(build, item, owner);
        else if (census->symbols.count)
            assign_by_section(census, item);
        bool is_code =
            item->area == AREA_CODE || item->area == AREA_MANAGED_CODE ||
            (item->area == AREA_NONE && (owner || bytes_fit(item_symbol(item), unnamed_code)));
        coverage.code += is_code ? item->size : 0;
        coverage.unnamed_code +=
            is_code && !owner && !bytes_end(item_symbol(item), " Others]") ? item->size : 0;
        coverage.managed += owner && owner->role != ROLE_NATIVE ? item->size : 0;
        coverage.guessed += owner && owner->guessed ? item->size : 0;
    }
    report(build, census, coverage);
    free(owners);
}

bool owners_assign(const struct load *load, item_id first, struct error *error)
{
    struct census census = {.build = load->build, .parent = load->parent};
    if (load->build->origin->names_only)
        return true;
    uint32_t *indices = take_census(&census, first);
    const struct scheme *scheme = find_scheme(&census);
    if (scheme &&
        (census.reference = reference_get(load->build, load->file, scheme->mangling, error)))
        scheme->prepare(&census);
    if (!scheme || census.reference)
        assign_all(&census, scheme, first, indices);
    free(indices);
    free(census.symbols.at);
    return !scheme || census.reference;
}
