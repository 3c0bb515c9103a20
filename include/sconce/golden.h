/* Goldens of games: whether a frame is lit as an earlier one was, whichever driver drew each. See
 * docs/reference/goldens.md. Not in a renderer-only build. */
#ifndef SCONCE_GOLDEN_H
#define SCONCE_GOLDEN_H

#include <sconce/scene.h>

#define SCONCE_GOLDEN_FILE "golden.json" /* in each golden's folder */
#define SCONCE_MAX_GOLDEN_ITEMS 20000    /* of lights, of occluders and of left-out lights */

SCONCE_BEGIN_DECLS

/* One frame of a game: what it meant, and what its engine drew. It borrows every pointer. */
typedef struct sconce_shot {
    const sconce_frame *frame;
    const sconce_image *capture;  /* the final picture, of the frame's size */
    sconce_verify_options verify; /* of an exported frame, sconce_scene_verify_options */
    sconce_origin origin;         /* likewise sconce_scene_origin; may be all zero */
} sconce_shot;

/* A light or an occluder that a change is about. */
typedef struct sconce_subject {
    const char *name;
    sconce_rect before, after; /* its pixels in each frame; all zero if it has none there */
} sconce_subject;

typedef struct sconce_change {
    const char *kind; /* "gone", "moved", "ambient" and so on; more may be added */
    const char *text; /* "Level/Lamp moved by (-32, 0)" */
    const sconce_subject *subjects;
    size_t subject_count;
} sconce_change;

typedef struct sconce_golden_result {
    bool pass;
    bool inconclusive; /* nothing was found, but too little was judged; it is no pass */

    /* How the lighting differs from the golden's. */
    const sconce_change *changes;
    size_t change_count;

    /* The capture against its own frame. With `misdrawn`, that is a reason for the failure. */
    sconce_verdict verdict;
    bool misdrawn;

    /* The percentages of the lit pixels that were judged by the model, and that were held to the
     * golden's capture. No pixel counts in both. */
    float modelled_percent, held_percent;

    void *memory; /* the library's own */
} sconce_golden_result;

/* A loaded golden. It never changes, so threads may share it. */
typedef struct sconce_golden sconce_golden;

SCONCE_API sconce_golden *sconce_golden_load(const char *folder, sconce_error *error);
SCONCE_API void sconce_golden_free(sconce_golden *golden);

/* These last as long as the golden. A NULL golden has no capture, and an origin of zeros. */
SCONCE_API const sconce_image *sconce_golden_capture(const sconce_golden *golden);
SCONCE_API sconce_origin sconce_golden_origin(const sconce_golden *golden);

/* A shot that fails is a result, not an error. Release the result with sconce_golden_result_free,
 * before the shot's frame. */
SCONCE_API bool sconce_golden_check(const sconce_golden *golden, const sconce_shot *shot,
                                    const sconce_options *options, sconce_golden_result *result,
                                    sconce_error *error);

/* Makes the folder the shot's golden, if the shot would then pass. `result` is that check's, and
 * says why not. With `unverified`, a capture that fails verify is accepted, and later ones are held
 * to its pixels. *written tells whether any file had to change. Whatever goes wrong, the folder has
 * the whole of the old golden or of the new one, and no file of the user's is replaced. */
SCONCE_API bool sconce_golden_update(const char *folder, const sconce_shot *shot, bool unverified,
                                     const sconce_options *options, sconce_golden_result *result,
                                     bool *written, sconce_error *error);

SCONCE_API void sconce_golden_result_free(sconce_golden_result *result);

SCONCE_END_DECLS

#endif
