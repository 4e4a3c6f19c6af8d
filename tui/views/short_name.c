#include "tui/views/short_name.h"

#include "model/build/generated_name.h"

static void note_iterators(struct browser *browser, const struct comparison *comparison)
{
    if (browser->iterators_of == comparison)
        return;
    comparison_release(browser->iterators_of);
    browser->iterators_of = comparison_retain(comparison);
    EACH_SIDE(side) {
        map_free(&browser->iterators[side]);
        browser->iterators[side] = generated_name_find_iterators(comparison->builds[side]);
    }
}

void short_name_write(struct browser *browser, struct table *table, row_id row, enum name_form form,
                      struct text *name)
{
    struct text label = {0};
    table_write_name(table, row, form, &label);
    const struct row *own = table_row(table, row);
    bool is_code = own->node != NO_NODE || (own->entity != NO_ENTITY &&
                                            (own->kind == KIND_TYPE || own->kind == KIND_METHOD));
    entity_id machine = is_code && bytes_contain(text_bytes(&label), ">d")
                            ? generated_name_machine(row_build(table, row), own->entity)
                            : NO_ENTITY;
    if (machine != NO_ENTITY)
        note_iterators(browser, table->comparison);
    if (is_code)
        generated_name_write(text_bytes(&label),
                             machine == NO_ENTITY ? "state machine"
                             : map_get(&browser->iterators[own->side], hash_join(0, machine)) ==
                                     MAP_NONE
                                 ? "async"
                                 : "iterator",
                             name);
    else
        text_add(name, text_bytes(&label));
    text_free(&label);
}

/* Cuts each outermost list that opens so to at most `most` bytes. One such as <,> or () stays. */
static void cut_lists(struct bytes name, const char pair[2], size_t most, const char *ellipsis,
                      struct text *out)
{
    for (size_t at = 0; at < name.size; at++) {
        text_add_char(out, name.at[at]);
        if (name.at[at] != pair[0] || at == 0 || strchr(". ", name.at[at - 1]))
            continue;
        size_t end = at + 1;
        for (size_t depth = 1; end < name.size && (depth += (size_t)(name.at[end] == pair[0]) -
                                                            (name.at[end] == pair[1])) > 0;)
            end++;
        struct bytes list = bytes_skip(bytes_take(name, end), at + 1);
        bool stays = list.size <= most + strlen("...") || list.at[0] == ',';
        text_add(out, stays ? list : display_take(list, (int)most));
        text_add_string(out, stays ? "" : ellipsis);
        at = end - 1;
    }
}

static bool fits(const struct terminal *terminal, const struct text *name, int room)
{
    return terminal_measure(terminal, text_bytes(name)) <= room;
}

static void shorten_lists(const struct terminal *terminal, struct text *name, const char pair[2],
                          int room)
{
    struct text whole = {0};
    text_add(&whole, text_bytes(name));
    for (size_t most = room > 0 ? (size_t)room : 1; most > 0 && !fits(terminal, name, room);) {
        name->size = 0;
        cut_lists(text_bytes(&whole), pair, --most, terminal->glyphs->ellipsis, name);
    }
    text_free(&whole);
}

/* The length of its first qualifier, with the dot; 0 if it has none. */
static size_t first_qualifier(struct bytes name)
{
    size_t depth = 0;
    for (size_t at = 1; at + 1 < name.size && (depth || !strchr("( ", name.at[at])); at++) {
        depth += (size_t)(name.at[at] == '<') - (depth && name.at[at] == '>');
        if (depth == 0 && name.at[at] == '.')
            return at + 1;
    }
    return 0;
}

void short_name_fit(const struct terminal *terminal, struct text *name, int room)
{
    if (fits(terminal, name, room) || bytes_peek(text_bytes(name), 0) == '"')
        return;
    shorten_lists(terminal, name, "()", room);
    shorten_lists(terminal, name, "<>", room);
    struct text whole = {0};
    text_add(&whole, text_bytes(name));
    for (struct bytes rest = text_bytes(&whole);
         !fits(terminal, name, room) && first_qualifier(rest);) {
        rest = bytes_skip(rest, first_qualifier(rest));
        name->size = 0;
        text_add_string(name, terminal->glyphs->ellipsis);
        text_add(name, rest);
    }
    whole.size = 0;
    display_escape(text_bytes(name), terminal->glyphs->ascii, &whole);
    int kept = room - terminal_measure(terminal, bytes_of(terminal->glyphs->ellipsis));
    if (!fits(terminal, name, room) && kept > 0) {
        name->size = 0;
        text_format(name, "%.*s%s", BYTES_PRINT(display_take(text_bytes(&whole), kept)),
                    terminal->glyphs->ellipsis);
    }
    text_free(&whole);
}
