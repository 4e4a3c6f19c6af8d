/* Fills in the templates of the table of surplus files. */
#include "model/base/units.h"
#include "model/build/inputs.h"
#include "model/causes/surplus.h"

static int by_size(const void *first, const void *second)
{
    const struct surplus_variant *a = first;
    const struct surplus_variant *b = second;
    return a->size != b->size ? ORDER_OF(b->size, a->size) : bytes_compare(a->name, b->name);
}

/* As many names as leave the line short, and always one. */
static void write_list(const struct surplus *surplus, struct phrase *phrase)
{
    enum { MOST_NAMES = 3, ROOM = 36 };
    uint32_t count = surplus->variants.count;
    uint32_t shown = 0;
    for (size_t size = 0; shown < count && shown < MOST_NAMES; shown++)
        if ((size += surplus->variants.at[shown].name.size) > ROOM && shown)
            break;
    for (uint32_t i = 0; i < shown; i++) {
        phrase_add(phrase, i == 0 ? "" : i + 1 == count ? " and " : ", ");
        phrase_add_name(phrase, surplus->variants.at[i].name);
    }
    if (shown < count)
        text_format(&phrase->text, " and %u more", count - shown);
}

static void write_owners(const struct surplus_search *search, const struct surplus *surplus,
                         struct phrase *phrase)
{
    struct surplus owners = {0};
    for (uint32_t i = 0; i < surplus->files.count; i++) {
        struct bytes name = search->shipped->files.at[surplus->files.at[i]].assembly;
        if (bytes_strip_suffix(&name, ".resources") || name.size)
            surplus_add(search, &owners, surplus->files.at[i], name);
    }
    VECTOR_SORT(owners.variants, by_size);
    write_list(&owners, phrase);
    surplus_free(&owners);
}

static struct bytes twin_of_largest(const struct surplus_search *search,
                                    const struct surplus *surplus)
{
    const struct shipped_file *files = search->shipped->files.at;
    for (uint32_t i = 0; i < surplus->files.count; i++) {
        const struct shipped_file *file = &files[surplus->files.at[i]];
        if (file->twin != NO_FILE &&
            bytes_equal(shipped_path_in_app(search->shipped, file), surplus->variants.at[0].name))
            return shipped_path_in_app(search->shipped, &files[file->twin]);
    }
    return BYTES("");
}

static void write_field(const struct surplus_search *search, const struct surplus *surplus,
                        struct bytes field, struct phrase *phrase)
{
    const struct inputs *inputs = search->build->inputs;
    struct text *text = &phrase->text;
    if (bytes_is(field, "count"))
        units_count(text, surplus->variants.count, surplus->kind->noun);
    if (bytes_is(field, "was"))
        phrase_add(phrase, surplus->variants.count == 1 ? "was" : "were");
    if (bytes_is(field, "list"))
        write_list(surplus, phrase);
    for (uint32_t i = 0; bytes_is(field, "all") && i < surplus->variants.count; i++) {
        phrase_add(phrase, i ? ";" : "");
        text_add_for_msbuild(text, surplus->variants.at[i].name);
    }
    if (bytes_is(field, "owners"))
        write_owners(search, surplus, phrase);
    if (bytes_is(field, "platform"))
        text_add(text, search->platform);
    if (bytes_has_prefix(field, "abi"))
        phrase_add(phrase, bytes_is(field, "abi") ? search->abi->name : search->abi->platform);
    if (bytes_is(field, "languages"))
        text_add(text, text_bytes(&search->languages));
    if (bytes_is(field, "twin"))
        phrase_add_name(phrase, twin_of_largest(search, surplus));
    if (bytes_is(field, "version"))
        text_add_for_msbuild(
            text,
            inputs->all.at[inputs_find(inputs, INPUT_PACKAGE, surplus->variants.at[0].name)].value);
}

void surplus_write(const struct surplus_search *search, struct surplus *surplus,
                   const char *template, struct phrase *phrase)
{
    VECTOR_SORT(surplus->variants, by_size);
    for (struct bytes rest = bytes_of(template); rest.size;) {
        text_add(&phrase->text, bytes_split(&rest, '{'));
        write_field(search, surplus, bytes_split(&rest, '}'), phrase);
    }
}
