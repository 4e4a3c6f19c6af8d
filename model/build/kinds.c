#include "model/build/kinds.h"

const struct cost_name cost_names[COSTS] = {
    [COST_CODE] = {.id = "code", .words = "code"},
    [COST_GC_INFO] = {.id = "gc_info", .words = "GC info"},
    [COST_EH_INFO] = {.id = "eh_info", .words = "EH info"},
    [COST_PADDING] = {.id = "padding", .words = "padding"},
    [COST_UNWIND] = {.id = "unwind", .words = "unwind entries"},
    [COST_STACK_TRACE] = {.id = "stack_trace", .words = "stack trace entries"},
    [COST_DEHYDRATED] = {.id = "dehydrated", .words = "dehydrated data"},
    [COST_DATA] = {.id = "data", .words = "data"},
    [COST_STUBS] = {.id = "stubs", .words = "stubs"},
    [COST_METADATA] = {.id = "metadata", .words = "metadata"},
    [COST_TABLES] = {.id = "tables", .words = "table entries"},
    [COST_OTHER] = {.id = "other", .words = "other"},
};

const char *kind_name(enum kind kind)
{
    static const char *const names[] = {
        [KIND_GROUP] = "group",         [KIND_TOTAL] = "total",     [KIND_ASSEMBLY] = "assembly",
        [KIND_NAMESPACE] = "namespace", [KIND_TYPE] = "type",       [KIND_METHOD] = "method",
        [KIND_FIELD] = "field",         [KIND_FROZEN] = "frozen",   [KIND_RESOURCE] = "resource",
        [KIND_BLOB] = "blob",           [KIND_SECTION] = "section", [KIND_SYMBOL] = "symbol",
        [KIND_FILE] = "file",           [KIND_CAUSE] = "cause",     [KIND_OTHER] = "other",
        [KIND_NODE] = "node",
    };
    return names[kind];
}

const char *role_name(enum role role)
{
    static const char *const names[] = {
        [ROLE_METHOD] = "Methods",
        [ROLE_TYPE] = "Types",
        [ROLE_FIELD_DATA] = "Field data",
        [ROLE_STRING] = "String literals",
        [ROLE_FROZEN] = "Frozen objects",
        [ROLE_RESOURCE] = "Resources",
        [ROLE_BLOB] = "Blobs",
        [ROLE_PLAIN_METHOD] = "Plain methods",
        [ROLE_EXACT_INSTANCE] = "Exact instantiations",
        [ROLE_REF_SHARED] = "Shared by reference types (_REF)",
        [ROLE_VALUE_SHARED] = "Shared by like value types (_INT, _INST, ...)",
        [ROLE_GSHAREDVT] = "Shared by all types (GSHAREDVT)",
        [ROLE_WRAPPER] = "Wrappers",
        [ROLE_STUB] = "Stubs",
        [ROLE_TRAMPOLINE] = "Trampolines",
        [ROLE_MANAGED_DATA] = "Managed data",
        [ROLE_NATIVE] = "Native code and data",
        [ROLE_SYMBOL_TABLE] = "Symbol and string tables",
        [ROLE_UNNAMED] = "Bytes with no symbol",
        [ROLE_METADATA] = "Metadata",
        [ROLE_PRECOMPILED] = "Precompiled code",
        [ROLE_FILE] = "Files",
        [ROLE_COMPRESSION] = "Saved by compression",
        [ROLE_PACKING] = "Packing",
    };
    return names[role];
}

const char *area_name(enum area area)
{
    static const char *const names[] = {
        [AREA_NONE] = "Other",
        [AREA_MSTAT] = "Explained by the mstat",
        [AREA_CODE] = "Code",
        [AREA_MANAGED_CODE] = "Managed code",
        [AREA_NATIVE_CODE] = "Native runtime",
        [AREA_DATA] = "Data",
        [AREA_UNWIND] = "Unwind tables",
        [AREA_RELOCATIONS] = "Relocations",
        [AREA_SYMBOLS] = "Symbol tables",
        [AREA_DEBUG] = "Debug information",
        [AREA_HEADERS] = "Headers and signatures",
        [AREA_PADDING] = "Padding",
        [AREA_UNEXPLAINED] = "Unexplained",
    };
    return names[area];
}
