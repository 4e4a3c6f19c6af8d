/* The table of surplus files, and the tests that its rows name. */
#include "model/build/packages.h"
#include "model/causes/surplus.h"

static bool is_unlisted(const struct surplus_search *search, const struct shipped_file *file,
                        struct bytes *variant)
{
    (void)search, (void)variant;
    return file->facts & FILE_IS_UNLISTED;
}

/* Its variant is the package to remove. */
static bool is_of_package(const struct surplus_search *search, const struct shipped_file *file,
                          enum package_use use, struct bytes *variant)
{
    struct provenance from = packages_provenance(search->build, file->entity);
    if (from.origin != ORIGIN_PACKAGE || search->packages[from.package].use != use)
        return false;
    *variant = search->build->inputs->all.at[search->packages[from.package].remover].name;
    return true;
}

static bool is_for_design(const struct surplus_search *search, const struct shipped_file *file,
                          struct bytes *variant)
{
    return is_of_package(search, file, PACKAGE_IS_FOR_DESIGN, variant);
}

static bool is_unreferenced(const struct surplus_search *search, const struct shipped_file *file,
                            struct bytes *variant)
{
    return is_of_package(search, file, PACKAGE_IS_UNREFERENCED, variant);
}

static bool is_direct(const struct surplus_search *search, const struct shipped_file *file,
                      struct bytes package)
{
    (void)file;
    const struct inputs *inputs = search->build->inputs;
    return inputs->all.at[inputs_find(inputs, INPUT_PACKAGE, package)].is_direct;
}

static bool is_indirect(const struct surplus_search *search, const struct shipped_file *file,
                        struct bytes package)
{
    return !is_direct(search, file, package);
}

static bool is_for_abi(const struct surplus_search *search, const struct shipped_file *file,
                       struct bytes *variant)
{
    const struct android_abi *abi = search->abi ? surplus_abi_of(file) : NULL;
    if (abi)
        *variant = bytes_of(abi->name);
    return abi;
}

/* A store sends each phone only its own ABI of an app bundle. */
static bool is_other_abi(const struct surplus_search *search, const struct shipped_file *file,
                         struct bytes abi)
{
    (void)file;
    return !search->is_app_bundle && !bytes_is(abi, search->abi->name);
}

static bool is_for_platform(const struct surplus_search *search, const struct shipped_file *file,
                            struct bytes *variant)
{
    *variant = surplus_platform_of(search->shipped, file);
    return variant->size;
}

/* linux-x64 also takes the files for linux and for unix; win-x64 those for win and for win10-x64.
 */
static bool serves(struct bytes general, struct bytes platform)
{
    struct bytes system = bytes_before(platform, '-');
    struct bytes own_system = bytes_before_digits(bytes_before(bytes_before(general, '-'), '.'));
    if (bytes_is(general, "any") || bytes_has_prefix_bytes(platform, general))
        return general.size == platform.size || bytes_is(general, "any") ||
               platform.at[general.size] == '-';
    if (bytes_is(general, "unix"))
        return !bytes_is(system, "win");
    return bytes_equal(own_system, system) &&
           (!bytes_has(general, '-') || bytes_equal(bytes_skip(general, bytes_index(general, '-')),
                                                    bytes_skip(platform, system.size)));
}

/* A build that has a RuntimeIdentifier has such files only because something copies them. */
static bool is_other_platform(const struct surplus_search *search, const struct shipped_file *file,
                              struct bytes platform)
{
    const struct inputs *inputs = search->build->inputs;
    return inputs && !inputs->platform.size && search->platform.size &&
           packages_provenance(search->build, file->entity).origin == ORIGIN_PACKAGE &&
           !serves(platform, search->platform);
}

/* An assembly that whybig could not open would pass for a native library of Windows. */
static bool is_foreign(const struct surplus_search *search, const struct shipped_file *file,
                       struct bytes *variant)
{
    (void)variant;
    const struct inputs *inputs = search->build->inputs;
    struct bytes stem = shipped_name(file);
    bytes_strip_suffix(&stem, ".dll");
    return file->system && inputs && inputs->platform.size && search->shipped->platform.size &&
           search->shipped->app_count == 1 &&
           bytes_has_prefix_bytes(file->path, search->shipped->app_folder) &&
           !bytes_has_prefix(search->shipped->platform, file->system) &&
           !inputs_assembly(inputs, stem) &&
           map_get(&search->assemblies, hash_bytes(stem)) == MAP_NONE;
}

static bool is_satellite(const struct surplus_search *search, const struct shipped_file *file,
                         struct bytes *variant)
{
    (void)search;
    *variant = file->culture;
    return file->culture.size;
}

static bool is_other_language(const struct surplus_search *search, const struct shipped_file *file,
                              struct bytes culture)
{
    (void)file;
    return map_get(&search->own_cultures, hash_bytes(culture)) == MAP_NONE;
}

static bool is_debug_file(const struct surplus_search *search, const struct shipped_file *file,
                          struct bytes *variant)
{
    static const char *const names[] = {"*.pdb", "*.dbg", "*.dwarf", "*.mdb", NULL};
    (void)search, (void)variant;
    return bytes_match_any(file->path, names) || bytes_contain(file->path, ".dSYM/");
}

static bool is_beside_assembly(const struct surplus_search *search, const struct shipped_file *file,
                               struct bytes name)
{
    (void)file;
    const struct inputs *inputs = search->build->inputs;
    if (!bytes_strip_suffix(&name, ".pdb"))
        return false;
    const struct input_assembly *listed = inputs_assembly(inputs, name);
    return listed ? listed->origin == ORIGIN_PROJECT
                  : map_get(&search->assemblies, hash_bytes(name)) != MAP_NONE;
}

static bool is_copied_debug_file(const struct surplus_search *search,
                                 const struct shipped_file *file, struct bytes name)
{
    return !is_beside_assembly(search, file, name) && search->shipped->app_count;
}

/* Only a library counts, since strip would cut a single-file app's members off its host. */
static bool has_debug_sections(const struct surplus_search *search, const struct shipped_file *file,
                               struct bytes *variant)
{
    enum { LEAST_SHARE = 10 };
    (void)search, (void)variant;
    return file->system && !bytes_has_suffix(file->path, ".exe") &&
           file->debug_size > file->size / LEAST_SHARE;
}

static bool is_documentation(const struct surplus_search *search, const struct shipped_file *file,
                             struct bytes *variant)
{
    (void)search, (void)variant;
    return file->facts & FILE_IS_DOCUMENTATION;
}

/* Swashbuckle and NSwag read these files at run time, to describe an API. */
static bool is_unread(const struct surplus_search *search, const struct shipped_file *file,
                      struct bytes name)
{
    static const char *const readers[] = {"Swashbuckle.AspNetCore.SwaggerGen",
                                          "Namotion.Reflection"};
    (void)file, (void)name;
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (map_get(&search->assemblies, hash_bytes(bytes_of(readers[i]))) != MAP_NONE)
            return false;
    return true;
}

/* icudtl.dat is Chromium's, and no setting of .NET removes it. */
static bool is_icu_data(const struct surplus_search *search, const struct shipped_file *file,
                        struct bytes *variant)
{
    static const char *const names[] = {"icudt.*", "icudt_*", NULL};
    (void)search, (void)variant;
    return bytes_match_any(shipped_name(file), names) && bytes_has_suffix(file->path, ".dat");
}

/* With invariant globalization a program could not choose one of its own translations. */
static bool is_untranslated(const struct surplus_search *search, const struct shipped_file *file,
                            struct bytes name)
{
    (void)file, (void)name;
    return search->own_cultures.count == 1;
}

static bool is_second_copy(const struct surplus_search *search, const struct shipped_file *file,
                           struct bytes *variant)
{
    *variant = shipped_path_in_app(search->shipped, file);
    return file->twin != NO_FILE && &search->shipped->files.at[file->twin] != file &&
           !(search->shipped->files.at[file->twin].facts & FILE_IS_UNLISTED);
}

/* The runtime looks for code in a place of its own for each platform and each language, and a
 * site's where its manifest says. */
static bool is_free_to_move(const struct surplus_search *search, const struct shipped_file *file,
                            struct bytes path)
{
    (void)path;
    return !surplus_abi_of(file) && !surplus_platform_of(search->shipped, file).size &&
           !file->culture.size && !bytes_contain(file->path, "_framework/") &&
           !bytes_has_suffix(file->path, ".wasm");
}

/* No property leaves these out, so the line is a target. */
#define DROP_FROM_PUBLISH(items)                                                                   \
    "<Target Name=\"" items "\" AfterTargets=\"ComputeResolvedFilesToPublishList\"><ItemGroup>"    \
    "<" items " Include=\"{all}\" /><ResolvedFileToPublish Remove=\"@(" items ")\" "               \
    "MatchOnMetadata=\"Filename;Extension\" /></ItemGroup></Target>"

const struct surplus_kind surplus_kinds[] = {
    {.has = is_unlisted,
     .noun = "file",
     .name = "Not in the site's manifest: {count}",
     .change = "Delete _framework/ where the site is deployed, and then publish",
     .cost = "No new visitor fetches them; a page that is still open on an old release may.",
     .came = "Files of an earlier publish were left in the site",
     .went = "Files of an earlier publish were cleared from the site",
     .is_exclusive = true},
    {.has = is_for_design,
     .noun = "package",
     .name = "Design-time packages: {list}",
     .change = "<PackageReference Update=\"{all}\" Publish=\"false\" />",
     .cost = "Tools such as dotnet ef work on the project, but not on what is published."},
    {.has = is_unreferenced,
     .can_go = is_direct,
     .name = "Nothing references {list}",
     .change = "Remove <PackageReference Include=\"{all}\" />",
     .cost = "It cannot be loaded by a name made at run time, or found by scanning files.",
     .has_row_for_each = true},
    {.has = is_unreferenced,
     .can_go = is_indirect,
     .name = "Nothing references {list}, which another package brings",
     .change = "<PackageReference Include=\"{all}\" Version=\"{version}\" ExcludeAssets=\"all\" />",
     .cost = "It cannot be loaded by a name made at run time, or found by scanning files.",
     .has_row_for_each = true},
    {.has = is_for_abi,
     .can_go = is_other_abi,
     .noun = "ABI",
     .name = "ABIs other than {abi}: {list}",
     .change = "<RuntimeIdentifiers>{abi-rid}</RuntimeIdentifiers>",
     .cost = "Devices and emulators with {list} cannot run it. An .aab keeps them.",
     .came = "{list} {was} added",
     .went = "{list} {was} removed"},
    {.has = is_for_platform,
     .can_go = is_other_platform,
     .noun = "platform",
     .name = "Libraries for {count} other than {platform}",
     .change = "<RuntimeIdentifier>{platform}</RuntimeIdentifier>",
     .cost = "It runs only on {platform}; publish once for each platform that you need.",
     .came = "Libraries for {list} were added",
     .went = "Libraries for {list} were removed"},
    {.has = is_foreign,
     .noun = "native file",
     .name = "{count} for another system: {list}",
     .change = DROP_FROM_PUBLISH("ForeignFile"),
     .cost = "{platform} cannot load them, but the program can no longer hand them on.",
     .came = "{count} for another system {was} added: {list}",
     .went = "{count} for another system {was} removed: {list}"},
    {.has = is_satellite,
     .can_go = is_other_language,
     .noun = "language",
     .name = "Satellite assemblies in {count}: {list}",
     .change = "<SatelliteResourceLanguages>{languages}</SatelliteResourceLanguages>",
     .cost = "Those languages get untranslated text from {owners}.",
     .came = "{count} {was} added: {list}",
     .went = "{count} {was} removed: {list}"},
    {.has = is_debug_file,
     .can_go = is_beside_assembly,
     .noun = "debug file",
     .name = "{count} of assemblies: {list}",
     .change = "<DebugType>none</DebugType>",
     .cost = "Stack traces lose their files and lines. Set it for every project.",
     .came = "{count} {was} added: {list}",
     .went = "{count} {was} removed: {list}"},
    {.has = is_debug_file,
     .can_go = is_copied_debug_file,
     .noun = "debug file",
     .name = "{count} of libraries: {list}",
     .change = DROP_FROM_PUBLISH("DebugFile"),
     .cost = "A debugger or a crash dump has no symbols for those libraries."},
    {.has = has_debug_sections,
     .name = "Debug information inside {list}",
     .change = "Before publishing, run strip -S on {all}",
     .cost = "A debugger has no lines or variables there. A signed file must be signed again.",
     .area = AREA_DEBUG},
    {.has = is_documentation,
     .can_go = is_unread,
     .noun = "XML documentation file",
     .name = "{count}: {list}",
     .change = "<PublishDocumentationFiles>false</PublishDocumentationFiles>",
     .cost = "Nothing, unless the program reads its own comments at run time.",
     .came = "{count} {was} added: {list}",
     .went = "{count} {was} removed: {list}"},
    {.has = is_icu_data,
     .can_go = is_untranslated,
     .noun = "file",
     .name = "ICU data: {list}",
     .change = "<InvariantGlobalization>true</InvariantGlobalization>",
     .cost = "Dates, numbers and sorting ignore the user's culture; asking for one throws.",
     .came = "ICU data was added: {list}",
     .went = "ICU data was removed: {list}"},
    {.has = is_second_copy,
     .can_go = is_free_to_move,
     .noun = "file",
     .name = "{count} identical to others: {list}",
     .change = "<Content Remove=\"{all}\" />, or whichever item copies them",
     .cost = "What opens them must open the copies that stay, such as {twin}.",
     .came = "{count} identical to others {was} added: {list}",
     .went = "{count} identical to others {was} removed: {list}",
     .is_last_resort = true},
    {0},
};
