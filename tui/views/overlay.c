#include "tui/views/overlay.h"

const struct overlay overlays[] = {
    {.name = "changed only", .summary = "what was added, removed or resized", .alone = SIDES},
    {.name = "all", .summary = "unchanged rows too", .all = true, .alone = SIDES},
    {.name = "added", .summary = "only items that are new", .only = CHANGE_ADDED, .alone = SIDES},
    {.name = "removed",
     .summary = "only items that are gone",
     .only = CHANGE_REMOVED,
     .alone = SIDES},
    {.name = "resized",
     .summary = "only items that both builds have",
     .only = CHANGE_RESIZED,
     .alone = SIDES},
    {.name = "baseline alone",
     .summary = "the first build, as if it were the only one",
     .alone = BEFORE},
    {.name = "build alone",
     .summary = "the second build, as if it were the only one",
     .alone = AFTER},
    {0},
};

const struct overlay *overlay_of(const struct browser *browser, const struct tree_query *query)
{
    for (const struct overlay *overlay = overlays; overlay->name; overlay++)
        if (overlay->alone == browser->alone && overlay->only == query->filter.only &&
            overlay->all == (query->all && !query->filter.only))
            return overlay;
    return overlays;
}
