#include "loaders/pack/packing.h"

#include "loaders/bytes/stream.h"
#include "loaders/pack/scrub.h"
#include "loaders/pack/symbols_only.h"
#include "loaders/source/pdb.h"

const char *packing_path(struct packing *packing, const struct file *file)
{
    struct bytes path = bytes_of(file_whole_path(file, &packing->arena));
    return bytes_has_prefix_bytes(path, packing->root) ? path.at + packing->root.size : NULL;
}

bool packing_read(struct packing *packing, const struct file *file)
{
    struct arena arena = {0};
    struct bytes contents;
    bool is_read = file && stream_read_whole(file, &arena, &contents, packing->error);
    packing->text.size = 0;
    if (is_read)
        text_add(&packing->text, contents);
    arena_free(&arena);
    return is_read;
}

void packing_add(struct packing *packing, const char *path)
{
    tar_writer_add(packing->writer, path, text_bytes(&packing->text), NULL);
    packing->text.size = 0;
}

bool packing_slim(struct packing *packing, const char *processor)
{
    struct bytes whole = text_bytes(&packing->text);
    struct text slim = {0};
    struct metadata pdb;
    if (metadata_read_pdb(whole, &pdb))
        pdb_write_lines_only(&pdb, &slim);
    else if (!symbols_only_write(whole, processor, &slim))
        return scrub_binary(&packing->text);
    text_free(&packing->text);
    packing->text = slim;
    return true;
}
