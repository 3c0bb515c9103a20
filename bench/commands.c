/* Whole commands on the article's lights: beside the released ones, and as their input grows. */
#include "cli/output.h"
#include "command.h"
#include "race.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void save_capture(const char *path, const sconce_frame *frame, const sconce_image *image) {
    draw_capture(frame, image);
    save_image(path, image);
}

/* A mistake that leaves nearly every pixel outside its range. */
static void save_dim_capture(const char *path, sconce_frame frame, const sconce_image *image) {
    sconce_light *lights = required(calloc(frame.light_count, sizeof *lights));
    for (size_t i = 0; i < frame.light_count; i++) {
        lights[i] = frame.lights[i];
        lights[i].intensity /= 2;
    }
    frame.lights = lights;
    save_capture(path, &frame, image);
    free(lights);
}

static void run_shipped_encoder(const void *context) {
    const sconce_image *rgb = context;
    if (!encode_as_shipped(rgb->pixels, rgb->width, rgb->height))
        exit(TROUBLE("stb_image_write failed"));
}

static void write_workload(const char *name, const workload *recipe) {
    sconce_frame frame;
    void *memory = required(make_workload(recipe, &frame));
    write_scene(name, &frame);
    free(memory);
}

/* Returns the light buffer, packed to three bytes a pixel. */
static sconce_image prepare_files(void) {
    sconce_frame frame;
    void *memory = required(make_workload(&WORKLOADS[WORKLOAD_HD], &frame));
    const cpu_job light = start_cpu_job(&frame, SCONCE_STAGE_LIGHT, SCONCE_ISA_AUTO, 0);
    write_scene("hd", &frame);
    save_capture("right.png", &frame, &light.image);
    save_dim_capture("dim.png", frame, &light.image);
    frame.camera.offset.x = 0.5F;
    save_capture("shifted.png", &frame, &light.image);
    frame.camera.offset.x = 0;
    run_cpu_job(&light);
    for (int32_t i = 0; i < frame.width * frame.height; i++)
        memmove(light.image.pixels + 3 * i, light.image.pixels + 4 * i, 3);
    free(memory);
    return light.image;
}

static void print_memory(const char *name, const char *arguments, int32_t threads) {
    const workload *hd = &WORKLOADS[WORKLOAD_HD];
    const double idle = peak_bytes(&(command){"render speck.json -o out.png", threads, 0, false});
    const double busy = peak_bytes(&(command){arguments, threads, 0, false});
    printf("| %s, peak memory | %.1f MB | a 1x1 scene, %.1f MB | %.1f bytes a pixel |\n", name,
           busy / 1e6, idle / 1e6, (busy - idle) / hd->width / hd->height);
}

/* As NAME.json and NAME.png. */
static void write_with_capture(const char *name, const workload *recipe) {
    sconce_frame frame;
    void *memory = required(make_workload(recipe, &frame));
    cpu_job picture = start_cpu_job(&frame, SCONCE_STAGE_FINAL, SCONCE_ISA_AUTO, 0);
    char path[32];
    write_scene(name, &frame);
    snprintf(path, sizeof path, "%s.png", name);
    save_capture(path, &frame, &picture.image);
    sconce_image_free(&picture.image);
    free(memory);
}

static void race_growth(const char *what, workload small, workload large, int32_t threads) {
    static const char *const commands[][3] = {
        {"verify", "verify small.json small.png", "verify large.json large.png"},
        {"banding", "banding small.json", "banding large.json"},
        {"render", "render small.json -o out.png", "render large.json -o out.png"}};
    write_with_capture("small", &small);
    write_with_capture("large", &large);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const command jobs[] = {{commands[i][1], threads, 0, false},
                                {commands[i][2], threads, 0, false}};
        runner pair[] = {{run_command, &jobs[0], 0}, {run_command, &jobs[1], 0}};
        race(pair, 2, 3);
        printf("| `%s` of %s | %.0f ms | a tenth of the %s, %.0f ms | %.1fx the time |\n",
               commands[i][0], large.name, pair[1].best_ms, what, pair[0].best_ms,
               pair[1].best_ms / pair[0].best_ms);
    }
}

static void race_growths(int32_t threads) {
    const workload hd = WORKLOADS[WORKLOAD_HD];
    workload few_lights = hd, open = WORKLOADS[WORKLOAD_SHADOWS], walled = open;
    few_lights.lights /= 10;
    open.solid_cells = 1;
    walled.solid_cells = 10;
    race_growth("lights", few_lights, hd, threads);
    race_growth("pixels", with_pixels_times(hd, 0.1F), hd, threads);
    race_growth("solid cells", open, walled, threads);
}

/* hd.json and its capture have been written. */
static void race_folder(void) {
    if (system("for n in 1 2 3 4 5 6 7 8; do mkdir -p frames/$n && cp hd.json frames/$n/scene.json "
               "&& cp right.png frames/$n/capture.png || exit; done") != 0)
        exit(TROUBLE("cannot fill the folder of frames"));
    const command jobs[] = {{"verify frames", 1, 0, false}, {"verify frames", 2, 0, false}};
    runner pair[] = {{run_command, &jobs[0], 0}, {run_command, &jobs[1], 0}};
    race(pair, 2, 3);
    printf("| `verify` of 8 frames, on two threads | %.0f ms | one, %.0f ms | %.2fx as fast |\n",
           pair[1].best_ms, pair[0].best_ms, pair[0].best_ms / pair[1].best_ms);
}

void bench_commands(int32_t threads) {
    sconce_image rgb = prepare_files();
    const sconce_frame speck = sconce_frame_default(1, 1);
    write_scene("speck", &speck);
    write_workload("sparks", &WORKLOADS[WORKLOAD_SPARKS]);
    printf("\n| Command, on hd | Time | Against | Result |\n| --- | --- | --- | --- |\n");
    race_release("`verify`, a pass", (command){"verify hd.json right.png", threads, 0, false},
                 "pass");
    race_release("`verify`, naming a half-pixel shift",
                 (command){"verify hd.json shifted.png", threads, 1, false}, "light-offset");
    race_release("`verify`, naming a wrong gain",
                 (command){"verify hd.json dim.png", threads, 1, false}, "wrong-gain");
    race_release("`banding`", (command){"banding hd.json", threads, 0, false}, "levels");
    race_release("`render` of sparks",
                 (command){"render sparks.json -o out.png", threads, 0, false}, "");
    race_growths(threads);
    race_folder();

    const command light = {"render hd.json --stage light -o out.png", threads, 0, false};
    runner pair[] = {{run_command, &light, 0}, {run_shipped_encoder, &rgb, 0}};
    race(pair, 2, 3);
    printf("| `render --stage light` | %.0f ms | stb_image_write's encoding alone, %.0f ms | %.2fx "
           "the time |\n",
           pair[0].best_ms, pair[1].best_ms, pair[0].best_ms / pair[1].best_ms);
    print_memory("`render --stage all`", "render hd.json --stage all -o out.png", threads);
    sconce_image_free(&rgb);
}
