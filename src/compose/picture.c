/* A thread takes one strip of the light buffers at a time. It finds the tiles in which each layer
 * has pixels, lights each layer under those alone, and sums them. */
#include "compose/picture.h"

#include "compose/kernels.h"
#include "core/memory.h"
#include "core/progress.h"
#include "raster/quad_passes.h"
#include "raster/strips.h"

/* Each thread holds a strip of every layer's light. Fewer threads run if that would pass this. */
enum { MOST_STRIP_BYTES = 1 << 29 };

typedef struct composer {
    sum_job sum;
    uint8_t *main_diffuse; /* one strip, for the quads to draw */
    uint8_t *light_memory[SCONCE_MAX_LAYERS];
    light_workspace lights;
} composer;

typedef struct composition {
    const layer_stack *stack;
    const kernels *passes;
    const layer_kernels *kernels;
    light_plan plans[SCONCE_MAX_LAYERS];
    double amounts[256];
    composer *composers; /* one for each thread */
    uint8_t *memory;
} composition;

static void find_present_layers(const composition *job, pixel_box rows, sum_job *sum) {
    const int32_t tiles = (rows.right + TILE_WIDTH - 1) / TILE_WIDTH;
    for (int32_t tile = 0; tile < tiles; tile++)
        sum->present[tile] = job->stack->whole->frame->diffuse ? 0 : 1; /* quads may be anywhere */
    for (uint32_t i = 0; i < job->stack->count; i++) {
        const frame_layer *layer = &job->stack->layers[i];
        if (layer->frame.diffuse)
            job->kernels->find_tiles(layer->frame.diffuse, layer->light_only ? OPAQUE : ~OPAQUE,
                                     rows, i, sum->present);
    }
}

/* Lists the light buffer's columns that a layer's tiles in a box of the frame read, and returns how
 * many parts they are. */
static size_t list_parts(const prepared_frame *prepared, const uint32_t *present, size_t layer,
                         pixel_box box, column_range parts[MOST_TILES]) {
    const int32_t width = box.right;
    size_t count = 0;
    for (int32_t x = box.left; x < width; x += TILE_WIDTH) {
        if (!(present[x / TILE_WIDTH] >> layer & 1))
            continue;
        column_range read = {x, lesser_int(x + TILE_WIDTH, width)};
        if (has_smaller_light_buffer(prepared))
            read = (column_range){
                (int32_t)light_columns(prepared, x).first & -WIDEST_VECTOR,
                lesser_int(
                    whole_vectors((int32_t)light_columns(prepared, read.right - 1).second + 1),
                    prepared->light_buffer.right)};
        if (count > 0 && read.left <= parts[count - 1].right)
            parts[count - 1].right = read.right;
        else
            parts[count++] = read;
    }
    return count;
}

static void light_layer(const composition *job, size_t layer, pixel_box slice, composer *own) {
    const prepared_frame *whole = job->stack->whole;
    column_range parts[MOST_TILES];
    const size_t count = list_parts(whole, own->sum.present, layer,
                                    under_slice(whole, slice, frame_box(whole->frame)), parts);
    if (count == 0)
        return;
    layer_rows *rows = &own->sum.layers[layer];
    rows->light = slice_light(whole, slice, own->light_memory[layer]);
    rows->cover.top = slice.top;
    const light_job wanted = {&job->plans[layer],
                              strip_box(whole->light_buffer, strip_of(slice)),
                              parts,
                              count,
                              rows->light,
                              rows->cover};
    own->lights.sums_are_clear = false; /* they hold another layer's ambient */
    job->passes->draw_lights(&wanted, &own->lights);
    draw_halo(job->passes, wanted, &own->lights);
}

/* The first slice draws main's diffuse rows for all. */
static void draw_slice(const composition *job, pixel_box slice, composer *own) {
    const prepared_frame *whole = job->stack->whole;
    for (size_t layer = 0; layer < job->stack->count; layer++)
        light_layer(job, layer, slice, own);
    for (pixel_box left = rows_lit_by(whole, slice); !box_is_empty(left);) {
        const pixel_box rows = take_strip(&left);
        if (slice.left == 0)
            own->sum.layers[0].diffuse = sconce_draw_diffuse_rows(
                whole, job->passes, rows,
                (canvas){own->main_diffuse, 4 * (size_t)rows.right, rows.top});
        own->sum.box = under_slice(whole, slice, rows);
        job->kernels->sum_layers(&own->sum);
    }
}

static void draw_strip(void *context, size_t number, int32_t worker) {
    const composition *job = context;
    const prepared_frame *whole = job->stack->whole;
    composer *own = &job->composers[worker];
    const pixel_box strip = strip_box(whole->light_buffer, number);
    find_present_layers(job, rows_lit_by(whole, strip), &own->sum);
    for (pixel_box slice = slice_from(whole, strip, 0); !box_is_empty(slice);
         slice = slice_from(whole, strip, slice.right))
        draw_slice(job, slice, own);
}

/* Hands out a thread's memory piece by piece. With none, it only counts. */
typedef struct memory_cursor {
    uint8_t *start;
    size_t used;
} memory_cursor;

static uint8_t *take_bytes(memory_cursor *from, size_t size) {
    from->used += size;
    return from->start ? from->start + from->used - size : NULL;
}

static canvas take_rows(memory_cursor *from, size_t stride) {
    return (canvas){take_bytes(from, stride * STRIP_AND_HALO_ROWS), stride, 0};
}

static void lay_out(const composition *job, memory_cursor *from, composer *own) {
    const prepared_frame *whole = job->stack->whole;
    const int32_t width = whole->frame->width, light_width = whole->light_buffer.right;
    const bool has_shapes = whole->shapes.shape_count > 0;
    own->main_diffuse = take_bytes(from, 4 * STRIP_ROWS * (size_t)padded_width(width));
    for (size_t i = 0; i < job->stack->count; i++) {
        const frame_layer *layer = &job->stack->layers[i];
        layer_rows *rows = &own->sum.layers[i];
        if (layer->frame.diffuse)
            rows->diffuse = canvas_of(layer->frame.diffuse);
        own->light_memory[i] = take_rows(from, light_stride(&whole->coding, light_width)).bytes;
        if (layer->light_only)
            rows->cover = take_rows(from, cover_stride(light_width));
    }
    uint8_t *for_lights = take_bytes(from, light_workspace_size(width, has_shapes));
    if (for_lights)
        own->lights = light_workspace_in(for_lights, width, has_shapes);
}

/* It may lower the number of threads. */
static bool make_composers(composition *job, const sconce_image *final, int32_t *threads,
                           sconce_error *error) {
    memory_cursor cursor = {0};
    lay_out(job, &cursor, &(composer){0});
    const size_t each = cursor.used;
    *threads = lesser_int(*threads, (int32_t)(1 + MOST_STRIP_BYTES / each));
    job->composers = sconce_allocate((size_t)*threads, sizeof *job->composers, error);
    job->memory = sconce_allocate_vectors((size_t)*threads, each, error);
    if (!job->composers || !job->memory)
        return false;
    cursor = (memory_cursor){job->memory, 0};
    for (composer *own = job->composers; own < job->composers + *threads; own++) {
        lay_out(job, &cursor, own);
        own->sum.prepared = job->stack->whole;
        own->sum.amounts = job->amounts;
        own->sum.final = canvas_of(final);
    }
    return true;
}

static bool plan_layers(composition *job, int32_t threads, sconce_error *error) {
    const layer_stack *stack = job->stack;
    for (size_t i = 0; i < stack->count; i++)
        if (!sconce_light_plan_create(&job->plans[i], &stack->layers[i].prepared,
                                      job->passes->planner, threads, (uint32_t)stack->count, error))
            return false;
    return true;
}

bool sconce_compose_picture(const layer_stack *stack, const sconce_options *options,
                            const sconce_image *final, sconce_error *error) {
    sconce_options resolved = sconce_options_resolve(options);
    composition job = {stack, sconce_kernels_for(resolved.isa, error),
                       .kernels = FOR_ISA(sconce_layer_kernels, resolved.isa)};
    for (size_t code = 0; code < COUNT_OF(job.amounts); code++)
        job.amounts[code] = amount_of_code(curve_of(stack->whole->frame), (double)code);
    const size_t strips = strip_count(stack->whole->light_buffer.bottom);
    resolved.threads = sconce_thread_count(resolved.threads, strips);
    const bool drawn =
        job.passes && plan_layers(&job, resolved.threads, error) &&
        make_composers(&job, final, &resolved.threads, error) &&
        sconce_run_watched((watched_loop){"rendering", strips, draw_strip, &job}, &resolved, error);
    sconce_free_vectors(job.memory);
    free(job.composers);
    for (size_t i = 0; i < stack->count; i++)
        sconce_light_plan_free(&job.plans[i]);
    return drawn;
}
