/* The changes that a comparison has found so far, and the words for them. */
#ifndef SCONCE_GOLDEN_CHANGES_H
#define SCONCE_GOLDEN_CHANGES_H

#include "golden/snapshot.h"
#include "platform/text.h"

#include <string.h>

/* One thing that happened to one subject, or to the whole frame. */
typedef struct finding {
    const char *kind;
    const char *noun; /* for several subjects: "lights"; NULL if it has none */
    const char *words;
    sconce_subject subject;
} finding;

/* Whether two lights' pictures are the same is asked far more often than there are pictures. */
enum { REMEMBERED_PICTURES = 61 }; /* a prime */

typedef struct picture_pair {
    const uint8_t *before, *after; /* their first texels */
    sconce_size size;
    bool is_same;
} picture_pair;

typedef struct comparison {
    const snapshot *before, *after;
    const sconce_options *options;
    pool *memory; /* of the result */
    finding *findings;
    size_t count, capacity;
    picture_pair pictures[REMEMBERED_PICTURES];
    bool has_failed; /* for lack of memory, say; all later findings are dropped */
    sconce_error *error;
} comparison;

/* Godot's renderers filter one light's picture differently, which is no change in the game. */
static inline bool heeds_filters(const comparison *job) {
    const char *before = job->before->origin.renderer, *after = job->after->origin.renderer;
    return !before || !after || strcmp(before, after) == 0;
}

/* Notes that something happened to a subject. The words follow its name, and start with the verb:
 * "moved by (3, 0)". Where a verb differs for several subjects, write "is|are gone". */
PRINTF_LIKE(5)
void sconce_note(comparison *job, const char *kind, const char *noun, sconce_subject subject,
                 const char *format, ...);

/* Notes a whole sentence. */
#define NOTE_OF_FRAME(job, kind, ...) sconce_note(job, kind, NULL, (sconce_subject){0}, __VA_ARGS__)

/* Makes changes of the findings. Many subjects that fared alike become one change. */
bool sconce_list_changes(comparison *job, sconce_golden_result *result);

/* Zeroed memory that lasts as long as the result. A failure is noted in the comparison. */
void *sconce_comparison_memory(comparison *job, size_t count, size_t size);

typedef struct phrase {
    char text[256];
} phrase;

PRINTF_LIKE(1) phrase sconce_phrase(const char *format, ...);

/* "#29334d", or "(2, 0.5, 0.5)" where that would not tell it from the other colour. */
phrase sconce_color_words(sconce_color color, sconce_color other);

/* The next three take the frame's coordinates, and speak in the game's own. */
phrase sconce_place_words(const snapshot *of, point place);
phrase sconce_move_words(const snapshot *of, point move);
double sconce_game_length(const snapshot *of, double length);

/* Engines compute in binary32, and exporters print few digits. */
static inline bool is_about(double a, double b) {
    return fabs(a - b) <= 1e-5 + 1e-4 * greater(fabs(a), fabs(b));
}

static inline bool is_same_color(sconce_color a, sconce_color b) {
    return is_about(a.r, b.r) && is_about(a.g, b.g) && is_about(a.b, b.b);
}

static inline bool is_same_place(const snapshot *of, point a, point b) {
    return size_of(difference(a, b)) * of->frame->camera.zoom <= 0.01 + 1e-6 * size_of(a);
}

/* A box in the frame's coordinates. */
typedef struct extent {
    point low, high;
} extent;

static inline bool extents_touch(extent a, extent b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/* Its pixels; all zero if it is out of view. */
sconce_rect sconce_pixels_of(const snapshot *of, extent box);

#endif
