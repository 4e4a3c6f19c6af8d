/* A stripped Native AOT program with no mstat. */
#ifndef LOADERS_EXECUTABLE_LONE_PROGRAM_H
#define LOADERS_EXECUTABLE_LONE_PROGRAM_H

#include "loaders/images/image.h"

/* Adds items that sum to the file: one for what each type, method, resource and literal has of each
 * section. False, with nothing added, if the image is no such program. */
bool lone_program_load(const struct image *image, image_reader *reader);

#endif
