/* Tiled: encodings, tilesets and where tiles lie. */
#include "scene/scenes.h"

#include <b64/cencode.h>
#include <libdeflate.h>
#include <zstd.h>

static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd"};

static const char *packed(const char *compression, const uint8_t *bytes, size_t size) {
    const size_t room = size + 1024;
    uint8_t *stream = kept(malloc(room));
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    if (strcmp(compression, "zlib") == 0)
        size = libdeflate_zlib_compress(deflater, bytes, size, stream, room);
    else if (strcmp(compression, "gzip") == 0)
        size = libdeflate_gzip_compress(deflater, bytes, size, stream, room);
    else if (strcmp(compression, "zstd") == 0)
        size = ZSTD_compress(stream, room, bytes, size, 1);
    else
        memcpy(stream, bytes, size);
    libdeflate_free_compressor(deflater);
    char *text = kept(calloc(2 * size + 8, 1));
    base64_encodestate encoder;
    base64_init_encodestate(&encoder);
    char *end = text + base64_encode_block((const char *)stream, (int)size, text, &encoder);
    base64_encode_blockend(end, &encoder);
    text[strlen(text) - (text[strlen(text) - 1] == '\n')] = '\0';
    return text;
}

static const char *base64_map(int32_t side, const char *compression, const char *data) {
    return map_with(side, side, "",
                    text_of("<layer name='Ground' width='%d' height='%d'><data encoding='base64' "
                            "compression='%s'>\n %s\n</data></layer>",
                            side, side, compression, data));
}

static const char *json_map(int32_t side, const char *layer_keys) {
    return written("map.json",
                   text_of("{'width': %d, 'height': %d, 'tilewidth': 2, 'tileheight': 2, "
                           "'tilesets': [{'firstgid': 1, 'source': 'tiles.tsx'}], 'layers': "
                           "[{'type': 'tilelayer', 'width': %d, 'height': %d, %s}]}",
                           side, side, side, side, layer_keys));
}

static const uint8_t CELLS[] = {1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0x80, 4, 0, 0, 0x60};
static const char PICTURE[] = "ab.. cd.. fenp hgmo";

START_TEST(text_encodings_give_the_same_pixels) {
    assert_letters(
        map_with(2, 2, "", csv_layer(2, 2, "", "\r\n1, 0,\r\n2147483650,1610612740\r\n")), PICTURE);
    assert_letters(
        map_with(2, 2, "",
                 "<layer width='2' height='2'><data>\n<tile gid='1'/> <tile/>\n"
                 "<tile gid='2147483650'></tile><tile gid='1610612740'/></data></layer>"),
        PICTURE);
    assert_letters(json_map(2, "'data': [1, 0, 2147483650, 1610612740]"), PICTURE);
}
END_TEST

START_TEST(base64_gives_the_same_pixels) {
    const char *method = COMPRESSIONS[_i], *data = packed(method, CELLS, sizeof CELLS);
    assert_letters(base64_map(2, method, data), PICTURE);
    assert_letters(json_map(2, text_of("'encoding': 'base64', 'compression': '%s', 'data': '%s'",
                                       method, data)),
                   PICTURE);
}
END_TEST

START_TEST(gzip_and_zlib_may_have_each_others_label) {
    assert_letters(base64_map(2, "zlib", packed("gzip", CELLS, sizeof CELLS)), PICTURE);
    assert_letters(base64_map(2, "gzip", packed("zlib", CELLS, sizeof CELLS)), PICTURE);
}
END_TEST

START_TEST(base64_of_the_wrong_length_is_refused) {
    const char *method = COMPRESSIONS[_i];
    assert_refused(base64_map(2, method, packed(method, CELLS, 12)), SCONCE_ERROR_INPUT,
                   "layer \"Ground\": data: expected 4 cells (2x2), got 3");
    assert_refused(base64_map(2, method, packed(method, CELLS, 15)), SCONCE_ERROR_INPUT,
                   "expected 16 bytes");
    if (!method[0])
        return;
    assert_refused(base64_map(2, method, packed(method, kept(calloc(1, 1 << 20)), 1 << 20)),
                   SCONCE_ERROR_LIMIT, "decompressed size limit of 16 bytes");
    assert_refused(base64_map(2, method, text_of("%.16s", packed(method, CELLS, sizeof CELLS))),
                   SCONCE_ERROR_INPUT, "damaged");
}
END_TEST

START_TEST(a_layer_of_2000_by_2000_is_admitted) {
    enum { SIDE = 2000, COUNT = SIDE * SIDE };
    const char *map = NULL;
    if (_i == 0) {
        map = json_map(SIDE, repeated("'data': [", "1,", COUNT - 1, "2]"));
    } else if (_i == 1) {
        map =
            map_with(SIDE, SIDE, "", csv_layer(SIDE, SIDE, "", repeated("", "1,", COUNT - 1, "2")));
    } else {
        uint8_t *cells = kept(calloc(COUNT, 4));
        for (size_t i = 0; i < COUNT; i++)
            cells[4 * i] = i + 1 < COUNT ? 1 : 2;
        map = base64_map(SIDE, "", packed("", cells, sizeof(uint32_t) * COUNT));
    }
    const sconce_frame *frame = frame_at(
        scene_with(text_of(
            "'camera': {'position': [3996, 3998]}, 'diffuse': [{'type': 'tiled', 'map': '%s'}]",
            map)),
        0);
    ck_assert_str_eq(letters(frame), "abef cdgh");
    ck_assert_uint_le(frame->quad_count, 20);
}
END_TEST

START_TEST(a_level_is_the_same_in_every_form) {
    run_expecting(0, "sed s/tiles.tsx/tiles.tsj/\\;s/lamp.tx/lamp.tj/ level.tmx > mixed.tmx &&"
                     "sed s/tiles.tsj/tiles.tsx/\\;s/lamp.tj/lamp.tx/ level.tmj > mixed.json &&"
                     "mkdir maps && (printf '\\357\\273\\277'; sed -E 's/$/\\r/;"
                     "s,(source|template)=\",&../,' level.tmx) > maps/windows.tmx");
    static const char *const paths[] = {"level.tmj", "mixed.tmx", "mixed.json", "maps/windows.tmx"};
    const sconce_frame *expected = frame_at("level.tmx", 0.1F), *actual = frame_at(paths[_i], 0.1F);
    ck_assert_str_eq(letters(actual), "q-sq-sef tuvtuvgh abfeij-- cdhgkl-- acqrs-mn bdtuv-op");
    ck_assert_uint_eq(actual->light_count, 4);
    for (sconce_stage stage = SCONCE_STAGE_DIFFUSE; stage <= SCONCE_STAGE_FINAL; stage++)
        assert_same_pixels(rendered(expected, stage), rendered(actual, stage), paths[_i]);
}
END_TEST

START_TEST(an_infinite_map_shows_the_chunks_that_have_tiles) {
    const sconce_frame *frame = frame_at("infinite.tmx", 0);
    ck_assert(frame->width == 64 && frame->height == 64 && frame->quad_count == 3);
    assert_vec2(frame->camera.position, -32, -32);
    sconce_frame strip = *frame;
    strip.width = 36;
    strip.height = 3;
    ck_assert_str_eq(letters(&strip), "ab................................ef "
                                      "cd................................gh "
                                      "ij..................................");
}
END_TEST

START_TEST(chunks_may_lie_far_apart) {
    written("far.tmj",
            "{'type': 'map', 'infinite': true, 'tilewidth': 2, 'tileheight': 2,"
            "'tilesets': [{'firstgid': 1, 'source': 'tiles.tsj'}], 'layers': [{'type':"
            "'tilelayer', 'chunks': [{'x': 300000, 'y': 300000, 'width': 1, 'height': 1,"
            "'data': [2]}, {'x': -300000, 'y': 0, 'width': 1, 'height': 1, 'data': [1]}]}]}");
    assert_letters(scene_with("'camera': {'position': [600000, 600000]},"
                              "'diffuse': [{'type': 'tiled', 'map': 'far.tmj'}]"),
                   "ef.. gh..");
}
END_TEST

#define WIDE "<tile id='0'><image source='wide.png'/></tile>"

static const struct {
    const char *tileset, *cells, *picture;
} TILESETS[] = {
    {"tilewidth='2' tileheight='2' margin='1' spacing='1'><image source='spaced.png'/>", "5,6,7,8",
     "abef cdgh ijmn klop"},
    {"tilewidth='2' tileheight='2'><image source='sheet.png' trans='62C864'/>", "5,1,0,0",
     "a.ab cdcd .... ...."},
    {"tilewidth='2' tileheight='2'><tileoffset x='1' y='-1'/><image source='sheet.png'/>",
     "0,0,5,0", ".... .ab. .cd. ...."},
    /* Other sizes stand on the cell's bottom left corner, even when turned. */
    {"tilewidth='3' tileheight='3'><image source='sheet.png'/>", "0,0,5,0", ".... abe. cdg. ijm."},
    {"tilewidth='1' tileheight='1'><image source='sheet.png'/>", "5,0,0,6", ".... a... .... ..b."},
    {">" WIDE, "0,0,5,0", ".... .... qrs. tuv."},
    {">" WIDE, "0,0,536870917,0", ".... qt.. ru.. sv.."},
    {"><tile id='7' x='1' y='2' width='2' height='1'><image source='sheet.png'/></tile>" WIDE,
     "12,0,0,0", ".... jm.. .... ...."},
    {"tilewidth='1' tileheight='1' tilerendersize='grid'><image source='sheet.png'/>", "5,0,0,6",
     "aa.. aa.. ..bb ..bb"},
    {"tilewidth='2' tileheight='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
     "<image source='sheet.png'/>",
     "0,0,0,5", ".... .... ..ab ...."},
};

START_TEST(a_tileset_places_its_tiles) {
    assert_letters(map_with(2, 2, "",
                            text_of("<tileset firstgid='5' %s</tileset>%s", TILESETS[_i].tileset,
                                    csv_layer(2, 2, "", TILESETS[_i].cells))),
                   TILESETS[_i].picture);
}
END_TEST

static const char *sheet_of_columns(int32_t tile_side, int32_t columns, const char *cell) {
    return map_with(1, 1, "",
                    text_of("<tileset firstgid='5' tilewidth='%d' tileheight='2' columns='%d'>"
                            "<image source='sheet.png'/></tileset>%s",
                            tile_side, columns, csv_layer(1, 1, "", cell)));
}

START_TEST(a_ragged_last_column_that_ldtk_counted_gets_a_warning) {
    assert_warned(sheet_of_columns(3, 2, "5"),
                  "line 3: tilesets[1].image: LDtk counts this image's ragged last column");
    assert_refused(sheet_of_columns(3, 2, "7"), SCONCE_ERROR_INPUT, "ragged last column");
    ck_assert_ptr_null(sconce_scene_warning(scene_at(sheet_of_columns(3, 1, "5")), 0));
    ck_assert_ptr_null(sconce_scene_warning(scene_at(sheet_of_columns(2, 2, "5")), 0));
}
END_TEST

START_TEST(the_render_order_decides_overlaps) {
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up"};
    static const char *const pictures[] = {"cdcd abab cdcd ijij", "cdgd abeb cdgd ijmj",
                                           "cdcd ijij cdcd ijij", "cdgd ijmj cdgd ijmj"};
    assert_letters(map_with(2, 2, text_of("renderorder='%s'", orders[_i]),
                            text_of("<tileset firstgid='5' tilewidth='3' tileheight='3'>"
                                    "<image source='sheet.png'/></tileset>%s",
                                    csv_layer(2, 2, "", "5,5,5,5"))),
                   pictures[_i]);
}
END_TEST

START_TEST(a_tile_is_animated) {
    const char *map = json_map(1, "'data': [2147483651]");
    static const float first[] = {0, 0.699F, 1}, second[] = {0.7F, 100.8F, -0.1F};
    ck_assert_str_eq(letters(frame_at(map, first[_i])), "ji lk");
    ck_assert_str_eq(letters(frame_at(map, second[_i])), "nm po");
}
END_TEST

START_TEST(an_animation_stops_at_a_frame_without_duration) {
    const char *map = map_with(
        1, 1, "",
        text_of("<tileset firstgid='5' tilewidth='2' tileheight='2'><image source='sheet.png'/>"
                "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' "
                "duration='0'/><frame tileid='3' duration='100'/></animation></tile></tileset>%s",
                csv_layer(1, 1, "", "5")));
    ck_assert_str_eq(letters(frame_at(map, -1)), "ef gh");
    ck_assert_str_eq(letters(frame_at(map, 0.15F)), "ij kl");
    ck_assert_str_eq(letters(frame_at(map, 1000)), "ij kl");
}
END_TEST

void add_tests(TCase *tests) {
    use_scene_data(tests);
    tcase_add_test(tests, text_encodings_give_the_same_pixels);
    tcase_add_loop_test(tests, base64_gives_the_same_pixels, 0, LENGTH(COMPRESSIONS));
    tcase_add_test(tests, gzip_and_zlib_may_have_each_others_label);
    tcase_add_loop_test(tests, base64_of_the_wrong_length_is_refused, 0, LENGTH(COMPRESSIONS));
    tcase_add_loop_test(tests, a_layer_of_2000_by_2000_is_admitted, 0, 3);
    tcase_add_loop_test(tests, a_level_is_the_same_in_every_form, 0, 4);
    tcase_add_test(tests, an_infinite_map_shows_the_chunks_that_have_tiles);
    tcase_add_test(tests, chunks_may_lie_far_apart);
    tcase_add_loop_test(tests, a_tileset_places_its_tiles, 0, LENGTH(TILESETS));
    tcase_add_test(tests, a_ragged_last_column_that_ldtk_counted_gets_a_warning);
    tcase_add_loop_test(tests, the_render_order_decides_overlaps, 0, 4);
    tcase_add_loop_test(tests, a_tile_is_animated, 0, 3);
    tcase_add_test(tests, an_animation_stops_at_a_frame_without_duration);
}
