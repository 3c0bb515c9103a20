/* An export changes its folder all at once, and takes only its own old files away. */
#include "support/support.h"

static void write_scene(const char *name, int32_t textures) {
    const char *sprites = "";
    for (int32_t i = 0; i < textures; i++) {
        save(text_of("%s%d.png", name, i),
             new_image(2, 2, (uint32_t)(textures << 16 | i << 8 | 255)));
        sprites = text_of("%s%s{\"type\": \"sprite\", \"image\": \"%s%d.png\"}", sprites,
                          i ? ", " : "", name, i);
    }
    write_text(text_of("%s.json", name), text_of("{\"size\": [4, 4], \"diffuse\": [%s]}", sprites));
}

static void prepare(void) {
    write_scene("many", 4);
    write_scene("one", 1);
    run_expecting(0, "sconce export many.json -o out");
}

START_TEST(the_last_exports_extra_files_go) {
    prepare();
    run_expecting(0, "sconce export one.json -o out && sconce export one.json -o fresh && "
                     "diff -r out fresh");
}
END_TEST

START_TEST(the_users_own_files_stay) {
    prepare();
    run_expecting(0, "cp one0.png out/texture-9.png && cp one0.png out/texture-2.png && "
                     "sed -i s,one0,out/texture-3, one.json");
    assert_contains(run_expecting(0, "sconce export one.json -o out").err, "out/texture-2.png");
    ck_assert_str_eq(run("cd out && echo *.png").out,
                     "texture-0.png texture-2.png texture-3.png texture-9.png\n");
}
END_TEST

/* The limit on size lets every file through but the last and largest, the page. */
START_TEST(a_failed_export_changes_nothing) {
    prepare();
    run_expecting(0, "cp -r out before && sconce export one.json -o fresh");
    const char *limited = text_of("prlimit --fsize=%zu sconce export one.json -o out",
                                  strlen(read_text("fresh/index.html")) - 1);
    assert_contains(run_expecting(2, limited).err, "index.html: cannot write");
    run_expecting(
        0, "diff -r before out && rm */index.html && mkdir out/index.html before/index.html");
    run_expecting(2, "sconce export one.json -o out");
    run_expecting(0, "diff -r before out");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_last_exports_extra_files_go);
    tcase_add_test(tests, the_users_own_files_stay);
    tcase_add_test(tests, a_failed_export_changes_nothing);
}
