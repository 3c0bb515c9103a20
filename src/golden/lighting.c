/* For each pair of layers, the lights that reached the old one are compared with those that reach
 * the new one. If anything differs, the new art is drawn under both. What was found stands only if
 * those two pictures differ, so lights that are written another way and draw the same are no
 * change.
 */
#include "golden/lighting.h"

#include "core/light_place.h"
#include "golden/light_changes.h"
#include "golden/other_changes.h"
#include "golden/showing.h"

#include <string.h>

/* --- The lights of a layer --- */

/* An engine may draw one light differently on some layers. An exporter then lists it again, as
 * "NAME on LAYER". This gives NAME. */
static const char *own_name(comparison *job, const snapshot *of, const char *name) {
    static const char joint[] = " on ";
    for (const char *at = name; at && (at = strstr(at, joint)); at++) {
        size_t layer = 0;
        if (!sconce_find_layer(of->frame, at + strlen(joint), &layer, NULL))
            continue;
        char *own = sconce_comparison_memory(job, (size_t)(at - name) + 1, 1);
        return own ? memcpy(own, name, (size_t)(at - name)) : name;
    }
    return name;
}

/* With NO_OWNER, it lists every light once. */
static match_list list_lights(comparison *job, const side_of_pair *side, size_t owner) {
    const sconce_frame *frame = side->of->frame;
    match_list list = sconce_match_list(job, frame->light_count);
    for (size_t i = 0; list.items && side->names && owner != GLOW && i < frame->light_count; i++) {
        const sconce_light *light = &frame->lights[i];
        if (!is_off(light) &&
            (owner == NO_OWNER ? side->names[i] == light->name : reaches_layer(light, owner)))
            add_to_match(&list, light, side->names[i], widened(light->position));
    }
    return list;
}

static side_of_pair side_of(comparison *job, const snapshot *of) {
    const sconce_frame *frame = of->frame;
    side_of_pair side = {
        .of = of, .names = sconce_comparison_memory(job, frame->light_count, sizeof(const char *))};
    for (size_t i = 0; side.names && i < frame->light_count; i++)
        side.names[i] = own_name(job, of, frame->lights[i].name);
    side.all = list_lights(job, &side, NO_OWNER);
    return side;
}

/* --- What changed --- */

static sconce_rect pixels_of(const side_of_pair *side, const match_item *item) {
    return sconce_pixels_of(side->of, sconce_extent_of_light(item->thing));
}

/* The same light among all of the other frame's, whichever layers it reaches there; or NULL. */
static const match_item *elsewhere(const side_of_pair *side, const side_of_pair *other,
                                   const match_item *item) {
    for (const match_item *each = side->all.items; each < side->all.items + side->all.count; each++)
        if (each->thing == item->thing ||
            (each->name && item->name && strcmp(each->name, item->name) == 0 &&
             is_same_place(side->of, each->place, item->place)))
            return each->partner == UNMATCHED ? NULL : &other->all.items[each->partner];
    return NULL;
}

/* An exporter that parts one item's art into several layers adds remarks to its name, such as
 * " (specular)". Those mean nothing in the game. */
static phrase art_name(const pair_comparison *both) {
    phrase name = sconce_phrase("%s", both->pair->name ? both->pair->name : "the art");
    for (char *remark;
         (remark = strrchr(name.text, '(')) && remark > name.text && remark[-1] == ' ';) {
        if (strcmp(remark + 1 + strspn(remark + 1, "abcdefghijklmnopqrstuvwxyz "), ")") != 0)
            break;
        remark[-1] = '\0';
    }
    return name;
}

/* A light that reaches the layer in only one of the frames. */
static void note_lone_light(const pair_comparison *both, const match_item *item, bool is_old) {
    comparison *job = both->job;
    const side_of_pair *side = is_old ? &both->before : &both->after,
                       *other = is_old ? &both->after : &both->before;
    const sconce_rect area = pixels_of(side, item);
    if (!sconce_falls_on_pair(both, area))
        return;
    const phrase name = sconce_item_name(side->of, item, "light");
    const sconce_subject subject = {name.text, is_old ? area : (sconce_rect){0},
                                    is_old ? (sconce_rect){0} : area};
    const match_item *twin = elsewhere(side, other, item);
    const sconce_left_out_light *left_out = sconce_find_left_out(other->of, item->name);
    if (twin && !layers_reached_by(other->of->frame, twin->thing))
        sconce_note(job, "reach", "lights", subject,
                    is_old ? "no longer reaches|reach anything" : "reached nothing before");
    else if (twin)
        sconce_note(job, "reach", "lights", subject, "%s reaches|reach %.200s",
                    is_old ? "no longer" : "now", art_name(both).text);
    else if (!left_out)
        sconce_note(job, is_old ? "gone" : "new", "lights", subject, "is|are %s",
                    is_old ? "gone" : "new");
    else if (is_old)
        sconce_note(job, "left-out", "lights", subject, "can no longer be judged: %.400s",
                    left_out->reason ? left_out->reason : "the exporter left it out");
}

/* While there are `trials` left, a light is passed over if it draws the same by itself. */
static void note_matched_light(const pair_comparison *both, const match_item *was,
                               const match_item *is, int32_t *trials) {
    comparison *job = both->job;
    if (is_same_place(job->after, was->place, is->place) &&
        !sconce_count_light_changes(job, was->thing, is->thing))
        return;
    /* One light may have stopped reaching the layer as another like it began to. */
    const match_item *twin = elsewhere(&both->before, &both->after, was);
    if (twin && !is_same_place(job->after, twin->place, is->place)) {
        note_lone_light(both, was, true);
        note_lone_light(both, is, false);
        return;
    }
    phrase name = sconce_item_name(job->before, was, "light");
    if (was->name && is->name && strcmp(was->name, is->name) != 0)
        name = sconce_phrase("%.120s (now %.120s)", was->name, is->name);
    const sconce_subject subject = {name.text, pixels_of(&both->before, was),
                                    pixels_of(&both->after, is)};
    if (!sconce_falls_on_pair(both, subject.before) && !sconce_falls_on_pair(both, subject.after))
        return;
    if ((*trials)-- <= 0 || sconce_light_change_shows(both, *was, *is))
        sconce_note_light_changes(job, was->thing, is->thing, subject);
}

/* Whether the art has lost all its lights, though they still shine on other art. */
static bool has_lost_all_light(const pair_comparison *both) {
    const match_list before = both->before.lights;
    bool all_shine = before.count > 0 && both->after.lights.count == 0;
    for (size_t i = 0; all_shine && i < before.count; i++) {
        const match_item *twin = elsewhere(&both->before, &both->after, &before.items[i]);
        all_shine =
            twin && (before.count > 1 || layers_reached_by(both->after.of->frame, twin->thing));
    }
    return all_shine;
}

static void note_lights(const pair_comparison *both, int32_t trials) {
    const match_list before = both->before.lights, after = both->after.lights;
    if (has_lost_all_light(both)) {
        NOTE_OF_FRAME(both->job, "reach", "no light reaches %.200s any more", art_name(both).text);
        return;
    }
    for (const match_item *was = before.items; was < before.items + before.count; was++)
        if (was->partner == UNMATCHED)
            note_lone_light(both, was, true);
        else
            note_matched_light(both, was, &after.items[was->partner], &trials);
    for (const match_item *is = after.items; is < after.items + after.count; is++)
        if (is->partner == UNMATCHED)
            note_lone_light(both, is, false);
}

static bool is_main_ambient(const side_of_pair *side) {
    return is_same_color(ambient_of(side), side->of->frame->ambient);
}

static void note_surface(const pair_comparison *both) {
    comparison *job = both->job;
    const sconce_color before = ambient_of(&both->before), after = ambient_of(&both->after);
    const phrase from = sconce_color_words(before, after), to = sconce_color_words(after, before);
    const sconce_layer *was = layer_of(job->before, both->pair->before),
                       *is = layer_of(job->after, both->pair->after);
    if ((was && was->light_only) != (is && is->light_only))
        NOTE_OF_FRAME(job, "reach", "%.200s %s shows only where it is lit", art_name(both).text,
                      is && is->light_only ? "now" : "no longer");
    else if (is_same_color(before, after))
        return;
    else if (is_main_ambient(&both->before) && is_main_ambient(&both->after))
        NOTE_OF_FRAME(job, "ambient", "the ambient went from %s to %s", from.text, to.text);
    else
        NOTE_OF_FRAME(job, "ambient", "the ambient on %.200s went from %s to %s",
                      art_name(both).text, from.text, to.text);
}

static bool casts_shadows(const match_item *item) {
    return ((const sconce_light *)item->thing)->shadow > 0;
}

static void note_occluders(const pair_comparison *both) {
    const match_list before = both->before.lights, after = both->after.lights;
    extent *shaded = sconce_comparison_memory(both->job, before.count, sizeof *shaded);
    size_t count = 0;
    for (const match_item *was = before.items; shaded && was < before.items + before.count; was++) {
        if (was->partner == UNMATCHED || !casts_shadows(was) ||
            !casts_shadows(&after.items[was->partner]))
            continue;
        const extent a = sconce_extent_of_light(was->thing),
                     b = sconce_extent_of_light(after.items[was->partner].thing);
        if (extents_touch(a, b))
            shaded[count++] = (extent){{greater(a.low.x, b.low.x), greater(a.low.y, b.low.y)},
                                       {lesser(a.high.x, b.high.x), lesser(a.high.y, b.high.y)}};
    }
    if (count)
        sconce_compare_occluders(both->job, shaded, count);
}

static void note_order(const pair_comparison *both) {
    const match_list before = both->before.lights;
    bool is_reordered = false;
    for (size_t i = 0, last = 0; i < before.count; i++) {
        const size_t partner = before.items[i].partner;
        is_reordered |= partner < last;
        last = partner == UNMATCHED ? last : partner;
    }
    if (is_reordered && sconce_order_matters(both->before.of->frame))
        NOTE_OF_FRAME(both->job, "order", "the lights are drawn in another order");
}

static void note_differences(const pair_comparison *both, int32_t trials) {
    comparison *job = both->job;
    if (both->after.owner == GLOW) {
        NOTE_OF_FRAME(job, "reach", "no light reaches %.200s any more, nor does the ambient",
                      art_name(both).text);
    } else if (both->before.owner == GLOW) {
        NOTE_OF_FRAME(job, "reach", "%.200s is now lit, where it showed as it was painted",
                      art_name(both).text);
    } else {
        sconce_compare_settings(job);
        note_surface(both);
        note_lights(both, trials);
        note_occluders(both);
    }
}

/* Something has changed, but a light that is only written another way has no part in that. Each
 * trial draws the frame twice, so their number is limited. If no light shows by itself, they do
 * together. */
static void drop_what_does_not_show(const pair_comparison *both, size_t first) {
    enum { MOST_TRIALS = 32 };
    comparison *job = both->job;
    const size_t end = job->count;
    note_differences(both, MOST_TRIALS);
    const size_t kept = job->count - end;
    memmove(job->findings + first, job->findings + end, kept * sizeof *job->findings);
    job->count = kept ? first + kept : end;
}

static void compare_pair(pair_comparison *both) {
    comparison *job = both->job;
    both->before.lights = list_lights(job, &both->before, both->before.owner);
    both->after.lights = list_lights(job, &both->after, both->after.owner);
    if (job->has_failed)
        return;
    sconce_match(job, both->before.lights, both->after.lights, sconce_count_light_changes);
    const size_t found_before = job->count;
    note_differences(both, 0);
    if (job->count == found_before)
        note_order(both);
    if (job->count > found_before && sconce_change_shows(both))
        drop_what_does_not_show(both, found_before);
    else
        job->count = found_before;
}

void sconce_compare_lighting(comparison *job) {
    pair_comparison both = {job, NULL, side_of(job, job->before), side_of(job, job->after)};
    layer_pair *pairs = sconce_comparison_memory(job, MOST_LAYER_PAIRS, sizeof *pairs);
    if (!pairs)
        return;
    sconce_match(job, both.before.all, both.after.all, sconce_count_light_changes);
    const size_t count = sconce_pair_layers(job->before, job->after, pairs);
    for (both.pair = pairs; both.pair < pairs + count; both.pair++) {
        both.before.owner = both.pair->before;
        both.after.owner = both.pair->after;
        compare_pair(&both);
    }
    sconce_compare_left_out(job);
}
