/* JPEGs of each kind of coding open, and damaged ones are refused before stb sees them. */
#include "support/support.h"

typedef struct jpeg {
    uint8_t bytes[2048];
    size_t size;
} jpeg;

static void add_bytes(jpeg *file, const void *bytes, size_t size) {
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void add_segment(jpeg *file, uint8_t marker, const void *data, size_t size) {
    add_bytes(file, (uint8_t[]){0xff, marker, (uint8_t)((size + 2) >> 8), (uint8_t)(size + 2)}, 4);
    add_bytes(file, data, size);
}

/* The headers of a grey picture of two blocks, in which a step of brightness is this large. A block
 * is coded as a 0, seven bits of difference from the last block's brightness, and a 0. */
static jpeg start_jpeg(uint16_t step) {
    jpeg file = {"\xff\xd8", 2};
    add_segment(&file, 0xdb, (uint8_t[129]){0x10, (uint8_t)(step >> 8), (uint8_t)step}, 129);
    add_segment(&file, 0xc0, (uint8_t[]){8, 0, 8, 0, 16, 1, 1, 0x11, 0}, 9);
    add_segment(&file, 0xc4, (uint8_t[18]){0x00, 1, [17] = 7}, 18);
    add_segment(&file, 0xc4, (uint8_t[18]){0x10, 1, [17] = 0}, 18);
    return file;
}

static void add_scan(jpeg *file, const char *coded) {
    add_segment(file, 0xda, (uint8_t[]){1, 1, 0x00, 0, 63, 0}, 6);
    add_bytes(file, coded, strlen(coded));
}

/* Each block is 64 steps brighter than the one before. */
static const char TWO_BLOCKS[] = "\x40\x20\x3f";

static const char *finished(jpeg file) {
    add_bytes(&file, "\xff\xd9", 2);
    write_bytes("made.jpg", file.bytes, file.size);
    return "made.jpg";
}

static void assert_damaged(jpeg file, const char *fault) {
    sconce_image image;
    sconce_error error;
    ck_assert(!sconce_image_load(finished(file), &image, &error));
    assert_contains(error.message, text_of("made.jpg: damaged JPEG: %s", fault));
}

START_TEST(the_sound_file_opens) {
    jpeg file = start_jpeg(2);
    add_scan(&file, TWO_BLOCKS);
    const sconce_image image = loaded(finished(file));
    ck_assert_uint_eq(rgb_at(image, 0, 0), 0x909090);
    ck_assert_uint_eq(rgb_at(image, 15, 7), 0xa0a0a0);
}
END_TEST

START_TEST(a_huffman_table_of_257_codes_is_refused_wherever_it_is) {
    const uint8_t table[17 + 257] = {0x01, [15] = 2, [16] = 255};
    jpeg before = start_jpeg(2), after = before, second = before;
    add_segment(&before, 0xc4, table, sizeof table);
    add_scan(&before, TWO_BLOCKS);
    assert_damaged(before, "a Huffman table has too many codes");

    add_scan(&after, TWO_BLOCKS);
    add_segment(&after, 0xc4, table, sizeof table);
    assert_damaged(after, "a Huffman table has too many codes");

    /* stb would read on past the end of this segment, and find its counts in the next. */
    add_segment(&second, 0xc4, table, 1);
    add_segment(&second, 0xfe, table, sizeof table);
    add_scan(&second, TWO_BLOCKS);
    assert_damaged(second, "a Huffman table is malformed");
}
END_TEST

START_TEST(coded_data_that_no_encoder_makes_is_refused) {
    jpeg bright = start_jpeg(256), cut = start_jpeg(2), unknown = cut, unmarked = cut;
    add_scan(&bright, TWO_BLOCKS);
    assert_damaged(bright, "a block's brightness is out of range");
    add_scan(&cut, "\x40\x20");
    assert_damaged(cut, "a scan is cut short");
    add_scan(&unknown, "\xc0\x20\x3f");
    assert_damaged(unknown, "a scan has a code that is in no Huffman table");
    add_segment(&unmarked, 0xdd, (uint8_t[]){0, 1}, 2);
    add_scan(&unmarked, TWO_BLOCKS);
    assert_damaged(unmarked, "a restart marker is missing");
}
END_TEST

/* data/ has a corner of scenes/art/wall.png with colour at half size, which jpegtran has coded in
 * three more ways without loss. */
static const char *const RECODED[] = {"progressive", "restarts", "progressive-restarts"};

START_TEST(each_coding_gives_the_same_pixels) {
    assert_same_pixels(loaded(SOURCE_DIR "/tests/image/data/sequential.jpg"),
                       loaded(text_of(SOURCE_DIR "/tests/image/data/%s.jpg", RECODED[_i])),
                       RECODED[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_sound_file_opens);
    tcase_add_test(tests, a_huffman_table_of_257_codes_is_refused_wherever_it_is);
    tcase_add_test(tests, coded_data_that_no_encoder_makes_is_refused);
    tcase_add_loop_test(tests, each_coding_gives_the_same_pixels, 0, LENGTH(RECODED));
}
