#include "loaders/open/locate.h"

#include "loaders/formats/loader.h"

bool locate_pair(struct arena *arena, struct target targets[SIDES])
{
    static const char *const names[][SIDES] = {
        {"before/", "after/"}, {"baseline/", "test/"}, {"old/", "new/"}};
    struct target whole = targets[AFTER];
    do {
        for (size_t i = 0; !whole.file && i < COUNT_OF(names); i++) {
            struct target halves[SIDES] = {whole, whole};
            if (!target_enter_folder(&halves[BEFORE], bytes_of(names[i][BEFORE])) ||
                !target_enter_folder(&halves[AFTER], bytes_of(names[i][AFTER])))
                continue;
            EACH_SIDE(side) {
                targets[side] = halves[side];
                targets[side].name = arena_format(arena, "%s/%.*s", whole.name,
                                                  (int)strlen(names[i][side]) - 1, names[i][side]);
            }
            return true;
        }
    } while (target_enter_sole_folder(&whole));
    return false;
}

static bool is_project(const struct target *target)
{
    static const char *const projects[] = {"*.csproj", "*.fsproj", "*.vbproj",
                                           "*.sln",    "*.slnx",   NULL};
    struct target inner = *target;
    while (target_enter_sole_folder(&inner))
        continue;
    for (uint32_t i = 0; i < inner.files.count; i++)
        if (!bytes_has(target_relative(&inner, i), '/') &&
            bytes_match_any(target_relative(&inner, i), projects))
            return true;
    return false;
}

/* The compiler's own copy, under obj/, wins over those that a project publishes. */
static file_list find_mstats(const struct target *target, struct arena *arena)
{
    static const char *const names[] = {"*.mstat", "*.mstat.gz", "*.mstat.zst", NULL};
    file_list found = {arena_zeroed(arena, target->files.count, sizeof(struct file *)), 0};
    for (int only_obj = is_project(target); only_obj >= 0 && found.count == 0; only_obj--) {
        for (uint32_t i = 0; i < target->files.count; i++) {
            struct bytes path = target_relative(target, i);
            const struct file *file =
                bytes_match_any(path, names) ? file_follow(target->files.at[i], arena) : NULL;
            if (file &&
                (!only_obj || bytes_has_prefix(path, "obj/") || bytes_contain(path, "/obj/")))
                found.at[found.count++] = file;
        }
    }
    return found;
}

static bool list_choices(const struct target *target, file_list mstats, struct choices *choices,
                         struct error *error)
{
    struct text list = {0};
    for (uint32_t i = 0; i < mstats.count; i++) {
        text_format(&list, "\n  %s", mstats.at[i]->path);
        if (choices && strcmp(target->name, "standard input") != 0) {
            const char *path = arena_copy(&choices->arena, bytes_of(mstats.at[i]->path)).at;
            VECTOR_PUSH(choices->paths, path);
        }
    }
    error_format(error, "%s holds %u builds; give one of them:%s", target->name, mstats.count,
                 text_string(&list));
    text_free(&list);
    return false;
}

bool locate_build(struct target *target, struct arena *arena, struct choices *choices,
                  struct error *error)
{
    if (target->file)
        return true;
    file_list mstats = find_mstats(target, arena);
    if (mstats.count > 1)
        return list_choices(target, mstats, choices, error);
    if (mstats.count == 1)
        return target_enter_file(mstats.at[0], arena, target, error);
    if (is_project(target))
        return error_set(
            error,
            "%s: the project has no .mstat under obj/; add <IlcGenerateMstatFile>true"
            "</IlcGenerateMstatFile> to it and run 'dotnet publish', or give a trimmed app's "
            "obj/.../linked folder",
            target->name);
    if (target->files.count == 0)
        return error_set(error, "%s has no files in it", target->name);
    struct target sole = *target;
    struct error ignored;
    if (target->files.count == 1 && !target->files.at[0]->link &&
        target_enter_file(target->files.at[0], arena, &sole, &ignored) && sole.file) {
        const struct loader *loader = loader_find(sole.file, &ignored);
        if (loader && !loader->in_bundles)
            *target = sole;
    }
    return true;
}

static uint32_t count_shared_paths(const struct target *before, const struct target *after)
{
    uint32_t shared = 0;
    for (uint32_t b = 0, a = 0; b < before->files.count && a < after->files.count;) {
        int order = bytes_compare(target_relative(before, b), target_relative(after, a));
        shared += order == 0;
        b += order <= 0;
        a += order >= 0;
    }
    return shared;
}

void locate_align(struct target *before, struct target *after)
{
    enum { MOST_WRAPPERS = 8 };
    if (!before || before->file || after->file) {
        while (target_enter_sole_folder(after))
            continue;
        return;
    }
    struct target old = *before;
    const struct target outermost = *after;
    uint32_t best = 0;
    for (unsigned b = 0; b < MOST_WRAPPERS && (b == 0 || target_enter_sole_folder(&old)); b++) {
        struct target new = outermost;
        for (unsigned a = 0; a < MOST_WRAPPERS && (a == 0 || target_enter_sole_folder(&new)); a++) {
            uint32_t shared = count_shared_paths(&old, &new);
            if (shared >= best) {
                best = shared;
                *before = old;
                *after = new;
            }
        }
    }
}
