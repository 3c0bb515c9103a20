#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, TEMPORARY_NAME_TRIES = 1 << 20 };

static const int INTERRUPTS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
enum { INTERRUPT_COUNT = sizeof INTERRUPTS / sizeof *INTERRUPTS };

static bool fail(int reason) {
    errno = reason;
    return false;
}

static bool fits(int length, size_t size) {
    return (size_t)length < size || fail(ENAMETOOLONG);
}

/* Passes `ok` on, and the reason with it. */
static bool close_after(bool ok, int file) {
    const int reason = errno;
    const bool closed = close(file) == 0;
    return ok ? closed : fail(reason);
}

file_kind sconce_file_kind(const char *path) {
    struct stat status, null;
    if (stat(path, &status) != 0)
        return FILE_MISSING;
    if (S_ISCHR(status.st_mode) && stat("/dev/null", &null) == 0 && status.st_rdev == null.st_rdev)
        return FILE_NULL;
    return S_ISREG(status.st_mode)   ? FILE_REGULAR
           : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                     : FILE_STREAM;
}

/* Where a path leads. */
typedef struct place {
    char path[PATH_MAX]; /* has no links; "" is the root */
    int descriptor;      /* -1 unless it names an open file */
    bool exists;
    struct stat status;
} place;

static bool is_descriptor_folder(const char *path) {
    struct stat folder, descriptors;
    return stat(path, &folder) == 0 && stat("/dev/fd", &descriptors) == 0 &&
           folder.st_dev == descriptors.st_dev && folder.st_ino == descriptors.st_ino;
}

/* Appends one name to a path that has no links. */
static bool step(char path[PATH_MAX], const char *name, size_t length) {
    char *last = strrchr(path, '/');
    const size_t used = strlen(path);
    if (length == 0 || (length == 1 && name[0] == '.'))
        return true;
    if (length == 2 && strncmp(name, "..", 2) == 0 && last && strcmp(last, "/..") != 0) {
        *last = '\0';
        return true;
    }
    return fits(snprintf(path + used, PATH_MAX - used, "/%.*s", (int)length, name),
                PATH_MAX - used);
}

/* Not realpath, which stops at a name that is missing and sees through an open file's name. */
static bool follow_links(const char *path, place *at) {
    char rest[PATH_MAX], link[2 * PATH_MAX];
    if (!fits(snprintf(rest, sizeof rest, "%s", path), sizeof rest))
        return false;
    snprintf(at->path, sizeof at->path, "%s", *path == '/' ? "" : ".");
    int32_t links = 0;
    for (const char *name = rest; *name;) {
        const size_t length = strcspn(name, "/");
        if (!step(at->path, name, length))
            return false;
        const ssize_t link_length = readlink(at->path, link, PATH_MAX);
        if (link_length <= 0) {
            name += length + (name[length] == '/');
            continue;
        }
        *strrchr(at->path, '/') = '\0';
        if (!name[length] && is_descriptor_folder(at->path)) {
            at->descriptor = (int)strtol(name, NULL, 10);
            return true;
        }
        if (*link == '/')
            *at->path = '\0';
        snprintf(link + link_length, PATH_MAX, "%s", name + length);
        if (++links > MOST_LINKS)
            return fail(ELOOP);
        if (!fits(snprintf(rest, sizeof rest, "%s", link), sizeof rest))
            return false;
        name = rest;
    }
    return true;
}

static bool locate(const char *path, place *at) {
    *at = (place){.descriptor = strcmp(path, STANDARD_OUTPUT) == 0 ? STDOUT_FILENO : -1};
    if (at->descriptor < 0 && !follow_links(path, at))
        return false;
    if (at->descriptor >= 0)
        return at->exists = fstat(at->descriptor, &at->status) == 0;
    at->exists = stat(path, &at->status) == 0;
    if (!at->exists && errno != ENOENT)
        return false;
    at->exists = at->exists || stat(at->path, &at->status) == 0; /* as in "missing/../file" */
    return true;
}

bool sconce_names_open_file(const char *path) {
    place at;
    return locate(path, &at) && at.descriptor >= 0;
}

/* What is missing is known by the nearest folder that exists, and the way from there. */
file_identity sconce_file_identity(const char *path) {
    file_identity identity;
    place at;
    if (!locate(path, &at)) {
        snprintf(identity.text, sizeof identity.text, "?%s", path);
        return identity;
    }
    size_t known = strlen(at.path);
    while (!at.exists && known > 0)
        if (at.path[--known] == '/') {
            at.path[known] = '\0';
            at.exists = stat(known ? at.path : "/", &at.status) == 0;
            at.path[known] = '/';
        }
    snprintf(identity.text, sizeof identity.text, "%jx %jx%s", (uintmax_t)at.status.st_dev,
             (uintmax_t)at.status.st_ino, at.path + known);
    return identity;
}

static bool measure(int file, size_t limit, uint64_t *size) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return fail(S_ISDIR(status.st_mode) ? EISDIR : ESPIPE);
    *size = (uint64_t)status.st_size;
    return *size <= limit || fail(EFBIG);
}

static bool read_all(int file, uint8_t *bytes, uint64_t *size) {
    for (size_t done = 0; done < *size;) {
        const ssize_t count = read(file, bytes + done, (size_t)*size - done);
        if (count < 0 && errno != EINTR)
            return false;
        if (count == 0)
            *size = done;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

uint8_t *sconce_read_whole_file(const char *path, size_t limit, uint64_t *size) {
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    uint8_t *bytes = measure(file, limit, size) ? calloc((size_t)*size + 1, 1) : NULL;
    if (close_after(bytes && read_all(file, bytes, size), file))
        return bytes;
    free(bytes);
    return NULL;
}

static bool locate_output(const char *path, place *at) {
    if (!*path)
        return fail(ENOENT);
    if (!locate(path, at))
        return false;
    if (S_ISDIR(at->status.st_mode) || path[strlen(path) - 1] == '/')
        return fail(EISDIR);
    if (at->descriptor >= 0 || !S_ISREG(at->status.st_mode))
        return true;
    return at->status.st_mode & 0222 ? faccessat(AT_FDCWD, at->path, W_OK, AT_EACCESS) == 0
                                     : fail(EACCES);
}

bool sconce_can_write(const char *path) {
    place at;
    return locate_output(path, &at);
}

static bool write_all(int file, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* A rename would replace /dev/null itself, or the log that standard output is appended to. */
static bool is_written_in_place(const place *at) {
    return at->descriptor >= 0 || (at->exists && !S_ISREG(at->status.st_mode));
}

static bool write_in_place(const char *path, const place *at, const void *bytes, size_t size) {
    if (at->descriptor >= 0)
        return write_all(at->descriptor, bytes, size);
    const int device = open(path, O_WRONLY | O_CLOEXEC);
    return device >= 0 && close_after(write_all(device, bytes, size), device);
}

/* Not mkstemp, which ignores the umask. */
static int create_temporary(file_draft *draft) {
    const int folder_length = (int)(strrchr(draft->target, '/') - draft->target);
    int file = -1;
    errno = EEXIST;
    for (int32_t n = 0; file < 0 && errno == EEXIST && n < TEMPORARY_NAME_TRIES; n++) {
        snprintf(draft->temporary, sizeof draft->temporary, "%.*s/.sconce-%jd-%d.tmp",
                 folder_length, draft->target, (intmax_t)getpid(), n);
        file = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (file < 0)
        *draft->temporary = '\0';
    return file;
}

static bool write_beside(file_draft *draft, const place *at, const void *bytes, size_t size) {
    memcpy(draft->target, at->path, sizeof draft->target);
    const int file = create_temporary(draft);
    if (file < 0)
        return false;
    if (at->exists)
        fchmod(file, at->status.st_mode & 0777);
    return close_after(write_all(file, bytes, size), file);
}

bool sconce_draft_write(file_draft *draft, const char *path, const void *bytes, size_t size) {
    place at;
    *draft->temporary = '\0';
    return locate_output(path, &at) &&
           (is_written_in_place(&at) ? write_in_place(path, &at, bytes, size)
                                     : write_beside(draft, &at, bytes, size));
}

bool sconce_draft_commit(file_draft *draft) {
    if (*draft->temporary && rename(draft->temporary, draft->target) != 0)
        return false;
    *draft->temporary = '\0';
    return true;
}

void sconce_draft_discard(file_draft *draft) {
    const int reason = errno;
    if (*draft->temporary)
        unlink(draft->temporary);
    *draft->temporary = '\0';
    errno = reason;
}

bool sconce_write_whole_file(const char *path, const void *bytes, size_t size) {
    place at;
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

held_interrupts sconce_hold_interrupts(void) {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        sigaddset(&interrupts, INTERRUPTS[i]);
    held_interrupts held;
    pthread_sigmask(SIG_BLOCK, &interrupts, &held.before);
    return held;
}

/* As SIGHUP is under nohup. While it is held it waits like any other. */
static bool is_ignored(int interrupt) {
    struct sigaction action;
    return sigaction(interrupt, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

bool sconce_interrupt_is_waiting(const held_interrupts *held) {
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        if (sigismember(&waiting, INTERRUPTS[i]) && !sigismember(&held->before, INTERRUPTS[i]) &&
            !is_ignored(INTERRUPTS[i]))
            return true;
    return false;
}

void sconce_release_interrupts(const held_interrupts *held) {
    pthread_sigmask(SIG_SETMASK, &held->before, NULL);
}

bool sconce_remove_file(const char *path) {
    return sconce_file_kind(path) != FILE_REGULAR || (sconce_can_write(path) && unlink(path) == 0);
}

bool sconce_make_folder(const char *path) {
    char partial[PATH_MAX];
    if (!fits(snprintf(partial, sizeof partial, "%s/", path), sizeof partial))
        return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const int reason = mkdir(partial, 0777) == 0 ? 0 : errno;
        if (reason && sconce_file_kind(partial) != FILE_FOLDER)
            return fail(reason);
        *slash = '/';
    }
    return true;
}

bool sconce_list_folder(const char *path, bool (*wanted)(const char *name), folder_listing *list) {
    *list = (folder_listing){0};
    const int count = scandir(path, &list->entries, NULL, alphasort);
    for (int32_t i = 0; i < count; i++) {
        struct dirent *entry = list->entries[i];
        if (entry->d_name[0] != '.' && wanted(entry->d_name))
            list->entries[list->count++] = entry;
        else
            free(entry);
    }
    return count >= 0;
}

const char *sconce_listed_name(const folder_listing *list, int32_t index) {
    return list->entries[index]->d_name;
}

void sconce_listing_free(folder_listing *list) {
    for (int32_t i = 0; i < list->count; i++)
        free(list->entries[i]);
    free(list->entries);
    *list = (folder_listing){0};
}
