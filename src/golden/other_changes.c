#include "golden/other_changes.h"

#include "core/light_place.h"
#include "golden/match.h"

#include <string.h>

/* --- The view --- */

/* Where a point of the game's world lies on screen. */
static point seen_at(const snapshot *of, point place) {
    const own_axes axes = matrix_of(&(sconce_light){.matrix = of->origin.view});
    const view eye = view_of(&of->frame->camera);
    const point along_x = moved_along(widened(of->origin.view_offset), axes.x, place.x);
    return to_screen(&eye, moved_along(along_x, axes.y, place.y));
}

static bool states_view(const snapshot *of) {
    const sconce_matrix axes = of->origin.view;
    return size_of(widened(axes.x_axis)) + size_of(widened(axes.y_axis)) > 0;
}

bool sconce_compare_views(comparison *job) {
    const snapshot *before = job->before, *after = job->after;
    if (!has_same_size(before, after)) {
        NOTE_OF_FRAME(job, "frame-size", "the golden is %dx%d, and this frame is %dx%d",
                      before->frame->width, before->frame->height, after->frame->width,
                      after->frame->height);
        return false;
    }
    if (states_view(before) != states_view(after))
        return true;
    const point was = seen_at(before, (point){0, 0}), is = seen_at(after, (point){0, 0});
    for (int32_t i = 0; i < 2; i++) {
        const point step = {i, 1 - i}, from = difference(seen_at(before, step), was),
                    to = difference(seen_at(after, step), is);
        if (size_of(difference(from, to)) > 1e-4 * size_of(from)) {
            NOTE_OF_FRAME(job, "view", "the camera has zoomed or turned");
            return false;
        }
    }
    if (size_of(difference(was, is)) <= 0.01 + 1e-6 * size_of(was))
        return true;
    const view eye = view_of(&after->frame->camera);
    NOTE_OF_FRAME(
        job, "view", "the camera moved by %s",
        sconce_move_words(after, difference(to_world(&eye, was), to_world(&eye, is))).text);
    return false;
}

/* --- Settings --- */

static phrase buffer_words(const sconce_frame *frame) {
    const sconce_light_buffer *buffer = &frame->light_buffer;
    const sconce_size size = sconce_stage_size(frame, SCONCE_STAGE_LIGHT);
    const phrase smaller = sconce_phrase(", %dx%d and %s", size.width, size.height,
                                         sconce_filter_name(buffer->filter));
    return sconce_phrase("%s at scale %g%s%s", sconce_format_name(buffer->format), buffer->scale,
                         buffer->dither ? ", dithered" : "",
                         size.width < frame->width || size.height < frame->height ? smaller.text
                                                                                  : "");
}

static phrase curve_words(const sconce_frame *frame) {
    if (frame->linear_light && frame->gamma > 0)
        return sconce_phrase("linear light with a gamma of %g", frame->gamma);
    return sconce_phrase("%s", frame->linear_light ? "linear light" : "sRGB codes");
}

static void compare_setting(comparison *job, const char *what, phrase words(const sconce_frame *)) {
    const phrase before = words(job->before->frame), after = words(job->after->frame);
    if (strcmp(before.text, after.text) != 0)
        NOTE_OF_FRAME(job, "setting", "%s went from %s to %s", what, before.text, after.text);
}

void sconce_compare_settings(comparison *job) {
    compare_setting(job, "the light buffer", buffer_words);
    compare_setting(job, "the lighting", curve_words);
}

/* --- Occluders --- */

static size_t corner_count(const sconce_occluder *shape) {
    return shape->shape == SCONCE_SHAPE_RECT ? 4 : shape->point_count;
}

static point corner_of(const sconce_occluder *shape, size_t index) {
    const sconce_area box = shape->rect;
    const point own = shape->shape != SCONCE_SHAPE_RECT
                          ? widened(shape->points[index])
                          : (point){box.x + (index == 1 || index == 2 ? (double)box.width : 0),
                                    box.y + (index >= 2 ? (double)box.height : 0)};
    return moved_along(widened(shape->position), turned(sconce_turn(shape->rotation), own), 1);
}

static extent extent_of(const sconce_occluder *shape) {
    extent box = {corner_of(shape, 0), corner_of(shape, 0)};
    for (size_t i = 1; i < corner_count(shape); i++) {
        const point corner = corner_of(shape, i);
        box.low = (point){lesser(box.low.x, corner.x), lesser(box.low.y, corner.y)};
        box.high = (point){greater(box.high.x, corner.x), greater(box.high.y, corner.y)};
    }
    return box;
}

static bool has_same_outline(const comparison *job, const sconce_occluder *before,
                             const sconce_occluder *after) {
    if (corner_count(before) != corner_count(after) ||
        (before->shape == SCONCE_SHAPE_LINE) != (after->shape == SCONCE_SHAPE_LINE))
        return false;
    const point move = difference(corner_of(after, 0), corner_of(before, 0));
    for (size_t i = 1; i < corner_count(before); i++)
        if (!is_same_place(job->after, moved_along(corner_of(before, i), move, 1),
                           corner_of(after, i)))
            return false;
    return true;
}

static bool has_same_faces(const sconce_occluder *before, const sconce_occluder *after) {
    return before->faces == after->faces || after->shape == SCONCE_SHAPE_LINE;
}

static int32_t count_occluder_changes(comparison *job, const void *before, const void *after) {
    return !has_same_outline(job, before, after) + !has_same_faces(before, after);
}

static bool touches_any(extent box, const extent *shaded, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (extents_touch(box, shaded[i]))
            return true;
    return false;
}

static match_list list_occluders(comparison *job, const snapshot *of) {
    match_list list = sconce_match_list(job, of->frame->occluder_count);
    for (size_t i = 0; list.items && i < of->frame->occluder_count; i++) {
        const sconce_occluder *shape = &of->frame->occluders[i];
        add_to_match(&list, shape, shape->name, corner_of(shape, 0));
    }
    return list;
}

/* Either item may be NULL. */
static void note_occluder(comparison *job, const match_item *was, const match_item *is) {
    const phrase name =
        sconce_item_name(was ? job->before : job->after, was ? was : is, "occluder");
    const sconce_occluder *before = was ? was->thing : NULL, *after = is ? is->thing : NULL;
    const sconce_subject subject = {
        name.text, was ? sconce_pixels_of(job->before, extent_of(before)) : (sconce_rect){0},
        is ? sconce_pixels_of(job->after, extent_of(after)) : (sconce_rect){0}};
    if (!was || !is)
        sconce_note(job, "occluder", "occluders", subject, "%s blocks|block light",
                    is ? "now" : "no longer");
    else if (!has_same_outline(job, before, after))
        sconce_note(job, "occluder", "occluders", subject,
                    "blocks|block light with another outline");
    else if (!is_same_place(job->after, was->place, is->place))
        sconce_note(job, "occluder", "occluders", subject, "moved by %s",
                    sconce_move_words(job->after, difference(is->place, was->place)).text);
    else if (!has_same_faces(before, after))
        sconce_note(job, "occluder", "occluders", subject, "changed faces from %s to %s",
                    sconce_faces_name(before->faces), sconce_faces_name(after->faces));
}

void sconce_compare_occluders(comparison *job, const extent *shaded, size_t shaded_count) {
    const match_list before = list_occluders(job, job->before),
                     after = list_occluders(job, job->after);
    sconce_match(job, before, after, count_occluder_changes);
    for (const match_item *was = before.items; was && was < before.items + before.count; was++) {
        const match_item *is = was->partner == UNMATCHED ? NULL : &after.items[was->partner];
        if (touches_any(extent_of(was->thing), shaded, shaded_count))
            note_occluder(job, was, is);
        else if (is && touches_any(extent_of(is->thing), shaded, shaded_count))
            note_occluder(job, NULL, is);
    }
    for (const match_item *is = after.items; is && is < after.items + after.count; is++)
        if (is->partner == UNMATCHED && touches_any(extent_of(is->thing), shaded, shaded_count))
            note_occluder(job, NULL, is);
}

/* --- Lights that were left out --- */

const sconce_left_out_light *sconce_find_left_out(const snapshot *of, const char *name) {
    for (size_t i = 0; name && i < of->left_out_count; i++)
        if (of->left_out[i].name && strcmp(of->left_out[i].name, name) == 0)
            return &of->left_out[i];
    return NULL;
}

static bool describes_light(const snapshot *of, const char *name) {
    for (size_t i = 0; name && i < of->frame->light_count; i++)
        if (of->frame->lights[i].name && strcmp(of->frame->lights[i].name, name) == 0)
            return true;
    return false;
}

static match_list list_left_out(comparison *job, const snapshot *of) {
    const view eye = view_of(&of->frame->camera);
    match_list list = sconce_match_list(job, of->left_out_count);
    for (size_t i = 0; list.items && i < of->left_out_count; i++) {
        const sconce_rect area = of->left_out[i].area;
        const point middle = {area.x + area.width / 2.0, area.y + area.height / 2.0};
        if (area.width && area.height)
            add_to_match(&list, &of->left_out[i], of->left_out[i].name, to_world(&eye, middle));
    }
    return list;
}

static sconce_rect area_of(const void *light) {
    return ((const sconce_left_out_light *)light)->area;
}

/* An area is rounded outwards to whole pixels, so a side may be one more or less. */
static int32_t count_area_changes(comparison *job, const void *before, const void *after) {
    (void)job;
    return abs(area_of(before).width - area_of(after).width) > 1 ||
           abs(area_of(before).height - area_of(after).height) > 1;
}

static void note_left_out(comparison *job, const match_item *was, const match_item *is) {
    const phrase name = sconce_item_name(job->before, was, "light");
    const sconce_subject subject = {name.text, area_of(was->thing),
                                    is ? area_of(is->thing) : (sconce_rect){0}};
    if (!is && describes_light(job->after, was->name))
        sconce_note(job, "left-out", "lights", subject, "was|were left out of the golden");
    else if (!is)
        sconce_note(job, "gone", "lights", subject, "is|are gone");
    else if (count_area_changes(job, was->thing, is->thing))
        sconce_note(job, "size", "lights", subject, "covers|cover another area");
    else if (size_of(difference(is->place, was->place)) * job->after->frame->camera.zoom > 1)
        sconce_note(job, "moved", "lights", subject, "moved by about %s",
                    sconce_move_words(job->after, difference(is->place, was->place)).text);
}

void sconce_compare_left_out(comparison *job) {
    const match_list before = list_left_out(job, job->before),
                     after = list_left_out(job, job->after);
    sconce_match(job, before, after, count_area_changes);
    for (const match_item *was = before.items; was && was < before.items + before.count; was++)
        note_left_out(job, was, was->partner == UNMATCHED ? NULL : &after.items[was->partner]);
    for (const match_item *is = after.items; is && is < after.items + after.count; is++) {
        const phrase name = sconce_item_name(job->after, is, "light");
        if (is->partner == UNMATCHED && !describes_light(job->before, is->name))
            sconce_note(job, "new", "lights",
                        (sconce_subject){name.text, .after = area_of(is->thing)}, "is|are new");
    }
}
