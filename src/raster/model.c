#include "raster/model.h"

#include "raster/composite.h"
#include "raster/normals.h"

void sconce_blend_normal(const prepared_quad *quad, int32_t x, int32_t y, uint8_t pixel[4]) {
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
            sconce_blend_normal(&prepared->quads[quads.items[i]], x, y, normal);
}

typedef double shadow_test(const edge_tree *edges, shadow_source source, point target);

static light_surface surface_by(shadow_test *hidden_share, const prepared_frame *prepared,
                                size_t index, point at, uint8_t normal[4]) {
    const light_shape *shape = shape_of(&prepared->lights[index]);
    const layer_gloss *gloss = &prepared->gloss;
    light_surface surface = {.is_specular = gloss->is_specular,
                             .shininess = shininess_at(gloss, at)};
    if ((shape->height > 0 || gloss->is_specular) && prepared->has_normals) {
        const sconce_frame *frame = prepared->frame;
        sconce_normal_at(prepared, frame_pixel(clamp(at.x, 0, frame->width - 1)),
                         frame_pixel(clamp(at.y, 0, frame->height - 1)), normal);
        surface.normal = normal;
    }
    if (shape->shadow > 0)
        surface.hidden =
            hidden_share(&prepared->edges, shape->source, shadow_target(&prepared->eye, at));
    return surface;
}

light_surface sconce_surface_at(const prepared_frame *prepared, size_t index, point at,
                                uint8_t normal[4]) {
    return surface_by(sconce_hidden_share, prepared, index, at, normal);
}

light_factors sconce_light_in_frame(const prepared_frame *prepared, size_t index, point at) {
    uint8_t normal[4];
    return sconce_light_on(&prepared->lights[index], at,
                           sconce_surface_at(prepared, index, at, normal));
}

light_factors sconce_light_in_frame_quickly(const prepared_frame *prepared, size_t index,
                                            point at) {
    uint8_t normal[4];
    return sconce_light_on(&prepared->lights[index], at,
                           surface_by(sconce_hidden_share_quickly, prepared, index, at, normal));
}

light_pixel sconce_ambient_pixel(const prepared_frame *prepared) {
    light_coding adding = prepared->coding;
    adding.blend = SCONCE_BLEND_ADD;
    light_pixel pixel;
    channels_of(prepared->frame->ambient, pixel.of);
    for (int32_t c = 0; c < 3; c++)
        pixel.of[c] = blended_sample(&adding, c, 0, pixel.of[c] / adding.scale, 0, 0);
    return pixel;
}

light_factors sconce_blend_light(const prepared_frame *prepared, size_t index, int32_t x, int32_t y,
                                 light_pixel *pixel) {
    const prepared_light *light = &prepared->lights[index];
    const light_coding coding = coding_for(&prepared->coding, light);
    const light_factors factors =
        sconce_light_in_frame(prepared, index, light_point(prepared, x, y));
    const double offset = coding.dither ? dither_offset(dither_phase(index), x, y) : 0;
    for (int32_t c = 0; c < 3; c++)
        pixel->of[c] =
            blended_sample(&coding, c, pixel->of[c],
                           gain_of(&coding, light, c) * factors.product[c], factors.weight, offset);
    return factors;
}

light_pixel sconce_light_pixel(const prepared_frame *prepared, int32_t x, int32_t y) {
    light_pixel pixel = sconce_ambient_pixel(prepared);
    const index_list lights = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS);
    for (size_t i = 0; i < lights.count; i++)
        if (box_holds_pixel(prepared->light_boxes[lights.items[i]], x, y))
            sconce_blend_light(prepared, lights.items[i], x, y, &pixel);
    for (int32_t c = 0; c < 3; c++)
        pixel.of[c] = settled_sample(pixel.of[c]);
    return pixel;
}

/* The cover at the light buffer's pixel (x, y), in its first channel. */
static light_pixel cover_pixel(const prepared_frame *prepared, int32_t x, int32_t y) {
    double sum = 0;
    const index_list lights = bin_of(&prepared->light_bins, (size_t)y / STRIP_ROWS);
    for (size_t i = 0; i < lights.count; i++)
        if (box_holds_pixel(prepared->light_boxes[lights.items[i]], x, y))
            sum += sconce_light_in_frame(prepared, lights.items[i], light_point(prepared, x, y))
                       .weight;
    return (light_pixel){{lesser(sum, 1)}};
}

typedef light_pixel buffer_reader(const prepared_frame *prepared, int32_t x, int32_t y);

static light_pixel looked_up(buffer_reader *pixel_at, const prepared_frame *prepared, int32_t x,
                             int32_t y) {
    if (!has_smaller_light_buffer(prepared))
        return pixel_at(prepared, x, y);
    const taps across = light_columns(prepared, x), down = light_rows(prepared, y);
    double corners[3][4];
    light_pixel pixel;
    for (int32_t corner = 0; corner < 4; corner++) {
        pixel = pixel_at(prepared, (int32_t)(corner & 1 ? across.second : across.first),
                         (int32_t)(corner & 2 ? down.second : down.first));
        for (int32_t c = 0; c < 3; c++)
            corners[c][corner] = pixel.of[c];
    }
    for (int32_t c = 0; c < 3; c++)
        pixel.of[c] = filtered(corners[c], across, down);
    return pixel;
}

light_pixel sconce_filtered_light(const prepared_frame *prepared, int32_t x, int32_t y) {
    return looked_up(sconce_light_pixel, prepared, x, y);
}

double sconce_filtered_cover(const prepared_frame *prepared, int32_t x, int32_t y) {
    return looked_up(cover_pixel, prepared, x, y).of[0];
}
