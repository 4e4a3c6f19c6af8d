#include "loaders/executable/libraries.h"

#include "loaders/symbols/apple_symbol.h"
#include "loaders/symbols/native_symbol.h"
#include "model/base/sort.h"

/* A linked file does not say where a symbol came from. These are known by their entry points, and
 * the rest by being reached from those. What several reach goes to the first here. */
static const struct known_library {
    const char *name, *sentence;
    const char *const *symbols;
    const char *const *functions; /* of C++, outside any namespace; optional */
    bool is_always_linked;
} known_libraries[] = {
    {.name = "GC",
     .sentence = "The garbage collector. Every program has it, and server GC adds a second copy.",
     .symbols =
         (const char *const[]){"_ZN3WKS*", "_ZN3SVR*", "_ZTVN3WKS*", "_ZTVN3SVR*", "_ZN8GCConfig*",
                               "_ZN6GCScan*", "_ZN15GCToOSInterface*", "_ZN15GCHandleManager*",
                               "_ZN13GCHandleStore*", "_ZN6vxsort*", "GC_*", NULL},
     .is_always_linked = true},
    {.name = "runtime",
     .sentence = "The runtime's threads, stack walking and start-up code. Every program has it.",
     .symbols = (const char *const[]){"Rhp*", "RhGet*", "RhNew*", "RhHandle*", "RhInitialize",
                                      "main", "_start", "_ZN15GCToEEInterface*", "_ZN6Thread*",
                                      "_ZN11ThreadStore*", "_ZN9libunwind*", "minipal_*", "_Zn*",
                                      "_Zd*", NULL},
     .is_always_linked = true},
    {.name = "EventPipe",
     .sentence = "Tracing and the diagnostics port. EventSourceSupport=false leaves only stubs.",
     .symbols = (const char *const[]){"RhEventPipe*", NULL},
     .functions = (const char *const[]){"EventPipe*", "DiagnosticServer*", "ep_*", "ds_*", NULL},
     .is_always_linked = true},
    {.name = "System.Native",
     .sentence = "Wrappers of the system's calls. Only those that a P/Invoke needs are linked.",
     .symbols = (const char *const[]){"SystemNative_*", NULL}},
    {.name = "globalization",
     .sentence = "The bridge to the system's cultures. InvariantGlobalization=true removes it.",
     .symbols = (const char *const[]){"GlobalizationNative_*", NULL}},
    {.name = "zlib",
     .sentence = "Compression for ZipArchive, GZipStream, DeflateStream and HttpClient.",
     .symbols = (const char *const[]){"CompressionNative_*", NULL}},
    {.name = "brotli",
     .sentence = "Compression for BrotliStream and HttpClient. The encoder is most of it.",
     .symbols = (const char *const[]){"Brotli*", "kBrotli*", "_kBrotli*", NULL}},
    {.name = "zstd",
     .sentence = "Zstandard compression.",
     .symbols = (const char *const[]){"ZSTD_*", "ZDICT_*", NULL}},
    {.name = "cryptography",
     .sentence = "The bridge to the system's cryptography. It grows with the algorithms in use.",
     .symbols = (const char *const[]){"CryptoNative_*", "AppleCryptoNative_*",
                                      "AndroidCryptoNative_*", NULL}},
    {.name = "System.Net.Security",
     .sentence = "The bridge to Kerberos and NTLM, which HttpClient can use.",
     .symbols = (const char *const[]){"NetSecurityNative_*", NULL}},
    {.name = APPLE_SDK_HEADING,
     .sentence =
         "The Apple SDK's library, which starts the app and passes calls to and from Objective-C.",
     .symbols = apple_sdk_symbols,
     .functions = apple_sdk_symbols,
     .is_always_linked = true},
    {.name = REGISTRAR_HEADING,
     .sentence = "Trampolines and tables that join managed classes to Objective-C. They grow with "
                 "the classes and signatures that are exported.",
     .symbols = registrar_symbols,
     .functions = registrar_symbols,
     .is_always_linked = true},
    {.name = OBJC_HEADING,
     .sentence = "Classes and protocols: the registrar's for each managed one, and those of static "
                 "libraries.",
     .symbols = objc_symbols,
     .is_always_linked = true},
};

enum { RUNTIME = 1 };

#define NO_LIBRARY UINT32_MAX

struct library {
    struct bytes name;
    const struct known_library *known; /* NULL for one of the program's own */
    entity_id entity;
};

struct sorting {
    struct program *program;
    VECTOR(struct library) libraries;
    uint32_t *of_object;
    /* The links, each once, as source and target, and in that order. */
    VECTOR(struct sort_entry) links;
    uint32_t *first_links; /* by object */
};

static bool is_native(const struct program *program, object_id id)
{
    return program_object(program, id)->origin == FROM_LIBRARY;
}

static void gather_links(struct sorting *sorting)
{
    const struct program *program = sorting->program;
    for (uint32_t i = 0; i < program->native_links.count; i++) {
        struct object_link link = program->native_links.at[i];
        object_id source = program_holder(program, link.source);
        uint32_t library = sorting->of_object[link.target];
        bool goes_without_saying =
            library != NO_LIBRARY && known_libraries[library].is_always_linked;
        if (source != NO_OBJECT && source != link.target && !goes_without_saying)
            VECTOR_PUSH(sorting->links, (struct sort_entry){.major = source, .minor = link.target});
    }
    sort_entries(sorting->links.at, sorting->links.count);
    sorting->first_links = memory_none(program->objects.count, sizeof *sorting->first_links);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sorting->links.count; i++) {
        struct sort_entry link = sorting->links.at[i];
        if (sorting->first_links[link.major] == UINT32_MAX)
            sorting->first_links[link.major] = kept;
        else if (sorting->links.at[kept - 1].minor == link.minor)
            continue;
        sorting->links.at[kept++] = link;
    }
    sorting->links.count = kept;
}

static bool is_known_in(const struct known_library *library, struct bytes symbol)
{
    if (bytes_match_any(symbol, library->symbols))
        return true;
    if (!library->functions || !bytes_strip_prefix(&symbol, "_Z"))
        return false;
    bytes_strip_prefix(&symbol, "L");
    return bytes_match_any(bytes_skip(symbol, bytes_digits(symbol)), library->functions);
}

static void find_by_name(struct sorting *sorting)
{
    const struct program *program = sorting->program;
    for (size_t i = 0; i < COUNT_OF(known_libraries); i++)
        VECTOR_PUSH(sorting->libraries, (struct library){.name = bytes_of(known_libraries[i].name),
                                                         .known = &known_libraries[i],
                                                         .entity = NO_ENTITY});
    for (object_id id = 0; id < program->objects.count; id++)
        for (uint32_t i = 0;
             is_native(program, id) && !program->is_stripped && i < COUNT_OF(known_libraries); i++)
            if (is_known_in(&known_libraries[i], program_object(program, id)->name))
                sorting->of_object[id] = i;
}

/* Gives a library all that its symbols reach and that has none yet. */
static void spread(struct sorting *sorting, uint32_t library)
{
    VECTOR(uint32_t) stack = {0};
    for (uint32_t i = 0; i < sorting->links.count; i++)
        if (sorting->of_object[sorting->links.at[i].major] == library)
            VECTOR_PUSH(stack, sorting->links.at[i].minor);
    while (stack.count) {
        uint32_t id = stack.at[--stack.count];
        if (sorting->of_object[id] != NO_LIBRARY)
            continue;
        sorting->of_object[id] = library;
        for (uint32_t i = sorting->first_links[id];
             i < sorting->links.count && sorting->links.at[i].major == id; i++)
            VECTOR_PUSH(stack, sorting->links.at[i].minor);
    }
    free(stack.at);
}

/* The assembly of a managed object's owner; empty for any other. */
static struct bytes assembly_of(const struct program *program, object_id id)
{
    const struct build *build = program->build;
    item_id owner = is_native(program, id) ? NO_ITEM : program_object(program, id)->owner;
    entity_id assembly =
        owner == NO_ITEM ? NO_ENTITY
                         : build_ancestor(build, build_item(build, owner)->entity, KIND_ASSEMBLY);
    return assembly == NO_ENTITY ? BYTES("") : entity_text(build_entity(build, assembly));
}

/* What the runtime's managed half calls by no known name is one of its helpers. */
static void find_helpers(struct sorting *sorting)
{
    for (uint32_t i = 0; i < sorting->links.count; i++) {
        struct sort_entry link = sorting->links.at[i];
        if (sorting->of_object[link.minor] == NO_LIBRARY &&
            bytes_has_prefix(assembly_of(sorting->program, (object_id)link.major),
                             "System.Private."))
            sorting->of_object[link.minor] = RUNTIME;
    }
}

static uint32_t own_library(struct sorting *sorting, struct bytes name)
{
    enum { MOST_LIBRARIES = 256 };
    uint32_t index = 0;
    while (index < sorting->libraries.count &&
           !bytes_equal(sorting->libraries.at[index].name, name))
        index++;
    if (index == MOST_LIBRARIES)
        return index - 1;
    if (index == sorting->libraries.count)
        VECTOR_PUSH(sorting->libraries, (struct library){.name = name, .entity = NO_ENTITY});
    return index;
}

/* The program's own library is called by the prefix of its entry points, as in sqlite3_open, or
 * else by the assembly that calls them. */
static void find_own_libraries(struct sorting *sorting)
{
    const struct program *program = sorting->program;
    for (uint32_t i = 0; i < sorting->links.count; i++) {
        struct sort_entry link = sorting->links.at[i];
        struct bytes assembly = assembly_of(program, (object_id)link.major);
        if (sorting->of_object[link.minor] != NO_LIBRARY || assembly.size == 0)
            continue;
        struct bytes symbol = program->objects.at[link.minor].name;
        struct bytes prefix = bytes_before(symbol, '_');
        bool has_prefix = prefix.size && prefix.size < symbol.size;
        sorting->of_object[link.minor] = own_library(sorting, has_prefix ? prefix : assembly);
    }
    for (uint32_t i = COUNT_OF(known_libraries); i < sorting->libraries.count; i++) {
        for (object_id id = 0; !program->is_stripped && id < program->objects.count; id++)
            if (is_native(program, id) && sorting->of_object[id] == NO_LIBRARY &&
                bytes_equal(bytes_before(program_object(program, id)->name, '_'),
                            sorting->libraries.at[i].name))
                sorting->of_object[id] = i;
        spread(sorting, i);
    }
}

static void take_neighbours(struct sorting *sorting, bool backwards)
{
    const struct program *program = sorting->program;
    uint32_t library = NO_LIBRARY;
    uint32_t region = 0;
    for (uint32_t i = 0; i < program->objects.count; i++) {
        object_id id = (object_id)(backwards ? program->objects.count - 1 - i : i);
        const struct object *object = program_object(program, id);
        if (object->region != region || object->origin < FROM_LIBRARY)
            library = NO_LIBRARY;
        region = object->region;
        if (is_native(program, id) && sorting->of_object[id] == NO_LIBRARY)
            sorting->of_object[id] = library == NO_LIBRARY && backwards ? RUNTIME : library;
        if (is_native(program, id))
            library = sorting->of_object[id];
    }
}

/* With no names, the runtime is mostly unreached: it is what `main` calls. So what nothing was seen
 * to reach is the runtime's, unless it lies between two functions of one library. */
static void fill_gaps(struct sorting *sorting)
{
    const struct program *program = sorting->program;
    uint32_t start = 0;         /* of the gap */
    uint32_t library = RUNTIME; /* before it */
    for (object_id id = 0; id <= program->objects.count; id++) {
        uint32_t next = id < program->objects.count ? sorting->of_object[id] : RUNTIME;
        if (next == NO_LIBRARY)
            continue;
        for (; start < id; start++)
            if (is_native(program, (object_id)start))
                sorting->of_object[start] = next == library ? library : RUNTIME;
        start = id + 1;
        library = next;
    }
}

/* A linker keeps each object file together, so what nothing was seen to reach goes with the symbol
 * before it, or else with the one after. */
static void find_by_neighbour(struct sorting *sorting)
{
    if (sorting->program->is_stripped)
        fill_gaps(sorting);
    take_neighbours(sorting, false);
    take_neighbours(sorting, true);
}

static entity_id library_entity(struct build *build, struct library *library, bool is_stripped)
{
    if (library->entity == NO_ENTITY) {
        library->entity =
            build_group(build, NO_ENTITY,
                        arena_format(build->arena, "%.*s (native)", BYTES_PRINT(library->name)));
        build_describe(build, library->entity,
                       library->known ? library->known->sentence
                       : is_stripped
                           ? "Native code that this assembly calls. The executable's symbols would "
                             "name its library."
                           : "A static library of the program's own, linked for its P/Invokes.");
    }
    return library->entity;
}

static void add_items(struct sorting *sorting)
{
    struct program *program = sorting->program;
    struct build *build = program->build;
    build->native.first = (item_id)build->items.count;
    for (object_id id = 0; id < program->objects.count; id++) {
        struct object *object = program_object(program, id);
        if (!is_native(program, id))
            continue;
        struct bytes symbol = arena_copy(build->arena, object->name);
        entity_id library = library_entity(build, &sorting->libraries.at[sorting->of_object[id]],
                                           program->is_stripped);
        entity_id entity = native_symbol_define(
            build, library, native_symbol_demangle(symbol, false, build->arena));
        object->owner = (item_id)build->items.count;
        object->cost = object_region(program, object)->is_code ? COST_CODE : COST_DATA;
        struct item *item = build_add_item(build, entity, ROLE_NATIVE, 0);
        item->area = AREA_NATIVE_CODE;
        item_set_symbol(item, symbol);
    }
    build->native.count = build->items.count - build->native.first;
}

static bool is_always_linked(const struct sorting *sorting, object_id id)
{
    const struct known_library *known = sorting->libraries.at[sorting->of_object[id]].known;
    return known && known->is_always_linked;
}

static void add_links(const struct sorting *sorting)
{
    const struct program *program = sorting->program;
    VECTOR(struct native_link) links = {0};
    for (object_id id = 0; id < program->objects.count; id++)
        if (is_native(program, id) && is_always_linked(sorting, id))
            VECTOR_PUSH(links, (struct native_link){.source = NO_ITEM,
                                                    .target = program_object(program, id)->owner});
    for (uint32_t i = 0; i < sorting->links.count; i++) {
        struct sort_entry link = sorting->links.at[i];
        if (!is_always_linked(sorting, (object_id)link.minor))
            VECTOR_PUSH(links,
                        (struct native_link){.source = program->objects.at[link.major].owner,
                                             .target = program->objects.at[link.minor].owner});
    }
    program->build->native.links = arena_hold(program->build->arena, free, links.at);
    program->build->native.link_count = links.count;
}

void libraries_add(struct program *program)
{
    struct sorting sorting = {.program = program,
                              .of_object = memory_none(program->objects.count, sizeof(uint32_t))};
    find_by_name(&sorting);
    gather_links(&sorting);
    for (uint32_t i = 0; i < COUNT_OF(known_libraries); i++) {
        if (i == RUNTIME)
            find_helpers(&sorting);
        spread(&sorting, i);
    }
    find_own_libraries(&sorting);
    find_by_neighbour(&sorting);
    add_items(&sorting);
    add_links(&sorting);
    free(sorting.libraries.at);
    free(sorting.of_object);
    free(sorting.links.at);
    free(sorting.first_links);
}
