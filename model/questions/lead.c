#include "model/questions/lead.h"

#include "model/base/units.h"
#include "model/causes/causes.h"

bool lead_has_change(const struct comparison *comparison)
{
    for (uint32_t i = 0; i < comparison->pairs.count; i++)
        if (comparison_change(comparison, comparison->pairs.at[i]) != CHANGE_NONE)
            return true;
    return false;
}

void lead_write(const struct comparison *comparison, struct table *causes, struct phrase *phrase)
{
    int64_t change = comparison->totals[AFTER] - comparison->totals[BEFORE];
    if (change == 0) {
        phrase_add(phrase, lead_has_change(comparison) ? "No change in the total" : "No change");
    } else {
        phrase_add(phrase, change > 0 ? "Grew by " : "Shrank by ");
        units_size(&phrase->text, magnitude(change), SIGN_IF_NEGATIVE);
    }
    row_id cause = causes ? causes_largest(causes) : NO_ROW;
    if (cause == NO_ROW)
        return;
    enum { NEARLY_ALL = 10 };
    int64_t part = tally_change(&table_row(causes, cause)->tally);
    if (magnitude(change - part) > magnitude(change) / NEARLY_ALL) {
        bool is_whole = tally_change(&table_row(causes, ROOT_ROW)->tally) == change;
        phrase_add(phrase, is_whole ? ", led by " : "; here, ");
        units_size(&phrase->text, part, SIGN_ALWAYS);
    }
    phrase_add(phrase, ": ");
    cause_rows_write_sentence(causes, cause, phrase);
}

struct largest lead_find_largest(const struct asking *asking, bool has_graph, struct table *tree,
                                 int sign)
{
    struct error ignored;
    struct table *made = has_graph && asking->comparison->builds[BEFORE]
                             ? questions[QUESTION_CAUSES].answer(asking, &ignored)
                             : NULL;
    struct table *table = made;
    row_id row = table ? causes_largest(table) : NO_ROW;
    struct largest largest = {.is_cause = row != NO_ROW};
    if (largest.is_cause) {
        cause_rows_write_sentence(table, row, &largest.name);
    } else {
        table_free(made);
        made = tree ? NULL : questions[QUESTION_TREE].answer(asking, &ignored);
        table = tree ? tree : made;
        row = table ? table_largest_child(table, ROOT_ROW, sign, false) : NO_ROW;
        if (row != NO_ROW)
            table_write_name(table, row, NAME_FULL, &largest.name.text);
    }
    largest.change = row == NO_ROW ? 0 : tally_change(&table_row(table, row)->tally);
    table_free(made);
    return largest;
}
