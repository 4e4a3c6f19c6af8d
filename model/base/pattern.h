/* A user's regular expressions, one to a line, of which any may match. Smart case: each that has no
 * capital letter ignores case. One thread uses a pattern at a time. */
#ifndef MODEL_BASE_PATTERN_H
#define MODEL_BASE_PATTERN_H

#include "model/base/bytes.h"
#include "model/base/error.h"

struct pattern;

struct pattern *pattern_new(const char *expression, struct error *error);

/* It does if it has a capital letter. */
bool pattern_heeds_case(const char *expression);

/* Matches `text` itself, whatever characters it has. */
struct pattern *pattern_new_literal(const char *text, struct error *error);

/* Once a match has run past the effort limit, nothing matches and pattern_check fails. */
bool pattern_matches(struct pattern *pattern, struct bytes subject);

/* Both take NULL. */
bool pattern_check(const struct pattern *pattern, struct error *error);
void pattern_free(struct pattern *pattern);

#endif
