#include "cli/verify_options.h"

#include "cli/paths.h"
#include "cli/pictures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The profiles' names as a list, which is written when a name is refused. */
static char profile_names[320];

static void list_profile_names(void) {
    profile_names[0] = '\0';
    for (size_t i = 0; sconce_profile_at(i); i++) {
        const char *joint = i == 0 ? "" : sconce_profile_at(i + 1) ? ", " : " or ";
        const size_t used = strlen(profile_names);
        snprintf(profile_names + used, sizeof profile_names - used, "%s%s", joint,
                 sconce_profile_name(sconce_profile_at(i)));
    }
}

static bool parse_profile(const char *text, void *target) {
    sconce_profile *profile = target;
    for (size_t i = 0; (*profile = sconce_profile_at(i)); i++)
        if (strcmp(text, sconce_profile_name(*profile)) == 0)
            return true;
    list_profile_names();
    return false;
}

const flag_type AS_PROFILE = {parse_profile, profile_names};

/* Each use adds a rectangle, unless it names a mask. */
static bool parse_ignore(const char *text, void *target) {
    ignore_flags *ignore = target;
    if (has_suffix(text, ".png"))
        return !ignore->mask && AS_INPUT.parse(text, &ignore->mask);
    return ignore->count < MOST_IGNORE_FLAGS &&
           AS_RECT.parse(text, &ignore->areas[ignore->count++]);
}

const flag_type AS_IGNORED = {parse_ignore, "X,Y,W,H, up to 64 times, or one MASK.png"};

static bool add_areas(const ignore_flags *given, merged_options *merged) {
    sconce_verify_options *options = &merged->options;
    merged->areas = calloc(options->ignore_count + given->count, sizeof *merged->areas);
    if (!merged->areas)
        return REFUSE("out of memory");
    memcpy(merged->areas, given->areas, given->count * sizeof *merged->areas);
    for (size_t i = 0; i < options->ignore_count; i++)
        merged->areas[given->count + i] = options->ignore[i];
    options->ignore = merged->areas;
    options->ignore_count += given->count;
    return true;
}

static bool add_mask(const char *file, merged_options *merged) {
    const sconce_image *earlier = merged->options.ignore_mask, *mask = &merged->mask;
    merged->options.ignore_mask = mask;
    if (!load_picture(file, &merged->mask))
        return false;
    if (!earlier)
        return true;
    if (!has_size(mask, (sconce_size){earlier->width, earlier->height}))
        return REFUSE("%s: it is %dx%d, but the exporter's mask is %dx%d", file, mask->width,
                      mask->height, earlier->width, earlier->height);
    for (int32_t y = 0; y < mask->height; y++)
        for (int32_t x = 0; x < mask->width; x++)
            for (int32_t c = 0; c < 3; c++)
                sconce_image_at(mask, x, y)[c] |= sconce_image_at(earlier, x, y)[c];
    return true;
}

bool merge_options(const judging_flags *flags, const sconce_scene *scene, merged_options *merged) {
    *merged = (merged_options){.options = sconce_scene_verify_options(scene)};
    sconce_verify_options *options = &merged->options;
    options->stage = flags->stage;
    options->byte_color |= flags->byte_color;
    options->no_seams |= flags->no_seams;
    if (flags->profile)
        options->profile = flags->profile;
    if (!isnan(flags->shadow_margin))
        options->shadow_margin = flags->shadow_margin;
    if (!isnan(flags->min_judged))
        options->min_judged = flags->min_judged;

    const ignore_flags *ignore = &flags->ignore;
    if (!ignore->count && !ignore->mask)
        return true;
    if (!options->ignored_by_exporter) {
        options->ignore_count = 0;
        options->ignore_mask = NULL;
    }
    options->ignored_by_exporter = false; /* the user now has something to ignore less of */
    return (!ignore->count || add_areas(ignore, merged)) &&
           (!ignore->mask || add_mask(ignore->mask, merged));
}

void free_merged_options(merged_options *merged) {
    free(merged->areas);
    sconce_image_free(&merged->mask);
}
