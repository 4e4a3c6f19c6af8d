#include "loaders/executable/metadata_names.h"

#include "loaders/dotnet/types.h"
#include "loaders/executable/native_format.h"
#include "model/build/name.h"

/* Records that refer to one another in a ring, or many times over, are cut short at these. */
enum { MOST_DEPTH = LIMIT_OWNER_DEPTH / 4, LONGEST_NAME = 1 << 11 };

void metadata_names_free(struct metadata_names *names)
{
    map_free(&names->types);
    map_free(&names->signatures);
    free(names->spelled.at);
    arena_free(&names->arena);
    text_free(&names->text);
}

static struct bytes string_of(const struct metadata_names *names, uint32_t offset)
{
    return bytes_take(record_string(&names->format, offset), LONGEST_NAME);
}

/* A namespace has one word and its parent, and the outermost has an assembly. This writes the
 * words, and returns that assembly. */
static entity_id write_namespace(struct metadata_names *names, struct handle handle, unsigned depth,
                                 struct text *text)
{
    struct cursor record = cursor_at(names->format.blob, handle.offset);
    struct handle parent = record_read_handle(&names->format, &record);
    struct bytes name = string_of(names, native_read_number(&record));
    if (handle.kind == RECORD_SCOPE || handle.kind == RECORD_SCOPE_REFERENCE)
        return name.size ? build_assembly(names->build, NO_ENTITY, name, 0) : NO_ENTITY;
    if ((handle.kind != RECORD_NAMESPACE && handle.kind != RECORD_NAMESPACE_REFERENCE) ||
        depth > MOST_DEPTH)
        return NO_ENTITY;
    entity_id assembly = write_namespace(names, parent, depth + 1, text);
    text_add_string(text, text->size ? "." : "");
    text_add(text, name);
    return assembly;
}

static entity_id namespace_entity(struct metadata_names *names, struct handle handle)
{
    struct text name = {0};
    entity_id entity = write_namespace(names, handle, 0, &name);
    if (entity != NO_ENTITY && name.size)
        entity =
            build_intern(names->build, entity_named(entity, KIND_NAMESPACE, text_bytes(&name)));
    text_free(&name);
    return entity;
}

struct type_record {
    struct handle parent; /* a namespace, or the type that it is nested in */
    uint32_t name;
};

static struct type_record read_type(const struct record_format *format, struct handle type)
{
    struct cursor record = cursor_at(format->blob, type.offset);
    struct type_record read = {.parent = record_read_handle(format, &record)};
    if (type.kind == RECORD_TYPE) {
        /* That was its flags, and its base follows. */
        native_read_number(&record);
        read.parent = (struct handle){native_read_number(&record), RECORD_NAMESPACE};
    }
    read.name = native_read_number(&record);
    if (type.kind == RECORD_TYPE) {
        /* Its size and packing come before the type that it is nested in. */
        native_read_number(&record);
        native_read_number(&record);
        struct handle outer = {native_read_number(&record), RECORD_TYPE};
        read.parent = outer.offset ? outer : read.parent;
    }
    return read;
}

/* The entity of a type or namespace. */
static entity_id find_entity(struct metadata_names *names, struct handle handle, unsigned depth)
{
    uint64_t key = hash_join(handle.kind, handle.offset);
    entity_id entity = (entity_id)map_get(&names->types, key);
    if (entity != NO_ENTITY || depth > MOST_DEPTH)
        return entity;
    struct type_record type = read_type(&names->format, handle);
    if (handle.kind == RECORD_SPECIFICATION || handle.kind == RECORD_INSTANTIATION) {
        entity = find_entity(names, type.parent, depth + 1);
    } else if (handle.kind == RECORD_TYPE || handle.kind == RECORD_TYPE_REFERENCE) {
        entity = find_entity(names, type.parent, depth + 1);
        if (entity != NO_ENTITY)
            entity = types_intern(names->build, entity, string_of(names, type.name));
    } else {
        entity = namespace_entity(names, handle);
    }
    if (entity != NO_ENTITY)
        map_add(&names->types, key, entity);
    return entity;
}

entity_id metadata_names_type(struct metadata_names *names, struct handle type)
{
    entity_id entity = find_entity(names, type, 0);
    return entity != NO_ENTITY && build_entity(names->build, entity)->kind == KIND_TYPE ? entity
                                                                                        : NO_ENTITY;
}

static void write_named(struct metadata_names *names, struct handle handle)
{
    entity_id id = metadata_names_type(names, handle);
    if (id == NO_ENTITY) {
        text_add_char(&names->text, '?');
        return;
    }
    const struct entity *type = build_entity(names->build, id);
    struct bytes name = name_without_arguments(entity_text(type));
    bool is_in_system = bytes_is(entity_text(build_entity(names->build, type->parent)), "System");
    for (size_t i = 0; is_in_system && i < PRIMITIVES; i++)
        if (primitives[i].name && bytes_is(name, primitives[i].name))
            name = bytes_of(primitives[i].keyword);
    text_add(&names->text, name_as_declared(name));
}

static void write_type(struct metadata_names *names, struct handle handle, unsigned depth);

static void write_list(struct metadata_names *names, struct cursor *record, const char *brackets,
                       unsigned depth)
{
    text_add_char(&names->text, brackets[0]);
    uint32_t count = native_read_number(record);
    for (uint32_t i = 0; i < count && !record->failed && names->text.size < LONGEST_NAME; i++) {
        text_add_string(&names->text, i ? ", " : "");
        write_type(names, record_read_handle(&names->format, record), depth + 1);
    }
    text_add_char(&names->text, brackets[1]);
}

/* Writes a type as the parameters of an mstat's methods have it. */
static void write_type(struct metadata_names *names, struct handle handle, unsigned depth)
{
    struct text *text = &names->text;
    struct cursor record = cursor_at(names->format.blob, handle.offset);
    if (depth > MOST_DEPTH || handle.kind == RECORD_TYPE || handle.kind == RECORD_TYPE_REFERENCE) {
        write_named(names, handle);
    } else if (handle.kind == RECORD_TYPE_VARIABLE || handle.kind == RECORD_METHOD_VARIABLE) {
        uint32_t number = native_read_number(&record);
        text_add_char(text, handle.kind == RECORD_TYPE_VARIABLE ? 'T' : 'U');
        if (number)
            text_add_number(text, (int64_t)number + 1);
    } else if (handle.kind == RECORD_FUNCTION_POINTER) {
        text_add_string(text, "delegate*");
    } else {
        if (handle.kind == RECORD_MODIFIED) {
            cursor_u8(&record);
            native_read_number(&record);
        }
        text_add_string(text, handle.kind == RECORD_BY_REFERENCE ? "ref " : "");
        write_type(names, record_read_handle(&names->format, &record), depth + 1);
        if (handle.kind == RECORD_INSTANTIATION)
            write_list(names, &record, "<>", depth);
        text_add_string(text, handle.kind == RECORD_POINTER  ? "*"
                              : handle.kind == RECORD_VECTOR ? "[]"
                              : handle.kind == RECORD_ARRAY  ? "[,]"
                                                             : "");
    }
}

/* A signature has a calling convention, the number of generic parameters, a result and parameters.
 */
static struct bytes spell_signature(struct metadata_names *names, uint32_t offset)
{
    enum { MOST_ARITY = 64 };
    uint32_t index = map_add(&names->signatures, hash_join(0, offset), names->spelled.count);
    if (index < names->spelled.count)
        return names->spelled.at[index];
    struct cursor record = cursor_at(names->format.blob, offset);
    native_read_number(&record);
    uint32_t arity = native_read_number(&record);
    native_read_number(&record);
    names->text.size = 0;
    types_write_arity(arity < MOST_ARITY ? arity : MOST_ARITY, &names->text);
    write_list(names, &record, "()", 0);
    VECTOR_PUSH(names->spelled, arena_copy(&names->arena, text_bytes(&names->text)));
    return VECTOR_LAST(names->spelled);
}

entity_id metadata_names_method(struct metadata_names *names, entity_id type, uint32_t name,
                                uint32_t signature)
{
    if (type == NO_ENTITY)
        return NO_ENTITY;
    struct bytes parameters = spell_signature(names, signature);
    names->text.size = 0;
    text_add(&names->text, string_of(names, name));
    text_add(&names->text, parameters);
    struct entity method = entity_named(type, KIND_METHOD, text_bytes(&names->text));
    method.flags = bytes_peek(parameters, 0) == '<' ? ENTITY_GENERIC : 0;
    return build_intern(names->build, method);
}

entity_id metadata_names_definition(struct metadata_names *names, entity_id type, uint32_t method)
{
    /* Two sets of flags come first. */
    struct cursor record = cursor_at(names->format.blob, method);
    native_read_number(&record);
    native_read_number(&record);
    uint32_t name = native_read_number(&record);
    uint32_t signature = native_read_number(&record);
    return record.failed ? NO_ENTITY : metadata_names_method(names, type, name, signature);
}
