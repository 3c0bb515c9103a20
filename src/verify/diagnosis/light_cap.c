/* A port that draws only its first so many lights. */
#include "verify/diagnosis/proposers.h"

enum { LAST_LIGHTS_PROBED = 16, PROBES_EACH_WAY = 5 };

static bool is_too_dark(const inquiry *state, const gpu_port *port, sample at) {
    const uint8_t *seen = sconce_image_at(state->court->capture, at.x, at.y);
    for (sconce_profile profile = SCONCE_PROFILE_LOOSE_STORE;
         profile <= SCONCE_PROFILE_ROUND_BATCHES; profile++) {
        span range[3];
        sconce_pixel_spans(&(envelope){state->site, port, sconce_terms_of(profile), state->stage},
                           at.x, at.y, range);
        if (seen[0] >= range[0].low && seen[1] >= range[1].low && seen[2] >= range[2].low)
            return false;
    }
    return true;
}

static bool is_too_dark_under(const inquiry *state, const gpu_port *port,
                              const prepared_light *light) {
    const pixel_box box = box_around(light->centre, light->radius, frame_box(state->site->frame));
    for (int32_t i = 0; !box_is_empty(box) && i < PROBES_EACH_WAY * PROBES_EACH_WAY; i++) {
        const int32_t across = 2 * (i % PROBES_EACH_WAY) + 1, down = 2 * (i / PROBES_EACH_WAY) + 1;
        if (is_too_dark(
                state, port,
                (sample){.x = box.left + (box.right - box.left) * across / (2 * PROBES_EACH_WAY),
                         .y = box.top + (box.bottom - box.top) * down / (2 * PROBES_EACH_WAY)}))
            return true;
    }
    return false;
}

/* Whether the capture lacks some of the first `cap` lights. */
static bool cap_is_too_high(const inquiry *state, size_t cap) {
    gpu_port port = state->correct;
    port.light_cap = cap;
    for (size_t i = 0; i < state->sample_count; i++)
        if (is_too_dark(state, &port, state->samples[i]))
            return true;
    for (size_t back = 1; back <= LAST_LIGHTS_PROBED && back <= cap; back++)
        if (is_too_dark_under(state, &port, &state->site->lights[cap - back].placed))
            return true;
    return false;
}

void sconce_propose_light_cap(inquiry *state) {
    const size_t count = state->site->frame->light_count;
    if (count == 0 || cap_is_too_high(state, 0))
        return;
    size_t drawn = 0;
    for (size_t too_many = count; too_many - drawn > 1;) {
        const size_t middle = (drawn + too_many) / 2;
        *(cap_is_too_high(state, middle) ? &too_many : &drawn) = middle;
    }
    /* If the last few drawn cannot be seen, the cap may be lower. */
    gpu_port port = state->correct;
    for (size_t multiple = 8; multiple > 0 && drawn + 1 < count; multiple /= 8) {
        port.light_cap = drawn / multiple * multiple;
        if (port.light_cap > 0)
            sconce_propose(state, &port, 0, "only the first %zu of the %zu lights are drawn",
                           port.light_cap, count);
        else if (multiple == 1)
            sconce_propose(state, &port, 0, "no light is drawn");
    }
}
