/* light/evaluate.h in binary32, with a bound on its error, down a column of vectors.
 * docs/kernels.md derives the bounds. */
#ifndef SCONCE_RASTER_VECTOR_LIGHT_ESTIMATE_H
#define SCONCE_RASTER_VECTOR_LIGHT_ESTIMATE_H

#include "raster/vector/picture_estimate.h"

/* Absolute, in a factor from 0 to 1. */
#define N_DOT_L_ERROR (16 * ROUNDING)

static bool can_estimate(const lit_strip *strip) {
    const light_shape *shape = shape_of(strip->light);
    const own_space space = own_space_of(strip->light);
    const double steepest = greater(size_of(space.x_axis), size_of(space.y_axis));
    const double cancellation = cancellation_in(strip->light, &space);
    return steepest * strip->prepared->light_pixel.x <= 1 && cancellation <= 64 &&
           strip->light->attenuation <= 0x1p12 &&
           (shape->height == 0 || shape->height >= 0x1p-20) &&
           (!shape->falloff || can_estimate_formula(shape->falloff)) &&
           (!shape->picture.pixels || cancellation == 0);
}

INLINE void estimate_distance(const row_terms *rows, light_column *column) {
    const own_space *space = &rows->space;
    const real low = column_points(rows, column, 0) - space->centre.x;
    const real high = column_points(rows, column, 1) - space->centre.x;
    const vf u_x = column->u_x = vf_of_reals(space->x_axis.x * low, space->x_axis.x * high);
    const vf u_y = column->u_y = vf_of_reals(space->y_axis.x * low, space->y_axis.x * high);
    const vf error = vf_all(rows->distance_error);
    column->to_centre = vf_of_reals(-low, -high);
    FOR_COLUMN(column) {
        const vf x = u_x + rows->u_x[row_at(column, i)], y = u_y + rows->u_y[row_at(column, i)];
        column->distance[i] =
            (estimate){vf_root(vf_mad(x, x, vf_mad(y, y, vf_all(0x1p-100F)))), error};
    }
}

/* As in the block path, the power is worked out for a gap that is never too small. */
INLINE void estimate_power(const row_terms *rows, light_column *column) {
    const float attenuation = (float)rows->strip->light->attenuation;
    const float gap_error = rows->distance_error + 10 * ROUNDING;
    const vf top = vf_all(1 + gap_error);
    const vf doubt =
        vf_all(1.01F * (gap_error * (attenuation > 1 ? attenuation : 1) + 10 * ROUNDING));
    FOR_COLUMN(column) {
        column->product[i].value = vf_log2(top - column->distance[i].value) * attenuation;
    }
    FOR_COLUMN(column) {
        const vf gap = top - column->distance[i].value;
        const vf most = falloff_of(gap, column->product[i].value);
        const vf error = most * doubt * vf_reciprocal_or_more(gap);
        column->product[i] = (estimate){most * (1 + 8 * ROUNDING) - error, error};
    }
}

INLINE vi column_normals(const row_terms *rows, const light_column *column, int32_t y) {
    const prepared_frame *prepared = rows->strip->prepared;
    if (!has_smaller_light_buffer(prepared))
        return vi_load_first(sconce_image_at(&prepared->normals, column->x, y),
                             lesser_int(LANES, prepared->normals.width - column->x));
    const real_word halves[2] = {normals_under(prepared, column_points(rows, column, 0), y),
                                 normals_under(prepared, column_points(rows, column, 1), y)};
    return vi_load(halves);
}

INLINE void estimate_n_dot_l(const row_terms *rows, light_column *column) {
    const float height = (float)rows->strip->light->shape->height;
    const bool has_normals = rows->strip->prepared->normals.pixels;
    const vf x = column->to_centre, across = vf_mad(x, x, vf_all(height * height));
    FOR_COLUMN(column) {
        const vf y = vf_all(rows->to_centre[row_at(column, i)]), squared = vf_mad(y, y, across);
        column->n_dot_l[i].error = vf_all(N_DOT_L_ERROR);
        if (!has_normals) {
            column->n_dot_l[i].value = height * vf_per_root(squared);
            continue;
        }
        const vi pixels = column_normals(rows, column, column->y[i]);
        const vf right = channel_of(pixels, 0) - 127.5F, down = 127.5F - channel_of(pixels, 1),
                 out = channel_of(pixels, 2) - 127.5F;
        const vf cosine =
            vf_mad(right, x, vf_mad(down, y, out * height)) *
            vf_per_root(squared * vf_mad(right, right, vf_mad(down, down, out * out)));
        column->n_dot_l[i].value = vf_if_less(V(cvtepi32_ps)(vi_and(pixels, vi_all(0xffffff))),
                                              vf_all(1), vf_all(1), V(max_ps)(cosine, vf_all(0)));
    }
}

INLINE void estimate_falloff(const row_terms *rows, light_column *column) {
    const prepared_light *light = rows->strip->light;
    const light_shape *shape = light->shape;
    const estimate p = exactly((float)light->attenuation), one = exactly(1);
    const estimate h = estimate_of(shape->height / light->radius);
    const column_values named[OP_NEGATE] = {[OP_D] = {column->distance, 1},
                                            [OP_P] = {&p, 0},
                                            [OP_H] = {&h, 0},
                                            [OP_N_DOT_L] = shape->height > 0
                                                               ? (column_values){column->n_dot_l, 1}
                                                               : (column_values){&one, 0}};
    const column_values found = estimate_formula(shape->falloff, named, column->count,
                                                 rows->strip->workspace->formula_scratch);
    /* A picture ends the light by itself, well within this. */
    const float rim = shape->picture.pixels ? 1.45F : 1,
                margin = rows->distance_error + 2 * ROUNDING;
    FOR_COLUMN(column) {
        const estimate f = found.values[i * found.step];
        const vf d = column->distance[i].value, zero = vf_all(0);
        const vf value =
            vf_if_less(zero, f.value, V(min_ps)(f.value, vf_all(LARGEST_FALLOFF)), zero);
        column->product[i] =
            (estimate){vf_if_less(d, vf_all(rim - margin), value, zero),
                       vf_if_less(d, vf_all(rim - margin), f.error,
                                  vf_if_less(d, vf_all(rim + margin), vf_all(INFINITY), zero))};
    }
}

INLINE void estimate_cone(const row_terms *rows, light_column *column) {
    const light_shape *shape = rows->strip->light->shape;
    const double width = shape->cos_inner - shape->cos_outer;
    const estimate outer = estimate_of(shape->cos_outer),
                   per_width = estimate_of(width == 0 ? 0 : 1 / width);
    FOR_COLUMN(column) {
        const estimate d = column->distance[i];
        const estimate cosine =
            divided((estimate){column->u_x + rows->u_x[row_at(column, i)], d.error}, d);
        column->product[i] = times(column->product[i],
                                   width == 0 ? stepped(outer, cosine)
                                              : smoothed(times(minus(cosine, outer), per_width)));
    }
}

/* Multiplies by a factor from 0 to 1. */
INLINE estimate dimmed(estimate product, vf factor, float error) {
    return (estimate){
        product.value * factor,
        vf_mad(vf_abs(product.value), vf_all(error + ROUNDING), product.error * (factor + error))};
}

INLINE void estimate_light(const row_terms *rows, light_column *column) {
    const light_shape *shape = shape_of(rows->strip->light);
    if (!shape->picture.pixels || shape->falloff || shape->has_cone || shape->height > 0)
        estimate_distance(rows, column);
    if (shape->height > 0)
        estimate_n_dot_l(rows, column);
    if (shape->falloff)
        estimate_falloff(rows, column);
    else if (!shape->picture.pixels)
        estimate_power(rows, column);
    else
        FOR_COLUMN(column) {
            column->product[i] = exactly(1);
        }
    if (shape->has_cone)
        estimate_cone(rows, column);
    if (shape->height > 0)
        FOR_COLUMN(column) {
            column->product[i] =
                dimmed(column->product[i], column->n_dot_l[i].value, N_DOT_L_ERROR);
        }
    if (shape->shadow > 0)
        FOR_COLUMN(column) {
            const vf hidden =
                V(cvtepi32_ps)(hidden_points(&rows->strip->shadows, column->x, column->y[i]));
            column->product[i] =
                dimmed(column->product[i],
                       vf_mad(hidden, vf_all((float)-shape->shadow / SOURCE_POINTS), vf_all(1)),
                       2 * ROUNDING);
        }
    if (shape->picture.pixels)
        estimate_picture(rows, column);
}

#endif
