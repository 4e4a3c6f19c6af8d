#include "loaders/containers/pack_record.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "model/base/limits.h"

#include <jansson.h>

static const char *const delivery_names[DELIVERIES] = {[DELIVERY_FOLDER] = "folder",
                                                       [DELIVERY_ARCHIVE] = "archive",
                                                       [DELIVERY_PACKAGE] = "package",
                                                       [DELIVERY_STREAM] = "stream"};

/* A path need not be UTF-8, which JSON must be, so its other bytes are written as %XX. */
static const char *escaped(struct bytes value, struct arena *arena)
{
    struct text text = {0};
    for (size_t i = 0; i < value.size; i++)
        text_format(&text,
                    (unsigned char)value.at[i] < 0x80 && value.at[i] != '%' ? "%c" : "%%%02X",
                    (unsigned char)value.at[i]);
    return arena_take(arena, &text);
}

static const char *read_text(const json_t *value, struct arena *arena)
{
    if (!json_is_string(value))
        return NULL;
    char *text = (char *)arena_copy(arena, bytes_of(json_string_value(value))).at;
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool is_escape = *from == '%' && bytes_hex_digits(bytes_of(from + 1)) >= 2;
        *to++ = (char)(is_escape ? strtol((const char[]){from[1], from[2], 0}, NULL, 16) : *from);
        from += is_escape ? 2 : 0;
    }
    *to = '\0';
    return text;
}

static json_t *write_text(const char *text, struct arena *arena)
{
    return text ? json_string(escaped(bytes_of(text), arena)) : json_null();
}

static const char *key_of(const char *path, struct arena *arena)
{
    return escaped(encoding_compose(bytes_of(path), arena), arena);
}

void pack_record_write(const struct pack_record *record, const struct pack_entry *entries,
                       uint32_t count, struct text *out)
{
    struct arena arena = {0};
    json_t *losses = json_array();
    json_t *files = json_object();
    for (uint32_t i = 0; i < record->loss_count; i++)
        json_array_append_new(losses, write_text(record->losses[i], &arena));
    for (const struct pack_entry *entry = entries; entry < entries + count; entry++)
        json_object_set_new(files, key_of(entry->path, &arena),
                            json_pack("{sIsbsb}", "packed", (json_int_t)entry->packed,
                                      "outside_total", entry->marks & MARK_OUTSIDE_TOTAL,
                                      "stale_copy", entry->marks & MARK_STALE_COPY));
    json_t *all = json_pack(
        "{sisssIsbsbsosososo}", "version", PACK_VERSION, "delivery",
        delivery_names[record->delivery], "archive_size", (json_int_t)record->archive_size,
        "lone_mstat", record->is_lone_mstat, "partly_read", record->is_partly_read,
        "binary_problem", write_text(record->binary_problem, &arena), "graph_problem",
        write_text(record->graph_problem, &arena), "losses", losses, "files", files);
    char *written = json_dumps(all, JSON_INDENT(1) | JSON_SORT_KEYS);
    if (!written)
        memory_exhausted();
    text_add_string(out, written);
    free(written);
    json_decref(all);
    arena_free(&arena);
}

static int64_t read_size(const json_t *object, const char *key)
{
    json_int_t size = json_integer_value(json_object_get(object, key));
    return size > 0 && size <= LIMIT_UNPACKED_SIZE ? size : 0;
}

static bool is_set(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static bool read_record(const json_t *all, struct pack_record *record, struct arena *arena)
{
    const char *delivery = json_string_value(json_object_get(all, "delivery"));
    while (delivery && record->delivery < DELIVERIES &&
           strcmp(delivery, delivery_names[record->delivery]) != 0)
        record->delivery++;
    record->version = (unsigned)read_size(all, "version");
    record->archive_size = read_size(all, "archive_size");
    record->is_lone_mstat = is_set(all, "lone_mstat");
    record->is_partly_read = is_set(all, "partly_read");
    record->binary_problem = read_text(json_object_get(all, "binary_problem"), arena);
    record->graph_problem = read_text(json_object_get(all, "graph_problem"), arena);
    const json_t *list = json_object_get(all, "losses");
    const char **losses = arena_zeroed(arena, json_array_size(list), sizeof *losses);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            losses[record->loss_count++] = read_text(json_array_get(list, i), arena);
    record->losses = losses;
    return record->version > 1 && record->version <= PACK_VERSION && delivery &&
           record->delivery < DELIVERIES;
}

/* The members were made by their container's listing just now, so nobody else has them yet. */
static void mark_members(const json_t *files, struct pack_record *record, file_list *members,
                         struct arena *arena)
{
    uint32_t kept = 0;
    record->stand_ins.at = arena_zeroed(arena, members->count, sizeof(struct file *));
    for (uint32_t i = 0; i < members->count; i++) {
        struct file *member = (struct file *)members->at[i];
        bool is_inside = bytes_has_prefix_bytes(bytes_of(member->path), record->root);
        if (is_inside &&
            bytes_has_prefix(bytes_of(member->path + record->root.size), PACK_FOLDER)) {
            record->stand_ins.at[record->stand_ins.count++] = member;
            continue;
        }
        members->at[kept++] = member;
        if (!is_inside)
            continue;
        const json_t *entry =
            json_object_get(files, key_of(member->path + record->root.size, arena));
        member->pack = record;
        member->packed = read_size(entry, "packed");
        member->marks = (is_set(entry, "outside_total") ? MARK_OUTSIDE_TOTAL : 0) |
                        (is_set(entry, "stale_copy") ? MARK_STALE_COPY : 0);
    }
    members->count = kept;
    if (kept && members->at[0]->siblings)
        ((file_list *)members->at[0]->siblings)->count = kept;
}

static bool apply(const struct file *file, file_list *members, struct arena *arena,
                  struct error *error)
{
    struct bytes text;
    if (!stream_read_whole(file, arena, &text, error))
        return false;
    json_t *all = json_loadb(text.at, text.size, 0, NULL);
    struct pack_record *record = arena_zeroed(arena, 1, sizeof *record);
    record->root = file_parent(file_folder(file));
    bool is_read = read_record(all, record, arena);
    if (is_read)
        mark_members(json_object_get(all, "files"), record, members, arena);
    json_decref(all);
    if (record->version > PACK_VERSION)
        return error_set(error, "%s is of version %u, and this whybig reads up to %d; upgrade it",
                         file->path, record->version, PACK_VERSION);
    return is_read || error_set(error, "%s is damaged; pack the build again", file->path);
}

bool pack_record_apply(file_list *members, struct arena *arena, struct error *error)
{
    static const struct pack_record first_version = {.version = 1};
    bool is_undated = true;
    for (uint32_t i = 0; i < members->count;) {
        const struct file *member = members->at[i++];
        is_undated = is_undated && member->is_undated;
        if (member->link || !bytes_has_suffix(bytes_of(member->path), "/" PACK_RECORD))
            continue;
        if (!apply(member, members, arena, error))
            return false;
        is_undated = false;
        i = 0;
    }
    /* All that tells a pack of version 1 from another .tar.zst is that it has no dates. */
    for (uint32_t i = 0; is_undated && i < members->count; i++)
        ((struct file *)members->at[i])->pack = &first_version;
    return true;
}

bool pack_record_substitute(struct file *file, const char *ending, struct arena *arena)
{
    struct bytes root = file->pack->root;
    const struct file *const *found = file_list_find(
        file->pack->stand_ins,
        arena_format(arena, "%.*s" PACK_FOLDER "%.*s%s", BYTES_PRINT(root),
                     BYTES_PRINT(bytes_skip(bytes_of(file->path), root.size)), ending));
    file->stand_in = found ? *found : NULL;
    file->contents = found ? (*found)->contents : BYTES("");
    return found;
}
