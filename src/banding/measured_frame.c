#include "banding/measured_frame.h"

#include "core/memory.h"
#include "platform/parallel.h"
#include "raster/render.h"

enum { ALIGNMENT = 64 };

/* A thread keeps a strip of about this many lights of one colour that span the frame. */
enum { KEPT_LIGHTS = 16 };

void *sconce_take_plane(plane_source *from, size_t count, size_t size) {
    uint8_t *bytes = sconce_pool_allocate(from->memory, count * size + ALIGNMENT, 1, from->error);
    from->has_failed |= !bytes;
    return bytes ? bytes + -(uintptr_t)bytes % ALIGNMENT : NULL;
}

static bool make_scratches(measured_frame *measured, sconce_error *error) {
    const sconce_frame *frame = measured->prepared.frame;
    const size_t pitch = pitch_of(frame), threads = (size_t)measured->options.threads;
    plane_source from = {&measured->memory, error, false};
    measured->scratches = sconce_take_plane(&from, threads, sizeof *measured->scratches);
    for (size_t i = 0; !from.has_failed && i < threads; i++) {
        draw_scratch *scratch = &measured->scratches[i];
        void *for_light = sconce_take_plane(&from, light_scratch_size(frame->width), 1);
        if (for_light)
            scratch->light = light_scratch_in(for_light);
        scratch->kept.size = KEPT_LIGHTS * STRIP_ROWS * pitch;
        scratch->kept.room = sconce_take_plane(&from, scratch->kept.size, sizeof(double));
        scratch->room_for_a_row =
            sconce_take_plane(&from, room_for_products(pitch), sizeof(double));
        for (int32_t c = 0; c < 3; c++)
            scratch->shares[c] = sconce_take_plane(&from, pitch, sizeof(double));
        scratch->weights = sconce_take_plane(&from, pitch, sizeof(double));
        scratch->half.fixed = sconce_take_plane(&from, pitch, sizeof(uint32_t));
        scratch->half.whole = sconce_take_plane(&from, pitch, sizeof(uint16_t));
        scratch->half.fractions = sconce_take_plane(&from, pitch, sizeof(uint16_t));
        scratch->half.near_ties = sconce_take_plane(&from, pitch, sizeof(int32_t));
    }
    return !from.has_failed;
}

/* A light-only layer is measured as if it were wholly lit, wherever its picture is not clear. */
static void copy_unless_clear(canvas from, pixel_box strip, canvas to) {
    for (int32_t y = strip.top; y < strip.bottom; y++)
        for (int32_t x = 0; x < strip.right; x++) {
            const uint32_t pixel = load_word(row_of(from, y), x);
            store_word(row_of(to, y), x, pixel & OPAQUE ? pixel : 0);
        }
}

canvas sconce_measured_diffuse(const measured_frame *measured, pixel_box strip, canvas room) {
    room.top = strip.top;
    if (measured->on_white)
        fill_words(UINT32_MAX, strip, room);
    else if (measured->layer.light_only)
        copy_unless_clear(canvas_of(measured->layer.frame.diffuse), strip, room);
    else
        return sconce_draw_diffuse_rows(&measured->prepared, measured->kernels, strip, room);
    return room;
}

static bool is_black(canvas diffuse, pixel_box strip) {
    for (int32_t y = strip.top; y < strip.bottom; y++)
        for (int32_t x = 0; x < strip.right; x++)
            if (load_word(row_of(diffuse, y), x) & ~OPAQUE)
                return false;
    return true;
}

/* No light shows on black, so a check on it could not fail. */
static bool whiten_if_black(measured_frame *measured, sconce_error *error) {
    const pixel_box whole = frame_box(measured->prepared.frame);
    canvas room = {.stride = 4 * (size_t)whole.right};
    room.bytes = sconce_allocate_vectors(STRIP_ROWS, room.stride, error);
    if (!room.bytes)
        return false;
    bool black = true;
    for (size_t i = 0; black && i < strip_count(whole.bottom); i++) {
        const pixel_box strip = strip_box(whole, i);
        black = is_black(sconce_measured_diffuse(measured, strip, room), strip);
    }
    measured->on_white = black;
    sconce_free_vectors(room.bytes);
    return true;
}

bool sconce_measured_frame_create(const sconce_frame *frame, const sconce_options *options,
                                  size_t layer, measured_frame *measured, sconce_error *error) {
    *measured = (measured_frame){.options = sconce_options_resolve(options), .layer_number = layer};
    if (!sconce_prepare(frame, options, &measured->whole, error) ||
        !sconce_check_layer_number(frame, layer, error) ||
        !sconce_draw_normals(&measured->whole, options, error) ||
        !sconce_take_layer(&measured->whole, layer, &measured->layer, error))
        return false;
    measured->prepared = measured->layer.prepared;
    /* The layers share one kind of buffer, so the blends of all decide which kinds are tried. */
    measured->prepared.blends = measured->whole.blends;
    measured->options.threads =
        sconce_thread_count(measured->options.threads, strip_count(frame->height));
    measured->kernels = sconce_kernels_for(measured->options.isa, error);
    measured->loops = FOR_ISA(sconce_row_loops, measured->options.isa);
    return measured->kernels && make_scratches(measured, error) && whiten_if_black(measured, error);
}

void sconce_measured_frame_free(measured_frame *measured) {
    sconce_layer_free(&measured->layer);
    sconce_prepared_free(&measured->whole);
    sconce_pool_free(&measured->memory);
}
