/* It walks the table of a light's fields, so a new field is compared, and is named by its key. The
 * fields that people change most have words of their own. */
#include "golden/light_changes.h"

#include "core/light_place.h"

#include <string.h>

typedef struct light_pair {
    comparison *job;
    const sconce_light *before, *after;
    const sconce_subject *subject; /* NULL if the changes are only to be counted */
    int32_t count;
} light_pair;

/* The words are not made unless they are wanted. */
#define FOUND(pair, kind, ...)                                                                     \
    ((pair)->count++,                                                                              \
     (pair)->subject ? sconce_note((pair)->job, kind, "lights", *(pair)->subject, __VA_ARGS__)     \
                     : (void)0)

#define IS_FIELD(key, member) ((key)->offset == offsetof(sconce_light, member))

static const double DEGREES_IN_RADIAN = 57.29577951308232;

extent sconce_extent_of_light(const sconce_light *light) {
    const own_axes axes = axes_in_world(light);
    const point corner = {fabs(axes.x.x) + fabs(axes.y.x), fabs(axes.x.y) + fabs(axes.y.y)};
    const double radius = is_sun(light) ? 1e12 : light->radius;
    const point centre = centre_in_world(light);
    return (extent){moved_along(centre, corner, -radius), moved_along(centre, corner, radius)};
}

/* --- Its size, its turn and its shape, which several fields give together --- */

static bool is_part_of_shape(const light_field *key) {
    return IS_FIELD(key, radius) || IS_FIELD(key, direction) || key->type == FIELD_ROTATION ||
           key->type == FIELD_STRETCH || key->type == FIELD_MATRIX;
}

static bool is_same_way(point a, point b) {
    return size_of(difference(a, b)) <= 1e-4;
}

static point unit(point way, double length) {
    return (point){way.x / length, way.y / length};
}

static double degrees_between(point from, point to) {
    return DEGREES_IN_RADIAN * atan2(cross_product(from, to), dot(from, to));
}

static void compare_suns(light_pair *pair) {
    if (is_sun(pair->before) != is_sun(pair->after)) {
        FOUND(pair, "shape", "is|are %s directional", is_sun(pair->after) ? "now" : "no longer");
        return;
    }
    const point before = direction_in_world(pair->before), after = direction_in_world(pair->after);
    if (!is_same_way(before, after))
        FOUND(pair, "turned", "turned by %.4g degrees", degrees_between(before, after));
}

static void compare_shapes(light_pair *pair) {
    const own_axes before = axes_in_world(pair->before), after = axes_in_world(pair->after);
    const double long_before = longest_of(before), long_after = longest_of(after);
    const double from = long_before * pair->before->radius, to = long_after * pair->after->radius;
    if (!is_about(from, to))
        FOUND(pair, "size", "%s from a radius of %.6g to %.6g", to > from ? "grew" : "shrank",
              sconce_game_length(pair->job->before, from),
              sconce_game_length(pair->job->after, to));
    const own_axes was = {unit(before.x, long_before), unit(before.y, long_before)},
                   is = {unit(after.x, long_after), unit(after.y, long_after)};
    if (is_same_way(was.x, is.x) && is_same_way(was.y, is.y))
        return;
    const double degrees = degrees_between(was.x, is.x);
    const turn by = sconce_turn(degrees);
    if (is_same_way(turned(by, was.x), is.x) && is_same_way(turned(by, was.y), is.y))
        FOUND(pair, "turned", "turned by %.4g degrees", degrees);
    else
        FOUND(pair, "shape", "was|were stretched or mirrored");
}

/* --- Its picture --- */

static sconce_image picture_of(const sconce_light *light) {
    const sconce_rect part = light->source;
    if (!part.width)
        return *light->image;
    return (sconce_image){sconce_image_at(light->image, part.x, part.y), part.width, part.height,
                          light->image->stride};
}

/* A game may draw a light's picture on the GPU. */
static bool has_same_texels(const sconce_image *before, const sconce_image *after) {
    for (int32_t y = 0; y < before->height; y++)
        for (int32_t x = 0; x < before->width; x++) {
            const uint8_t was = sconce_image_at(before, x, y)[3],
                          is = sconce_image_at(after, x, y)[3];
            if (abs(was - is) > ART_CODES || codes_apart(before, after, x, y) > ART_CODES)
                return false;
        }
    return true;
}

static bool has_same_picture(const light_pair *pair) {
    const sconce_image before = picture_of(pair->before), after = picture_of(pair->after);
    if (before.width != after.width || before.height != after.height)
        return false;
    const uintptr_t mixed = (uintptr_t)before.pixels / 4 * 31 + (uintptr_t)after.pixels / 4;
    picture_pair *known = &pair->job->pictures[mixed % REMEMBERED_PICTURES];
    if (known->before != before.pixels || known->after != after.pixels ||
        known->size.width != before.width || known->size.height != before.height)
        *known = (picture_pair){before.pixels,
                                after.pixels,
                                {before.width, before.height},
                                has_same_texels(&before, &after)};
    return known->is_same;
}

static void compare_pictures(light_pair *pair) {
    if (!pair->before->image != !pair->after->image)
        FOUND(pair, "picture", "%s a picture", pair->after->image ? "gained" : "lost");
    else if (pair->before->image && !has_same_picture(pair))
        FOUND(pair, "picture", "has|have another picture");
}

/* --- The other fields --- */

static const char *word_of(const sconce_light *light, const light_field *key,
                           const sconce_frame *frame) {
    const void *member = light_member(light, key);
    if (key->type == FIELD_BLEND)
        return sconce_blend_name(blend_of(light, frame->light_buffer.blend));
    if (key->type == FIELD_FILTER)
        return sconce_filter_name(*(const sconce_filter *)member);
    if (key->type == FIELD_EDGE)
        return sconce_edge_name(*(const sconce_edge *)member);
    if (key->type == FIELD_FLAG)
        return *(const bool *)member ? "true" : "false";
    const char *text = *(const char *const *)member;
    return text ? text : "none";
}

static void compare_words(light_pair *pair, const light_field *key) {
    const char *before = word_of(pair->before, key, pair->job->before->frame),
               *after = word_of(pair->after, key, pair->job->after->frame);
    if (strcmp(before, after) != 0)
        FOUND(pair, key->name, "changed %s from %.200s to %.200s", key->name, before, after);
}

static double number_of(const sconce_light *light, const light_field *key, size_t index) {
    if (is_in_use(light, key))
        return light_number(light, key, index);
    return key->type == FIELD_CONE ? 360 : key->initial[index];
}

static phrase number_words(const snapshot *of, const sconce_light *light, const light_field *key) {
    const double first = number_of(light, key, 0);
    if (key->type == FIELD_POINT)
        return sconce_move_words(of, (point){first, number_of(light, key, 1)});
    if (number_count(key) > 1)
        return sconce_phrase("(%.6g, %.6g)", first, number_of(light, key, 1));
    const bool is_length = (IS_FIELD(key, height) && !is_sun(light)) ||
                           IS_FIELD(key, source_radius) || IS_FIELD(key, shadow_length);
    return sconce_phrase("%.6g", is_length ? sconce_game_length(of, first) : first);
}

static void compare_numbers(light_pair *pair, const light_field *key) {
    bool is_same = true;
    for (size_t i = 0; i < number_count(key); i++)
        is_same &= is_about(number_of(pair->before, key, i), number_of(pair->after, key, i));
    if (is_same)
        return;
    const bool was_on = number_of(pair->before, key, 0) > 0,
               is_on = number_of(pair->after, key, 0) > 0;
    if (IS_FIELD(key, shadow) && was_on != is_on)
        FOUND(pair, "shadows", "%s casts|cast shadows", is_on ? "now" : "no longer");
    else if (IS_FIELD(key, height) && was_on != is_on)
        FOUND(pair, "height", "%s heeds|heed normal maps", is_on ? "now" : "no longer");
    else
        FOUND(pair, key->name, "changed %s from %s to %s", key->name,
              number_words(pair->job->before, pair->before, key).text,
              number_words(pair->job->after, pair->after, key).text);
}

static void compare_colors(light_pair *pair, const light_field *key) {
    const sconce_color before = *(const sconce_color *)light_member(pair->before, key),
                       after = *(const sconce_color *)light_member(pair->after, key);
    if (!is_same_color(before, after))
        FOUND(pair, key->name, "changed %s from %s to %s",
              IS_FIELD(key, color) ? "colour" : key->name, sconce_color_words(before, after).text,
              sconce_color_words(after, before).text);
}

/* The details of a shadow or of a picture mean nothing unless both lights have one. */
static bool applies_to_both(const light_pair *pair, const light_field *key) {
    if (strncmp(key->name, "shadow_", strlen("shadow_")) == 0 || IS_FIELD(key, source_radius))
        return pair->before->shadow > 0 && pair->after->shadow > 0;
    if (key->type == FIELD_FILTER && !heeds_filters(pair->job))
        return false;
    if (key->type == FIELD_FILTER || key->type == FIELD_EDGE || key->type == FIELD_FLAG)
        return pair->before->image && pair->after->image;
    return !IS_FIELD(key, name) && !IS_FIELD(key, position) && !is_part_of_shape(key) &&
           key->type != FIELD_SOURCE && key->type != FIELD_LAYERS;
}

static void compare_lights(light_pair *pair) {
    if (is_sun(pair->before) || is_sun(pair->after))
        compare_suns(pair);
    else
        compare_shapes(pair);
    for (const light_field *key = LIGHT_FIELDS; key < LIGHT_FIELDS + LIGHT_FIELD_COUNT; key++) {
        if (!applies_to_both(pair, key))
            continue;
        if (key->type == FIELD_IMAGE)
            compare_pictures(pair);
        else if (key->type == FIELD_COLOR)
            compare_colors(pair, key);
        else if (number_count(key))
            compare_numbers(pair, key);
        else
            compare_words(pair, key);
    }
}

int32_t sconce_count_light_changes(comparison *job, const void *before, const void *after) {
    light_pair pair = {.job = job, .before = before, .after = after};
    compare_lights(&pair);
    return pair.count;
}

void sconce_note_light_changes(comparison *job, const sconce_light *before,
                               const sconce_light *after, sconce_subject subject) {
    light_pair pair = {.job = job, .before = before, .after = after, .subject = &subject};
    const point from = widened(before->position), to = widened(after->position);
    if (!is_sun(before) && !is_sun(after) && !is_same_place(job->after, from, to))
        FOUND(&pair, "moved", "moved by %s",
              sconce_move_words(job->after, difference(to, from)).text);
    compare_lights(&pair);
}
