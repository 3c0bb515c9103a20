/* A search is bounded by a count of its work, and never by the clock, so that it gives one answer
 * on every machine and any number of threads. The unit is about one light that is placed, or shaded
 * at one pixel. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_WORK_H
#define SCONCE_VERIFY_DIAGNOSIS_WORK_H

#include "prepare/prepared.h"

/* Each is the count past which the search does no more of something. */
typedef enum work_limit {
    WORK_FOR_PAIRS = 1 << 25,  /* following leads, but for the best few */
    WORK_FOR_CAUSES = 1 << 29, /* asking causes for mistakes, which leaves some to prove those */
    WORK_FOR_ANYTHING = 1 << 30
} work_limit;

typedef struct search_work {
    double done;
    double to_place, at_a_pixel; /* all the frame's lights and occluders */
    bool is_unlimited;
    bool has_left_something; /* undone, because of a limit */
} search_work;

search_work sconce_no_work_yet(const prepared_frame *scene, bool is_unlimited);

/* Ask only if there is such work to do, since a no is remembered. */
static inline bool may_do(search_work *work, work_limit limit) {
    const bool may = work->is_unlimited || work->done <= (double)limit;
    work->has_left_something |= !may;
    return may;
}

/* Counts drawing so many pixels of an edited frame. False if that is not to be done. */
static inline bool spend_on(search_work *work, double pixels) {
    if (!may_do(work, WORK_FOR_ANYTHING))
        return false;
    work->done += work->to_place + pixels * work->at_a_pixel;
    return true;
}

#endif
