/* A single-file app: a native host, with the app's files and a manifest after it. */
#ifndef LOADERS_CONTAINERS_SINGLE_FILE_H
#define LOADERS_CONTAINERS_SINGLE_FILE_H

#include "loaders/containers/container.h"

extern const struct container_format single_file_format;

#endif
