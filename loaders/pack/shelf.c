#include "loaders/pack/shelf.h"

#include "loaders/containers/archive.h"
#include "loaders/containers/folder.h"

static struct bytes take_number(struct bytes *text)
{
    struct bytes number = bytes_take(*text, bytes_digits(*text));
    *text = bytes_skip(*text, number.size);
    while (bytes_strip_prefix(&number, "0"))
        continue;
    return number;
}

static int in_natural_order(const void *first, const void *second)
{
    struct bytes a = bytes_of(*(const char *const *)first);
    struct bytes b = bytes_of(*(const char *const *)second);
    int tie = bytes_compare(a, b);
    bytes_strip_suffix(&a, ".tar.zst");
    bytes_strip_suffix(&b, ".tar.zst");
    int order = 0;
    while (!order && (a.size || b.size)) {
        if (bytes_digits(a) && bytes_digits(b)) {
            struct bytes numbers[] = {take_number(&a), take_number(&b)};
            order = numbers[0].size == numbers[1].size ? bytes_compare(numbers[0], numbers[1])
                                                       : ORDER_OF(numbers[0].size, numbers[1].size);
        } else {
            order = bytes_compare(bytes_take(a, 1), bytes_take(b, 1));
            a = bytes_skip(a, 1);
            b = bytes_skip(b, 1);
        }
    }
    return order ? order : tie;
}

/* A checkout or a publish folder may have a baseline or two among its files. */
static bool has_build(const char *folder, struct arena *arena)
{
    static const char *const signs[] = {"*.csproj", "*.fsproj", "*.vbproj", "*.sln", "*.slnx",
                                        "*.mstat",  "*.dll",    "*.exe",    "*.dbg", "*.so",
                                        "*.dylib",  "*.wasm",   NULL};
    struct error ignored;
    file_list files = {0};
    folder_list(folder, true, arena, &files, &ignored);
    for (uint32_t i = 0; i < files.count; i++)
        if (bytes_match_any(file_name(files.at[i]), signs))
            return true;
    return false;
}

void shelf_list(const char *path, bool must_be_series, struct arena *arena, path_list *paths)
{
    struct error ignored;
    file_list files = {0};
    struct bytes trimmed = bytes_of(path);
    uint32_t first = paths->count;
    while (trimmed.size > 1 && bytes_strip_suffix(&trimmed, "/"))
        continue;
    const char *folder = arena_copy(arena, trimmed).at;
    folder_list(folder, false, arena, &files, &ignored);
    for (uint32_t i = 0; i < files.count; i++)
        if (bytes_has_suffix(file_name(files.at[i]), ".tar.zst"))
            VECTOR_PUSH(*paths, files.at[i]->path);
    if (paths->count == first || (!must_be_series && has_build(folder, arena))) {
        paths->count = first;
        VECTOR_PUSH(*paths, path);
    }
    qsort((void *)(paths->at + first), paths->count - first, sizeof *paths->at, in_natural_order);
}

int64_t shelf_peek_size(const char *path)
{
    struct arena arena = {0};
    struct error ignored;
    struct stat status;
    struct file members[2] = {{.path = ""}, {.path = ""}};
    const struct file *file =
        bytes_has_suffix(bytes_of(path), ".tar.zst") && stat(path, &status) == 0 &&
                S_ISREG(status.st_mode)
            ? container_unpack(file_on_disk(path, &status, &arena), &arena, &ignored)
            : NULL;
    if (file)
        tar_peek(file, &arena, members, COUNT_OF(members));
    struct bytes program = file_name(&members[0]);
    bool is_pack =
        bytes_strip_suffix(&program, ".mstat") && bytes_equal(program, file_name(&members[1]));
    arena_free(&arena);
    return is_pack ? members[1].size : -1;
}
