/* This file is built for each instruction set. */
#include "verify/ranges/round_run.h"

#include "light/factors/table.h"
#include "simd/power.h"

/* Bounds on binary32's errors here: in 1 - d, and in a power of an exact base. They hold up to
 * these attenuations and shares. */
static const float BASE_ERROR = 8e-7F, POWER_ERROR = 2e-5F;
enum { MOST_ATTENUATION = 32, MOST_CODES = 1 << 14 };

/* Lights that are rounded once, as a sum, are counted in these parts of a code. */
enum { PARTS = 1 << 11 };

/* One end of a light's interval: the falloff is 2^(exponent * (log2(from - by * d) + shift)). */
typedef struct range_end {
    float from, by, exponent, shift;
    float gains[3];
    /* What is added to a share before it is rounded, for the lower and the upper bound. */
    float down, up;
} range_end;

/* About here binary32 has only whole numbers, so a sum that starts from it rounds each share. */
#define WHOLE 0x1.8p23F

typedef struct run_sums {
    float of[RUN_BOUNDS][3][RUN_LENGTH + LANES];
} run_sums;

/* The pixels of a run that one light may reach, and a few more, to fill the last vector. */
typedef struct chord {
    int32_t first;
    int32_t count; /* of vectors */
    vf distances[RUN_LENGTH / LANES];
} chord;

INLINE void add_to(float *sums, vf share) {
    vf_store(sums, vf_load(sums) + share);
}

/* Adds one end of a light's range to its two bounds, of which `bound` is the lower. It takes three
 * loops, because in one each step would wait for the last. */
static void add_end(run_sums *restrict sums, run_bound bound, range_end end, const chord *lit) {
    vf bases[RUN_LENGTH / LANES], powers[RUN_LENGTH / LANES];
    for (int32_t i = 0; i < lit->count; i++) {
        bases[i] = V(min_ps)(end.from - end.by * lit->distances[i], vf_all(1));
        powers[i] = end.exponent * (vf_log2(vf_abs(bases[i]) + 1e-20F) + end.shift);
    }
    for (int32_t i = 0; i < lit->count; i++)
        powers[i] = falloff_of(bases[i], powers[i]);
    for (int32_t i = 0; i < lit->count; i++) {
        /* An error in the base grows by the power's slope, which has no bound on the rim. */
        const vf size = vf_abs(bases[i]) + 1e-20F;
        const vf error =
            powers[i] * (POWER_ERROR + end.exponent * BASE_ERROR * vf_reciprocal_or_more(size)) +
            vf_where_positive(8 * BASE_ERROR - size, vf_all(1));
        const vf least = V(max_ps)(powers[i] - error, vf_all(0)), most = powers[i] + error;
        const int32_t x = lit->first + i * LANES;
        for (int32_t c = 0; c < 3; c++) {
            add_to(&sums->of[bound][c][x], vf_mad(least, vf_all(end.gains[c]), vf_all(end.down)));
            add_to(&sums->of[bound + 1][c][x], vf_mad(most, vf_all(end.gains[c]), vf_all(end.up)));
        }
    }
}

static double parts_of(const run_buffer *buffer) {
    return buffer->terms->rounding == ROUND_ONCE ? PARTS : 1;
}

static void set_rounding(range_end *end, const run_buffer *buffer, double lean) {
    const bool in_parts = parts_of(buffer) > 1;
    end->down = (float)((in_parts ? -0.5 : lean) - 0x1p-22);
    end->up = (float)((in_parts ? 0.5 : lean) + 0x1p-22);
}

/* Adds the range that the general path gives for a round light. False if it is not accepted. */
static bool add_light(round_run *run, run_sums *sums, const run_buffer *buffer, size_t index) {
    const error_terms *terms = buffer->terms;
    const shader_errors *shader = &terms->shader;
    const light_coding *coding = &buffer->lights->prepared->coding;
    const prepared_light *light = &buffer->lights->prepared->lights[index];
    const double moved =
        M_SQRT2 * (terms->snap + terms->transform * buffer->lights->magnitudes[index]);
    const double per_pixel = 1 / light->radius, error = moved * per_pixel, unit = shader->unit;
    const double brightest = greater(light->color[0], greater(light->color[1], light->color[2]));
    if (features_of(light) != ROUND_LIGHT || light->attenuation > MOST_ATTENUATION ||
        error >= 0.25 || brightest * coding->largest[1] > MOST_CODES * coding->scale)
        return false;

    const point from = difference((point){run->left + 0.5, run->y + 0.5}, light->centre);
    const double outermost = light->radius * (1 + 5 * unit) + moved;
    const double half_chord = sqrt(greater(outermost * outermost - from.y * from.y, 0));
    const int32_t first = (int32_t)ceil(clamp(-from.x - half_chord, 0, RUN_LENGTH));
    const int32_t end = (int32_t)ceil(clamp(-from.x + half_chord, 0, run->right - run->left));
    if (first >= end)
        return true;

    range_end low = {(float)(1 - error * (1 + 3 * unit) - unit), (float)(1 + 3 * unit),
                     (float)(light->attenuation * (1 + shader->exponent)),
                     .shift = (float)-shader->logarithm};
    range_end high = {(float)(1 + error * (1 - 3 * unit) + unit), (float)(1 - 3 * unit),
                      (float)(light->attenuation * (1 - shader->exponent)),
                      .shift = (float)shader->logarithm};
    set_rounding(&low, buffer, 0.5 - buffer->reach);
    set_rounding(&high, buffer, buffer->reach - 0.5);
    for (int32_t c = 0; c < 3; c++) {
        const double gain = parts_of(buffer) / coding->scale * coding->largest[c] * light->color[c];
        low.gains[c] = (float)(gain * (1 - 3 * unit) * (1 - terms->pack));
        high.gains[c] = (float)(gain * (1 + 3 * unit));
    }
    const float left = (float)(from.x + first), down = (float)(from.y * from.y);
    chord lit;
    lit.first = first;
    lit.count = (end - first + LANES - 1) / LANES;
    for (int32_t i = 0; i < lit.count; i++) {
        const vf across = V(cvtepi32_ps)(lane_numbers()) + (float)(i * LANES) + left;
        lit.distances[i] = V(sqrt_ps)(vf_mad(across, across, vf_all(down))) * (float)per_pixel;
    }
    add_end(sums, OUTER_LOW, low, &lit);
    add_end(sums, INNER_HIGH, high, &lit);
    if (terms->cracks)
        sconce_flag_cuts(buffer->lights, index,
                         (pixel_box){run->left, run->y, run->right, run->y + 1},
                         terms->transform * buffer->lights->magnitudes[index], run->left_out);
    return true;
}

/* Starts each sum from the ambient. A sum that is rounded only once also starts with the error
 * of that rounding. */
static void clear(run_sums *sums, const run_buffer *buffer) {
    for (int32_t c = 0; c < 3; c++) {
        const plain_interval cleared = buffer->cleared[c];
        const double low = PARTS * (cleared.low + 1 - buffer->reach);
        const double high = PARTS * (cleared.high + buffer->reach);
        const double once[] = {floor(low) - 1, ceil(low) + 1, floor(high) - 1, ceil(high) + 1};
        const double each[] = {cleared.low, cleared.low, cleared.high, cleared.high};
        for (run_bound bound = 0; bound < RUN_BOUNDS; bound++)
            for (int32_t i = 0; i < RUN_LENGTH + LANES; i++)
                sums->of[bound][c][i] = WHOLE + (float)(parts_of(buffer) > 1 ? once : each)[bound];
    }
}

static void store(round_run *run, const run_sums *sums, const run_buffer *buffer) {
    const float per_part = (float)(1 / parts_of(buffer));
    memset(run->doubt, 0, sizeof run->doubt);
    for (int32_t c = 0; c < 3; c++) {
        const float most = (float)buffer->lights->prepared->coding.largest[c];
        for (run_bound bound = 0; bound < RUN_BOUNDS; bound++)
            for (int32_t i = 0; i < RUN_LENGTH; i++) {
                const float sum = (sums->of[bound][c][i] - WHOLE) * per_part;
                const int32_t code = greater_int((int32_t)(sum < most ? sum : most), 0);
                run->codes[bound][c][i] = code;
                run->doubt[i] += bound % 2 ? code : -code;
            }
    }
}

/* The order of the lights makes no difference, so each is added at the first cell that lists it. */
static bool sum_run(round_run *run, const run_buffer *buffer) {
    const coverage *lights = buffer->lights;
    run_sums sums;
    clear(&sums, buffer);
    memset(run->left_out, 0, sizeof run->left_out);
    for (int32_t x = run->left; x < run->right; x += 1 << lights->shift) {
        const index_list list = covering(lights, (point){x, run->y});
        for (size_t i = 0; i < list.count; i++)
            if ((x == run->left || lights->boxes[list.items[i]].left >= x) &&
                !add_light(run, &sums, buffer, list.items[i]))
                return false;
    }
    store(run, &sums, buffer);
    return true;
}

const round_kernel THIS_ISA(sconce_round_kernel) = {sum_run};
