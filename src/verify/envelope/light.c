/* The light pass on intervals. */
#include "verify/envelope/crack.h"
#include "verify/envelope/envelope.h"

/* What one light does at one pixel. */
typedef struct fragment {
    bool drawn_maybe, drawn_surely;
    bool on_crack; /* it may be left out, or drawn twice */
    span d;        /* not limited to 1 */
} fragment;

static bool lights_corners(const gpu_port *port) {
    return port->blend == BLEND_REPLACE || port->shape == FALLOFF_INVERTED ||
           port->shape >= FALLOFF_MIRRORED;
}

static bool is_on_crack(const envelope *env, const surveyed_light *light, double radius, point at) {
    if (!env->terms->cracks || !light->clipped)
        return false;
    point corners[4];
    for (int32_t i = 0; i < 4; i++) {
        const point p = turned(env->site->eye.to_screen,
                               (point){i & 1 ? radius : -radius, i & 2 ? radius : -radius});
        corners[i] = (point){light->placed.centre.x + p.x, light->placed.centre.y + p.y};
    }
    return sconce_is_on_cut(corners, frame_box(env->site->frame), at,
                            env->terms->transform * light->magnitude);
}

/* Interpolation between vertices that have each moved by e errs as if the pixel had moved by e. */
static fragment fragment_at(const envelope *env, const surveyed_light *light, point at,
                            bool seams) {
    const error_terms *terms = env->terms;
    const point from = {at.x - light->placed.centre.x, at.y - light->placed.centre.y};
    const double radius = light->placed.radius * env->port->radius_gain;
    const double moved = M_SQRT2 * (terms->snap + terms->transform * light->magnitude);
    const double squared = from.x * from.x + from.y * from.y;
    const double outermost = radius * (1 + 5 * terms->unit) + moved;
    if (squared >= outermost * outermost && !lights_corners(env->port))
        return (fragment){0};
    const double distance = sqrt(squared);
    /* The corner's components, their squares' sum and its root; then the subtraction from 1. */
    const span d = span_widened(
        span_scaled((span){greater(distance - moved, 0), distance + moved}, 1 / radius),
        3 * terms->unit, terms->unit);
    const bool on_crack = seams && is_on_crack(env, light, radius, at);
    if (!lights_corners(env->port))
        return (fragment){true, d.high < 1 && !on_crack, on_crack, d};
    const point corner = turned(reversed(env->site->eye.to_screen), from);
    const double side = greater(fabs(corner.x), fabs(corner.y));
    return (fragment){side <= radius + moved, side < radius - moved && !on_crack, on_crack, d};
}

/* In binary32, which is fast, and whose own error is far inside the tightest terms. */
static double power_at(double base, double exponent, double logarithm_error) {
    return base > 0 ? exp2f((float)(exponent * (log2f((float)base) + logarithm_error))) : 0;
}

static span power_span(span base, double p, const error_terms *terms) {
    const double high = power_at(base.high, p * (1 - terms->exponent), terms->logarithm);
    return (span){
        is_exact(terms) ? high : power_at(base.low, p * (1 + terms->exponent), -terms->logarithm),
        lesser(high, 0x1p20)};
}

static span one_minus(span a) {
    return (span){1 - a.high, 1 - a.low};
}

static span falloff_span(const envelope *env, const prepared_light *light, span unlimited) {
    const gpu_port *port = env->port;
    const double given = port->attenuation_power > 0 ? light->attenuation : 1 / light->attenuation;
    const double p = greater(given * port->attenuation_gain + port->attenuation_plus, 0);
    const span d = span_clamped(unlimited, 0, 1);
    switch (port->shape) {
    case FALLOFF_INVERTED:
        return power_span(d, p, env->terms);
    case FALLOFF_COMPLEMENT:
        return span_clamped(one_minus(power_span(d, p, env->terms)), 0, 1);
    case FALLOFF_SQUARED:
        return power_span(one_minus(span_times(d, d)), p, env->terms);
    case FALLOFF_MIRRORED:
        return power_span(
            (span){greater(1 - d.high, unlimited.low - 1), greater(1 - d.low, unlimited.high - 1)},
            p, env->terms);
    case FALLOFF_FLOODED: {
        const span f = power_span(one_minus(d), p, env->terms);
        return (span){unlimited.low > 1 ? 0x1p40 : f.low, unlimited.high > 1 ? 0x1p40 : f.high};
    }
    default:
        return power_span(one_minus(d), p, env->terms);
    }
}

static double vertex_color(const gpu_port *port, double color) {
    if (port->colors == COLOR_FLOAT)
        return color;
    const double bytes = 255 * lesser(color, 1);
    return (int32_t)(bytes + (port->colors == COLOR_BYTE_ROUNDED ? 0.5 : 0x1p-16)) / 255.0;
}

/* One channel of the buffer. */
typedef struct channel {
    const envelope *env;
    double unit; /* what a stored value of 1 counts as: M, or 1 without codes */
    double most, reach;
    span sum;
} channel;

static span stored(const channel *buffer, span value) {
    const light_coding *coding = &buffer->env->port->coding;
    if (has_codes(coding))
        return span_rounded(value, buffer->reach, buffer->most);
    if (coding->format == SCONCE_FORMAT_IDEAL)
        return value;
    const double below = half_spacing(value.low),
                 above = half_spacing(value.high); /* either neighbour */
    return span_clamped((span){floor(value.low / below) * below, ceil(value.high / above) * above},
                        0, LARGEST_HALF);
}

static void set_sum(channel *buffer, span value) {
    const rounding_rule rule = buffer->env->terms->rounding;
    buffer->sum = rule == ROUND_EACH   ? stored(buffer, value)
                  : rule == ROUND_ONCE ? value
                                       : span_hull(value, stored(buffer, value));
}

static channel cleared_channel(const envelope *env, int32_t c, double ambient) {
    const light_coding *coding = &env->port->coding;
    channel buffer = {env,
                      has_codes(coding) ? coding->largest[c] : 1,
                      has_codes(coding) ? coding->largest[c] : HUGE_VAL,
                      store_reach(env),
                      {0, 0}};
    const span clear = span_at(
        lesser(ambient * env->port->ambient_gain / coding->scale * buffer.unit, buffer.most));
    if (has_codes(coding) && buffer.most < 255)
        buffer.reach = greater(buffer.reach, 0.5 + env->terms->low_bit_store);
    buffer.sum = stored(&buffer, clear);
    if (env->terms->rounding != ROUND_EACH)
        buffer.sum = is_exact(env->terms) ? clear : span_hull(clear, buffer.sum);
    return buffer;
}

static void blend_share(channel *buffer, span share, const fragment *shape) {
    const gpu_port *port = buffer->env->port;
    const span before = buffer->sum;
    if (port->blend == BLEND_ADD)
        set_sum(buffer, span_plus(before, share));
    else if (port->blend == BLEND_MAXIMUM)
        set_sum(buffer, (span){greater(before.low, share.low), greater(before.high, share.high)});
    else
        set_sum(buffer, share);
    if (port->shape == FALLOFF_WIPED && shape->d.high > 1)
        buffer->sum = (span){0, shape->d.low > 1 ? 0 : buffer->sum.high};
    if (!shape->drawn_surely)
        buffer->sum = span_hull(buffer->sum, before);
}

static void draw_light(const envelope *env, size_t index, const fragment *shape, int32_t x,
                       int32_t y, channel buffer[3]) {
    const gpu_port *port = env->port;
    const surveyed_light *light = &env->site->lights[index];

    /* exp2, the colour and the product each round; then the result is packed. */
    span f = span_widened(falloff_span(env, &light->placed, shape->d), 3 * env->terms->unit, 0);
    f.low *= 1 - env->terms->pack;
    const double gain = port->light_gain / port->coding.scale;
    for (int32_t c = 0; c < 3; c++) {
        const double color = light->placed.color[port->swap_colors ? 2 - c : c];
        span share = span_scaled(f, vertex_color(port, color * gain) * buffer[c].unit);
        if (port->coding.dither) {
            const span offset = span_at(dither_offset(dither_phase(index), x, y));
            share =
                stored(&buffer[c], span_plus(span_widened(share, 2 * env->terms->unit, 0), offset));
        }
        for (int32_t times = 0; times <= shape->on_crack; times++)
            blend_share(&buffer[c], share, shape);
    }
}

void sconce_light_spans(const envelope *env, int32_t x, int32_t y, bool seams, span light[3]) {
    const gpu_port *port = env->port;
    const point at = {x + 0.5 - port->light_offset.x, y + 0.5 - port->light_offset.y};
    double ambient[3];
    channel buffer[3];
    channels_of(env->site->frame->ambient, ambient);
    for (int32_t c = 0; c < 3; c++)
        buffer[c] = cleared_channel(env, c, ambient[c]);
    const index_list lights = grid_at(&env->site->light_grid, at);
    for (size_t i = 0; i < lights.count && lights.items[i] < port->light_cap; i++) {
        const size_t index = lights.items[i];
        const fragment shape = fragment_at(env, &env->site->lights[index], at, seams);
        if (shape.drawn_maybe && !(port->missing && port->missing[index]))
            draw_light(env, index, &shape, x, y, buffer);
    }
    for (int32_t c = 0; c < 3; c++) {
        light[c] =
            env->terms->rounding == ROUND_EACH ? buffer[c].sum : stored(&buffer[c], buffer[c].sum);
        if (is_unknowable(env, at))
            light[c] = (span){0, lesser(buffer[c].most, LARGEST_HALF)};
    }
}
