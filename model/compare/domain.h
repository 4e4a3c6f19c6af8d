/* Where a name is looked for. */
#ifndef MODEL_COMPARE_DOMAIN_H
#define MODEL_COMPARE_DOMAIN_H

#include "model/build/measure.h"

struct lookup_domain {
    unsigned layers; /* what is in any other layer cannot match, even if that has been made */
    enum accounting accounting; /* nor can what this does not count */
    /* A namespace comes with the namespaces and assemblies below it, and a section with the bytes
     * that have symbols. */
    bool takes_wholes;
    bool prefers_raw_rows; /* sections and symbols come before their owners */
};

bool domain_has_item(const struct build *build, struct lookup_domain domain, item_id id);

/* Which entities have items at or below them, as owners or else as raw rows. The caller frees it.
 */
bool *domain_entities(const struct build *build, struct lookup_domain domain, bool raw_rows);

#endif
