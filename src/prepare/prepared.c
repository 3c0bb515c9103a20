#include "prepare/prepared.h"

#include "core/error.h"
#include "core/frame_check.h"
#include "core/layers.h"
#include "core/light_fields.h"
#include "core/memory.h"
#include "light/factors/table.h"
#include "prepare/occluders.h"
#include "prepare/work.h"

#include <inttypes.h>

/* More than the diffuse pass's sample offset, and than any rounding of a corner. */
static const double QUAD_MARGIN = 1e-4;

blocker_search sconce_blockers_of(const prepared_frame *prepared, shadow_source source,
                                  pixel_box box) {
    const light_surroundings around = surroundings_of(prepared);
    return blockers_of_pixels(&around, source, box);
}

/* The light buffer's pixels that take their light within `extent` of a point, or nearly. */
static pixel_box light_pixels_near(const prepared_frame *prepared, point centre, point extent) {
    const point pixel = prepared->light_pixel;
    const point reach = {extent.x + 2 * NUDGE_X, extent.y + 2 * NUDGE_X};
    return box_between((point){(centre.x - reach.x) / pixel.x, (centre.y - reach.y) / pixel.y},
                       (point){(centre.x + reach.x) / pixel.x, (centre.y + reach.y) / pixel.y},
                       prepared->light_buffer);
}

/* The features that a light has because of the frame that it is in. */
static feature_set features_in_frame(const prepared_frame *prepared, const sconce_light *light) {
    const sconce_blend blend = blend_of(light, prepared->coding.blend);
    const bool is_weighed =
        blend == SCONCE_BLEND_MIX || prepared->light_only_layers & ~light->skipped_layers;
    return (blend != prepared->coding.blend ? HAS_OWN_BLEND : 0U) | (is_weighed ? HAS_WEIGHT : 0U);
}

/* A sun's footprint holds the frame with room to spare. Its centre is off the frame's by an uneven
 * part of a pixel, so that no pixel's centre lies on a diagonal of its quad. */
static void place_footprint(const prepared_frame *prepared, const sconce_light *light,
                            prepared_light *placed) {
    const sconce_frame *frame = prepared->frame;
    if (is_sun(light)) {
        placed->centre = (point){frame->width / 2.0 + 0.382, frame->height / 2.0 + 0.146};
        placed->radius = greater_int(frame->width, frame->height) + 1;
        return;
    }
    placed->centre = to_screen(&prepared->eye, centre_in_world(light));
    placed->radius = is_off(light) ? 0 : light->radius * prepared->eye.zoom;
}

bool sconce_place_light(prepared_frame *prepared, const sconce_light *light, prepared_light *placed,
                        sconce_error *error) {
    *placed = (prepared_light){.attenuation = light->attenuation};
    if (!sconce_check_light(light, error))
        return false;
    place_footprint(prepared, light, placed);
#pragma GCC unroll 3
    for (int32_t c = 0; c < 3; c++)
        placed->color[c] = peak_color(light, c);
    if (!check_coordinates(placed->centre, "position on screen", error) ||
        !check_distance(placed->radius, "radius on screen", error))
        return false;
    const bool has_edges = prepared->edges.count > 0;
    const feature_set of_frame = features_in_frame(prepared, light);
    if ((features_of_given(light, has_edges) | of_frame) != ROUND_LIGHT &&
        !sconce_add_shape(&prepared->shapes, light, &prepared->eye, has_edges, of_frame, placed,
                          error))
        return false;
    prepared->blends |= 1U << blend_of(light, prepared->coding.blend);
    if (!layers_reached_by(prepared->frame, light))
        switch_off(placed);
    return true;
}

static bool fit_to_blend(const prepared_frame *prepared, const sconce_light *light,
                         const prepared_light *placed, pixel_box *box, sconce_error *error) {
    const sconce_blend blend = blend_of(light, prepared->coding.blend);
    if (prepared->frame->light_buffer.dither && blend != SCONCE_BLEND_ADD)
        return FAIL(error, SCONCE_ERROR_INPUT,
                    "blend: expected add, since light_buffer.dither is on, got %s",
                    sconce_blend_name(blend));
    /* Where its share is 0, such a light still lifts a value that is below 0. The box does not
     * depend on the format, so that it serves a copy of the frame with another coding. */
    if (blend == SCONCE_BLEND_MAX && has_blend(prepared, SCONCE_BLEND_SUBTRACT) &&
        placed->radius > 0)
        *box = prepared->light_buffer;
    return true;
}

static bool prepare_light(prepared_frame *prepared, const sconce_light *light,
                          prepared_light *placed, pixel_box *box, sconce_error *error) {
    if (!sconce_place_light(prepared, light, placed, error))
        return false;
    *box = placed->radius > 0 && (placed->shape || has_smaller_light_buffer(prepared))
               ? light_pixels_near(prepared, placed->centre, sconce_light_extent(placed))
               : box_within_reach(placed->centre, placed->radius, prepared->light_buffer);
    return fit_to_blend(prepared, light, placed, box, error);
}

static bool prepare_edges(prepared_frame *prepared, sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    if (!sconce_check_occluders(frame, error))
        return false;
    for (size_t i = 0; frame->occluder_count && i < frame->light_count; i++)
        if (frame->lights[i].shadow > 0)
            return sconce_gather_edges(frame, &prepared->edges, error);
    return true;
}

static bool prepare_quad(const prepared_frame *prepared, size_t index, pixel_box *box,
                         sconce_error *error) {
    const sconce_quad *quad = &prepared->frame->quads[index];
    if (!sconce_check_quad(quad, error))
        return false;
    point corners[4];
    sconce_quad_corners(quad, corners);
    for (int32_t i = 0; i < 4; i++) {
        if (!check_coordinates(corners[i], "corner", error))
            return false;
        corners[i] = to_screen(&prepared->eye, corners[i]);
        if (!check_coordinates(corners[i], "corner on screen", error))
            return false;
    }
    *box = is_flat(quad) ? (pixel_box){0}
                         : sconce_box_of_corners(corners, QUAD_MARGIN, frame_box(prepared->frame));
    if (prepared->quads) {
        prepared->quads[index] =
            is_flat(quad) ? (prepared_quad){0} : sconce_place_quad(quad, &prepared->eye);
        prepared->quad_boxes[index] = *box;
    }
    return true;
}

/* Keeps what it finds only if the arrays are there. */
static bool place_contents(prepared_frame *prepared, const sconce_options *options,
                           sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    if (!prepare_edges(prepared, error))
        return false;
    const bool is_limited = !(options && options->unlimited_work);
    /* It can pass any integer. Each further layer is a picture that has to be read. */
    double work = (double)frame->layer_count * (double)box_area(frame_box(frame));
    pixel_box box;
    for (size_t i = 0; i < frame->light_count; i++) {
        prepared_light unkept, *light = prepared->lights ? &prepared->lights[i] : &unkept;
        if (!prepare_light(prepared, &frame->lights[i], light, &box, error))
            return FAIL_WITHIN(error, "lights[%zu].", i);
        /* Counting may visit every edge for every light, so it stops once it decides nothing. */
        work += sconce_work_of_light(prepared, i, light->shape, box,
                                     is_limited && work <= SCONCE_MAX_WORK);
        if (prepared->lights)
            prepared->light_boxes[i] = box;
    }
    for (size_t i = 0; i < prepared->quad_count; i++) {
        if (!prepare_quad(prepared, i, &box, error))
            return FAIL_WITHIN(error, "quads[%zu].", i);
        work += (double)sconce_work_of_box(box);
    }
    if (is_limited && work > SCONCE_MAX_WORK)
        return FAIL(error, SCONCE_ERROR_LIMIT,
                    "the lights and quads cover %.0f pixels%s%s, past the work limit of %" PRId64
                    " a frame; --unlimited-work (unlimited_work in the API) lifts it",
                    work,
                    prepared->shapes.shape_count ? " or more, counting formulas and shadows' edges"
                                                 : "",
                    frame->layer_count ? " over all the layers" : "", (int64_t)SCONCE_MAX_WORK);
    return true;
}

static bool prepare_settings(const sconce_frame *frame, const sconce_options *options,
                             prepared_frame *prepared, sconce_error *error) {
    *prepared = (prepared_frame){0};
    if (!sconce_check_settings(frame, options, error))
        return false;
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    *prepared = (prepared_frame){
        .frame = frame,
        .eye = view_of(&frame->camera),
        .quad_count = placed_quad_count(frame),
        .has_normals = sconce_frame_has_normals(frame),
        .normals = frame->normals ? *frame->normals : (sconce_image){0},
        .coding = sconce_light_coding(&frame->light_buffer),
        .light_buffer = {0, 0, size.width, size.height},
        .light_pixel = {(double)frame->width / size.width, (double)frame->height / size.height},
        .light_only_layers = light_only_layers_of(frame),
        .shapes = {.light_count = frame->light_count}};
    return true;
}

static bool allocate_contents(prepared_frame *prepared, sconce_error *error) {
    const size_t lights = prepared->frame->light_count, quads = prepared->quad_count;
    prepared->lights = sconce_allocate_vectors(lights, sizeof *prepared->lights, error);
    prepared->light_boxes = sconce_allocate_raw(lights, sizeof *prepared->light_boxes, error);
    prepared->quads = sconce_allocate_raw(quads, sizeof *prepared->quads, error);
    prepared->quad_boxes = sconce_allocate_raw(quads, sizeof *prepared->quad_boxes, error);
    return prepared->lights && prepared->light_boxes && prepared->quads && prepared->quad_boxes;
}

bool sconce_prepare(const sconce_frame *frame, const sconce_options *options,
                    prepared_frame *prepared, sconce_error *error) {
    return prepare_settings(frame, options, prepared, error) &&
           allocate_contents(prepared, error) && place_contents(prepared, options, error) &&
           sconce_bins_fill(&prepared->quad_bins, prepared->quad_boxes, prepared->quad_count,
                            frame->height, error) &&
           sconce_bins_fill(&prepared->light_bins, prepared->light_boxes, frame->light_count,
                            prepared->light_buffer.bottom, error);
}

void sconce_prepared_free(prepared_frame *prepared) {
    if (prepared->frame && !prepared->frame->normals)
        sconce_image_free(&prepared->normals);
    sconce_shape_store_free(&prepared->shapes);
    sconce_edge_tree_free(&prepared->edges);
    free(prepared->quads);
    free(prepared->quad_boxes);
    sconce_free_vectors(prepared->lights);
    free(prepared->light_boxes);
    sconce_bins_free(&prepared->quad_bins);
    sconce_bins_free(&prepared->light_bins);
    *prepared = (prepared_frame){0};
}

bool sconce_frame_check(const sconce_frame *frame, const sconce_options *options,
                        sconce_error *error) {
    prepared_frame prepared;
    const bool accepted = prepare_settings(frame, options, &prepared, error) &&
                          place_contents(&prepared, options, error);
    sconce_prepared_free(&prepared);
    return accepted;
}

/* Quads are counted upright, as the work limit counts them, whatever the camera's rotation. */
int64_t sconce_count_fragments(const prepared_frame *prepared) {
    int64_t fragments = 0;
    for (size_t i = 0; i < prepared->frame->light_count; i++)
        fragments += box_area(prepared->lights[i].shape || has_smaller_light_buffer(prepared)
                                  ? prepared->light_boxes[i]
                                  : box_around(prepared->lights[i].centre,
                                               prepared->lights[i].radius, prepared->light_buffer));
    return fragments;
}
