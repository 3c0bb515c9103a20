/* The two passes that draw quads: the diffuse buffer and the normal buffer. */
#include "raster/quad_passes.h"

#include "core/error.h"
#include "core/image.h"
#include "core/progress.h"
#include "raster/kernels.h"
#include "raster/normals.h"

static uint32_t opaque_word(sconce_color color) {
    const uint8_t pixel[4] = {byte_of(color.r), byte_of(color.g), byte_of(color.b), 255};
    return load_word(pixel, 0);
}

/* `rows` lie within one strip. */
static void draw_quads(const prepared_frame *prepared, uint32_t clear,
                       void (*draw)(const prepared_quad *, pixel_box, canvas), pixel_box rows,
                       canvas buffer) {
    fill_words(clear, rows, buffer);
    const index_list quads = bin_of(&prepared->quad_bins, strip_of(rows));
    for (size_t i = 0; i < quads.count; i++)
        draw(&prepared->quads[quads.items[i]],
             box_overlap(prepared->quad_boxes[quads.items[i]], rows), buffer);
}

canvas sconce_draw_diffuse_rows(const prepared_frame *prepared, const kernels *with, pixel_box rows,
                                canvas buffer) {
    if (prepared->frame->diffuse)
        return canvas_of(prepared->frame->diffuse);
    draw_quads(prepared, opaque_word(prepared->frame->background), with->draw_quad, rows, buffer);
    return buffer;
}

typedef struct normal_pass {
    const prepared_frame *prepared;
    const kernels *kernels;
    canvas target;
} normal_pass;

static void draw_normal_strip(void *context, size_t strip, int32_t worker) {
    (void)worker;
    const normal_pass *pass = context;
    const sconce_frame *frame = pass->prepared->frame;
    const pixel_box rows = strip_box(frame_box(frame), strip);
    if (frame->normals)
        copy_opaque(canvas_of(frame->normals), rows, pass->target);
    else
        draw_quads(pass->prepared, FLAT_NORMAL | OPAQUE, pass->kernels->draw_normals, rows,
                   pass->target);
}

static bool run_normal_pass(const prepared_frame *prepared, const sconce_options *options,
                            const sconce_image *target, sconce_error *error) {
    const sconce_options resolved = sconce_options_resolve(options);
    normal_pass pass = {prepared, sconce_kernels_for(resolved.isa, error), canvas_of(target)};
    const watched_loop loop = {"rendering", strip_count(target->height), draw_normal_strip, &pass};
    return pass.kernels && sconce_run_watched(loop, &resolved, error);
}

/* A light with a height reads the normals, and so does any light on a specular layer. */
static bool reads_normals(const prepared_frame *prepared) {
    for (size_t i = 0; i < prepared->shapes.shape_count; i++)
        if (prepared->shapes.shapes[i].height > 0)
            return true;
    for (size_t i = 0; i < prepared->frame->layer_count; i++)
        if (prepared->frame->layers[i].specular)
            return true;
    return prepared->gloss.is_specular;
}

static bool lacks_normals(const prepared_frame *prepared) {
    return prepared->has_normals && !prepared->normals.pixels && reads_normals(prepared);
}

bool sconce_draw_normals(prepared_frame *prepared, const sconce_options *options,
                         sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    return !lacks_normals(prepared) ||
           (sconce_image_create(frame->width, frame->height, &prepared->normals, error) &&
            run_normal_pass(prepared, options, &prepared->normals, error));
}

bool sconce_render_normals(const sconce_frame *frame, const sconce_options *options,
                           const sconce_image *target, sconce_error *error) {
    prepared_frame prepared;
    const bool drawn =
        sconce_prepare(frame, options, &prepared, error) &&
        (prepared.has_normals ||
         FAIL(error, SCONCE_ERROR_INPUT,
              "there is no normal buffer: give a sprite or a tilemap `normals`, or set "
              "`buffers.normals`")) &&
        sconce_image_check_size(target, "normals target", frame->width, frame->height, error) &&
        run_normal_pass(&prepared, options, target, error);
    sconce_prepared_free(&prepared);
    return drawn;
}
