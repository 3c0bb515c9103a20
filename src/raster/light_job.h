/* What one call of the light pass draws, and the steps before and after its lights. */
#ifndef SCONCE_RASTER_LIGHT_JOB_H
#define SCONCE_RASTER_LIGHT_JOB_H

#include "raster/light_plan.h"

/* The columns from `left` up to, but not including, `right`. */
typedef struct column_range {
    int32_t left, right;
} column_range;

typedef struct light_job {
    const light_plan *plan;
    pixel_box rows; /* whole rows, of one strip */
    /* The columns that are wanted; the others may end up holding anything. Parts do not overlap,
     * and begin and end at multiples of WIDEST_VECTOR or at the buffer's edge. */
    const column_range *parts;
    size_t part_count;
    canvas light;
    canvas cover; /* if it has bytes, it receives min(the sum of w, 1), a double for each pixel */
} light_job;

static inline pixel_box part_of(const light_job *job, size_t part) {
    return (pixel_box){job->parts[part].left, job->rows.top, job->parts[part].right,
                       job->rows.bottom};
}

static inline size_t cover_stride(int32_t width) {
    return sizeof(double) * (size_t)padded_width(width);
}

static inline double *cover_row(canvas cover, int32_t y) {
    return (double *)(void *)row_of(cover, y);
}

/* Adds a light's weight to the cover, for the pixels from x on. */
REAL_INLINE void add_to_cover(canvas cover, int32_t x, int32_t y, real weight) {
    double *const sum = cover_row(cover, y) + x;
    store_reals(sum, real_min(load_reals(sum) + weight, real_of(1)));
}

static inline void clear_cover(const light_job *job) {
    for (size_t i = 0; job->cover.bytes && i < job->part_count; i++)
        for (int32_t y = job->rows.top; y < job->rows.bottom; y++)
            memset(cover_row(job->cover, y) + job->parts[i].left, 0,
                   sizeof(double) *
                       (size_t)whole_vectors(job->parts[i].right - job->parts[i].left));
}

/* Codes are cleared in every column, since a short cut reads whole rows. */
static inline void fill_with_ambient_light(const light_job *job) {
    const code_buffer *buffer = &job->plan->buffer;
    const light_coding *coding = &buffer->prepared->coding;
    if (has_codes(coding))
        fill_words(packed_codes(coding, buffer->ambient), job->rows, job->light);
    for (size_t i = 0; !has_codes(coding) && i < job->part_count; i++)
        fill_values(*coding, buffer->ambient, part_of(job, i), job->light);
}

/* Makes each value that is below 0 into 0, in a buffer without codes. */
static inline void settle_light(const light_job *job) {
    const light_coding coding = job->plan->buffer.prepared->coding;
    for (size_t i = 0; i < job->part_count; i++)
        for (int32_t y = job->rows.top; y < job->rows.bottom; y++)
            for (int32_t c = 0; c < 3; c++)
                for (int32_t x = job->parts[i].left; x < job->parts[i].right; x += REAL_LANES)
                    store_values(&coding, job->light, x, y, c,
                                 settled_sample(load_values(&coding, job->light, x, y, c)));
}

#endif
