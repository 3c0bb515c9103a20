#include "golden/layer_pairs.h"

#include <string.h>

/* Fewer pixels than this may look the same by chance. */
enum { LEAST_SAME_PIXELS = 16 };

typedef struct pairing {
    const snapshot *before, *after;
    /* By old owner and new owner: how many pixels they share, and at how many the art is the same.
     */
    int32_t shared[OWNER_COUNT][OWNER_COUNT], same[OWNER_COUNT][OWNER_COUNT];
    int32_t owned_before[OWNER_COUNT], owned_after[OWNER_COUNT];
    bool is_paired_before[OWNER_COUNT], is_paired_after[OWNER_COUNT];
    layer_pair *pairs;
    size_t count;
} pairing;

static void count_pixels(pairing *job) {
    for (int32_t y = 0; y < job->after->frame->height; y++)
        for (int32_t x = 0; x < job->after->frame->width; x++) {
            const size_t was = owner_at(job->before, x, y), is = owner_at(job->after, x, y);
            job->owned_before[was]++;
            job->owned_after[is]++;
            job->shared[was][is]++;
            job->same[was][is] += codes_apart(job->before->art, job->after->art, x, y) <= ART_CODES;
        }
}

/* In the game's terms, or NULL if it has none. */
static const char *name_of(const snapshot *of, size_t owner) {
    return owner == GLOW ? NULL : owner == 0 ? of->origin.main_layer : layer_of(of, owner)->name;
}

static bool has_same_name(const pairing *job, size_t was, size_t is) {
    const char *before = name_of(job->before, was), *after = name_of(job->after, is);
    if (was == 0 && is == 0 && !(before && after))
        return true;
    return before && after && strcmp(before, after) == 0;
}

static bool is_specular(const snapshot *of, size_t owner) {
    return layer_of(of, owner) && layer_of(of, owner)->specular;
}

static bool is_light_only(const snapshot *of, size_t owner) {
    return layer_of(of, owner) && layer_of(of, owner)->light_only;
}

/* A sprite that has moved leaves pixels that changed owner too, but their art has changed with it.
 */
static bool shares_art(const pairing *job, size_t was, size_t is) {
    return job->same[was][is] >= LEAST_SAME_PIXELS && 2 * job->same[was][is] > job->shared[was][is];
}

/* A layer is named after one of its items. That is surely in the pair only if the pair has nearly
 * all of the layer, so the smaller of the two layers gives the name. */
static const char *name_of_pair(const pairing *job, size_t was, size_t is) {
    const bool is_new_smaller = job->owned_after[is] <= job->owned_before[was];
    const char *before = name_of(job->before, was), *after = name_of(job->after, is);
    const char *name = is_new_smaller ? after : before;
    const int32_t owned = is_new_smaller ? job->owned_after[is] : job->owned_before[was];
    if (has_same_name(job, was, is) && (after || !job->after->frame->layer_count))
        return after;
    return name && 10 * (int64_t)job->shared[was][is] >= 9 * (int64_t)owned ? name
                                                                            : "some of the art";
}

static void add(pairing *job, size_t was, size_t is, bool is_whole) {
    job->pairs[job->count++] = (layer_pair){was, is, is_whole, name_of_pair(job, was, is)};
    job->is_paired_before[was] = job->is_paired_after[is] = true;
}

/* A layer that was both renamed and repainted is the one that nothing else accounts for, and that
 * lies in the same place. */
static void pair_leftover(pairing *job, size_t was) {
    for (size_t is = 0; !job->is_paired_before[was] && is <= job->after->frame->layer_count; is++)
        if (!job->is_paired_after[is] &&
            is_specular(job->before, was) == is_specular(job->after, is) &&
            is_light_only(job->before, was) == is_light_only(job->after, is) &&
            (2 * job->shared[was][is] > job->owned_before[was] || (was == 0 && is == 0)))
            add(job, was, is, true);
}

static size_t next_owner(const snapshot *of, size_t owner) {
    return owner < of->frame->layer_count ? owner + 1 : owner == GLOW ? NO_OWNER : GLOW;
}

size_t sconce_pair_layers(const snapshot *before, const snapshot *after,
                          layer_pair pairs[MOST_LAYER_PAIRS]) {
    pairing job = {.before = before, .after = after, .pairs = pairs};
    count_pixels(&job);
    for (size_t was = 0; was != NO_OWNER; was = next_owner(before, was))
        for (size_t is = 0; is != NO_OWNER; is = next_owner(after, is))
            if (has_same_name(&job, was, is) ||
                (shares_art(&job, was, is) && (was != GLOW || is != GLOW)))
                add(&job, was, is, has_same_name(&job, was, is));
    for (size_t was = 0; was <= before->frame->layer_count; was++)
        pair_leftover(&job, was);
    return job.count;
}
