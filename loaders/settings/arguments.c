#include "loaders/settings/input_list.h"
#include "model/base/limits.h"
#include "model/build/settings.h"

static struct bytes unquoted(struct bytes text)
{
    text = bytes_trim(text);
    if (text.size > 1 && bytes_has_suffix(text, "\"") && bytes_strip_prefix(&text, "\""))
        text.size--;
    return text;
}

static bool is_version(struct bytes part)
{
    size_t major = bytes_digits(part);
    return major && bytes_peek(part, major) == '.' && is_digit(bytes_peek(part, major + 1));
}

struct reference_path {
    struct bytes assembly, package, version;
    struct bytes trimmed_for; /* the folder above linked/, if the trimmer wrote the file */
    bool is_built;
};

/* A package's files lie in ID/VERSION/lib/ or a folder like it, and a project's in bin/ or obj/. */
static struct reference_path split_reference(struct bytes path)
{
    static const char *const package_folders[] = {"lib", "runtimes", "ref", "framework",
                                                  "sdk", "tools",    NULL};
    struct bytes file = bytes_take_last_part(&path);
    struct reference_path parts = {.assembly = bytes_take(file, bytes_last_index(file, '.'))};
    struct bytes above = path;
    if (bytes_is(bytes_take_last_part(&above), "linked"))
        parts.trimmed_for = bytes_take_last_part(&above);
    for (struct bytes inner = BYTES(""); path.size && !parts.version.size;) {
        struct bytes part = bytes_take_last_part(&path);
        if (is_version(part) && bytes_match_any(inner, package_folders)) {
            parts.version = part;
            parts.package = bytes_take_last_part(&path);
        }
        parts.is_built |= bytes_is(part, "bin") || bytes_is(part, "obj");
        inner = part;
    }
    return parts;
}

static void read_reference(struct input_list list, struct bytes whole)
{
    struct reference_path parts = split_reference(whole);
    struct bytes assembly = parts.assembly;
    if (parts.version.size) {
        input_list_add_packaged(list, assembly, parts.package, parts.version);
    } else if (parts.is_built) {
        struct input_assembly *built = input_list_assembly(list, assembly);
        built->path = arena_copy(list.build->arena, whole);
        built->is_trimmed_copy = parts.trimmed_for.size;
        if (!built->is_trimmed_copy)
            built->origin = ORIGIN_PROJECT;
        else if (!list.inputs->trimmed_for.size)
            list.inputs->trimmed_for = arena_copy(list.build->arena, parts.trimmed_for);
    }
}

/* Whether an option only says where output goes, or what to warn of, or follows from a setting. */
static bool is_incidental(struct bytes name)
{
    static const char *const names[] = {"-o",
                                        "-g",
                                        "--gdwarf*",
                                        "--mstat",
                                        "--map",
                                        "*log",
                                        "--ildump",
                                        "--sourcelink",
                                        "--exportsfile",
                                        "--verbose",
                                        "--parallelism",
                                        "*warn",
                                        "--warn*",
                                        "--nowarn*",
                                        "*warnassembly",
                                        "--resilient",
                                        "--target*",
                                        "--initassembly",
                                        "--directpinvoke*",
                                        "--export-dynamic-symbol",
                                        "--generateunmanagedentrypoints",
                                        "--runtimeopt",
                                        "--satellite",
                                        "--win32resourcemodule",
                                        "--trim",
                                        "--mibc",
                                        "System.Diagnostics.StackTrace.IsSupported",
                                        NULL};
    return bytes_match_any(name, names);
}

/* NULL if an argument of this name and value says nothing of the setting. */
static const struct setting_argument *find_argument(const struct known_setting *setting,
                                                    struct bytes name, struct bytes value)
{
    for (const struct setting_argument *argument = setting->arguments;
         argument < setting->arguments + COUNT_OF(setting->arguments); argument++)
        if (argument->name && bytes_is(name, argument->name) &&
            (!argument->only || bytes_is(value, argument->only)))
            return argument;
    return NULL;
}

/* `known` is NULL for a setting that whybig does not know. The last of several has its way. */
static void set_value(struct input_list list, struct bytes name, const struct known_setting *known,
                      struct bytes value)
{
    uint32_t index = input_list_add(
        list, (struct build_input){.kind = INPUT_SETTING, .name = name, .known = known});
    if (index != UINT32_MAX)
        list.inputs->all.at[index].value =
            arena_copy(list.build->arena, value.size ? value : BYTES("set"));
}

static void add_setting(struct input_list list, struct bytes name, struct bytes value)
{
    if (is_incidental(name))
        return;
    if (bytes_is(name, "--methodbodyfolding"))
        value = value.size == 0 || bytes_is(value, "all") ? BYTES("true") : BYTES("false");
    bool is_known = false;
    for (const struct known_setting *setting = known_settings; setting->property; setting++) {
        const struct setting_argument *argument = find_argument(setting, name, value);
        if (!argument)
            continue;
        set_value(list, bytes_of(setting->property), setting,
                  argument->value ? bytes_of(argument->value) : value);
        is_known = true;
    }
    if (!is_known)
        set_value(list, name, NULL, value);
}

static const struct root_option {
    const char *name, *property;
    enum input_kind kind;
} root_options[] = {
    {.name = "--root", .property = "TrimmerRootAssembly", .kind = INPUT_ROOT_ASSEMBLY},
    {.name = "--conditionalroot", .property = "TrimmerRootAssembly", .kind = INPUT_ROOT_ASSEMBLY},
    {.name = "--rdxml", .property = "RdXmlFile", .kind = INPUT_ROOT_FILE},
    {.name = "--descriptor", .property = "TrimmerRootDescriptor", .kind = INPUT_ROOT_FILE},
};

/* A knob with other text can switch no code, and may be a secret. */
static bool is_switch(struct bytes value)
{
    return bytes_is_any_case(value, "true") || bytes_is_any_case(value, "false") ||
           (value.size == 1 && is_digit(value.at[0]));
}

static bool is_reference(struct bytes option)
{
    return bytes_is(option, "-r") || bytes_is(option, "--reference");
}

static bool is_knob(struct bytes option)
{
    return bytes_is(option, "--feature") || bytes_is(option, "--runtimeknob");
}

static bool is_descriptor(struct bytes option)
{
    return bytes_is(option, "--descriptor");
}

#define SDK_FOLDER "PreserveLists"

/* The Android SDK keeps descriptors of its own in a folder of this name. */
static bool is_in_sdk(struct bytes path)
{
    bytes_take_last_part(&path);
    return bytes_is(bytes_take_last_part(&path), SDK_FOLDER);
}

/* Paths differ from one checkout to the next, so only a file's name counts. */
static void read_option(struct input_list list, struct bytes name, struct bytes value)
{
    for (const struct root_option *root = root_options;
         root < root_options + COUNT_OF(root_options); root++) {
        if (!bytes_is(name, root->name))
            continue;
        bool is_from_sdk = is_descriptor(name) && is_in_sdk(value);
        struct bytes file = bytes_take_last_part(&value);
        bytes_strip_suffix(&file, ".dll");
        input_list_add(list, (struct build_input){.kind = root->kind,
                                                  .name = file,
                                                  .property = root->property,
                                                  .is_from_sdk = is_from_sdk});
        return;
    }
    if (is_reference(name)) {
        read_reference(list, value);
    } else if (is_knob(name)) {
        name = bytes_split(&value, '=');
        if (is_switch(value))
            add_setting(list, name, value);
    } else {
        add_setting(list, name, bytes_take_last_part(&value));
    }
}

static bool next_option(struct bytes *text, char line_end, struct bytes *name, struct bytes *value)
{
    while (text->size) {
        *value = unquoted(bytes_split(text, line_end));
        *name = bytes_split(value, ':');
        *value = bytes_take(unquoted(*value), LIMIT_NAME_SIZE);
        if (bytes_has_prefix(*name, "-"))
            return true;
    }
    return false;
}

static bool is_whole(struct bytes text, struct error *error)
{
    /* The SDK ends every line, and a file that lacks some of them would show changes that nobody
     * made. */
    if (!bytes_contain(text, "-r:") ||
        !(bytes_has_suffix(text, "\n") || bytes_has_suffix(text, "\r")) ||
        !bytes_contain(text, "--"))
        return error_set(error, "it is cut short, or is not the compiler's arguments");
    return true;
}

static void write_reference(struct bytes path, struct text *out)
{
    struct reference_path parts = split_reference(path);
    if (parts.version.size)
        text_format(out, "%.*s/%.*s/lib/%.*s.dll", BYTES_PRINT(parts.package),
                    BYTES_PRINT(parts.version), BYTES_PRINT(parts.assembly));
    else
        text_add(out, parts.is_built ? path : bytes_take_last_part(&path));
}

bool arguments_write_what_is_read(struct bytes text, struct text *out, struct error *error)
{
    struct bytes name;
    struct bytes value;
    if (!is_whole(text, error))
        return false;
    for (char line_end = bytes_has(text, '\n') ? '\n' : '\r';
         next_option(&text, line_end, &name, &value);) {
        text_format(out, "%.*s:", BYTES_PRINT(name));
        if (is_descriptor(name) && is_in_sdk(value))
            text_add_string(out, SDK_FOLDER "/");
        if (is_reference(name))
            write_reference(value, out);
        else if (is_knob(name) && is_switch(bytes_skip(value, bytes_index(value, '=') + 1)))
            text_add(out, value);
        else if (!is_knob(name) && !is_incidental(name))
            text_add(out, bytes_take_last_part(&value));
        text_add_char(out, '\n');
    }
    return true;
}

bool arguments_read(struct input_list list, struct bytes text, struct error *error)
{
    struct bytes name;
    struct bytes value;
    if (!is_whole(text, error))
        return false;
    for (char line_end = bytes_has(text, '\n') ? '\n' : '\r';
         next_option(&text, line_end, &name, &value);)
        read_option(list, name, value);
    list.inputs->has_settings = true;
    list.inputs->has_packages = !list.inputs->trimmed_for.size;
    return true;
}
