/* A picture light's shares over one strip, as brackets, by whichever filter suits it. */
#ifndef SCONCE_RASTER_FAST_COLUMNS_ESTIMATE_H
#define SCONCE_RASTER_FAST_COLUMNS_ESTIMATE_H

#include "light/walk.h"
#include "raster/fast/columns/cells.h"
#include "raster/fast/columns/upright.h"
#include "raster/light_plan.h"

typedef struct column_estimator {
    union {
        upright_filter upright;
        cell_filter turned;
    };
    lane_gains gain; /* in codes; with a tone, they have its tint */
    double channel_gain[4];
    const picture_tone *tone; /* may be NULL */
    bool is_turned;
    row_ends reached; /* by a turned picture */
} column_estimator;

static inline void open_estimator(column_estimator *estimator, const light_plan *plan, size_t index,
                                  pixel_box box) {
    const prepared_frame *prepared = plan->buffer.prepared;
    const prepared_light *light = &prepared->lights[index];
    const picture_view placed = view_of_picture(light, prepared->light_pixel);
    const picture_tone *tone = estimator->tone = tone_of(&plan->tones, light);
    estimator->gain.most = vf_all((float)most_gain_of(&plan->buffer, light));
    estimator->channel_gain[3] = 1;
    for (int32_t c = 0; c < 3; c++) {
        estimator->channel_gain[c] = light->color[c] * plan->buffer.gain[c];
        estimator->gain.of[c] =
            vf_all((float)(estimator->channel_gain[c] * (tone ? tone->tint[c] : 1)));
    }
    estimator->is_turned = tone && features_of(light) & HAS_TURN;
    if (!estimator->is_turned) {
        open_upright_filter(&estimator->upright, placed, box);
        return;
    }
    open_cell_filter(&estimator->turned, placed, tone, sconce_place_bits(prepared, index), box);
    find_reached(light, placed.pixel, box, &estimator->reached);
}

/* Gets the column from x ready. Only the rows that it returns may have any light. */
INLINE row_range estimate_column(column_estimator *estimator, int32_t x, column_kind *kind) {
    const row_range rows = range_of_rows(estimator->is_turned ? rows_meeting(&estimator->reached, x)
                                                              : estimator->upright.inside);
    bool is_lit = rows.first < rows.end;
    *kind = estimator->tone ? UPRIGHT_TONE : UPRIGHT_COLORS;
    if (is_lit && estimator->is_turned) {
        *kind = move_to_column(&estimator->turned, x, rows) ? CELLS_INSIDE : CELLS_AT_SIDE;
        is_lit = *kind == CELLS_INSIDE ? filter_cells(&estimator->turned, true, rows)
                                       : filter_cells(&estimator->turned, false, rows);
    } else if (is_lit && estimator->tone) {
        is_lit = mix_across(&estimator->upright, x, rows, estimator->tone->channel, 1,
                            (const double[]){1});
    } else if (is_lit) {
        is_lit = mix_across(&estimator->upright, x, rows, 0, 4, estimator->channel_gain);
    }
    return is_lit ? rows : (row_range){0};
}

/* Each channel's share, in codes, is its gain times the product. */
typedef struct row_estimate {
    lane_gains gain;
    bracket product;
} row_estimate;

INLINE row_estimate estimate_row(const column_estimator *estimator, column_kind kind, int32_t row) {
    const upright_filter *filter = &estimator->upright;
    if (kind == UPRIGHT_COLORS)
        return (row_estimate){
            {{mix_down(filter, 0, row), mix_down(filter, 1, row), mix_down(filter, 2, row)},
             estimator->gain.most},
            {mix_down(filter, 3, row), vf_all(4 * CHANNEL_ERROR)}};
    return (row_estimate){estimator->gain,
                          kind == UPRIGHT_TONE
                              ? (bracket){mix_down(filter, 0, row), vf_all(2 * CHANNEL_ERROR)}
                              : estimator->turned.tones[row]};
}

#endif
