/* One compilation of an assembly, as it has been read into a build. */
#ifndef LOADERS_DOTNET_MODULE_H
#define LOADERS_DOTNET_MODULE_H

#include "loaders/dotnet/types.h"
#include "loaders/input/origin.h"

struct module {
    struct bytes id; /* its MVID, as it is stored */
    const struct file *file;
    struct types types;
    entity_id assembly;
    entity_id *methods; /* by MethodDef row, less one */
    uint32_t method_count;
    const struct module *next; /* in its build's origin */
};

#endif
