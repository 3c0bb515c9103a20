#include "report/trace.h"

#include <math.h>

static json_t *bytes_json(const uint8_t values[3]) {
    return json_pack("[iii]", values[0], values[1], values[2]);
}

static json_t *numbers_json(const double values[3]) {
    return json_pack("[fff]", values[0], values[1], values[2]);
}

static json_t *flags_json(const bool values[3]) {
    return json_pack("[bbb]", values[0], values[1], values[2]);
}

static json_t *share_json(const sconce_share *share) {
    return json_pack("{so so}", "exact", numbers_json(share->exact), "rounded",
                     numbers_json(share->rounded));
}

static json_t *stages_json(const uint8_t stages[3][3]) {
    return json_pack("{so so so}", "diffuse", bytes_json(stages[SCONCE_STAGE_DIFFUSE]), "light",
                     bytes_json(stages[SCONCE_STAGE_LIGHT]), "final",
                     bytes_json(stages[SCONCE_STAGE_FINAL]));
}

static json_t *quad_json(const sconce_quad_trace *quad) {
    return json_pack("{sI s[ii] s[iiii] so}", "index", (json_int_t)quad->index, "texel_at",
                     quad->texel_x, quad->texel_y, "texel", quad->texel[0], quad->texel[1],
                     quad->texel[2], quad->texel[3], "result", bytes_json(quad->result));
}

sconce_vec2 report_middle_of(const sconce_occluder *occluder) {
    const sconce_area rect = occluder->rect;
    double x = rect.x + rect.width / 2.0, y = rect.y + rect.height / 2.0;
    if (occluder->shape != SCONCE_SHAPE_RECT) {
        x = y = 0;
        for (size_t i = 0; i < occluder->point_count; i++) {
            x += occluder->points[i].x / (double)occluder->point_count;
            y += occluder->points[i].y / (double)occluder->point_count;
        }
    }
    const double angle = occluder->rotation * acos(-1) / 180;
    return (sconce_vec2){(float)(occluder->position.x + x * cos(angle) - y * sin(angle)),
                         (float)(occluder->position.y + x * sin(angle) + y * cos(angle))};
}

static json_t *occluder_json(const sconce_frame *frame, int64_t index) {
    if (index < 0)
        return json_null();
    const sconce_occluder *occluder = &frame->occluders[index];
    const sconce_vec2 middle = report_middle_of(occluder);
    return json_pack("{sI so s[ff]}", "index", (json_int_t)index, "name",
                     report_text(occluder->name), "middle", middle.x, middle.y);
}

/* Of two factors with one name, the one that the light has wins. */
static json_t *factors_json(const sconce_light_trace *light) {
    json_t *object = json_object();
    for (size_t i = 0; object && i < light->factor_count; i++) {
        const sconce_factor_trace *factor = &light->factors[i];
        if (factor->is_used || !json_object_get(object, factor->name))
            object = report_with(object, factor->name,
                                 factor->is_colored ? numbers_json(factor->value)
                                                    : json_real(factor->value[0]));
    }
    return object;
}

static json_t *light_json(const sconce_frame *frame, const sconce_light_trace *light) {
    /* clang-format off */
    json_t *object = json_pack("{sI so sf so so sf so ss so}",
        "index", (json_int_t)light->index,
        "name", report_text(frame->lights[light->index].name),
        "distance", light->distance,
        "exact", numbers_json(light->share.exact),
        "rounded", numbers_json(light->share.rounded),
        "hidden", light->hidden,
        "occluder", occluder_json(frame, light->occluder),
        "blend", sconce_blend_name(light->blend),
        "weight", light->has_weight ? json_real(light->weight) : json_null());
    /* clang-format on */
    return report_with_all(object, factors_json(light));
}

static json_t *range_json(const sconce_pixel_range *range) {
    return json_pack("{ss so so}", "profile", sconce_profile_name(range->profile), "low",
                     stages_json(range->low), "high", stages_json(range->high));
}

/* The steps that each layer has for itself. */
static json_t *layer_json(const sconce_frame *frame, size_t layer, const sconce_trace *trace) {
    json_t *lights = json_array();
    for (size_t i = 0; i < trace->light_count; i++)
        lights = report_append(lights, light_json(frame, &trace->lights[i]));
    /* clang-format off */
    return json_pack("{so so so so so so so so so sf sf}",
        "name", report_text(sconce_layer_name(frame, layer)),
        "ambient", share_json(&trace->ambient),
        "lights", lights,
        "sum", share_json(&trace->sum),
        "stored", numbers_json(trace->stored),
        "light_saturated", flags_json(trace->light_saturated),
        "filtered", numbers_json(trace->filtered),
        "result", stages_json(trace->result),
        "lit", numbers_json(trace->lit),
        "alpha", trace->alpha,
        "cover", trace->cover);
    /* clang-format on */
}

json_t *report_trace_json(const sconce_frame *frame, const sconce_trace *trace) {
    json_t *quads = json_array(), *layers = json_array(), *ranges = json_array();
    for (size_t i = 0; i < trace->quad_count; i++)
        quads = report_append(quads, quad_json(&trace->quads[i]));
    for (size_t i = 0; i < trace->layer_count; i++)
        layers = report_append(layers, layer_json(frame, i + 1, &trace->layers[i]));
    for (size_t i = 0; i < trace->range_count; i++)
        ranges = report_append(ranges, range_json(&trace->ranges[i]));
    /* clang-format off */
    return report_with_all(layer_json(frame, 0, trace), json_pack("{so so so so s[ii] so so so}",
        "quads", quads,
        "output_saturated", flags_json(trace->output_saturated),
        "ranges", ranges,
        "normal", trace->has_normal ? bytes_json(trace->normal) : json_null(),
        "light_at", trace->light_x, trace->light_y,
        "forward_range", trace->forward.profile ? range_json(&trace->forward) : json_null(),
        "emissive", bytes_json(trace->emissive),
        "layers", layers));
    /* clang-format on */
}
