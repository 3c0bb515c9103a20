#include "report/banding.h"

#include <math.h>

static json_t *trial_json(const banding_report *report, const sconce_banding_trial *tried) {
    const sconce_size size = tried->buffer.size.width
                                 ? tried->buffer.size
                                 : (sconce_size){report->frame->width, report->frame->height};
    /* clang-format off */
    return json_pack("{ss sf s[ii] sb si si sI sf si sf so sb sb ss}",
                     "format", sconce_format_name(tried->buffer.format),
                     "scale", (double)tried->buffer.scale,
                     "size", size.width, size.height,
                     "dither", tried->buffer.dither,
                     "max_step", tried->max_step,
                     "largest_step", tried->largest_step,
                     "clipped_pixels", (json_int_t)tried->clipped_pixels,
                     "clipped_percent", percent_of_frame(report, tried->clipped_pixels),
                     "max_error", tried->max_error,
                     "rms_error", tried->rms_error,
                     "psnr", report_number(tried->psnr),
                     "unbanded", tried->unbanded,
                     "unclipped", tried->unclipped,
                     "fault", sconce_buffer_fault_name(tried->fault));
    /* clang-format on */
}

static json_t *sweep_json(const banding_report *report) {
    json_t *sweep = json_array();
    for (size_t i = 0; i < report->figures->sweep_count; i++)
        sweep = report_append(sweep, trial_json(report, &report->figures->sweep[i]));
    return sweep;
}

static json_t *losses_json(const banding_report *report) {
    json_t *losses = json_array();
    for (size_t i = 0; i < report->figures->loss_count; i++) {
        const sconce_light_loss *loss = &report->figures->losses[i];
        losses = report_append(losses,
                               json_pack("{sI so sf sf}", "light", (json_int_t)loss->light, "name",
                                         report_text(report->frame->lights[loss->light].name),
                                         "reach", loss->reach, "ideal_reach", loss->ideal_reach));
    }
    return losses;
}

static json_t *better_json(const banding_report *report) {
    const sconce_banding *figures = report->figures;
    return figures->better ? report_with_all(trial_json(report, figures->better),
                                             json_pack("{sf}", "banded_percent",
                                                       figures->better_banded_percent))
                           : json_null();
}

/* The sweep's scales are whole numbers, unless it tries only the frame's own. */
static json_t *scale_or_null(float scale) {
    if (scale > 0x1p24F || scale != floorf(scale))
        return json_real(scale);
    return scale > 0 ? json_integer((json_int_t)scale) : json_null();
}

json_t *report_banding_json(const banding_report *report) {
    const sconce_banding *figures = report->figures;
    /* clang-format off */
    return report_with_all(trial_json(report, &figures->own),
                  json_pack("{sI sf si si sI sf sf sf sf so so so so so so so sb sf so}",
                            "levels", (json_int_t)figures->levels,
                            "banded_percent", figures->banded_percent,
                            "median_band_width", figures->median_band_width,
                            "widest_band", figures->widest_band,
                            "output_clipped_pixels", (json_int_t)figures->output_clipped_pixels,
                            "output_rounding_percent", figures->output_rounding_percent,
                            "plain_blurred_error", figures->plain_blurred_error,
                            "dithered_blurred_error", figures->dithered_blurred_error,
                            "light_lost_percent", figures->light_lost_percent,
                            "losses", losses_json(report),
                            "min_scale_unclipped", scale_or_null(figures->min_scale_unclipped),
                            "max_scale_unbanded", scale_or_null(figures->max_scale_unbanded),
                            "advice", report_banding_advice(report),
                            "recommended", trial_json(report, &figures->recommended),
                            "sweep", sweep_json(report),
                            "better", better_json(report),
                            "on_white", figures->on_white,
                            "blurred_percent", figures->blurred_percent,
                            "layer", report_text(sconce_layer_name(report->frame, figures->layer))));
    /* clang-format on */
}
