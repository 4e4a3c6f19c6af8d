/* The assemblies of an Android package: a store of them, or an ELF file that wraps one store or one
 * assembly so that the system installs it. */
#ifndef LOADERS_CONTAINERS_ASSEMBLY_STORE_H
#define LOADERS_CONTAINERS_ASSEMBLY_STORE_H

#include "loaders/containers/container.h"

/* By its name alone. */
bool assembly_store_may_be(const struct file *file);

extern const struct container_format assembly_store_format;

#endif
