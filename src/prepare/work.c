#include "prepare/work.h"

#include "core/layers.h"

/* Work is counted in pixels of a round light. A row of a quad costs so many however thin it is, and
 * a pixel is worth so much of a formula's cost, or so many edges of a soft shadow. */
enum { LEAST_ROW_WORK = 16, FORMULA_COST_A_PIXEL = 20, SOFT_EDGES_A_PIXEL = 4 };

/* A highlight takes a power and two roots at each pixel, so its layer counts as this many. */
enum { SPECULAR_WORK = 3 };

static const double MINUTE_SOURCE = 0.001, MINUTE_SPREAD = 1e-6;

int64_t sconce_work_of_box(pixel_box box) {
    if (box_is_empty(box))
        return 0;
    box.right = greater_int(box.right, box.left + LEAST_ROW_WORK);
    return box_area(box);
}

/* A sun's penumbra is a band along each of its shadow's four sides. A lamp's, and one that is
 * blurred without end, may cover the whole box. */
static int64_t penumbra_pixels(const prepared_frame *prepared, shadow_source source,
                               pixel_box box) {
    if (!is_parallel(source) || (source.spread > 0 && source.length == 0))
        return sconce_work_of_box(box);
    const double width = 2 * (source.radius + source.spread * source.length) * prepared->eye.zoom;
    const double longest = box.right - box.left + box.bottom - box.top;
    return (int64_t)lesser(4 * longest * (width + LEAST_ROW_WORK), (double)sconce_work_of_box(box));
}

/* The rays of a minute source are too close to tell apart, so each may need the plain test. */
static int64_t soft_edge_work(const prepared_frame *prepared, shadow_source source, pixel_box box) {
    if (!is_soft(source))
        return 0;
    const int64_t pixels = penumbra_pixels(prepared, source, box);
    return source.radius < MINUTE_SOURCE && source.spread < MINUTE_SPREAD
               ? pixels * SOURCE_POINTS
               : pixels / SOFT_EDGES_A_PIXEL;
}

static int64_t work_on_a_layer(const prepared_frame *prepared, const light_shape *shape,
                               pixel_box box, bool counts_edges) {
    const int64_t pixels = sconce_work_of_box(box);
    int64_t work = pixels;
    if (shape && shape->falloff)
        work += pixels * shape->falloff->cost / FORMULA_COST_A_PIXEL;
    if (counts_edges && shape && shape->shadow > 0 && pixels > 0)
        work +=
            (int64_t)sconce_count_edges(
                &prepared->edges, sconce_blockers_of(prepared, shape->source, box).edges.within) *
            ((box.bottom - box.top) * LEAST_ROW_WORK +
             soft_edge_work(prepared, shape->source, box));
    return work;
}

static int32_t weight_of_layers(const sconce_frame *frame, const sconce_light *light) {
    int32_t weight = reaches_layer(light, 0);
    for (size_t i = 0; i < frame->layer_count; i++)
        if (reaches_layer(light, i + 1))
            weight += frame->layers[i].specular ? SPECULAR_WORK : 1;
    return weight;
}

double sconce_work_of_light(const prepared_frame *prepared, size_t index, const light_shape *shape,
                            pixel_box box, bool counts_edges) {
    return (double)work_on_a_layer(prepared, shape, box, counts_edges) *
           weight_of_layers(prepared->frame, &prepared->frame->lights[index]);
}
