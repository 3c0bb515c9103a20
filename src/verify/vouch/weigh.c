#include "verify/vouch/weigh.h"

#include "verify/vouch/blame.h"
#include "verify/vouch/unjudged.h"

#include <stdlib.h>

static bool weigh_with(const verification *run, const light_result *results, bool capture_fits) {
    sconce_verdict *verdict = run->verdict;
    pixel_census census;
    if (!sconce_count_judged_pixels(run, results, &census) ||
        (results && (!sconce_list_unjudged(run, results) ||
                     (capture_fits && !sconce_blame_lights(run, results)))))
        return false;
    verdict->ignored_pixels = census.ignored;
    verdict->judged_percent = (float)sconce_judged_percent(census.pixels);
    sconce_point_out_edges(run);
    if (verdict->pass || verdict->inconclusive)
        sconce_demand_enough(run, results, &census);
    return true;
}

bool sconce_weigh_verdict(const verification *run) {
    const bool capture_fits = run->verdict->pass || run->verdict->inconclusive;
    if (run->wanted.stage == SCONCE_STAGE_DIFFUSE)
        return weigh_with(run, NULL, capture_fits);
    light_result *results = sconce_judge_each_light(run, capture_fits);
    const bool done = results && weigh_with(run, results, capture_fits);
    free(results);
    return done;
}
