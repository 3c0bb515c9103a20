/* The library in a Windows program that has a locale of its own. It writes to the current folder.
 */
#include <sconce/sconce.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                                          \
    if (!(condition))                                                                              \
    (fprintf(stderr, "line %d: %s; %s\n", __LINE__, #condition, error.message), exit(EXIT_FAILURE))

static sconce_error error;

static void encoded_bytes_are_released_either_way(void) {
    sconce_image image, again;
    size_t size = 0;
    EXPECT(sconce_image_create(3, 2, &image, &error));
    uint8_t *png = sconce_image_encode(&image, &size, &error);
    EXPECT(png && sconce_file_replace("光🔥.png", png, size, &error));
    sconce_encoded_free(png);
    free(sconce_image_encode(&image, &size, &error));
    EXPECT(sconce_image_load(".\\光🔥.png", &again, &error) && again.width == 3);
    sconce_image_free(&again);
    EXPECT(!sconce_image_load("caf\xe9.png", &again, &error) && strstr(error.message, "not UTF-8"));
    sconce_image_free(&image);
}

static void a_decimal_comma_changes_nothing(void) {
    static const char text[] = "{\"size\": [2, 2], \"lights\": [{\"position\": [1, 1], "
                               "\"radius\": -2.5}]}";
    EXPECT(setlocale(LC_ALL, "German") && *localeconv()->decimal_point == ',');
    EXPECT(sconce_file_replace("a.json", text, strlen(text), &error));
    EXPECT(!sconce_scene_load("a.json", &error) && strstr(error.message, "-2.5"));
    EXPECT(*localeconv()->decimal_point == ',');
}

int main(void) {
    encoded_bytes_are_released_either_way();
    a_decimal_comma_changes_nothing();
    return EXIT_SUCCESS;
}
