#include "loaders/layers/contents.h"

#include "loaders/bytes/files_read.h"
#include "loaders/input/origin.h"
#include "loaders/layers/debug_outputs.h"
#include "loaders/layers/download.h"
#include "loaders/layers/opening.h"
#include "model/base/limits.h"
#include "model/base/units.h"

/* Guesses from a file's name whether to show its row as one that opens. Whether it does open is
 * decided later, by its content. */
static bool may_open(const struct file *file)
{
    static const char *const plain[] = {"*.png", "*.jpg", "*.json", "*.xml", "*.plist", "*.txt",
                                        "*.js",  "*.css", "*.html", "*.tsv", "*.csv",   "*.pdb",
                                        "*.dat", "*.car", "*.ttf",  "*.dex", "*.md",    "*.map",
                                        "*.svg", "*.tar", NULL};
    return !file->link && file->size > 0 && !bytes_match_any(container_plain_name(file), plain);
}

static void add_file(struct build *build, struct bytes path, const struct file *file, int64_t size)
{
    struct item *item =
        build_add_item(build, opening_add_file(build, NO_ENTITY, path), ROLE_FILE, size);
    item->flags = may_open(file) ? ITEM_UNREAD : 0;

    if (file->link)
        item_set_symbol(item,
                        bytes_of(arena_format(build->arena, "a symbolic link to %s", file->link)));
}

static void note_other_debug_files(struct build *build, const struct target *target,
                                   const enum debug_owner *owners)
{
    uint32_t largest = 0;
    uint32_t count = 0;
    int64_t size = 0;
    for (uint32_t i = 0; i < target->files.count; i++) {
        if (owners[i] != DEBUG_FILE_OF_ANOTHER)
            continue;
        largest =
            count++ && target->files.at[largest]->size >= target->files.at[i]->size ? largest : i;
        size += target->files.at[i]->size;
    }
    if (count == 0)
        return;
    struct text note = {0};
    text_format(&note, "In its total, %s has ", build->name);
    units_size(&note, size, SIGN_IF_NEGATIVE);
    text_format(&note, " of debug files that are not the program's: %.*s",
                BYTES_PRINT(target_relative(target, largest)));
    text_format(&note, count > 1 ? " and %u more." : ".", count - 1);
    build_note(build, arena_take(build->arena, &note));
}

static void note_moves(struct build *build, const struct target *target)
{
    uint32_t largest = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; target->moved_to && i < target->files.count; i++)
        if (target->moved_to[i] &&
            (!count++ || target->files.at[i]->size > target->files.at[largest]->size))
            largest = i;
    if (count)
        build_note(
            build,
            arena_format(
                build->arena, "Files that moved are compared at their new paths: %.*s was %.*s%s.",
                BYTES_PRINT(target_shown(target, largest)),
                BYTES_PRINT(target_relative(target, largest)),
                count > 1 ? arena_format(build->arena, ", and %u more moved", count - 1) : ""));
}

static void add_debug_file(struct build *build, struct bytes path, bool is_counted)
{
    struct debug_note *note = arena_zeroed(build->arena, 1, sizeof *note);
    *note = (struct debug_note){.path = path, .is_counted = is_counted, .next = build->debug_files};
    build->debug_files = note;
}

bool contents_list(struct build *build, const struct target *target,
                   bool (*is_member)(const struct file *file), struct error *error)
{
    struct bundle_file *sizes = arena_zeroed(build->arena, target->files.count, sizeof *sizes);
    file_list *members = &build->origin->members;
    members->at = arena_zeroed(build->arena, target->files.count, sizeof(struct file *));
    build->traits |= BUILD_BUNDLE;
    build->origin->one_binary = target->binary;
    int64_t total = 0;
    const enum debug_owner *owners = debug_outputs_find(target, build->arena);
    for (uint32_t i = 0; i < target->files.count; i++) {
        const struct file *file = target->files.at[i];
        if (file->size > LIMIT_TOTAL_SIZE - total - build->debug_size)
            return error_set(error, "%s: its size is beyond belief", file->path);
        bool is_debug = owners[i] == DEBUG_FILE_OF_PROGRAM;
        files_read_add(file);
        if (owners[i] != ORDINARY_FILE)
            add_debug_file(build, target_shown(target, i), !is_debug);
        build->debug_size += is_debug ? file->size : 0;
        if (is_debug || !is_member(file)) {
            origin_consult(build, file);
            continue;
        }
        struct bundle_file sized = {.size = file->size, .packed = file->packed};
        if (target->binary)
            sized = (struct bundle_file){.size = opening_stored_size(file)};
        total += sized.size;
        build->traits |= sized.packed ? BUILD_PACKED : 0;
        sizes[members->count] = sized;
        members->at[members->count++] = file;
        add_file(build, target_shown(target, i), file, sized.size);
    }
    note_moves(build, target);
    if (build->debug_size)
        build_note(build,
                   "The program's own debug files (.dbg, .pdb, .dSYM) are outside the total.");
    note_other_debug_files(build, target, owners);
    if (target->binary)
        build_add_item(build, build_group(build, NO_ENTITY, target->format->rest), ROLE_UNNAMED,
                       target->binary->size - total);
    /* A static library's members say little by their names. */
    if (target->binary && !target->format->opens_in_bundles) {
        contents_open(build, NULL, NULL);
    } else {
        build->files = sizes;
        build->file_count = members->count;
        download_measure(build, target, sizes);
    }
    return true;
}

static bool is_wanted(const struct build *build, item_id id, const struct map *path_keys)
{
    const struct item *item = build_item(build, id);
    return item->flags & ITEM_UNREAD &&
           (!path_keys ||
            map_get(path_keys, build_path_identity(build, item->entity).key) != MAP_NONE);
}

void contents_open(struct build *build, const struct map *path_keys, struct progress *progress)
{
    struct origin *origin = build->origin;
    for (item_id id = 0; id < origin->members.count; id++)
        if (is_wanted(build, id, path_keys))
            progress_expect(progress, (uint64_t)origin->members.at[id]->size);
    for (uint32_t turn = 0; turn < 2 * origin->members.count && !progress_cancelled(progress);
         turn++) {
        item_id id = (item_id)(turn < origin->members.count ? turn : turn - origin->members.count);
        if (!is_wanted(build, id, path_keys) ||
            opening_goes_last(origin->members.at[id]) != (turn >= origin->members.count))
            continue;
        /* The entry assembly is the first in the bundle, whichever is opened first. */
        struct bytes entry = build->entry_assembly;
        build->entry_assembly = BYTES("");
        build->items.at[id].flags &= (uint8_t)~ITEM_UNREAD;
        opening_split(build, id, origin->members.at[id]);
        if (build->entry_assembly.size && (entry.size == 0 || id < origin->entry_member))
            origin->entry_member = id;
        else
            build->entry_assembly = entry;
        progress_advance(progress, (uint64_t)origin->members.at[id]->size);
    }
}
