#include "verify/diagnosis/sketch_memo.h"

#include "core/memory.h"
#include "light/span.h"

#include <string.h>

enum { ENTRY_BITS = 15 };

/* All of a light that its product depends on, and the last rounds in which that changed. */
typedef struct known_light {
    uint64_t shape_round, source_round;
    double place[4];
    light_shape shape;
    factor_numbers numbers[FACTOR_COUNT];
} known_light;

typedef struct memo_entry {
    point at;
    uint32_t key; /* the light, and whether the layer is specular */
    uint32_t normal;
    uint64_t round, edge_changes;
    double shininess;
    double hidden; /* -1 for a light that casts no shadows */
    const edge *blocker;
    shaded_point result;
} memo_entry;

bool sconce_memo_create(sketch_memo *memo, const prepared_frame *placed, size_t most_lights,
                        const sketch_edges *edges, sconce_error *error) {
    *memo = (sketch_memo){
        placed, edges, .lights = sconce_allocate(most_lights, sizeof(known_light), error),
        .entries = sconce_allocate((size_t)1 << ENTRY_BITS, sizeof(memo_entry), error)};
    return memo->lights && memo->entries;
}

void sconce_memo_free(sketch_memo *memo) {
    free(memo->lights);
    free(memo->entries);
}

/* Returns whether that changed it. */
static bool overwrite(void *known, const void *now, size_t size) {
    if (have_same_bytes(known, now, size))
        return false;
    memcpy(known, now, size);
    return true;
}

static void notice_light(const prepared_light *light, uint64_t round, known_light *known) {
    const light_shape *shape = light->shape;
    const double place[4] = {light->centre.x, light->centre.y, light->radius, light->attenuation};
    if (!have_same_bytes(&known->shape.source, &shape->source, sizeof shape->source))
        known->source_round = round;
    known->shape.numbers = shape->numbers; /* only what they hold matters */
    bool changed = overwrite(known->place, place, sizeof place);
    changed |= overwrite(known->numbers, shape->numbers, sizeof known->numbers);
    changed |= overwrite(&known->shape, shape, sizeof *shape);
    if (changed)
        known->shape_round = round;
}

void sconce_memo_notice_changes(sketch_memo *memo) {
    const prepared_frame *placed = memo->placed;
    memo->round++;
    if (overwrite(&memo->eye, &placed->eye, sizeof memo->eye))
        memo->eye_round = memo->round;
    for (size_t i = 0; placed->shapes.shape_count && i < placed->frame->light_count; i++)
        if (placed->lights[i].shape)
            notice_light(&placed->lights[i], memo->round, &memo->lights[i]);
}

static shaded_point work_out(const prepared_light *light, lit_span *span) {
    light_shares(light, span);
    return (shaded_point){{span->product[0][0], span->product[1][0], span->product[2][0]},
                          has_weight(light) ? span->weight[0] : 0};
}

/* One point's lights get entries side by side. */
static memo_entry *entry_for(const sketch_memo *memo, point at, size_t light, bool is_specular) {
    const uint32_t pixel = (uint32_t)at.x << 16 ^ (uint32_t)at.y << 1 ^ is_specular;
    const uint32_t scattered = (uint32_t)(pixel * UINT64_C(0x9E3779B97F4A7C15) >> 40);
    memo_entry *entry = &memo->entries[(scattered + light) % ((size_t)1 << ENTRY_BITS)];
    const uint32_t key = 2 * (uint32_t)light + is_specular;
    if (entry->key != key || entry->at.x != at.x || entry->at.y != at.y)
        *entry = (memo_entry){.at = at, .key = key};
    return entry;
}

static double hidden_now(const sketch_memo *memo, size_t light, memo_entry *entry) {
    const prepared_light *placed = &memo->placed->lights[light];
    if (!has_factor(placed, FACTOR_SHADOW))
        return -1;
    const shadow_source *source = &placed->shape->source;
    const bool is_same_ray = entry->hidden >= 0 && entry->round >= memo->eye_round &&
                             entry->round >= memo->lights[light].source_round;
    if (is_same_ray && entry->edge_changes == memo->edges->change_count)
        return entry->hidden;
    const point target = shadow_target(&memo->eye, entry->at);
    return is_same_ray &&
                   !sconce_shadow_may_differ(memo->edges, entry->edge_changes, *source, target)
               ? entry->hidden
               : sconce_hidden_share_by_hint(memo->edges->tree, *source, target, &entry->blocker);
}

shaded_point sconce_remembered_share(const sketch_memo *memo, size_t light, lit_span *span) {
    const prepared_light *placed = &memo->placed->lights[light];
    if (!placed->shape)
        return work_out(placed, span);
    const layer_gloss *gloss = &span->around->gloss;
    const point at = {span->x[0], span->y[0]};
    memo_entry *entry = entry_for(memo, at, light, gloss->is_specular);
    const double hidden = hidden_now(memo, light, entry), shininess = shininess_at(gloss, at);
    const uint32_t normal = span->has_normals ? span->normal[0] : UINT32_MAX;
    if (entry->round < memo->lights[light].shape_round || entry->hidden != hidden ||
        entry->normal != normal || entry->shininess != shininess) {
        span->has_hidden = hidden >= 0;
        span->hidden[0] = greater(hidden, 0);
        entry->result = work_out(placed, span);
        entry->hidden = hidden;
        entry->normal = normal;
        entry->shininess = shininess;
    }
    entry->round = memo->round;
    entry->edge_changes = memo->edges->change_count;
    return entry->result;
}
