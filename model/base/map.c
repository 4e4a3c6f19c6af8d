#include "model/base/map.h"

#include "model/base/memory.h"

#include <string.h>

void map_reserve(struct map *map, size_t extra)
{
    size_t capacity = (map->count + extra) / 2 * 3 + 16;
    if (capacity <= map->capacity)
        return;
    if (capacity > INT32_MAX)
        memory_exhausted();
    struct map old = *map;
    map->capacity = (uint32_t)capacity;
    map->slots = memory_none(capacity, sizeof *map->slots);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value != MAP_NONE)
            *map_probe(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

struct map map_copy(const struct map *map)
{
    struct map copy = *map;
    if (map->slots)
        copy.slots = memory_copy(map->slots, map->capacity, sizeof *map->slots);
    return copy;
}

void map_clear(struct map *map)
{
    if (map->capacity > 64) {
        map_free(map);
    } else if (map->count) {
        memset(map->slots, 0xff, map->capacity * sizeof *map->slots);
        map->count = 0;
    }
}

void map_free(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
