#include "loaders/layers/logs.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "loaders/bytes/xml.h"
#include "loaders/containers/container.h"
#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/mstat.h"
#include "model/build/measure.h"

struct part {
    item_id blob;
    int64_t size;
    struct bytes kind, name;
};

struct log {
    struct build *build;
    VECTOR(struct part) parts;
    struct map blobs; /* by name */
    int64_t total;
};

static struct item *add_part(struct build *build, item_id blob, entity_id entity, int64_t size)
{
    struct item *item = build_add_item(build, entity, ROLE_BLOB, size);
    item->area = AREA_MSTAT;
    item->flags = build_item(build, blob)->flags & ITEM_MEMORY_ONLY;
    build->items.at[blob].flags |= ITEM_LOGGED | ITEM_PART;
    build_split_item(build, blob, item);
    return item;
}

static bool is_stale(const struct file *file, struct error *error)
{
    return error_set(error, "%s is from another build, or cut short: its sizes are not the mstat's",
                     file->path);
}

static bool read_object(void *context, const struct xml_tag *tag, struct error *error)
{
    struct log *log = context;
    uint64_t size = 0;
    if (!bytes_to_number(xml_attribute(tag, BYTES("Length")), &size) || size > UINT32_MAX)
        return bytes_is(tag->name, "ObjectNodes") || error_set(error, "an object has no length");
    log->total += (int64_t)size;
    item_id blob = (item_id)map_get(&log->blobs, hash_bytes(tag->name));
    /* A blob that is one object has nothing to open into. */
    if (blob == NO_ITEM || (int64_t)size == build_item(log->build, blob)->size)
        return true;
    struct bytes raw = xml_attribute(tag, BYTES("Name"));
    char *name = arena_room(log->build->arena, raw.size);
    struct part part = {blob, (int64_t)size, {0}, {name, 0}};
    if (!xml_decode(raw, name, &part.name.size, error))
        return false;
    VECTOR_PUSH(log->parts, part);
    return true;
}

static bool parts_fit(const struct log *log, item_id blob_count)
{
    int64_t *sums = memory_zeroed(blob_count, sizeof *sums);
    bool fit = log->total == build_total(log->build);
    for (uint32_t i = 0; fit && i < log->parts.count; i++) {
        struct part part = log->parts.at[i];
        fit = (sums[part.blob] += part.size) <= build_item(log->build, part.blob)->size;
    }
    free(sums);
    return fit;
}

bool logs_add_map(struct build *build, const struct file *file, struct error *error)
{
    struct log log = {.build = build};
    item_id blob = 0;
    for (; blob < build->items.count && build_item(build, blob)->role == ROLE_BLOB; blob++)
        if (!(build_item(build, blob)->flags & ITEM_SPLIT))
            map_add(&log.blobs,
                    hash_bytes(entity_text(build_entity(build, build_item(build, blob)->entity))),
                    blob);
    file = container_unpack(file, build->arena, error);
    struct xml_scan scan = {.file = file,
                            .root = "ObjectNodes",
                            .end = INT64_MAX,
                            .reader = read_object,
                            .context = &log};
    bool read = file && xml_scan(&scan, error) &&
                ((scan.closed && parts_fit(&log, blob)) || is_stale(file, error));
    for (uint32_t i = 0; read && i < log.parts.count; i++) {
        struct part part = log.parts.at[i];
        struct entity object =
            entity_named(build_item(build, part.blob)->entity, KIND_SYMBOL, part.name);
        entity_identify(&object, identity_of_symbol(part.name));
        item_set_symbol(add_part(build, part.blob, build_add(build, object), part.size), part.name);
    }
    free(log.parts.at);
    map_free(&log.blobs);
    return read;
}

/* A row begins `3400079a, Kind, "`. The log is not valid CSV: names hold raw line ends. */
static bool read_row_start(struct bytes *line, uint32_t *handle, struct bytes *kind)
{
    enum { DIGITS = 8 };
    struct bytes rest = bytes_skip(*line, DIGITS);
    if (bytes_hex_digits(bytes_take(*line, DIGITS)) != DIGITS || !bytes_strip_prefix(&rest, ", "))
        return false;
    *handle = (uint32_t)strtoul(line->at, NULL, 16);
    *kind = bytes_split(&rest, ',');
    if (kind->size == 0 || bytes_has(*kind, ' ') || !bytes_strip_prefix(&rest, " \""))
        return false;
    *line = rest;
    return true;
}

/* Finds each row's kind and name, and leaves its offset in `size`. */
static void read_rows(struct log *log, struct bytes text)
{
    uint32_t mask = 0;
    while (text.size) {
        struct bytes line = bytes_split(&text, '\n');
        struct part part = {0};
        uint32_t handle = 0;
        bool starts = read_row_start(&line, &handle, &part.kind);
        /* .NET 10 gave the offset a 25th bit, which moved the first row's kind from 38 to 70. */
        if (starts && !mask)
            mask = handle >> 24 == 0x38 ? 0xffffff : 0x1ffffff;
        part.size = handle & mask;
        part.name = line;
        if (starts && (log->parts.count == 0 || part.size > VECTOR_LAST(log->parts).size))
            VECTOR_PUSH(log->parts, part);
        else if (log->parts.count)
            VECTOR_LAST(log->parts).name.size =
                (size_t)(line.at + line.size - VECTOR_LAST(log->parts).name.at);
    }
}

static void add_record(struct build *build, item_id blob, struct part part)
{
    bool is_string = bytes_is(part.kind, "ConstantStringValue");
    entity_id entity = build_intern(build, entity_named(build_item(build, blob)->entity, KIND_GROUP,
                                                        is_string ? BYTES("Strings") : part.kind));
    if (is_string) {
        struct bytes name = bytes_trim(part.name);
        bytes_strip_suffix(&name, "\", \"\"");
        struct entity string = entity_named(
            entity, KIND_BLOB, bytes_of(arena_format(build->arena, "\"%.*s\"", BYTES_PRINT(name))));
        entity_identify(&string, identity_of_name(name));
        entity = build_add(build, string);
    }
    add_part(build, blob, entity, part.size);
}

bool logs_add_metadata(struct build *build, const struct file *file, struct error *error)
{
    /* The last record is the rest of the blob, so only its size can show a log to be stale. */
    enum { LARGEST_LAST_RECORD = 256 };
    item_id blob = mstat_find_blob(build, BYTES("Metadata"));
    struct arena arena = {0};
    struct log log = {.build = build};
    struct bytes text;
    file = container_unpack(file, &arena, error);
    bool read = file && stream_read_whole(file, &arena, &text, error) &&
                (encoding_decode(&text, &arena, error) || error_within(error, file->path));
    if (read)
        read_rows(&log, text);
    int64_t end = blob == NO_ITEM ? 0 : build_item(build, blob)->size;
    int64_t last = log.parts.count ? end - VECTOR_LAST(log.parts).size : 0;
    read = read && ((last > 0 && last <= LARGEST_LAST_RECORD) || is_stale(file, error));
    for (uint32_t i = 0; read && i < log.parts.count; i++) {
        struct part part = log.parts.at[i];
        part.size = (i + 1 < log.parts.count ? log.parts.at[i + 1].size : end) - part.size;
        add_record(build, blob, part);
    }
    free(log.parts.at);
    arena_free(&arena);
    return read;
}
