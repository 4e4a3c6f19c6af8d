/* Every file that a bundle ships, those inside a single-file app or a store too, with what has been
 * found out about each. It comes with LAYER_SURVEY. These are facts: model/causes/surplus.h decides
 * which files a program could do without. */
#ifndef MODEL_BUILD_SHIPPED_H
#define MODEL_BUILD_SHIPPED_H

#include "model/build/build.h"

#define NO_FILE UINT32_MAX

enum file_fact {
    FILE_IS_OWN = 1 << 0,         /* an assembly of the program's projects */
    FILE_IS_TRIMMABLE = 1 << 1,   /* an assembly that asks to be trimmed in any trimmed app */
    FILE_IS_AS_COMPILED = 1 << 2, /* by its layout, no trimmer has rewritten it */
    FILE_IS_REWRITTEN = 1 << 3,   /* by its layout, one has */
    FILE_IS_REFERENCED = 1 << 4,  /* by an assembly that may be loaded */
    FILE_IS_NAMED = 1 << 5,       /* in a string or an attribute there, so it may be loaded too */
    FILE_IS_USED_BY_APP = 1 << 6, /* referenced by one that is not the framework's */
    /* A pack has too little of its files to tell these, so it has a list of them: */
    FILE_IS_CONFIGURED = 1 << 7,    /* a file of settings names it */
    FILE_IS_DOCUMENTATION = 1 << 8, /* the C# compiler's XML */
    FILE_IS_UNLISTED = 1 << 9,      /* a Blazor site's manifest would list it, were it in use */
};

struct shipped_file {
    struct bytes path;  /* in the bundle; a member's goes on from its container's */
    int64_t size;       /* with all its parts, as it is stored */
    int64_t debug_size; /* of that, a native binary's own debug sections */
    entity_id entity;
    uint32_t outer;    /* the file that it is inside, or NO_FILE */
    uint32_t original; /* the file that it is a .br or .gz of, or NO_FILE */
    uint32_t twin;     /* the first file that has the same bytes, or NO_FILE if there is no other */
    unsigned facts;
    struct bytes assembly, culture; /* empty unless it is an assembly, or a satellite */
    const char *system; /* of a native binary: "linux", "osx" or "win"; otherwise NULL */
};

struct shipped {
    /* The first are those of the build's `files`, in their order. */
    VECTOR(struct shipped_file) files;
    uint32_t *of_entity; /* the innermost file that each entity is in, or NO_FILE */
    uint32_t entity_count;
    struct bytes app_folder; /* of the program, with its slash; empty at the top */
    struct bytes platform;   /* that the program's executable is for, such as linux-x64; or empty */
    unsigned app_count;      /* of programs that are not in another's folder */
    int64_t debug_size;      /* the build's, which in a pack is that of what was packed */
    bool lacks_facts;        /* it is an older pack, with no list of them */
};

/* The innermost file that has the item, or NO_FILE. */
static inline uint32_t shipped_file_of(const struct build *build, item_id item)
{
    entity_id entity = build_item(build, item)->entity;
    return entity < build->shipped->entity_count ? build->shipped->of_entity[entity] : NO_FILE;
}

/* Whether the item is in an assembly of the program's own that is in use. In a Native AOT
 * executable, that is the assembly with the executable's name. */
bool shipped_is_own(const struct build *build, item_id item);

static inline struct bytes shipped_name(const struct shipped_file *file)
{
    return bytes_after_last(file->path, '/');
}

/* Its path as the project publishes it: below the file that holds it, or the program's folder. */
struct bytes shipped_path_in_app(const struct shipped *shipped, const struct shipped_file *file);

/* The file itself, unless it is a compressed copy of another. */
static inline const struct shipped_file *shipped_original(const struct shipped *shipped,
                                                          const struct shipped_file *file)
{
    return file->original == NO_FILE ? file : &shipped->files.at[file->original];
}

#endif
