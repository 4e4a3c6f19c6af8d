#include "model/build/name.h"

#include "model/build/name_tokens.h"

#include <limits.h>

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
    if (outer->kind == KIND_METHOD && inner->kind == KIND_FIELD)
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
    struct name_scanner scanner = {.rest = name};
    bool is_instantiated = false;
    EACH_TOKEN(token, scanner) {
        is_instantiated |= token.kind == TOKEN_OPEN;
        if (is_instantiated && token.kind == TOKEN_DOT && !token.depth &&
            bytes_has_prefix_bytes(scanner.rest, stem))
            text->size = start + name.size - scanner.rest.size - 1;
    }
    text_free(&member);
}

/* For a function that rewrites a name in place, and so can only drop tokens. */
static void keep_token(struct text *text, struct name_token token)
{
    memmove(text->at + text->size, token.text.at, token.text.size);
    text->size += token.text.size;
}

void name_shorten(struct text *text, size_t start)
{
    struct name_scanner scanner = {.rest = text_since(text, start)};
    if (!bytes_has(scanner.rest, '<'))
        return;
    text->size = start;
    unsigned outside = UINT_MAX; /* the depth of the outermost list of generic arguments */
    bool is_qualifier = false;   /* the argument has been only plain words and dots so far */
    size_t argument = start;
    EACH_TOKEN(token, scanner) {
        outside = token.depth > outside       ? outside
                  : name_token_is(token, '<') ? token.depth
                                              : UINT_MAX;
        bool is_generated = token.text.at[0] == '<';
        keep_token(text, token);
        if (token.kind == TOKEN_DOT && is_qualifier && token.depth > outside)
            text->size = argument;
        if (token.kind == TOKEN_OPEN || name_token_is(token, ' ')) {
            argument = text->size;
            is_qualifier = true;
        } else if (token.kind == TOKEN_CLOSE || is_generated) {
            is_qualifier = false;
        }
    }
}

void name_drop_arguments(struct text *text, size_t start)
{
    struct name_scanner scanner = {.rest = name_without_parameters(text_since(text, start))};
    text->size = start;
    unsigned outside = UINT_MAX; /* the depth of the list that is being dropped */
    EACH_TOKEN(token, scanner) {
        bool is_inside = token.depth > outside;
        outside = is_inside ? outside : name_token_is(token, '<') ? token.depth : UINT_MAX;
        if (!is_inside || (token.depth == outside + 1 && name_token_is(token, ',')))
            keep_token(text, token);
    }
}

void name_to_source(struct text *text, size_t start)
{
    name_drop_arguments(text, start);
    struct name_scanner scanner = {.rest = text_since(text, start)};
    char *generated =
        NULL; /* where the compiler's words begin, as <>c does in Work.<>c.<Run>b__0 */
    name_next_token(&scanner);
    EACH_TOKEN(token, scanner) {
        if (token.kind != TOKEN_WORD || token.text.at[0] != '<')
            continue;
        generated = generated ? generated : (char *)token.text.at;
        if (name_split_generated(token.text).letter) {
            text->size = (size_t)(generated - text->at);
            keep_token(text, (struct name_token){.text = name_generated_from(token.text)});
            return;
        }
    }
}

void name_mangle(struct bytes name, struct text *text)
{
    for (size_t i = 0; i < name.size; i++) {
        bool continues_character = ((unsigned char)name.at[i] & 0xc0) == 0x80;
        if (!continues_character)
            text_add_char(text, (char)(is_alphanumeric(name.at[i]) ? name.at[i] : '_'));
    }
}
