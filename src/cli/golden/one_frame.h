/* One of a game's frames, checked against its golden or made its golden. */
#ifndef SCONCE_CLI_GOLDEN_ONE_FRAME_H
#define SCONCE_CLI_GOLDEN_ONE_FRAME_H

#include "cli/golden/pairs.h"

/* Gives the frame's entry, as report/golden.h has it, or NULL if memory ran out. An update's has
 * "written" too, and a failure's has "pictures" if there is to be a page. An error is printed. */
json_t *check_or_update_frame(const golden_request *asked, const golden_pair *pair,
                              const sconce_options *options);

#endif
