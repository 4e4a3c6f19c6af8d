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
