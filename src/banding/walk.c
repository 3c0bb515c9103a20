#include "banding/walk.h"

#include "core/memory.h"
#include "core/progress.h"
#include "raster/composite.h"
#include "raster/render.h"

/* A smaller buffer's filter reads one row more. */
enum { LIT_ROWS = 3, MOST_STORED_ROWS = 4 };

/* An odd number of blocks, so that the planes do not all want the same places in the cache. */
static size_t pitch_of(const sconce_frame *frame) {
    return ((size_t)frame->width + TILE - 1) / TILE * TILE + 3 * BLOCK;
}

/* Hands out one allocation in aligned parts. With no bytes it only adds up their sizes. */
typedef struct arena {
    uint8_t *bytes;
    size_t used;
} arena;

static void *take(arena *from, size_t count, size_t size) {
    const size_t at = from->used;
    from->used += (count * size + 63) / 64 * 64;
    return from->bytes ? from->bytes + at : NULL;
}

static uint8_t *allocate_zeroed(size_t count, size_t size, sconce_error *error) {
    uint8_t *bytes = sconce_allocate_vectors(count, size, error);
    return bytes ? memset(bytes, 0, count * size) : NULL;
}

static light_bench take_bench(const prepared_frame *prepared, arena *memory) {
    const size_t pitch = pitch_of(prepared->frame);
    size_t most_lights = 0;
    for (size_t strip = 0; strip < strip_count(prepared->light_buffer.bottom); strip++)
        if (bin_of(&prepared->light_bins, strip).count > most_lights)
            most_lights = bin_of(&prepared->light_bins, strip).count;
    light_bench bench = {.shares.stride = 3 * pitch * sizeof(double)};
    bench.shares.bytes = take(memory, 1, bench.shares.stride);
    bench.workspace.scratch.formula_stack = take(memory, 1, FORMULA_STACK_SIZE);
    bench.workspace.scratch.shadow_map = take(memory, 1, shadow_map_size(prepared->frame->width));
    bench.spans = take(memory, 2 * most_lights, sizeof *bench.spans);
    bench.queues = take(memory, TILE_BLOCKS, sizeof *bench.queues);
    return bench;
}

static bool make_benches(subject *measured, sconce_error *error) {
    arena memory = {0};
    take_bench(&measured->prepared, &memory);
    measured->memory = allocate_zeroed((size_t)measured->threads, memory.used, error);
    measured->benches = sconce_allocate((size_t)measured->threads, sizeof(light_bench), error);
    if (!measured->memory || !measured->benches)
        return false;
    memory = (arena){measured->memory, 0};
    for (int32_t i = 0; i < measured->threads; i++)
        measured->benches[i] = take_bench(&measured->prepared, &memory);
    return true;
}

static canvas draw_diffuse(const subject *measured, pixel_box strip, canvas room) {
    room.top = strip.top;
    if (!measured->on_white)
        return sconce_draw_diffuse_rows(&measured->prepared, measured->kernels, strip, room);
    fill_words(UINT32_MAX, strip, room);
    return room;
}

static bool is_black(canvas diffuse, pixel_box strip) {
    for (int32_t y = strip.top; y < strip.bottom; y++)
        for (int32_t x = 0; x < strip.right; x++)
            if (load_word(row_of(diffuse, y), x) & ~OPAQUE)
                return false;
    return true;
}

/* No light shows on black, and a check of it could not fail. */
static bool whiten_if_black(subject *measured, sconce_error *error) {
    const pixel_box whole = frame_box(measured->prepared.frame);
    canvas room = {.stride = 4 * (size_t)whole.right};
    room.bytes = sconce_allocate_vectors(STRIP_ROWS, room.stride, error);
    if (!room.bytes)
        return false;
    bool black = true;
    for (size_t i = 0; black && i < strip_count(whole.bottom); i++)
        black = is_black(draw_diffuse(measured, strip_box(whole, i), room), strip_box(whole, i));
    measured->on_white = black;
    sconce_free_vectors(room.bytes);
    return true;
}

bool sconce_subject_create(const sconce_frame *frame, const sconce_options *options,
                           subject *measured, sconce_error *error) {
    *measured = (subject){0};
    if (!sconce_prepare(frame, options, &measured->prepared, error) ||
        !sconce_draw_normals(&measured->prepared, options, error))
        return false;
    const sconce_options resolved = sconce_options_resolve(options);
    measured->prepared.coding =
        sconce_light_coding(&(sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL, .scale = 1});
    measured->kernels = sconce_kernels_for(resolved.isa, error);
    measured->loops = FOR_ISA(sconce_row_loops, resolved.isa);
    measured->threads = sconce_thread_count(resolved.threads, strip_count(frame->height));
    measured->options = resolved;
    measured->options.threads = measured->threads;
    return measured->kernels && make_benches(measured, error) && whiten_if_black(measured, error);
}

void sconce_subject_free(subject *measured) {
    sconce_prepared_free(&measured->prepared);
    free(measured->benches);
    sconce_free_vectors(measured->memory);
    *measured = (subject){0};
}

layer *sconce_stack_add(layer_stack *stack, sconce_light_buffer buffer) {
    prepared_frame coded = stack->prepared;
    buffer.blend = coded.frame->light_buffer.blend;
    coded.coding = sconce_light_coding(&buffer);
    layer *added = &stack->layers[stack->count++];
    const bool is_rung = has_codes(&coded.coding) && buffer.blend == SCONCE_BLEND_ADD &&
                         has_whole_scale(&coded.coding);
    const bool is_filtered = has_smaller_light_buffer(&coded);
    const bool shows_codes = is_rung && !is_filtered && !coded.frame->linear_light;
    *added = (layer){.coding = coded.coding,
                     .ambient = sconce_ambient_pixel(&coded),
                     .is_rung = is_rung,
                     .shows_codes = shows_codes,
                     .is_looked_up = is_filtered || (has_codes(&coded.coding) && !shows_codes)};
    stack->has_rungs |= is_rung;
    return added;
}

void sconce_stack_sweep(layer_stack *stack, sconce_light_buffer buffer) {
    for (int32_t i = 0; i < RUNGS; i++) {
        buffer.scale = SWEEP_SCALES[i];
        layer *added = sconce_stack_add(stack, buffer);
        added->starts_ladder = i == 0 && added->is_rung && !added->coding.dither;
    }
}

static dither_pattern dither_pattern_of(int32_t phase, int32_t y) {
    dither_pattern pattern;
    for (int32_t x = 0; x < (int32_t)COUNT_OF(pattern.offsets); x++)
        pattern.offsets[x] = dither_offset(phase, x, y);
    for (int32_t x = 0; x < BLOCK; x++)
        pattern.levels[x] = (uint16_t)(32 * (dither_offset(phase, x, y) + 0.5));
    return pattern;
}

void sconce_stack_begin(const subject *measured, layer_stack *stack) {
    const sconce_frame *frame = measured->prepared.frame;
    *stack = (layer_stack){.prepared = measured->prepared, .pitch = pitch_of(frame)};
    for (int32_t y = 0; y < DITHER_SIDE; y++)
        for (int32_t phase = 0; phase < DITHER_LEVELS; phase++)
            stack->dither[y][phase] = dither_pattern_of(phase, y);
    /* `screen` stops at the scale, so there the scale is part of the ideal picture. */
    const bool screens = frame->light_buffer.blend == SCONCE_BLEND_SCREEN;
    sconce_stack_add(stack,
                     (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL,
                                           .scale = screens ? frame->light_buffer.scale : 1});
}

static void lay_out(layer_stack *stack) {
    stack->stored_size = stack->lit_size = 0;
    for (layer *of = stack->layers; of < stack->layers + stack->count; of++) {
        of->stored_at = stack->stored_size;
        of->lit_at = stack->lit_size;
        stack->stored_size += 3 * stack->pitch * (of->is_rung ? sizeof(uint16_t) : sizeof(double));
        stack->lit_size += of->is_looked_up ? 3 * stack->pitch : 0;
    }
}

/* One thread's rows. Each row has one place in its ring, which says what it holds now. */
typedef struct walker {
    const subject *measured;
    light_bench *bench;
    row_view row;
    canvas diffuse;
    uint8_t *stored[MOST_STORED_ROWS];
    double *lit[LIT_ROWS];
    int32_t stored_count, stored_y[MOST_STORED_ROWS], lit_y[LIT_ROWS];
} walker;

static walker take_walker(const layer_stack *stack, arena *memory) {
    const prepared_frame *prepared = &stack->prepared;
    walker own = {.row.stack = stack,
                  .diffuse.stride = 4 * (size_t)prepared->frame->width,
                  .stored_count = has_smaller_light_buffer(prepared) ? MOST_STORED_ROWS : LIT_ROWS};
    own.diffuse.bytes = take(memory, STRIP_ROWS, own.diffuse.stride);
    for (int32_t i = 0; i < own.stored_count; i++) {
        own.stored[i] = take(memory, 1, stack->stored_size);
        own.stored_y[i] = -1;
    }
    for (int32_t i = 0; i < LIT_ROWS; i++) {
        own.lit[i] = take(memory, stack->lit_size, sizeof(double));
        own.lit_y[i] = -1;
    }
    for (int32_t c = 0; c < 3; c++) {
        own.row.diffuse[c] = take(memory, stack->pitch, sizeof(uint16_t));
        own.row.exact[c] = take(memory, stack->pitch, sizeof(double));
        own.row.wanted[c] = take(memory, stack->pitch, sizeof(uint16_t));
        own.row.change[c] = take(memory, stack->pitch, sizeof(uint16_t));
    }
    for (size_t i = 0; i < COUNT_OF(own.row.spare); i++)
        own.row.spare[i] = take(memory, stack->pitch, sizeof(uint16_t));
    own.row.spare_values = take(memory, 2 * stack->pitch, sizeof(double));
    return own;
}

static uint8_t *stored_row(walker *own, int32_t y) {
    y = lesser_int(greater_int(y, 0), own->measured->prepared.light_buffer.bottom - 1);
    const int32_t place = y % own->stored_count;
    if (own->stored_y[place] != y)
        own->measured->loops->draw_row(own->row.stack, y, own->bench, own->stored[place]);
    own->stored_y[place] = y;
    return own->stored[place];
}

static double *lit_row(walker *own, int32_t y) {
    const prepared_frame *prepared = &own->measured->prepared;
    y = lesser_int(greater_int(y, 0), prepared->frame->height - 1);
    const int32_t place = y % LIT_ROWS;
    if (own->lit_y[place] != y) {
        const taps down =
            has_smaller_light_buffer(prepared) ? light_rows(prepared, y) : (taps){y, y, 0};
        uint8_t *read[2];
        read[0] = stored_row(own, (int32_t)down.first);
        read[1] = stored_row(own, (int32_t)down.second);
        own->measured->loops->look_up(own->row.stack, y, read, &own->row, own->lit[place]);
    }
    own->lit_y[place] = y;
    return own->lit[place];
}

static void view_row(walker *own, int32_t y, const uint8_t *diffuse) {
    row_view *row = &own->row;
    row->y = y;
    row->light_y = light_pixel_under(y, own->measured->prepared.light_pixel.y);
    for (int32_t i = ABOVE; i <= BELOW; i++)
        row->lit[i] = lit_row(own, y + i - MIDDLE);
    for (int32_t i = ABOVE; i <= BELOW; i++)
        row->stored[i] = stored_row(own, row->light_y + i - MIDDLE);
    own->measured->loops->find_ideal(row, diffuse);
}

int32_t sconce_mark_reached(const row_view *row, uint16_t *is_reached) {
    const layer *ideal = &row->stack->layers[IDEAL_LAYER];
    const int32_t width = frame_width(row);
    memset(is_reached, 0, (size_t)width * sizeof *is_reached);
    for (int32_t c = 0; c < 3; c++) {
        const double *light = light_along(row, MIDDLE, ideal, c);
        const double unlit = ideal->ambient.of[c] * (1 + TIE_MARGIN); /* a filter rounds it */
        const uint16_t *diffuse = row->diffuse[c];
        for (int32_t x = 0; x < width; x++)
            is_reached[x] |= (uint16_t)((light[x] > unlit) & (diffuse[x] > 0));
    }
    int32_t count = 0;
    for (int32_t x = 0; x < width; x++)
        count += is_reached[x];
    return count;
}

typedef struct walk {
    walker *walkers;
    row_visitor *visit;
    void *context;
} walk;

static void walk_strip(void *context, size_t index, int32_t worker) {
    const walk *job = context;
    walker *own = &job->walkers[worker];
    const pixel_box strip = strip_box(frame_box(own->measured->prepared.frame), index);
    const canvas diffuse = draw_diffuse(own->measured, strip, own->diffuse);
    for (int32_t y = strip.top; y < strip.bottom; y++) {
        view_row(own, y, row_of(diffuse, y));
        job->visit(job->context, &own->row, worker);
    }
}

bool sconce_walk_rows(const subject *measured, layer_stack *stack, row_visitor *visit,
                      void *context, sconce_error *error) {
    lay_out(stack);
    const size_t threads = (size_t)measured->threads;
    const size_t strips = strip_count(measured->prepared.frame->height);
    arena memory = {0};
    take_walker(stack, &memory);
    memory = (arena){allocate_zeroed(threads, memory.used, error), 0};
    walk job = {sconce_allocate(threads, sizeof *job.walkers, error), visit, context};
    const bool ready = memory.bytes && job.walkers;
    for (size_t i = 0; ready && i < threads; i++) {
        job.walkers[i] = take_walker(stack, &memory);
        job.walkers[i].measured = measured;
        job.walkers[i].bench = &measured->benches[i];
    }
    const watched_loop loop = {"measuring", strips, walk_strip, &job};
    const bool walked = ready && sconce_run_watched(loop, &measured->options, error);
    free(job.walkers);
    sconce_free_vectors(memory.bytes);
    return walked;
}
