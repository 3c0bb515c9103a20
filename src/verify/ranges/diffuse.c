/* The diffuse and normal passes on intervals: which texels a pixel may show, and how blending may
 * round. */
#include "raster/model.h"
#include "raster/store.h"
#include "verify/ranges/texels.h"

/* Past this many candidates along an axis, a pixel may show anything. */
enum { MOST_CANDIDATES = 32 };

typedef enum quad_pass { DIFFUSE_PASS, NORMAL_PASS, ALPHA_PASS } quad_pass;

static texel_reach reach_along(const pipeline *gpu, size_t index, const texel_axis *axis, point at,
                               int32_t texture_size, bool seams) {
    const error_terms *terms = &gpu->terms;
    const point anchor = gpu->quads->prepared->quads[index].anchor;
    const double t =
        axis->origin + (axis->per_x * (at.x - anchor.x) + axis->per_y * (at.y - anchor.y));
    const double moved = (fabs(axis->per_x) + fabs(axis->per_y)) *
                         (terms->snap + terms->transform * gpu->quads->magnitudes[index]);
    if (t + moved < 0 || t - moved >= axis->size)
        return (texel_reach){0};
    const double missed =
        terms->shader.texel + lesser(terms->texcoord * texture_size, terms->most_texcoord);
    /* Whatever the snapping, a covered pixel's coordinate is between the corners'. */
    const interval covered = interval_clamped((interval){t - moved, t + moved}, 0, axis->size);
    interval looked_up = with_error(covered, 0, missed);
    const interval share = interval_scaled(looked_up, 1.0 / axis->size);
    if (!seams)
        looked_up = interval_clamped(looked_up, 0, axis->size - 1);
    return (texel_reach){true, t - moved >= 0 && t + moved < axis->size,
                         (int32_t)floor(looked_up.low), (int32_t)floor(looked_up.high), share};
}

static double power_of(double value, int32_t power) {
    return power == 0 ? 1 : power == 1 ? value : value * value;
}

/* Each product loses up to a code: the tint's, and in a blend the texel's and that of what is under
 * it. A blend may also divide by 256 in place of 255, and a faded alpha is itself rounded down.
 * Each of those two may move the result by a code either way. */
static interval blended_in_software(interval value, bool tinted, bool translucent, bool faded) {
    const int32_t either_way = translucent + faded, products = tinted + 2 * translucent;
    const interval widened = {value.low - either_way - greater_int(products - 1, 0),
                              value.high + either_way};
    return codes_near(lowered_to_cut(widened), 0.5, 255);
}

/* One channel of one texel over `under`. The error is half a code for each rounding that a straight
 * or a premultiplied pipeline has beyond the last: the colour's, and one for each tint. */
static interval blended(const pipeline *gpu, const sconce_quad *quad, const uint8_t texel[4],
                        int32_t channel, interval under) {
    const pipeline_quirks *quirks = &gpu->quirks;
    const double given = channel == 0 ? quad->tint.r : channel == 1 ? quad->tint.g : quad->tint.b;
    const interval tint = hull(exactly(given), exactly(byte_of(given) / 255.0));
    const interval color =
        interval_times(codes_transferred(exactly(texel[channel]), quirks->texel_transfer), tint);
    const double texel_alpha = texel[3] / 255.0, opacity = byte_of(quad->opacity) / 255.0;
    const double alpha = texel_alpha * opacity;
    const double weight = power_of(texel_alpha, 1 + quirks->extra_texel_alpha) *
                          power_of(opacity, 1 + quirks->extra_tint_alpha);
    if (weight == 0 && alpha == 0)
        return under;
    const interval value =
        interval_plus(interval_scaled(color, weight), interval_scaled(under, 1 - alpha));
    if (gpu->terms.rounds_down)
        return blended_in_software(value, given < 1, alpha < 1, opacity < 1);
    const int32_t roundings = alpha == 1 ? 0 : 1 + (given < 1) + 2 * (opacity < 1);
    const double shader_error =
        given < 1 || alpha < 1 ? 2 * gpu->terms.shader.sampled + gpu->terms.pack : 0;
    return codes_near(with_error(value, shader_error, roundings * gpu->terms.blend),
                      store_reach(gpu), 255);
}

/* The same for a value that the shader works out, as a normal or an alpha. Turning a normal may tip
 * it to either code at a tie. */
static interval blended_result(const pipeline *gpu, interval value, double alpha, bool faded,
                               interval under) {
    if (alpha == 0)
        return under;
    const int32_t roundings = alpha == 1 ? 0 : 2 + 2 * faded;
    const interval mixed =
        interval_plus(interval_scaled(value, alpha), interval_scaled(under, 1 - alpha));
    const double shader_error = 255 * (2 * gpu->terms.shader.sampled + gpu->terms.pack);
    return codes_near(padded(mixed, shader_error + roundings * gpu->terms.blend), store_reach(gpu),
                      255);
}

static void blend_normal(const pipeline *gpu, const texel_lookup *at, const uint8_t art[4],
                         const interval under[3], interval pixel[3]) {
    const bool faded = gpu->quads->prepared->frame->quads[at->quad].opacity < 1;
    interval normal[3];
    const double alpha = sconce_texel_normal_range(gpu, at, art[3], normal);
    for (int32_t c = 0; c < 3; c++)
        pixel[c] = hull(pixel[c], blended_result(gpu, normal[c], alpha, faded, under[c]));
}

/* Widens `pixel` to hold each texel in reach, blended over `under`. The alpha pass has only the
 * first channel. */
static void blend_candidates(const pipeline *gpu, quad_pass pass, texel_lookup at,
                             const interval under[3], interval pixel[3]) {
    const sconce_quad *quad = &gpu->quads->prepared->frame->quads[at.quad];
    for (at.j = at.v.first; at.j <= at.v.last; at.j++)
        for (at.i = at.u.first; at.i <= at.u.last; at.i++) {
            const uint8_t *texel = texel_of(quad->image, quad->source, at.i, at.j, at.repeats);
            for (int32_t c = 0; pass == DIFFUSE_PASS && c < 3; c++)
                pixel[c] = hull(pixel[c], blended(gpu, quad, texel, c, under[c]));
            if (pass == NORMAL_PASS)
                blend_normal(gpu, &at, texel, under, pixel);
            if (pass == ALPHA_PASS) {
                const double alpha = texel[3] * byte_of(quad->opacity) / (255.0 * 255);
                const interval written = exactly(gpu->quirks.target.is_squared ? 255 * alpha : 255);
                pixel[0] = hull(pixel[0],
                                blended_result(gpu, written, alpha, quad->opacity < 1, under[0]));
            }
        }
}

static bool is_on_crack(const pipeline *gpu, size_t index, point at) {
    if (!gpu->terms.cracks)
        return false;
    const prepared_frame *prepared = gpu->quads->prepared;
    point corners[4];
    sconce_corners_of_quad(prepared, index, corners);
    return sconce_is_on_cut(corners, frame_box(prepared->frame), at,
                            gpu->terms.transform * gpu->quads->magnitudes[index]);
}

static void draw_quad(const pipeline *gpu, size_t index, quad_pass pass, point at, bool seams,
                      interval pixel[3]) {
    const prepared_quad *placed = &gpu->quads->prepared->quads[index];
    const sconce_quad *quad = &gpu->quads->prepared->frame->quads[index];
    const texel_reach u = reach_along(gpu, index, &placed->u, at, quad->image->width, seams);
    const texel_reach v =
        u.covers_maybe ? reach_along(gpu, index, &placed->v, at, quad->image->height, seams) : u;
    if (!v.covers_maybe)
        return;
    if (u.last - u.first >= MOST_CANDIDATES || v.last - v.first >= MOST_CANDIDATES) {
        pixel[0] = pixel[1] = pixel[2] = (interval){0, 255};
        return;
    }
    const bool on_crack = seams && is_on_crack(gpu, index, at);
    for (int32_t times = 0; times <= on_crack; times++) {
        const interval under[3] = {pixel[0], pixel[1], pixel[2]};
        if (u.covers_surely && v.covers_surely && !on_crack)
            pixel[0] = pixel[1] = pixel[2] = (interval){255, 0};
        for (int32_t repeats = 0; repeats <= seams; repeats++)
            blend_candidates(gpu, pass, (texel_lookup){index, u, v, .repeats = repeats}, under,
                             pixel);
    }
}

static void draw_quads(const pipeline *gpu, quad_pass pass, point at, bool seams,
                       interval pixel[3]) {
    const index_list quads = covering(gpu->quads, at);
    for (size_t i = 0; i < quads.count; i++)
        draw_quad(gpu, quads.items[i], pass, at, seams, pixel);
}

static void read_picture(const pipeline *gpu, const sconce_image *image, point at,
                         interval pixel[4]) {
    const double reach = gpu->terms.snap;
    pixel[0] = pixel[1] = pixel[2] = pixel[3] = (interval){255, 0};
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t x = (int32_t)clamp(at.x + (corner & 1 ? reach : -reach), 0, image->width - 1);
        const int32_t y =
            (int32_t)clamp(at.y + (corner & 2 ? reach : -reach), 0, image->height - 1);
        for (int32_t c = 0; c < 4; c++)
            pixel[c] = hull(pixel[c], exactly(sconce_image_at(image, x, y)[c]));
    }
}

/* Sprites that are drawn in the wrong place leave the given pictures where they are. But if main's
 * picture is given too, all of them were made together. */
void sconce_given_range(const pipeline *gpu, const sconce_image *picture, int32_t x, int32_t y,
                        interval pixel[4]) {
    const point offset =
        gpu->quads->prepared->frame->diffuse ? gpu->quirks.diffuse_offset : (point){0, 0};
    if (is_from_beyond(gpu, (point){x + 0.5, y + 0.5}, offset))
        pixel[0] = pixel[1] = pixel[2] = pixel[3] = (interval){0, 255};
    else
        read_picture(gpu, picture, (point){x + SAMPLE_X - offset.x, y + SAMPLE_Y - offset.y},
                     pixel);
}

static void draw_plainly(const pipeline *gpu, int32_t x, int32_t y, interval diffuse[3]) {
    const prepared_frame *prepared = gpu->quads->prepared;
    const sconce_color background = prepared->frame->background;
    uint8_t pixel[4] = {byte_of(background.r), byte_of(background.g), byte_of(background.b)};
    const index_list quads = covering(gpu->quads, (point){x, y});
    for (size_t i = 0; i < quads.count; i++) {
        const prepared_quad *quad = &prepared->quads[quads.items[i]];
        const uint8_t *texel = texel_at(quad, x, y);
        if (texel)
            blend_texel(texel, quad->tint, pixel);
    }
    for (int32_t c = 0; c < 3; c++)
        diffuse[c] = exactly(pixel[c]);
}

static void draw_normals(const pipeline *gpu, point at, bool seams, interval normal[3]) {
    sconce_flat_normal_range(gpu, normal);
    draw_quads(gpu, NORMAL_PASS, at, seams, normal);
    if (gpu->quirks.normals.flips_buffer)
        normal[1] = (interval){255 - normal[1].high, 255 - normal[1].low};
}

/* Blends a finished diffuse buffer by its own alpha. That rounds two more products. */
static void show_by_alpha(const pipeline *gpu, point at, bool seams, const interval background[3],
                          interval diffuse[3]) {
    const target_alpha *target = &gpu->quirks.target;
    interval alpha[3] = {exactly(target->starts_clear ? 0 : 255)};
    draw_quads(gpu, ALPHA_PASS, at, seams, alpha);
    const interval share = interval_scaled(alpha[0], 1 / 255.0);
    for (int32_t c = 0; alpha[0].low < 255 && c < 3; c++) {
        const interval under = target->over_background ? background[c] : exactly(0);
        const interval mixed = interval_plus(interval_times(diffuse[c], share),
                                             interval_times(under, one_minus(share)));
        diffuse[c] = codes_near(padded(mixed, 2 * gpu->terms.blend), store_reach(gpu), 255);
    }
}

void sconce_diffuse_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                          interval diffuse[3]) {
    const sconce_frame *frame = gpu->quads->prepared->frame;
    const sconce_image *given = layer_diffuse(frame, gpu->layer);
    if (given && !gpu->quirks.shows_normals) {
        interval pixel[4];
        sconce_given_range(gpu, given, x, y, pixel);
        memcpy(diffuse, pixel, 3 * sizeof *diffuse);
        return;
    }
    const point offset = gpu->quirks.diffuse_offset;
    const point at = {x + SAMPLE_X - offset.x, y + SAMPLE_Y - offset.y};
    if (is_from_beyond(gpu, (point){x + 0.5, y + 0.5}, offset)) {
        diffuse[0] = diffuse[1] = diffuse[2] = (interval){0, 255};
        return;
    }
    if (gpu->quirks.shows_normals) {
        draw_normals(gpu, at, seams, diffuse);
        return;
    }
    if (is_exact(&gpu->terms) && !has_diffuse_quirk(&gpu->quirks)) {
        draw_plainly(gpu, x, y, diffuse);
        return;
    }
    double color[3];
    interval background[3];
    channels_of(frame->background, color);
    for (int32_t c = 0; c < 3; c++) {
        background[c] = codes_near(exactly(255 * color[c]), 0.5 + gpu->terms.store, 255);
        diffuse[c] = gpu->quirks.target.starts_clear ? exactly(0) : background[c];
    }
    draw_quads(gpu, DIFFUSE_PASS, at, seams, diffuse);
    if (gpu->quirks.target.is_used)
        show_by_alpha(gpu, at, seams, background, diffuse);
}

void sconce_normal_range(const pipeline *gpu, int32_t x, int32_t y, bool seams,
                         interval normal[3]) {
    const prepared_frame *prepared = gpu->quads->prepared;
    const normal_quirks *quirks = &gpu->quirks.normals;
    if (!prepared->frame->normals && (!is_exact(&gpu->terms) || has_normal_quirk(quirks))) {
        draw_normals(gpu, (point){x + SAMPLE_X, y + SAMPLE_Y}, seams, normal);
        return;
    }
    uint8_t bytes[4];
    sconce_normal_at(prepared, x, y, bytes);
    if (quirks->flips_buffer && bytes[0] + bytes[1] + bytes[2] > 0)
        bytes[1] = (uint8_t)(255 - bytes[1]);
    for (int32_t c = 0; c < 3; c++)
        normal[c] = exactly(bytes[c]);
}
