/* What a person changed between two builds, from their own assemblies' declarations. Without those
 * it comes as near as the graphs allow: an own method is taken for an edit unless it is only
 * another instantiation or lambda of one that the other build has. */
#ifndef MODEL_GRAPH_EDITS_H
#define MODEL_GRAPH_EDITS_H

#include "model/build/declarations.h"
#include "model/compare/comparison.h"
#include "model/graph/own_code.h"

enum edit_kind {
    EDIT_NOT_OWN,
    EDIT_NONE,        /* own code that is as it was, or generated code that no edit asked for */
    EDIT_METHOD,      /* a person's method that is new, gone or changed */
    EDIT_MOVE,        /* one that has the same code under another name */
    EDIT_DECLARATION, /* an attribute or a type's member, which asks for generated code */
};

/* The edit that a node is part of. */
struct edit {
    enum edit_kind kind;
    uint64_t key;         /* the same on both sides */
    uint32_t declaration; /* NO_DECLARATION if the assemblies are not at hand */
    uint32_t asker;       /* if the node is generated code: the statement that asked for it */
    uint64_t step_key;    /* if it is generated code: its key among steps, whatever its number */
    bool is_generated;
};

/* One build's share of the differences. */
struct edited {
    const struct declarations *declarations; /* NULL unless both builds have theirs */
    bool *is_changed;                        /* by statement */
    bool *is_edit;                           /* by declaration, as are the next two */
    uint32_t *askers;
    uint32_t *twins;    /* the other build's that it has moved from or to, or NO_DECLARATION */
    struct map lines;   /* of the changed statements, by source_line_key */
    struct map methods; /* the own methods in the graph, by their written keys */
};

struct edits {
    const struct comparison *comparison;
    struct edited sides[SIDES];
    struct text name;
};

/* With `has_other_compiler`, code may differ though its source does not, so a declaration whose
 * files have the same checksums is no edit. */
struct edits edits_find(const struct comparison *comparison, struct own_code *own,
                        bool has_other_compiler);
void edits_free(struct edits *edits);

struct edit edits_of_node(struct edits *edits, struct own_code *own, enum side side, node_id node);

/* The declaration that a method's node is code of, or NO_DECLARATION. `name` is scratch. */
uint32_t edits_declaration_of(const struct build *build, node_id node, struct text *name);

#endif
