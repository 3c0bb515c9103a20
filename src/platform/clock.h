#ifndef SCONCE_PLATFORM_CLOCK_H
#define SCONCE_PLATFORM_CLOCK_H

#include <time.h>

/* Since some fixed moment. It never runs backwards. */
static inline double sconce_now_in_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

#endif
