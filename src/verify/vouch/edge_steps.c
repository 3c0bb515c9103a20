#include "verify/vouch/edge_steps.h"

#include "verify/vouch/pixels.h"

/* A pixel is on one side of an edge if it is within this share of the way from that side. */
static const double SETTLED = 0.15;

enum {
    LEAST_LIGHT = 16, /* codes, over the three channels */
    PAST_MARGIN = 3,
    LONGEST_REACH = 32,
    LEAST_IN_PENUMBRA = 4
};

/* What each picture has of the light at one pixel, where 1 is all of it. */
typedef struct light_left {
    double seen, soft, hard;
} light_left;

static double summed_pixel(const pipeline *exact, int32_t x, int32_t y) {
    double value[3];
    exact_pixel(exact, x, y, value);
    return value[0] + value[1] + value[2];
}

static bool read_pixel(const edge_pictures *pictures, point at, light_left *left) {
    const sconce_image *capture = pictures->capture;
    if (!(at.x >= 0 && at.y >= 0 && at.x < capture->width && at.y < capture->height))
        return false;
    const int32_t x = (int32_t)at.x, y = (int32_t)at.y;
    pipeline omitting = *pictures->soft;
    omitting.omitted_light = pictures->light + 1;
    const double without = summed_pixel(&omitting, x, y);
    const double whole = summed_pixel(pictures->unshaded, x, y) - without;
    if (fabs(whole) < LEAST_LIGHT || sconce_is_ignored(pictures->soft, x, y))
        return false;
    const double hard = summed_pixel(pictures->hard, x, y);
    const uint8_t *seen = sconce_image_at(capture, x, y);
    *left = (light_left){(seen[0] + seen[1] + seen[2] - without) / whole,
                         (summed_pixel(pictures->soft, x, y) - without) / whole,
                         (hard - without) / whole};
    return fabs(summed_pixel(pictures->all_hard, x, y) - hard) < SETTLED / 2 * fabs(whole);
}

/* A step has all its pixels on one side and then on the other, but for one that may be smoothed. */
static edge_kind kind_of(const light_left *walk, int32_t count) {
    const double first = walk[0].hard, rise = walk[count - 1].hard - first;
    int32_t in_penumbra = 0, before = 0, after = 0;
    for (int32_t i = 0; i < count; i++) {
        const double hard = (walk[i].hard - first) / rise;
        if (lesser(fabs(hard), fabs(hard - 1)) > SETTLED)
            in_penumbra--; /* a smaller light buffer smooths even a hard edge */
        in_penumbra += fabs((walk[i].soft - first) / rise - 0.5) < 0.5 - SETTLED;
        before += before == i && fabs((walk[i].seen - first) / rise) < SETTLED;
        after += after == i && fabs((walk[count - 1 - i].seen - first) / rise - 1) < SETTLED;
    }
    if (before && after && before + after + 1 >= count)
        return in_penumbra >= LEAST_IN_PENUMBRA ? EDGE_STEP : EDGE_UNCLEAR;
    return in_penumbra >= LEAST_IN_PENUMBRA && before < count && after < count ? EDGE_GRADUAL
                                                                               : EDGE_UNCLEAR;
}

edge_kind sconce_edge_kind_at(const edge_pictures *pictures, point at, point along) {
    const pipeline *soft = pictures->soft;
    const point pixel = soft->lights->prepared->light_pixel;
    const bool is_sideways = fabs(along.y) > fabs(along.x);
    const double size = is_sideways ? pixel.x : pixel.y;
    const double stride = soft->stage == SCONCE_STAGE_LIGHT ? 1 : ceil(size);
    const point step = {is_sideways ? stride : 0, is_sideways ? 0 : stride};
    const int32_t reach = (int32_t)lesser(
        ceil(M_SQRT2 * soft->allowed.shadow_margin / size) + PAST_MARGIN, LONGEST_REACH);
    light_left walk[2 * LONGEST_REACH + 1] = {{0}}, *middle = walk + reach;
    if (!read_pixel(pictures, moved_along(at, step, -reach), middle - reach) ||
        !read_pixel(pictures, moved_along(at, step, reach), middle + reach) ||
        fabs(middle[reach].hard - middle[-reach].hard) < 2 * SETTLED)
        return EDGE_UNCLEAR;
    for (int32_t i = 1 - reach; i < reach; i++)
        if (!read_pixel(pictures, moved_along(at, step, i), middle + i))
            return EDGE_UNCLEAR;
    return kind_of(walk, 2 * reach + 1);
}
