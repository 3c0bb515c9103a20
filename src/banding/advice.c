/* Choosing among the trials of the sweep. */
#include "banding/bands.h"
#include "banding/figures.h"

static void find_scales(sconce_banding *figures) {
    for (size_t i = 0; i < figures->sweep_count; i++) {
        const sconce_banding_trial *tried = &figures->sweep[i];
        if (tried->buffer.format != figures->own.buffer.format)
            continue;
        if (tried->unclipped && figures->min_scale_unclipped == 0)
            figures->min_scale_unclipped = tried->buffer.scale;
        if (tried->unbanded)
            figures->max_scale_unbanded = tried->buffer.scale;
    }
}

/* Floats keep the light that the other formats clip. */
static bool will_do(const sconce_banding_trial *tried) {
    const light_coding coding = sconce_light_coding(&tried->buffer);
    return has_codes(&coding) ? tried->unbanded && tried->unclipped
                              : tried->fault == SCONCE_BUFFER_SOUND;
}

/* The least change that will do: none, or a scale, or the next finer format that can. The sweep
 * runs from coarse formats to fine, so its last trial is the best there is. */
static sconce_banding_trial recommend(const sconce_banding *figures) {
    if (will_do(&figures->own))
        return figures->own;
    const sconce_banding_trial *tried = figures->sweep, *last = tried + figures->sweep_count - 1;
    while (tried->buffer.format != figures->own.buffer.format)
        tried++;
    while (tried < last && !will_do(tried))
        tried++;
    return *tried;
}

/* A buffer that meets the limits may still be full of bands that another scale would not have. */
static const sconce_banding_trial *gentler_scale(const sconce_banding *figures) {
    const sconce_banding_trial *own = &figures->own, *best = own;
    if (!own->unbanded || !own->unclipped || figures->banded_percent == 0)
        return NULL;
    for (size_t i = 0; i < figures->sweep_count; i++) {
        const sconce_banding_trial *tried = &figures->sweep[i];
        if (tried->buffer.format == own->buffer.format && tried->buffer.scale < own->buffer.scale &&
            tried->unbanded && tried->clipped_pixels <= own->clipped_pixels &&
            tried->max_step < best->max_step)
            best = tried;
    }
    return best == own ? NULL : best;
}

/* The sweep finds the bands of the frame's own buffer alone, so another's take a second walk. */
typedef struct second_look {
    const row_loops *loops;
    const trial_buffer *tried;
    band_map map;
} second_look;

static void link_tried_row(void *context, const row_view *row, int32_t worker) {
    (void)worker;
    const second_look *look = context;
    const link_row links = sconce_link_row(&look->map, row->y);
    look->loops->find_directions(row, &links);
    look->loops->find_links(row, look->tried, &links);
}

static bool find_better(const measured_frame *measured, sconce_banding *figures,
                        sconce_error *error) {
    const sconce_banding_trial *gentler = gentler_scale(figures);
    if (!gentler)
        return true;
    buffer_set set;
    sconce_buffers_begin(&measured->prepared, &set);
    second_look look = {.loops = measured->loops,
                        .tried = sconce_buffers_add(&set, gentler->buffer)};
    band_figures bands;
    const bool ok = sconce_band_map_create(measured->prepared.frame, &look.map, error) &&
                    sconce_walk_rows(measured, &set, link_tried_row, &look, error) &&
                    sconce_find_bands(&look.map, false, &measured->options, &bands, error);
    sconce_band_map_free(&look.map);
    if (ok && bands.percent < figures->banded_percent) {
        figures->better = gentler;
        figures->better_banded_percent = bands.percent;
    }
    return ok;
}

bool sconce_advise(const measured_frame *measured, findings *found, sconce_error *error) {
    find_scales(&found->figures);
    found->figures.recommended = recommend(&found->figures);
    return find_better(measured, &found->figures, error);
}
