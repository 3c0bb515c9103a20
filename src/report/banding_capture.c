/* The bands of a capture, as JSON and as words. */
#include "report/banding.h"

static json_t *image_advice(const sconce_frame *frame, int64_t light) {
    json_t *name = report_light_label(frame, (size_t)light);
    json_t *advice = name ? json_sprintf("The image of %s made the bands: its levels lie too far "
                                         "apart, and no light buffer helps. Make it span all 256 "
                                         "and lower the intensity, dither it, or use a formula.",
                                         json_string_value(name))
                          : NULL;
    json_decref(name);
    return advice;
}

static json_t *capture_advice(const sconce_frame *frame, const sconce_capture_banding *figures) {
    if (figures->too_coarse && figures->cause == SCONCE_BANDS_LIGHT_BUFFER)
        return json_sprintf(
            "The light buffer, or a later rounding, is too coarse: %.0f%% of the lit "
            "pixels are far from ideal light. Run this without the capture to find "
            "a better scale or format.",
            figures->far_percent);
    switch (figures->cause) {
    case SCONCE_BANDS_LIGHT_IMAGE:
        return image_advice(frame, figures->light);
    case SCONCE_BANDS_LIGHT_BUFFER:
        return json_string("The light buffer made the bands: the picture steps where ideal light "
                           "is smooth. Run this without the capture to find a better scale or "
                           "format.");
    case SCONCE_BANDS_OUTPUT:
        return json_string(
            "The 8-bit output made the bands: they are one code high, as under "
            "ideal light. Only dithering the final picture, or a deeper one, helps.");
    default:
        return figures->noise ? json_sprintf("The capture has no bands. It has noise with steps of "
                                             "up to %d, such as debanding adds to hide them.",
                                             figures->noise)
                              : json_string("The capture has no bands.");
    }
}

json_t *report_capture_words(const sconce_frame *frame, const sconce_capture_banding *figures) {
    /* clang-format off */
    json_t *lines = json_pack(
        "[[so] [so] [so] [so] [so]]",
        "step", json_sprintf("%d in output codes at band edges (99th percentile; the largest is %d)",
                             figures->max_step, figures->largest_step),
        "light buffer", json_sprintf("%.1f%% of pixels lie in its bands, with an edge of 2 or more",
                                     figures->light_buffer_percent),
        "light images", json_sprintf("%.1f%% lie in theirs", figures->light_image_percent),
        "8-bit output", json_sprintf("%.1f%% more lie in rings of one code",
                                     figures->output_percent),
        "error", json_sprintf("at most %d in output codes against ideal light, RMS %.2f",
                              figures->max_error, figures->rms_error));
    /* clang-format on */
    if (frame->layer_count == 0 && !frame->emissive)
        return lines;
    json_t *layer = report_joined(report_text(sconce_layer_name(frame, figures->layer)), ", ",
                                  json_string("on the pixels that show it alone"));
    return report_append(lines, json_pack("[so]", "layer", layer));
}

json_t *report_capture_json(const sconce_frame *frame, const sconce_capture_banding *figures) {
    /* clang-format off */
    return json_pack("{ss so si si sf sf sf sf si sf sf sb si so so}",
                     "cause", sconce_band_cause_name(figures->cause),
                     "light", figures->light < 0 ? json_null() : json_integer(figures->light),
                     "max_step", figures->max_step,
                     "largest_step", figures->largest_step,
                     "banded_percent", figures->banded_percent,
                     "light_buffer_percent", figures->light_buffer_percent,
                     "light_image_percent", figures->light_image_percent,
                     "output_percent", figures->output_percent,
                     "max_error", figures->max_error,
                     "rms_error", figures->rms_error,
                     "far_percent", figures->far_percent,
                     "too_coarse", figures->too_coarse,
                     "noise", figures->noise,
                     "layer", report_text(sconce_layer_name(frame, figures->layer)),
                     "advice", capture_advice(frame, figures));
    /* clang-format on */
}
