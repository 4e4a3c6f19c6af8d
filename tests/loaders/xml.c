#include "loaders/bytes/xml.h"
#include "loaders/graph/graph_file.h"
#include "tests/support/made.h"
#include "tests/support/shell.h"

#include <expat.h>

#define PICK(seed, choices) ((choices)[random_below(seed, COUNT_OF(choices))])

static void add_value(uint64_t *seed, char quote, struct text *document)
{
    static const char *const parts[] = {"App_Cart__Add",
                                        "&lt;",
                                        "&gt;",
                                        "&amp;",
                                        "&quot;",
                                        "&apos;",
                                        "&#x9;",
                                        "&#10;",
                                        "&#xE9;",
                                        "&#x5927;",
                                        "&#x1F600;",
                                        "Größe",
                                        ">",
                                        "/>",
                                        " ",
                                        "\t",
                                        "\r\n",
                                        "\n",
                                        "=",
                                        "-->",
                                        "a_name_longer_than_one_block"};
    text_add_char(document, quote);
    for (uint32_t count = random_below(seed, 7); count > 0; count--)
        text_add_string(document, random_below(seed, 9) ? PICK(seed, parts)
                                  : quote == '"'        ? "'"
                                                        : "\"");
    text_add_char(document, quote);
}

static void make_document(uint64_t seed, uint32_t elements, struct text *document)
{
    static const char *const starts[] = {
        "", "\xef\xbb\xbf", "<?xml version='1.0' encoding=\"utf-8\"?>\r\n", "<!-- first -->"};
    static const char *const between[] = {"",
                                          "\n  ",
                                          "\r\n\t",
                                          "<!-- <Node Id=\"0\"/> -->",
                                          "<?note <Link?>",
                                          "<![CDATA[<Node>]]>",
                                          " text > "};
    static const char *const spaces[] = {" ", "  ", "\n", "\r\n\t"};
    static const char *const equals[] = {"=", "=", " = ", "\n=\n"};
    static const char *const ends[] = {"/>", " />", "></Node>", " ></Node\n>"};
    static const char *const names[] = {"Id", "Label", "Reason", "xmlns:x"};
    text_format(document, "%s<Root>", PICK(&seed, starts));
    for (; elements > 0; elements--) {
        text_format(document, "%s<Node", PICK(&seed, between));
        for (uint32_t first = random_below(&seed, 4), count = random_below(&seed, 5); count > 0;
             count--) {
            text_add_string(document, PICK(&seed, spaces));
            text_format(document, "%s%s", names[(first + count) % 4], PICK(&seed, equals));
            add_value(&seed, random_below(&seed, 2) ? '"' : '\'', document);
        }
        text_add_string(document, PICK(&seed, ends));
    }
    text_add_string(document, "</Root>");
}

static void log_by_expat(void *log, const char *name, const char **attributes)
{
    text_format(log, "\1%s", name);
    for (; *attributes; attributes++)
        text_format(log, "\2%s", *attributes);
}

static bool log_by_scanner(void *context, const struct xml_tag *tag, struct error *error)
{
    struct text *log = context;
    text_format(log, "\1%.*s", BYTES_PRINT(tag->name));
    for (uint32_t i = 0; i < tag->count; i++) {
        size_t size = 0;
        text_format(log, "\2%.*s\2", BYTES_PRINT(tag->attributes[i].name));
        if (!xml_decode(tag->attributes[i].value, text_room(log, tag->attributes[i].value.size),
                        &size, error))
            return false;
        log->size += size;
    }
    return true;
}

Test(xml, agrees_with_expat_on_generated_documents)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct text document = {0};
        struct text expected = {0};
        struct text found = {0};
        make_document(seed, seed % 30 ? 20 : 9000, &document);
        XML_Parser parser = XML_ParserCreate(NULL);
        XML_SetUserData(parser, &expected);
        XML_SetStartElementHandler(parser, log_by_expat);
        cr_assert_eq(XML_Parse(parser, document.at, (int)document.size, 1), XML_STATUS_OK);
        XML_ParserFree(parser);

        struct file file = {
            .path = "made", .size = (int64_t)document.size, .contents = text_bytes(&document)};
        struct xml_scan scan = {.file = &file,
                                .root = "Root",
                                .end = INT64_MAX,
                                .reader = log_by_scanner,
                                .context = &found};
        struct error error;
        cr_assert(xml_scan(&scan, &error) && scan.closed, "seed %d", (int)seed);
        cr_assert(bytes_equal(text_bytes(&found), text_bytes(&expected)), "seed %d", (int)seed);
        text_free(&document);
        text_free(&expected);
        text_free(&found);
    }
}

static struct graph *read_graph(struct bytes document, struct error *error)
{
    struct file file = {.path = "made", .size = (int64_t)document.size, .contents = document};
    return graph_file_read(&file, NULL, error);
}

Test(xml, damage_and_dtds_are_refused)
{
    static const char *const cases[][2] = {
        {"<!DOCTYPE DirectedGraph [<!ENTITY a \"b\">]><DirectedGraph/>", "DTD"},
        {"<DirectedGraph><Node Id=0/></DirectedGraph>", "at byte 15: the XML is damaged"},
        {"<DirectedGraph><Node Id='0' Label='&x;'/></DirectedGraph>", "no known reference"},
        {"<DirectedGraph><Node Id='a'/></DirectedGraph>", "not a number"},
        {"<DirectedGraph><Node Id='999999999'/></DirectedGraph>", "below the limit"},
        {"<DirectedGraph><Node Id='0'/><Node Id='0'/></DirectedGraph>", "each once"},
        {"<DirectedGraph><Node Id='0'/><Link Source='0' Target='1'/></DirectedGraph>",
         "not in the file"},
        {"<dependencies><edge b='x'/></dependencies>", "lacks one of its ends"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        cr_expect_null(read_graph(bytes_of(cases[i][0]), &error));
        expect_in(error.message, cases[i][1]);
    }
}

/* Large enough to be cut into pieces, with and without a comment across a cut. */
Test(xml, pieces_join_into_the_same_graph)
{
    enum { NODES = 150000 };
    for (int commented = 0; commented < 2; commented++) {
        struct text document = {0};
        text_add_string(&document, "<DirectedGraph>");
        for (int node = NODES - 1; node >= 0; node--) {
            text_format(&document, "<Node Label='%sN%d' Id='%d'/><Link Target='%d' Source='%d'/>",
                        node == 7 ? "(" : "", node, node, node, node / 2);
            if (commented && node == NODES * 3 / 4) {
                text_add_string(&document, "<!--");
                text_repeat(&document, "<Node Id='0'/>", 400000);
                text_add_string(&document, "-->");
            }
        }
        text_add_string(&document, "</DirectedGraph>");
        text_repeat(&document, "stale <Node Id='1'/>", 300000);
        struct error error;
        struct graph *graph = read_graph(text_bytes(&document), &error);
        cr_assert(graph, "%s", error.message);
        cr_expect(graph->node_count == NODES &&
                  graph_sources(graph, (node_id)90001).at[0].node == 45000);
        cr_expect(bytes_is(graph_label(graph, (node_id)7), "(N7"),
                  "a real label may begin like a combined one");
        graph_free(graph);
        text_free(&document);
    }
}

/* With a second space, no tag has the shape that the shortcut knows. */
Test(xml, the_compilers_own_layout_reads_as_any_other_does)
{
    expect_same("zstd -dc graphs/shop-regex-full.scan.dgml.xml.zst >$T/a.scan.dgml.xml &&"
                " whybig saves --own . shop-regex --graph $T/a.scan.dgml.xml --format csv",
                "sed 's|<Link |& |; s|<Node |& |' $T/a.scan.dgml.xml >$T/b.scan.dgml.xml &&"
                " whybig saves --own . shop-regex --graph $T/b.scan.dgml.xml --format csv");
}
