#include "compose/trace.h"
#include "core/error.h"
#include "core/memory.h"
#include "verify/ranges/pipeline.h"

#include <sconce/probe.h>

static sconce_pixel_range range_of(pipeline gpu, sconce_profile profile, int32_t x, int32_t y,
                                   const sconce_trace *trace) {
    sconce_pixel_range range = {.profile = profile};
    gpu.terms = *sconce_terms_of(profile);
    for (gpu.stage = 0; sconce_stage_name(gpu.stage); gpu.stage++) {
        const bool in_buffer = gpu.stage == SCONCE_STAGE_LIGHT;
        interval pixel[3];
        sconce_pixel_range_at(&gpu, in_buffer ? trace->light_x : x, in_buffer ? trace->light_y : y,
                              pixel);
        for (int32_t c = 0; c < 3; c++) {
            range.low[gpu.stage][c] = (uint8_t)pixel[c].low;
            range.high[gpu.stage][c] = (uint8_t)pixel[c].high;
        }
    }
    return range;
}

/* The profiles from TIGHT to SPEC are always traced, and the later ones if they can draw the frame.
 */
static void trace_ranges(pipeline gpu, int32_t x, int32_t y, sconce_trace *trace) {
    for (sconce_profile profile = SCONCE_PROFILE_TIGHT; sconce_profile_name(profile); profile++)
        trace->ranges[trace->range_count++] = range_of(gpu, profile, x, y, trace);
    const bool is_ideal = coding_of(&gpu)->format == SCONCE_FORMAT_IDEAL;
    FOR_PROFILES(row) {
        if (row->profile > SCONCE_PROFILE_FORWARD && (is_ideal || !row->terms.forward) &&
            sconce_is_accepted(row, row->family, gpu.lights->prepared, SCONCE_STAGE_FINAL))
            trace->ranges[trace->range_count++] = range_of(gpu, row->profile, x, y, trace);
    }
    if (is_ideal)
        trace->forward = range_of(gpu, SCONCE_PROFILE_FORWARD, x, y, trace);
}

static bool add_ranges(const prepared_frame *prepared, int32_t x, int32_t y, sconce_trace *trace,
                       sconce_error *error) {
    coverage quads = {0}, lights = {0};
    trace->ranges = sconce_allocate(PROFILE_COUNT, sizeof *trace->ranges, error);
    const bool covered = trace->ranges && sconce_cover_quads(&quads, prepared, 1, error) &&
                         sconce_cover_lights(&lights, prepared, 1, error);
    if (covered)
        trace_ranges((pipeline){.quads = &quads, .lights = &lights}, x, y, trace);
    sconce_coverage_free(&quads);
    sconce_coverage_free(&lights);
    return covered;
}

static bool check_pixel(const sconce_frame *frame, int32_t x, int32_t y, sconce_error *error) {
    return (x >= 0 && y >= 0 && x < frame->width && y < frame->height) ||
           FAIL(error, SCONCE_ERROR_INPUT, "expected a pixel from (0, 0) to (%d, %d), got (%d, %d)",
                frame->width - 1, frame->height - 1, x, y);
}

bool sconce_probe(const sconce_frame *frame, int32_t x, int32_t y, sconce_trace *trace,
                  sconce_error *error) {
    if (!REQUIRE(trace, error))
        return false;
    *trace = (sconce_trace){0};
    const sconce_options one_pixel_is_little = {.unlimited_work = true};
    prepared_frame prepared;
    const bool traced = sconce_prepare(frame, &one_pixel_is_little, &prepared, error) &&
                        check_pixel(frame, x, y, error) &&
                        sconce_trace_pixel(&prepared, x, y, trace, error) &&
                        add_ranges(&prepared, x, y, trace, error);
    sconce_prepared_free(&prepared);
    if (!traced)
        sconce_trace_free(trace);
    return traced;
}
