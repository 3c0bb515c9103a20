/* Images to and from disk, whole and damaged. */
#include "support/random.h"
#include "support/support.h"

#include <libdeflate.h>

typedef struct png {
    uint8_t bytes[8192];
    size_t size;
} png;

static void put_number(uint8_t *at, size_t value) {
    for (int32_t i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void add_chunk(png *file, const char *type, const void *data, size_t size) {
    uint8_t *at = file->bytes + file->size;
    put_number(at, size);
    memcpy(at + 4, type, 4);
    memcpy(at + 8, data, size);
    put_number(at + 8 + size, libdeflate_crc32(0, at + 4, size + 4));
    file->size += size + 12;
}

static png start_png(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type) {
    png file = {"\x89PNG\r\n\x1a\n", 8};
    uint8_t header[13] = {[8] = depth, color_type};
    put_number(header, width);
    put_number(header + 4, height);
    add_chunk(&file, "IHDR", header, sizeof header);
    return file;
}

static void finish_png(png *file, const void *rows, size_t size) {
    uint8_t stream[4096];
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(9);
    add_chunk(file, "IDAT", stream,
              libdeflate_zlib_compress(deflater, rows, size, stream, sizeof stream));
    libdeflate_free_compressor(deflater);
    add_chunk(file, "IEND", "", 0);
    write_bytes("made.png", file->bytes, file->size);
}

static const char *refusal(const char *path) {
    sconce_image image;
    sconce_error error;
    ck_assert(!sconce_image_load(path, &image, &error));
    ck_assert_ptr_null(image.pixels);
    assert_contains(error.message, path);
    return text_of("%s", error.message);
}

START_TEST(pixels_survive_a_round_trip) {
    const bool opaque = _i;
    uint64_t seed = 1;
    sconce_image image = new_image(37, 9, 0);
    for (size_t i = 0; i < image.stride * 9; i++)
        image.pixels[i] = opaque && i % 4 == 3 ? 255 : (uint8_t)random_bits(&seed);
    image.width = 31; /* so that the stride is wider than a row */
    save("out.png", image);
    assert_same_pixels(image, loaded("out.png"), "round trip");
}
END_TEST

START_TEST(an_unknown_filter_or_critical_chunk_is_refused) {
    png file = start_png(1, 1, 8, 2);
    if (_i)
        add_chunk(&file, "NOPE", "", 0);
    finish_png(&file, (const uint8_t[]){_i ? 0 : 5, 1, 2, 3}, 4);
    assert_contains(refusal("made.png"), "damaged or unsupported");
}
END_TEST

START_TEST(a_short_palette_gives_its_colours_and_refuses_others) {
    for (uint8_t indices = 0x10; indices <= 0x20; indices += 0x10) {
        png file = start_png(2, 1, 2, 3);
        add_chunk(&file, "PLTE", "\x01\x02\x03\x04\x05\x06", 6);
        add_chunk(&file, "tRNS", "\x80", 1);
        finish_png(&file, (uint8_t[]){0, indices}, 2);
        if (indices == 0x10)
            ck_assert_mem_eq(loaded("made.png").pixels, "\x01\x02\x03\x80\x04\x05\x06\xff", 8);
        else
            assert_contains(refusal("made.png"), "colour 2 of a palette of 2");
    }
}
END_TEST

START_TEST(a_16_bit_sample_keeps_its_high_byte) {
    png file = start_png(1, 1, 16, 2);
    finish_png(&file, "\0\x12\xff\x34\x80\x56\x00", 7);
    ck_assert_uint_eq(rgb_at(loaded("made.png"), 0, 0), 0x123456);
}
END_TEST

START_TEST(every_cut_and_every_flipped_bit_is_refused) {
    png file = start_png(2, 2, 8, 0);
    finish_png(&file, "\0\x01\x02\0\x03\x04", 6);
    ck_assert_uint_eq(rgb_at(loaded("made.png"), 1, 1), 0x040404);
    for (size_t i = 0; i < file.size; i++) {
        write_bytes("bad.png", file.bytes, i);
        refusal("bad.png");
        png flipped = file;
        flipped.bytes[i] ^= (uint8_t)(1 << i % 8);
        write_bytes("bad.png", flipped.bytes, flipped.size);
        refusal("bad.png");
    }
}
END_TEST

START_TEST(rows_must_inflate_to_the_declared_size) {
    png bomb = start_png(2, 2, 8, 0), short_one = bomb;
    finish_png(&bomb, kept(calloc(1, 1 << 20)), 1 << 20);
    assert_contains(refusal("made.png"), "decompressed size limit");
    finish_png(&short_one, "\0\x01\x02", 3);
    assert_contains(refusal("made.png"), "incomplete");
}
END_TEST

START_TEST(sides_past_the_limit_are_refused) {
    png file = start_png(8193, 1, 8, 0);
    finish_png(&file, "", 1);
    assert_contains(refusal("made.png"), "side limit of 8192");
}
END_TEST

START_TEST(apples_variant_is_named) {
    const png standard = start_png(1, 1, 8, 0);
    png file = standard;
    file.size = 8;
    add_chunk(&file, "CgBI", "\x50\x00\x20\x06", 4);
    add_chunk(&file, "IHDR", standard.bytes + 16, 13);
    finish_png(&file, "\0\x01", 2);
    assert_contains(refusal("made.png"), "Apple's CgBI");
}
END_TEST

START_TEST(other_files_are_named_for_what_they_are) {
    write_text("text.png", "GIF89a");
    assert_contains(refusal("text.png"), "expected a PNG or JPEG");
    run_expecting(0, "mkdir folder.png && mkfifo pipe.png");
    assert_contains(refusal("folder.png"), "a folder");
    assert_contains(refusal("pipe.png"), "a pipe");
    assert_contains(refusal("absent.png"), "No such file");
}
END_TEST

START_TEST(replacing_keeps_links_and_modes) {
    run_expecting(0, "echo old > real && chmod 640 real && ln -s real link");
    write_text("link", "new");
    ck_assert_str_eq(read_text("real"), "new");
    ck_assert_str_eq(run("stat -c %a real; readlink link; ls -A | grep -c tmp").out,
                     "640\nreal\n0\n");
}
END_TEST

START_TEST(a_dangling_link_is_written_through) {
    run_expecting(0, "mkdir a b && ln -s ../b/second a/first && ln -s real b/second && "
                     "ln -s loop loop");
    write_text("a/first", "new");
    ck_assert_str_eq(read_text("b/real"), "new");
    ck_assert(!sconce_file_replace("loop", "new", 3, NULL));
    run_expecting(0, "test -L a/first && test -L b/second && test -L loop");
}
END_TEST

START_TEST(a_read_only_file_is_not_replaced) {
    run_expecting(0, "printf old > kept && chmod 444 kept");
    sconce_error error;
    ck_assert(!sconce_file_replace("kept", "new", 3, &error));
    ck_assert_str_eq(error.message, "kept: cannot write: Permission denied");
    ck_assert_str_eq(read_text("kept"), "old");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_unknown_filter_or_critical_chunk_is_refused, 0, 2);
    tcase_add_test(tests, a_dangling_link_is_written_through);
    tcase_add_test(tests, a_read_only_file_is_not_replaced);
    tcase_add_test(tests, apples_variant_is_named);
    tcase_add_loop_test(tests, pixels_survive_a_round_trip, 0, 2);
    tcase_add_test(tests, a_short_palette_gives_its_colours_and_refuses_others);
    tcase_add_test(tests, a_16_bit_sample_keeps_its_high_byte);
    tcase_add_test(tests, every_cut_and_every_flipped_bit_is_refused);
    tcase_add_test(tests, rows_must_inflate_to_the_declared_size);
    tcase_add_test(tests, sides_past_the_limit_are_refused);
    tcase_add_test(tests, other_files_are_named_for_what_they_are);
    tcase_add_test(tests, replacing_keeps_links_and_modes);
}
