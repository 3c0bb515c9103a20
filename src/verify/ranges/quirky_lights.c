/* This file is built for each instruction set. */
#include "verify/ranges/quirky_lights.h"

#include "light/blend.h"
#include "light/span.h"
#include "raster/canvas.h"
#include "verify/ranges/light_quad.h"

static double ambient_code(const prepared_frame *prepared, int32_t channel) {
    double ambient[3];
    channels_of(prepared->frame->ambient, ambient);
    return round_up_ties(exact_codes(&prepared->coding, channel, ambient[channel]));
}

/* Blends the light into some pixels of one row, which are no more than a span holds. */
static void draw_part(const pipeline *gpu, size_t index, pixel_box part, lit_span *span,
                      uint8_t *row) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const prepared_light *light = &prepared->lights[index];
    const footprint quad = quad_of_light(prepared, light);
    span->count = (part.right - part.left + REAL_LANES - 1) / REAL_LANES;
    FOR_SPAN(span) {
        span->x[i] = counting_reals(part.left + i * REAL_LANES) + 0.5;
        span->y[i] = real_of(part.top + 0.5);
    }
    light_shares(light, span);
    double gains[3];
    channel_bounds channels[3];
    for (int32_t c = 0; c < 3; c++) {
        gains[c] = gain_of(&prepared->coding, light, c);
        channels[c] = (channel_bounds){ambient_code(prepared, c), 255};
    }
    FOR_SPAN(span) {
        const int32_t x = part.left + i * REAL_LANES;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every light has a factor. */
        const real product[3] = {span->product[0][i], span->product[1][i], span->product[2][i]};
        const real left = left_under_light(&gpu->quirks, &prepared->frame->lights[index],
                                           in_own_space(&quad, span->x[i], span->y[i]), product);
        const real_word under = load_words(row + 4 * x, part.right - x);
        real_word pixel = under & OPAQUE;
        for (uint32_t c = 0; c < 3; c++) {
            const real sum =
                blended_by_quirk(gpu->quirks.blend, channels[c], real_of_word(under >> 8 * c & 255),
                                 left, gains[c] * product[c]);
            pixel |= rounded_up_to(sum, 255) << 8 * c;
        }
        store_words(row + 4 * x, part.right - x, pixel);
    }
}

/* The first column past the region that holds this one. */
static int32_t end_of_region(const region_caps *caps, int32_t x) {
    return caps->first_dropped
               ? (int32_t)ceil((floor((x + 0.5) / caps->size.x) + 1) * caps->size.x - 0.5)
               : INT32_MAX;
}

static void draw_strip(void *context, size_t strip, int32_t worker) {
    (void)worker;
    const quirky_drawing *job = context;
    const pipeline *gpu = job->gpu;
    const prepared_frame *prepared = gpu->lights->prepared;
    const region_caps *caps = &gpu->quirks.region_caps;
    const pixel_box rows = strip_box(prepared->light_buffer, strip);
    uint32_t cleared = OPAQUE;
    for (uint32_t c = 0; c < 3; c++)
        cleared |= (uint32_t)ambient_code(prepared, (int32_t)c) << 8 * c;
    fill_words(cleared, rows, canvas_of(job->buffer));

    light_surroundings around = surroundings_of(prepared);
    around.normals = gpu->quads->prepared->normals;
    formula_stack stack;
    lit_span span = {0};
    open_span(&span, &around, &stack);
    for (size_t i = 0; i < prepared->frame->light_count; i++) {
        const pixel_box box = box_overlap(gpu->lights->boxes[i], rows);
        for (int32_t y = box.top; y < box.bottom; y++)
            for (int32_t x = box.left, end; x < box.right; x = end) {
                end = lesser_int(end_of_region(caps, x),
                                 lesser_int(x + SPAN_LENGTH * REAL_LANES, box.right));
                if (!is_past_cap(caps, i, (point){x + 0.5, y + 0.5}))
                    draw_part(gpu, i, (pixel_box){x, y, end, y + 1}, &span,
                              sconce_image_at(job->buffer, 0, y));
            }
    }
}

const quirky_kernel THIS_ISA(sconce_quirky_kernel) = {draw_strip};
