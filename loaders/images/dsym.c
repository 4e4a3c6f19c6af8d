#include "loaders/images/dsym.h"

static bool is_bundle(struct bytes folder)
{
    static const char *const endings[] = {"*.app", "*.appex",     "*.framework", "*.bundle",
                                          "*.xpc", "*.xcarchive", NULL};
    return bytes_match_any(folder, endings);
}

const char *dsym_linker_output(struct bytes mstat_path, struct bytes program, struct arena *arena)
{
    return arena_format(arena, "%.*snativelibraries/%.*s",
                        BYTES_PRINT(file_parent(file_parent(mstat_path))), BYTES_PRINT(program));
}

/* A .dSYM is named after the innermost bundle, or after the file. It lies beside that or beside a
 * bundle further out, and an .xcarchive keeps them all in dSYMs/. */
const char *const *dsym_paths(const struct load *load, struct arena *arena)
{
    const struct file *binary = load->file;
    const struct file *mstat = load->build->traits & BUILD_MSTAT ? load->build->origin->file : NULL;
    struct bytes name = file_name(binary);
    VECTOR(const char *) paths = {0};
    VECTOR_PUSH(paths, arena_format(arena, "%s.dSYM/Contents/Resources/DWARF/%.*s", binary->path,
                                    BYTES_PRINT(name)));
    VECTOR_PUSH(paths, arena_format(arena, "%s.dsym/Contents/Resources/DWARF/%.*s", binary->path,
                                    BYTES_PRINT(name)));
    VECTOR_PUSH(paths, arena_format(arena, "%s.dwarf", binary->path));
    struct bytes innermost = {0};
    for (struct bytes folder = file_folder(binary); bytes_strip_suffix(&folder, "/");) {
        struct bytes part = bytes_after_last(folder, '/');
        struct bytes whole = folder;
        folder.size -= part.size;
        if (!is_bundle(part))
            continue;
        innermost = innermost.size ? innermost : part;
        bool is_archive = bytes_has_suffix(part, ".xcarchive");
        const struct bytes owners[] = {innermost, name};
        for (size_t i = 0; i < COUNT_OF(owners); i++)
            VECTOR_PUSH(paths, arena_format(arena, "%.*s%s%.*s.dSYM/Contents/Resources/DWARF/%.*s",
                                            BYTES_PRINT(is_archive ? whole : folder),
                                            is_archive ? "/dSYMs/" : "", BYTES_PRINT(owners[i]),
                                            BYTES_PRINT(name)));
    }
    if (mstat)
        VECTOR_PUSH(paths, dsym_linker_output(bytes_of(file_whole_path(mstat, arena)),
                                              mstat_program_name(mstat), arena));
    VECTOR_PUSH(paths, NULL);
    return arena_hold(arena, free, (void *)paths.at);
}
