/* log2 and exp2 in binary32, from minimax polynomials. tests/raster/power.c holds them to the
 * bounds that docs/kernels.md relies on. */
#ifndef SCONCE_RASTER_VECTOR_POWER_H
#define SCONCE_RASTER_VECTOR_POWER_H

#include "raster/vector/floats.h"

/* Absolute, before the rounding of its result. */
#define LOG2_ERROR (12 * 0x1p-24F)

/* For a positive normal x below 2^126. Any other gives a result that means nothing. */
INLINE vf vf_log2(vf x) {
    const vf raised = x * 1.41421356F;
    /* Turning its exponent's bits over gives 2 / 2^exponent. */
    const vf per_power = vf_of_bits(V_BITS(andnot)(bits_of(raised), vi_all(0x7f800000)));
    const vf t = vf_mad(x, per_power, vf_all(-2)); /* from -0.59 to 0.83 */
    vf sum = vf_all(0.170634508F / 128);
    sum = vf_mad(sum, t, vf_all(-0.272698015F / 64));
    sum = vf_mad(sum, t, vf_all(0.297262609F / 32));
    sum = vf_mad(sum, t, vf_all(-0.35896185F / 16));
    sum = vf_mad(sum, t, vf_all(0.480465025F / 8));
    sum = vf_mad(sum, t, vf_all(-0.721375883F / 4));
    sum = vf_mad(sum, t, vf_all(1.44269967F / 2));
    return vf_mad(sum, t, vf_exponent(raised));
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

/* 2^exponent where the gap is above 0, and 0 elsewhere. The floor keeps clear of subnormals, far
 * below any share that counts. */
INLINE vf falloff_of(vf gap, vf exponent) {
    return vf_where_positive(gap, vf_exp2(V(max_ps)(exponent, vf_all(-60))));
}

/* From 1 / x to 1.125 / x, for a positive normal x below 2^126. */
INLINE vf vf_reciprocal_or_more(vf x) {
    return vf_of_bits(V(sub_epi32)(vi_all(0x7f000000), bits_of(x)));
}

#endif
