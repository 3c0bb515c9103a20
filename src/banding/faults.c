/* The faults of a light buffer that its steps do not show. A buffer that is coarse enough, or that
 * holds no light, or nothing but its ceiling, has no steps at all. */
#include "banding/figures.h"
#include "core/memory.h"
#include "raster/composite.h"

/* Fewer clipped pixels than this have no room to hide a band. */
enum { FEWEST_SATURATED_PIXELS = 16 };

/* Whether the buffer rounds this much light, added by itself, to nothing. */
static bool rounds_away(const sconce_light_buffer *buffer, light_peak peak) {
    const light_coding coding = sconce_light_coding(buffer);
    return peak.share < least_stored_share(&coding, peak.channel);
}

static bool loses_light(const light_extent *extent, const sconce_banding_trial *tried,
                        int32_t allowed_error) {
    return (tried->max_error >= VISIBLE_STEP && rounds_away(&tried->buffer, extent->brightest)) ||
           (tried->max_error > allowed_error &&
            rounds_away(&tried->buffer, extent->dimmest_needed));
}

static bool is_saturated(const light_extent *extent, const sconce_banding_trial *tried) {
    if (tried->buffer.format == SCONCE_FORMAT_IDEAL)
        return false;
    if (tried->buffer.format == SCONCE_FORMAT_RGB16F)
        return tried->clipped_pixels > 0 &&
               extent->most_light > LARGEST_HALF * (double)tried->buffer.scale;
    return tried->clipped_pixels >= FEWEST_SATURATED_PIXELS &&
           2 * tried->clipped_pixels > extent->reached_pixels;
}

/* Where one rounding stays within the allowed error, those of overlapping lights still add up to
 * more on a few pixels. That is a fault only if the error is large there, or is common too. */
static bool is_too_coarse(const light_extent *extent, const sconce_banding_trial *tried,
                          int32_t allowed_error) {
    const light_coding coding = sconce_light_coding(&tried->buffer);
    if (has_codes(&coding) && 0.5 * coding.scale / coding.largest[0] > extent->allowed_light)
        return tried->max_error > allowed_error;
    const double unclipped_pixels = (double)(extent->pixels - tried->clipped_pixels);
    const double lit_rms_error =
        tried->rms_error * sqrt(unclipped_pixels / greater((double)extent->reached_pixels, 1));
    return tried->max_error > (2 * lit_rms_error > allowed_error ? 2 : 4) * allowed_error;
}

sconce_buffer_fault sconce_find_fault(const light_extent *extent, const sconce_banding_trial *tried,
                                      const sconce_banding_limits *limits) {
    const int32_t allowed_error = error_allowed_by(limits->max_step);
    if (loses_light(extent, tried, allowed_error))
        return SCONCE_BUFFER_LOSES_LIGHT;
    if (is_saturated(extent, tried))
        return SCONCE_BUFFER_SATURATED;
    if (is_too_coarse(extent, tried, allowed_error))
        return SCONCE_BUFFER_TOO_COARSE;
    return extent->needs_larger_buffer ? SCONCE_BUFFER_TOO_SMALL : SCONCE_BUFFER_SOUND;
}

const char *sconce_buffer_fault_name(sconce_buffer_fault fault) {
    static const char *const names[] = {"none", "too-coarse", "loses-light", "saturated",
                                        "too-small"};
    return (size_t)fault < COUNT_OF(names) ? names[fault] : NULL;
}
