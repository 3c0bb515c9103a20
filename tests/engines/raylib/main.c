/* A raylib game's test of its lighting. It draws one frame, and saves it for `sconce verify`.
 * Usage: example FOLDER [upside-down]   The second word plants raylib's most common mistake. */
#include <sconce/sconce.h>

#include <raylib.h>
#include <rlgl.h>
#include <stdio.h>

enum { WIDTH = 256, HEIGHT = 160, LAMP_SIDE = 64, LAMP_COUNT = 3 };

typedef struct lamp {
    const char *name;
    Vector2 position;
    float radius;
    Color color;
} lamp;

static const Color AMBIENT = {40, 50, 75, 255};
static const lamp LAMPS[LAMP_COUNT] = {{"torch", {66.3F, 55.6F}, 70, {255, 180, 90, 255}},
                                       {"pool", {140.7F, 100.2F}, 60, {70, 130, 230, 255}},
                                       {"moss", {205, 48}, 42, {120, 210, 110, 255}}};

/* --- The game --- */

static void draw_world(Texture2D wall) {
    for (int32_t y = 0; y < HEIGHT; y += wall.height)
        for (int32_t x = 0; x < WIDTH; x += wall.width)
            DrawTexture(wall, x, y, WHITE);
}

static void draw_lights(RenderTexture2D lights, Texture2D glow) {
    BeginTextureMode(lights);
    ClearBackground(AMBIENT);
    BeginBlendMode(BLEND_ADDITIVE);
    for (const lamp *each = LAMPS; each < LAMPS + LAMP_COUNT; each++) {
        const Vector2 corner = {each->position.x - each->radius, each->position.y - each->radius};
        DrawTextureEx(glow, corner, 0, 2 * each->radius / LAMP_SIDE, each->color);
    }
    EndBlendMode();
    EndTextureMode();
}

/* A render texture has its bottom row first, which a negative height puts right. */
static void multiply_by(RenderTexture2D lights, bool is_upside_down) {
    BeginBlendMode(BLEND_MULTIPLIED);
    DrawTextureRec(lights.texture, (Rectangle){0, 0, WIDTH, is_upside_down ? HEIGHT : -HEIGHT},
                   (Vector2){0, 0}, WHITE);
    EndBlendMode();
}

/* --- The test --- */

/* raylib holds draws back until it has to make them. */
static Image read_screen(void) {
    rlDrawRenderBatchActive();
    return LoadImageFromScreen();
}

static sconce_image view_of(Image image) {
    return (sconce_image){image.data, image.width, image.height, 4 * (size_t)image.width};
}

static sconce_color color_of(Color color) {
    return (sconce_color){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255};
}

static bool save_frame(const char *folder, Image unlit, Image lit, Image glow) {
    const sconce_image diffuse = view_of(unlit), capture = view_of(lit), picture = view_of(glow);
    sconce_light lights[LAMP_COUNT];
    for (size_t i = 0; i < LAMP_COUNT; i++) {
        lights[i] = sconce_light_default();
        lights[i].name = LAMPS[i].name;
        lights[i].position = (sconce_vec2){LAMPS[i].position.x, LAMPS[i].position.y};
        lights[i].radius = LAMPS[i].radius;
        lights[i].color = color_of(LAMPS[i].color);
        lights[i].image = &picture;
    }
    sconce_frame frame = sconce_frame_default(WIDTH, HEIGHT);
    frame.ambient = color_of(AMBIENT);
    frame.light_buffer.scale = 1;
    frame.diffuse = &diffuse;
    frame.lights = lights;
    frame.light_count = LAMP_COUNT;

    sconce_error error;
    const bool saved = sconce_frame_save(folder, &frame, NULL, &capture, NULL, &error);
    if (!saved)
        fprintf(stderr, "%s\n", error.message);
    return saved;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: example FOLDER [upside-down]\n", stderr);
        return 2;
    }
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(WIDTH, HEIGHT, "Lamps");
    const Image bricks = GenImageChecked(32, 32, 8, 4, BEIGE, BROWN);
    const Image radial = GenImageGradientRadial(LAMP_SIDE, LAMP_SIDE, 0, WHITE, BLACK);
    const Texture2D wall = LoadTextureFromImage(bricks), glow = LoadTextureFromImage(radial);
    const RenderTexture2D lights = LoadRenderTexture(WIDTH, HEIGHT);
    SetTextureFilter(glow, TEXTURE_FILTER_BILINEAR);
    SetTextureWrap(glow, TEXTURE_WRAP_CLAMP);

    draw_lights(lights, glow);
    BeginDrawing();
    draw_world(wall);
    const Image unlit = read_screen();
    multiply_by(lights, argc > 2);
    const Image lit = read_screen();
    EndDrawing();

    const bool saved = save_frame(argv[1], unlit, lit, radial);
    UnloadImage(unlit);
    UnloadImage(lit);
    UnloadImage(bricks);
    UnloadImage(radial);
    CloseWindow();
    return saved ? 0 : 1;
}
