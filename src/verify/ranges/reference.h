/* The reference is what our own renderer draws of a frame. It lies inside the ranges of most
 * profiles. */
#ifndef SCONCE_VERIFY_RANGES_REFERENCE_H
#define SCONCE_VERIFY_RANGES_REFERENCE_H

#include "verify/ranges/pipeline.h"

/* Each creates the images. Free them even if it fails. */
bool sconce_draw_stage(const prepared_frame *prepared, sconce_stage stage, size_t layer,
                       const sconce_options *options, sconce_image *image, sconce_error *error);
bool sconce_draw_reference(const prepared_frame *prepared, sconce_stage stage, size_t layer,
                           const sconce_options *options, reference_stages *made,
                           sconce_error *error);
/* A frame that is not yet prepared. */
bool sconce_draw_frame(const sconce_frame *frame, sconce_stage stage, size_t layer,
                       const sconce_options *options, sconce_image *image, sconce_error *error);
void sconce_reference_free(reference_stages *made);

/* Whether the reference may be given its `unlit` picture. */
bool sconce_only_adds_pictures(const prepared_frame *prepared);

/* The part of a reference that is still in range under these quirks, given that both buffers
 * were drawn with them. The result owns nothing. */
static inline reference_stages reference_despite(const reference_stages *drawn,
                                                 const pipeline_quirks *quirks) {
    return has_light_quirk(quirks) || has_later_quirk(quirks)
               ? (reference_stages){.diffuse = drawn->diffuse, drawn->light}
               : *drawn;
}

#endif
