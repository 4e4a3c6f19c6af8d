#include "model/causes/surplus.h"

/* From the one most worth keeping. A store's name spells its ABI with underscores. */
static const struct android_abi abis[] = {
    {"arm64-v8a", "arm64_v8a", "android-arm64"},
    {"armeabi-v7a", "armeabi_v7a", "android-arm"},
    {"x86_64", "x86_64", "android-x64"},
    {"x86", "x86", "android-x86"},
};

/* lib/x86/, assemblies/x86/ or assemblies/assemblies.x86.blob */
const struct android_abi *surplus_abi_of(const struct shipped_file *file)
{
    struct bytes folder = BYTES("");
    for (struct bytes rest = file->path; rest.size;) {
        struct bytes part = bytes_split(&rest, '/');
        struct bytes name = part;
        if (bytes_strip_prefix(&name, "assemblies."))
            bytes_strip_suffix(&name, ".blob");
        bool may_be_abi = bytes_is(folder, "lib") || bytes_is(folder, "assemblies");
        for (size_t i = 0; may_be_abi && i < COUNT_OF(abis); i++)
            if (bytes_is(name, abis[i].name) || bytes_is(name, abis[i].in_store))
                return &abis[i];
        folder = part;
    }
    return NULL;
}

struct bytes surplus_platform_of(const struct shipped *shipped, const struct shipped_file *file)
{
    struct bytes path = shipped_path_in_app(shipped, file);
    return bytes_strip_prefix(&path, "runtimes/") && bytes_has(path, '/') ? bytes_before(path, '/')
                                                                          : BYTES("");
}

static void add_own_culture(struct surplus_search *search, struct bytes culture)
{
    uint32_t count = search->own_cultures.count;
    if (map_add(&search->own_cultures, hash_bytes(culture), count) != count)
        return;
    text_add_string(&search->languages, count ? ";" : "");
    text_add_for_msbuild(&search->languages, culture);
}

static void find_own_cultures(struct surplus_search *search, struct own_code *own)
{
    const struct shipped *shipped = search->shipped;
    add_own_culture(search, BYTES("en"));
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        const struct shipped_file *file = &shipped->files.at[i];
        struct bytes name = file->assembly;
        if (!file->culture.size || !bytes_strip_suffix(&name, ".resources"))
            continue;
        uint32_t main = map_get(&search->assemblies, hash_bytes(name));
        if ((main != NO_FILE && shipped->files.at[main].facts & FILE_IS_OWN) ||
            (own && own_code_has_assembly(own, search->build, name)))
            add_own_culture(search, file->culture);
    }
}

struct surplus_search surplus_search_new(const struct build *build, struct own_code *own)
{
    const struct shipped *shipped = build->shipped;
    struct surplus_search search = {.build = build, .shipped = shipped};
    bool is_android = false;
    bool has_linux = false;
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        const struct shipped_file *file = &shipped->files.at[i];
        const struct android_abi *abi = surplus_abi_of(file);
        if (abi && (!search.abi || abi < search.abi))
            search.abi = abi;
        if (file->assembly.size)
            map_add(&search.assemblies, hash_bytes(file->assembly), i);
        is_android |= bytes_is(shipped_name(file), "AndroidManifest.xml");
        has_linux |= bytes_is(surplus_platform_of(shipped, file), "linux-x64");
        search.is_app_bundle |= bytes_is(shipped_name(file), "BundleConfig.pb");
        search.is_nuget_package |= bytes_has_suffix(file->path, ".nuspec");
    }
    search.abi = is_android ? search.abi : NULL;
    /* A program with no executable of its own is most often run in a container. */
    if (shipped->app_count == 1)
        search.platform =
            shipped->platform.size || !has_linux ? shipped->platform : BYTES("linux-x64");
    find_own_cultures(&search, own);
    surplus_judge_packages(&search);
    return search;
}

void surplus_search_free(struct surplus_search *search)
{
    free(search->packages);
    map_free(&search->own_cultures);
    map_free(&search->assemblies);
    text_free(&search->languages);
}

bool surplus_has(const struct surplus_search *search, const struct surplus_kind *kind,
                 uint32_t file, struct bytes *variant)
{
    const struct shipped_file *original =
        shipped_original(search->shipped, &search->shipped->files.at[file]);
    *variant = shipped_name(original);
    return kind->has(search, original, variant);
}

/* A library's package has every language and platform, and its documentation, for its users to
 * choose from. An app bundle's metadata is for the store, and no phone gets it. */
bool surplus_can_go(const struct surplus_search *search, const struct surplus_kind *kind,
                    uint32_t file, struct bytes variant)
{
    const struct shipped_file *original =
        shipped_original(search->shipped, &search->shipped->files.at[file]);
    bool is_of_tool = search->shipped->app_count &&
                      bytes_has_prefix_bytes(original->path, search->shipped->app_folder);
    return (!search->is_nuget_package || is_of_tool) &&
           !bytes_contain(original->path, "BUNDLE-METADATA/") &&
           (!kind->can_go || kind->can_go(search, original, variant));
}

void surplus_add(const struct surplus_search *search, struct surplus *surplus, uint32_t file,
                 struct bytes variant)
{
    const struct shipped_file *added = &search->shipped->files.at[file];
    uint32_t index = map_add(&surplus->variant_index, hash_bytes(variant), surplus->variants.count);
    if (index == surplus->variants.count)
        VECTOR_PUSH(surplus->variants, (struct surplus_variant){.name = variant});
    surplus->variants.at[index].size +=
        surplus->kind && surplus->kind->area == AREA_DEBUG ? added->debug_size : added->size;
    VECTOR_PUSH(surplus->files, file);
}

void surplus_free(struct surplus *surplus)
{
    free(surplus->files.at);
    free(surplus->variants.at);
    map_free(&surplus->variant_index);
}
