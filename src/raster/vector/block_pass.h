/* A strip's lights by the block path. */
#ifndef SCONCE_RASTER_VECTOR_BLOCK_PASS_H
#define SCONCE_RASTER_VECTOR_BLOCK_PASS_H

#include "raster/vector/squares.h"

static void open_drawing(block_drawing *drawing, const light_plan *plan, pixel_box strip,
                         light_workspace *workspace) {
    const light_coding *coding = &plan->prepared->coding;
    drawing->sums = (strip_sums){plan, workspace, strip, summed_planes(plan), workspace->sums};
    drawing->rough.count = 0;
    open_pixels(&drawing->doubtful, plan->prepared, workspace, sizeof(vi));
    drawing->doubtful.shadows = &drawing->shading.shadows;
    drawing->is_dim = has_dim_codes(coding);
    drawing->is_alone = false;
    drawing->shading = (block_shading){0};
    drawing->has_normals = false;
    for (int32_t x = 0; x < summed_width(strip.right); x += LANES)
        vf_store(drawing->columns + x, V(cvtepi32_ps)(lane_numbers()) + (float)x);
    for (int32_t row = 0; row < BLOCK_ROWS; row++)
        drawing->rows[row] =
            V(cvtepi32_ps)(vi_right(lane_numbers(), 2)) + (float)(row * BLOCK_HEIGHT);
    for (int32_t phase = 0; coding->dither && phase < DITHER_LEVELS; phase++)
        for (int32_t i = 0; i < DITHER_SIDE * DITHER_SIDE; i++)
            drawing->rounding[phase][i] =
                (float)(0.5 + dither_offset(phase, i % DITHER_SIDE, i / DITHER_SIDE));
    if (!workspace->sums_are_clear)
        clear_sums(&drawing->sums);
    workspace->sums_are_clear = true;
}

static void open_shading(block_drawing *drawing, uint32_t light, const light_shape *shape) {
    const strip_sums *sums = &drawing->sums;
    const prepared_frame *prepared = sums->plan->prepared;
    block_shading *shading = &drawing->shading;
    shading->height = (float)shape->height;
    shading->shadow = (float)shape->shadow;
    shading->normals = prepared->normals.pixels ? sums->workspace->normals : NULL;
    if (shape->height > 0 && shading->normals && !drawing->has_normals) {
        find_normals(sums, sums->workspace->normals);
        drawing->has_normals = true;
    }
    const centre_places *x = &drawing->lights.x, *y = &drawing->lights.y;
    const pixel_box box = {x->first[light], sums->box.top + (y->first[light] & -SQUARE_SIDE),
                           x->end[light] + OVERSHOOT - 1,
                           sums->box.top + ((y->end[light] + SQUARE_SIDE - 1) & -SQUARE_SIDE)};
    if (shape->shadow > 0)
        shading->shadows = draw_shadow_map(prepared, shape->source, box, sums->workspace);
}

static void flush_drawing(block_drawing *drawing) {
    flush_rough(drawing);
    flush_pixels(&drawing->doubtful);
}

/* A light whose blocks cannot wait with those of others. */
static void add_alone(block_drawing *drawing, uint32_t light) {
    const light_plan *plan = drawing->sums.plan;
    const uint32_t index = drawing->lights.index[light];
    const light_shape *shape = shape_of(&plan->prepared->lights[index]);
    const light_profile *profile = profile_of(plan, index);
    const float peak = shape->falloff && profile ? profile->peak : 1;
    flush_drawing(drawing);
    const bool others_are_dim = drawing->is_dim;
    drawing->is_dim &= peak * drawing->lights.most_gain[light] < DIM_CODES;
    drawing->is_alone = true;
    open_shading(drawing, light, shape);
    if (profile)
        add_by_pieces(drawing, light, profile);
    else
        list_rough_blocks(drawing, light - light % LANES, 1U << light % LANES);
    flush_drawing(drawing);
    drawing->is_dim = others_are_dim;
    drawing->is_alone = false;
    drawing->shading.height = drawing->shading.shadow = 0;
}

/* Of a vector of the batch's lights, those that reach the strip. */
INLINE uint32_t lanes_seen(const block_lights *lights, uint32_t first) {
    return lanes_less(lane_numbers(), vi_all(lights->count - first)) &
           lanes_less(vi_load(lights->x.first + first), vi_load(lights->x.end + first)) &
           lanes_less(vi_load(lights->y.first + first), vi_load(lights->y.end + first));
}

/* Those whose blocks could wait together, if they have no shape. In rgb16f, order matters. */
INLINE uint32_t lanes_usual(const block_drawing *drawing, uint32_t first) {
    const block_lights *lights = &drawing->lights;
    if (!drawing->is_dim)
        return drawing->sums.plan->prepared->coding.format == SCONCE_FORMAT_RGB16F ? 0 : ALL_LANES;
    return lanes_below(vf_load(lights->most_gain + first), vf_all(DIM_CODES)) &
           lanes_below(vf_load(lights->even_doubt + first), vf_all(NO_DOUBT + MOST_DOUBTFUL_CODES));
}

/* Meanwhile it fetches the lights of the next batch, which is the start of `upcoming`. */
static void add_batch(block_drawing *drawing, index_list upcoming) {
    const light_plan *plan = drawing->sums.plan;
    const block_lights *lights = &drawing->lights;
    const bool are_all_rough = !plan->prepared->shapes.shape_count && !plan->profile_place;
    for (uint32_t first = 0; first < lights->count; first += LANES) {
        for (size_t i = first; i < first + LANES && i < upcoming.count; i++)
            __builtin_prefetch(&plan->prepared->lights[upcoming.items[i]]);
        const uint32_t seen = lanes_seen(lights, first), usual = lanes_usual(drawing, first);
        uint32_t rough = are_all_rough ? seen & usual : 0;
        for (uint32_t lanes = seen ^ rough; lanes; lanes &= lanes - 1) {
            const uint32_t lane = lanes & -lanes, i = first + (uint32_t)__builtin_ctz(lanes);
            const light_profile *profile = profile_of(plan, lights->index[i]);
            if (!(usual & lane) || plan->prepared->lights[lights->index[i]].shape)
                add_alone(drawing, i);
            else if (profile)
                add_by_pieces(drawing, i, profile);
            else
                rough |= lane;
        }
        list_rough_blocks(drawing, first, rough);
    }
    flush_rough(drawing);
}

#endif
