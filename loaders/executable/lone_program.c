#include "loaders/executable/lone_program.h"

#include "loaders/executable/by_owners.h"
#include "model/build/measure.h"

/* Owners are found in a build of their own, as they are for an mstat, and then brought over. */
struct transfer {
    const struct load *load;
    const struct program *program;
    struct portions portions;
};

/* An item is counted once, in the section that has its first bytes. */
static void add_portions(const struct transfer *transfer, struct item owner, uint32_t first,
                         const entity_id *sections)
{
    struct build *build = transfer->load->build;
    const struct image *image = transfer->program->image;
    const struct region *home =
        owner.offset == NO_OFFSET
            ? NULL
            : image_region_in_file(image, owner.offset - transfer->load->start);
    bool is_counted = owner.flags & ITEM_PART;
    for (uint32_t i = first; i != NO_PORTION; i = transfer->portions.all.at[i].next) {
        const struct portion *portion = &transfer->portions.all.at[i];
        if (costs_total(&portion->costs) == 0)
            continue;
        bool is_main = !is_counted && (!home || home == &image->regions.at[portion->region]);
        struct item *item =
            build_add_item(build, owner.entity, owner.role, costs_total(&portion->costs));
        item->raw = sections[portion->region];
        item->area = transfer->program->areas[portion->region];
        item->flags = is_main ? 0 : ITEM_PART;
        item->offset = is_main ? owner.offset : NO_OFFSET;
        VECTOR_PUSH(build->parts, portion->costs);
        is_counted |= is_main;
    }
}

/* It frees the program's build. */
static void bring_over(const struct transfer *transfer)
{
    struct build *build = transfer->load->build;
    const struct image *image = transfer->program->image;
    struct build *own = (struct build *)build_retain(transfer->program->build);
    entity_id *ids = build_take_entities(build, transfer->load->parent, own);
    entity_id *sections = memory_resize(NULL, image->regions.count, sizeof *sections);
    for (uint32_t i = 0; i < image->regions.count; i++)
        sections[i] = build_intern(
            build, entity_named(transfer->load->parent, KIND_SECTION, image->regions.at[i].name));
    VECTOR_RESERVE(build->items, transfer->portions.all.count);
    VECTOR_RESERVE(build->parts,
                   (size_t)build->items.count - build->parts.count + transfer->portions.all.count);
    while (build->parts.count < build->items.count)
        VECTOR_PUSH(build->parts, (struct costs){0});
    for (item_id id = 0; id < transfer->portions.firsts.count; id++) {
        struct item owner = *build_item(own, id);
        owner.entity = ids[owner.entity];
        add_portions(transfer, owner, transfer->portions.firsts.at[id], sections);
    }
    for (uint32_t i = 0; i < own->descriptions.count; i++)
        build_describe(build, ids[own->descriptions.at[i].entity],
                       own->descriptions.at[i].sentence);
    for (uint32_t i = 0; i < own->notes.count; i++)
        build_note(build, own->notes.at[i]);
    build->traits |= own->traits;
    free(sections);
    free(ids);
    build_release(own);
}

static void mark(const struct load *load, bool has_names)
{
    struct build *build = load->build;
    entity_id file = build_ancestor(build, load->parent, KIND_FILE);
    if (file != NO_ENTITY)
        build->entities.at[file].flags |= ENTITY_FROM_TABLES | (has_names ? 0 : ENTITY_STRIPPED);
    else if (!has_names)
        build->traits |= BUILD_STRIPPED;
    build_note(
        build,
        has_names
            ? "With no symbols, a Native AOT program is named from its own tables, and data that "
              "they do not name goes to its first user."
            : "A build has no symbols and has StackTraceSupport=false, so methods have no names.");
}

bool lone_program_load(const struct image *image, image_reader *reader)
{
    const struct load *load = image->load;
    enum evidence_used evidence = load->build->origin->evidence;
    if (!image->managed_code.size || image->processor == PROCESSOR_OTHER ||
        load->build->origin->memory_sizes ||
        (evidence == EVIDENCE_ALL && by_owners_has_symbols(image)))
        return false;
    struct build *own = build_new(load->build->name);
    struct origin origin = {0};
    own->origin = &origin;
    own->renames = load->build->renames;
    struct load quiet = {
        .build = own, .file = load->file, .contents = load->contents, .start = load->start};
    struct arena names = {0};
    struct image detailed = {
        .contents = load->contents, .load = &quiet, .names = &names, .wants_details = true};
    struct program program = {0};
    struct runtime_tables tables;
    struct error ignored;
    bool is_program = image_read(&detailed, reader, &ignored) &&
                      program_open(&program, own, &detailed, &ignored) &&
                      runtime_tables_read(&program, &tables);
    if (is_program) {
        struct transfer transfer = {.load = load, .program = &program};
        bool has_names = evidence != EVIDENCE_NO_METHOD_NAMES &&
                         tables.sizes[TABLE_STACK_TRACE] > sizeof(uint32_t);
        by_owners_add_alone(&program, &tables, has_names, &transfer.portions);
        bring_over(&transfer);
        portions_free(&transfer.portions);
        mark(load, has_names);
    } else {
        build_release(own);
    }
    program_free(&program);
    image_free(&detailed);
    arena_free(&names);
    return is_program;
}
