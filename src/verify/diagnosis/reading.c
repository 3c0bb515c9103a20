#include "verify/diagnosis/proposers.h"

void sconce_read_light(const inquiry *state, sample at, light_reading readings[3]) {
    const envelope env = {state->site, &state->correct, sconce_terms_of(SCONCE_PROFILE_COARSE),
                          state->stage};
    const double scale = state->stage == SCONCE_STAGE_FINAL ? state->correct.coding.scale : 1;
    span diffuse[3] = {{255, 255}, {255, 255}, {255, 255}};
    if (state->stage == SCONCE_STAGE_FINAL)
        sconce_diffuse_spans(&env, at.x, at.y, false, diffuse);
    for (int32_t c = 0; c < 3; c++) {
        const double seen = sconce_image_at(state->court->capture, at.x, at.y)[c];
        const double weight = scale * diffuse[c].low;
        const bool saturated =
            seen == 255 || (has_codes(&state->correct.coding) && seen >= weight - 1);
        const bool tells = diffuse[c].low == diffuse[c].high && weight > 0 && !saturated;
        readings[c] = tells ? (light_reading){seen / weight, weight} : (light_reading){0, 0};
    }
}
