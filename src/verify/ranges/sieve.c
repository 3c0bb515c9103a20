#include "verify/ranges/sieve.h"

#include "core/memory.h"
#include "raster/canvas.h"
#include "verify/ranges/composite.h"

#include <stdatomic.h>
#include <string.h>

/* Summing a run costs about as much as working out the ranges of this many single pixels. */
enum { WORTH_A_RUN = 6 };

/* --- The composite, on whole codes --- */

/* An entry has a range's high end in its high byte and 255 less its low end in its low byte, so no
 * range is 0. */
struct output_table {
    _Atomic uint16_t entries[256 * 3 * 1024]; /* by diffuse code, light channel and light code */
};

output_table *sconce_output_table_create(sconce_error *error) {
    return sconce_allocate_raw(1, sizeof(output_table), error);
}

static int32_t light_code_count(const pipeline *gpu) {
    return coding_of(gpu)->largest[1] + 1;
}

void sconce_output_table_clear(output_table *table, const pipeline *gpu) {
    memset(table, 0, 256 * 3 * (size_t)light_code_count(gpu) * sizeof *table->entries);
}

typedef struct code_range {
    int32_t low, high;
} code_range;

/* One channel of a pipeline's output. */
typedef struct output_channel {
    const pipeline *gpu;
    output_table *table;
    int32_t diffuse_read, light_read, light_codes, channel;
    bool whole_codes;
} output_channel;

static void open_channels(const pipeline *gpu, output_table *table, output_channel channels[3]) {
    const pipeline_quirks *quirks = &gpu->quirks;
    for (int32_t c = 0; c < 3; c++)
        channels[c] = (output_channel){gpu,
                                       table,
                                       channel_read(quirks->swap_diffuse, c),
                                       channel_read(quirks->swap_light, c),
                                       light_code_count(gpu),
                                       c,
                                       quirks->whole_codes};
}

static inline code_range output_of(const output_channel *out, int32_t diffuse, int32_t light) {
    _Atomic uint16_t *entry =
        &out->table->entries[(3 * diffuse + out->light_read) * out->light_codes + light];
    uint16_t ends = atomic_load_explicit(entry, memory_order_relaxed);
    if (!ends) {
        const interval found =
            output_range(out->gpu, exactly(diffuse), exactly(light), out->light_read);
        ends = (uint16_t)(256 * found.high + 255 - found.low);
        atomic_store_explicit(entry, ends, memory_order_relaxed);
    }
    return (code_range){255 - (ends & 255), ends >> 8};
}

static inline int32_t miss_in(const output_channel *out, code_range diffuse, code_range light,
                              uint8_t seen) {
    const int32_t low = output_of(out, diffuse.low, light.low).low;
    const int32_t high = output_of(out, diffuse.high, light.high).high;
    return miss_of(&out->gpu->quirks, out->channel, low, high, seen);
}

static int32_t least_miss(const output_channel *out, code_range diffuse, code_range light,
                          uint8_t seen) {
    int32_t least = 255;
    for (int32_t code = light.low; code <= light.high && least > 0; code++)
        least = lesser_int(least, miss_in(out, diffuse, (code_range){code, code}, seen));
    return least;
}

/* --- By the reference --- */

static bool fits_buffers(const output_channel channels[3], const uint8_t *diffuse,
                         const uint8_t *light, const uint8_t *seen) {
    int32_t misses = 0;
    for (int32_t c = 0; c < 3; c++) {
        const int32_t under = diffuse[channels[c].diffuse_read],
                      lit = light[channels[c].light_read];
        misses |=
            miss_in(&channels[c], (code_range){under, under}, (code_range){lit, lit}, seen[c]);
    }
    return !misses;
}

/* Whether a value fits that is one code from the reference, and 2 or more above the unlit picture.
 * The lights then add over a code. Each one's share has a code of error, of which it can lose no
 * more than itself, so before it is stored the range reaches a code past the exact value each way.
 * White is left out, as the exact value may be far above it. */
static bool holds_a_code_each_way(const pipeline *gpu) {
    const error_terms *terms = &gpu->terms;
    return stores_each_light_in_picture(gpu) && terms->picture >= 1 &&
           terms->target == TARGET_BYTES && terms->rounding == ROUND_ANYWHERE &&
           gpu->stores == STORES_ANYHOW;
}

/* Each byte becomes 0 if the capture's is known to fit by the reference's picture. */
static void find_doubts(const pipeline *gpu, const uint8_t *seen, row_part pixels,
                        uint8_t *restrict doubts) {
    const reference_stages *drawn = gpu->reference;
    const int32_t count = 4 * (pixels.right - pixels.left);
    if (!drawn || !drawn->picture.pixels) {
        memset(doubts, 1, (size_t)count);
        return;
    }
    const uint8_t *exact = sconce_image_at(&drawn->picture, pixels.left, pixels.y);
    const uint8_t *unlit = drawn->unlit && holds_a_code_each_way(gpu)
                               ? sconce_image_at(drawn->unlit, pixels.left, pixels.y)
                               : exact;
    seen += 4 * pixels.left;
    for (int32_t i = 0; i < count; i++) {
        const uint8_t off = (uint8_t)(seen[i] > exact[i] ? seen[i] - exact[i] : exact[i] - seen[i]);
        const uint8_t light = (uint8_t)(exact[i] > unlit[i] ? exact[i] - unlit[i] : 0);
        doubts[i] = off > (uint8_t)((light >= 2) & (exact[i] < 255));
    }
}

static bool has_buffers(const pipeline *gpu) {
    return gpu->reference && gpu->reference->diffuse.pixels && gpu->reference->light.pixels;
}

/* Stops at `most` suspects. */
static int32_t sift_by_reference(const output_channel channels[3], const uint8_t *seen,
                                 row_part pixels, int32_t most, suspect_pixel *suspects) {
    const pipeline *gpu = channels->gpu;
    uint8_t doubts[4 * RUN_LENGTH];
    find_doubts(gpu, seen, pixels, doubts);
    const uint8_t *diffuse = NULL, *light = NULL;
    if (has_buffers(gpu)) {
        diffuse = sconce_image_at(&gpu->reference->diffuse, 0,
                                  row_read(gpu, gpu->quirks.flip_y, pixels.y));
        light = sconce_image_at(&gpu->reference->light, 0, light_row_read(gpu, pixels.y));
    }
    int32_t count = 0;
    for (int32_t x = pixels.left; x < pixels.right && count < most; x++) {
        bool is_suspect = load_word(doubts, x - pixels.left) & ~OPAQUE;
        if (light && is_suspect)
            is_suspect = !fits_buffers(channels, diffuse + 4 * x, light + 4 * x, seen + 4 * x);
        /* A branch on a pixel that differs would often be guessed wrong. */
        suspects[count] = (suspect_pixel){x, 0, 255};
        count += is_suspect;
    }
    return count;
}

/* --- By a run --- */

const round_run *sconce_run_under(const pipeline *gpu, row_part pixels, round_run *run) {
    run->left = pixels.left;
    run->right = pixels.right;
    run->y = light_row_read(gpu, pixels.y);
    return gpu->stage != SCONCE_STAGE_DIFFUSE && sconce_light_run(gpu, run) ? run : NULL;
}

static void read_diffuse_codes(const output_channel channels[3], int32_t x, int32_t y, bool seams,
                               code_range diffuse[3]) {
    const pipeline *gpu = channels->gpu;
    interval found[3] = {{255, 255}, {255, 255}, {255, 255}};
    if (gpu->stage != SCONCE_STAGE_LIGHT)
        sconce_diffuse_range(gpu, x, row_read(gpu, gpu->quirks.flip_y, y), seams, found);
    for (int32_t c = 0; c < 3; c++) {
        const interval read = found[channels[c].diffuse_read];
        diffuse[c] = (code_range){(int32_t)read.low, (int32_t)read.high};
    }
}

static inline uint8_t miss_between(const output_channel channels[3], const code_range diffuse[3],
                                   const run_codes low, const run_codes high, int32_t i,
                                   const uint8_t *seen) {
    int32_t worst = 0;
    for (int32_t c = 0; c < 3; c++) {
        const output_channel *out = &channels[c];
        const code_range light = {low[out->light_read][i], high[out->light_read][i]};
        worst = greater_int(worst, out->whole_codes ? least_miss(out, diffuse[c], light, seen[c])
                                                    : miss_in(out, diffuse[c], light, seen[c]));
    }
    return (uint8_t)worst;
}

static int32_t sift_by_run(const output_channel channels[3], const uint8_t *seen, row_part pixels,
                           const round_run *run, suspect_pixel *suspects) {
    const pipeline *gpu = channels->gpu;
    const prepared_frame *scene = gpu->quads->prepared;
    const bool varies =
        scene->quad_count || scene->frame->diffuse || has_diffuse_quirk(&gpu->quirks);
    const bool has_seams = scene->quad_count && !gpu->allowed.no_seams;
    code_range diffuse[3];
    int32_t count = 0;
    for (int32_t i = 0, x = pixels.left; x < pixels.right; i++, x++) {
        if (i == 0 || varies)
            read_diffuse_codes(channels, x, pixels.y, false, diffuse);
        const uint8_t most = miss_between(channels, diffuse, run->codes[INNER_LOW],
                                          run->codes[INNER_HIGH], i, seen + 4 * x);
        if (run->left_out[i]) {
            suspects[count++] = (suspect_pixel){x, 0, 255};
        } else if (most && !run->doubt[i] && !has_seams) {
            suspects[count++] = (suspect_pixel){x, most, most};
        } else if (most) {
            read_diffuse_codes(channels, x, pixels.y, has_seams, diffuse);
            const uint8_t least = miss_between(channels, diffuse, run->codes[OUTER_LOW],
                                               run->codes[OUTER_HIGH], i, seen + 4 * x);
            suspects[count++] = (suspect_pixel){x, least, most};
        }
    }
    return count;
}

int32_t sconce_sift(const pipeline *gpu, output_table *table, const sconce_image *capture,
                    row_part pixels, suspect_pixel suspects[RUN_LENGTH]) {
    output_channel channels[3];
    open_channels(gpu, table, channels);
    const uint8_t *seen = sconce_image_at(capture, 0, pixels.y);
    const int32_t most = has_buffers(gpu) ? WORTH_A_RUN : RUN_LENGTH;
    const int32_t found = sift_by_reference(channels, seen, pixels, most, suspects);
    if (found < WORTH_A_RUN)
        return found;
    round_run run;
    if (sconce_run_under(gpu, pixels, &run))
        return sift_by_run(channels, seen, pixels, &run, suspects);
    /* Rounding after any of the lights includes rounding after each. A run of that kind clears
     * many pixels, though it says nothing of the others. */
    pipeline each = *gpu;
    each.terms.rounding = ROUND_EACH;
    if (gpu->terms.rounding != ROUND_ANYWHERE || !sconce_run_under(&each, pixels, &run))
        return most == RUN_LENGTH ? found
                                  : sift_by_reference(channels, seen, pixels, RUN_LENGTH, suspects);
    const int32_t count = sift_by_run(channels, seen, pixels, &run, suspects);
    for (int32_t i = 0; i < count; i++)
        suspects[i] = (suspect_pixel){suspects[i].x, 0, 255};
    return count;
}
