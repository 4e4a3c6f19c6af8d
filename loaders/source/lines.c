/* Finds where a method uses something, and reads that line. */
#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "loaders/dotnet/il.h"
#include "loaders/source/declaring.h"
#include "loaders/source/sources.h"
#include "model/build/name.h"

#include <sha1.h>
#include <sha2.h>

/* How well a line stands for a use, from the worst. The graph may name the override of a virtual
 * method, or skip one that only passes the call on. */
enum evidence { NO_LINE, FIRST_LINE, SAME_TYPE, SAME_MEMBER, SAME_NAME };

struct search {
    struct text used, operand;
    const struct map *likely;
    struct source_line line;
    unsigned rank;
};

/* Leaves Namespace.Type.Member, or for a constructor its type. */
static void drop_lists(struct text *name)
{
    name_to_source(name, 0);
    size_t kept = 0;
    for (size_t i = 0; i < name->size; i++)
        if (!strchr("<,>", name->at[i]))
            name->at[kept++] = name->at[i];
    name->size =
        kept -
        (bytes_has_suffix(bytes_take(text_bytes(name), kept), "..ctor") ? strlen("..ctor") : 0);
}

bool sources_mention(struct bytes text, struct bytes word)
{
    for (size_t at = 0; word.size && (at += bytes_find(bytes_skip(text, at), word)) < text.size;
         at++)
        if ((at == 0 || !is_alphanumeric(text.at[at - 1])) &&
            !is_alphanumeric(bytes_peek(text, at + word.size)))
            return true;
    return false;
}

static enum evidence weigh(struct search *search, const struct types *types, token operand)
{
    struct bytes used = text_bytes(&search->used);
    search->operand.size = 0;
    il_write_token(types, operand, SPELL_QUALIFIED, &search->operand);
    struct bytes named = name_without_parameters(text_bytes(&search->operand));
    if (bytes_peek(named, 0) == '"')
        return NO_LINE;
    bool has_member = sources_mention(named, bytes_after_last(used, '.'));
    bool has_type = sources_mention(
        named, bytes_after_last(bytes_take(used, bytes_last_index(used, '.')), '.'));
    if (!has_member)
        return has_type ? SAME_TYPE : NO_LINE;
    drop_lists(&search->operand);
    return bytes_equal(text_bytes(&search->operand), used) ? SAME_NAME : SAME_MEMBER;
}

/* Of two with the same evidence, a likely line wins, then one in the very method, and then the
 * earlier. */
static void offer(struct search *search, struct source_line line, enum evidence evidence,
                  bool is_exact)
{
    bool is_likely = search->likely && map_get(search->likely, source_line_key(line)) != MAP_NONE;
    unsigned rank = 4 * evidence + 2 * is_likely + is_exact;
    if (evidence && line.file &&
        (rank > search->rank || (rank == search->rank && line.number < search->line.number))) {
        search->rank = rank;
        search->line = line;
    }
}

static void search_method(struct search *search, const struct source_assembly *assembly,
                          uint32_t row, bool is_exact)
{
    const struct types *types = &assembly->module->types;
    struct sequence_points points = pdb_points(&assembly->pdb, row);
    bool has_next = pdb_next_point(&points);
    struct source_line line =
        has_next ? sources_line(assembly, points.point) : (struct source_line){0};
    offer(search, line, FIRST_LINE, is_exact);
    struct bytes code =
        line.file && (search->used.size || search->likely)
            ? metadata_method_code(types->metadata, token_of(METHOD_DEF, row), NULL).rest
            : BYTES("");
    for (uint32_t offset = 0; offset < code.size;) {
        for (; has_next && points.point.offset <= offset; has_next = pdb_next_point(&points)) {
            line = sources_line(assembly, points.point);
            offer(search, line, FIRST_LINE, is_exact);
        }
        struct il_instruction instruction = il_read(code, offset);
        if (instruction.kind == IL_TOKEN)
            offer(search, line, weigh(search, types, (token)instruction.operand), is_exact);
        offset += instruction.size;
    }
}

struct source_line sources_find(const struct build *build, struct use use)
{
    const struct sources *sources = sources_of(build);
    struct search search = {.likely = use.likely};
    struct text name = {0};
    text_add(&name, use.method);
    uint64_t key = code_source_key(&name);
    text_add(&search.used, use.used);
    drop_lists(&search.used);
    for (uint32_t i = 0; i < sources->assemblies.count; i++) {
        const struct source_assembly *assembly = &sources->assemblies.at[i];
        uint32_t row = map_get(&sources->first_rows, hash_join((uintptr_t)assembly->module, key));
        for (; row && row != MAP_NONE && bytes_equal(assembly->name, use.assembly);
             row = assembly->next_rows[row]) {
            name.size = 0;
            name_write(sources_names(build), assembly->module->methods[row - 1], NAME_FULL, &name);
            search_method(&search, assembly, row, bytes_equal(text_bytes(&name), use.method));
        }
    }
    text_free(&name);
    text_free(&search.used);
    text_free(&search.operand);
    uint32_t declaration = declarations_find(&sources->declarations, key);
    return search.line.file || declaration == NO_DECLARATION ||
                   sources->askers[declaration] == NO_STATEMENT
               ? search.line
               : sources_line_of(build, sources->askers[declaration]);
}

static const struct file *find_file(const struct source_file *file, struct arena *arena)
{
    return file->is_in_checkout ? checkout_file(((const struct document *)file)->checkout,
                                                bytes_of(file->path), arena)
                                : NULL;
}

/* Its size says which of the compiler's two algorithms made it. */
static bool has_checksum(struct bytes contents, struct bytes checksum)
{
    char found[SHA256_DIGEST_STRING_LENGTH];
    struct text wanted = {0};
    for (size_t i = 0; i < checksum.size && i < sizeof found; i++)
        text_format(&wanted, "%02x", (unsigned char)checksum.at[i]);
    (checksum.size == SHA1_DIGEST_LENGTH ? SHA1Data : SHA256Data)((const uint8_t *)contents.at,
                                                                  contents.size, found);
    bool agrees = bytes_is(text_bytes(&wanted), found);
    text_free(&wanted);
    return agrees;
}

/* False unless the file is there, and is the one that was compiled. */
static bool read_source(const struct source_file *source, struct arena *arena,
                        struct bytes *contents)
{
    enum { LARGEST = 16 << 20 };
    struct error ignored;
    const struct file *file = find_file(source, arena);
    return file && file->size <= LARGEST && stream_read_whole(file, arena, contents, &ignored) &&
           has_checksum(*contents, ((const struct document *)source)->checksum) &&
           encoding_decode(contents, arena, &ignored);
}

/* A generated method's attribute is on the part of it that a person wrote, in a file of its type.
 */
struct source_line sources_line_of(const struct build *build, uint32_t index)
{
    const struct sources *sources = sources_of(build);
    const struct statement *statement = &sources->declarations.statements.at[index];
    const struct declaration *declaration = &sources->declarations.all.at[statement->declaration];
    uint32_t home = declaration->is_written ? statement->declaration : declaration->type;
    struct source_line line = statement->line;
    uint32_t files = 0;
    for (uint32_t i = 0; !line.number && i < sources->homes.count; i++) {
        if (sources->homes.at[i].declaration != home)
            continue;
        struct arena arena = {0};
        struct bytes contents;
        files++;
        line.file = &sources->homes.at[i].document->file;
        if (read_source(line.file, &arena, &contents))
            line.number = attributes_find_line(contents, declaration, statement);
        arena_free(&arena);
    }
    return line.number || files == 1 ? line : (struct source_line){0};
}

bool sources_read_line(struct source_line line, struct text *text)
{
    enum { LONGEST_LINE = 1000 };
    struct arena arena = {0};
    struct bytes rest;
    bool is_same = line.number && read_source(line.file, &arena, &rest);
    char ending = is_same && bytes_has(rest, '\n') ? '\n' : '\r';
    for (uint32_t number = 1; is_same && number < line.number && rest.size; number++)
        bytes_split(&rest, ending);
    if (is_same)
        text_add(text, bytes_take(bytes_trim(bytes_before(rest, ending)), LONGEST_LINE));
    arena_free(&arena);
    return is_same;
}

const char *sources_locate(const struct source_file *file, struct arena *arena)
{
    const struct file *found = find_file(file, arena);
    return found && found->stamp.inode ? found->path : NULL;
}
