#include "verify/weigh.h"

#include "core/error.h"
#include "verify/ranges/reference.h"

#include <string.h>

void sconce_be_inconclusive(sconce_verdict *verdict, const char *why, const char *fix) {
    verdict->pass = false;
    verdict->inconclusive = true;
    verdict->cause = "inconclusive";
    verdict->fix = fix;
    sconce_print_line(verdict->detail, sizeof verdict->detail, "%s", why);
}

/* Counts the ignored pixels, and finds whether any that has light is left. */
static bool weigh_ignored(const verification *run) {
    const sconce_image *lit = &run->reference.picture;
    sconce_frame frame = run->frame;
    frame.light_count = 0;
    prepared_frame prepared;
    sconce_image dark = {0};
    const bool drawn =
        sconce_prepare(&frame, &run->options, &prepared, run->error) &&
        sconce_draw_stage(&prepared, run->wanted.stage, &run->options, &dark, run->error);
    int64_t pixels[2][2] = {{0}}; /* by whether they are ignored, and whether they have light */
    for (int32_t y = 0; drawn && y < lit->height; y++)
        for (int32_t x = 0; x < lit->width; x++)
            pixels[run->ignored[y * lit->width + x]]
                  [memcmp(sconce_image_at(lit, x, y), sconce_image_at(&dark, x, y), 3) != 0]++;
    run->verdict->ignored_pixels = pixels[true][false] + pixels[true][true];
    if (run->verdict->pass && !pixels[false][true] && (pixels[true][true] || !pixels[false][false]))
        sconce_be_inconclusive(run->verdict, "every pixel that has light is ignored",
                               "Ignore less, or capture a frame whose lights are in the open.");
    sconce_image_free(&dark);
    sconce_prepared_free(&prepared);
    return drawn;
}

bool sconce_weigh_verdict(verification *run) {
    return !run->ignored || weigh_ignored(run);
}
