#include "core/archive.h"

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 512, MAX_ENTRIES = 10000 };

/* A header, as POSIX's ustar lays it out. No text in it need end with a zero. */
typedef struct tar_header {
    char name[100], mode_and_owner[24], size[12], time[12], checksum[8], type, link[100];
    char magic[6], version_and_owner[82], prefix[155], padding[12];
} tar_header;

typedef struct tar_walk {
    const open_file *archive;
    const char *path;
    int path_length;
    sconce_error *error;
    uint64_t next; /* where the next header lies */
    int32_t count;
    bool has_ended;
    char name[sizeof(tar_header)]; /* of the current entry; "" unless it is a plain file */
    archive_member member;
} tar_walk;

static bool refuse_archive(const tar_walk *walk, sconce_error_code code, const char *why) {
    return FAIL(walk->error, code, "%.*s: %s", walk->path_length, walk->path, why);
}

static uint64_t read_octal(const char *digits, size_t size) {
    char text[16] = "";
    memcpy(text, digits, size);
    return strtoull(text, NULL, 8);
}

/* The sum of its bytes, with spaces in the place of the sum itself. */
static uint64_t checksum_of(tar_header header) {
    memset(header.checksum, ' ', sizeof header.checksum);
    uint64_t sum = 0;
    for (size_t i = 0; i < sizeof header; i++)
        sum += ((const uint8_t *)&header)[i];
    return sum;
}

static bool next_entry(tar_walk *walk) {
    static const tar_header end = {0};
    const char *damaged = walk->next ? "the archive is damaged or cut short; download it again"
                                     : "expected a tar archive, not compressed, as a page saves";
    tar_header header;
    if (!sconce_read_part(walk->archive, walk->next, &header, sizeof header))
        return refuse_archive(walk, SCONCE_ERROR_INPUT, damaged);
    walk->has_ended = memcmp(&header, &end, sizeof header) == 0;
    if (walk->has_ended)
        return true;
    walk->member = (archive_member){true, walk->next + BLOCK, read_octal(header.size, 12)};
    if (checksum_of(header) != read_octal(header.checksum, sizeof header.checksum) ||
        walk->member.size > walk->archive->size - walk->member.offset)
        return refuse_archive(walk, SCONCE_ERROR_INPUT, damaged);
    walk->next = walk->member.offset + (walk->member.size + BLOCK - 1) / BLOCK * BLOCK;

    const bool has_prefix =
        memcmp(header.magic, "ustar", sizeof header.magic) == 0 && *header.prefix;
    snprintf(walk->name, sizeof walk->name, "%.*s%s%.100s", has_prefix ? 155 : 0, header.prefix,
             has_prefix ? "/" : "", header.name);
    if (header.type != '0' && header.type != '\0')
        *walk->name = '\0';
    return ++walk->count <= MAX_ENTRIES ||
           refuse_archive(walk, SCONCE_ERROR_LIMIT,
                          "it is past the archive limit of 10000 entries");
}

static bool is_scene_name(const char *name) {
    return strcmp(name, "scene.json") == 0 || strcmp(name, "scene.json.refused") == 0;
}

/* The frame's folder within the archive, with its slash. */
static bool find_folder(tar_walk walk, char folder[sizeof walk.name]) {
    bool found = false;
    while (next_entry(&walk)) {
        if (walk.has_ended)
            return found || refuse_archive(&walk, SCONCE_ERROR_INPUT, "it holds no scene.json");
        const size_t length = folder_length(walk.name);
        if (!is_scene_name(walk.name + length))
            continue;
        walk.name[length] = '\0';
        if (found && strcmp(folder, walk.name) != 0)
            return refuse_archive(&walk, SCONCE_ERROR_INPUT,
                                  "it holds several frames; unpack it, and name the folder");
        memcpy(folder, walk.name, length + 1);
        found = true;
    }
    return false;
}

bool sconce_archive_find(const open_file *archive, const char *path, size_t length,
                         archive_member *member, sconce_error *error) {
    tar_walk walk = {.archive = archive, .path = path, .path_length = (int)length, .error = error};
    char folder[sizeof walk.name] = "";
    *member = (archive_member){0};
    if (!find_folder(walk, folder))
        return false;
    /* Of two entries with one name, the later counts, as it does when tar unpacks them. */
    while (next_entry(&walk) && !walk.has_ended)
        if (*walk.name && strncmp(walk.name, folder, strlen(folder)) == 0 &&
            strcmp(walk.name + strlen(folder), path + length + 1) == 0)
            *member = walk.member;
    return walk.has_ended;
}
