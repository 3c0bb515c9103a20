/* Which way is up, and which picture was captured. */
#include "core/memory.h"
#include "raster/render.h"
#include "verify/diagnosis/causes/quads.h"

static void flip(draft *wrong, const mistake *made) {
    *(made->variant == OUTPUT ? &wrong->quirks.flip_y : &wrong->quirks.light_flip_y) = true;
}

static void flip_y(search *state) {
    sconce_propose(state, variant_of(flip, OUTPUT), "the whole picture is upside down");
}

static void light_flip_y(search *state) {
    sconce_propose(state, variant_of(flip, LIGHT_BUFFER),
                   "the light buffer is upside down, the diffuse buffer is not");
}

/* What the world's y is mirrored about, and whether the camera's y and the turns are mirrored too.
 */
enum { ABOUT_SCREEN = 1, KEEPS_CAMERA = 2, KEEPS_TURNS = 4 };

static void mirror_camera(sconce_frame *frame, int32_t variant) {
    sconce_camera *camera = &frame->camera;
    if (variant & ABOUT_SCREEN)
        camera->offset.y = (float)frame->height - camera->offset.y;
    if (!(variant & KEEPS_CAMERA)) {
        camera->position.y = -camera->position.y;
        camera->rotation = -camera->rotation;
    }
}

/* The scene's sprites and its occluders' points, with y negated. */
typedef struct mirrored_world {
    sconce_frame frame;
    prepared_frame prepared;
    coverage quads;
} mirrored_world;

static void release_world(void *memory) {
    mirrored_world *world = memory;
    sconce_coverage_free(&world->quads);
    sconce_prepared_free(&world->prepared);
}

static bool mirror_occluders(search *state, mirrored_world *world) {
    const size_t count = state->frame->occluder_count;
    size_t point_count = 0;
    for (size_t i = 0; i < count; i++)
        if (state->frame->occluders[i].shape != SCONCE_SHAPE_RECT)
            point_count += state->frame->occluders[i].point_count;
    sconce_occluder *shapes = sconce_keep(state, count, sizeof *shapes, NULL);
    sconce_vec2 *points = sconce_keep(state, point_count, sizeof *points, NULL);
    for (size_t i = 0; shapes && points && i < count; i++) {
        const sconce_occluder *given = &state->frame->occluders[i];
        shapes[i] = *given;
        shapes[i].position.y = -given->position.y;
        shapes[i].rotation = -given->rotation;
        shapes[i].rect.y = -given->rect.y;
        shapes[i].rect.height = -given->rect.height;
        shapes[i].points = points;
        for (size_t k = 0; given->shape != SCONCE_SHAPE_RECT && k < given->point_count; k++)
            *points++ = (sconce_vec2){given->points[k].x, -given->points[k].y};
    }
    world->frame.occluders = shapes;
    return shapes && points;
}

static bool mirror_quads(search *state, mirrored_world *world, int32_t variant) {
    sconce_quad *quads = sconce_keep(state, state->frame->quad_count, sizeof *quads, NULL);
    if (!quads)
        return false;
    for (size_t i = 0; i < state->frame->quad_count; i++) {
        quads[i] = state->frame->quads[i];
        quads[i].position.y = -quads[i].position.y;
        quads[i].rotation = -quads[i].rotation;
    }
    world->frame.quads = quads;
    world->frame.light_count = 0;
    mirror_camera(&world->frame, variant);
    sconce_error error;
    if (sconce_prepare(&world->frame, &(sconce_options){.unlimited_work = true}, &world->prepared,
                       &error) &&
        sconce_cover_quads(&world->quads, &world->prepared, SIZE_MAX, &error))
        return true;
    sconce_note_failure(state, &error);
    return false;
}

static mirrored_world *new_world(search *state) {
    mirrored_world *world = sconce_keep(state, 1, sizeof *world, release_world);
    if (world)
        world->frame = *state->frame;
    return world && mirror_occluders(state, world) ? world : NULL;
}

static void turn_y_up(draft *wrong, const mistake *made) {
    const mirrored_world *world = made->data;
    mirror_camera(&wrong->frame, made->variant);
    FOR_LIGHTS(light, wrong) {
        light->position.y = -light->position.y;
        if (made->variant & KEEPS_TURNS)
            continue;
        light->rotation = -light->rotation;
        light->direction.y = -light->direction.y;
        light->offset.y = -light->offset.y;
        light->matrix.x_axis.y = -light->matrix.x_axis.y;
        light->matrix.y_axis.x = -light->matrix.y_axis.x;
    }
    wrong->frame.occluders = world->frame.occluders;
    if (world->quads.prepared)
        wrong->quads = &world->quads;
}

static bool is_lamp(const sconce_light *light) {
    return !is_sun(light);
}

static void drop_shadows(draft *wrong, const mistake *made) {
    (void)made;
    FOR_LIGHTS(light, wrong) {
        light->shadow = 0;
    }
}

/* Suns have no place, so all that a mirrored world may show of them is that its shadows are out of
 * view. That is better called missing shadows. */
static bool only_loses_shadows(search *state, const mistake *made) {
    if (any_light(state, is_lamp))
        return false;
    const hypothesis mirrored = sconce_base_with(state, made),
                     shadowless = sconce_base_with(state, &(mistake){.edit = drop_shadows});
    return loss_of(state, &mirrored, ALL_SAMPLES) == loss_of(state, &shadowless, ALL_SAMPLES);
}

static void y_up(search *state) {
    static const char WORDS[] = "y runs the other way for %s, whose pictures stay upright";
    const mirrored_world *lights_alone = new_world(state);
    for (int32_t variant = 0;
         lights_alone && variant <= (ABOUT_SCREEN | KEEPS_CAMERA | KEEPS_TURNS); variant++) {
        const mistake made = {turn_y_up, variant, .data = lights_alone};
        if ((!(variant & KEEPS_CAMERA) || state->frame->camera.position.y != 0) &&
            !only_loses_shadows(state, &made))
            sconce_propose(state, made, WORDS, "the lights");
    }
    const bool has_sprites = prepared_of(state)->quad_count && !state->frame->diffuse;
    for (int32_t variant = 0; has_sprites && variant <= ABOUT_SCREEN; variant++) {
        mirrored_world *world = new_world(state);
        if (world && mirror_quads(state, world, variant))
            sconce_propose(state, (mistake){turn_y_up, variant, .data = world}, WORDS,
                           "the lights and the sprites");
    }
}

/* A capture of the diffuse stage looks like one with too much light everywhere, so this cause is
 * tried before those. */
static void show_stage(draft *wrong, const mistake *made) {
    wrong->quirks.shows_normals = made->variant == SCONCE_STAGE_NORMALS;
    wrong->stage = wrong->quirks.shows_normals ? SCONCE_STAGE_DIFFUSE : (sconce_stage)made->variant;
}

static void other_stage(search *state) {
    static const sconce_stage STAGES[] = {SCONCE_STAGE_DIFFUSE, SCONCE_STAGE_LIGHT,
                                          SCONCE_STAGE_FINAL, SCONCE_STAGE_NORMALS};
    const sconce_stage own = shows_normals(state) ? SCONCE_STAGE_NORMALS : stage_of(state);
    const bool one_size = !has_smaller_light_buffer(prepared_of(state));
    const bool has_maps = prepared_of(state)->has_normals && !state->frame->normals;
    for (const sconce_stage *stage = STAGES; stage < STAGES + COUNT_OF(STAGES); stage++)
        if (*stage != own && (has_maps || *stage != SCONCE_STAGE_NORMALS) &&
            (one_size || (*stage != SCONCE_STAGE_LIGHT && own != SCONCE_STAGE_LIGHT)))
            sconce_propose(state, variant_of(show_stage, (int32_t)*stage),
                           "it is a correct picture of the %s stage", sconce_stage_name(*stage));
}

const cause sconce_orientation_causes[] = {
    {"flip-y", ANY_STAGE, flip_y},
    {"light-flip-y", IN_FINAL, light_flip_y},
    {"y-up", ANY_STAGE, y_up},
    {"other-stage", ANY_STAGE, other_stage},
    {0},
};
