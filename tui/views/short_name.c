#include "tui/views/short_name.h"

#include "model/build/generated_name.h"
#include "model/build/name_tokens.h"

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

size_t short_name_difference(struct browser *browser, struct table *table, row_id row,
                             enum name_form form, struct bytes name)
{
    enum { MOST_SIBLINGS = 48 };
    const struct row *own = table_row(table, row);
    if (own->parent == NO_ROW || !bytes_has(name, '<'))
        return 0;
    /* Those from the first on, or in a long list those that follow it. */
    row_id other = table_row(table, own->parent)->first_child;
    row_id ahead = other;
    for (unsigned i = 0; i < MOST_SIBLINGS && ahead != row && ahead != NO_ROW; i++)
        ahead = table_row(table, ahead)->next;
    other = ahead == row ? other : row;
    struct text text = {0};
    size_t longest = 0;
    for (unsigned i = 0; i < 2 * MOST_SIBLINGS && other != NO_ROW;
         i++, other = table_row(table, other)->next) {
        if (other == row)
            continue;
        text.size = 0;
        short_name_write(browser, table, other, form, &text);
        size_t same = 0;
        while (same < name.size && same < text.size && name.at[same] == text.at[same])
            same++;
        longest = same > longest && same < name.size ? same : longest;
    }
    text_free(&text);
    return longest;
}

/* The word of `list` that `differs` points into, and all after it; the whole list if it points
 * elsewhere. */
static struct bytes from_difference(struct bytes list, const char *differs)
{
    if (!differs || differs < list.at || differs > list.at + list.size)
        return list;
    while (differs > list.at && is_alphanumeric(differs[-1]))
        differs--;
    return bytes_skip(list, (size_t)(differs - list.at));
}

/* Cuts each outermost list that opens with `bracket` to at most `most` bytes. A short one, such as
 * <,> or (), stays. One that has the place where the name `differs` keeps the word there. */
static void cut_lists(struct bytes name, char bracket, size_t most, const char *differs,
                      const char *ellipsis, struct text *out)
{
    struct name_scanner scanner = {.rest = name};
    for (bool follows_word = false; scanner.rest.size; follows_word = scanner.follows_word) {
        struct name_token token = name_next_token(&scanner);
        text_add(out, token.text);
        if (!follows_word || !name_token_is(token, bracket))
            continue;
        struct bytes list = name_take_list(&scanner);
        bool has_difference = differs && differs >= list.at && differs <= list.at + list.size;
        struct bytes kept = from_difference(list, differs);
        size_t word = 0;
        while (has_difference && is_alphanumeric(bytes_peek(kept, word)))
            word++;
        bool stays = list.size <= most + strlen("...") || list.at[0] == ',';
        kept = stays || (size_t)(kept.at - list.at) + word <= most ? list : kept;
        text_add_string(out, kept.at > list.at ? ellipsis : "");
        kept = stays ? kept : display_take(kept, (int)(word > most ? word : most));
        text_add(out, kept);
        text_add_string(out, kept.at + kept.size < list.at + list.size ? ellipsis : "");
        text_add(out, (struct bytes){list.at + list.size,
                                     (size_t)(scanner.rest.at - list.at) - list.size});
    }
}

static bool fits(const struct terminal *terminal, const struct text *name, int room)
{
    return terminal_measure(terminal, text_bytes(name)) <= room;
}

static void shorten_lists(const struct terminal *terminal, struct text *name, char bracket,
                          int room, size_t differs)
{
    struct text whole = {0};
    text_add(&whole, text_bytes(name));
    for (size_t most = room > 0 ? (size_t)room : 1; most > 0 && !fits(terminal, name, room);) {
        name->size = 0;
        cut_lists(text_bytes(&whole), bracket, --most, differs ? whole.at + differs : NULL,
                  terminal->glyphs->ellipsis, name);
    }
    text_free(&whole);
}

/* The length of its first qualifier, with the dot; 0 if it has none. A constructor has no name but
 * its type's, so that is none. */
static size_t first_qualifier(struct bytes name)
{
    struct bytes rest = name;
    struct bytes head = name_take_part(&rest, ' ');
    name_take_part(&head, '.');
    return head.size && head.at[0] != '.' ? (size_t)(head.at - name.at) : 0;
}

void short_name_fit(const struct terminal *terminal, struct text *name, int room, size_t differs)
{
    if (fits(terminal, name, room) || bytes_peek(text_bytes(name), 0) == '"')
        return;
    shorten_lists(terminal, name, '(', room, 0);
    shorten_lists(terminal, name, '<', room, differs < name->size ? differs : 0);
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
