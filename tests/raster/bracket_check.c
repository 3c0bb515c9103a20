/* Built once for each instruction set, as the kernels are. */
#include "bracket_check.h"

#ifdef SIMD_LANES

#include "raster/fast/columns/estimate.h"
#include "raster/fast/pieces/fit.h"
#include "raster/fast/round_lights.h"

/* What codes.h needs each end to have to spare. */
static const double SPARE = 3 * 0x1p-24;

static void count_pixel(double exact, double high, double width, bracket_tally *seen) {
    seen->outside +=
        !(exact * (1 + SPARE) <= high + 0x1p-60 && high - width <= exact * (1 - SPARE));
    seen->lit += exact > 0;
    seen->narrow += exact > 0 && width < 1e-4;
}

static void count_block(const block_drawing *drawing, uint32_t block, bracket f,
                        bracket_tally *seen) {
    const prepared_frame *prepared = drawing->sums.plan->buffer.prepared;
    for (int32_t lane = 0; lane < LANES; lane++) {
        const point at = light_point(prepared, left_of(block) + lane % BLOCK_WIDTH,
                                     drawing->sums.box.top + top_of(block) + lane / BLOCK_WIDTH);
        count_pixel(sconce_light_at(prepared->lights, at).product[0], f.high[lane], f.width[lane],
                    seen);
    }
}

typedef void strip_check(block_drawing *drawing, pixel_box reached, bracket_tally *seen);

static void check_strips(const prepared_frame *prepared, strip_check *check, bracket_tally *seen) {
    static block_drawing drawing;
    light_workspace workspace = {.sums_are_clear = true};
    const light_plan plan = {.buffer = code_buffer_of(prepared),
                             .accepted[PATH_BLOCKS] = ROUND_LIGHT};
    for (size_t i = 0; i < strip_count(prepared->light_buffer.bottom); i++) {
        open_drawing(&drawing, &plan, strip_box(prepared->light_buffer, i), &workspace);
        plan_batch(&drawing.sums, (index_list){(const uint32_t[]){0}, 1}, &drawing.lights);
        const centre_places *x = &drawing.lights.x, *y = &drawing.lights.y;
        if (drawing.lights.count)
            check(&drawing, (pixel_box){x->first[0], y->first[0], x->end[0], y->end[0]}, seen);
    }
}

static void check_powers(block_drawing *drawing, pixel_box reached, bracket_tally *seen) {
    for (int32_t y = reached.top; y < reached.bottom; y += BLOCK_HEIGHT)
        for (int32_t x = reached.left; x < reached.right; x += BLOCK_WIDTH) {
            const uint32_t entry = block_number(x, y) << TAG_BITS;
            block_run run;
            run.entries = &entry;
            run.count = 1;
            bracket_powers(drawing, &run);
            count_block(drawing, block_in(entry), run.f[0], seen);
        }
}

static void check_squares(block_drawing *drawing, pixel_box reached, bracket_tally *seen) {
    const code_buffer *buffer = &drawing->sums.plan->buffer;
    const prepared_light *light = buffer->prepared->lights;
    static piece_table table;
    static pieced_light own;
    if (reach_of(buffer, light) < greater(light->radius / 64, 16) ||
        !fit_table(buffer, light, &table))
        return;
    open_pieces(drawing, 0, &table, &own);
    for (int32_t y = reached.top & -SQUARE_SIDE; y < reached.bottom; y += SQUARE_SIDE)
        for (int32_t x = reached.left; x < reached.right; x += SQUARE_SIDE) {
            const double pitches =
                table.per_pitch *
                hypot(x + 2 - light->centre.x, drawing->sums.box.top + y + 2 - light->centre.y);
            const bool in_core = pitches * pitches < table.outer.from;
            const piece_zone *zone = in_core ? &table.core : &table.outer;
            if (pitches * pitches < zone->smooth_from || pitches * pitches >= zone->smooth_to)
                continue;
            const uint32_t piece = (uint32_t)pitches, block = block_number(x, y);
            const square_values f =
                values_on(&own, table.pieces, in_core ? DISTANCE_UP_TO_RIM : SQUARED_UP_TO_RIM,
                          block << TAG_BITS | piece);
            for (uint32_t k = 0; k < SQUARE_BLOCKS; k++)
                count_block(drawing, block + k,
                            (bracket){f.of[k], vf_all(table.pieces[PIECE_WIDTH + piece])}, seen);
        }
}

static void check_blocks(const prepared_frame *prepared, bracket_tally *seen) {
    check_strips(prepared, check_powers, seen);
}

static void check_pieces(const prepared_frame *prepared, bracket_tally *seen) {
    check_strips(prepared, check_squares, seen);
}

/* Shares are counted as parts of the brightest channel's most. */
static void check_column(const light_plan *plan, column_estimator *estimator, pixel_box box,
                         int32_t x, bracket_tally *seen) {
    const prepared_light *light = plan->buffer.prepared->lights;
    const double most = most_gain_of(&plan->buffer, light);
    column_kind kind;
    const row_range lit = estimate_column(estimator, x, &kind);
    for (int32_t y = box.top; y < box.bottom; y++) {
        const int32_t row = row_in_strip(y);
        const row_estimate share = row >= lit.first && row < lit.end
                                       ? estimate_row(estimator, kind, row)
                                       : (row_estimate){0};
        for (int32_t lane = greater_int(box.left - x, 0); lane < LANES && x + lane < box.right;
             lane++) {
            const light_factors exact =
                sconce_light_at(light, light_point(plan->buffer.prepared, x + lane, y));
            for (int32_t c = 0; c < 3; c++)
                count_pixel(exact.product[c] * light->color[c] * plan->buffer.gain[c] / most,
                            (double)share.gain.of[c][lane] * share.product.high[lane] / most,
                            share.product.width[lane], seen);
        }
    }
}

static void check_path(const prepared_frame *prepared, light_path path, bracket_tally *seen) {
    light_plan plan;
    if (sconce_light_plan_create(&plan, prepared, (light_planner){fit_table, 1}, 1, 1, NULL) &&
        path_of(&plan, 0) == path && most_gain_of(&plan.buffer, prepared->lights) > 0x1p-20)
        for (size_t i = 0; i < strip_count(prepared->light_buffer.bottom); i++) {
            const pixel_box box =
                box_overlap(prepared->light_boxes[0], strip_box(prepared->light_buffer, i));
            if (box_is_empty(box))
                continue;
            column_estimator estimator;
            open_estimator(&estimator, &plan, 0, box);
            for (int32_t x = box.left & -LANES; x < box.right; x += LANES)
                check_column(&plan, &estimator, box, x, seen);
        }
    sconce_light_plan_free(&plan);
}

static void check_columns(const prepared_frame *prepared, bracket_tally *seen) {
    check_path(prepared, PATH_COLUMNS, seen);
}

static void check_cells(const prepared_frame *prepared, bracket_tally *seen) {
    check_path(prepared, PATH_CELLS, seen);
}

const bracket_checks THIS_ISA(checks) = {{check_blocks, check_pieces, check_columns, check_cells}};

#else

/* The plain model has no brackets. */
const bracket_checks THIS_ISA(checks) = {{NULL}};

#endif
