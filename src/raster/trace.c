#include "raster/trace.h"

#include "core/memory.h"
#include "light/factors/table.h"
#include "prepare/occluders.h"
#include "raster/model.h"
#include "raster/store.h"

static void trace_diffuse(const prepared_frame *prepared, index_list quads, int32_t x, int32_t y,
                          sconce_trace *trace) {
    const sconce_frame *frame = prepared->frame;
    uint8_t pixel[4] = {byte_of(frame->background.r), byte_of(frame->background.g),
                        byte_of(frame->background.b)};
    if (frame->diffuse)
        memcpy(pixel, sconce_image_at(frame->diffuse, x, y), 3);
    for (size_t i = 0; !frame->diffuse && i < quads.count; i++) {
        const size_t index = quads.items[i];
        const prepared_quad *quad = &prepared->quads[index];
        const sconce_rect source = frame->quads[index].source;
        const uint8_t *texel = texel_at(quad, x, y);
        if (!texel)
            continue;
        blend_texel(texel, quad->tint, pixel);
        trace->quads[trace->quad_count++] =
            (sconce_quad_trace){index,
                                source.x + (int32_t)texel_coordinate(quad, &quad->u, x, y),
                                source.y + (int32_t)texel_coordinate(quad, &quad->v, x, y),
                                {texel[0], texel[1], texel[2], texel[3]},
                                {pixel[0], pixel[1], pixel[2]}};
    }
    memcpy(trace->result[SCONCE_STAGE_DIFFUSE], pixel, 3);
}

static void add_to_sum(const sconce_share *share, sconce_share *sum) {
    for (int32_t c = 0; c < 3; c++) {
        sum->exact[c] += share->exact[c];
        sum->rounded[c] += share->rounded[c];
    }
}

static void trace_ambient(const prepared_frame *prepared, light_pixel pixel, sconce_trace *trace) {
    double ambient[3];
    channels_of(prepared->frame->ambient, ambient);
    for (int32_t c = 0; c < 3; c++) {
        trace->ambient.exact[c] =
            ambient[c] / prepared->coding.scale * unit_of(&prepared->coding, c);
        trace->ambient.rounded[c] = pixel.of[c];
    }
    add_to_sum(&trace->ambient, &trace->sum);
}

/* The share of a light that took the buffer from `before` to `after`. For one that subtracts or
 * mixes, the exact figure is the change that it would make with no rounding and no limit. */
static sconce_share share_of(const light_coding *coding, const prepared_light *light,
                             const light_factors *factors, light_pixel before, light_pixel after) {
    const sconce_blend blend = blend_of_light(light, coding->blend);
    sconce_share share;
    for (int32_t c = 0; c < 3; c++) {
        const double own =
            light->color[c] * factors->product[c] / coding->scale * unit_of(coding, c);
        share.exact[c] = blend == SCONCE_BLEND_SUBTRACT ? 0 - own
                         : blend == SCONCE_BLEND_MIX    ? own - factors->weight * before.of[c]
                                                        : own;
        share.rounded[c] = after.of[c] - before.of[c];
    }
    return share;
}

/* `listed` has room for every factor. */
static sconce_light_trace trace_factors(const prepared_frame *prepared, size_t index, point at,
                                        sconce_factor_trace *listed) {
    const prepared_light *light = &prepared->lights[index];
    uint8_t normal[4];
    double each[FACTOR_COUNT][3];
    const light_factors found =
        sconce_light_by_factors(light, at, sconce_surface_at(prepared, index, at, normal), each);
    for (factor_id id = 0; id < FACTOR_COUNT; id++) {
        const light_factor *factor = FACTORS[id];
        listed[id] = (sconce_factor_trace){
            factor->name,       factor->label,
            factor->key,        features_on(light, prepared->gloss.is_specular) >> id & 1,
            factor->is_colored, {each[id][0], each[id][1], each[id][2]}};
    }
    const point target = shadow_target(&prepared->eye, at);
    return (sconce_light_trace){
        .index = index,
        .distance = found.distance,
        .falloff = found.falloff,
        .cone = each[FACTOR_CONE][0],
        .n_dot_l = each[FACTOR_N_DOT_L][0],
        .picture = {found.picture[0], found.picture[1], found.picture[2]},
        .unshadowed = each[FACTOR_SHADOW][0],
        .hidden = found.hidden,
        .occluder = found.hidden > 0
                        ? sconce_hiding_occluder(prepared->frame, light->shape->source, target)
                        : -1,
        .factors = listed,
        .factor_count = FACTOR_COUNT,
        .blend = blend_of_light(light, prepared->coding.blend),
        .has_weight = has_weight(light),
        .weight = found.weight};
}

/* The most that a channel of the buffer holds. */
static double limit_of(const light_coding *coding, int32_t channel) {
    return has_codes(coding)                        ? coding->largest[channel]
           : coding->format == SCONCE_FORMAT_RGB16F ? LARGEST_HALF
                                                    : HUGE_VAL;
}

static bool plays_a_part(const light_factors *factors, const sconce_share *share) {
    const double *picture = factors->picture;
    return factors->falloff * (picture[0] + picture[1] + picture[2]) != 0 || factors->weight > 0 ||
           share->rounded[0] != 0 || share->rounded[1] != 0 || share->rounded[2] != 0;
}

/* Among lights that take some away, the limit may cut the sum before the last of them. */
static void note_early_saturation(const light_coding *coding, const sconce_light_trace *light,
                                  light_pixel before, sconce_trace *trace) {
    for (int32_t c = 0; c < 3; c++)
        trace->light_saturated[c] |=
            (light->blend == SCONCE_BLEND_ADD || light->blend == SCONCE_BLEND_MIX) &&
            before.of[c] + light->share.exact[c] > limit_of(coding, c);
}

static light_pixel trace_light(const prepared_frame *prepared, index_list lights, int32_t x,
                               int32_t y, sconce_trace *trace) {
    const light_coding *coding = &prepared->coding;
    sconce_factor_trace *const factor_lists = (void *)(trace->lights + lights.count);
    light_pixel pixel = sconce_ambient_pixel(prepared);
    trace_ambient(prepared, pixel, trace);
    for (size_t i = 0; i < lights.count; i++) {
        const size_t index = lights.items[i];
        if (!box_holds_pixel(prepared->light_boxes[index], x, y))
            continue;
        /* Codes that are only added are shown whole, even where the buffer has no room for them. */
        const light_pixel before =
            has_codes(coding) && all_lights_add(prepared) ? (light_pixel){{0}} : pixel;
        light_pixel after = before;
        sconce_blend_light(prepared, index, x, y, &after);
        const light_factors factors = sconce_blend_light(prepared, index, x, y, &pixel);
        const sconce_share share =
            share_of(coding, &prepared->lights[index], &factors, before, after);
        if (!plays_a_part(&factors, &share))
            continue;
        sconce_factor_trace *listed = factor_lists + FACTOR_COUNT * trace->light_count;
        sconce_light_trace *own = &trace->lights[trace->light_count++];
        *own = trace_factors(prepared, index, light_point(prepared, x, y), listed);
        own->share = share;
        add_to_sum(&share, &trace->sum);
        if (!all_lights_add(prepared))
            note_early_saturation(coding, own, before, trace);
    }
    return pixel;
}

static void trace_stored(const light_coding *coding, light_pixel pixel, light_pixel read,
                         sconce_trace *trace) {
    for (int32_t c = 0; c < 3; c++) {
        const double most = limit_of(coding, c), stored = settled_sample(pixel.of[c]);
        trace->stored[c] = stored;
        trace->light_saturated[c] |=
            stored == most && greater(trace->sum.exact[c], trace->sum.rounded[c]) > most;
        trace->filtered[c] = read.of[c];
        trace->result[SCONCE_STAGE_LIGHT][c] =
            (uint8_t)composite(255, stored / unit_of(coding, c), 1);
    }
}

static void trace_normal(const prepared_frame *prepared, point at, sconce_trace *trace) {
    uint8_t normal[4];
    sconce_normal_at(prepared, frame_pixel(at.x), frame_pixel(at.y), normal);
    memcpy(trace->normal, normal, sizeof trace->normal);
    trace->has_normal = true;
}

bool sconce_trace_layer(const prepared_frame *prepared, int32_t x, int32_t y, sconce_trace *trace,
                        sconce_error *error) {
    const index_list quads = bin_of(&prepared->quad_bins, (size_t)y / STRIP_ROWS);
    const int32_t light_x = trace->light_x = frame_pixel((x + 0.5) / prepared->light_pixel.x);
    const int32_t light_y = trace->light_y = frame_pixel((y + 0.5) / prepared->light_pixel.y);
    const index_list lights = bin_of(&prepared->light_bins, (size_t)light_y / STRIP_ROWS);
    trace->quads = sconce_allocate(quads.count, sizeof *trace->quads, error);
    /* The lights' lists of factors follow the lights, and are freed with them. */
    trace->lights = sconce_allocate(
        lights.count, sizeof *trace->lights + FACTOR_COUNT * sizeof(sconce_factor_trace), error);
    if (!trace->quads || !trace->lights)
        return false;
    trace_diffuse(prepared, quads, x, y, trace);
    if (prepared->has_normals)
        trace_normal(prepared, light_point(prepared, light_x, light_y), trace);
    trace_stored(&prepared->coding, trace_light(prepared, lights, light_x, light_y, trace),
                 sconce_filtered_light(prepared, x, y), trace);
    return true;
}
