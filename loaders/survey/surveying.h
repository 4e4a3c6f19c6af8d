/* What the files that make a survey have in common. */
#ifndef LOADERS_SURVEY_SURVEYING_H
#define LOADERS_SURVEY_SURVEYING_H

#include "loaders/dotnet/module.h"
#include "model/base/progress.h"
#include "model/build/shipped.h"

struct survey_source {
    const struct file *file;         /* NULL for a member of a container that has no assembly */
    const struct metadata *metadata; /* NULL unless it is an assembly */
    bool has_found_members;
};

struct surveying {
    struct build *build;
    struct shipped *shipped;
    struct survey_source *sources; /* by shipped file */
    struct map paths;              /* from the hash of a shipped file's path to its number */
    struct map names;              /* see references_index */
    struct progress *progress;
    struct arena arena;
};

/* A file's text, unpacked and in UTF-8. Empty if it cannot be read. */
struct bytes survey_read_text(const struct surveying *surveying, uint32_t index,
                              struct arena *arena);

/* Finds the system of each native binary, and the program's folder and platform. */
void platforms_find(struct surveying *surveying);

/* Marks what a Blazor site's manifest does not list. */
void site_mark_unlisted(struct surveying *surveying);

/* Fills `names`, by which the other two find an assembly or a native library. */
void references_index(struct surveying *surveying);
void references_mark_configured(struct surveying *surveying);
void references_follow(struct surveying *surveying);

/* Takes the facts from a pack's list. False if it has none. */
bool packed_facts_read(struct surveying *surveying, const struct pack_record *pack);

#endif
