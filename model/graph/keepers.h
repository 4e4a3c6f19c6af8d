/* Keepers are the causes of one build, as groups of its graph's nodes and edges: each call from the
 * program's own code into a library, each use of reflection there, and each root that the project
 * gives.
 *
 * The program's own methods are taken to stay, whatever goes. Otherwise the call that starts a host
 * would keep everything. Those that only a root or broad reflection keeps are the exception. */
#ifndef MODEL_GRAPH_KEEPERS_H
#define MODEL_GRAPH_KEEPERS_H

#include "model/base/phrase.h"
#include "model/graph/cause.h"
#include "model/graph/own_code.h"
#include "model/graph/savings.h"
#include "model/graph/unknowns.h"
#include "model/table/table.h"

/* From the least telling to the most. */
enum keeper_kind {
    KEEPER_OWN_CODE, /* all of it */
    KEEPER_LIBRARY,  /* all the calls into an assembly, or into a type of the core library */
    KEEPER_METHOD,
    KEEPER_CALL, /* of one method, to one method or type */
    KEEPER_REFLECTION,
    KEEPER_ROOT,
};

struct keeper {
    enum keeper_kind kind;
    uint64_t key;        /* tells it from the others of its method, and is the same in any build */
    struct cause cause;  /* of a method, it has only that; of a library, nothing */
    group_id method;     /* whose call or reflection it is */
    const char *library; /* the name of one */
    bool is_general;   /* a library that any code uses, with other libraries' types for arguments */
    bool is_generated; /* the library is the generated code that no attribute asked for */
    uint32_t declaration; /* of a method, or NO_DECLARATION */
    uint32_t first_edge;  /* or UINT32_MAX */
    struct saving saving;
};

struct keeper_edge {
    struct cut_edge edge;
    uint32_t next;
};

/* Each keeper is the group of the same number. A call's outer group is its library. */
struct keepers {
    const struct build *build;
    struct groups groups;
    struct dominators dominators;
    VECTOR(struct keeper) all;
    VECTOR(struct keeper_edge) edges;
    VECTOR(node_id) pinned;
    struct unknowns unknowns; /* among what own code needs */
    struct arena arena;
};

/* Of the build that `savings` is of. `own` is an optional expression on assembly names. NULL on
 * failure. */
struct keepers *keepers_new(const struct build *build, struct savings *savings, const char *own,
                            struct error *error);

/* Finds their dominators and savings; call it once. Another thread may use `savings` meanwhile. It
 * fails with no message if cancelled. */
bool keepers_weigh(struct keepers *keepers, const struct savings *savings,
                   struct progress *progress, struct error *error);
void keepers_free(void *keepers);

/* The most telling keeper of that kind or a lesser one in a set, or NO_GROUP. Of two alike, it is
 * the one that keeps more. */
group_id keepers_best(const struct keepers *keepers, set_id set, enum keeper_kind highest);

/* For a pinned node. */
static inline group_id keepers_method_of(const struct keepers *keepers, node_id node)
{
    return keepers->groups.memberships.at[keepers->groups.first_memberships[node]].group;
}

/* Adds what taking it out takes out. */
void keepers_remove(const struct keepers *keepers, group_id group, struct removal *removal);

/* For an answer about a build in which no call can be the only reason for anything. */
#define ALL_ROOTED_NOTE                                                                            \
    "The SDK roots all that the trimmer kept, so calls keep little here. For their causes, open "  \
    "the project's linked folder under obj/."

#endif
