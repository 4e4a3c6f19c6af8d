/* A build: what every loader yields.
 *
 * Entities form a tree of names (assembly, namespace, type, member, instantiation; or folder, file,
 * section, symbol). Items are the sizes, each charged to one entity, and each byte is in one item.
 * A parent always has a lower id than its children. Two entities with the same identity under the
 * same parents are one thing, so a loader need not look for repeats.
 *
 * A build owns everything it points to. While a comparison or another thread reads it, it does not
 * change: to add to it, fork it. */
#ifndef MODEL_BUILD_H
#define MODEL_BUILD_H

#include "model/base/arena.h"
#include "model/base/map.h"
#include "model/base/text.h"
#include "model/identity.h"
#include "model/kinds.h"

/* Indices are enums so that compilers warn when one kind is passed for another. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are names being declared */
#define INDEX_TYPE(name, none) typedef enum __attribute__((packed)) name { none = UINT32_MAX } name

__extension__ INDEX_TYPE(entity_id, NO_ENTITY);
__extension__ INDEX_TYPE(item_id, NO_ITEM);
__extension__ INDEX_TYPE(node_id, NO_NODE);

enum entity_flag {
    ENTITY_INSTANCE = 1 << 0,   /* an instantiation of its parent; its name begins with its type */
    ENTITY_GENERIC = 1 << 1,    /* has generic parameters of its own */
    ENTITY_DERIVED = 1 << 2,    /* an array of, or pointer to, its parent; named like an instance */
    ENTITY_IMAGE = 1 << 3,      /* an assembly that also holds copies of other assemblies' code */
    ENTITY_IMPLIED = 1 << 4,    /* says no more than its parent, so it needs no row */
    ENTITY_INCIDENTAL = 1 << 5, /* items pair up even if this differs, as a segment's number may */
    ENTITY_FOLDER = 1 << 6,
    ENTITY_MANGLED = 1 << 7,     /* read from a symbol, so its punctuation may be lost */
    ENTITY_UNQUALIFIED = 1 << 8, /* its name takes no namespace, as int[] does not */
};

struct entity {
    uint64_t key; /* with `serial`, its identity among its siblings */
    const char *text;
    uint32_t text_size;
    uint32_t serial;
    entity_id parent;
    uint32_t token; /* if not 0, the build's speller writes its name, of which `text` is a part */
    uint16_t flags;
    enum kind kind;
    uint8_t depth;
};

enum item_flag {
    ITEM_PART = 1 << 0,        /* adds bytes but is not counted as an item, like unwind data */
    ITEM_INLINED = 1 << 1,     /* a method that only the graph has */
    ITEM_SHARED_BODY = 1 << 2, /* its bytes count under another method; in an mstat, `symbol` */
    ITEM_OPENED = 1 << 3,      /* other items are its parts, and it keeps what they leave */
    ITEM_CLOSED = 1 << 4,      /* a file whose contents can be read on demand */
    ITEM_MEMORY_ONLY = 1 << 5, /* in the mstat's total, but takes no room in the binary */
    ITEM_FILE_ONLY = 1 << 6,   /* in the binary, but not in the mstat's total */
    ITEM_LOGGED = 1 << 7,      /* it was opened by a compiler's log */
};

struct item {
    int64_t size;
    const char *symbol; /* its linker symbol or graph label, if it has one */
    uint32_t symbol_size;
    entity_id entity;
    /* Its row in the input's own terms, such as section and symbol. Where there is one, the item
     * is known by it across builds, since owners read from symbols can be guesses. */
    entity_id place;
    item_id whole;             /* the opened item that this is a part of */
    uint32_t gc_info, eh_info; /* of `size`, in a method */
    uint32_t packed;           /* its size in an archive */
    enum role role;
    enum area area;
    uint8_t flags;
};

/* Writes names that are too many to spell in advance. It must be safe on any thread. */
struct speller {
    void (*write)(const void *context, const struct entity *entity, struct text *text);
    const void *context;
};

enum build_trait {
    BUILD_MSTAT = 1 << 0,
    BUILD_BUNDLE = 1 << 1,
    BUILD_PACKED = 1 << 2,       /* its items have packed sizes */
    BUILD_GUESSED = 1 << 3,      /* owners were guessed from symbols */
    BUILD_CHANGES_ONLY = 1 << 4, /* from a diff report, which leaves unchanged rows out */
    BUILD_NO_SIZES = 1 << 5,     /* ... and which gave changes but no sizes */
    BUILD_MEMORY_SIZES = 1 << 6,
    BUILD_SECTIONS = 1 << 7,   /* its places name sections */
    BUILD_ACCOUNTED = 1 << 8,  /* its items cover every byte of its binary */
    BUILD_GRAPH_ONLY = 1 << 9, /* a graph with no sizes */
    BUILD_REPORT = 1 << 10,    /* from bloaty */
    BUILD_PLACES = 1 << 11,    /* its items have places */
};

struct graph;
struct origin;

struct build {
    const char *name;
    struct arena *arena; /* shared with its forks */
    bool owns_arena;
    unsigned traits;
    VECTOR(struct entity) entities;
    VECTOR(struct item) items;
    struct map index; /* of the entities made by build_intern */
    struct speller speller;
    const char *const *renames; /* assembly names, old then new, up to a NULL */
    struct bytes entry_assembly;
    int64_t binary_size;        /* of the executable that an mstat describes, or 0 */
    const char *binary_problem; /* why the one that was found is not used */
    VECTOR(const char *) notes; /* what the user should know about these figures */

    const struct graph *graph;
    const char *graph_problem;  /* why there is none, once it has been looked for */
    VECTOR(node_id) item_nodes; /* the node that explains each item; later items have none */
    item_id *node_items;        /* the item that each node is, if any */
    struct origin *origin;      /* for the loaders: where the rest of it can be had */
};

struct build *build_new(const char *name);

/* A copy that can grow while `build` is still being read. Ids stay valid. The copy takes over
 * what the two share, so it must be freed last. */
struct build *build_fork(struct build *build);
void build_free(struct build *build);

/* An entity named `text`, with the identity that such a name has. */
struct entity entity_named(entity_id parent, enum kind kind, struct bytes text);

/* Adds an entity, whose text must live as long as the build. Below the depth limit it returns the
 * parent. */
entity_id build_add(struct build *build, struct entity entity);

/* Finds the entity, or adds it with a copy of its text. */
entity_id build_intern(struct build *build, struct entity entity);
entity_id build_group(struct build *build, entity_id parent, const char *name);

/* Interns an assembly under the name that all its versions share. */
entity_id build_assembly(struct build *build, entity_id parent, struct bytes name, uint16_t flags);
struct bytes build_assembly_name(const struct build *build, struct bytes name);

/* The pointer is good until the next item is added. */
struct item *build_add_item(struct build *build, entity_id entity, enum role role, int64_t size);

/* Takes `part`'s bytes out of `whole`. False if it has fewer left. */
bool build_carve(struct build *build, item_id whole, struct item *part);

/* The sum of its items, in its own terms: for an mstat that is not its binary's size. */
int64_t build_total(const struct build *build);

void build_note(struct build *build, const char *note);

/* `entity` or its nearest ancestor of that kind. */
entity_id build_ancestor(const struct build *build, entity_id entity, enum kind kind);
bool build_is_within(const struct build *build, entity_id entity, entity_id ancestor);

/* The identity of the entity and all its ancestors. */
struct identity build_path_identity(const struct build *build, entity_id entity);

static inline const struct entity *build_entity(const struct build *build, entity_id id)
{
    return &build->entities.at[id];
}

static inline const struct item *build_item(const struct build *build, item_id id)
{
    return &build->items.at[id];
}

static inline node_id build_item_node(const struct build *build, item_id id)
{
    return id < build->item_nodes.count ? build->item_nodes.at[id] : NO_NODE;
}

static inline struct bytes entity_text(const struct entity *entity)
{
    return (struct bytes){entity->text, entity->text_size};
}

static inline struct identity entity_identity(const struct entity *entity)
{
    return (struct identity){entity->key, entity->serial};
}

static inline void entity_identify(struct entity *entity, struct identity identity)
{
    entity->key = identity.key;
    entity->serial = identity.serial;
}

/* The identity of `entity`'s path, given that of its parent's. */
static inline struct identity entity_extend(struct identity outer, const struct entity *entity)
{
    if (entity->flags & ENTITY_INCIDENTAL)
        return identity_refine(outer, entity->key);
    return identity_join(outer, identity_with(entity_identity(entity), entity->kind));
}

static inline struct bytes item_symbol(const struct item *item)
{
    return (struct bytes){item->symbol, item->symbol_size};
}

static inline void item_set_symbol(struct item *item, struct bytes symbol)
{
    item->symbol = symbol.at;
    item->symbol_size = (uint32_t)symbol.size;
}

#endif
