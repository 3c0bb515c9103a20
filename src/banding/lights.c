/* The lights one at a time: which ones rounding cuts short, and which is brightest. */
#include "banding/figures.h"
#include "core/memory.h"

/* A light that keeps less of its reach than this is named. */
#define LEAST_REACH_KEPT 0.9

/* The least light that changes the ideal output of a white pixel. */
#define FAINTEST_VISIBLE (0.5 / 255)

typedef struct sighting {
    prepared_light light;
    place nearest;     /* the pixel where it is strongest */
    int32_t channel;   /* its strongest */
    double falloff;    /* at that pixel; 0 if the light is off or out of view */
    double brightness; /* at that pixel, in that channel */
} sighting;

static sighting sight(const prepared_frame *prepared, size_t index) {
    const sconce_frame *frame = prepared->frame;
    sighting seen = {.light = prepared->lights[index]};
    seen.nearest = (place){(int32_t)clamp(seen.light.centre.x, 0, frame->width - 1),
                           (int32_t)clamp(seen.light.centre.y, 0, frame->height - 1)};
    for (int32_t c = 1; c < 3; c++)
        if (seen.light.color[c] > seen.light.color[seen.channel])
            seen.channel = c;
    if (seen.light.radius > 0)
        seen.falloff =
            sconce_light_at(&seen.light, light_point(prepared, seen.nearest.x, seen.nearest.y))
                .falloff;
    seen.brightness = seen.light.color[seen.channel] * seen.falloff;
    return seen;
}

/* The radius at which a light's falloff comes down to `least`. */
static double reach_above(const prepared_light *light, double least) {
    return least < 1 ? light->radius * (1 - pow(least, 1 / light->attenuation)) : 0;
}

/* The least falloff at which a light still adds a code to some channel. */
static double least_stored_falloff(const light_coding *coding, const prepared_light *light) {
    const double least_codes = coding->dither ? 0.5 / DITHER_LEVELS : 0.5;
    double most_codes = 0;
    for (int32_t c = 0; c < 3; c++)
        most_codes = greater(most_codes, coding->largest[c] * light->color[c] / coding->scale);
    return (least_codes - TIE_MARGIN) / most_codes;
}

static bool is_cut_short(const light_coding *coding, const sighting *seen,
                         sconce_light_loss *loss) {
    if (seen->brightness == 0)
        return false;
    const double least = least_stored_falloff(coding, &seen->light);
    loss->reach = seen->falloff >= least ? reach_above(&seen->light, least) : 0;
    loss->ideal_reach =
        reach_above(&seen->light, FAINTEST_VISIBLE / seen->light.color[seen->channel]);
    if (least >= 1)
        return true; /* even if it would not show alone, many such lights add up */
    return seen->brightness >= FAINTEST_VISIBLE &&
           loss->reach < LEAST_REACH_KEPT * loss->ideal_reach;
}

bool sconce_find_losses(const trial *own, findings *found, sconce_error *error) {
    const sconce_frame *frame = own->ideal->frame;
    size_t capacity = 0;
    for (size_t i = 0; has_codes(&own->light.coding) && i < frame->light_count; i++) {
        const sighting seen = sight(&own->ideal->prepared, i);
        sconce_light_loss loss = {.light = i};
        if (!is_cut_short(&own->light.coding, &seen, &loss))
            continue;
        sconce_light_loss *losses = sconce_grow(found->losses, &capacity,
                                                found->figures.loss_count + 1, sizeof loss, error);
        if (!losses)
            return false;
        losses[found->figures.loss_count++] = loss;
        found->figures.losses = found->losses = losses;
    }
    return true;
}

static sconce_light_profile through_brightest_light(const prepared_frame *prepared) {
    const sconce_frame *frame = prepared->frame;
    sconce_light_profile profile = {.y = frame->height / 2, .light = -1};
    double brightest = 0;
    for (size_t i = 0; i < frame->light_count; i++) {
        const sighting seen = sight(prepared, i);
        if (seen.brightness > brightest) {
            brightest = seen.brightness;
            profile = (sconce_light_profile){
                .y = seen.nearest.y, .channel = seen.channel, .light = (int64_t)i};
        }
    }
    return profile;
}

bool sconce_trace_profile(const trial *own, findings *found, sconce_error *error) {
    const int32_t width = own->ideal->frame->width;
    found->profile = sconce_allocate(2 * (size_t)width, sizeof *found->profile, error);
    if (!found->profile)
        return false;
    double *stored = found->profile, *ideal = found->profile + width;
    sconce_light_profile profile = through_brightest_light(&own->ideal->prepared);
    for (place at = {0, profile.y}; at.x < width; at.x++) {
        stored[at.x] = stored_at(own, at, profile.channel) * own->buffer.scale;
        ideal[at.x] = ideal_light(own->ideal, at, profile.channel);
    }
    profile.stored = stored;
    profile.ideal = ideal;
    found->figures.profile = profile;
    return true;
}
