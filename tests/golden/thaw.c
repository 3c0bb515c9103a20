/* Holds a frozen frame, from standard input, against its goldens on every kernel. */
#include "frozen.h"

#include <sconce/compare.h>
#include <sconce/render.h>

/* Memory that lasts until the program ends. */
static void *reserve(size_t size) {
    static _Alignas(16) uint8_t pool[1 << 26];
    static size_t used;
    require(size <= sizeof pool - used, "the frame is too large");
    void *start = pool + used;
    used += (size + 15) / 16 * 16;
    return start;
}

static void *take(size_t size, size_t count) {
    void *items = reserve(size * count);
    require(fread(items, size, count, stdin) == count, "the input is cut short");
    return items;
}

static sconce_image *take_image(void) {
    sconce_image *image = take(sizeof *image, 1);
    image->pixels = take(image->stride, (size_t)image->height);
    return image;
}

/* The frozen pointer only tells whether there is one. */
static void take_shared_image(const sconce_image **image, const sconce_image **last) {
    if (*image)
        *image = *last = *(bool *)take(sizeof(bool), 1) ? take_image() : *last;
}

static const sconce_frame *take_frame(void) {
    const sconce_image *image = NULL, *normals = NULL;
    sconce_frame *frame = take(sizeof *frame, 1);
    take_shared_image(&frame->diffuse, &image);
    take_shared_image(&frame->emissive, &image);
    take_shared_image(&frame->normals, &normals);
    sconce_light *lights = take(sizeof *lights, frame->light_count);
    for (size_t i = 0; i < frame->light_count; i++) {
        lights[i].name = NULL;
        if (lights[i].falloff)
            lights[i].falloff = take(1, *(size_t *)take(sizeof(size_t), 1));
        take_shared_image(&lights[i].image, &image);
    }
    sconce_quad *quads = take(sizeof *quads, frame->quad_count);
    for (size_t i = 0; i < frame->quad_count; i++) {
        take_shared_image(&quads[i].image, &image);
        take_shared_image(&quads[i].normals, &normals);
    }
    sconce_occluder *occluders = take(sizeof *occluders, frame->occluder_count);
    for (size_t i = 0; i < frame->occluder_count; i++) {
        occluders[i].name = NULL;
        occluders[i].points = take(sizeof(sconce_vec2), occluders[i].point_count);
    }
    frame->lights = lights;
    frame->quads = quads;
    frame->occluders = occluders;
    return frame;
}

int main(void) {
    const sconce_frame *frame = take_frame();
    for (sconce_stage stage = 0; sconce_stage_name(stage); stage++) {
        const sconce_image *golden = take_image();
        for (sconce_isa isa = SCONCE_ISA_SCALAR; sconce_isa_name(isa); isa++) {
            if (!sconce_isa_available(isa))
                continue;
            sconce_image actual = *golden;
            actual.pixels = reserve(golden->stride * (size_t)golden->height);
            sconce_comparison result;
            sconce_error error;
            require(sconce_render(frame, &(sconce_options){.isa = isa}, stage, &actual, &error) &&
                        sconce_compare(golden, &actual, NULL, &result, &error),
                    error.message);
            printf("%s %s: %s\n", sconce_stage_name(stage), sconce_isa_name(isa),
                   result.pass ? "holds" : "differs");
            require(result.pass, "a golden does not hold");
        }
    }
    return EXIT_SUCCESS;
}
