/* whybig's folder in the user's cache: packs of commits that it has published, and a private folder
 * for each run that is publishing. Any number of runs may use it at once. */
#ifndef TUI_PUBLISH_CACHE_H
#define TUI_PUBLISH_CACHE_H

#include "model/base/arena.h"
#include "model/base/error.h"

struct cache {
    const char *folder; /* a real path, with its slash */
    const char *work;   /* this run's own folder in it; NULL until the cache is open */
    int lock;           /* on that folder, for as long as this run lives */
};

/* It also removes the folders of runs that were killed. */
bool cache_open(struct cache *cache, struct arena *arena, struct error *error);

/* Removes this run's folder. */
void cache_close(struct cache *cache);

/* If the pack for that key is there and whole, gives it a second name, `path`, in this run's
 * folder. It then stays, whatever other runs do. */
bool cache_fetch(const struct cache *cache, uint64_t key, const char *path);

/* Keeps the pack at `path`, and drops those that were used longest ago until the rest fit. */
void cache_store(const struct cache *cache, uint64_t key, const char *path);

#endif
