/* The parts of the light pass that are for one pixel, or for the whole pipeline. */
#include "raster/model.h"
#include "verify/ranges/channel.h"

void sconce_send_colors(const prepared_frame *prepared, color_coding colors) {
    const double step = prepared->coding.scale / 255;
    for (size_t i = 0; i < prepared->frame->light_count; i++) {
        const sconce_light *given = &prepared->frame->lights[i];
        double *color = prepared->lights[i].color;
        for (int32_t c = 0; c < 3; c++) {
            color[c] = peak_color(given, c);
            if (colors != COLOR_FLOAT)
                color[c] =
                    step * floor(color[c] / step + (colors == COLOR_BYTE_CUT ? 0x1p-16 : 0.5));
        }
    }
}

void sconce_sum_plainly(const pipeline *gpu, int32_t x, int32_t y, interval sums[3]) {
    const prepared_frame *scene = gpu->quads->prepared;
    prepared_frame drawn = *gpu->lights->prepared;
    drawn.has_normals = scene->has_normals;
    drawn.normals = scene->normals;
    drawn.quads = scene->quads;
    drawn.quad_boxes = scene->quad_boxes;
    drawn.quad_bins = scene->quad_bins;
    const bool once = gpu->terms.rounding == ROUND_ONCE && !drawn.coding.dither;
    if (once) {
        drawn.coding.format = SCONCE_FORMAT_IDEAL;
        memset(drawn.coding.largest, 0, sizeof drawn.coding.largest);
    }
    light_pixel pixel = sconce_ambient_pixel(&drawn);
    const index_list lights = covering(gpu->lights, light_point(&drawn, x, y));
    for (size_t i = 0; i < lights.count; i++)
        if (lights.items[i] + 1 != gpu->omitted_light &&
            box_holds_pixel(drawn.light_boxes[lights.items[i]], x, y))
            sconce_blend_light(&drawn, lights.items[i], x, y, &pixel);
    for (int32_t c = 0; c < 3; c++)
        sums[c] = exactly(pixel.of[c] * (once ? unit_of(coding_of(gpu), c) : 1));
}

/* Whether the order of the lights makes no difference to the ranges. Rounding after any light
 * qualifies only if stores may take either neighbour, since rounding after each then gives the
 * same range. */
static bool simply_adds(const pipeline *gpu, double reach) {
    const light_coding *coding = coding_of(gpu);
    return is_simply_lit(gpu->lights->prepared) && !gpu->allowed.ceilings && has_codes(coding) &&
           !coding->dither && coding->blend == SCONCE_BLEND_ADD &&
           (gpu->terms.rounding == ROUND_ANYWHERE ? reach == 1 : reach <= 1) &&
           !gpu->terms.forward && store_model_of(gpu) <= STORES_NEAREST &&
           !has_light_quirk(&gpu->quirks);
}

bool sconce_light_run(const pipeline *gpu, round_run *run) {
    summed_channel buffer[3];
    clear_light_buffer(gpu, buffer);
    const run_buffer plain = {
        gpu->lights, &gpu->terms, {buffer[0].sum, buffer[1].sum, buffer[2].sum}, buffer[0].reach};
    if (!simply_adds(gpu, plain.reach) || is_exact(&gpu->terms) ||
        has_smaller_light_buffer(gpu->lights->prepared) ||
        !FOR_ISA(sconce_round_kernel, gpu->isa)->sum_run(run, &plain))
        return false;
    const point border = gpu->quirks.light_border;
    for (int32_t x = run->left; size_of(border) > 0 && x < run->right; x++)
        run->left_out[x - run->left] |= is_from_beyond(gpu, (point){x + 0.5, run->y + 0.5}, border);
    return true;
}
