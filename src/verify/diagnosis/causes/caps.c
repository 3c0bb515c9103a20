#include "verify/diagnosis/causes/caps.h"

#include "core/memory.h"
#include "verify/diagnosis/causes/causes.h"
#include "verify/diagnosis/proof.h"

#include <string.h>

enum { LAST_LIGHTS_PROBED = 16, PROBES_EACH = 24, MOST_REGIONS = 1 << 14, MOST_IN_A_REGION = 256 };

static bool is_too_dark(const search *state, const pipeline *capped, int32_t x, int32_t y) {
    const uint8_t *seen = sconce_image_at(state->capture, x, y);
    const pipeline batched = pipeline_with(capped, *sconce_terms_of(SCONCE_PROFILE_ROUND_BATCHES));
    for (int32_t i = 0; i < 2; i++) {
        interval range[3];
        sconce_pixel_range_at(i ? &batched : capped, x, y, range);
        if (seen[0] >= range[0].low && seen[1] >= range[1].low && seen[2] >= range[2].low)
            return false;
    }
    return true;
}

/* The variant is how many are drawn. */
static void cap_lights(draft *wrong, const mistake *made) {
    for (size_t i = (size_t)made->variant; i < wrong->light_room - MOST_ADDED_LIGHTS; i++)
        switch_off_given(&wrong->lights[i]);
}

static bool disc_meets(const prepared_light *light, point low, point size) {
    const point c = light->centre, extent = sconce_light_extent(light);
    const point to = {clamp(c.x, low.x, low.x + size.x) - c.x,
                      clamp(c.y, low.y, low.y + size.y) - c.y};
    const double reach = greater(extent.x, extent.y);
    return dot(to, to) < reach * reach;
}

/* A light that could not be seen anyway is not missing. */
static bool is_in_view(const search *state, size_t index) {
    const prepared_frame *prepared = prepared_of(state);
    const prepared_light *light = &prepared->lights[index];
    return !box_is_empty(prepared->light_boxes[index]) &&
           (light->shape ||
            disc_meets(light, (point){0, 0}, (point){state->frame->width, state->frame->height}));
}

static mistake cap_of(const search *state, size_t cap, bool *missed) {
    for (size_t i = cap; i < state->frame->light_count; i++)
        missed[i] = is_in_view(state, i);
    return (mistake){cap_lights, (int32_t)cap, .lights = missed};
}

/* Whether the capture lacks some of the first `cap` lights. The sketch is the base's. */
static bool cap_is_too_high(search *state, size_t cap) {
    const mistake made = variant_of(cap_lights, (int32_t)cap);
    const hypothesis supposed = sconce_base_with(state, &made);
    wrong_pipeline wrong;
    bool too_dark = !sconce_build_pipeline(state, &supposed, state->sample_count, &wrong);
    for (size_t i = 0; !too_dark && i < state->sample_count; i++)
        too_dark = is_too_dark(state, &wrong.gpu, state->samples[i].x, state->samples[i].y);
    for (size_t back = 1; back <= LAST_LIGHTS_PROBED && back <= cap; back++)
        for (int32_t i = 1; !too_dark && i <= PROBES_EACH; i++) {
            pixel_place at;
            too_dark = sconce_pixel_under(state, cap - back, (double)i / PROBES_EACH, &at) &&
                       is_too_dark(state, &wrong.gpu, at.x, at.y);
        }
    sconce_wrong_pipeline_free(&wrong);
    return too_dark;
}

/* A port that culls its lights first has a lower cap for the same picture. */
static double propose_cap(search *state, size_t cap, bool *dropped) {
    size_t in_view = 0;
    for (size_t i = 0; i < cap; i++)
        in_view += is_in_view(state, i);
    char culled[80] = "";
    if (in_view && in_view < cap)
        sconce_print_line(culled, sizeof culled, ": a cap of %zu, or of %zu on the lights in view",
                          cap, in_view);
    return sconce_propose(state, cap_of(state, cap, dropped),
                          "only the first %zu of the %zu lights are drawn%s", cap,
                          state->frame->light_count, culled);
}

double sconce_propose_light_cap(search *state) {
    const size_t count = state->frame->light_count;
    if (count == 0 || !sconce_suppose(state, &state->base) || cap_is_too_high(state, 0))
        return 1;
    size_t drawn = 0;
    for (size_t too_many = count; too_many - drawn > 1;) {
        const size_t middle = (drawn + too_many) / 2;
        *(cap_is_too_high(state, middle) ? &too_many : &drawn) = middle;
    }
    double left = 1;
    /* If the last few drawn cannot be seen, the cap may be lower. */
    for (size_t multiple = 8; multiple > 0 && drawn + 1 < count; multiple /= 8) {
        const size_t cap = drawn / multiple * multiple;
        bool *dropped = new_light_set(state);
        if (dropped && cap > 0)
            left = lesser(left, propose_cap(state, cap, dropped));
        else if (dropped && multiple == 1)
            left = sconce_propose(state, cap_of(state, cap, dropped), "no light is drawn");
    }
    return left;
}

/* How a port shares its lights out among regions. */
typedef struct region_rule {
    point size;
    bool from_bottom, by_disc; /* or else a light counts wherever its square is */
    uint32_t most;
} region_rule;

typedef struct regions {
    region_caps caps;
    uint32_t first_dropped[MOST_REGIONS], counts[MOST_REGIONS];
} regions;

/* Finds the first light that each region drops. The sketch must have placed the lights. Unless
 * it is NULL, `dropped` gets the lights that some region visibly drops. */
static void share_lights_out(const search *state, region_rule rule, regions *made, bool *dropped) {
    const sconce_frame *frame = state->frame;
    const int32_t rows = (int32_t)ceil(frame->height / rule.size.y);
    made->caps = (region_caps){made->first_dropped, rule.size,
                               rule.from_bottom ? frame->height - rows * rule.size.y : 0,
                               (int32_t)ceil(frame->width / rule.size.x)};
    const region_caps *caps = &made->caps;
    memset(made->counts, 0, (size_t)(rows * caps->columns) * sizeof *made->counts);
    memset(made->first_dropped, 0xff, (size_t)(rows * caps->columns) * sizeof *made->first_dropped);
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const prepared_light *light = &state->quick.placed.lights[i];
        const point extent = sconce_light_extent(light),
                    c = {light->centre.x, light->centre.y - caps->top};
        const pixel_box met = {
            (int32_t)clamp(floor((c.x - extent.x) / rule.size.x), 0, caps->columns),
            (int32_t)clamp(floor((c.y - extent.y) / rule.size.y), 0, rows),
            (int32_t)clamp(ceil((c.x + extent.x) / rule.size.x), 0, caps->columns),
            (int32_t)clamp(ceil((c.y + extent.y) / rule.size.y), 0, rows)};
        for (int32_t row = met.top; light->radius > 0 && row < met.bottom; row++)
            for (int32_t column = met.left; column < met.right; column++) {
                const int32_t at = row * caps->columns + column;
                if (!dropped && made->counts[at] > rule.most)
                    continue;
                const bool lights_it = disc_meets(
                    light, (point){column * rule.size.x, caps->top + row * rule.size.y}, rule.size);
                if ((lights_it || !rule.by_disc) && made->counts[at]++ == rule.most)
                    made->first_dropped[at] = i;
                if (dropped && lights_it && made->counts[at] > rule.most && is_in_view(state, i))
                    dropped[i] = true;
            }
    }
}

static void cap_regions(draft *wrong, const mistake *made) {
    wrong->quirks.region_caps = ((const regions *)made->data)->caps;
}

/* Whether the capture is darker, on the whole, than a port with this rule would draw. It sets
 * `loss` too. */
static bool is_darker(search *state, region_rule rule, regions *scratch, double *loss) {
    share_lights_out(state, rule, scratch, NULL);
    state->quick.wrong.quirks.region_caps = scratch->caps;
    double sum = 0;
    *loss = 0;
    for (size_t i = 0; i < state->sample_count && i < QUICK_SAMPLES; i++) {
        float errors[3];
        sconce_sketch_errors(&state->quick, &state->samples[i], errors);
        sum += errors[0] + errors[1] + errors[2];
        *loss += fabsf(errors[0]) + fabsf(errors[1]) + fabsf(errors[2]);
    }
    return sum < 0;
}

/* The picture gets brighter as the cap rises, so the cap is found by bisection. */
static void try_rule(search *state, region_rule rule, regions *scratch, region_rule *best,
                     double *least) {
    if (ceil(state->frame->width / rule.size.x) * ceil(state->frame->height / rule.size.y) >
        MOST_REGIONS)
        return;
    uint32_t too_few = 0,
             too_many = (uint32_t)lesser((double)state->frame->light_count, MOST_IN_A_REGION + 1);
    while (too_many - too_few > 1) {
        double loss;
        rule.most = (too_few + too_many) / 2;
        *(is_darker(state, rule, scratch, &loss) ? &too_many : &too_few) = rule.most;
        if (loss < *least) {
            *least = loss;
            *best = rule;
        }
    }
}

void sconce_propose_region_cap(search *state) {
    static const double SIDES[] = {8, 16, 32, 64, 128, 256, 512}, PARTS[] = {2, 3, 4, 8};
    regions *made = sconce_keep(state, 1, sizeof *made, NULL);
    bool *dropped = new_light_set(state);
    if (!made || !dropped || !sconce_suppose(state, &state->base))
        return;
    const point frame = {state->frame->width, state->frame->height};
    region_rule best = {0};
    double least = HUGE_VAL;
    for (int32_t by_disc = 0; by_disc <= 1; by_disc++) {
        for (const double *side = SIDES; side < SIDES + COUNT_OF(SIDES) && *side < frame.x; side++)
            for (int32_t from_bottom = 0; from_bottom <= (fmod(frame.y, *side) > 0); from_bottom++)
                try_rule(state, (region_rule){{*side, *side}, from_bottom, by_disc, 0}, made, &best,
                         &least);
        for (const double *parts = PARTS; parts < PARTS + COUNT_OF(PARTS); parts++)
            try_rule(state, (region_rule){{frame.x / *parts, frame.y / *parts}, false, by_disc, 0},
                     made, &best, &least);
    }
    if (!best.most)
        return;
    share_lights_out(state, best, made, dropped);
    sconce_propose(state, (mistake){cap_regions, .lights = dropped, .data = made},
                   "each region of %g by %g pixels draws only its first %u light%s", best.size.x,
                   best.size.y, best.most, best.most == 1 ? "" : "s");
}
