/* What a light gives at a run of points. This is its one definition: the plain model compiles it
 * for a run of one point, and each vector kernel for a run of vectors. */
#ifndef SCONCE_LIGHT_EVALUATE_H
#define SCONCE_LIGHT_EVALUATE_H

#include "light/formula_value.h"
#include "light/light.h"
#include "light/lookup.h"

typedef struct light_run {
    /* Found: the factors that the light has, and their products. */
    real distance[RUN_LENGTH], angle[RUN_LENGTH];
    real falloff[RUN_LENGTH], cone[RUN_LENGTH], n_dot_l[RUN_LENGTH], picture[3][RUN_LENGTH];
    real products[3][RUN_LENGTH];

    /* Given: points on screen, and what the frame has there if the light needs it. */
    real x[RUN_LENGTH], y[RUN_LENGTH], hidden[RUN_LENGTH];
    real_word normal[RUN_LENGTH];
    int32_t count;
    bool has_normals;

    const real *product[3]; /* found: each channel's row of `products` */
} light_run;

#define FOR_RUN(run) for (int32_t i = 0, run_count = (run)->count; i < run_count; i++)

/* From the screen to a light's own space. */
typedef struct own_space {
    point centre, x_axis, y_axis;
} own_space;

static inline own_space own_space_of(const prepared_light *light) {
    const light_shape *shape = shape_of(light);
    const double per_pixel = 1 / light->radius;
    return (own_space){light->centre,
                       {shape->x_axis.x * per_pixel, shape->x_axis.y * per_pixel},
                       {shape->y_axis.x * per_pixel, shape->y_axis.y * per_pixel}};
}

REAL_INLINE real_point in_own_space(const own_space *space, real x, real y) {
    const real dx = x - space->centre.x, dy = y - space->centre.y;
    return (real_point){space->x_axis.x * dx + space->x_axis.y * dy,
                        space->y_axis.x * dx + space->y_axis.y * dy};
}

REAL_INLINE void find_distance(const own_space *space, light_run *run) {
    FOR_RUN(run) {
        const real_point u = in_own_space(space, run->x[i], run->y[i]);
        run->distance[i] = real_sqrt(u.x * u.x + u.y * u.y);
    }
}

REAL_INLINE void find_cone(const light_shape *shape, const own_space *space, light_run *run) {
    const double outer = shape->cos_outer, width = shape->cos_inner - outer;
    const double per_width = width == 0 ? 0 : 1 / width;
    FOR_RUN(run) {
        const real d = run->distance[i];
        const real cosine = choose(is_equal(d, real_of(0)), real_of(1),
                                   in_own_space(space, run->x[i], run->y[i]).x / d);
        run->cone[i] = width == 0 ? formula_step(real_of(outer), cosine)
                                  : smooth((cosine - outer) * per_width);
    }
}

/* From -1 to 1. */
REAL_INLINE real normal_part(real_word pixel, uint32_t channel) {
    return (real_of_word(pixel >> 8 * channel & 255) - 127.5) * (1 / 127.5);
}

REAL_INLINE void find_n_dot_l(const prepared_light *light, light_run *run) {
    const double height = light->shape->height;
    FOR_RUN(run) {
        const real x = light->centre.x - run->x[i], y = light->centre.y - run->y[i];
        const real squared_length = x * x + y * y + height * height;
        if (!run->has_normals) {
            run->n_dot_l[i] = height / real_sqrt(squared_length);
            continue;
        }
        const real_word pixel = run->normal[i];
        const real right = normal_part(pixel, 0), up = normal_part(pixel, 1),
                   out = normal_part(pixel, 2);
        const real cosine = (right * x - up * y + out * height) /
                            real_sqrt(squared_length * (right * right + up * up + out * out));
        run->n_dot_l[i] = choose(is_equal(real_of_word(pixel & 0xffffff), real_of(0)), real_of(1),
                                 real_max(cosine, real_of(0)));
    }
}

/* 1 where 0 <= t < 1, and 0 elsewhere. */
REAL_INLINE real within_unit(real t) {
    return choose(is_equal(real_floor(t), real_of(0)), real_of(1), real_of(0));
}

REAL_INLINE real look_up_channel(const real_word texels[4], uint32_t channel, sconce_filter filter,
                                 taps across, taps down) {
    if (filter == SCONCE_FILTER_NEAREST)
        return real_of_word(texels[0] >> 8 * channel & 255);
    real corners[4];
    for (int32_t corner = 0; corner < 4; corner++)
        corners[corner] = real_of_word(texels[corner] >> 8 * channel & 255);
    return filtered(corners, across, down);
}

REAL_INLINE void find_picture(const sconce_image *picture, sconce_filter filter,
                              const own_space *space, light_run *run) {
    FOR_RUN(run) {
        const real_point u = in_own_space(space, run->x[i] + NUDGE_X, run->y[i] + NUDGE_Y);
        const real_point t = {(u.x + 1.0) * 0.5, (u.y + 1.0) * 0.5};
        const taps across = taps_at(t.x * (double)picture->width, picture->width, filter);
        const taps down = taps_at(t.y * (double)picture->height, picture->height, filter);
        real_word texels[4];
        for (int32_t corner = 0; corner < (filter == SCONCE_FILTER_NEAREST ? 1 : 4); corner++)
            texels[corner] = gather_words(
                picture->pixels, corner_offset(corner, across, down, 4, (double)picture->stride));
        const real weight = look_up_channel(texels, 3, filter, across, down) * within_unit(t.x) *
                            within_unit(t.y) * (1.0 / (255 * 255));
        for (uint32_t c = 0; c < 3; c++)
            run->picture[c][i] = look_up_channel(texels, c, filter, across, down) * weight;
    }
}

REAL_INLINE void find_formula(const prepared_light *light, const own_space *space, light_run *run,
                              formula_stack *stack) {
    const light_shape *shape = light->shape;
    if (formula_uses(shape->falloff, OP_ANGLE))
        FOR_RUN(run) {
            const real_point u = in_own_space(space, run->x[i], run->y[i]);
            run->angle[i] = real_atan2(real_abs(u.y), u.x);
        }
    const real p = real_of(light->attenuation), h = real_of(shape->height / light->radius);
    const real one = real_of(1);
    const run_values named[OP_NEGATE] = {
        [OP_D] = {run->distance, 1},
        [OP_P] = {&p, 0},
        [OP_H] = {&h, 0},
        [OP_ANGLE] = {run->angle, 1},
        [OP_N_DOT_L] = shape->height > 0 ? (run_values){run->n_dot_l, 1} : (run_values){&one, 0}};
    evaluate_formula(shape->falloff, named, run->count, stack, run->falloff);
    if (!shape->picture.pixels)
        FOR_RUN(run) {
            run->falloff[i] = past_pows_test(1.0 - run->distance[i], run->falloff[i]);
        }
}

/* (1 - d)^p, where d < 1 - e. */
REAL_INLINE void find_power(double attenuation, light_run *run) {
    if (is_small_whole(attenuation)) {
        FOR_RUN(run) {
            run->falloff[i] = whole_pow(1.0 - run->distance[i], (int32_t)attenuation);
        }
        return;
    }
    FOR_RUN(run) {
        run->falloff[i] = real_log2(real_max(1.0 - run->distance[i], real_of(TIE_MARGIN)));
    }
    FOR_RUN(run) {
        run->falloff[i] =
            past_pows_test(1.0 - run->distance[i], real_exp2(attenuation * run->falloff[i]));
    }
}

/* All of evaluate_light for lights without a shape, where each point has a light of its own. */
REAL_INLINE void find_round_lights(const real *centre_x, const real *centre_y, const real *radius,
                                   const real *attenuation, light_run *run) {
    FOR_RUN(run) {
        const real per_pixel = 1.0 / radius[i];
        const real x = per_pixel * (run->x[i] - centre_x[i]),
                   y = per_pixel * (run->y[i] - centre_y[i]);
        run->distance[i] = real_sqrt(x * x + y * y);
    }
    FOR_RUN(run) {
        run->falloff[i] = real_log2(real_max(1.0 - run->distance[i], real_of(TIE_MARGIN)));
    }
    FOR_RUN(run) {
        const real gap = 1.0 - run->distance[i];
        real power = real_exp2(attenuation[i] * run->falloff[i]), multiplied = gap;
        for (int32_t whole = 1; whole <= MOST_MULTIPLIED; whole++, multiplied *= gap)
            power = choose(is_equal(attenuation[i], real_of(whole)), multiplied, power);
        run->falloff[i] = past_pows_test(gap, power);
    }
    for (int32_t c = 0; c < 3; c++)
        run->product[c] = run->falloff;
}

REAL_INLINE void multiply_factors(const light_shape *shape, light_run *run) {
    const bool has_picture = shape->picture.pixels, has_cone = shape->has_cone;
    const bool has_height = shape->height > 0;
    const double shadow = shape->shadow;
    for (int32_t c = 0; c < 3; c++)
        run->product[c] = run->products[has_picture ? c : 0];
    FOR_RUN(run) {
        real product = run->falloff[i];
        if (has_cone)
            product *= run->cone[i];
        if (has_height)
            product *= run->n_dot_l[i];
        if (shadow > 0)
            product *= 1.0 - shadow * run->hidden[i];
        if (has_picture)
            for (int32_t c = 0; c < 3; c++)
                run->products[c][i] = product * run->picture[c][i];
        else
            run->products[0][i] = product;
    }
}

REAL_INLINE void evaluate_light(const prepared_light *light, light_run *run, formula_stack *stack) {
    const light_shape *shape = shape_of(light);
    const own_space space = own_space_of(light);
    const sconce_image picture = shape->picture;
    find_distance(&space, run);
    if (shape->has_cone)
        find_cone(shape, &space, run);
    if (shape->height > 0)
        find_n_dot_l(light, run);
    if (picture.pixels && shape->filter == SCONCE_FILTER_NEAREST)
        find_picture(&picture, SCONCE_FILTER_NEAREST, &space, run);
    else if (picture.pixels)
        find_picture(&picture, SCONCE_FILTER_LINEAR, &space, run);

    if (shape->falloff)
        find_formula(light, &space, run, stack);
    else if (!picture.pixels)
        find_power(light->attenuation, run);
    else
        FOR_RUN(run) {
            run->falloff[i] = real_of(1);
        }
    multiply_factors(shape, run);
}

#endif
