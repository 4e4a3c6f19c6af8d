#include "tests/fuzz/targets.h"

#include "loaders/bytes/stream.h"
#include "loaders/code/code_layer.h"
#include "loaders/containers/container.h"
#include "loaders/formats/binary_loader.h"
#include "loaders/formats/bloaty_loader.h"
#include "loaders/formats/pe_loader.h"
#include "loaders/graph/attach.h"
#include "loaders/graph/inlined.h"
#include "loaders/images/readers.h"
#include "loaders/layers/contents.h"
#include "loaders/layers/executable.h"
#include "loaders/layers/logs.h"
#include "loaders/open/open.h"
#include "loaders/pack/scrub.h"
#include "loaders/pack/symbols_only.h"
#include "loaders/settings/input_list.h"
#include "loaders/settings/inputs_layer.h"
#include "loaders/source/pdb.h"
#include "loaders/source/sources_layer.h"
#include "model/advice/advice.h"
#include "model/build/graph.h"
#include "model/causes/causes.h"
#include "model/causes/kept.h"
#include "model/code/code_table.h"
#include "model/code/common_changes.h"
#include "model/compare/lookup.h"
#include "model/compare/package_name.h"
#include "model/graph/package_chain.h"
#include "model/graph/savings_table.h"
#include "model/graph/walker.h"
#include "model/graph/why.h"
#include "model/questions/budget.h"
#include "tui/print/printer.h"

static void require(bool holds)
{
    if (!holds)
        abort();
}

/* An exact copy on the heap, so that reading past it is caught. */
static const struct file *file_of(struct bytes input, struct arena *arena)
{
    struct file *file = arena_zeroed(arena, 1, sizeof *file);
    file->path = "input";
    file->size = (int64_t)input.size;
    file->contents =
        (struct bytes){arena_hold(arena, free, memory_copy(input.at, input.size, 1)), input.size};
    return file;
}

static struct build *empty_build(void)
{
    struct build *build = build_new("input");
    build->origin = arena_zeroed(build->arena, 1, sizeof *build->origin);

    return build;
}

static struct build *fixture(const char *path)
{
    struct open_request request = {.inputs[AFTER].path = path};
    const struct build *builds[SIDES];
    struct error error;
    require(open_builds(&request, builds, NULL, &error));
    return build_extend(builds[AFTER]);
}

static void print(struct table *table, uint32_t depth)
{
    if (!table)
        return;
    struct document document = {.glyphs = &unicode_glyphs};
    struct output output = {0};
    document_add(&document, table, "", "")->extent = (struct extent){.depth = depth, .top = 40};
    csv_printer.print(&document, &output);
    text_free(&output.text);
    document_free(&document);
    table_free(table);
}

static void browse(const struct build *build)
{
    struct error error;
    enum accounting accounting = build_accounting(build);
    const struct comparison *alone = comparison_new(NULL, build, accounting);
    require(!build->binary_size || alone->totals[AFTER] == build->binary_size);
    for (const struct grouping *grouping = groupings; grouping->name; grouping++)
        print(tree_new(alone, &(struct tree_query){.grouping = grouping}, NULL, NULL, &error),
              NO_DEPTH_LIMIT);
    struct selection selection = {0};
    lookup_name(alone->builds,
                (struct lookup_domain){.layers = ALL_LAYERS, .accounting = accounting},
                "List<int>.Add(int)", &selection, &error);
    selection_free(&selection);
    comparison_release(alone);

    const struct comparison *same = comparison_new(build, build, accounting);
    struct table *tree = tree_new(same, &(struct tree_query){0}, NULL, NULL, &error);
    require(table_row(tree, ROOT_ROW)->inner != LISTED);
    table_free(tree);
    comparison_release(same);
}

static void load_with(const struct loader *loader, struct bytes input, const char *assemblies)
{
    struct build *build = empty_build();
    struct error error;
    build->origin->input.assemblies = assemblies;
    require(!assemblies ||
            target_open(assemblies, build->arena, &build->origin->assemblies, &error));
    if (loader->recognises(bytes_take(input, HEAD_SIZE)) &&
        loader_run(loader, build, file_of(input, build->arena), NO_ENTITY, &error)) {
        require(!loader->in_bundles || build->traits & BUILD_MSTAT ||
                build_total(build) == (int64_t)input.size);
        browse(build);
    }
    build_release(build);
}

/* Each of these passes over what is not its own. */
static void slim_for_pack(struct bytes input)
{
    struct error error;
    struct text out = {0};
    struct metadata pdb;
    text_add(&out, input);
    scrub_binary(&out);
    require(out.size == input.size);
    out.size = 0;
    symbols_only_write(input, "arm64", &out);
    if (metadata_read_pdb(input, &pdb))
        pdb_write_lines_only(&pdb, &out);
    arguments_write_what_is_read(input, &out, &error);
    assets_write_what_is_read(input, &out, &error);
    deps_write_what_is_read(input, &out, &error);
    text_free(&out);
}

static void load_binary(const struct loader *loader, struct bytes input)
{
    struct error error;
    slim_for_pack(input);
    load_with(loader, input, NULL);
    struct build *build = fixture("testdata/tiny/versions/2.1.mstat");
    build->layer_in_making = LAYER_EXECUTABLE;
    executable_add(build, file_of(input, build->arena), &error);
    build_release(build);
}

static void fuzz_portable(struct bytes input)
{
    load_binary(&pe_loader, input);
}

static void fuzz_elf(struct bytes input)
{
    load_binary(&elf_loader, input);
}

static void fuzz_macho(struct bytes input)
{
    load_binary(&macho_loader, input);
    load_with(&universal_loader, input, NULL);
}

static void fuzz_wasm(struct bytes input)
{
    load_with(&wasm_loader, input, NULL);
}

/* This also reaches the readers of all three kinds of symbol, guessing and looking up. */
static void fuzz_bloaty(struct bytes input)
{
    load_with(&bloaty_loader, input, input.size % 2 ? "testdata/il" : NULL);
}

static void question(const struct comparison *comparison)
{
    const struct build *build = comparison->builds[AFTER];
    struct error error;
    for (node_id node = 0; node < build->graph->node_count && node < 40; node++) {
        struct selection subject = {.kind = node % 2 ? KIND_NODE : KIND_GROUP};
        if (!graph_is_combined(build->graph, node)) {
            selection_add_node(&subject, build, AFTER, node);
            print(why_new(comparison, &subject, NULL, &error), NO_DEPTH_LIMIT);
            print(walker_new(comparison, AFTER, node), 2);
        }
        selection_free(&subject);
    }
    print(savings_ranking_new(comparison, NULL, &(struct filter){0}, NULL, &error), 1);
    struct table *causes = causes_new(comparison, NULL, &(struct filter){0}, NULL, NULL, &error);
    require(!causes || tally_change(&table_row(causes, ROOT_ROW)->tally) ==
                           comparison->totals[AFTER] - comparison->totals[BEFORE]);
    print(causes, NO_DEPTH_LIMIT);
    const struct comparison *alone = comparison_alone(comparison, AFTER);
    struct table *kept = kept_new(alone, NULL, &(struct filter){0}, NULL, NULL, &error);
    require(!kept || table_row(kept, ROOT_ROW)->tally.size[AFTER] == alone->totals[AFTER]);
    print(kept, NO_DEPTH_LIMIT);
    if (build->inputs)
        print(advice_new(alone, NULL, NULL, &error), 1);
    comparison_release(alone);
}

static void fuzz_graph(struct bytes input)
{
    struct error error;
    struct build *builds[] = {empty_build(), fixture("testdata/tiny/after")};
    struct build *baseline = fixture("testdata/tiny/versions/2.1.mstat");
    builds[0]->traits = BUILD_GRAPH_ONLY;
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        if (graph_attach(builds[i], graph_file_read(file_of(input, builds[i]->arena), NULL, &error),
                         &error)) {
            builds[i]->graph = graph_with_targets(builds[i]->graph, builds[i]->arena);
            inlined_add(builds[i], BYTES(""), NULL);
            const struct comparison *comparison =
                comparison_new(i ? baseline : builds[i], builds[i], ACCOUNTING_INPUT);
            question(comparison);
            comparison_release(comparison);
        }
        build_release(builds[i]);
    }
    build_release(baseline);
}

/* The input is the executable of an mstat. */
static void fuzz_aot(struct bytes input)
{
    struct error error;
    struct build *build = fixture(elf_recognises(input)     ? "testdata/aot/net8"
                                  : macho_recognises(input) ? "testdata/aot/mac"
                                                            : "testdata/aot/tables/windows");
    build->layer_in_making = LAYER_EXECUTABLE;
    if (executable_add(build, file_of(input, build->arena), &error)) {
        require(!build->costs || executable_add_twins(build, file_of(input, build->arena), &error));
        require(inputs_add(build, &error));
        require(
            graph_attach(build, graph_file_read(build->origin->graphs[0], NULL, &error), &error));
        build->graph = graph_with_targets(build->graph, build->arena);
        browse(build);
        const struct comparison *comparison = comparison_new(build, build, build_accounting(build));
        question(comparison);
        comparison_release(comparison);
    }
    build_release(build);
}

static void fuzz_logs(struct bytes input)
{
    struct error error;
    struct build *build = fixture("testdata/tiny/versions/2.1.mstat");
    int64_t total = build_total(build);
    if (logs_add_metadata(build, file_of(input, build->arena), &error) ||
        logs_add_map(build, file_of(input, build->arena), &error))
        browse(build);
    require(build_total(build) == total);
    build_release(build);

    struct arena arena = {0};
    struct budget budget;
    budget_parse(bytes_before(input, '\n'), &arena, &budget, &error);
    arena_free(&arena);
}

/* The input is the compiler's arguments and NuGet's assets of the larger build. */
static void fuzz_settings(struct bytes input)
{
    struct error error;
    struct build *builds[] = {fixture("testdata/tiny/before"), fixture("testdata/tiny/after")};
    slim_for_pack(input);
    EACH_SIDE(side) {
        struct build *build = builds[side];
        struct bytes part =
            side == AFTER
                ? input
                : bytes_take(input, bytes_last_index(bytes_take(input, input.size / 2), '\n') + 1);
        build->origin->arguments = build->origin->assets = file_of(part, build->arena);
        inputs_add(build, &error);
        require(
            graph_attach(build, graph_file_read(build->origin->graphs[0], NULL, &error), &error));
        build->graph = graph_with_targets(build->graph, build->arena);
    }
    const struct comparison *comparison =
        comparison_new(builds[BEFORE], builds[AFTER], ACCOUNTING_INPUT);
    question(comparison);
    comparison_release(comparison);
    EACH_SIDE(side)
        build_release(builds[side]);
}

static void fuzz_archive(struct bytes input)
{
    struct arena arena = {0};
    struct error error;
    file_list members = {0};
    const struct container_format *format = NULL;
    const struct file *file = file_of(input, &arena);
    bool listed = container_open(&file, &arena, &format, &members, &error);
    for (uint32_t i = 0; listed && i < members.count && i < 8; i++) {
        struct bytes contents;
        if (members.at[i]->size < 1 << 20)
            stream_read_whole(members.at[i], &arena, &contents, &error);
    }
    arena_free(&arena);
}

static bool is_member(const struct file *file)
{
    return file != NULL;
}

static struct build *bundle_of(struct bytes input, const char *name, const char *neighbour)
{
    struct error error;
    struct build *build = empty_build();
    struct file *file = (struct file *)file_of(input, build->arena);
    struct file *other = (struct file *)container_in_memory(
        file_open(neighbour, build->arena, &error), build->arena, &error);
    file->path = name;
    other->path = file_name(other).at;
    const struct file **both =
        memory_copy((const struct file *[]){file, other}, 2, sizeof(struct file *));
    struct target *target = arena_zeroed(build->arena, 1, sizeof *target);
    *target = (struct target){.name = "input", .files = file_list_adopt(both, 2, build->arena)};
    file->siblings = other->siblings = &target->files;
    require(contents_list(build, target, is_member, &error));
    return build;
}

/* The input is a bundle's file, beside the assemblies that an image of it would need. */
static void open_in_bundle(struct bytes input, const char *name, const char *neighbour)
{
    struct build *build = bundle_of(input, name, neighbour);
    int64_t total = build_total(build);
    build->layer_in_making = LAYER_CONTENTS;
    contents_open(build, NULL, NULL);
    require(build_total(build) == total);
    browse(build);
    build_release(build);
}

static void fuzz_packages(struct bytes input)
{

    open_in_bundle(input, "libassembly-store.so", "testdata/trimmed-regex/Shop.dll");
    open_in_bundle(input, "assemblies.manifest", "testdata/packages/assemblies.blob");
    open_in_bundle(input, "App.dll.br", "testdata/budgets.txt");
    open_in_bundle(input, "dotnet.native.js.symbols",
                   "testdata/packages/wasm/dotnet.native.k3j2h1g0f9.wasm");
}

/* The input is a bundle's deps.json. */
static void fuzz_deps(struct bytes input)
{
    struct error error;
    slim_for_pack(input);
    struct build *build = bundle_of(input, "Shop.deps.json", "testdata/il/Odd.dll");
    inputs_add(build, &error);
    browse(build);
    const struct comparison *alone = comparison_new(NULL, build, ACCOUNTING_INPUT);
    struct selection selection = {0};
    package_name_select(alone->builds, (struct lookup_domain){.accounting = ACCOUNTING_INPUT}, "S*",
                        &selection);
    selection.kind = KIND_FILE;
    print(package_chain_new(alone, &selection), NO_DEPTH_LIMIT);
    selection_free(&selection);
    comparison_release(alone);
    build_release(build);
}

static void fuzz_precompiled(struct bytes input)
{
    open_in_bundle(input, "image",
                   elf_recognises(input) ? "testdata/trimmed-regex/Shop.dll"
                                         : "testdata/precompiled/composite/Odd.dll");
}

static void list_code(const struct build *before, const struct build *after)
{
    struct error error;
    const struct comparison *comparison = comparison_new(before, after, ACCOUNTING_INPUT);
    struct selection all = {.name = {0}};
    for (uint32_t i = 0; i < comparison->pairs.count; i++)
        selection_add_pair(&all, comparison->pairs.at[i]);
    print(code_table_new(comparison, &all, true, &error), NO_DEPTH_LIMIT);
    if (before)
        print(common_changes_new(comparison, &all, NULL, &error), NO_DEPTH_LIMIT);
    selection_free(&all);
    comparison_release(comparison);
}

static struct build *with_code(struct build *build)
{
    build->layer_in_making = LAYER_CONTENTS;
    contents_open(build, NULL, NULL);
    sources_add(build);
    code_add(build);
    return build;
}

/* The input is an assembly, its PDB, or a binary. */
static void fuzz_code(struct bytes input)
{
    bool is_pdb = bytes_has_prefix(input, "BSJB");
    slim_for_pack(input);
    struct build *before =
        with_code(bundle_of(BYTES(""), "empty",
                            elf_recognises(input)     ? "testdata/code/x64-before"
                            : macho_recognises(input) ? "testdata/code/arm64-before"
                                                      : "testdata/code/steps-after/Steps.dll"));
    struct build *after = with_code(bundle_of(input, is_pdb ? "Steps.pdb" : "Steps.dll",
                                              is_pdb ? "testdata/code/steps-before/Steps.dll"
                                                     : "testdata/code/steps-before/Steps.pdb"));
    list_code(NULL, after);
    list_code(before, after);
    graph_attach_from_il(before, NULL);
    graph_attach_from_il(after, NULL);
    if (after->graph) {
        const struct comparison *comparison = comparison_new(before, after, ACCOUNTING_INPUT);
        question(comparison);
        comparison_release(comparison);
    }
    build_release(before);
    build_release(after);
}

const struct fuzz_target fuzz_targets[] = {
    {"portable", fuzz_portable}, {"elf", fuzz_elf},           {"macho", fuzz_macho},
    {"wasm", fuzz_wasm},         {"bloaty", fuzz_bloaty},     {"graph", fuzz_graph},
    {"logs", fuzz_logs},         {"archive", fuzz_archive},   {"aot", fuzz_aot},
    {"settings", fuzz_settings}, {"packages", fuzz_packages}, {"precompiled", fuzz_precompiled},
    {"code", fuzz_code},         {"deps", fuzz_deps},         {0},
};
