/* A short cut in front of the block path, for a light that covers many blocks of a strip. Its
 * falloff is cut into pieces by distance, one to a lane, and each piece is a short polynomial with
 * its own error bound. A permute looks the coefficients up. Blocks left in doubt go to the block
 * queue. */
#ifndef SCONCE_RASTER_VECTOR_PIECES_H
#define SCONCE_RASTER_VECTOR_PIECES_H

#include "raster/vector/blocks.h"

#if LANES == 16
enum { TERMS = 4 };
static const float NODES[TERMS] = {-0.46193977F, 0.46193977F, -0.19134172F, 0.19134172F};
static const float INTERPOLATION_ERROR = 1.01F / (24 * 128); /* 1 / (n! 2^(2n - 1)) */
#else /* half as many pieces need a longer polynomial */
enum { TERMS = 5 };
static const float NODES[TERMS] = {-0.47552826F, 0.47552826F, -0.29389263F, 0.29389263F, 0};
static const float INTERPOLATION_ERROR = 1.01F / (120 * 512);
#endif

/* In 1 - d, and relative in f. The reach may overshoot the rim, by less than RIM_ERROR. */
static const float PIECE_GAP_ERROR = 36 * 0x1p-24F, PIECE_GAIN_ERROR = 48 * 0x1p-24F;
static const float RIM_ERROR = 0x1p-14F;

/* Piece i has the pixels whose distance, in pieces, rounds to i. The last is past the reach. */
enum { DARK_PIECE = LANES - 1 };

/* Fewer blocks than this do not repay the fitting. */
enum { LEAST_PIECED_BLOCKS = 24 };

enum { MOST_BLOCKS = SCONCE_MAX_SIDE * STRIP_ROWS / LANES };

typedef struct pieces {
    vf terms[TERMS]; /* of f or a little more, in powers of the offset from a piece's middle */
    vf doubt;        /* as integers: by how much a fixed-point share may be too high */
    float per_pixel;
} pieces;

INLINE vf vf_power(vf gap, float attenuation) {
    return falloff_of(gap, V(mul_ps)(vf_log2(gap), vf_all(attenuation)));
}

/* 1 - d at an offset from each piece's middle. */
INLINE vf gaps_at(float offset, float width) {
    return vf_mad(V(add_ps)(V(cvtepi32_ps)(lane_numbers()), vf_all(offset)), vf_all(-width),
                  vf_all(1));
}

/* Through f at the Chebyshev nodes: divided differences, then Newton's form multiplied out. */
INLINE void interpolate(float attenuation, float width, vf terms[TERMS]) {
    for (int32_t i = 0; i < TERMS; i++)
        terms[i] = vf_power(gaps_at(NODES[i], width), attenuation);
    for (int32_t order = 1; order < TERMS; order++)
        for (int32_t i = TERMS - 1; i >= order; i--)
            terms[i] = V(mul_ps)(V(sub_ps)(terms[i], terms[i - 1]),
                                 vf_all(1 / (NODES[i] - NODES[i - order])));
    for (int32_t node = TERMS - 2; node >= 0; node--)
        for (int32_t i = node; i < TERMS - 1; i++)
            terms[i] = vf_mad(terms[i + 1], vf_all(-NODES[node]), terms[i]);
}

/* The error of each piece. Every derivative of g^p is monotonic, so its bound is at one of the two
 * ends, and their sum will do. */
INLINE vf bound_errors(float attenuation, float width) {
    const vf gap = V(max_ps)(gaps_at(-0.5F, width), vf_all(0x1p-20F)),
             per_gap = V(div_ps)(vf_all(1), gap);
    vf curvature = vf_all(INTERPOLATION_ERROR);
    for (int32_t i = 0; i < TERMS; i++)
        curvature =
            V(mul_ps)(curvature, V(mul_ps)(per_gap, vf_all(fabsf(attenuation - (float)i) * width)));
    const vi near_rim = vi_less(bits_of(gap), bits_of(vf_all(RIM_ERROR)));
    const vf gap_error = V(add_ps)(vf_all(PIECE_GAP_ERROR),
                                   vf_of_bits(vi_and(near_rim, bits_of(vf_all(RIM_ERROR)))));
    const vf steepness = V(mul_ps)(per_gap, vf_all(attenuation > 1 ? attenuation : 1));
    const vf inner =
        V(mul_ps)(vf_power(gap, attenuation),
                  vf_mad(steepness, gap_error, V(add_ps)(curvature, vf_all(PIECE_GAIN_ERROR))));
    return V(add_ps)(inner, vf_look_up(inner, V(add_epi32)(lane_numbers(), vi_all(1))));
}

INLINE pieces fit_pieces(const block_light *light) {
    pieces fit = {.per_pixel = (DARK_PIECE - 0.5F) / light->reach};
    const float width = -light->slope / fit.per_pixel;
    const vi lit = vi_less(lane_numbers(), vi_all(DARK_PIECE));
    const vf error = bound_errors(light->attenuation, width);
    interpolate(light->attenuation, width, fit.terms);
    fit.terms[0] = V(add_ps)(fit.terms[0], error);
    for (int32_t i = 0; i < TERMS; i++)
        fit.terms[i] = vf_of_bits(vi_and(lit, bits_of(fit.terms[i])));
    const float most_gain = (float)greater(greater(light->gain[0], light->gain[1]), light->gain[2]);
    const vf doubt =
        V(min_ps)(vf_mad(error, vf_all(2.02F * most_gain), vf_all(2)), vf_all(FIXED_ONE));
    fit.doubt = vf_of_bits(vi_and(lit, V(cvttps_epi32)(doubt)));
    return fit;
}

/* Where a light reaches along each row of blocks, in pixels. `left` starts a block. */
typedef struct row_ends {
    int32_t left[STRIP_ROWS / BLOCK_HEIGHT + LANES], right[STRIP_ROWS / BLOCK_HEIGHT + LANES];
} row_ends;

INLINE void find_row_ends(const block_light *light, pixel_box box, int32_t top, row_ends *ends) {
    for (int32_t row = 0; top + row * BLOCK_HEIGHT < box.bottom; row += LANES) {
        const vf down =
            squared_clearance(offsets_of(lane_numbers(), BLOCK_HEIGHT, top + row * BLOCK_HEIGHT,
                                         light->y, light->shift_y),
                              BLOCK_HEIGHT);
        const vf half_width =
            V(sqrt_ps)(V(max_ps)(V(sub_ps)(vf_all(light->reach * light->reach), down), vf_all(0)));
        const vi before = V(cvttps_epi32)(V(add_ps)(half_width, vf_all(0x1p-16F - light->shift_x)));
        const vi after = V(cvttps_epi32)(V(add_ps)(half_width, vf_all(0x1p-16F + light->shift_x)));
        const vi left = V(max_epi32)(V(sub_epi32)(vi_all((uint32_t)light->x), before),
                                     vi_all((uint32_t)box.left));
        vi_store(ends->left + row, vi_and(left, vi_all(-(uint32_t)BLOCK_WIDTH)));
        vi_store(ends->right + row,
                 V(min_epi32)(V(add_epi32)(vi_all((uint32_t)light->x + 1), after),
                              vi_all((uint32_t)box.right)));
    }
}

/* Three blocks on their way through, a step apart, as in add_queued. */
typedef struct piece_pipeline {
    vf distance; /* in pieces */
    vf f, doubt;
    uint32_t distance_for, f_for; /* indices into the sums' blocks */
    int32_t doubtful_count;
} piece_pipeline;

INLINE void advance(piece_pipeline *line, const pieces *fit, const block_light *light,
                    vf squared_distance, uint32_t next, block_sums *sums, uint32_t *doubtful) {
    const fixed_shares shares = fixed_shares_of(light, line->f, vf_all(FIXED_ONE / 2.0F));
    if (__builtin_expect(lanes_less(shares.past_edge, bits_of(line->doubt)) != 0, 0))
        doubtful[line->doubtful_count++] = line->f_for;
    else
        add_to_block(sums + line->f_for, shares.codes.red_green, shares.codes.blue);

    const vf rounded = line->distance + 0x1.8p23F, offset = vf_rest(line->distance);
    line->f = vf_look_up(fit->terms[TERMS - 1], bits_of(rounded));
    for (int32_t i = TERMS - 2; i >= 0; i--)
        line->f = vf_mad(line->f, offset, vf_look_up(fit->terms[i], bits_of(rounded)));
    line->doubt = vf_look_up(fit->doubt, bits_of(rounded));
    line->f_for = line->distance_for;

    line->distance = V(min_ps)(V(sqrt_ps)(squared_distance), vf_all(DARK_PIECE));
    line->distance_for = next;
}

/* Hands blocks, listed by their indices, to the block queue. */
INLINE void queue_doubtful(block_queue *queue, uint32_t index, const uint32_t *blocks,
                           int32_t count) {
    const int32_t across = queue->sums->blocks_across;
    for (int32_t i = 0; i < count; i += LANES) {
        const vi listed = vi_less(lane_numbers(), vi_all((uint32_t)(count - i)));
        const vi at = vi_and(listed, vi_load(blocks + i));
        const vi rows = V(cvttps_epi32)(
            V(mul_ps)(V(add_ps)(V(cvtepi32_ps)(at), vf_all(0.5F)), vf_all(1 / (float)across)));
        push_blocks(queue, index, 0, queue->sums->box.top,
                    V(sub_epi32)(at, V(madd_epi16)(rows, vi_halves(across, 0))), rows,
                    lesser_int(count - i, LANES));
    }
}

/* Adds the light to the blocks of `box`, which lies within the strip. */
__attribute__((noinline)) static void add_by_pieces(block_queue *queue, uint32_t index,
                                                    pixel_box box) {
    const block_light light = queue->lights[index];
    const int32_t top = box.top & -BLOCK_HEIGHT;
    row_ends ends;
    find_row_ends(&light, box, top, &ends);
    const pieces fit = fit_pieces(&light);
    const vf scale = vf_all(fit.per_pixel), shift = vf_all(-light.shift_x * fit.per_pixel);

    const int32_t first = box.left & -BLOCK_WIDTH;
    float dx_squared[SCONCE_MAX_SIDE + LANES]; /* from `first` on; every row of blocks shares it */
    for (int32_t x = first; x < box.right; x += LANES) {
        const vf dx = vf_mad(V(cvtepi32_ps)(lane_numbers()) + (float)(x - light.x), scale, shift);
        vi_store(dx_squared + (x - first), bits_of(dx * dx));
    }

    block_sums *const sums = queue->sums->blocks;
    uint32_t doubtful[MOST_BLOCKS + LANES];
    piece_pipeline line = {.distance =
                               vf_all(DARK_PIECE)}; /* starts by adding nothing to block 0 */
    for (int32_t row = 0, y = top; y < box.bottom; row++, y += BLOCK_HEIGHT) {
        const int32_t left = ends.left[row], right = ends.right[row];
        const vf dy = V(mul_ps)(
                     V(add_ps)(vf_all((float)(y - light.y) - light.shift_y), block_rows()), scale),
                 dy_squared = V(mul_ps)(dy, dy);
        uint32_t block = block_index(queue->sums, left, y);
        for (int32_t x = left; x < right; x += BLOCK_WIDTH, block++)
            advance(&line, &fit, &light, vf_each_quarter(dx_squared + (x - first)) + dy_squared,
                    block, sums, doubtful);
    }
    for (int32_t i = 0; i < 2; i++)
        advance(&line, &fit, &light, vf_all(0), 0, sums, doubtful);
    queue_doubtful(queue, index, doubtful, line.doubtful_count);
    queue->sums->workspace->taken.pieced_boxes++;
}

#endif
