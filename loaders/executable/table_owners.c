#include "loaders/executable/table_owners.h"

#include "loaders/executable/metadata_owners.h"
#include "loaders/executable/native_format.h"
#include "loaders/executable/resources.h"
#include "loaders/executable/rows.h"

void tables_add_objects(struct table_splitting *splitting, entity_id group)
{
    struct program *program = splitting->program;
    struct span *spans = splitting->tables.spans;
    splitting->has_stream = dehydrated_open(
        program, spans[TABLE_DEHYDRATED], splitting->tables.has_short_entries, &splitting->stream);
    if (splitting->has_stream)
        spans[TABLE_DEHYDRATED].contents.size =
            splitting->stream.commands.contents.size + splitting->stream.fixups.contents.size;

    for (const struct table_kind *kind = table_kinds; kind->name; kind++) {
        struct span span = spans[kind->id];
        if (span.contents.size == 0)
            continue;
        /* The blob's own name means all of the table, which is only in the mstat's sizes. */
        const char *name = arena_format(program->build->arena, "Unowned %s", kind->name);
        splitting->items[kind->id] = rows_add_table(program->build, group, name, kind->sentence);
        program_add(program, (struct object){.address = span.address,
                                             .size = (uint32_t)span.contents.size,
                                             .owner = splitting->items[kind->id],
                                             .cost = kind->cost,
                                             .origin = FROM_HEADER,
                                             .has_size = true});
    }
    program_settle(program);
    program_index(program);
}

static void propose_entry(struct table_splitting *splitting, item_id owner, uint32_t size)
{
    ledger_propose(splitting->ledger,
                   (struct share){.owner = owner, .size = size, .cost = COST_TABLES});
}

static bool propose_pointers(struct table_splitting *splitting, struct span table)
{
    struct cursor cursor = cursor_at(table.contents, 0);
    while (cursor_more(&cursor))
        propose_entry(splitting,
                      program_owner(splitting->program, span_read_relative(table, &cursor)),
                      sizeof(int32_t));
    return !cursor.failed;
}

/* Reads an index, and follows that pointer. The record has failed if it leads nowhere. */
static item_id read_owner(const struct table_splitting *splitting, enum table_id pointers,
                          struct cursor *record)
{
    object_id target = program_find(splitting->program,
                                    runtime_tables_follow(&splitting->tables, pointers, record));
    if (target == NO_OBJECT)
        cursor_fail(record);
    return record->failed ? NO_ITEM : program_object(splitting->program, target)->owner;
}

/* In the invoke map the flags come first, and the method's code follows its type if it has any. */
static bool propose_entries(struct table_splitting *splitting, const struct table_kind *kind)
{
    const struct span *spans = splitting->tables.spans;
    native_entries entries = {0};
    bool was_read = native_read_hashtable(spans[kind->id].contents, &entries);
    for (uint32_t i = 0; was_read && i < entries.count; i++) {
        struct cursor record = entries.at[i].record;
        uint32_t flags = kind->owner_field ? native_read_number(&record) : 0;
        for (uint8_t field = 1; field < kind->owner_field; field++)
            native_read_number(&record);
        item_id owner = read_owner(splitting, kind->references, &record);
        if (kind->form == FORM_INVOKE_MAP && flags & INVOKE_HAS_CODE)
            owner = read_owner(splitting, kind->references, &record);
        propose_entry(splitting, owner, entries.at[i].size);
        was_read = !record.failed;
    }
    free(entries.at);
    return was_read;
}

static bool propose_dehydrated(struct table_splitting *splitting)
{
    const struct program *program = splitting->program;
    if (!splitting->has_stream)
        return false;
    for (object_id id = 0; id < program->objects.count; id++) {
        const struct object *object = program_object(program, id);
        if (object->dehydrated)
            ledger_propose(splitting->ledger, (struct share){.owner = object->owner,
                                                             .size = object->dehydrated,
                                                             .cost = COST_DEHYDRATED,
                                                             .is_apportioned = object->is_shared});
    }
    uint32_t first_fixup = splitting->ledger->shares.count;
    propose_pointers(splitting, splitting->stream.fixups);
    /* A fixup is no command, even if it stays in this row. */
    for (uint32_t i = first_fixup; i < splitting->ledger->shares.count; i++)
        if (splitting->ledger->shares.at[i].owner == NO_ITEM)
            splitting->ledger->shares.at[i].owner = splitting->items[TABLE_DEHYDRATED];
    return true;
}

static bool propose(struct table_splitting *splitting, const struct table_kind *kind,
                    const frames *traced)
{
    const struct runtime_tables *tables = &splitting->tables;
    struct span table = tables->spans[kind->id];
    if (kind->form != FORM_SPECIAL)
        return kind->form == FORM_WHOLE ||
               (kind->form == FORM_POINTERS ? propose_pointers(splitting, table)
                                            : propose_entries(splitting, kind));
    if (kind->id == TABLE_DEHYDRATED)
        return propose_dehydrated(splitting);
    if (kind->id == TABLE_METADATA)
        return metadata_propose(splitting->ledger,
                                record_format_of(table.contents, tables->version), traced);
    if (kind->id != TABLE_STACK_TRACE)
        return resources_propose(splitting->ledger, tables->spans[TABLE_RESOURCE_INDEX].contents,
                                 kind->id == TABLE_RESOURCE_DATA);
    for (uint32_t i = 0; i < traced->count; i++)
        ledger_propose(splitting->ledger, (struct share){.owner = traced->at[i].method,
                                                         .size = traced->at[i].size,
                                                         .cost = COST_STACK_TRACE});
    return true;
}

void tables_split(struct table_splitting *splitting)
{
    const struct span *spans = splitting->tables.spans;
    frames traced = {0};
    bool has_frames = stack_trace_read(splitting->program, spans[TABLE_STACK_TRACE], &traced);
    for (const struct table_kind *kind = table_kinds; kind->name; kind++) {
        if (spans[kind->id].contents.size == 0)
            continue;
        bool was_read =
            propose(splitting, kind, &traced) && (kind->id != TABLE_STACK_TRACE || has_frames);
        if (!ledger_split(splitting->ledger, splitting->items[kind->id], kind->cost, was_read))
            tables_note_whole(splitting->program->build, kind->name);
    }
    free(traced.at);
}

void tables_note_whole(struct build *build, const char *name)
{
    build->traits |= BUILD_PARTLY_READ;
    build_note(build, arena_format(build->arena,
                                   "In %s, %s does not parse to its end, so it is left whole.",
                                   build->name, name));
}
