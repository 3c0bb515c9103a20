#include "cli/scene_flags.h"

void override_light_buffer(const scene_flags *flags, sconce_frame *frame) {
    if (flags->light_scale > 0)
        frame->light_buffer.scale = flags->light_scale;
    if (flags->light_format >= 0)
        frame->light_buffer.format = (sconce_format)flags->light_format;
}

bool load_given_diffuse(const scene_flags *flags, sconce_image *diffuse) {
    if (!flags->diffuse)
        return true;
    return flags->diffuse_adjustment
               ? load_capture(flags->diffuse, flags->diffuse_adjustment, diffuse)
               : load_picture(flags->diffuse, diffuse);
}
