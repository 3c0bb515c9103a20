/* The pixels of a capture that count for nothing. */
#ifndef SCONCE_VERIFY_IGNORE_H
#define SCONCE_VERIFY_IGNORE_H

#include <sconce/verify.h>

/* Gives a flag for each pixel of the stage, or NULL if the options ignore nothing. A pixel of a
 * smaller light buffer is ignored if any of the frame's under it is. Release the flags with free.
 */
bool sconce_map_ignored(const sconce_frame *frame, const sconce_verify_options *wanted,
                        uint8_t **flags, sconce_error *error);

/* The same for the pixels that the options' left-out lights may reach: those lights that were
 * switched off for the capture, or the others. */
bool sconce_map_left_out(const sconce_frame *frame, const sconce_verify_options *wanted,
                         bool switched_off, uint8_t **flags, sconce_error *error);

#endif
