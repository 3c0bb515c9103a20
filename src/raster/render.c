/* Runs the passes that a plain frame's targets need, strip by strip, on all threads. */
#include "raster/render.h"

#include "core/memory.h"
#include "core/progress.h"
#include "raster/strips.h"

/* One thread's buffers. A pass that no target keeps is drawn into these. */
typedef struct workspace {
    uint8_t *diffuse, *light;
    light_workspace lights;
    canvas drawn_diffuse; /* wherever the strip's diffuse rows are */
} workspace;

typedef struct render_job {
    const prepared_frame *prepared;
    sconce_targets targets;
    raw_light *raw;
    const kernels *kernels;
    light_plan lights;
    uint8_t *memory;
    uint8_t *white_row;
    workspace *workspaces;
    int32_t threads;
} render_job;

static bool draws_light(const render_job *job) {
    return job->targets.light || job->targets.final || job->raw;
}

static canvas diffuse_pass(const render_job *job, pixel_box strip, const workspace *own) {
    const prepared_frame *prepared = job->prepared;
    const sconce_frame *frame = prepared->frame;
    const canvas rows = job->targets.diffuse
                            ? canvas_of(job->targets.diffuse)
                            : (canvas){own->diffuse, 4 * (size_t)frame->width, strip.top};
    if (frame->diffuse && job->targets.diffuse)
        copy_opaque(canvas_of(frame->diffuse), strip, rows);
    return sconce_draw_diffuse_rows(prepared, job->kernels, strip, rows);
}

static canvas light_pass(const render_job *job, pixel_box slice, workspace *own) {
    const prepared_frame *prepared = job->prepared;
    const light_coding *coding = &prepared->coding;
    /* Blocks and rings store each pixel once. The other paths come back to it, and are faster on
     * our own rows, which are aligned. */
    const bool in_target = job->targets.light && coding->format == SCONCE_FORMAT_RGB8 &&
                           job->lights.accepted[PATH_BLOCKS] && !prepared->shapes.shape_count;
    canvas rows = slice_light(prepared, slice, own->light);
    if (job->raw || in_target)
        rows = job->raw ? job->raw->rows : canvas_of(job->targets.light);
    const light_job whole = {&job->lights, strip_box(prepared->light_buffer, strip_of(slice)),
                             &(column_range){slice.left, slice.right}, 1, .light = rows};
    job->kernels->draw_lights(&whole, &own->lights);
    if (job->targets.final)
        draw_halo(job->kernels, whole, &own->lights);
    if (job->targets.light && !in_target) /* round(255 * min(L, 1)) is white times L */
        job->kernels->multiply(&(composite_job){.coding = coding,
                                                .scale = 1,
                                                .is_white = true,
                                                .box = slice,
                                                .diffuse = {job->white_row, 0, 0},
                                                .light = rows,
                                                .final = canvas_of(job->targets.light)});
    return rows;
}

static composite_job composite_of(const prepared_frame *prepared, canvas light,
                                  const sconce_image *final) {
    return (composite_job){.coding = &prepared->coding,
                           .scale = prepared->coding.scale,
                           .light = light,
                           .final = canvas_of(final),
                           .filtered_for = has_smaller_light_buffer(prepared) ? prepared : NULL,
                           .curve = curve_of(prepared->frame)};
}

/* One slice of the light buffer, and the frame's pixels that it lights. The first draws the diffuse
 * rows for all. */
static void draw_slice(const render_job *job, pixel_box slice, workspace *own) {
    const prepared_frame *prepared = job->prepared;
    const canvas light = draws_light(job) ? light_pass(job, slice, own) : (canvas){0};
    if (!job->targets.diffuse && !job->targets.final)
        return;
    for (pixel_box left = rows_lit_by(prepared, slice); !box_is_empty(left);) {
        const pixel_box rows = take_strip(&left);
        if (slice.left == 0)
            own->drawn_diffuse = diffuse_pass(job, rows, own);
        if (job->targets.final) {
            composite_job part = composite_of(prepared, light, job->targets.final);
            part.box = under_slice(prepared, slice, rows);
            part.diffuse = own->drawn_diffuse;
            job->kernels->multiply(&part);
        }
    }
}

static void draw_strip(void *context, size_t number, int32_t worker) {
    const render_job *job = context;
    const pixel_box strip = strip_box(job->prepared->light_buffer, number);
    for (pixel_box slice = slice_from(job->prepared, strip, 0); !box_is_empty(slice);
         slice = slice_from(job->prepared, strip, slice.right))
        draw_slice(job, slice, &job->workspaces[worker]);
}

static bool allocate_workspaces(render_job *job, sconce_error *error) {
    const int32_t width = padded_width(job->prepared->frame->width);
    const size_t diffuse_size = 4 * STRIP_ROWS * (size_t)width;
    const size_t light_size = light_stride(&job->prepared->coding, width) * STRIP_AND_HALO_ROWS;
    const bool has_shapes = job->prepared->shapes.shape_count > 0;
    const size_t each =
        diffuse_size + light_size + light_workspace_size(job->prepared->frame->width, has_shapes);
    job->workspaces = sconce_allocate((size_t)job->threads, sizeof *job->workspaces, error);
    job->memory =
        sconce_allocate_vectors(each * (size_t)job->threads + 4 * (size_t)width, 1, error);
    if (!job->workspaces || !job->memory)
        return false;
    uint8_t *next = job->memory;
    for (int32_t i = 0; i < job->threads; i++, next += each)
        job->workspaces[i] =
            (workspace){next, next + diffuse_size,
                        .lights = light_workspace_in(next + diffuse_size + light_size,
                                                     job->prepared->frame->width, has_shapes)};
    job->white_row = memset(next, 255, 4 * (size_t)width);
    return true;
}

static void count_paths(const render_job *job, path_counts *taken) {
    for (size_t i = 0; i < job->prepared->frame->light_count; i++)
        taken->lights[path_of(&job->lights, i)] += !box_is_empty(job->prepared->light_boxes[i]);
    for (int32_t i = 0; i < job->threads; i++) {
        add_path_counts(&job->workspaces[i].lights.taken, taken);
        taken->redone_shadow_pixels += job->workspaces[i].lights.scratch.plain_shadow_tests;
    }
}

static bool run_passes(render_job job, const sconce_options *options, sconce_error *error) {
    const sconce_options resolved = sconce_options_resolve(options);
    const size_t strips = strip_count(job.prepared->light_buffer.bottom);
    job.kernels = sconce_kernels_for(resolved.isa, error);
    job.threads = sconce_thread_count(resolved.threads, strips);
    const bool drawn =
        job.kernels &&
        (!draws_light(&job) ||
         sconce_light_plan_create(&job.lights, job.prepared, job.kernels->planner, job.threads, 1,
                                  error)) &&
        allocate_workspaces(&job, error) &&
        sconce_run_watched((watched_loop){"rendering", strips, draw_strip, &job}, &resolved, error);
    if (drawn && job.raw)
        count_paths(&job, &job.raw->taken);
    sconce_free_vectors(job.memory);
    free(job.workspaces);
    sconce_light_plan_free(&job.lights);
    return drawn;
}

static bool run(render_job job, const sconce_options *options, sconce_error *error) {
    prepared_frame whole = *job.prepared;
    const bool had_normals = whole.normals.pixels;
    job.prepared = &whole;
    const bool drawn = (!draws_light(&job) || sconce_draw_normals(&whole, options, error)) &&
                       run_passes(job, options, error);
    if (!had_normals)
        sconce_image_free(&whole.normals);
    return drawn;
}

bool sconce_render_plain(const prepared_frame *prepared, const sconce_options *options,
                         const sconce_targets *targets, sconce_error *error) {
    return run((render_job){.prepared = prepared, .targets = *targets}, options, error);
}

bool sconce_raw_light_render(const prepared_frame *prepared, const sconce_options *options,
                             raw_light *light, sconce_error *error) {
    const pixel_box size = prepared->light_buffer;
    *light = (raw_light){.coding = prepared->coding,
                         .rows.stride = light_stride(&prepared->coding, size.right)};
    light->rows.bytes = sconce_allocate_vectors((size_t)size.bottom, light->rows.stride, error);
    return light->rows.bytes &&
           run((render_job){.prepared = prepared, .raw = light}, options, error);
}

void sconce_raw_light_free(raw_light *light) {
    sconce_free_vectors(light->rows.bytes);
    *light = (raw_light){0};
}

typedef struct lone_product {
    const kernels *kernels;
    composite_job whole;
} lone_product;

static void multiply_strip(void *context, size_t strip, int32_t worker) {
    (void)worker;
    const lone_product *lone = context;
    composite_job part = lone->whole;
    part.box = strip_box(part.box, strip);
    lone->kernels->multiply(&part);
}

bool sconce_raw_light_multiply(const prepared_frame *prepared, const raw_light *light,
                               const sconce_image *diffuse, const sconce_options *options,
                               const sconce_image *final, sconce_error *error) {
    const sconce_options resolved = sconce_options_resolve(options);
    lone_product lone = {sconce_kernels_for(resolved.isa, error),
                         composite_of(prepared, light->rows, final)};
    lone.whole.box = frame_box(prepared->frame);
    lone.whole.diffuse = canvas_of(diffuse);
    const watched_loop loop = {"rendering", strip_count(final->height), multiply_strip, &lone};
    return lone.kernels && sconce_run_watched(loop, &resolved, error);
}
