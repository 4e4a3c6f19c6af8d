#include "tui/print/document.h"

struct section *document_add(struct document *document, struct table *table, const char *id,
                             const char *heading)
{
    summary_notes(table->comparison, table, &document->notes);
    VECTOR_PUSH(document->sections, (struct section){.id = id,
                                                     .heading = heading,
                                                     .table = table,
                                                     .root = ROOT_ROW,
                                                     .extent.depth = NO_DEPTH_LIMIT});
    return &VECTOR_LAST(document->sections);
}

void document_free(struct document *document)
{
    free((void *)document->opening.at);
    free((void *)document->notes.at);
    free((void *)document->faults.at);
    free(document->sections.at);
    phrase_free(&document->lead);
    phrase_free(&document->lead_ending);
    for (uint32_t i = 0; i < document->bullets.count; i++)
        phrase_free(&document->bullets.at[i].phrase);
    free(document->bullets.at);
    arena_free(&document->arena);
}
