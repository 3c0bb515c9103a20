/* Goldens of games, through the library. The reference renderer stands in for the engine. */
#include "support/support.h"

#include "core/light_fields.h"

enum { WIDTH = 96, HEIGHT = 64 };

/* A floor, and on it a crate that is a layer of its own. */
typedef struct game {
    sconce_frame frame;
    sconce_light lights[4];
    sconce_layer crate;
    sconce_occluder pillar;
    sconce_image floor_art, crate_art, capture;
    sconce_shot shot;
} game;

static void fill(sconce_image image, sconce_rect box, uint32_t rgb) {
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            for (int32_t c = 0; c < 3; c++)
                sconce_image_at(&image, x, y)[c] = (uint8_t)(rgb >> (16 - 8 * c));
}

static void paint(game *it, uint32_t floor, sconce_rect crate) {
    it->floor_art = new_image(WIDTH, HEIGHT, floor << 8 | 0xff);
    it->crate_art = new_image(WIDTH, HEIGHT, 0xff);
    fill(it->floor_art, crate, 0);
    fill(it->crate_art, crate, 0xc08040);
}

static const sconce_rect CRATE = {60, 20, 12, 12};

static game *new_game(void) {
    static const char *const names[] = {"Torch", "Lamp", "Candle"};
    game *it = kept(calloc(1, sizeof *it));
    paint(it, 0xa0a0a0, CRATE);
    for (int32_t i = 0; i < 3; i++) {
        it->lights[i] = sconce_light_default();
        it->lights[i].name = names[i];
        it->lights[i].position = (sconce_vec2){20 + 25 * (float)i, 30};
        it->lights[i].radius = 30;
        it->lights[i].color = (sconce_color){1, 0.8F, 0.4F};
    }
    it->lights[0].shadow = 1;
    it->lights[2].skipped_layers = 2;
    it->pillar = (sconce_occluder){.rect = {26, 33, 4, 5}, .name = "Pillar"};
    it->frame = sconce_frame_default(WIDTH, HEIGHT);
    it->frame.ambient = (sconce_color){0.2F, 0.2F, 0.2F};
    it->crate =
        (sconce_layer){.name = "Crate", .diffuse = &it->crate_art, .ambient = it->frame.ambient};
    it->frame.diffuse = &it->floor_art;
    it->frame.lights = it->lights;
    it->frame.light_count = 3;
    it->frame.layers = &it->crate;
    it->frame.layer_count = 1;
    it->frame.occluders = &it->pillar;
    it->frame.occluder_count = 1;
    it->shot = (sconce_shot){&it->frame,
                             &it->capture,
                             sconce_verify_options_default(),
                             {.frame_number = 30, .main_layer = "Floor"}};
    return it;
}

static game *drawn(game *it) {
    it->capture = rendered(&it->frame, SCONCE_STAGE_FINAL);
    return it;
}

typedef struct summary {
    bool pass, inconclusive, misdrawn, written;
    const char *words; /* of the changes, with "; " between them */
    float modelled, held;
} summary;

static summary sum_up(sconce_golden_result *result) {
    summary found = {result->pass, result->inconclusive,     result->misdrawn,    false,
                     "",           result->modelled_percent, result->held_percent};
    for (size_t i = 0; i < result->change_count; i++)
        found.words = text_of("%s%s%s", found.words, i ? "; " : "", result->changes[i].text);
    sconce_golden_result_free(result);
    return found;
}

static summary update(const game *it, bool unverified) {
    sconce_golden_result result;
    sconce_error error;
    bool written = false;
    assert_ok(
        sconce_golden_update("golden", &it->shot, unverified, NULL, &result, &written, &error),
        error);
    summary found = sum_up(&result);
    found.written = written;
    return found;
}

static summary check(const game *it) {
    sconce_golden_result result;
    sconce_error error;
    sconce_golden *golden = sconce_golden_load("golden", &error);
    assert_ok(golden && sconce_golden_check(golden, &it->shot, NULL, &result, &error), error);
    sconce_golden_free(golden);
    return sum_up(&result);
}

/* A game whose golden has been kept. */
static game *accepted_game(void) {
    game *it = new_game();
    ck_assert(update(drawn(it), false).written);
    return it;
}

static void assert_says(game *it, const char *words) {
    const summary found = check(drawn(it));
    ck_assert_str_eq(found.words, words);
    ck_assert(found.pass == !*words && !found.misdrawn);
}

START_TEST(art_may_be_repainted_moved_or_removed) {
    game *it = accepted_game();
    paint(it, 0x40a060, CRATE);
    assert_says(it, "");
    for (int32_t x = 1; x < 40; x *= 3) {
        paint(it, 0xa0a0a0, (sconce_rect){60 - x, 20, 12, 12});
        assert_says(it, "");
    }
    paint(it, 0xa0a0a0, (sconce_rect){0});
    it->frame.layer_count = it->lights[2].skipped_layers = 0;
    assert_says(it, "");
}
END_TEST

START_TEST(what_draws_the_same_is_no_change) {
    game *it = accepted_game();
    const sconce_light first = it->lights[0];
    it->lights[0] = it->lights[1];
    it->lights[1] = first;
    it->lights[0].name = it->pillar.name = NULL;
    it->lights[1].name = "Lamp";
    it->crate.name = "Box";
    it->lights[2].rotation = 40;
    it->lights[2].color = (sconce_color){0.5F, 0.4F, 0.2F};
    it->lights[2].intensity = 2;
    it->lights[3] = it->lights[2];
    it->lights[3].position.x = 500;
    it->frame.light_count = 4;
    assert_says(it, "");
    it->frame.ambient.r = it->crate.ambient.r = 0;
    assert_says(it, "the ambient went from #333333 to #003333");
}
END_TEST

START_TEST(a_change_is_told_in_the_games_units) {
    game *it = new_game();
    it->shot.origin.view = (sconce_matrix){{2, 0}, {0, 2}};
    update(drawn(it), false);
    it->lights[1].position.x -= 8;
    it->lights[1].radius = 40;
    it->pillar.position.y = 3;
    assert_says(
        it, "Lamp moved by (-4, 0); Lamp grew from a radius of 15 to 20; Pillar moved by (0, 1.5)");
    it->shot.origin.view_offset.x = -10;
    assert_says(it, "the camera moved by (5, 0)");
}
END_TEST

START_TEST(lights_are_matched_by_likeness_when_their_names_are_numbers) {
    game *it = accepted_game();
    it->lights[1] = it->lights[2];
    it->lights[1].name = "Lamp";
    it->frame.light_count = 2;
    assert_says(it, "Lamp is gone");

    it = new_game();
    it->lights[1].name = NULL;
    update(drawn(it), false);
    it->lights[1].position.y += 5;
    assert_says(it, "the light at (45, 30) moved by (0, 5)");
}
END_TEST

START_TEST(one_code_of_ambient_is_a_change) {
    game *it = new_game();
    it->frame.light_buffer.scale = 1;
    update(drawn(it), false);
    it->frame.ambient.b = it->crate.ambient.b = 52 / 255.0F;
    paint(it, 0xffffff, CRATE);
    assert_says(it, "the ambient went from #333333 to #333334");
}
END_TEST

START_TEST(a_mask_may_join_split_or_swap_layers) {
    game *it = accepted_game();
    it->lights[1].skipped_layers = 2;
    it->lights[2].skipped_layers = 0;
    assert_says(it, "Lamp no longer reaches Crate; Candle now reaches Crate");

    it = new_game();
    fill(it->floor_art, CRATE, 0xc08040);
    it->frame.layer_count = it->lights[2].skipped_layers = 0;
    assert_says(it, "Candle now reaches Crate");
    update(it, false);
    assert_says(new_game(), "Candle no longer reaches Crate");

    /* Either layer may be the main one. */
    it = accepted_game();
    it->frame.diffuse = &it->crate_art;
    it->crate.name = "Floor (flat)";
    it->crate.diffuse = &it->floor_art;
    it->shot.origin.main_layer = "Crate";
    it->lights[2].skipped_layers = 1;
    assert_says(it, "");
    it->lights[0].skipped_layers = it->lights[1].skipped_layers = 2;
    it->lights[2].skipped_layers = 3;
    assert_says(it, "no light reaches Floor any more");
}
END_TEST

START_TEST(an_item_may_pass_between_two_layers_that_both_stay) {
    game *it = accepted_game();
    const sconce_rect rug = {74, 34, 8, 8};
    fill(it->floor_art, rug, 0);
    fill(it->crate_art, rug, 0xa0a0a0);
    assert_says(it, "Candle no longer reaches some of the art");
}
END_TEST

START_TEST(order_counts_for_lights_that_mix) {
    game *it = new_game();
    it->lights[1].blend = SCONCE_BLEND_MIX;
    update(drawn(it), false);
    const sconce_light first = it->lights[0];
    it->lights[0] = it->lights[1];
    it->lights[1] = first;
    assert_says(it, "the lights are drawn in another order");
}
END_TEST

/* Each of the torch's numbers is made to matter, and then changed. */
START_TEST(every_number_of_a_light_is_compared) {
    const light_field *key = &LIGHT_FIELDS[_i];
    if (!number_count(key))
        return;
    game *it = new_game();
    sconce_light *torch = &it->lights[0];
    torch->has_cone = true;
    torch->cone = (sconce_cone){200, 300};
    torch->height = 10;
    torch->shadow_opacity = 0.5F;
    torch->shadow_color = (sconce_color){0.5F, 0.5F, 0.5F};
    torch->stretch = (sconce_vec2){1, 1};
    torch->matrix = (sconce_matrix){{1, 0}, {0, 1}};
    if (key->in_maps == ON_SUNS_OF_MAPS)
        *torch = (sconce_light){.color = {1, 1, 1},
                                .intensity = 0.5F,
                                .attenuation = 1,
                                .name = "Torch",
                                .shadow = 1,
                                .direction = {1, 1}};
    update(drawn(it), false);
    float *number = light_member_to_set(torch, key);
    *number = *number != 0 ? *number / 2 : 9;
    const summary found = check(drawn(it));
    ck_assert_msg(strncmp(found.words, "Torch ", 6) == 0, "%s: \"%s\"", key->name, found.words);
}
END_TEST

START_TEST(a_lights_picture_is_compared_by_its_texels) {
    game *it = new_game();
    const sconce_image glow = new_image(4, 4, 0x808080ff), rounded = new_image(4, 4, 0x818080ff),
                       other = new_image(4, 4, 0x406080ff);
    it->lights[0].image = &glow;
    update(drawn(it), false);
    it->lights[0].image = &rounded;
    assert_says(it, "");
    it->lights[0].image = &other;
    assert_says(it, "Torch has another picture");
}
END_TEST

START_TEST(a_filter_that_the_renderer_chose_is_no_change) {
    game *it = new_game();
    const sconce_image glow = new_image(4, 4, 0x000000ff);
    fill(glow, (sconce_rect){1, 1, 2, 2}, 0xffffff);
    it->lights[0].image = &glow;
    it->shot.origin.renderer = "gl_compatibility";
    update(drawn(it), false);
    it->lights[0].filter = SCONCE_FILTER_NEAREST;
    assert_says(it, "Torch changed filter from linear to nearest");
    it->shot.origin.renderer = "forward_plus";
    assert_says(it, "");
}
END_TEST

START_TEST(another_frame_or_size_is_said_as_such) {
    game *it = accepted_game();
    it->shot.origin.frame_number = 31;
    assert_says(it, "");
    it->lights[0].position.x += 3;
    assert_says(it, "the golden was taken at frame 30 and this at frame 31, and their lighting "
                    "differs; capture frame 30 to see whether the game has changed");
    it->frame.height = it->floor_art.height = it->crate_art.height = 60;
    assert_says(it, "the golden is 96x64, and this frame is 96x60");
}
END_TEST

START_TEST(what_the_engine_drew_is_judged_too) {
    game *it = accepted_game();
    it->frame.light_count = 2;
    drawn(it)->frame.light_count = 3;
    const char *before = read_text("golden/golden.json");
    ck_assert(check(it).misdrawn && !check(it).pass && !*check(it).words);
    ck_assert(update(it, false).misdrawn);
    ck_assert_str_eq(read_text("golden/golden.json"), before);

    ck_assert(update(it, true).written);
    ck_assert(check(it).pass && check(it).modelled == 0 && check(it).held == 100);
    assert_contains(check(drawn(it)).words, "that no model covers are brighter");
}
END_TEST

/* The game draws its lights with a shader of its own, so the frame has none. */
static game *hide_lights(game *it) {
    static const sconce_left_out_light shader = {.name = "Glow", .area = {0, 0, WIDTH, HEIGHT}};
    drawn(it)->frame.light_count = 0;
    it->shot.verify.ignore = &shader.area;
    it->shot.verify.left_out = &shader;
    it->shot.verify.ignore_count = it->shot.verify.left_out_count = 1;
    return it;
}

START_TEST(pixels_with_no_model_are_held_where_the_art_is_the_same) {
    ck_assert(update(hide_lights(new_game()), false).held == 100);
    game *it = new_game();
    paint(it, 0xa0a0a0, (sconce_rect){40, 30, 12, 12});
    const summary moved = check(hide_lights(it));
    ck_assert(moved.pass && moved.modelled == 0 && moved.held > 80 && moved.held < 95);

    it = new_game();
    it->lights[0].shadow = 0;
    assert_contains(check(hide_lights(it)).words, "that no model covers are brighter");

    it = new_game();
    paint(it, 0x40a060, CRATE);
    ck_assert(check(hide_lights(it)).inconclusive);
}
END_TEST

START_TEST(a_frame_that_proves_nothing_gets_no_golden) {
    game *it = new_game();
    it->frame.light_count = 0;
    ck_assert(update(drawn(it), true).inconclusive);
    ck_assert(update(hide_lights(it), true).inconclusive);
    ck_assert(!file_exists("golden"));
}
END_TEST

START_TEST(an_update_writes_only_what_changed) {
    game *it = accepted_game();
    run_expecting(0, "cp -r golden before && touch golden/notes.txt");
    const sconce_light first = it->lights[0];
    it->lights[0] = it->lights[1];
    it->lights[1] = first;
    sconce_image_at(&drawn(it)->capture, 9, 30)[0]++;
    const summary same = update(it, false);
    ck_assert(same.pass && !same.written);

    it->lights[0].position.x = 40;
    ck_assert(update(drawn(it), false).written);
    assert_contains(
        run("diff before/golden.json golden").out,
        "<       \"position\": [45.0, 30.0],\n---\n>       \"position\": [40.0, 30.0],\n");
    ck_assert_str_eq(run("ls golden | cut -d- -f1").out,
                     "art\ncapture\ngolden.json\nmap\nnotes.txt\n");
    run_expecting(0, "cmp before/art-* golden/art-*");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, art_may_be_repainted_moved_or_removed);
    tcase_add_test(tests, what_draws_the_same_is_no_change);
    tcase_add_test(tests, a_change_is_told_in_the_games_units);
    tcase_add_test(tests, lights_are_matched_by_likeness_when_their_names_are_numbers);
    tcase_add_test(tests, one_code_of_ambient_is_a_change);
    tcase_add_test(tests, a_mask_may_join_split_or_swap_layers);
    tcase_add_test(tests, an_item_may_pass_between_two_layers_that_both_stay);
    tcase_add_test(tests, order_counts_for_lights_that_mix);
    tcase_add_loop_test(tests, every_number_of_a_light_is_compared, 0, LIGHT_FIELD_COUNT);
    tcase_add_test(tests, a_lights_picture_is_compared_by_its_texels);
    tcase_add_test(tests, a_filter_that_the_renderer_chose_is_no_change);
    tcase_add_test(tests, another_frame_or_size_is_said_as_such);
    tcase_add_test(tests, what_the_engine_drew_is_judged_too);
    tcase_add_test(tests, pixels_with_no_model_are_held_where_the_art_is_the_same);
    tcase_add_test(tests, a_frame_that_proves_nothing_gets_no_golden);
    tcase_add_test(tests, an_update_writes_only_what_changed);
}
