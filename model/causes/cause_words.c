/* What the rows of causes say: their names, what they lead to, their sentences and their lines. */
#include "model/base/units.h"
#include "model/causes/cause_rows.h"

static bool is_method(const struct cause *cause)
{
    return cause->from != NO_NODE && cause->to == NO_NODE;
}

/* Where steps are slow to make, only a method leads anywhere: to one of its calls. */
static row_id largest_step(struct table *table, row_id id)
{
    const struct cause_row *row = cause_row(table, id);
    if (id == ROOT_ROW || row->row.flags & ROW_LAST ||
        (table->opens_slowly && (row->cause.how != HOW_CALL || !is_method(&row->cause))))
        return NO_ROW;
    return table_largest_child(table, id, tally_change(&row->row.tally) < 0 ? -1 : 1,
                               table->opens_slowly || cause_rows_is_input(table, id));
}

static bool is_in_type(const struct table *table, row_id id, uint64_t type)
{
    node_id node = table_row(table, id)->node;
    return node != NO_NODE && node_keys(row_build(table, id), node).type == type;
}

/* A registration leads past the members of the type that it registers, which it names already. */
row_id cause_rows_leads_to(struct table *table, row_id id)
{
    struct cause cause = cause_row(table, id)->cause;
    row_id next = largest_step(table, id);
    if (next == NO_ROW || cause.verb != VERB_REGISTERS || !cause.subject)
        return next;
    uint64_t registered = node_keys(row_build(table, id), cause.to).type;
    while (next != NO_ROW && is_in_type(table, next, registered))
        next = largest_step(table, next);
    return next;
}

/* A root or a resource is gone only if none of it is left. */
static enum cause_wording wording_of(const struct cause_row *row)
{
    bool is_thing = row->cause.how == HOW_ROOT || row->cause.how == HOW_RESOURCE;
    return (is_thing ? row->row.tally.size[AFTER] == 0 && row->row.side == BEFORE
                     : tally_change(&row->row.tally) < 0)
               ? CAUSE_AS_GONE
               : CAUSE_AS_IT_IS;
}

void cause_rows_write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    const struct cause_row *row = cause_row(table, id);
    const struct build *build = row_build(table, id);
    if (cause_rows_is_claim(table, id)) {
        struct phrase claim = {0};
        cause_write(build, &row->cause,
                    row->row.parent == ROOT_ROW || row->is_edit ? wording_of(row)
                                                                : CAUSE_AS_PREDICATE,
                    &claim);
        text_add(text, text_bytes(&claim.text));
        phrase_free(&claim);
    } else if (row->row.node == NO_NODE) {
        name_write(build, row->row.entity, form == NAME_LABEL ? NAME_SHORT : form, text);
    } else {
        node_write_name(build, row->row.node, is_method(&row->cause) ? AS_WRITTEN : AS_USED, form,
                        text);
        struct phrase beside = {0};
        cause_write_beside(build, &row->cause, &beside);
        text_add(text, text_bytes(&beside.text));
        phrase_free(&beside);
    }
}

enum { MOST_CALLS = 3 };

/* The steps that a row's name goes on with. */
struct calls {
    row_id at[MOST_CALLS];
    uint32_t count;
    bool are_all;   /* or nearly */
    bool are_minor; /* they are less than half of it */
};

/* A method's figure is that of all its calls, so it has as many as it takes to make up nearly all
 * of them. Any other row has the one that it leads to. */
static struct calls calls_of(struct table *table, row_id id)
{
    struct calls calls = {.at = {cause_rows_leads_to(table, id)}, .are_all = true};
    const struct cause_row *row = cause_row(table, id);
    calls.count = calls.at[0] != NO_ROW;
    if (!calls.count || !is_method(&row->cause) || row->cause.subject ||
        cause_row(table, calls.at[0])->is_shared)
        return calls;
    int64_t sign = tally_change(&row->row.tally) < 0 ? -1 : 1;
    int64_t whole =
        sign * (tally_change(&row->row.tally) - row->row.self[AFTER] + row->row.self[BEFORE]);
    int64_t named = sign * tally_change(&table_row(table, calls.at[0])->tally);
    while (!(calls.are_all = cause_rows_is_nearly_all(named, whole)) && calls.count < MOST_CALLS) {
        row_id next = NO_ROW;
        int64_t most = 0;
        EACH_CHILD(child, table, id) {
            const struct row *call = table_row(table, child);
            bool is_named = child == calls.at[0] || (calls.count > 1 && child == calls.at[1]);
            if (!is_named && !call->label && sign * tally_change(&call->tally) > most)
                most = sign * tally_change(&table_row(table, next = child)->tally);
        }
        if (next == NO_ROW)
            break;
        calls.at[calls.count++] = next;
        named += most;
    }
    calls.are_minor = 2 * named < whole;
    return calls;
}

/* A type that is registered or kept, or a declaration, goes by its own name among a method's calls.
 */
static void add_row_name(struct phrase *phrase, const char *before, struct table *table, row_id id)
{
    phrase_add(phrase, before);
    size_t start = phrase->text.size;
    if (cause_row(table, id)->is_edit && cause_row(table, id)->cause.subject)
        phrase_add(phrase, cause_row(table, id)->cause.subject);
    else
        table_write_name(table, id, NAME_SHORT, &phrase->text);
    phrase_mark(phrase, start);
}

/* What a method does to one of its rows, which may be another method that is a cause itself. */
static enum verb verb_of_call(struct table *table, row_id id)
{
    const struct cause_row *row = cause_row(table, id);
    if (row->cause.verb > VERB_NEEDS || row->row.node == NO_NODE)
        return row->cause.verb > VERB_NEEDS ? row->cause.verb : VERB_NEEDS;
    struct node_meaning meaning = graph_meaning(row_build(table, id)->graph, row->row.node);
    return meaning.flags & NODE_IS_CONSTRUCTOR ? VERB_CREATES
           : meaning.role == NODE_TYPE         ? VERB_NEEDS
                                               : VERB_CALLS;
}

/* All but the first. In a sentence, each has its verb if that differs from the one before. */
static void add_other_calls(struct phrase *phrase, struct table *table, struct calls calls,
                            enum verb verb)
{
    for (uint32_t i = 1; i < calls.count; i++) {
        phrase_add(phrase, calls.are_all && i + 1 == calls.count ? " and " : ", ");
        enum verb own = verb_of_call(table, calls.at[i]);
        if (verb != VERB_UNKNOWN && own != verb)
            text_format(&phrase->text, "%s ", verb_words(verb = own));
        add_row_name(phrase, "", table, calls.at[i]);
    }
    phrase_add(phrase, calls.are_all ? "" : " and more");
}

static void add_deepening(struct phrase *phrase, struct table *table, row_id id)
{
    if (cause_row(table, id)->deepening == NO_NODE)
        return;
    phrase_add(phrase, "; ");
    size_t start = phrase->text.size;
    node_write_name(row_build(table, id), cause_row(table, id)->deepening, AS_WRITTEN, NAME_SHORT,
                    &phrase->text);
    phrase_mark(phrase, start);
    phrase_add(phrase, " instantiates itself ever deeper");
}

/* The name of an upgrade, a setting, a move or an attribute says all. */
void cause_rows_write_remark(struct table *table, row_id id, struct text *text)
{
    const struct cause_row *row = cause_row(table, id);
    bool says_all =
        cause_rows_is_input(table, id) || (row->cause.subject && row->cause.how >= HOW_GENERATED);
    struct calls calls = says_all ? (struct calls){0} : calls_of(table, id);
    if (calls.count && cause_row(table, calls.at[0])->is_shared)
        calls = calls_of(table, calls.at[0]);
    if (!calls.count || calls.are_minor)
        return;
    struct phrase remark = {0};
    add_row_name(&remark, REMARK_ARROW " ", table, calls.at[0]);
    add_other_calls(&remark, table, calls, VERB_UNKNOWN);
    add_deepening(&remark, table, id);
    text_add(text, text_bytes(&remark.text));
    phrase_free(&remark);
}

/* A method's row stands for the call that it leads to, which may be of another edit. One that has
 * shrunk is the baseline's. */
static struct cause leading_cause(struct table *table, row_id id)
{
    struct cause cause = cause_row(table, id)->cause;
    if (!is_method(&cause) || cause.subject)
        return cause;
    if (tally_change(&table_row(table, id)->tally) < 0 &&
        cause_row(table, id)->baseline != NO_NODE) {
        cause.side = BEFORE;
        cause.from = cause_row(table, id)->baseline;
    }
    row_id next = cause.how == HOW_CALL ? cause_rows_leads_to(table, id) : NO_ROW;
    const struct cause *call = next == NO_ROW ? NULL : &cause_row(table, next)->cause;
    if (call && call->from != NO_NODE && !is_method(call))
        return *call;
    if (call && call->side == cause.side && table_row(table, next)->node != NO_NODE) {
        cause.to = table_row(table, next)->node;
        cause.verb = verb_of_call(table, next);
    }
    return cause;
}

struct row_use cause_rows_use(struct table *table, row_id id)
{
    if (table_row(table, id)->label)
        return (struct row_use){
            .side = table_row(table, id)->side, .method = NO_NODE, .used = NO_NODE};
    struct cause cause = leading_cause(table, id);
    /* A step is somewhere in its own method, where that uses the next. */
    if (!cause.subject && (cause.from == NO_NODE ||
                           (!table->opens_slowly && !is_method(&cause_row(table, id)->cause)))) {
        row_id next = cause.how == HOW_CALL ? cause_rows_leads_to(table, id) : NO_ROW;
        cause.from = cause.to;
        cause.to = next != NO_ROW && table_row(table, next)->side == cause.side
                       ? table_row(table, next)->node
                       : NO_NODE;
    }
    return cause_use(&cause);
}

static bool is_most_of(struct table *table, row_id part, row_id whole)
{
    return part != NO_ROW && 2 * magnitude(tally_change(&table_row(table, part)->tally)) >
                                 magnitude(tally_change(&table_row(table, whole)->tally));
}

void cause_rows_write_sentence(struct table *table, row_id id, struct phrase *phrase)
{
    struct cause cause = leading_cause(table, id);
    enum cause_wording wording = wording_of(cause_row(table, id));
    if (cause.from != NO_NODE || cause.subject)
        cause_write(table->comparison->builds[cause.side], &cause, wording, phrase);
    else
        add_row_name(phrase, cause_row(table, id)->is_shared ? "code " : "", table, id);

    struct calls calls = calls_of(table, id);
    row_id next = calls.at[0];
    if (cause.to != NO_NODE)
        add_other_calls(phrase, table, calls, cause.verb);
    add_deepening(phrase, table, id);
    if (!is_most_of(table, next, id))
        return;
    if (cause_row(table, next)->is_shared && cause_row(table, id)->is_edit) {
        if (cause_rows_leads_to(table, next) != NO_ROW)
            add_row_name(phrase, ", whose parts share ", table, cause_rows_leads_to(table, next));
    } else if (cause_row(table, id)->is_shared) {
        add_row_name(phrase, ", mostly ", table, next);
    } else if (cause_row(table, id)->cause.verb == VERB_REGISTERS) {
        add_row_name(phrase, wording == CAUSE_AS_GONE ? ", which used " : ", which uses ", table,
                     next);
    } else if (cause_rows_is_input(table, id) && cause.how != HOW_FILE) {
        row_id further = cause_rows_leads_to(table, next);
        add_row_name(phrase, ", mostly ", table, further == NO_ROW ? next : further);
    }
}

static void write_leads_to(struct visit visit, struct text *text)
{
    row_id next = cause_rows_leads_to(visit.table, visit.row);
    if (next != NO_ROW)
        table_write_name(visit.table, next, NAME_FULL, text);
}

static void write_how(struct visit visit, struct text *text)
{
    static const char *const words[] = {
        [HOW_OTHER] = "other",         [HOW_CALL] = "call",         [HOW_REFLECTION] = "reflection",
        [HOW_ROOT] = "root",           [HOW_RESOURCE] = "resource", [HOW_SETTING] = "setting",
        [HOW_GENERATED] = "generated", [HOW_MOVE] = "move",         [HOW_SHARED] = "shared",
        [HOW_PACKAGE] = "package",     [HOW_RUNTIME] = "runtime",   [HOW_FILE] = "file"};
    if (visit.row != ROOT_ROW)
        text_add_string(text, words[cause_row(visit.table, visit.row)->cause.how]);
}

/* On the screen, once for each cause. */
static void write_how_at_top(struct visit visit, struct text *text)
{
    if (visit_row(visit)->parent == ROOT_ROW && visit_row(visit)->kind == KIND_CAUSE)
        write_how(visit, text);
}

const struct column column_how = {.id = "how", .type = COLUMN_TEXT, .text = write_how};
const struct column column_how_shown = {
    .title = "how", .type = COLUMN_WORD, .text = write_how_at_top, .position = 12, .priority = 1};
const struct column column_leads_to = {
    .id = "leads_to", .type = COLUMN_TEXT, .text = write_leads_to};
