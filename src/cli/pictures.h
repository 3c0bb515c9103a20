/* Pictures that a command reads. A capture may be upside down, framed or enlarged. */
#ifndef SCONCE_CLI_PICTURES_H
#define SCONCE_CLI_PICTURES_H

#include "cli/flags.h"

/* They apply in this order: crop, shrink by `scale`, flip. Zeroed, they change nothing. */
typedef struct capture_flags {
    sconce_rect crop;
    int32_t scale;
    bool flip_y;
} capture_flags;

extern const flag_type AS_RECT; /* sconce_rect */

/* clang-format off */
#define CAPTURE_FLAGS(given)                                                                       \
    {"crop", "X,Y,W,H", &AS_RECT, &(given)->crop, "use this part of the second image"},            \
    {"capture-scale", "N", &AS_POSITIVE_INT, &(given)->scale, "it is N times as large each way"},  \
    {"flip-y", NULL, &AS_SWITCH, &(given)->flip_y, "it is upside down, as glReadPixels gives it"}
/* clang-format on */

bool adjusts_anything(const capture_flags *given);

/* These declare the file to the guard, and print why if they fail. */
bool load_picture(const char *file, sconce_image *image);
bool load_capture(const char *file, const capture_flags *given, sconce_image *image);

typedef struct size_advice {
    char text[256];
} size_advice;

/* Names both sizes, the likely reason and the flag that accepts it. */
size_advice explain_size(const sconce_image *capture, const capture_flags *given, int32_t width,
                         int32_t height);

/* The same for a stage of a frame, whose light buffer may have a size of its own. */
size_advice explain_stage_size(const sconce_image *capture, const capture_flags *given,
                               const sconce_frame *frame, sconce_stage stage);

static inline bool has_size(const sconce_image *image, sconce_size size) {
    return image->width == size.width && image->height == size.height;
}

#endif
