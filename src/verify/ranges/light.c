/* The light pass on intervals: where each light is drawn, and how the buffer stores it. */
#include "raster/model.h"
#include "raster/store.h"
#include "verify/ranges/pipeline.h"

void sconce_send_colors(const prepared_frame *prepared, color_coding colors) {
    const double step = prepared->coding.scale / 255;
    for (size_t i = 0; i < prepared->frame->light_count; i++) {
        const sconce_light *given = &prepared->frame->lights[i];
        double *color = prepared->lights[i].color;
        channels_of(given->color, color);
        for (int32_t c = 0; c < 3; c++) {
            color[c] *= given->intensity;
            if (colors != COLOR_FLOAT)
                color[c] =
                    step * floor(color[c] / step + (colors == COLOR_BYTE_CUT ? 0x1p-16 : 0.5));
        }
    }
}

/* What one light does at one pixel. */
typedef struct fragment {
    light_intervals factors;
    bool drawn_surely;
    bool on_crack; /* it may be left out, or drawn twice */
} fragment;

static interval quirky_falloff(const pipeline *gpu, double p, interval unlimited) {
    const shader_errors *errors = &gpu->terms.shader;
    const interval d = interval_clamped(unlimited, 0, 1);
    switch (gpu->quirks.curve) {
    case CURVE_INVERTED:
        return sconce_power_over(d, p, errors);
    case CURVE_COMPLEMENT:
        return interval_clamped(one_minus(sconce_power_over(d, p, errors)), 0, 1);
    case CURVE_SQUARED:
        return sconce_power_over(one_minus(interval_times(d, d)), p, errors);
    case CURVE_MIRRORED:
        return sconce_power_over(interval_max(one_minus(d), interval_plus(unlimited, exactly(-1))),
                                 p, errors);
    default: {
        const interval f = sconce_power_over(one_minus(d), p, errors);
        return gpu->quirks.curve != CURVE_FLOODED
                   ? f
                   : (interval){unlimited.low > 1 ? 0x1p40 : f.low,
                                unlimited.high > 1 ? 0x1p40 : f.high};
    }
    }
}

/* For a pipeline in which the quad's corners show. */
static bool shade_whole_quad(const pipeline *gpu, const prepared_light *light, point at,
                             double moved, fragment *made) {
    const point corner = turned(reversed(gpu->lights->prepared->eye.to_screen),
                                (point){at.x - light->centre.x, at.y - light->centre.y});
    const double side = greater(fabs(corner.x), fabs(corner.y));
    if (!sconce_light_around(light, at, moved, &gpu->terms.shader, &made->factors))
        made->factors = (light_intervals){
            .distance = sconce_distance_around(light, at, moved, &gpu->terms.shader)};
    made->drawn_surely = side < light->radius - moved;
    return side <= light->radius + moved;
}

static bool is_on_crack(const pipeline *gpu, size_t index, point at) {
    const prepared_frame *prepared = gpu->lights->prepared;
    point corners[4];
    sconce_corners_of_light(prepared, index, corners);
    return sconce_is_on_cut(corners, frame_box(prepared->frame), at,
                            gpu->terms.transform * gpu->lights->magnitudes[index]);
}

/* False if the light cannot be drawn there. Interpolation between vertices that have each moved by
 * e errs as if the pixel had moved by e. */
static bool shade(const pipeline *gpu, size_t index, point at, bool seams, fragment *made) {
    const error_terms *terms = &gpu->terms;
    const prepared_light *light = &gpu->lights->prepared->lights[index];
    const double moved =
        M_SQRT2 * (terms->snap + terms->transform * gpu->lights->magnitudes[index]);
    if (gpu->quirks.blend == BLEND_REPLACE || gpu->quirks.curve >= CURVE_INVERTED) {
        if (!shade_whole_quad(gpu, light, at, moved, made))
            return false;
    } else {
        if (!sconce_light_around(light, at, moved, &terms->shader, &made->factors))
            return false;
        made->drawn_surely = made->factors.distance.high < 1;
    }
    for (int32_t c = 0; gpu->quirks.curve && c < 3; c++)
        made->factors.product[c] =
            with_error(quirky_falloff(gpu, light->attenuation, made->factors.distance),
                       3 * terms->shader.unit, 0);
    made->on_crack = seams && terms->cracks && is_on_crack(gpu, index, at);
    made->drawn_surely &= !made->on_crack;
    return true;
}

/* One channel of the buffer. */
typedef struct channel {
    const pipeline *gpu;
    double unit, most, reach;
    interval sum;
} channel;

static interval stored(const channel *buffer, interval value) {
    const light_coding *coding = coding_of(buffer->gpu);
    if (has_codes(coding))
        return codes_near(value, buffer->reach, buffer->most);
    if (coding->format == SCONCE_FORMAT_IDEAL)
        return value;
    const double below = half_spacing(value.low), above = half_spacing(value.high);
    const interval neighbours = {floor(value.low / below) * below,
                                 ceil(value.high / above) * above};
    return interval_clamped(neighbours, 0, LARGEST_HALF);
}

static void set_sum(channel *buffer, interval value) {
    const rounding_rule rule = buffer->gpu->terms.rounding;
    buffer->sum = rule == ROUND_EACH   ? stored(buffer, value)
                  : rule == ROUND_ONCE ? value
                                       : hull(value, stored(buffer, value));
}

static channel cleared_channel(const pipeline *gpu, int32_t c, double ambient) {
    const light_coding *coding = coding_of(gpu);
    channel buffer = {.gpu = gpu,
                      .unit = unit_of(coding, c),
                      .most = has_codes(coding) ? coding->largest[c] : HUGE_VAL,
                      .reach = store_reach(gpu)};
    const interval clear = exactly(lesser(ambient / coding->scale * buffer.unit, buffer.most));
    if (buffer.most < 255)
        buffer.reach = greater(buffer.reach, 0.5 + gpu->terms.low_bit_store);
    buffer.sum = stored(&buffer, clear);
    if (gpu->terms.rounding != ROUND_EACH)
        buffer.sum = is_exact(&gpu->terms) ? clear : hull(clear, buffer.sum);
    return buffer;
}

static void blend_share(channel *buffer, interval share, const fragment *shape) {
    const pipeline_quirks *quirks = &buffer->gpu->quirks;
    const interval before = buffer->sum, d = shape->factors.distance;
    set_sum(buffer, quirks->blend == BLEND_AS_GIVEN  ? interval_plus(before, share)
                    : quirks->blend == BLEND_MAXIMUM ? interval_max(before, share)
                                                     : share);
    if (quirks->curve == CURVE_WIPED && d.high > 1)
        buffer->sum = (interval){0, d.low > 1 ? 0 : buffer->sum.high};
    if (!shape->drawn_surely)
        buffer->sum = hull(buffer->sum, before);
}

static void draw_light(const pipeline *gpu, size_t index, const fragment *shape, int32_t x,
                       int32_t y, channel buffer[3]) {
    const light_coding *coding = coding_of(gpu);
    const prepared_light *light = &gpu->lights->prepared->lights[index];
    for (int32_t c = 0; c < 3; c++) {
        interval share =
            interval_scaled(shape->factors.product[c], gain_of(coding, light, c) * buffer[c].unit);
        share.low *= 1 - gpu->terms.pack;
        if (coding->dither) {
            const interval offset = exactly(dither_offset(dither_phase(index), x, y));
            share = stored(&buffer[c],
                           interval_plus(with_error(share, 2 * gpu->terms.shader.unit, 0), offset));
        }
        for (int32_t times = 0; times <= shape->on_crack; times++)
            blend_share(&buffer[c], share, shape);
    }
}

/* To round once is to draw into an ideal buffer, and to store that. */
static void draw_plainly(const pipeline *gpu, int32_t x, int32_t y, channel buffer[3]) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const bool once = gpu->terms.rounding == ROUND_ONCE && !prepared->coding.dither;
    prepared_frame ideal;
    if (once) {
        ideal = *prepared;
        ideal.coding.format = SCONCE_FORMAT_IDEAL;
        memset(ideal.coding.largest, 0, sizeof ideal.coding.largest);
        prepared = &ideal;
    }
    light_pixel pixel = sconce_ambient_pixel(prepared);
    const index_list lights = covering(gpu->lights, light_point(prepared, x, y));
    for (size_t i = 0; i < lights.count; i++)
        if (box_area(box_overlap(prepared->light_boxes[lights.items[i]],
                                 (pixel_box){x, y, x + 1, y + 1})))
            sconce_blend_light(prepared, lights.items[i], x, y, &pixel);
    for (int32_t c = 0; c < 3; c++)
        buffer[c].sum = exactly(pixel.of[c] * (once ? buffer[c].unit : 1));
}

static void draw_lights(const pipeline *gpu, int32_t x, int32_t y, bool seams, channel buffer[3]) {
    const point at = light_point(gpu->lights->prepared, x, y);
    const index_list lights = covering(gpu->lights, at);
    for (size_t i = 0; i < lights.count; i++) {
        fragment shape;
        if (shade(gpu, lights.items[i], at, seams, &shape))
            draw_light(gpu, lights.items[i], &shape, x, y, buffer);
    }
}

void sconce_light_range(const pipeline *gpu, int32_t x, int32_t y, bool seams, interval light[3]) {
    const prepared_frame *prepared = gpu->lights->prepared;
    double ambient[3];
    channel buffer[3];
    channels_of(prepared->frame->ambient, ambient);
    for (int32_t c = 0; c < 3; c++)
        buffer[c] = cleared_channel(gpu, c, ambient[c]);
    if (is_exact(&gpu->terms) && !gpu->quirks.curve && !gpu->quirks.blend)
        draw_plainly(gpu, x, y, buffer);
    else
        draw_lights(gpu, x, y, seams, buffer);
    const bool unknown = is_from_beyond(gpu, light_point(prepared, x, y), gpu->quirks.light_border);
    for (int32_t c = 0; c < 3; c++)
        light[c] = unknown ? (interval){0, lesser(buffer[c].most, LARGEST_HALF)}
                   : gpu->terms.rounding == ROUND_EACH ? buffer[c].sum
                                                       : stored(&buffer[c], buffer[c].sum);
}
