#include "compose/kernels.h"

#include "compose/pixel.h"
#include "raster/composite.h"
#include "raster/light_job.h"

REAL_INLINE uint32_t bits_in(const uint8_t *row, int32_t count) {
    uint32_t seen = 0;
    for (int32_t x = 0; x < count; x++)
        seen |= load_word(row, x);
    return seen;
}

static void find_tiles(const sconce_image *picture, uint32_t bits, pixel_box rows, uint32_t layer,
                       uint32_t present[MOST_TILES]) {
    const uint32_t member = 1U << layer;
    for (int32_t y = rows.top; y < rows.bottom; y++)
        for (int32_t x = 0; x < rows.right; x += TILE_WIDTH) {
            if (present[x / TILE_WIDTH] & member)
                continue;
            const uint8_t *pixels = sconce_image_at(picture, x, y);
            /* A whole tile gets a loop of its own, which the compiler turns into vectors. */
            const uint32_t seen = rows.right - x >= TILE_WIDTH ? bits_in(pixels, TILE_WIDTH)
                                                               : bits_in(pixels, rows.right - x);
            /* The plain model skips nothing, so that the tests show that skipping changes nothing.
             */
            if (seen & bits || REAL_LANES == 1)
                present[x / TILE_WIDTH] |= member;
        }
}

/* What the sum reads at every pixel, copied to where no store of a pixel can change it. */
typedef struct sum_settings {
    light_coding coding;
    color_curve curve;
    const double *amounts;
    const prepared_frame *filtered_for; /* NULL unless the light buffers are smaller */
    int32_t width;
} sum_settings;

REAL_INLINE real amount_in(const sum_settings *with, real_word pixels, uint32_t channel) {
    const real codes = real_of_word(pixels >> 8 * channel & 255);
    return with->curve.is_used ? gather_reals(with->amounts, codes * (double)sizeof(double))
                               : codes;
}

/* Finds what a layer gives at the pixels from x on, and returns its picture's pixels. */
REAL_INLINE real_word light_layer(const sum_settings *with, const layer_rows *layer, int32_t x,
                                  int32_t y, real lit[3]) {
    const real_word art = load_words(row_of(layer->diffuse, y) + 4 * x, with->width - x);
    if (with->filtered_for)
        look_light_up(with->filtered_for, layer->light, counting_reals(x), real_of(y), lit);
    else
        read_light(&with->coding, layer->light, x, y, with->width - x, lit);
#pragma GCC unroll 3
    for (uint32_t c = 0; c < 3; c++)
        lit[c] = lit_amount(amount_in(with, art, c), lit[c], with->coding.scale);
    return art;
}

REAL_INLINE real cover_under(const sum_settings *with, canvas cover, int32_t x, int32_t y) {
    if (!with->filtered_for)
        return load_reals(cover_row(cover, y) + x);
    const taps across = light_columns(with->filtered_for, counting_reals(x));
    const taps down = rows_within(cover, light_rows(with->filtered_for, real_of(y)));
    real corners[4];
    for (int32_t corner = 0; corner < 4; corner++)
        corners[corner] = gather_reals(
            cover.bytes, corner_offset(corner, across, down, sizeof(double), (double)cover.stride));
    return filtered(corners, across, down);
}

REAL_INLINE void sum_pixels(const sum_job *job, const sum_settings *with, uint32_t present,
                            uint32_t light_only, int32_t x, int32_t y, real sum[3]) {
    real lit[3];
    for (uint32_t left = present & ~light_only; left; left &= left - 1) {
        light_layer(with, &job->layers[__builtin_ctz(left)], x, y, lit);
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++)
            sum[c] += lit[c];
    }
    for (uint32_t left = present & light_only; left; left &= left - 1) {
        const layer_rows *layer = &job->layers[__builtin_ctz(left)];
        const real_word art = light_layer(with, layer, x, y, lit);
        const real shown =
            shown_share(real_of_word(art >> 24), cover_under(with, layer->cover, x, y));
#pragma GCC unroll 3
        for (int32_t c = 0; c < 3; c++)
            sum[c] = laid_over(with->curve, sum[c], lit[c], shown);
    }
}

/* For the pixels of row y from x up to `end`, where those layers are `present`. */
REAL_INLINE void sum_run(const sum_job *job, sum_settings with, uint32_t present,
                         uint32_t light_only, int32_t x, int32_t end, int32_t y) {
    const sconce_image *emissive = job->prepared->frame->emissive;
    const uint8_t *const glow = emissive ? sconce_image_at(emissive, 0, y) : NULL;
    uint8_t *const final = row_of(job->final, y);
    for (; x < end; x += REAL_LANES) {
        real sum[3] = {real_of(0), real_of(0), real_of(0)};
        if (glow) {
            const real_word emitted = load_words(glow + 4 * x, with.width - x);
#pragma GCC unroll 3
            for (uint32_t c = 0; c < 3; c++)
                sum[c] = amount_in(&with, emitted, c);
        }
        sum_pixels(job, &with, present, light_only, x, y, sum);
        real_word pixels = (real_word){0} + OPAQUE;
#pragma GCC unroll 3
        for (uint32_t c = 0; c < 3; c++)
            pixels |= rounded_up_to(code_of_amount(with.curve, sum[c]), 255) << 8 * c;
        store_words(final + 4 * x, with.width - x, pixels);
    }
}

REAL_INLINE void sum_rows(const sum_job *job, sum_settings with, uint32_t light_only) {
    const pixel_box box = job->box;
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = box.left; x < box.right; x += TILE_WIDTH)
            sum_run(job, with, job->present[x / TILE_WIDTH], light_only, x,
                    lesser_int(x + TILE_WIDTH, box.right), y);
}

static void sum_layers(const sum_job *job) {
    const prepared_frame *prepared = job->prepared;
    const sum_settings with = {prepared->coding, curve_of(prepared->frame), job->amounts,
                               has_smaller_light_buffer(prepared) ? prepared : NULL,
                               job->box.right};
    if (with.coding.format != SCONCE_FORMAT_IDEAL || with.curve.is_used || with.filtered_for ||
        prepared->light_only_layers)
        sum_rows(job, with, prepared->light_only_layers);
    else /* engines' frames get a loop with fewer branches */
        sum_rows(
            job,
            (sum_settings){{SCONCE_FORMAT_IDEAL, .scale = with.coding.scale}, .width = with.width},
            0);
}

const layer_kernels THIS_ISA(sconce_layer_kernels) = {find_tiles, sum_layers};
