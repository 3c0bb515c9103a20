/* log2 and exp2 in binary32, from minimax polynomials. tests/raster/power.c holds them to the
 * bounds that the proofs of their users rely on. */
#ifndef SCONCE_SIMD_POWER_H
#define SCONCE_SIMD_POWER_H

#include "simd/floats.h"

/* The absolute error of vf_log2, before its result is rounded. */
#define LOG2_ERROR (8 * 0x1p-24F)

/* About log2(1.5). */
#define LOG2_MIDDLE 0.584962765F

/* log2 of x's mantissa, less LOG2_MIDDLE, plus `more`. */
INLINE vf log2_of_mantissa(vf x, vf more) {
    /* Turning its exponent's bits over gives 2 / 2^exponent. */
    const vf per_power = vf_of_bits(V_BITS(andnot)(bits_of(x), vi_all(0x7f800000)));
    const vf t = vf_mad(x, per_power, vf_all(-3)); /* from -1 to 1 */
    vf sum = vf_all(0.00011816687F);
    sum = vf_mad(sum, t, vf_all(-0.000392552672F));
    sum = vf_mad(sum, t, vf_all(0.00116597777F));
    sum = vf_mad(sum, t, vf_all(-0.00441185081F));
    sum = vf_mad(sum, t, vf_all(0.0178181657F));
    sum = vf_mad(sum, t, vf_all(-0.0801580846F));
    sum = vf_mad(sum, t, vf_all(0.48089769F));
    return vf_mad(sum, t, more);
}

/* These are for a positive normal x. Any other gives a result that means nothing. */

INLINE vf vf_log2(vf x) {
    return log2_of_mantissa(x, vf_all(LOG2_MIDDLE)) + vf_exponent(x);
}

/* One step shorter, for a caller that can add LOG2_MIDDLE in a sum of its own. */
INLINE vf vf_log2_less_middle(vf x) {
    return log2_of_mantissa(x, vf_exponent(x));
}

/* For y from -126 to 126. */
INLINE vf vf_exp2(vf y) {
    const vf t = vf_rest(y); /* from -0.5 to 0.5 */
    vf sum = vf_all(0.00132764725F);
    sum = vf_mad(sum, t, vf_all(0.00967554189F));
    sum = vf_mad(sum, t, vf_all(0.0555071309F));
    sum = vf_mad(sum, t, vf_all(0.240221202F));
    sum = vf_mad(sum, t, vf_all(0.693146944F));
    sum = vf_mad(sum, t, vf_all(1.00000012F));
    return vf_scaled(sum, y);
}

#define LEAST_FALLOFF 0x1p-60F

/* 2^exponent where the gap is above 0, and 0 elsewhere. It stops at LEAST_FALLOFF, to keep clear of
 * subnormals. */
INLINE vf falloff_of(vf gap, vf exponent) {
    return vf_where_positive(gap, vf_exp2(V(max_ps)(exponent, vf_all(-60))));
}

/* From 1 / x to 1.125 / x, for a positive normal x below 2^126. */
INLINE vf vf_reciprocal_or_more(vf x) {
    return vf_of_bits(V(sub_epi32)(vi_all(0x7f000000), bits_of(x)));
}

#endif
