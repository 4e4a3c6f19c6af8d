/* Causes in words. */
#include "model/base/units.h"
#include "model/causes/making.h"

static void add_name(struct phrase *phrase, const char *before, const char *name, const char *after)
{
    phrase_add(phrase, before);
    phrase_add_name(phrase, bytes_of(name));
    phrase_add(phrase, after);
}

static void add_row_name(struct phrase *phrase, const char *before, struct table *causes,
                         row_id row)
{
    phrase_add(phrase, before);
    size_t start = phrase->text.size;
    table_write_name(causes, row, NAME_SHORT, &phrase->text);
    phrase_mark(phrase, start);
}

static void write_reflection(const struct cause_row *row, bool is_gone, struct phrase *phrase)
{
    if (row->keeping == KEPT_BY_REGISTRATION) {
        add_name(phrase, "", row->place, is_gone ? " no longer registers " : " registers ");
        add_name(phrase, "", row->subject, "");
        return;
    }
    add_name(phrase, "", row->subject,
             is_gone ? " is no longer kept for reflection" : " is kept for reflection");
    if (row->keeping == KEPT_BY_ATTRIBUTE)
        add_name(phrase, " by ", "[DynamicDependency]", " on ");
    else if (row->through)
        add_name(phrase, " by the annotation on ", row->through, ", in ");
    else
        phrase_add(phrase, ", in ");
    add_name(phrase, "", row->place, "");
}

void causes_write_claim(struct table *causes, row_id id, struct phrase *phrase)
{
    const struct cause_row *row = cause_row(causes, id);
    bool is_gone = tally_change(&row->row.tally) < 0;
    if (row->how == HOW_REFLECTION) {
        write_reflection(row, is_gone, phrase);
    } else if (row->how == HOW_ROOT) {
        bool was_root = row->row.tally.size[AFTER] == 0 && row->row.side == BEFORE;
        if (row->place) {
            add_name(phrase, "", row->subject,
                     was_root ? " no longer roots code in " : " roots code in ");
            add_name(phrase, "", row->place, "");
        } else {
            add_name(phrase, "", row->subject, was_root ? " is no longer a root" : " is a root");
        }
    } else {
        add_name(phrase, "", row->subject, " in ");
        add_name(phrase, "", row->place, "");
    }
}

static bool is_most_of(struct table *causes, row_id part, row_id whole)
{
    return part != NO_ROW && 2 * magnitude(tally_change(&table_row(causes, part)->tally)) >
                                 magnitude(tally_change(&table_row(causes, whole)->tally));
}

/* A constructor's row is named for its type. */
static bool is_method(struct table *causes, row_id id)
{
    const struct row *row = table_row(causes, id);
    if (row->node == NO_NODE || graph_role(row_build(causes, id)->graph, row->node) == NODE_TYPE)
        return false;
    struct text name = {0};
    node_write_source_name(row_build(causes, id), row->node, NAME_SHORT, &name);
    bool is_constructor = bytes_has_suffix(text_bytes(&name), "..ctor");
    text_free(&name);
    return !is_constructor;
}

void causes_write_sentence(struct table *causes, row_id id, struct phrase *phrase)
{
    const struct cause_row *row = cause_row(causes, id);
    enum how how = row->how;
    bool is_gone = tally_change(&row->row.tally) < 0;
    const int64_t *sizes = row->row.tally.size;
    if (how == HOW_RESOURCE)
        phrase_add(phrase, !sizes[BEFORE]  ? "the new resource "
                           : !sizes[AFTER] ? "removing the resource "
                                           : "the resource ");
    if (row->subject)
        causes_write_claim(causes, id, phrase);
    else
        add_row_name(phrase, "", causes, id);
    row_id next = causes_leads_to(causes, id);
    if (how == HOW_CALL && next != NO_ROW) {
        phrase_add(phrase, is_gone ? " no longer" : "");
        add_row_name(phrase, is_method(causes, next) ? " calls " : " uses ", causes, next);
    }
    if (how == HOW_REFLECTION && cause_row(causes, id)->keeping == KEPT_BY_REGISTRATION &&
        is_most_of(causes, next, id))
        add_row_name(phrase, is_gone ? ", which used " : ", which uses ", causes, next);
    if (how >= HOW_SETTING && is_most_of(causes, next, id)) {
        row_id further = causes_leads_to(causes, next);
        add_row_name(phrase, ", mostly ", causes, further == NO_ROW ? next : further);
    }
}
