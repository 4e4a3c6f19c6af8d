#include "loaders/bytes/files_read.h"

#include "model/base/hash.h"
#include "model/base/map.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct map noted;

static uint64_t key_of(struct stamp stamp)
{
    return hash_join(stamp.device, stamp.inode);
}

static void add(struct stamp stamp)
{
    pthread_mutex_lock(&lock);
    map_add(&noted, key_of(stamp), 0);
    pthread_mutex_unlock(&lock);
}

void files_read_add(const struct file *file)
{
    while (file->container)
        file = file->container;
    if (file->stamp.inode)
        add(file->stamp);
}

void files_read_add_descriptor(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) == 0)
        add(stamp_of(&status));
}

bool files_read_have(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    pthread_mutex_lock(&lock);
    bool has = map_get(&noted, key_of(stamp_of(&status))) != MAP_NONE;
    pthread_mutex_unlock(&lock);
    return has;
}
