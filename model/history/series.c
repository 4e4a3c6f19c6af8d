#include "model/history/series.h"

#include "model/base/units.h"

uint32_t series_baseline(const struct series *series, uint32_t step)
{
    while (step > 0 && series->steps.at[step - 1].problem)
        step--;
    return step - 1;
}

int64_t series_change(const struct series *series, uint32_t step)
{
    uint32_t baseline = series_baseline(series, step);
    return baseline == UINT32_MAX || series->steps.at[baseline].size == NO_VALUE ||
                   series->steps.at[step].size == NO_VALUE
               ? NO_VALUE
               : series->steps.at[step].size - series->steps.at[baseline].size;
}

const char *series_first_gap(const struct series *series)
{
    for (uint32_t step = 0; step < series->steps.count; step++)
        if (series->steps.at[step].problem)
            return series->steps.at[step].problem;
    return NULL;
}

uint32_t series_arrival(const struct series *series)
{
    for (uint32_t step = 0; series->subject && step < series->steps.count; step++)
        if (series->steps.at[step].has_subject)
            return step;
    return UINT32_MAX;
}

void series_write_unique_name(struct table *table, row_id row, struct text *text)
{
    const struct entity *assembly = row_assembly(table, row);
    if (assembly)
        text_format(text, "%.*s!", BYTES_PRINT(entity_text(assembly)));
    table_write_name(table, row, NAME_FULL, text);
}

struct adding {
    struct series *series;
    uint32_t step;
    struct table *tree;
    struct text name;
};

static uint32_t add_row(struct adding *adding, row_id row, uint32_t parent)
{
    struct series *series = adding->series;
    adding->name.size = 0;
    series_write_unique_name(adding->tree, row, &adding->name);
    struct bytes name = text_bytes(&adding->name);
    uint32_t index =
        map_add(&series->growth_index, hash_join(hash_bytes(name), parent), series->growths.count);
    if (index == series->growths.count) {
        const char *unique = arena_copy(&series->arena, name).at;
        size_t assembly = parent == UINT32_MAX ? name.size : bytes_index(name, '!');
        VECTOR_PUSH(series->growths,
                    (struct growth){.name = unique + (assembly < name.size ? assembly + 1 : 0),
                                    .unique_name = unique,
                                    .parent = parent});
    }
    struct growth *growth = &series->growths.at[index];
    int64_t change = tally_change(&table_row(adding->tree, row)->tally);
    growth->change += change;
    growth->times_grown += change > 0;
    if (change > growth->largest) {
        growth->largest = change;
        growth->largest_step = adding->step;
    }
    return index;
}

static void add_types(struct adding *adding, row_id row, uint32_t top)
{
    EACH_CHILD(child, adding->tree, row) {
        const struct row *found = table_row(adding->tree, child);
        if (found->visibility == LISTED && found->kind == KIND_TYPE)
            add_row(adding, child, top);
        else if (found->visibility == LISTED && found->kind == KIND_NAMESPACE)
            add_types(adding, child, top);
    }
}

void series_add_growth(struct series *series, uint32_t step, struct table *tree)
{
    struct adding adding = {.series = series, .step = step, .tree = tree};
    EACH_CHILD(child, tree, ROOT_ROW)
        if (table_row(tree, child)->visibility == LISTED)
            add_types(&adding, child, add_row(&adding, child, UINT32_MAX));
    text_free(&adding.name);
}

static void write_change(const struct series *series, struct phrase *phrase)
{
    int64_t change = 0;
    for (uint32_t step = 0; step < series->steps.count; step++)
        change += series_change(series, step) == NO_VALUE ? 0 : series_change(series, step);
    phrase_add(phrase, change > 0 ? "Grew by " : change ? "Shrank by " : "No change");
    if (change)
        units_size(&phrase->text, magnitude(change), SIGN_IF_NEGATIVE);
    phrase_add(phrase, " over ");
    units_count(&phrase->text, series->steps.count, "build");
}

void series_write_title(const struct series *series, struct text *text)
{
    text_format(text, "%s size of %s", series->measure,
                series->subject ? series->subject : "each build");
}

void series_write_lead(const struct series *series, struct phrase *phrase)
{
    uint32_t arrival = series_arrival(series);
    uint32_t told =
        arrival != UINT32_MAX && series_baseline(series, arrival) != UINT32_MAX ? arrival : 0;
    if (told) {
        phrase_add_name(phrase, bytes_of(series->subject));
        phrase_add(phrase, " first came in with ");
    } else {
        write_change(series, phrase);
        for (uint32_t step = 1; step < series->steps.count; step++)
            told = series_change(series, step) > (told ? series_change(series, told) : 0) ? step
                                                                                          : told;
        phrase_add(phrase, told ? "; the largest rise is " : "");
    }
    if (!told)
        return;
    phrase_add_name(phrase, series_short_name(bytes_of(series->steps.at[told].name)));
    if (series->steps.at[told].cause) {
        phrase_add(phrase, ": ");
        phrase_add_name(phrase, bytes_of(series->steps.at[told].cause));
    }
}

void series_forget(struct series *series)
{
    for (uint32_t i = 0; i < series->steps.count; i++)
        if (series->steps.at[i].path)
            series->steps.at[i] = (struct series_step){.path = series->steps.at[i].path,
                                                       .name = series->steps.at[i].name,
                                                       .size = NO_VALUE};
    series->growths.count = 0;
    map_free(&series->growth_index);
}

void series_free(struct series *series)
{
    free(series->steps.at);
    free(series->growths.at);
    map_free(&series->growth_index);
    arena_free(&series->arena);
}
