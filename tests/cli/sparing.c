/* No command writes or removes a file that it reads, or writes one file twice. */
#include "support/support.h"

#include <ftw.h>
#include <libdeflate.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SCENE = 1, CAPTURE = 2, GOLDEN = 4, FRAME = 8 };

/* Each file that a command may read. A new kind of input goes here, and into prepare(). */
static const struct {
    const char *file;
    int32_t kind;
} INPUTS[] = {
    {"scenes/z.json", SCENE},       {"art/sheet.png", SCENE},
    {"art/buffer.png", SCENE},      {"art/glow.png", SCENE},
    {"art/bumps.png", SCENE},       {"art/mask.png", SCENE},
    {"art/own-diffuse.png", SCENE}, {"art/own-normals.png", SCENE},
#ifdef SCONCE_HAS_TILED
    {"art/level.tmx", SCENE},       {"art/tiles.tsx", SCENE},
    {"art/lamp.tx", SCENE},         {"art/spaced.png", SCENE},
    {"art/wide.png", SCENE},
#endif
    {"shots/z.final.png", CAPTURE}, {"gold/z.light.png", GOLDEN},
    {"frame/scene.json", FRAME},    {"frame/capture.png", FRAME},
    {"frame/glow.png", FRAME},      {"kept/frame/golden.json", FRAME},
};

#ifdef SCONCE_HAS_TILED
#define MAP ", {\"type\": \"tiled\", \"map\": \"../art/level.tmx\"}"
#else
#define MAP ""
#endif

#define Z "scenes/z.json --diffuse art/buffer.png "
#define FOLDER(other) "scenes " other " --diffuse art/buffer.png "

/* Each way to write a file, with one that it writes late. In the folder runs, it is scene a's
 * output that meets scene z's input. */
static const struct writer {
    const char *command, *output;
    int32_t reads;
} WRITERS[] = {
    {"sconce render " Z, "z.final.png", SCENE},
    {"sconce render " Z "--output out/x", "out/x", SCENE},
    {"sconce render " Z "--output out", "out/z.final.png", SCENE},
    {"sconce render " Z "--output new/../out/", "out/z.final.png", SCENE},
    {"sconce render " Z "--stage all --output out/x.png", "out/x.final.png", SCENE},
    {"sconce render " Z "--frames 0:3 --fps 1 --output out/%d", "out/2", SCENE},
    {"sconce render " Z "--frames 0:2 --fps 1 --stage all -o out/%d", "out/1.light.png", SCENE},
    {"sconce banding " Z "--report out/first --map out/x", "out/x", SCENE},
    {"sconce banding " Z "--report out/x", "out/x", SCENE},
    {"sconce lights " Z "--report out/x", "out/x", SCENE},
    {"sconce export " Z "--output out", "out/texture-0.png", SCENE},
    {"sconce export " Z "--output out", "out/index.html", SCENE},
    {"sconce compare gold/z.light.png shots/z.final.png --diff out/x", "out/x", CAPTURE | GOLDEN},
    {"sconce verify " Z "shots/z.final.png --diff out/x", "out/x", SCENE | CAPTURE},
    {"sconce verify " Z "shots/z.final.png --diff out/first --report out/x", "out/x",
     SCENE | CAPTURE},
    {"sconce verify " FOLDER("shots") "--diff out", "out/a.final.diff.png", SCENE | CAPTURE},
    {"sconce verify " FOLDER("shots") "--report out", "out/a.final.html", SCENE | CAPTURE},
    {"sconce golden update " FOLDER("out"), "out/a.final.png", SCENE},
    {"sconce golden check " FOLDER("gold") "--failures out", "out/a.final.diff.png",
     SCENE | GOLDEN},
    {"sconce golden check " FOLDER("gold") "--failures out", "out/a.final.actual.png",
     SCENE | GOLDEN},
    {"sconce golden check frame kept --report out/x", "out/x", FRAME},
    {"sconce golden check frame kept --junit out/x", "out/x", FRAME},
#ifdef SCONCE_HAS_GLES
    {"sconce-gles " Z, "z.final.png", SCENE},
    {"sconce-gles " Z "--stage all --output out/x.png", "out/x.final.png", SCENE},
#endif
};

static void prepare(void) {
    run_expecting(0, "mkdir scenes shots out && cp -r \"$SOURCE/tests/scene/data\" art");
    save("art/buffer.png", new_image(8, 6, 0x808080ff));
    save("art/mask.png", new_image(8, 6, 0x000000ff));
    run_expecting(0, "cd art && cp sheet.png glow.png && cp sheet.png bumps.png && "
                     "cp buffer.png own-diffuse.png && cp buffer.png own-normals.png");
    write_text("scenes/a.json",
               "{\"size\": [8, 6], \"ambient\": [1, 1, 1], \"verify\": {\"min_judged\": 0}}");
    write_text("scenes/z.json",
               "{\"size\": [8, 6], \"lights\": [{\"position\": [4, 3], \"radius\": 4, "
               "\"image\": \"../art/glow.png\"}], \"verify\": {\"ignore\": \"../art/mask.png\"}, "
               "\"buffers\": {\"diffuse\": \"../art/own-diffuse.png\", "
               "\"normals\": \"../art/own-normals.png\"}, "
               "\"diffuse\": [{\"type\": \"sprite\", \"image\": \"../art/sheet.png\", "
               "\"normals\": \"../art/bumps.png\"}" MAP "]}");
    run_expecting(0, "sconce golden update scenes gold && cp gold/*.final.png shots");
}

static uint32_t digest;

static int add_to_digest(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)place;
    if (strcmp(path, "./.out") == 0 || strcmp(path, "./.err") == 0)
        return 0;
    const char *facts = text_of("%s %ju", path, (uintmax_t)status->st_ino);
    const uint32_t crc = libdeflate_crc32(0, facts, strlen(facts));
    digest += type == FTW_F ? libdeflate_crc32(crc, read_text(path), (size_t)status->st_size) : crc;
    return 0;
}

/* Changes if any file or folder is made, replaced, changed or removed. */
static uint32_t digest_of_files(void) {
    digest = 0;
    ck_assert_int_eq(nftw(".", add_to_digest, 16, FTW_PHYS), 0);
    return digest;
}

static void assert_refused(const char *command, const char *reason) {
    const uint32_t before = digest_of_files();
    assert_contains(run_expecting(2, command).err, reason);
    ck_assert_msg(digest_of_files() == before, "%s: it changed a file", command);
}

static const char *absolute(const char *path) {
    return text_of("%s/%s", (const char *)kept(realpath(".", NULL)), path);
}

static void prepare_frame(void) {
    run_expecting(0, "mkdir frame");
    save("frame/glow.png", new_image(2, 2, 0x808080ff));
    write_text("frame/scene.json",
               "{\"size\": [16, 16], \"background\": \"#ffffff\", \"lights\": "
               "[{\"position\": [8, 8], \"radius\": 7, \"image\": \"glow.png\"}]}");
    run_expecting(0, "sconce render frame -o frame/capture.png && sconce golden update frame kept");
}

static void assert_spared(const struct writer *writer, const char *input) {
    ck_assert_int_eq(symlink(absolute(input), writer->output), 0);
    assert_refused(writer->command, "also an input");
    ck_assert(unlink(writer->output) == 0 && link(input, writer->output) == 0);
    assert_refused(writer->command, "also an input");
    /* Now the output is the file itself, and the input a link to it. */
    ck_assert(unlink(input) == 0 && symlink(absolute(writer->output), input) == 0);
    assert_refused(writer->command, "also an input");
    ck_assert_int_eq(rename(writer->output, input), 0);
}

/* Wine is slow to start, so there the scene stands for the files that it names. */
START_TEST(no_output_replaces_an_input) {
    const struct writer *writer = &WRITERS[_i];
    prepare();
    if (writer->reads == FRAME)
        prepare_frame();
    for (int32_t i = 0; i < LENGTH(INPUTS); i++)
        if (INPUTS[i].kind & writer->reads &&
            (!is_under_wine() || i == 0 || INPUTS[i].kind != SCENE))
            assert_spared(writer, INPUTS[i].file);
    const outcome unhindered = run(writer->command);
    ck_assert_msg(unhindered.status < 2 && file_exists(writer->output), "%s", unhindered.err);
}
END_TEST

START_TEST(a_read_only_output_is_refused) {
    const struct writer *writer = &WRITERS[_i];
    prepare();
    write_text(writer->output, "mine");
    ck_assert_int_eq(chmod(writer->output, 0444), 0);
    if (strstr(writer->command, "golden check")) /* only the check can tell if it has to write */
        assert_contains(run_expecting(2, writer->command).err, "Permission denied");
    else
        assert_refused(writer->command, "Permission denied");
    ck_assert_str_eq(read_text(writer->output), "mine");
}
END_TEST

static bool has_writer(const char *command, const char *flag) {
    if (strcmp(command, "engine") == 0) /* it reads no file, so it has none to spare */
        return true;
    for (int32_t i = 0; i < LENGTH(WRITERS); i++)
        if (strstr(WRITERS[i].command, command) && strstr(WRITERS[i].command, flag))
            return true;
    return false;
}

START_TEST(the_table_has_every_output_flag) {
    const char *lines =
        run_expecting(
            0, "for c in $(sconce --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'); do "
               "sconce $c --help | sed -nE \"s/^  (-o, )?(--[a-z-]+) (OUT|DIR).*/$c \\2/p\"; done")
            .out;
    char command[32], flag[32];
    int32_t count = 0;
    for (int length = 0; sscanf(lines, "%31s %31s%n", command, flag, &length) == 2;
         lines += length, count++)
        ck_assert_msg(has_writer(command, flag), "%s %s is not tested", command, flag);
    ck_assert_int_ge(count, 8);
}
END_TEST

static const struct {
    const char *setup, *command, *reason;
} CLASHES[] = {
    {":", "sconce render " Z "-o art/sheet.png", "also an input"},
    {"ln -s art view", "sconce render " Z "-o view/../view/./sheet.png", "also an input"},
    {":", "sconce render " Z "-o - >>art/sheet.png", "also an input"},
    {":", "sconce probe " Z "0 0 >>art/sheet.png", "also an input"},
    {":", "sconce bench " Z "--seconds 0 >>scenes/z.json", "also an input"},
    {":", "sconce verify " Z "shots/z.final.png --diff x --report x", "written twice"},
    {"ln -s out view", "sconce banding " Z "--map out/x --report view/x", "written twice"},
    {"ln -s y x", "sconce banding " Z "--map x --report y", "written twice"},
    {"touch x && ln x y", "sconce banding " Z "--map x --report y", "written twice"},
    {"ln -s 1 0", "sconce render " Z "--frames 0:2 --fps 1 -o %d", "written twice"},
    {":", "sconce render " Z "--stage all -o -", "written twice"},
    {":", "sconce banding " Z "--map - --json", "written twice"},
    {":", "sconce export " Z "-o -", "expected a folder"},
};

/* Wine hides a link that leads nowhere, and which file this system's shell has opened. */
static bool is_hidden_by_wine(const char *command) {
    return strstr(command, ">>") || *run_expecting(0, "find . -xtype l").out;
}

START_TEST(a_clash_is_refused) {
    prepare();
    run_expecting(0, CLASHES[_i].setup);
    if (!is_under_wine() || !is_hidden_by_wine(CLASHES[_i].command))
        assert_refused(CLASHES[_i].command, CLASHES[_i].reason);
}
END_TEST

/* With a bad key the scene does not load, and so cannot list its images. */
START_TEST(a_texture_with_a_goldens_name_is_spared) {
    static const char *const cases[][2] = {
        {"a.final.png", "sconce golden update . ."},
        {"a.light.diff.png", "sconce golden check . gold --failures ."}};
    write_text("a.json", "{\"size\": [2, 2]}");
    run_expecting(0, "sconce golden update . gold");
    save(cases[_i][0], new_image(2, 2, 0x204060ff));
    const char *start = text_of("{\"size\": [2, 2], \"diffuse\": [{\"type\": \"sprite\", "
                                "\"image\": \"%s\"}]",
                                cases[_i][0]);
    write_text("b.json", text_of("%s}", start));
    assert_refused(cases[_i][1], "also an input");
    write_text("b.json", text_of("%s, \"lights\": 7}", start));
    assert_refused(cases[_i][1], "a scene that does not load");
}
END_TEST

START_TEST(the_null_device_takes_anything) {
    prepare();
    const uint32_t before = digest_of_files();
    run_expecting(0, "sconce render " Z "--stage all --frames 0:2 --fps 1 -o /dev/null && "
                     "sconce banding " Z "--map /dev/null --report /dev/null --json >/dev/null && "
                     "sconce verify scenes shots --diff /dev/null --report /dev/null && "
                     "sconce export " Z "-o /dev/null");
    run_expecting(1, "sconce golden check " FOLDER("gold") "--failures /dev/null");
    run_expecting(0, "test -c /dev/null && test ! -e /dev/null.final.png");
    ck_assert_uint_eq(digest_of_files(), before);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_output_replaces_an_input, 0, LENGTH(WRITERS));
    tcase_add_loop_test(tests, a_read_only_output_is_refused, 0, LENGTH(WRITERS));
    tcase_add_test(tests, the_table_has_every_output_flag);
    tcase_add_loop_test(tests, a_clash_is_refused, 0, LENGTH(CLASHES));
    tcase_add_loop_test(tests, a_texture_with_a_goldens_name_is_spared, 0, 2);
    tcase_add_test(tests, the_null_device_takes_anything);
}
