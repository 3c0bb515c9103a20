#include "verify/ranges/round_run.h"

#include "raster/model.h"

#include <string.h>

/* Bounds on binary32's errors here: in 1 - d, and in a power of an exact base. They hold up to
 * these attenuations and shares. */
static const float BASE_ERROR = 6e-7F, POWER_ERROR = 2e-5F;
enum { MOST_ATTENUATION = 32, MOST_CODES = 1 << 14 };

/* A loop that is unrolled first is not made a vector. */
#define FOR_LANES _Pragma("GCC unroll 1") for (int32_t i = 0; i < ROUND_RUN; i++)

static inline float float_of_bits(int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int32_t bits_of_float(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* By its bits, since a choice between floats keeps a loop scalar. */
static inline float zero_unless(bool condition, float value) {
    return float_of_bits(bits_of_float(value) & -(int32_t)condition);
}

/* No less, and at most an eighth more. */
static inline float about_reciprocal(float value) {
    return float_of_bits((254 << 23) - bits_of_float(value));
}

/* By the series of atanh, about the nearest power of two. */
static inline float quick_log2(float value) {
    enum { ROOT_OF_HALF = 0x3f3504f3, ONE = 127 << 23 };
    const int32_t bits = bits_of_float(value) + ONE - ROOT_OF_HALF;
    const float near_one = float_of_bits((bits & 0x7fffff) + ROOT_OF_HALF);
    const float t = (near_one - 1) / (near_one + 1), tt = t * t;
    return (float)((bits >> 23) - 127) +
           t * (2.88539008F + tt * (0.961796694F + tt * (0.577078016F + tt * 0.412198583F)));
}

/* By Taylor's series, about the nearest whole number. Below -60 it is 0. */
static inline float quick_exp2(float value) {
    const int32_t biased = (int32_t)(value + 127.5F);
    const float f = value - (float)(biased - 127);
    const float part =
        1 +
        f * (0.693147181F +
             f * (0.240226507F + f * (0.0555041087F + f * (0.00961812911F + f * 0.00133335581F))));
    return zero_unless(biased > 67, part * float_of_bits((biased & 255) << 23));
}

/* One end of a light's interval: the falloff is 2^(exponent * (log2(from - by * d) + shift)). */
typedef struct range_end {
    float from, by, exponent, shift;
    float gains[3];
    float rounding; /* added before a share is cut to a code */
} range_end;

static void add_end(const range_end *restrict end, const float *restrict distances, bool rounds,
                    float (*restrict sums)[ROUND_RUN], float *restrict errors) {
    float falloffs[ROUND_RUN], doubts[ROUND_RUN];
    FOR_LANES {
        const float unlimited = end->from - end->by * distances[i];
        const float base = unlimited - zero_unless(unlimited > 1, unlimited - 1);
        const float size = fabsf(base) + 1e-20F;
        falloffs[i] =
            zero_unless(base > 0, quick_exp2(end->exponent * (quick_log2(size) + end->shift)));
        doubts[i] =
            falloffs[i] * (POWER_ERROR + end->exponent * BASE_ERROR * about_reciprocal(size));
        errors[i] += zero_unless(size < 8 * BASE_ERROR, MOST_CODES); /* the rim has no slope */
    }
    for (int32_t c = 0; c < 3 && !rounds; c++)
        FOR_LANES {
            sums[c][i] += end->gains[c] * falloffs[i];
            errors[i] += end->gains[c] * doubts[i] + sums[c][i] * 0x1p-23F;
        }
    for (int32_t c = 0; c < 3 && rounds; c++)
        FOR_LANES {
            const float share = end->gains[c] * falloffs[i] + end->rounding;
            const float doubt = end->gains[c] * doubts[i] + 0x1p-22F;
            const float code = (float)(int32_t)(share + doubt);
            sums[c][i] += code;
            errors[i] += zero_unless(share - doubt < code, MOST_CODES);
        }
}

/* As sconce_shade and the light's twin do. False if the light is not for this path. */
static bool add_light(round_run *run, const coverage *lights, size_t index,
                      const error_terms *terms, double reach, point first) {
    const prepared_frame *prepared = lights->prepared;
    const prepared_light *light = &prepared->lights[index];
    const shader_errors *shader = &terms->shader;
    const double moved = M_SQRT2 * (terms->snap + terms->transform * lights->magnitudes[index]);
    const point centre = light->centre, from = difference(first, centre);
    const double nearest = from.x - clamp(from.x, 1 - ROUND_RUN, 0), unit = shader->unit;
    const double outermost = light->radius * (1 + 5 * unit) + moved;
    if (light->shape || light->attenuation > MOST_ATTENUATION || light->radius < ROUND_RUN)
        return false;
    if (nearest * nearest + from.y * from.y >= outermost * outermost)
        return true;
    run->may_crack |=
        lesser(lesser(centre.x, prepared->frame->width - centre.x),
               lesser(centre.y, prepared->frame->height - centre.y)) < 1.5 * light->radius;
    const double per_pixel = 1 / light->radius, error = moved * per_pixel;
    range_end low = {(float)(1 - error * (1 + 3 * unit) - unit), (float)(1 + 3 * unit),
                     (float)(light->attenuation * (1 + shader->exponent)),
                     (float)-shader->logarithm, .rounding = (float)(1 - reach)};
    range_end high = {(float)(1 + error * (1 - 3 * unit) + unit), (float)(1 - 3 * unit),
                      (float)(light->attenuation * (1 - shader->exponent)),
                      (float)shader->logarithm, .rounding = (float)reach};
    const double per_scale = 1 / prepared->coding.scale;
    for (int32_t c = 0; c < 3; c++) {
        const double gain = prepared->coding.largest[c] * light->color[c] * per_scale;
        if (gain > MOST_CODES)
            return false;
        low.gains[c] = (float)(gain * (1 - 3 * unit) * (1 - terms->pack));
        high.gains[c] = (float)(gain * (1 + 3 * unit));
    }
    const float left = (float)from.x, down = (float)(from.y * from.y), scale = (float)per_pixel;
    float distances[ROUND_RUN];
    FOR_LANES {
        distances[i] = sqrtf((left + (float)i) * (left + (float)i) + down) * scale;
    }
    add_end(&low, distances, terms->rounding == ROUND_EACH, run->low, run->error);
    add_end(&high, distances, terms->rounding == ROUND_EACH, run->high, run->error);
    return error < 0.25;
}

static void add_lights(round_run *run, const coverage *lights, const error_terms *terms,
                       double reach, point first) {
    const index_list list = covering(lights, first);
    for (size_t i = 0; i < list.count && run->is_usable; i++)
        run->is_usable = add_light(run, lights, list.items[i], terms, reach, first);
}

#ifdef SCONCE_HAS_AVX2
#define WIDELY __attribute__((target("avx2"), flatten))
#else
#define WIDELY
#endif

/* The same code, with a whole run in one vector. */
WIDELY static void add_lights_widely(round_run *run, const coverage *lights,
                                     const error_terms *terms, double reach, point first) {
    add_lights(run, lights, terms, reach, first);
}

void sconce_sum_round_run(round_run *run, const coverage *lights, const error_terms *terms,
                          double reach, int32_t x, int32_t y) {
    const int32_t left = x / ROUND_RUN * ROUND_RUN, key = 1 + y * SCONCE_MAX_SIDE + left;
    if (run->key == key)
        return;
    *run = (round_run){.key = key, .is_usable = true};
    (sconce_isa_available(SCONCE_ISA_AVX2) ? add_lights_widely : add_lights)(
        run, lights, terms, reach, (point){left + 0.5, y + 0.5});
}
