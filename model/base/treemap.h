/* Lays out weights as rectangles that are as near to square as they can be. */
#ifndef MODEL_BASE_TREEMAP_H
#define MODEL_BASE_TREEMAP_H

#include <stddef.h>
#include <stdint.h>

struct rectangle {
    int left, top, width, height;
};

/* Fills `area` with one tile for each weight, without gaps or overlaps. The weights are positive
 * and fall. Cells are taken to be twice as high as wide. A small weight's tile may be empty. */
void treemap_lay_out(const int64_t *weights, size_t count, struct rectangle area,
                     struct rectangle *tiles);

#endif
