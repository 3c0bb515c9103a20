#include "golden/held.h"

#include <inttypes.h>

/* Drivers settle a tie at an edge or a corner differently, so a few pixels prove nothing. */
enum { LEAST_DIFFERING = 16 };

static pixel_box around_pixel(const snapshot *of, int32_t x, int32_t y) {
    return box_overlap((pixel_box){x - 1, y - 1, x + 2, y + 2}, frame_box(of->frame));
}

/* A filter mixes in the neighbours, so their art must be the same too. Black art under a picture
 * that is not black is art that the exporter did not see. */
static bool has_same_art(const snapshot *before, const snapshot *after, int32_t x, int32_t y) {
    if (brightest(sconce_image_at(after->art, x, y)) <= ART_CODES)
        return false;
    const pixel_box near = around_pixel(after, x, y);
    for (int32_t v = near.top; v < near.bottom; v++)
        for (int32_t u = near.left; u < near.right; u++)
            if (codes_apart(before->art, after->art, u, v) > ART_CODES)
                return false;
    return true;
}

/* How far a pixel of one capture is from all that the other has within a pixel of it, since a
 * driver may put an edge a pixel away. Each may round a code or two away, and binary16 shaders lose
 * about 1 part in 32 over a long sum. A code of difference in the art grows with the light on it.
 */
static bool is_beyond_drivers(const snapshot *one, const snapshot *other, int32_t x, int32_t y) {
    const pixel_box near = around_pixel(one, x, y);
    for (int32_t c = 0; c < 3; c++) {
        const int32_t seen = sconce_image_at(one->capture, x, y)[c],
                      art = sconce_image_at(one->art, x, y)[c];
        const int32_t repainted = abs(art - sconce_image_at(other->art, x, y)[c]);
        const int32_t allowed = 3 + seen / 32 + repainted * seen / greater_int(art, 1);
        int32_t low = 255, high = 0;
        for (int32_t v = near.top; v < near.bottom; v++)
            for (int32_t u = near.left; u < near.right; u++) {
                low = lesser_int(low, sconce_image_at(other->capture, u, v)[c]);
                high = greater_int(high, sconce_image_at(other->capture, u, v)[c]);
            }
        if (seen < low - allowed || seen > high + allowed)
            return true;
    }
    return false;
}

static bool differs_at(const snapshot *before, const snapshot *after, int32_t x, int32_t y) {
    return codes_apart(before->capture, after->capture, x, y) > 0 &&
           (is_beyond_drivers(before, after, x, y) || is_beyond_drivers(after, before, x, y));
}

static bool has_other_owner(const snapshot *before, const snapshot *after, int32_t x, int32_t y) {
    const size_t was = owner_at(before, x, y), is = owner_at(after, x, y);
    return was != is && was != NO_OWNER && is != NO_OWNER;
}

/* The calibration finds a scattering of unmodelled pixels, which each driver has in other places.
 */
bool sconce_look_the_same(const snapshot *before, const snapshot *after) {
    int64_t differing = 0, remodelled = 0;
    for (int32_t y = 0; y < after->frame->height; y++)
        for (int32_t x = 0; x < after->frame->width; x++) {
            differing += codes_apart(before->art, after->art, x, y) > ART_CODES ||
                         has_other_owner(before, after, x, y) || differs_at(before, after, x, y);
            remodelled += is_unmodelled(before, x, y) != is_unmodelled(after, x, y);
        }
    return before->frame->layer_count == after->frame->layer_count && differing < LEAST_DIFFERING &&
           100 * remodelled < box_area(frame_box(after->frame));
}

typedef struct differences {
    int64_t count, brighter;
    int32_t worst;
    pixel_box bounds;
} differences;

static void add_difference(differences *found, const comparison *job, int32_t x, int32_t y) {
    const pixel_box so_far = found->count++ ? found->bounds : (pixel_box){x, y, x, y};
    found->bounds = (pixel_box){lesser_int(so_far.left, x), so_far.top,
                                greater_int(so_far.right, x + 1), y + 1};
    found->worst =
        greater_int(found->worst, codes_apart(job->before->capture, job->after->capture, x, y));
    found->brighter += brightest(sconce_image_at(job->after->capture, x, y)) >
                       brightest(sconce_image_at(job->before->capture, x, y));
}

static void note_differences(comparison *job, const differences *found) {
    const pixel_box box = found->bounds;
    const sconce_rect area = {box.left, box.top, box.right - box.left, box.bottom - box.top};
    const char *how = 10 * found->brighter > 9 * found->count ? "are brighter"
                      : 10 * found->brighter < found->count   ? "are darker"
                                                              : "have changed";
    sconce_note(
        job, "pixels", "areas",
        (sconce_subject){sconce_phrase("%" PRId64 " pixels", found->count).text, area, area},
        "that no model covers %s, by up to %d codes, between (%d, %d) and (%d, %d)", how,
        found->worst, box.left, box.top, box.right - 1, box.bottom - 1);
}

static bool has_unmodelled(const snapshot *of) {
    for (int32_t y = 0; y < of->frame->height; y++)
        for (int32_t x = 0; x < of->frame->width; x++)
            if (is_unmodelled(of, x, y))
                return true;
    return false;
}

held_pixels sconce_hold_unmodelled(comparison *job, bool trusts_model) {
    const snapshot *before = job->before, *after = job->after;
    held_pixels counted = {0};
    if (job->has_failed || (!has_unmodelled(before) && !has_unmodelled(after)))
        return counted;
    sconce_frame unlit = *after->frame;
    unlit.light_count = 0;
    sconce_image dark = {0};
    job->has_failed = !sconce_image_create(unlit.width, unlit.height, &dark, job->error) ||
                      !sconce_render(&unlit, job->options, SCONCE_STAGE_FINAL, &dark, job->error);
    differences found = {0};
    for (int32_t y = 0; !job->has_failed && y < unlit.height; y++)
        for (int32_t x = 0; x < unlit.width; x++) {
            const bool is_left = is_unmodelled(after, x, y) || !trusts_model;
            const bool is_held = (is_unmodelled(before, x, y) || is_unmodelled(after, x, y)) &&
                                 has_same_art(before, after, x, y);
            const bool is_lit = codes_apart(after->capture, &dark, x, y) > 1;
            counted.lit += is_lit;
            counted.held += is_lit && is_held && is_left;
            if (is_held && differs_at(before, after, x, y))
                add_difference(&found, job, x, y);
        }
    sconce_image_free(&dark);
    if (found.count >= LEAST_DIFFERING && !job->count)
        note_differences(job, &found);
    return counted;
}
