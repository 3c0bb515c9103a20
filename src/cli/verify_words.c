#include "cli/verify_words.h"

#include "cli/output.h"
#include "report/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_LISTED = 12,
    MOST_LISTED_ON_A_PAGE = 40,
    MOST_REASONS = 6,
    MOST_NAMED_FOR_A_REASON = 3
};

/* The terminal, or a page. */
typedef struct reader {
    json_t **rows; /* NULL for the terminal */
    size_t most_listed;
    bool knows_of_failure;
} reader;

/* The terminal gets the text after `lead`. A page gets it beside `label`, which is NULL for a line
 * that goes on from the one before. */
PRINTF_LIKE(4)
static void tell(reader to, const char *label, const char *lead, const char *format, ...) {
    char text[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(text, sizeof text, format, values);
    va_end(values);
    if (to.rows)
        *to.rows = report_append(*to.rows, json_pack("[s?o]", label, report_text(text)));
    else
        say("%s%s", lead, text);
}

static bool is_sun(const sconce_light *light) {
    return light->direction.x != 0 || light->direction.y != 0;
}

static void list_lights(reader to, const sconce_frame *frame, const char *label,
                        const size_t *lights, size_t count) {
    for (size_t i = 0; i < count && i < to.most_listed; i++) {
        const sconce_light *light = &frame->lights[lights[i]];
        const sconce_vec2 where = is_sun(light) ? light->direction : light->position;
        tell(to, label, "    ", "lights[%zu]%s%s%s (%g, %g)", lights[i], light->name ? " " : "",
             light->name ? light->name : "", is_sun(light) ? ", a sun with the direction" : " at",
             where.x, where.y);
    }
    if (count > to.most_listed)
        tell(to, NULL, "    ", "and %zu more; --json lists them all", count - to.most_listed);
}

static void list_occluders(reader to, const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    for (size_t i = 0; i < verdict->occluder_count && i < to.most_listed; i++) {
        const sconce_occluder *shape = &result->frame->occluders[verdict->occluders[i]];
        const sconce_vec2 middle = report_middle_of(shape);
        tell(to, "Occluders", "    ", "occluders[%zu]%s%s near (%g, %g)", verdict->occluders[i],
             shape->name ? " " : "", shape->name ? shape->name : "", middle.x, middle.y);
    }
    if (verdict->occluder_count > to.most_listed)
        tell(to, NULL, "    ", "and %zu more; --json lists them all",
             verdict->occluder_count - to.most_listed);
}

static void describe_causes(reader to, const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    tell(to, "Cause", "  cause: ", "%s: %s", verdict->cause, verdict->detail);
    for (size_t i = 1; i < verdict->cause_count; i++)
        tell(to, "Second cause", "  second cause: ", "%s: %s", verdict->causes[i].cause,
             verdict->causes[i].detail);
    list_lights(to, result->frame, "Lights", verdict->lights, verdict->light_count);
    list_lights(to, result->frame, "It follows", verdict->difference.lights,
                verdict->difference.light_count);
    list_occluders(to, result);
    tell(to, "Usual fix", "  fix: ", "%s", verdict->fix);
    for (size_t i = 1; i < verdict->cause_count; i++)
        tell(to, "Second fix", "  second fix: ", "%s", verdict->causes[i].fix);
    if (!verdict->guess.cause)
        return;
    tell(to, "Guess", "  ", "Only a guess, which accounts for about %.0f%% of the error: %s: %s",
         100 * verdict->guess_explains, verdict->guess.cause, verdict->guess.detail);
    tell(to, "If so", "  If so: ", "%s", verdict->guess.fix);
}

static void describe_outside(reader to, const report_verdict *result,
                             const sconce_verdict *verdict) {
    const bool narrowed = verdict->profile == verdict->measured_by;
    tell(to, "Verdict", "FAIL ",
         "%s: %" PRId64
         " pixel%s of the %s stage %s outside %sthe %s profile, by up to %d at (%d, %d)",
         result->capture_path, verdict->pixels_outside, plural(verdict->pixels_outside),
         sconce_stage_name(result->stage), verdict->pixels_outside == 1 ? "is" : "are",
         narrowed ? "a narrower form of " : "", sconce_profile_name(verdict->measured_by),
         verdict->worst, verdict->worst_x, verdict->worst_y);
}

static void describe_failure(reader to, const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    if (!to.knows_of_failure)
        describe_outside(to, result, verdict);
    describe_causes(to, result);
    if (verdict->profile == SCONCE_PROFILE_SPEC)
        tell(to, "Tightest fit", "  ",
             "It fits only spec: all that the specifications allow, which is more than real "
             "drivers need.");
    else if (verdict->profile && verdict->profile != verdict->measured_by)
        tell(to, "Tightest fit", "  ", "The tightest profile that it fits as it stands is %s.",
             sconce_profile_name(verdict->profile));
}

/* A sun is the same everywhere, but for its shadows. */
static bool can_be_shifted(const sconce_frame *frame) {
    for (size_t i = 0; i < frame->light_count; i++)
        if (!is_sun(&frame->lights[i]) || (frame->lights[i].shadow > 0 && frame->occluder_count))
            return true;
    return false;
}

static void describe_sharpness(reader to, const report_verdict *result) {
    const sconce_sharpness sharp = result->verdict.sharpness;
    char shift[64] = "", gain[64] = "none", light[64] = "none";
    if (sharp.shift > 0)
        snprintf(shift, sizeof shift, "shift %g pixel%s, ", sharp.shift,
                 sharp.shift == 1 ? "" : "s");
    else if (can_be_shifted(result->frame))
        snprintf(shift, sizeof shift, "shift none, ");
    if (sharp.gain > 0)
        snprintf(gain, sizeof gain, "%g", sharp.gain);
    if (sharp.light > 0)
        snprintf(light, sizeof light, "%.2g", sharp.light);
    tell(to, "Sharpness", "  sharpness, ",
         "about the least that it would have caught: %sgain %s, missing light %s", shift, gain,
         light);
}

static void describe_pass(reader to, const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    tell(to, "Verdict", "pass ", "%s: the %s stage fits the %s profile", result->capture_path,
         sconce_stage_name(result->stage), sconce_profile_name(verdict->profile));
    if (verdict->rests_on)
        tell(to, "Rests on", "  ",
             "Its ranges are wide, so the pass rests on a narrower model: %s.", verdict->rests_on);
    if (report_shows_light(result->stage))
        describe_sharpness(to, result);
    if (verdict->dithered)
        tell(to, "Dither", "  dither: ",
             "it differs from the reference in an ordered pattern. GL_DITHER starts on.");
    if (verdict->debanded)
        tell(to, "Debanding", "  debanding: ",
             "it fits only with half a code of noise, such as is added to hide bands.");
    if (verdict->ring_pixels)
        tell(to, "Rings", "  rings: ",
             "%" PRId64 " pixels, first at (%d, %d), lie along lines that are one code of "
             "light from the reference. Drivers may round so.",
             verdict->ring_pixels, verdict->ring_x, verdict->ring_y);
    if (verdict->seam_pixels)
        tell(to, "Seams", "  seams: ",
             "%" PRId64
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
static size_t list_lights_with_reason(reader to, const sconce_verdict *verdict, size_t first) {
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
        tell(to, NULL, "    ", "%s and %zu more: %s", names, count - MOST_NAMED_FOR_A_REASON,
             reason);
    else
        tell(to, NULL, "    ", "%s: %s", names, reason);
    return count;
}

static void describe_what_was_judged(reader to, const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    const size_t count = verdict->not_judged_count;
    tell(to, "Judged", "  judged: ", "%g%% of the %spixels", report_judged_percent(verdict),
         report_shows_light(result->stage) ? "lit " : "");
    if (count)
        tell(to, "Not judged", "  not judged: ", "%zu light%s", count, plural((int64_t)count));
    const char *reasons[MOST_REASONS] = {0};
    size_t listed = 0;
    for (size_t i = 0, reason_count = 0; i < count && reason_count < MOST_REASONS; i++) {
        const char *reason = verdict->lights_not_judged[i].reason;
        if (is_among(reason, reasons, reason_count))
            continue;
        reasons[reason_count++] = reason;
        listed += list_lights_with_reason(to, verdict, i);
    }
    if (listed < count)
        tell(to, NULL, "    ", "and %zu more; --json lists them all", count - listed);
}

static void describe(reader to, const report_verdict *result) {
    const sconce_verdict *verdict = &result->verdict;
    if (!verdict->measured_by) { /* no pixel was judged */
        tell(to, "Verdict", "FAIL ", "%s: it is %s", result->capture_path, verdict->detail);
        return;
    }
    if (verdict->pass) {
        describe_pass(to, result);
    } else if (verdict->inconclusive) {
        tell(to, "Verdict", "FAIL ", "%s: inconclusive: the %s stage fits the %s profile, but %s",
             result->capture_path, sconce_stage_name(result->stage),
             sconce_profile_name(verdict->profile), verdict->detail);
        tell(to, "What to change", "  fix: ", "%s", verdict->fix);
    } else {
        describe_failure(to, result);
    }
    if (verdict->stopped_early)
        tell(to, "Stopped early", "  stopped early: ",
             "the search for a mistake reached its limit of work, and left some untried. "
             "--unlimited-work lifts the limit.");
    describe_what_was_judged(to, result);
    if (verdict->ignored_pixels)
        tell(to, "Ignored", "  ignored: ", "%" PRId64 " pixel%s, %.3g%% of the capture",
             verdict->ignored_pixels, plural(verdict->ignored_pixels),
             100.0 * (double)verdict->ignored_pixels / result->capture.width /
                 result->capture.height);
}

void announce_failure(void *telling, const sconce_verdict *so_far) {
    verdict_telling *own = telling;
    describe_outside((reader){0}, own->result, so_far);
    own->has_announced_failure = true;
}

void describe_verdict(const verdict_telling *telling) {
    describe((reader){NULL, MOST_LISTED, telling->has_announced_failure}, telling->result);
}

json_t *verdict_rows(const report_verdict *result) {
    json_t *rows = json_array();
    describe((reader){&rows, MOST_LISTED_ON_A_PAGE, false}, result);
    return rows;
}
