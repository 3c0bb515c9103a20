/* The plain model as a table of kernels. It is here to be read and trusted. */
#include "raster/composite.h"
#include "raster/kernels.h"

static void draw_normals(const prepared_quad *quad, pixel_box clip, canvas normals) {
    for (int32_t y = clip.top; y < clip.bottom; y++)
        for (int32_t x = clip.left; x < clip.right; x++)
            sconce_blend_normal(quad, x, y, row_of(normals, y) + 4 * x);
}

static void draw_quad(const prepared_quad *quad, pixel_box clip, canvas diffuse) {
    for (int32_t y = clip.top; y < clip.bottom; y++)
        for (int32_t x = clip.left; x < clip.right; x++) {
            const uint8_t *texel = texel_at(quad, x, y);
            if (texel)
                blend_texel(texel, quad->tint, row_of(diffuse, y) + 4 * x);
        }
}

static void draw_light(const light_job *job, size_t index, pixel_box box) {
    const prepared_frame *prepared = job->plan->buffer.prepared;
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = box.left; x < box.right; x++) {
            light_pixel pixel;
            for (int32_t c = 0; c < 3; c++)
                pixel.of[c] = light_sample(&prepared->coding, job->light, x, y, c);
            const light_factors factors = sconce_blend_light(prepared, index, x, y, &pixel);
            store_light(&prepared->coding, job->light, x, y, pixel);
            if (job->cover.bytes)
                add_to_cover(job->cover, x, y, factors.weight);
        }
}

static void draw_lights(const light_job *job, light_workspace *workspace) {
    (void)workspace;
    const prepared_frame *prepared = job->plan->buffer.prepared;
    fill_with_ambient_light(job);
    clear_cover(job);
    const index_list lights = bin_of(&prepared->light_bins, strip_of(job->rows));
    for (size_t i = 0; i < lights.count; i++)
        for (size_t part = 0; part < job->part_count; part++)
            draw_light(job, lights.items[i],
                       box_overlap(prepared->light_boxes[lights.items[i]], part_of(job, part)));
    if (!has_codes(&prepared->coding))
        settle_light(job);
}

static void multiply(const composite_job *job) {
    for (int32_t y = job->box.top; y < job->box.bottom; y++)
        for (int32_t x = job->box.left; x < job->box.right; x++) {
            const uint8_t *diffuse = row_of(job->diffuse, y) + 4 * x;
            uint8_t *final = row_of(job->final, y) + 4 * x;
            double light[3];
            if (job->filtered_for)
                look_light_up(job->filtered_for, job->light, x, y, light);
            else
                for (int32_t c = 0; c < 3; c++)
                    light[c] = stored_light(job->coding, job->light, x, y, c);
            for (int32_t c = 0; c < 3; c++)
                final[c] = (uint8_t)rounded_up_to(
                    unrounded_output(diffuse[c], light[c], job->scale, job->curve), 255);
            final[3] = 255;
        }
}

const kernels sconce_kernels_scalar = {draw_quad, draw_normals, draw_lights, multiply, {0}};
