/* The diagnosis's quick shadows against the plain edge test. */
#include "verify/diagnosis/sketch_shadow.h"

#include "support/random.h"
#include "support/support.h"

#include <stdlib.h>

enum { EDGES = 300, RAYS = 20000, SIDE = 200 };

/* Whole numbers make ties. */
static sconce_vec2 random_place(uint64_t *seed, sconce_vec2 near, float reach, bool is_whole) {
    const float x = near.x + random_float(seed, -reach, reach);
    const float y = near.y + random_float(seed, -reach, reach);
    return is_whole ? (sconce_vec2){floorf(x), floorf(y)} : (sconce_vec2){x, y};
}

static edge_tree random_edges(uint64_t *seed, bool is_whole) {
    edge *edges = calloc(EDGES, sizeof *edges);
    ck_assert(edges);
    for (int32_t i = 0; i < EDGES; i++) {
        edges[i].a = random_place(seed, (sconce_vec2){0}, SIDE, is_whole);
        edges[i].b = random_place(seed, edges[i].a, one_in(seed, 8) ? 60 : 3, is_whole);
        edges[i].facing = random_int(seed, -1, 1);
    }
    edge_tree tree;
    ck_assert(sconce_edge_tree_create(&tree, edges, EDGES, NULL));
    return tree;
}

START_TEST(it_gives_the_plain_share) {
    const bool is_soft = _i == 0, is_whole = _i == 2;
    uint64_t seed = 1;
    edge_tree edges = random_edges(&seed, is_whole);
    int32_t dark = 0, partial = 0;
    for (int32_t i = 0; i < RAYS; i++) {
        const sconce_vec2 from = random_place(&seed, (sconce_vec2){0}, SIDE, is_whole);
        const shadow_source source = {widened(from), is_soft ? random_float(&seed, 0.01F, 20) : 0};
        const point target = widened(random_place(&seed, from, i % 2 ? 100 : 10, is_whole));
        const double plain = sconce_hidden_share(&edges, source, target);
        if (sconce_sketch_hidden_share(&edges, source, target) != plain)
            ck_abort_msg("ray %d: %g, not %g", i,
                         sconce_sketch_hidden_share(&edges, source, target), plain);
        dark += plain == 1;
        partial += plain > 0 && plain < 1;
    }
    ck_assert(dark > RAYS / 20 && (!is_soft || partial > RAYS / 10));
    sconce_edge_tree_free(&edges);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_gives_the_plain_share, 0, 3);
}
