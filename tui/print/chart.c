#include "tui/print/chart.h"

#include "model/base/units.h"

enum { LABEL_WIDTH = 10, MARGIN = LABEL_WIDTH + 2, WIDEST = 6, EIGHTHS = 8 };

/* Where there are more builds than cells, a pillar stands for the largest of several. */
struct spacing {
    uint32_t steps, cells;
};

static struct spacing spacing_of(struct chart chart)
{
    uint32_t room = chart.width > MARGIN ? (uint32_t)(chart.width - MARGIN) : 1;
    uint32_t count = chart.series->steps.count;
    uint32_t cells = room / count;
    return (struct spacing){.steps = (count + room - 1) / room,
                            .cells = cells > WIDEST ? WIDEST
                                     : cells        ? cells
                                                    : 1};
}

int chart_position(struct chart chart, uint32_t step)
{
    return MARGIN + (int)(step / spacing_of(chart).steps * spacing_of(chart).cells);
}

struct range {
    int64_t least, most; /* `most` is NO_VALUE if no size is known */
    bool has_gap;
};

static struct range range_of(const struct series *series, uint32_t first, uint32_t count)
{
    struct range range = {.least = INT64_MAX, .most = NO_VALUE};
    for (uint32_t i = first; i < series->steps.count && i - first < count; i++) {
        int64_t size = series->steps.at[i].size;
        range.least = size != NO_VALUE && size < range.least ? size : range.least;
        range.most = size > range.most ? size : range.most;
        range.has_gap |= series->steps.at[i].problem != NULL;
    }
    return range;
}

void chart_write_line(struct chart chart, int line, struct text *text)
{
    struct range all = range_of(chart.series, 0, UINT32_MAX);
    struct spacing spacing = spacing_of(chart);
    int below = (chart.height - 1 - line) * EIGHTHS;
    struct text label = {0};
    if (all.most != NO_VALUE && (below == 0 || (line == 0 && all.most > all.least)))
        units_size(&label, below ? all.most : all.least, SIGN_IF_NEGATIVE);
    text_format(text, "%*s %s", LABEL_WIDTH, text_string(&label), chart.glyphs->box[0][5]);
    text_free(&label);
    for (uint32_t step = 0; step < chart.series->steps.count; step += spacing.steps) {
        struct range own = range_of(chart.series, step, spacing.steps);
        double share = own.most > all.least
                           ? (double)(own.most - all.least) / (double)(all.most - all.least)
                           : 0;
        int filled = own.most > 0 ? 1 + (int)(share * (chart.height * EIGHTHS - 1)) - below : 0;
        text_repeat(text,
                    own.has_gap && below == 0 ? "?"
                                              : chart.glyphs->pillar[filled < 0         ? 0
                                                                     : filled > EIGHTHS ? EIGHTHS
                                                                                        : filled],
                    spacing.cells - (spacing.cells > 2));
        text_add_string(text, spacing.cells > 2 ? " " : "");
    }
    while (bytes_has_suffix(text_bytes(text), " "))
        text->size--;
}
