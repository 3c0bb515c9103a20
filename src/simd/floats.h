/* Comparing and rounding binary32 vectors, as each width does it best.
 *
 * lanes_below(a, b)         a bit for each lane in which a < b
 * lanes_within(v, a, b)     the same, where a <= v < b
 * vf_rest                   what is left after the nearest whole number; for sizes under 2^22
 * vf_scaled(v, y)           v times 2 to the whole number nearest y, if that is a normal number
 * vf_exponent               floor(log2(v)), for a positive normal v */
#ifndef SCONCE_SIMD_FLOATS_H
#define SCONCE_SIMD_FLOATS_H

#include "simd/masks.h"

INLINE vf vf_abs(vf v) {
    return vf_of_bits(vi_and(bits_of(v), vi_all(INT32_MAX)));
}

INLINE vf vf_nearest(vf v) {
    return v + 0x1.8p23F - 0x1.8p23F;
}

#if LANES == 16

INLINE uint32_t lanes_within(vf v, float from, float to) {
    return _mm512_mask_cmp_ps_mask(_mm512_cmp_ps_mask(v, vf_all(from), _CMP_GE_OQ), v, vf_all(to),
                                   _CMP_LT_OQ);
}

INLINE uint32_t lanes_below(vf a, vf b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

/* On some CPUs vreduceps waits for the register that it overwrites, which can chain one turn of a
 * loop to the last. So it is made to overwrite its own operand. */
INLINE vf vf_rest(vf v) {
    __asm__("vreduceps $8, %0, %0" : "+v"(v));
    return v;
}

INLINE vf vf_exponent(vf v) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* in gcc's own macro, if it does not optimise  \
                                                    */
    return _mm512_getexp_ps(v);
#pragma GCC diagnostic pop
}

INLINE vf vf_scaled(vf v, vf y) {
    return _mm512_scalef_ps(v, y - vf_rest(y));
}

#else

#if LANES == 8
#define LESS_THAN(a, b) simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ)
#else
#define LESS_THAN(a, b) simde_mm_cmplt_ps(a, b)
#endif

INLINE uint32_t lanes_within(vf v, float from, float to) {
    return (uint32_t)V(movemask_ps)(
        V(andnot_ps)(LESS_THAN(v, vf_all(from)), LESS_THAN(v, vf_all(to))));
}

INLINE uint32_t lanes_below(vf a, vf b) {
    return (uint32_t)V(movemask_ps)(LESS_THAN(a, b));
}

INLINE vf vf_rest(vf v) {
    return v - vf_nearest(v);
}

INLINE vf vf_exponent(vf v) {
    return V(cvtepi32_ps)(vi_right(bits_of(v), 23)) - 127.0F;
}

INLINE vf vf_scaled(vf v, vf y) {
    return vf_of_bits(V(add_epi32)(bits_of(v), vi_left(bits_of(y + 0x1.8p23F), 23)));
}

#endif

#endif
