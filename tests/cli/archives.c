/* A frame's folder, and the archive of one that a page downloads, serve wherever a scene does. */
#include "support/support.h"

static void prepare(void) {
    run_expecting(0, "mkdir cave");
    write_text("grey.json",
               "{\"size\": [32, 24], \"background\": \"#c8c8c8\", \"ambient\": [1, 1, 1]}");
    write_text("cave/scene.json",
               "{\"size\": [32, 24], \"buffers\": {\"diffuse\": \"diffuse.png\"}, "
               "\"lights\": [{\"position\": [16, 12], \"radius\": 12}]}");
    run_expecting(0, "sconce render grey.json -o cave/diffuse.png && "
                     "sconce render cave/scene.json -o cave/capture.png && tar -cf cave.tar cave");
}

static const char *const FRAMES[] = {"cave", "cave/", "cave.tar"};

START_TEST(each_command_takes_it_for_its_scene) {
    prepare();
    const char *frame = FRAMES[_i];
    run_expecting(
        0, text_of("sconce render %s -o out/ && cmp out/cave.final.png cave/capture.png", frame));
    ck_assert_str_eq(run_expecting(0, text_of("sconce probe %s 16 12", frame)).out,
                     run_expecting(0, "sconce probe cave/scene.json 16 12").out);
    run_expecting(0, text_of("sconce banding %s && sconce export %s -o shaders", frame, frame));
    assert_contains(run_expecting(0, text_of("sconce verify %s --report page.html", frame)).out,
                    "pass");
    run_expecting(0, text_of("sconce verify %s cave/capture.png", frame));
    run_expecting(1, text_of("sconce verify %s cave/diffuse.png", frame));
}
END_TEST

static const struct {
    const char *making;
    int status;
    const char *said;
} ARCHIVES[] = {
    {"tar -cf a.tar -C cave .", 0, "pass"},
    {"tar -cf a.tar -C cave scene.json diffuse.png capture.png", 0, "pass"},
    {"tar --format=pax -cf a.tar cave", 0, "pass"},
    {"tar --format=ustar -cf a.tar --transform s,^,$(printf %0120d 0)/, cave", 0, "pass"},
    {"cp cave.tar a.tar && cp cave/diffuse.png cave/capture.png && tar -rf a.tar cave/capture.png",
     1, "FAIL a.tar/capture.png"},
    {"echo no camera >cave/scene.json.refused && tar -cf a.tar cave", 2, "failed: no camera"},
    {"tar -cf a.tar cave/scene.json cave/capture.png", 2, "a.tar/diffuse.png: cannot read"},
    {"mv cave/diffuse.png . && ln -s \"$PWD/diffuse.png\" cave && tar -cf a.tar cave", 2,
     "a.tar/diffuse.png: cannot read"},
    {"tar -cf a.tar grey.json", 2, "a.tar: it holds no scene.json"},
    {"cp -r cave hall && tar -cf a.tar cave hall", 2, "a.tar: it holds several frames"},
    {"head -c 1500 cave.tar >a.tar", 2, "a.tar: the archive is damaged or cut short"},
    {"tar -czf a.tar cave", 2, "a.tar: expected a tar archive, not compressed"},
    {": >a.tar", 2, "a.tar: expected a tar archive"},
    {"cp cave.tar a.tar && truncate -s 1025M a.tar", 2, "past the file size limit"},
    {"tar -cf a.tar cave $(yes grey.json | head -n 10000)", 2, "past the archive limit"},
};

START_TEST(an_archive_is_judged_or_refused_with_its_reason) {
    prepare();
    run_expecting(0, ARCHIVES[_i].making);
    assert_contains(run_expecting(ARCHIVES[_i].status, "sconce verify a.tar 2>&1").out,
                    ARCHIVES[_i].said);
}
END_TEST

START_TEST(nothing_is_unpacked_and_the_archive_is_spared) {
    prepare();
    run_expecting(0, "mkdir in && tar -P -cf in/a.tar --transform s,^,../, cave && rm -r cave && "
                     "cp in/a.tar copy.tar && cd in && sconce verify a.tar");
    assert_contains(run_expecting(2, "sconce render in/a.tar -o in/a.tar").err, "also an input");
    run_expecting(0, "cmp in/a.tar copy.tar && test ! -e cave && test \"$(ls in)\" = a.tar");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_command_takes_it_for_its_scene, 0, LENGTH(FRAMES));
    tcase_add_loop_test(tests, an_archive_is_judged_or_refused_with_its_reason, 0,
                        LENGTH(ARCHIVES));
    tcase_add_test(tests, nothing_is_unpacked_and_the_archive_is_spared);
}
