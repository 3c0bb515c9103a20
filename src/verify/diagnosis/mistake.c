#include "verify/diagnosis/mistake.h"

#include "core/memory.h"

#include <string.h>

static bool start_draft(draft *wrong, const pipeline *correct, sconce_error *error) {
    const sconce_frame *frame = correct->lights->prepared->frame;
    *wrong =
        (draft){.frame = *frame,
                .lights = sconce_allocate_raw(frame->light_count, sizeof *frame->lights, error),
                .quirks = correct->quirks,
                .stage = correct->stage};
    wrong->frame.lights = wrong->lights;
    wrong->frame.quad_count = 0;
    if (wrong->lights && frame->light_count)
        memcpy(wrong->lights, frame->lights, frame->light_count * sizeof *frame->lights);
    return wrong->lights != NULL;
}

bool sconce_make_mistakes(wrong_pipeline *made, const pipeline *correct, const mistake *mistakes,
                          size_t count, size_t pixels, sconce_error *error) {
    *made = (wrong_pipeline){.gpu = *correct};
    draft *wrong = &made->edited;
    if (!start_draft(wrong, correct, error))
        return false;
    for (size_t i = 0; i < count; i++)
        mistakes[i].edit(wrong, &mistakes[i]);
    if (!sconce_prepare(&wrong->frame, &(sconce_options){.unlimited_work = true}, &made->prepared,
                        error))
        return false;
    if (wrong->largest[0])
        memcpy(made->prepared.coding.largest, wrong->largest, sizeof wrong->largest);
    if (wrong->colors != COLOR_FLOAT)
        sconce_send_colors(&made->prepared, wrong->colors);
    made->gpu.lights = &made->lights;
    made->gpu.quirks = wrong->quirks;
    made->gpu.stage = wrong->stage;
    return sconce_cover_lights(&made->lights, &made->prepared, pixels, error);
}

void sconce_wrong_pipeline_free(wrong_pipeline *made) {
    sconce_coverage_free(&made->lights);
    sconce_prepared_free(&made->prepared);
    free(made->edited.lights);
}
