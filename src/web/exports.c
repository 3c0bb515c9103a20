/* What JavaScript calls beside main, so that pixels need not pass through a PNG. */
#include "cli/layer_flag.h"
#include "cli/scene_input.h"
#include "cli/stage_image.h"
#include "report/json.h"

#include <sconce/file.h>

SCONCE_API int sconce_web_draw(int argc, char **argv);
SCONCE_API bool sconce_web_save(const char *file, void *pixels, int32_t width, int32_t height);

static const command_help HELP = {
    .name = "render",
    .usage = "SCENE FOLDER",
    .about = "Leaves the stages in FOLDER as STAGE.rgba, and prints JSON about them.\n",
    .examples = "",
    .least_operands = 2,
    .most_operands = 2};

typedef struct request {
    scene_flags scene;
    bool describe;
    const char *flatten; /* starts the names of the images that are saved; may be NULL */
    const char *folder;
    const char *layer_name; /* may be NULL */
    size_t layer;
} request;

enum { STAGE_COUNT = SCONCE_STAGE_FINAL + 1 };

static bool leave_pixels(const request *job, sconce_stage stage, const sconce_image *image,
                         sconce_error *error) {
    path file;
    snprintf(file.text, sizeof file.text, "%s/%s.rgba", job->folder, sconce_stage_name(stage));
    return sconce_file_replace(file.text, image->pixels, image->stride * (size_t)image->height,
                               error);
}

static bool draw_stages(const request *job, const sconce_frame *frame) {
    sconce_image images[STAGE_COUNT] = {0};
    const sconce_targets targets = {.diffuse = &images[SCONCE_STAGE_DIFFUSE],
                                    .light = &images[SCONCE_STAGE_LIGHT],
                                    .final = &images[SCONCE_STAGE_FINAL]};
    sconce_error error;
    bool drawn = true;
    for (sconce_stage stage = 0; drawn && stage <= SCONCE_STAGE_FINAL; stage++) {
        const sconce_size size = sconce_stage_size(frame, stage);
        drawn = sconce_image_create(size.width, size.height, &images[stage], &error);
    }
    drawn = drawn && sconce_render_layer(frame, &job->scene.options, job->layer, &targets, &error);
    for (sconce_stage stage = 0; stage <= SCONCE_STAGE_FINAL; stage++) {
        drawn = drawn && leave_pixels(job, stage, &images[stage], &error);
        sconce_image_free(&images[stage]);
    }
    return succeeded(drawn, &error);
}

/* The images of a scene that is being written. */
typedef struct image_names {
    const request *job;
    const sconce_frame *frame;
    path last; /* the name that was given last */
} image_names;

/* An image is named for the first light or layer that has it, or else for the buffer that it is. */
static bool choose_name(image_names *names, const sconce_image *image) {
    const sconce_frame *frame = names->frame;
    const char *start = names->job->flatten;
    for (size_t i = 0; i < frame->light_count; i++)
        if (frame->lights[i].image == image)
            return make_path(&names->last, "%slight-%zu.png", start, i);
    for (size_t i = 0; i < frame->layer_count; i++) {
        if (frame->layers[i].diffuse == image)
            return make_path(&names->last, "%slayer-%zu.png", start, i + 1);
        if (frame->layers[i].shininess_map == image)
            return make_path(&names->last, "%sshininess-%zu.png", start, i + 1);
    }
    return make_path(&names->last, "%s%s.png", start,
                     image == frame->diffuse    ? "diffuse"
                     : image == frame->emissive ? "emissive"
                                                : "normals");
}

static const char *name_image(void *context, const sconce_image *image) {
    image_names *names = context;
    if (!names->job->flatten)
        return "unsaved.png";
    path file;
    sconce_error error;
    const bool saved = choose_name(names, image) &&
                       make_path(&file, "%s/%s", names->job->folder, names->last.text) &&
                       (sconce_file_kind(file.text) != FILE_MISSING ||
                        succeeded(sconce_image_save(file.text, image, &error), &error));
    return saved ? names->last.text : NULL;
}

/* Gives the frame these buffers in place of its quads. */
static bool draw_buffers(const request *job, sconce_frame *frame, sconce_image *diffuse,
                         sconce_image *normals) {
    const bool has_normals = sconce_frame_has_normals(frame);
    sconce_error error;
    const bool drawn =
        render_stage(frame, &job->scene.options, SCONCE_STAGE_DIFFUSE, diffuse) &&
        (!has_normals ||
         succeeded(sconce_image_create(frame->width, frame->height, normals, &error) &&
                       sconce_render_normals(frame, &job->scene.options, normals, &error),
                   &error));
    frame->diffuse = diffuse;
    frame->normals = has_normals ? normals : NULL;
    return drawn;
}

/* The frame as a scene with no tracks, sprites or maps. Only if it is to be flattened does that
 * have the picture under the lights. */
static bool write_frame(const request *job, sconce_frame frame, json_t **scene) {
    sconce_image diffuse = {0}, normals = {0};
    bool written = !job->flatten || draw_buffers(job, &frame, &diffuse, &normals);
    frame.quad_count = 0;
    frame.draws_normals = false;
    if (written) {
        size_t size = 0;
        sconce_error error;
        uint8_t *text = sconce_scene_encode(
            &frame, name_image, &(image_names){.job = job, .frame = &frame}, &size, &error);
        written = succeeded(text != NULL, &error);
        *scene = text ? json_loadb((const char *)text, size, 0, NULL) : NULL;
        sconce_encoded_free(text);
    }
    sconce_image_free(&diffuse);
    sconce_image_free(&normals);
    return written;
}

/* Takes `scene`. */
static json_t *describe(const scene_input *input, json_t *scene) {
    json_t *files = json_array();
    for (size_t i = 0; sconce_scene_file(input->scene, i); i++)
        files = report_append(files, report_text(sconce_scene_file(input->scene, i)));
    const sconce_frame *frame = input->frame;
    const sconce_size light = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    return json_pack("{s[ii] s[ii] so so}", "size", frame->width, frame->height, "light_size",
                     light.width, light.height, "files", files, "frame", scene);
}

/* A command like the others, with the flags that go with any scene. */
int sconce_web_draw(int argc, char **argv) {
    begin_output();
    request job = {.scene = no_scene_flags()};
    const flag flags[] = {
        {"describe", NULL, &AS_SWITCH, &job.describe, "print the frame as a flat scene"},
        {"flatten", "START", &AS_DESTINATION, &job.flatten,
         "save its images, with names that start so"},
        LAYER_FLAG(&job.layer_name, "whose diffuse and light stages to draw"),
        SCENE_FLAGS(&job.scene),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    job.folder = operands[1];
    scene_input input;
    json_t *scene = json_null();
    const bool drawn = open_scene(&input, operands[0], &job.scene) &&
                       find_layer(job.layer_name, input.path, input.frame, &job.layer) &&
                       draw_stages(&job, input.frame) &&
                       (!job.describe || write_frame(&job, *input.frame, &scene));
    const exit_status status =
        drawn ? say_json(describe(&input, scene), STATUS_PASSED) : STATUS_TROUBLE;
    close_scene(&input);
    return end_output(status);
}

bool sconce_web_save(const char *file, void *pixels, int32_t width, int32_t height) {
    const sconce_image image = {pixels, width, height, 4 * (size_t)width};
    sconce_error error;
    return succeeded(sconce_image_save(file, &image, &error), &error);
}
