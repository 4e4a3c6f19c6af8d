#include "loaders/symbols/managed_name.h"

#include "loaders/dotnet/types.h"

void managed_name_free(struct managed_name *name)
{
    struct text *texts[] = {&name->assembly,        &name->space,  &name->types,
                            &name->type_arguments,  &name->suffix, &name->member,
                            &name->method_arguments};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    *name = (struct managed_name){0};
}

void managed_name_take(struct managed_name *name, const struct build *known, entity_id id)
{
    const struct entity *entity = build_entity(known, id);
    if (entity->kind != KIND_ASSEMBLY && entity->parent != NO_ENTITY)
        managed_name_take(name, known, entity->parent);
    struct text *piece = entity->kind == KIND_ASSEMBLY    ? &name->assembly
                         : entity->kind == KIND_NAMESPACE ? &name->space
                         : entity->kind == KIND_TYPE      ? &name->types
                                                          : &name->member;
    text_add(piece, entity_text(entity));
    if (entity->kind == KIND_TYPE)
        text_add_char(piece, LIST_END);
}

void managed_name_primitive(struct managed_name *name, const char *type)
{
    text_add_string(&name->assembly, "System.Private.CoreLib");
    text_add_string(&name->space, "System");
    text_add_string(&name->types, type);
    text_add_char(&name->types, LIST_END);
    for (size_t i = 0; i < PRIMITIVES; i++)
        if (primitives[i].name && strcmp(primitives[i].name, type) == 0)
            name->keyword = primitives[i].keyword;
}

/* Where a label's empty list of arguments is, as in List<> or Find<,>(int). */
static struct bytes open_list(struct bytes label)
{
    return name_open_list(name_without_parameters(label));
}

/* Writes a label with arguments from the list in its brackets. The last label takes all the rest.
 */
static void write_filled(struct bytes label, struct bytes *arguments, bool last, struct text *text)
{
    struct bytes list = open_list(label);
    size_t head = (size_t)(list.at - label.at);
    size_t wanted = last ? SIZE_MAX : list.size ? list.size - 1 : 0;
    if (arguments->size == 0 || wanted == 0) {
        text_add(text, label);
        return;
    }
    text_add(text, bytes_take(label, head));
    for (size_t i = 0; i < wanted && arguments->size; i++) {
        text_add_string(text, i ? ", " : "<");
        text_add(text, bytes_split(arguments, LIST_END));
    }
    text_add_char(text, '>');
    text_add(text, bytes_skip(label, head + list.size));
}

static void write_without_namespace(const struct managed_name *name, struct text *text)
{
    struct bytes arguments = text_bytes(&name->type_arguments);
    for (struct bytes types = text_bytes(&name->types); types.size;) {
        struct bytes label = name_as_declared(bytes_split(&types, LIST_END));
        write_filled(label, &arguments, types.size == 0, text);
        text_add_string(text, types.size ? "." : "");
    }
    text_add(text, text_bytes(&name->suffix));
    arguments = text_bytes(&name->method_arguments);
    if (name->member.size) {
        text_add_char(text, '.');
        write_filled(text_bytes(&name->member), &arguments, true, text);
    }
}

void managed_name_write(const struct managed_name *name, enum name_form form, struct text *text)
{
    if (form == NAME_FULL && name->space.size) {
        text_add(text, text_bytes(&name->space));
        text_add_char(text, '.');
    }
    size_t start = text->size;
    write_without_namespace(name, text);
    if (form != NAME_FULL)
        name_shorten(text, start);
}

void managed_name_write_argument(const struct managed_name *name, struct text *list)
{
    if (name->keyword) {
        text_add_string(list, name->keyword);
        text_add(list, text_bytes(&name->suffix));
    } else {
        managed_name_write(name, NAME_FULL, list);
    }
    text_add_char(list, LIST_END);
}

static entity_id define(struct build *build, entity_id parent, enum kind kind, struct bytes label)
{
    struct entity entity = entity_named(parent, kind, label);
    entity.flags = ENTITY_MANGLED | (open_list(label).size ? ENTITY_GENERIC : 0);
    return build_intern(build, entity);
}

static entity_id add_spelled(struct build *build, struct entity entity,
                             const struct managed_name *name)
{
    struct text text = {0};
    write_without_namespace(name, &text);
    entity.text = text.at;
    entity.text_size = (uint32_t)text.size;
    entity_id id = build_intern(build, entity);
    text_free(&text);
    return id;
}

entity_id managed_name_define(const struct managed_name *name, struct build *build,
                              entity_id assembly)
{
    entity_id entity = assembly;
    if (name->space.size)
        entity = define(build, entity, KIND_NAMESPACE, text_bytes(&name->space));
    for (struct bytes types = text_bytes(&name->types); types.size;)
        entity = define(build, entity, KIND_TYPE, bytes_split(&types, LIST_END));
    if (name->suffix.size) {
        struct managed_name type = *name;
        type.member.size = 0;
        struct entity derived = {.parent = entity, .kind = KIND_TYPE, .flags = ENTITY_DERIVED};
        derived.key = hash_join(hash_bytes(text_bytes(&name->suffix)),
                                hash_bytes(text_bytes(&name->type_arguments)));
        entity = add_spelled(build, derived, &type);
    }
    bool holds_data =
        bytes_has_prefix(text_bytes(&name->types), "<PrivateImplementationDetails>") &&
        bytes_hex_digits(bytes_skip(text_bytes(&name->member), 1)) > 32;
    return name->member.size ? define(build, entity, holds_data ? KIND_FIELD : KIND_METHOD,
                                      text_bytes(&name->member))
                             : entity;
}

entity_id managed_name_instantiate(const struct managed_name *name, struct build *build,
                                   entity_id definition)
{
    if ((name->type_arguments.size == 0 || name->suffix.size) && name->method_arguments.size == 0)
        return definition;
    struct entity instance = {.parent = definition,
                              .kind = name->member.size ? KIND_METHOD : KIND_TYPE,
                              .flags = ENTITY_INSTANCE | ENTITY_MANGLED};
    entity_identify(&instance,
                    identity_join(identity_of_name(text_bytes(&name->type_arguments)),
                                  identity_of_name(text_bytes(&name->method_arguments))));
    return add_spelled(build, instance, name);
}
