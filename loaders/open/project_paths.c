#include "loaders/open/project_paths.h"

#include "loaders/bytes/file.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/container.h"
#include "loaders/images/readers.h"
#include "model/base/text.h"

/* `*` stands for the program's name. */
static const char *const plain_forms[] = {"*",       "*.exe",      "*.so", "*.dylib",
                                          "lib*.so", "lib*.dylib", NULL};
static const char *const bundle_forms[] = {"*.app/*", "*.app/Contents/MacOS/*", "*.framework/*",
                                           NULL};

struct search {
    const struct file *mstat;
    struct bytes name;
    struct arena *arena;
    const struct file *found;
};

static void look_in(struct search *search, struct bytes folder, const char *const *forms)
{
    static const char *const packings[] = {"", ".gz", ".zst"};
    struct text path = {0};
    for (; *forms && !search->found; forms++) {
        path.size = 0;
        text_add(&path, folder);
        for (const char *c = *forms; *c; c++)
            text_add(&path, *c == '*' ? search->name : (struct bytes){c, 1});
        for (size_t i = 0; !search->found && i < COUNT_OF(packings); i++)
            search->found = file_near(
                search->mstat, arena_format(search->arena, "%s%s", text_string(&path), packings[i]),
                search->arena);
    }
    text_free(&path);
}

/* The folder above the last obj/ in a path, and the rest below it. False if there is none. */
static bool split_at_obj(struct bytes folder, struct bytes *above, struct bytes *below)
{
    for (struct bytes rest = folder; rest.size; rest = *above) {
        *above = file_parent(rest);
        *below = bytes_skip(folder, rest.size);
        if (bytes_is(bytes_skip(rest, above->size), "obj/"))
            return true;
    }
    return false;
}

/* Whether `merged`, or a slice of it, came from the same link as `part`. */
static bool is_made_from(const struct file *merged, const struct file *part)
{
    enum { COMMANDS = 1 << 16 };
    struct arena arena = {0};
    struct error ignored;
    struct bytes head;
    struct bytes contents;
    struct slice slices[MOST_SLICES];
    bool is_same = false;
    merged = container_unpack(merged, &arena, &ignored);
    part = container_unpack(part, &arena, &ignored);
    if (merged && part &&
        stream_head(part, arena_zeroed(&arena, COMMANDS, 1), COMMANDS, &head, &ignored) &&
        stream_read_whole(merged, &arena, &contents, &ignored)) {
        struct bytes uuid = macho_uuid(head);
        uint32_t count = universal_slices(contents, slices);
        is_same = count == 0 && bytes_equal(macho_uuid(contents), uuid);
        for (uint32_t i = 0; i < count; i++)
            is_same |= bytes_equal(macho_uuid(slices[i].contents.rest), uuid);
    }
    arena_free(&arena);
    return is_same;
}

/* For Catalyst and macOS, the SDK merges each processor's app into one, a folder higher, and strips
 * only that. Under artifacts/, the folders are release_osx-arm64 and release. An app there that
 * came from another link is left from an earlier build. */
static void look_for_app(struct search *search, struct bytes output)
{
    if (search->found)
        return;
    struct search merged = *search;
    struct bytes above = file_parent(output);
    look_in(search, output, bundle_forms);
    look_in(&merged, above, bundle_forms);
    if (bytes_has(bytes_skip(output, above.size), '_'))
        look_in(&merged,
                bytes_of(arena_format(search->arena, "%.*s/", (int)bytes_last_index(output, '_'),
                                      output.at)),
                bundle_forms);
    if (merged.found && (!search->found || is_made_from(merged.found, search->found)))
        search->found = merged.found;
}

/* bin/ has the same folders as obj/. The linker writes to native/ there, and publishing copies the
 * file to publish/. Above native/, a file of that name is only the host for running under the JIT.
 */
static void look_in_project(struct search *search, struct bytes above, struct bytes below)
{
    static const char *const windows_library[] = {"*.dll", NULL};
    struct arena *arena = search->arena;
    struct bytes native =
        bytes_of(arena_format(arena, "%.*sbin/%.*s", BYTES_PRINT(above), BYTES_PRINT(below)));
    look_in(search, native, plain_forms);
    look_in(search, native, bundle_forms);
    if (!bytes_has_suffix(native, "/native/"))
        return;
    look_in(search, native, windows_library);
    struct bytes output = file_parent(native);
    look_in(search, bytes_of(arena_format(arena, "%.*spublish/", BYTES_PRINT(output))),
            plain_forms);
    look_in(search,
            bytes_of(arena_format(arena, "%.*spublish/%.*s", BYTES_PRINT(above),
                                  BYTES_PRINT(file_parent(below)))),
            plain_forms);
    look_for_app(search, output);
}

static struct bytes whole_folder(const struct file *mstat, struct arena *arena)
{
    struct bytes path = bytes_of(file_whole_path(mstat, arena));
    return bytes_take(path, path.size - file_name(mstat).size);
}

/* A path as it was given makes shorter messages, so the whole one is the last resort. */
static bool find_obj(const struct file *mstat, struct arena *arena, struct bytes *above,
                     struct bytes *below)
{
    return split_at_obj(file_folder(mstat), above, below) ||
           split_at_obj(whole_folder(mstat, arena), above, below);
}

const struct file *executable_find(const struct file *mstat, struct bytes name, struct arena *arena)
{
    struct search search = {.mstat = mstat, .name = name, .arena = arena};
    look_in(&search, file_folder(mstat), plain_forms);
    look_in(&search, file_folder(mstat), bundle_forms);
    struct bytes above;
    struct bytes below;
    if (!search.found && find_obj(mstat, arena, &above, &below))
        look_in_project(&search, above, below);
    return search.found;
}

const struct file *companion_find_beside(const struct file *mstat, struct bytes stem,
                                         const char *ending, struct arena *arena)
{
    struct search search = {.mstat = mstat, .arena = arena};
    look_in(&search, stem, (const char *const[]){ending, NULL});
    return search.found;
}

const struct file *assets_find(const struct file *mstat, struct arena *arena)
{
    static const char *const names[] = {"project.assets.json", NULL};
    struct search search = {.mstat = mstat, .arena = arena};
    look_in(&search, file_folder(mstat), names);
    struct bytes above;
    struct bytes below;
    for (bool is_in_obj = find_obj(mstat, arena, &above, &below); is_in_obj && below.size;) {
        below = file_parent(below);
        look_in(
            &search,
            bytes_of(arena_format(arena, "%.*sobj/%.*s", BYTES_PRINT(above), BYTES_PRINT(below))),
            names);
    }
    return search.found;
}

bool executable_is_unexpected(const struct file *mstat, struct bytes name, struct arena *arena)
{
    static const char *const texts[] = {"*.mstat", "*.xml", "*.csv",  "*.tsv", "*.rsp", "*.txt",
                                        "*.md",    "*.log", "*.json", "*.zip", NULL};
    struct bytes above;
    struct bytes below;
    struct bytes folder = whole_folder(mstat, arena);
    if ((find_obj(mstat, arena, &above, &below) && bytes_has_suffix(folder, "/native/")) ||
        bytes_has_suffix(folder, "/publish/"))
        return false;
    file_list neighbours = container_neighbours(mstat, arena);
    for (uint32_t i = 0; i < neighbours.count; i++) {
        struct bytes other = file_name(neighbours.at[i]);
        if (!bytes_strip_suffix(&other, ".gz"))
            bytes_strip_suffix(&other, ".zst");
        if (name.size && bytes_find(other, name) < other.size && !bytes_match_any(other, texts) &&
            !bytes_has_suffix(other, ".tar"))
            return false;
    }
    return true;
}
