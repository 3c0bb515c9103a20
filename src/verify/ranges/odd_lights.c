#include "verify/ranges/odd_lights.h"

#include "raster/canvas.h"
#include "raster/model.h"
#include "verify/ranges/quick_math.h"

/* Within these, binary32 does not overflow, and its error in d is less than a vertex may move. */
static const double LEAST_RADIUS = 0x1p-20, MOST_RADIUS = 2048, MOST_GAIN = 0x1p20;

static bool is_ordinary(const prepared_light *light, const light_coding *coding) {
    return !light->shape && (light->radius == 0 || light->radius >= LEAST_RADIUS) &&
           light->radius <= MOST_RADIUS &&
           light->color[0] + light->color[1] + light->color[2] <= MOST_GAIN * coding->scale;
}

bool sconce_can_draw_odd_lights(const pipeline *gpu) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const light_coding *coding = &prepared->coding;
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        if (!is_ordinary(&prepared->lights[i], coding))
            return false;
    return coding->format == SCONCE_FORMAT_RGB8 && coding->blend == SCONCE_BLEND_ADD &&
           !coding->dither && !has_smaller_light_buffer(prepared) &&
           gpu->terms.store >= sconce_terms_of(SCONCE_PROFILE_LOOSE_STORE)->store;
}

/* Up to RUN_LENGTH pixels of one row. In one loop, each step would wait for the last. */
static void draw_row(const pipeline *gpu, size_t index, uint8_t *restrict row, pixel_box part) {
    const prepared_frame *prepared = gpu->lights->prepared;
    const prepared_light *light = &prepared->lights[index];
    const odd_blend odd = odd_blend_of(&gpu->quirks, &prepared->frame->lights[index]);
    const turn back = reversed(prepared->eye.to_screen);
    const point from =
        turned(back, difference((point){part.left + 0.5, part.top + 0.5}, light->centre));
    const float u_first = (float)(from.x / light->radius),
                u_step = (float)(back.cosine / light->radius);
    const float v_first = (float)(from.y / light->radius),
                v_step = (float)(back.sine / light->radius);
    const float attenuation = (float)light->attenuation;
    const int32_t count = part.right - part.left;
    float bases[RUN_LENGTH], falloffs[RUN_LENGTH] = {0}, losses[RUN_LENGTH] = {0}, gains[3];
    for (int32_t i = 0; i < in_whole_vectors(count); i++) {
        const float u = u_first + u_step * (float)i, v = v_first + v_step * (float)i;
        bases[i] = 1 - sqrtf(u * u + v * v);
        losses[i] = zero_unless((fabsf(u) < 1) & (fabsf(v) < 1), 1 - odd.in_corners);
    }
    for (int32_t i = 0; i < in_whole_vectors(count); i++)
        falloffs[i] = attenuation * quick_log2(fabsf(bases[i]));
    for (int32_t i = 0; i < in_whole_vectors(count); i++) {
        falloffs[i] = zero_unless(bases[i] > 0, quick_exp2(falloffs[i]));
        losses[i] = zero_unless(bases[i] > 0, 1 - odd.in_disc + odd.by_alpha * falloffs[i]) +
                    zero_unless(bases[i] <= 0, losses[i]);
    }
    for (int32_t c = 0; c < 3; c++)
        gains[c] = odd.sign * (float)(255 * gain_of(&prepared->coding, light, c));
    for (int32_t i = 0; i < count; i++) {
        const uint32_t under = load_word(row, part.left + i);
        uint32_t pixel = OPAQUE;
        for (int32_t c = 0; c < 3; c++) {
            const float sum = (float)(int32_t)(under >> 8 * c & 255) * (1 - at_most(losses[i], 1)) +
                              gains[c] * falloffs[i];
            pixel |= (uint32_t)(int32_t)(at_most(zero_unless(sum > 0, sum), 255) + 0.5F) << 8 * c;
        }
        store_word(row, part.left + i, pixel);
    }
}

BUILT_FOR("avx2,fma")
static void draw_row_by_8(const pipeline *gpu, size_t index, uint8_t *row, pixel_box part) {
    draw_row(gpu, index, row, part);
}

/* The first column past the region that holds this one. */
static int32_t end_of_region(const region_caps *caps, int32_t x) {
    return caps->first_dropped
               ? (int32_t)ceil((floor((x + 0.5) / caps->size.x) + 1) * caps->size.x - 0.5)
               : INT32_MAX;
}

typedef struct odd_drawing {
    const pipeline *gpu;
    const sconce_image *buffer;
} odd_drawing;

static void draw_strip(void *context, size_t strip, int32_t worker) {
    (void)worker;
    const odd_drawing *job = context;
    const prepared_frame *prepared = job->gpu->lights->prepared;
    const region_caps *caps = &job->gpu->quirks.region_caps;
    const pixel_box rows = strip_box(prepared->light_buffer, strip);
    const light_pixel ambient = sconce_ambient_pixel(prepared);
    fill_words((uint32_t)(ambient.of[0] + 0x100 * ambient.of[1] + 0x10000 * ambient.of[2]), rows,
               canvas_of(job->buffer));
    const bool is_wide = sconce_isa_available(SCONCE_ISA_AVX2);
    for (size_t i = 0; i < prepared->frame->light_count; i++) {
        const pixel_box box = box_overlap(job->gpu->lights->boxes[i], rows);
        for (int32_t y = box.top; y < box.bottom; y++)
            for (int32_t x = box.left, end; x < box.right; x = end) {
                end = lesser_int(end_of_region(caps, x), lesser_int(x + RUN_LENGTH, box.right));
                if (!is_past_cap(caps, i, (point){x + 0.5, y + 0.5}))
                    (is_wide ? draw_row_by_8 : draw_row)(job->gpu, i,
                                                         sconce_image_at(job->buffer, 0, y),
                                                         (pixel_box){x, y, end, y + 1});
            }
    }
}

void sconce_draw_odd_lights(const pipeline *gpu, watched_search *watch,
                            const sconce_image *buffer) {
    odd_drawing job = {gpu, buffer};
    sconce_search_step(watch,
                       (watched_loop){"rendering", strip_count(buffer->height), draw_strip, &job});
}
