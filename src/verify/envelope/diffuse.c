/* The diffuse pass on intervals: which texels a pixel may show, and how blending may round. */
#include "verify/envelope/crack.h"
#include "verify/envelope/envelope.h"

/* Past this many candidates along an axis, a pixel may show anything. */
enum { MOST_CANDIDATES = 32 };

/* The texels along one axis that a lookup may reach, counted from the source's edge. */
typedef struct texel_reach {
    bool covers_maybe, covers_surely;
    int32_t first, last;
} texel_reach;

static texel_reach reach_along(const envelope *env, const surveyed_quad *quad,
                               const texel_axis *axis, point at, int32_t texture_size, bool seams) {
    const error_terms *terms = env->terms;
    const point anchor = quad->placed.anchor;
    const double t =
        axis->origin + (axis->per_x * (at.x - anchor.x) + axis->per_y * (at.y - anchor.y));
    const double moved = (fabs(axis->per_x) + fabs(axis->per_y)) *
                         (terms->snap + terms->transform * quad->magnitude);
    if (t + moved < 0 || t - moved >= axis->size)
        return (texel_reach){0};
    const double missed =
        terms->texel + lesser(terms->texcoord * texture_size, terms->most_texcoord);
    /* Whatever the snapping, a covered pixel's coordinate is between the corners'. */
    const span covered = span_clamped((span){t - moved, t + moved}, 0, axis->size);
    span looked_up = span_widened(covered, 0, missed);
    if (!seams)
        looked_up = span_clamped(looked_up, 0, axis->size - 1);
    return (texel_reach){true, t - moved >= 0 && t + moved < axis->size,
                         (int32_t)floor(looked_up.low), (int32_t)floor(looked_up.high)};
}

static double power_of(double value, int32_t power) {
    return power == 0 ? 1 : power == 1 ? value : value * value;
}

/* One channel of one texel over `under`. The error is half a code for each rounding that a straight
 * or a premultiplied pipeline has beyond the last: the colour's, and one for each tint. */
static span blended(const envelope *env, const sconce_quad *quad, const uint8_t texel[4],
                    int32_t channel, span under) {
    const gpu_port *port = env->port;
    const double given = channel == 0 ? quad->tint.r : channel == 1 ? quad->tint.g : quad->tint.b;
    const span tint = span_hull(span_at(given), span_at(byte_of(given) / 255.0));
    const span color =
        span_times(span_transferred(span_at(texel[channel]), port->texel_transfer), tint);
    const double texel_alpha = texel[3] / 255.0, opacity = byte_of(quad->opacity) / 255.0;
    const double alpha = texel_alpha * opacity;
    const double weight =
        power_of(texel_alpha, port->texel_alpha_power) * power_of(opacity, port->tint_alpha_power);
    if (weight == 0 && alpha == 0)
        return under;
    const span value = span_plus(span_scaled(color, weight), span_scaled(under, 1 - alpha));
    const int32_t roundings = alpha == 1 ? 0 : 1 + (given < 1) + 2 * (opacity < 1);
    const double shader_error =
        given < 1 || alpha < 1 ? 2 * env->terms->sampled + env->terms->pack : 0;
    return span_rounded(span_widened(value, shader_error, roundings * env->terms->blend),
                        store_reach(env), 255);
}

/* Past the image's edge a texture may clamp or repeat. */
static int32_t addressed(int32_t index, int32_t size, bool repeats) {
    return repeats ? (index % size + size) % size : lesser_int(greater_int(index, 0), size - 1);
}

/* Widens `pixel` to hold each texel in reach, blended over `under`. */
static void blend_candidates(const envelope *env, const sconce_quad *quad, texel_reach u,
                             texel_reach v, bool repeats, const span under[3], span pixel[3]) {
    const sconce_image *image = quad->image;
    for (int32_t j = v.first; j <= v.last; j++)
        for (int32_t i = u.first; i <= u.last; i++) {
            const uint8_t *texel =
                sconce_image_at(image, addressed(quad->source.x + i, image->width, repeats),
                                addressed(quad->source.y + j, image->height, repeats));
            for (int32_t c = 0; c < 3; c++)
                pixel[c] = span_hull(pixel[c], blended(env, quad, texel, c, under[c]));
        }
}

static bool is_on_crack(const envelope *env, size_t index, point at) {
    const survey *site = env->site;
    if (!env->terms->cracks || !site->quads[index].clipped)
        return false;
    point corners[4];
    sconce_quad_corners(&site->frame->quads[index], corners);
    for (int32_t i = 0; i < 4; i++)
        corners[i] = to_screen(&site->eye, corners[i]);
    return sconce_is_on_cut(corners, frame_box(site->frame), at,
                            env->terms->transform * site->quads[index].magnitude);
}

static void draw_quad(const envelope *env, size_t index, point at, bool seams, span pixel[3]) {
    const surveyed_quad *placed = &env->site->quads[index];
    const sconce_quad *quad = &env->site->frame->quads[index];
    const texel_reach u =
        reach_along(env, placed, &placed->placed.u, at, quad->image->width, seams);
    const texel_reach v =
        u.covers_maybe ? reach_along(env, placed, &placed->placed.v, at, quad->image->height, seams)
                       : u;
    if (!v.covers_maybe)
        return;
    if (u.last - u.first >= MOST_CANDIDATES || v.last - v.first >= MOST_CANDIDATES) {
        pixel[0] = pixel[1] = pixel[2] = (span){0, 255};
        return;
    }
    const bool on_crack = seams && is_on_crack(env, index, at);
    for (int32_t times = 0; times <= on_crack; times++) {
        const span under[3] = {pixel[0], pixel[1], pixel[2]};
        if (u.covers_surely && v.covers_surely && !on_crack)
            pixel[0] = pixel[1] = pixel[2] = (span){255, 0};
        for (int32_t repeats = 0; repeats <= seams; repeats++)
            blend_candidates(env, quad, u, v, repeats, under, pixel);
    }
}

static void read_ready_diffuse(const envelope *env, point at, span pixel[3]) {
    const sconce_image *image = env->site->frame->diffuse;
    const double reach = env->terms->snap;
    pixel[0] = pixel[1] = pixel[2] = (span){255, 0};
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t x = (int32_t)clamp(at.x + (corner & 1 ? reach : -reach), 0, image->width - 1);
        const int32_t y =
            (int32_t)clamp(at.y + (corner & 2 ? reach : -reach), 0, image->height - 1);
        for (int32_t c = 0; c < 3; c++)
            pixel[c] = span_hull(pixel[c], span_at(sconce_image_at(image, x, y)[c]));
    }
}

void sconce_diffuse_spans(const envelope *env, int32_t x, int32_t y, bool seams, span diffuse[3]) {
    const sconce_frame *frame = env->site->frame;
    const point offset = env->port->diffuse_offset;
    const point at = {x + SAMPLE_X - offset.x, y + SAMPLE_Y - offset.y};
    if (is_unknowable(env, (point){x + 0.5 - offset.x, y + 0.5 - offset.y})) {
        diffuse[0] = diffuse[1] = diffuse[2] = (span){0, 255};
        return;
    }
    if (frame->diffuse) {
        read_ready_diffuse(env, at, diffuse);
        return;
    }
    double background[3];
    channels_of(frame->background, background);
    for (int32_t c = 0; c < 3; c++)
        diffuse[c] = span_rounded(span_at(255 * background[c]), 0.5 + env->terms->store, 255);
    const index_list quads = grid_at(&env->site->quad_grid, at);
    for (size_t i = 0; i < quads.count; i++)
        draw_quad(env, quads.items[i], at, seams, diffuse);
}
