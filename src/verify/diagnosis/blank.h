/* A capture that is one colour nearly all over. Many mistakes give that if they are large enough,
 * by moving everything out of the frame or by saturating it, so it is evidence of none. */
#ifndef SCONCE_VERIFY_DIAGNOSIS_BLANK_H
#define SCONCE_VERIFY_DIAGNOSIS_BLANK_H

#include "verify/diagnosis/search.h"

enum { MOST_MARKS = 256 };

typedef struct blankness {
    bool is_blank; /* if not, the rest means nothing */
    uint8_t color[3];
    double share; /* of the pixels that count */
    /* Some of the pixels of other colours: a HUD, or what is left of the picture. */
    pixel_place marks[MOST_MARKS];
    size_t mark_count;
} blankness;

/* From the pool, while the search's base has no mistake. */
blankness sconce_find_blankness(search *state);

/* Whether the cause only leaves something out, and so may be named for a blank capture. */
bool sconce_is_omission(const char *cause_name);

/* Whether the hypothesis says that something other than the blank colour belongs at the marks. */
bool sconce_foretells_marks(search *state, const blankness *blank, const hypothesis *supposed);

/* Writes the verdict's `difference` and `detail`. */
void sconce_describe_blankness(const blankness *blank, sconce_verdict *verdict);

#endif
