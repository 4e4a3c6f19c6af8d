/* The graph that is read from IL. The right answers are in testdata/source/Pens.cs and Sketch.cs.
 */
#include "tests/support/shell.h"

/* The names in the chain, from the method up, must begin with these. */
static void expect_chain(const char *method, const char *const *names)
{
    struct run run = shell("whybig why '%s' references | tail -n +3", method);
    const char *rest = run.out;
    for (; *names; names++) {
        rest = strstr(rest, *names);
        cr_assert_not_null(rest, "%s is not next in:\n%s", *names, run.out);
    }
}

#define CHAIN(...) ((const char *const[]){__VA_ARGS__, NULL})

Test(references, an_override_needs_its_type_and_a_call_of_its_slot)
{
    expect_chain("Sums.Product",
                 CHAIN("Square.Area   calls it", "Program.Measure   calls it as Shape.Area",
                       "Square   overrides it", "Program.Main   creates it"));
    expect_chain("Circle.Area", CHAIN("has it, but no use of it is seen"));
}

Test(references, a_generic_interface_is_implemented_by_the_overload_for_its_argument)
{
    expect_chain("Sums.Blend",
                 CHAIN("Ink.Mix   calls it", "Program.Colour   calls it as IInk<>.Mix",
                       "Ink   implements it"));
    expect_chain("Ink.Mix(string)", CHAIN("Ink   has it, but no use of it is seen"));
}

Test(references, an_override_of_a_missing_assemblys_method_needs_only_its_type)
{
    expect_chain("Sums.Spell", CHAIN("Label.ToString   calls it", "Label   overrides it",
                                     "Program.Main   creates it"));
}

Test(references, an_annotation_and_an_attributes_argument_keep_constructors)
{
    expect_chain("Sums.Prime", CHAIN("Painter..ctor   calls it", "Canvas   keeps it for reflection",
                                     "Program.Register   registers it"));
}

Test(references, only_the_first_of_what_is_unused_has_no_reason)
{
    expect_chain("Sums.Helper",
                 CHAIN("Sums.Unused   calls it", "Sums   has it, but no use of it is seen"));
    expect_in(shell("whybig why Sums.Product references/Pens.dll").out, "No known root   needs it");
}

Test(references, a_native_library_follows_its_imports)
{
    expect_chain("libplotter.so",
                 CHAIN("Sums.plot   calls it", "Sums.Plot   calls it", "Program.Main   calls it"));
}

Test(references, an_untrimmed_app_saves_only_whole_assemblies)
{
    struct sheet call = sheet_of("saves Program.Measure references");
    for (size_t row = 0; row < call.rows; row++)
        cr_expect_str_neq(sheet_cell(call, row, "name"), "Pens.dll");
    expect_in(shell("whybig saves Program.Measure references").out, "The app is not trimmed");
    struct sheet all = sheet_of("saves Program.Main references --depth 1");
    cr_expect_eq(sheet_value(all, "Pens.dll", "size"),
                 sheet_value(sheet_of("list references --depth 1"), "Pens.dll", "size"));
}

Test(references, all_of_a_new_library_is_charged_to_the_methods_that_use_it)
{
    shell("mkdir $T/old; cp references/Sketch.dll $T/old");
    struct sheet causes = sheet_of("causes $T/old references --depth 1");
    cr_assert_eq(causes.rows, 2);
    expect_in(sheet_cell(causes, 1, "name"), "shared by Program.");
    cr_expect_eq(sheet_number(causes, 1, "delta"), sheet_number(causes, 0, "delta"));
}

Test(references, an_assembly_with_no_log_has_the_chain_that_its_log_gives)
{
    static const char steps[] = "--format csv | cut -d, -f2 | grep -e Cart.Add -e Program.Main";
    shell("mkdir $T/new; cp trimmed-regex/Shop.dll $T/new");
    const char *from_log = shell("whybig why Validator.IsName trimmed-regex %s", steps).out;
    expect_in(from_log, "Cart.Add");
    cr_expect_str_eq(shell("whybig why Validator.IsName $T/new %s", steps).out, from_log);
}

Test(references, the_order_of_a_deps_files_targets_does_not_matter)
{
    shell("mkdir $T/app; cp il/Odd.dll trimmed-regex/Shop.dll $T/app; python3 -c \"import json; d "
          "= json.load(open('deps/after.deps.json')); d['targets'] = "
          "dict(reversed(d['targets'].items())); print(json.dumps(d))\" >$T/app/Shop.deps.json");
    expect_in(shell("whybig why Odd.dll $T/app").out, "comes with package Store.Core 2.0.0");
}

Test(references, an_embedded_descriptor_keeps_what_it_lists_without_a_condition)
{
    expect_chain("Refill.Called", CHAIN("Pens {embedded descriptor}   keeps it for reflection"));
    expect_chain("Refill.Uncalled", CHAIN("has it, but no use of it is seen"));
}

Test(references, a_resource_is_below_the_type_or_method_that_names_it)
{
    cr_expect_eq(sheet_value(sheet_of("list references --select Refill.Load"), "nib.svg", "size"),
                 104);
    cr_expect_eq(sheet_value(sheet_of("list references --select Pens.Captions"),
                             "Pens.Captions.resources", "size"),
                 104);
    struct sheet all = sheet_of("list references --by kind --select Resources");
    cr_expect_eq(sheet_value(all, "loose.txt", "size"), 104);
    cr_expect_eq(sheet_value(all, "nib.svg", "size"), 104);
}

Test(references, a_new_instantiation_and_its_name_are_charged_to_the_method_that_asks_for_it)
{
    shell("cp -R references-mono/* $T; cp references/Pens.dll $T/before; cp references/*.dll "
          "$T/after");
    struct sheet causes = sheet_of("causes $T/before $T/after --depth 1");
    expect_in(sheet_cell(causes, 1, "name"), "Program.Stock");
    /* Each function's entry in the name section has its index and its length too. */
    int64_t names = 2 + strlen("Sketch_Pens_Tray_Hold_T_LONG_T_LONG") + 2 +
                    strlen("Sketch_Pens_Tray_Weigh_T_LONG_T_LONG");
    cr_expect_eq(sheet_number(causes, 1, "delta"), 5000 + names);
}

Test(references, a_mono_image_in_wasm_has_its_tables)
{
    struct sheet tables = sheet_of("list references-mono/after/dotnet.native.wasm --select Sketch");
    cr_expect_eq(sheet_value(tables, "class_name_table", "size"), 40);
    /* Its zeroes are not in the file, but the 7 bytes that begin its second segment are. */
    cr_expect_eq(sheet_value(tables, "blob", "size"), 307);
}

Test(references, savings_beside_a_trimmers_log_are_those_of_the_il)
{
    shell("mkdir $T/new; cp trimmed-regex/*.dll $T/new");
    static const char *const commands[] = {"saves Cart.Add", "saves",
                                           "list --sort saves --select Shop.Cart"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *beside = shell("whybig %s trimmed-regex --format csv", commands[i]).out;
        expect_in(beside, "Cart.Add");
        cr_expect_str_eq(beside, shell("whybig %s $T/new --format csv", commands[i]).out);
    }
    expect_in(shell("whybig saves Cart.Add trimmed-regex").out, "An estimate");
}
