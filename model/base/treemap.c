#include "model/base/treemap.h"

#include <stdbool.h>

/* The worst aspect ratio in a strip along `side` whose tiles have that much area in all. */
static double worst_ratio(double largest, double smallest, double sum, double side)
{
    double wide = side * side * largest / (sum * sum);
    double tall = sum * sum / (side * side * smallest);
    return wide > tall ? wide : tall;
}

/* How many weights to put in the next strip: as many as keep improving it. */
static size_t strip_length(const int64_t *weights, size_t count, double scale, double side,
                           double *sum)
{
    double largest = (double)weights[0] * scale;
    double ratio = worst_ratio(largest, largest, largest, side);
    size_t length = 1;
    *sum = (double)weights[0];
    for (; length < count; length++) {
        double next = (double)weights[length];
        double with_next = worst_ratio(largest, next * scale, (*sum + next) * scale, side);
        if (with_next > ratio)
            break;
        ratio = with_next;
        *sum += next;
    }
    return length;
}

static int part_of(int whole, double part, double total)
{
    return part >= total ? whole : (int)(whole * part / total + 0.5);
}

static void fill_strip(const int64_t *weights, size_t count, double sum, struct rectangle strip,
                       bool upright, struct rectangle *tiles)
{
    double before = 0;
    int length = upright ? strip.height : strip.width;
    for (size_t i = 0; i < count; i++) {
        int start = part_of(length, before, sum);
        before += (double)weights[i];
        int size = part_of(length, before, sum) - start;
        tiles[i] = upright ? (struct rectangle){strip.left, strip.top + start, strip.width, size}
                           : (struct rectangle){strip.left + start, strip.top, size, strip.height};
    }
}

void treemap_lay_out(const int64_t *weights, size_t count, struct rectangle area,
                     struct rectangle *tiles)
{
    double rest = 0;
    for (size_t i = 0; i < count; i++)
        rest += (double)weights[i];
    size_t done = 0;
    while (done < count && area.width > 0 && area.height > 0) {
        bool upright = area.width >= 2 * area.height;
        double scale = 2.0 * area.width * area.height / rest;
        double sum = 0;
        size_t length = strip_length(weights + done, count - done, scale,
                                     upright ? 2 * area.height : area.width, &sum);
        struct rectangle strip = area;
        int *thickness = upright ? &strip.width : &strip.height;
        if (done + length < count)
            *thickness = part_of(*thickness, sum, rest);
        fill_strip(weights + done, length, sum, strip, upright, tiles + done);
        *(upright ? &area.left : &area.top) += *thickness;
        *(upright ? &area.width : &area.height) -= *thickness;
        rest -= sum;
        done += length;
    }
    while (done < count)
        tiles[done++] = (struct rectangle){area.left, area.top, 0, 0};
}
