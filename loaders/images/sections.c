#include "loaders/images/sections.h"

static const struct {
    enum area area;
    const char *const *patterns;
} areas[] = {
    {.area = AREA_MANAGED_CODE,
     .patterns = (const char *const[]){"__managedcode", "__unbox", ".managed*", ".unbox", NULL}},
    {.area = AREA_CODE,
     .patterns =
         (const char *const[]){".text*", "__text", "Code", ".init", ".fini", ".plt*", "__stubs",
                               "__stub_helper", "__objc_stubs", "__auth_stubs", NULL}},
    {.area = AREA_SYMBOLS,
     .patterns =
         (const char *const[]){".symtab", ".strtab", ".dynsym", ".dynstr", ".hash", ".gnu.hash",
                               ".gnu.version*", "Symbol Table", "String Table",
                               "Indirect Symbol Table", "Export Info", "Function Start Addresses",
                               "name", "[AR Symbol Table]", NULL}},
    {.area = AREA_UNWIND,
     .patterns = (const char *const[]){".eh_frame*", "__eh_frame", "__unwind_info",
                                       "__compact_unwind", ".dotnet_eh_table", ".gcc_except_table*",
                                       "__gcc_except_tab", ".pdata", ".xdata", ".ARM.ex*", NULL}},
    {.area = AREA_RELOCATIONS,
     .patterns = (const char *const[]){".rel*", "Rebase Info", "*Binding Info", "Chained Fixups",
                                       "Relocations", "reloc.*", NULL}},
    {.area = AREA_DEBUG,
     .patterns = (const char *const[]){".debug*", ".zdebug*", "__debug*", "__apple_*",
                                       ".gnu_debuglink", ".comment", NULL}},
    {.area = AREA_HEADERS,
     .patterns = (const char *const[]){"*Header]", "*Headers]", ".shstrtab", ".interp", ".note*",
                                       ".dynamic", "Code Signature", "Certificate", NULL}},
    {.area = AREA_PADDING, .patterns = (const char *const[]){"[*", NULL}},
};

enum area section_area(struct bytes name)
{
    /* Mach-O's sections come after their segment and a comma. */
    name = bytes_peek(name, 0) == '[' ? name : bytes_after_last(name, ',');
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        if (bytes_match_any(name, areas[i].patterns))
            return areas[i].area;
    return AREA_DATA;
}
