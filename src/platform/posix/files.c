#include "platform/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_DESCRIPTOR_DIGITS = 9 };

static file_kind kind_of(const struct stat *status) {
    struct stat null;
    if (S_ISCHR(status->st_mode) && stat("/dev/null", &null) == 0 &&
        status->st_rdev == null.st_rdev)
        return FILE_NULL;
    return S_ISREG(status->st_mode)   ? FILE_REGULAR
           : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                      : FILE_STREAM;
}

file_kind sconce_file_kind(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? kind_of(&status) : FILE_MISSING;
}

/* Whether it is /dev/fd/N by any name. That is a link on Linux, but not on macOS. */
static bool is_descriptor(const char *parent, const char *name) {
    const size_t digits = strspn(name, "0123456789");
    struct stat folder, descriptors;
    return digits > 0 && digits <= MOST_DESCRIPTOR_DIGITS && !name[digits] &&
           stat(parent, &folder) == 0 && stat("/dev/fd", &descriptors) == 0 &&
           folder.st_dev == descriptors.st_dev && folder.st_ino == descriptors.st_ino;
}

/* Appends one name to a path that has no links; "" is the root. */
static bool append_name(char path[LONGEST_PATH], const char *name, size_t length) {
    char *last = strrchr(path, '/');
    const size_t used = strlen(path);
    if (length == 0 || (length == 1 && name[0] == '.'))
        return true;
    if (length == 2 && strncmp(name, "..", 2) == 0 && last && strcmp(last, "/..") != 0) {
        *last = '\0';
        return true;
    }
    return fits(snprintf(path + used, LONGEST_PATH - used, "/%.*s", (int)length, name),
                LONGEST_PATH - used);
}

/* realpath will not do: it stops at a name that is missing, and it would turn /dev/fd/N into the
 * name of the file that is open there. */
static bool follow_links(const char *path, located_path *at) {
    char rest[LONGEST_PATH], link[2 * LONGEST_PATH];
    if (!fits(snprintf(rest, sizeof rest, "%s", path), sizeof rest))
        return false;
    snprintf(at->path, sizeof at->path, "%s", *path == '/' ? "" : ".");
    int32_t links = 0;
    for (const char *name = rest; *name;) {
        if (is_descriptor(at->path, name)) {
            at->descriptor = (int)strtol(name, NULL, 10);
            return true;
        }
        const size_t length = strcspn(name, "/");
        if (!append_name(at->path, name, length))
            return false;
        const ssize_t link_length = readlink(at->path, link, LONGEST_PATH);
        if (link_length <= 0) {
            name += length + (name[length] == '/');
            continue;
        }
        *strrchr(at->path, '/') = '\0';
        if (*link == '/')
            *at->path = '\0';
        snprintf(link + link_length, LONGEST_PATH, "%s", name + length);
        if (++links > MOST_LINKS)
            return fail(ELOOP);
        if (!fits(snprintf(rest, sizeof rest, "%s", link), sizeof rest))
            return false;
        name = rest;
    }
    return true;
}

static bool locate(const char *path, located_path *at, struct stat *status) {
    *at = (located_path){.descriptor = strcmp(path, STANDARD_OUTPUT) == 0 ? STDOUT_FILENO : -1};
    *status = (struct stat){0};
    if (at->descriptor < 0 && !follow_links(path, at))
        return false;
    if (at->descriptor >= 0 ? fstat(at->descriptor, status) != 0 : stat(path, status) != 0) {
        if (at->descriptor >= 0 || errno != ENOENT)
            return false;
        if (stat(at->path, status) != 0) /* it may be there, as in "missing/../file" */
            return true;
    }
    at->kind = kind_of(status);
    at->permissions = status->st_mode & 0777;
    return true;
}

bool sconce_system_locate(const char *path, located_path *at) {
    struct stat status;
    return locate(path, at, &status);
}

/* A file that exists is known by its device and inode. One that does not is known by those of the
 * nearest folder that does, and by the rest of its path. */
file_identity sconce_file_identity(const char *path) {
    file_identity identity;
    struct stat status;
    located_path at;
    if (!locate(path, &at, &status)) {
        snprintf(identity.text, sizeof identity.text, "?%s", path);
        return identity;
    }
    size_t known = strlen(at.path);
    for (bool exists = at.kind != FILE_MISSING; !exists && known > 0;)
        if (at.path[--known] == '/') {
            at.path[known] = '\0';
            exists = stat(known ? at.path : "/", &status) == 0;
            at.path[known] = '/';
        }
    snprintf(identity.text, sizeof identity.text, "%jx %jx%s", (uintmax_t)status.st_dev,
             (uintmax_t)status.st_ino, at.path + known);
    return identity;
}

bool sconce_system_may_replace(const located_path *at) {
    return at->permissions & 0222 ? faccessat(AT_FDCWD, at->path, W_OK, AT_EACCESS) == 0
                                  : fail(EACCES);
}

void sconce_system_copy_permissions(const located_path *from, int file) {
    fchmod(file, (mode_t)from->permissions);
}

int sconce_system_open(const char *path, open_purpose purpose) {
    static const int flags[] = {[TO_READ] = O_RDONLY | O_NONBLOCK,
                                [TO_WRITE] = O_WRONLY,
                                [TO_CREATE] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, flags[purpose] | O_CLOEXEC, 0666);
}

bool sconce_system_measure(int file, uint64_t *size) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return fail(S_ISDIR(status.st_mode) ? EISDIR : ESPIPE);
    *size = (uint64_t)status.st_size;
    return true;
}

bool sconce_system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool sconce_system_remove(const char *path) {
    return unlink(path) == 0;
}

bool sconce_system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool sconce_system_visit_folder(const char *path, entry_visit visit, void *context) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, NULL);
    bool visited = count >= 0;
    for (int32_t i = 0; i < count; i++) {
        visited = visited && visit(context, entries[i]->d_name, false);
        free(entries[i]);
    }
    free(entries);
    return visited;
}
