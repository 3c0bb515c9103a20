#include "verify/verification.h"

#include "core/error.h"
#include "core/frame_check.h"
#include "core/image.h"
#include "raster/render.h"
#include "verify/calibration.h"
#include "verify/ignore.h"
#include "verify/ranges/noise.h"
#include "verify/ranges/reference.h"

#include <stdlib.h>

static bool check_request(const sconce_frame *frame, const sconce_image *capture,
                          const sconce_verify_options *wanted, sconce_error *error) {
    if (!sconce_stage_name(wanted->stage))
        return FAIL(error, SCONCE_ERROR_INPUT, "stage: expected a SCONCE_STAGE_ value");
    if (wanted->profile && !sconce_profile_name(wanted->profile))
        return FAIL(error, SCONCE_ERROR_INPUT, "profile: expected a SCONCE_PROFILE_ value");
    if (!sconce_check_layer_number(frame, wanted->layer, error))
        return false;
    if (wanted->layer && wanted->stage == SCONCE_STAGE_FINAL)
        return FAIL(
            error, SCONCE_ERROR_INPUT,
            "layer: the final picture shows every layer; choose the diffuse or the light stage");
    const sconce_size size = sconce_stage_size(frame, wanted->stage);
    const int32_t width = size.width, height = size.height;
    static const bounds percent = {0, 100, .expected = "a number from 0 to 100"};
    return check_number(wanted->min_judged, &percent, "min_judged", error) &&
           check_number(wanted->shadow_margin, &DISTANCE, "shadow_margin", error) &&
           sconce_image_check_size(capture, "capture", width, height, error) &&
           (!wanted->low || sconce_image_check_size(wanted->low, "low", width, height, error)) &&
           (!wanted->high || sconce_image_check_size(wanted->high, "high", width, height, error));
}

/* The normal buffer is drawn as the diffuse one is, so from here on it is judged as that stage. A
 * given buffer is most likely the very capture, and would vouch for itself. */
static bool take_normals_as_diffuse(verification *run) {
    run->shows_normals = true;
    run->wanted.stage = SCONCE_STAGE_DIFFUSE;
    run->frame.normals = NULL;
    if (run->wanted.layer)
        return FAIL(run->error, SCONCE_ERROR_INPUT, "layer: all layers share the normal buffer");
    return sconce_frame_has_normals(&run->frame) ||
           FAIL(run->error, SCONCE_ERROR_INPUT,
                "the normals stage is checked against the sprites' normal maps, and no sprite or "
                "tilemap has `normals`");
}

static bool draw_reference(verification *run) {
    sconce_image *picture = &run->reference.picture;
    if (!run->shows_normals)
        return sconce_draw_reference(&run->prepared, run->wanted.stage, run->wanted.layer,
                                     &run->options, &run->reference, run->error);
    return sconce_image_create(run->frame.width, run->frame.height, picture, run->error) &&
           sconce_render_normals(&run->frame, &run->options, picture, run->error);
}

bool sconce_draw_unlit(verification *run) {
    sconce_frame frame = run->frame;
    frame.light_count = 0;
    return run->unlit.pixels || run->wanted.stage == SCONCE_STAGE_DIFFUSE ||
           sconce_draw_frame(&frame, run->wanted.stage, run->wanted.layer, &run->options,
                             &run->unlit, run->error);
}

/* Only the sieve needs the picture this early. */
static bool offer_unlit(verification *run) {
    if (!is_forward_profile(run->wanted.profile) || run->wanted.stage != SCONCE_STAGE_FINAL ||
        !sconce_only_adds_pictures(&run->prepared))
        return true;
    run->reference.unlit = &run->unlit;
    return sconce_draw_unlit(run);
}

bool sconce_verification_open(verification *run, const sconce_frame *frame,
                              const sconce_image *capture, watched_search *watch) {
    sconce_error *error = run->error;
    if (!sconce_check_settings(frame, &run->options, error))
        return false;
    run->frame = *frame;
    if (run->wanted.stage == SCONCE_STAGE_NORMALS && !take_normals_as_diffuse(run))
        return false;
    if (sconce_profile_name(run->wanted.profile) && is_forward_profile(run->wanted.profile))
        run->frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    return sconce_prepare(&run->frame, &run->options, &run->prepared, error) &&
           check_request(frame, capture, &run->wanted, error) &&
           sconce_map_ignored(frame, &run->wanted, &run->ignored, error) &&
           sconce_calibrate(&run->prepared, &run->options, &run->wanted, &run->ceilings,
                            &run->ignored, error) &&
           sconce_draw_normals(&run->prepared, &run->options, error) && draw_reference(run) &&
           offer_unlit(run) && sconce_cover_quads(&run->quads, &run->prepared, SIZE_MAX, error) &&
           sconce_cover_lights(&run->lights, &run->prepared, SIZE_MAX, error) &&
           sconce_tally_create(&run->tally, capture, watch, error);
}

void sconce_verification_close(verification *run) {
    free(run->ignored);
    free(run->hides_softness);
    free(run->ceilings.pixels);
    sconce_reference_free(&run->reference);
    sconce_image_free(&run->unlit);
    sconce_tally_free(&run->tally);
    sconce_coverage_free(&run->quads);
    sconce_coverage_free(&run->lights);
    sconce_prepared_free(&run->prepared);
}

pipeline sconce_pipeline_of(const verification *run, sconce_profile profile) {
    error_terms terms = *sconce_terms_of(profile);
    terms.debands = run->debands && may_deband(&terms, run->wanted.stage);
    const bool has_reference = run->colors == COLOR_FLOAT && holds_reference(&terms);
    return (pipeline){.quads = &run->quads,
                      .lights = &run->lights,
                      .quirks.shows_normals = run->shows_normals,
                      .terms = terms,
                      .stage = run->wanted.stage,
                      .layer = run->wanted.layer,
                      .isa = run->options.isa,
                      .allowed = {run->wanted.shadow_margin, run->ignored,
                                  run->reference.picture.width, false,
                                  run->ceilings.pixels ? &run->ceilings : NULL},
                      .reference = has_reference ? &run->reference : NULL};
}

void sconce_choose_colors(verification *run, color_coding colors) {
    if (colors != run->colors)
        sconce_send_colors(&run->prepared, colors);
    run->colors = colors;
}

static color_coding last_accepted_colors(const verification *run) {
    return run->wanted.byte_color ? COLOR_BYTE_CUT : COLOR_FLOAT;
}

/* `counted` is the profile that the tally's rows were last counted by, or NONE. Rows that fitted it
 * need no second look under a profile that contains it. */
static bool fits(verification *run, sconce_profile profile, sconce_profile *counted) {
    for (color_coding colors = COLOR_FLOAT; colors <= last_accepted_colors(run); colors++) {
        sconce_choose_colors(run, colors);
        const pipeline gpu = sconce_pipeline_of(run, profile);
        if (gpu.terms.debands != run->debands || sconce_tally_misses_again(&run->tally, &gpu))
            continue;
        if (run->wanted.byte_color || !sconce_profile_contains(profile, *counted))
            sconce_tally_reset(&run->tally);
        *counted = profile;
        if (sconce_tally_fits(&run->tally, &gpu) &&
            (!run->debands || sconce_differs_by_noise(&gpu, run->tally.capture)))
            return true;
    }
    return false;
}

static sconce_profile first_fit_in_turn(verification *run, sconce_profile demanded,
                                        profile_turn current) {
    sconce_profile counted = SCONCE_PROFILE_NONE;
    FOR_PROFILES(row) {
        if (row->turn == current &&
            sconce_is_accepted(row, demanded, &run->prepared, run->wanted.stage) &&
            fits(run, row->profile, &counted))
            return row->profile;
    }
    return SCONCE_PROFILE_NONE;
}

sconce_profile sconce_first_accepted_fit(verification *run, sconce_profile demanded) {
    for (profile_turn current = FIRST_TURN; current < TURN_COUNT; current++)
        for (int32_t noisy = 0; noisy < 2; noisy++) {
            run->debands = noisy;
            const sconce_profile fit = first_fit_in_turn(run, demanded, current);
            if (fit)
                return fit;
        }
    run->debands = false;
    return SCONCE_PROFILE_NONE;
}

profile_list sconce_measuring_profiles(const verification *run, sconce_profile demanded,
                                       sconce_profile before) {
    profile_list found = {0};
    FOR_PROFILES(row) {
        if (row->profile == before)
            break;
        if ((row->measures || row->profile == demanded) &&
            sconce_is_accepted(row, demanded, &run->prepared, run->wanted.stage))
            sconce_keep_widest(&found, row->profile);
    }
    return found;
}

sconce_profile sconce_measure_nearest(verification *run, profile_list profiles, counted_rows rows) {
    sconce_profile nearest = profiles.items[0];
    color_coding nearest_colors = COLOR_FLOAT;
    int64_t fewest = INT64_MAX;
    for (color_coding colors = COLOR_FLOAT; colors <= last_accepted_colors(run); colors++)
        for (size_t i = 0; i < profiles.count; i++) {
            sconce_choose_colors(run, colors);
            const pipeline gpu = sconce_pipeline_of(run, profiles.items[i]);
            const int64_t outside = sconce_tally_count(&run->tally, &gpu, ROWS_TO_SEARCH);
            if (outside < fewest) {
                fewest = outside;
                nearest = profiles.items[i];
                nearest_colors = colors;
            }
        }
    sconce_choose_colors(run, nearest_colors);
    const pipeline gpu = sconce_pipeline_of(run, nearest);
    sconce_tally_count(&run->tally, &gpu, rows);
    return nearest;
}
