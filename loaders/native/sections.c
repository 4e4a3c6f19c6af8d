#include "loaders/native/sections.h"

static const struct {
    enum area area;
    const char *const *patterns;
} areas[] = {
    {AREA_MANAGED_CODE,
     (const char *const[]){"__managedcode", "__unbox", ".managed*", ".unbox", NULL}},
    {AREA_CODE,
     (const char *const[]){".text*", "__text", "Code", ".init", ".fini", ".plt*", "__stubs",
                           "__stub_helper", "__objc_stubs", "__auth_stubs", NULL}},
    {AREA_SYMBOLS,
     (const char *const[]){".symtab", ".strtab", ".dynsym", ".dynstr", ".hash", ".gnu.hash",
                           ".gnu.version*", "Symbol Table", "String Table", "Indirect Symbol Table",
                           "Export Info", "Function Start Addresses", "name", "[AR Symbol Table]",
                           NULL}},
    {AREA_UNWIND,
     (const char *const[]){".eh_frame*", "__eh_frame", "__unwind_info", "__compact_unwind",
                           ".dotnet_eh_table", ".gcc_except_table*", "__gcc_except_tab", ".pdata",
                           ".xdata", ".ARM.ex*", NULL}},
    {AREA_RELOCATIONS, (const char *const[]){".rel*", "Rebase Info", "*Binding Info",
                                             "Chained Fixups", "Relocations", "reloc.*", NULL}},
    {AREA_DEBUG, (const char *const[]){".debug*", ".zdebug*", "__debug*", "__apple_*",
                                       ".gnu_debuglink", ".comment", NULL}},
    {AREA_HEADERS, (const char *const[]){"*Header]", "*Headers]", ".shstrtab", ".interp", ".note*",
                                         ".dynamic", "Code Signature", "Certificate", NULL}},
    {AREA_PADDING, (const char *const[]){"[*", NULL}},
};

enum area section_area(struct bytes name)
{
    /* Mach-O's sections come after their segment and a comma. */
    name = bytes_peek(name, 0) == '[' ? name : bytes_after_last(name, ',');
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        if (bytes_fit(name, areas[i].patterns))
            return areas[i].area;
    return AREA_DATA;
}
