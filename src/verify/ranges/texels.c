#include "verify/ranges/texels.h"

#include "raster/normals.h"

/* The fault of quad number `index`, with the map that it reads filled in. */
static normal_fault fault_of_quad(const normal_quirks *quirks, const sconce_quad *quad,
                                  size_t index) {
    normal_fault fault = quirks->of_each ? quirks->of_each[index] : (normal_fault){0};
    fault.flags |= quirks->of_all;
    if (!fault.map)
        fault = (normal_fault){fault.flags, fault.flags & DRAWS_FLAT ? NULL : quad->normals,
                               quad->source};
    return fault;
}

/* The axes by which the normals of quad number `index` are turned, under these flags. */
static map_axes faulty_axes(const prepared_frame *prepared, size_t index, uint32_t flags) {
    if (!(flags & ANY_WRONG_AXES))
        return map_axes_of(&prepared->quads[index]);
    sconce_quad quad = prepared->frame->quads[index];
    view eye = prepared->eye;
    if (flags & TURNS_BACKWARDS) {
        quad.rotation = -quad.rotation;
        eye.to_screen = reversed(eye.to_screen);
    }
    quad.rotation = flags & SKIPS_OWN_TURN ? 0 : quad.rotation;
    eye.to_screen = flags & SKIPS_CAMERA_TURN ? sconce_turn(0) : eye.to_screen;
    quad.scale.x = flags & SKIPS_SCALE_X ? fabsf(quad.scale.x) : quad.scale.x;
    quad.scale.y = flags & SKIPS_SCALE_Y ? fabsf(quad.scale.y) : quad.scale.y;
    quad.flips &= ~(flags / SKIPS_FLIP_X); /* those three are in the order of the quad's own */
    const prepared_quad placed = sconce_place_quad(&quad, &eye);
    return map_axes_of(&placed);
}

/* The lights take only a normal's direction, so a port may as well store it at unit length. */
static bool may_show_unit_normals(const pipeline *gpu) {
    return gpu->quirks.shows_normals && !is_exact(&gpu->terms);
}

void sconce_flat_normal_range(const pipeline *gpu, interval normal[3]) {
    normal[0] = normal[1] = (interval){may_show_unit_normals(gpu) ? 127 : 128, 128};
    normal[2] = exactly(255);
}

/* Widens `normal` to hold a texel of a map, turned by these axes. */
static void add_turned_normal(const pipeline *gpu, const map_axes *axes, const uint8_t texel[4],
                              interval normal[3]) {
    const double right = texel[0] - 127.5;
    const double down = (127.5 - texel[1]) * (gpu->quirks.normals.flips_maps ? -1 : 1);
    const double parts[3] = {right * axes->u.x + down * axes->v.x,
                             -(right * axes->u.y + down * axes->v.y), texel[2] - 127.5};
    const double shortened = may_show_unit_normals(gpu)
                                 ? 127.5 / sqrt(right * right + down * down + parts[2] * parts[2])
                                 : 1;
    for (int32_t c = 0; c < 3; c++) {
        const interval both =
            hull(exactly(127.5 + parts[c]), exactly(127.5 + shortened * parts[c]));
        normal[c] = hull(normal[c], interval_clamped(both, 0, 255));
    }
}

/* A texel of the art along one axis, and the lookup that reached it. */
typedef struct art_place {
    interval share;
    int32_t texel, size;
} art_place;

static art_place mirrored_place(art_place at) {
    return (art_place){{1 - at.share.high, 1 - at.share.low}, at.size - 1 - at.texel, at.size};
}

/* Gives the places that the pixel would show if the quad had no flips. */
static void undo_flips(uint32_t flips, art_place *u, art_place *v) {
    const art_place across = flips & SCONCE_FLIP_DIAGONAL ? *v : *u;
    const art_place along = flips & SCONCE_FLIP_DIAGONAL ? *u : *v;
    *u = flips & SCONCE_FLIP_X ? mirrored_place(across) : across;
    *v = flips & SCONCE_FLIP_Y ? mirrored_place(along) : along;
}

/* A map of the art's size is read at the art's own texel. */
static texel_reach reach_in_map(art_place in_art, int32_t map_size) {
    if (map_size == in_art.size)
        return (texel_reach){.first = in_art.texel, .last = in_art.texel};
    return (texel_reach){.first = (int32_t)floor(in_art.share.low * map_size),
                         .last = (int32_t)floor(in_art.share.high * map_size)};
}

double sconce_texel_normal_range(const pipeline *gpu, const texel_lookup *at, uint8_t art_alpha,
                                 interval normal[3]) {
    const prepared_frame *prepared = gpu->quads->prepared;
    const sconce_quad *quad = &prepared->frame->quads[at->quad];
    const normal_fault fault = fault_of_quad(&gpu->quirks.normals, quad, at->quad);
    normal[0] = normal[1] = normal[2] = (interval){255, 0};
    if (fault.map) {
        const map_axes axes = faulty_axes(prepared, at->quad, fault.flags);
        art_place across = {at->u.share, at->i, quad->source.width};
        art_place along = {at->v.share, at->j, quad->source.height};
        undo_flips(fault.flags & READS_UNFLIPPED ? quad->flips : 0, &across, &along);
        const texel_reach u = reach_in_map(across, fault.source.width);
        const texel_reach v = reach_in_map(along, fault.source.height);
        for (int32_t j = v.first; j <= v.last; j++)
            for (int32_t i = u.first; i <= u.last; i++)
                add_turned_normal(gpu, &axes, texel_of(fault.map, fault.source, i, j, at->repeats),
                                  normal);
    } else {
        sconce_flat_normal_range(gpu, normal);
    }
    if (fault.flags & DRAWS_NOTHING)
        return 0;
    return (fault.flags & SKIPS_TEXEL_ALPHA ? 255 : art_alpha) *
           (fault.flags & SKIPS_OPACITY ? 255 : byte_of(quad->opacity)) / (255.0 * 255);
}
