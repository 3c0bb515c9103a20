/* A shortcut for scenes of many lights, since a JSON tree of them costs more than drawing them.
 *
 * It takes out of a file's text each light that has only numbers, a colour and a name, and that the
 * full reader would accept without a word. It refuses nothing: all else is left to that reader. */
#ifndef SCONCE_SCENE_PLAIN_LIGHTS_H
#define SCONCE_SCENE_PLAIN_LIGHTS_H

#include "scene/loader.h"

/* What is left: valid JSON only if the whole was. */
typedef struct remainder_text {
    char *text; /* NULL if nothing was taken; release it with free */
    size_t size, capacity;
    uint64_t values, containers; /* that were taken, as their limits count them */
} remainder_text;

/* Fills the loader's `plain`. The text ends in a NUL. False only if memory runs out. */
bool sconce_take_plain_lights(loader *load, const char *text, size_t size, remainder_text *rest);

/* Of the string that starts at `at`, or else `end`. */
static inline const char *closing_quote(const char *at, const char *end) {
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at;
}

#endif
