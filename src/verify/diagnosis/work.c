#include "verify/diagnosis/work.h"

/* So many of each cost about as much as one light. A ray meets few of its light's edges, and those
 * of a hard source hardly count, since the first that blocks it ends the test. */
enum { OCCLUDERS_A_LIGHT = 8, SOFT_EDGES_A_LIGHT = 128 };

static double soft_shadow_work(const prepared_frame *scene, size_t light) {
    const light_shape *shape = shape_of(&scene->lights[light]);
    const pixel_box box = scene->light_boxes[light];
    if (shape->shadow == 0 || !is_soft(shape->source) || box_is_empty(box))
        return 0;
    const world_box near = sconce_blockers_of(scene, shape->source, box).edges.within;
    return (double)box_area(box) * (double)sconce_count_edges(&scene->edges, near) /
           SOFT_EDGES_A_LIGHT;
}

search_work sconce_no_work_yet(const prepared_frame *scene, bool is_unlimited) {
    const sconce_frame *frame = scene->frame;
    double shading = (double)sconce_count_fragments(scene);
    for (size_t i = 0; i < frame->light_count; i++)
        shading += soft_shadow_work(scene, i);
    return (search_work){.to_place = (double)frame->light_count +
                                     (double)frame->occluder_count / OCCLUDERS_A_LIGHT,
                         .at_a_pixel = shading / (double)box_area(scene->light_buffer),
                         .is_unlimited = is_unlimited};
}
