#include "support/support.h"

#include <sys/wait.h>
#include <unistd.h>

bool is_under_wine(void) {
    return getenv("SCONCE_UNDER_WINE") != NULL;
}

outcome run(const char *command) {
    setenv("SOURCE", SOURCE_DIR, 1);
    setenv("BUILD", BINARY_DIR, 1);
    const int status = system(text_of("PATH=\"%s$BUILD:$PATH\"; (%s\n) >.out 2>.err",
                                      is_under_wine() ? "$SCONCE_UNDER_WINE:" : "", command));
    ck_assert_msg(WIFEXITED(status), "%s: killed", command);
    return (outcome){WEXITSTATUS(status), read_text(".out"), read_text(".err")};
}

outcome run_expecting(int status, const char *command) {
    const outcome result = run(command);
    ck_assert_msg(result.status == status, "%.500s: exit status %d, expected %d\n%.1500s%.1500s",
                  command, result.status, status, result.out, result.err);
    return result;
}

json_t *run_for_json(int status, const char *command) {
    const outcome result = run_expecting(status, command);
    json_t *object = json_loads(result.out, JSON_REJECT_DUPLICATES, NULL);
    ck_assert_msg(json_is_object(object), "%s: not one JSON object: %.2000s", command, result.out);
    return object;
}

void assert_json(const json_t *object, const char *key, const char *expected) {
    json_t *wanted = json_loads(expected, JSON_DECODE_ANY, NULL);
    const json_t *actual = json_object_get(object, key);
    ck_assert_msg(actual, "there is no %s", key);
    ck_assert_msg(json_equal(wanted, actual), "%s is %.1000s, expected %s", key,
                  (const char *)kept(json_dumps(actual, JSON_ENCODE_ANY)), expected);
    json_decref(wanted);
}

/* Chromium refuses to run as root with its sandbox on. */
const char *dump_page(const char *page) {
    return run_expecting(0, text_of("chromium --headless --disable-quic --no-first-run "
                                    "--disable-background-networking --disable-component-update "
                                    "--disable-sync --enable-unsafe-swiftshader %s "
                                    "--user-data-dir=browser --virtual-time-budget=20000 "
                                    "--dump-dom \"file://$PWD/%s\"",
                                    geteuid() == 0 ? "--no-sandbox" : "", page))
        .out;
}
