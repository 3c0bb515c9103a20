#include "cli/commands.h"
#include "cli/scene_input.h"
#include "report/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const command_help HELP = {
    .name = "sconce probe",
    .usage = "SCENE X Y [--time T]",
    .about =
        "Traces one pixel: the quads that cover it, each light's exact and rounded share with its\n"
        "factors and what hides it, the result, and the range that a correct GPU may produce.\n"
        "Each layer that has art there gets its own steps. (0, 0) is the top left.\n",
    .examples = "  sconce probe scenes/dungeon.json 120 64\n",
    .least_operands = 3,
    .most_operands = 3};

typedef struct triple {
    char text[96];
} triple;

static triple numbers(const double values[3]) {
    triple result;
    snprintf(result.text, sizeof result.text, "%8.5g %8.5g %8.5g", values[0], values[1], values[2]);
    return result;
}

static triple bytes(const uint8_t values[3]) {
    return numbers((const double[]){values[0], values[1], values[2]});
}

static triple saturation(const bool saturated[3]) {
    triple result = {""};
    if (saturated[0] || saturated[1] || saturated[2])
        snprintf(result.text, sizeof result.text, "   saturated in%s%s%s",
                 saturated[0] ? " red" : "", saturated[1] ? " green" : "",
                 saturated[2] ? " blue" : "");
    return result;
}

static void say_row(const char *label, triple first, triple second) {
    say("  %-14s%s%s%s", label, first.text, *second.text ? "  " : "", second.text);
}

static void describe_diffuse(const sconce_frame *frame, const sconce_trace *trace) {
    say("Diffuse, from the %s", frame->diffuse ? "given buffer" : "background");
    for (const sconce_quad_trace *quad = trace->quads; quad < trace->quads + trace->quad_count;
         quad++) {
        const triple result = bytes(quad->result);
        say("  quad %-9zu%s   texel (%d, %d) is #%02x%02x%02x%02x", quad->index, result.text,
            quad->texel_x, quad->texel_y, quad->texel[0], quad->texel[1], quad->texel[2],
            quad->texel[3]);
    }
    say_row("result", bytes(trace->result[SCONCE_STAGE_DIFFUSE]), (triple){""});
}

static void describe_normal(const sconce_frame *frame, const sconce_trace *trace) {
    const bool is_black = !(trace->normal[0] | trace->normal[1] | trace->normal[2]);
    say("Normal, from the %s", frame->normals ? "given buffer" : "quads' maps");
    say_row("result", bytes(trace->normal), (triple){""});
    if (is_black)
        say("  Black is no normal, so n.l is 1.");
}

static bool is_highlight(const sconce_light_trace *light) {
    for (size_t i = 0; i < light->factor_count; i++)
        if (light->factors[i].is_used && strcmp(light->factors[i].name, "specular") == 0)
            return true;
    return false;
}

static void describe_shadow(const sconce_frame *frame, const sconce_light_trace *light) {
    if (light->occluder < 0) {
        say("    shadow      %8.5g   nothing hides it", light->unshadowed);
        return;
    }
    const sconce_occluder *occluder = &frame->occluders[light->occluder];
    const sconce_vec2 place = report_middle_of(occluder);
    const sconce_light *given = &frame->lights[light->index];
    say("    shadow      %8.5g   %.3g%% hidden, %sby occluder %" PRId64 "%s%s, around (%g, %g)",
        light->unshadowed, 100 * light->hidden,
        given->source_radius > 0 || given->shadow_blur > 0 ? "most " : "", light->occluder,
        occluder->name ? ", " : "", occluder->name ? occluder->name : "", place.x, place.y);
    const sconce_color color = given->shadow_color;
    if (color.r + color.g + color.b > 0 && !is_highlight(light))
        say("    %-12s%s   its shadows' colour, at an opacity of %g", "in shadow",
            numbers((const double[]){color.r, color.g, color.b}).text, given->shadow_opacity);
}

static void describe_factor(const sconce_light *light, const sconce_factor_trace *factor) {
    if (factor->is_colored)
        say("    %-12s%s", factor->label, numbers(factor->value).text);
    else if (strcmp(factor->key, "falloff") == 0)
        say("    %-12s%8.5g   %s", factor->label, factor->value[0], light->falloff);
    else
        say("    %-12s%8.5g", factor->label, factor->value[0]);
}

/* Lists only the factors that the light has, so that a plain light takes one line. */
static void describe_factors(const sconce_frame *frame, const sconce_light_trace *trace) {
    const sconce_light *light = &frame->lights[trace->index];
    for (size_t i = 0; i < trace->factor_count; i++) {
        const sconce_factor_trace *factor = &trace->factors[i];
        /* A light that would cast shadows says so even in a frame with nothing to cast them. */
        if (strcmp(factor->key, "shadow") == 0 && light->shadow > 0)
            describe_shadow(frame, trace);
        else if (factor->is_used && factor->label)
            describe_factor(light, factor);
    }
}

static void describe_blend(const sconce_frame *frame, const sconce_light_trace *trace) {
    const sconce_light *light = &frame->lights[trace->index];
    if (light->has_opacity && light->opacity != 1)
        say("    %-12s%8.5g", "opacity", light->opacity);
    if (trace->has_weight)
        say("    %-12s%8.5g", "weight", trace->weight);
    if (trace->blend != frame->light_buffer.blend)
        say("    %-12s%8s", "blend", sconce_blend_name(trace->blend));
}

/* Where the pixel lies in the light. */
static triple place_in(const sconce_light *light, const sconce_light_trace *trace) {
    triple result = {"a sun"};
    if (light->direction.x == 0 && light->direction.y == 0)
        snprintf(result.text, sizeof result.text, "d %.4f, f %.4f", trace->distance,
                 trace->falloff);
    return result;
}

static void describe_light(const sconce_frame *frame, const sconce_trace *trace) {
    const sconce_light_buffer *buffer = &frame->light_buffer;
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    const bool is_smaller = size.width < frame->width || size.height < frame->height;
    say("Light, in %s at scale %g: rounded, then exact", sconce_format_name(buffer->format),
        buffer->scale);
    if (is_smaller)
        say("  These are for pixel (%d, %d) of the %dx%d buffer.", trace->light_x, trace->light_y,
            size.width, size.height);
    if (buffer->blend != SCONCE_BLEND_ADD)
        say("  The blend is %s, so a rounded share is what the light changed.",
            sconce_blend_name(buffer->blend));
    say_row("ambient", numbers(trace->ambient.rounded), numbers(trace->ambient.exact));
    for (const sconce_light_trace *light = trace->lights;
         light < trace->lights + trace->light_count; light++) {
        const char *name = frame->lights[light->index].name;
        const triple rounded = numbers(light->share.rounded), exact = numbers(light->share.exact);
        say("  light %-8zu%s  %s   %s%s%s", light->index, rounded.text, exact.text,
            place_in(&frame->lights[light->index], light).text, name ? ", " : "", name ? name : "");
        describe_factors(frame, light);
        describe_blend(frame, light);
    }
    say_row("sum", numbers(trace->sum.rounded), numbers(trace->sum.exact));
    say_row("stored", numbers(trace->stored), saturation(trace->light_saturated));
    if (is_smaller)
        say("  filtered      %s   %s, as the composite reads it", numbers(trace->filtered).text,
            sconce_filter_name(buffer->filter));
}

static bool has_art(const sconce_trace *layer) {
    const uint8_t *art = layer->result[SCONCE_STAGE_DIFFUSE];
    return art[0] | art[1] | art[2];
}

/* A light-only layer hides what is under it even where it is black. */
static bool shows(const sconce_layer *layer, const sconce_trace *trace) {
    return layer->light_only ? trace->alpha > 0 : has_art(trace);
}

static void describe_layer(const sconce_frame *frame, const sconce_layer *layer,
                           const sconce_trace *trace) {
    fputc('\n', results());
    say("Layer %s%s%s%s", layer->name, layer->light_only ? ", light-only" : "",
        layer->specular ? ", specular" : "", shows(layer, trace) ? "" : ": nothing here");
    if (!shows(layer, trace))
        return;
    say("Diffuse, from its picture");
    say_row("result", bytes(trace->result[SCONCE_STAGE_DIFFUSE]), (triple){""});
    describe_light(frame, trace);
}

static void describe_sum(const sconce_frame *frame, const sconce_trace *trace) {
    fputc('\n', results());
    say("What each layer gives, %s", frame->linear_light ? "in linear light" : "in output codes");
    if (frame->emissive)
        say("  emissive      %s%s", bytes(trace->emissive).text,
            frame->linear_light ? "   in codes, before decoding" : "");
    say_row(SCONCE_MAIN_LAYER, numbers(trace->lit), (triple){""});
    for (size_t i = 0; i < trace->layer_count; i++) {
        const sconce_layer *layer = &frame->layers[i];
        const sconce_trace *own = &trace->layers[i];
        triple how = {""};
        if (layer->light_only)
            snprintf(how.text, sizeof how.text,
                     " laid over the rest, by alpha %.4f times cover %.4f", own->alpha, own->cover);
        if (shows(layer, own))
            say_row(layer->name, numbers(own->lit), how);
    }
}

/* NULL if the profile does not suit the frame. */
static const sconce_pixel_range *range_in(const sconce_trace *trace, sconce_profile profile) {
    for (size_t i = 0; i < trace->range_count; i++)
        if (trace->ranges[i].profile == profile)
            return &trace->ranges[i];
    return trace->forward.profile == profile ? &trace->forward : NULL;
}

/* Its labels are as wide as the longest name of a profile. */
static void describe_final(const sconce_trace *trace) {
    say("Final, and what a correct GPU may give");
    say_row("result            ", bytes(trace->result[SCONCE_STAGE_FINAL]),
            saturation(trace->output_saturated));
    for (size_t i = 0; sconce_profile_at(i); i++) {
        const sconce_pixel_range *range = range_in(trace, sconce_profile_at(i));
        if (!range)
            continue;
        const uint8_t *low = range->low[SCONCE_STAGE_FINAL],
                      *high = range->high[SCONCE_STAGE_FINAL];
        char cells[3][16];
        for (int32_t c = 0; c < 3; c++)
            snprintf(cells[c], sizeof cells[c], "%d-%d", low[c], high[c]);
        say("  %-18s%8s %8s %8s", sconce_profile_name(range->profile), cells[0], cells[1],
            cells[2]);
    }
}

static void describe(const sconce_frame *frame, const sconce_trace *trace) {
    if (trace->layer_count > 0)
        say("Layer " SCONCE_MAIN_LAYER);
    describe_diffuse(frame, trace);
    if (trace->has_normal)
        describe_normal(frame, trace);
    describe_light(frame, trace);
    for (size_t i = 0; i < trace->layer_count; i++)
        describe_layer(frame, &frame->layers[i], &trace->layers[i]);
    if (trace->layer_count > 0 || frame->emissive)
        describe_sum(frame, trace);
    describe_final(trace);
}

static exit_status probe(const sconce_frame *frame, int32_t x, int32_t y, bool json) {
    sconce_trace trace;
    sconce_error error;
    if (!sconce_probe(frame, x, y, &trace, &error))
        return TROUBLE("%s", error.message);
    exit_status status = STATUS_PASSED;
    if (json) {
        status = say_json(report_trace_json(frame, &trace), status);
    } else {
        describe(frame, &trace);
    }
    sconce_trace_free(&trace);
    return status;
}

exit_status run_probe(int argc, char **argv) {
    bool json = false;
    scene_flags given = no_scene_flags();
    const flag flags[] = {SCENE_FLAGS(&given), JSON_FLAG(&json), {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    int32_t x = 0, y = 0;
    if (!AS_COUNT.parse(operands[1], &x) || !AS_COUNT.parse(operands[2], &y))
        return TROUBLE("expected X and Y as whole numbers of 0 or more, got '%s' and '%s'",
                       operands[1], operands[2]);
    scene_input input;
    const exit_status status =
        open_scene(&input, operands[0], &given) ? probe(input.frame, x, y, json) : STATUS_TROUBLE;
    close_scene(&input);
    return status;
}
