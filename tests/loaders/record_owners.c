#include "loaders/dotnet/claims.h"
#include "tests/support/shell.h"

#include <stdio.h>

/* Three types, and a Field table of the given rows: flags, name and signature, two bytes each. */
static struct metadata with_fields(struct bytes rows, struct bytes names, struct bytes blobs)
{
    return (struct metadata){.heaps = {[HEAP_STRINGS] = names, [HEAP_BLOBS] = blobs},
                             .tables = {[TYPE_DEF] = {.count = 3},
                                        [FIELD] = {.rows = rows.at,
                                                   .count = (uint32_t)rows.size / 6,
                                                   .row_size = 6,
                                                   .offsets = {0, 2, 4, 6}}}};
}

/* Each type takes the field that has its number, and must get that many bytes. */
static void expect_sizes(struct metadata metadata, const int64_t sizes[3])
{
    struct types types = {.metadata = &metadata};
    struct claims claims;
    claims_start(&claims, &types);
    for (uint32_t number = 1; number <= 3; number++) {
        claims_take_row(&claims, token_of(TYPE_DEF, number), token_of(FIELD, number));
        claims_take_row(&claims, token_of(TYPE_DEF, 1), token_of(FIELD, number));
    }
    for (size_t i = 0; i < 3; i++)
        cr_expect_eq(claims.type_sizes[i], sizes[i], "type %zu has %ld", i + 1,
                     (long)claims.type_sizes[i]);
    cr_expect_eq(claims.owned.tables[FIELD] + claims.owned.heaps[HEAP_STRINGS] +
                     claims.owned.heaps[HEAP_BLOBS],
                 sizes[0] + sizes[1] + sizes[2]);
    claims_free(&claims);
}

Test(claims, a_shared_suffix_or_signature_goes_to_its_first_user)
{
    /* "Name", "get_Name" and "me", all of type int. */
    expect_sizes(with_fields(BYTES("\0\0\5\0\1\0"
                                   "\0\0\1\0\1\0"
                                   "\0\0\7\0\1\0"),
                             BYTES("\0get_Name\0"), BYTES("\0\2\6\10")),
                 (int64_t[]){6 + 5 + 3, 6 + 4, 6});
}

Test(claims, damaged_records_get_no_byte_twice_or_from_outside)
{
    /* A name with no end; a blob that has the first within it; a name and a blob that run out. */
    expect_sizes(with_fields(BYTES("\0\0\1\0\3\0"
                                   "\0\0\0\0\1\0"
                                   "\0\0\77\0\6\0"),
                             BYTES("\0ab"), BYTES("\0\4\6\2\6\10\77")),
                 (int64_t[]){6 + 2 + 3, 6 + 2, 6});
}

Test(record_owners, every_row_of_a_member_has_an_owner)
{
    static const char *const tables[] = {"MethodDef", "Field",         "Param",      "Property",
                                         "TypeSpec",  "StandAloneSig", "Constant",   "MethodSpec",
                                         "FieldRVA",  "GenericParam",  "NestedClass"};
    struct sheet sheet = sheet_of("list il/Odd.dll");
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        char name[40];
        snprintf(name, sizeof name, "%s table", tables[i]);
        cr_expect(!sheet_has(sheet, name), "%s", name);
    }
    /* <Module> and the references to other assemblies are no type's. */
    cr_expect_eq(sheet_value(sheet, "TypeDef table", "size"), 14);
    cr_expect_eq(sheet_value(sheet, "AssemblyRef table", "size"), 20 + 20);
    /* Its IL and its row. Its name, its signature and the base constructor have earlier users. */
    cr_expect_eq(sheet_value(sheet, "Odd.Hidden..ctor()", "size"), 8 + 14);
    /* The same, and the first MemberRef to the base constructor. */
    cr_expect_eq(sheet_value(sheet, "Odd.Größe..ctor()", "size"), 8 + 14 + 6);
    cr_expect_eq(sheet_sum(sheet, "self"), 11776);
}

Test(record_owners, literals_and_data_are_rows_of_their_method)
{
    struct sheet sheet = sheet_of("list il/Odd.dll --select Program.Main");
    /* A length, UTF-16 and a flag byte. */
    cr_expect_eq(sheet_value(sheet, "\"Greeting\"", "size"), 1 + 2 * 8 + 1);
    cr_expect_eq(
        sheet_value(sheet, "\"\\u001b[2J\\u001b]0;title\\u0007 tab\\there\\nnewline\"", "size"),
        1 + 2 * 31 + 1);
    sheet = sheet_of("list il/Odd.dll --select Shapes.get_Primes");
    cr_expect_eq(sheet_value(sheet, "Odd.Shapes.get_Primes().{data 8A2CDE5B}", "size"),
                 (int64_t)sizeof(int32_t[12]));
}

Test(record_owners, a_literal_that_moves_to_another_method_is_no_change)
{
    /* Swaps the operands of the first and last ldstr. */
    scratch_write("swap.py",
                  BYTES("import re, sys\n"
                        "b = bytearray(open('trimmed-regex/Shop.dll', 'rb').read())\n"
                        "at = [m.start() for m in re.finditer(rb'\\x72.\\0\\0\\x70', b, re.S)]\n"
                        "b[at[0] + 1], b[at[-1] + 1] = b[at[-1] + 1], b[at[0] + 1]\n"
                        "open(sys.argv[1], 'wb').write(b)\n"));
    shell("python3 $T/swap.py $T/Shop.dll");
    cr_expect(sheet_has(sheet_of("list trimmed-regex/Shop.dll --select Render"), "\"total \""));
    cr_expect(!sheet_has(sheet_of("list $T/Shop.dll --select Render"), "\"total \""));
    cr_expect(sheet_has(sheet_of("list $T/Shop.dll"), "\"total \""));
    cr_expect_eq(sheet_of("list trimmed-regex/Shop.dll $T/Shop.dll").rows, 1);
}
