#include "verify/diagnosis/blank.h"

#include "core/memory.h"
#include "platform/text.h"
#include "verify/diagnosis/difference.h"
#include "verify/diagnosis/proof.h"

#include <string.h>

/* One colour must have this share of the capture, which leaves room for a HUD. */
static const double NEARLY_ALL = 0.8;

/* The same colour must also cover this share of what stands out in the scene's own picture. */
static const double MOST_FEATURES = 0.7;

/* A pixel stands out if it is more than so many codes from the picture's usual colour. */
enum { FAINTEST_FEATURE = 2 };

/* After Boyer and Moore: if one colour has most of the votes, it leads at the end. */
typedef struct vote {
    uint8_t leader[3];
    int32_t lead;
} vote;

static void vote_for(vote *poll, const uint8_t color[3]) {
    if (!poll->lead)
        memcpy(poll->leader, color, sizeof poll->leader);
    poll->lead += memcmp(poll->leader, color, sizeof poll->leader) == 0 ? 1 : -1;
}

static bool has_color(const search *state, pixel_place at, const uint8_t color[3]) {
    return memcmp(sconce_image_at(state->capture, at.x, at.y), color, 3) == 0;
}

/* The pool's pixels outside are no fair sample, so they play no part. */
static bool has_one_color(const search *state, blankness *found) {
    const pixel_place *const end = state->pool + state->pool_count;
    vote poll = {0};
    for (const pixel_place *at = state->pool; at < end; at++)
        if (!at->outside)
            vote_for(&poll, sconce_image_at(state->capture, at->x, at->y));
    memcpy(found->color, poll.leader, sizeof found->color);
    int32_t counted = 0, alike = 0;
    for (const pixel_place *at = state->pool; at < end; at++) {
        counted += !at->outside;
        alike += !at->outside && has_color(state, *at, found->color);
    }
    return alike > NEARLY_ALL * counted;
}

static void estimate_color(const search *state, pixel_place place, uint8_t color[3]) {
    const sampled_pixel at =
        sconce_sample_at(state->request.correct, state->capture, place.x, place.y);
    float errors[3];
    sconce_sketch_errors(&state->quick, &at, errors);
    for (int32_t c = 0; c < 3; c++)
        color[c] = (uint8_t)clamp((double)at.seen[c] - errors[c] + 0.5, 0, 255);
}

/* A scene may be flat nearly all over too, as a dark one with a few small lights is. If it is
 * wholly flat, only black and white tell nothing of what was drawn. */
static bool hides_features(const search *state, const uint8_t color[3]) {
    uint8_t right[POOL_SIZE][3] = {{0}};
    vote usual = {0};
    for (size_t i = 0; i < state->pool_count; i++) {
        estimate_color(state, state->pool[i], right[i]);
        vote_for(&usual, right[i]);
    }
    int32_t features = 0, hidden = 0;
    for (size_t i = 0; i < state->pool_count; i++) {
        bool stands_out = false;
        for (int32_t c = 0; c < 3; c++)
            stands_out |= abs(right[i][c] - usual.leader[c]) > FAINTEST_FEATURE;
        features += stands_out;
        hidden += stands_out && has_color(state, state->pool[i], color);
    }
    const int32_t sum = color[0] + color[1] + color[2];
    return features ? hidden > MOST_FEATURES * features : sum == 0 || sum == 3 * 255;
}

/* Each pixel of another colour has the same chance to be kept. */
static void find_marks(search *state, blankness *found) {
    int64_t counted = 0, others = 0;
    for (int32_t y = 0; y < state->capture->height; y++)
        for (int32_t x = 0; x < state->capture->width; x++) {
            const pixel_place at = {.x = x, .y = y};
            if (sconce_is_ignored(state->request.correct, x, y))
                continue;
            counted++;
            if (has_color(state, at, found->color))
                continue;
            const size_t slot =
                ++others <= MOST_MARKS ? found->mark_count++ : (size_t)next_random(state, others);
            if (slot < MOST_MARKS)
                found->marks[slot] = at;
        }
    found->share = 1 - (double)others / greater((double)counted, 1);
}

blankness sconce_find_blankness(search *state) {
    blankness found = {0};
    found.is_blank = !state->request.fitted && has_one_color(state, &found) &&
                     sconce_suppose(state, &state->base) && hides_features(state, found.color);
    if (found.is_blank)
        find_marks(state, &found);
    return found;
}

bool sconce_is_omission(const char *cause_name) {
    static const char *const OMISSIONS[] = {"missing-light", "missing-shadows", "missing-occluder",
                                            "missing-normals", "missing-ambient"};
    for (size_t i = 0; i < COUNT_OF(OMISSIONS); i++)
        if (strcmp(cause_name, OMISSIONS[i]) == 0)
            return true;
    return false;
}

/* A shifted pass may show anything along its border, so to fit the marks is not enough. */
bool sconce_foretells_marks(search *state, const blankness *blank, const hypothesis *supposed) {
    size_t foretold = 0;
    wrong_pipeline built;
    if (sconce_build_pipeline(state, supposed, blank->mark_count, &built))
        for (const pixel_place *at = blank->marks; at < blank->marks + blank->mark_count; at++) {
            plain_interval range[3];
            sconce_pixel_range_at(&built.gpu, at->x, at->y, range);
            bool holds_blank = true;
            for (int32_t c = 0; c < 3; c++)
                holds_blank &= range[c].low <= blank->color[c] && blank->color[c] <= range[c].high;
            foretold += !holds_blank;
        }
    sconce_wrong_pipeline_free(&built);
    return 4 * foretold > blank->mark_count;
}

void sconce_describe_blankness(const blankness *blank, sconce_verdict *verdict) {
    verdict->difference = (sconce_difference){.tone = BLANK_TONE, .place = ANY_PLACE};
    sconce_print_line(verdict->detail, sizeof verdict->detail,
                      "the capture is blank: %.0f%% of it is the one colour #%02x%02x%02x, so it "
                      "shows no lighting to judge",
                      floor(100 * blank->share), blank->color[0], blank->color[1], blank->color[2]);
}
