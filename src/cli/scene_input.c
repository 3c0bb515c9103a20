#include "cli/scene_input.h"

#include "cli/guard.h"

bool declare_scene(const scene_input *input) {
    for (size_t i = 0; sconce_scene_file(input->scene, i); i++)
        if (!will_read(sconce_scene_file(input->scene, i)))
            return false;
    return true;
}

bool open_scene(scene_input *input, const char *file, const scene_flags *flags) {
    sconce_error error;
    *input = (scene_input){.path = file,
                           .flags = flags,
                           .scene = sconce_scene_load_with(file, &flags->options, &error)};
    if (!succeeded(input->scene, &error) || !load_given_diffuse(flags, &input->diffuse) ||
        !declare_scene(input))
        return false;
    for (size_t i = 0; sconce_scene_warning(input->scene, i); i++)
        warn("%s", sconce_scene_warning(input->scene, i));
    input->frame = sample_scene(input, time_of(flags));
    return input->frame != NULL;
}

void close_scene(scene_input *input) {
    sconce_frame_free(input->frame);
    sconce_scene_free(input->scene);
    sconce_image_free(&input->diffuse);
    *input = (scene_input){0};
}

sconce_frame *sample_scene(const scene_input *input, float time) {
    const scene_flags *flags = input->flags;
    sconce_error error;
    sconce_frame *frame = sconce_scene_sample(input->scene, time, &error);
    if (!succeeded(frame, &error))
        return NULL;
    override_light_buffer(flags, frame);
    if (flags->diffuse)
        frame->diffuse = &input->diffuse;
    if (sconce_frame_check(frame, &flags->options, &error))
        return frame;
    complain("%s%s%s: %s", input->path, flags->diffuse ? " with " : "",
             flags->diffuse ? flags->diffuse : "", error.message);
    sconce_frame_free(frame);
    return NULL;
}
