/* Images on disk. Paths are UTF-8 on Windows. Not in a renderer-only build. */
#ifndef SCONCE_FILE_H
#define SCONCE_FILE_H

#include <sconce/image.h>

SCONCE_BEGIN_DECLS

/* Reads a PNG or JPEG, with colours as stored. A damaged file is an error. Release the pixels with
 * sconce_image_free. */
SCONCE_API bool sconce_image_load(const char *path, sconce_image *image, sconce_error *error);

/* Writes a PNG through sconce_file_replace. An opaque image is saved without alpha. */
SCONCE_API bool sconce_image_save(const char *path, const sconce_image *image, sconce_error *error);

/* The bytes that sconce_image_save would write, *size of them. Release them with
 * sconce_encoded_free. Plain free does too, in a program that shares the library's C runtime. */
SCONCE_API uint8_t *sconce_image_encode(const sconce_image *image, size_t *size,
                                        sconce_error *error);

/* It takes NULL. */
SCONCE_API void sconce_encoded_free(uint8_t *bytes);

/* Writes beside `path` and renames, so that a failure leaves the old file whole. Meanwhile the
 * calling thread holds back SIGINT, SIGTERM, SIGHUP and SIGQUIT, except on Windows. A symbolic link
 * is followed, and a read-only file refused. A device, a pipe or /dev/stdout is written to as it
 * stands. */
SCONCE_API bool sconce_file_replace(const char *path, const void *bytes, size_t size,
                                    sconce_error *error);

SCONCE_END_DECLS

#endif
