#include "loaders/executable/portions.h"

struct costs *portions_of(struct portions *portions, item_id item, uint32_t region)
{
    while (portions->firsts.count <= item)
        VECTOR_PUSH(portions->firsts, NO_PORTION);
    for (uint32_t i = portions->firsts.at[item]; i != NO_PORTION; i = portions->all.at[i].next)
        if (portions->all.at[i].region == region)
            return &portions->all.at[i].costs;
    VECTOR_PUSH(portions->all,
                (struct portion){.region = region, .next = portions->firsts.at[item]});
    portions->firsts.at[item] = portions->all.count - 1;
    return &VECTOR_LAST(portions->all).costs;
}

uint32_t portions_take(struct portions *portions, item_id item, enum cost cost, uint32_t size)
{
    uint32_t i = item < portions->firsts.count ? portions->firsts.at[item] : NO_PORTION;
    while (i != NO_PORTION && portions->all.at[i].costs.parts[cost] < size)
        i = portions->all.at[i].next;
    if (i == NO_PORTION)
        return NO_PORTION;
    portions->all.at[i].costs.parts[cost] -= size;
    return portions->all.at[i].region;
}

void portions_free(struct portions *portions)
{
    free(portions->all.at);
    free(portions->firsts.at);
}
