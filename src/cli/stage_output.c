#include "cli/stage_output.h"

#include "cli/guard.h"
#include "cli/paths.h"
#include "cli/progress.h"
#include "report/checksum.h"

#include <string.h>

static bool parse_stages(const char *text, void *target) {
    stage_output *output = target;
    output->all = strcmp(text, "all") == 0;
    output->stage = SCONCE_STAGE_DIFFUSE; /* the first of all three */
    return output->all || AS_STAGE.parse(text, &output->stage);
}

const flag_type AS_STAGES = {parse_stages, "final, light, diffuse, all or normals"};

static bool names_folder(const char *name) {
    return name && (sconce_file_kind(name) == FILE_FOLDER || !name[folder_length(name)]);
}

static bool is_saved(const stage_output *output, sconce_stage stage) {
    return output->all ? stage <= SCONCE_STAGE_FINAL : stage == output->stage;
}

static bool name_stage(const stage_output *output, const char *scene_path, sconce_stage stage,
                       path *result) {
    const char *name = output->name;
    const char *stage_name = sconce_stage_name(stage);
    const path stem = stem_of(scene_path);
    if (!name)
        return make_path(result, "%s.%s.png", stem.text, stage_name);
    if (names_folder(name))
        return make_output_path(result, name, "%s.%s.png", stem.text, stage_name);
    if (!output->all || sconce_file_kind(name) == FILE_NULL || sconce_names_open_file(name))
        return make_path(result, "%s", name);
    const size_t length = strlen(name) - (has_suffix(name, ".png") ? strlen(".png") : 0);
    return make_path(result, "%.*s.%s.png", (int)length, name, stage_name);
}

bool declare_stages(const stage_output *output, const char *scene_path) {
    for (sconce_stage stage = 0; stage <= SCONCE_STAGE_NORMALS; stage++) {
        path name;
        if (!is_saved(output, stage))
            continue;
        if (!name_stage(output, scene_path, stage, &name))
            return false;
        const bool was_typed = output->name && strcmp(name.text, output->name) == 0;
        if (!(was_typed ? will_write(name.text) : will_write_chosen(name.text)))
            return false;
    }
    return true;
}

static bool save_picture(const char *file, const sconce_image *image, sconce_error *error) {
    enum { PIXELS_THAT_TAKE_LONG = 1 << 22 };
    if (image->width * image->height >= PIXELS_THAT_TAKE_LONG)
        show_wait("saving");
    return report_save_picture(file, image, error);
}

bool save_stages(const stage_output *output, const char *scene_path, const sconce_frame *frame,
                 stage_drawer *draw, const void *context) {
    if (names_folder(output->name) && !make_folder(output->name))
        return false;
    bool saved = true;
    for (sconce_stage stage = 0; saved && stage <= SCONCE_STAGE_NORMALS; stage++) {
        if (!is_saved(output, stage))
            continue;
        const sconce_size size = sconce_stage_size(frame, stage);
        sconce_image image = {0};
        sconce_error error;
        path name;
        saved = name_stage(output, scene_path, stage, &name) &&
                succeeded(sconce_image_create(size.width, size.height, &image, &error) &&
                              draw(context, stage, &image, &error) &&
                              save_picture(name.text, &image, &error),
                          &error);
        sconce_image_free(&image);
        if (saved && !output->name)
            say("wrote %s", name.text);
    }
    return saved;
}
