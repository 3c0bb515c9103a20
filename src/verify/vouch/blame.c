#include "verify/vouch/blame.h"

#include "core/memory.h"
#include "platform/text.h"
#include "verify/outcome.h"

#include <string.h>

static const char *const ON_EDGE_FIX =
    "Move the light a pixel off the edge, into the open. On it, an engine may take the light to be "
    "inside the occluder. If it stays dark, check the culling and any limit on the number of "
    "lights.";

/* No pixel is outside its range, so the figures are of those that are far from the reference,
 * within the bounds of the named lights. */
static void measure_named_lights(const verification *run) {
    sconce_verdict *verdict = run->verdict;
    pixel_box all = capture_box_of_light(&run->measured, verdict->lights[0]);
    for (size_t i = 1; i < verdict->light_count; i++) {
        const pixel_box box = capture_box_of_light(&run->measured, verdict->lights[i]);
        all = (pixel_box){lesser_int(all.left, box.left), lesser_int(all.top, box.top),
                          greater_int(all.right, box.right), greater_int(all.bottom, box.bottom)};
    }
    sconce_tally_reset(&run->tally);
    for (int32_t y = all.top; y < all.bottom; y++)
        for (int32_t x = all.left; x < all.right; x++)
            sconce_tally_add_outside(&run->tally, x, y, visible_difference(run, x, y));
    sconce_tally_report(&run->tally, verdict);
}

bool sconce_blame_lights(const verification *run, const light_result *results) {
    sconce_verdict *verdict = run->verdict;
    size_t missing = 0, blamed = 0;
    double least_misfit = HUGE_VAL;
    for (size_t i = 0; i < run->frame.light_count; i++) {
        missing += results[i].standing == LIGHT_MISSING;
        if (results[i].standing == LIGHT_MISSING)
            least_misfit = lesser(least_misfit, results[i].misfit);
        blamed += results[i].standing >= LIGHT_ALTERED;
    }
    if (!blamed)
        return true;
    verdict->lights = sconce_allocate(blamed, sizeof *verdict->lights, run->error);
    if (!verdict->lights)
        return false;
    /* A missing light makes its neighbours look too dark, or even missing. So only those are named
     * whose absence explains the capture about as well as any. */
    for (size_t i = 0; i < run->frame.light_count; i++)
        if (missing ? results[i].standing == LIGHT_MISSING &&
                          results[i].misfit <= 2 * least_misfit + 0.02
                    : results[i].standing == LIGHT_ALTERED)
            verdict->lights[verdict->light_count++] = i;

    verdict->pass = verdict->inconclusive = false;
    if (missing || verdict->light_count == 1)
        sconce_print_line(verdict->detail, sizeof verdict->detail, "%zu of %zu lights %s %s",
                          verdict->light_count, run->frame.light_count,
                          verdict->light_count == 1 ? "is" : "are",
                          missing ? "not drawn" : "drawn in another strength, colour or size");
    else /* Where lights overlap, one that is altered makes its neighbours look so too. */
        sconce_print_line(
            verdict->detail, sizeof verdict->detail,
            "one or more of these %zu lights are drawn in another strength, colour or size",
            verdict->light_count);
    sconce_name_cause(verdict, missing ? MISSING_LIGHT : WRONG_LIGHT, NULL);
    measure_named_lights(run);
    return true;
}

void sconce_point_out_edges(const verification *run) {
    sconce_verdict *verdict = run->verdict;
    if (verdict->cause_count != 1 || strcmp(verdict->cause, MISSING_LIGHT) != 0)
        return;
    for (size_t i = 0; i < verdict->light_count; i++)
        if (sconce_light_is_on_edge(&run->measured, verdict->lights[i])) {
            sconce_print_line(verdict->detail, sizeof verdict->detail,
                              "%s, and lights[%zu] lies on the edge of an occluder",
                              verdict->causes[0].detail, verdict->lights[i]);
            sconce_name_cause(verdict, MISSING_LIGHT, ON_EDGE_FIX);
            return;
        }
}
