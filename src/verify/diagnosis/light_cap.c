/* A pipeline that draws only its first so many lights. */
#include "verify/diagnosis/causes.h"

enum { LAST_LIGHTS_PROBED = 16, PROBES_EACH_WAY = 5 };

static bool is_too_dark(const search *state, const pipeline *capped, sample at) {
    const uint8_t *seen = sconce_image_at(state->capture, at.x, at.y);
    for (sconce_profile profile = SCONCE_PROFILE_LOOSE_STORE;
         profile <= SCONCE_PROFILE_ROUND_BATCHES; profile++) {
        interval range[3];
        const pipeline gpu = pipeline_with(capped, *sconce_terms_of(profile));
        sconce_pixel_range_at(&gpu, at.x, at.y, range);
        if (seen[0] >= range[0].low && seen[1] >= range[1].low && seen[2] >= range[2].low)
            return false;
    }
    return true;
}

static bool is_too_dark_under(const search *state, const pipeline *capped,
                              const prepared_light *light) {
    const pixel_box box =
        box_around(light->centre, light->radius, frame_box(state->base->lights->prepared->frame));
    for (int32_t i = 0; !box_is_empty(box) && i < PROBES_EACH_WAY * PROBES_EACH_WAY; i++) {
        const int32_t across = 2 * (i % PROBES_EACH_WAY) + 1, down = 2 * (i / PROBES_EACH_WAY) + 1;
        if (is_too_dark(
                state, capped,
                (sample){.x = box.left + (box.right - box.left) * across / (2 * PROBES_EACH_WAY),
                         .y = box.top + (box.bottom - box.top) * down / (2 * PROBES_EACH_WAY)}))
            return true;
    }
    return false;
}

static void drop_last_lights(draft *wrong, const mistake *made) {
    wrong->frame.light_count = made->light_cap;
}

static mistake cap_of(size_t cap) {
    return (mistake){drop_last_lights, .light_cap = cap, .capped = true};
}

/* Whether the capture lacks some of the first `cap` lights. */
static bool cap_is_too_high(search *state, size_t cap) {
    const mistake made = cap_of(cap);
    wrong_pipeline wrong;
    bool too_dark = !sconce_try_mistake(state, &made, state->sample_count, &wrong);
    for (size_t i = 0; !too_dark && i < state->sample_count; i++)
        too_dark = is_too_dark(state, &wrong.gpu, state->samples[i]);
    for (size_t back = 1; !too_dark && back <= LAST_LIGHTS_PROBED && back <= cap; back++)
        too_dark = is_too_dark_under(state, &wrong.gpu, &wrong.prepared.lights[cap - back]);
    sconce_wrong_pipeline_free(&wrong);
    return too_dark;
}

void sconce_propose_light_cap(search *state) {
    const size_t count = state->base->lights->prepared->frame->light_count;
    if (count == 0 || cap_is_too_high(state, 0))
        return;
    size_t drawn = 0;
    for (size_t too_many = count; too_many - drawn > 1;) {
        const size_t middle = (drawn + too_many) / 2;
        *(cap_is_too_high(state, middle) ? &too_many : &drawn) = middle;
    }
    /* If the last few drawn cannot be seen, the cap may be lower. */
    for (size_t multiple = 8; multiple > 0 && drawn + 1 < count; multiple /= 8) {
        const size_t cap = drawn / multiple * multiple;
        if (cap > 0)
            sconce_propose(state, cap_of(cap), "only the first %zu of the %zu lights are drawn",
                           cap, count);
        else if (multiple == 1)
            sconce_propose(state, cap_of(cap), "no light is drawn");
    }
}
