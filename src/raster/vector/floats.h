/* Comparing, rounding and taking roots of binary32 vectors, as each width does it best.
 *
 * vf_if_less(a, b, x, y)    x where a < b, and y elsewhere, as where either is a NaN
 * lanes_below(a, b)         a bit for each lane in which a < b
 * vf_rest                   what is left after the nearest whole number; for sizes under 2^22
 * vf_scaled(v, y)           v times 2 to the whole number nearest y, if that is a normal number
 * vf_larger_size(a, b)      the larger of |a| and |b|
 * vf_root, vf_per_root, vf_reciprocal   within 3 roundings, for a normal number above 0 */
#ifndef SCONCE_RASTER_VECTOR_FLOATS_H
#define SCONCE_RASTER_VECTOR_FLOATS_H

#include "raster/vector/lanes.h"

INLINE vf vf_abs(vf v) {
    return vf_of_bits(vi_and(bits_of(v), vi_all(INT32_MAX)));
}

INLINE vf vf_nearest(vf v) {
    return v + 0x1.8p23F - 0x1.8p23F;
}

#if LANES == 16

INLINE vf vf_if_less(vf a, vf b, vf if_so, vf if_not) {
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), if_not, if_so);
}

INLINE uint32_t lanes_below(vf a, vf b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

INLINE vf vf_rest(vf v) {
    return _mm512_reduce_ps(v, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

INLINE vf vf_scaled(vf v, vf y) {
    return _mm512_scalef_ps(v, y - vf_rest(y));
}

INLINE vf vf_larger_size(vf a, vf b) {
    return _mm512_range_ps(a, b, 11);
}

/* The divider is slow at this width. One of Newton's steps takes 14 bits past 24. */

INLINE vf vf_root(vf v) {
    const vf guess = _mm512_rsqrt14_ps(v), root = v * guess;
    return vf_mad(_mm512_fnmadd_ps(root, root, v), guess * 0.5F, root);
}

INLINE vf vf_per_root(vf v) {
    const vf guess = _mm512_rsqrt14_ps(v);
    return vf_mad(_mm512_fnmadd_ps(v * guess, guess, vf_all(1)), guess * 0.5F, guess);
}

INLINE vf vf_reciprocal(vf v) {
    const vf guess = _mm512_rcp14_ps(v);
    return vf_mad(_mm512_fnmadd_ps(v, guess, vf_all(1)), guess, guess);
}

#else

#if LANES == 8
#define LESS_THAN(a, b) simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ)
#else
#define LESS_THAN(a, b) simde_mm_cmplt_ps(a, b)
#endif

INLINE vf vf_if_less(vf a, vf b, vf if_so, vf if_not) {
    const vf test = LESS_THAN(a, b);
    return LANES == 8 ? V(blendv_ps)(if_not, if_so, test)
                      : V(or_ps)(V(and_ps)(test, if_so), V(andnot_ps)(test, if_not));
}

INLINE uint32_t lanes_below(vf a, vf b) {
    return (uint32_t)V(movemask_ps)(LESS_THAN(a, b));
}

INLINE vf vf_rest(vf v) {
    return v - vf_nearest(v);
}

INLINE vf vf_scaled(vf v, vf y) {
    return vf_of_bits(V(add_epi32)(bits_of(v), vi_left(bits_of(y + 0x1.8p23F), 23)));
}

INLINE vf vf_larger_size(vf a, vf b) {
    return V(max_ps)(vf_abs(a), vf_abs(b));
}

INLINE vf vf_root(vf v) {
    return V(sqrt_ps)(v);
}

INLINE vf vf_per_root(vf v) {
    return 1.0F / V(sqrt_ps)(v);
}

INLINE vf vf_reciprocal(vf v) {
    return 1.0F / v;
}

#endif

#endif
