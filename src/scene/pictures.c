#include "scene/pictures.h"

#include "scene/named_files.h"
#include "scene/recipe.h"
#include "scene/track_read.h"

/* A picture that waits for its pixels. The scene points at its first member. */
typedef struct pending_picture {
    sconce_image image;
    const recipe *how;
    struct pending_picture *next;
} pending_picture;

static bool read_raw_layout(field object, recipe *how) {
    const sconce_size frame = size_of_frame(object.load->scene);
    tuple sides = {{(float)frame.width, (float)frame.height}};
    int32_t format = PIXELS_RGBA8;
    if (!sconce_read_choice(member(&object, "format"), WORDS("rgba8", "rgba16f", "rgba32f"),
                            &format) ||
        !sconce_read_tuple(member(&object, "size"), SHAPE_SIZE, &SIDE, &sides))
        return false;
    how->is_raw = true;
    how->format = (pixel_format)format;
    how->size = (sconce_size){(int32_t)sides.at[0], (int32_t)sides.at[1]};
    return true;
}

static bool read_file_of(field at, recipe *how) {
    const field path = json_is_object(at.value) ? member(&at, "path") : at;
    if (!sconce_read_path(path, &how->path))
        return false;
    if (member(&at, "format").value)
        return read_raw_layout(at, how);
    if (member(&at, "size").value)
        return FAIL_AT(member(&at, "size"), SCONCE_ERROR_INPUT,
                       "only a file of bare pixels needs this, and it needs a \"format\" too");
    return sconce_measure_image(how->path, &how->size, at.load->error) || FAIL_HERE(path);
}

static recipe *read_recipe(field at, resource counted_as);

/* NOLINTNEXTLINE(misc-no-recursion): the nesting limit bounds the depth. */
static bool read_operand(field at, const recipe *user, const recipe **operand) {
    if (!at.value)
        return true;
    recipe *read = read_recipe(at, RESOURCE_ENGINE_DRAWS);
    if (!read)
        return false;
    read->next = *operand;
    *operand = read;
    return sconce_expect_size(at, read->size, user->size, "the picture that uses it");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool read_unrounded_operand(field at, const recipe *user, const recipe **operand) {
    if (json_is_true(member(&at, "encode").value) || member(&at, "differs_from").value)
        return FAIL_AT(at, SCONCE_ERROR_INPUT,
                       "this is used before it is rounded, so it can have no \"encode\" or "
                       "\"differs_from\"");
    return read_operand(at, user, operand);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool read_steps(field object, recipe *how) {
    static const bounds codes = {0, 255, .expected = "a whole number from 0 to 255"};
    const field minus = member(&object, "minus");
    for (size_t left = item_count(&minus); left > 0; left--) /* each goes in front */
        if (!read_unrounded_operand(item(&minus, left - 1), how, &how->minus))
            return false;
    return sconce_expect_list(minus) &&
           sconce_read_flag(member(&object, "flip_y"), &how->flips_y) &&
           sconce_read_flag(member(&object, "premultiplied"), &how->is_premultiplied) &&
           sconce_read_flag(member(&object, "encode"), &how->encodes) &&
           read_unrounded_operand(member(&object, "alpha"), how, &how->alpha) &&
           read_operand(member(&object, "differs_from"), how, &how->differs_from) &&
           (!member(&object, "by").value || sconce_require_keys(object, WORDS("differs_from"))) &&
           sconce_read_integer(member(&object, "by"), &codes, &how->allowed_difference);
}

static bool check_keys(field at) {
    if (!json_is_object(at.value))
        return json_is_string(at.value) || FAIL_EXPECTING(at, "a path, or {\"path\": ...}");
    return sconce_allow_keys(at, WORDS("path", "format", "size", "flip_y", "minus", "alpha",
                                       "premultiplied", "encode", "differs_from", "by")) &&
           sconce_require_keys(at, WORDS("path"));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static recipe *read_recipe(field at, resource counted_as) {
    recipe *how = check_keys(at) ? scratch_allocate(at.load, 1, sizeof *how) : NULL;
    if (!how || !read_file_of(at, how))
        return NULL;
    how->named_at = sconce_keep_field(at);
    const uint64_t pixels = (uint64_t)how->size.width * (uint64_t)how->size.height;
    const bool read = how->named_at &&
                      (sconce_spend(at.load, counted_as, pixels) || FAIL_HERE(at)) &&
                      read_steps(at, how);
    return read ? how : NULL;
}

static bool read_pending(field at, resource counted_as, const sconce_image **image) {
    const recipe *how = read_recipe(at, counted_as);
    pending_picture *added = how ? scene_allocate(at.load, 1, sizeof *added) : NULL;
    if (!added)
        return false;
    *added = (pending_picture){
        {.width = how->size.width, .height = how->size.height}, how, at.load->pending_pictures};
    at.load->pending_pictures = added;
    *image = &added->image;
    return true;
}

static bool has_frames_size(field at, const sconce_image *image) {
    return sconce_expect_size(at, size_of_image(image), size_of_frame(at.load->scene), "the frame");
}

bool sconce_read_picture(field at, const sconce_image **image) {
    if (json_is_object(at.value))
        return read_pending(at, RESOURCE_TEXELS, image);
    *image = sconce_read_texture(at, NO_COLOR_KEY);
    return *image != NULL;
}

bool sconce_read_frame_picture(field at, const sconce_image **image) {
    return !at.value || (sconce_read_picture(at, image) && has_frames_size(at, *image));
}

bool sconce_read_engine_draw(field at, const sconce_image **image) {
    return !at.value ||
           (read_pending(at, RESOURCE_ENGINE_DRAWS, image) && has_frames_size(at, *image));
}

bool sconce_read_mask(field at, const sconce_image **mask) {
    if (!*mask)
        return sconce_read_engine_draw(at, mask);
    pending_picture *so_far = at.load->pending_pictures;
    while (&so_far->image != *mask)
        so_far = so_far->next;
    recipe *how = read_recipe(at, RESOURCE_ENGINE_DRAWS);
    if (!how)
        return false;
    how->next = so_far->how;
    so_far->how = how;
    return sconce_expect_size(at, how->size, size_of_frame(at.load->scene), "the frame");
}

bool sconce_make_pictures(loader *load) {
    static const char activity[] = "making pictures";
    size_t total = 0, done = 0;
    for (const pending_picture *each = load->pending_pictures; each; each = each->next)
        total++;
    for (pending_picture *each = load->pending_pictures; each; each = each->next)
        if (!sconce_tell_progress(load, activity, done++, total) ||
            !sconce_follow_recipe(each->how, &each->image) ||
            !sconce_pool_adopt(&load->scene->memory, each->image.pixels, load->error))
            return false;
    return !total || sconce_tell_progress(load, activity, total, total);
}
