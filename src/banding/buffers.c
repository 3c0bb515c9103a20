#include "banding/buffers.h"

#include "raster/model.h"

/* What vector/add_codes.h accepts: codes that lights add to, at a small whole scale. */
static bool can_have_short_codes(const prepared_frame *prepared) {
    const light_coding *coding = &prepared->coding;
    return has_codes(coding) && only_adds(prepared) && is_small_and_whole(coding->scale);
}

/* What vector/score_codes.h accepts: short codes whose output is diffuse * S * code / M, pixel for
 * pixel. */
void sconce_buffers_score_only(const buffer_set *set, trial_buffer *buffer) {
    buffer->is_scored_by_codes = buffer->has_short_codes &&
                                 !has_smaller_light_buffer(set->prepared) &&
                                 !set->prepared->frame->linear_light;
    buffer->repeats_ideal = buffer->coding.format == SCONCE_FORMAT_IDEAL;
}

trial_buffer *sconce_buffers_add(buffer_set *set, sconce_light_buffer buffer) {
    prepared_frame recoded = *set->prepared;
    buffer.blend = recoded.frame->light_buffer.blend;
    recoded.coding = sconce_light_coding(&buffer);
    trial_buffer *added = &set->buffers[set->count++];
    *added = (trial_buffer){.coding = recoded.coding,
                            .ambient = sconce_ambient_pixel(&recoded),
                            .has_short_codes = can_have_short_codes(&recoded)};
    added->repeats_ideal = set->count > 1 && buffer.format == SCONCE_FORMAT_IDEAL &&
                           added->coding.scale == set->buffers[IDEAL_BUFFER].coding.scale;
    return added;
}

void sconce_buffers_begin(const prepared_frame *prepared, buffer_set *set) {
    const sconce_light_buffer *own = &prepared->frame->light_buffer;
    *set = (buffer_set){.prepared = prepared, .pitch = pitch_of(prepared->frame)};
    const float scale = depends_on_scale(prepared) ? own->scale : 1;
    sconce_buffers_add(set, (sconce_light_buffer){.format = SCONCE_FORMAT_IDEAL, .scale = scale});
}

void sconce_buffers_lay_out(buffer_set *set) {
    set->stored_size = set->lit_size = 0;
    const trial_buffer **drawn = set->drawn;
    for (trial_buffer *of = set->buffers; of < set->buffers + set->count; of++) {
        if (of->repeats_ideal)
            continue;
        *drawn++ = of;
        of->stored_at = set->stored_size;
        of->lit_at = set->lit_size;
        set->stored_size +=
            3 * set->pitch * (of->has_short_codes ? sizeof(uint16_t) : sizeof(double));
        set->lit_size += of->is_scored_by_codes ? 0 : 3 * set->pitch;
    }
    *drawn = NULL;
}
