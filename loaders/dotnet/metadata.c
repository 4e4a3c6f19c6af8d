#include "loaders/dotnet/metadata.h"

/* A column is a number of two or four bytes, an index into a heap, a coded index (a small letter),
 * or an index into the table that its capital letter names in `targets`. */
static const struct {
    const char *name, *columns;
} schema[TABLES] = {
    {"Module", "2SGGG"},
    {"TypeRef", "sSS"},
    {"TypeDef", "4SStFM"},
    {"FieldPtr", "F"},
    {"Field", "2SB"},
    {"MethodPtr", "M"},
    {"MethodDef", "422SBP"},
    {"ParamPtr", "P"},
    {"Param", "22S"},
    {"InterfaceImpl", "Tt"},
    {"MemberRef", "pSB"},
    {"Constant", "2cB"},
    {"CustomAttribute", "aoB"},
    {"FieldMarshal", "hB"},
    {"DeclSecurity", "2dB"},
    {"ClassLayout", "24T"},
    {"FieldLayout", "4F"},
    {"StandAloneSig", "B"},
    {"EventMap", "TE"},
    {"EventPtr", "E"},
    {"Event", "2St"},
    {"PropertyMap", "TY"},
    {"PropertyPtr", "Y"},
    {"Property", "2SB"},
    {"MethodSemantics", "2Me"},
    {"MethodImpl", "Tmm"},
    {"ModuleRef", "S"},
    {"TypeSpec", "B"},
    {"ImplMap", "2fSR"},
    {"FieldRVA", "4F"},
    {"EncLog", "44"},
    {"EncMap", "4"},
    {"Assembly", "422224BSS"},
    {"AssemblyProcessor", "4"},
    {"AssemblyOS", "444"},
    {"AssemblyRef", "22224BSSB"},
    {"AssemblyRefProcessor", "4A"},
    {"AssemblyRefOS", "444A"},
    {"File", "4SB"},
    {"ExportedType", "44SSi"},
    {"ManifestResource", "44Si"},
    {"NestedClass", "TT"},
    {"GenericParam", "22gS"},
    {"MethodSpec", "mB"},
    {"GenericParamConstraint", "Nt"},
    [DOCUMENT] = {"Document", "BGBG"},
    {"MethodDebugInformation", "DB"},
    {"LocalScope", "MIVC44"},
    {"LocalVariable", "22S"},
    {"LocalConstant", "SB"},
    {"ImportScope", "IB"},
    {"StateMachineMethod", "MM"},
    {"CustomDebugInformation", "xGB"},
};

#define ATTRIBUTE_PARENTS                                                                          \
    METHOD_DEF, FIELD, TYPE_REF, TYPE_DEF, PARAM, INTERFACE_IMPL, MEMBER_REF, MODULE,              \
        DECL_SECURITY, PROPERTY, EVENT, STAND_ALONE_SIG, MODULE_REF, TYPE_SPEC, ASSEMBLY,          \
        ASSEMBLY_REF, FILE_TABLE, EXPORTED_TYPE, MANIFEST_RESOURCE, GENERIC_PARAM,                 \
        GENERIC_PARAM_CONSTRAINT, METHOD_SPEC

/* The tables that each sort of index can point into, in the order of their tags. */
static const struct target {
    uint8_t tag_bits, count;
    uint8_t tables[27];
} targets['z' + 1] = {
    ['A'] = {0, 1, {ASSEMBLY_REF}},
    ['C'] = {0, 1, {LOCAL_CONSTANT}},
    ['D'] = {0, 1, {DOCUMENT}},
    ['E'] = {0, 1, {EVENT}},
    ['F'] = {0, 1, {FIELD}},
    ['I'] = {0, 1, {IMPORT_SCOPE}},
    ['M'] = {0, 1, {METHOD_DEF}},
    ['N'] = {0, 1, {GENERIC_PARAM}},
    ['P'] = {0, 1, {PARAM}},
    ['R'] = {0, 1, {MODULE_REF}},
    ['T'] = {0, 1, {TYPE_DEF}},
    ['V'] = {0, 1, {LOCAL_VARIABLE}},
    ['Y'] = {0, 1, {PROPERTY}},
    ['a'] = {5, 22, {ATTRIBUTE_PARENTS}},
    ['c'] = {2, 3, {FIELD, PARAM, PROPERTY}},
    ['d'] = {2, 3, {TYPE_DEF, METHOD_DEF, ASSEMBLY}},
    ['e'] = {1, 2, {EVENT, PROPERTY}},
    ['f'] = {1, 2, {FIELD, METHOD_DEF}},
    ['g'] = {1, 2, {TYPE_DEF, METHOD_DEF}},
    ['h'] = {1, 2, {FIELD, PARAM}},
    ['i'] = {2, 3, {FILE_TABLE, ASSEMBLY_REF, EXPORTED_TYPE}},
    ['m'] = {1, 2, {METHOD_DEF, MEMBER_REF}},
    ['o'] = {3, 4, {MODULE, MODULE, METHOD_DEF, MEMBER_REF}},
    ['p'] = {3, 5, {TYPE_DEF, TYPE_REF, MODULE_REF, METHOD_DEF, TYPE_SPEC}},
    ['s'] = {2, 4, {MODULE, MODULE_REF, ASSEMBLY_REF, TYPE_REF}},
    ['t'] = {2, 3, {TYPE_DEF, TYPE_REF, TYPE_SPEC}},
    ['x'] = {5,
             27,
             {ATTRIBUTE_PARENTS, DOCUMENT, LOCAL_SCOPE, LOCAL_VARIABLE, LOCAL_CONSTANT,
              IMPORT_SCOPE}},
};

const char *metadata_table_name(enum table_number table)
{
    return schema[table].name;
}

const char *metadata_heap_name(enum heap heap)
{
    static const char *const names[HEAPS] = {"#Strings", "#GUID", "#Blob", "#US"};
    return names[heap];
}

static uint8_t column_size(const uint32_t counts[TABLES], char column, uint8_t wide_heaps)
{
    static const char heaps[] = "SGB";
    if (is_digit(column))
        return (uint8_t)(column - '0');
    if (strchr(heaps, column))
        return wide_heaps >> (strchr(heaps, column) - heaps) & 1 ? 4 : 2;
    const struct target *target = &targets[(unsigned char)column];
    for (uint8_t i = 0; i < target->count; i++)
        if (counts[target->tables[i]] >= 1U << (16 - target->tag_bits))
            return 4;
    return 2;
}

static bool read_tables(struct metadata *metadata, struct cursor cursor)
{
    enum { HAS_EXTRA_WORD = 0x40 };
    cursor_take(&cursor, 6);
    uint8_t wide_heaps = cursor_u8(&cursor);
    cursor_u8(&cursor);
    uint64_t present = cursor_u64(&cursor);
    cursor_u64(&cursor);
    /* A PDB's indexes also point into its assembly's tables, whose counts follow its id and its
     * entry point. */
    enum { ASSEMBLY_COUNTS = 24 };
    struct cursor foreign = cursor_at(metadata->pdb, ASSEMBLY_COUNTS);
    uint64_t foreign_present = cursor_u64(&foreign);
    uint32_t counts[TABLES];
    for (unsigned number = 0; number < TABLES; number++) {
        metadata->tables[number].count = present >> number & 1 ? cursor_u32(&cursor) : 0;
        counts[number] =
            foreign_present >> number & 1 ? cursor_u32(&foreign) : metadata->tables[number].count;
    }
    cursor_take(&cursor, wide_heaps & HAS_EXTRA_WORD ? 4 : 0);
    for (unsigned number = 0; number < TABLES; number++) {
        struct metadata_table *table = &metadata->tables[number];
        for (unsigned column = 0; column < MOST_COLUMNS; column++) {
            if (schema[number].columns && column < strlen(schema[number].columns))
                table->row_size += column_size(counts, schema[number].columns[column], wide_heaps);
            table->offsets[column + 1] = table->row_size;
        }
        table->rows = cursor_take(&cursor, (uint64_t)table->count * table->row_size).at;
        if (table->count > 0xffffff)
            cursor_fail(&cursor);
    }
    return !cursor.failed &&
           present >> (metadata->pdb.size ? TABLES : GENERIC_PARAM_CONSTRAINT + 1) == 0;
}

static bool read_streams(struct metadata *metadata, struct cursor cursor)
{
    struct bytes root = cursor.rest;
    struct cursor tables = {.failed = true};
    bool is_metadata = cursor_u32(&cursor) == 0x424a5342;
    cursor_take(&cursor, 8);
    cursor_take(&cursor, (uint64_t)cursor_u32(&cursor) + 2);
    for (uint16_t count = cursor_u16(&cursor); count > 0 && !cursor.failed; count--) {
        struct pe_range range = pe_read_range(&cursor);
        struct cursor stream = cursor_within(root, range.address, range.size);
        struct bytes name = cursor_string(&cursor);
        cursor_take(&cursor, 3 - name.size % 4);
        cursor.failed |= stream.failed;
        if (bytes_is(name, "#~"))
            tables = stream;
        if (bytes_is(name, "#Pdb") && !metadata->pe)
            metadata->pdb = stream.rest;
        for (enum heap heap = 0; heap < HEAPS; heap++)
            if (bytes_is(name, metadata_heap_name(heap)))
                metadata->heaps[heap] = stream.rest;
    }
    return is_metadata && !cursor.failed && read_tables(metadata, tables);
}

bool metadata_read(const struct pe *pe, struct metadata *metadata, struct error *error)
{
    *metadata = (struct metadata){.pe = pe};
    struct cursor header = pe_within(pe, pe->directories[DIRECTORY_CLI]);
    cursor_take(&header, 8);
    metadata->root = pe_read_range(&header);
    cursor_u32(&header);
    metadata->entry_point = cursor_u32(&header);
    metadata->resources = pe_read_range(&header);
    metadata->strong_name = pe_read_range(&header);
    cursor_take(&header, 24);
    metadata->native_header = pe_read_range(&header);
    if (header.failed || !read_streams(metadata, pe_within(pe, metadata->root)))
        return error_set(error, "its .NET metadata is damaged: the tables do not fit the file");
    return true;
}

bool metadata_read_pdb(struct bytes contents, struct metadata *metadata)
{
    *metadata = (struct metadata){.pdb_file = contents};
    return read_streams(metadata, cursor_at(contents, 0)) && metadata->pdb.size;
}

token metadata_list_owner(const struct metadata *metadata, token member, enum table_number owners,
                          unsigned column)
{
    uint32_t low = 1;
    for (uint32_t high = metadata->tables[owners].count; low < high;) {
        uint32_t middle = (low + high + 1) / 2;
        if (metadata_cell(metadata, token_of(owners, middle), column) <= token_row(member))
            low = middle;
        else
            high = middle - 1;
    }
    return token_of(owners, low);
}

uint32_t metadata_list_end(const struct metadata *metadata, token owner, unsigned column,
                           enum table_number members)
{
    uint32_t end = metadata->tables[members].count + 1;
    uint32_t next =
        metadata_has(metadata, owner + 1) ? metadata_cell(metadata, owner + 1, column) : end;
    return next < end ? next : end;
}

token metadata_declaration_of(const struct metadata *metadata, token row)
{
    if (token_table(row) == GENERIC_PARAM)
        return metadata_link(metadata, row, GENERIC_PARAM_OWNER);
    if (token_table(row) == PARAM)
        return metadata_list_owner(metadata, row, METHOD_DEF, METHOD_PARAMETERS);
    if (token_table(row) == FIELD)
        return metadata_list_owner(metadata, row, TYPE_DEF, TYPE_DEF_FIELDS);
    if (token_table(row) == PROPERTY)
        return metadata_link(metadata,
                             metadata_list_owner(metadata, row, PROPERTY_MAP, PROPERTY_MAP_LIST),
                             PROPERTY_MAP_TYPE);
    return row;
}

token metadata_link(const struct metadata *metadata, token row, unsigned column)
{
    if (!metadata_has(metadata, row))
        return 0;
    const struct target *target = &targets[(unsigned char)schema[token_table(row)].columns[column]];
    uint32_t cell = metadata_cell(metadata, row, column);
    uint32_t tag = cell & ((1U << target->tag_bits) - 1);
    return tag < target->count ? token_of(target->tables[tag], cell >> target->tag_bits) : 0;
}

struct bytes metadata_string(const struct metadata *metadata, token row, unsigned column)
{
    return string_at(metadata->heaps[HEAP_STRINGS], metadata_cell(metadata, row, column));
}

struct bytes metadata_guid(const struct metadata *metadata, token row, unsigned column)
{
    enum { SIZE = 16 };
    uint64_t index = metadata_cell(metadata, row, column);
    return index ? cursor_within(metadata->heaps[HEAP_GUIDS], (index - 1) * SIZE, SIZE).rest
                 : BYTES("");
}

struct cursor metadata_entry(struct bytes heap, uint32_t offset)
{
    struct cursor cursor = cursor_at(heap, offset);
    return cursor_part(&cursor, cursor_compressed(&cursor));
}

struct cursor metadata_blob(const struct metadata *metadata, token row, unsigned column)
{
    return metadata_entry(metadata->heaps[HEAP_BLOBS], metadata_cell(metadata, row, column));
}

struct cursor metadata_method_code(const struct metadata *metadata, token method, uint32_t *size)
{
    enum { FORM = 3, TINY = 2, FAT = 3, HAS_CLAUSES = 8, FAT_CLAUSES = 0x40 };
    struct cursor cursor = pe_at(metadata->pe, metadata_cell(metadata, method, METHOD_RVA));
    size_t whole = cursor.rest.size;
    uint8_t flags = cursor_u8(&cursor);
    uint32_t code_size = flags >> 2;
    if ((flags & FORM) == FAT) {
        cursor_take(&cursor, 3);
        code_size = cursor_u32(&cursor);
        cursor_u32(&cursor);
    } else if ((flags & FORM) != TINY) {
        cursor_fail(&cursor);
    }
    struct cursor code = cursor_part(&cursor, code_size);
    if ((flags & FORM) == FAT && flags & HAS_CLAUSES) {
        cursor_take(&cursor, -code_size % 4);
        uint32_t header = cursor_u32(&cursor);
        uint32_t clauses =
            header & FAT_CLAUSES ? (header >> 8) / 24 * 24 : (header >> 8 & 0xff) / 12 * 12;
        cursor_take(&cursor, clauses);
    }
    if (size)
        *size = (uint32_t)(whole - cursor.rest.size);
    code.failed |= cursor.failed;
    return code;
}

struct cursor metadata_resource(const struct metadata *metadata, token row)
{
    struct cursor rest = cursor_at(pe_within(metadata->pe, metadata->resources).rest,
                                   metadata_cell(metadata, row, RESOURCE_OFFSET));
    return cursor_part(&rest, cursor_u32(&rest));
}
