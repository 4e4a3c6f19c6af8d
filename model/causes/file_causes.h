/* Where a bundle has gained or lost a language, a platform or some other kind of surplus file, that
 * is the cause of all that is in those files. */
#ifndef MODEL_CAUSES_FILE_CAUSES_H
#define MODEL_CAUSES_FILE_CAUSES_H

#include "model/table/table.h"

/* A zeroed one has none. */
struct file_causes {
    const char **sentences[SIDES]; /* by shipped file: its cause, or NULL */
    bool has_any;
    struct arena arena;
};

/* There are none unless both builds have LAYER_SURVEY. */
struct file_causes file_causes_find(const struct build *const builds[SIDES]);
void file_causes_free(struct file_causes *causes);

/* Charges the pair to the outermost file that has its cause, below that cause. False if it has
 * none. */
bool file_causes_charge(const struct file_causes *causes, struct table *table, struct pair pair);

#endif
