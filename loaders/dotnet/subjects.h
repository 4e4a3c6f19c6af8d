/* Turns the tokens in an mstat's records into entities. It works out their identities at once and
 * leaves their names to be spelled when shown. Each function gives NO_ENTITY for a bad token. */
#ifndef LOADERS_DOTNET_SUBJECTS_H
#define LOADERS_DOTNET_SUBJECTS_H

#include "loaders/dotnet/signature.h"

struct described;

struct subjects {
    struct build *build;
    struct types *types;
    struct described *type_specs, *members; /* by row */
    int64_t allowance;                      /* of name bytes */
};

bool subjects_start(struct subjects *subjects, struct build *build, const struct metadata *metadata,
                    struct error *error);
void subjects_finish(struct subjects *subjects);

/* Counts a name against the limits. False once they are passed. */
bool subjects_spend(struct subjects *subjects, uint64_t size);

entity_id subjects_type(struct subjects *subjects, token row);
entity_id subjects_member(struct subjects *subjects, token subject, enum kind kind);
entity_id subjects_frozen(struct subjects *subjects, token row, token owner);
entity_id subjects_string(struct subjects *subjects, entity_id group, struct bytes symbol);

#endif
