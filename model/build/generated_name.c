#include "model/build/generated_name.h"

#include "model/build/name.h"

/* Takes the next part off a dotted name. The dot that begins .ctor is part of it. */
static struct bytes take_part(struct bytes *name)
{
    size_t depth = 0;
    size_t end = 0;
    for (; end < name->size && (depth || end == 0 || name->at[end] != '.'); end++)
        depth += (size_t)(name->at[end] == '<' || name->at[end] == '(') -
                 (depth && (name->at[end] == '>' || name->at[end] == ')'));
    struct bytes part = bytes_take(*name, end);
    *name = bytes_skip(*name, end + 1);
    return part;
}

struct generated {
    struct bytes from; /* the name in its brackets, which may be generated too */
    char letter; /* b for a lambda, g for a local function, d for a state machine, $ for Main */
    struct bytes rest;
};

static struct generated split(struct bytes part)
{
    size_t depth = 0;
    size_t end = 0;
    while (end < part.size &&
           (depth += (size_t)(part.at[end] == '<') - (depth && part.at[end] == '>')) > 0)
        end++;
    char letter = bytes_peek(part, end + 1);
    if (bytes_peek(part, 0) != '<' || end < 2 || !letter || !strchr("bgd$", letter))
        return (struct generated){0};
    return (struct generated){.from = bytes_skip(bytes_take(part, end), 1),
                              .letter = letter,
                              .rest = bytes_skip(part, end + 2)};
}

static void write_method(struct bytes qualifiers, struct bytes part, struct text *text)
{
    struct generated generated = split(part);
    if (generated.letter == 'b')
        text_add_string(text, "lambda in ");
    else if (generated.letter == 'g')
        text_format(text, "%.*s in ",
                    BYTES_PRINT(bytes_before(bytes_skip(generated.rest, strlen("__")), '|')));
    while (generated.letter) {
        part = generated.from;
        generated = split(part);
    }
    text_add(text, qualifiers);
    text_add(text, part);
}

/* A state machine among generic arguments is called by its method. */
static void write_with_arguments(struct bytes part, struct text *text)
{
    for (size_t at = 0; at < part.size; at++) {
        struct generated generated = at && strchr("< ", part.at[at - 1])
                                         ? split(bytes_skip(part, at))
                                         : (struct generated){0};
        if (generated.letter != 'd') {
            text_add_char(text, part.at[at]);
            continue;
        }
        write_method(BYTES(""), generated.from, text);
        bytes_strip_prefix(&generated.rest, "__");
        at = part.size - generated.rest.size + bytes_digits(generated.rest) - 1;
    }
}

void generated_name_write(struct bytes name, const char *machine_word, struct text *text)
{
    struct text qualifiers = {0};
    for (struct bytes rest = name; rest.size;) {
        struct bytes part = take_part(&rest);
        struct generated generated = split(part);
        bool is_closure = bytes_has_prefix(part, "<>c");
        if (generated.letter && generated.letter != '$') {
            write_method(text_bytes(&qualifiers), generated.letter == 'd' ? generated.from : part,
                         text);
            /* One instantiation is told from another by its arguments. */
            struct bytes head = name_without_parameters(generated.rest);
            write_with_arguments(bytes_skip(head, bytes_index(head, '<')), text);
            if (generated.letter == 'd')
                text_format(text, " (%s)", machine_word);
            if (rest.size && !bytes_has_prefix(rest, "MoveNext"))
                text_format(text, ".%.*s", BYTES_PRINT(rest));
            qualifiers.size = 0;
            break;
        }
        if (is_closure && split(rest).letter)
            continue;
        if (is_closure && bytes_strip_prefix(&part, "<>c__DisplayClass")) {
            text_add_string(&qualifiers, "closure ");
        } else if (is_closure && bytes_strip_prefix(&part, "<>c")) {
            text_add_string(&qualifiers, bytes_strip_prefix(&part, "__") ? "lambdas " : "lambdas");
        } else if (generated.letter) {
            text_add(&qualifiers, generated.from);
            part = generated.rest;
        }
        write_with_arguments(part, &qualifiers);
        text_add_string(&qualifiers, rest.size ? "." : "");
    }
    text_add(text, text_bytes(&qualifiers));
    text_free(&qualifiers);
}

entity_id generated_name_machine(const struct build *build, entity_id entity)
{
    for (; entity != NO_ENTITY; entity = build_entity(build, entity)->parent) {
        const struct entity *found = build_entity(build, entity);
        if (found->kind == KIND_TYPE && !(found->flags & (ENTITY_INSTANCE | ENTITY_DERIVED)))
            return split(entity_text(found)).letter == 'd' ? entity : NO_ENTITY;
    }
    return NO_ENTITY;
}

struct map generated_name_find_iterators(const struct build *build)
{
    struct map iterators = {0};
    for (entity_id id = 0; build && id < build->entities.count; id++) {
        const struct entity *member = build_entity(build, id);
        if (member->kind == KIND_METHOD && member->parent != NO_ENTITY &&
            (bytes_has_prefix(entity_text(member), "System.Collections") ||
             bytes_has_prefix(entity_text(member), "System.IDisposable")) &&
            split(entity_text(build_entity(build, member->parent))).letter == 'd')
            map_add(&iterators, hash_join(0, member->parent), 0);
    }
    return iterators;
}
