/* The bands of a game's frame as JSON, and what to do about them in its engine's own settings. */
#include "report/banding.h"
#include "report/page.h"

#include <math.h>

/* What to change. An engine that has no such setting has no words for it, and takes NONE's. */
typedef enum setting {
    PICTURE_FILTER,
    BUFFER_FILTER,
    BYTE_FORMAT,
    FLOAT_FORMAT,
    STRENGTH,
    SMOOTH_PICTURE,
    SHADOW_TAPS,
    DITHERING,
    SETTING_COUNT
} setting;

static const char *const WORDS[][SETTING_COUNT] = {
    [SCONCE_ENGINE_NONE] =
        {[PICTURE_FILTER] = "Filter the lights' pictures linearly",
         [BUFFER_FILTER] = "Filter that texture linearly",
         [BYTE_FORMAT] = "Give that texture 8 bits a channel",
         [FLOAT_FORMAT] = "Give that texture a 16-bit float format",
         [STRENGTH] = "brightness",
         [SMOOTH_PICTURE] = "a smooth gradient, saved with all 8 bits",
         [SHADOW_TAPS] = "Take more samples of the shadows, or blur them less",
         [DITHERING] = "a shader that adds half a code of noise before the picture is rounded"},
    [SCONCE_ENGINE_GODOT4] =
        {[PICTURE_FILTER] =
             ("Set texture_filter to Linear on the items under it, since Forward+ and "
              "Mobile read a light's texture with the lit item's filter"),
         [STRENGTH] = "energy",
         [SMOOTH_PICTURE] = "a radial GradientTexture2D",
         [SHADOW_TAPS] = ("Lower the lights' shadow_filter_smooth, and set their shadow_filter to "
                          "PCF13 if it is PCF5")},
    [SCONCE_ENGINE_GODOT3] =
        {[PICTURE_FILTER] = "Switch Filter on for the lights' textures, in the Import dock",
         [STRENGTH] = "color",
         [SHADOW_TAPS] = ("Lower the lights' shadow_filter_smooth, and raise their shadow_filter "
                          "towards PCF13")},
    [SCONCE_ENGINE_LOVE] =
        {[PICTURE_FILTER] = ("Call setFilter(\"linear\", \"linear\") on each light's image, which "
                             "leaves the art as sharp as it is"),
         [BUFFER_FILTER] = "Call setFilter(\"linear\", \"linear\") on the light canvas",
         [BYTE_FORMAT] = "Pass {format = \"rgba8\"} to love.graphics.newCanvas",
         [FLOAT_FORMAT] = "Pass {format = \"rgba16f\"} to love.graphics.newCanvas",
         [STRENGTH] = "colour"},
    [SCONCE_ENGINE_PHASER] = {[STRENGTH] = "intensity"},
    [SCONCE_ENGINE_PIXI] = {
        [PICTURE_FILTER] = "Set source.scaleMode = \"linear\" on each light's texture",
        [BUFFER_FILTER] = "Set source.scaleMode = \"linear\" on the lights' RenderTexture",
        [FLOAT_FORMAT] = "Pass format: \"rgba16float\" to RenderTexture.create",
        [STRENGTH] = "tint"}};

static const char *words_for(const game_report *report, setting which) {
    const char *own = WORDS[report->engine][which];
    return own ? own : WORDS[SCONCE_ENGINE_NONE][which];
}

static json_t *filter_advice(const game_report *report, const sconce_band_finding *found,
                             const char *light) {
    const double times = ceil(found->texel_size);
    if (report->engine != SCONCE_ENGINE_GODOT4 || times < 2)
        return json_sprintf("The picture of %s is enlarged with the nearest filter. %s.", light,
                            words_for(report, PICTURE_FILTER));
    return json_sprintf("The picture of %s is enlarged with the nearest filter. %s. Or, to keep "
                        "pixel art sharp, redraw that texture %g times as large and divide "
                        "texture_scale by %g.",
                        light, words_for(report, PICTURE_FILTER), times, times);
}

static json_t *image_advice(const game_report *report, const sconce_band_finding *found,
                            const char *light) {
    const char *strength = words_for(report, STRENGTH);
    if (found->peak <= 255 / 2 && found->gain > 1)
        return json_sprintf("The picture of %s reaches only %d of 255, and its %s multiplies each "
                            "of its steps. Redraw it to reach 255, and multiply the %s by %.2g.",
                            light, found->peak, strength, strength, found->peak / 255.0);
    if (3 * found->levels < found->peak)
        return json_sprintf("The picture of %s has only %d levels, and no setting fills in those "
                            "between. Replace it with %s.",
                            light, found->levels, words_for(report, SMOOTH_PICTURE));
    if (found->gain <= 2)
        return json_sprintf("The picture of %s has steps of its own, such as a jagged edge. If "
                            "they are not meant, blur it in an image editor.",
                            light);
    return json_sprintf("The picture of %s has 8 bits, and its %s multiplies each of its steps by "
                        "%.2g. Lower the %s, and brighten the art or the picture to match.",
                        light, strength, found->gain, strength);
}

static json_t *buffer_advice(const game_report *report) {
    const bool is_enough = report->figures->improved->light_buffer.format == SCONCE_FORMAT_RGB8;
    return json_sprintf("The texture that the lights are drawn into has too few bits. %s%s.",
                        words_for(report, is_enough ? BYTE_FORMAT : FLOAT_FORMAT),
                        is_enough ? "" : "; it keeps light above 1, so overlaps may get brighter");
}

static json_t *output_advice(const game_report *report, int32_t step) {
    return json_sprintf(
        "%s No setting of the lights would help. If they still show, hide them with "
        "%s.",
        step > 1 ? "The steps are where two roundings to 8 bits meet."
                 : "The steps are one code high, the least that 8 bits can have.",
        words_for(report, DITHERING));
}

static json_t *change_for(const game_report *report, const sconce_band_finding *found,
                          const char *light) {
    switch (found->cause) {
    case SCONCE_BANDS_LIGHT_FILTER:
        return filter_advice(report, found, light);
    case SCONCE_BANDS_LIGHT_IMAGE:
        return image_advice(report, found, light);
    case SCONCE_BANDS_LIGHT_BUFFER:
        return buffer_advice(report);
    case SCONCE_BANDS_BUFFER_FILTER:
        return json_sprintf("The texture that the lights are drawn into is enlarged with the "
                            "nearest filter. %s.",
                            words_for(report, BUFFER_FILTER));
    case SCONCE_BANDS_SHADOW_FILTER:
        return json_sprintf("The samples of the soft shadows lie so far apart that each shows. %s.",
                            words_for(report, SHADOW_TAPS));
    case SCONCE_BANDS_SHAPES:
        return json_sprintf("A stack of flat shapes, such as %s, makes a ring for each. Draw one "
                            "picture of a gradient in their place, with the linear filter.",
                            light);
    case SCONCE_BANDS_ART:
        return json_string("A gradient in the art has steps of its own, which the light only "
                           "multiplies. Repaint it with more levels or with dithering, and "
                           "brighter if the light on it is above 1.");
    case SCONCE_BANDS_UNKNOWN:
        return json_string("The picture steps where the lights are smooth, and no setting of "
                           "theirs explains it. Look on the map for a shader, an added sprite or a "
                           "dropped light; 'sconce verify' can name some.");
    default:
        return output_advice(report, found->step);
    }
}

static json_t *finding_advice(const game_report *report, const sconce_band_finding *found) {
    json_t *light = found->light < 0 ? json_string("a light")
                                     : report_light_name(report->frame, (size_t)found->light);
    json_t *change = light ? change_for(report, found, json_string_value(light)) : NULL;
    json_decref(light);
    if (found->step_after < 0 || found->step_after >= found->step)
        return change;
    return report_joined(
        change, " ",
        json_sprintf("That takes this step from %d to about %d.", found->step, found->step_after));
}

static json_t *index_or_null(int64_t number) {
    return number < 0 ? json_null() : json_integer(number);
}

static json_t *finding_json(const game_report *report, const sconce_band_finding *found) {
    return json_pack("{ss si so so so}", "cause", sconce_band_cause_name(found->cause), "step",
                     found->step, "step_after", index_or_null(found->step_after), "light",
                     index_or_null(found->light), "advice", finding_advice(report, found));
}

json_t *report_game_json(const game_report *report) {
    const sconce_game_banding *figures = report->figures;
    const bool has_any = figures->finding_count > 0;
    json_t *findings = json_array();
    json_t *advice = has_any ? finding_advice(report, figures->findings)
                             : json_string("The light has no gradient, and so no bands.");
    for (size_t i = 0; i < figures->finding_count; i++) {
        findings = report_append(findings, finding_json(report, &figures->findings[i]));
        if (i > 0)
            advice = report_joined(advice, " ", finding_advice(report, &figures->findings[i]));
    }
    /* clang-format off */
    return json_pack("{ss? ss so si si sf sf sf sb so so so}",
                     "engine", sconce_engine_name(report->engine),
                     "cause", sconce_band_cause_name(has_any ? figures->findings->cause : SCONCE_BANDS_NONE),
                     "light", index_or_null(has_any ? figures->findings->light : -1),
                     "max_step", figures->max_step,
                     "largest_step", figures->largest_step,
                     "banded_percent", figures->banded_percent,
                     "judged_percent", figures->judged_percent,
                     "far_percent", figures->far_percent,
                     "modelled", figures->is_modelled,
                     "layer", report_text(sconce_layer_name(report->frame, figures->layer)),
                     "findings", findings,
                     "advice", advice);
    /* clang-format on */
}

json_t *report_game_words(const game_report *report) {
    const sconce_game_banding *figures = report->figures;
    json_t *lines = json_pack(
        "[[so] [so] [so]]", "step",
        json_sprintf("%d in output codes at band edges (99th percentile)", figures->max_step),
        "banded",
        json_sprintf("%.1f%% of pixels lie in a band with an edge of 2 or more",
                     figures->banded_percent),
        "judged",
        json_sprintf("%.0f%% of the pixels of %s", figures->judged_percent,
                     figures->is_modelled ? "Sconce's own picture, for want of a capture that "
                                            "shows this layer alone"
                                          : "the capture"));
    if (report->frame->layer_count > 0)
        lines = report_append(
            lines, json_pack("[so]", "layer",
                             report_text(sconce_layer_name(report->frame, figures->layer))));
    if (figures->far_percent >= 1)
        lines = report_append(
            lines, json_pack("[so]", "left out",
                             json_sprintf("%.0f%% are not what the lights give; verify can say why",
                                          figures->far_percent)));
    return lines;
}
