/* The fixed vocabularies of a build, and what each word is called. */
#ifndef MODEL_BUILD_KINDS_H
#define MODEL_BUILD_KINDS_H

/* What a row stands for: the `kind` column. */
enum __attribute__((packed)) kind {
    KIND_GROUP,
    KIND_TOTAL,
    KIND_ASSEMBLY,
    KIND_NAMESPACE,
    KIND_TYPE,
    KIND_METHOD,
    KIND_FIELD,
    KIND_FROZEN,
    KIND_RESOURCE,
    KIND_BLOB,
    KIND_SECTION,
    KIND_SYMBOL,
    KIND_FILE,
    KIND_CAUSE,
    KIND_OTHER,
    KIND_NODE,
};

/* What an item's bytes are: the top rows of `--by kind`. */
enum __attribute__((packed)) role {
    ROLE_METHOD,
    ROLE_TYPE,
    ROLE_FIELD_DATA,
    ROLE_STRING,
    ROLE_FROZEN,
    ROLE_RESOURCE,
    ROLE_BLOB,
    ROLE_PLAIN_METHOD,
    ROLE_EXACT_INSTANCE,
    ROLE_REF_SHARED,
    ROLE_VALUE_SHARED,
    ROLE_GSHAREDVT,
    ROLE_WRAPPER,
    ROLE_STUB,
    ROLE_TRAMPOLINE,
    ROLE_MANAGED_DATA,
    ROLE_NATIVE,
    ROLE_SYMBOL_TABLE,
    ROLE_UNNAMED,
    ROLE_METADATA,
    ROLE_PRECOMPILED,
    ROLE_FILE,
    ROLE_COMPRESSION,
    ROLE_PACKING, /* what a download adds or saves; no other measure counts it */
};

/* Which part of a binary holds an item: the top rows of `--by file`. */
enum __attribute__((packed)) area {
    AREA_NONE,
    AREA_MSTAT,
    AREA_CODE,
    AREA_MANAGED_CODE,
    AREA_NATIVE_CODE,
    AREA_DATA,
    AREA_UNWIND,
    AREA_RELOCATIONS,
    AREA_SYMBOLS,
    AREA_DEBUG,
    AREA_HEADERS,
    AREA_PADDING,
    AREA_UNEXPLAINED,
};

/* What the bytes that an item has in an executable are for. */
enum cost {
    COST_CODE,
    COST_GC_INFO,
    COST_EH_INFO,
    COST_PADDING,
    COST_UNWIND,
    COST_STACK_TRACE,
    COST_DEHYDRATED,
    COST_DATA,
    COST_STUBS,
    COST_METADATA,
    COST_TABLES,
    COST_OTHER,
    COSTS
};

struct cost_name {
    const char *id; /* as a column */
    const char *words;
};

extern const struct cost_name cost_names[COSTS];

const char *kind_name(enum kind kind);
const char *role_name(enum role role);
const char *area_name(enum area area);

#endif
