/* What the Check suites share. Each test runs in a process of its own, in a new empty folder that
 * is removed afterwards. Helpers fail the test themselves, so their results need no checking. */
#ifndef SCONCE_TESTS_SUPPORT_H
#define SCONCE_TESTS_SUPPORT_H

#include <sconce/sconce.h>

#include <check.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* Each suite defines this. */
void add_tests(TCase *tests);

/* For a call that was given &error. */
#define assert_ok(call, error) ck_assert_msg(call, "%s", (error).message)
#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "expected \"%s\" in: %.2000s", part, text)

/* Files. Text is valid until the test ends. */

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
const char *read_text(const char *path);
bool file_exists(const char *path);
__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);

/* Frees `memory` when the test ends. */
void *kept(void *memory);
void release_kept(void);

/* Images and verdicts, valid until the test ends. */

sconce_image new_image(int32_t width, int32_t height, uint32_t rrggbbaa);
sconce_image loaded(const char *path);
void save(const char *path, sconce_image image);
sconce_image rendered(const sconce_frame *frame, sconce_stage stage);
sconce_verdict verdict_on(const sconce_frame *frame, sconce_image capture,
                          const sconce_verify_options *wanted);
uint32_t rgb_at(sconce_image image, int32_t x, int32_t y); /* 0xrrggbb */
void assert_same_pixels(sconce_image expected, sconce_image actual, const char *what);

/* Commands. */

typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

/* Whether `sconce` is the Windows build, from the folder that $SCONCE_UNDER_WINE names. */
bool is_under_wine(void);

/* Runs a shell command line with the built programs first on PATH. $SOURCE is the checkout. */
outcome run(const char *command);

/* The same, and the exit status must be this one. */
outcome run_expecting(int status, const char *command);

/* The same, and it must print one JSON object. Release it with json_decref. */
json_t *run_for_json(int status, const char *command);

/* The object has this key, with the value that the JSON text gives. */
void assert_json(const json_t *object, const char *key, const char *expected);

/* The HTML of a page in the test's folder, once its scripts have run in headless Chromium. */
const char *dump_page(const char *page);

#endif
