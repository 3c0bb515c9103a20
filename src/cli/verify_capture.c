#include "cli/verify_capture.h"

#include "cli/guard.h"
#include "cli/verify_pages.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LISTED = 12 };

static void list_lights(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    for (size_t i = 0; i < verdict->light_count && i < MOST_LISTED; i++) {
        const sconce_light *light = &result->frame->lights[verdict->lights[i]];
        say("    lights[%zu]%s%s at (%g, %g)", verdict->lights[i], light->name ? " " : "",
            light->name ? light->name : "", light->position.x, light->position.y);
    }
    if (verdict->light_count > MOST_LISTED)
        say("    and %zu more; --json lists them all", verdict->light_count - MOST_LISTED);
}

static void list_occluders(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    for (size_t i = 0; i < verdict->occluder_count && i < MOST_LISTED; i++) {
        const sconce_occluder *shape = &result->frame->occluders[verdict->occluders[i]];
        const sconce_vec2 corner = shape->shape == SCONCE_SHAPE_RECT
                                       ? (sconce_vec2){shape->rect.x, shape->rect.y}
                                       : shape->points[0];
        say("    occluders[%zu]%s%s near (%g, %g)", verdict->occluders[i], shape->name ? " " : "",
            shape->name ? shape->name : "", shape->position.x + corner.x,
            shape->position.y + corner.y);
    }
    if (verdict->occluder_count > MOST_LISTED)
        say("    and %zu more; --json lists them all", verdict->occluder_count - MOST_LISTED);
}

static void describe_causes(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    say("  cause: %s: %s", verdict->cause, verdict->detail);
    for (size_t i = 1; i < verdict->cause_count; i++)
        say("  and also: %s: %s", verdict->causes[i].cause, verdict->causes[i].detail);
    list_lights(result);
    list_occluders(result);
    say("  fix: %s", verdict->fix);
    for (size_t i = 1; i < verdict->cause_count; i++)
        say("  and also: %s", verdict->causes[i].fix);
    if (!verdict->guess.cause)
        return;
    say("  Only a guess, which accounts for about %.0f%% of the error: %s: %s",
        100 * verdict->guess_explains, verdict->guess.cause, verdict->guess.detail);
    say("  If so: %s", verdict->guess.fix);
}

static void describe_failure(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    const bool narrowed = verdict->profile == verdict->measured_by;
    say("FAIL %s: %" PRId64
        " pixel%s of the %s stage %s outside %sthe %s profile, by up to %d at (%d, %d)",
        result->capture_path, verdict->pixels_outside, plural(verdict->pixels_outside),
        sconce_stage_name(result->stage), verdict->pixels_outside == 1 ? "is" : "are",
        narrowed ? "a narrower form of " : "", sconce_profile_name(verdict->measured_by),
        verdict->worst, verdict->worst_x, verdict->worst_y);
    describe_causes(result);
    if (verdict->profile == SCONCE_PROFILE_SPEC)
        say("  It fits only spec: all that the specifications allow, which is more than real "
            "drivers need.");
    else if (verdict->profile && !narrowed)
        say("  The tightest profile that it fits as it stands is %s.",
            sconce_profile_name(verdict->profile));
}

static void describe_sharpness(sconce_sharpness sharp) {
    char shift[64] = "none", gain[64] = "none", light[64] = "none";
    if (sharp.shift > 0)
        snprintf(shift, sizeof shift, "%g pixel%s", sharp.shift, sharp.shift == 1 ? "" : "s");
    if (sharp.gain > 0)
        snprintf(gain, sizeof gain, "%g", sharp.gain);
    if (sharp.light > 0)
        snprintf(light, sizeof light, "%.2g", sharp.light);
    say("  sharpness, about the least that it would have caught: shift %s, gain %s, missing light "
        "%s",
        shift, gain, light);
}

static void describe_pass(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    say("pass %s: the %s stage fits the %s profile", result->capture_path,
        sconce_stage_name(result->stage), sconce_profile_name(verdict->profile));
    if (verdict->rests_on)
        say("  Its ranges are wide, so the pass rests on a narrower model: %s.", verdict->rests_on);
    if (result->stage != SCONCE_STAGE_DIFFUSE)
        describe_sharpness(verdict->sharpness);
    if (verdict->dithered)
        say("  dither: it differs from the reference in an ordered pattern. GL_DITHER starts on.");
    if (verdict->ring_pixels)
        say("  rings: %" PRId64 " pixels, first at (%d, %d), lie along lines that are one code of "
            "light from the reference. Drivers may round so.",
            verdict->ring_pixels, verdict->ring_x, verdict->ring_y);
    if (verdict->seam_pixels)
        say("  seams: %" PRId64
            " pixel%s, first at (%d, %d). Drivers may read a texel from just outside a quad's "
            "source (pad the atlas to hide it), or crack a quad that they clip.",
            verdict->seam_pixels, plural(verdict->seam_pixels), verdict->seam_x, verdict->seam_y);
}

static void describe(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    if (verdict->pass) {
        describe_pass(result);
    } else if (verdict->inconclusive) {
        say("FAIL %s: inconclusive: the %s stage fits the %s profile, but %s", result->capture_path,
            sconce_stage_name(result->stage), sconce_profile_name(verdict->profile),
            verdict->detail);
        say("  fix: %s", verdict->fix);
    } else {
        describe_failure(result);
    }
    if (verdict->ignored_pixels)
        say("  ignored: %" PRId64 " pixel%s, %.3g%% of the capture", verdict->ignored_pixels,
            plural(verdict->ignored_pixels),
            100.0 * (double)verdict->ignored_pixels / result->capture.width /
                result->capture.height);
}

static exit_status reject_size(const capture_check *check, report_verdict *result, json_t **json) {
    const sconce_size size = sconce_stage_size(check->frame, result->stage);
    const size_advice advice =
        explain_stage_size(&result->capture, &check->capture, check->frame, result->stage);
    result->verdict =
        (sconce_verdict){.cause = "wrong-size",
                         .fix = "Capture the frame at its own size, or pass the flags named.",
                         .pixels_outside = (int64_t)size.width * size.height};
    snprintf(result->verdict.detail, sizeof result->verdict.detail, "%s", advice.text);
    if (check->report && !write_verdict_page(check->report, result))
        return STATUS_TROUBLE;
    if (json)
        *json = report_verdict_json(result);
    else
        say("FAIL %s: it is %s", check->file, advice.text);
    return STATUS_FAILED;
}

static bool prepare_pictures(const capture_check *check, report_verdict *result,
                             sconce_error *error) {
    const int32_t width = result->capture.width, height = result->capture.height;
    /* Alpha is not judged, so it must not hide pixels from the reader either. */
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            sconce_image_at(&result->capture, x, y)[3] = 255;
    return sconce_image_create(width, height, &result->low, error) &&
           sconce_image_create(width, height, &result->high, error) &&
           sconce_image_create(width, height, &result->reference, error) &&
           sconce_render(check->frame, &check->input->flags->options, result->stage,
                         &result->reference, error);
}

static sconce_verify_options merged_options(const capture_check *check, const sconce_image *mask) {
    const sconce_verify_options scene = sconce_scene_verify_options(check->input->scene);
    const bool flagged = check->ignore.count || check->ignore.mask;
    sconce_verify_options wanted = check->wanted;
    wanted.profile = wanted.profile ? wanted.profile : scene.profile;
    wanted.byte_color |= scene.byte_color;
    wanted.shadow_margin = isnan(wanted.shadow_margin) ? scene.shadow_margin : wanted.shadow_margin;
    wanted.ignore = flagged ? check->ignore.areas : scene.ignore;
    wanted.ignore_count = flagged ? check->ignore.count : scene.ignore_count;
    wanted.ignore_mask = check->ignore.mask ? mask : flagged ? NULL : scene.ignore_mask;
    return wanted;
}

static exit_status check_capture(const capture_check *check, const sconce_image *mask,
                                 report_verdict *result, json_t **json) {
    sconce_verify_options wanted = merged_options(check, mask);
    if (check->diff || check->report) {
        wanted.low = &result->low;
        wanted.high = &result->high;
    }
    sconce_error error;
    if ((wanted.low && !prepare_pictures(check, result, &error)) ||
        !sconce_verify(check->frame, &check->input->flags->options, &result->capture, &wanted,
                       &result->verdict, &error) ||
        (check->diff && !report_save_verdict_picture(check->diff, result, &error)))
        return TROUBLE("%s", error.message);
    const bool light_shows = result->verdict.sharpness.gain > 0;
    if (result->stage == SCONCE_STAGE_FINAL && !light_shows &&
        !warn_if_no_light_shows(check->input, check->frame, check->file))
        return STATUS_TROUBLE;
    if (check->report && !write_verdict_page(check->report, result))
        return STATUS_TROUBLE;
    if (json)
        *json = report_verdict_json(result);
    else
        describe(result);
    return result->verdict.pass ? STATUS_PASSED : STATUS_FAILED;
}

static exit_status check_file(const capture_check *check, json_t **json) {
    report_verdict result = {.scene_path = check->input->path,
                             .capture_path = check->file,
                             .frame = check->frame,
                             .stage = check->wanted.stage};
    if (!load_capture(check->file, &check->capture, &result.capture))
        return STATUS_TROUBLE;
    const bool same_size = has_size(&result.capture, sconce_stage_size(check->frame, result.stage));
    sconce_image mask = {0};
    exit_status status = STATUS_TROUBLE;
    if (!same_size)
        status = reject_size(check, &result, json);
    else if (!check->ignore.mask || load_picture(check->ignore.mask, &mask))
        status = check_capture(check, &mask, &result, json);
    sconce_image_free(&mask);
    sconce_verdict_free(&result.verdict);
    sconce_image_free(&result.capture);
    sconce_image_free(&result.reference);
    sconce_image_free(&result.low);
    sconce_image_free(&result.high);
    return status;
}

/* Whether the check takes its diffuse buffer from beside its capture: NAME@TIME.diffuse.png, or
 * else NAME.diffuse.png. */
static bool name_captured_diffuse(const capture_check *check, path *file) {
    const char *slash = strrchr(check->file, '/');
    const int folder = slash ? (int)(slash + 1 - check->file) : 0;
    const picture_name name = read_picture_name(check->file);
    const size_t lengths[] = {strlen(name.stem.text), name.scene_length};
    for (size_t i = 0;
         check->captured_diffuse && check->wanted.stage == SCONCE_STAGE_FINAL && i < 2; i++)
        if (make_path(file, "%.*s%.*s.diffuse.png", folder, check->file, (int)lengths[i],
                      name.stem.text) &&
            sconce_file_kind(file->text) != FILE_MISSING)
            return true;
    return false;
}

bool declare_check(const capture_check *check) {
    path diffuse;
    return will_read(check->file) &&
           (!name_captured_diffuse(check, &diffuse) || will_read(diffuse.text)) &&
           (!check->diff || will_write(check->diff)) &&
           (!check->report || will_write(check->report));
}

exit_status verify_capture(const capture_check *check, json_t **json) {
    path file;
    if (!name_captured_diffuse(check, &file)) {
        if (check->captured_diffuse && check->wanted.stage == SCONCE_STAGE_FINAL)
            warn("%s has no .diffuse.png beside it, so the scene's own diffuse pass is used",
                 check->file);
        return check_file(check, json);
    }
    sconce_image diffuse = {0};
    sconce_frame frame = *check->frame;
    capture_check with_diffuse = *check;
    frame.diffuse = &diffuse;
    with_diffuse.frame = &frame;
    exit_status status = STATUS_TROUBLE;
    if (load_capture(file.text, &check->capture, &diffuse))
        status =
            has_size(&diffuse, (sconce_size){frame.width, frame.height})
                ? check_file(&with_diffuse, json)
                : TROUBLE("%s: it is %s", file.text,
                          explain_size(&diffuse, &check->capture, frame.width, frame.height).text);
    sconce_image_free(&diffuse);
    return status;
}
