/* Mistakes to plant in the port, and what verify should say of each. */
#ifndef SCONCE_TESTS_GPU_PLANTS_H
#define SCONCE_TESTS_GPU_PLANTS_H

#include "gpu/broken_port.h"
#include "gpu/level.h"

typedef struct port {
    level drawn;
    port_edits edits;
    /* What the verdict should have, where a mistake says. */
    uint32_t lights, occluders; /* a bit for each */
    float factor;
    sconce_vec2 offset;
} port;

/* What a mistake spoils. Two that spoil the same may cancel, or add up to a third. */
enum {
    PLACES = 1,
    SIZES = 2,
    CURVE = 4,
    BRIGHTNESS = 8,
    TONE = 16,
    BLEND = 32,
    OCCLUSION = 64,
    MASKS = 128,
    ALONE = 0xffff /* it is not paired */
};

typedef struct plant {
    const char *cause;
    uint32_t kinds; /* the levels that it can be made in */
    uint32_t spoils;
    /* Either, or both. `choice` is seeded. */
    void (*make)(port *wrong, int32_t variant, uint64_t choice);
    int32_t variant;
    shader_edit edit;
    void (*set_up)(level *made); /* if not NULL, changes the scene itself first */
} plant;

extern const plant PLANTS[];
extern const int32_t PLANT_COUNT;

/* Mistakes that no cause describes. Where a guess does, `cause` is its name. The first is small. */
extern const plant STRANGERS[];
extern const int32_t STRANGER_COUNT;

__attribute__((format(printf, 4, 5))) void edit_shader(port *wrong, shader_name shader,
                                                       const char *before, const char *after, ...);

#define EACH_LIGHT(light, wrong)                                                                   \
    for (sconce_light * (light) = (wrong)->drawn.lights;                                           \
         (light) < (wrong)->drawn.lights + (wrong)->drawn.frame.light_count; (light)++)

void make_mistake(const plant *which, uint64_t seed, port *wrong);

#endif
