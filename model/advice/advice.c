#include "model/advice/advice.h"

#include "model/advice/advice_rows.h"
#include "model/advice/bundle_pricing.h"
#include "model/base/parallel.h"
#include "model/base/units.h"
#include "model/build/inputs.h"
#include "model/build/shipped.h"
#include "model/table/columns.h"
#include "model/table/source.h"

bool advice_possible(const struct build *build, struct error *error)
{
    return build->traits & BUILD_MSTAT || build->shipped ||
           error_set(error,
                     "advice needs an mstat or a whole bundle, and %s is neither; give the "
                     "published folder, or for Native AOT publish with IlcGenerateMstatFile=true",
                     build->name);
}

static struct bundle_price price_in_bundle(const struct advice *advice,
                                           const struct advice_row *row)
{
    return is_outside_total(row)
               ? (struct bundle_price){advice->pricing.build->shipped->debug_size, NO_VALUE}
               : bundle_price_of(&advice->pricing, &row->removal, NULL);
}

/* A bundle's calls are weighed before compression, and most are to what any program uses, such as
 * the console. So one is listed only from 1% of the bundle as it lies. */
static int64_t least_for(const struct advice *advice, const struct advice_row *row)
{
    enum { LEAST_SHARE = 100 };
    return advice->pricing.build->shipped && row->cause.how < HOW_SETTING
               ? advice->pricing.comparison->totals[AFTER] / LEAST_SHARE + 1
               : advice->least;
}

/* Whether a package's row says as much as this one, whose call is into that package. */
static bool repeats_package(const struct advice *advice, const struct advice_row *row,
                            int64_t saving)
{
    enum { SLACK = 20 };
    item_id callee =
        row->cause.to == NO_NODE ? NO_ITEM : advice->pricing.build->node_items[row->cause.to];
    for (row_id id = (row_id)1; callee != NO_ITEM && id < advice->table.row_count; id++) {
        const struct advice_row *other = advice_row(&advice->table, id);
        if (other->cause.how != HOW_PACKAGE ||
            magnitude(other->row.tally.size[AFTER] - saving) > saving / SLACK)
            continue;
        for (uint32_t i = 0; i < other->removal.dropped.count; i++)
            if (other->removal.dropped.at[i] == callee)
                return true;
    }
    return false;
}

void advice_add(struct advice *advice, struct advice_row row, int64_t saving)
{
    struct table *table = &advice->table;
    if (advice->pricing.build->shipped) {
        struct bundle_price price = price_in_bundle(advice, &row);
        saving = price.on_disk;
        row.download = price.download;
    }
    if (row.basis != BASIS_NONE &&
        (saving < least_for(advice, &row) || repeats_package(advice, &row, saving))) {
        phrase_free(&row.name);
        removal_free(&row.removal);
        return;
    }
    row_id id = table_add_row(table, ROOT_ROW, NO_ROW, KIND_OTHER);
    row.row = *table_row(table, id);
    row.row.label = text_string(&row.name.text);
    row.row.key = hash_bytes(text_bytes(&row.name.text));
    row.row.flags = ROW_SENTENCE | (row.in_use ? ROW_LAST : 0);
    row.row.tally.size[AFTER] = saving;
    row.removal.effects |= EFFECT_ADVICE;
    text_add(&row.removal.what.name, text_bytes(&row.name.text));
    *advice_row(table, id) = row;
}

static void write_name(const struct table *advice, row_id row, struct phrase *phrase)
{
    const struct phrase *name = &advice_row(advice, row)->name;
    size_t start = phrase->text.size;
    text_add(&phrase->text, text_bytes(&name->text));
    for (uint32_t i = 0; i < name->names.count; i++)
        VECTOR_PUSH(phrase->names, (struct phrase_name){.start = start + name->names.at[i].start,
                                                        .end = start + name->names.at[i].end});
}

/* The removal keeps the name that it has. */
static void remove_row(struct table *table, row_id id, struct removal *removal)
{
    size_t name_size = removal->what.name.size;
    removal_merge(removal, &advice_row(table, id)->removal);
    removal->what.name.size = name_size;
}

row_id advice_find(struct table *advice, const char *name, struct error *error)
{
    uint32_t count = 0;
    row_id found = NO_ROW;
    EACH_CHILD(id, advice, ROOT_ROW) {
        const char *label = table_row(advice, id)->label;
        if (strcmp(label, name) == 0)
            return id;
        found = strstr(label, name) ? id : found;
        count += found == id;
    }
    if (count != 1)
        error_format(
            error,
            "%s row of the advice has '%s' in its name; 'whybig advise' with no ROW lists them",
            count ? "more than one" : "no", name);
    return count == 1 ? found : NO_ROW;
}

bool advice_select(struct table *advice, const char *name, struct removal *removal,
                   struct error *error)
{
    row_id found = advice_find(advice, name, error);
    if (found != NO_ROW)
        removal_merge(removal, &advice_row(advice, found)->removal);
    return found != NO_ROW;
}

static int64_t price(const struct table *table, const struct removal *removal)
{
    const struct pricing *pricing = &((const struct advice *)table)->pricing;
    return pricing->build->shipped ? bundle_price_of(pricing, removal, NULL).on_disk
                                   : pricing_price(pricing, removal, NULL);
}

/* Whether the row is one of those that are priced together, since they need no change of code: an
 * executable's settings, or a bundle's surplus files. */
static bool is_setting(const struct table *advice, row_id id)
{
    const struct advice_row *row = advice_row(advice, id);
    return ((const struct advice *)advice)->pricing.build->shipped
               ? row->cause.how == HOW_FILE && !is_outside_total(row)
               : row->cause.how == HOW_SETTING;
}

bool advice_is_in_total(const struct table *advice, row_id id)
{
    return is_setting(advice, id) && advice_row(advice, id)->basis != BASIS_NONE &&
           !advice_row(advice, id)->in_use;
}

static int64_t price_settings(const struct table *advice, uint32_t *count)
{
    struct removal all = {0};
    *count = 0;
    for (row_id id = (row_id)1; id < advice->row_count; id++) {
        if (advice_is_in_total(advice, id)) {
            removal_merge(&all, &advice_row(advice, id)->removal);
            ++*count;
        }
    }
    int64_t saving = price(advice, &all);
    removal_free(&all);
    return saving;
}

static void write_figure(const struct table *advice, row_id id, struct phrase *phrase)
{
    static const char *const words[] = {[BASIS_NONE] = "no figure",
                                        [BASIS_ESTIMATE] = "an estimated ",
                                        [BASIS_TYPICAL] = "typically ",
                                        [BASIS_AT_MOST] = "at most ",
                                        [BASIS_MEASURED] = ""};
    phrase_add(phrase, words[advice_row(advice, id)->basis]);
    if (advice_row(advice, id)->basis != BASIS_NONE)
        units_size(&phrase->text, table_row(advice, id)->tally.size[AFTER], SIGN_IF_NEGATIVE);
}

void advice_write_sentence(struct table *advice, row_id row, struct phrase *phrase)
{
    write_name(advice, row, phrase);
    phrase_add(phrase, ": ");
    write_figure(advice, row, phrase);
}

void advice_write_lead(struct table *advice, struct phrase *phrase)
{
    int64_t settings = ((const struct advice *)advice)->settings_saving;
    bool is_bundle = advice->comparison->builds[AFTER]->shipped;
    if (settings) {
        phrase_add(phrase, is_bundle ? "Leaving out files could save "
                                     : "Settings could save an estimated ");
        units_size(&phrase->text, settings, SIGN_IF_NEGATIVE);
    }
    EACH_CHILD(id, advice, ROOT_ROW) {
        const struct advice_row *row = advice_row(advice, id);
        if (row->in_use || (settings && (is_setting(advice, id) || is_outside_total(row))))
            continue;
        phrase_add(phrase, !settings ? "" : is_bundle ? ". " : "; ");
        write_name(advice, id, phrase);
        phrase_add(phrase, row->cause.how >= HOW_SETTING ? ": " : ", which costs ");
        write_figure(advice, id, phrase);
        break;
    }
}

static void release(struct table *table)
{
    struct advice *advice = (struct advice *)table;
    for (row_id id = 0; id < table->row_count; id++) {
        phrase_free(&advice_row(table, id)->name);
        removal_free(&advice_row(table, id)->removal);
    }
    if (advice->keepers)
        keepers_free(advice->keepers);
    user_finder_free(&advice->finder);
    pricing_free(&advice->pricing);
}

static const struct advice_row *visited(struct visit visit)
{
    return advice_row(visit.table, visit.row);
}

static void write_kind(struct visit visit, struct text *text)
{
    enum how how = visited(visit)->cause.how;
    text_add_string(text, how == HOW_SETTING                        ? "setting"
                          : how == HOW_FILE                         ? "file"
                          : how == HOW_PACKAGE                      ? "package"
                          : how == HOW_CALL || how == HOW_GENERATED ? "call"
                                                                    : "root");
}

static int64_t saves(struct visit visit)
{
    return visited(visit)->basis == BASIS_NONE ? NO_VALUE : visit_row(visit)->tally.size[AFTER];
}

static int64_t share_saved(struct visit visit)
{
    return is_outside_total(visited(visit)) ? NO_VALUE : saves(visit);
}

static int64_t download_saved(struct visit visit)
{
    return visited(visit)->download;
}

/* The context has a word for each basis. */
static void write_basis(struct visit visit, struct text *text)
{
    text_add_string(text, ((const char *const *)visit.context)[visited(visit)->basis]);
}

static void write_change(struct visit visit, struct text *text)
{
    text_add_string(text, visited(visit)->change);
}

static void write_cost(struct visit visit, struct text *text)
{
    text_add_string(text, visited(visit)->cost);
    if (visited(visit)->basis == BASIS_TYPICAL)
        text_add_string(text, " The figure is a typical share.");
    if (visited(visit)->in_use)
        text_format(text, " In use, so in no total: %s.", visited(visit)->in_use);
}

/* The package, or else the line in the program, or failing that what its cost says. */
static void write_use(struct visit visit, struct text *text)
{
    const struct advice_row *row = visited(visit);
    size_t start = text->size;
    if (row->in_use && row->using_package.size)
        text_add(text, row->using_package);
    else if (row->in_use)
        source_write(table_source(visit.table, visit.row, NULL), text);
    if (row->in_use && text->size == start)
        text_add_string(text, row->in_use);
}

static const char *const exported_bases[] = {"", "estimate", "estimate", "at-most", "measured"};
static const char *const shown_bases[] = {"no figure", "estimate", "typical", "at most",
                                          "measured"};

static const struct column column_kind_of_advice = {
    .id = "kind", .type = COLUMN_TEXT, .text = write_kind};
static const struct column column_saves = {.id = "saves",
                                           .title = "saves",
                                           .type = COLUMN_BYTES,
                                           .number = saves,
                                           .position = 10,
                                           .priority = 1};
static const struct column other_columns[] = {
    {.id = "basis", .type = COLUMN_TEXT, .text = write_basis, .context = exported_bases},
    {.id = "change",
     .title = "change",
     .type = COLUMN_TEXT,
     .text = write_change,
     .holds_code = true},
    {.id = "cost", .title = "cost", .type = COLUMN_TEXT, .text = write_cost},
    {.title = "share", .type = COLUMN_SHARE, .number = share_saved, .position = 20, .priority = 2},
    {.title = "basis",
     .type = COLUMN_WORD,
     .text = write_basis,
     .context = shown_bases,
     .position = 30,
     .priority = 1},
};

static struct row_use use_of(struct table *table, row_id id)
{
    return cause_use(&advice_row(table, id)->cause);
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    text_add_string(text, advice_row(table, id)->in_use ? "in use" : "");
}

static const struct table_class advice_class = {.table_size = sizeof(struct advice),
                                                .row_size = sizeof(struct advice_row),
                                                .select = table_select_removed,
                                                .remove = remove_row,
                                                .price = price,
                                                .use = use_of,
                                                .remark = write_remark,
                                                .sentence = advice_write_sentence,
                                                .release = release};

static void describe(struct advice *advice)
{
    struct table *table = &advice->table;
    const struct build *build = advice->pricing.build;
    table->title = arena_format(&table->arena, "What could make %s smaller", build->name);
    table->headless = table->ranking = true;
    /* Shares are of the root. */
    struct advice_row *root = advice_row(table, ROOT_ROW);
    *root = (struct advice_row){.row = root->row,
                                .cause = cause_new(HOW_SETTING, AFTER),
                                .basis = BASIS_ESTIMATE,
                                .change = "",
                                .cost = "",
                                .download = NO_VALUE};
    root->row.label = "All advice";
    root->row.inner = LISTED;
    root->row.tally.size[AFTER] = advice->pricing.comparison->totals[AFTER];
    table_add_columns(table, (const struct column *[]){&column_kind_of_advice, &column_name,
                                                       &column_saves, NULL});
    for (size_t i = 0; i < COUNT_OF(other_columns); i++)
        table_add_column(table, other_columns[i]);
    table_add_source(table);
    table_add_column(table,
                     (struct column){.id = "in_use", .type = COLUMN_TEXT, .text = write_use});
    /* The files of a plain folder are downloaded as they lie, so the screen does without this. */
    bool is_packed = build->traits & BUILD_DOWNLOAD &&
                     (build->traits & BUILD_PACKAGE || build->traits & BUILD_PACKED);
    if (build->shipped)
        table_add_column(table, (struct column){.id = "download",
                                                .title = is_packed ? "download" : NULL,
                                                .type = COLUMN_BYTES,
                                                .number = download_saved,
                                                .position = 15,
                                                .priority = 1});
    table->order = table->measure = &column_saves;
}

static void add_summary(struct advice *advice)
{
    struct table *table = &advice->table;
    bool is_bundle = advice->pricing.build->shipped;
    struct text note = {0};
    text_add_string(&note, table->row_count == 1
                               ? "Nothing that whybig knows of would make it smaller"
                           : is_bundle ? "Rows may overlap"
                                       : "Estimates, which overlap");
    if (advice->setting_count > 1) {
        text_format(&note, ": the %u %s together save ", advice->setting_count,
                    is_bundle ? "rows of files" : "settings");
        units_size(&note, advice->settings_saving, SIGN_IF_NEGATIVE);
    }
    if (!is_bundle || table->row_count != 2)
        VECTOR_PUSH(table->notes, arena_format(&table->arena, "%s.", text_string(&note)));
    text_free(&note);
}

static void add_bundle_notes(struct advice *advice)
{
    struct table *table = &advice->table;
    const struct build *build = advice->pricing.build;
    if (build->shipped->lacks_facts) {
        table->warning = "This pack does not say which files are identical, unused or "
                         "documentation, nor how large its debug files were; pack the build again.";
        VECTOR_PUSH(table->notes, table->warning);
    }
    if (build->copies_note && build->traits & BUILD_PACKAGE)
        VECTOR_PUSH(
            table->notes,
            "Downloads count every file; one visitor fetches one language and one ICU file.");
    if (build->traits & BUILD_FROM_TABLES)
        VECTOR_PUSH(table->notes,
                    "For advice on a Native AOT program's settings and code, give its mstat.");
    else if (build->from_il)
        VECTOR_PUSH(table->notes, "For advice on calls, open the published folder.");
    else if (!build->graph && build->graph_problem && build->entry_assembly.size)
        VECTOR_PUSH(table->notes,
                    arena_format(&table->arena, "No calls: %s.", build->graph_problem));
}

static void add_notes(struct advice *advice)
{
    struct table *table = &advice->table;
    const struct build *build = advice->pricing.build;
    struct error problem;
    add_summary(advice);
    if (build->shipped) {
        add_bundle_notes(advice);
        return;
    }
    if (!savings_possible(build, &problem))
        VECTOR_PUSH(table->notes,
                    arena_format(&table->arena, "No calls, and low figures for settings: %s.",
                                 problem.message));
    else if (!build->graph->has_every_edge)
        VECTOR_PUSH(table->notes, FIRST_MARK_NOTE);
    if (advice->setting_count && !(advice->keepers && build->graph->has_every_edge))
        VECTOR_PUSH(table->notes,
                    "With no full graph, what a setting takes away may be in use unseen.");
    if (build->inputs->is_all_rooted)
        VECTOR_PUSH(table->notes, ALL_ROOTED_NOTE);
    if (advice->keepers)
        unknowns_tell(&advice->keepers->unknowns, build->graph, table);
    if (advice->checked && inputs_major_version(build->inputs) > advice->checked) {
        const char *newer = arena_format(&table->arena,
                                         "This is .NET %u, and what whybig knows of settings and "
                                         "traps was last checked on .NET %u.",
                                         inputs_major_version(build->inputs), advice->checked);
        table->warning = table->warning ? table->warning : newer;
        VECTOR_PUSH(table->notes, newer);
    }
    if (!build->inputs->has_settings)
        VECTOR_PUSH(
            table->notes,
            "With no .ilc.rsp, only the settings that show in the build itself are advised.");
    if (!build->binary_size)
        VECTOR_PUSH(table->notes, "With no executable, the figures are low: they leave out native "
                                  "libraries, unwind data and padding.");
}

struct advice_halves {
    struct advice *advice;
    struct progress *progress;
    struct error *error;
    struct own_code own;
    bool is_weighed;
};

/* The calls and the settings take about as long as each other. Only the caller's thread may report
 * progress. */
static void make_half(void *context, size_t piece, size_t worker)
{
    struct advice_halves *halves = context;
    struct advice *advice = halves->advice;
    if (piece == 0) {
        halves->is_weighed =
            !advice->keepers || keepers_weigh(advice->keepers, advice->pricing.savings,
                                              worker ? NULL : halves->progress, halves->error);
        return;
    }
    if (advice->keepers)
        advice->finder = user_finder_new(advice->keepers);
    if (advice->pricing.build->shipped) {
        file_rows_add(advice, &halves->own);
        trimming_rows_add(advice, &halves->own);
    } else {
        setting_rows_add(advice);
    }
    advice->settings_saving = price_settings(&advice->table, &advice->setting_count);
}

/* A package ships whole in an app that is not trimmed, whatever calls it. A trimmer's log has not
 * the nodes of the graph that gives the savings. */
static bool can_price_calls(const struct pricing *pricing)
{
    return pricing->savings && !pricing->build->from_il &&
           !graph_can(pricing->build->graph, GRAPH_IS_UNTRIMMED);
}

struct table *advice_new(const struct comparison *comparison, const char *own,
                         struct progress *progress, struct error *error)
{
    enum { PAGE = 4096, LEAST_SHARE = 100 };
    struct pricing pricing = pricing_new(comparison);
    struct advice *advice = table_new(&advice_class, pricing.comparison);
    advice->pricing = pricing;
    int64_t share = pricing.comparison->totals[AFTER] / LEAST_SHARE + 1;
    advice->least = share < PAGE ? share : PAGE;
    describe(advice);
    struct advice_halves halves = {.advice = advice, .progress = progress, .error = error};
    bool has_calls = can_price_calls(&pricing);
    advice->keepers = has_calls ? keepers_new(pricing.build, pricing.savings, own, error) : NULL;
    if ((advice->keepers || !has_calls) && own_code_init(&halves.own, own, error))
        parallel_for(2, make_half, &halves);
    own_code_free(&halves.own);
    if (!halves.is_weighed) {
        table_free(&advice->table);
        return NULL;
    }
    code_rows_add(advice);
    add_notes(advice);
    return &advice->table;
}
