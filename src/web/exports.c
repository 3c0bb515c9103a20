/* What JavaScript calls beside main, so that pixels need not pass through a PNG. */
#include "cli/scene_input.h"
#include "web/flat_scene.h"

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
    bool describe, flatten;
    const char *folder;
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
    drawn = drawn && sconce_render_stages(frame, &job->scene.options, &targets, &error);
    for (sconce_stage stage = 0; stage <= SCONCE_STAGE_FINAL; stage++) {
        drawn = drawn && leave_pixels(job, stage, &images[stage], &error);
        sconce_image_free(&images[stage]);
    }
    return succeeded(drawn, &error);
}

static bool save(const request *job, const char *name, const sconce_image *image) {
    path file;
    sconce_error error;
    return make_path(&file, "%s/%s.png", job->folder, name) &&
           succeeded(sconce_image_save(file.text, image, &error), &error);
}

static bool save_normals(const request *job, const sconce_frame *frame) {
    sconce_image normals;
    sconce_error error;
    const bool saved =
        succeeded(sconce_image_create(frame->width, frame->height, &normals, &error) &&
                      sconce_render_normals(frame, &job->scene.options, &normals, &error),
                  &error) &&
        save(job, "normals", &normals);
    sconce_image_free(&normals);
    return saved;
}

static bool save_flat_images(const request *job, const sconce_frame *frame) {
    sconce_image diffuse = {0};
    bool saved = render_stage(frame, &job->scene.options, SCONCE_STAGE_DIFFUSE, &diffuse) &&
                 save(job, "diffuse", &diffuse) &&
                 (!sconce_frame_has_normals(frame) || save_normals(job, frame));
    sconce_image_free(&diffuse);
    for (size_t i = 0; saved && i < frame->light_count; i++) {
        path name;
        if (frame->lights[i].image && first_light_with_image_of(frame, i) == i)
            saved =
                make_path(&name, "light-%zu", i) && save(job, name.text, frame->lights[i].image);
    }
    return saved;
}

static json_t *describe(const request *job, const scene_input *input) {
    json_t *files = json_array();
    for (size_t i = 0; sconce_scene_file(input->scene, i); i++)
        files = report_append(files, report_text(sconce_scene_file(input->scene, i)));
    const sconce_frame *frame = input->frame;
    const sconce_size light = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    return json_pack("{s[ii] s[ii] so so}", "size", frame->width, frame->height, "light_size",
                     light.width, light.height, "files", files, "frame",
                     job->describe ? flat_scene(frame) : json_null());
}

/* A command like the others, with the flags that go with any scene. */
int sconce_web_draw(int argc, char **argv) {
    begin_output();
    request job = {.scene = no_scene_flags()};
    const flag flags[] = {
        {"describe", NULL, &AS_SWITCH, &job.describe, "print the frame as a flat scene"},
        {"flatten", NULL, &AS_SWITCH, &job.flatten, "save the images that it would need"},
        SCENE_FLAGS(&job.scene),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    job.folder = operands[1];
    scene_input input;
    const bool drawn = open_scene(&input, operands[0], &job.scene) &&
                       draw_stages(&job, input.frame) &&
                       (!job.flatten || save_flat_images(&job, input.frame));
    const exit_status status =
        drawn ? say_json(describe(&job, &input), STATUS_PASSED) : STATUS_TROUBLE;
    close_scene(&input);
    return end_output(status);
}

bool sconce_web_save(const char *file, void *pixels, int32_t width, int32_t height) {
    const sconce_image image = {pixels, width, height, 4 * (size_t)width};
    sconce_error error;
    return succeeded(sconce_image_save(file, &image, &error), &error);
}
