#include "tests/support/shell.h"

struct naming {
    const char *symbol, *assembly, *name;
};

/* Makes a report with one row for each symbol, and checks where each lands. */
static void expect_owners(const char *section, const struct naming *namings, size_t count,
                          const char *options)
{
    struct text report = {0};
    text_add_string(&report, "sections\tsymbols\tvmsize\tfilesize\n");
    for (size_t i = 0; i < count; i++)
        text_format(&report, "%s\t%s\t1\t%lld\n", section, namings[i].symbol, 1LL << i);
    scratch_write("report", text_bytes(&report));
    text_free(&report);
    struct sheet sheet = sheet_of("list $T/report %s", options);
    for (size_t row = 0; row < sheet.rows; row++) {
        for (size_t i = 0; i < count; i++) {
            if (!(sheet_number(sheet, row, "self") >> i & 1))
                continue;
            cr_expect_str_eq(sheet_cell(sheet, row, "name"), namings[i].name, "%s is %s",
                             namings[i].symbol, sheet_cell(sheet, row, "name"));
            cr_expect_str_eq(sheet_cell(sheet, row, "assembly"), namings[i].assembly, "%s is in %s",
                             namings[i].symbol, sheet_cell(sheet, row, "assembly"));
        }
    }
    cr_expect_eq(sheet_sum(sheet, "self"), (1LL << count) - 1);
}

#define CORE "System.Private.CoreLib"

Test(symbols, native_aot_is_guessed_from_the_shapes)
{
    static const struct naming namings[] = {
        {"S_P_CoreLib_System_Text_Encoding__GetBytes_2", CORE, "System.Text.Encoding.GetBytes"},
        {"System_Linq_System_Linq_Enumerable__Where<System___Canon>", "System.Linq",
         "System.Linq.Enumerable.Where<System.__Canon>"},
        {"System_Linq_SR__Format", "System.Linq", "SR.Format"},
        {"String__Concat_5", CORE, "System.String.Concat"},
        {"App__Module___StartupCodeMain", "App", "<Module>.StartupCodeMain"},
        {"App_Pump_1<Int32>__<AsyncCallable>App_Pump_1__Read_0", "App", "Pump<int>.Read"},
        {"Internal_CompilerGenerated__Module___<Resume>App_Tap__<AsyncCallable>App_Tap__Run", "App",
         "Tap.Run"},
        {"App_Cart___ctor", "App", "Cart..ctor"},
        {"App_Cart_Line__Go", "App", "Cart.Line.Go"},
        {"App_Map_2<Int32__App_Cart>__Put", "App", "Map<int, Cart>.Put"},
        {"App_Map_2<__Array<UInt8>____MDArray<Bool,2>>__Put", "App", "Map<byte[], bool[,]>.Put"},
        {"App_Box_1<Int32<Pointer>>__Get", "App", "Box<int*>.Get"},
        {"App_Box_1<__FnPtr_10<Int32<Bool>>>__Get", "App", "Box<delegate*>.Get"},
        {"App_Program___c___Main_b__0_0", "App", "Program.<>c.<Main>b__0_0"},
        {"App_Program___c__DisplayClass2_0___Run_b__0", "App",
         "Program.<>c__DisplayClass2_0.<Run>b__0"},
        {"App_Program__Run_d__3__MoveNext", "App", "Program.<Run>d__3.MoveNext"},
        {"App_Program___Main__", "App", "Program.<Main>$"},
        {"vtable for App_Cart", "App", "Cart"},
        {"_ZTV14Boxed_App_Pair", "App", "Pair"},
        {"__GCSTATICSApp_Cart", "App", "Cart"},
        {"_lsda0App_Cart___ctor", "App", "Cart..ctor"},
        {"unbox_App_Pair__ToString", "App", "Pair.ToString"},
        {"__Str_hello", "", "\"hello\""},
        {"__GenericInstance_Int32", "", "__GenericInstance_Int32"},
        {"WKS::gc_heap::plan_phase(int)", "", "WKS::gc_heap::plan_phase(int)"},
        {"SystemNative_Open", "", "SystemNative_Open"},
    };
    expect_owners(".text", namings, COUNT_OF(namings), "");
    expect_in(shell("whybig list $T/report").out, "best guess");
}

Test(symbols, native_aot_is_exact_with_the_mstat)
{
    static const struct naming namings[] = {
        {"_S_P_CoreLib_System_Collections_Generic_List_1<Int32>__Add", CORE,
         "System.Collections.Generic.List<int>.Add(int)"},
        {"_App_App_Program__Pick<Int32>", "App", "App.Program.Pick<int>(int[])"},
        {"_lsda0_App_App_Cat__Speak", "App", "App.Cat.Speak()"},
        {"App_App_Cat", "App", "App.Cat"},
        {"_App_App_Program__Primes", "App", "App.Program.Primes"},
    };
    shell("cp tiny/after/App.mstat $T");
    expect_owners("__TEXT,__text", namings, COUNT_OF(namings), "");
    cr_expect_null(strstr(shell("whybig list $T/report").out, "best guess"));
}

Test(symbols, mono_is_guessed_by_image)
{
    static const struct naming namings[] = {
        {"mono_aot_Shop_get_method", "Shop", "mono_aot_Shop_get_method"},
        {"mono_aot_Xamarin_iOS_get_method", "Microsoft.iOS", "mono_aot_Xamarin_iOS_get_method"},
        {"Shop_Shop_Cart_Add_string_int", "Shop", "Shop.Cart.Add"},
        {"Shop_Shop_Cart_Line__ctor", "Shop", "Shop.Cart.Line..ctor"},
        {"corlib_string_Concat_object", CORE, "System.String.Concat"},
        {"mscorlib_System_IO_Stream_get_CanWrite", CORE, "System.IO.Stream.get_CanWrite"},
        {"Shop_System_Span_1_int16_Slice_int", "Shop", "System.Span<short>.Slice"},
        {"corlib_System_Collections_Generic_List_1_System_Text_Rune___Clear", CORE,
         "System.Collections.Generic.List<System.Text.Rune[]>.Clear"},
        {"corlib_System_Array_Empty_T_REF", CORE, "System.Array.Empty<T_REF>"},
        {"ut_Shop_Shop_Cart_Total", "Shop", "ut_Shop_Shop_Cart_Total"},
        {"aot_wrapper_icall_mono_alloc", "", "aot_wrapper_icall_mono_alloc"},
        {"ves_icall_Thing", "", "ves_icall_Thing"},
    };
    expect_owners("Code", namings, COUNT_OF(namings), "");
}

Test(symbols, mono_is_exact_with_the_assemblies)
{
    static const struct naming namings[] = {
        {"corlib_wrapper_other_object", CORE, "wrapper_other_object"},
        {"mono_aot_Odd_get_method", "Odd", "mono_aot_Odd_get_method"},
        {"Odd_Odd_Shapes_Over_int", "Odd", "Odd.Shapes.Over(int)"},
        {"Odd_Odd_Shapes_Over_long_", "Odd", "Odd.Shapes.Over(ref long)"},
        {"Odd_Odd_Shapes_Over_T_REF_T_REF____", "Odd", "Odd.Shapes.Over<T_REF>(T[][])"},
        {"Shop_Odd_Shapes_Over_Shop_Item_Shop_Item____", "Shop",
         "Odd.Shapes.Over<Shop.Item>(T[][])"},
        {"Odd_Odd_Work__Asyncd__3_MoveNext", "Odd", "Odd.Work.<Async>d__3.MoveNext()"},
        {"Odd_Odd________1_Lid_1_int_string_Put_int_string", "Odd",
         "Odd.寸法<int>.Lid<string>.Put(T, U)"},
        {"Odd_Odd________1_Lid_1_No_Such_Type_byte_Put_x", "Odd",
         "Odd.寸法<No_Such_Type_byte>.Lid<>.Put(T, U)"},
    };
    expect_owners("Code", namings, COUNT_OF(namings), "--assemblies il");
    expect_refusal("whybig list $T/report --assemblies bloaty", "has no .NET assemblies");
}

Test(symbols, mono_copies_come_together_and_have_kinds)
{
    struct sheet sheet = sheet_of("list native/ios/Shop.app/Shop --by namespace");
    size_t row = sheet_row(sheet, "System.Collections.Generic.List<T_REF>.Add");
    cr_expect(sheet_number(sheet, row, "items") == 2 && !*sheet_cell(sheet, row, "assembly"));
    sheet = sheet_of("list native/ios/Shop.app/Shop --by kind --depth 1");
    cr_expect_eq(sheet_value(sheet, "Plain methods", "items"), 3);
    cr_expect_eq(sheet_value(sheet, "Shared by reference types (_REF)", "items"), 2);
    cr_expect_eq(sheet_value(sheet, "Shared by all types (GSHAREDVT)", "items"), 1);
    sheet = sheet_of("list native/ios/Shop.app/Shop");
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "Shop.Cart.Total()"), "assembly"), "Shop",
                     "it has no prefix");
    cr_expect_str_eq(sheet_cell(sheet, sheet_row(sheet, "PLT stubs"), "assembly"), "Shop");
    cr_expect_str_eq(
        sheet_cell(sheet_of("list bloaty/mono-classic-sample.tsv --section text"), 1, "name"),
        CORE);
}

Test(symbols, cpp_nests_by_scope)
{
    static const struct naming namings[] = {
        {"void std::vector<a::b>::push<int>(int)", "", "std::vector<a::b>::push<int>(int)"},
        {"(anonymous namespace)::pool::operator new(unsigned long)", "",
         "(anonymous namespace)::pool::operator new(unsigned long)"},
        {"vtable for std::locale", "", "std::locale::{vtable}"},
    };
    expect_owners(".text", namings, COUNT_OF(namings), "");
    cr_expect_eq(sheet_value(sheet_of("list $T/report"), "std", "size"), 5);
}
