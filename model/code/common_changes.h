/* What the resized methods among some items have in common: the sequences of instructions that were
 * added and removed, whatever their registers and numbers. The rows sum to the change in those
 * methods' code, and each opens into its methods. */
#ifndef MODEL_CODE_COMMON_CHANGES_H
#define MODEL_CODE_COMMON_CHANGES_H

#include "model/table/table.h"

/* NULL with no message if cancelled. */
struct table *common_changes_new(const struct comparison *comparison,
                                 const struct selection *subject, struct progress *progress,
                                 struct error *error);

#endif
