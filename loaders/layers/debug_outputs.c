#include "loaders/layers/debug_outputs.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "loaders/layers/download.h"
#include "model/base/hash.h"

#include <jansson.h>

struct debug_search {
    const struct target *target;
    struct map listed; /* from the name of a file in a deps.json, less its ending, to its owner */
    bool has_read_lists;
    struct arena arena;
};

/* The path of what a debug file is for: lib/App for lib/App.pdb. Empty for any other file. */
static struct bytes subject_of(struct bytes path)
{
    for (const char *const *folder = (const char *const[]){".dSYM/", ".dsym/", NULL}; *folder;
         folder++)
        if (bytes_contain(path, *folder))
            return bytes_take(path, bytes_find(path, bytes_of(*folder)));
    return bytes_strip_suffix(&path, ".pdb") || bytes_strip_suffix(&path, ".dbg") ||
                   bytes_strip_suffix(&path, ".dwarf")
               ? path
               : BYTES("");
}

static uint64_t listed_key(struct bytes path)
{
    static const char *const endings[] = {".dll", ".exe", ".so", ".dylib", ".pdb"};
    struct bytes name = bytes_after_last(path, '/');
    for (size_t i = 0; i < COUNT_OF(endings) && !bytes_strip_suffix(&name, endings[i]); i++)
        continue;
    return hash_bytes(name);
}

static void read_library(struct debug_search *search, const json_t *files, const json_t *library)
{
    const char *type = json_string_value(json_object_get(library, "type"));
    bool is_project = type && strcmp(type, "project") == 0;
    for (const char *const *group =
             (const char *const[]){"runtime", "native", "runtimeTargets", NULL};
         *group; group++) {
        const char *path = NULL;
        json_t *file = NULL;
        json_object_foreach(json_object_get(files, *group), path, file)
        {
            struct map_slot *slot = map_claim(&search->listed, listed_key(bytes_of(path)));
            if (slot->value != DEBUG_FILE_OF_PROGRAM)
                slot->value = is_project ? DEBUG_FILE_OF_PROGRAM : DEBUG_FILE_OF_ANOTHER;
        }
    }
}

/* App.deps.json says which files come from projects, and which from packages. */
static void read_list(struct debug_search *search, const struct file *file)
{
    struct error ignored;
    struct bytes text;
    if (!stream_read_whole(file, &search->arena, &text, &ignored) ||
        !encoding_decode(&text, &search->arena, &ignored))
        return;
    json_t *all = json_loadb(text.at, text.size, 0, NULL);
    const char *name = NULL;
    json_t *target = NULL;
    json_object_foreach(json_object_get(all, "targets"), name, target)
    {
        const char *key = NULL;
        json_t *files = NULL;
        json_object_foreach(target, key, files)
            read_library(search, files, json_object_get(json_object_get(all, "libraries"), key));
    }
    json_decref(all);
}

static const struct file *find(struct debug_search *search, struct bytes subject,
                               const char *ending)
{
    const struct file *const *found =
        file_list_find(search->target->files,
                       arena_format(&search->arena, "%.*s%s", BYTES_PRINT(subject), ending));
    return found ? *found : NULL;
}

/* A Native AOT library is known by the section that has its managed code, or by the symbol that it
 * exports for debuggers. */
static bool is_native_aot(const struct file *library)
{
    struct arena arena = {0};
    struct error ignored;
    struct bytes contents;
    bool is_one = library && !library->link &&
                  stream_read_whole(library, &arena, &contents, &ignored) &&
                  (bytes_contain(contents, "__managedcode") ||
                   bytes_contain(contents, "DotNetRuntimeDebugHeader"));
    arena_free(&arena);
    return is_one;
}

/* Guesses whether a debug file that no deps.json lists is the program's. The C# compiler's PDBs
 * are, since the SDK does not publish those of packages. A native debug file is if it is for an
 * executable or a Native AOT library. `subject` is the whole path of what it is for. */
static bool seems_own(struct debug_search *search, const struct file *file, struct bytes subject)
{
    static const char *const libraries[] = {"*.so", "*.dylib", "*.dll", NULL};
    char buffer[sizeof "BSJB" - 1];
    struct bytes head;
    struct error ignored;
    if (bytes_contain(bytes_skip(subject, search->target->root_size - 1), "/runtimes/"))
        return false;
    if (bytes_has_suffix(subject, ".app") || bytes_has_suffix(subject, ".appex") ||
        (!file->link && stream_head(file, buffer, sizeof buffer, &head, &ignored) &&
         bytes_is(head, "BSJB")))
        return true;
    if (bytes_match_any(subject, libraries))
        return is_native_aot(find(search, subject, ""));
    return find(search, subject, "") || find(search, subject, ".exe") ||
           is_native_aot(find(search, subject, ".dll"));
}

static enum debug_owner owner_of(struct debug_search *search, uint32_t index)
{
    const struct target *target = search->target;
    const struct file *file = target->files.at[index];
    struct bytes relative = subject_of(target_relative(target, index));
    struct bytes subject = bytes_take(bytes_of(file->path), target->root_size + relative.size);
    if (relative.size == 0 || bytes_contain(relative, ".app/") ||
        bytes_has_suffix(bytes_take(subject, target->root_size), ".app/"))
        return ORDINARY_FILE;
    if (pack_record_of(file))
        return file->marks & MARK_OUTSIDE_TOTAL ? DEBUG_FILE_OF_PROGRAM : DEBUG_FILE_OF_ANOTHER;
    for (uint32_t i = 0; !search->has_read_lists && i < target->files.count; i++)
        if (bytes_has_suffix(target_relative(target, i), ".deps.json"))
            read_list(search, target->files.at[i]);
    search->has_read_lists = true;
    uint32_t listed = map_get(&search->listed, listed_key(subject));
    if (listed != MAP_NONE)
        return (enum debug_owner)listed;
    return seems_own(search, file, subject) ? DEBUG_FILE_OF_PROGRAM : DEBUG_FILE_OF_ANOTHER;
}

const enum debug_owner *debug_outputs_find(const struct target *target, struct arena *arena)
{
    enum debug_owner *owners = arena_zeroed(arena, target->files.count, sizeof *owners);
    struct debug_search search = {.target = target};
    /* What is inside a package is shipped, and a folder of debug files alone is about those. */
    bool has_others = false;
    for (uint32_t i = 0; !has_others && i < target->files.count; i++)
        has_others = subject_of(target_relative(target, i)).size == 0;
    bool counts_all =
        !has_others || target->binary || download_delivery(target->files) == DELIVERY_PACKAGE;
    for (uint32_t i = 0; !counts_all && i < target->files.count; i++)
        owners[i] = owner_of(&search, i);
    map_free(&search.listed);
    arena_free(&search.arena);
    return owners;
}
