/* MonoAotFileInfo, which begins each Mono image: a version, a zero, and then these pointers. They
 * are the same from .NET 6 to 10. */
#ifndef LOADERS_PRECOMPILED_MONO_FILE_INFO_H
#define LOADERS_PRECOMPILED_MONO_FILE_INFO_H

enum {
    EARLIEST_VERSION = 182,
    LATEST_VERSION = 187,
    CODE_START = 5,
    CODE_END = 6,
    METHOD_ADDRESSES = 7,
    BLOB = 10,
    GUID = 23,
    IMAGE_NAME = 32,
    PLT = 33,
    PLT_END = 34,
    POINTERS = 39,
};

/* NULL for a pointer that leads to no table. */
extern const char *const mono_table_names[POINTERS];

#endif
