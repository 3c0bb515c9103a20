/* Seeded random frames through every kernel, against the model.
 *
 *   test_kernels [FRAGMENTS [FIRST_SEED [shaped]]]
 *
 * goes on until that many fragments have been compared; 0 replays one seed. Of each three seeds,
 * one has plain lights, one has every shape, and one has what the short cuts accept. `shaped`
 * leaves the first out. Of each four seeds, one also has every blend, and layers. */
#include "support/kernel_check.h"
#include "support/random_layers.h"
#include "support/random_pictures.h"
#include "support/random_shapes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_FRAGMENTS = 100000000 };

/* A path that the frames never take would pass whatever it did. */
static bool reached_every_path(const path_counts reach[ISA_COUNT]) {
    bool reached = true;
    for (sconce_isa isa = SCONCE_ISA_SSE2; sconce_isa_name(isa); isa++) {
        if (!sconce_isa_available(isa))
            continue;
        const path_counts *seen = &reach[isa];
        const struct {
            const char *what;
            int64_t count;
        } paths[] = {{"lights by blocks", seen->lights[PATH_BLOCKS]},
                     {"by pieces", seen->lights[PATH_PIECES]},
                     {"by columns", seen->lights[PATH_COLUMNS]},
                     {"by cells", seen->lights[PATH_CELLS]},
                     {"by rings", seen->lights[PATH_RINGS]},
                     {"by rows", seen->lights[PATH_ROWS]},
                     {"blocks by pieces", seen->pieced_blocks},
                     {"plain blocks", seen->plain_blocks},
                     {"columns of colours", seen->columns[UPRIGHT_COLORS]},
                     {"of one tone", seen->columns[UPRIGHT_TONE]},
                     {"of cells", seen->columns[CELLS_INSIDE]},
                     {"of cells at a side", seen->columns[CELLS_AT_SIDE]},
                     {"vectors by rows", seen->row_vectors},
                     {"later runs", seen->later_runs},
                     {"redone pixels", seen->redone_pixels},
                     {"crossings", seen->redone_crossings},
                     {"shadow pixels", seen->redone_shadow_pixels}};
        printf("%-6s", sconce_isa_name(isa));
        for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
            printf("%s %s %" PRId64, i ? "," : "", paths[i].what, paths[i].count);
            reached &= paths[i].count > 0;
        }
        putchar('\n');
    }
    if (!reached)
        fputs("a path was never taken\n", stderr);
    return reached;
}

static void make_frame(uint64_t seed, random_frame *made) {
    static random_shapes shapes;
    static random_layers layers;
    make_random_frame(seed, made);
    if (seed % 3 == 1)
        add_random_shapes(seed, made, &shapes);
    else if (seed % 3 == 2)
        suit_short_cuts(seed, made, &shapes);
    simplify_picture(seed, made);
    if (seed % 4 != 0)
        return;
    sconce_light *lights = made->frame.lights == shapes.crowd ? shapes.crowd : made->lights;
    add_random_blends(seed, &made->frame, lights);
    add_random_layers(seed, &made->frame, lights, &layers);
}

int main(int argc, char **argv) {
    const int64_t wanted = argc > 1 ? (int64_t)strtod(argv[1], NULL) : DEFAULT_FRAGMENTS;
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    path_counts reach[ISA_COUNT] = {0};
    int64_t fragments = 0, frames = 0;
    do {
        static random_frame made;
        make_frame(seed, &made);
        prepared_frame prepared;
        if (sconce_prepare(&made.frame, NULL, &prepared, NULL)) {
            if (!kernels_match_model(&prepared, 1 + (int32_t)(seed / 3 % 3), reach)) {
                fprintf(stderr, "replay with: %s 0 %" PRIu64 "\n", argv[0], seed);
                return EXIT_FAILURE;
            }
            frames++;
            fragments += sconce_count_fragments(&prepared) * (int64_t)(made.frame.layer_count + 1);
        }
        sconce_prepared_free(&prepared);
        seed += argc > 3 && seed % 3 == 2 ? 2 : 1;
    } while (fragments < wanted);
    printf("%" PRId64 " frames and %" PRId64 " fragments match the model\n", frames, fragments);
    return wanted == 0 || reached_every_path(reach) ? EXIT_SUCCESS : EXIT_FAILURE;
}
