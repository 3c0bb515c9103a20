#include "cli/guard.h"

#include "cli/output.h"
#include "cli/own_files.h"
#include "platform/files.h"
#include "platform/lock.h"

#include <stdio.h>
#include <string.h>

/* These are global because a process runs one command. Each table maps a file's identity to the
 * name that it was first declared by, and to its role, which finishes "FILE is ...". */
static json_t *reads, *writes;
static _Atomic bool refused;
static folder_listing users_files; /* those that chosen names would replace */
static thread_lock read_lock = OPEN_LOCK;

static bool record(json_t **table, const file_identity *identity, const char *file,
                   const char *role) {
    if (!*table)
        *table = json_object();
    return json_object_get(*table, identity->text) ||
           json_object_set_new_nocheck(*table, identity->text,
                                       json_pack("[os]", json_string_nocheck(file), role)) == 0 ||
           REFUSE("out of memory");
}

static const char *name_of(const json_t *entry) {
    return json_string_value(json_array_get(entry, 0));
}

static const char *role_of(const json_t *entry) {
    return json_string_value(json_array_get(entry, 1));
}

static bool refuse(const char *output, const char *role, const char *other, const char *harm) {
    refused = true;
    if (strcmp(output, other) == 0)
        return REFUSE("%s is %s, and would be %s", output, role, harm);
    return REFUSE("%s is %s, as %s, and would be %s", output, role, other, harm);
}

static bool is_standard_output(const file_identity *identity) {
    const file_identity standard = sconce_file_identity(STANDARD_OUTPUT);
    return strcmp(identity->text, standard.text) == 0;
}

bool may_read(const char *file, const char *role) {
    char archive[LONGEST_PATH]; /* what is lost, if the file lies in one */
    if (snprintf(archive, sizeof archive, "%.*s", (int)sconce_archive_length(file), file) > 0)
        file = archive;
    const file_kind kind = sconce_file_kind(file);
    if (kind != FILE_REGULAR && kind != FILE_MISSING) /* reading it will say what is wrong */
        return true;
    const file_identity identity = sconce_file_identity(file);
    const json_t *written = json_object_get(writes, identity.text);
    if (written || is_standard_output(&identity))
        return refuse(written ? name_of(written) : "standard output", role, file, "lost");
    sconce_lock(&read_lock);
    const bool recorded = record(&reads, &identity, file, role);
    sconce_unlock(&read_lock);
    return recorded;
}

bool will_read(const char *file) {
    return may_read(file, "also an input");
}

static bool declare_output(const char *file, const file_identity *identity, const char *role) {
    if (sconce_file_kind(file) == FILE_NULL)
        return true;
    const json_t *read = json_object_get(reads, identity->text);
    const json_t *written = json_object_get(writes, identity->text);
    if (read)
        return refuse(file, role_of(read), name_of(read), "lost");
    if (written)
        return refuse(file, role_of(written), name_of(written), "written twice");
    return record(&writes, identity, file, role);
}

bool may_write(const char *file) {
    const file_identity identity = sconce_file_identity(file);
    if (is_standard_output(&identity) && sconce_file_kind(file) != FILE_NULL)
        send_results_to_standard_error();
    return declare_output(file, &identity, "also another output");
}

bool will_write(const char *file) {
    if (!may_write(file))
        return false;
    if (sconce_can_write(file))
        return true;
    refused = true;
    return REFUSE("%s: cannot write: %s", file, sconce_system_reason().text);
}

bool will_write_chosen_if(const char *file, bool is_ours) {
    if (!will_write(file))
        return false;
    if (is_ours || sconce_listing_add(&users_files, file))
        return true;
    refused = true;
    return REFUSE("out of memory");
}

bool will_write_chosen(const char *file) {
    return will_write_chosen_if(file, is_missing_or_ours(file));
}

bool confirm_outputs(void) {
    enum { MOST_NAMED = 10 };
    const int32_t count = refused ? 0 : users_files.count;
    for (int32_t i = 0; i < count && i < MOST_NAMED; i++)
        complain("%s would be lost: sconce did not write it, or it has been changed since",
                 users_files.names[i]);
    if (count > MOST_NAMED)
        complain("and so would %d more", count - MOST_NAMED);
    if (count)
        complain("nothing was written; move or delete %s, or write somewhere else",
                 count == 1 ? "that file" : "those files");
    refused = any_was_refused();
    sconce_listing_free(&users_files);
    return !refused;
}

bool will_print_json(void) {
    const file_identity identity = sconce_file_identity(STANDARD_OUTPUT);
    return declare_output(STANDARD_OUTPUT, &identity, "also where --json prints");
}

bool any_was_refused(void) {
    return refused || users_files.count > 0;
}

bool is_declared(const char *file) {
    const file_identity identity = sconce_file_identity(file);
    return json_object_get(reads, identity.text) || json_object_get(writes, identity.text);
}
