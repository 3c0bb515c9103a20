#include "raster/model.h"

#include "raster/kernels.h"
#include "raster/store.h"

static double blended(const light_coding *coding, int32_t channel, double stored, double share,
                      double offset) {
    return has_codes(coding)
               ? blended_code(coding->largest[channel], truncated(stored), share, offset)
               : blended_value(coding, stored, share);
}

light_pixel sconce_ambient_pixel(const prepared_frame *prepared) {
    light_pixel pixel;
    channels_of(prepared->frame->ambient, pixel.of);
    for (int32_t c = 0; c < 3; c++)
        pixel.of[c] = blended(&prepared->coding, c, 0, pixel.of[c] / prepared->coding.scale, 0);
    return pixel;
}

light_factors sconce_blend_light(const prepared_frame *prepared, size_t index, int32_t x, int32_t y,
                                 light_pixel *pixel) {
    const light_coding *coding = &prepared->coding;
    const prepared_light *light = &prepared->lights[index];
    const light_factors factors = sconce_light_at(light, light_point(prepared, x, y));
    const double offset = coding->dither ? dither_offset(dither_phase(index), x, y) : 0;
    for (int32_t c = 0; c < 3; c++)
        pixel->of[c] = blended(coding, c, pixel->of[c],
                               gain_of(coding, light, c) * factors.product[c], offset);
    return factors;
}

static void draw_quad(const prepared_quad *quad, pixel_box clip, canvas diffuse) {
    for (int32_t y = clip.top; y < clip.bottom; y++)
        for (int32_t x = clip.left; x < clip.right; x++) {
            const uint8_t *texel = texel_at(quad, x, y);
            if (texel)
                blend_texel(texel, quad->tint, row_of(diffuse, y) + 4 * x);
        }
}

static void draw_lights(const light_plan *plan, pixel_box rows, light_workspace *workspace,
                        canvas buffer) {
    (void)workspace;
    const prepared_frame *prepared = plan->prepared;
    const light_coding *coding = &prepared->coding;
    clear_light(coding, plan->ambient, rows, buffer);
    const index_list lights = bin_of(&prepared->light_bins, strip_of(rows));
    for (size_t i = 0; i < lights.count; i++) {
        const pixel_box box = box_overlap(prepared->light_boxes[lights.items[i]], rows);
        for (int32_t y = box.top; y < box.bottom; y++)
            for (int32_t x = box.left; x < box.right; x++) {
                light_pixel pixel = load_light(coding, buffer, x, y);
                sconce_blend_light(prepared, lights.items[i], x, y, &pixel);
                store_light(coding, buffer, x, y, pixel);
            }
    }
}

static void multiply(const product *job) {
    for (int32_t y = job->box.top; y < job->box.bottom; y++)
        for (int32_t x = 0; x < job->box.right; x++) {
            const uint8_t *diffuse = row_of(job->diffuse, y) + 4 * x;
            uint8_t *final = row_of(job->final, y) + 4 * x;
            for (int32_t c = 0; c < 3; c++)
                final[c] = (uint8_t)composite(
                    diffuse[c], stored_light(job->coding, job->light, x, y, c), job->scale);
            final[3] = 255;
        }
}

const kernels sconce_kernels_scalar = {draw_quad, draw_lights, multiply, 0};
