#include "core/coding.h"

light_coding sconce_light_coding(const sconce_light_buffer *buffer) {
    static const int32_t largest[SCONCE_FORMAT_IDEAL + 1][3] = {
        [SCONCE_FORMAT_RGB8] = {255, 255, 255},
        [SCONCE_FORMAT_RGB4] = {15, 15, 15},
        [SCONCE_FORMAT_RGB565] = {31, 63, 31},
        [SCONCE_FORMAT_RGB10] = {1023, 1023, 1023}};
    const int32_t *m = largest[buffer->format];
    return (light_coding){
        buffer->format, buffer->scale, {m[0], m[1], m[2]}, buffer->dither && m[0], buffer->blend};
}
