/* Whole commands, from start to exit, beside the released ones. bench/run sets SCONCE_RELEASED. */
#include "cli/output.h"
#include "race.h"
#include "sections.h"

#include <sconce/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

typedef struct command {
    const char *arguments;
    int32_t threads, status;
    bool released;
} command;

static void run_command(const void *context) {
    const command *job = context;
    char line[256];
    snprintf(line, sizeof line,
             "exec env time -f %%M -o memory.txt \"$%s\" %s --threads %d >output.txt",
             job->released ? "SCONCE_RELEASED" : "SCONCE", job->arguments, job->threads);
    const int status = system(line);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != job->status)
        exit(TROUBLE("'sconce %s' did not exit with %d; see output.txt", job->arguments,
                     job->status));
}

static double peak_bytes(const command *job) {
    run_command(job);
    char line[32] = "";
    FILE *file = required(fopen("memory.txt", "r"));
    const double kibibytes = fgets(line, sizeof line, file) ? strtod(line, NULL) : 0;
    fclose(file);
    return 1024 * kibibytes;
}

static void write_scene(const char *path, const sconce_frame *frame) {
    FILE *file = required(fopen(path, "w"));
    fprintf(file, "{\"size\": [%d, %d], \"background\": [0.5, 0.5, 0.5], \"lights\": [",
            frame->width, frame->height);
    for (size_t i = 0; i < frame->light_count; i++) {
        const sconce_light *light = &frame->lights[i];
        fprintf(file,
                "%s\n{\"position\": [%.9g, %.9g], \"radius\": %.9g, \"color\": [%.9g, %.9g, %.9g], "
                "\"attenuation\": %.9g%s}",
                i ? "," : "", light->position.x, light->position.y, light->radius, light->color.r,
                light->color.g, light->color.b, light->attenuation,
                light->shadow > 0 ? ", \"shadow\": 1" : "");
    }
    for (size_t i = 0; i < frame->occluder_count; i++) {
        const sconce_area cell = frame->occluders[i].rect;
        fprintf(file, "%s\n{\"rect\": [%g, %g, %g, %g]}", i ? "," : "], \"occluders\": [", cell.x,
                cell.y, cell.width, cell.height);
    }
    fputs("]}\n", file);
    fclose(file);
}

static void save_capture(const char *path, const sconce_frame *frame, const sconce_image *image) {
    gl_job gl = start_gl_job(frame);
    sconce_error error;
    gles_draw(&gl.loaded);
    require(gles_read(&gl.loaded, "final", image, &error) && sconce_image_save(path, image, &error),
            &error);
    end_gl_job(&gl);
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

static void write_workload(const char *path, const workload *recipe) {
    sconce_frame frame;
    void *memory = required(make_workload(recipe, &frame));
    write_scene(path, &frame);
    free(memory);
}

/* Returns the light buffer, packed to three bytes a pixel. */
static sconce_image prepare_files(void) {
    sconce_frame frame;
    void *memory = required(make_workload(&WORKLOADS[WORKLOAD_HD], &frame));
    const cpu_job light = start_cpu_job(&frame, SCONCE_STAGE_LIGHT, SCONCE_ISA_AUTO, 0);
    write_scene("hd.json", &frame);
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

static void race_release(const char *name, const char *arguments, int32_t status, int32_t threads) {
    const command jobs[] = {{arguments, threads, status, false},
                            {arguments, threads, status, true}};
    runner pair[] = {{run_command, &jobs[0], 0}, {run_command, &jobs[1], 0}};
    race(pair, 2, 3);
    printf("| %s | %.0f ms | the release, %.0f ms | %.1fx as fast |\n", name, pair[0].best_ms,
           pair[1].best_ms, pair[1].best_ms / pair[0].best_ms);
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
    snprintf(path, sizeof path, "%s.json", name);
    write_scene(path, &frame);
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
    write_scene("speck.json", &speck);
    write_workload("sparks.json", &WORKLOADS[WORKLOAD_SPARKS]);
    printf("\n| Command, on hd | Time | Against | Result |\n| --- | --- | --- | --- |\n");
    race_release("`verify`, a pass", "verify hd.json right.png", 0, threads);
    race_release("`verify`, naming a half-pixel shift", "verify hd.json shifted.png", 1, threads);
    race_release("`verify`, naming a wrong gain", "verify hd.json dim.png", 1, threads);
    race_release("`banding`", "banding hd.json", 0, threads);
    race_release("`render` of sparks", "render sparks.json -o out.png", 0, threads);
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
