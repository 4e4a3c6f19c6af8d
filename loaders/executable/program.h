/* A Native AOT executable as a list of objects, each of which is on its way to having an owner. */
#ifndef LOADERS_EXECUTABLE_PROGRAM_H
#define LOADERS_EXECUTABLE_PROGRAM_H

#include "loaders/images/image.h"

__extension__ INDEX_TYPE(object_id, NO_OBJECT);

/* What each native function of a stripped program is called. */
#define NAMELESS_FUNCTION "{functions with no symbol}"

enum __attribute__((packed)) object_origin {
    FROM_COMPILER, /* managed code or data */
    FROM_HEADER,   /* a table that the runtime's header lists */
    FROM_LIBRARY,  /* a C or C++ symbol */
    FROM_POINTER,  /* a library's code or data that has no symbol */
};

/* Some bytes, and where they are in memory. */
struct span {
    struct bytes contents;
    uint64_t address;
};

/* A run of memory that has one owner. */
struct object {
    uint64_t address;
    struct bytes name;
    uint32_t size;
    uint32_t region;
    item_id owner;
    object_id user;      /* if its name gives no owner: the named object that it is there for */
    uint32_t dehydrated; /* the size of the commands that fill it */
    enum cost cost : 8;
    enum object_origin origin;
    bool is_type : 1;
    bool has_size : 1;      /* of its own; others run up to the next object */
    bool is_shared : 1;     /* it has other users too */
    bool is_open_ended : 1; /* it is the compiler's last, so data with no symbol may follow it */
};

typedef VECTOR(uint64_t) addresses;

struct object_link {
    object_id source, target;
};

struct program {
    struct build *build;
    struct image *image;
    struct arena names;                      /* of the objects that their symbols gave no owner */
    VECTOR(struct object) objects;           /* in the order of their addresses */
    uint32_t settled;                        /* how many of them */
    VECTOR(struct object_link) native_links; /* each use of a library's symbol */
    VECTOR(struct object_link) other_links;  /* each use of an object that has no owner */
    struct map relocations;                  /* from an address to its index among the image's */
    /* For each page of memory from `start` on, the first object that ends beyond its start. */
    uint32_t *pages;
    bool *unowned_pages; /* whether any of its objects had no owner */
    uint64_t start, span;
    unsigned page_shift;
    bool is_stripped;      /* its objects come from its tables, and not from symbols */
    enum area *areas;      /* by region */
    struct span filled;    /* what the dehydrated stream fills, once dehydrated_fill has run */
    uint64_t chained_base; /* in a Mach-O file with chained fixups, the address of its start */
};

/* A program with no objects yet. It reads the image's data, but not its code. Free it either way.
 */
bool program_open(struct program *program, struct build *build, struct image *image,
                  struct error *error);

/* Takes in the objects that have been pushed since the last call, in any order, and settles where
 * each ends. Of several at one address, the one that says most stays. Earlier ids mean nothing
 * after this. */
void program_settle(struct program *program);

/* Call this after that, and before looking for an object. */
void program_index(struct program *program);
void program_free(struct program *program);

object_id program_find(const struct program *program, uint64_t address);

/* Whether the address may begin something that has no symbol. It may where it is in no object, or
 * within one whose end is only a guess. */
bool program_may_split(const struct program *program, uint64_t address, enum area area);

/* False if the address is in no object that lacks an owner. It is far quicker than a search. */
static inline bool program_may_lack_owner(const struct program *program, uint64_t address)
{
    return address - program->start < program->span &&
           program->unowned_pages[(address - program->start) >> program->page_shift];
}

/* The owner of the object at an address, or NO_ITEM. */
item_id program_owner(const struct program *program, uint64_t address);

/* Adds an object at an address, in whichever region has that; nothing if none does. */
void program_add(struct program *program, struct object object);

/* The memory from an address on, as it is once the program has started, but for its pointers. */
struct cursor program_cursor_at(const struct program *program, uint64_t address);

/* What the pointer at an address holds once the program is loaded. */
uint64_t program_pointer(const struct program *program, uint64_t address);

/* The same for a word that has been read from a file with no relocations. */
uint64_t program_decode_pointer(const struct program *program, uint64_t word);

/* Records that an object points to another. Either may be NO_OBJECT. */
void program_link(struct program *program, object_id source, object_id target);

/* Once all links are made, gives each object with no owner the nearest user that has one, or that
 * is a library's symbol. */
void program_find_users(struct program *program);

static inline uint64_t span_address(struct span span, const struct cursor *cursor)
{
    return span.address + (uint64_t)(cursor->rest.at - span.contents.at);
}

/* Reads a pointer that is stored as its target's distance from itself. */
static inline uint64_t span_read_relative(struct span span, struct cursor *cursor)
{
    uint64_t address = span_address(span, cursor);
    return address + (uint64_t)(int64_t)(int32_t)cursor_u32(cursor);
}

static inline struct object *program_object(const struct program *program, object_id id)
{
    return &program->objects.at[id];
}

/* The object itself if it has a name to be owned by, or else its user, if any. */
static inline object_id program_holder(const struct program *program, object_id id)
{
    const struct object *object = program_object(program, id);
    bool is_named =
        object->user == NO_OBJECT && (object->owner != NO_ITEM || object->origin == FROM_LIBRARY);
    return is_named ? id : object->user;
}

static inline const struct region *object_region(const struct program *program,
                                                 const struct object *object)
{
    return &program->image->regions.at[object->region];
}

/* What the file has of it. */
static inline struct span object_span(const struct program *program, const struct object *object)
{
    const struct region *region = object_region(program, object);
    struct bytes contents =
        bytes_skip(region_contents(program->image, region), object->address - region->address);
    return (struct span){.contents = bytes_take(contents, object->size),
                         .address = object->address};
}

#endif
