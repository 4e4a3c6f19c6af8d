/* What whybig refuses to go beyond, so that a damaged or hostile input costs little. The manual
 * lists these. */
#ifndef MODEL_BASE_LIMITS_H
#define MODEL_BASE_LIMITS_H

#include <stdint.h>

enum {
    LIMIT_OWNER_DEPTH = 100,     /* folders, types and scopes within one another */
    LIMIT_SIGNATURE_DEPTH = 100, /* types within one another in a signature */
    LIMIT_NAME_SIZE = 1 << 20,
    LIMIT_GRAPH_NODES = 100000000,
    LIMIT_DOMINATORS = 100, /* cells of sets for each node of a graph; real ones take up to 25 */
    LIMIT_INPUTS = 5000,    /* packages, settings and roots of one build */
    LIMIT_ARCHIVE_DEPTH = 4,
    LIMIT_ARCHIVE_MEMBERS = 2000000,
    LIMIT_PATTERN_STEPS = 5000000, /* for one name */
    LIMIT_NAME_GROWTH = 256,       /* all names spelled out, as a multiple of their file's size */
};

#define LIMIT_UNPACKED_SIZE ((int64_t)16 << 30)
#define LIMIT_FILE_SIZE ((int64_t)4 << 30)  /* of a file that is read whole; graphs are not */
#define LIMIT_READ_AHEAD ((int64_t)1 << 30) /* of the files that the browser opens unasked */
#define LIMIT_TOTAL_SIZE ((int64_t)1 << 56)

#endif
