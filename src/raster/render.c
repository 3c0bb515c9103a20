/* Runs the passes that the targets need, strip by strip, on all threads. */
#include "raster/render.h"

#include "core/error.h"
#include "core/image.h"
#include "core/memory.h"
#include "platform/parallel.h"
#include "raster/kernels.h"

/* One thread's buffers. A pass that no target keeps is drawn into these. */
typedef struct workspace {
    uint8_t *diffuse, *light;
    light_workspace lights;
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

static uint32_t opaque_word(sconce_color color) {
    const uint8_t pixel[4] = {byte_of(color.r), byte_of(color.g), byte_of(color.b), 255};
    return load_word(pixel, 0);
}

static void copy_opaque(canvas from, pixel_box box, canvas to) {
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = 0; x < box.right; x++)
            store_word(row_of(to, y), x, load_word(row_of(from, y), x) | OPAQUE);
}

static canvas diffuse_pass(const render_job *job, pixel_box strip, const workspace *own) {
    const prepared_frame *prepared = job->prepared;
    const sconce_frame *frame = prepared->frame;
    const canvas rows = job->targets.diffuse
                            ? canvas_of(job->targets.diffuse)
                            : (canvas){own->diffuse, 4 * (size_t)frame->width, strip.top};
    if (frame->diffuse) {
        if (job->targets.diffuse)
            copy_opaque(canvas_of(frame->diffuse), strip, rows);
        return canvas_of(frame->diffuse);
    }
    fill_words(opaque_word(frame->background), strip, rows);
    const index_list quads = bin_of(&prepared->quad_bins, strip_of(strip));
    for (size_t i = 0; i < quads.count; i++)
        job->kernels->draw_quad(&prepared->quads[quads.items[i]],
                                box_overlap(prepared->quad_boxes[quads.items[i]], strip), rows);
    return rows;
}

static canvas light_pass(const render_job *job, pixel_box strip, workspace *own) {
    const light_coding *coding = &job->prepared->coding;
    const bool stored_as_saved = coding->format == SCONCE_FORMAT_RGB8;
    canvas rows = {own->light, light_stride(coding, strip.right), strip.top};
    if (job->raw)
        rows = job->raw->rows;
    else if (job->targets.light && stored_as_saved)
        rows = canvas_of(job->targets.light);
    job->kernels->draw_lights(&job->lights, strip, &own->lights, rows);
    if (job->targets.light && !stored_as_saved) /* round(255 * min(L, 1)) is white times L */
        job->kernels->multiply(&(product){coding, 1, strip, (canvas){job->white_row, 0, 0}, rows,
                                          canvas_of(job->targets.light)});
    return rows;
}

static void draw_strip(void *context, size_t strip, int32_t worker) {
    const render_job *job = context;
    const prepared_frame *prepared = job->prepared;
    workspace *own = &job->workspaces[worker];
    product passes = {.coding = &prepared->coding,
                      .scale = prepared->coding.scale,
                      .box = strip_box(prepared->light_buffer, strip)};
    if (job->targets.diffuse || job->targets.final)
        passes.diffuse = diffuse_pass(job, passes.box, own);
    if (draws_light(job))
        passes.light = light_pass(job, passes.box, own);
    if (job->targets.final) {
        passes.final = canvas_of(job->targets.final);
        job->kernels->multiply(&passes);
    }
}

static bool allocate_workspaces(render_job *job, sconce_error *error) {
    const int32_t width = padded_width(job->prepared->frame->width);
    const size_t diffuse_size = 4 * STRIP_ROWS * (size_t)width;
    const size_t light_size = light_stride(&job->prepared->coding, width) * STRIP_ROWS;
    const size_t each = diffuse_size + light_size + light_scratch_size(job->prepared->frame->width);
    job->workspaces = sconce_allocate((size_t)job->threads, sizeof *job->workspaces, error);
    job->memory = sconce_allocate_raw(each * (size_t)job->threads + 4 * (size_t)width, 1, error);
    if (!job->workspaces || !job->memory)
        return false;
    uint8_t *next = job->memory;
    for (int32_t i = 0; i < job->threads; i++, next += each)
        job->workspaces[i] =
            (workspace){next, next + diffuse_size, {.scratch = next + diffuse_size + light_size}};
    job->white_row = memset(next, 255, 4 * (size_t)width);
    return true;
}

static void count_paths(const render_job *job, path_counts *taken) {
    const planned_light *planned = job->lights.lights;
    for (size_t i = 0; i < job->prepared->frame->light_count; i++)
        taken->lights[planned ? planned[i].path : PATH_ROWS] +=
            !box_is_empty(job->prepared->light_boxes[i]);
    for (int32_t i = 0; i < job->threads; i++) {
        taken->pieced_boxes += job->workspaces[i].lights.pieced_boxes;
        taken->redone_pixels += job->workspaces[i].lights.redone_pixels;
        taken->redone_rows += job->workspaces[i].lights.redone_rows;
    }
}

static bool run(render_job job, const sconce_options *options, sconce_error *error) {
    const sconce_options resolved = sconce_options_resolve(options);
    const size_t strips = strip_count(job.prepared->light_buffer.bottom);
    job.kernels = sconce_kernels_for(resolved.isa, error);
    job.threads = sconce_thread_count(resolved.threads, strips);
    const bool ready = job.kernels &&
                       (!draws_light(&job) ||
                        sconce_light_plan_create(&job.lights, job.prepared, job.kernels->pixel_cost,
                                                 job.threads, error)) &&
                       allocate_workspaces(&job, error);
    if (ready)
        sconce_parallel_for(strips, job.threads, draw_strip, &job);
    if (ready && job.raw)
        count_paths(&job, &job.raw->taken);
    free(job.memory);
    free(job.workspaces);
    sconce_light_plan_free(&job.lights);
    return ready;
}

bool sconce_render_prepared(const prepared_frame *prepared, const sconce_options *options,
                            const sconce_targets *targets, sconce_error *error) {
    return run((render_job){.prepared = prepared, .targets = *targets}, options, error);
}

static bool check_target(const sconce_image *target, const char *role, pixel_box size,
                         sconce_error *error) {
    return !target || sconce_image_check_size(target, role, size.right, size.bottom, error);
}

bool sconce_render_stages(const sconce_frame *frame, const sconce_options *options,
                          const sconce_targets *targets, sconce_error *error) {
    if (!targets || (!targets->diffuse && !targets->light && !targets->final))
        return FAIL(error, SCONCE_ERROR_INPUT, "expected a stage and an image to draw it into");
    prepared_frame prepared;
    const bool drawn = sconce_prepare(frame, options, &prepared, error) &&
                       check_target(targets->diffuse, "diffuse target", frame_box(frame), error) &&
                       check_target(targets->light, "light target", prepared.light_buffer, error) &&
                       check_target(targets->final, "final target", frame_box(frame), error) &&
                       sconce_render_prepared(&prepared, options, targets, error);
    sconce_prepared_free(&prepared);
    return drawn;
}

bool sconce_render(const sconce_frame *frame, const sconce_options *options, sconce_stage stage,
                   const sconce_image *target, sconce_error *error) {
    const sconce_targets targets = {stage == SCONCE_STAGE_DIFFUSE ? target : NULL,
                                    stage == SCONCE_STAGE_LIGHT ? target : NULL,
                                    stage == SCONCE_STAGE_FINAL ? target : NULL};
    return sconce_render_stages(frame, options, &targets, error);
}

bool sconce_raw_light_render(const prepared_frame *prepared, const sconce_options *options,
                             raw_light *light, sconce_error *error) {
    const pixel_box size = prepared->light_buffer;
    *light = (raw_light){.coding = prepared->coding,
                         .rows.stride = light_stride(&prepared->coding, size.right)};
    light->rows.bytes = sconce_allocate_raw((size_t)size.bottom, light->rows.stride, error);
    return light->rows.bytes &&
           run((render_job){.prepared = prepared, .raw = light}, options, error);
}

void sconce_raw_light_free(raw_light *light) {
    free(light->rows.bytes);
    *light = (raw_light){0};
}

typedef struct lone_product {
    const kernels *kernels;
    product whole;
} lone_product;

static void multiply_strip(void *context, size_t strip, int32_t worker) {
    (void)worker;
    const lone_product *lone = context;
    product part = lone->whole;
    part.box = strip_box(part.box, strip);
    lone->kernels->multiply(&part);
}

bool sconce_raw_light_multiply(const prepared_frame *prepared, const raw_light *light,
                               const sconce_image *diffuse, const sconce_options *options,
                               const sconce_image *final, sconce_error *error) {
    const sconce_options resolved = sconce_options_resolve(options);
    lone_product lone = {sconce_kernels_for(resolved.isa, error),
                         {&light->coding, light->coding.scale, frame_box(prepared->frame),
                          canvas_of(diffuse), light->rows, canvas_of(final)}};
    if (lone.kernels)
        sconce_parallel_for(strip_count(final->height), resolved.threads, multiply_strip, &lone);
    return lone.kernels != NULL;
}
