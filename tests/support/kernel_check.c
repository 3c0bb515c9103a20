#include "support/kernel_check.h"

#include <stdio.h>
#include <stdlib.h>

/* Odd, so that no row is aligned. */
enum { GUARD_BYTES = 67, GUARD_VALUE = 0xa5 };

typedef struct outputs {
    uint8_t *bytes;
    size_t size;
    sconce_image stages[4]; /* the last is the normal buffer */
    raw_light raw;
} outputs;

static bool draw(const prepared_frame *prepared, sconce_isa isa, int32_t threads, outputs *out) {
    const sconce_frame *frame = prepared->frame;
    const size_t stride = 4 * (size_t)frame->width + GUARD_BYTES;
    const size_t stage_size = stride * (size_t)frame->height;
    *out = (outputs){.size = GUARD_BYTES + 4 * stage_size};
    out->bytes = malloc(out->size);
    if (!out->bytes)
        return false;
    memset(out->bytes, GUARD_VALUE, out->size);
    for (size_t i = 0; i < 4; i++)
        out->stages[i] = (sconce_image){out->bytes + GUARD_BYTES + i * stage_size, frame->width,
                                        frame->height, stride};
    out->stages[1].width = prepared->light_buffer.right;
    out->stages[1].height = prepared->light_buffer.bottom;
    const sconce_options options = {.isa = isa, .threads = threads};
    const sconce_targets targets = {&out->stages[0], &out->stages[1], &out->stages[2]};
    /* A saved rgb8 buffer is all there is, but the others hide their low bits. */
    const bool compare_raw =
        frame->light_buffer.format >= SCONCE_FORMAT_RGB10 || frame->width % 4 == 0;
    sconce_error error;
    if (sconce_render_layer(frame, &options, frame->layer_count / 2, &targets, &error) &&
        (!prepared->has_normals ||
         sconce_render_normals(frame, &options, &out->stages[3], &error)) &&
        (!compare_raw || sconce_raw_light_render(prepared, &options, &out->raw, &error)))
        return true;
    fprintf(stderr, "%s: %s\n", sconce_isa_name(isa), error.message);
    return false;
}

static void release(outputs *out) {
    free(out->bytes);
    sconce_raw_light_free(&out->raw);
}

static bool same_stored_light(const raw_light *model, const raw_light *kernel,
                              const sconce_image *shape) {
    for (int32_t y = 0; model->rows.bytes && y < shape->height; y++)
        for (int32_t i = 0; i < 3 * shape->width; i++)
            if (stored_light(&model->coding, model->rows, i / 3, y, i % 3) !=
                stored_light(&kernel->coding, kernel->rows, i / 3, y, i % 3))
                return false;
    return true;
}

static bool same(const outputs *model, const outputs *kernel, sconce_isa isa) {
    const sconce_image *shape = &model->stages[0];
    if (memcmp(model->bytes, kernel->bytes, model->size) != 0) {
        size_t at = 0;
        while (model->bytes[at] == kernel->bytes[at])
            at++;
        const size_t row = (at - GUARD_BYTES) / shape->stride, height = (size_t)shape->height;
        fprintf(stderr, "%s: stage %zu, (%zu, %zu) has %d where the model has %d\n",
                sconce_isa_name(isa), row / height, (at - GUARD_BYTES) % shape->stride / 4,
                row % height, kernel->bytes[at], model->bytes[at]);
        return false;
    }
    if (same_stored_light(&model->raw, &kernel->raw, &model->stages[1]))
        return true;
    fprintf(stderr, "%s: the stored light differs\n", sconce_isa_name(isa));
    return false;
}

bool kernels_match_model(const prepared_frame *prepared, int32_t threads,
                         path_counts taken[ISA_COUNT]) {
    outputs model;
    bool matches = draw(prepared, SCONCE_ISA_SCALAR, 1, &model);
    for (sconce_isa isa = SCONCE_ISA_SSE2; matches && sconce_isa_name(isa); isa++) {
        if (!sconce_isa_available(isa))
            continue;
        outputs kernel;
        matches = draw(prepared, isa, threads, &kernel) && same(&model, &kernel, isa);
        add_path_counts(&kernel.raw.taken, &taken[isa]);
        release(&kernel);
    }
    release(&model);
    return matches;
}
