#include "verify/ranges/fragment.h"

#include "compose/layers.h"
#include "light/factors/table.h"

/* An engine with no normal buffer shows its normals only by lighting its art from each side, in
 * bytes. An exporter keeps a pixel if the art times its normal is within 2 codes of each of those
 * pictures, which are themselves within 0.7. So each part of the normal, from -1 to 1, is known to
 * within this many codes over the art's brightest channel. */
static const double MEASURED_NORMAL_CODES = 2.7;

/* In the normal buffer's codes. Only a frame with calibration pictures was measured in an engine.
 */
static double error_of_measuring(const pipeline *gpu, int32_t x, int32_t y) {
    const sconce_frame *frame = gpu->quads->prepared->frame;
    if (!gpu->allowed.ceilings || !gpu->terms.unrounded_diffuse || !frame->normals ||
        !frame->diffuse)
        return 0;
    int32_t brightest = 1;
    for (size_t layer = 0; layer <= frame->layer_count; layer++) {
        const bool is_meant = layer == gpu->layer || gloss_of_layer(frame, gpu->layer).is_specular;
        const uint8_t *art = sconce_image_at(layer_diffuse(frame, layer), x, y);
        for (int32_t c = 0; is_meant && !gloss_of_layer(frame, layer).is_specular && c < 3; c++)
            brightest = greater_int(brightest, art[c]);
    }
    return 127.5 * MEASURED_NORMAL_CODES / brightest;
}

/* A smaller light buffer takes its light on the borders between the normal buffer's pixels. */
static void read_normals(const pipeline *gpu, lit_point *place) {
    const error_terms *terms = &gpu->terms;
    const sconce_frame *frame = gpu->quads->prepared->frame;
    surface_intervals *surface = &place->surface;
    const double missed =
        terms->shader.texel + lesser(terms->texcoord * greater_int(frame->width, frame->height),
                                     lesser(terms->most_texcoord, 0.25));
    const interval x = interval_clamped(around(place->at.x, missed), 0, frame->width - 1);
    const interval y = interval_clamped(around(place->at.y, missed), 0, frame->height - 1);
    for (int32_t j = frame_pixel(y.low); j <= frame_pixel(y.high); j++)
        for (int32_t i = frame_pixel(x.low); i <= frame_pixel(x.high); i++)
            sconce_normal_range(gpu, i, j, place->seams, surface->normals[surface->normal_count++]);
    surface->normal_error = 255 * terms->shader.sampled +
                            (frame->normals || terms->forward ? terms->normal : 0) +
                            error_of_measuring(gpu, frame_pixel(x.low), frame_pixel(y.low));
    place->has_read_normals = true;
}

/* Above 0 inside the light's quad, in pixels from its nearest side. */
static double depth_in_quad(const point corners[4], point at) {
    static const int32_t ROUND_THE_QUAD[] = {0, 1, 3, 2, 0};
    double depth = HUGE_VAL;
    for (int32_t i = 0; i < 4; i++) {
        const point a = corners[ROUND_THE_QUAD[i]], b = corners[ROUND_THE_QUAD[i + 1]];
        depth = lesser(depth, side(a, b, at) / hypot(b.x - a.x, b.y - a.y));
    }
    return depth;
}

/* Even with no errors, a formula that divides by zero has no bounds. The definition has a value. */
static void settle_by_definition(const layer_gloss *gloss, const prepared_light *light,
                                 const lit_point *place, light_intervals *factors) {
    const surface_intervals *surface = &place->surface;
    uint8_t normal[4] = {0};
    for (int32_t c = 0; surface->normal_count && c < 3; c++)
        normal[c] = (uint8_t)surface->normals[0][c].low;
    const light_surface exact = {.normal = surface->normal_count ? normal : NULL,
                                 .hidden = factors->hidden.low,
                                 .is_specular = gloss->is_specular,
                                 .shininess = shininess_at(gloss, place->at)};
    const light_factors defined = sconce_light_on(light, place->at, exact);
    for (int32_t c = 0; c < 3; c++)
        factors->product[c] = exactly(defined.product[c]);
    factors->weight = exactly(defined.weight);
}

bool sconce_shade(const pipeline *gpu, size_t index, lit_point *place, fragment *made) {
    const error_terms *terms = &gpu->terms;
    const prepared_frame *prepared = gpu->lights->prepared;
    const prepared_light *light = &prepared->lights[index];
    /* Interpolation between vertices that have each moved by e errs as if the pixel had. */
    const double drift = terms->transform * gpu->lights->magnitudes[index];
    double moved =
        M_SQRT2 * (terms->snap * greater(prepared->light_pixel.x, prepared->light_pixel.y) + drift);
    if (terms->screen_position > 0)
        moved += terms->screen_position * position_sizes(prepared, index, place->at);
    const bool corners_show = shows_whole_quads(&gpu->quirks);
    const bool may_crack = place->seams && terms->cracks;
    if ((!corners_show && !sconce_light_may_reach(light, place->at, moved, &terms->shader)) ||
        is_past_cap(&gpu->quirks.region_caps, index, place->at))
        return false;
    point corners[4];
    if (corners_show || may_crack)
        sconce_corners_of_light(prepared, index, corners);
    const double depth = corners_show ? depth_in_quad(corners, place->at) : 0;
    if (!(depth >= -moved))
        return false;

    light_surroundings surroundings = surroundings_of(prepared);
    surroundings.gloss = gloss_of_layer(prepared->frame, gpu->layer);
    /* Any factor but the round light's falloff may ask for the surface. */
    if ((light->shape || surroundings.gloss.is_specular) && gpu->quads->prepared->has_normals &&
        !place->has_read_normals)
        read_normals(gpu, place);

    const range_span one = {1,
                            &place->at,
                            &moved,
                            &place->surface,
                            &made->factors,
                            &surroundings,
                            gpu->allowed.shadow_margin,
                            drift};
    sconce_light_ranges(light, &one, &terms->shader);
    if (is_exact(terms) && shape_of(light)->falloff)
        settle_by_definition(&surroundings.gloss, light, place, &made->factors);
    made->blend = blend_of_light(light, prepared->coding.blend);
    made->alpha =
        gpu->quirks.blend == BLEND_ALPHA_TINTED ? prepared->frame->lights[index].intensity : 1;
    made->on_crack =
        may_crack && sconce_is_on_cut(corners, frame_box(prepared->frame), place->at, drift);
    made->drawn_surely =
        !made->on_crack && (corners_show ? depth > moved : made->factors.outward.high < 1);
    return true;
}
