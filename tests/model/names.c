#include "loaders/dotnet/aot_symbol.h"
#include "model/build/generated_name.h"
#include "model/build/name.h"
#include "tests/support/shell.h"

#define HASH_A "0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF"
#define HASH_B "FEDCBA9876543210FEDCBA9876543210FEDCBA9876543210FEDCBA9876543210"

Test(identity, leaves_out_only_what_compilers_number)
{
    static const struct {
        struct identity (*of)(struct bytes);
        const char *first, *second;
        bool alike;
    } cases[] = {
        {identity_of_name, "<>c__DisplayClass9_0", "<>c__DisplayClass10_1", true},
        {identity_of_name, "<Run>b__3_0", "<Run>b__4_2", true},
        {identity_of_name, "<Run>b__3_0", "<Stop>b__3_0", false},
        {identity_of_name, "<Run>g__Local|3_0", "<Run>g__Local|12_0", true},
        {identity_of_name, "<Run>d__3`1", "<Run>d__4`1", true},
        {identity_of_name, "<>f__AnonymousType1", "<>f__AnonymousType2", true},
        {identity_of_name, "<A>F" HASH_A "__Hidden", "<A>F" HASH_B "__Hidden", true},
        {identity_of_name, "<A>F" HASH_A "__Hidden", "<A>F" HASH_A "__Other", false},
        {identity_of_name, "go@12-1", "go@14-2", true},
        {identity_of_name, "Vector64", "Vector128", false},
        {identity_of_symbol, "App_Cart__Add", "App_Cart__Add_1", true},
        {identity_of_symbol, "App_Cart__Pick_0<Int32>", "App_Cart__Pick_1<Int32>", true},
        {identity_of_symbol, "App_Cart__Pick<Int32>", "App_Cart__Pick<Int64>", false},
        {identity_of_symbol, "_ZTV19App_Work__Run_d__9 constructed",
         "_ZTV20App_Work__Run_d__10 constructed", true},
        {identity_of_symbol, "App_W___Run_g__Twice_5_0<Char>", "App_W___Run_g__Twice_6_0<Char>",
         true},
        {identity_of_symbol, "__FrozenObj_App_Work7", "__FrozenObj_App_Work12", true},
        {identity_of_symbol, "__Str_a_1", "__Str_a_2", false},
        {identity_of_file, "dotnet.native.abc123xyz0.wasm", "dotnet.native.zzzzzzzzzz.wasm", true},
        {identity_of_file, "main-0a1b2c3d.js", "main-ffffeeee.js", true},
        {identity_of_file, "App-1.2.app", "App-1.10.app", true},
        {identity_of_file, "System.Text.dll", "System.Linq.dll", false},
        {identity_of_file, "icon1.png", "icon2.png", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct identity first = cases[i].of(bytes_of(cases[i].first));
        struct identity second = cases[i].of(bytes_of(cases[i].second));
        cr_expect_eq(first.key == second.key, cases[i].alike, "%s and %s", cases[i].first,
                     cases[i].second);
        cr_expect_neq(identity_exact(first), identity_exact(second));
    }
}

Test(name, shortens_and_goes_back_to_the_source)
{
    static const struct {
        void (*change)(struct text *, size_t);
        const char *before, *after;
    } cases[] = {
        {name_shorten, "List<Shop.Item>.Add(Item)", "List<Item>.Add(Item)"},
        {name_shorten, "Map<A.B, C.List<D.E[]>>", "Map<B, List<E[]>>"},
        {name_shorten, "<.ctor>b__0(int)", "<.ctor>b__0(int)"},
        {name_to_source, "App.Work.<>c.<Run>b__1_0(string)", "App.Work.Run"},
        {name_to_source, "Work.<Fetch>d__4.MoveNext()", "Work.Fetch"},
        {name_to_source, "Work.<>c.<<Run>b__0>d.MoveNext()", "Work.Run"},
        {name_to_source, "Work.<Run>g__Twice|5_0(int)", "Work.Run"},
        {name_to_source, "Program.<>c.<<Main>$>b__0_3()", "Program.<Main>$"},
        {name_to_source, "Map<int, List<A.B>>.Find<char>(int)", "Map<,>.Find<>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text text = {0};
        text_add_string(&text, cases[i].before);
        cases[i].change(&text, 0);
        cr_expect_str_eq(text_string(&text), cases[i].after);
        text_free(&text);
    }
}

Test(lookup, takes_every_form_of_a_name)
{
    static const char *const cases[][3] = {
        {"tiny/after", "Cat.Speak", "128"},
        {"tiny/after", "App.Cat.Speak()", "128"},
        {"tiny/after", "App!Program", "412"},
        {"tiny/after", "App", "660"},
        {"tiny/after", "App!App", "620"},
        {"tiny/after", "List", "320"},
        {"tiny/after", "List<T>.Add", "200"},
        {"tiny/after", "List<int>", "320"},
        {"tiny/after", "List<int>.Add( int )", "200"},
        {"tiny/after", "Pick", "50"},
        {"tiny/after", "System.Parser.Parse(string)", "400"},
        {"tiny/after", "App_App_Cat__Speak", "128"},
        {"tiny/after", "_ZTV11App_App_Cat", "80"},
        {"tiny/after", "Rules.Check", "0"},
        {"odd-after", "Shapes.Over", "177"},
        {"odd-after", "Größe.Измерить", "35"},
        {"odd-after", "Hidden.Get", "15"},
        {"bloaty/elf-base.tsv.zst", "gc_heap::plan_phase", "20240"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct sheet sheet = sheet_of("list %s --select '%s'", cases[i][0], cases[i][1]);
        cr_expect_str_eq(sheet_cell(sheet, 0, "size"), cases[i][2], "%s is %s", cases[i][1],
                         sheet_cell(sheet, 0, "size"));
        cr_expect_eq(sheet_sum(sheet, "self"), sheet_number(sheet, 0, "size"));
    }
}

Test(lookup, joins_a_namespace_across_assemblies_and_lists_other_ties)
{
    struct sheet sheet = sheet_of(
        "list shop-regex --select System.Collections.Concurrent!System.Collections.Concurrent");
    cr_expect_str_eq(sheet_cell(sheet, 0, "kind"), "namespace");
    sheet = sheet_of("list shop-regex --select System.IO --depth 1");
    cr_expect(sheet_has(sheet, "System.Console") && sheet_has(sheet, "System.Private.CoreLib"));
    expect_refusal("whybig list shop-regex --select ThrowHelper",
                   "\n  System.Private.CoreLib!System.ThrowHelper");
    expect_refusal("whybig list tiny/after --select peak", "is named 'peak'");
}

Test(names, generated_ones_read_as_what_was_written)
{
    static const char *const names[][2] = {
        {"<<Main>$>b__0_1(string)", "lambda in Main"},
        {"Work.<>c__DisplayClass1_0.<Run>b__0()", "lambda in Work.Run"},
        {"Work.<>c.<.cctor>b__3_0(object)", "lambda in Work..cctor"},
        {"Work.<Run>g__Local|2_0(int)", "Local in Work.Run"},
        {"Pump.<ExecuteAsync>d__3.MoveNext()", "Pump.ExecuteAsync (async)"},
        {"Work.<>c.<<Run>b__0_0>d.MoveNext()", "lambda in Work.Run (async)"},
        {"<Read>d__2<int>.SetStateMachine(IAsyncStateMachine)",
         "Read<int> (async).SetStateMachine(IAsyncStateMachine)"},
        {"Builder.Start<<Run>d__0>(ref <Run>d__0)", "Builder.Start<Run>(ref Run)"},
        {"Program.<Main>$(string[])", "Program.Main(string[])"},
        {"Work.<>c", "Work.lambdas"},
        {"<Module>..cctor()", "<Module>..cctor()"},
        {"Dictionary<,>.Add(System.String, T)", "Dictionary<,>.Add(System.String, T)"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct text text = {0};
        generated_name_write(bytes_of(names[i][0]), "async", &text);
        cr_expect_str_eq(text_string(&text), names[i][1]);
        text_free(&text);
    }
}
