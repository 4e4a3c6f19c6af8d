/* A table's figures as aligned columns, for the screen and for text. The name comes after them. */
#ifndef TUI_PRINT_LAYOUT_H
#define TUI_PRINT_LAYOUT_H

#include "model/table/table.h"
#include "tui/system/display.h"

enum { LAYOUT_GAP = 2, ANY_WIDTH = 0 };

struct layout {
    const struct glyphs *glyphs;
    bool exact;
    bool has_before; /* if not, the size after says "new" where it repeats the change */
    size_t count;
    struct layout_cell {
        const struct column *column;
        int width;
        int64_t full_bar; /* the value that fills a bar: the largest of the top rows */
    } cells[TABLE_MOST_COLUMNS];
    int width; /* of all the cells, each with a gap after it */
};

/* Takes as many columns as leave half of `width` to the name. With ANY_WIDTH, all but bars. */
void layout_make(struct layout *layout, struct table *table, int width, bool exact,
                 const struct glyphs *glyphs);

bool layout_is_flush_left(const struct layout *layout, size_t cell);

/* A cell's text, with no padding. */
void layout_write_value(const struct layout *layout, size_t cell, struct visit visit,
                        struct text *text);

/* These pad to the cell's width. */
void layout_write_cell(const struct layout *layout, size_t cell, struct visit visit,
                       struct text *text);
void layout_write_titles(const struct layout *layout, struct text *text);

/* Nothing, unless the table has a column for it. */
void layout_write_source(struct visit visit, struct text *text);

/* A row's remark or a text column's value, with its arrows drawn. It is not yet escaped. */
void layout_draw_arrows(const struct glyphs *glyphs, struct text *text);

#endif
