#include "loaders/layers/other_slice.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/universal.h"
#include "loaders/executable/ledger.h"
#include "loaders/executable/rows.h"
#include "loaders/formats/loader.h"
#include "loaders/layers/executable.h"
#include "model/compare/comparison.h"

struct merging {
    struct build *build;
    const struct build *other;
    struct ledger ledger;
    VECTOR(item_id) counterparts;
    struct map by_path;  /* the build's entities */
    entity_id *entities; /* by the other's entity: the build's, once it has been needed */
};

/* NULL if the other mstat cannot be read, or is not of its slice. */
static const struct build *read_other(struct build *build)
{
    const struct origin *origin = build->origin;
    struct error ignored;
    struct build *other = build_hold(build->arena, build_new(build->name));
    const struct file *mstat = container_unpack(origin->other.mstat, other->arena, &ignored);
    other->renames = build->renames;
    other->origin = arena_zeroed(other->arena, 1, sizeof *other->origin);
    *other->origin = (struct origin){.input = origin->input,
                                     .debug_file = origin->debug_file,
                                     .file = mstat,
                                     .processor = origin->other.processor};
    const struct loader *loader = mstat ? loader_find(mstat, &ignored) : NULL;
    if (!loader || !loader_run(loader, other, mstat, NO_ENTITY, &ignored) ||
        !(other->traits & BUILD_MSTAT))
        return NULL;
    other->layer_in_making = LAYER_EXECUTABLE;
    return executable_add(other, origin->binary, &ignored) ? other : NULL;
}

static entity_id own_entity(struct merging *merging, entity_id id)
{
    if (id == NO_ENTITY)
        return NO_ENTITY;
    const struct build *other = merging->other;
    if (merging->entities[id] == NO_ENTITY)
        merging->entities[id] =
            (entity_id)map_get(&merging->by_path, identity_exact(build_path_identity(other, id)));
    if (merging->entities[id] != NO_ENTITY)
        return merging->entities[id];
    struct entity entity = *build_entity(other, id);
    struct text name = {0};
    /* A token means something only in its own mstat. */
    if (entity.token)
        other->speller.write(other->speller.context, build_entity(other, id), &name);
    else
        text_add(&name, entity_text(&entity));
    entity.token = 0;
    entity.text = text_string(&name);
    entity.text_size = (uint32_t)name.size;
    entity.parent = own_entity(merging, entity.parent);
    merging->entities[id] = build_intern(merging->build, entity);
    text_free(&name);
    if (build_description(other, id))
        build_describe(merging->build, merging->entities[id], build_description(other, id));
    return merging->entities[id];
}

static void add_item(struct merging *merging, item_id id, item_id counterpart)
{
    struct build *build = merging->build;
    const struct item *from = build_item(merging->other, id);
    entity_id entity = counterpart == NO_ITEM ? own_entity(merging, from->entity)
                                              : build_item(build, counterpart)->entity;
    struct item *item = build_add_item(build, entity, from->role, 0);
    item->flags = ITEM_PART;
    item->area = from->area;
    item_set_symbol(item, item_symbol(from));
    *ledger_costs(&merging->ledger, (item_id)(build->items.count - 1)) = merging->other->costs[id];
    VECTOR_PUSH(merging->counterparts, counterpart);
}

/* The two slices pair up as two builds do. */
static void add_by_owners(struct merging *merging)
{
    const struct build *other = merging->other;
    for (entity_id id = 0; id < merging->build->entities.count; id++)
        map_add(&merging->by_path, identity_exact(build_path_identity(merging->build, id)), id);
    merging->entities = memory_none(other->entities.count, sizeof *merging->entities);
    const struct comparison *comparison = comparison_new(merging->build, other, ACCOUNTING_OWNERS);
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        const item_id *items = comparison->pairs.at[i].items;
        if (items[AFTER] < other->cost_count && costs_total(&other->costs[items[AFTER]]))
            add_item(merging, items[AFTER], items[BEFORE]);
    }
    comparison_release(comparison);
    free(merging->entities);
    map_free(&merging->by_path);
}

/* One row for the count by sections, and if it `has_no_owners`, one for the count by owners. */
static void add_whole(struct merging *merging, const char *name, enum area area, int64_t size,
                      bool has_no_owners)
{
    struct build *build = merging->build;
    entity_id group = rows_add_group(build, "Universal file",
                                     "What the executable has beyond the slices that have owners.");
    item_id rest = rows_add_section(build, group, bytes_of(name), area);
    build->items.at[rest].size = size;
    build->items.at[rest].flags = ITEM_SECTION_REST;
    VECTOR_PUSH(merging->counterparts, NO_ITEM);
    if (!has_no_owners || !build->costs)
        return;
    item_id row = rows_add_section(build, group, bytes_of(name), area);
    ledger_costs(&merging->ledger, row)->parts[COST_OTHER] = (uint32_t)size;
    VECTOR_PUSH(merging->counterparts, NO_ITEM);
}

/* What a universal file has beside the build's own slice. */
struct file_rest {
    int64_t whole, other_size;
    const char *other_name; /* NULL if it has no other slice */
};

static bool measure_file(const struct build *build, struct file_rest *rest, struct error *error)
{
    struct arena arena = {0};
    struct bytes contents = BYTES("");
    struct slice slices[MOST_SLICES];
    const struct file *file = container_unpack(build->origin->binary, &arena, error);
    bool was_read = file && stream_read_whole(file, &arena, &contents, error);
    *rest = (struct file_rest){.whole = (int64_t)contents.size, .other_size = -build->binary_size};
    for (uint32_t i = 0, count = universal_slices(contents, slices); i < count; i++) {
        const char *name = universal_slice_name(slices[i], build->arena);
        rest->other_size += (int64_t)slices[i].contents.rest.size;
        if (strcmp(name, build->origin->processor) != 0)
            rest->other_name = rest->other_name
                                   ? arena_format(build->arena, "%s and %s", rest->other_name, name)
                                   : name;
    }
    arena_free(&arena);
    return was_read;
}

static void add_notes(struct build *build, bool has_owners)
{
    const struct build *other = build->origin->other.build;
    const char *own_name = build->slices.own_name;
    const char *other_name = build->slices.other_name;
    if (!build->origin->other.mstat) {
        build_note(build, arena_format(build->arena,
                                       "The executable is universal, and only its %s slice has "
                                       "owners: no mstat was found for %s.",
                                       own_name, other_name));
        return;
    }
    for (uint32_t i = 0; other && i < other->losses.count; i++)
        build_note_loss(build, "%s", other->losses.at[i]);
    if (!other)
        build_note_loss(build,
                        "Not opened: the %s slice, whose mstat is from another build, or damaged.",
                        other_name);
    /* A budget on a name must not pass by counting only one of two mstats. */
    build->traits |= (other ? other->traits & (BUILD_LOST_SYMBOLS | BUILD_PARTLY_READ) : 0) |
                     (has_owners ? 0 : BUILD_PARTLY_READ);
    build_note(build,
               arena_format(build->arena,
                            "A universal app: file sizes are of %s and %s together, and --by file "
                            "parts them. The mstat's sizes, the graph and the code are of %s.",
                            own_name, other_name, own_name));
}

bool other_slice_add(struct build *build, struct error *error)
{
    struct origin *origin = build->origin;
    struct file_rest rest;
    if (!measure_file(build, &rest, error))
        return false;
    origin->other.build = origin->other.mstat ? read_other(build) : NULL;
    struct merging merging = {.build = build, .other = origin->other.build, .ledger.build = build};
    struct slices slices = {.own_name = rest.other_name ? origin->processor : NULL,
                            .other_name = rest.other_name,
                            .first_other = (item_id)build->items.count};
    bool has_owners = build->costs && merging.other && merging.other->costs;
    for (item_id id = 0; build->costs && id < build->cost_count; id++)
        *ledger_costs(&merging.ledger, id) = build->costs[id];
    if (has_owners)
        add_by_owners(&merging);
    if (rest.other_name)
        add_whole(&merging, arena_format(build->arena, "%s slice", rest.other_name),
                  AREA_UNEXPLAINED, rest.other_size, !has_owners);
    slices.first_header = (item_id)build->items.count;
    int64_t header = rest.whole - build->binary_size - (rest.other_name ? rest.other_size : 0);
    add_whole(&merging, "[Universal header and padding]", AREA_PADDING, header, true);
    slices.end = (item_id)build->items.count;
    slices.counterparts = arena_hold(build->arena, free, merging.counterparts.at);
    if (build->costs)
        ledger_close(&merging.ledger);
    build->slices = slices;
    build->binary_size = rest.whole;
    if (rest.other_name)
        add_notes(build, has_owners);
    return true;
}
