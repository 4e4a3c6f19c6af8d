#include "loaders/settings/reading.h"
#include "loaders/settings/switches.h"
#include "model/base/limits.h"

static struct bytes unquoted(struct bytes text)
{
    text = bytes_trim(text);
    if (text.size > 1 && bytes_has_suffix(text, "\"") && bytes_strip_prefix(&text, "\""))
        text.size--;
    return text;
}

/* Takes the last part off a path of either kind. */
static struct bytes take_last_part(struct bytes *path)
{
    struct bytes part = bytes_after_last(bytes_after_last(*path, '/'), '\\');
    path->size -= part.size + (part.size < path->size);
    return part;
}

static bool is_version(struct bytes part)
{
    size_t major = bytes_digits(part);
    return major && bytes_peek(part, major) == '.' && is_digit(bytes_peek(part, major + 1));
}

/* A package's files lie in ID/VERSION/lib/ or a folder like it, and a project's in bin/ or obj/. */
static void read_reference(struct reading reading, struct bytes path)
{
    static const char *const package_folders[] = {"lib", "runtimes", "ref", "framework",
                                                  "sdk", "tools",    NULL};
    struct bytes whole = path;
    struct bytes assembly = take_last_part(&path);
    assembly = bytes_take(assembly, bytes_last_index(assembly, '.'));
    bool is_built = false;
    for (struct bytes inner = BYTES(""); path.size;) {
        struct bytes part = take_last_part(&path);
        if (is_version(part) && bytes_match_any(inner, package_folders)) {
            reading_add_packaged(reading, assembly, take_last_part(&path), part);
            return;
        }
        is_built |= bytes_is(part, "bin") || bytes_is(part, "obj");
        inner = part;
    }
    if (is_built) {
        struct input_assembly *project = reading_assembly(reading, assembly);
        project->origin = ORIGIN_PROJECT;
        project->path = arena_copy(reading.build->arena, whole);
    }
}

/* The last of several has its way. */
static void add_setting(struct reading reading, struct bytes name, struct bytes value)
{
    if (switch_is_incidental(name))
        return;
    const struct setting_switch *known = switch_find(name);
    bool is_default_form = bytes_is(name, "--stacktracedata") ? bytes_is(value, "frames") : true;
    if (known && known->value && (value.size == 0 || is_default_form))
        value = bytes_of(known->value);
    else if (bytes_is(name, "--methodbodyfolding"))
        value = value.size == 0 || bytes_is(value, "all") ? BYTES("true") : BYTES("false");
    uint32_t index = reading_add(
        reading, (struct build_input){.kind = INPUT_SETTING,
                                      .name = known ? bytes_of(known->setting.property) : name,
                                      .known = known ? &known->setting : NULL});
    if (index != UINT32_MAX)
        reading.inputs->all.at[index].value =
            arena_copy(reading.build->arena, value.size ? value : BYTES("set"));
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

/* Paths differ from one checkout to the next, so only a file's name counts. */
static void read_option(struct reading reading, struct bytes name, struct bytes value)
{
    for (const struct root_option *root = root_options;
         root < root_options + COUNT_OF(root_options); root++) {
        if (!bytes_is(name, root->name))
            continue;
        struct bytes file = take_last_part(&value);
        bytes_strip_suffix(&file, ".dll");
        reading_add(reading, (struct build_input){
                                 .kind = root->kind, .name = file, .property = root->property});
        return;
    }
    if (bytes_is(name, "-r") || bytes_is(name, "--reference")) {
        read_reference(reading, value);
    } else if (bytes_is(name, "--feature") || bytes_is(name, "--runtimeknob")) {
        name = bytes_split(&value, '=');
        if (is_switch(value))
            add_setting(reading, name, value);
    } else {
        add_setting(reading, name, take_last_part(&value));
    }
}

bool arguments_read(struct reading reading, struct bytes text, struct error *error)
{
    /* The SDK ends every line, and a file that lacks some of them would show changes that nobody
     * made. */
    if (!bytes_contain(text, "-r:") ||
        !(bytes_has_suffix(text, "\n") || bytes_has_suffix(text, "\r")) ||
        !bytes_contain(text, "--"))
        return error_set(error, "it is cut short, or is not the compiler's arguments");
    for (char line_end = bytes_has(text, '\n') ? '\n' : '\r'; text.size;) {
        struct bytes value = unquoted(bytes_split(&text, line_end));
        struct bytes name = bytes_split(&value, ':');
        if (bytes_has_prefix(name, "-"))
            read_option(reading, name, bytes_take(unquoted(value), LIMIT_NAME_SIZE));
    }
    reading.inputs->has_settings = reading.inputs->has_packages = true;
    return true;
}
