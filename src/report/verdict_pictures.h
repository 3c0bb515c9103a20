/* The pictures of a verdict. A result with no ranges, as for a capture of the wrong size, shows the
 * capture alone. Where JSON is returned, NULL means that memory ran out. */
#ifndef SCONCE_REPORT_VERDICT_PICTURES_H
#define SCONCE_REPORT_VERDICT_PICTURES_H

#include "report/verdict.h"

/* The reference, the capture and a heat map of how far each pixel is outside its range. */
bool report_save_verdict_picture(const char *path, const report_verdict *result,
                                 sconce_error *error);

/* For an index: the capture, and that map if any pixel is outside. */
json_t *report_verdict_thumbnails(const report_verdict *result);

/* Only a small frame's page has every pixel's range. They are slow to find and to pack, so any
 * other has just those of the pixels that are outside or ignored. */
bool report_keeps_every_range(const sconce_image *capture);

/* What verdict_viewer.js shows. */
json_t *report_verdict_pictures(const report_verdict *result);

#endif
