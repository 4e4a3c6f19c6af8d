#include "loaders/dotnet/spelling.h"

#include "model/build/name.h"

struct spelling spelling_start(const struct types *types, struct text *text)
{
    enum { SUBSTITUTION_ROOM = 1 << 15 };
    return (struct spelling){.types = types, .text = text, .limit = text->size + SUBSTITUTION_ROOM};
}

struct generics generics_of_type(const struct types *types, token type)
{
    if (token_table(type) != TYPE_SPEC)
        return (struct generics){0};
    struct cursor signature = metadata_blob(types->metadata, type, TYPE_SPEC_SIGNATURE);
    struct element element = signature_read_element(types, &signature);
    return (struct generics){.count = element.form == ELEMENT_INSTANCE ? element.children : 0,
                             .arguments = signature};
}

struct generics generics_of_method(const struct metadata *metadata, token method)
{
    struct cursor arguments = metadata_blob(metadata, method, METHOD_SPEC_ARGUMENTS);
    cursor_u8(&arguments);
    uint32_t count = cursor_compressed(&arguments);
    return (struct generics){count, arguments, 0};
}

static enum spelling_style inner_style(enum spelling_style style)
{
    return style == SPELL_NO_NAMESPACE ? SPELL_QUALIFIED : style;
}

static void skip_types(const struct spelling *spelling, struct cursor *cursor, uint32_t count)
{
    struct digest ignored = {0};
    signature_digest(spelling->types, cursor, count, &ignored);
}

void spell_list(const struct spelling *spelling, struct cursor *cursor, uint32_t count,
                const char *brackets, enum spelling_style style)
{
    text_add_char(spelling->text, brackets[0]);
    for (uint32_t i = 0; i < count && !cursor->failed; i++) {
        if (i > 0)
            text_add(spelling->text, style == SPELL_TRIMMER ? BYTES(",") : BYTES(", "));
        spell_type(spelling, cursor, inner_style(style));
    }
    text_add_char(spelling->text, brackets[1]);
}

/* A nested type lists its outer types' arguments too; C# gives each its own. `left` counts those
 * still in the cursor. */
static void spell_nested(const struct spelling *spelling, const struct named_type *type,
                         struct cursor *arguments, uint32_t *left, bool innermost,
                         enum spelling_style style)
{
    struct text *text = spelling->text;
    if (type->outer && (style != SPELL_BARE || *left > type->arity)) {
        spell_nested(spelling, type->outer, arguments, left, false, style);
        text_add_char(text, style == SPELL_TRIMMER ? '/' : '.');
    } else if (type->space.size && (style == SPELL_QUALIFIED || style == SPELL_TRIMMER)) {
        text_add(text, type->space);
        text_add_char(text, '.');
    }
    text_add(text, style == SPELL_TRIMMER
                       ? type->name
                       : name_as_declared(bytes_take(type->name, type->stem_size)));
    uint32_t own = style == SPELL_TRIMMER ? 0 : type->arity;
    uint32_t taken = innermost || own > *left ? *left : own;
    *left -= taken;
    if (taken)
        spell_list(spelling, arguments, taken, "<>", style);
    else
        types_write_arity(own, text);
}

void spell_named(const struct spelling *spelling, const struct named_type *type,
                 enum spelling_style style)
{
    uint32_t none = 0;
    if (type->primitive && style != SPELL_TRIMMER)
        text_add_string(spelling->text, primitives[type->primitive].keyword);
    else
        spell_nested(spelling, type, NULL, &none, true, style);
}

static void spell_parameter(const struct spelling *spelling, struct element element,
                            enum spelling_style style)
{
    bool of_type = element.form == ELEMENT_TYPE_PARAMETER;
    const struct generics *generics = of_type ? &spelling->of_type : &spelling->of_method;
    bool known = element.number < generics->count;
    /* Substitution is the one way that a name can outgrow its signatures. */
    if (known && cursor_more(&generics->arguments) && spelling->text->size < spelling->limit) {
        struct spelling plain = {.types = spelling->types, .text = spelling->text};
        struct cursor arguments = generics->arguments;
        skip_types(spelling, &arguments, element.number);
        spell_type(&plain, &arguments, style);
    } else if (known && generics->first_name && spelling->text->size < spelling->limit) {
        text_add(spelling->text,
                 metadata_string(spelling->types->metadata, generics->first_name + element.number,
                                 GENERIC_PARAM_NAME));
    } else {
        text_add_char(spelling->text, of_type ? 'T' : 'U');
        if (generics->count > 1 || element.number > 0)
            text_add_number(spelling->text, (int64_t)element.number + 1);
    }
}

static void spell_function(const struct spelling *spelling, struct cursor *cursor,
                           struct element element, enum spelling_style style)
{
    struct text *text = spelling->text;
    if (style == SPELL_TRIMMER) {
        text_add_string(text, "method ");
        spell_type(spelling, cursor, style);
        text_add_string(text, " *");
        spell_list(spelling, cursor, element.children - 1, "()", style);
        return;
    }
    struct cursor result = *cursor;
    skip_types(spelling, cursor, 1);
    text_add_string(text, element.convention & 0xf ? "delegate* unmanaged" : "delegate*");
    spell_list(spelling, cursor, element.children - 1, "<,", style);
    text->size -= element.children == 1;
    text_add_string(text, element.children == 1 ? "" : " ");
    spell_type(spelling, &result, inner_style(style));
    text_add_char(text, '>');
}

/* A pointer, reference, array or modifier. */
static void spell_wrapped(const struct spelling *spelling, struct cursor *cursor,
                          struct element element, enum spelling_style style)
{
    struct text *text = spelling->text;
    bool prefixed = element.form == ELEMENT_BYREF && style == SPELL_BARE;
    text_add_string(text, prefixed ? "ref " : "");
    spell_type(spelling, cursor, style);
    if (element.form == ELEMENT_POINTER || (element.form == ELEMENT_BYREF && !prefixed)) {
        text_add_char(text, element.form == ELEMENT_POINTER ? '*' : '&');
    } else if (element.form == ELEMENT_VECTOR) {
        text_add(text, BYTES("[]"));
    } else if (element.form == ELEMENT_ARRAY) {
        uint32_t rank = signature_read_rank(cursor);
        text_add_string(text, style == SPELL_TRIMMER ? "[0..." : rank == 1 ? "[*" : "[");
        text_repeat(text, style == SPELL_TRIMMER ? ",0..." : ",", rank - 1);
        text_add_char(text, ']');
    } else if (element.type && style == SPELL_TRIMMER) {
        text_add_string(text, element.form == ELEMENT_REQUIRED ? " modreq(" : " modopt(");
        spell_named(spelling, element.type, style);
        text_add_char(text, ')');
    }
}

void spell_type(const struct spelling *spelling, struct cursor *cursor, enum spelling_style style)
{
    struct element element = signature_read_element(spelling->types, cursor);
    if (element.form == ELEMENT_INSTANCE) {
        spell_nested(spelling, element.type, cursor, &element.children, true, style);
    } else if (element.form == ELEMENT_CLASS || element.form == ELEMENT_VALUE) {
        spell_named(spelling, element.type, style);
    } else if (element.form == ELEMENT_TYPE_PARAMETER || element.form == ELEMENT_METHOD_PARAMETER) {
        spell_parameter(spelling, element, style);
    } else if (element.form == ELEMENT_FUNCTION) {
        spell_function(spelling, cursor, element, style);
    } else if (element.children) {
        spell_wrapped(spelling, cursor, element, style);
    } else if (element.form) {
        text_add_string(spelling->text, style == SPELL_TRIMMER ? "System." : "");
        text_add_string(spelling->text, style == SPELL_TRIMMER ? primitives[element.form].name
                                                               : primitives[element.form].keyword);
    }
}

void spell_row(const struct spelling *spelling, token type, enum spelling_style style)
{
    const struct named_type *named = types_find(spelling->types, type);
    if (named) {
        spell_named(spelling, named, style);
    } else {
        struct cursor signature =
            metadata_blob(spelling->types->metadata, type, TYPE_SPEC_SIGNATURE);
        spell_type(spelling, &signature, style);
    }
}

void spell_method(const struct spelling *spelling, struct bytes name, struct cursor signature)
{
    struct element method = signature_read_method(&signature);
    struct spelling own = *spelling;
    text_add(own.text, name);
    if (cursor_more(&own.of_method.arguments)) {
        struct cursor arguments = own.of_method.arguments;
        spell_list(&own, &arguments, own.of_method.count, "<>", SPELL_QUALIFIED);
    } else {
        own.of_method.count = method.number;
        types_write_arity(method.number, own.text);
    }
    skip_types(&own, &signature, 1);
    spell_list(&own, &signature, method.children - 1, "()", SPELL_BARE);
}
