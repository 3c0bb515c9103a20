/* The pictures, pages and scripts that the commands write end with a checksum of themselves. It
 * lets a later run tell our own unedited file, which it may replace, from one of the user's. It
 * guards against accidents, not against forgery. */
#ifndef SCONCE_REPORT_CHECKSUM_H
#define SCONCE_REPORT_CHECKSUM_H

#include <sconce/image.h>

/* Saves a PNG whose checksum is in a text chunk, which viewers ignore. */
bool report_save_picture(const char *path, const sconce_image *image, sconce_error *error);

/* How a language opens and closes a comment. */
typedef struct comment_marks {
    const char *open, *close;
} comment_marks;

/* A copy of the text, to be freed, with its checksum in a comment on a last line. *size grows to
 * match. NULL if memory ran out. */
char *report_with_checksum(const char *text, size_t *size, comment_marks comment);

/* Whether the bytes came from one of those two functions and are unchanged. */
bool report_checksum_holds(const uint8_t *bytes, size_t size);

#endif
