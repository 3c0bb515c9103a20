#include "advice/light_picture.h"

#include "core/light_place.h"

static sconce_rect source_of(const sconce_light *light) {
    return light->source.width ? light->source
                               : (sconce_rect){0, 0, light->image->width, light->image->height};
}

double sconce_texel_size(const sconce_frame *frame, const sconce_light *light) {
    if (!light->image || is_off(light))
        return 0;
    const sconce_rect part = source_of(light);
    const own_axes axes = axes_in_world(light);
    return 2 * light->radius * frame->camera.zoom *
           greater(sqrt(dot(axes.x, axes.x)) / part.width, sqrt(dot(axes.y, axes.y)) / part.height);
}

void sconce_describe_picture(const sconce_frame *frame, sconce_band_finding *finding) {
    const sconce_light *light = finding->light < 0 ? NULL : &frame->lights[finding->light];
    if (!light || !light->image)
        return;
    const sconce_rect part = source_of(light);
    bool is_used[256] = {false};
    for (int32_t y = part.y; y < part.y + part.height; y++)
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            const uint8_t *texel = sconce_image_at(light->image, x, y);
            const int32_t brightest = greater_int(texel[0], greater_int(texel[1], texel[2]));
            is_used[(brightest * (light->premultiplied ? 255 : texel[3]) + 127) / 255] = true;
        }
    for (int32_t level = 1; level < 256; level++) {
        finding->levels += is_used[level];
        finding->peak = is_used[level] ? level : finding->peak;
    }
    finding->texel_size = sconce_texel_size(frame, light);
    for (int32_t c = 0; c < 3; c++)
        finding->gain = greater(finding->gain, peak_color(light, c));
}

bool sconce_has_coarse_picture(const sconce_frame *frame, size_t light) {
    const sconce_light *given = &frame->lights[light];
    if (!given->image || is_off(given))
        return false;
    sconce_band_finding picture = {.light = (int64_t)light};
    sconce_describe_picture(frame, &picture);
    const sconce_rect part = source_of(given);
    return 3 * picture.levels < picture.peak &&
           4 * picture.levels <= greater_int(part.width, part.height);
}
