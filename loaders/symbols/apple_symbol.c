#include "loaders/symbols/apple_symbol.h"

#define TRAMPOLINE "native_to_managed_trampoline_"

const char *const objc_symbols[] = {"-[*", "+[*", "OBJC_*", "_OBJC_*", NULL};
const char *const registrar_symbols[] = {"native_to_managed_trampoline_*", "__xamarin_*",
                                         "xamarin_create_classes*", NULL};
const char *const apple_sdk_symbols[] = {"xamarin_*", NULL};

static bool fits(struct bytes symbol, const char *const *patterns)
{
    return bytes_match_any(symbol, patterns) ||
           (bytes_strip_prefix(&symbol, "_") && bytes_match_any(symbol, patterns));
}

/* A block in a method is named like __24-[Cat speak]_block_invoke. */
static struct bytes class_of_method(struct bytes symbol)
{
    while (bytes_strip_prefix(&symbol, "_"))
        continue;
    symbol = bytes_skip(symbol, bytes_digits(symbol));
    if (!bytes_strip_prefix(&symbol, "-[") && !bytes_strip_prefix(&symbol, "+["))
        return BYTES("");
    return bytes_before(bytes_before(symbol, ' '), '(');
}

/* Either OBJC_CLASS_$_Cat, with the kind of table before the mark, or _OBJC_$_PROP_LIST_Cat. An
 * instance variable's name follows a dot, and a category's another mark. */
static struct bytes class_of_table(struct bytes symbol)
{
    /* Of two that begin alike, the longer is first. */
    static const char *const kinds[] = {"INSTANCE_METHODS_",
                                        "CLASS_METHODS_",
                                        "INSTANCE_VARIABLES_",
                                        "PROP_LIST_",
                                        "CLASS_PROP_LIST_",
                                        "PROTOCOL_INSTANCE_METHODS_OPT_",
                                        "PROTOCOL_INSTANCE_METHODS_",
                                        "PROTOCOL_CLASS_METHODS_OPT_",
                                        "PROTOCOL_CLASS_METHODS_",
                                        "PROTOCOL_METHOD_TYPES_",
                                        "PROTOCOL_REFS_",
                                        "CATEGORY_INSTANCE_METHODS_",
                                        "CATEGORY_CLASS_METHODS_",
                                        "CATEGORY_"};
    const struct bytes mark = BYTES("_$_");
    while (bytes_strip_prefix(&symbol, "_"))
        continue;
    if (!bytes_has_prefix(symbol, "OBJC_"))
        return BYTES("");
    bool has_kind_after = bytes_has_prefix(symbol, "OBJC_$_");
    symbol = bytes_skip(symbol, bytes_find(symbol, mark) + mark.size);
    for (size_t i = 0; has_kind_after && i < COUNT_OF(kinds); i++)
        if (bytes_strip_prefix(&symbol, kinds[i]))
            break;
    return bytes_before(bytes_before(bytes_take(symbol, bytes_find(symbol, mark)), '.'), '(');
}

struct bytes apple_symbol_class(struct bytes symbol)
{
    struct bytes name = class_of_method(symbol);
    return name.size ? name : class_of_table(symbol);
}

const char *apple_symbol_heading(struct bytes symbol)
{
    return fits(symbol, objc_symbols) || class_of_method(symbol).size ? OBJC_HEADING
           : fits(symbol, registrar_symbols)                          ? REGISTRAR_HEADING
           : fits(symbol, apple_sdk_symbols)                          ? APPLE_SDK_HEADING
                                                                      : NULL;
}

struct identity apple_symbol_identity(struct bytes symbol)
{
    struct bytes rest = symbol;
    if (!bytes_strip_prefix(&rest, TRAMPOLINE))
        return identity_of_text(symbol);
    struct identity signature = identity_of_text(bytes_skip(rest, bytes_digits(rest)));
    return identity_refine(identity_with(signature, hash_bytes(BYTES(TRAMPOLINE))),
                           hash_bytes(rest));
}
