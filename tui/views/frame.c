#include "tui/views/frame.h"

#include "tui/views/details.h"
#include "tui/views/header.h"

void frame_draw(struct browser *browser, struct view *view)
{
    enum { ROOM_FOR_DETAILS = 16 };
    const struct terminal *terminal = &browser->terminal;
    int top = header_draw(browser);
    int details = terminal->height >= ROOM_FOR_DETAILS ? DETAILS_HEIGHT + 1 : 0;
    int bottom = terminal->height - 1 - details;
    browser->body = (struct rectangle){
        .top = top, .width = terminal->width, .height = bottom - top > 2 ? bottom - top : 2};
    view->class->draw_body(browser, view);
    if (details) {
        terminal_fill((struct point){1, bottom}, terminal->width - 2, STYLE_DIM,
                      terminal->glyphs->rule);
        details_draw(browser, bottom + 1);
    }
}
