#include "advice/remedies.h"

#include "advice/light_picture.h"
#include "core/coding.h"
#include "core/memory.h"

#include <string.h>

static const sconce_band_cause REMEDIES[REMEDY_COUNT] = {
    SCONCE_BANDS_LIGHT_FILTER, SCONCE_BANDS_BUFFER_FILTER, SCONCE_BANDS_LIGHT_BUFFER};

/* At a pixel a texel, or less, the nearest filter makes no blocks. */
static bool filter_pictures(const sconce_frame *frame, sconce_light *lights) {
    bool changed = false;
    for (size_t i = 0; i < frame->light_count; i++) {
        changed |=
            lights[i].filter != SCONCE_FILTER_LINEAR && sconce_texel_size(frame, &lights[i]) > 1.01;
        lights[i].filter = SCONCE_FILTER_LINEAR;
    }
    return changed;
}

bool sconce_apply_remedy(sconce_band_cause cause, sconce_frame *frame, sconce_light *lights) {
    sconce_light_buffer *buffer = &frame->light_buffer;
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    const light_coding coding = sconce_light_coding(buffer);
    if (cause == SCONCE_BANDS_LIGHT_FILTER)
        return filter_pictures(frame, lights);
    if (cause == SCONCE_BANDS_BUFFER_FILTER && buffer->filter != SCONCE_FILTER_LINEAR &&
        (size.width < frame->width || size.height < frame->height)) {
        buffer->filter = SCONCE_FILTER_LINEAR;
        return true;
    }
    if (cause != SCONCE_BANDS_LIGHT_BUFFER || !has_codes(&coding))
        return false;
    buffer->format = buffer->format == SCONCE_FORMAT_RGB4 || buffer->format == SCONCE_FORMAT_RGB565
                         ? SCONCE_FORMAT_RGB8
                         : SCONCE_FORMAT_RGB16F;
    return true;
}

static bool is_better(band_measure a, band_measure b) {
    return a.step < b.step || (a.step == b.step && a.edges < b.edges);
}

/* A change is worth making if it lowers the step, or if it leaves a quarter of the edges. */
static bool helps(band_measure now, band_measure after) {
    return (after.step < now.step && after.edges < now.edges) ||
           (after.step <= now.step && 4 * after.edges <= now.edges);
}

/* The layer with the remedies so far and one more, or false if that one changes nothing. */
static bool with_remedy(const lit_layer *layer, const remedy_list *so_far, sconce_band_cause cause,
                        sconce_frame *frame, sconce_light *lights) {
    *frame = layer->frame;
    frame->lights = memcpy(lights, layer->lights, frame->light_count * sizeof *lights);
    for (size_t i = 0; i < so_far->count; i++) {
        if (so_far->causes[i] == cause)
            return false;
        sconce_apply_remedy(so_far->causes[i], frame, lights);
    }
    return sconce_apply_remedy(cause, frame, lights);
}

/* Adds the remedy that helps most, if any does. */
static bool add_best_remedy(const lit_layer *layer, band_measure now, sconce_light *lights,
                            remedy_list *found, sconce_error *error) {
    const size_t next = found->count;
    bool has_one = false;
    for (size_t i = 0; i < REMEDY_COUNT; i++) {
        sconce_frame changed;
        band_measure after;
        if (!with_remedy(layer, found, REMEDIES[i], &changed, lights))
            continue;
        if (!sconce_measure_open_light(layer, &changed, NULL, NULL, &after, error))
            return false;
        if (helps(now, after) && (!has_one || is_better(after, found->after[next]))) {
            found->causes[next] = REMEDIES[i];
            found->after[next] = after;
            has_one = true;
        }
    }
    found->count += has_one;
    return true;
}

bool sconce_try_remedies(const lit_layer *layer, remedy_list *found, sconce_error *error) {
    *found = (remedy_list){0};
    sconce_light *lights = sconce_allocate(layer->frame.light_count, sizeof *lights, error);
    /* The trials are held against the model, so that a driver's own steps earn them nothing. */
    bool tried = lights && sconce_measure_open_light(layer, &layer->frame, &layer->model, NULL,
                                                     &found->before, error);
    band_measure now = found->before;
    for (size_t i = 0; tried && i == found->count && i < REMEDY_COUNT && is_notable(layer, now);
         i++) {
        tried = add_best_remedy(layer, now, lights, found, error);
        now = found->after[i];
    }
    free(lights);
    return tried;
}
