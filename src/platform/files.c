#include "platform/files.h"

#include "platform/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h> /* for close, getpid, lseek, read and write, which Windows has too */

enum { TEMPORARY_NAME_TRIES = 1 << 20, LARGEST_TRANSFER = 1 << 30 };

/* Closes the file. If the work on it had failed, errno keeps that reason, not the close's. */
static bool close_after(bool ok, int file) {
    const int reason = errno;
    const bool closed = close(file) == 0;
    return ok ? closed : fail(reason);
}

static uint32_t next_transfer(uint64_t left) {
    return left < LARGEST_TRANSFER ? (uint32_t)left : LARGEST_TRANSFER;
}

bool sconce_names_open_file(const char *path) {
    located_path at;
    return sconce_system_locate(path, &at) && at.descriptor >= 0;
}

static bool measure(int file, size_t limit, uint64_t *size) {
    return sconce_system_measure(file, size) && (*size <= limit || fail(EFBIG));
}

static bool read_all(int file, uint8_t *bytes, uint64_t *size) {
    for (size_t done = 0; done < *size;) {
        const ssize_t count = read(file, bytes + done, next_transfer(*size - done));
        if (count < 0 && errno != EINTR)
            return false;
        if (count == 0)
            *size = done;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool sconce_open_to_read(const char *path, size_t limit, open_file *file) {
    *file = (open_file){.descriptor = sconce_system_open(path, TO_READ)};
    return file->descriptor >= 0 &&
           (measure(file->descriptor, limit, &file->size) || close_after(false, file->descriptor));
}

bool sconce_read_part(const open_file *file, uint64_t offset, void *bytes, size_t size) {
    uint64_t found = size;
    return lseek(file->descriptor, (off_t)offset, SEEK_SET) >= 0 &&
           read_all(file->descriptor, bytes, &found) && (found == size || fail(EIO));
}

void sconce_close_file(const open_file *file) {
    close_after(false, file->descriptor);
}

uint8_t *sconce_read_whole_file(const char *path, size_t limit, uint64_t *size) {
    open_file file;
    const bool opened = sconce_open_to_read(path, limit, &file);
    *size = file.size;
    if (!opened)
        return NULL;
    uint8_t *bytes = calloc((size_t)*size + 1, 1);
    if (close_after(bytes && read_all(file.descriptor, bytes, size), file.descriptor))
        return bytes;
    free(bytes);
    return NULL;
}

bool sconce_is_archive(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && strcasecmp(suffix, ".tar") == 0 && sconce_file_kind(path) == FILE_REGULAR;
}

size_t sconce_archive_length(const char *path) {
    char start[LONGEST_PATH];
    for (size_t length = 0; path[length] && length < sizeof start; length++) {
        start[length] = '\0';
        if (strchr(PATH_SEPARATORS, path[length]) && sconce_is_archive(start))
            return length;
        start[length] = path[length];
    }
    return 0;
}

uint8_t *sconce_read_replaced_file(const char *path, size_t limit, uint64_t *size) {
    located_path at;
    if (sconce_system_locate(path, &at) && at.descriptor < 0 && at.kind == FILE_REGULAR)
        return sconce_read_whole_file(at.path, limit, size);
    errno = ENOENT;
    return NULL;
}

static bool locate_output(const char *path, located_path *at) {
    if (!*path)
        return fail(ENOENT);
    if (!sconce_system_locate(path, at))
        return false;
    if (at->kind == FILE_FOLDER || !path[folder_length(path)])
        return fail(EISDIR);
    return at->descriptor >= 0 || at->kind != FILE_REGULAR || sconce_system_may_replace(at);
}

bool sconce_can_write(const char *path) {
    located_path at;
    return locate_output(path, &at);
}

static bool write_all(int file, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, bytes + done, next_transfer(size - done));
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* A rename would replace /dev/null itself, or the log that standard output is appended to. */
static bool is_written_in_place(const located_path *at) {
    return at->descriptor >= 0 || at->kind == FILE_NULL || at->kind == FILE_STREAM;
}

static bool write_in_place(const char *path, const located_path *at, const void *bytes,
                           size_t size) {
    if (at->descriptor >= 0)
        return write_all(at->descriptor, bytes, size);
    const int device = sconce_system_open(path, TO_WRITE);
    return device >= 0 && close_after(write_all(device, bytes, size), device);
}

/* mkstemp will not do, because it ignores the umask. */
static int create_temporary(file_draft *draft) {
    const int folder = (int)folder_length(draft->target);
    int file = -1;
    errno = EEXIST;
    for (int32_t n = 0; file < 0 && errno == EEXIST && n < TEMPORARY_NAME_TRIES; n++) {
        snprintf(draft->temporary, sizeof draft->temporary, "%.*s.sconce-%jd-%d.tmp", folder,
                 draft->target, (intmax_t)getpid(), n);
        file = sconce_system_open(draft->temporary, TO_CREATE);
    }
    if (file < 0)
        *draft->temporary = '\0';
    return file;
}

static bool write_beside(file_draft *draft, const located_path *at, const void *bytes,
                         size_t size) {
    memcpy(draft->target, at->path, sizeof draft->target);
    const int file = create_temporary(draft);
    if (file < 0)
        return false;
    if (at->kind == FILE_REGULAR)
        sconce_system_copy_permissions(at, file);
    return close_after(write_all(file, bytes, size), file);
}

bool sconce_draft_write(file_draft *draft, const char *path, const void *bytes, size_t size) {
    located_path at;
    *draft->temporary = '\0';
    return locate_output(path, &at) &&
           (is_written_in_place(&at) ? write_in_place(path, &at, bytes, size)
                                     : write_beside(draft, &at, bytes, size));
}

bool sconce_draft_commit(file_draft *draft) {
    if (*draft->temporary && !sconce_system_rename(draft->temporary, draft->target))
        return false;
    *draft->temporary = '\0';
    return true;
}

void sconce_draft_discard(file_draft *draft) {
    const int reason = errno;
    if (*draft->temporary)
        sconce_system_remove(draft->temporary);
    *draft->temporary = '\0';
    errno = reason;
}

bool sconce_write_whole_file(const char *path, const void *bytes, size_t size) {
    located_path at;
    if (!locate_output(path, &at))
        return false;
    if (is_written_in_place(&at)) /* a pipe may wait for ever, so interrupts are not held */
        return write_in_place(path, &at, bytes, size);
    file_draft draft;
    const held_interrupts held = sconce_hold_interrupts();
    const bool written = write_beside(&draft, &at, bytes, size) && sconce_draft_commit(&draft);
    sconce_draft_discard(&draft);
    sconce_release_interrupts(&held);
    return written;
}

bool sconce_remove_file(const char *path) {
    return sconce_file_kind(path) != FILE_REGULAR ||
           (sconce_can_write(path) && sconce_system_remove(path));
}

/* A parent may be a drive or a server, which cannot be made, so only the last step has to work. If
 * it fails, the reason is that of the first step that failed. */
bool sconce_make_folder(const char *path) {
    char partial[LONGEST_PATH];
    if (!fits(snprintf(partial, sizeof partial, "%s/", path), sizeof partial))
        return false;
    int first_reason = 0;
    for (char *end = partial; (end = strpbrk(end + 1, PATH_SEPARATORS));) {
        *end = '\0';
        const int reason = sconce_system_make_folder(partial) ? 0 : errno;
        if (!reason || sconce_file_kind(partial) == FILE_FOLDER)
            first_reason = 0;
        else if (!first_reason)
            first_reason = reason;
        *end = '/';
    }
    return !first_reason || fail(first_reason);
}

bool sconce_listing_add(folder_listing *list, const char *name) {
    if (list->count == list->room) {
        const int32_t room = 2 * list->room + 16;
        char **names = realloc(list->names, (size_t)room * sizeof *names);
        if (!names)
            return fail(ENOMEM);
        list->names = names;
        list->room = room;
    }
    char *copy = strdup(name);
    if (!copy)
        return fail(ENOMEM);
    list->names[list->count++] = copy;
    return true;
}

typedef struct name_filter {
    folder_listing *list;
    bool (*wanted)(const char *name);
    bool wants_hidden;
} name_filter;

static bool add_if_wanted(void *context, const char *name, bool is_marked_hidden) {
    const name_filter *filter = context;
    const bool is_entry = strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    const bool is_hidden = is_marked_hidden || *name == '.';
    return !is_entry || (is_hidden && !filter->wants_hidden) ||
           (filter->wanted && !filter->wanted(name)) || sconce_listing_add(filter->list, name);
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool list_filtered(const char *path, name_filter filter) {
    folder_listing *list = filter.list;
    *list = (folder_listing){0};
    if (!sconce_system_visit_folder(path, add_if_wanted, &filter)) {
        const int reason = errno;
        sconce_listing_free(list);
        return fail(reason);
    }
    if (list->count)
        qsort(list->names, (size_t)list->count, sizeof *list->names, by_bytes);
    return true;
}

bool sconce_list_folder(const char *path, bool (*wanted)(const char *name), folder_listing *list) {
    return list_filtered(path, (name_filter){.list = list, .wanted = wanted});
}

bool sconce_list_whole_folder(const char *path, folder_listing *list) {
    return list_filtered(path, (name_filter){.list = list, .wants_hidden = true});
}

void sconce_listing_truncate(folder_listing *list, int32_t count) {
    while (list->count > count)
        free(list->names[--list->count]);
}

void sconce_listing_free(folder_listing *list) {
    sconce_listing_truncate(list, 0);
    free(list->names);
    *list = (folder_listing){0};
}
