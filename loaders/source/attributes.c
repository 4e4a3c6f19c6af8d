/* The attributes that a person wrote, which ask for generated code or keep code for reflection. */
#include "loaders/dotnet/il.h"
#include "loaders/source/declaring.h"

/* Writes a type's name for reflection, Ns.List`1[[Ns.Item, Shop]], as List<Item>. */
static void write_reflected(struct bytes name, struct text *text)
{
    size_t word = text->size;
    uint64_t lists = 0; /* a bit for each open bracket: whether it began a list of arguments */
    while (name.size) {
        char first = name.at[0];
        if (bytes_strip_prefix(&name, "[]")) {
            text_add_string(text, "[]");
        } else if (bytes_strip_prefix(&name, ", ")) {
            name = bytes_skip(name, bytes_index(name, ']'));
        } else if (bytes_strip_prefix(&name, "`")) {
            while (is_digit(bytes_peek(name, 0)))
                name = bytes_skip(name, 1);
        } else if (first == '[' || first == ']' || first == ',') {
            /* An argument has brackets of its own if it has an assembly's name. */
            bool opens_list = first == '[' && text->size > word;
            text_add_string(text, opens_list                  ? "<"
                                  : first == ','              ? ", "
                                  : first == ']' && lists & 1 ? ">"
                                                              : "");
            lists = first == '[' ? lists << 1 | opens_list : first == ']' ? lists >> 1 : lists;
            word = first == ']' ? word : text->size;
            name = bytes_skip(name, 1);
        } else {
            text_add_char(text, first);
            text->size = first == '.' || first == '+' ? word : text->size;
            name = bytes_skip(name, 1);
        }
    }
}

/* Has the last statement use each type in a name for reflection, in the order of the source. */
static void add_reflected_uses(struct declaring *declaring, struct bytes name)
{
    struct declarations *declarations = &declaring->sources->declarations;
    while (name.size) {
        size_t size = 0;
        while (size < name.size && !bytes_has(BYTES("[],"), name.at[size]))
            size++;
        if (size) {
            declaring->text.size = 0;
            text_add(&declaring->text, bytes_before(bytes_take(name, size), '`'));
            VECTOR_PUSH(declarations->uses, code_source_key(&declaring->text));
            VECTOR_LAST(declarations->statements).use_count++;
        }
        name = bytes_skip(name, size);
        name = bytes_skip(name, bytes_has_prefix(name, ", ") ? bytes_index(name, ']') : 1);
    }
}

/* The method or type that has what an attribute is on; NO_DECLARATION for an assembly's. */
static uint32_t declaration_of(const struct declaring *declaring, token on)
{
    const struct metadata *metadata = declaring->metadata;
    on = metadata_declaration_of(metadata, on);
    return !metadata_has(metadata, on)     ? NO_DECLARATION
           : token_table(on) == TYPE_DEF   ? declaring->of_types[token_row(on)]
           : token_table(on) == METHOD_DEF ? declaring->of_methods[token_row(on)]
                                           : NO_DECLARATION;
}

static void read_attribute(struct declaring *declaring, token row)
{
    static const char *const compilers[] = {
        "System.Runtime.CompilerServices.*", "System.CodeDom.Compiler.*",
        "System.Diagnostics.Debugger*", "System.ComponentModel.EditorBrowsable*", NULL};
    const struct metadata *metadata = declaring->metadata;
    token on = metadata_link(metadata, row, ATTRIBUTE_PARENT);
    uint32_t id = declaration_of(declaring, on);
    struct text *text = &declaring->text;
    text->size = 0;
    il_write_token(&declaring->assembly->module->types,
                   metadata_link(metadata, row, ATTRIBUTE_CONSTRUCTOR), SPELL_QUALIFIED, text);
    struct bytes constructor = text_bytes(text);
    if (id == NO_DECLARATION)
        return;
    struct declaration *declaration = &declaring->sources->declarations.all.at[id];
    /* A generator's method may have no lines at all, as a LibraryImport's may. */
    declaration->is_generated |=
        bytes_has_prefix(constructor, "System.CodeDom.Compiler.GeneratedCode") &&
        !declaration->is_written;
    /* An automatic property's methods have its line, but the compiler wrote them. */
    static const char *const accessors[] = {"get_*", "set_*", "add_*", "remove_*", NULL};
    if (token_table(on) == METHOD_DEF &&
        bytes_contain(constructor, ".CompilerGeneratedAttribute.") &&
        bytes_match_any(metadata_string(metadata, on, METHOD_NAME), accessors))
        declaration->is_written = false;
    /* A person's attribute on a generated method is on a partial one, in a type that they wrote. */
    const struct declaration *all = declaring->sources->declarations.all.at;
    bool is_written = declaration->is_written || !declaration->is_generated ||
                      (token_table(on) == METHOD_DEF && all[declaration->type].is_written);
    if (!is_written || bytes_match_any(constructor, compilers))
        return;
    struct bytes type = bytes_take(constructor, bytes_find(constructor, BYTES("..ctor")));
    struct bytes name = bytes_after_last(name_without_arguments(type), '.');
    bytes_strip_suffix(&name, "Attribute");
    struct statement *statement = declaring_add(declaring, id, hash_bytes(constructor));
    statement->attribute = arena_copy(declaring->arena, name).at;
    struct cursor value = metadata_blob(metadata, row, ATTRIBUTE_VALUE);
    cursor_u16(&value);
    /* A type's name has its assembly's version, which is no part of what was written. */
    if (bytes_contain(constructor, "..ctor(Type)") || bytes_contain(constructor, "..ctor(Type,")) {
        struct bytes reflected = cursor_take(&value, cursor_compressed(&value));
        add_reflected_uses(declaring, reflected);
        text->size = 0;
        write_reflected(reflected, text);
        statement->argument = arena_copy(declaring->arena, text_bytes(text)).at;
        statement->hash = hash_join(statement->hash, hash_bytes(text_bytes(text)));
    }
    statement->hash = hash_join(statement->hash, hash_bytes(value.rest));
    /* One on a member is a change to its type, and asks for nothing by itself. */
    if (token_table(on) == FIELD || token_table(on) == PROPERTY) {
        statement->argument = statement->attribute;
        statement->attribute = NULL;
    }
}

void attributes_read(struct declaring *declaring)
{
    for (uint32_t row = 1; row <= declaring->metadata->tables[CUSTOM_ATTRIBUTE].count; row++)
        read_attribute(declaring, token_of(CUSTOM_ATTRIBUTE, row));
}

/* How many of the words of `name` a line has, less those that it lacks. */
static int count_words(struct bytes line, const char *name)
{
    int count = 0;
    for (struct bytes rest = bytes_of(name ? name : ""); rest.size;) {
        size_t size = 0;
        while (is_alphanumeric(bytes_peek(rest, size)))
            size++;
        count += size ? (sources_mention(line, bytes_take(rest, size)) ? 1 : -1) : 0;
        rest = bytes_skip(rest, size + 1);
    }
    return count;
}

static bool has_attribute(struct bytes line, const char *name)
{
    struct text whole = {0};
    text_format(&whole, "%sAttribute", name);
    bool has_it =
        sources_mention(line, bytes_of(name)) || sources_mention(line, text_bytes(&whole));
    text_free(&whole);
    return has_it;
}

/* No PDB has these lines. An attribute is the one that fits best since the last thing that ended
 * before the declaration, and a member the first that has its name from the declaration on. */
uint32_t attributes_find_line(struct bytes source, const struct declaration *declaration,
                              const struct statement *statement)
{
    struct bytes name = bytes_before(bytes_after_last(bytes_of(declaration->name), '.'), '<');
    uint32_t best = 0;
    uint32_t declared = 0;
    int most = 0;
    char ending = bytes_has(source, '\n') ? '\n' : '\r';
    for (uint32_t number = 1; source.size; number++) {
        struct bytes line = bytes_trim(bytes_split(&source, ending));
        if (bytes_has_prefix(line, "//"))
            continue;
        /* Of two that have its words, List<Item> and Item, the shorter is Item's. */
        enum { PER_WORD = 1 << 12 };
        int fit = count_words(line, statement->argument) * PER_WORD - (int)(line.size % PER_WORD);
        bool is_attribute = statement->attribute && has_attribute(line, statement->attribute);
        if (is_attribute && (!best || fit > most)) {
            best = number;
            most = fit;
        }
        struct bytes code = line.size && line.at[0] == '[' ? bytes_after_last(line, ']') : line;
        bool is_declaration =
            sources_mention(declaration->is_type ? code : line, name) &&
            (!declaration->is_type || statement->attribute ||
             sources_mention(line, BYTES("class")) || sources_mention(line, BYTES("record")) ||
             sources_mention(line, BYTES("struct")) || sources_mention(line, BYTES("enum")));
        if (is_declaration && best)
            return best;
        declared = !declared && is_declaration ? number : declared;
        if (declared && !statement->attribute && count_words(line, statement->argument) > 0)
            return number;
        if (line.size && strchr(";{}", line.at[line.size - 1]) && !is_attribute)
            best = 0;
    }
    return statement->attribute ? 0 : declared;
}
