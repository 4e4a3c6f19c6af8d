/* Which assemblies and native libraries may ever be loaded. All that is not a package's is taken to
 * be. From there this follows references, and also names in strings, attributes and settings, since
 * it is worse to call a file unused that is loaded by name than to miss one that is unused. */
#include "loaders/graph/il_graph.h"
#include "loaders/survey/surveying.h"
#include "model/build/packages.h"

/* By which code asks for it. Empty for a file that is not loaded by name. */
static struct bytes name_of(const struct shipped_file *file)
{
    return file->culture.size ? BYTES("")
           : file->system     ? il_library_stem(shipped_name(file))
                              : file->assembly;
}

static uint32_t first_named(const struct surveying *surveying, struct bytes name)
{
    return map_get(&surveying->names, hash_bytes(name));
}

void references_index(struct surveying *surveying)
{
    for (uint32_t i = 0; i < surveying->shipped->files.count; i++)
        if (name_of(&surveying->shipped->files.at[i]).size)
            map_add(&surveying->names, hash_bytes(name_of(&surveying->shipped->files.at[i])), i);
}

/* The first file with a name gathers the facts of all that have it. */
static void mark(struct surveying *surveying, struct bytes name, unsigned facts)
{
    uint32_t first = first_named(surveying, name);
    if (first != NO_FILE)
        surveying->shipped->files.at[first].facts |= facts;
}

static bool is_in_name(char c)
{
    return is_alphanumeric(c) || c == '.' || c == '_' || c == '-' || (unsigned char)c >= 0x80;
}

/* In metadata a string follows its length, which may look like its first letter. */
static void mark_words(struct surveying *surveying, struct bytes text, unsigned facts)
{
    while (text.size) {
        size_t size = 0;
        while (size < text.size && is_in_name(text.at[size]))
            size++;
        for (size_t skipped = 0; skipped < 2 && skipped < size; skipped++) {
            struct bytes word = bytes_skip(bytes_take(text, size), skipped);
            mark(surveying, word, facts);
            if (il_library_stem(word).size != word.size)
                mark(surveying, il_library_stem(word), facts);
        }
        text = bytes_skip(text, size + 1);
    }
}

void references_mark_configured(struct surveying *surveying)
{
    static const char *const settings[] = {"*.json", "*.config", "*.yaml", "*.yml", "*.ini", NULL};
    static const char *const listings[] = {"*.deps.json", "*.endpoints.json", "*.runtime.json",
                                           "*.boot.json", NULL};
    for (uint32_t i = 0; surveying->build->inputs && i < surveying->shipped->files.count; i++) {
        struct bytes path = surveying->shipped->files.at[i].path;
        struct arena arena = {0};
        if (bytes_match_any(path, settings) && !bytes_match_any(path, listings))
            mark_words(surveying, survey_read_text(surveying, i, &arena), FILE_IS_CONFIGURED);
        arena_free(&arena);
    }
}

/* Literals are UTF-16, and this keeps the low byte of each character. */
static void mark_literals(struct surveying *surveying, struct bytes heap)
{
    struct text narrow = {0};
    for (size_t at = 1; at < heap.size;) {
        struct cursor entry = metadata_entry(heap, (uint32_t)at);
        if (entry.failed)
            break;
        for (size_t i = 0; i + 1 < entry.rest.size; i += 2)
            text_add_char(&narrow, entry.rest.at[i]);
        text_add_char(&narrow, ' ');
        at = entry.rest.size ? (size_t)(entry.rest.at - heap.at) + entry.rest.size : at + 1;
    }
    mark_words(surveying, text_bytes(&narrow), FILE_IS_NAMED);
    text_free(&narrow);
}

/* DependencyModel lists the app's assemblies. A library that uses it is taken to look for its own
 * plug-ins, as Serilog does for Serilog.Sinks.File, and the program itself for anything. */
static void mark_plug_ins(struct surveying *surveying, const struct shipped_file *host)
{
    struct bytes family = host->facts & FILE_IS_OWN ? BYTES("") : bytes_before(host->assembly, '.');
    for (uint32_t i = 0; !bytes_is(family, "Microsoft") && i < surveying->shipped->files.count; i++)
        if (bytes_has_prefix_bytes(surveying->shipped->files.at[i].assembly, family))
            surveying->shipped->files.at[i].facts |= FILE_IS_NAMED;
}

static enum assembly_origin origin_of(const struct surveying *surveying, uint32_t index)
{
    const struct shipped_file *file = &surveying->shipped->files.at[index];
    return packages_provenance(surveying->build, file->entity).origin;
}

static void read_assembly(struct surveying *surveying, uint32_t index)
{
    const struct metadata *metadata = surveying->sources[index].metadata;
    bool is_framework = origin_of(surveying, index) == ORIGIN_FRAMEWORK;
    for (uint32_t row = 1; row <= metadata->tables[ASSEMBLY_REF].count; row++) {
        struct bytes name =
            metadata_string(metadata, token_of(ASSEMBLY_REF, row), ASSEMBLY_REF_NAME);
        mark(surveying, name, FILE_IS_REFERENCED | (is_framework ? 0 : FILE_IS_USED_BY_APP));
        if (bytes_is(name, "Microsoft.Extensions.DependencyModel"))
            mark_plug_ins(surveying, &surveying->shipped->files.at[index]);
    }
    for (uint32_t row = 1; row <= metadata->tables[MODULE_REF].count; row++)
        mark(surveying,
             il_library_stem(metadata_string(metadata, token_of(MODULE_REF, row), MODULE_REF_NAME)),
             FILE_IS_REFERENCED);
    if (is_framework || !surveying->build->inputs)
        return;
    mark_literals(surveying, metadata->heaps[HEAP_USER_STRINGS]);
    mark_words(surveying, metadata->heaps[HEAP_BLOBS], FILE_IS_NAMED);
}

enum {
    WAYS_TO_LOAD = FILE_IS_REFERENCED | FILE_IS_NAMED | FILE_IS_CONFIGURED | FILE_IS_USED_BY_APP
};

/* Reads each assembly that is now known to be loadable. Returns whether there was any. */
static bool read_loadable(struct surveying *surveying, bool *is_read)
{
    bool has_news = false;
    for (uint32_t i = 0; i < surveying->shipped->files.count; i++) {
        struct shipped_file *file = &surveying->shipped->files.at[i];
        if (!name_of(file).size)
            continue;
        uint32_t first = first_named(surveying, name_of(file));
        file->facts |= surveying->shipped->files.at[first].facts & WAYS_TO_LOAD;
        if (is_read[i] || !surveying->sources[i].metadata ||
            (!(file->facts & WAYS_TO_LOAD) && origin_of(surveying, i) == ORIGIN_PACKAGE))
            continue;
        read_assembly(surveying, i);
        is_read[i] = has_news = true;
    }
    return has_news;
}

/* The C# compiler puts an assembly's resources and its strong name after its metadata, and the
 * trimmer puts them before. Compiling it to ReadyToRun lays it out anew. */
static unsigned facts_of_layout(const struct metadata *metadata)
{
    struct pe_range later = metadata->resources.size ? metadata->resources : metadata->strong_name;
    if (metadata->native_header.size || later.size == 0)
        return 0;
    return later.address < metadata->root.address ? FILE_IS_REWRITTEN : FILE_IS_AS_COMPILED;
}

static void mark_own_and_trimmable(struct surveying *surveying)
{
    const struct build *build = surveying->build;
    for (uint32_t i = 0; i < surveying->shipped->files.count; i++) {
        struct shipped_file *file = &surveying->shipped->files.at[i];
        const struct metadata *metadata = surveying->sources[i].metadata;
        if (!metadata || file->assembly.size == 0)
            continue;
        if (origin_of(surveying, i) == ORIGIN_PROJECT ||
            bytes_equal(build_assembly_name(build, file->assembly), build->entry_assembly))
            file->facts |= FILE_IS_OWN;
        /* The arguments of [AssemblyMetadata("IsTrimmable", "True")]. */
        if (bytes_contain(metadata->heaps[HEAP_BLOBS], "\vIsTrimmable\4True"))
            file->facts |= FILE_IS_TRIMMABLE;
        file->facts |= facts_of_layout(metadata);
    }
}

/* An Android app has no entry point and no list of its projects. Its assembly is one that nothing
 * else refers to. */
static void guess_own(struct shipped *shipped)
{
    static const char *const others[] = {"System*", "Microsoft.*", "Xamarin.*", "Mono.*", NULL};
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        struct shipped_file *file = &shipped->files.at[i];
        if (file->assembly.size && !file->culture.size && !(file->facts & FILE_IS_REFERENCED) &&
            !bytes_match_any(file->assembly, others))
            file->facts |= FILE_IS_OWN;
    }
}

void references_follow(struct surveying *surveying)
{
    bool *is_read = arena_zeroed(&surveying->arena, surveying->shipped->files.count, sizeof(bool));
    mark_own_and_trimmable(surveying);
    while (!progress_cancelled(surveying->progress) && read_loadable(surveying, is_read))
        continue;
    if (!surveying->build->inputs && surveying->build->entry_assembly.size == 0)
        guess_own(surveying->shipped);
}
