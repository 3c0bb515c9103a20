/* Whole commands on the hd workload, from start to exit. */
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
} command;

static void run_command(const void *context) {
    const command *job = context;
    char line[256];
    snprintf(line, sizeof line,
             "exec env time -f %%M -o memory.txt \"$SCONCE\" %s --threads %d >output.txt",
             job->arguments, job->threads);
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
                "\"attenuation\": %.9g}",
                i ? "," : "", light->position.x, light->position.y, light->radius, light->color.r,
                light->color.g, light->color.b, light->attenuation);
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

static void run_shipped_encoder(const void *context) {
    const sconce_image *rgb = context;
    if (!encode_as_shipped(rgb->pixels, rgb->width, rgb->height))
        exit(TROUBLE("stb_image_write failed"));
}

/* Returns the light buffer, packed to three bytes a pixel. */
static sconce_image prepare_files(void) {
    sconce_frame frame;
    void *memory = required(make_workload(&WORKLOADS[WORKLOAD_HD], &frame));
    const cpu_job light = start_cpu_job(&frame, SCONCE_STAGE_LIGHT, SCONCE_ISA_AUTO, 0);
    write_scene("hd.json", &frame);
    save_capture("right.png", &frame, &light.image);
    frame.camera.offset.x = 0.5F;
    save_capture("wrong.png", &frame, &light.image);
    frame.camera.offset.x = 0;
    run_cpu_job(&light);
    for (int32_t i = 0; i < frame.width * frame.height; i++)
        memmove(light.image.pixels + 3 * i, light.image.pixels + 4 * i, 3);
    free(memory);
    return light.image;
}

void bench_commands(int32_t threads) {
    setenv("SCONCE", SCONCE_COMMAND, 1);
    sconce_image rgb = prepare_files();
    const command light = {"render hd.json --stage light -o out.png", threads, 0};
    const command scalar = {"render hd.json --isa scalar -o out.png", threads, 0};
    const command passing = {"verify hd.json right.png", threads, 0};
    const command failing = {"verify hd.json wrong.png", threads, 1};
    runner all[] = {{run_command, &light, 0},
                    {run_shipped_encoder, &rgb, 0},
                    {run_command, &scalar, 0},
                    {run_command, &passing, 0},
                    {run_command, &failing, 0}};
    race(all, 5, 3);
    printf("\n| Command, on hd | Time | Against | Result |\n| --- | --- | --- | --- |\n");
    printf("| `render --stage light` | %.0f ms | stb_image_write's encoding alone, %.0f ms | %.2fx "
           "the time |\n",
           all[0].best_ms, all[1].best_ms, all[0].best_ms / all[1].best_ms);
    for (int32_t i = 3; i < 5; i++)
        printf("| `verify`, %s | %.0f ms | `render --isa scalar`, %.0f ms | %.2fx the time |\n",
               i == 3 ? "a pass" : "a diagnosis", all[i].best_ms, all[2].best_ms,
               all[i].best_ms / all[2].best_ms);

    const sconce_frame speck = sconce_frame_default(1, 1);
    write_scene("speck.json", &speck);
    const double idle = peak_bytes(&(command){"render speck.json -o out.png", threads, 0});
    const double busy = peak_bytes(&(command){"render hd.json --stage all -o out.png", threads, 0});
    printf("| `render --stage all`, peak memory | %.1f MB | a 1x1 scene, %.1f MB | %.1f bytes a "
           "pixel |\n",
           busy / 1e6, idle / 1e6, (busy - idle) / rgb.width / rgb.height);
    sconce_image_free(&rgb);
}
