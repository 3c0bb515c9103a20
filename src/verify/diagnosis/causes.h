#ifndef SCONCE_VERIFY_DIAGNOSIS_CAUSES_H
#define SCONCE_VERIFY_DIAGNOSIS_CAUSES_H

#include "verify/diagnosis/search.h"

/* Ends with a zeroed entry. Between two that explain a capture equally well, the earlier wins. */
extern const cause sconce_causes[];

/* The variant is a color_coding. */
draft_edit sconce_edit_color_coding;

/* The causes that have a file of their own. */
void sconce_propose_missing_lights(search *state);
void sconce_propose_light_cap(search *state);
void sconce_propose_dither(search *state);

#endif
