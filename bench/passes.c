/* The diffuse pass against llvmpipe's, and the composite against memcpy. */
#include "race.h"
#include "raster/render.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, TILE = 16, ATLAS_TILES = 16, SPRITES = 2000 };
enum {
    COLUMNS = WIDTH / TILE,
    ROWS = (HEIGHT + TILE - 1) / TILE,
    QUADS = 2 * COLUMNS * ROWS + SPRITES
};

/* The upper half of the atlas is opaque. The lower half holds soft-edged discs. */
static sconce_image make_atlas(uint64_t *seed) {
    sconce_image atlas;
    sconce_error error;
    require(sconce_image_create(TILE * ATLAS_TILES, TILE * ATLAS_TILES, &atlas, &error), &error);
    for (int32_t y = 0; y < atlas.height; y++)
        for (int32_t x = 0; x < atlas.width; x++) {
            uint8_t *texel = sconce_image_at(&atlas, x, y);
            for (int32_t c = 0; c < 3; c++)
                texel[c] = (uint8_t)uniform(seed, 0, 255);
            const double inside = 7 - hypot(x % TILE - 7.5, y % TILE - 7.5);
            texel[3] = y < atlas.height / 2 ? 255 : byte_of(clamp(inside, 0, 1));
        }
    return atlas;
}

static sconce_quad random_tile(const sconce_image *atlas, bool opaque, uint64_t *seed) {
    sconce_quad quad = sconce_quad_default(atlas);
    const int32_t index = (int32_t)uniform(seed, 0, ATLAS_TILES * ATLAS_TILES / 2.0 - 1);
    const int32_t row = index / ATLAS_TILES + (opaque ? 0 : ATLAS_TILES / 2);
    quad.source = (sconce_rect){index % ATLAS_TILES * TILE, row * TILE, TILE, TILE};
    return quad;
}

/* An opaque layer, a full layer with alpha, and sprites: half mirrored, a quarter tinted, and a
 * tenth turned and enlarged. */
static void fill_quads(const sconce_image *atlas, uint64_t *seed, sconce_quad *quad) {
    for (int32_t layer = 0; layer < 2; layer++)
        for (int32_t row = 0; row < ROWS; row++)
            for (int32_t column = 0; column < COLUMNS; column++, quad++) {
                *quad = random_tile(atlas, layer == 0, seed);
                quad->origin = (sconce_vec2){(float)(-column * TILE), (float)(-row * TILE)};
            }
    for (int32_t i = 0; i < SPRITES; i++, quad++) {
        *quad = random_tile(atlas, false, seed);
        quad->position.x = uniform(seed, 0, WIDTH);
        quad->position.y = uniform(seed, 0, HEIGHT);
        quad->flips = i % 2 ? SCONCE_FLIP_X : 0;
        quad->tint.g = i % 4 ? 1 : 0.5F;
        if (i % 10 == 0) {
            quad->rotation = uniform(seed, 0, 360);
            quad->scale = (sconce_vec2){2, 2};
        }
    }
}

typedef struct lone_composite {
    prepared_frame prepared;
    raw_light light;
    const cpu_job *diffuse;
    sconce_image final;
} lone_composite;

static void run_composite(const void *context) {
    const lone_composite *job = context;
    sconce_error error;
    require(sconce_raw_light_multiply(&job->prepared, &job->light, &job->diffuse->image,
                                      &job->diffuse->options, &job->final, &error),
            &error);
}

/* The composite reads 8 bytes a pixel and writes 4. Copying 6 touches as many. */
enum { COPIED_BYTES = 6 * WIDTH * HEIGHT };

static void run_memcpy(const void *context) {
    uint8_t *const *bytes = context;
    memcpy(*bytes + COPIED_BYTES, *bytes, COPIED_BYTES);
}

void bench_passes(int32_t threads) {
    uint64_t seed = 1;
    sconce_frame frame;
    void *memory = required(make_workload(&WORKLOADS[WORKLOAD_HD], &frame));
    sconce_image atlas = make_atlas(&seed);
    sconce_quad *quads = required(calloc(QUADS, sizeof *quads));
    fill_quads(&atlas, &seed, quads);
    cpu_job diffuse = start_cpu_job(&frame, SCONCE_STAGE_DIFFUSE, SCONCE_ISA_AUTO, threads);
    lone_composite composite = {.diffuse = &diffuse};
    sconce_error error;
    require(sconce_prepare(&frame, NULL, &composite.prepared, &error) &&
                sconce_raw_light_render(&composite.prepared, NULL, &composite.light, &error) &&
                sconce_image_create(WIDTH, HEIGHT, &composite.final, &error),
            &error);
    frame.light_count = 0;
    frame.quads = quads;
    frame.quad_count = QUADS;
    gl_job gl = start_gl_job(&frame);
    uint8_t *copied =
        memset(required(malloc((size_t)2 * COPIED_BYTES)), 1, (size_t)2 * COPIED_BYTES);

    runner all[] = {{run_cpu_job, &diffuse, 0},
                    {run_gl_diffuse, &gl, 0},
                    {run_composite, &composite, 0},
                    {run_memcpy, &copied, 0}};
    race(all, 4, 15);
    printf("\n| 1080p | Sconce | Against | Result |\n| --- | --- | --- | --- |\n");
    printf("| diffuse: two tile layers, 2,000 sprites | %.2f ms | llvmpipe, %.1f ms | %.1fx as "
           "fast |\n",
           all[0].best_ms, all[1].best_ms, all[1].best_ms / all[0].best_ms);
    printf(
        "| composite | %.2f ms | a memcpy that touches as many bytes, %.2f ms | %.2fx the time |\n",
        all[2].best_ms, all[3].best_ms, all[2].best_ms / all[3].best_ms);

    end_gl_job(&gl);
    sconce_prepared_free(&composite.prepared);
    sconce_raw_light_free(&composite.light);
    sconce_image_free(&composite.final);
    sconce_image_free(&diffuse.image);
    sconce_image_free(&atlas);
    free(copied);
    free(quads);
    free(memory);
}
