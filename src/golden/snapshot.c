#include "golden/snapshot.h"

#include "core/error.h"
#include "core/image.h"
#include "core/light_fields.h"
#include "verify/calibration.h"
#include "verify/ignore.h"

#include <string.h>

/* Darker art says too little about which layer it is in. */
enum { DARKEST_OWNED = 8 };

const sconce_image *sconce_pooled_picture(const sconce_frame *frame, pool *memory,
                                          sconce_error *error) {
    const size_t stride = 4 * (size_t)frame->width;
    sconce_image *picture =
        sconce_pool_allocate(memory, 1, sizeof *picture + stride * (size_t)frame->height, error);
    if (picture)
        *picture = (sconce_image){(uint8_t *)(picture + 1), frame->width, frame->height, stride};
    return picture;
}

bool sconce_check_item_counts(const snapshot *taken, sconce_error *error) {
    const size_t counts[] = {taken->frame->light_count, taken->frame->occluder_count,
                             taken->left_out_count};
    static const char *const keys[] = {"lights", "occluders", "left_out"};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i] > SCONCE_MAX_GOLDEN_ITEMS)
            return FAIL(error, SCONCE_ERROR_LIMIT, "%s: %zu is past the limit of %d in a golden",
                        keys[i], counts[i], SCONCE_MAX_GOLDEN_ITEMS);
    return true;
}

bool sconce_order_matters(const sconce_frame *frame) {
    for (size_t i = 0; i < frame->light_count; i++)
        if (blend_of(&frame->lights[i], frame->light_buffer.blend) != SCONCE_BLEND_ADD)
            return true;
    return false;
}

static const sconce_frame *with_finished_buffers(const sconce_frame *given,
                                                 const sconce_options *options, pool *memory,
                                                 sconce_error *error) {
    sconce_frame *frame = sconce_pool_allocate(memory, 1, sizeof *frame, error);
    if (!frame)
        return NULL;
    *frame = *given;
    frame->quad_count = 0;
    if (!given->diffuse) {
        frame->diffuse = sconce_pooled_picture(given, memory, error);
        if (!frame->diffuse ||
            !sconce_render(given, options, SCONCE_STAGE_DIFFUSE, frame->diffuse, error))
            return NULL;
    }
    if (!given->normals && sconce_frame_has_normals(given)) {
        frame->normals = sconce_pooled_picture(given, memory, error);
        if (!frame->normals || !sconce_render_normals(given, options, frame->normals, error))
            return NULL;
    }
    return frame;
}

/* The layers that lie at one pixel. */
typedef struct pile {
    int32_t art[3];
    int32_t total, largest;
    size_t owner;
} pile;

static void add_share(pile *here, const uint8_t *pixel, size_t owner) {
    const int32_t share = brightest(pixel);
    for (int32_t c = 0; c < 3; c++)
        here->art[c] = lesser_int(here->art[c] + pixel[c], 255);
    here->total += share;
    if (share > here->largest) {
        here->largest = share;
        here->owner = owner;
    }
}

/* A layer owns a pixel only by a wide margin, so that rounding never hands it to another. */
static size_t pile_up(const sconce_frame *frame, int32_t x, int32_t y, uint8_t *art) {
    pile here = {.owner = NO_OWNER};
    if (frame->emissive)
        add_share(&here, sconce_image_at(frame->emissive, x, y), GLOW);
    add_share(&here, sconce_image_at(frame->diffuse, x, y), 0);
    for (size_t i = 0; i < frame->layer_count; i++)
        if (!frame->layers[i].specular && !frame->layers[i].light_only)
            add_share(&here, sconce_image_at(frame->layers[i].diffuse, x, y), i + 1);
    for (size_t i = 0; i < frame->layer_count; i++) {
        const uint8_t *over = sconce_image_at(frame->layers[i].diffuse, x, y);
        if (frame->layers[i].light_only && over[3] == 255) {
            here = (pile){.owner = NO_OWNER};
            add_share(&here, over, i + 1);
        }
    }
    for (int32_t c = 0; c < 3; c++)
        art[c] = (uint8_t)here.art[c];
    art[3] = 255;
    return here.largest >= DARKEST_OWNED && 4 * here.largest >= 3 * here.total ? here.owner
                                                                               : NO_OWNER;
}

/* A flag for each pixel that verify passes over, or NULL for none. Free them even if this fails. */
static bool find_unmodelled(const sconce_shot *shot, const sconce_options *options, uint8_t **flags,
                            sconce_error *error) {
    if (!sconce_map_ignored(shot->frame, &shot->verify, flags, error))
        return false;
    if (!shot->verify.calibration_count)
        return true;
    prepared_frame prepared;
    ceiling_map ceilings = {0};
    const bool found = sconce_prepare(shot->frame, options, &prepared, error) &&
                       sconce_calibrate(&prepared, options, &shot->verify, &ceilings, flags, error);
    free(ceilings.pixels);
    sconce_prepared_free(&prepared);
    return found;
}

/* Where no model covers a pixel, the layers may not hold its art. The engine's own unlit picture
 * does, if there is one. */
static const sconce_image *unlit_picture(const sconce_shot *shot) {
    for (size_t i = 0; !shot->origin.unlit && i < shot->verify.calibration_count; i++)
        if (shot->verify.calibration[i].level == 1)
            return shot->verify.calibration[i].picture;
    return shot->origin.unlit;
}

static void draw_art_and_map(const snapshot *taken, const uint8_t *unmodelled,
                             const sconce_image *unlit) {
    const sconce_frame *frame = taken->frame;
    for (int32_t y = 0, i = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++, i++) {
            uint8_t *art = sconce_image_at(taken->art, x, y);
            uint8_t *map = sconce_image_at(taken->map, x, y);
            map[0] = (uint8_t)(OWNER_STEP * pile_up(frame, x, y, art));
            map[2] = unmodelled && unmodelled[i] ? 255 : 0;
            map[3] = 255;
            if (map[2] && unlit) {
                memcpy(art, sconce_image_at(unlit, x, y), 3);
                map[0] = OWNER_STEP * NO_OWNER;
            }
        }
}

/* Alpha is not judged, so it must not make two captures differ either. */
static void copy_opaque(const sconce_image *from, const sconce_image *to) {
    for (int32_t y = 0; y < to->height; y++)
        for (int32_t x = 0; x < to->width; x++) {
            memcpy(sconce_image_at(to, x, y), sconce_image_at(from, x, y), 3);
            sconce_image_at(to, x, y)[3] = 255;
        }
}

bool sconce_take_snapshot(const sconce_shot *shot, const sconce_options *options, pool *memory,
                          snapshot *taken, sconce_error *error) {
    const sconce_frame *frame = shot->frame;
    *taken = (snapshot){.frame = frame,
                        .left_out = shot->verify.left_out,
                        .left_out_count = shot->verify.left_out_count,
                        .origin = shot->origin};
    if (!sconce_check_item_counts(taken, error) ||
        (shot->origin.unlit &&
         !sconce_image_check_size(shot->origin.unlit, "unlit", frame->width, frame->height, error)))
        return false;
    taken->frame = with_finished_buffers(frame, options, memory, error);
    taken->capture = taken->frame ? sconce_pooled_picture(frame, memory, error) : NULL;
    taken->art = taken->capture ? sconce_pooled_picture(frame, memory, error) : NULL;
    taken->map = taken->art ? sconce_pooled_picture(frame, memory, error) : NULL;
    uint8_t *unmodelled = NULL;
    const bool found = taken->map && find_unmodelled(shot, options, &unmodelled, error);
    if (found) {
        copy_opaque(shot->capture, taken->capture);
        draw_art_and_map(taken, unmodelled, unlit_picture(shot));
    }
    free(unmodelled);
    return found;
}
