/* The steps of a check, which an update takes too. */
#ifndef SCONCE_GOLDEN_CHECK_H
#define SCONCE_GOLDEN_CHECK_H

#include "golden/snapshot.h"

/* Starts a result with the shot's own verdict, and takes a snapshot in the result's memory. Free
 * the result even if this fails. */
bool sconce_open_shot(const sconce_shot *shot, const sconce_options *options,
                      sconce_golden_result *result, snapshot *taken, sconce_error *error);

/* Finishes that result. */
bool sconce_compare_snapshots(const snapshot *before, const snapshot *after, float min_judged,
                              const sconce_options *options, sconce_golden_result *result,
                              sconce_error *error);

#endif
