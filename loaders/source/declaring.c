/* Reads an assembly's types and methods as declarations. */
#include "loaders/source/declaring.h"

#include "loaders/dotnet/il.h"
#include "model/build/name_tokens.h"

static uint64_t key_of(struct bytes name)
{
    struct text copy = {0};
    text_add(&copy, name);
    uint64_t key = code_source_key(&copy);
    text_free(&copy);
    return key;
}

static uint64_t hash_without_digits(struct bytes name)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < name.size; i++)
        hash = is_digit(name.at[i]) ? hash : hash_join(hash, (unsigned char)name.at[i]);
    return hash;
}

/* A token uses the member that it names, that member's type, and each generic argument. */
static void add_token_uses(struct declaring *declaring, struct bytes name, bool is_member)
{
    name = name_without_parameters(name);
    VECTOR_PUSH(declaring->token_uses, key_of(name));
    struct bytes open = name_without_arguments(name);
    if (is_member) {
        struct bytes type = bytes_take(open, bytes_last_index(open, '.'));
        bytes_strip_suffix(&type, ".");
        VECTOR_PUSH(declaring->token_uses, key_of(type));
    }
    struct name_scanner scanner = {.rest = name};
    struct bytes argument = {0};
    EACH_TOKEN(part, scanner) {
        if (part.depth && (part.kind == TOKEN_WORD || part.kind == TOKEN_DOT)) {
            argument.at = argument.size ? argument.at : part.text.at;
            argument.size += part.text.size;
        } else if (argument.size) {
            VECTOR_PUSH(declaring->token_uses, key_of(argument));
            argument.size = 0;
        }
    }
}

static bool is_generated_method(const struct declaring *declaring, token named)
{
    if (token_table(named) == METHOD_SPEC)
        named = metadata_link(declaring->metadata, named, METHOD_SPEC_METHOD);
    return token_table(named) == METHOD_DEF && metadata_has(declaring->metadata, named) &&
           !declaring->sources->declarations.all.at[declaring->of_methods[token_row(named)]]
                .is_written;
}

static struct token_facts declaring_token(struct declaring *declaring, token named)
{
    uint32_t index =
        map_add(&declaring->known_tokens, hash_join(0, named), declaring->tokens.count);
    if (index < declaring->tokens.count)
        return declaring->tokens.at[index];
    struct text *text = &declaring->text;
    text->size = 0;
    il_write_token(&declaring->assembly->module->types, named, SPELL_QUALIFIED, text);
    struct bytes name = text_bytes(text);
    enum table_number table = token_table(named);
    bool is_string = bytes_peek(name, 0) == '"';
    /* Lambdas, closures and generated members are numbered in the order of the source. A token that
     * has no name is written as its number, which moves too. */
    bool is_numbered = !is_string && (bytes_contain(name, "__") || bytes_has_prefix(name, "0x") ||
                                      is_generated_method(declaring, named));
    struct token_facts facts = {.hash = bytes_has_prefix(name, "0x") ? 0
                                        : is_numbered                ? hash_without_digits(name)
                                                                     : hash_bytes(name),
                                .first_use = declaring->token_uses.count};
    if (!is_string)
        add_token_uses(declaring, name,
                       table != TYPE_DEF && table != TYPE_REF && table != TYPE_SPEC);
    facts.use_count = declaring->token_uses.count - facts.first_use;
    facts.shape = is_string ? facts.hash : declaring->token_uses.at[facts.first_use];
    bool is_own =
        table == TYPE_DEF || table == FIELD || table == METHOD_DEF || is_numbered ||
        declarations_find(&declaring->sources->declarations, facts.shape) != NO_DECLARATION;
    facts.shape = is_own ? 0 : facts.shape;
    VECTOR_PUSH(declaring->tokens, facts);
    return facts;
}

struct statement *declaring_add(struct declaring *declaring, uint32_t declaration, uint64_t hash)
{
    struct declarations *declarations = &declaring->sources->declarations;
    VECTOR_PUSH(declarations->statements,
                (struct statement){.hash = hash,
                                   .declaration = declaration,
                                   .first_use = declarations->uses.count});
    return &VECTOR_LAST(declarations->statements);
}

/* Adds a token to the last statement, and returns its shape. */
static uint64_t add_token(struct declaring *declaring, token named)
{
    struct declarations *declarations = &declaring->sources->declarations;
    struct token_facts facts = declaring_token(declaring, named);
    struct statement *statement = &VECTOR_LAST(declarations->statements);
    statement->hash = hash_join(statement->hash, facts.hash);
    statement->use_count += facts.use_count;
    for (uint32_t i = 0; i < facts.use_count; i++)
        VECTOR_PUSH(declarations->uses, declaring->token_uses.at[facts.first_use + i]);
    return facts.shape;
}

/* The declaration of that full name, which is changed on the way. */
static uint32_t declare(struct declaring *declaring, struct text *name, uint32_t type, bool is_type,
                        bool is_file_local)
{
    struct declarations *declarations = &declaring->sources->declarations;
    name_to_source(name, 0);
    uint64_t key = key_of(text_bytes(name));
    uint32_t id = map_add(&declarations->by_key, key, declarations->all.count);
    if (id < declarations->all.count)
        return id;
    struct bytes member = text_bytes(name);
    while (bytes_has(bytes_take(member, member.size - 1), '.') && member.at[0] != '.')
        name_take_part(&member, '.');
    /* No person's code can name a member of a generator's file-local type, so it is free to
     * renumber them. */
    bool is_numbered = type != NO_DECLARATION && declarations->all.at[type].is_file_local;
    const char *outer = type == NO_DECLARATION ? NULL : declarations->all.at[type].name;
    VECTOR_PUSH(declarations->all,
                (struct declaration){
                    .key = key,
                    .stem = is_numbered ? key_of(bytes_before_digits(text_bytes(name))) : key,
                    .is_file_local = is_file_local,
                    .name = arena_format(declaring->arena, "%s%s%.*s", outer ? outer : "",
                                         outer ? "." : "", BYTES_PRINT(name_as_declared(member))),
                    .type = type,
                    .is_type = is_type});
    return id;
}

/* The compiler's closures and state machines are part of the type that they are in. */
static uint32_t declare_type(struct declaring *declaring, const struct named_type *type)
{
    uint32_t *known = &declaring->of_types[token_row(type->row)];
    if (*known != NO_DECLARATION)
        return *known;
    bool is_nested = type->outer && token_table(type->outer->row) == TYPE_DEF;
    uint32_t outer = is_nested ? declare_type(declaring, type->outer) : NO_DECLARATION;
    if (is_nested && bytes_peek(type->name, 0) == '<')
        return *known = outer;
    declaring->text.size = 0;
    il_write_token(&declaring->assembly->module->types, type->row, SPELL_QUALIFIED,
                   &declaring->text);
    return *known = declare(declaring, &declaring->text, outer, true,
                            name_as_declared(type->name).size < type->name.size);
}

static void note_document(struct declaring *declaring, uint32_t id, uint32_t row)
{
    struct sources *sources = declaring->sources;
    if (row - 1 >= declaring->assembly->pdb.tables[DOCUMENT].count)
        return;
    const struct document *document = &declaring->assembly->documents[row - 1];
    struct declaration *declaration = &sources->declarations.all.at[id];
    declaration->is_generated |= document->is_generated;
    declaration->is_written |= !document->is_generated;
    uint64_t key = hash_join((uintptr_t)document, id);
    if (document->is_generated ||
        map_add(&sources->known_homes, key, sources->homes.count) < sources->homes.count)
        return;
    declaration->files += hash_bytes(document->checksum);
    VECTOR_PUSH(sources->homes, (struct declaration_home){.declaration = id, .document = document});
}

static void declare_method(struct declaring *declaring, uint32_t row, uint32_t type)
{
    const struct source_assembly *assembly = declaring->assembly;
    declaring->text.size = 0;
    name_write(declaring->names, assembly->module->methods[row - 1], NAME_FULL, &declaring->text);
    uint32_t id = declaring->of_methods[row] =
        declare(declaring, &declaring->text, type, false, false);
    struct sequence_points points = pdb_points(&assembly->pdb, row);
    for (uint32_t document = 0; pdb_next_point(&points); document = points.point.document) {
        if (points.point.document != document) {
            note_document(declaring, id, points.point.document);
            note_document(declaring, type, points.point.document);
        }
    }
}

/* A local's number and a branch's reach move with the code around them. */
static uint64_t hash_instruction(struct il_instruction instruction)
{
    struct bytes name = bytes_of(instruction.name ? instruction.name : "");
    if (instruction.kind == IL_BRANCH || bytes_contain(name, "loc"))
        return hash_bytes(bytes_before(name, '.'));
    return hash_join(hash_bytes(name),
                     instruction.kind == IL_TOKEN ? 0 : (uint64_t)instruction.operand);
}

static void read_method(struct declaring *declaring, uint32_t row)
{
    enum { LEAST_TELLING_TOKENS = 2 };
    const struct source_assembly *assembly = declaring->assembly;
    struct declarations *declarations = &declaring->sources->declarations;
    uint32_t id = declaring->of_methods[row];
    token method = token_of(METHOD_DEF, row);
    declaring_add(declaring, id,
                  hash_join(declaring_token(declaring, method).hash,
                            metadata_cell(declaring->metadata, method, METHOD_CODE_FLAGS)));
    struct bytes code = metadata_method_code(declaring->metadata, method, NULL).rest;
    struct sequence_points points = pdb_points(&assembly->pdb, row);
    bool has_next = pdb_next_point(&points);
    uint64_t shape = 0;
    uint32_t tokens = 0;
    for (uint32_t offset = 0; offset < code.size;) {
        for (; has_next && points.point.offset <= offset; has_next = pdb_next_point(&points))
            declaring_add(declaring, id, 0)->line = sources_line(assembly, points.point);
        struct il_instruction instruction = il_read(code, offset);
        uint64_t hash = hash_instruction(instruction);
        struct statement *statement = &VECTOR_LAST(declarations->statements);
        statement->hash = hash_join(statement->hash, hash);
        shape = hash_join(shape, hash);
        if (instruction.kind == IL_TOKEN) {
            shape = hash_join(shape, add_token(declaring, (token)instruction.operand));
            tokens++;
        }
        offset += instruction.size;
    }
    declarations->all.at[id].shape += tokens >= LEAST_TELLING_TOKENS ? shape : 0;
}

/* Fields are in their types' order, and `next` is the first that is not yet read. */
static void read_type(struct declaring *declaring, uint32_t row, uint32_t *next)
{
    const struct metadata *metadata = declaring->metadata;
    token type = token_of(TYPE_DEF, row);
    bool is_compilers = bytes_peek(metadata_string(metadata, type, TYPE_NAME), 0) == '<' &&
                        types_find(&declaring->assembly->module->types, type)->outer;
    if (!is_compilers) {
        declaring_add(declaring, declaring->of_types[row], 0);
        add_token(declaring, metadata_link(metadata, type, TYPE_DEF_BASE));
    }
    for (; *next < metadata_list_end(metadata, type, TYPE_DEF_FIELDS, FIELD); ++*next) {
        token field = token_of(FIELD, *next);
        struct bytes name = metadata_string(metadata, field, FIELD_NAME);
        if (is_compilers || bytes_has_prefix(name, "<>"))
            continue;
        struct digest digest = {0};
        struct cursor signature = metadata_blob(metadata, field, FIELD_SIGNATURE);
        cursor_u8(&signature);
        signature_digest(&declaring->assembly->module->types, &signature, 1, &digest);
        bytes_strip_prefix(&name, "<");
        name = bytes_before(name, '>');
        declaring_add(declaring, declaring->of_types[row],
                      hash_join(hash_bytes(name), digest.identity.key))
            ->argument = arena_copy(declaring->arena, name).at;
    }
}

/* A PDB lists the files of a type that its methods do not lead to. */
static void read_type_documents(struct declaring *declaring)
{
    const struct metadata *pdb = &declaring->assembly->pdb;
    for (uint32_t row = 1; row <= pdb->tables[CUSTOM_DEBUG_INFORMATION].count; row++) {
        token type = pdb_subject(pdb, row, PDB_TYPE_DOCUMENTS);
        struct cursor documents =
            metadata_blob(pdb, token_of(CUSTOM_DEBUG_INFORMATION, row), CUSTOM_DEBUG_VALUE);
        if (token_table(type) != TYPE_DEF || !metadata_has(declaring->metadata, type))
            continue;
        /* A pack of version 1 has the note, and not its list. */
        if (!cursor_more(&documents))
            declaring->sources->declarations.all.at[declaring->of_types[token_row(type)]]
                .is_written = true;
        while (cursor_more(&documents))
            note_document(declaring, declaring->of_types[token_row(type)],
                          cursor_compressed(&documents));
    }
}

void declarations_read(struct sources *sources, const struct build *names,
                       const struct source_assembly *assembly, struct arena *arena)
{
    const struct module *module = assembly->module;
    const struct metadata *metadata = module->types.metadata;
    uint32_t type_count = metadata->tables[TYPE_DEF].count;
    struct declaring declaring = {
        .sources = sources,
        .names = names,
        .arena = arena,
        .assembly = assembly,
        .metadata = metadata,
        .of_types = memory_none((size_t)type_count + 1, sizeof(uint32_t)),
        .of_methods =
            memory_zeroed((size_t)metadata->tables[METHOD_DEF].count + 1, sizeof(uint32_t))};
    uint32_t method = 1;
    for (uint32_t row = 1; row <= type_count; row++) {
        uint32_t type = declare_type(&declaring, &module->types.definitions[row - 1]);
        for (; method < metadata_list_end(metadata, token_of(TYPE_DEF, row), TYPE_DEF_METHODS,
                                          METHOD_DEF) &&
               method <= module->method_count;
             method++)
            declare_method(&declaring, method, type);
    }
    read_type_documents(&declaring);
    for (uint32_t row = 1, field = 1; row <= type_count; row++)
        read_type(&declaring, row, &field);
    for (uint32_t row = 1; row < method; row++)
        read_method(&declaring, row);
    if (type_count)
        attributes_read(&declaring);
    free(declaring.of_types);
    free(declaring.of_methods);
    map_free(&declaring.known_tokens);
    free(declaring.tokens.at);
    free(declaring.token_uses.at);
    text_free(&declaring.text);
}
