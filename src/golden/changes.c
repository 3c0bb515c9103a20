#include "golden/changes.h"

#include "core/light_place.h"

#include <string.h>

/* With fewer subjects than this, each gets its own sentence. */
enum { LEAST_TOGETHER = 3 };

void *sconce_comparison_memory(comparison *job, size_t count, size_t size) {
    void *memory =
        job->has_failed ? NULL : sconce_pool_allocate(job->memory, count, size, job->error);
    job->has_failed |= !memory;
    return memory;
}

static const char *kept(comparison *job, const char *text) {
    char *copy = sconce_comparison_memory(job, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

phrase sconce_phrase(const char *format, ...) {
    phrase made;
    va_list values;
    va_start(values, format);
    sconce_print_line_v(made.text, sizeof made.text, format, values);
    va_end(values);
    return made;
}

void sconce_note(comparison *job, const char *kind, const char *noun, sconce_subject subject,
                 const char *format, ...) {
    char words[1024];
    va_list values;
    va_start(values, format);
    sconce_print_line_v(words, sizeof words, format, values);
    va_end(values);
    finding *grown = job->has_failed ? NULL
                                     : sconce_grow(job->findings, &job->capacity, job->count + 1,
                                                   sizeof *grown, job->error);
    job->has_failed |= !grown;
    if (!grown)
        return;
    job->findings = grown;
    subject.name = kept(job, subject.name ? subject.name : "");
    job->findings[job->count++] = (finding){kind, noun, kept(job, words), subject};
}

/* --- From findings to changes --- */

static int by_words(const void *a, const void *b) {
    const finding *one = *(const finding *const *)a, *other = *(const finding *const *)b;
    int order = strcmp(one->words, other->words);
    if (!order)
        order = strcmp(one->noun ? one->noun : "", other->noun ? other->noun : "");
    return order ? order : (one > other) - (one < other);
}

static bool is_alike(const finding *a, const finding *b) {
    return strcmp(a->words, b->words) == 0 &&
           strcmp(a->noun ? a->noun : "", b->noun ? b->noun : "") == 0;
}

/* "is|are gone" is "is gone" for one subject, and "are gone" for several. The forms may have a few
 * words before them, as in "no longer casts|cast shadows", but no text of the user's. */
static const char *sentence(comparison *job, const char *subject, const char *words, bool plural) {
    const size_t before_bar = strspn(words, "abcdefghijklmnopqrstuvwxyz ");
    char text[2048];
    if (words[before_bar] != '|') {
        sconce_print_line(text, sizeof text, "%s %s", subject, words);
        return kept(job, text);
    }
    size_t verb = before_bar;
    while (verb > 0 && words[verb - 1] != ' ')
        verb--;
    const char *several = words + before_bar + 1;
    sconce_print_line(text, sizeof text, "%s %.*s%s", subject, (int)(plural ? verb : before_bar),
                      words, plural ? several : several + strcspn(several, " "));
    return kept(job, text);
}

static bool is_listed(const sconce_subject *subjects, size_t count, const sconce_subject *subject) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(subjects[i].name, subject->name) == 0 &&
            memcmp(&subjects[i].before, &subject->before, sizeof subject->before) == 0 &&
            memcmp(&subjects[i].after, &subject->after, sizeof subject->after) == 0)
            return true;
    return false;
}

/* Each change takes the place of one of its findings, so they stay in the order of finding. A light
 * that reaches several layers was found once for each. */
static void fold(comparison *job, const finding *const *alike, size_t count,
                 sconce_change *places) {
    const finding *first = alike[0];
    sconce_subject *subjects = sconce_comparison_memory(job, count, sizeof *subjects);
    if (!subjects)
        return;
    size_t distinct = 0;
    for (size_t i = 0; first->noun && i < count; i++)
        if (!is_listed(subjects, distinct, &alike[i]->subject))
            subjects[distinct++] = alike[i]->subject;
    sconce_change *place = &places[first - job->findings];
    *place = (sconce_change){first->kind, first->words, subjects, distinct};
    if (distinct >= LEAST_TOGETHER) {
        const phrase all =
            sconce_phrase("%.200s and %zu other %s", subjects[0].name, distinct - 1, first->noun);
        place->text = sentence(job, all.text, first->words, true);
        return;
    }
    for (size_t i = 0; i < distinct; i++)
        places[alike[i] - job->findings] = (sconce_change){
            first->kind, sentence(job, subjects[i].name, first->words, false), &subjects[i], 1};
}

bool sconce_list_changes(comparison *job, sconce_golden_result *result) {
    const finding **sorted = sconce_comparison_memory(job, job->count, sizeof(const finding *));
    sconce_change *changes = sconce_comparison_memory(job, job->count, sizeof *changes);
    if (!sorted || !changes)
        return false;
    for (size_t i = 0; i < job->count; i++)
        sorted[i] = &job->findings[i];
    qsort((void *)sorted, job->count, sizeof(const finding *), by_words);
    for (size_t first = 0, end = 0; first < job->count; first = end) {
        while (end < job->count && is_alike(sorted[first], sorted[end]))
            end++;
        fold(job, sorted + first, end - first, changes);
    }
    result->changes = changes;
    for (size_t i = 0; i < job->count; i++)
        if (changes[i].kind)
            changes[result->change_count++] = changes[i];
    return !job->has_failed;
}

/* --- Colours, places and lengths --- */

static phrase hex_of(sconce_color color) {
    const double channels[3] = {color.r, color.g, color.b};
    unsigned codes[3];
    for (int32_t c = 0; c < 3; c++)
        codes[c] = (unsigned)(255 * clamp(channels[c], 0, 1) + 0.5);
    return sconce_phrase("#%02x%02x%02x", codes[0], codes[1], codes[2]);
}

static bool is_over_white(sconce_color color) {
    return color.r > 1 || color.g > 1 || color.b > 1;
}

phrase sconce_color_words(sconce_color color, sconce_color other) {
    const phrase hex = hex_of(color);
    if (!is_over_white(color) && !is_over_white(other) && strcmp(hex.text, hex_of(other).text) != 0)
        return hex;
    return sconce_phrase("(%.4g, %.4g, %.4g)", color.r, color.g, color.b);
}

static own_axes game_axes(const snapshot *of) {
    const sconce_light as_light = {.matrix = of->origin.view};
    return is_flattened(&as_light) ? (own_axes){{1, 0}, {0, 1}} : matrix_of(&as_light);
}

/* Adding zero turns -0 into 0. */
static double to_hundredths(double value) {
    return round(100 * value) / 100 + 0.0;
}

phrase sconce_move_words(const snapshot *of, point move) {
    const own_axes axes = game_axes(of);
    const double area = cross_product(axes.x, axes.y);
    return sconce_phrase("(%.9g, %.9g)", to_hundredths(cross_product(move, axes.y) / area),
                         to_hundredths(cross_product(axes.x, move) / area));
}

phrase sconce_place_words(const snapshot *of, point place) {
    return sconce_move_words(of, difference(place, widened(of->origin.view_offset)));
}

double sconce_game_length(const snapshot *of, double length) {
    const own_axes axes = game_axes(of);
    return length / sqrt(fabs(cross_product(axes.x, axes.y)));
}

sconce_rect sconce_pixels_of(const snapshot *of, extent box) {
    const view eye = view_of(&of->frame->camera);
    const point corners[4] = {
        to_screen(&eye, box.low), to_screen(&eye, (point){box.high.x, box.low.y}),
        to_screen(&eye, (point){box.low.x, box.high.y}), to_screen(&eye, box.high)};
    const pixel_box seen = sconce_box_of_corners(corners, 0.5, frame_box(of->frame));
    return box_is_empty(seen)
               ? (sconce_rect){0}
               : (sconce_rect){seen.left, seen.top, seen.right - seen.left, seen.bottom - seen.top};
}
