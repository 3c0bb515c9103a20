/* Heights and filters. */
#include "verify/diagnosis/causes/causes.h"

enum { MULTIPLIED, REPLACED, GIVEN_TO_ALL };

static void change_heights(draft *wrong, const mistake *made) {
    const float number = (float)made->values[0];
    FOR_LIGHTS(light, wrong) {
        if (has_height(light) || made->variant == GIVEN_TO_ALL)
            light->height = made->variant == MULTIPLIED ? light->height * number : number;
    }
}

static void wrong_height(search *state) {
    const double zoom = state->frame->camera.zoom;
    if (!any_light(state, has_height)) {
        propose_factor(state, with_factor(change_heights, GIVEN_TO_ALL), 4 / zoom, 64 / zoom,
                       "the scene's lights have no height, but they are drawn at a height of {}");
        return;
    }
    sconce_propose(state, variant_of(change_heights, MULTIPLIED),
                   "the lights have no height, so N.L is left out");
    propose_factor(state, with_factor(change_heights, MULTIPLIED), 1 / 64.0, 16,
                   "the heights are off by a factor of {}");
    propose_factor(state, with_factor(change_heights, REPLACED), 1 / zoom, 256 / zoom,
                   "every light with a height has the height {}");
}

/* The variant holds what is filtered, and the filter in its last bit. */
static void set_filter(draft *wrong, const mistake *made) {
    const sconce_filter filter = (sconce_filter)(made->variant & 1);
    if (made->variant & LIGHT_BUFFER)
        wrong->frame.light_buffer.filter = filter;
    for (size_t i = 0; made->variant & LIGHTS && i < wrong->frame.light_count; i++)
        wrong->lights[i].filter = filter;
}

static bool has_image(const sconce_light *light) {
    return light->image;
}

static void wrong_filter(search *state) {
    const bool images = any_light(state, has_image);
    const bool buffer = has_smaller_light_buffer(prepared_of(state));
    for (int32_t filter = 0; sconce_filter_name((sconce_filter)filter); filter++) {
        const char *name = sconce_filter_name((sconce_filter)filter);
        if (buffer)
            sconce_propose(state, variant_of(set_filter, LIGHT_BUFFER | filter),
                           "the light buffer is read with the %s filter", name);
        if (images)
            sconce_propose(state, variant_of(set_filter, LIGHTS | filter),
                           "the lights' images are read with the %s filter", name);
        if (buffer && images)
            sconce_propose(state, variant_of(set_filter, LIGHT_BUFFER | LIGHTS | filter),
                           "the light buffer and the lights' images are read with the %s filter",
                           name);
    }
}

const cause sconce_surface_causes[] = {
    {"wrong-height", LIT, wrong_height},
    {"wrong-filter", LIT, wrong_filter},
    {0},
};
