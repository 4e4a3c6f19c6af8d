#include "model/build/name.h"

static bool is_member(const struct entity *entity)
{
    return entity->kind == KIND_TYPE || entity->kind == KIND_METHOD || entity->kind == KIND_FIELD ||
           entity->kind == KIND_FROZEN;
}

static bool names_own_type(const struct entity *entity)
{
    return entity->flags & (ENTITY_INSTANCE | ENTITY_DERIVED);
}

/* What stands between the names of `outer` and `inner`, or NULL if `inner`'s name stands alone. */
static const char *joint(const struct entity *outer, const struct entity *inner,
                         enum name_form form)
{
    if (outer->flags & ENTITY_FOLDER)
        return "/";
    if (outer->kind == KIND_NAMESPACE && form == NAME_SHORT && is_member(inner))
        return NULL;
    if ((outer->kind == KIND_NAMESPACE || outer->kind == KIND_TYPE) && is_member(inner))
        return ".";
    return outer->kind == KIND_NAMESPACE ? "::" : NULL;
}

struct bytes name_open_list(struct bytes name)
{
    struct bytes list = bytes_skip(name, name_without_arguments(name).size);
    return list.size >= 2 && (list.at[1] == ',' || list.at[1] == '>') ? list
                                                                      : bytes_skip(name, name.size);
}

struct bytes name_as_declared(struct bytes type)
{
    enum { MARK_AND_HASH = 65 };
    struct bytes rest =
        bytes_skip(type, bytes_peek(type, 0) == '<' ? bytes_index(type, '>') + 1 : type.size);
    if (bytes_hex_digits(rest) != MARK_AND_HASH)
        return type;
    rest = bytes_skip(rest, MARK_AND_HASH);
    return bytes_strip_prefix(&rest, "__") && rest.size ? rest : type;
}

static void write_own(const struct build *build, const struct entity *entity, struct text *text)
{
    if (entity->token)
        build->speller.write(build->speller.context, entity, text);
    else
        text_add(text, entity->kind == KIND_TYPE ? name_as_declared(entity_text(entity))
                                                 : entity_text(entity));
}

/* The entity whose name precedes this one's. */
static entity_id qualifier(const struct build *build, const struct entity *entity)
{
    entity_id outer = entity->flags & ENTITY_UNQUALIFIED ? NO_ENTITY : entity->parent;
    if (!names_own_type(entity))
        return outer;
    while (outer != NO_ENTITY && is_member(build_entity(build, outer)))
        outer = build_entity(build, outer)->parent;
    return outer;
}

void name_write(const struct build *build, entity_id id, enum name_form form, struct text *text)
{
    const struct entity *entity = build_entity(build, id);
    entity_id outer = form == NAME_LABEL ? NO_ENTITY : qualifier(build, entity);
    const char *between =
        outer == NO_ENTITY ? NULL : joint(build_entity(build, outer), entity, form);
    if (between) {
        name_write(build, outer, form, text);
        text_add_string(text, between);
    }
    size_t start = text->size;
    write_own(build, entity, text);
    if (form != NAME_FULL && is_member(entity) && bytes_peek(text_since(text, start), 0) != '"')
        name_shorten(text, start);
}

void name_write_instance_type(const struct build *build, entity_id id, enum name_form form,
                              struct text *text)
{
    const struct entity *entity = build_entity(build, id);
    size_t start = text->size;
    name_write(build, id, form, text);
    if (entity->kind == KIND_TYPE)
        return;
    /* The type ends at the last dot outside brackets that the member's own name follows. */
    struct text member = {0};
    name_write(build, entity->parent, NAME_LABEL, &member);
    struct bytes stem = bytes_take(name_without_parameters(text_bytes(&member)), 1);
    stem.size = strcspn(text_string(&member) + stem.size, "<(") + stem.size;
    struct bytes name = name_without_parameters(text_since(text, start));
    size_t depth = 0;
    bool instantiated = false;
    for (size_t at = 0; at < name.size; at++) {
        depth += (size_t)(name.at[at] == '<') - (depth && name.at[at] == '>');
        instantiated |= depth > 0;
        if (instantiated && !depth && name.at[at] == '.' &&
            bytes_has_prefix_bytes(bytes_skip(name, at + 1), stem))
            text->size = start + at;
    }
    text_free(&member);
}

void name_shorten(struct text *text, size_t start)
{
    size_t depth = 0;
    size_t kept = start;
    size_t word = start; /* where the current argument began, while it is only a dotted name */
    bool plain = false;
    for (size_t at = start; at < text->size; at++) {
        char c = text->at[at];
        text->at[kept++] = c;
        if (c == '<' || c == ' ' || c == '(') {
            /* A generated name such as <.ctor>b__0 opens with a bracket, and has no arguments. */
            plain = c != '<' || (kept - 1 > word && text->at[kept - 2] != '.');
            depth += c == '<';
            word = kept;
        } else if (c == '>') {
            depth -= depth > 0;
            plain = false;
        } else if (c == '.' && depth && plain && kept - 1 > word) {
            kept = word;
        }
    }
    text->size = kept;
}

/* Leaves the commas of each argument list, as in Dictionary<,>. */
static void empty_arguments(struct text *text, size_t start)
{
    size_t depth = 0;
    size_t kept = start;
    for (size_t at = start; at < text->size; at++) {
        char c = text->at[at];
        bool opens =
            c == '<' &&
            (depth || (kept > start && text->at[kept - 1] != '.' && text->at[kept - 1] != '<'));
        depth -= depth && c == '>';
        if (depth == 0 || (depth == 1 && c == ','))
            text->at[kept++] = c;
        depth += opens;
    }
    text->size = kept;
}

/* The method that a generated name such as <Run>b__0 or <<Run>b__0>d came from. */
static struct bytes generated_from(struct bytes name)
{
    for (size_t at = 0; at + 1 < name.size; at++) {
        if (name.at[at] != '<' || name.at[at + 1] == '>' || (at && name.at[at - 1] != '.'))
            continue;
        struct bytes rest = bytes_skip(name, at);
        while (bytes_peek(rest, 1) == '<')
            rest = bytes_skip(rest, 1);
        if (bytes_has_prefix(rest, "<Main>$"))
            return BYTES("<Main>$");
        for (size_t end = 1; end + 1 < rest.size; end++)
            if (rest.at[end] == '>' && rest.at[end + 1] && strchr("bdg", rest.at[end + 1]))
                return bytes_skip(bytes_take(rest, end), 1);
    }
    return BYTES("");
}

void name_drop_arguments(struct text *text, size_t start)
{
    text->size = start + name_without_parameters(text_since(text, start)).size;
    empty_arguments(text, start);
}

void name_to_source(struct text *text, size_t start)
{
    name_drop_arguments(text, start);
    struct bytes name = text_since(text, start);
    size_t generated = bytes_find(name, BYTES(".<"));
    struct bytes method = generated_from(bytes_skip(name, generated));
    if (method.size) {
        memmove(text->at + start + generated + 1, method.at, method.size);
        text->size = start + generated + 1 + method.size;
    }
}

void name_drop_note(struct text *text, size_t start)
{
    text->size = start + bytes_find(text_since(text, start), BYTES(" {"));
}

void name_mangle(struct bytes name, struct text *text)
{
    for (size_t i = 0; i < name.size; i++) {
        bool continues_character = ((unsigned char)name.at[i] & 0xc0) == 0x80;
        if (!continues_character)
            text_add_char(text, (char)(is_alphanumeric(name.at[i]) ? name.at[i] : '_'));
    }
}
