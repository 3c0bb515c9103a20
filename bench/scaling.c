/* How the cost grows with threads, lights, pixels and the size of a map. */
#include "race.h"
#include "sections.h"

#include <sconce/file.h>
#include <sconce/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct setting {
    workload recipe;
    int32_t threads;
} setting;

static void print_row(const char *change, const runner pair[2]) {
    const double ratio = pair[1].best_ms / pair[0].best_ms;
    printf("| %s | %.3g ms | %.3g ms | %.2fx %s |\n", change, pair[0].best_ms, pair[1].best_ms,
           ratio < 0.8 ? 1 / ratio : ratio, ratio < 0.8 ? "as fast" : "the time");
}

static void compare_frames(const char *change, sconce_stage stage, const setting settings[2]) {
    sconce_frame frames[2];
    void *memory[2];
    cpu_job jobs[2];
    runner pair[2];
    for (int32_t i = 0; i < 2; i++) {
        memory[i] = required(make_workload(&settings[i].recipe, &frames[i]));
        jobs[i] = start_cpu_job(&frames[i], stage, SCONCE_ISA_AUTO, settings[i].threads);
        pair[i] = (runner){run_cpu_job, &jobs[i], 0};
    }
    race(pair, 2, 5);
    print_row(change, pair);
    for (int32_t i = 0; i < 2; i++) {
        sconce_image_free(&jobs[i].image);
        free(memory[i]);
    }
}

workload with_pixels_times(workload recipe, float times) {
    const float factor = sqrtf(times);
    recipe.width = (int32_t)lroundf((float)recipe.width * factor);
    recipe.height = (int32_t)lroundf((float)recipe.height * factor);
    recipe.least_radius *= factor;
    recipe.most_radius *= factor;
    return recipe;
}

static workload crowded(workload recipe) {
    recipe.lights *= 10;
    return recipe;
}

static sconce_scene *load_map(int32_t side) {
    FILE *file = required(fopen("map.json", "w"));
    fprintf(file,
            "{\"size\": [480, 272], \"ambient\": [1, 1, 1], \"camera\": {\"position\": [%d, %d]},\n"
            "\"diffuse\": [{\"type\": \"tilemap\", \"image\": \"tile.png\", \"tile_size\": [16, "
            "16], \"rows\": [",
            (side - 30) * 8, (side - 30) * 8);
    for (int32_t row = 0; row < side; row++)
        for (int32_t column = 0; column < side; column++)
            fputs(column == 0         ? "[1,"
                  : column + 1 < side ? "1,"
                  : row + 1 < side    ? "1],\n"
                                      : "1]]}]}",
                  file);
    fclose(file);
    sconce_error error;
    sconce_scene *scene = sconce_scene_load("map.json", &error);
    require(scene, &error);
    return scene;
}

typedef struct map_job {
    sconce_scene *scene;
    cpu_job draw;
} map_job;

static void run_map_job(const void *context) {
    const map_job *job = context;
    sconce_error error;
    sconce_frame *frame = sconce_scene_sample(job->scene, 0, &error);
    require(frame &&
                sconce_render(frame, &job->draw.options, job->draw.stage, &job->draw.image, &error),
            &error);
    sconce_frame_free(frame);
}

static void compare_maps(int32_t threads) {
    const sconce_frame screen = sconce_frame_default(480, 272);
    cpu_job draw = start_cpu_job(&screen, SCONCE_STAGE_FINAL, SCONCE_ISA_AUTO, threads);
    sconce_error error;
    require(sconce_render(&screen, NULL, SCONCE_STAGE_FINAL, &draw.image, &error) &&
                sconce_image_save("tile.png", &draw.image, &error),
            &error);
    const map_job jobs[] = {{load_map(30), draw}, {load_map(2000), draw}};
    runner pair[] = {{run_map_job, &jobs[0], 0}, {run_map_job, &jobs[1], 0}};
    race(pair, 2, 5);
    print_row("a 480x272 view of a map: 30x30 tiles, then 2000x2000", pair);
    sconce_scene_free(jobs[0].scene);
    sconce_scene_free(jobs[1].scene);
    sconce_image_free(&draw.image);
}

void bench_scaling(int32_t threads) {
    const workload hd = WORKLOADS[WORKLOAD_HD], sparks = WORKLOADS[WORKLOAD_SPARKS];
    const sconce_stage whole = SCONCE_STAGE_FINAL;
    printf("\n| Change | Before | After | Result |\n| --- | --- | --- | --- |\n");
    compare_frames("hd's light pass: one thread, then two", SCONCE_STAGE_LIGHT,
                   (setting[]){{hd, 1}, {hd, 2}});
    compare_frames("hd: ten times the lights", whole,
                   (setting[]){{hd, threads}, {crowded(hd), threads}});
    compare_frames("sparks: ten times the lights", whole,
                   (setting[]){{sparks, threads}, {crowded(sparks), threads}});
    compare_frames("hd: ten times the pixels", whole,
                   (setting[]){{hd, threads}, {with_pixels_times(hd, 10), threads}});
    const workload open = WORKLOADS[WORKLOAD_SHADOWS];
    workload walled = open;
    walled.solid_cells = 10 * open.solid_cells;
    compare_frames("shadows: ten times the solid cells", whole,
                   (setting[]){{open, threads}, {walled, threads}});
    compare_maps(threads);
}
