/* A capture that was reduced to a palette, as an indexed PNG or a GIF is. */
#ifndef SCONCE_VERIFY_PALETTE_H
#define SCONCE_VERIFY_PALETTE_H

#include "verify/verification.h"

/* Names the cause if the pixels that are outside their ranges are so for that. */
void sconce_blame_palette(const verification *run);

#endif
