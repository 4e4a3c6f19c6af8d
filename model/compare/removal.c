#include "model/compare/removal.h"

void removal_merge(struct removal *removal, const struct removal *other)
{
    selection_merge(&removal->what, &other->what);
    for (uint32_t i = 0; i < other->frontier.count; i++)
        VECTOR_PUSH(removal->frontier, other->frontier.at[i]);
    for (uint32_t i = 0; i < other->cuts.count; i++)
        VECTOR_PUSH(removal->cuts, other->cuts.at[i]);
    for (uint32_t i = 0; i < other->pinned.count; i++)
        VECTOR_PUSH(removal->pinned, other->pinned.at[i]);
    for (uint32_t i = 0; i < other->dropped.count; i++)
        VECTOR_PUSH(removal->dropped, other->dropped.at[i]);
    removal->effects |= other->effects;
}

void removal_free(struct removal *removal)
{
    selection_free(&removal->what);
    free(removal->frontier.at);
    free(removal->cuts.at);
    free(removal->pinned.at);
    free(removal->dropped.at);
    *removal = (struct removal){0};
}
