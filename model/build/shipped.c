#include "model/build/shipped.h"

bool shipped_is_own(const struct build *build, item_id item)
{
    uint32_t index = shipped_file_of(build, item);
    entity_id assembly = build_ancestor(build, build_item(build, item)->entity, KIND_ASSEMBLY);
    if (index == NO_FILE || assembly == NO_ENTITY)
        return false;
    const struct shipped_file *file = &build->shipped->files.at[index];
    if (file->assembly.size)
        return (file->facts & (FILE_IS_OWN | FILE_IS_UNLISTED)) == FILE_IS_OWN;
    struct bytes stem = shipped_name(file);
    bytes_strip_suffix(&stem, ".exe");
    return bytes_equal(stem, entity_text(build_entity(build, assembly)));
}

struct bytes shipped_path_in_app(const struct shipped *shipped, const struct shipped_file *file)
{
    if (file->outer != NO_FILE)
        return bytes_skip(file->path, shipped->files.at[file->outer].path.size + 1);
    return bytes_has_prefix_bytes(file->path, shipped->app_folder)
               ? bytes_skip(file->path, shipped->app_folder.size)
               : file->path;
}
