/* Whether a light buffer has too few pixels. The other figures compare it with ideal light of the
 * same size, so they cannot tell. This compares that ideal light with ideal light at full size. */
#include "banding/figures.h"
#include "core/memory.h"

#include <stdatomic.h>

/* The outputs that will do for one channel of one pixel. */
typedef struct output_range {
    uint8_t least, most;
} output_range;

typedef struct size_check {
    int32_t allowed_error;
    output_range *ranges; /* three for each pixel, row by row */
    _Atomic int64_t reached_pixels, far_pixels;
} size_check;

static output_range *ranges_at(const size_check *check, const row_view *row, int32_t x) {
    return check->ranges + 3 * ((size_t)row->y * (size_t)frame_width(row) + (size_t)x);
}

static void note_full_size_row(void *context, const row_view *row, int32_t worker) {
    (void)worker;
    size_check *check = context;
    check->reached_pixels += mark_reached(row, row->spare[0]);
    for (int32_t x = 0; x < frame_width(row); x++)
        for (int32_t c = 0; c < 3; c++) {
            const int32_t wanted = row->ideal_output[c][x];
            const int32_t room =
                row->spare[0][x] ? check->allowed_error + row->change[c][x] / CHANGE_UNITS : 255;
            ranges_at(check, row, x)[c] = (output_range){(uint8_t)greater_int(wanted - room, 0),
                                                         (uint8_t)lesser_int(wanted + room, 255)};
        }
}

static void count_far_pixels(void *context, const row_view *row, int32_t worker) {
    (void)worker;
    size_check *check = context;
    int64_t far_pixels = 0;
    for (int32_t x = 0; x < frame_width(row); x++) {
        const output_range *ranges = ranges_at(check, row, x);
        bool is_far = false;
        for (int32_t c = 0; c < 3; c++)
            is_far |= row->ideal_output[c][x] < ranges[c].least ||
                      row->ideal_output[c][x] > ranges[c].most;
        far_pixels += is_far;
    }
    check->far_pixels += far_pixels;
}

static bool walk_ideal_light(const measured_frame *measured, row_visitor *visit, size_check *check,
                             sconce_error *error) {
    buffer_set set;
    sconce_buffers_begin(&measured->prepared, &set);
    return sconce_walk_rows(measured, &set, visit, check, error);
}

bool sconce_check_size(const measured_frame *measured, const sconce_banding_limits *limits,
                       findings *found, sconce_error *error) {
    if (!has_smaller_light_buffer(&measured->prepared))
        return true;
    const sconce_frame frame = with_full_size_buffer(measured->whole.frame);
    size_check check = {.allowed_error = error_allowed_by(limits->max_step)};
    check.ranges =
        sconce_allocate(3 * (size_t)box_area(frame_box(&frame)), sizeof *check.ranges, error);
    measured_frame full_size = {0};
    const bool ok = check.ranges &&
                    sconce_measured_frame_create(&frame, &measured->options, measured->layer_number,
                                                 &full_size, error) &&
                    walk_ideal_light(&full_size, note_full_size_row, &check, error) &&
                    walk_ideal_light(measured, count_far_pixels, &check, error);
    sconce_measured_frame_free(&full_size);
    free(check.ranges);
    found->figures.blurred_percent =
        100 * (double)check.far_pixels / greater((double)check.reached_pixels, 1);
    found->extent.needs_larger_buffer = found->figures.blurred_percent > MOST_FAR_PERCENT;
    return ok;
}
