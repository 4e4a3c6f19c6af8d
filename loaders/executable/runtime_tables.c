#include "loaders/executable/runtime_tables.h"

#include "loaders/executable/native_format.h"

const struct table_kind table_kinds[] = {
    {.id = TABLE_GC_STATICS,
     .name = "GCStaticRegion",
     .sentence = "The types whose static fields hold objects. It grows with such types.",
     .form = FORM_POINTERS,
     .cost = COST_TABLES},
    {.id = TABLE_DEHYDRATED,
     .name = "DehydratedData",
     .sentence =
         "Commands that fill in types, strings and dictionaries at start-up. It grows with those.",
     .form = FORM_SPECIAL,
     .cost = COST_DEHYDRATED,
     .differs_from_blob = true},
    {.id = TABLE_TYPE_MAP,
     .name = "TypeMetadataMap",
     .sentence = "Finds a type's metadata. It grows with the types that reflection can see.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = TABLE_ARRAY_MAP,
     .name = "ArrayMap",
     .sentence = "Finds array types by their elements. It grows with the array types in use.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = TABLE_POINTER_MAP,
     .name = "PointerTypeMap",
     .sentence = "Finds pointer types. It grows with those that reflection can see.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = 304,
     .name = "FunctionPointerMap",
     .sentence = "Finds function pointer types. It grows with those that reflection can see.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = TABLE_INVOKE_MAP,
     .name = "ReflectionInvokeMap",
     .sentence = "Finds a method's code. It grows with the methods that reflection can call.",
     .form = FORM_INVOKE_MAP,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES,
     .owner_field = 2},
    {.id = 307,
     .name = "ReflectionVirtualInvokeMap",
     .sentence = "Finds a virtual method's slot. It grows with those that reflection can call.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = TABLE_COMMON_REFERENCES,
     .name = "ExternalReferencesTable",
     .sentence = "Pointers for reflection's tables. It grows with all that reflection can see.",
     .form = FORM_POINTERS,
     .differs_from_blob = true,
     .cost = COST_TABLES},
    {.id = 309,
     .name = "ReflectionFieldMap",
     .sentence = "Finds where a field lies. It grows with the fields that reflection can see.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES,
     .owner_field = 1},
    {.id = 310,
     .name = "ClassConstructorContextMap",
     .sentence = "Finds a type's static constructor. It grows with the types that have one.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = TABLE_BY_REFERENCE_MAP,
     .name = "ByRefTypeMap",
     .sentence = "Finds by-reference types. It grows with those that reflection can see.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = TABLE_METADATA,
     .name = "Metadata",
     .sentence =
         "Names and signatures for reflection and stack traces. It grows with types and methods.",
     .form = FORM_SPECIAL,
     .cost = COST_METADATA},
    {.id = 316,
     .name = "StructMarshallingStubMap",
     .sentence =
         "Finds a struct's marshalling code. It grows with the structs that are marshalled.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = 317,
     .name = "DelegateMarshallingStubMap",
     .sentence =
         "Finds a delegate's marshalling code. It grows with the delegates that are marshalled.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = 318,
     .name = "GenericVirtualMethodTable",
     .sentence = "Finds overrides of generic virtual methods. It grows with those.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = 319,
     .name = "InterfaceGenericVirtualMethodTable",
     .sentence = "Finds implementations of generic interface methods. It grows with those.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = 321,
     .name = "GenericTypesTemplateMap",
     .sentence = "Finds the templates for making generic types at run time. It grows with those.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_COMMON_REFERENCES},
    {.id = 322,
     .name = "GenericMethodsTemplateMap",
     .sentence = "Finds the templates for making generic methods at run time. It grows with those.",
     .form = FORM_WHOLE,
     .cost = COST_TABLES},
    {.id = TABLE_RESOURCE_INDEX,
     .name = "ResourceIndex",
     .sentence = "Finds an embedded resource by its name. It grows with their number.",
     .form = FORM_SPECIAL,
     .cost = COST_TABLES},
    {.id = TABLE_RESOURCE_DATA,
     .name = "ResourceData",
     .sentence = "Embedded resources. It grows with them.",
     .form = FORM_SPECIAL,
     .cost = COST_DATA},
    {.id = TABLE_STACK_TRACE,
     .name = "StackTraceMethodMapping",
     .sentence = "Names methods in stack traces. It grows with methods; StackTraceSupport=false "
                 "removes it.",
     .form = FORM_SPECIAL,
     .cost = COST_STACK_TRACE},
    {.id = 328,
     .name = "StackTraceLineNumbers",
     .sentence = "Line numbers for stack traces. It grows with methods.",
     .form = FORM_WHOLE,
     .cost = COST_TABLES},
    {.id = 329,
     .name = "StackTraceDocuments",
     .sentence = "File names for stack traces. It grows with source files.",
     .form = FORM_WHOLE,
     .cost = COST_TABLES},
    {.id = 330,
     .name = "NativeLayoutInfo",
     .sentence = "Templates for making generics at run time. It grows with reflection over "
                 "generics and with generic virtual methods.",
     .form = FORM_WHOLE,
     .cost = COST_TABLES},
    {.id = TABLE_NATIVE_REFERENCES,
     .name = "NativeReferencesTable",
     .sentence = "Pointers for the type loader's tables. It grows with generic instantiations.",
     .form = FORM_POINTERS,
     .cost = COST_TABLES},
    {.id = TABLE_GENERIC_TYPES,
     .name = "GenericTypesHashtable",
     .sentence = "Finds the instantiations of generic types. It grows with those.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_NATIVE_REFERENCES},
    {.id = 333,
     .name = "NativeStaticsTable",
     .sentence = "Pointers to generic types' static fields. It grows with such types.",
     .form = FORM_POINTERS,
     .cost = COST_TABLES},
    {.id = 334,
     .name = "StaticsInfoHashtable",
     .sentence = "Finds generic types' static fields. It grows with such types.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_NATIVE_REFERENCES},
    {.id = 335,
     .name = "GenericMethodsHashtable",
     .sentence =
         "Finds the dictionaries of generic methods. It grows with those that reflection can see.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_NATIVE_REFERENCES},
    {.id = 336,
     .name = "ExactMethodInstantiations",
     .sentence = "Finds the code of generic methods over value types. It grows with generic "
                 "virtual methods.",
     .form = FORM_HASHTABLE,
     .cost = COST_TABLES,
     .references = TABLE_NATIVE_REFERENCES},
    {0},
};

enum { SHORT_ENTRY = 16, LONG_ENTRY = 24, FIRST_ID = 200, NET_11 = 17 };

/* An entry is an id and flags and two pointers, or from .NET 11 on an id and a size and a pointer.
 */
static bool read_entry(const struct program *program, struct span header, struct cursor entry,
                       struct runtime_tables *tables)
{
    enum { START = 8, END = 16 };
    uint64_t address = span_address(header, &entry);
    size_t entry_size = entry.rest.size;
    uint32_t id = cursor_u32(&entry);
    uint64_t size = cursor_u32(&entry);
    uint64_t start = program_pointer(program, address + START);
    if (entry_size == LONG_ENTRY) {
        size = program_pointer(program, address + END) - start;
    } else if (!tables->has_short_entries) {
        start = cursor_u32(&entry);
        size = cursor_u32(&entry) - start;
    }
    if (id < FIRST_ID || id >= TABLE_IDS)
        return false;
    tables->sizes[id] = size;
    struct cursor contents = image_cursor_at(program->image, start);
    struct bytes bytes = cursor_take(&contents, size);
    tables->spans[id] =
        (struct span){.contents = contents.failed ? BYTES("") : bytes, .address = start};
    return true;
}

static bool read_header(const struct program *program, struct span span,
                        struct runtime_tables *tables)
{
    struct cursor header = cursor_at(span.contents, 4);
    *tables = (struct runtime_tables){.header = span.address, .version = cursor_u16(&header)};
    cursor_take(&header, 6);
    uint16_t count = cursor_u16(&header);
    uint8_t entry_size = (uint8_t)cursor_u16(&header);
    tables->has_short_entries = entry_size == SHORT_ENTRY && tables->version >= NET_11;
    if ((entry_size != SHORT_ENTRY && entry_size != LONG_ENTRY) || count > TABLE_IDS - FIRST_ID)
        return false;
    uint32_t known = 0;
    for (uint16_t i = 0; i < count && !header.failed; i++)
        known += read_entry(program, span, cursor_part(&header, entry_size), tables);
    return !header.failed && known > count / 2U;
}

bool runtime_tables_read(const struct program *program, struct runtime_tables *tables)
{
    const struct image *image = program->image;
    /* Data that is written to comes last, is small, and usually has it. */
    for (uint32_t i = image->regions.count; i-- > 0;) {
        const struct region *region = &image->regions.at[i];
        struct bytes rest =
            program->areas[i] == AREA_DATA ? region_contents(image, region) : BYTES("");
        for (const char *start = rest.at;
             (rest = bytes_skip(rest, bytes_find(rest, BYTES("RTR\0")))).size;
             rest = bytes_skip(rest, 1))
            if (read_header(program,
                            (struct span){rest, region->address + (uint64_t)(rest.at - start)},
                            tables))
                return true;
    }
    *tables = (struct runtime_tables){0};
    return false;
}

uint64_t runtime_tables_follow(const struct runtime_tables *tables, enum table_id pointers,
                               struct cursor *record)
{
    struct span table = tables->spans[pointers];
    struct cursor pointer =
        cursor_at(table.contents, (uint64_t)native_read_number(record) * sizeof(int32_t));
    uint64_t target = span_read_relative(table, &pointer);
    if (pointer.failed)
        cursor_fail(record);
    return target;
}
