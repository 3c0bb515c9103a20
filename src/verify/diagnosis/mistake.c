#include "verify/diagnosis/mistake.h"

#include "core/memory.h"
#include "platform/text.h"

#include <string.h>

bool sconce_draft_create(draft *wrong, const pipeline *correct, sconce_error *error) {
    const sconce_frame *frame = correct->lights->prepared->frame;
    *wrong = (draft){
        .lights = sconce_allocate_raw(frame->light_count + MOST_ADDED_LIGHTS, sizeof *wrong->lights,
                                      error),
        .occluders = sconce_allocate_raw(frame->occluder_count, sizeof *wrong->occluders, error)};
    return wrong->lights && wrong->occluders;
}

void sconce_draft_free(draft *wrong) {
    free(wrong->lights);
    free(wrong->occluders);
}

bool sconce_redraft(draft *wrong, const pipeline *correct, const hypothesis *supposed) {
    const sconce_frame *frame = correct->lights->prepared->frame;
    *wrong = (draft){.frame = *frame,
                     .quads = correct->quads,
                     .lights = wrong->lights,
                     .light_room = frame->light_count + MOST_ADDED_LIGHTS,
                     .occluders = wrong->occluders,
                     .colors = supposed->colors,
                     .quirks = correct->quirks,
                     .stage = correct->stage};
    wrong->frame.lights = wrong->lights;
    wrong->frame.quad_count = 0;
    wrong->frame.layers = wrong->layers;
    for (size_t i = 0; i < frame->layer_count; i++)
        wrong->layers[i] = frame->layers[i];
    if (frame->light_count)
        memcpy(wrong->lights, frame->lights, frame->light_count * sizeof *frame->lights);
    for (const mistake *made = supposed->parts; made < supposed->parts + supposed->count; made++)
        made->edit(wrong, made);
    return !wrong->impossible;
}

sconce_occluder *sconce_edit_occluders(draft *wrong) {
    sconce_frame *frame = &wrong->frame;
    if (frame->occluder_count && frame->occluders != wrong->occluders)
        frame->occluders = memcpy(wrong->occluders, frame->occluders,
                                  frame->occluder_count * sizeof *frame->occluders);
    return wrong->occluders;
}

void sconce_move_occluders(draft *wrong) {
    sconce_occluder *shapes = sconce_edit_occluders(wrong);
    for (size_t i = 0; i < wrong->frame.occluder_count; i++)
        shapes[i].position = moved_by(shapes[i].position, wrong->occluder_shift);
    wrong->occluder_shift = (point){0, 0};
}

void sconce_finish_preparing(const draft *wrong, prepared_frame *prepared) {
    if (wrong->largest[0])
        memcpy(prepared->coding.largest, wrong->largest, sizeof wrong->largest);
    if (wrong->colors != COLOR_FLOAT)
        sconce_send_colors(prepared, wrong->colors);
    for (size_t i = 0; i < prepared->shapes.shape_count; i++) {
        light_shape *shape = &prepared->shapes.shapes[i];
        point *source = &shape->source.position;
        if (wrong->mirrors_pictures)
            shape->y_axis = (point){-shape->y_axis.x, -shape->y_axis.y};
        *source = (point){source->x + wrong->source_shift.x, source->y + wrong->source_shift.y};
        if (wrong->doubt.depth + wrong->doubt.slant + wrong->doubt.widening > 0)
            shape->source.doubt = &wrong->doubt;
    }
}

void sconce_describe_mistake(const mistake *made, sconce_finding *finding) {
    *finding = (sconce_finding){.cause = made->cause->name};
    const char *words = made->words;
    size_t length = 0;
    for (int32_t i = 0; i < MOST_VALUES; i++) {
        const char *gap = made->kinds[i] == FIXED ? NULL : strstr(words, "{}");
        if (!gap)
            continue;
        sconce_print_line(finding->detail + length, WORDS_SIZE - length, "%.*s%.*g",
                          (int)(gap - words), words, made->kinds[i] == PIXELS ? 5 : 4,
                          made->values[i] + 0.0);
        length = strlen(finding->detail);
        words = gap + 2;
    }
    sconce_print_line(finding->detail + length, WORDS_SIZE - length, "%s", words);
}
