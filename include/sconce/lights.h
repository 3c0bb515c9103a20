/* What each light of a frame costs a GPU, and what it gives. docs/reference/light-costs.md defines
 * each figure. */
#ifndef SCONCE_LIGHTS_H
#define SCONCE_LIGHTS_H

#include <sconce/game.h>
#include <sconce/render.h>

SCONCE_BEGIN_DECLS

/* Whether a light changes the picture and, if not, why. */
typedef enum sconce_light_effect {
    SCONCE_LIGHT_SHOWS,
    SCONCE_LIGHT_UNKNOWN, /* it lies on pixels that the frame does not describe */
    SCONCE_LIGHT_OFF,     /* it has no size */
    SCONCE_LIGHT_OUT_OF_VIEW,
    SCONCE_LIGHT_NO_LAYER, /* it reaches none */
    SCONCE_LIGHT_SHADOWED, /* it would show without its shadows */
    SCONCE_LIGHT_DROWNED,  /* it would show without the other lights and the ambient */
    SCONCE_LIGHT_FAINT     /* it is too faint, or what it reaches is black there */
} sconce_light_effect;

typedef struct sconce_light_cost {
    size_t light; /* its index in the frame */
    size_t parts; /* the frame's lights from there on that are one light of the game's; mostly 1 */
    sconce_vec2 corners[4]; /* of its quad, in pixels */
    int64_t covered;        /* the frame's pixels that have their centres in that */
    int64_t changed;        /* the pixels of the final picture that differ without it */
    int32_t largest_change; /* in output codes */
    sconce_light_effect effect;
    bool casts_shadows;
    int64_t edges;       /* of occluders, in its reach; 0 unless it casts shadows */
    double cost_percent; /* its estimated share of what all the lights cost */

    sconce_size picture;  /* of its image's source, in texels; zero if it has no image */
    sconce_rect used;     /* the smallest part of that with all the texels that give light */
    bool is_mostly_empty; /* it shows, and that part is at most half of the picture */
} sconce_light_cost;

/* Only the library makes one, so fields may be added at the end. It owns all that it points to, but
 * for the items' names. */
typedef struct sconce_light_costs {
    const sconce_light_cost *lights; /* the dearest first */
    size_t light_count;
    const int32_t *overdraw; /* how many quads cover each pixel, row by row */
    int32_t most_overdraw;
    double mean_overdraw;
    const sconce_capped_item
        *crowded; /* the game's items with 80% of its cap or more; most first */
    size_t crowded_count;
} sconce_light_costs;

/* It draws the part of the picture under each light, with and without that light. The game may be
 * NULL. Release the result with sconce_light_costs_free. */
SCONCE_API sconce_light_costs *sconce_light_costs_measure(const sconce_frame *frame,
                                                          const sconce_options *options,
                                                          const sconce_game *game,
                                                          sconce_error *error);
SCONCE_API void sconce_light_costs_free(sconce_light_costs *costs);

/* "shows", "out-of-view" and so on, or NULL past the last one. */
SCONCE_API const char *sconce_light_effect_name(sconce_light_effect effect);

SCONCE_END_DECLS

#endif
