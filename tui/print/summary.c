#include "tui/print/summary.h"

#include "model/base/units.h"
#include "tui/system/process.h"

void summary_builds(const struct comparison *comparison, const struct glyphs *glyphs,
                    struct text *text)
{
    if (comparison->builds[BEFORE])
        text_format(text, "%s %s ", comparison->builds[BEFORE]->name, glyphs->arrow);
    text_add_string(text, comparison->builds[AFTER]->name);
}

void summary_sizes(const struct comparison *comparison, const int64_t sizes[SIDES],
                   const struct glyphs *glyphs, bool exact, struct text *text)
{
    void (*write)(struct text *, int64_t, enum sign_style) = exact ? units_exact : units_size;
    if (comparison->builds[BEFORE]) {
        write(text, sizes[BEFORE], SIGN_IF_NEGATIVE);
        text_format(text, " %s ", glyphs->arrow);
    }
    write(text, sizes[AFTER], SIGN_IF_NEGATIVE);
    text_add_string(text, exact ? " bytes" : "");
    if (!comparison->builds[BEFORE])
        return;
    text_add_string(text, "  ");
    write(text, sizes[AFTER] - sizes[BEFORE], SIGN_ALWAYS);
    if (!(comparison_traits(comparison) & BUILD_CHANGES_ONLY)) {
        text_add_string(text, "  ");
        units_percent(text, sizes[AFTER] - sizes[BEFORE], sizes[BEFORE], SIGN_ALWAYS);
    }
}

static void add_once(lines *notes, const char *const *more, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t seen = 0;
        while (seen < notes->count && strcmp(notes->at[seen], more[i]) != 0)
            seen++;
        if (seen == notes->count)
            VECTOR_PUSH(*notes, more[i]);
    }
}

void summary_notes(const struct comparison *comparison, const struct table *table, lines *notes)
{
    static const char *const packed = "Sizes are bytes to download. Inside a file they are "
                                      "unpacked sizes; a negative row has the difference.";
    if (table)
        add_once(notes, table->notes.at, table->notes.count);
    if (!comparison)
        return;
    add_once(notes, &packed, comparison->accounting == ACCOUNTING_PACKED);
    EACH_SIDE(side) {
        const struct build *build = comparison->builds[side];
        if (build)
            add_once(notes, build->notes.at, build->notes.count);
        if (build && build->copies_note && comparison->accounting != ACCOUNTING_PACKED)
            add_once(notes, &build->copies_note, 1);
        if (build && build->stale_copies_note && comparison->accounting == ACCOUNTING_PACKED)
            add_once(notes, &build->stale_copies_note, 1);
        if (build && build->costs_problem && comparison->accounting == ACCOUNTING_SECTIONS)
            add_once(notes, &build->costs_problem, 1);
    }
}

void summary_warn(const struct comparison *comparison, bool needs_graph)
{
    lines notes = {0};
    summary_notes(comparison, NULL, &notes);
    EACH_SIDE(side) {
        const struct build *build = comparison->builds[side];
        if (needs_graph && build && !build->graph && build->graph_problem)
            VECTOR_PUSH(notes, build->graph_problem);
    }
    for (uint32_t i = 0; i < notes.count; i++)
        process_complain(notes.at[i]);
    free((void *)notes.at);
}
