/* Whole commands on a frame such as games export, beside the released ones. */
#include "command.h"
#include "race.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERIFY(capture) "verify level.json " capture " --profile forward --shadow-margin 2"

enum { MISSING_LIGHT = 7 };

/* The corners lose half of their light. */
static void add_vignette(const sconce_image *image) {
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++) {
            const double u = (2.0 * x + 1) / image->width - 1;
            const double v = (2.0 * y + 1) / image->height - 1;
            uint8_t *pixel = sconce_image_at(image, x, y);
            for (int32_t c = 0; c < 3; c++)
                pixel[c] = (uint8_t)(pixel[c] * (1 - (u * u + v * v) / 4) + 0.5);
        }
}

/* llvmpipe sums the lights in binary16, so its captures are a code off here and there. */
static void write_captures(sconce_frame frame) {
    sconce_image image;
    sconce_error error;
    require(sconce_image_create(frame.width, frame.height, &image, &error), &error);
    frame = frame_for_gpu(frame);
    draw_capture(&frame, &image);
    save_image("level-right.png", &image);
    add_vignette(&image);
    save_image("level-vignette.png", &image);

    sconce_light *lights = required(calloc(frame.light_count, sizeof *lights));
    memcpy(lights, frame.lights, frame.light_count * sizeof *lights);
    lights[MISSING_LIGHT].intensity = 0;
    frame.lights = lights;
    draw_capture(&frame, &image);
    save_image("level-missing.png", &image);
    free(lights);
    sconce_image_free(&image);
}

void bench_level(int32_t threads) {
    static const struct {
        const char *name, *arguments, *expected;
        int32_t status;
    } rows[] = {{"`verify`, a pass", VERIFY("level-right.png"), "forward", 0},
                {"the same with `--report`", VERIFY("level-right.png") " --report level.html",
                 "forward", 0},
                {"naming a missing light", VERIFY("level-missing.png"), "missing-light", 1},
                {"`unknown`, for a vignette", VERIFY("level-vignette.png"), "unknown", 1},
                {"`banding`", "banding level.json", "ideal", 0}};
    sconce_frame frame;
    void *memory = required(make_workload(&WORKLOADS[WORKLOAD_LEVEL], &frame));
    write_scene("level", &frame);
    write_captures(frame);
    free(memory);
    printf("\n| Command, on level | Time | Against | Result |\n| --- | --- | --- | --- |\n");
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        race_release(rows[i].name, (command){rows[i].arguments, threads, rows[i].status, false},
                     rows[i].expected);
}
