#include "raster/trace.h"

#include "core/memory.h"
#include "raster/model.h"
#include "raster/store.h"

static void trace_diffuse(const prepared_frame *prepared, index_list quads, int32_t x, int32_t y,
                          sconce_trace *trace) {
    const sconce_frame *frame = prepared->frame;
    uint8_t pixel[4] = {byte_of(frame->background.r), byte_of(frame->background.g),
                        byte_of(frame->background.b)};
    if (frame->diffuse)
        memcpy(pixel, sconce_image_at(frame->diffuse, x, y), 3);
    for (size_t i = 0; i < quads.count; i++) {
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

/* Records an amount of light that took the buffer from `before` to `after`. */
static sconce_share add_share(const light_coding *coding, const double amount[3],
                              light_pixel before, light_pixel after, sconce_share *sum) {
    sconce_share share;
    for (int32_t c = 0; c < 3; c++) {
        share.exact[c] = amount[c] / coding->scale * unit_of(coding, c);
        share.rounded[c] = after.of[c] - before.of[c];
        sum->exact[c] += share.exact[c];
        sum->rounded[c] += share.rounded[c];
    }
    return share;
}

static light_pixel trace_light(const prepared_frame *prepared, index_list lights, int32_t x,
                               int32_t y, sconce_trace *trace) {
    const light_coding *coding = &prepared->coding;
    light_pixel pixel = sconce_ambient_pixel(prepared);
    double amount[3];
    channels_of(prepared->frame->ambient, amount);
    trace->ambient = add_share(coding, amount, (light_pixel){{0}}, pixel, &trace->sum);
    for (size_t i = 0; i < lights.count; i++) {
        const size_t index = lights.items[i];
        /* Added codes are shown whole, even where the buffer has no room for them. */
        const light_pixel before = has_codes(coding) ? (light_pixel){{0}} : pixel;
        light_pixel after = before;
        sconce_blend_light(prepared, index, x, y, &after);
        const light_factors factors = sconce_blend_light(prepared, index, x, y, &pixel);
        for (int32_t c = 0; c < 3; c++)
            amount[c] = prepared->lights[index].color[c] * factors.product[c];
        if (factors.falloff > 0)
            trace->lights[trace->light_count++] =
                (sconce_light_trace){index, factors.distance, factors.falloff,
                                     add_share(coding, amount, before, after, &trace->sum)};
    }
    return pixel;
}

static void trace_composite(const light_coding *coding, light_pixel pixel, sconce_trace *trace) {
    for (int32_t c = 0; c < 3; c++) {
        const double most = has_codes(coding)                        ? coding->largest[c]
                            : coding->format == SCONCE_FORMAT_RGB16F ? LARGEST_HALF
                                                                     : HUGE_VAL;
        trace->stored[c] = pixel.of[c];
        trace->light_saturated[c] =
            pixel.of[c] == most && greater(trace->sum.exact[c], trace->sum.rounded[c]) > most;
        const double light = pixel.of[c] / unit_of(coding, c);
        const uint8_t diffuse = trace->result[SCONCE_STAGE_DIFFUSE][c];
        trace->result[SCONCE_STAGE_LIGHT][c] = (uint8_t)composite(255, light, 1);
        trace->result[SCONCE_STAGE_FINAL][c] = (uint8_t)composite(diffuse, light, coding->scale);
        trace->output_saturated[c] = round_up_ties(diffuse * light * coding->scale) > 255;
    }
}

bool sconce_trace_pixel(const prepared_frame *prepared, int32_t x, int32_t y, sconce_trace *trace,
                        sconce_error *error) {
    const index_list quads = bin_of(&prepared->quad_bins, (size_t)y / STRIP_ROWS);
    const index_list lights = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS);
    trace->quads = sconce_allocate(quads.count, sizeof *trace->quads, error);
    trace->lights = sconce_allocate(lights.count, sizeof *trace->lights, error);
    if (!trace->quads || !trace->lights)
        return false;
    trace_diffuse(prepared, quads, x, y, trace);
    trace_composite(&prepared->coding, trace_light(prepared, lights, x, y, trace), trace);
    return true;
}
