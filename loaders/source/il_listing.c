/* A method's IL as a listing. */
#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/il.h"
#include "loaders/source/sources.h"
#include "model/build/name.h"

#include <inttypes.h>

/* The path of an entity from below its assembly. */
static uint64_t path_within(const struct build *build, entity_id id)
{
    return build_path_below(build, build_ancestor(build, id, KIND_ASSEMBLY), id);
}

struct wanted {
    uint64_t path;
    struct bytes name, stem;
    bool is_mangled;
    struct text scratch;
};

/* An mstat has a method's signature, and a symbol at best its name. 0 if there is none, or if
 * several could be meant. */
static uint32_t find_row(const struct build *names, const struct module *module,
                         struct wanted *wanted)
{
    uint32_t found = 0;
    uint32_t count = 0;
    for (uint32_t row = 1; row <= module->method_count; row++) {
        entity_id method = module->methods[row - 1];
        if (!bytes_has_prefix_bytes(entity_text(build_entity(names, method)), wanted->stem))
            continue;
        wanted->scratch.size = 0;
        name_write(names, method, NAME_FULL, &wanted->scratch);
        struct bytes name = text_bytes(&wanted->scratch);
        if (path_within(names, method) == wanted->path || bytes_equal(name, wanted->name))
            return row;
        if (wanted->is_mangled && bytes_equal(name_without_parameters(name), wanted->name)) {
            found = row;
            count++;
        }
    }
    return count == 1 ? found : 0;
}

static void write_operand(const struct types *types, struct il_instruction instruction,
                          struct text *text)
{
    union {
        int64_t bits;
        float single;
        double real;
    } number = {instruction.operand};
    text_add_string(text, instruction.kind == IL_NONE ? "" : " ");
    if (instruction.kind == IL_TOKEN)
        il_write_token(types, (token)instruction.operand, SPELL_NO_NAMESPACE, text);
    else if (instruction.kind == IL_SINGLE || instruction.kind == IL_DOUBLE)
        text_format(text, instruction.kind == IL_SINGLE ? "%.9g" : "%.17g",
                    instruction.kind == IL_SINGLE ? number.single : number.real);
    else if (instruction.kind == IL_SWITCH)
        text_format(text, "(%" PRId64 " targets)", instruction.operand);
    else if (instruction.kind == IL_NUMBER)
        text_add_number(text, instruction.operand);
}

static void add_instruction(const struct types *types, struct il_instruction read,
                            struct listing *listing)
{
    struct text *text = &listing->text;
    struct instruction instruction = {.offset = read.offset,
                                      .size = read.size,
                                      .branch = NO_BRANCH,
                                      .text_start = (uint32_t)text->size,
                                      .target = NO_ITEM};
    if (read.name)
        text_add_string(text, read.name);
    else
        text_format(text, ".byte 0x%02x", (unsigned char)listing->bytes.at[read.offset]);
    write_operand(types, read, text);
    struct bytes words = text_since(text, instruction.text_start);
    /* A branch grows a long form as its target moves, and what the compiler generates is
     * renumbered. */
    bool is_generated = read.kind == IL_TOKEN && bytes_contain(words, "__") &&
                        bytes_has(words, '<') && !bytes_has(words, '"');
    if (read.kind == IL_BRANCH && !bytes_strip_suffix(&words, ".s "))
        bytes_strip_suffix(&words, " ");
    instruction.key = is_generated ? identity_of_symbol(words).key : hash_bytes(words);
    if (read.kind == IL_BRANCH)
        text_format(text, "@%04x", instruction.branch = (uint32_t)read.operand);
    else if (read.kind == IL_TOKEN && !bytes_has(words, '"'))
        name_shorten(text, instruction.text_start);
    instruction.text_size = (uint32_t)text->size - instruction.text_start;
    VECTOR_PUSH(listing->all, instruction);
}

static void list(const struct source_assembly *assembly, uint32_t row, struct listing *listing)
{
    const struct metadata *metadata = assembly->module->types.metadata;
    struct sequence_points points =
        assembly->has_pdb ? pdb_points(&assembly->pdb, row) : (struct sequence_points){0};
    bool has_next = pdb_next_point(&points);
    listing->bytes = metadata_method_code(metadata, token_of(METHOD_DEF, row), NULL).rest;
    for (uint32_t offset = 0; offset < listing->bytes.size && listing->text.size < INT32_MAX / 8;
         offset += VECTOR_LAST(listing->all).size) {
        add_instruction(&assembly->module->types, il_read(listing->bytes, offset), listing);
        for (; has_next && points.point.offset <= offset; has_next = pdb_next_point(&points))
            VECTOR_LAST(listing->all).line = sources_line(assembly, points.point);
    }
}

bool sources_read_il(const struct build *build, const struct build *names, entity_id method,
                     struct listing *listing)
{
    const struct sources *sources = sources_of(build);
    if (build_entity(names, method)->flags & ENTITY_INSTANCE)
        method = build_entity(names, method)->parent;
    entity_id home = build_ancestor(names, method, KIND_ASSEMBLY);
    struct text name = {0};
    name_write(names, method, NAME_FULL, &name);
    struct bytes own = entity_text(build_entity(names, method));
    struct wanted wanted = {.path = path_within(names, method),
                            .name = text_bytes(&name),
                            .stem = name_without_arguments(name_without_parameters(own)),
                            .is_mangled = build_entity(names, method)->flags & ENTITY_MANGLED};
    listing->all.count = 0;
    listing->text.size = 0;
    /* An image also has copies of other assemblies' methods. */
    for (int pass = 0;
         home != NO_ENTITY && pass < (build_entity(names, home)->flags & ENTITY_IMAGE ? 2 : 1);
         pass++) {
        for (uint32_t i = 0; listing->all.count == 0 && i < sources->assemblies.count; i++) {
            const struct source_assembly *assembly = &sources->assemblies.at[i];
            uint32_t row =
                pass || bytes_equal(assembly->name, entity_text(build_entity(names, home)))
                    ? find_row(sources_names(build), assembly->module, &wanted)
                    : 0;
            if (row)
                list(assembly, row, listing);
        }
    }
    text_free(&name);
    text_free(&wanted.scratch);
    return listing->all.count > 0;
}
