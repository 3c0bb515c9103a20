#include "light/twin.h"

#include "core/coding.h"
#include "light/lookup_twin.h"

#include <float.h>

/* A point of a light's own space, and how far each part may be from it. */
typedef struct own_point {
    point u, error;
} own_point;

static double length_of(point p) {
    return sqrt(p.x * p.x + p.y * p.y);
}

static own_point in_own_space(const prepared_light *light, point at, double moved) {
    const point from = difference(at, light->centre);
    const double per_pixel = 1 / light->radius;
    if (!light->shape)
        return (own_point){{from.x * per_pixel, from.y * per_pixel},
                           {moved * per_pixel, moved * per_pixel}};
    const point x = light->shape->x_axis, y = light->shape->y_axis;
    return (own_point){
        {(x.x * from.x + x.y * from.y) * per_pixel, (y.x * from.x + y.y * from.y) * per_pixel},
        {length_of(x) * moved * per_pixel, length_of(y) * moved * per_pixel}};
}

static interval distance_over(own_point own, const shader_errors *errors) {
    const double d = length_of(own.u), error = greater(own.error.x, own.error.y);
    interval found = {greater(d - error, 0), d + error};
    if (own.error.x != own.error.y) {
        const point u = {fabs(own.u.x), fabs(own.u.y)};
        const point near = {greater(u.x - own.error.x, 0), greater(u.y - own.error.y, 0)};
        found.low = greater(found.low, length_of(near));
        found.high = lesser(found.high, length_of((point){u.x + own.error.x, u.y + own.error.y}));
    }
    /* The corner's components, their squares' sum and its root; then the subtraction from 1. */
    return with_error(found, 3 * errors->unit, errors->unit);
}

/* The greater part of u. */
static interval side_over(own_point own, const shader_errors *errors) {
    return with_error(
        interval_max(around(fabs(own.u.x), own.error.x), around(fabs(own.u.y), own.error.y)), 0,
        errors->unit);
}

/* cos(angle). Near the centre, a small move turns the direction a long way. */
static interval cosine_over(own_point own, const shader_errors *errors) {
    const double d = length_of(own.u);
    const double turn_sine = (greater(own.error.x, own.error.y) + 2 * errors->unit * d) / d;
    if (!(turn_sine < 1))
        return (interval){-1, 1};
    const double turn_cosine = sqrt(1 - turn_sine * turn_sine), cosine = own.u.x / d;
    const double change = fabs(own.u.y) / d * turn_sine;
    return (interval){cosine <= -turn_cosine ? -1 : cosine * turn_cosine - change,
                      cosine >= turn_cosine ? 1 : cosine * turn_cosine + change};
}

static interval cone_over(const light_shape *shape, own_point own, const shader_errors *errors) {
    /* The length, the division, and the cone's own two cosines. */
    const interval cosine = padded(cosine_over(own, errors), 4 * errors->unit);
    const double outer = shape->cos_outer, width = shape->cos_inner - outer;
    if (outer == -1 && width == 0)
        return exactly(1);
    if (width == 0)
        return (interval){cosine.low >= outer - TIE_MARGIN, cosine.high >= outer - TIE_MARGIN};
    return smooth_over((interval){(cosine.low - outer) / width, (cosine.high - outer) / width},
                       errors);
}

/* The cosine between a normal and the way to the light, which is `v` give or take `moved`. Each
 * error acts through its slope, and their sum squared bounds all that this leaves out. */
static interval cosine_to_light(const double normal[3], const double normal_error[3],
                                const double v[3], double moved) {
    double nn = 0, vv = 0, nv = 0, ee = 0;
    for (int32_t i = 0; i < 3; i++) {
        nn += normal[i] * normal[i];
        vv += v[i] * v[i];
        nv += normal[i] * v[i];
        ee += normal_error[i] * normal_error[i];
    }
    const double n_length = sqrt(nn), v_length = sqrt(vv), cosine = nv / (n_length * v_length);
    const double turned_by = sqrt(ee) / n_length + moved / v_length;
    if (!(turned_by < 0.5))
        return (interval){-1, 1};
    double error = turned_by * turned_by / ((1 - turned_by) * (1 - turned_by)) +
                   sqrt(greater(1 - cosine * cosine, 0)) * moved / v_length;
    for (int32_t i = 0; i < 3; i++)
        error += fabs(v[i] / v_length - cosine * normal[i] / n_length) * normal_error[i] / n_length;
    return around(cosine, error);
}

static interval n_dot_l_over(const prepared_light *light, point at, double moved,
                             const surface_intervals *surface, const shader_errors *errors) {
    const double up[3] = {light->centre.x - at.x, at.y - light->centre.y, light->shape->height};
    interval found = surface->normal_count
                         ? NO_INTERVAL
                         : cosine_to_light((double[]){0, 0, 1}, (double[]){0, 0, 0}, up, moved);
    for (int32_t i = 0; i < surface->normal_count; i++) {
        const interval *bytes = surface->normals[i];
        double normal[3], error[3];
        for (int32_t c = 0; c < 3; c++) {
            normal[c] = middle_of(bytes[c]) - 127.5;
            error[c] = (bytes[c].high - bytes[c].low) / 2 + surface->normal_error;
        }
        if (bytes[0].low + bytes[1].low + bytes[2].low == 0)
            found = hull(found, exactly(1));
        if (bytes[0].high + bytes[1].high + bytes[2].high > 0)
            found = hull(found, cosine_to_light(normal, error, up, moved));
    }
    /* Two lengths, two divisions and the products. */
    return interval_clamped(padded(found, 6 * errors->unit), 0, 1 + 6 * errors->unit);
}

static void fetch_texel(const void *picture, int32_t x, int32_t y, interval texel[4]) {
    for (int32_t c = 0; c < 4; c++)
        texel[c] = exactly(sconce_image_at(picture, x, y)[c]);
}

static interval texels_over(double u, double error, int32_t size, const shader_errors *errors) {
    return around((u + 1) / 2 * size, (error / 2 + errors->unit) * size + errors->texel);
}

static void picture_over(const light_shape *shape, own_point own, const shader_errors *errors,
                         interval picture[3]) {
    const sconce_image *image = &shape->picture;
    const texture source = {fetch_texel,   image, {image->width, image->height},
                            shape->filter, 4,     errors->filter};
    interval texel[4];
    if (!sconce_look_up_over(&source, texels_over(own.u.x, own.error.x, image->width, errors),
                             texels_over(own.u.y, own.error.y, image->height, errors), texel))
        texel[0] = texel[1] = texel[2] = texel[3] = (interval){0, 255};
    for (int32_t c = 0; c < 3; c++) /* two reads and their product */
        picture[c] =
            with_error(interval_scaled(interval_times(texel[c], texel[3]), 1.0 / (255 * 255)),
                       3 * errors->sampled, 0);
}

/* In binary32, which is fast, and whose own error is far inside the tightest terms. */
static double power_at(double base, double exponent, double shift) {
    return base > 0 ? exp2f((float)(exponent * (log2f((float)base) + shift))) : 0;
}

interval sconce_power_over(interval base, double exponent, const shader_errors *errors) {
    const double shift = logarithm_error(base, errors);
    const double low = power_at(base.low, exponent * (1 + errors->exponent), -shift);
    const double high = power_at(base.high, exponent * (1 - errors->exponent), shift);
    return (interval){low < FLT_MIN ? 0 : low, base.high > 0 ? clamp(high, FLT_MIN, 0x1p20) : 0};
}

static interval falloff_over(const prepared_light *light, own_point own, interval distance,
                             interval n_dot_l, const shader_errors *errors) {
    const light_shape *shape = shape_of(light);
    const interval d = interval_clamped(distance, 0, shape->picture.pixels ? HUGE_VAL : 1);
    if (!shape->falloff)
        return shape->picture.pixels ? exactly(1)
                                     : sconce_power_over(one_minus(d), light->attenuation, errors);
    interval named[OP_NEGATE] = {
        [OP_D] = d,
        [OP_P] = with_error(exactly(light->attenuation), errors->unit, 0),
        [OP_H] = with_error(exactly(shape->height / light->radius), errors->unit, 0),
        [OP_N_DOT_L] = n_dot_l};
    if (formula_uses(shape->falloff, OP_ANGLE)) {
        const interval cosine = interval_clamped(cosine_over(own, errors), -1, 1);
        const interval angle = {acos(cosine.high), acos(cosine.low)};
        named[OP_ANGLE] = with_error(angle, errors->unit,
                                     greater(errors->arctangent * angle.high, errors->angle));
    }
    return sconce_formula_over(shape->falloff, named, errors);
}

/* A picture is looked up a nudge away. */
static double moved_with_nudge(const prepared_light *light, double moved) {
    return shape_of(light)->picture.pixels ? moved + NUDGE_X + NUDGE_Y : moved;
}

bool sconce_light_may_reach(const prepared_light *light, point at, double moved,
                            const shader_errors *errors) {
    if (light->radius == 0)
        return false;
    if (!light->shape) {
        const point from = difference(at, light->centre);
        const double outermost = light->radius * (1 + 5 * errors->unit) + moved;
        return from.x * from.x + from.y * from.y < outermost * outermost;
    }
    const own_point own = in_own_space(light, at, moved_with_nudge(light, moved));
    return (light->shape->picture.pixels ? side_over(own, errors) : distance_over(own, errors))
               .low <= 1;
}

light_intervals sconce_light_around(const prepared_light *light, point at, double moved,
                                    const surface_intervals *surface, const shader_errors *errors) {
    const light_shape *shape = shape_of(light);
    const own_point own = in_own_space(light, at, moved_with_nudge(light, moved));
    light_intervals found = {.distance = distance_over(own, errors)};
    found.outward = shape->picture.pixels ? side_over(own, errors) : found.distance;
    const interval n_dot_l =
        shape->height > 0 ? n_dot_l_over(light, at, moved, surface, errors) : exactly(1);
    found.falloff = falloff_over(light, own, found.distance, n_dot_l, errors);

    /* exp2, the colour and the product each round, and so does each further factor. */
    const int32_t steps = 3 + shape->has_cone + (shape->height > 0) + 2 * (shape->shadow > 0);
    interval product = with_error(interval_times(found.falloff, n_dot_l), steps * errors->unit, 0);
    if (shape->has_cone)
        product = interval_times(product, cone_over(shape, own, errors));
    if (shape->shadow > 0) {
        /* A mask of 8 bits may hold what a partial shadow leaves. */
        const double error = shape->shadow < 1 && surface->hidden.high > 0 ? errors->mask : 0;
        const interval left = one_minus(interval_scaled(surface->hidden, shape->shadow));
        product = interval_times(product, interval_clamped(padded(left, error), 0, 1));
    }
    if (found.outward.high >= 1 - TIE_MARGIN)
        product = (interval){0, found.outward.low > 1 ? 0 : product.high};
    interval picture[3] = {{1, 1}, {1, 1}, {1, 1}};
    if (shape->picture.pixels)
        picture_over(shape, own, errors, picture);
    for (int32_t c = 0; c < 3; c++)
        found.product[c] = interval_times(product, picture[c]);
    return found;
}
