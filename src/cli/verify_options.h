/* The flags that say how verify judges, and how they combine with a scene's own "verify" key. */
#ifndef SCONCE_CLI_VERIFY_OPTIONS_H
#define SCONCE_CLI_VERIFY_OPTIONS_H

#include "cli/flags.h"

#include <sconce/scene.h>
#include <sconce/verify.h>

#include <math.h>

enum { MOST_IGNORE_FLAGS = 64 };

typedef struct ignore_flags {
    sconce_rect areas[MOST_IGNORE_FLAGS];
    size_t count;
    const char *mask;
} ignore_flags;

typedef struct judging_flags {
    sconce_stage stage;
    const char *layer_name; /* NULL if not given */
    sconce_profile profile; /* NONE if not given */
    bool byte_color, no_seams;
    float shadow_margin, min_judged; /* NaN if not given */
    ignore_flags ignore;
} judging_flags;

static inline judging_flags no_judging_flags(void) {
    return (judging_flags){.stage = SCONCE_STAGE_FINAL, .shadow_margin = NAN, .min_judged = NAN};
}

extern const flag_type AS_PROFILE; /* sconce_profile */
extern const flag_type AS_IGNORED; /* ignore_flags */

/* The library's options, and the memory that they point into. */
typedef struct merged_options {
    sconce_verify_options options;
    sconce_rect *areas;
    sconce_image mask;
} merged_options;

/* A flag wins over the scene's key, except that --ignore adds to what an exporter ignored: the
 * scene cannot describe those pixels, so judging them would fail a correct frame. Prints why if it
 * fails. Free the result in either case. */
bool merge_options(const judging_flags *flags, const sconce_scene *scene, merged_options *merged);
void free_merged_options(merged_options *merged);

#endif
