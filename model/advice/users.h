/* Finds who, outside the framework, makes a build need some of the framework's code. */
#ifndef MODEL_ADVICE_USERS_H
#define MODEL_ADVICE_USERS_H

#include "model/build/settings.h"
#include "model/graph/keepers.h"

/* A method of the program or of a package, and the framework's node by which it gets there. */
struct user {
    node_id method, entry;
    struct bytes package; /* empty for the program's own code */
};

typedef VECTOR(struct user) user_list;

/* A method that was inlined everywhere has no item, so only its node names it. */
struct inlined_callee {
    node_id node;
    struct bytes owner, member;
};

struct user_finder {
    const struct keepers *keepers;
    VECTOR(struct inlined_callee) callees; /* of code outside the framework */
    struct arena arena;
};

struct user_finder user_finder_new(const struct keepers *keepers);
void user_finder_free(struct user_finder *finder);

/* The most edges between a user and the code: one call, or a short way inside the framework. */
enum reach { REACH_CALL = 1, REACH_NEAR = 8 };

/* The users of `code`, whose items are `items`, nearest first. No way leads through an override,
 * which any caller of the virtual method would seem to use. The caller frees the list. */
user_list users_find(const struct user_finder *finder, const struct named_code *code,
                     const struct selection *items, enum reach reach);

/* "Orders.Sync", or "Binder.Bind in System.CommandLine". */
void user_write(const struct build *build, struct user user, struct phrase *phrase);

#endif
