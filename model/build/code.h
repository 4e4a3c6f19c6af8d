/* What lies behind a build's methods: their source lines, IL and machine code. Layers supply the
 * readers, which any number of threads may use at once. */
#ifndef MODEL_BUILD_CODE_H
#define MODEL_BUILD_CODE_H

#include "model/build/build.h"

struct source_file {
    const char *path; /* from the checkout's root, or else as the PDB has it */
    bool is_in_checkout;
};

/* A zeroed one is unknown. */
struct source_line {
    const struct source_file *file;
    uint32_t number;  /* 0 if only the file is known */
    bool is_baseline; /* it is in the file as that was before the change */
};

static inline uint64_t source_line_key(struct source_line line)
{
    return hash_join((uintptr_t)line.file, line.number);
}

/* A method, and something that it uses. Names are full ones. */
struct use {
    struct bytes assembly;
    struct bytes method;      /* any part of it: a lambda stands for the method that it is in */
    struct bytes used;        /* a method, a type, or nothing */
    const struct map *likely; /* lines to prefer, by source_line_key; optional */
};

#define NO_BRANCH UINT32_MAX

struct instruction {
    uint64_t key; /* the same for one that differs only by what has moved; see enum wording */
    uint32_t first_alias,
        alias_count; /* its keys by its target's other names, among the listing's */
    uint32_t offset; /* in its method */
    uint32_t size;
    uint32_t branch; /* the offset that it refers to, if that is in its own method */
    uint32_t text_start, text_size;
    item_id target;
    struct source_line line; /* if a statement begins with it */
    bool ends_block;
};

/* But for the full one, these go by an instruction's shape, which leaves out its registers, numbers
 * and data. The first gives only keys. */
enum wording { WORDING_NONE, WORDING_SHAPE, WORDING_FULL };

/* One method's instructions. A zeroed one is empty, and reading into it again is quicker than
 * starting another. */
struct listing {
    VECTOR(struct instruction) all;
    VECTOR(uint64_t) aliases;
    struct text text;
    struct bytes bytes;
    uint64_t address;
    struct arena arena;
    void *decoder; /* the reader's, in that arena */
};

static inline struct bytes instruction_text(const struct listing *listing,
                                            const struct instruction *instruction)
{
    return bytes_take(text_since(&listing->text, instruction->text_start), instruction->text_size);
}

static inline void listing_free(struct listing *listing)
{
    free(listing->all.at);
    free(listing->aliases.at);
    text_free(&listing->text);
    arena_free(&listing->arena);
    *listing = (struct listing){0};
}

struct declarations;

struct source_reader {
    /* The line of the use, or else the method's first. For generated code it is its asker's. */
    struct source_line (*find)(const struct build *build, struct use use);
    /* Of one of the declarations' statements. That of an attribute or a member needs the source
     * file, and without it has the number 0. */
    struct source_line (*line_of)(const struct build *build, uint32_t statement);
    /* False unless the file is there, and is the one that was compiled. */
    bool (*read_line)(struct source_line line, struct text *text);
    /* For an editor. NULL unless it is on disk, in the checkout. */
    const char *(*locate)(const struct source_file *file, struct arena *arena);
    /* Of an entity of `names`, which may be another build. False if its assembly is not at hand. */
    bool (*read_il)(const struct build *build, const struct build *names, entity_id method,
                    struct listing *listing);
    const struct declarations *declarations; /* optional */
    const uint32_t *askers;                  /* see declarations_find_askers */
    const char *problem; /* why some lines are missing, if that is a fault of the inputs */
};

struct code_reader {
    /* Of the instructions alone; 0 if the item has none. */
    uint32_t (*size)(const struct build *build, item_id item);
    void (*read)(const struct build *build, item_id item, enum wording wording,
                 struct listing *listing);
    const char *problem; /* what is needed, if there is no code to read */
    const char *note;    /* on what the code lacks */
};

/* The name that a method or type is found by in a source_reader. `name` is changed on the way. */
uint64_t code_source_key(struct text *name);

#endif
