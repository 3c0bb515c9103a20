/* The renderer's shadows against the edge test as docs/reference/shadows.md writes it: every edge
 * of every occluder at every pixel, with nothing merged, culled or done by rows. */
#include "raster/render.h"
#include "support/random_shapes.h"
#include "support/support.h"

enum { FRAMES = 700, MOST_WIDTH = 70, MOST_HEIGHT = 50 };

typedef struct polygon {
    point corners[RANDOM_POINTS];
    size_t count;
    double area;
} polygon;

static polygon polygon_of(const sconce_occluder *occluder) {
    const sconce_area r = occluder->rect;
    const double right = (double)r.x + r.width, bottom = (double)r.y + r.height;
    polygon shape = {{{r.x, r.y}, {right, r.y}, {right, bottom}, {r.x, bottom}}, 4, 0};
    if (occluder->shape != SCONCE_SHAPE_RECT)
        for (shape.count = 0; shape.count < occluder->point_count; shape.count++)
            shape.corners[shape.count] = widened(occluder->points[shape.count]);
    for (size_t i = 0; i < shape.count; i++) {
        const point p = turned(sconce_turn(occluder->rotation), shape.corners[i]);
        const volatile float x = (float)(occluder->position.x + p.x),
                             y = (float)(occluder->position.y + p.y);
        shape.corners[i] = (point){x, y};
    }
    for (size_t i = 2; i < shape.count; i++)
        shape.area += side(shape.corners[0], shape.corners[i - 1], shape.corners[i]);
    return shape;
}

/* It comes to s from the point o or, if it is a sun's, along `way`. */
typedef struct ray {
    point s, o, way;
} ray;

static bool crosses(const sconce_light *light, ray r, point a, point b, double *source_side) {
    if (!is_sun(light)) {
        *source_side = side(a, b, r.o);
        return *source_side * side(a, b, r.s) < 0 &&
               (side(r.o, r.s, a) < 0) != (side(r.o, r.s, b) < 0);
    }
    *source_side = cross_product(r.way, difference(b, a));
    return *source_side * side(a, b, r.s) < 0 &&
           (cross_product(r.way, difference(a, r.s)) < 0) !=
               (cross_product(r.way, difference(b, r.s)) < 0) &&
           (light->shadow_length == 0 ||
            fabs(side(a, b, r.s)) < light->shadow_length * fabs(*source_side));
}

static bool is_blocked(const sconce_frame *frame, const polygon *shapes, ray r) {
    for (size_t n = 0; n < frame->occluder_count; n++) {
        const sconce_occluder *occluder = &frame->occluders[n];
        const polygon *shape = &shapes[n];
        for (size_t i = 0; i < shape->count - (occluder->shape == SCONCE_SHAPE_LINE); i++) {
            const point a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
            double source_side = 0;
            const bool is_crossed = crosses(frame->lights, r, a, b, &source_side);
            const double inwards = source_side * shape->area;
            const bool counts = occluder->faces == SCONCE_FACES_FRONT  ? inwards <= 0
                                : occluder->faces == SCONCE_FACES_BACK ? inwards >= 0
                                                                       : true;
            if (counts && is_crossed)
                return true;
        }
    }
    return false;
}

static double hidden_share(const sconce_frame *frame, const polygon *shapes, point s) {
    const sconce_light *light = &frame->lights[0];
    const ray middle = {s, widened(light->position),
                        is_sun(light) ? direction_in_world(light) : (point){0, 0}};
    if (light->source_radius == 0 && light->shadow_blur == 0)
        return is_blocked(frame, shapes, middle);
    const turn half = sconce_turn(light->shadow_blur / 2.0);
    const double spread = half.sine / half.cosine, radius = light->source_radius;
    const point n = square_to(is_sun(light) ? middle.way : difference(s, middle.o));
    int32_t blocked = 0;
    for (int32_t k = 0; k < 64; k++) {
        const double t = (2.0 * k + 1) / 64 - 1;
        const ray from_sun = {moved_along(s, n, radius * t),
                              .way = moved_along(middle.way, n, -spread * t)};
        const ray from_lamp = {moved_along(s, n, spread * t),
                               .o = moved_along(middle.o, n, radius * t / sqrt(dot(n, n)))};
        blocked += is_blocked(frame, shapes, is_sun(light) ? from_sun : from_lamp);
    }
    return blocked / 64.0;
}

/* One flat light over the whole frame, in a buffer that then holds 1 - hidden. */
static void make_scene(uint64_t seed, random_frame *made, random_shapes *shapes) {
    make_random_frame(seed, made);
    sconce_frame *frame = &made->frame;
    frame->width = 1 + (frame->width - 1) % MOST_WIDTH;
    frame->height = 1 + (frame->height - 1) % MOST_HEIGHT;
    frame->ambient = (sconce_color){0};
    frame->light_buffer = (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL, .scale = 1};
    frame->light_count = 1;
    made->lights[0] = sconce_light_default();
    made->lights[0].radius = 4000;
    made->lights[0].falloff = "1";
    add_random_occluders(seed, made, shapes);
    made->lights[0].shadow = 1;
}

typedef struct tally {
    int64_t lit, dark, partly, redone;
} tally;

static void check_scene(uint64_t seed, const prepared_frame *prepared, tally *seen) {
    const sconce_frame *frame = prepared->frame;
    polygon shapes[RANDOM_OCCLUDERS];
    for (size_t i = 0; i < frame->occluder_count; i++)
        shapes[i] = polygon_of(&frame->occluders[i]);
    static double expected[MOST_HEIGHT][MOST_WIDTH];
    for (int32_t y = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++) {
            const point s = to_world(&prepared->eye, (point){x + 0.5 + 1e-5, y + 0.5 + 1e-7});
            const double open = expected[y][x] = 1 - hidden_share(frame, shapes, s);
            if (open != 1 - sconce_hidden_share_quickly(&prepared->edges,
                                                        prepared->lights->shape->source, s))
                ck_abort_msg("seed %d, (%d, %d): the quick search differs", (int32_t)seed, x, y);
            ++*(open == 1 ? &seen->lit : open == 0 ? &seen->dark : &seen->partly);
        }
    for (sconce_isa isa = SCONCE_ISA_SCALAR; sconce_isa_name(isa); isa++) {
        if (!sconce_isa_available(isa))
            continue;
        raw_light raw;
        sconce_error error;
        assert_ok(sconce_raw_light_render(prepared, &(sconce_options){.isa = isa, .threads = 1},
                                          &raw, &error),
                  error);
        for (int32_t y = 0; y < frame->height; y++)
            for (int32_t x = 0; x < frame->width; x++)
                if (light_values(raw.rows, y, 0)[x] != expected[y][x])
                    ck_abort_msg("seed %d, %s, (%d, %d): %g, expected %g", (int32_t)seed,
                                 sconce_isa_name(isa), x, y, light_values(raw.rows, y, 0)[x],
                                 expected[y][x]);
        seen->redone += raw.taken.redone_shadow_pixels;
        sconce_raw_light_free(&raw);
    }
}

START_TEST(every_kernel_gives_the_plain_edge_test) {
    tally seen = {0};
    for (uint64_t seed = 1; seed <= FRAMES; seed++) {
        static random_frame made;
        static random_shapes shapes;
        make_scene(seed, &made, &shapes);
        prepared_frame prepared;
        sconce_error error;
        assert_ok(sconce_prepare(&made.frame, NULL, &prepared, &error), error);
        check_scene(seed, &prepared, &seen);
        sconce_prepared_free(&prepared);
    }
    ck_assert(seen.lit > 100000 && seen.dark > 100000 && seen.partly > 10000 && seen.redone > 0);
}
END_TEST

static sconce_light lantern(float x, float y) {
    sconce_light light = sconce_light_default();
    light.position = (sconce_vec2){x, y};
    light.radius = 100;
    light.falloff = "1";
    light.shadow = 1;
    return light;
}

static sconce_frame room(const sconce_light *light, const sconce_occluder *walls, size_t count) {
    sconce_frame frame = sconce_frame_default(32, 32);
    frame.light_buffer.scale = 1;
    frame.lights = light;
    frame.light_count = 1;
    frame.occluders = walls;
    frame.occluder_count = count;
    return frame;
}

START_TEST(faces_make_a_wall_dark_or_lit) {
    static const struct {
        sconce_faces faces;
        uint32_t inside, from_inside;
    } cases[] = {{SCONCE_FACES_BOTH, 0, 0},
                 {SCONCE_FACES_FRONT, 0, 0xffffff},
                 {SCONCE_FACES_BACK, 0xffffff, 0}};
    const sconce_occluder wall = {.rect = {8, 8, 8, 8}, .faces = cases[_i].faces};
    sconce_light light = lantern(2, 12);
    const sconce_frame frame = room(&light, &wall, 1);
    const sconce_image outside = rendered(&frame, SCONCE_STAGE_LIGHT);
    ck_assert_uint_eq(rgb_at(outside, 7, 12), 0xffffff);
    ck_assert_uint_eq(rgb_at(outside, 12, 12), cases[_i].inside);
    ck_assert_uint_eq(rgb_at(outside, 20, 12), 0);
    light = lantern(12, 12);
    ck_assert_uint_eq(rgb_at(rendered(&frame, SCONCE_STAGE_LIGHT), 20, 12), cases[_i].from_inside);
}
END_TEST

START_TEST(no_light_leaks_through_a_shared_corner_and_probe_names_the_nearest) {
    const sconce_occluder tiles[] = {
        {.rect = {20, 0, 4, 32}}, {.rect = {8, 4, 4, 4}}, {.rect = {4, 8, 4, 4}}};
    sconce_light light = lantern(0.5F, 0.5F);
    light.shadow = 0.75F;
    const sconce_frame frame = room(&light, tiles, 3);
    const sconce_image lit = rendered(&frame, SCONCE_STAGE_LIGHT);
    for (int32_t i = 0; i < 32; i++)
        ck_assert_uint_eq(rgb_at(lit, i, i), i < 8 ? 0xffffff : 0x404040);
    sconce_trace trace;
    sconce_error error;
    assert_ok(sconce_probe(&frame, 30, 18, &trace, &error), error);
    ck_assert_int_eq(trace.lights[0].occluder, 1);
    ck_assert(trace.lights[0].hidden == 1 && trace.lights[0].unshadowed == 0.25);
    sconce_trace_free(&trace);
}
END_TEST

static void assert_refused(const sconce_frame *frame, const char *words) {
    sconce_error error;
    ck_assert(!sconce_frame_check(frame, NULL, &error));
    assert_contains(error.message, words);
}

START_TEST(bad_occluders_are_named) {
    const sconce_vec2 points[] = {{0, 0}, {1, NAN}};
    const sconce_light light = lantern(0, 0);
    sconce_occluder wall = {.shape = SCONCE_SHAPE_POLYGON, .points = points, .point_count = 2};
    const sconce_frame frame = room(&light, &wall, 1);
    assert_refused(&frame, "occluders[0].points: expected 3 or more, got 2");
    wall.shape = SCONCE_SHAPE_LINE;
    assert_refused(&frame, "occluders[0].points: expected a finite number");
    wall.faces = SCONCE_FACES_BACK;
    assert_refused(&frame, "occluders[0].faces: a line has no inside");
    wall = (sconce_occluder){.shape = SCONCE_SHAPE_LINE,
                             .points = points,
                             .point_count = SCONCE_MAX_OCCLUDER_POINTS + 1};
    assert_refused(&frame, "occluder point limit of 4000000");
    wall = (sconce_occluder){.rect = {0, 0, 1e6F, 1}, .position = {1e6F, 0}};
    assert_refused(&frame, "occluders[0].corner: 2000000 is past the coordinate limit");
}
END_TEST

START_TEST(the_work_limit_counts_only_the_edges_in_reach) {
    enum { TEETH = 100000 };
    sconce_vec2 *points = kept(calloc(TEETH, sizeof *points));
    for (int32_t i = 0; i < TEETH; i++)
        points[i] = (sconce_vec2){(float)i / 16, (float)(i % 2)};
    sconce_occluder saw = {.shape = SCONCE_SHAPE_LINE, .points = points, .point_count = TEETH};
    sconce_light light = lantern(4096, 4096);
    light.radius = 5000;
    sconce_frame frame = room(&light, &saw, 1);
    frame.width = frame.height = 8192;
    saw.position.y = 50;
    assert_refused(&frame, "shadows' edges, past the work limit");
    saw.position.y = -50;
    ck_assert(sconce_frame_check(&frame, NULL, NULL));
}
END_TEST

/* So that a refusal is quick, however many lights follow. */
START_TEST(edges_are_not_counted_past_the_work_limit) {
    enum { TEETH = 100000 };
    sconce_vec2 *points = kept(calloc(TEETH, sizeof *points));
    for (int32_t i = 0; i < TEETH; i++)
        points[i] = (sconce_vec2){(float)i / 16, (float)(50 + i % 2)};
    const sconce_occluder saw = {
        .shape = SCONCE_SHAPE_LINE, .points = points, .point_count = TEETH};
    sconce_light lights[2] = {lantern(4096, 4096), lantern(4096, 4096)};
    lights[0].radius = lights[1].radius = 5000;
    sconce_frame frame = room(lights, &saw, 1);
    frame.width = frame.height = 8192;
    frame.light_count = 2;
    sconce_error shadowed, open;
    ck_assert(!sconce_frame_check(&frame, NULL, &shadowed));
    lights[1].shadow = 0;
    ck_assert(!sconce_frame_check(&frame, NULL, &open));
    ck_assert_str_eq(shadowed.message, open.message);
    assert_contains(shadowed.message, "pixels or more");
}
END_TEST

START_TEST(the_work_limit_counts_each_point_of_a_minute_source) {
    const sconce_occluder wall = {.rect = {4000, 4000, 96, 96}};
    sconce_light light = lantern(4096, 4096);
    light.radius = 5000;
    light.source_radius = 1;
    sconce_frame frame = room(&light, &wall, 1);
    frame.width = frame.height = 8192;
    ck_assert(sconce_frame_check(&frame, NULL, NULL));
    light.source_radius = 1e-30F;
    assert_refused(&frame, "past the work limit");
}
END_TEST

/* Its penumbra is a narrow band, so a large level may have one. Edges that lie behind the view, as
 * the sun sees it, cost nothing. */
START_TEST(the_work_limit_counts_the_edges_before_a_sun) {
    enum { TEETH = 100000 };
    sconce_vec2 *points = kept(calloc(TEETH, sizeof *points));
    for (int32_t i = 0; i < TEETH; i++)
        points[i] = (sconce_vec2){(float)i / 16, (float)(i % 2 - 900000)};
    sconce_occluder saw = {.shape = SCONCE_SHAPE_LINE, .points = points, .point_count = TEETH};
    sconce_light sun = sconce_light_default();
    sun.direction = (sconce_vec2){0, 1};
    sun.shadow = 1;
    sconce_frame frame = room(&sun, &saw, 1);
    frame.width = frame.height = 8192;
    assert_refused(&frame, "shadows' edges, past the work limit");
    sun.shadow_length = 5000;
    ck_assert(sconce_frame_check(&frame, NULL, NULL));
    sun.shadow_length = 0;
    sun.rotation = 180;
    ck_assert(sconce_frame_check(&frame, NULL, NULL));

    sun.rotation = 0;
    sun.source_radius = 4;
    saw.point_count = 5000;
    ck_assert(sconce_frame_check(&frame, NULL, NULL));
    sun.shadow_blur = 1;
    assert_refused(&frame, "past the work limit");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_work_limit_counts_the_edges_before_a_sun);
    tcase_add_test(tests, the_work_limit_counts_each_point_of_a_minute_source);
    tcase_add_test(tests, every_kernel_gives_the_plain_edge_test);
    tcase_add_loop_test(tests, faces_make_a_wall_dark_or_lit, 0, 3);
    tcase_add_test(tests, no_light_leaks_through_a_shared_corner_and_probe_names_the_nearest);
    tcase_add_test(tests, bad_occluders_are_named);
    tcase_add_test(tests, the_work_limit_counts_only_the_edges_in_reach);
    tcase_add_test(tests, edges_are_not_counted_past_the_work_limit);
}
