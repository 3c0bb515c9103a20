#include "verify/vouch/unjudged.h"

#include "core/memory.h"
#include "platform/text.h"
#include "verify/outcome.h"

/* Fewer pixels than this prove nothing, whatever share of the frame's they are. */
enum { LEAST_PIXELS = 16 };

/* A light's rim has many pixels and little light. So the judged pixels must also hold a share of
 * the light: the share of the pixels that is asked for, times this. */
static const double LIGHT_FOR_PIXELS = 0.25;

/* Why a light was not judged, and what to do about a frame in which that is so of most lights. */
static const struct obstacle_words {
    const char *reason, *of_frame, *fix;
} OBSTACLES[] = {
    [OBSTACLE_OFF] = {"it is off", "the lights are off", "Capture a frame in which a light is on."},
    [OBSTACLE_OUT_OF_VIEW] = {"it lights nothing in view", "no light is in view",
                              "Capture a frame with a light in view, or check the scene's camera."},
    [OBSTACLE_SHADOW] =
        {"all that it would light is in its shadow", "occluders hide all of the light",
         "Move the lights out of the occluders, or give those \"faces\": \"front\"."},
    [OBSTACLE_FAINT] = {"it is too faint to be told apart", "the lights are too faint to show",
                        "Capture a frame with brighter lights, or more of them in view."},
    [OBSTACLE_IGNORED] = {"the pixels that it lights are ignored", "the lit pixels are ignored",
                          "Ignore less, or capture a frame whose lights are in the open."},
    [OBSTACLE_OTHER_LAYERS] = {"it falls only on layers that it does not reach",
                               "the lights reach none of the layers that they fall on",
                               "Capture a frame in which a light falls on a layer that it reaches, "
                               "or check the lights' \"layers\"."},
    [OBSTACLE_DARK_ART] =
        {"the art under it is black, or nearly", "the diffuse buffer is black wherever light falls",
         "Give the scene its art, a \"background\" or the engine's diffuse buffer "
         "(--diffuse), or capture the light stage."},
    [OBSTACLE_OTHER_LIGHT] =
        {"the ambient and the other lights leave no room for it to show",
         "the ambient and the lights fill the buffer, or white out the picture",
         "Capture a frame with a darker ambient, or with fewer or dimmer lights."},
    [OBSTACLE_CEILING] =
        {"the engine limits the sprites under it to white before it shows",
         "the engine limits its sprites to white wherever light falls",
         "Capture a frame with a darker ambient, or with fewer translucent or added sprites."},
    [OBSTACLE_NONE] = {"it shows too faintly, or at too few pixels, to be told apart",
                       "the lights show at too few pixels",
                       "Capture a frame with more of its lights in view."}};

static const char *const EXPORTER_FIX =
    "The exporter's warnings say what it could not describe. Turn that off for the capture, or "
    "capture a view with less of it. To accept a smaller share, set --min-judged.";

/* --- The lights that were not judged --- */

static const char *reason_for(const verification *run, size_t light, light_result result) {
    if (result.standing == LIGHT_JUDGED)
        return "it is there, but the shadow margin hides whether its shadows are soft";
    if (result.standing == LIGHT_PRESENT)
        return "it is there, but its penumbra is not the definition's, which leaves its strength "
               "open";
    if (result.standing == LIGHT_UNSURE)
        return "the ranges under it are too wide to tell whether it is right";
    if (result.furthest == OBSTACLE_SHADOW && sconce_light_is_on_edge(&run->measured, light))
        return "it lies on the edge of an occluder, which hides it";
    return OBSTACLES[result.furthest].reason;
}

static bool is_unjudged(const verification *run, size_t light, light_result result) {
    return result.standing == LIGHT_JUDGED ? run->hides_softness && run->hides_softness[light]
                                           : result.standing <= LIGHT_UNSURE;
}

bool sconce_list_unjudged(const verification *run, const light_result *results) {
    sconce_verdict *verdict = run->verdict;
    size_t count = run->wanted.left_out_count;
    for (size_t i = 0; i < run->frame.light_count; i++)
        count += is_unjudged(run, i, results[i]);
    if (!count)
        return true;
    sconce_unjudged_light *next = sconce_allocate(count, sizeof *next, run->error);
    if (!next)
        return false;
    verdict->lights_not_judged = next;
    verdict->not_judged_count = count;
    for (size_t i = 0; i < run->wanted.left_out_count; i++) {
        const sconce_left_out_light *light = &run->wanted.left_out[i];
        *next++ = (sconce_unjudged_light){
            true, i, light->name, light->reason ? light->reason : "the exporter left it out"};
    }
    for (size_t i = 0; i < run->frame.light_count; i++)
        if (is_unjudged(run, i, results[i]))
            *next++ = (sconce_unjudged_light){false, i, run->frame.lights[i].name,
                                              reason_for(run, i, results[i])};
    return true;
}

/* --- Too little was judged --- */

/* Whether the user had no say in which pixels are not judged. */
static bool is_left_to_exporter(const verification *run) {
    const sconce_verify_options *wanted = &run->wanted;
    return wanted->ignored_by_exporter || (!wanted->ignore_count && !wanted->ignore_mask);
}

static const char *fix_for_unjudged_pixels(const verification *run, const pixel_census *census) {
    const int64_t *pixels = census->pixels;
    if (pixels[PIXEL_OF_UNSURE_LIGHT] > pixels[PIXEL_IGNORED] + pixels[PIXEL_OF_LEFT_OUT_LIGHT])
        return "Capture a frame in which fewer lights overlap, or with a smaller shadow margin.";
    return is_left_to_exporter(run) ? EXPORTER_FIX : OBSTACLES[OBSTACLE_IGNORED].fix;
}

/* A picture that is full everywhere still says something if less light would have failed. */
static bool lacks_light(const verification *run, const pixel_census *census) {
    return census->clearly_lit < LEAST_PIXELS ||
           (census->with_room < LEAST_PIXELS && run->verdict->sharpness.gain == 0);
}

static void explain_lack_of_light(const verification *run, const light_result *results,
                                  const pixel_census *census) {
    run->verdict->judged_percent = 0; /* such pixels as are lit say nothing about the lights */
    if (!run->frame.light_count) {
        if (run->wanted.left_out_count || (run->wanted.ignored_by_exporter && run->ignored))
            sconce_be_inconclusive(run->verdict, "the exporter could describe none of its lights",
                                   EXPORTER_FIX);
        else
            sconce_be_inconclusive(run->verdict, "the frame has no lights",
                                   "Capture a frame that has lights. To check the art and the "
                                   "ambient alone, pass --min-judged 0.");
        return;
    }
    obstacle furthest = OBSTACLE_OFF;
    for (size_t i = 0; i < run->frame.light_count; i++)
        furthest = results[i].furthest > furthest ? results[i].furthest : furthest;
    /* If it is not light that is lacking, it is room for more. */
    if (census->clearly_lit >= LEAST_PIXELS)
        furthest = OBSTACLE_OTHER_LIGHT;
    const bool is_masked = furthest == OBSTACLE_IGNORED && is_left_to_exporter(run);
    sconce_be_inconclusive(run->verdict, OBSTACLES[furthest].of_frame,
                           is_masked ? EXPORTER_FIX : OBSTACLES[furthest].fix);
}

/* Behind a fade, say, the lights' sum may show and yet be no more than their rounding. */
static bool is_lost_in_rounding(const verification *run, const light_result *results) {
    for (size_t i = 0; i < run->frame.light_count; i++)
        if (results[i].standing != LIGHT_UNSEEN)
            return false;
    return run->verdict->pass && run->verdict->sharpness.gain == 0;
}

void sconce_demand_enough(const verification *run, const light_result *results,
                          const pixel_census *census) {
    const double least = run->wanted.min_judged, pixels = sconce_judged_percent(census->pixels),
                 light = sconce_judged_percent(census->light);
    const bool some_unjudged = census->pixels[PIXEL_IGNORED] ||
                               census->pixels[PIXEL_OF_LEFT_OUT_LIGHT] ||
                               census->pixels[PIXEL_OF_UNSURE_LIGHT];
    const char *const kind = results ? "lit pixels" : "pixels";
    char why[sizeof run->verdict->detail];
    if (some_unjudged && pixels == 0) {
        sconce_print_line(why, sizeof why, "none of the %s were judged", kind);
    } else if (some_unjudged && pixels < least) {
        sconce_print_line(why, sizeof why, "only %.1f%% of the %s were judged, and %g%% must be",
                          floor(10 * pixels) / 10, kind, least);
    } else if (some_unjudged && light < LIGHT_FOR_PIXELS * least) {
        sconce_print_line(why, sizeof why,
                          "the pixels that were judged are only the lights' rims, with %.1f%% of "
                          "the light",
                          light);
    } else {
        if (results && least > 0 && lacks_light(run, census))
            explain_lack_of_light(run, results, census);
        else if (results && least > 0 && is_lost_in_rounding(run, results))
            sconce_be_inconclusive(run->verdict, OBSTACLES[OBSTACLE_FAINT].of_frame,
                                   OBSTACLES[OBSTACLE_FAINT].fix);
        return;
    }
    sconce_be_inconclusive(run->verdict, why, fix_for_unjudged_pixels(run, census));
}
