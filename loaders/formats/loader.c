#include "loaders/formats/loader.h"

#include "loaders/bytes/stream.h"
#include "loaders/formats/binary_loader.h"
#include "loaders/formats/bloaty_loader.h"
#include "loaders/formats/graph_loader.h"
#include "loaders/formats/pe_loader.h"

static const struct loader *const loaders[] = {
    &pe_loader,   &elf_loader,   &macho_loader,  &universal_loader,
    &wasm_loader, &graph_loader, &bloaty_loader,
};

const struct loader *loader_for(struct bytes head)
{
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        if (loaders[i]->recognises(head))
            return loaders[i];
    return NULL;
}

const struct loader *loader_find(const struct file *file, struct error *error)
{
    char buffer[HEAD_SIZE];
    struct bytes head;
    if (!stream_head(file, buffer, sizeof buffer, &head, error))
        return NULL;
    const struct loader *loader = loader_for(head);
    if (loader)
        return loader;
    error_format(
        error,
        "%s: %s; whybig reads an .mstat, a dependency graph, a report from 'bloaty --tsv', "
        "a binary, an assembly, a folder or an archive",
        file->path, head.size ? "not a format that whybig knows" : "the file is empty");
    return NULL;
}

bool loader_run(const struct loader *loader, struct build *build, const struct file *file,
                entity_id parent, struct error *error)
{
    struct load load = {.build = build, .file = file, .contents = BYTES(""), .parent = parent};
    if (!loader->streams && !stream_read_whole(file, build->arena, &load.contents, error))
        return false;
    return loader->load(&load, error) || (!loader->streams && error_within(error, file->path));
}
