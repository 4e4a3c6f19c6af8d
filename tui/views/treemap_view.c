#include "tui/views/treemap_view.h"

#include "model/table/row_path.h"
#include "tui/views/frame.h"
#include "tui/views/list_view.h"
#include "tui/views/tiles.h"

struct treemap_view {
    struct view view;
    struct list_view *list; /* the view below it */
    row_id tile;
    row_path path;        /* of the tile, to find it in the list's next table */
    uint32_t first_depth; /* of the tiles that it opened on */
    bool maps_size;       /* in place of change */
};

static struct treemap_view *map_of(const struct browser *browser)
{
    return (struct treemap_view *)browser_view(browser);
}

/* The chosen tile and its siblings, as they are on the screen. */
static struct tiling current_tiling(const struct browser *browser)
{
    const struct treemap_view *view = map_of(browser);
    struct table *table = view->list->table;
    struct rectangle area = {1, browser->body.top + 1, browser->body.width - 2,
                             browser->body.height - 1};
    return tiles_lay_out(table, table_row(table, view->tile)->parent, view->maps_size, area);
}

static row_id first_tile(const struct treemap_view *view, row_id parent)
{
    struct tiling tiling =
        tiles_lay_out(view->list->table, parent, view->maps_size, (struct rectangle){0});
    return tiling.count ? tiling.rows[0] : NO_ROW;
}

static void draw_tiles(struct browser *browser, struct view *shown)
{
    struct treemap_view *view = (struct treemap_view *)shown;
    struct text title = {0};
    table_write_name(view->list->table, table_row(view->list->table, view->tile)->parent, NAME_FULL,
                     &title);
    text_format(&title, " %s area by %s", browser->terminal.glyphs->dot,
                view->maps_size ? "size" : "change");
    terminal_write(&browser->terminal, (struct point){1, browser->body.top},
                   browser->body.width - 2, STYLE_DIM, text_bytes(&title));
    text_free(&title);
    struct tiling tiling = current_tiling(browser);
    tiles_draw(browser, &tiling, view->tile);
}

static row_id tile_at(const struct tiling *tiling, struct point point)
{
    for (size_t i = 0; i < tiling->count; i++) {
        struct rectangle tile = tiling->tiles[i];
        if (point.x >= tile.left && point.x < tile.left + tile.width && point.y >= tile.top &&
            point.y < tile.top + tile.height)
            return tiling->rows[i];
    }
    return NO_ROW;
}

static row_id neighbour(struct browser *browser, struct point direction)
{
    struct tiling tiling = current_tiling(browser);
    for (size_t i = 0; i < tiling.count; i++) {
        struct rectangle tile = tiling.tiles[i];
        struct point beyond = {tile.left + (direction.x > 0 ? tile.width : direction.x),
                               tile.top + (direction.y > 0 ? tile.height : direction.y)};
        if (tiling.rows[i] == map_of(browser)->tile)
            return tile_at(&tiling, beyond);
    }
    return tiling.count ? tiling.rows[0] : NO_ROW;
}

static void choose(struct treemap_view *view, row_id tile)
{
    if (tile == NO_ROW)
        return;
    view->tile = tile;
    row_path_of(view->list->table, tile, &view->path);
}

static void move(struct browser *browser)
{
    struct point direction = {browser->motion.across, browser->motion.lines};
    choose(map_of(browser), neighbour(browser, direction));
}

static void zoom_in(struct browser *browser)
{
    struct treemap_view *view = map_of(browser);
    row_id tile = first_tile(view, view->tile);
    if (tile != NO_ROW)
        choose(view, tile);
    else if (table_row(view->list->table, view->tile)->flags & ROW_UNREAD)
        list_view_read_file(browser);
    else
        browser_say(browser, "This has no parts to zoom into.");
}

static void zoom_out(struct browser *browser)
{
    struct treemap_view *view = map_of(browser);
    const struct row *tile = table_row(view->list->table, view->tile);
    if (tile->depth > view->first_depth)
        choose(view, tile->parent);
    else
        browser_pop(browser);
}

static void click(struct browser *browser)
{
    struct tiling tiling = current_tiling(browser);
    row_id tile = tile_at(&tiling, browser->terminal.click);
    if (tile == map_of(browser)->tile)
        zoom_in(browser);
    else
        choose(map_of(browser), tile);
}

static void show_in_list(struct browser *browser)
{
    list_reveal(map_of(browser)->list, map_of(browser)->tile);
    browser_pop(browser);
}

static void switch_area(struct browser *browser)
{
    struct treemap_view *view = map_of(browser);
    if (table_find_column(view->list->table, "before"))
        view->maps_size = !view->maps_size;
    else
        browser_say(browser, "Only the tree of two builds has both a size and a change.");
}

static struct chosen chosen(struct view *shown)
{
    const struct treemap_view *view = (const struct treemap_view *)shown;
    return (struct chosen){.list = view->list, .row = view->tile};
}

static bool refresh(struct browser *browser, struct view *shown)
{
    (void)browser;
    struct treemap_view *view = (struct treemap_view *)shown;
    bool exact = false;
    view->tile = row_path_follow(view->list->table, &view->path, &exact);
    return view->tile != ROOT_ROW;
}

static void free_view(struct view *view)
{
    free(((struct treemap_view *)view)->path.at);
    free(view);
}

static const struct binding bindings[] = {
    {.keys = {'j', ARROW_DOWN, WHEEL_DOWN}, .run = move, .motion.lines = 1},
    {.keys = {'k', ARROW_UP, WHEEL_UP}, .run = move, .motion.lines = -1},
    {.keys = {'l', ARROW_RIGHT}, .run = move, .motion.across = 1},
    {.keys = {'h', ARROW_LEFT}, .run = move, .motion.across = -1},
    {.keys = {KEY_RETURN}, .shown = "Enter", .hint = "zoom", .run = zoom_in},
    {.keys = {KEY_ESCAPE, KEY_ERASE}, .shown = "Esc", .hint = "back", .run = zoom_out},
    {.keys = {'t'}, .run = show_in_list},
    {.keys = {'a'}, .hint = "area", .needs_baseline = true, .run = switch_area},
    {.keys = {CLICK}, .run = click},
    {.run = NULL},
};

void treemap_view_open_at(struct browser *browser, struct chosen from)
{
    static const struct view_class class = {.draw = frame_draw,
                                            .draw_body = draw_tiles,
                                            .bindings = bindings,
                                            .chosen = chosen,
                                            .refresh = refresh,
                                            .free = free_view};
    const struct table *table = from.list->table;
    if (table->ranking) {
        browser_say(browser, "These rows overlap, so a map of them would mislead.");
        return;
    }
    struct treemap_view view = {
        .view = {.class = &class, .name = "Map", .hinted_keys = "\rwaey\033?"},
        .list = from.list,
        .maps_size = table->measure && table->measure->type != COLUMN_CHANGE};
    row_id tile = table->measure ? first_tile(&view, from.row) : NO_ROW;
    if (tile == NO_ROW && table->measure && from.row != ROOT_ROW &&
        first_tile(&view, table_row(table, from.row)->parent) != NO_ROW)
        tile = from.row;
    if (tile == NO_ROW) {
        browser_say(browser, "There are no bytes here to draw.");
        return;
    }
    choose(&view, tile);
    view.first_depth = table_row(table, tile)->depth;
    browser_push(browser, memory_copy(&view, 1, sizeof view));
}

void treemap_view_open(struct browser *browser)
{
    treemap_view_open_at(browser, browser_chosen(browser));
}
