#include "prepare/quad.h"

#include "core/coding.h"

static texel_axis mirrored(texel_axis axis) {
    return (texel_axis){axis.size - axis.origin, -axis.per_x, -axis.per_y, axis.size};
}

prepared_quad sconce_place_quad(const sconce_quad *quad, const view *eye) {
    /* Undo the camera's rotation, then the quad's, then the two scales. */
    const turn to_local = reversed(sconce_turn(quad->rotation));
    const point right = turned(to_local, turned(reversed(eye->to_screen), (point){1, 0}));
    const point down = {-right.y, right.x};
    const point texel = {eye->zoom * quad->scale.x, eye->zoom * quad->scale.y};
    const point extent = quad_extent(quad);
    texel_axis across = {quad->origin.x, right.x / texel.x, down.x / texel.x, (int32_t)extent.x};
    texel_axis along = {quad->origin.y, right.y / texel.y, down.y / texel.y, (int32_t)extent.y};
    if (quad->flips & SCONCE_FLIP_X)
        across = mirrored(across);
    if (quad->flips & SCONCE_FLIP_Y)
        along = mirrored(along);
    const bool transposed = quad->flips & SCONCE_FLIP_DIAGONAL;
    return (prepared_quad){
        .anchor = to_screen(eye, widened(quad->position)),
        .u = transposed ? along : across,
        .v = transposed ? across : along,
        .texels = sconce_image_at(quad->image, quad->source.x, quad->source.y),
        .stride = quad->image->stride,
        .tint = {byte_of(quad->tint.r), byte_of(quad->tint.g), byte_of(quad->tint.b),
                 byte_of(quad->opacity)},
        .normals =
            quad->normals ? sconce_image_at(quad->normals, quad->source.x, quad->source.y) : NULL,
        .normal_stride = quad->normals ? quad->normals->stride : 0};
}
