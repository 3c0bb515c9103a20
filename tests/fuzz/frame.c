/* Any bytes as a frame, through every kernel against the model. The first eight seed a random
 * frame, and the rest overwrite its numbers, five bytes at a time: which one, and its new bits. */
#include "support/kernel_check.h"
#include "support/random_frame.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WIDTH = 96, MOST_HEIGHT = 40, MOST_LIGHTS = 6, MOST_QUADS = 4, MOST_FIELDS = 160 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

typedef struct fields {
    char *words[MOST_FIELDS];
    size_t count;
} fields;

/* Each word from `first` up to `end`. */
static void add_fields(fields *list, void *first, const void *end) {
    for (char *word = first; word < (const char *)end; word += 4)
        list->words[list->count++] = word;
}

static fields list_fields(random_frame *made) {
    sconce_frame *frame = &made->frame;
    fields list = {.count = 0};
    add_fields(&list, &frame->background, &frame->light_buffer.dither);
    add_fields(&list, &frame->camera, &frame->camera + 1);
    for (size_t i = 0; i < frame->light_count; i++)
        add_fields(&list, &made->lights[i].position, &made->lights[i].attenuation + 1);
    for (size_t i = 0; i < frame->quad_count; i++)
        add_fields(&list, &made->quads[i].source, &made->quads[i].flips + 1);
    return list;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static random_frame made;
    uint64_t seed = 0;
    if (size < sizeof seed)
        return 0;
    memcpy(&seed, bytes, sizeof seed);
    make_random_frame(seed, &made);
    sconce_frame *frame = &made.frame;
    frame->width = 1 + (frame->width - 1) % MOST_WIDTH;
    frame->height = 1 + (frame->height - 1) % MOST_HEIGHT;
    frame->light_count %= MOST_LIGHTS + 1;
    frame->quad_count %= MOST_QUADS + 1;
    const fields list = list_fields(&made);
    for (size_t at = sizeof seed; at + 5 <= size; at += 5)
        memcpy(list.words[bytes[at] % list.count], bytes + at + 1, 4);
    path_counts taken[ISA_COUNT] = {0};
    prepared_frame prepared;
    if (sconce_prepare(frame, NULL, &prepared, NULL) && !kernels_match_model(&prepared, 1, taken))
        abort();
    sconce_prepared_free(&prepared);
    return 0;
}
