#include "compose/trace.h"

#include "compose/layers.h"
#include "compose/pixel.h"
#include "core/memory.h"
#include "raster/model.h"
#include "raster/trace.h"

static sconce_trace *trace_of_layer(sconce_trace *trace, size_t layer) {
    return layer == 0 ? trace : &trace->layers[layer - 1];
}

static void note_what_it_gives(const frame_layer *layer, int32_t x, int32_t y, sconce_trace *own) {
    const light_coding *coding = &layer->prepared.coding;
    for (int32_t c = 0; c < 3; c++)
        own->lit[c] = lit_amount(
            amount_of_code(curve_of(&layer->frame), own->result[SCONCE_STAGE_DIFFUSE][c]),
            own->filtered[c] / unit_of(coding, c), coding->scale);
    own->alpha = layer->light_only ? sconce_image_at(layer->frame.diffuse, x, y)[3] / 255.0 : 1;
    own->cover = layer->light_only ? sconce_filtered_cover(&layer->prepared, x, y) : 1;
}

static bool trace_layer(const prepared_frame *whole, size_t number, int32_t x, int32_t y,
                        sconce_trace *own, sconce_error *error) {
    frame_layer layer;
    const bool traced = sconce_take_layer(whole, number, &layer, error) &&
                        sconce_trace_layer(&layer.prepared, x, y, own, error);
    if (traced)
        note_what_it_gives(&layer, x, y, own);
    sconce_layer_free(&layer);
    return traced;
}

static double summed_layers(const sconce_frame *frame, const sconce_trace *trace, int32_t channel) {
    const color_curve curve = curve_of(frame);
    double sum = amount_of_code(curve, trace->emissive[channel]) + trace->lit[channel];
    for (size_t i = 0; i < frame->layer_count; i++)
        if (!frame->layers[i].light_only)
            sum += trace->layers[i].lit[channel];
    for (size_t i = 0; i < frame->layer_count; i++) {
        const sconce_trace *over = &trace->layers[i];
        if (frame->layers[i].light_only && over->alpha > 0)
            sum = laid_over(curve, sum, over->lit[channel], over->alpha * over->cover);
    }
    return sum;
}

static void trace_final(const sconce_frame *frame, int32_t x, int32_t y, sconce_trace *trace) {
    if (frame->emissive)
        memcpy(trace->emissive, sconce_image_at(frame->emissive, x, y), sizeof trace->emissive);
    for (int32_t c = 0; c < 3; c++) {
        const double output = code_of_amount(curve_of(frame), summed_layers(frame, trace, c));
        for (size_t layer = 0; layer <= frame->layer_count; layer++) {
            sconce_trace *own = trace_of_layer(trace, layer);
            own->result[SCONCE_STAGE_FINAL][c] = (uint8_t)rounded_up_to(output, 255);
            own->output_saturated[c] = round_up_ties(output) > 255;
        }
    }
}

bool sconce_trace_pixel(const prepared_frame *prepared, int32_t x, int32_t y, sconce_trace *trace,
                        sconce_error *error) {
    const size_t count = prepared->frame->layer_count;
    trace->layers = sconce_allocate(count, sizeof *trace->layers, error);
    if (!trace->layers)
        return false;
    trace->layer_count = count;
    for (size_t layer = 0; layer <= count; layer++)
        if (!trace_layer(prepared, layer, x, y, trace_of_layer(trace, layer), error))
            return false;
    trace_final(prepared->frame, x, y, trace);
    return true;
}

static void free_lists(sconce_trace *trace) {
    free(trace->quads);
    free(trace->lights);
    free(trace->ranges);
}

void sconce_trace_free(sconce_trace *trace) {
    if (!trace)
        return;
    for (size_t i = 0; i < trace->layer_count; i++)
        free_lists(&trace->layers[i]);
    free_lists(trace);
    free(trace->layers);
    *trace = (sconce_trace){0};
}
