#include "verify/calibration.h"

#include "compose/pixel_range.h"
#include "core/bounds.h"
#include "core/error.h"
#include "core/frame_check.h"
#include "core/image.h"
#include "core/layers.h"
#include "core/memory.h"
#include "verify/ranges/reference.h"

/* How far a picture's byte may be from the value that the engine drew. With NEAREST it is rounded
 * once. ANY_STORE also holds a loose store, and one to 10 bits that is rounded again when read.
 * ANY_STACK also holds the roundings of the sprites under a translucent one. */
typedef enum byte_reach { NEAREST, ANY_STORE, ANY_STACK, BYTE_REACHES } byte_reach;
static const double CODES_OFF[BYTE_REACHES] = {
    [NEAREST] = 0.5, [ANY_STORE] = 0.7, [ANY_STACK] = 0.7 + 0.5 * EARLIER_DRAWS_IN_A_STACK};

typedef struct calibrating {
    const prepared_frame *prepared;
    const sconce_calibration *steps;
    int32_t step_count;
    const sconce_image *arts[SCONCE_MAX_LAYERS]; /* of the layers that an ambient shows */
    int32_t art_count;
    interval amounts[BYTE_REACHES][256]; /* that each byte stands for */
    interval lights[MOST_LEVELS];        /* what the light buffer makes of each level */
} calibrating;

/* One channel of one pixel. Under a light L it should show emitted + art * L. */
typedef struct channel_parts {
    interval emitted, art;
} channel_parts;

static bool check_steps(const sconce_frame *frame, const sconce_verify_options *wanted,
                        sconce_error *error) {
    static const bounds level = {FLT_TRUE_MIN, 4096, .expected = "a number above 0, up to 4096"};
    if (!wanted->calibration)
        return FAIL(error, SCONCE_ERROR_INPUT, "calibration: expected a pointer, got NULL");
    if (wanted->calibration_count > MOST_LEVELS)
        return FAIL(error, SCONCE_ERROR_LIMIT, "calibration: %zu levels are past the limit of %d",
                    wanted->calibration_count, MOST_LEVELS);
    for (size_t i = 0; i < wanted->calibration_count; i++) {
        const sconce_calibration *step = &wanted->calibration[i];
        if (!check_number(step->level, &level, "level", error) ||
            !sconce_image_check_size(step->picture, "picture", frame->width, frame->height, error))
            return FAIL_WITHIN(error, "calibration[%zu].", i);
        if (i > 0 && step->level <= step[-1].level)
            return FAIL(error, SCONCE_ERROR_INPUT,
                        "calibration[%zu].level: expected more than the one before, %g", i,
                        step[-1].level);
    }
    return true;
}

static interval stored_ambient(const light_coding *coding, double level) {
    if (!has_codes(coding))
        return with_error(exactly(level), coding->format == SCONCE_FORMAT_RGB16F ? 0x1p-10 : 0, 0);
    const double most = coding->largest[0];
    return interval_clamped(around(level, coding->scale / most), 0, coding->scale);
}

static void set_up(calibrating *job, const sconce_image *main_art, ceiling_map *ceilings) {
    const sconce_frame *frame = job->prepared->frame;
    job->arts[job->art_count++] = main_art;
    for (size_t i = 0; i < frame->layer_count; i++)
        if (!frame->layers[i].light_only && !frame->layers[i].specular)
            job->arts[job->art_count++] = frame->layers[i].diffuse;
    for (byte_reach reach = NEAREST; reach < BYTE_REACHES; reach++)
        for (int32_t code = 0; code < 256; code++)
            job->amounts[reach][code] =
                amounts_of_codes(curve_of(frame), around(code, CODES_OFF[reach]));
    ceilings->width = frame->width;
    ceilings->levels[LEVEL_ONE] = 1;
    ceilings->levels[LEVEL_ZERO] = 0;
    for (int32_t i = 0; i < job->step_count; i++) {
        job->lights[i] = stored_ambient(&job->prepared->coding, job->steps[i].level);
        ceilings->levels[FIRST_STEP + i] = job->steps[i].level;
    }
}

static channel_parts parts_at(const calibrating *job, byte_reach reach, int32_t x, int32_t y,
                              int32_t c) {
    const sconce_image *emissive = job->prepared->frame->emissive;
    const interval *amounts = job->amounts[reach];
    channel_parts parts = {emissive ? amounts[sconce_image_at(emissive, x, y)[c]] : exactly(0),
                           exactly(0)};
    for (int32_t i = 0; i < job->art_count; i++)
        parts.art = interval_plus(parts.art, amounts[sconce_image_at(job->arts[i], x, y)[c]]);
    return parts;
}

static interval expected_of(channel_parts parts, interval light) {
    return interval_clamped(interval_plus(parts.emitted, interval_times(parts.art, light)), 0, 255);
}

/* One opaque sprite has one colour, of which each picture is a single rounding. So the colours that
 * the pictures allow must have one in common. */
static bool may_be_one_draw(const calibrating *job, channel_parts parts, int32_t x, int32_t y,
                            int32_t c) {
    interval art = parts.art;
    for (int32_t i = 0; i < job->step_count; i++) {
        const uint8_t code = sconce_image_at(job->steps[i].picture, x, y)[c];
        if (code == 255)
            break;
        const interval seen = job->amounts[ANY_STORE][code], light = job->lights[i];
        art.low = greater(art.low, (seen.low - parts.emitted.high) / light.high);
        if (light.low > 0)
            art.high = lesser(art.high, (seen.high - parts.emitted.low) / light.low);
    }
    return art.low <= art.high;
}

static bool has_several_layers(const calibrating *job, int32_t x, int32_t y, int32_t c) {
    int32_t count = 0;
    for (int32_t i = 0; i < job->art_count; i++)
        count += sconce_image_at(job->arts[i], x, y)[c] > 0;
    return count > 1;
}

/* Returns whether the channel follows the sum at every level up to 1. */
static bool calibrate_channel(const calibrating *job, int32_t x, int32_t y, int32_t c,
                              pixel_ceiling *ceiling) {
    const channel_parts strict = parts_at(job, NEAREST, x, y, c),
                        lenient = parts_at(job, ANY_STORE, x, y, c);
    bool falls_behind = false;
    for (int32_t i = 0; i < job->step_count; i++) {
        const uint8_t code = sconce_image_at(job->steps[i].picture, x, y)[c];
        const interval seen = job->amounts[ANY_STORE][code],
                       expected = expected_of(lenient, job->lights[i]);
        if (job->steps[i].level <= 1) {
            const interval stacked = job->amounts[ANY_STACK][code];
            if (stacked.high < expected.low || stacked.low > expected.high)
                return false;
            /* Added sprites can fill the pixel sooner than any one sprite is white. What is laid
             * over them then starts from white, and not from their sum. */
            if (code == 255 && lenient.emitted.low + lenient.art.low * job->lights[i].low > 255) {
                ceiling->levels[c] = (uint8_t)(i ? FIRST_STEP + i - 1 : LEVEL_ZERO);
                falls_behind = true;
                break;
            }
        } else if (code == 255) {
            /* White hides a sprite that is limited. With one layer the frame is white in such light
             * too, but of several, one may be dark enough to let it show. */
            falls_behind |= has_several_layers(job, x, y, c);
            break;
        } else if (job->amounts[NEAREST][code].high >= expected_of(strict, job->lights[i]).low) {
            /* A sprite that is limited stays so in more light. So none was at a lower level, and a
             * miss there was only rounding. */
            ceiling->levels[c] = (uint8_t)(FIRST_STEP + i);
            falls_behind = false;
        } else if (seen.high < expected.low) {
            falls_behind = true;
        }
    }
    ceiling->falls_behind |= (uint8_t)(falls_behind << c);
    ceiling->is_stacked |= !may_be_one_draw(job, lenient, x, y, c);
    return true;
}

bool sconce_calibrate(const prepared_frame *prepared, const sconce_options *options,
                      const sconce_verify_options *wanted, ceiling_map *ceilings, uint8_t **ignored,
                      sconce_error *error) {
    const sconce_frame *frame = prepared->frame;
    if (!wanted->calibration_count)
        return true;
    if (!check_steps(frame, wanted, error))
        return false;
    if (wanted->stage != SCONCE_STAGE_FINAL)
        return true;
    const size_t pixels = (size_t)box_area(frame_box(frame));
    if (!*ignored)
        *ignored = sconce_allocate(pixels, sizeof **ignored, error);
    ceilings->pixels = *ignored ? sconce_allocate(pixels, sizeof *ceilings->pixels, error) : NULL;
    sconce_image main_art = {0};
    const bool drawn = ceilings->pixels && sconce_draw_stage(prepared, SCONCE_STAGE_DIFFUSE, 0,
                                                             options, &main_art, error);
    calibrating job = {prepared, wanted->calibration,
                       .step_count = (int32_t)wanted->calibration_count};
    set_up(&job, &main_art, ceilings);
    for (int32_t y = 0, i = 0; drawn && y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++, i++)
            for (int32_t c = 0; c < 3; c++)
                (*ignored)[i] |= !calibrate_channel(&job, x, y, c, &ceilings->pixels[i]);
    sconce_image_free(&main_art);
    return drawn;
}
