#include "cli/verify_words.h"

#include "cli/output.h"
#include "report/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LISTED = 12, MOST_REASONS = 6, MOST_NAMED_FOR_A_REASON = 3 };

static void list_lights(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    for (size_t i = 0; i < verdict->light_count && i < MOST_LISTED; i++) {
        const sconce_light *light = &result->frame->lights[verdict->lights[i]];
        const bool is_sun = light->direction.x != 0 || light->direction.y != 0;
        const sconce_vec2 where = is_sun ? light->direction : light->position;
        say("    lights[%zu]%s%s%s (%g, %g)", verdict->lights[i], light->name ? " " : "",
            light->name ? light->name : "", is_sun ? ", a sun with the direction" : " at", where.x,
            where.y);
    }
    if (verdict->light_count > MOST_LISTED)
        say("    and %zu more; --json lists them all", verdict->light_count - MOST_LISTED);
}

static void list_occluders(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    for (size_t i = 0; i < verdict->occluder_count && i < MOST_LISTED; i++) {
        const sconce_occluder *shape = &result->frame->occluders[verdict->occluders[i]];
        const sconce_vec2 middle = report_middle_of(shape);
        say("    occluders[%zu]%s%s near (%g, %g)", verdict->occluders[i], shape->name ? " " : "",
            shape->name ? shape->name : "", middle.x, middle.y);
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
    if (verdict->debanded)
        say("  debanding: it fits only with half a code of noise, such as is added to hide bands.");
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

static bool is_among(const char *reason, const char *const *reasons, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(reasons[i], reason) == 0)
            return true;
    return false;
}

/* Prints one line for all the lights that have the same reason as the one at `first`, and returns
 * how many they are. */
static size_t list_lights_with_reason(const sconce_verdict *verdict, size_t first) {
    const char *reason = verdict->lights_not_judged[first].reason;
    char names[512] = "";
    size_t count = 0;
    for (size_t i = first; i < verdict->not_judged_count; i++) {
        const sconce_unjudged_light *light = &verdict->lights_not_judged[i];
        if (strcmp(light->reason, reason) != 0 || ++count > MOST_NAMED_FOR_A_REASON)
            continue;
        char place[40] = "left-out light";
        if (!light->is_left_out)
            snprintf(place, sizeof place, "lights[%zu]", light->index);
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s%s%.100s", used ? ", " : "", place,
                 light->name ? " " : "", light->name ? light->name : "");
    }
    if (count > MOST_NAMED_FOR_A_REASON)
        say("    %s and %zu more: %s", names, count - MOST_NAMED_FOR_A_REASON, reason);
    else
        say("    %s: %s", names, reason);
    return count;
}

static void describe_what_was_judged(const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    const size_t count = verdict->not_judged_count;
    say("  judged: %g%% of the %spixels", report_judged_percent(verdict),
        result->stage == SCONCE_STAGE_DIFFUSE ? "" : "lit ");
    if (count)
        say("  not judged: %zu light%s", count, plural((int64_t)count));
    const char *reasons[MOST_REASONS] = {0};
    size_t listed = 0;
    for (size_t i = 0, reason_count = 0; i < count && reason_count < MOST_REASONS; i++) {
        const char *reason = verdict->lights_not_judged[i].reason;
        if (is_among(reason, reasons, reason_count))
            continue;
        reasons[reason_count++] = reason;
        listed += list_lights_with_reason(verdict, i);
    }
    if (listed < count)
        say("    and %zu more; --json lists them all", count - listed);
}

void describe_verdict(const report_verdict *result) {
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
    describe_what_was_judged(result);
    if (verdict->ignored_pixels)
        say("  ignored: %" PRId64 " pixel%s, %.3g%% of the capture", verdict->ignored_pixels,
            plural(verdict->ignored_pixels),
            100.0 * (double)verdict->ignored_pixels / result->capture.width /
                result->capture.height);
}
