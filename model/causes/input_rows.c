/* Which upgrade or setting some change belongs to, where the program's own code did not make it.
 *
 * A package has what starts in it, and a setting the code that it is known to switch. The rest goes
 * to the inputs that can change any code, and with none of those to all the settings. */
#include "model/causes/change_sorting.h"

static bool is_specific(const struct input_change *change)
{
    return change->input.known && change->input.known->signs;
}

static bool is_switched_by(const struct known_setting *setting, struct changed_code code)
{
    return (code.has_same_code && setting->moves_table_entries) ||
           bytes_match_any(code.assembly, setting->signs) ||
           bytes_match_any(code.name, setting->signs);
}

enum candidates { SWITCHING_SETTINGS, GENERAL_INPUTS, ALL_SETTINGS, NO_CANDIDATES };

static bool is_candidate(const struct input_change *change, enum candidates candidates,
                         struct changed_code code)
{
    if (change->input.kind != INPUT_SETTING)
        return change->input.kind == INPUT_RUNTIME && candidates == GENERAL_INPUTS;
    if (candidates == SWITCHING_SETTINGS)
        return is_specific(change) && is_switched_by(change->input.known, code);
    return candidates == ALL_SETTINGS || !is_specific(change);
}

row_id input_rows_find_own(struct change_sorting *sorting, struct bytes type)
{
    type = bytes_after_last(type, '.');
    for (uint32_t i = 0; type.size && i < sorting->evidence.changes.all.count; i++) {
        const struct input_change *change = &sorting->evidence.changes.all.at[i];
        bool is_custom = change->input.kind == INPUT_SETTING && !change->input.known;
        for (struct bytes rest = change->input.name; is_custom && rest.size;)
            if (bytes_equal(bytes_split(&rest, '.'), type))
                return cause_rows_add_heading(sorting->table, ROOT_ROW, change->text, HOW_SETTING);
    }
    return ROOT_ROW;
}

row_id input_rows_find(struct change_sorting *sorting, struct changed_code code)
{
    const struct input_changes *changes = &sorting->evidence.changes;
    uint32_t package = input_changes_package(changes, code.assembly);
    if (package != NO_CHANGE)
        return cause_rows_add_heading(sorting->table, ROOT_ROW, changes->all.at[package].text,
                                      HOW_PACKAGE);
    struct text label = {0};
    enum how how = HOW_SETTING;
    for (enum candidates candidates = 0; label.size == 0 && candidates < NO_CANDIDATES;
         candidates++) {
        for (uint32_t i = 0; i < changes->all.count; i++) {
            if (!is_candidate(&changes->all.at[i], candidates, code))
                continue;
            text_add_string(&label, label.size ? "; " : "");
            text_add_string(&label, changes->all.at[i].text);
            how = changes->all.at[i].input.kind == INPUT_RUNTIME ? HOW_RUNTIME : how;
        }
    }
    row_id row = label.size
                     ? cause_rows_add_heading(sorting->table, ROOT_ROW, text_string(&label), how)
                     : ROOT_ROW;
    text_free(&label);
    return row;
}

static bool is_setting(const struct table *table, row_id id)
{
    enum how how = cause_row(table, id)->cause.how;
    return cause_rows_is_input(table, id) && (how == HOW_SETTING || how == HOW_RUNTIME) &&
           table_row(table, id)->visibility == LISTED;
}

void input_rows_mark_shares(struct table *table)
{
    uint32_t count = 0;
    EACH_CHILD(id, table, ROOT_ROW)
        count += is_setting(table, id);
    EACH_CHILD(id, table, ROOT_ROW)
        if (count > 1 && is_setting(table, id))
            table_row(table, id)->label =
                arena_format(&table->arena, "%s (estimated share)", table_row(table, id)->label);
}
