/* The bounds of blocks and columns hold the plain model's value. The kernel test would see one that
 * is a little too small only at the rare pixel where it mattered, but an estimate of `ideal` shows
 * the bound at every pixel. */
#include "raster/vector/adding.h"

#include "core/memory.h"
#include "raster/kernels.h"
#include "raster/quad_passes.h"
#include "support/random.h"
#include "support/random_shapes.h"
#include "support/support.h"

#include <stdlib.h>

enum { FRAMES = 1500 };

typedef struct tally {
    int64_t lit, sharp;
    path_counts taken;
} tally;

static void check_strip(const light_plan *plan, pixel_box strip, canvas estimate, uint64_t seed,
                        tally *seen) {
    for (int32_t y = strip.top; y < strip.bottom; y++)
        for (int32_t x = 0; x < strip.right; x++) {
            const light_pixel plain = sconce_light_pixel(plan->prepared, x, y);
            const double bound = estimate_row(estimate, y, 3)[x] / 2.0;
            for (int32_t c = 0; c < 3; c++)
                if (!(fabs(estimate_row(estimate, y, c)[x] - plain.of[c]) <= bound + 0x1p-44))
                    ck_abort_msg("seed %d, (%d, %d): %.9g, estimated as %.9g within %g", (int)seed,
                                 x, y, plain.of[c], estimate_row(estimate, y, c)[x], bound);
            const double most = fmax(fmax(plain.of[0], plain.of[1]), plain.of[2]);
            seen->lit += most > 0;
            seen->sharp += most > 0 && bound < 1e-5 * most + 1e-6;
        }
}

static void check_frame(const prepared_frame *prepared, const kernels *kernel, uint64_t seed,
                        tally *seen) {
    const int32_t width = prepared->frame->width;
    const size_t plane = summed_plane_size(width), stride = estimate_stride(width);
    uint8_t *memory = sconce_allocate_vectors(
        11 * plane + FORMULA_SCRATCH_SIZE + shadow_scratch_size(width), 1, NULL);
    light_workspace workspace = {.sums = memory + 4 * plane,
                                 .normals = memory + 8 * plane,
                                 .formula_scratch = memory + 11 * plane,
                                 .shadow_scratch = memory + 11 * plane + FORMULA_SCRATCH_SIZE};
    light_plan plan;
    ck_assert(sconce_light_plan_create(&plan, prepared, kernel->planner, false, 1, NULL));
    for (size_t i = 0; plan.is_estimate && i < strip_count(prepared->frame->height); i++) {
        const pixel_box strip = strip_box(prepared->light_buffer, i);
        const canvas estimate = {memory, stride, strip.top};
        kernel->draw_lights(&plan, strip, &workspace, estimate);
        check_strip(&plan, strip, estimate, seed, seen);
    }
    add_path_counts(&workspace.taken, &seen->taken);
    sconce_light_plan_free(&plan);
    sconce_free_vectors(memory);
}

typedef void shape_adder(uint64_t seed, random_frame *made, random_shapes *shapes);

static tally check_frames(sconce_isa isa, shape_adder *add_shapes) {
    const kernels *kernel = sconce_kernels_for(isa, NULL);
    tally seen = {0};
    for (uint64_t seed = 1; seed <= FRAMES; seed++) {
        static random_frame made;
        static random_shapes shapes;
        make_random_frame(seed, &made);
        add_shapes(seed, &made, &shapes);
        made.frame.light_buffer = (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL,
                                                        .scale = made.frame.light_buffer.scale};
        made.frame.ambient = (sconce_color){0, 0, 0};
        made.frame.light_count = seed % 8 ? 1 : (size_t)fmin((double)made.frame.light_count, 4);
        prepared_frame prepared;
        const sconce_options options = {.isa = SCONCE_ISA_SCALAR, .threads = 1};
        if (sconce_prepare(&made.frame, NULL, &prepared, NULL) &&
            sconce_draw_normals(&prepared, &options, NULL))
            check_frame(&prepared, kernel, seed, &seen);
        sconce_prepared_free(&prepared);
    }
    return seen;
}

START_TEST(an_estimate_holds_radial_lights_at_every_pixel) {
    if (!sconce_isa_available((sconce_isa)_i))
        return;
    const tally seen = check_frames((sconce_isa)_i, add_radial_shapes);
    ck_assert(seen.taken.pieced_blocks > 50000 && seen.taken.rough_blocks > 20000);
    ck_assert(seen.lit > 1000000 && seen.sharp > seen.lit * 3 / 4);
}
END_TEST

START_TEST(an_estimate_holds_any_light_at_every_pixel) {
    if (!sconce_isa_available((sconce_isa)_i))
        return;
    const tally seen = check_frames((sconce_isa)_i, add_random_shapes);
    ck_assert(seen.taken.estimated_columns > 2000);
    ck_assert(seen.lit > 1000000 && seen.sharp > seen.lit * 3 / 4);
}
END_TEST

/* Equal shares round the same way again and again, so their errors add up. */
START_TEST(an_estimate_holds_as_many_lights_as_a_frame_may_have) {
    sconce_light *lights = calloc(SCONCE_MAX_LIGHTS, sizeof *lights);
    ck_assert(lights);
    for (size_t i = 0; i < SCONCE_MAX_LIGHTS; i++) {
        lights[i] = sconce_light_default();
        lights[i].radius = 7;
    }
    sconce_frame frame = sconce_frame_default(2, 1);
    frame.light_buffer.format = SCONCE_FORMAT_IDEAL;
    frame.lights = lights;
    frame.light_count = SCONCE_MAX_LIGHTS;
    prepared_frame prepared;
    ck_assert(sconce_prepare(&frame, NULL, &prepared, NULL));
    tally seen = {0};
    check_frame(&prepared, sconce_kernels_for(sconce_options_resolve(NULL).isa, NULL), 0, &seen);
    ck_assert_int_eq(seen.lit, 2);
    sconce_prepared_free(&prepared);
    free(lights);
}
END_TEST

/* Sums on an edge between two binary16 numbers or a few floats from it, at every exponent. */
START_TEST(halves_are_right_or_left_in_doubt) {
    const lane_gains gain = {{vf_all(1), vf_all(1), vf_all(1)}, vf_all(1)};
    int64_t sure = 0, doubtful = 0;
    for (uint64_t seed = 1, n = 0; n < 200000; n++) {
        const double size =
            ldexp(one_in(&seed, 4) ? 1 : random_float(&seed, 1, 2), random_int(&seed, -26, 14));
        const double spacing = first_lane(half_spacing(real_of(size * (1 - 0x1p-12))));
        const double tie = (floor(size / spacing) - random_int(&seed, 0, 1) + 0.5) * spacing;
        const double before =
            first_lane(half(real_of(fmax(tie, 0) * random_float(&seed, 0, 0.99))));
        const double share = fmax(tie * (1 + 0x1p-25 * random_int(&seed, -24, 24)) - before, 0);
        const float high = (float)(share * (1 + 4 * 0x1p-24));
        vi planes[3] = {bits_of(vf_all((float)before)), bits_of(vf_all((float)before)),
                        bits_of(vf_all((float)before))};
        const uint32_t lanes =
            add_halves(planes, &gain, &gain, (bracket){vf_all(high), vf_all(high * 9 * 0x1p-24F)});
        const double wanted = lanes ? before : first_lane(half(real_of(before + share)));
        if (vf_of_bits(planes[1])[0] != wanted)
            ck_abort_msg("%a + %a gave %a, not %a", before, share, vf_of_bits(planes[1])[0],
                         wanted);
        sure += !lanes;
        doubtful += lanes != 0;
    }
    ck_assert(sure > 50000 && doubtful > 20000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_estimate_holds_radial_lights_at_every_pixel, SCONCE_ISA_SSE2,
                        SCONCE_ISA_NEON + 1);
    tcase_add_loop_test(tests, an_estimate_holds_any_light_at_every_pixel, SCONCE_ISA_SSE2,
                        SCONCE_ISA_NEON + 1);
    tcase_add_test(tests, an_estimate_holds_as_many_lights_as_a_frame_may_have);
    tcase_add_test(tests, halves_are_right_or_left_in_doubt);
}
