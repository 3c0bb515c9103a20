/* What a shader may read of the normal buffer at a point of the screen. */
#ifndef SCONCE_VERIFY_RANGES_SURFACE_H
#define SCONCE_VERIFY_RANGES_SURFACE_H

#include "compose/layers.h"
#include "verify/ranges/pipeline.h"

/* An engine with no normal buffer shows its normals only by lighting its art from each side, in
 * bytes. An exporter keeps a pixel if the art times its normal is within 2 codes of each of those
 * pictures, which are themselves within 0.7. So each part of the normal, from -1 to 1, is known to
 * within this many codes over the art's brightest channel. */
static const double MEASURED_NORMAL_CODES = 2.7;

/* In the normal buffer's codes. Only a frame with calibration pictures was measured in an engine.
 */
static inline double error_of_measuring(const pipeline *gpu, int32_t x, int32_t y) {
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

/* A smaller light buffer takes its light on the borders between the normal buffer's pixels. A lane
 * that may read fewer of those than another repeats one. */
static inline void read_normals(const pipeline *gpu, real_point at, bool seams,
                                surface_intervals *surface) {
    const error_terms *terms = &gpu->terms;
    const sconce_frame *frame = gpu->quads->prepared->frame;
    const real missed = real_of(terms->shader.texel +
                                lesser(terms->texcoord * greater_int(frame->width, frame->height),
                                       lesser(terms->most_texcoord, 0.25)));
    const interval x = interval_clamped(around(at.x, missed), 0, frame->width - 1);
    const interval y = interval_clamped(around(at.y, missed), 0, frame->height - 1);
    const real columns[] = {whole_part(x.low + TIE_MARGIN), whole_part(x.high + TIE_MARGIN)};
    const real rows[] = {whole_part(y.low + TIE_MARGIN), whole_part(y.high + TIE_MARGIN)};
    for (int32_t j = 0; j <= any_lane(is_less(rows[0], rows[1])); j++)
        for (int32_t i = 0; i <= any_lane(is_less(columns[0], columns[1])); i++) {
            FOR_LANES(lane) {
                plain_interval normal[3];
                sconce_normal_range(gpu, whole_in_lane(columns[i], lane),
                                    whole_in_lane(rows[j], lane), seams, normal);
                set_interval_lanes(surface->normals[surface->normal_count], lane, normal, 3);
            }
            surface->normal_count++;
        }
    const double of_reading =
        255 * terms->shader.sampled + (frame->normals || terms->forward ? terms->normal : 0);
    FOR_LANES(lane) {
        set_lane(&surface->normal_error, lane,
                 of_reading + error_of_measuring(gpu, whole_in_lane(columns[0], lane),
                                                 whole_in_lane(rows[0], lane)));
    }
}

#endif
