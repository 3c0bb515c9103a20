#include "verify/calibration.h"

#include "compose/pixel_range.h"
#include "core/bounds.h"
#include "core/error.h"
#include "core/frame_check.h"
#include "core/image.h"
#include "core/layers.h"
#include "core/memory.h"
#include "core/progress.h"
#include "raster/canvas.h"
#include "verify/ranges/reference.h"

/* How far a picture's byte may be from the value that the engine drew. With NEAREST it is rounded
 * once. ANY_STORE also holds a loose store, and one to 10 bits that is rounded again when read.
 * ANY_STACK also holds the roundings of the sprites under a translucent one. */
typedef enum byte_reach { NEAREST, ANY_STORE, ANY_STACK, BYTE_REACHES } byte_reach;
static const double CODES_OFF[BYTE_REACHES] = {
    [NEAREST] = 0.5, [ANY_STORE] = 0.7, [ANY_STACK] = 0.7 + 0.5 * EARLIER_DRAWS_IN_A_STACK};

enum { MOST_PICTURES = 1 + SCONCE_MAX_LAYERS + MOST_LEVELS };

typedef struct calibrating {
    const prepared_frame *prepared;
    const sconce_calibration *steps;
    int32_t step_count, art_count;
    /* The steps' pictures, the art of the layers that an ambient shows, and the emissive picture if
     * there is one. */
    const sconce_image *pictures[MOST_PICTURES];
    int32_t picture_count;
    interval amounts[BYTE_REACHES][256]; /* that each byte stands for */
    interval lights[MOST_LEVELS];        /* what the light buffer makes of each level */
    pixel_ceiling *ceilings;
    uint8_t *ignored;
} calibrating;

/* What the calibration finds of one channel of one pixel. */
typedef struct channel_ceiling {
    uint8_t level;
    bool falls_behind, is_stacked;
    bool is_unmodelled; /* it does not follow the sum at some level up to 1 */
} channel_ceiling;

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
    for (int32_t i = 0; i < job->step_count; i++)
        job->pictures[job->picture_count++] = job->steps[i].picture;
    job->pictures[job->picture_count++] = main_art;
    for (size_t i = 0; i < frame->layer_count; i++)
        if (!frame->layers[i].light_only && !frame->layers[i].specular)
            job->pictures[job->picture_count++] = frame->layers[i].diffuse;
    job->art_count = job->picture_count - job->step_count;
    if (frame->emissive)
        job->pictures[job->picture_count++] = frame->emissive;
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

/* From here on, `codes` has one channel of one pixel from each of the job's pictures. */

static channel_parts parts_of(const calibrating *job, byte_reach reach, const uint8_t *codes) {
    const interval *amounts = job->amounts[reach];
    const uint8_t *arts = codes + job->step_count;
    channel_parts parts = {
        job->prepared->frame->emissive ? amounts[arts[job->art_count]] : exactly(0), exactly(0)};
    for (int32_t i = 0; i < job->art_count; i++)
        parts.art = interval_plus(parts.art, amounts[arts[i]]);
    return parts;
}

static interval expected_of(channel_parts parts, interval light) {
    return interval_clamped(interval_plus(parts.emitted, interval_times(parts.art, light)), 0, 255);
}

/* One opaque sprite has one colour, of which each picture is a single rounding. So the colours that
 * the pictures allow must have one in common. */
static bool may_be_one_draw(const calibrating *job, channel_parts parts, const uint8_t *codes) {
    interval art = parts.art;
    for (int32_t i = 0; i < job->step_count; i++) {
        const uint8_t code = codes[i];
        if (code == 255)
            break;
        const interval seen = job->amounts[ANY_STORE][code], light = job->lights[i];
        art.low = greater(art.low, (seen.low - parts.emitted.high) / light.high);
        if (light.low > 0)
            art.high = lesser(art.high, (seen.high - parts.emitted.low) / light.low);
    }
    return art.low <= art.high;
}

static bool has_several_layers(const calibrating *job, const uint8_t *codes) {
    int32_t count = 0;
    for (int32_t i = 0; i < job->art_count; i++)
        count += codes[job->step_count + i] > 0;
    return count > 1;
}

static channel_ceiling calibrate_channel(const calibrating *job, const uint8_t *codes) {
    const channel_parts strict = parts_of(job, NEAREST, codes),
                        lenient = parts_of(job, ANY_STORE, codes);
    channel_ceiling found = {.level = LEVEL_ONE};
    for (int32_t i = 0; i < job->step_count; i++) {
        const uint8_t code = codes[i];
        const interval seen = job->amounts[ANY_STORE][code],
                       expected = expected_of(lenient, job->lights[i]);
        if (job->steps[i].level <= 1) {
            const interval stacked = job->amounts[ANY_STACK][code];
            if (stacked.high < expected.low || stacked.low > expected.high)
                return (channel_ceiling){.is_unmodelled = true};
            /* Added sprites can fill the pixel sooner than any one sprite is white. What is laid
             * over them then starts from white, and not from their sum. */
            if (code == 255 && lenient.emitted.low + lenient.art.low * job->lights[i].low > 255) {
                found.level = (uint8_t)(i ? FIRST_STEP + i - 1 : LEVEL_ZERO);
                found.falls_behind = true;
                break;
            }
        } else if (code == 255) {
            /* White hides a sprite that is limited. With one layer the frame is white in such light
             * too, but of several, one may be dark enough to let it show. */
            found.falls_behind |= has_several_layers(job, codes);
            break;
        } else if (job->amounts[NEAREST][code].high >= expected_of(strict, job->lights[i]).low) {
            /* A sprite that is limited stays so in more light. So none was at a lower level, and a
             * miss there was only rounding. */
            found.level = (uint8_t)(FIRST_STEP + i);
            found.falls_behind = false;
        } else if (seen.high < expected.low) {
            found.falls_behind = true;
        }
    }
    found.is_stacked = !may_be_one_draw(job, lenient, codes);
    return found;
}

/* Art has few colours, so the same codes come up again and again. Each has one place here. */
enum { PLACE_BITS = 12, CODE_WORDS = (MOST_PICTURES + 7) / 8 };

typedef union channel_codes {
    uint8_t bytes[8 * CODE_WORDS];
    uint64_t words[CODE_WORDS]; /* those past the last picture are 0 */
} channel_codes;

typedef struct known_channel {
    bool is_known;
    channel_ceiling ceiling;
    channel_codes codes;
} known_channel;

typedef known_channel known_channels[1 << PLACE_BITS];

static channel_ceiling recall_channel(const calibrating *job, const channel_codes *codes,
                                      known_channel *known) {
    const int32_t words = (job->picture_count + 7) / 8;
    uint64_t hash = 0;
    for (int32_t i = 0; i < words; i++)
        hash = (hash ^ hash >> 29 ^ codes->words[i]) * 0x9e3779b97f4a7c15;
    known += hash >> (64 - PLACE_BITS);
    bool is_same = known->is_known;
    for (int32_t i = 0; i < words; i++)
        is_same &= known->codes.words[i] == codes->words[i];
    if (!is_same)
        *known = (known_channel){true, calibrate_channel(job, codes->bytes), *codes};
    return known->ceiling;
}

/* Flags the pixels of a row at which some picture differs from the pixel before. */
static void find_changes(const calibrating *job, const uint8_t *const *rows, int32_t width,
                         uint32_t *restrict changes) {
    memset(changes, 0, (size_t)width * sizeof *changes);
    changes[0] = 1;
    for (int32_t i = 0; i < job->picture_count; i++) {
        const uint8_t *const row = rows[i];
        for (int32_t x = 1; x < width; x++)
            changes[x] |= load_word(row, x) ^ load_word(row, x - 1);
    }
}

static void calibrate_row(const calibrating *job, int32_t y, known_channel *known) {
    const int32_t width = job->prepared->frame->width, count = job->picture_count;
    const uint8_t *rows[MOST_PICTURES];
    for (int32_t i = 0; i < count; i++)
        rows[i] = sconce_image_at(job->pictures[i], 0, y);
    uint32_t changes[SCONCE_MAX_SIDE];
    find_changes(job, rows, width, changes);
    channel_codes codes[3] = {{{0}}};
    pixel_ceiling ceiling = {0};
    bool is_unmodelled = false;
    for (int32_t x = 0; x < width; x++) {
        if (changes[x]) {
            for (int32_t i = 0; i < count; i++)
                for (int32_t c = 0; c < 3; c++)
                    codes[c].bytes[i] = rows[i][4 * x + c];
            ceiling = (pixel_ceiling){0};
            is_unmodelled = false;
            for (int32_t c = 0; c < 3; c++) {
                const channel_ceiling found = recall_channel(job, &codes[c], known);
                ceiling.levels[c] = found.level;
                ceiling.falls_behind |= (uint8_t)(found.falls_behind << c);
                ceiling.is_stacked |= found.is_stacked;
                is_unmodelled |= found.is_unmodelled;
            }
        }
        job->ceilings[y * width + x] = ceiling;
        job->ignored[y * width + x] |= is_unmodelled;
    }
}

typedef struct calibrating_threads {
    const calibrating *job;
    known_channels *known; /* for each */
} calibrating_threads;

static void calibrate_row_on_thread(void *context, size_t row, int32_t worker) {
    const calibrating_threads *threads = context;
    calibrate_row(threads->job, (int32_t)row, threads->known[worker]);
}

static bool calibrate_rows(const calibrating *job, const sconce_options *options,
                           sconce_error *error) {
    const size_t rows = (size_t)job->prepared->frame->height;
    const int32_t workers = sconce_thread_count(options ? options->threads : 0, rows);
    calibrating_threads threads = {job,
                                   sconce_allocate((size_t)workers, sizeof(known_channels), error)};
    const bool done =
        threads.known &&
        sconce_run_watched((watched_loop){"calibrating", rows, calibrate_row_on_thread, &threads},
                           options, error);
    free(threads.known);
    return done;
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
    sconce_image drawn_art = {0};
    const bool has_art =
        ceilings->pixels && (frame->diffuse || sconce_draw_stage(prepared, SCONCE_STAGE_DIFFUSE, 0,
                                                                 options, &drawn_art, error));
    calibrating job = {prepared, wanted->calibration,
                       .step_count = (int32_t)wanted->calibration_count,
                       .ceilings = ceilings->pixels, .ignored = *ignored};
    set_up(&job, frame->diffuse ? frame->diffuse : &drawn_art, ceilings);
    const bool done = has_art && calibrate_rows(&job, options, error);
    sconce_image_free(&drawn_art);
    return done;
}
