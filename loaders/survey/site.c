/* Publishing over an earlier Blazor site leaves that site's files in _framework/. The manifest says
 * which are in use. It is blazor.boot.json up to .NET 9, and from .NET 10 it is JSON between two
 * comments in dotnet.js, whose name may have a fingerprint. */
#include "loaders/containers/container.h"
#include "loaders/survey/surveying.h"

#include <jansson.h>

struct site_manifest {
    uint32_t file;
    json_t *json;
    bool is_in_page;
};

struct site {
    struct surveying *surveying;
    struct bytes folder; /* _framework/, and the path to it */
    struct text pages;   /* the HTML beside that */
    VECTOR(struct site_manifest) manifests;
    struct map listed; /* the hashes of file names */
    bool is_damaged;
};

static struct bytes plain_name(const struct shipped_file *file)
{
    return container_plain_name(&(struct file){.path = file->path.at});
}

static bool is_script_of_runtime(struct bytes name)
{
    return bytes_has_prefix(name, "dotnet.") && bytes_has_suffix(name, ".js");
}

static void read_manifest(struct site *site, uint32_t index, struct bytes name)
{
    static const char start[] = "/*json-start*/";
    struct arena arena = {0};
    struct bytes text = survey_read_text(site->surveying, index, &arena);
    bool is_one = !is_script_of_runtime(name);
    if (!is_one) {
        text = bytes_skip(text, bytes_find(text, bytes_of(start)));
        is_one = bytes_strip_prefix(&text, start);
        text = bytes_take(text, bytes_find(text, BYTES("/*json-end*/")));
    }
    if (is_one) {
        json_t *json = json_loadb(text.at, text.size, 0, NULL);
        site->is_damaged |= !json_is_object(json_object_get(json, "resources"));
        VECTOR_PUSH(site->manifests, (struct site_manifest){.file = index, .json = json});
    }
    arena_free(&arena);
}

static void read_files(struct site *site)
{
    const struct shipped *shipped = site->surveying->shipped;
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        const struct shipped_file *file = &shipped->files.at[i];
        struct bytes name = plain_name(file);
        if (file->original != NO_FILE)
            continue;
        if (bytes_equal(file_parent(file->path), site->folder) &&
            (bytes_is(name, "blazor.boot.json") || is_script_of_runtime(name)))
            read_manifest(site, i, name);
        if (bytes_equal(file_parent(file->path), file_parent(site->folder)) &&
            bytes_has_suffix(name, ".html"))
            text_add(&site->pages, survey_read_text(site->surveying, i, &site->surveying->arena));
    }
}

static void list_name(struct site *site, struct bytes path)
{
    map_add(&site->listed, hash_bytes(bytes_after_last(path, '/')), 0);
}

/* Releases differ in where they put a file's name, so every key and every string counts. */
static void list_names(struct site *site, json_t *json)
{
    const char *key = NULL;
    json_t *value = NULL;
    if (json_is_string(json))
        list_name(site, bytes_of(json_string_value(json)));
    for (size_t i = 0; i < json_array_size(json); i++)
        list_names(site, json_array_get(json, i));
    json_object_foreach(json, key, value)
    {
        list_name(site, bytes_of(key));
        list_names(site, value);
    }
}

static bool is_in_page(const struct site *site, struct bytes name)
{
    return bytes_find(text_bytes(&site->pages), name) < site->pages.size;
}

/* Each publish may leave a manifest under a name of its own. The one that a page names is in use;
 * if no page names any, all are taken to be. A page's import map has plain dotnet.js as a key, so
 * that name settles nothing. */
static void list_manifests(struct site *site)
{
    const struct shipped_file *files = site->surveying->shipped->files.at;
    bool is_settled = false;
    for (uint32_t i = 0; i < site->manifests.count; i++) {
        struct bytes name = plain_name(&files[site->manifests.at[i].file]);
        site->manifests.at[i].is_in_page = is_in_page(site, name);
        is_settled |= site->manifests.at[i].is_in_page && !bytes_is(name, "dotnet.js");
    }
    for (uint32_t i = 0; i < site->manifests.count; i++) {
        struct site_manifest manifest = site->manifests.at[i];
        if (manifest.is_in_page || !is_settled) {
            list_name(site, plain_name(&files[manifest.file]));
            list_names(site, manifest.json);
        }
    }
}

static bool is_manifest(const struct site *site, uint32_t file)
{
    for (uint32_t i = 0; i < site->manifests.count; i++)
        if (site->manifests.at[i].file == file)
            return true;
    return false;
}

/* The scripts that start a site are not in its manifest: dotnet.js, with or without a fingerprint.
 * Up to .NET 7 that had a version in its name, and was listed. */
static bool would_be_listed(struct bytes name)
{
    static const char *const data[] = {"*.dll", "*.wasm", "*.webcil", "*.pdb",
                                       "*.dat", "*.blat", NULL};
    static const char *const scripts[] = {"dotnet.native.*", "dotnet.runtime.*", "dotnet.5.*",
                                          "dotnet.6.*",      "dotnet.7.*",       NULL};
    return bytes_match_any(name, data) ||
           (is_script_of_runtime(name) && bytes_match_any(name, scripts));
}

static void mark_site(struct surveying *surveying, struct bytes folder)
{
    struct site site = {.surveying = surveying, .folder = folder};
    read_files(&site);
    list_manifests(&site);
    for (uint32_t i = 0;
         site.manifests.count && !site.is_damaged && i < surveying->shipped->files.count; i++) {
        struct shipped_file *file = &surveying->shipped->files.at[i];
        struct bytes name = plain_name(file);
        if (bytes_has_prefix_bytes(file->path, folder) && file->outer == NO_FILE &&
            (would_be_listed(name) || is_manifest(&site, i)) &&
            map_get(&site.listed, hash_bytes(name)) == MAP_NONE && !is_in_page(&site, name))
            file->facts |= FILE_IS_UNLISTED;
    }
    while (site.manifests.count)
        json_decref(site.manifests.at[--site.manifests.count].json);
    free(site.manifests.at);
    map_free(&site.listed);
    text_free(&site.pages);
}

void site_mark_unlisted(struct surveying *surveying)
{
    struct map seen = {0};
    for (uint32_t i = 0; i < surveying->build->file_count; i++) {
        struct bytes folder = file_parent(surveying->shipped->files.at[i].path);
        /* The top folder is left out of a bundle's paths, and may itself be _framework/. */
        if (bytes_has_suffix(file_folder(surveying->sources[i].file), "_framework/") &&
            map_add(&seen, hash_bytes(folder), i) == i)
            mark_site(surveying, folder);
    }
    map_free(&seen);
}
