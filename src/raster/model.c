#include "raster/model.h"

#include "raster/composite.h"
#include "raster/kernels.h"
#include "raster/normals.h"

static void blend_normal(const prepared_quad *quad, int32_t x, int32_t y, uint8_t pixel[4]) {
    const uint8_t *texel = texel_at(quad, x, y);
    if (!texel)
        return;
    uint32_t normal = FLAT_NORMAL;
    if (quad->normals) {
        const map_axes axes = map_axes_of(quad);
        const size_t row = (size_t)texel_coordinate(quad, &quad->v, x, y);
        normal = turned_normal(&axes, load_word(quad->normals + row * quad->normal_stride,
                                                (int32_t)texel_coordinate(quad, &quad->u, x, y)));
    }
    uint8_t drawn[4];
    store_word(drawn, 0, normal | (uint32_t)texel[3] << 24);
    blend_texel(drawn, (const uint8_t[]){255, 255, 255, quad->tint[3]}, pixel);
}

void sconce_normal_at(const prepared_frame *prepared, int32_t x, int32_t y, uint8_t normal[4]) {
    if (prepared->normals.pixels) {
        memcpy(normal, sconce_image_at(&prepared->normals, x, y), 4);
        return;
    }
    store_word(normal, 0, FLAT_NORMAL | OPAQUE);
    const index_list quads = bin_of(&prepared->quad_bins, (size_t)y / STRIP_ROWS);
    for (size_t i = 0; i < quads.count; i++)
        if (box_holds_pixel(prepared->quad_boxes[quads.items[i]], x, y))
            blend_normal(&prepared->quads[quads.items[i]], x, y, normal);
}

light_factors sconce_light_in_frame(const prepared_frame *prepared, size_t index, point at) {
    const light_shape *shape = shape_of(&prepared->lights[index]);
    light_surface surface = {NULL, 0};
    uint8_t normal[4];
    if (shape->height > 0 && prepared->has_normals) {
        const sconce_frame *frame = prepared->frame;
        sconce_normal_at(prepared, frame_pixel(clamp(at.x, 0, frame->width - 1)),
                         frame_pixel(clamp(at.y, 0, frame->height - 1)), normal);
        surface.normal = normal;
    }
    if (shape->shadow > 0)
        surface.hidden =
            sconce_hidden_share(&prepared->edges, shape->source, shadow_target(&prepared->eye, at));
    return sconce_light_on(&prepared->lights[index], at, surface);
}

light_pixel sconce_ambient_pixel(const prepared_frame *prepared) {
    light_coding adding = prepared->coding;
    adding.blend = SCONCE_BLEND_ADD;
    light_pixel pixel;
    channels_of(prepared->frame->ambient, pixel.of);
    for (int32_t c = 0; c < 3; c++)
        pixel.of[c] = blended_sample(&adding, c, 0, pixel.of[c] / adding.scale, 0);
    return pixel;
}

light_factors sconce_blend_light(const prepared_frame *prepared, size_t index, int32_t x, int32_t y,
                                 light_pixel *pixel) {
    const light_coding *coding = &prepared->coding;
    const light_factors factors =
        sconce_light_in_frame(prepared, index, light_point(prepared, x, y));
    const double offset = coding->dither ? dither_offset(dither_phase(index), x, y) : 0;
    for (int32_t c = 0; c < 3; c++)
        pixel->of[c] = blended_sample(
            coding, c, pixel->of[c],
            gain_of(coding, &prepared->lights[index], c) * factors.product[c], offset);
    return factors;
}

light_pixel sconce_light_pixel(const prepared_frame *prepared, int32_t x, int32_t y) {
    light_pixel pixel = sconce_ambient_pixel(prepared);
    const index_list lights = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS);
    for (size_t i = 0; i < lights.count; i++)
        if (box_holds_pixel(prepared->light_boxes[lights.items[i]], x, y))
            sconce_blend_light(prepared, lights.items[i], x, y, &pixel);
    return pixel;
}

light_pixel sconce_filtered_light(const prepared_frame *prepared, int32_t x, int32_t y) {
    if (!has_smaller_light_buffer(prepared))
        return sconce_light_pixel(prepared, x, y);
    const taps across = light_columns(prepared, x), down = light_rows(prepared, y);
    double corners[3][4];
    light_pixel pixel;
    for (int32_t corner = 0; corner < 4; corner++) {
        pixel = sconce_light_pixel(prepared, (int32_t)(corner & 1 ? across.second : across.first),
                                   (int32_t)(corner & 2 ? down.second : down.first));
        for (int32_t c = 0; c < 3; c++)
            corners[c][corner] = pixel.of[c];
    }
    for (int32_t c = 0; c < 3; c++)
        pixel.of[c] = filtered(corners[c], across, down);
    return pixel;
}

/* --- As kernels --- */

static void draw_normals(const prepared_quad *quad, pixel_box clip, canvas normals) {
    for (int32_t y = clip.top; y < clip.bottom; y++)
        for (int32_t x = clip.left; x < clip.right; x++)
            blend_normal(quad, x, y, row_of(normals, y) + 4 * x);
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
                light_pixel pixel;
                for (int32_t c = 0; c < 3; c++)
                    pixel.of[c] = light_sample(coding, buffer, x, y, c);
                sconce_blend_light(prepared, lights.items[i], x, y, &pixel);
                store_light(coding, buffer, x, y, pixel);
            }
    }
}

static void multiply(const composite_job *job) {
    for (int32_t y = job->box.top; y < job->box.bottom; y++)
        for (int32_t x = 0; x < job->box.right; x++) {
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
                    unrounded_output(diffuse[c], light[c], job->scale, job->linear_light), 255);
            final[3] = 255;
        }
}

const kernels sconce_kernels_scalar = {draw_quad, draw_normals, draw_lights, multiply, 0};
