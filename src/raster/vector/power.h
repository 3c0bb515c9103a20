/* log2 and exp2 in binary32, from minimax polynomials. tests/raster/power.c holds them to the
 * bounds that docs/kernels.md relies on. */
#ifndef SCONCE_RASTER_VECTOR_POWER_H
#define SCONCE_RASTER_VECTOR_POWER_H

#include "raster/vector/floats.h"

enum { MANTISSA_BITS = 23 };

/* Absolute, before the rounding of its result. */
#define LOG2_ERROR (12 * 0x1p-24F)

/* For a positive normal x. Any other gives something finite. */
INLINE vf vf_log2(vf x) {
    const vi root_half = vi_all(0x3f3504f3);
    const vi from_root_half = V(sub_epi32)(bits_of(x), root_half);
    const vf exponent = V(cvtepi32_ps)(V(srai_epi32)(from_root_half, MANTISSA_BITS));
    const vi mantissa =
        V(add_epi32)(vi_and(from_root_half, vi_all((1 << MANTISSA_BITS) - 1)), root_half);
    const vf t = V(sub_ps)(vf_of_bits(mantissa), vf_all(1)); /* from -0.29 to 0.41 */
    vf sum = vf_all(0.170634508F);
    sum = vf_mad(sum, t, vf_all(-0.272698015F));
    sum = vf_mad(sum, t, vf_all(0.297262609F));
    sum = vf_mad(sum, t, vf_all(-0.35896185F));
    sum = vf_mad(sum, t, vf_all(0.480465025F));
    sum = vf_mad(sum, t, vf_all(-0.721375883F));
    sum = vf_mad(sum, t, vf_all(1.44269967F));
    return vf_mad(sum, t, exponent);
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
