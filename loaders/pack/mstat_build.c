/* A Native AOT build keeps the checkout's layout, so that each companion is found as it was. One
 * that was named, or lay outside the checkout, goes beside the mstat. */
#include "loaders/bytes/encoding.h"
#include "loaders/graph/lean_graph.h"
#include "loaders/images/dsym.h"
#include "loaders/images/readers.h"
#include "loaders/open/companions.h"
#include "loaders/open/universal_app.h"
#include "loaders/pack/packing.h"
#include "loaders/pack/scrub.h"
#include "loaders/source/sources.h"

/* The mstat's path in the archive, less its extension. */
static const char *stem_of(struct packing *packing)
{
    const struct file *mstat = packing->build->origin->file;
    const char *inside = packing_path(packing, mstat);
    struct bytes path = inside ? bytes_of(inside) : file_name(mstat);
    struct bytes name = file_name(mstat);
    struct bytes program = mstat_program_name(mstat);
    return arena_format(&packing->arena, "%.*s%.*s", (int)(path.size - name.size), path.at,
                        BYTES_PRINT(program.size ? program : BYTES("App")));
}

static const char *place(struct packing *packing, const struct file *file, const char *stem)
{
    const char *inside = packing_path(packing, file);
    return inside ? inside
                  : arena_format(&packing->arena, "%.*s%s",
                                 BYTES_PRINT(file_parent(bytes_of(stem))), file_name(file).at);
}

static bool read_unpacked(struct packing *packing, const struct file *file)
{
    return packing_read(packing, container_unpack(file, &packing->arena, packing->error));
}

static const char *plain_name(struct packing *packing, const char *path)
{
    struct bytes plain = bytes_of(path);
    if (!bytes_strip_suffix(&plain, ".zst"))
        bytes_strip_suffix(&plain, ".gz");
    return arena_copy(&packing->arena, plain).at;
}

/* Adds the symbols that `build` took from a debug file, if it did. */
static bool add_symbols(struct packing *packing, const struct build *build, const char *path)
{
    static const char *const assemblies[] = {"*.dll", "*.pdb", NULL};
    const struct file_note *debug =
        build->origin->used_debug_file ? build->origin->consulted : NULL;
    while (debug && bytes_match_any(file_name(debug->file), assemblies))
        debug = debug->next;
    if (debug && !packing_read(packing, debug->file))
        return false;
    if (debug && packing_slim(packing, build->platform.processor))
        packing_add(packing, path);
    return true;
}

/* A universal app's slices each have their symbols where the SDK has the linker's output. */
static bool add_slices(struct packing *packing, const char *stem)
{
    struct arena *arena = &packing->arena;
    const struct other_slice *other = &packing->build->origin->other;
    struct bytes program = mstat_program_name(other->mstat);
    const char *path = packing_path(packing, other->mstat);
    if (!path)
        return error_set(packing->error, "%s is in no project's obj/, so it cannot be packed",
                         other->mstat->path);
    if (!read_unpacked(packing, other->mstat))
        return false;
    packing_add(packing,
                arena_format(arena, "%.*s%.*s" OTHER_MSTAT_ENDING,
                             BYTES_PRINT(file_parent(bytes_of(path))), BYTES_PRINT(program)));
    return add_symbols(packing, packing->build,
                       dsym_linker_output(bytes_of(stem), program, arena)) &&
           (!other->build ||
            add_symbols(packing, other->build, dsym_linker_output(bytes_of(path), program, arena)));
}

static bool add_executable(struct packing *packing, const char *stem)
{
    const struct origin *origin = packing->build->origin;
    const char *inside = origin->input.binary ? NULL : packing_path(packing, origin->binary);
    const char *path = inside ? plain_name(packing, inside) : stem;
    if (!read_unpacked(packing, origin->binary))
        return false;
    bool is_elf = elf_recognises(text_bytes(&packing->text));
    scrub_binary(&packing->text);
    packing_add(packing, path);
    return origin->other.mstat
               ? add_slices(packing, stem)
               : add_symbols(packing, packing->build,
                             arena_format(&packing->arena, is_elf ? "%s.dbg" : "%s.dwarf", path));
}

static void add_assembly(struct packing *packing, const struct source_assembly *assembly,
                         const char *stem)
{
    const char *path = place(packing, assembly->module->file, stem);
    packing->text.size = 0;
    text_add(&packing->text, assembly->module->types.metadata->pe->file);
    scrub_binary(&packing->text);
    packing_add(packing, path);
    if (!assembly->has_pdb || !assembly->pdb_file)
        return;
    pdb_write_lines_only(&assembly->pdb, &packing->text);
    packing_add(packing, arena_format(&packing->arena, "%.*spdb",
                                      (int)(strlen(path) - strlen("dll")), path));
}

/* A file of settings that does not parse is of no use, and so is left out. A log is compressed by
 * itself, so that listing the archive need not unpack it. */
static bool add_companion(struct packing *packing, const struct companion *companion,
                          const char *stem)
{
    const struct file *file = *companion_file(packing->build->origin, companion);
    if (!file)
        return true;
    const char *path = companion->ending
                           ? arena_format(&packing->arena, "%s%s", stem, companion->ending)
                           : plain_name(packing, place(packing, file, stem));
    if (!companion->write_what_is_read) {
        packing->text.size = 0;
        file = container_unpack(file, &packing->arena, packing->error);
        if (!file || !zstd_compress_file(file, &packing->text, packing->error))
            return false;
        packing_add(packing, arena_format(&packing->arena, "%s.zst", path));
        return true;
    }
    if (!read_unpacked(packing, file))
        return false;
    struct error ignored;
    struct text kept = {0};
    struct bytes text = text_bytes(&packing->text);
    if (encoding_decode(&text, &packing->arena, &ignored) &&
        companion->write_what_is_read(text, &kept, &ignored))
        tar_writer_add(packing->writer, path, text_bytes(&kept), NULL);
    text_free(&kept);
    return true;
}

bool pack_mstat_build(struct packing *packing)
{
    const struct build *build = packing->build;
    const struct origin *origin = build->origin;
    const struct sources *sources = sources_of(build);
    packing->root = sources->checkout.root;
    const char *stem = stem_of(packing);
    if (!read_unpacked(packing, origin->file))
        return false;
    packing_add(packing, arena_format(&packing->arena, "%s.mstat", stem));
    if (build->binary_size && !add_executable(packing, stem))
        return false;
    for (size_t i = 0; i < COMPANIONS; i++)
        if (!add_companion(packing, &companions[i], stem))
            return false;
    for (uint32_t i = 0; i < sources->assemblies.count; i++)
        add_assembly(packing, &sources->assemblies.at[i], stem);
    if (build->graph) {
        packing->text.size = 0;
        lean_graph_write(build->graph, &packing->text);
        packing_add(packing, arena_format(&packing->arena, "%s.%s.graph.zst", stem,
                                          build->graph->producer->name));
    }
    return true;
}
