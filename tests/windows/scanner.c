/* Files that another program holds open for a while, as a virus scanner does. The linker puts
 * count_pause in the place of Sleep, so that no test waits. It writes to the current folder. */
#include "platform/files.h"
#include "platform/folders.h"

#include <stdio.h>
#include <stdlib.h>

enum { PAUSES_OF_A_SCAN = 3, FOR_EVER = -1 };

static FILE *scanned;
static int32_t pauses_left;
static uint32_t paused_ms;

static void count_pause(uint32_t ms) {
    paused_ms += ms;
    if (--pauses_left == 0)
        fclose(scanned);
}

void (*sleep_in_tests)(uint32_t ms) __asm__("__wrap___imp_Sleep") = count_pause;

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

/* fopen lets nobody rename or remove the file. */
static void scan(const char *path, int32_t pauses) {
    scanned = fopen(path, "rb");
    require(scanned, "opening");
    pauses_left = pauses;
    paused_ms = 0;
}

static bool has_text(const char *path, const char *expected) {
    uint64_t size = 0;
    char *text = (char *)sconce_read_whole_file(path, BUFSIZ, &size);
    const bool is_same = text && strcmp(text, expected) == 0;
    free(text);
    return is_same;
}

static void a_short_scan_is_waited_for(void) {
    file_draft draft;
    require(sconce_draft_write(&draft, "scanned", "old", 3), "drafting");
    scan(draft.temporary, PAUSES_OF_A_SCAN);
    require(sconce_draft_commit(&draft) && pauses_left == 0, "renaming");
    scan("scanned", PAUSES_OF_A_SCAN);
    require(sconce_write_whole_file("scanned", "new", 3) && has_text("scanned", "new"),
            "replacing");
    scan("scanned", PAUSES_OF_A_SCAN);
    require(sconce_remove_file("scanned") && pauses_left == 0, "removing");
}

static void a_file_that_stays_open_is_kept(void) {
    require(sconce_write_whole_file("held", "old", 3), "writing");
    scan("held", FOR_EVER);
    require(!sconce_write_whole_file("held", "new", 3) && has_text("held", "old"), "keeping");
    require(paused_ms > 1000 && paused_ms < 3000, "waiting for about two seconds");
    fclose(scanned);
}

static void other_failures_are_not_waited_for(void) {
    paused_ms = 0;
    require(!sconce_rename_folder("missing", "other"), "renaming nothing");
    require(sconce_make_folder("tree/deep") && sconce_remove_tree("tree"), "removing folders");
    require(paused_ms == 0, "not waiting");
}

int main(void) {
    a_short_scan_is_waited_for();
    a_file_that_stays_open_is_kept();
    other_failures_are_not_waited_for();
    return EXIT_SUCCESS;
}
