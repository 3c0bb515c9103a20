/* Built with _GNU_SOURCE, which changes what some of the C library's functions do. */
#include "support/support.h"

#include "core/file.h"

START_TEST(messages_keep_the_systems_reason) {
    sconce_error error;
    size_t size = 0;
    ck_assert_ptr_null(sconce_file_read("absent", 1, &size, &error));
    ck_assert_str_eq(error.message, "absent: cannot read: No such file or directory");
    ck_assert(!sconce_file_replace("/dev/full", "x", 1, &error));
    ck_assert_str_eq(error.message, "/dev/full: cannot write: No space left on device");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, messages_keep_the_systems_reason);
}
