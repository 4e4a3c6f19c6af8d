/* A series as pillars, from its smallest size to its largest, which the left edge gives. */
#ifndef TUI_PRINT_CHART_H
#define TUI_PRINT_CHART_H

#include "model/history/series.h"
#include "tui/system/display.h"

struct chart {
    const struct series *series;
    const struct glyphs *glyphs;
    int width, height;
};

/* Lines count from the top. A gap is a question mark. */
void chart_write_line(struct chart chart, int line, struct text *text);

/* The cell, from the left, in which a build's pillar begins. */
int chart_position(struct chart chart, uint32_t step);

#endif
