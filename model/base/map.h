/* A table from hashes to 32-bit indices. A zeroed map is empty. Keys must be well mixed. */
#ifndef MODEL_BASE_MAP_H
#define MODEL_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

#define MAP_NONE UINT32_MAX

struct __attribute__((packed, aligned(4))) map_slot {
    uint64_t key;
    uint32_t value;
};

struct map {
    struct map_slot *slots;
    uint32_t count, capacity;
};

/* Makes room for `extra` more keys, so that adding them moves nothing. */
void map_reserve(struct map *map, size_t extra);

static inline struct map_slot *map_home(const struct map *map, uint64_t key)
{
    return &map->slots[(key >> 32) * map->capacity >> 32];
}

/* The slot that holds `key`, or the free one where it belongs. */
static inline struct map_slot *map_probe(const struct map *map, uint64_t key)
{
    struct map_slot *slot = map_home(map, key);
    while (slot->value != MAP_NONE && slot->key != key)
        if (++slot == map->slots + map->capacity)
            slot = map->slots;
    return slot;
}

static inline uint32_t map_get(const struct map *map, uint64_t key)
{
    return map->count ? map_probe(map, key)->value : MAP_NONE;
}

/* The slot of `key`. If it is new its value is MAP_NONE, and the caller must set another. */
static inline struct map_slot *map_claim(struct map *map, uint64_t key)
{
    if (map->count >= map->capacity / 3 * 2)
        map_reserve(map, (size_t)map->count + 8);
    struct map_slot *slot = map_probe(map, key);
    if (slot->value == MAP_NONE) {
        slot->key = key;
        map->count++;
    }
    return slot;
}

/* Stores `value` unless `key` has one, and returns what it has now. */
static inline uint32_t map_add(struct map *map, uint64_t key, uint32_t value)
{
    struct map_slot *slot = map_claim(map, key);
    if (slot->value == MAP_NONE)
        slot->value = value;
    return slot->value;
}

/* How far ahead of a loop over many keys it pays to call map_expect. */
enum { MAP_LOOKAHEAD = 16 };

static inline void map_expect(const struct map *map, uint64_t key)
{
    if (map->slots)
        __builtin_prefetch(map_home(map, key));
}

struct map map_copy(const struct map *map);

/* Empties the map, in time that does not depend on how large it has been. */
void map_clear(struct map *map);
void map_free(struct map *map);

#endif
