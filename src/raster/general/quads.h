/* The diffuse and normal passes, over vectors. Texel coordinates take the definition's own binary64
 * steps, so they match. */
#ifndef SCONCE_RASTER_GENERAL_QUADS_H
#define SCONCE_RASTER_GENERAL_QUADS_H

#include "raster/kernels.h"
#include "raster/normals.h"
#include "simd/masks.h"

typedef struct tinting {
    bool white;
    vi red_blue, green_alpha;
} tinting;

INLINE tinting tinting_of(const uint8_t tint[4]) {
    return (tinting){load_word(tint, 0) == UINT32_MAX, vi_halves(tint[0], tint[2]),
                     vi_halves(tint[1], tint[3])};
}

INLINE vi laid_over(vi over, vi under, vi alpha) {
    const vi rest = V(sub_epi16)(vi_halves(255, 255), alpha);
    return halves_over_255(V(add_epi16)(V(mullo_epi16)(over, alpha), V(mullo_epi16)(under, rest)));
}

INLINE void blend_texels(vi texels, const tinting *tint, uint8_t *pixels, int32_t count) {
    const uint32_t used = (1U << count) - 1;
    const vi opacity = vi_right(texels, 24);
    if (tint->white && (lanes_equal(opacity, vi_all(255)) & used) == used) {
        vi_store_first(pixels, count, texels);
        return;
    }
    vi red_blue = red_and_blue(texels), green_alpha = green_and_alpha(texels);
    if (!tint->white) {
        red_blue = halves_over_255(V(mullo_epi16)(red_blue, tint->red_blue));
        green_alpha = halves_over_255(V(mullo_epi16)(green_alpha, tint->green_alpha));
    }
    const vi alpha = vi_or(vi_right(green_alpha, 16), vi_and(green_alpha, vi_halves(0, 255)));
    const vi under = vi_load_first(pixels, count);
    vi_store_first(pixels, count,
                   opaque_pixels(laid_over(red_blue, red_and_blue(under), alpha),
                                 laid_over(green_alpha, green_and_alpha(under), alpha)));
}

INLINE vd texel_floor(const prepared_quad *quad, const texel_axis *axis, vd x, vd y) {
    const vd dx = V(sub_pd)(V(add_pd)(x, vd_all(SAMPLE_X)), vd_all(quad->anchor.x));
    const vd dy = V(sub_pd)(V(add_pd)(y, vd_all(SAMPLE_Y)), vd_all(quad->anchor.y));
    const vd moved =
        V(add_pd)(V(mul_pd)(vd_all(axis->per_x), dx), V(mul_pd)(vd_all(axis->per_y), dy));
    return vd_floor(vd_clamp(V(add_pd)(vd_all(axis->origin), moved), -1, axis->size));
}

/* The texel along one axis at each lane's pixel: -1 or the axis's size outside the quad. */
INLINE vi texel_indices(const prepared_quad *quad, const texel_axis *axis, vi x, vi y) {
    return vi_truncated(texel_floor(quad, axis, vd_low(x), vd_low(y)),
                        texel_floor(quad, axis, vd_high(x), vd_high(y)));
}

INLINE vi lanes_inside(vi indices, const texel_axis *axis) {
    return vi_and(vi_less(vi_all(UINT32_MAX), indices),
                  vi_less(indices, vi_all((uint32_t)axis->size)));
}

INLINE vi counting_from(int32_t first) {
    return V(add_epi32)(vi_all((uint32_t)first), lane_numbers());
}

/* Texels (u, v) of a rectangle, and zeros in the lanes that are not `inside` it. */
INLINE vi gather_texels(const uint8_t *texels, size_t stride, vi u, vi v, vi inside) {
    const vi offsets = V(add_epi32)(V(mullo_epi32)(v, vi_all((uint32_t)stride)), vi_left(u, 2));
    return vi_and(vi_gather(texels, vi_and(offsets, inside)), inside);
}

INLINE vi turned_normals(const map_axes *axes, vi texels) {
    real_word halves[2];
    vi_store(halves, texels);
    for (int32_t i = 0; i < 2; i++)
        halves[i] = turned_normal(axes, halves[i]);
    return vi_load(halves);
}

/* A quad at any angle. With `axes` it draws its normals, and otherwise its colours. */
INLINE void draw_turned_quad(const prepared_quad *quad, const map_axes *axes, pixel_box clip,
                             canvas buffer) {
    const tinting tint =
        tinting_of(axes ? (const uint8_t[]){255, 255, 255, quad->tint[3]} : quad->tint);
    for (int32_t y = clip.top; y < clip.bottom; y++)
        for (int32_t x = clip.left; x < clip.right; x += LANES) {
            const vi u = texel_indices(quad, &quad->u, counting_from(x), vi_all((uint32_t)y));
            const vi v = texel_indices(quad, &quad->v, counting_from(x), vi_all((uint32_t)y));
            const vi inside = vi_and(lanes_inside(u, &quad->u), lanes_inside(v, &quad->v));
            if (lanes_equal(inside, vi_all(0)) == ALL_LANES)
                continue;
            vi texels = gather_texels(quad->texels, quad->stride, u, v, inside);
            if (axes)
                texels = vi_or(
                    vi_and(texels, vi_all(OPAQUE)),
                    quad->normals
                        ? turned_normals(
                              axes, gather_texels(quad->normals, quad->normal_stride, u, v, inside))
                        : vi_all(FLAT_NORMAL));
            blend_texels(texels, &tint, row_of(buffer, y) + 4 * x,
                         lesser_int(LANES, clip.right - x));
        }
}

/* One of a quad's axes, which runs along the screen's x or y. */
typedef struct upright_axis {
    const texel_axis *axis;
    int32_t bytes_per_texel;
} upright_axis;

typedef enum texel_order { TEXELS_FORWARDS, TEXELS_BACKWARDS, TEXELS_SCATTERED } texel_order;

/* Where one vector of pixels finds its texels within any row. */
typedef struct texel_columns {
    texel_order order;
    int32_t first; /* the byte offset of the first lane */
    vi offsets, inside;
} texel_columns;

INLINE texel_columns columns_at(const prepared_quad *quad, upright_axis across, int32_t x,
                                int32_t count) {
    const vi indices = texel_indices(quad, across.axis, counting_from(x), vi_all(0));
    texel_columns columns = {.order = TEXELS_SCATTERED,
                             .inside = lanes_inside(indices, across.axis)};
    columns.offsets =
        V(mullo_epi32)(vi_and(indices, columns.inside), vi_all((uint32_t)across.bytes_per_texel));
    memcpy(&columns.first, &columns.offsets, sizeof columns.first);
    const uint32_t unused = ALL_LANES & ~((1U << count) - 1);
    const vi first = vi_all((uint32_t)columns.first), steps = vi_left(lane_numbers(), 2);
    if (lanes_equal(columns.inside, vi_all(0)) & ~unused)
        return columns;
    if ((lanes_equal(columns.offsets, V(add_epi32)(first, steps)) | unused) == ALL_LANES)
        columns.order = TEXELS_FORWARDS;
    else if (lanes_equal(columns.offsets, V(sub_epi32)(first, steps)) == ALL_LANES)
        columns.order = TEXELS_BACKWARDS;
    return columns;
}

INLINE vi fetch_texels(const uint8_t *row, const texel_columns *columns, int32_t count) {
    if (columns->order == TEXELS_FORWARDS)
        return vi_load_first(row + columns->first, count);
    if (columns->order == TEXELS_BACKWARDS)
        return vi_reversed(vi_load(row + columns->first - 4 * (LANES - 1)));
    return vi_and(vi_gather(row, columns->offsets), columns->inside);
}

/* Each texel coordinate depends on x or on y alone, so it is worked out once a column or row. */
static void draw_upright_quad(const prepared_quad *quad, upright_axis across, upright_axis down,
                              pixel_box clip, canvas diffuse) {
    const tinting tint = tinting_of(quad->tint);
    int32_t rows[STRIP_ROWS];
    for (int32_t y = clip.top; y < clip.bottom; y += LANES)
        vi_store(rows + (y - clip.top),
                 texel_indices(quad, down.axis, vi_all(0), counting_from(y)));
    for (int32_t x = clip.left; x < clip.right; x += LANES) {
        const int32_t count = lesser_int(LANES, clip.right - x);
        const texel_columns columns = columns_at(quad, across, x, count);
        for (int32_t y = clip.top; y < clip.bottom; y++) {
            const int32_t row = rows[y - clip.top];
            if (row >= 0 && row < down.axis->size)
                blend_texels(
                    fetch_texels(quad->texels + row * down.bytes_per_texel, &columns, count), &tint,
                    row_of(diffuse, y) + 4 * x, count);
        }
    }
}

static bool offsets_fit_lanes(size_t stride) {
    return stride <= INT32_MAX / SCONCE_MAX_SIDE;
}

static void draw_normals(const prepared_quad *quad, pixel_box clip, canvas normals) {
    const map_axes axes = map_axes_of(quad);
    if (offsets_fit_lanes(quad->stride) && offsets_fit_lanes(quad->normal_stride))
        draw_turned_quad(quad, &axes, clip, normals);
    else
        sconce_kernels_scalar.draw_normals(quad, clip, normals);
}

static void draw_quad(const prepared_quad *quad, pixel_box clip, canvas diffuse) {
    const upright_axis u = {&quad->u, 4}, v = {&quad->v, (int32_t)quad->stride};
    if (!offsets_fit_lanes(quad->stride))
        sconce_kernels_scalar.draw_quad(quad, clip, diffuse);
    else if (quad->u.per_y == 0 && quad->v.per_x == 0)
        draw_upright_quad(quad, u, v, clip, diffuse);
    else if (quad->u.per_x == 0 && quad->v.per_y == 0)
        draw_upright_quad(quad, v, u, clip, diffuse);
    else
        draw_turned_quad(quad, NULL, clip, diffuse);
}

#endif
