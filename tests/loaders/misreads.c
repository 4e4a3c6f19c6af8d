/* Files as people really have them give the clean file's result, or a message with the cause. */
#include "loaders/bytes/encoding.h"
#include "loaders/graph/attach.h"
#include "tests/support/made.h"
#include "tests/support/shell.h"

static struct sheet report_of(const char *text)
{
    return sheet_of("list %s", scratch_write("report", bytes_of(text)));
}

static void expect_report_refusal(const char *text, const char *part)
{
    scratch_write("report", bytes_of(text));
    expect_refusal("whybig list $T/report", part);
}

Test(misreads, a_section_is_not_its_segment)
{
    cr_expect_eq(sheet_number(sheet_of("list aot/mac/App --section __text"), 0, "size"), 688);
    cr_expect_eq(sheet_number(sheet_of("list aot/mac/App --section '^__text$'"), 0, "size"), 688);
    cr_expect_eq(sheet_number(sheet_of("list aot/mac/App --section __text,__text"), 0, "size"),
                 688);
    cr_expect_gt(sheet_number(sheet_of("list aot/mac/App --section __TEXT"), 0, "size"), 2000);
}

Test(misreads, a_symbol_that_survives_stripping_keeps_its_size)
{
    struct sheet sheet = sheet_of("list aot/stripped/App --measure vm");
    cr_expect_eq(sheet_value(sheet, "_main", "size"), 48);
    cr_expect_not(sheet_has(sheet, "_tally_table"), "nothing says where it ends");
}

Test(misreads, a_dsym_is_found_for_any_bundle)
{
    static const struct {
        const char *binary, *dsym;
    } cases[] = {
        {.binary = "com.acme.app/out/Shop.app", .dsym = "com.acme.app/out/Shop.app.dSYM"},
        {.binary = "S.xcarchive/Products/Applications/Shop.app",
         .dsym = "S.xcarchive/dSYMs/Shop.app.dSYM"},
        {.binary = "x/Host.app/PlugIns/Shop.appex", .dsym = "x/Shop.appex.dSYM"},
        {.binary = "f/Shop.framework", .dsym = "f/Shop.framework.dSYM"},
    };
    size_t rows = sheet_of("list native/ios/Shop.app/Shop").rows;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell("mkdir -p $T/%s $T/%s && cp native/ios/Shop.app/* $T/%s && cp -R "
              "native/ios/Shop.app.dSYM/Contents $T/%s",
              cases[i].binary, cases[i].dsym, cases[i].binary, cases[i].dsym);
        cr_expect_eq(sheet_of("list $T/%s/Shop", cases[i].binary).rows, rows, "%s",
                     cases[i].binary);
    }
}

#define HEADER "sections,symbols,vmsize,filesize\n"
#define ROWS ".text,first,10,10\n.text,second,20,20\n"

Test(misreads, a_spreadsheets_sums_are_not_rows)
{
    static const char *const reports[] = {HEADER ROWS ",,30,30\n",
                                          HEADER ROWS ",,,30",
                                          HEADER ROWS ",Total,30,30\n",
                                          HEADER ROWS "Grand Total,,30,30\n",
                                          HEADER "TOTAL,,30,30\n" ROWS,
                                          HEADER "total,,30,30\n" ROWS,
                                          HEADER ROWS ".text Total,,30,30\nGrand Total,,30,30\n",
                                          HEADER ".text,total,15,15\n.text,other,15,15\n",
                                          "symbols,vmsize,filesize\ntotal,15,15\nother,15,15\n"};
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        cr_expect_eq(sheet_number(report_of(reports[i]), 0, "size"), 30, "%s", reports[i]);
    expect_report_refusal(HEADER ROWS "Total,,99,99\n", "the others add up to 30");
}

Test(misreads, an_added_column_changes_nothing)
{
    static const char *const reports[] = {
        "sections,symbols,vmsize,filesize,KiB\n.text,first,10,10,0.1\n.text,second,20,20\n",
        "#,sections,symbols,vmsize,filesize\n1,.text,first,10,10\n2,.text,second,20,20\n",
        "sections,symbols,owner,vmsize,filesize\n.text,first,me,10,10\n.text,second,,20,20\n"};
    scratch_write("clean", BYTES(HEADER ROWS));
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        cr_expect_eq(
            sheet_of("list $T/clean %s", scratch_write("report", bytes_of(reports[i]))).rows, 1,
            "%s", reports[i]);
}

Test(misreads, a_quotation_mark_swallows_no_rows)
{
    struct sheet sheet = report_of("symbols\tvmsize\tfilesize\n\"open\t1\t1\nplain\t2\t2\nclose\"\t"
                                   "4\t4\n\"a\"\"b\"\"\"\t8\t8\n");
    cr_expect_eq(sheet_number(sheet, 0, "size"), 15);
    cr_expect(sheet_has(sheet, "\"open") && sheet_has(sheet, "a\"b\""));
    expect_report_refusal("symbols,vmsize,filesize\n\"open,1,1\nplain,2,2\nclose\",4,4\n",
                          "is not closed");
}

Test(misreads, the_cut_rows_of_a_diff_have_no_negative_size)
{
    struct sheet sheet =
        report_of("symbols,vmsize,filesize,original_vmsize,original_filesize,current_vmsize,"
                  "current_filesize\n"
                  "first,20,20,80,80,100,100\n[3 Others],-450,-450,0,0,-450,-450\n");
    cr_expect(sheet_number(sheet, 0, "before") == 530 && sheet_number(sheet, 0, "after") == 100);
}

static int64_t added_files(const char *before, const char *after)
{
    shell(
        "rm -rf $T/a $T/b && mkdir $T/a $T/b && echo x | tee $T/a/same $T/b/same $T/a/%s >$T/b/%s",
        before, after);
    return sheet_number(sheet_of("list $T/a $T/b"), 0, "added");
}

Test(misreads, words_are_not_hashes)
{
    cr_expect_eq(added_files("app.production.js", "app.extensions.js"), 1);
    cr_expect_eq(added_files("jquery.bootstrap4.css", "jquery.datatable5.css"), 1);
    cr_expect_eq(added_files("app.q5v2k8x1zb.js", "app.wrtkpvbqaz.js"), 0);
    cr_expect_eq(added_files("System.Linq.abomelitus.wasm", "System.Linq.0v2k8x1zb4.wasm"), 0);
}

Test(misreads, a_folder_equals_its_own_archive)
{
    cr_expect_eq(added_files("Caf\xc3\xa9.png", "Cafe\xcc\x81.png"), 0);
    shell("cd $T && python3 -m zipfile -c b.zip b && mkdir -p wrapper && cp -R b wrapper/Release "
          "&& echo x >wrapper/.DS_Store");
    cr_expect_eq(sheet_of("list $T/b $T/b.zip").rows, 1);
    cr_expect_eq(sheet_of("list $T/wrapper $T/b.zip").rows, 1);
}

Test(misreads, a_member_with_an_unreadable_name_still_counts)
{
    shell("cd $T && python3 -c 'import zipfile; z = zipfile.ZipFile(\"a.zip\", \"w\"); "
          "z.writestr(\"\\xe9\", \"12345\"); "
          "z.writestr(\"b\", \"67\"); z.close(); d = open(\"a.zip\", \"rb\").read(); "
          "open(\"a.zip\", \"wb\").write(d.replace(b\"\\xc3\\xa9\", b\"\\xff\\xfe\"))'");
    cr_expect_eq(sheet_number(sheet_of("list $T/a.zip"), 0, "size"), 7);
}

Test(misreads, universal_libraries_and_sparse_files_open)
{
    shell("python3 source/join-slices.py native/other/libapp.a native/other/libapp.a >$T/fat.a");
    struct sheet fat = sheet_of("list $T/fat.a");
    cr_expect_eq(sheet_sum(fat, "self"), strtol(shell("wc -c <$T/fat.a").out, NULL, 10));
    cr_expect(sheet_has(fat, "x86_64") && sheet_has(fat, "arm64"));
    cr_expect_str_empty(
        shell(
            "mkdir $T/d && cp $T/fat.a budgets.txt $T/d && whybig list $T/d --depth 9 --format csv")
            .err);
    cr_expect_eq(sheet_number(sheet_of("list archives/sparse.tar.gz"), 0, "size"), 65536 + 1);
    struct run plain =
        shell("gzip -dc archives/sparse.tar.gz >$T/s.tar && whybig list $T/s.tar --depth 9");
    cr_expect(plain.status == 0 && !strstr(plain.out, "Not opened"), "%s", plain.out);
}

#define EDGE(source, target) "<edge b=\"" source "\" e=\"" target "\" />"
#define TEXT "Method:System.Void System.SR::Text()"

/* Both assemblies have an SR, whose Text has one label. Each is called only from its own. */
Test(misreads, internal_types_of_one_name_stay_in_their_assemblies)
{
    static const char *const records[][2] = {
        {"Core/System/SR/Text", TEXT},
        {"Core/System/Run/Go", "Method:System.Void System.Run::Go()"},
        {"Regex/System/SR/Text", TEXT},
        {"Regex/System/Regex/Match", "Method:System.Void System.Regex::Match()"}};
    static const char *const types[] = {"TypeDef:System.SR:Core.dll", "TypeDef:System.Run",
                                        "TypeDef:System.SR:Regex.dll", "TypeDef:System.Regex"};
    static const char log[] =
        "<dependencies>" EDGE("Other:root", "Method:System.Void System.Run::Go()")
            EDGE("Other:root", "Method:System.Void System.Regex::Match()")
                EDGE("Other:root", "TypeDef:System.Run") EDGE("Other:root", "TypeDef:System.Regex")
                    EDGE("Method:System.Void System.Run::Go()", TEXT)
                        EDGE("Method:System.Void System.Regex::Match()", TEXT)
                            EDGE(TEXT, "TypeDef:System.SR:Core.dll")
                                EDGE(TEXT, "TypeDef:System.SR:Regex.dll") "</dependencies>";
    struct build *build = build_new("made");
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        struct item *method = made_method(build, records[i][0], 10);
        item_set_symbol(method, bytes_of(records[i][1]));
        item_set_symbol(
            build_add_item(build, build_entity(build, method->entity)->parent, ROLE_TYPE, 0),
            bytes_of(types[i]));
    }
    struct error error;
    cr_assert(graph_attach(build,
                           graph_file_read(&(struct file){.path = "log",
                                                          .size = sizeof log - 1,
                                                          .contents = bytes_of(log)},
                                           NULL, &error),
                           &error),
              "%s", error.message);
    for (item_id text = 0; text < build->items.count; text += 4) {
        struct edges callers = graph_sources(build->graph, build_item_node(build, text));
        cr_expect(callers.count == 1 && callers.at[0].node == build_item_node(build, text + 2));
        struct edges members = graph_sources(build->graph, build_item_node(build, text + 1));
        cr_expect(members.count == 1 && members.at[0].node == build_item_node(build, text));
    }
    build_release(build);
}

#define NODE(id, label) "<Node Id=\"" #id "\" Label=\"" label "\" />"
#define LINK(source, target)                                                                       \
    "<Link Source=\"" #source "\" Target=\"" #target "\" Reason=\"call\" />"

Test(misreads, why_takes_a_node_that_is_needed_and_says_when_none_is)
{
    scratch_write("g.xml", BYTES("<DirectedGraph><Nodes>" NODE(0, "Root") NODE(1, "Twice here")
                                     NODE(2, "Twice here") NODE(3, "One way")
                                         NODE(4, "Other way") "</Nodes><Links>" LINK(0, 2)
                                             LINK(3, 4) LINK(4, 3) "</Links></DirectedGraph>"));
    cr_expect_str_eq(sheet_cell(sheet_of("why 'Twice here' $T/g.xml"), 1, "name"), "Root");
    expect_in(shell("whybig why 'One way' $T/g.xml").out, "a cycle, with no root");
}

Test(misreads, both_names_of_corlib_find_their_assembly)
{
    static const char *const reports[] = {"symbols,vmsize,filesize\n_mscorlib_System_String_Trim,8,"
                                          "8\n_mscorlib_System_Int32_Parse_string,8,8\n",
                                          "symbols,vmsize,filesize\n_corlib_System_String_Trim,8,"
                                          "8\n_corlib_System_Int32_Parse_string,8,8\n"};
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        cr_expect_eq(sheet_value(report_of(reports[i]), "System.Private.CoreLib", "size"), 16);
}

Test(misreads, a_graph_of_a_build_with_more_reflection_is_stale)
{
    shell("sed 's|<Nodes>|&<Node Id=\"17\" Label=\"_ZTV11App_App_Dog constructed\" />|; "
          "s|<Links>|&<Link Source=\"1\" Target=\"17\" Reason=\"Reflection target\" />|' "
          "tiny/after/App.scan.dgml.xml >$T/g.xml");
    expect_refusal("whybig why Main tiny/after --graph $T/g.xml", "has _ZTV11App_App_Dog");
    expect_refusal("whybig why Main tiny/after --graph tiny/before",
                   "lacks S_P_CoreLib_System_Parser__Parse");
}

Test(misreads, utf16_is_read_up_to_its_first_fault)
{
    struct arena arena = {0};
    struct error error;
    struct bytes text = BYTES("\xfe\xff\x00\x61\xd8\x3d\xde\x00\xd8\x3d\x00\x62");
    cr_expect_not(encoding_decode(&text, &arena, &error));
    cr_expect(bytes_is(text, "a\xf0\x9f\x98\x80"));
    expect_in(error.message, "UTF-16 text is damaged");
    arena_free(&arena);
}
