/* The builds that the user is looking at, and their comparison. A session is a few references, so
 * one thread can go on using it while another loads more into a copy. */
#ifndef TUI_SESSION_SESSION_H
#define TUI_SESSION_SESSION_H

#include "loaders/open/open.h"
#include "model/questions/ask.h"

struct session {
    const struct build *builds[SIDES];
    enum measure measure;
    const struct comparison *comparison; /* NULL from a load until the next session_compare */
};

/* After any of these five has failed or been cancelled, the session is fit only to be freed. */

/* It also fails for an option about the inputs that would do nothing. `choices` is optional. */
bool session_open(struct session *session, const struct open_request *request,
                  struct choices *choices, struct progress *progress, struct error *error);

/* Makes the layers of both builds at once. */
bool session_load(struct session *session, const struct layer_request *request,
                  struct progress *progress, struct error *error);

/* Resolves the asks, loading what they need. */
bool session_resolve(struct session *session, struct ask *const *asks, size_t count,
                     struct progress *progress, struct error *error);

/* Resolves the asks, and then compares the builds. */
bool session_prepare(struct session *session, struct ask *const *asks, size_t count,
                     struct progress *progress, struct error *error);

/* Adds a pack of the newer build to `packed`. */
bool session_pack(struct session *session, struct text *packed, struct progress *progress,
                  struct error *error);

/* Opens one build, only for its total. */
bool session_measure(const char *path, enum measure measure, int64_t *size, struct error *error);

const struct comparison *session_compare(struct session *session);
void session_swap(struct session *session);
void session_set_measure(struct session *session, enum measure measure);

struct session session_copy(const struct session *session);
void session_free(struct session *session);

#endif
