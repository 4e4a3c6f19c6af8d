/* ECMA-335 metadata, in assemblies and in mstats. Every read is checked: a cell that is not there
 * reads as 0, a string as empty, and a blob as a failed cursor. */
#ifndef LOADERS_DOTNET_METADATA_H
#define LOADERS_DOTNET_METADATA_H

#include "loaders/images/pe.h"

enum table_number {
    MODULE,
    TYPE_REF,
    TYPE_DEF,
    FIELD_PTR,
    FIELD,
    METHOD_PTR,
    METHOD_DEF,
    PARAM_PTR,
    PARAM,
    INTERFACE_IMPL,
    MEMBER_REF,
    CONSTANT,
    CUSTOM_ATTRIBUTE,
    FIELD_MARSHAL,
    DECL_SECURITY,
    CLASS_LAYOUT,
    FIELD_LAYOUT,
    STAND_ALONE_SIG,
    EVENT_MAP,
    EVENT_PTR,
    EVENT,
    PROPERTY_MAP,
    PROPERTY_PTR,
    PROPERTY,
    METHOD_SEMANTICS,
    METHOD_IMPL,
    MODULE_REF,
    TYPE_SPEC,
    IMPL_MAP,
    FIELD_RVA,
    ENC_LOG,
    ENC_MAP,
    ASSEMBLY,
    ASSEMBLY_PROCESSOR,
    ASSEMBLY_OS,
    ASSEMBLY_REF,
    ASSEMBLY_REF_PROCESSOR,
    ASSEMBLY_REF_OS,
    FILE_TABLE,
    EXPORTED_TYPE,
    MANIFEST_RESOURCE,
    NESTED_CLASS,
    GENERIC_PARAM,
    METHOD_SPEC,
    GENERIC_PARAM_CONSTRAINT,
    DOCUMENT = 0x30, /* in a portable PDB */
    METHOD_DEBUG_INFORMATION,
    LOCAL_SCOPE,
    LOCAL_VARIABLE,
    LOCAL_CONSTANT,
    IMPORT_SCOPE,
    STATE_MACHINE_METHOD,
    CUSTOM_DEBUG_INFORMATION,
    TABLES,
};

/* The columns that whybig reads. */
enum {
    MODULE_NAME = 1,
    MODULE_ID = 2,
    TYPE_REF_SCOPE = 0,
    TYPE_NAME = 1,
    TYPE_NAMESPACE = 2,
    TYPE_DEF_FLAGS = 0,
    TYPE_DEF_BASE = 3,
    TYPE_DEF_FIELDS = 4,
    TYPE_DEF_METHODS = 5,
    FIELD_NAME = 1,
    FIELD_SIGNATURE = 2,
    METHOD_RVA = 0,
    METHOD_CODE_FLAGS = 1,
    METHOD_FLAGS = 2,
    METHOD_NAME = 3,
    METHOD_SIGNATURE = 4,
    METHOD_PARAMETERS = 5,
    INTERFACE_CLASS = 0,
    INTERFACE_TYPE = 1,
    METHOD_IMPL_CLASS = 0,
    METHOD_IMPL_BODY = 1,
    METHOD_IMPL_SLOT = 2,
    IMPL_MAP_MEMBER = 1,
    IMPL_MAP_MODULE = 3,
    MODULE_REF_NAME = 0,
    GENERIC_PARAM_NUMBER = 0,
    MEMBER_REF_PARENT = 0,
    MEMBER_REF_NAME = 1,
    MEMBER_REF_SIGNATURE = 2,
    ATTRIBUTE_PARENT = 0,
    ATTRIBUTE_CONSTRUCTOR = 1,
    ATTRIBUTE_VALUE = 2,
    PROPERTY_MAP_TYPE = 0,
    PROPERTY_MAP_LIST = 1,
    CLASS_LAYOUT_SIZE = 1,
    CLASS_LAYOUT_TYPE = 2,
    TYPE_SPEC_SIGNATURE = 0,
    FIELD_RVA_ADDRESS = 0,
    FIELD_RVA_FIELD = 1,
    ASSEMBLY_MAJOR = 1,
    ASSEMBLY_MINOR = 2,
    ASSEMBLY_NAME = 7,
    ASSEMBLY_CULTURE = 8,
    ASSEMBLY_REF_NAME = 6,
    ASSEMBLY_REF_CULTURE = 7,
    RESOURCE_OFFSET = 0,
    RESOURCE_NAME = 2,
    RESOURCE_HOME = 3,
    NESTED_INNER = 0,
    NESTED_OUTER = 1,
    GENERIC_PARAM_OWNER = 2,
    GENERIC_PARAM_NAME = 3,
    METHOD_SPEC_METHOD = 0,
    METHOD_SPEC_ARGUMENTS = 1,
    DOCUMENT_NAME = 0,
    DOCUMENT_HASH = 2,
    DEBUG_DOCUMENT = 0,
    DEBUG_SEQUENCE_POINTS = 1,
    CUSTOM_DEBUG_PARENT = 0,
    CUSTOM_DEBUG_KIND = 1,
    CUSTOM_DEBUG_VALUE = 2,
};

enum heap { HEAP_STRINGS, HEAP_GUIDS, HEAP_BLOBS, HEAP_USER_STRINGS, HEAPS };
enum { MOST_COLUMNS = 9 };

struct metadata_table {
    const char *rows;
    uint32_t count;
    uint8_t row_size;
    uint8_t offsets[MOST_COLUMNS + 1];
};

struct metadata {
    const struct pe *pe;
    struct pe_range root, resources, strong_name, native_header;
    uint32_t entry_point;
    struct bytes pdb, pdb_file; /* the #Pdb stream, and all that it is in */
    struct bytes heaps[HEAPS];
    struct metadata_table tables[TABLES];
};

/* A table's number above a row's, which counts from 1. */
typedef uint32_t token;

static inline token token_of(enum table_number table, uint32_t row)
{
    return row > 0xffffff ? 0 : (uint32_t)table << 24 | row;
}

static inline enum table_number token_table(token of)
{
    return (enum table_number)(of >> 24);
}

static inline uint32_t token_row(token of)
{
    return of & 0xffffff;
}

/* `pe` must outlive the metadata. */
bool metadata_read(const struct pe *pe, struct metadata *metadata, struct error *error);

/* A portable PDB is metadata with no PE file around it. */
bool metadata_read_pdb(struct bytes contents, struct metadata *metadata);

static inline bool metadata_has(const struct metadata *metadata, token row)
{
    return token_table(row) < TABLES &&
           token_row(row) - 1 < metadata->tables[token_table(row)].count;
}

static inline uint32_t metadata_cell(const struct metadata *metadata, token row, unsigned column)
{
    if (!metadata_has(metadata, row))
        return 0;
    const struct metadata_table *table = &metadata->tables[token_table(row)];
    struct cursor cell = {
        {table->rows + (size_t)(token_row(row) - 1) * table->row_size + table->offsets[column],
         (size_t)(table->offsets[column + 1] - table->offsets[column])},
        false};
    return cell.rest.size == 4 ? cursor_u32(&cell) : cursor_u16(&cell);
}

/* The row that an index column points to. */
token metadata_link(const struct metadata *metadata, token row, unsigned column);
/* The row of `owners` that has a member. Each has its first member's number in `column`, and those
 * numbers only grow. */
token metadata_list_owner(const struct metadata *metadata, token member, enum table_number owners,
                          unsigned column);

/* The number after an owner's last member, whose first is in its `column`. */
uint32_t metadata_list_end(const struct metadata *metadata, token owner, unsigned column,
                           enum table_number members);

/* The method or type that has a parameter, field, property or generic parameter. Any other row is
 * its own. */
token metadata_declaration_of(const struct metadata *metadata, token row);

struct bytes metadata_string(const struct metadata *metadata, token row, unsigned column);
struct cursor metadata_blob(const struct metadata *metadata, token row, unsigned column);

struct bytes metadata_guid(const struct metadata *metadata, token row, unsigned column);

/* The entry at `offset` of a heap whose entries begin with their size. */
struct cursor metadata_entry(struct bytes heap, uint32_t offset);

/* A method's instructions. `size`, if given, gets that of the whole body: header, code and
 * exception clauses. */
struct cursor metadata_method_code(const struct metadata *metadata, token method, uint32_t *size);

const char *metadata_table_name(enum table_number table);
const char *metadata_heap_name(enum heap heap);

/* The contents of an embedded resource. It has failed if they lie outside the file. */
struct cursor metadata_resource(const struct metadata *metadata, token row);

#endif
