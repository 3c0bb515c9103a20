#include "banding/walk.h"

#include "core/memory.h"
#include "core/progress.h"
#include "raster/composite.h"

/* A view needs three rows, and the filter of a smaller light buffer reads a fourth. */
enum { LIT_ROWS = 3, MOST_STORED_ROWS = 4 };

/* One thread's rows. Row y is kept in place y % count, until a later row needs that place. */
typedef struct walker {
    const measured_frame *measured;
    draw_scratch *scratch;
    row_view row;
    canvas diffuse;
    uint8_t *stored[MOST_STORED_ROWS];
    double *lit[LIT_ROWS];
    int32_t stored_count;
    int32_t stored_y[MOST_STORED_ROWS], lit_y[LIT_ROWS]; /* the row in each place, or -1 */
} walker;

static walker make_walker(const measured_frame *measured, const buffer_set *set, int32_t worker,
                          plane_source *from) {
    walker own = {.measured = measured,
                  .scratch = &measured->scratches[worker],
                  .row.set = set,
                  .diffuse.stride = 4 * (size_t)set->prepared->frame->width,
                  .stored_count =
                      has_smaller_light_buffer(set->prepared) ? MOST_STORED_ROWS : LIT_ROWS};
    own.diffuse.bytes = sconce_take_plane(from, STRIP_ROWS, own.diffuse.stride);
    for (int32_t i = 0; i < own.stored_count; i++) {
        own.stored[i] = sconce_take_plane(from, set->stored_size, 1);
        own.stored_y[i] = -1;
    }
    for (int32_t i = 0; i < LIT_ROWS; i++) {
        own.lit[i] = sconce_take_plane(from, set->lit_size, sizeof(double));
        own.lit_y[i] = -1;
    }
    for (int32_t c = 0; c < 3; c++) {
        own.row.diffuse[c] = sconce_take_plane(from, set->pitch, sizeof(uint16_t));
        own.row.ideal_output[c] = sconce_take_plane(from, set->pitch, sizeof(uint16_t));
        own.row.unrounded[c] = sconce_take_plane(from, set->pitch, sizeof(double));
        own.row.change[c] = sconce_take_plane(from, set->pitch, sizeof(uint16_t));
    }
    for (size_t i = 0; i < COUNT_OF(own.row.spare); i++)
        own.row.spare[i] = sconce_take_plane(from, set->pitch, sizeof(uint16_t));
    for (size_t i = 0; i < COUNT_OF(own.row.spare_values); i++)
        own.row.spare_values[i] = sconce_take_plane(from, set->pitch, sizeof(double));
    return own;
}

static uint8_t *stored_row(walker *own, int32_t y) {
    y = lesser_int(greater_int(y, 0), own->measured->prepared.light_buffer.bottom - 1);
    const int32_t place = y % own->stored_count;
    if (own->stored_y[place] != y)
        own->measured->loops->draw_row(own->row.set, y, own->scratch, own->stored[place]);
    own->stored_y[place] = y;
    return own->stored[place];
}

static double *lit_row(walker *own, int32_t y) {
    const prepared_frame *prepared = &own->measured->prepared;
    y = lesser_int(greater_int(y, 0), prepared->frame->height - 1);
    const int32_t place = y % LIT_ROWS;
    if (own->lit_y[place] != y) {
        const taps down =
            has_smaller_light_buffer(prepared) ? light_rows(prepared, y) : (taps){y, y, 0};
        uint8_t *read[2];
        read[0] = stored_row(own, (int32_t)down.first);
        read[1] = stored_row(own, (int32_t)down.second);
        own->measured->loops->look_up(own->row.set, y, read, own->row.spare_values,
                                      own->lit[place]);
    }
    own->lit_y[place] = y;
    return own->lit[place];
}

static void view_row(walker *own, int32_t y, const uint8_t *diffuse) {
    row_view *row = &own->row;
    row->y = y;
    row->light_y = light_pixel_under(y, own->measured->prepared.light_pixel.y);
    for (int32_t i = ABOVE; i <= BELOW; i++)
        row->lit[i] = lit_row(own, y + i - MIDDLE);
    for (int32_t i = ABOVE; i <= BELOW; i++)
        row->stored[i] = stored_row(own, row->light_y + i - MIDDLE);
    own->measured->loops->find_ideal(row, diffuse);
}

typedef struct frame_walk {
    walker *walkers;
    row_visitor *visit;
    void *context;
} frame_walk;

static void walk_strip(void *context, size_t index, int32_t worker) {
    const frame_walk *job = context;
    walker *own = &job->walkers[worker];
    const pixel_box strip = strip_box(frame_box(own->measured->prepared.frame), index);
    const canvas diffuse = sconce_measured_diffuse(own->measured, strip, own->diffuse);
    const prepared_frame *prepared = &own->measured->prepared;
    const int32_t top = light_pixel_under(strip.top, prepared->light_pixel.y);
    const int32_t last = light_pixel_under(strip.bottom - 1, prepared->light_pixel.y);
    own->measured->loops->keep_products(prepared, top, end_of_strip(top, last + 1), own->scratch);
    for (int32_t y = strip.top; y < strip.bottom; y++) {
        view_row(own, y, row_of(diffuse, y));
        job->visit(job->context, &own->row, worker);
    }
}

bool sconce_walk_rows(const measured_frame *measured, buffer_set *set, row_visitor *visit,
                      void *context, sconce_error *error) {
    sconce_buffers_lay_out(set);
    const int32_t threads = measured->options.threads;
    pool memory = {0};
    plane_source from = {&memory, error, false};
    frame_walk job = {sconce_take_plane(&from, (size_t)threads, sizeof(walker)), visit, context};
    for (int32_t i = 0; !from.has_failed && i < threads; i++)
        job.walkers[i] = make_walker(measured, set, i, &from);
    const watched_loop loop = {"measuring", strip_count(measured->prepared.frame->height),
                               walk_strip, &job};
    const bool walked = !from.has_failed && sconce_run_watched(loop, &measured->options, error);
    sconce_pool_free(&memory);
    return walked;
}
