/* A cause: something that a person could change, and that brings code in. Comparisons, single
 * builds and advice find bytes for causes in their own ways, and all classify and word them here.
 */
#ifndef MODEL_GRAPH_CAUSE_H
#define MODEL_GRAPH_CAUSE_H

#include "model/base/phrase.h"
#include "model/build/declarations.h"
#include "model/build/inputs.h"
#include "model/build/node_name.h"
#include "model/table/table.h"

enum how {
    HOW_OTHER,
    HOW_CALL,
    HOW_REFLECTION,
    HOW_ROOT,
    HOW_RESOURCE,
    HOW_GENERATED,
    HOW_MOVE,
    HOW_SHARED,
    HOW_SETTING,
    HOW_PACKAGE,
    HOW_RUNTIME,
    HOW_FILE
};

/* Each node may be NO_NODE. */
struct cause {
    enum how how;
    enum side side;  /* whose graph has its nodes */
    node_id from;    /* the method or the root */
    node_id to;      /* what that calls, or keeps for reflection */
    node_id through; /* the annotated method by which it keeps that */
    enum verb verb;
    /* The name of the type that is kept, the root, the resource, the declaration that asks for
     * generated code, or what has moved. */
    const char *subject;
    /* The assembly that a resource is in or that a root keeps, the attributes that ask, or the new
     * name of what has moved. */
    const char *place;
    uint32_t asker;    /* the statement that asks for generated code */
    node_id beside;    /* another callee of the same statement, whose bytes it has too */
    bool has_more;     /* than those two */
    bool is_attribute; /* the reflection is a DynamicDependency */
    bool is_broad;     /* the reflection keeps methods and not only constructors, or the move is of
                          several */
};

/* One with no nodes. */
struct cause cause_new(enum how how, enum side side);

/* Where a cause is found. Its names go into the arena. */
struct cause_site {
    const struct build *build;
    enum side side;
    struct arena *arena;
};

/* Whether the edge leads from an annotation or an attribute to what that keeps for reflection. */
bool cause_is_reflection(const struct graph *graph, node_id source, node_id target);

/* For an edge that leaves `source`, which is `method` or bookkeeping that the method needs. */
struct cause cause_of_edge(struct cause_site site, node_id method, node_id source,
                           struct edge edge);

/* Takes in another edge of the same cause, and keeps whichever says more. */
void cause_absorb(struct cause_site site, struct cause *cause, struct cause other);

/* Whether every kept type inherits from the kept type, as from object. */
bool cause_keeps_only_a_base(const struct cause *cause);

/* The compiler has one root for all rooted assemblies, and one for all rd.xml files. The subject
 * lists the build's inputs of that kind, less those in `others`, which may be NULL. It is NULL if
 * that leaves none. */
struct cause cause_of_root(struct cause_site site, node_id root, const struct inputs *others);

/* Whether the node is a root that the project gives. One that any program has is not, nor is one
 * whose inputs all come from the SDK. */
bool cause_is_projects_root(const struct build *build, node_id node);

/* The project's item that gives such a root, such as RdXmlFile. */
const char *cause_root_property(const struct graph *graph, node_id root);

/* HOW_OTHER for an item that is no resource, or is one of the framework's, which comes with the
 * code that uses it. */
struct cause cause_of_resource(struct cause_site site, item_id item);

/* For generated code that a statement asked for. It names the declaration's changed attributes;
 * `is_changed` is by statement, or NULL for all. */
struct cause cause_of_asker(struct cause_site site, uint32_t asker, const bool *is_changed);

enum cause_wording {
    CAUSE_AS_IT_IS,     /* Sku.IsValid calls Regex.IsMatch */
    CAUSE_AS_GONE,      /* Sku.IsValid no longer calls Regex.IsMatch */
    CAUSE_AS_PREDICATE, /* calls Regex.IsMatch */
};

void cause_write(const struct build *build, const struct cause *cause, enum cause_wording wording,
                 struct phrase *phrase);

/* What follows the callee's name if its statement has others: ", with XAttribute". */
void cause_write_beside(const struct build *build, const struct cause *cause,
                        struct phrase *phrase);

/* Where its source line is. */
struct row_use cause_use(const struct cause *cause);

/* Those before the object. */
const char *verb_words(enum verb verb);

/* "calls it", or "keeps it for reflection". */
void verb_write(enum verb verb, struct bytes object, struct text *text);

#endif
