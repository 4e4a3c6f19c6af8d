#include "loaders/executable/by_owners.h"

#include "loaders/executable/libraries.h"
#include "loaders/executable/objects.h"
#include "loaders/executable/references.h"
#include "loaders/executable/rows.h"
#include "loaders/executable/signature.h"
#include "loaders/executable/stripped.h"
#include "loaders/executable/table_owners.h"
#include "loaders/images/unwind.h"

struct charging {
    struct program *program;
    struct ledger ledger;
    struct table_splitting tables;
    item_id *sections; /* by region: the row that has its bytes */
    enum cost *costs;  /* by region: what they are there */
    item_id unused;    /* for the compiler's objects that nothing was seen to use */
};

bool by_owners_has_symbols(const struct image *image)
{
    struct bytes name = bytes_skip(BYTES("_" HEADER_SYMBOL), !image->underscored);
    for (uint32_t i = 0; i < image->symbols.count; i++)
        if (bytes_equal(image->symbols.at[i].name, name))
            return true;
    return false;
}

static bool has_named_methods(const struct build *build)
{
    for (item_id id = 0; id < build->items.count; id++)
        if (build_item(build, id)->role == ROLE_METHOD && build_item(build, id)->symbol_size)
            return true;
    return false;
}

static enum cost cost_of_section(const struct region *region)
{
    if (region_area(region) == AREA_MANAGED_CODE)
        return COST_PADDING;
    if (region_area(region) != AREA_UNWIND)
        return COST_OTHER;
    return bytes_has_suffix(region->name, ".dotnet_eh_table") ? COST_GC_INFO : COST_UNWIND;
}

static void add_rows(struct charging *charging)
{
    struct build *build = charging->program->build;
    const struct image *image = charging->program->image;
    entity_id structure =
        rows_add_group(build, "File structure",
                       "What each section has that is no one's: headers, padding and the like.");
    charging->sections = memory_resize(NULL, image->regions.count, sizeof *charging->sections);
    charging->costs = memory_resize(NULL, image->regions.count, sizeof *charging->costs);
    for (uint32_t i = 0; i < image->regions.count; i++) {
        const struct region *region = &image->regions.at[i];
        charging->sections[i] =
            rows_add_section(build, structure, region->name, region_area(region));
        charging->costs[i] = cost_of_section(region);
        ledger_costs(&charging->ledger, charging->sections[i])->parts[charging->costs[i]] =
            (uint32_t)region->file_size;
        if (charging->ledger.portions)
            *portions_of(charging->ledger.portions, charging->sections[i], i) =
                *ledger_costs(&charging->ledger, charging->sections[i]);
    }
    entity_id tables =
        rows_add_group(build, "Runtime tables",
                       "What the runtime's tables have that is no one type's or method's.");
    tables_add_objects(&charging->tables, tables);
    charging->unused = rows_add_table(build, tables, "Other compiler data",
                                      "The runtime's header and settings, and data that no code "
                                      "was seen to use. It grows little.");
}

static void move_from_section(struct charging *charging, uint32_t region, struct share share)
{
    ledger_move(&charging->ledger, charging->sections[region], charging->costs[region], share);
}

static void find_holders(struct charging *charging)
{
    const struct program *program = charging->program;
    for (object_id id = 0; id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        if (object->user != NO_OBJECT)
            object->owner = program_object(program, object->user)->owner;
        else if (object->owner == NO_ITEM && object->origin == FROM_COMPILER)
            object->owner = charging->unused;
    }
}

/* An item lies where its code is, or else where its first bytes are. */
static void charge_objects(struct charging *charging)
{
    const struct program *program = charging->program;
    for (object_id id = 0; id < program->objects.count; id++) {
        const struct object *object = program_object(program, id);
        struct bytes contents = object_span(program, object).contents;
        if (object->owner == NO_ITEM || contents.size == 0)
            continue;
        struct item *item = &program->build->items.at[object->owner];
        bool is_body = object->cost == COST_PADDING &&
                       ledger_costs(&charging->ledger, object->owner)->parts[COST_PADDING] == 0;
        if (object->user == NO_OBJECT && (item->offset == NO_OFFSET || is_body))
            item->offset = (uint32_t)(program->image->load->start +
                                      (size_t)(contents.at - program->image->contents.at));
        move_from_section(charging, object->region,
                          (struct share){.owner = object->owner,
                                         .size = (uint32_t)contents.size,
                                         .cost = object->cost,
                                         .is_apportioned = object->is_shared});
    }
}

/* A method's symbol runs up to the next one. Its record says how much of that is code. */
static void separate_code_from_padding(struct ledger *ledger)
{
    for (item_id id = 0; id < ledger->build->items.count; id++)
        ledger_move(ledger, id, COST_PADDING,
                    (struct share){
                        .owner = id,
                        .size = (uint32_t)item_cost(ledger->build, id, ACCOUNTING_INPUT, COST_CODE),
                        .cost = COST_CODE});
}

static void charge_unwinding_and_relocations(struct charging *charging)
{
    const struct program *program = charging->program;
    const struct image *image = program->image;
    for (uint32_t i = 0; i < image->unwinding.count; i++)
        move_from_section(
            charging, image->unwinding.at[i].region,
            (struct share){.owner = program_owner(program, image->unwinding.at[i].function),
                           .size = image->unwinding.at[i].size,
                           .cost = COST_UNWIND});

    for (uint32_t i = 0; i < image->relocations.count; i++)
        move_from_section(
            charging, image->relocations.at[i].region,
            (struct share){.owner = program_owner(program, image->relocations.at[i].address),
                           .size = image->relocations.at[i].size,
                           .cost = COST_TABLES});
}

static struct bytes find_signature(const struct image *image, uint32_t *index)
{
    const struct region *region = image_find_region(image, SIGNATURE_REGION);
    *index = region ? (uint32_t)(region - image->regions.at) : 0;
    return region ? bytes_take(bytes_skip(image->contents, region->offset), region->file_size)
                  : BYTES("");
}

static void charge_signature(struct charging *charging)
{
    uint32_t region = 0;
    struct bytes signature = find_signature(charging->program->image, &region);
    if (signature.size && !charging->ledger.portions &&
        !signature_split(&charging->ledger, charging->sections[region], signature))
        tables_note_whole(charging->program->build, SIGNATURE_REGION);
}

static struct charging *start_charging(struct program *program, const struct runtime_tables *tables,
                                       struct portions *portions)
{
    struct charging *charging = memory_zeroed(1, sizeof *charging);
    charging->program = charging->tables.program = program;
    charging->ledger = (struct ledger){.build = program->build, .portions = portions};
    charging->tables.tables = *tables;
    charging->tables.ledger = &charging->ledger;
    add_rows(charging);
    return charging;
}

/* Once all objects are known, and names have given them owners: libraries give more, and then use.
 * It frees `charging`. */
static void finish_charging(struct charging *charging)
{
    struct program *program = charging->program;
    if (charging->tables.has_stream)
        dehydrated_apply(program, &charging->tables.stream);
    if (!program->is_stripped)
        objects_attach(program, &charging->ledger);
    references_link(program);
    libraries_add(program);
    find_holders(charging);
    charge_objects(charging);
    separate_code_from_padding(&charging->ledger);
    charge_unwinding_and_relocations(charging);
    tables_split(&charging->tables);
    charge_signature(charging);
    ledger_close(&charging->ledger);
    free(charging->sections);
    free(charging->costs);
    free(charging);
}

static void add_table_targets(const struct runtime_tables *tables, addresses *targets)
{
    for (const struct table_kind *kind = table_kinds; kind->name; kind++)
        for (struct cursor cursor = cursor_at(tables->spans[kind->id].contents, 0);
             kind->form == FORM_POINTERS && cursor_more(&cursor);)
            VECTOR_PUSH(*targets, span_read_relative(tables->spans[kind->id], &cursor));
}

static void charge_stripped(struct stripped *stripped, bool uses_names, struct portions *portions)
{
    struct program *program = stripped->program;
    program->is_stripped = true;
    struct charging *charging = start_charging(program, stripped->tables, portions);
    addresses targets = {0};
    /* The header is no one's, and must not be taken for the end of what lies before it. */
    program_add(program, (struct object){.address = stripped->tables->header,
                                         .owner = charging->unused,
                                         .cost = COST_DATA,
                                         .is_open_ended = true});
    if (charging->tables.has_stream)
        dehydrated_fill(program, &charging->tables.stream, &targets);
    add_table_targets(stripped->tables, &targets);
    stripped_add_types(stripped);
    stripped_add_frozen(stripped);
    if (!(program->build->traits & BUILD_MSTAT))
        stripped_name_methods(stripped, uses_names);
    stripped_add_code(stripped);
    stripped_add_rest(program, &targets);
    free(targets.at);
    finish_charging(charging);
    program->build->traits |= BUILD_FROM_TABLES;
}

static bool fetch_code(const struct image *image, struct error *error)
{
    for (uint32_t i = 0; i < image->regions.count; i++) {
        const struct region *region = &image->regions.at[i];
        if (region->address && region_area(region) != AREA_DATA &&
            !image_need_part(image, region_contents(image, region), error))
            return false;
    }
    uint32_t region = 0;
    return image_need_part(image, find_signature(image, &region), error);
}

static bool add_by_symbols(struct program *program, const struct runtime_tables *tables,
                           struct error *error)
{
    struct method_count count = objects_read(program);
    if (count.missing || count.extra)
        return error_set(error,
                         "%s is from another build: of the mstat's %u methods it lacks %u or has "
                         "them shorter, and it has %u others",
                         program->image->load->file->path, count.listed, count.missing,
                         count.extra);
    if (!fetch_code(program->image, error))
        return false;
    struct charging *charging = start_charging(program, tables, NULL);
    unwind_read(program->image, tables_note_whole);
    references_add_unnamed(program);
    finish_charging(charging);
    return true;
}

bool by_owners_add(struct program *program, const struct runtime_tables *tables,
                   struct error *error)
{
    if (by_owners_has_symbols(program->image) && has_named_methods(program->build))
        return add_by_symbols(program, tables, error);
    if (!fetch_code(program->image, error))
        return false;
    unwind_read(program->image, NULL);
    struct stripped stripped = stripped_start(program, tables);
    if (stripped_join_methods(&stripped))
        charge_stripped(&stripped, true, NULL);
    stripped_free(&stripped);
    return true;
}

void by_owners_add_alone(struct program *program, const struct runtime_tables *tables,
                         bool uses_names, struct portions *portions)
{
    unwind_read(program->image, tables_note_whole);
    struct stripped stripped = stripped_start(program, tables);
    charge_stripped(&stripped, uses_names, portions);
    stripped_free(&stripped);
}
