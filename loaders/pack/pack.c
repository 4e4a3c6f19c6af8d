#include "loaders/pack/pack.h"

#include "loaders/formats/loader.h"
#include "loaders/layers/download.h"
#include "loaders/pack/packing.h"
#include "loaders/pack/scrub.h"
#include "loaders/survey/survey.h"
#include "model/build/shipped.h"

/* Names a pack's only file. An archive of one file opens as that file, so any name will do for
 * one that came down a pipe. */
static const char *name_alone(const struct file *file)
{
    return file->contents.at && !file->container ? "input" : file_name(file).at;
}

/* A report or a graph has nothing but what is read. */
static bool add_whole(struct packing *packing, const struct file *file)
{
    file = file_as_stored(file);
    if (!packing_read(packing, file))
        return false;
    packing_add(packing, name_alone(file));
    return true;
}

static bool add_build(struct packing *packing)
{
    const struct build *build = packing->build;
    const struct origin *origin = build->origin;
    const struct input *input = &origin->input;
    if (build->traits & BUILD_MSTAT)
        return pack_mstat_build(packing);
    if (input->graph || input->debug_file || input->assemblies)
        return error_set(packing->error, "only an mstat's companions can be named for a pack; put "
                                         "the others in the build's folder");
    if (origin->one_binary)
        return scrub_add(packing, file_as_stored(origin->one_binary),
                         name_alone(file_as_stored(origin->one_binary)));
    if (!origin->file)
        return pack_bundle(packing);
    const struct loader *loader = loader_find(origin->file, packing->error);
    if (loader && (loader->in_bundles || origin->consulted || origin->graphs[0]))
        return error_set(packing->error, "%s is read with the files beside it; pack its folder",
                         build->name);
    return loader && add_whole(packing, origin->file);
}

/* The record comes last, since a history reads a pack's size from its first members. */
static void add_record(struct packing *packing, enum delivery delivery)
{
    const struct build *build = packing->build;
    const struct file *first = build->origin->file ? file_as_stored(build->origin->file) : NULL;
    bool had_graph =
        build->origin->graphs[0] || (first && first->pack && first->pack->graph_problem);
    struct pack_record record = {.delivery = delivery,
                                 .archive_size = build->archive_size,
                                 .is_lone_mstat = build->traits & BUILD_LONE_MSTAT,
                                 .is_partly_read = build->traits & BUILD_PARTLY_READ,
                                 .binary_problem = build->binary_problem,
                                 .graph_problem =
                                     had_graph && !build->graph ? build->graph_problem : NULL,
                                 .losses = build->losses.at,
                                 .loss_count = build->losses.count};
    pack_record_write(&record, packing->entries.at, packing->entries.count, &packing->text);
    packing_add(packing, PACK_RECORD);
}

bool pack_write(const struct build *build, struct text *out, struct error *error)
{
    enum delivery delivery = download_delivery(build->origin->members);
    struct packing packing = {.build = build,
                              .writer = tar_writer_new(out),
                              .opens_copies = delivery == DELIVERY_PACKAGE,
                              .error = error};
    bool is_added = add_build(&packing);
    if (is_added && build->shipped && !build->shipped->lacks_facts) {
        survey_write_for_pack(build, &packing.text);
        packing_add(&packing, SURVEY_IN_PACK);
    }
    add_record(&packing, delivery);
    struct error ignored;
    bool is_written = tar_writer_end(packing.writer, is_added ? error : &ignored);
    text_free(&packing.text);
    free(packing.entries.at);
    arena_free(&packing.arena);
    return is_added && is_written;
}
