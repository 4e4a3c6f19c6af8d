#include "tui/views/tiles.h"

#include "model/base/sort.h"
#include "model/base/units.h"
#include "tui/views/rows.h"
#include "tui/views/short_name.h"

enum { LEAST_WIDTH = 11, LEAST_HEIGHT = 2 };

static int64_t weight_of(const struct tiling *tiling, row_id id)
{
    const struct row *row = table_row(tiling->table, id);
    if (row->visibility == ABSENT)
        return 0;
    return magnitude(tiling->maps_size ? row->tally.size[AFTER] : tally_change(&row->tally));
}

static bool has_room_for_labels(const struct tiling *tiling, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (tiling->tiles[i].width < LEAST_WIDTH || tiling->tiles[i].height < LEAST_HEIGHT)
            return false;
    return true;
}

/* The largest `count` get tiles, and the rest one between them. */
static void place(struct tiling *tiling, const struct sort_entry *order, uint32_t count,
                  int64_t total, struct rectangle area)
{
    int64_t weights[MOST_TILES + 1];
    for (uint32_t i = 0; i < count; i++) {
        tiling->rows[i] = (row_id)order[i].value;
        total -= weights[i] = weight_of(tiling, tiling->rows[i]);
    }
    tiling->rows[count] = NO_ROW;
    tiling->count = count + (total > 0);
    /* The layout needs the weights in falling order, so that of the rest is moved to its place. */
    size_t larger = count;
    for (; larger > 0 && weights[larger - 1] < total; larger--)
        weights[larger] = weights[larger - 1];
    weights[larger] = total;
    struct rectangle tiles[MOST_TILES + 1];
    treemap_lay_out(weights, tiling->count, area, tiles);
    for (size_t i = 0; i < tiling->count; i++)
        tiling->tiles[i] = tiles[i == count ? larger : i + (i >= larger)];
}

struct tiling tiles_lay_out(struct table *table, row_id parent, bool maps_size,
                            struct rectangle area)
{
    struct tiling tiling = {.table = table, .maps_size = maps_size};
    const double smallest_tile = LEAST_WIDTH * LEAST_HEIGHT;
    VECTOR(struct sort_entry) order = {0};
    int64_t total = 0;
    int64_t largest = 0;
    EACH_CHILD(child, table, parent) {
        table_prefetch(table, child);
        int64_t weight = weight_of(&tiling, child);
        total += weight;
        largest = weight > largest ? weight : largest;
        if (weight)
            VECTOR_PUSH(order, (struct sort_entry){(uint64_t)(INT64_MAX - weight), 0, child});
    }
    /* Only the few that are large enough for a tile need sorting. */
    double least = (double)total * smallest_tile / (area.width * area.height + 1);
    uint32_t large = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        struct sort_entry entry = order.at[i];
        int64_t weight = INT64_MAX - (int64_t)entry.major;
        if ((double)weight >= least || (weight == largest && large == 0)) {
            order.at[i] = order.at[large];
            order.at[large++] = entry;
        }
    }
    sort_entries(order.at, large);
    large = large < MOST_TILES ? large : MOST_TILES;
    place(&tiling, order.at, large, total, area);
    while (large > 1 && !has_room_for_labels(&tiling, large))
        place(&tiling, order.at, --large, total, area);
    tiling.small_count = order.count - large;
    if (tiling.small_count == 1)
        tiling.rows[large] = (row_id)order.at[large].value;
    free(order.at);
    return tiling;
}

static void draw_frame(const struct terminal *terminal, struct rectangle tile, unsigned style,
                       bool is_chosen)
{
    const char *const *box = terminal->glyphs->box[is_chosen];
    for (int line = 0; line < tile.height; line++) {
        bool is_edge = line == 0 || line == tile.height - 1;
        size_t corner = line == 0 ? 0 : 2;
        int y = tile.top + line;
        terminal_fill((struct point){tile.left, y}, tile.width, style,
                      is_edge ? box[4] : terminal->glyphs->shade);
        terminal_fill((struct point){tile.left, y}, 1, style, is_edge ? box[corner] : box[5]);
        terminal_fill((struct point){tile.left + tile.width - 1, y}, 1, style,
                      is_edge ? box[corner + 1] : box[5]);
    }
}

static void write_figure(const struct browser *browser, const struct tiling *tiling, row_id row,
                         struct text *figure)
{
    void (*write)(struct text *, int64_t, enum sign_style) =
        browser->exact ? units_exact : units_size;
    const struct tally *tally = &table_row(tiling->table, row)->tally;
    if (tiling->maps_size)
        write(figure, tally->size[AFTER], SIGN_IF_NEGATIVE);
    if (rows_change_style(tiling->table, row)) {
        text_add_string(figure, figure->size ? " " : "");
        write(figure, tally_change(tally), SIGN_ALWAYS);
    }
}

/* The name is in the top edge, and the figure in the bottom one. */
static void draw_tile(struct browser *browser, const struct tiling *tiling, size_t index,
                      bool is_chosen, bool is_inner)
{
    const struct terminal *terminal = &browser->terminal;
    struct rectangle tile = tiling->tiles[index];
    row_id row = tiling->rows[index];
    unsigned style = row == NO_ROW ? STYLE_DIM : rows_change_style(tiling->table, row);
    unsigned emphasis = is_chosen ? STYLE_REVERSE : STYLE_PLAIN;
    int room = tile.width - 2;
    draw_frame(terminal, tile, style | (is_inner ? STYLE_DIM : STYLE_PLAIN), is_chosen);
    struct text name = {0};
    struct text figure = {0};
    if (row == NO_ROW) {
        text_format(&name, "%u more", tiling->small_count);
    } else {
        short_name_write(browser, tiling->table, row, NAME_LABEL, &name);
        short_name_fit(terminal, &name, room, 0);
        write_figure(browser, tiling, row, &figure);
    }
    if (tile.width >= LEAST_WIDTH || terminal_measure(terminal, text_bytes(&name)) <= room)
        terminal_write(terminal, (struct point){tile.left + 1, tile.top}, room,
                       emphasis | (is_inner || row == NO_ROW ? STYLE_PLAIN : STYLE_BOLD),
                       text_bytes(&name));
    struct bytes shown =
        terminal_measure(terminal, text_bytes(&figure)) <= room ? text_bytes(&figure) : BYTES("");
    if (tile.height > 1)
        terminal_write(terminal, (struct point){tile.left + 1, tile.top + tile.height - 1}, room,
                       style | emphasis, shown);
    text_free(&name);
    text_free(&figure);
}

static void draw_children(struct browser *browser, const struct tiling *outer, size_t index)
{
    struct rectangle tile = outer->tiles[index];
    struct rectangle inside = {tile.left + 1, tile.top + 1, tile.width - 2, tile.height - 2};
    if (outer->rows[index] == NO_ROW || inside.width < LEAST_WIDTH || inside.height <= LEAST_HEIGHT)
        return;
    struct tiling inner = tiles_lay_out(outer->table, outer->rows[index], outer->maps_size, inside);
    for (size_t i = 0; i < inner.count && has_room_for_labels(&inner, 1); i++)
        if (inner.tiles[i].width > 2 && inner.tiles[i].height > 0)
            draw_tile(browser, &inner, i, false, true);
}

void tiles_draw(struct browser *browser, const struct tiling *tiling, row_id chosen)
{
    for (size_t i = 0; i < tiling->count; i++) {
        if (tiling->tiles[i].width > 0 && tiling->tiles[i].height > 0) {
            draw_tile(browser, tiling, i, tiling->rows[i] == chosen, false);
            draw_children(browser, tiling, i);
        }
    }
}
