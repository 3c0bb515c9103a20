#include "report/json.h"

#include <sconce/file.h>

#include <b64/cencode.h>
#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *report_text(const char *text) {
    if (!text)
        return json_null();
    json_t *value = json_string(text);
    char *ascii = value ? NULL : strdup(text);
    if (ascii) {
        for (char *c = ascii; *c; c++)
            if (*c & 0x80)
                *c = '?';
        value = json_string(ascii);
        free(ascii);
    }
    return value;
}

json_t *report_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *report_data_url(const char *type, const uint8_t *bytes, size_t size) {
    char prefix[64];
    const size_t start = (size_t)snprintf(prefix, sizeof prefix, "data:%s;base64,", type);
    char *url = malloc(start + size / 2 * 3 + 8); /* a third more, and libb64's line breaks */
    if (!url)
        return NULL;
    memcpy(url, prefix, start);
    base64_encodestate encoder;
    base64_init_encodestate(&encoder);
    char *end = url + start;
    end += base64_encode_block((const char *)bytes, (int)size, end, &encoder);
    end += base64_encode_blockend(end, &encoder);
    size_t length = start;
    for (const char *c = url + start; c < end; c++)
        if (*c != '\n')
            url[length++] = *c;
    json_t *value = json_stringn_nocheck(url, length);
    free(url);
    return value;
}

json_t *report_image(const sconce_image *image) {
    size_t size = 0;
    uint8_t *png = sconce_image_encode(image, &size, NULL);
    json_t *value = png ? report_data_url("image/png", png, size) : NULL;
    sconce_encoded_free(png);
    return value;
}

json_t *report_packed(const uint8_t *bytes, size_t size) {
    enum { FASTEST = 1 };
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(FASTEST);
    const size_t room = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *packed = deflater ? malloc(room) : NULL;
    json_t *url =
        packed ? report_data_url("application/zlib", packed,
                                 libdeflate_zlib_compress(deflater, bytes, size, packed, room))
               : NULL;
    free(packed);
    libdeflate_free_compressor(deflater);
    return url;
}

/* Jansson returns 0 from a change that worked, and takes over the new value in either case. */
static json_t *if_changed(json_t *container, int status) {
    if (status == 0)
        return container;
    json_decref(container);
    return NULL;
}

json_t *report_with(json_t *object, const char *key, json_t *value) {
    return if_changed(object, json_object_set_new(object, key, value));
}

json_t *report_with_all(json_t *object, json_t *more) {
    return if_changed(object, json_object_update_new(object, more));
}

json_t *report_append(json_t *array, json_t *item) {
    return if_changed(array, json_array_append_new(array, item));
}

json_t *report_joined(json_t *first, const char *between, json_t *second) {
    json_t *both = first && second ? json_sprintf("%s%s%s", json_string_value(first), between,
                                                  json_string_value(second))
                                   : NULL;
    json_decref(first);
    json_decref(second);
    return both;
}
