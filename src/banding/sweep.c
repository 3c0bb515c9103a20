/* Trying other scales and formats, and choosing among them. */
#include "banding/figures.h"
#include "core/memory.h"

static const float SCALES[] = {1, 2, 3, 4, 6, 8, 12, 16};

/* From coarse to fine. */
static const sconce_format FORMATS[] = {SCONCE_FORMAT_RGB4,   SCONCE_FORMAT_RGB565,
                                        SCONCE_FORMAT_RGB8,   SCONCE_FORMAT_RGB10,
                                        SCONCE_FORMAT_RGB16F, SCONCE_FORMAT_IDEAL};

static bool add_trial(const yardstick *ideal, sconce_format format, float scale,
                      const sconce_banding_limits *limits, findings *found, sconce_error *error) {
    sconce_banding_trial *score = &found->sweep[found->figures.sweep_count++];
    sconce_light_buffer buffer = found->figures.own.buffer;
    if (format == buffer.format && scale == buffer.scale) {
        *score = found->figures.own;
        return true;
    }
    buffer.format = format;
    buffer.scale = scale;
    trial tried;
    const bool ok = sconce_trial_create(ideal, buffer, &tried, error) &&
                    sconce_trial_score(&tried, limits, score, error);
    sconce_trial_free(&tried);
    return ok;
}

/* Floats are slow to render and as precise at one scale as at another, so only a frame that uses
 * them has them tried at every scale. */
static bool try_format(const yardstick *ideal, sconce_format format,
                       const sconce_banding_limits *limits, findings *found, sconce_error *error) {
    const sconce_light_buffer own = found->figures.own.buffer;
    if (format == SCONCE_FORMAT_IDEAL && format != own.format)
        return true;
    if (format == SCONCE_FORMAT_RGB16F && format != own.format)
        return add_trial(ideal, format, own.scale, limits, found, error);
    for (size_t i = 0; i < COUNT_OF(SCALES); i++)
        if (!add_trial(ideal, format, SCALES[i], limits, found, error))
            return false;
    return true;
}

static void find_scales(sconce_banding *figures) {
    for (size_t i = 0; i < figures->sweep_count; i++) {
        const sconce_banding_trial *tried = &figures->sweep[i];
        if (tried->buffer.format != figures->own.buffer.format)
            continue;
        if (tried->unclipped && figures->min_scale_unclipped == 0)
            figures->min_scale_unclipped = tried->buffer.scale;
        if (tried->unbanded)
            figures->max_scale_unbanded = tried->buffer.scale;
    }
}

/* If a smaller scale has high steps and this one has none, it has rounded the lights away. */
static bool is_too_coarse(const sconce_banding *figures, const sconce_banding_trial *tried) {
    for (size_t i = 0; tried->max_step == 0 && i < figures->sweep_count; i++) {
        const sconce_banding_trial *other = &figures->sweep[i];
        if (other->buffer.format == tried->buffer.format &&
            other->buffer.scale < tried->buffer.scale && !other->unbanded)
            return true;
    }
    return false;
}

static bool will_do(const sconce_banding *figures, const sconce_banding_trial *tried) {
    return tried->unbanded && tried->unclipped && !is_too_coarse(figures, tried);
}

/* The least change that will do: none, or a scale, or the next finer format that can. */
static sconce_banding_trial recommend(const sconce_banding *figures) {
    const sconce_banding_trial *own = &figures->own, *tried = figures->sweep;
    const sconce_format format = own->buffer.format;
    if (will_do(figures, own) || format == SCONCE_FORMAT_RGB16F || format == SCONCE_FORMAT_IDEAL)
        return *own;
    while (tried->buffer.format != format)
        tried++;
    while (tried->buffer.format != SCONCE_FORMAT_RGB16F && !will_do(figures, tried))
        tried++;
    return *tried;
}

/* A buffer that meets the limits may still be full of bands that another scale would not have. */
static const sconce_banding_trial *gentler_scale(const sconce_banding *figures) {
    const sconce_banding_trial *own = &figures->own, *best = own;
    if (!will_do(figures, own) || figures->banded_percent == 0)
        return NULL;
    for (size_t i = 0; i < figures->sweep_count; i++) {
        const sconce_banding_trial *tried = &figures->sweep[i];
        if (tried->buffer.format == own->buffer.format && tried->buffer.scale < own->buffer.scale &&
            tried->clipped_pixels <= own->clipped_pixels && tried->max_step < best->max_step)
            best = tried;
    }
    return best == own ? NULL : best;
}

static bool find_better(const yardstick *ideal, sconce_banding *figures, sconce_error *error) {
    const sconce_banding_trial *gentler = gentler_scale(figures);
    if (!gentler)
        return true;
    trial tried;
    findings other = {0};
    const bool ok = sconce_trial_create(ideal, gentler->buffer, &tried, error) &&
                    sconce_find_bands(&tried, &other, error);
    if (ok && other.figures.banded_percent < figures->banded_percent) {
        figures->better = gentler;
        figures->better_banded_percent = other.figures.banded_percent;
    }
    free(other.marks);
    sconce_trial_free(&tried);
    return ok;
}

bool sconce_sweep(const yardstick *ideal, const sconce_banding_limits *limits, findings *found,
                  sconce_error *error) {
    found->figures.sweep = found->sweep =
        sconce_allocate(COUNT_OF(FORMATS) * COUNT_OF(SCALES), sizeof *found->sweep, error);
    if (!found->sweep)
        return false;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (!try_format(ideal, FORMATS[i], limits, found, error))
            return false;
    find_scales(&found->figures);
    found->figures.recommended = recommend(&found->figures);
    return find_better(ideal, &found->figures, error);
}
