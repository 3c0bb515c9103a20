/* What the terminal and the page both say about banding. */
#include "report/banding.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_LIGHTS_NAMED = 8 };

static const char *codes(int32_t count) {
    return count == 1 ? "output code" : "output codes";
}

static json_t *with_line(json_t *lines, const char *label, json_t *text) {
    return report_append(lines, json_pack("[so]", label, text));
}

static json_t *with_bands(json_t *lines, const sconce_banding *figures) {
    const sconce_banding_trial *own = &figures->own;
    lines = with_line(
        lines, "levels",
        json_sprintf("%" PRId64 " in the light buffer's fullest channel", figures->levels));
    lines = with_line(lines, "step",
                      json_sprintf("%d %s at band edges (99th percentile; the largest is %d)",
                                   own->max_step, codes(own->max_step), own->largest_step));
    lines = with_line(lines, "banded",
                      json_sprintf("%.1f%% of pixels lie in a band with an edge of 2 or more",
                                   figures->banded_percent));
    if (!figures->widest_band)
        return lines;
    return with_line(lines, "band width",
                     json_sprintf("%d pixels (median; the widest is about %d)",
                                  figures->median_band_width, figures->widest_band));
}

static json_t *with_clipping(json_t *lines, const banding_report *report) {
    const sconce_banding_trial *own = &report->figures->own;
    const int64_t at_white = report->figures->output_clipped_pixels;
    lines = with_line(lines, "clipped",
                      json_sprintf("%" PRId64 " pixels (%.2f%%) need more light than %g%s",
                                   own->clipped_pixels,
                                   percent_of_frame(report, own->clipped_pixels), own->buffer.scale,
                                   is_float(own->buffer.format) ? "; floats keep it" : ""));
    return with_line(lines, "past white",
                     json_sprintf("%" PRId64 " pixels (%.2f%%) would pass 255 in any light buffer",
                                  at_white, percent_of_frame(report, at_white)));
}

static json_t *with_errors(json_t *lines, const sconce_banding *figures) {
    const sconce_banding_trial *own = &figures->own;
    lines = with_line(lines, "error",
                      isfinite(own->psnr)
                          ? json_sprintf("at most %d %s, RMS %.2f, PSNR %.1f dB, where not clipped",
                                         own->max_error, codes(own->max_error), own->rms_error,
                                         own->psnr)
                          : json_string("none, where not clipped"));
    lines = with_line(lines, "unavoidable",
                      json_sprintf("%.0f%% of the squared error comes with any 8-bit output",
                                   figures->output_rounding_percent));
    if (figures->can_dither)
        lines = with_line(
            lines, "dithering",
            json_sprintf("RMS error after a 4x4 blur: %.2f output codes without it, %.2f with it",
                         figures->plain_blurred_error, figures->dithered_blurred_error));
    return with_line(lines, "light lost",
                     json_sprintf("rounding %s %.2f%% of the light",
                                  figures->light_lost_percent < 0 ? "adds" : "takes",
                                  fabs(figures->light_lost_percent)));
}

json_t *report_light_label(const sconce_frame *frame, size_t light) {
    const char *name = frame->lights[light].name;
    return name ? json_sprintf("lights[%zu] \"%s\"", light, name)
                : json_sprintf("lights[%zu]", light);
}

static json_t *with_loss(json_t *lines, const sconce_frame *frame, const sconce_light_loss *loss) {
    json_t *light = report_light_label(frame, loss->light);
    if (!light || loss->reach == 0)
        return with_line(lines, "vanishes", light);
    json_t *text = json_sprintf("%s reaches %.1f pixels instead of %.1f", json_string_value(light),
                                loss->reach, loss->ideal_reach);
    json_decref(light);
    return with_line(lines, "shrinks", text);
}

json_t *report_fault_words(const banding_report *report) {
    const sconce_banding_trial *own = &report->figures->own;
    switch (own->fault) {
    case SCONCE_BUFFER_LOSES_LIGHT:
        return json_sprintf("the buffer rounds a whole light away, and is up to %d %s off",
                            own->max_error, codes(own->max_error));
    case SCONCE_BUFFER_SATURATED:
        return json_sprintf("the buffer is saturated: at scale %g it cannot hold %s light",
                            own->buffer.scale,
                            is_float(own->buffer.format) ? "the brightest" : "most of the");
    case SCONCE_BUFFER_TOO_SMALL:
        return json_sprintf("the buffer is too small: at %dx%d, %.0f%% of the lit pixels are far "
                            "from what a full-size one gives",
                            own->buffer.size.width, own->buffer.size.height,
                            report->figures->blurred_percent);
    default:
        return json_sprintf("the buffer is too coarse: it is up to %d %s off", own->max_error,
                            codes(own->max_error));
    }
}

json_t *report_banding_words(const banding_report *report) {
    const sconce_banding *figures = report->figures;
    json_t *lines = json_array();
    if (report->frame->layer_count > 0)
        lines = with_line(lines, "layer",
                          report_text(sconce_layer_name(report->frame, figures->layer)));
    if (figures->on_white)
        lines = with_line(lines, "judged on",
                          json_string("white, because the diffuse buffer is all black"));
    if (figures->own.fault)
        lines = with_line(lines, "fault", report_fault_words(report));
    lines = with_bands(lines, figures);
    lines = with_clipping(lines, report);
    lines = with_errors(lines, figures);
    for (size_t i = 0; i < figures->loss_count && i < MOST_LIGHTS_NAMED; i++)
        lines = with_loss(lines, report->frame, &figures->losses[i]);
    if (figures->loss_count <= MOST_LIGHTS_NAMED)
        return lines;
    return with_line(
        lines, "",
        json_sprintf("and %zu more, which --json lists", figures->loss_count - MOST_LIGHTS_NAMED));
}

/* A light that is too faint to be a fault may vanish in a buffer that meets the limits. */
static bool some_vanish(const sconce_banding *figures) {
    for (size_t i = 0; i < figures->loss_count; i++)
        if (figures->losses[i].reach == 0)
            return true;
    return false;
}

static json_t *better_advice(const banding_report *report) {
    const sconce_banding *figures = report->figures;
    const sconce_banding_trial *own = &figures->own, *better = figures->better;
    return json_sprintf("Use scale %g: it has a step of %d, has %.1f%% of pixels in bands and "
                        "clips %.2f%%. Scale %g is within the limits, but has a step of %d, has "
                        "%.1f%% in bands and clips %.2f%%%s.",
                        better->buffer.scale, better->max_step, figures->better_banded_percent,
                        percent_of_frame(report, better->clipped_pixels), own->buffer.scale,
                        own->max_step, figures->banded_percent,
                        percent_of_frame(report, own->clipped_pixels),
                        some_vanish(figures) ? ", and some lights vanish in it" : "");
}

/* What to change, where the frame's own buffer is past a limit. */
static json_t *change_advice(const banding_report *report) {
    const sconce_banding_trial *best = &report->figures->recommended;
    const sconce_format format = report->figures->own.buffer.format;
    const double clipped = percent_of_frame(report, best->clipped_pixels);
    const sconce_frame *frame = report->frame;
    if (best->buffer.size.width != frame->light_buffer.size.width)
        return json_sprintf("No buffer of %dx%d will do: use the frame's size, %dx%d, and %s at "
                            "scale %g, which has a step of %d.",
                            frame->light_buffer.size.width, frame->light_buffer.size.height,
                            frame->width, frame->height, sconce_format_name(best->buffer.format),
                            best->buffer.scale, best->max_step);
    if (best->fault)
        return json_string("No buffer that was tried will do: bring the lights' intensities, and "
                           "the scale, nearer to 1.");
    if (best->buffer.format == format && is_float(format))
        return json_sprintf("Use scale %g: %s holds all the light there, with a step of %d.",
                            best->buffer.scale, sconce_format_name(format), best->max_step);
    if (best->buffer.format == format)
        return json_sprintf("Use scale %g: it has a step of %d (limit %d) and clips %.2f%% of "
                            "pixels (limit %g%%).",
                            best->buffer.scale, best->max_step, report->limits.max_step, clipped,
                            report->limits.max_clipped_percent);
    if (is_float(best->buffer.format))
        return json_sprintf("No scale of %s will do: use rgb16f at scale %g, which holds "
                            "light past 1 and has a step of %d.",
                            sconce_format_name(format), best->buffer.scale, best->max_step);
    return json_sprintf("No scale of %s will do: use %s at scale %g, which has a step of "
                        "%d and clips %.2f%% of pixels.",
                        sconce_format_name(format), sconce_format_name(best->buffer.format),
                        best->buffer.scale, best->max_step, clipped);
}

static json_t *fault_advice(const banding_report *report) {
    json_t *change = change_advice(report), *fault = report_fault_words(report);
    json_t *advice = change && fault ? json_sprintf("%s Now %s.", json_string_value(change),
                                                    json_string_value(fault))
                                     : NULL;
    json_decref(change);
    json_decref(fault);
    return advice;
}

json_t *report_banding_advice(const banding_report *report) {
    const sconce_banding *figures = report->figures;
    const sconce_banding_trial *own = &figures->own;
    const sconce_light_buffer best = figures->recommended.buffer;
    const double clipped = percent_of_frame(report, own->clipped_pixels);
    if (report->is_of_game)
        return json_string("These figures are of the light buffer alone. 'sconce banding FRAME', "
                           "with no flag about that, advises in the engine's own settings.");
    if (own->fault)
        return fault_advice(report);
    if (is_float(own->buffer.format) && own->buffer.blend == SCONCE_BLEND_SCREEN)
        return json_sprintf("Keep %s: it has a step of %d.", sconce_format_name(own->buffer.format),
                            own->max_step);
    if (is_float(own->buffer.format))
        return json_sprintf("Keep %s: it holds light past 1, with a step of %d.",
                            sconce_format_name(own->buffer.format), own->max_step);
    if (figures->better)
        return better_advice(report);
    if (best.format == own->buffer.format && best.scale == own->buffer.scale)
        return json_sprintf("Keep scale %g: it has a step of %d (limit %d) and clips %.2f%% of "
                            "pixels (limit %g%%)%s.",
                            best.scale, own->max_step, report->limits.max_step, clipped,
                            report->limits.max_clipped_percent,
                            some_vanish(figures) ? ", but some lights vanish in it" : "");
    json_t *change = change_advice(report);
    json_t *advice = change ? json_sprintf("%s Now the step is %d and %.2f%% clip.",
                                           json_string_value(change), own->max_step, clipped)
                            : NULL;
    json_decref(change);
    return advice;
}
