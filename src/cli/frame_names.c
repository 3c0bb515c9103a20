#include "cli/frame_names.h"

#include <stdlib.h>
#include <string.h>

/* Where a pattern has its %d. */
typedef struct number_place {
    const char *after; /* NULL if there is no place */
    int32_t start, digits;
} number_place;

static number_place find_place(const char *pattern) {
    enum { MOST_WIDTH_DIGITS = 2 };
    number_place place = {0};
    for (const char *mark = strchr(pattern, '%'); mark; mark = strchr(mark + 1, '%')) {
        const size_t width_digits = strspn(mark + 1, "0123456789");
        if (width_digits <= MOST_WIDTH_DIGITS && mark[1 + width_digits] == 'd')
            place = (number_place){mark + width_digits + 2, (int32_t)(mark - pattern),
                                   (int32_t)strtol(mark + 1, NULL, 10)};
    }
    return place;
}

bool has_place_for_number(const char *pattern) {
    return find_place(pattern).after != NULL;
}

bool name_frame(const char *pattern, int32_t number, path *result) {
    const number_place place = find_place(pattern);
    return place.after ? make_path(result, "%.*s%0*d%s", place.start, pattern, place.digits, number,
                                   place.after)
                       : make_path(result, "%s", pattern);
}

typedef struct sequence {
    const stage_output *pattern;
    const char *scene_path;
    frame_range range;
} sequence;

static bool declare_frame(const sequence *frames, int32_t number) {
    const frame_range range = frames->range;
    if (number < range.first || number >= range.end || !shard_has(range.part, number - range.first))
        return true;
    path name;
    stage_output output = *frames->pattern;
    output.name = name.text;
    return name_frame(frames->pattern->name, number, &name) &&
           declare_stages(&output, frames->scene_path);
}

static bool declare_each(const sequence *frames) {
    for (int32_t number = frames->range.first; number < frames->range.end; number++)
        if (!declare_frame(frames, number))
            return false;
    return true;
}

/* The folder in which the frames' names differ. */
typedef struct numbered_folder {
    path name;            /* empty, or with a slash at its end */
    size_t prefix_length; /* of each entry, before its number */
    size_t suffix_digits; /* that follow the number at once */
    folder_listing entries;
} numbered_folder;

/* The frame number in an entry's name, or -1. The prefix is not compared, as the file system may
 * ignore its case. */
static int32_t number_in(const numbered_folder *folder, const char *entry) {
    if (strlen(entry) <= folder->prefix_length)
        return -1;
    const char *digits = entry + folder->prefix_length;
    const size_t length = strspn(digits, "0123456789");
    int64_t number = length > folder->suffix_digits ? 0 : -1;
    for (size_t i = 0; i + folder->suffix_digits < length && number <= INT32_MAX; i++)
        number = 10 * number + (digits[i] - '0');
    return number <= INT32_MAX ? (int32_t)number : -1;
}

static bool has_digit(const char *name) {
    return strpbrk(name, "0123456789") != NULL;
}

/* Returns false if the listing cannot show every name that a frame might clash with: it leaves
 * hidden files out, and a link may lead to a frame that is yet to be made. */
static bool list_numbered_folder(const char *pattern, number_place place, numbered_folder *folder) {
    int32_t start = place.start;
    while (start > 0 && !strchr(PATH_SEPARATORS, pattern[start - 1]))
        start--;
    folder->prefix_length = (size_t)(place.start - start);
    folder->suffix_digits = strspn(place.after, "0123456789");
    if (pattern[start] == '.' || !make_path(&folder->name, "%.*s", start, pattern))
        return false;
    const char *name = start ? folder->name.text : ".";
    if (!sconce_list_folder(name, has_digit, &folder->entries))
        return sconce_file_kind(name) == FILE_MISSING;
    for (int32_t i = 0; i < folder->entries.count; i++) {
        path file;
        if (!make_path(&file, "%s%s", folder->name.text, folder->entries.names[i]) ||
            sconce_file_kind(file.text) == FILE_MISSING)
            return false;
    }
    return true;
}

static int rising(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

/* Only a name that exists can be an input, another output or read-only, so only those frames are
 * declared. So is the first, which shows up any fault in the pattern itself. */
static bool declare_existing(const sequence *frames, const numbered_folder *folder) {
    const size_t count = (size_t)folder->entries.count + 1;
    int32_t *numbers = calloc(count, sizeof *numbers);
    if (!numbers)
        return REFUSE("out of memory");
    numbers[0] = frames->range.first;
    for (int32_t i = 0; i < folder->entries.count; i++)
        numbers[i + 1] = number_in(folder, folder->entries.names[i]);
    qsort(numbers, count, sizeof *numbers, rising);
    bool declared = true;
    for (size_t i = 0; declared && i < count; i++)
        declared = (i > 0 && numbers[i] == numbers[i - 1]) || declare_frame(frames, numbers[i]);
    free(numbers);
    return declared;
}

bool declare_frames(const stage_output *pattern, const char *scene_path, frame_range range) {
    const number_place place = find_place(pattern->name);
    if (!place.after)
        return declare_stages(pattern, scene_path);
    const sequence frames = {pattern, scene_path, range};
    numbered_folder folder = {0};
    const bool declared = list_numbered_folder(pattern->name, place, &folder)
                              ? declare_existing(&frames, &folder)
                              : declare_each(&frames);
    sconce_listing_free(&folder.entries);
    return declared;
}
