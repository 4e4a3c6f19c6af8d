/* A build: what every loader yields.
 *
 * Entities form a tree of names (assembly, namespace, type, member, instantiation; or folder, file,
 * section, symbol). Items are the sizes, each charged to one entity, and each byte is in one item.
 * A parent always has a lower id than its children. Two entities with the same identity under the
 * same parents are one thing, so a loader need not look for repeats.
 *
 * A build owns everything it points to, and knows nothing of any comparison that it is in. Only its
 * loader writes to it. Whoever else has it has a `const` pointer and a reference, on any thread.
 * A layer makes a new build, in which every id of the old one means the same. */
#ifndef MODEL_BUILD_BUILD_H
#define MODEL_BUILD_BUILD_H

#include "model/base/arena.h"
#include "model/base/map.h"
#include "model/base/text.h"
#include "model/build/identity.h"
#include "model/build/kinds.h"
#include "model/build/layers.h"

#include <stdatomic.h>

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
    ENTITY_MANGLED = 1 << 7,      /* read from a symbol, so its punctuation may be lost */
    ENTITY_UNQUALIFIED = 1 << 8,  /* its name takes no namespace, as int[] does not */
    ENTITY_STRIPPED = 1 << 9,     /* a file whose code has no symbols */
    ENTITY_FROM_TABLES = 1 << 10, /* a stripped Native AOT program, whose tables name its parts */
    ENTITY_MIXED = 1 << 11,       /* a file that has an assembly in it, and others' code too */
    ENTITY_CONTAINER = 1 << 12,   /* a file that has files in it */
    ENTITY_SAVING = 1 << 13,      /* a negative row that is no part of the program */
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
    ITEM_PART = 1 << 0,         /* adds bytes but is not counted as an item, like unwind data */
    ITEM_INLINED = 1 << 1,      /* a method that only the graph has */
    ITEM_SHARED_BODY = 1 << 2,  /* its bytes count under another method; in an mstat, `symbol` */
    ITEM_SPLIT = 1 << 3,        /* other items are its parts, and it keeps what they leave */
    ITEM_UNREAD = 1 << 4,       /* a file whose contents can be read on demand */
    ITEM_MEMORY_ONLY = 1 << 5,  /* in the mstat's total, but takes no room in the binary */
    ITEM_SECTION_REST = 1 << 6, /* what the mstat's items leave of some sections of the binary */
    ITEM_LOGGED = 1 << 7,       /* it was split by a compiler's log */
};

struct item {
    int64_t size;
    const char *symbol; /* its linker symbol or graph label, if it has one */
    uint32_t symbol_size;
    entity_id entity;
    /* Its row in the input's own terms, such as section and symbol. Where there is one, the item
     * is known by it across builds, since owners read from symbols can be guesses. */
    entity_id raw;
    item_id whole;             /* the split item that this is a part of */
    uint32_t gc_info, eh_info; /* of `size`, in a method */
    uint32_t offset;           /* where its bytes begin in the file that holds them, or NO_OFFSET */
    enum role role;
    enum area area;
    uint8_t flags;
    enum layer layer; /* the one that added it, or NO_LAYER */
};

#define NO_OFFSET UINT32_MAX

/* The bytes of an executable that are charged to one item. */
struct costs {
    uint32_t parts[COSTS];
    uint32_t apportioned; /* of those: the ones that others use too, which go to the first user */
};

/* A call or a pointer into native code. With no source, the target is always linked. */
struct native_link {
    item_id source, target;
};

/* An executable's C and C++ symbols, as a run of items in the order of their addresses. */
struct native_code {
    item_id first;
    uint32_t count;
    const struct native_link *links;
    uint32_t link_count;
};

/* The parts of an mstat's universal executable. The build is read from one processor's slice.
 * The other's bytes are a run of items that add to the same entities. */
struct slices {
    const char *own_name, *other_name;      /* such as arm64 and x86_64; NULL with one slice */
    item_id first_other, first_header, end; /* the last few items are the file's header */
    const item_id
        *counterparts; /* of the other slice's items: the same thing in this, or NO_ITEM */
};

/* What a row is, where its name cannot say. */
struct description {
    entity_id entity;
    const char *sentence;
};

/* One of a bundle's files, however much of it has been split into parts. */
struct bundle_file {
    int64_t size;
    int64_t packed; /* its size in an archive that compresses each file, or 0 */
    /* -1 for a compressed copy of another file, which has the smaller of their sizes. That is
     * right only with LAYER_COPIES. */
    int64_t download;
    bool is_stale; /* such a copy that does not unpack to the other */
};

struct debug_note {
    struct bytes path;
    bool is_counted;
    const struct debug_note *next;
};

/* An assembly that the user says was renamed. */
struct rename {
    const char *old_name, *new_name;
    atomic_bool matched; /* some build has had the old name */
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
    BUILD_MEMORY_SIZES = 1 << 6,
    BUILD_SECTIONS = 1 << 7, /* its raw rows name sections */

    BUILD_GRAPH_ONLY = 1 << 8,    /* a graph with no sizes */
    BUILD_REPORT = 1 << 9,        /* from bloaty */
    BUILD_RAW_ROWS = 1 << 10,     /* its items have raw rows */
    BUILD_STRIPPED = 1 << 11,     /* its code has no symbols */
    BUILD_CUT = 1 << 12,          /* a report that has its small rows as one */
    BUILD_LONE_MSTAT = 1 << 13,   /* nothing says that its executable should be at hand */
    BUILD_PARTLY_READ = 1 << 14,  /* a file or table in it could not be split, as a note says */
    BUILD_DOWNLOAD = 1 << 15,     /* it can be measured as it is downloaded */
    BUILD_PACKAGE = 1 << 16,      /* ... and is made to be, so its budgets are */
    BUILD_STALE_COPY = 1 << 17,   /* an asset's best compressed copy is not a copy of it */
    BUILD_MISNAMED = 1 << 18,     /* a store's assemblies do not have their files' names */
    BUILD_OLD_PACK = 1 << 19,     /* from a pack that does not say what it left out */
    BUILD_LOST_SYMBOLS = 1 << 20, /* an mstat whose executable would have owners, given symbols */
    BUILD_RESOURCES_WHOLE = 1 << 21, /* an mstat that has its resources as one blob */
    BUILD_FROM_TABLES =
        1 << 22, /* a stripped Native AOT program in it has owners from its tables */
};

/* What a binary was made for. Each is NULL where the input does not say. */
struct platform {
    const char *format, *processor;
};

struct code_reader;
struct graph;
struct inputs;
struct shipped;
struct source_reader;
struct origin;
struct build_memory;

struct build {
    atomic_int references;
    const char *name;
    struct build_memory *memory; /* what it points to, and what those that it extends do */
    struct arena *arena;         /* its own part of that */
    unsigned traits;
    VECTOR(struct entity) entities;
    VECTOR(struct item) items;
    struct map index; /* of the entities made by build_intern */
    struct speller speller;
    struct identity (*identify_symbol)(struct bytes symbol); /* set if attachments have symbols */
    struct rename *renames;                                  /* up to one with no name */
    const struct bundle_file *files;                         /* those of its first items */
    uint32_t file_count;
    int64_t debug_size; /* of the program's own debug files, which are none of its items */
    const struct debug_note *debug_files; /* a bundle's, in its total or not */
    int64_t archive_size; /* of the headers and index of the archive that has them */
    /* What a download leaves out of the sum of the files, and the item that takes it off. */
    int64_t unsent_size;
    item_id unsent_item;
    const char *copies_note; /* for any measure but the packed one, if some are copies of others */
    const char *stale_copies_note; /* for the packed one, if some are not true copies */
    struct map sole_assemblies;    /* from a file to the one assembly that all of it is for */
    struct platform platform;
    struct bytes entry_assembly;
    int64_t binary_size;        /* of the executable that an mstat describes, or 0 */
    const char *binary_problem; /* why the one that was found is not used */
    const struct costs *costs;  /* of its first items, if that executable's symbols are known */
    uint32_t cost_count;
    const char *costs_problem; /* why a comparison goes without them, if there is an executable */
    /* The same for a stripped program with no mstat, where they sum to its items' sizes. Items that
     * are not its own have zeroes, or none. */
    VECTOR(struct costs) parts;
    const bool
        *twins; /* of its first items: a method before it has the same code; NULL if unknown */
    struct native_code native;
    struct slices slices; /* zeroed unless it is universal */
    VECTOR(struct description) descriptions;
    VECTOR(const char *) notes;  /* what the user should know about these figures */
    VECTOR(const char *) losses; /* those of the notes that are about a file that was not used */

    unsigned possible_layers;           /* those that its input has */
    unsigned layers;                    /* those that have been made, or tried, whole */
    enum layer layer_in_making;         /* for the items that are added */
    VECTOR(struct bytes) inlined_stems; /* the parts of LAYER_INLINED that have been made */

    const struct inputs *inputs;         /* NULL without LAYER_INPUTS */
    const struct shipped *shipped;       /* NULL without LAYER_SURVEY */
    const struct source_reader *sources; /* NULL without LAYER_SOURCES */
    const struct code_reader *code;      /* NULL without LAYER_CODE */
    const struct graph *graph;
    const char *graph_problem;  /* why there is none, once it has been looked for */
    VECTOR(node_id) item_nodes; /* the node that explains each item; later items have none */
    item_id *node_items;        /* the item that each node is, if any */
    /* With a trimmer's log, which predicts no savings: the same items with a graph from IL. It
     * comes with LAYER_FORWARD_EDGES, and this build has a reference to it. */
    const struct build *from_il;
    struct origin *origin; /* for the loaders: where the rest of it can be had */
};

/* An empty build, with one reference. */
struct build *build_new(const char *name);

/* Trades a reference to `build` for the only one to an equal build, which a loader may add to. */
struct build *build_extend(const struct build *build);

/* Both take NULL. */
const struct build *build_retain(const struct build *build);
void build_release(const struct build *shared);

/* Hands a reference to an arena, which releases it when it goes. Returns `build`. */
struct build *build_hold(struct arena *arena, struct build *build);

/* Which of the layers could still be made. */
static inline unsigned build_lacks(const struct build *build, unsigned layers)
{
    return layers & build->possible_layers & ~build->layers;
}

/* Whether every inlined method whose label has `stem` is an item. */
bool build_has_inlined(const struct build *build, struct bytes stem);

/* An entity named `text`, with the identity that such a name has. */
struct entity entity_named(entity_id parent, enum kind kind, struct bytes text);

/* Adds an entity, whose text must live as long as the build. Below the depth limit it returns the
 * parent. */
entity_id build_add(struct build *build, struct entity entity);

/* Finds the entity, or adds it with a copy of its text. */
entity_id build_intern(struct build *build, struct entity entity);

/* Interns the entities of `other` below `parent`, and frees it. Returns their new ids, to be freed.
 */
entity_id *build_take_entities(struct build *build, entity_id parent, struct build *other);
entity_id build_group(struct build *build, entity_id parent, const char *name);

/* Interns an assembly under the name that all its versions share. */
entity_id build_assembly(struct build *build, entity_id parent, struct bytes name, uint16_t flags);
struct bytes build_assembly_name(const struct build *build, struct bytes name);

/* The pointer is good until the next item is added. */
struct item *build_add_item(struct build *build, entity_id entity, enum role role, int64_t size);

/* Gives the items that have been added since the graph was bound no node. */
void build_pad_item_nodes(struct build *build);

/* Gives the items of a universal executable's other slice the nodes of their counterparts. */
void build_share_item_nodes(struct build *build);

/* Takes `part`'s bytes out of `whole`. False if it has fewer left. */
bool build_split_item(struct build *build, item_id whole, struct item *part);

/* A sentence on what the entity is and what makes it grow, or NULL. */
const char *build_description(const struct build *build, entity_id entity);
void build_describe(struct build *build, entity_id entity, const char *sentence);

void build_note(struct build *build, const char *note);

/* Notes that a file was "Not used" or "Not opened", and why. A pack of the build remembers it. */
void build_note_loss(struct build *build, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* `entity` or its nearest ancestor of that kind. */
entity_id build_ancestor(const struct build *build, entity_id entity, enum kind kind);

/* The identity of the entity and all its ancestors. */
struct identity build_path_identity(const struct build *build, entity_id entity);

/* A key for the path from below `above` down to `entity`. With NO_ENTITY, it is the whole path. */
uint64_t build_path_below(const struct build *build, entity_id above, entity_id entity);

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

static inline bool item_is_in_other_slice(const struct build *build, item_id id)
{
    return id >= build->slices.first_other && id < build->slices.first_header;
}

/* For an item of the other slice, the same thing in the build's own. NO_ITEM for any other. */
static inline item_id item_counterpart(const struct build *build, item_id id)
{
    return item_is_in_other_slice(build, id)
               ? build->slices.counterparts[id - build->slices.first_other]
               : NO_ITEM;
}

/* The processor whose slice has the item; NULL if it is in none, or the build is not universal. */
static inline const char *item_slice_name(const struct build *build, item_id id)
{
    bool is_header = id >= build->slices.first_header && id < build->slices.end;
    return is_header                           ? NULL
           : item_is_in_other_slice(build, id) ? build->slices.other_name
                                               : build->slices.own_name;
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

/* Whether it is bytes that its entity has beyond its own record, such as its metadata. In an
 * executable an entity can have several of these, which their symbols tell apart. In an assembly a
 * method has one, with no symbol. */
static inline bool item_is_attachment(const struct item *item)
{
    return item->flags & ITEM_PART &&
           (item->layer == LAYER_EXECUTABLE || item->role == ROLE_METADATA);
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
