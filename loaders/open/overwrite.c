#include "loaders/open/overwrite.h"

#include "loaders/formats/loader.h"

#include <unistd.h>

static bool is_file_at(const struct file *file, const struct stat *status)
{
    while (file && file->container)
        file = file->container;
    return file && file->stamp.device == (uint64_t)status->st_dev &&
           file->stamp.inode == status->st_ino;
}

static bool is_path_at(const char *path, const struct stat *status)
{
    struct stat other;
    return path &&
           (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &other) : stat(path, &other)) == 0 &&
           other.st_dev == status->st_dev && other.st_ino == status->st_ino;
}

static bool is_any_at(file_list files, const struct stat *status)
{
    for (uint32_t i = 0; i < files.count; i++)
        if (is_file_at(files.at[i], status))
            return true;
    return false;
}

static bool is_read_for(const struct origin *origin, const struct stat *status)
{
    const struct input *input = &origin->input;
    const struct file *files[] = {origin->file,      origin->graphs[0], origin->graphs[1],
                                  origin->binary,    origin->map,       origin->metadata_log,
                                  origin->arguments, origin->assets};
    const char *const paths[] = {input->path, input->graph, input->binary, input->debug_file,
                                 input->assemblies};
    bool reads = is_any_at((file_list){files, COUNT_OF(files)}, status) ||
                 is_any_at(origin->members, status) || is_any_at(origin->debug_file.files, status);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        reads |= is_path_at(paths[i], status);
    for (const struct file_note *note = origin->consulted; note; note = note->next)
        reads |= is_file_at(note->file, status);
    return reads;
}

/* A companion such as a .dbg is looked for only when it is needed, and no output is like one. */
static bool is_compiled(const char *path, const struct stat *status)
{
    struct arena arena = {0};
    struct error ignored;
    const struct loader *loader = loader_find(file_on_disk(path, status, &arena), &ignored);
    arena_free(&arena);
    return loader && loader->in_bundles;
}

bool overwrite_check(const struct open_request *request, const struct build *const builds[SIDES],
                     const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    bool reads = false;
    EACH_SIDE(side)
        reads |= builds[side] && is_read_for(builds[side]->origin, &status);
    for (uint32_t i = 0; i < request->other_input_count; i++)
        reads |= is_path_at(request->other_inputs[i], &status);
    if (reads)
        return error_set(error, "%s is one of the inputs; write to another file", path);
    return !is_compiled(path, &status) ||
           error_set(error, "%s is a binary or its symbols; write to another file", path);
}
