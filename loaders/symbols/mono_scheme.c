#include "loaders/dotnet/aot_symbol.h"
#include "loaders/symbols/mono_name.h"
#include "loaders/symbols/scheme.h"

/* An image is the compiled code of one assembly, with the copies it needs from others. */
enum { MOST_IMAGES = 4096 };

struct images {
    struct bytes names[MOST_IMAGES];
    uint32_t count;
    struct lexicon *prefixes; /* to an index in `names` */
    bool prefixed;            /* methods begin with their image, as when linked statically */
    struct bytes sole;        /* in a library that holds one image, its mangled name */
};

/* Symbols that are not methods, by what follows any image prefix. */
static const struct heading {
    const char *const *patterns;
    const char *name;
    enum role role;
} headings[] = {
    {.patterns = (const char *const[]){"wrapper_*", "aot_wrapper_*", NULL},
     .name = "Wrappers",
     .role = ROLE_WRAPPER},
    {.patterns = (const char *const[]){"plt_*", "p_*", "*_plt", NULL},
     .name = "PLT stubs",
     .role = ROLE_STUB},
    {.patterns = (const char *const[]){"ut_*", "*_trampolines", "generic_trampoline_*",
                                       "rgctx_fetch_trampoline_*", "delegate_invoke_impl_*",
                                       "delegate_virtual_invoke_*", NULL},
     .name = "Trampolines",
     .role = ROLE_TRAMPOLINE},
    {.patterns =
         (const char *const[]){"mono_aot_*", "llvm_code_*", "jit_code_*", "method_addresses*",
                               "blob", "unbox_trampoline_addresses", "assembly_name",
                               "assembly_guid", "runtime_version", "aotconst_*", NULL},
     .name = "Image tables",
     .role = ROLE_MANAGED_DATA},
};

static void add_image(struct symbol_set *symbol_set, struct bytes mangled, struct bytes name)
{
    struct images *images = symbol_set->scheme_state;
    struct matches matches;
    lexicon_match(images->prefixes, NO_ENTITY, mangled, &matches);
    if (images->count == MOST_IMAGES || mangled.size == 0 ||
        (matches.count && matches.at[matches.count - 1].size == mangled.size))
        return;
    char *dotted = (char *)arena_copy(symbol_set->build->arena, name).at;
    for (size_t i = 0; name.at == mangled.at && !bytes_is(name, "aot_instances") && i < name.size;
         i++)
        dotted[i] = (char)(dotted[i] == '_' ? '.' : dotted[i]);
    lexicon_add(images->prefixes, mangled, (entity_id)images->count);
    images->names[images->count++] = (struct bytes){dotted, name.size};
}

/* The image in a name such as mono_aot_System_Linq_get_method. Some have nothing between the image
 * and the table. */
static struct bytes image_of_table(struct bytes symbol)
{
    static const char *const tables[] = {"_get_method",
                                         "_plt",
                                         "_llvm_got",
                                         "_jit_got",
                                         "_got",
                                         "_eh_frame",
                                         "_init_method",
                                         "init_method",
                                         "jit_code_start",
                                         "jit_code_end",
                                         "method_addresses",
                                         "unbox_trampoline_addresses",
                                         "unbox_trampolines",
                                         "unbox_trampolines_end",
                                         "unwind_info",
                                         "plt",
                                         "plt_end"};
    if (!bytes_strip_prefix(&symbol, "mono_aot_") || bytes_has_prefix(symbol, "get") ||
        bytes_has_prefix(symbol, "register_"))
        return BYTES("");
    if (bytes_strip_prefix(&symbol, "module_"))
        return bytes_strip_suffix(&symbol, "_info") ? symbol : BYTES("");
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (bytes_strip_suffix(&symbol, tables[i]))
            return tables[i][0] != '_' && bytes_has_suffix(symbol, "_") ? BYTES("") : symbol;
    return BYTES("");
}

static void prepare(struct symbol_set *symbol_set)
{
    static const char *const prefixed[] = {"corlib_*", "mscorlib_*", "aot_instances_*", NULL};
    struct arena *arena = symbol_set->build->arena;
    const struct build *known = symbol_set->reference->known;
    struct images *images = symbol_set->scheme_state = arena_zeroed(arena, 1, sizeof *images);
    images->prefixes = arena_hold(arena, lexicon_free, memory_zeroed(1, sizeof(struct lexicon)));
    /* On Apple's systems it is an assembly, with files of that name. */
    if (symbol_set->underscored)
        add_image(symbol_set, BYTES("aot_instances"), BYTES("aot-instances"));
    struct text mangled = {0};
    for (entity_id id = 0; id < known->entities.count; id++) {
        if (build_entity(known, id)->kind != KIND_ASSEMBLY)
            continue;
        mangled.size = 0;
        name_mangle(entity_text(build_entity(known, id)), &mangled);
        add_image(symbol_set, arena_copy(arena, text_bytes(&mangled)),
                  entity_text(build_entity(known, id)));
    }
    text_free(&mangled);
    struct bytes sole = {0};
    bool several = false;
    for (uint32_t i = 0; i < symbol_set->symbols.count; i++) {
        struct bytes symbol = symbol_set->symbols.at[i];
        bytes_strip_prefix(&symbol, symbol_set->underscored ? "_" : "");
        struct bytes image = image_of_table(symbol);
        add_image(symbol_set, image, image);
        several |= image.size && sole.size && !bytes_equal(image, sole);
        sole = image.size ? image : sole;
        images->prefixed |= bytes_match_any(symbol, prefixed);
    }
    static const char *const always[] = {"corlib", "mscorlib", "aot_instances"};
    for (size_t i = 0; i < COUNT_OF(always); i++)
        add_image(symbol_set, bytes_of(always[i]), bytes_of(always[i]));
    images->sole = several || images->prefixed ? BYTES("") : sole;
}

/* Takes the longest image off the front of `symbol`, and returns its name. */
static struct bytes take_image(const struct symbol_set *symbol_set, struct bytes *symbol)
{
    const struct images *images = symbol_set->scheme_state;
    struct matches matches;
    lexicon_match(images->prefixes, NO_ENTITY, *symbol, &matches);
    if (matches.count == 0)
        return BYTES("");
    *symbol = bytes_skip(*symbol, matches.at[matches.count - 1].size + 1);
    return build_assembly_name(symbol_set->build,
                               images->names[matches.at[matches.count - 1].entity]);
}

static struct bytes image_after(const struct symbol_set *symbol_set, struct bytes symbol,
                                const char *prefix)
{
    return bytes_strip_prefix(&symbol, prefix) ? take_image(symbol_set, &symbol) : BYTES("");
}

static struct bytes image_of_unit(const struct symbol_set *symbol_set)
{
    struct bytes start = symbol_set->unit;
    bytes_strip_prefix(&start, "_");
    struct bytes mangled = image_of_table(start);
    return take_image(symbol_set, &mangled);
}

/* What LLVM calls a stub, p_486_plt_X_llvm, is plt_X with a number that any change alters. */
static struct bytes without_stub_number(struct bytes symbol)
{
    struct bytes rest = symbol;
    if (!bytes_strip_prefix(&rest, "p_") || !bytes_digits(rest))
        return symbol;
    rest = bytes_skip(rest, bytes_digits(rest) + 1);
    bytes_strip_suffix(&rest, "_llvm");
    return bytes_has_prefix(rest, "plt_") ? rest : symbol;
}

static const struct heading *heading_of(struct bytes symbol)
{
    for (size_t i = 0; i < COUNT_OF(headings) && is_lower(bytes_peek(symbol, 0)); i++)
        if (bytes_match_any(symbol, headings[i].patterns))
            return &headings[i];
    return NULL;
}

/* The image that a symbol with no prefix names further in. */
static struct bytes image_within(const struct symbol_set *symbol_set, struct bytes symbol,
                                 const struct heading *heading)
{
    static const char *const prefixes[] = {"mono_aot_module_", "mono_aot_", "aot_wrapper_pinvoke_",
                                           "aot_wrapper_",     "ut_",       "plt_"};
    const struct images *images = symbol_set->scheme_state;
    struct bytes sole = images->sole;
    struct bytes table = image_of_table(symbol);
    struct bytes image = take_image(symbol_set, sole.size ? &sole : &table);
    if (image.size == 0 && heading->role != ROLE_MANAGED_DATA)
        image = image_of_unit(symbol_set);
    for (size_t i = 0; image.size == 0 && i < COUNT_OF(prefixes); i++)
        if (images->prefixed || bytes_has_prefix(symbol, "mono_"))
            image = image_after(symbol_set, symbol, prefixes[i]);
    if (image.size == 0 && heading->role == ROLE_TRAMPOLINE && !bytes_has_prefix(symbol, "ut_"))
        image = build_assembly_name(symbol_set->build, BYTES("corlib"));
    return image;
}

static entity_id image_entity(const struct symbol_set *symbol_set, struct bytes image)
{
    return image.size ? build_assembly(symbol_set->build, symbol_set->parent, image, ENTITY_IMAGE)
                      : symbol_set->parent;
}

/* With no assemblies and no prefix, the namespace is the best sign of who declares a method. */
static struct bytes declaring_image(const struct symbol_set *symbol_set,
                                    const struct managed_name *name, struct bytes symbol)
{
    if (name->assembly.size)
        return text_bytes(&name->assembly);
    struct bytes image = take_image(symbol_set, &symbol);
    bool in_system = bytes_has_prefix(text_bytes(&name->space), "System");
    if (image.size && !(in_system && bytes_is(image, "System")))
        return image;
    return in_system ? BYTES("corlib") : BYTES("(unknown assembly)");
}

static void define_method(struct symbol_set *symbol_set, struct bytes image, struct bytes symbol,
                          bool surely_managed, struct owner *owner)
{
    struct build *build = symbol_set->build;
    struct managed_name name = {0};
    bool read = mono_name_look_up(symbol_set->reference, image, symbol, &name, &owner->role);
    if (!read && surely_managed) {
        managed_name_free(&name);
        read = mono_name_guess(image, symbol, &name, &owner->role);
    }
    if (read) {
        entity_id assembly = image_entity(
            symbol_set, image.size ? image : declaring_image(symbol_set, &name, symbol));
        owner->entity =
            managed_name_instantiate(&name, build, managed_name_define(&name, build, assembly));
        owner->guessed = name.guessed;
    } else if (surely_managed && image.size) {
        owner->entity =
            build_intern(build, entity_named(image_entity(symbol_set, image), KIND_SYMBOL, symbol));
        owner->role = ROLE_PLAIN_METHOD;
    }
    managed_name_free(&name);
}

static struct owner find_owner(struct symbol_set *symbol_set, struct bytes symbol)
{
    const struct images *images = symbol_set->scheme_state;
    struct owner owner = {.entity = NO_ENTITY};
    if (bytes_has(symbol, ':') || bytes_has(symbol, '('))
        return owner;
    /* In Mach-O, what LLVM compiled has an underscore and a prefix; the rest has neither. */
    bool by_llvm = symbol_set->underscored ? bytes_strip_prefix(&symbol, "_") : images->prefixed;
    struct bytes described = symbol;
    owner.is_part = by_llvm && bytes_strip_prefix(&described, "info_") &&
                    image_after(symbol_set, described, "").size;
    symbol = owner.is_part ? described : without_stub_number(symbol);
    struct bytes image = by_llvm ? take_image(symbol_set, &symbol) : BYTES("");
    const struct heading *heading = heading_of(symbol);
    bool has_prefix = image.size > 0;
    if (heading && !has_prefix)
        image = image_within(symbol_set, symbol, heading);
    if (heading && (image.size || heading->role != ROLE_MANAGED_DATA ||
                    !bytes_has_prefix(symbol, "mono_") || bytes_is(symbol, "mono_aot_file_info"))) {
        entity_id group =
            build_group(symbol_set->build, image_entity(symbol_set, image), heading->name);
        owner.entity = build_intern(symbol_set->build, entity_named(group, KIND_SYMBOL, symbol));
        owner.role = heading->role;
    } else if (!heading && (has_prefix || !by_llvm ||
                            (symbol_set->underscored && bytes_peek(symbol, 0) == 'L'))) {
        struct bytes sole = images->sole;
        bool starts_like_type =
            is_upper(bytes_peek(symbol, 0)) || mono_keyword_of_word(bytes_before(symbol, '_'));
        if (!has_prefix && !by_llvm)
            image = image_of_unit(symbol_set);
        define_method(symbol_set, image.size ? image : take_image(symbol_set, &sole), symbol,
                      has_prefix || (!by_llvm && starts_like_type), &owner);
    }
    owner.role = owner.is_part ? ROLE_MANAGED_DATA : owner.role;
    owner.identity = identity_join(identity_of_text(image), identity_of_symbol(symbol));
    return owner;
}

static const char *const evidence[] = {"mono_aot_*",           "_mono_aot_*",
                                       "corlib_System_*",      "_corlib_System_*",
                                       "mscorlib_System_*",    "_mscorlib_System_*",
                                       "wrapper_managed_to_*", "wrapper_runtime_invoke_*",
                                       "*_GSHAREDVT",          NULL};

const struct scheme mono_scheme = {.evidence = evidence,
                                   .mangling = MANGLING_MONO,
                                   .runtime = "Mono runtime and native code",
                                   .prepare = prepare,
                                   .find_owner = find_owner};
