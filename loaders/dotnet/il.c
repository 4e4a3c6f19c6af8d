#include "loaders/dotnet/il.h"

#include "loaders/bytes/encoding.h"
#include "model/base/limits.h"

enum { SECOND_PAGE = 0xfe, USER_STRING = 0x70 };

/* Each name follows its operand: `.` for none, the size of a signed number, `u` and `w` for an
 * unsigned byte and word, `f` and `d` for real numbers, `b` and `B` for short and long branches,
 * `S` for a switch and `T` for a token. */
static const char *const first_page[] = {".nop",
                                         ".break",
                                         ".ldarg.0",
                                         ".ldarg.1",
                                         ".ldarg.2",
                                         ".ldarg.3",
                                         ".ldloc.0",
                                         ".ldloc.1",
                                         ".ldloc.2",
                                         ".ldloc.3",
                                         ".stloc.0",
                                         ".stloc.1",
                                         ".stloc.2",
                                         ".stloc.3",
                                         "uldarg.s",
                                         "uldarga.s",
                                         "ustarg.s",
                                         "uldloc.s",
                                         "uldloca.s",
                                         "ustloc.s",
                                         ".ldnull",
                                         ".ldc.i4.m1",
                                         ".ldc.i4.0",
                                         ".ldc.i4.1",
                                         ".ldc.i4.2",
                                         ".ldc.i4.3",
                                         ".ldc.i4.4",
                                         ".ldc.i4.5",
                                         ".ldc.i4.6",
                                         ".ldc.i4.7",
                                         ".ldc.i4.8",
                                         "1ldc.i4.s",
                                         "4ldc.i4",
                                         "8ldc.i8",
                                         "fldc.r4",
                                         "dldc.r8",
                                         [0x25] = ".dup",
                                         ".pop",
                                         "Tjmp",
                                         "Tcall",
                                         "Tcalli",
                                         ".ret",
                                         "bbr.s",
                                         "bbrfalse.s",
                                         "bbrtrue.s",
                                         "bbeq.s",
                                         "bbge.s",
                                         "bbgt.s",
                                         "bble.s",
                                         "bblt.s",
                                         "bbne.un.s",
                                         "bbge.un.s",
                                         "bbgt.un.s",
                                         "bble.un.s",
                                         "bblt.un.s",
                                         "Bbr",
                                         "Bbrfalse",
                                         "Bbrtrue",
                                         "Bbeq",
                                         "Bbge",
                                         "Bbgt",
                                         "Bble",
                                         "Bblt",
                                         "Bbne.un",
                                         "Bbge.un",
                                         "Bbgt.un",
                                         "Bble.un",
                                         "Bblt.un",
                                         "Sswitch",
                                         ".ldind.i1",
                                         ".ldind.u1",
                                         ".ldind.i2",
                                         ".ldind.u2",
                                         ".ldind.i4",
                                         ".ldind.u4",
                                         ".ldind.i8",
                                         ".ldind.i",
                                         ".ldind.r4",
                                         ".ldind.r8",
                                         ".ldind.ref",
                                         ".stind.ref",
                                         ".stind.i1",
                                         ".stind.i2",
                                         ".stind.i4",
                                         ".stind.i8",
                                         ".stind.r4",
                                         ".stind.r8",
                                         ".add",
                                         ".sub",
                                         ".mul",
                                         ".div",
                                         ".div.un",
                                         ".rem",
                                         ".rem.un",
                                         ".and",
                                         ".or",
                                         ".xor",
                                         ".shl",
                                         ".shr",
                                         ".shr.un",
                                         ".neg",
                                         ".not",
                                         ".conv.i1",
                                         ".conv.i2",
                                         ".conv.i4",
                                         ".conv.i8",
                                         ".conv.r4",
                                         ".conv.r8",
                                         ".conv.u4",
                                         ".conv.u8",
                                         "Tcallvirt",
                                         "Tcpobj",
                                         "Tldobj",
                                         "Tldstr",
                                         "Tnewobj",
                                         "Tcastclass",
                                         "Tisinst",
                                         ".conv.r.un",
                                         [0x79] = "Tunbox",
                                         ".throw",
                                         "Tldfld",
                                         "Tldflda",
                                         "Tstfld",
                                         "Tldsfld",
                                         "Tldsflda",
                                         "Tstsfld",
                                         "Tstobj",
                                         ".conv.ovf.i1.un",
                                         ".conv.ovf.i2.un",
                                         ".conv.ovf.i4.un",
                                         ".conv.ovf.i8.un",
                                         ".conv.ovf.u1.un",
                                         ".conv.ovf.u2.un",
                                         ".conv.ovf.u4.un",
                                         ".conv.ovf.u8.un",
                                         ".conv.ovf.i.un",
                                         ".conv.ovf.u.un",
                                         "Tbox",
                                         "Tnewarr",
                                         ".ldlen",
                                         "Tldelema",
                                         ".ldelem.i1",
                                         ".ldelem.u1",
                                         ".ldelem.i2",
                                         ".ldelem.u2",
                                         ".ldelem.i4",
                                         ".ldelem.u4",
                                         ".ldelem.i8",
                                         ".ldelem.i",
                                         ".ldelem.r4",
                                         ".ldelem.r8",
                                         ".ldelem.ref",
                                         ".stelem.i",
                                         ".stelem.i1",
                                         ".stelem.i2",
                                         ".stelem.i4",
                                         ".stelem.i8",
                                         ".stelem.r4",
                                         ".stelem.r8",
                                         ".stelem.ref",
                                         "Tldelem",
                                         "Tstelem",
                                         "Tunbox.any",
                                         [0xb3] = ".conv.ovf.i1",
                                         ".conv.ovf.u1",
                                         ".conv.ovf.i2",
                                         ".conv.ovf.u2",
                                         ".conv.ovf.i4",
                                         ".conv.ovf.u4",
                                         ".conv.ovf.i8",
                                         ".conv.ovf.u8",
                                         [0xc2] = "Trefanyval",
                                         ".ckfinite",
                                         [0xc6] = "Tmkrefany",
                                         [0xd0] = "Tldtoken",
                                         ".conv.u2",
                                         ".conv.u1",
                                         ".conv.i",
                                         ".conv.ovf.i",
                                         ".conv.ovf.u",
                                         ".add.ovf",
                                         ".add.ovf.un",
                                         ".mul.ovf",
                                         ".mul.ovf.un",
                                         ".sub.ovf",
                                         ".sub.ovf.un",
                                         ".endfinally",
                                         "Bleave",
                                         "bleave.s",
                                         ".stind.i",
                                         ".conv.u"};

static const char *const second_page[] = {".arglist", ".ceq",        ".cgt",          ".cgt.un",
                                          ".clt",     ".clt.un",     "Tldftn",        "Tldvirtftn",
                                          NULL,       "wldarg",      "wldarga",       "wstarg",
                                          "wldloc",   "wldloca",     "wstloc",        ".localloc",
                                          NULL,       ".endfilter",  "uunaligned.",   ".volatile.",
                                          ".tail.",   "Tinitobj",    "Tconstrained.", ".cpblk",
                                          ".initblk", "uno.",        ".rethrow",      NULL,
                                          "Tsizeof",  ".refanytype", ".readonly."};

/* By the letter that comes before an instruction's name. */
static const struct operand_form {
    uint8_t size;
    bool is_signed;
    enum il_operand kind;
} forms[128] = {
    ['1'] = {1, true, IL_NUMBER},  ['4'] = {4, true, IL_NUMBER},  ['8'] = {8, false, IL_NUMBER},
    ['u'] = {1, false, IL_NUMBER}, ['w'] = {2, false, IL_NUMBER}, ['f'] = {4, false, IL_SINGLE},
    ['d'] = {8, false, IL_DOUBLE}, ['b'] = {1, true, IL_BRANCH},  ['B'] = {4, true, IL_BRANCH},
    ['S'] = {4, false, IL_SWITCH}, ['T'] = {4, false, IL_TOKEN},
};

static int64_t read_operand(struct cursor *cursor, struct operand_form form)
{
    if (form.size == sizeof(uint32_t))
        return form.is_signed ? (int64_t)(int32_t)cursor_u32(cursor) : cursor_u32(cursor);
    return form.is_signed ? (int8_t)cursor_u8(cursor) : (int64_t)cursor_number(cursor, form.size);
}

struct il_instruction il_read(struct bytes code, uint32_t offset)
{
    struct cursor cursor = cursor_at(code, offset);
    uint8_t first = cursor_u8(&cursor);
    uint8_t second = first == SECOND_PAGE ? cursor_u8(&cursor) : UINT8_MAX;
    const char *entry = first < COUNT_OF(first_page)     ? first_page[first]
                        : second < COUNT_OF(second_page) ? second_page[second]
                                                         : NULL;
    struct il_instruction instruction = {.offset = offset, .size = 1};
    struct operand_form form = forms[entry ? (uint8_t)*entry : 0];
    int64_t operand = form.size ? read_operand(&cursor, form) : 0;
    cursor_take(&cursor, form.kind == IL_SWITCH ? (uint64_t)operand * sizeof(uint32_t) : 0);
    if (!entry || cursor.failed)
        return instruction;
    instruction.name = entry + 1;
    instruction.size = (uint32_t)(code.size - cursor.rest.size - offset);
    instruction.kind = form.kind;
    instruction.operand = operand + (form.kind == IL_BRANCH ? offset + instruction.size : 0);
    return instruction;
}

/* Most instructions are passed over by their size alone. */
bool il_next_token(struct bytes code, struct il_instruction *instruction)
{
    for (uint32_t offset = instruction->offset + instruction->size; offset < code.size;) {
        uint8_t first = (uint8_t)code.at[offset];
        const char *entry = first < COUNT_OF(first_page) ? first_page[first] : NULL;
        if (entry && forms[(uint8_t)*entry].kind < IL_SWITCH) {
            offset += 1U + forms[(uint8_t)*entry].size;
            continue;
        }
        *instruction = il_read(code, offset);
        if (instruction->kind == IL_TOKEN)
            return true;
        offset += instruction->size;
    }
    return false;
}

static bool can_spell(const struct types *types, struct cursor signature, uint32_t count)
{
    struct digest digest = {0};
    if (count)
        signature_digest(types, &signature, count, &digest);
    else
        signature_digest_method(types, &signature, &digest);
    return !signature.failed && digest.spelled_size < LIMIT_NAME_SIZE;
}

/* Also gives the spelling the type's arguments, for the signature of a member that follows. */
static bool write_type(struct spelling *spelling, token type, enum spelling_style style)
{
    const struct types *types = spelling->types;
    bool is_sound =
        token_table(type) == TYPE_SPEC
            ? can_spell(types, metadata_blob(types->metadata, type, TYPE_SPEC_SIGNATURE), 1)
            : types_find(types, type) != NULL;
    if (!is_sound)
        return false;
    spell_row(spelling, type, style);
    spelling->of_type = generics_of_type(types, type);
    return true;
}

static bool write_member(struct spelling *spelling, token member, enum spelling_style style)
{
    const struct metadata *metadata = spelling->types->metadata;
    enum table_number table = token_table(member);
    token owner = table == MEMBER_REF
                      ? metadata_link(metadata, member, MEMBER_REF_PARENT)
                      : metadata_list_owner(metadata, member, TYPE_DEF,
                                            table == FIELD ? TYPE_DEF_FIELDS : TYPE_DEF_METHODS);
    unsigned column = table == METHOD_DEF ? METHOD_NAME
                      : table == FIELD    ? FIELD_NAME
                                          : MEMBER_REF_NAME;
    struct cursor signature = metadata_blob(metadata, member, column + 1);
    bool is_field = bytes_peek(signature.rest, 0) == FIELD_MARK;
    if (!metadata_has(metadata, member) ||
        (!is_field && !can_spell(spelling->types, signature, 0)) ||
        !write_type(spelling, owner, style))
        return false;
    text_add_char(spelling->text, '.');
    if (is_field)
        text_add(spelling->text, metadata_string(metadata, member, column));
    else
        spell_method(spelling, metadata_string(metadata, member, column), signature);
    return true;
}

static bool write_instance(struct spelling *spelling, token instance, enum spelling_style style)
{
    const struct metadata *metadata = spelling->types->metadata;
    spelling->of_method = generics_of_method(metadata, instance);
    token method = metadata_link(metadata, instance, METHOD_SPEC_METHOD);
    return method && spelling->of_method.count &&
           can_spell(spelling->types, spelling->of_method.arguments, spelling->of_method.count) &&
           write_member(spelling, method, style);
}

/* Writes a string literal in quotes, up to any fault in its UTF-16. The heap's entry ends with a
 * flag byte, which is not text. */
static bool write_string(const struct metadata *metadata, token string, struct text *text)
{
    struct cursor entry = metadata_entry(metadata->heaps[HEAP_USER_STRINGS], token_row(string));
    struct bytes value = bytes_take(entry.rest, entry.rest.size / 2 * 2);
    struct arena arena = {0};
    struct error ignored;
    encoding_from_utf16(&value, LOW_BYTE_FIRST, &arena, &ignored);
    text_add_char(text, '"');
    text_add(text, value);
    text_add_char(text, '"');
    arena_free(&arena);
    return !entry.failed;
}

void il_write_token(const struct types *types, token named, enum spelling_style style,
                    struct text *text)
{
    struct spelling spelling = spelling_start(types, text);
    size_t start = text->size;
    unsigned table = named >> 24;
    bool is_written = table == USER_STRING   ? write_string(types->metadata, named, text)
                      : table == METHOD_SPEC ? write_instance(&spelling, named, style)
                      : table == METHOD_DEF || table == FIELD || table == MEMBER_REF
                          ? write_member(&spelling, named, style)
                          : write_type(&spelling, named, style);
    if (!is_written) {
        text->size = start;
        text_format(text, "0x%08x", named);
    }
}
