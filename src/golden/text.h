/* A golden as files: one text, and pictures that are named after their own pixels. */
#ifndef SCONCE_GOLDEN_TEXT_H
#define SCONCE_GOLDEN_TEXT_H

#include "golden/snapshot.h"

typedef struct picture_file {
    const sconce_image *image;
    char name[32]; /* "light-0123456789ab.png" */
    struct picture_file *next;
} picture_file;

typedef struct golden_files {
    const char *text;
    size_t size;
    picture_file *pictures;
} golden_files;

/* They are made in the pool, and borrow the snapshot's pictures. */
bool sconce_golden_files(const snapshot *taken, pool *memory, golden_files *files,
                         sconce_error *error);

/* Whether a golden's picture could have this name, and whether this picture would have it. */
bool sconce_is_picture_name(const char *name);
bool sconce_is_name_of_picture(const char *name, const sconce_image *image);

#endif
