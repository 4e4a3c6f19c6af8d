#include "loaders/source/pdb.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/codecs.h"

enum { CODE_VIEW = 2, EMBEDDED_PDB = 17, GUID_SIZE = 16, MARK_SIZE = 4 };

struct debug_entry {
    struct bytes stamp, data;
};

static struct debug_entry find_entry(const struct pe *pe, uint32_t type)
{
    for (struct cursor entries = pe_within(pe, pe->directories[DIRECTORY_DEBUG]);
         cursor_more(&entries);) {
        cursor_u32(&entries);
        struct bytes stamp = cursor_take(&entries, sizeof(uint32_t));
        cursor_u32(&entries);
        uint32_t found = cursor_u32(&entries);
        uint32_t size = cursor_u32(&entries);
        struct cursor data = pe_within(pe, (struct pe_range){cursor_u32(&entries), size});
        cursor_u32(&entries);
        if (found == type && !entries.failed)
            return (struct debug_entry){.stamp = stamp, .data = data.rest};
    }
    return (struct debug_entry){0};
}

/* After a mark and its size, it is deflated. */
static bool read_embedded(struct bytes data, struct arena *arena, struct bytes *contents)
{
    struct cursor cursor = cursor_at(data, MARK_SIZE);
    uint32_t size = cursor_u32(&cursor);
    struct file packed = {.path = "", .size = (int64_t)cursor.rest.size, .contents = cursor.rest};
    struct file pdb = {.path = "",
                       .size = size,
                       .packed = packed.size,
                       .container = &packed,
                       .access = &deflate_access};
    struct error ignored;
    return cursor_more(&cursor) && stream_read_whole(&pdb, arena, contents, &ignored);
}

static struct bytes pdb_embedded(const struct pe *pe)
{
    struct bytes data = find_entry(pe, EMBEDDED_PDB).data;
    return bytes_has_prefix(data, "MPDB") ? data : BYTES("");
}

enum pdb_result pdb_read(const struct module *module, const struct file *beside,
                         struct arena *arena, struct metadata *pdb)
{
    const struct pe *pe = module->types.metadata->pe;
    struct bytes embedded = pdb_embedded(pe);
    struct bytes contents;
    struct error ignored;
    if (!embedded.size && !beside)
        return PDB_ABSENT;
    if (!(embedded.size ? read_embedded(embedded, arena, &contents)
                        : stream_read_whole(beside, arena, &contents, &ignored)) ||
        !metadata_read_pdb(contents, pdb))
        return PDB_DAMAGED;
    /* Its id is the GUID in the assembly's entry for it, and that entry's stamp. */
    struct debug_entry entry = find_entry(pe, CODE_VIEW);
    struct cursor id = cursor_at(pdb->pdb, 0);
    bool has_guid = bytes_equal(cursor_take(&id, GUID_SIZE),
                                bytes_take(bytes_skip(entry.data, MARK_SIZE), GUID_SIZE));
    return has_guid && bytes_equal(cursor_take(&id, sizeof(uint32_t)), entry.stamp) && !id.failed
               ? PDB_READ
               : PDB_OF_ANOTHER_BUILD;
}

void pdb_write_path(const struct metadata *pdb, uint32_t document, struct text *text)
{
    enum { LONGEST = 4096 };
    struct cursor name = metadata_blob(pdb, token_of(DOCUMENT, document), DOCUMENT_NAME);
    char separator = (char)cursor_u8(&name);
    size_t start = text->size;
    for (size_t parts = 0; cursor_more(&name) && text->size - start < LONGEST && parts < LONGEST;
         parts++) {
        if (parts && separator)
            text_add_char(text, separator);
        text_add(
            text,
            bytes_before(
                bytes_take(metadata_entry(pdb->heaps[HEAP_BLOBS], cursor_compressed(&name)).rest,
                           LONGEST),
                '\0'));
    }
    for (size_t i = start; i < text->size; i++)
        text->at[i] = (char)(text->at[i] == '\\' ? '/' : text->at[i]);
}

token pdb_subject(const struct metadata *pdb, uint32_t row, enum pdb_note kind)
{
    static const char guids[][GUID_SIZE + 1] = {
        [PDB_EMBEDDED_SOURCE] = "\x1b\x57\x8a\x0e\x26\x69\x6e\x46\xb4\xad\x8a\xb0\x46\x11\xf5\xfe",
        [PDB_TYPE_DOCUMENTS] = "\xbc\x74\x2e\x93\xa9\xdb\x78\x44\x8d\x46\x0f\x32\xa7\xba\xb3\xd3"};
    token note = token_of(CUSTOM_DEBUG_INFORMATION, row);
    return bytes_equal(metadata_guid(pdb, note, CUSTOM_DEBUG_KIND),
                       (struct bytes){guids[kind], GUID_SIZE})
               ? metadata_link(pdb, note, CUSTOM_DEBUG_PARENT)
               : 0;
}

static void copy_blob(const struct metadata *pdb, uint32_t offset, char *heap)
{
    struct bytes blob = metadata_entry(pdb->heaps[HEAP_BLOBS], offset).rest;
    const char *start = bytes_skip(pdb->heaps[HEAP_BLOBS], offset).at;
    if (blob.size)
        memcpy(heap + offset, start, (size_t)(blob.at - start) + blob.size);
}

void pdb_write_lines_only(const struct metadata *pdb, struct text *out)
{
    struct bytes blobs = pdb->heaps[HEAP_BLOBS];
    size_t start = out->size;
    text_add(out, pdb->pdb_file);
    if (blobs.size == 0)
        return;
    char *heap = memset(out->at + start + (blobs.at - pdb->pdb_file.at), 0, blobs.size);
    for (uint32_t row = 1; row <= pdb->tables[DOCUMENT].count; row++) {
        token document = token_of(DOCUMENT, row);
        copy_blob(pdb, metadata_cell(pdb, document, DOCUMENT_HASH), heap);
        copy_blob(pdb, metadata_cell(pdb, document, DOCUMENT_NAME), heap);
        struct cursor name = metadata_blob(pdb, document, DOCUMENT_NAME);
        for (cursor_u8(&name); cursor_more(&name);)
            copy_blob(pdb, cursor_compressed(&name), heap);
    }
    for (uint32_t row = 1; row <= pdb->tables[METHOD_DEBUG_INFORMATION].count; row++)
        copy_blob(
            pdb, metadata_cell(pdb, token_of(METHOD_DEBUG_INFORMATION, row), DEBUG_SEQUENCE_POINTS),
            heap);
    for (uint32_t row = 1; row <= pdb->tables[CUSTOM_DEBUG_INFORMATION].count; row++)
        if (pdb_subject(pdb, row, PDB_TYPE_DOCUMENTS))
            copy_blob(
                pdb,
                metadata_cell(pdb, token_of(CUSTOM_DEBUG_INFORMATION, row), CUSTOM_DEBUG_VALUE),
                heap);
}

void pdb_keep_embedded_lines_only(const struct pe *pe)
{
    enum { HEADER = MARK_SIZE + sizeof(uint32_t) };
    struct bytes embedded = pdb_embedded(pe);
    if (embedded.size <= HEADER)
        return;
    struct arena arena = {0};
    struct bytes contents;
    struct metadata pdb;
    struct text lines = {0};
    if (read_embedded(embedded, &arena, &contents) && metadata_read_pdb(contents, &pdb))
        pdb_write_lines_only(&pdb, &lines);
    deflate_into(text_bytes(&lines), (char *)embedded.at + HEADER, embedded.size - HEADER);
    text_free(&lines);
    arena_free(&arena);
}

struct sequence_points pdb_points(const struct metadata *pdb, uint32_t method_row)
{
    token row = token_of(METHOD_DEBUG_INFORMATION, method_row);
    struct sequence_points points = {.cursor = metadata_blob(pdb, row, DEBUG_SEQUENCE_POINTS),
                                     .point.document = metadata_cell(pdb, row, DEBUG_DOCUMENT)};
    cursor_compressed(&points.cursor);
    if (points.point.document == 0)
        points.point.document = cursor_compressed(&points.cursor);
    return points;
}

/* The sign is the lowest bit, and what it extends depends on the number's size. */
static uint32_t read_signed(struct cursor *cursor)
{
    size_t before = cursor->rest.size;
    uint32_t bits = cursor_compressed(cursor);
    size_t size = before - cursor->rest.size;
    return (bits >> 1) - ((bits & 1) << (size == 1 ? 6 : size == 2 ? 13 : 28));
}

bool pdb_next_point(struct sequence_points *points)
{
    struct cursor *cursor = &points->cursor;
    while (cursor_more(cursor)) {
        uint32_t step = cursor_compressed(cursor);
        if (step == 0 && points->has_begun) {
            points->point.document = cursor_compressed(cursor);
            continue;
        }
        points->has_begun = true;
        points->point.offset += step;
        uint32_t lines = cursor_compressed(cursor);
        if ((cursor_compressed(cursor) | lines) == 0)
            continue;
        points->point.line += points->point.line ? read_signed(cursor) : cursor_compressed(cursor);
        cursor_compressed(cursor);
        return !cursor->failed;
    }
    return false;
}
