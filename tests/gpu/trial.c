#include "gpu/trial.h"

#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VISIBLE_CODES = 3, VISIBLE_PIXELS = 100 };

bool can_pair(level_kind among, const plant *first, const plant *second) {
    return strcmp(first->cause, second->cause) != 0 && among & first->kinds & second->kinds &&
           !(first->spoils & second->spoils) && first->spoils != ALONE && second->spoils != ALONE;
}

bool is_planted(const trial *made, const char *cause) {
    return strcmp(cause, made->planted[0]->cause) == 0 ||
           strcmp(cause, made->planted[made->count - 1]->cause) == 0;
}

static bool differ_visibly(const uint8_t *a, const uint8_t *b) {
    int32_t pixels = 0;
    for (size_t at = 0; at < sizeof(level_pixels); at += 4) {
        bool differs = false;
        for (size_t c = at; c < at + 3; c++)
            differs |= abs(a[c] - b[c]) >= VISIBLE_CODES;
        pixels += differs;
    }
    return pixels >= VISIBLE_PIXELS;
}

static void make_scene(const trial *made, level_kind kind, level *scene) {
    make_level(made->seed, kind, scene);
    for (size_t i = 0; i < made->count; i++)
        if (made->planted[i]->set_up)
            made->planted[i]->set_up(scene);
}

/* `which` has a bit for each mistake. */
static void draw_with(trial *made, uint32_t which, uint8_t *pixels) {
    made->wrong = (port){0};
    make_scene(made, made->right.kind, &made->wrong.drawn);
    for (size_t i = 0; i < made->count; i++)
        if (which >> i & 1)
            make_mistake(made->planted[i], ~made->seed * (3 + 2 * i), &made->wrong);
    const sconce_image capture = level_image(pixels);
    draw_on_gpu(&made->wrong.drawn.frame, &made->wrong.edits, SCONCE_STAGE_FINAL, &capture);
}

/* A bit for each of the blamed lights without which the wrong capture would be the same. */
static uint32_t find_unseen_lights(trial *made) {
    static level_pixels without;
    const sconce_image capture = level_image(without);
    uint32_t unseen = 0;
    for (size_t i = 0; i < made->right.frame.light_count; i++) {
        if (!(made->wrong.lights >> i & 1))
            continue;
        sconce_light *light = &made->wrong.drawn.lights[i], given = *light;
        light->opacity = 0;
        draw_on_gpu(&made->wrong.drawn.frame, &made->wrong.edits, SCONCE_STAGE_FINAL, &capture);
        *light = given;
        unseen |= (uint32_t)(memcmp(without, made->wrong_pixels, sizeof without) == 0) << i;
    }
    return unseen;
}

bool draw_trial(uint64_t seed, level_kind among, const plant *first, const plant *second,
                trial *made) {
    made->seed = seed;
    made->planted[0] = first;
    made->planted[1] = second;
    made->count = second ? 2 : 1;
    uint32_t kind = among & LAYERS;
    for (uint64_t choice = ~seed; !(kind & first->kinds & (second ? second->kinds : among));)
        kind = 1U << random_int(&choice, 0, __builtin_ctz(SMALL_BUFFER));
    make_scene(made, (level_kind)kind, &made->right);
    static level_pixels without[2];
    for (uint32_t i = 0; second && i < 2; i++)
        draw_with(made, 2 - i, without[i]);
    draw_with(made, 0, made->right_pixels);
    draw_with(made, 3, made->wrong_pixels);
    made->unseen = is_planted(made, "wrong-light") ? find_unseen_lights(made) : 0;
    return differ_visibly(made->wrong_pixels, made->right_pixels) &&
           (!second || (differ_visibly(made->wrong_pixels, without[0]) &&
                        differ_visibly(made->wrong_pixels, without[1])));
}

static uint32_t bits_of(const size_t *members, size_t count) {
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= 1U << members[i];
    return bits;
}

/* With two mistakes, the verdict has room for only one factor and one offset. */
static bool has_right_values(const trial *made, const sconce_verdict *verdict) {
    const port *wrong = &made->wrong;
    const bool has_offset = wrong->offset.x != 0 || wrong->offset.y != 0;
    return (!wrong->lights || bits_of(verdict->lights, verdict->light_count) == wrong->lights) &&
           (!wrong->occluders ||
            bits_of(verdict->occluders, verdict->occluder_count) == wrong->occluders) &&
           (made->count > 1 ||
            ((wrong->factor == 0 || fabsf(verdict->factor / wrong->factor - 1) < 0.02F) &&
             (!has_offset || hypotf(verdict->offset.x - wrong->offset.x,
                                    verdict->offset.y - wrong->offset.y) < 0.1F)));
}

finding grade(const trial *made, const sconce_verdict *verdict) {
    if (verdict->pass)
        return PASSED;
    for (size_t i = 0; i < verdict->cause_count; i++)
        if (!is_planted(made, verdict->causes[i].cause) &&
            !(made->unseen && strcmp(verdict->causes[i].cause, "missing-light") == 0))
            return MISNAMED;
    return !verdict->cause_count                                                    ? UNNAMED
           : verdict->cause_count >= made->count && has_right_values(made, verdict) ? NAMED
                                                                                    : PARTLY_NAMED;
}

const char *describe_trial(const trial *made, const sconce_verdict *verdict) {
    static char line[1024];
    const plant *second = made->planted[1];
    const sconce_finding *more = verdict->cause_count > 1 ? &verdict->causes[1] : &verdict->guess;
    snprintf(line, sizeof line, "seed %llu, %s: %s (%d)%s%s is called %s: %.160s%s%s%s%.120s",
             (unsigned long long)made->seed, level_kind_name(made->right.kind),
             made->planted[0]->cause, made->planted[0]->variant, second ? " with " : "",
             second ? second->cause : "",
             verdict->pass ? sconce_profile_name(verdict->profile) : verdict->cause,
             verdict->cause_count ? verdict->detail : "", more->cause ? "; " : "",
             more->cause ? more->cause : "", more->cause ? ": " : "", more->detail);
    return line;
}
