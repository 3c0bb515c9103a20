#include "gpu/broken_port.h"

#include "gles/context.h"
#include "gles/draw.h"

#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "the broken port failed: %s\n", what);
    abort();
}

void open_driver(const char *name) {
    setenv("GALLIUM_DRIVER", name, 1);
    sconce_error error;
    require(gles_open_context(&error), error.message);
    require(strstr(gles_renderer(), name), "that driver is not installed");
}

typedef struct edited_source {
    struct edited_source *earlier;
    char text[];
} edited_source;

static bool edit_source(const char **source, const shader_edit *edit, edited_source **owned) {
    const char *at = edit->before ? strstr(*source, edit->before) : strrchr(*source, '}');
    if (!at)
        return false;
    const size_t size = strlen(*source) + strlen(edit->after) + 1;
    edited_source *added = malloc(sizeof *added + size);
    require(added, "out of memory");
    snprintf(added->text, size, "%.*s%s%s", (int)(at - *source), *source, edit->after,
             at + (edit->before ? strlen(edit->before) : 0));
    added->earlier = *owned;
    *owned = added;
    *source = added->text;
    return true;
}

static void edit_shaders(const sconce_passes *passes, const shader_edit *edit,
                         edited_source **owned) {
    static const char *const PROGRAMS[] = {"sprite", "light", "composite", "penumbra", "normals"};
    const char *name = PROGRAMS[edit->shader / 2];
    bool edited = false;
    for (sconce_gpu_program *program = passes->programs;
         program < passes->programs + passes->program_count; program++)
        if (strncmp(program->name, name, strlen(name)) == 0)
            edited |=
                edit_source(edit->shader % 2 ? &program->fragment : &program->vertex, edit, owned);
    require(edited, edit->before ? edit->before : name);
}

static void edit_blends(const sconce_passes *passes, const sconce_gpu_pass *pass,
                        const port_edits *edits) {
    const sconce_gpu_blend blend =
        pass->job == SCONCE_JOB_DIFFUSE ? edits->sprite_blend : edits->light_blend;
    for (size_t i = 0; blend.equation && i < pass->draw_count; i++)
        if (pass->job == SCONCE_JOB_DIFFUSE ||
            strncmp(passes->programs[pass->draws[i].program].name, "light", strlen("light")) == 0)
            pass->draws[i].blend = blend;
}

void draw_on_gpu(const sconce_frame *frame, const port_edits *edits, sconce_stage stage,
                 const sconce_image *capture) {
    sconce_error error;
    sconce_passes *passes = sconce_passes_create(frame, &error);
    require(passes, error.message);
    edited_source *owned = NULL;
    for (size_t i = 0; i < MOST_SHADER_EDITS && *edits->shaders[i].after; i++)
        edit_shaders(passes, &edits->shaders[i], &owned);
    for (size_t i = 0; i < passes->pass_count; i++)
        edit_blends(passes, &passes->passes[i], edits);
    require(gles_capture(passes, stage, capture, &error), error.message);
    sconce_passes_free(passes);
    for (edited_source *next; owned; owned = next) {
        next = owned->earlier;
        free(owned);
    }
}
