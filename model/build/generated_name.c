#include "model/build/generated_name.h"

#include "model/build/name.h"
#include "model/build/name_tokens.h"

static void write_method(struct bytes qualifiers, struct bytes part, struct text *text)
{
    struct generated_word generated = name_split_generated(part);
    if (generated.letter == 'b')
        text_add_string(text, "lambda in ");
    else if (generated.letter == 'g')
        text_format(text, "%.*s in ",
                    BYTES_PRINT(bytes_before(bytes_skip(generated.rest, strlen("__")), '|')));
    part = name_generated_from(part);
    text_add(text, qualifiers);
    text_add(text, name_split_generated(part).letter ? name_split_generated(part).from : part);
}

/* A state machine among generic arguments is called by its method. */
static void write_with_arguments(struct bytes part, struct text *text)
{
    /* Arguments may come without the word that they follow. */
    struct name_scanner scanner = {.rest = part, .follows_word = true};
    EACH_TOKEN(token, scanner) {
        struct generated_word generated = name_split_generated(token.text);
        if (token.depth && generated.letter == 'd')
            write_method(BYTES(""), generated.from, text);
        else
            text_add(text, token.text);
    }
}

void generated_name_write(struct bytes name, const char *machine_word, struct text *text)
{
    struct text qualifiers = {0};
    for (struct bytes rest = name; rest.size;) {
        struct bytes part = name_take_part(&rest, '.');
        struct generated_word generated = name_split_generated(part);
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
        if (is_closure && name_split_generated(rest).letter)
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
            return name_split_generated(entity_text(found)).letter == 'd' ? entity : NO_ENTITY;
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
            name_split_generated(entity_text(build_entity(build, member->parent))).letter == 'd')
            map_add(&iterators, hash_join(0, member->parent), 0);
    }
    return iterators;
}
