/* What to do about each cause, in the words of each engine. */
#include "verify/fixes.h"

#include "core/memory.h"

#include <string.h>

/* A game gets the most particular words that there are for its engine. */
typedef struct fix_words {
    const char *cause;
    const char *port;  /* for a renderer of one's own */
    const char *game;  /* for any engine */
    const char *godot; /* for both of its versions */
    const char *godot4, *godot3, *love, *phaser, *pixi;
} fix_words;

static const fix_words FIXES[] = {
    {"missing-light",
     .port = "Check the culling, the vertex and index counts, any limit on the number of "
             "lights, and that those are not placed out of view.",
     .game = "Check that those lights are visible and not culled, and any limit on the number of "
             "lights.",
     .godot4 = "Godot draws only 15 point lights on one item or tile quadrant: split the item, or"
               " lower the TileMapLayer's rendering_quadrant_size. Else check "
               "range_item_cull_mask and the z and layer ranges.",
     .godot3 = "Check those lights' range_item_cull_mask, and their z and layer ranges, against "
               "the items under them.",
     .love = "Check that those lights are drawn into the light canvas in this frame, and any "
             "setScissor, setStencilTest or limit on the number of lights.",
     .phaser = "Raise render.maxLights in the game's config, which is 10 by default, or remove "
               "lights that are not needed.",
     .pixi = "Render the lights' container to its texture in every frame, and check those lights'"
             " visible, renderable and cullable."},
    {"flip-y",
     .port = "glReadPixels gives the bottom row first: reverse the rows, or add or drop --flip-y."
             " If your world's y runs up, the scene needs \"y_up\": true.",
     .game = "Something turns the whole picture over: look for a negative y scale on the camera, "
             "or on the texture that the game is drawn to.",
     .godot3 = "Set render_target_v_flip on the Viewport, or flip_v on what shows it, but not "
               "both."},
    {"light-flip-y",
     .port = "Draw and sample both buffers the same way up. With --diffuse, that file too needs "
             "its top row first. If your world's y runs up, the scene needs \"y_up\": true.",
     .game = "The lights' texture is drawn upside down: look for a negative y scale where it is "
             "drawn, or a shader that reads it at 1 - y.",
     .love = "The light canvas is drawn upside down: look for a negative sy in "
             "love.graphics.draw, or a shader that reads it at 1 - y."},
    {"y-up",
     .port = "The scene and the port disagree on which way y runs: add or drop the scene's "
             "\"y_up\": true.",
     .game = "The picture is drawn with y running up: look for a negative y scale on the camera."},
    {"other-stage", .port = "Capture the stage that you mean, or say which it is with --stage.",
     .game = "The capture shows only the art, or only the light: check that the lights are on, "
             "and are multiplied onto the art.",
     .godot = "Check that the CanvasModulate and the lights are visible, and that the items' "
              "material is not Unshaded.",
     .love = "Draw the light canvas over the art, after love.graphics.setBlendMode(\"multiply\", "
             "\"premultiplied\").",
     .pixi = "Put a sprite of the lights' texture over the art, with blendMode \"multiply\"."},
    {"swap-rb",
     .port = "Something is BGRA: check the texture upload, the vertex colours and the read-back.",
     .game = "Red and blue change places: look for .bgr in a shader, or a colour that is packed "
             "in the wrong order."},
    {"srgb",
     .port = "Use plain UNORM textures and targets, with sRGB conversion and gamma correction "
             "off.",
     .game = "Gamma is applied once too often or too seldom: look for a pow() of the colour in a "
             "shader.",
     .godot4 = "Check rendering/viewport/hdr_2d against each SubViewport's use_hdr_2d, and "
               "source_color on your shaders' uniforms.",
     .godot3 = "Check the textures' sRGB import flag, the Viewport's keep_3d_linear, and any "
               "pow() of the colour in a shader.",
     .love = "Check t.gammacorrect in conf.lua, any canvas of the format \"srgba8\", and any "
             "pow() of the colour in a shader."},
    {"wrong-light-space",
     .port = "If that is meant, add or drop the scene's \"linear_light\": true. If not, check "
             "which textures and targets are sRGB.",
     .game = "Light is multiplied in another colour space than the game's settings say: look for "
             "a shader that converts to linear and back.",
     .godot4 = "With rendering/viewport/hdr_2d Godot lights in linear space: give each "
               "SubViewport's use_hdr_2d the same value.",
     .love = "Check t.gammacorrect in conf.lua, and any gammaCorrectColor or unGammaCorrectColor "
             "in a shader."},
    {"premultiplied-alpha",
     .port = "Blend straight colours with SRC_ALPHA, or premultiplied colours and tints with ONE;"
             " either over ONE_MINUS_SRC_ALPHA. Blend alpha itself with ONE, and read a render "
             "target as premultiplied.",
     .game = "Colours are multiplied by alpha twice, or never: check how the textures are loaded "
             "and blended.",
     .godot = "A texture that is imported with Premult Alpha needs a material with that blend "
              "mode, and no other texture does.",
     .love = "Draw a canvas with the alpha mode \"premultiplied\" in love.graphics.setBlendMode, "
             "and an image with \"alphamultiply\".",
     .pixi = "Check the alphaMode of those textures' sources against how their files were saved."},
    {"missing-shadows",
     .port = "Turn shadows on for those lights, and check their strength, the light masks and the"
             " stencil buffer.",
     .game = "Check that the shadows of those lights are drawn.",
     .godot = "Check those lights' shadow_enabled, the alpha of their shadow_color, and their "
              "shadow_item_cull_mask against the occluders' masks.",
     .love = "Draw each light under love.graphics.setStencilTest, into a canvas that is set with "
             "stencil = true."},
    {"missing-occluder",
     .port = "Check that those shapes are registered and not culled, also outside the view, and "
             "their winding.",
     .game = "Check that those shapes are among the ones that cast shadows, also outside the "
             "view.",
     .godot = "Check those LightOccluder2Ds' masks against the lights' shadow_item_cull_mask, and"
              " their polygons' cull_mode."},
    {"extra-shadow",
     .port = "Turn shadows off for lights that have none, and cast a lit shape's shadow from its "
             "far edges only.",
     .game = "Turn shadows off for lights that have none, and cast a lit shape's shadow from its "
             "far edges only.",
     .godot = "Check those lights' shadow_enabled, and the occluder polygons' cull_mode, which "
              "decides whether a shape darkens itself.",
     .love = "Call love.graphics.setStencilTest() before a light that has no shadows, and clear "
             "the stencil between lights."},
    {"shadow-offset",
     .port = "Give the shadows this frame's camera and positions, and the occluders their shapes'"
             " origins.",
     .game = "Draw the shadows with this frame's camera and positions.",
     .godot = "Move the occluders and the lights before the frame is drawn, and through their "
              "nodes. A light's shadows start at its position, not at its offset."},
    {"unturned-normals",
     .port = "Multiply each normal's x and y by the sprite's rotation and the signs of its scale, "
             "and by the camera's rotation, before they are stored or lit.",
     .game = "The normal maps do not follow their sprites: in the shader, turn each normal by the "
             "sprite's rotation, and negate x or y where the sprite is flipped.",
     .godot = "Check that no shader of those items writes NORMAL, which is not turned with the "
              "item: write the normal map's value instead.",
     .phaser = "Phaser does not mirror a normal map with its sprite: use a mirrored copy of both, "
               "with red or green inverted."},
    {"wrong-normals",
     .port = "Draw each sprite's normals with its own map and source, ending the batch when the "
             "map changes, and blend them by the alpha of its art.",
     .game = "Check that each of those sprites has its own normal map, laid out as its art is, and "
             "that the shader discards the normals of clear texels."},
    {"palette",
     .port = "Save the capture as an RGB PNG, and keep it from any tool that shrinks PNGs.",
     .game = "Save the capture as an RGB PNG, and keep it from any tool that shrinks PNGs. If a "
             "shader limits the colours, switch it off for the capture."},
    {"flipped-normals",
     .port = "The scene's normals are green up, as in OpenGL: invert the maps' green, or negate y"
             " in the shader.",
     .game = "Invert the green channel of the normal maps.",
     .godot4 = "Godot 4 wants green up: import those maps with Normal Map Invert Y.",
     .godot3 = "Godot 3 wants green down in 2D: invert the green channel of those maps.",
     .phaser = "Phaser wants green up: invert the green channel of those maps."},
    {"missing-normals",
     .port = "Draw the normal maps, and bind the normal buffer for the light pass.",
     .game = "Check that the normal maps are loaded, and reach the lights' shader.",
     .godot4 = "Give those items a CanvasTexture with a normal_texture, and check that no shader "
               "of theirs overwrites NORMAL.",
     .godot3 = "Give those items a normal_map, and check that no shader of theirs overwrites "
               "NORMAL.",
     .phaser = "Load each image with its normal map, as in this.load.image(key, [image, "
               "normalMap])."},
    {"wrong-height",
     .port = "A light's height is in world units, so the zoom scales it as it does the radius.",
     .game = "Check the lights' height above the art, and whether the camera's zoom scales it.",
     .godot4 = "Check those lights' height, which is in pixels for a PointLight2D, and from 0 to "
               "1 for a DirectionalLight2D.",
     .godot3 = "Check those lights' range_height.",
     .phaser = "Check those lights' z, which Phaser 4 has, and any copy of the light shader."},
    {"wrong-filter",
     .port = "Set that texture's MIN and MAG filters as the scene does or, if this is meant, the "
             "scene's \"filter\".",
     .game = "Check the filter of the lights' textures.",
     .godot4 = "Check the lit items' texture_filter: Forward+ and Mobile read a light's texture "
               "with the filter of the item under it.",
     .godot3 = "Check the Filter flag of the lights' textures, in the Import dock.",
     .love = "Check setFilter on the lights' images and on the light canvas, and "
             "love.graphics.setDefaultFilter.",
     .pixi = "Check source.scaleMode on the lights' textures, and on the texture that they are "
             "rendered to."},
    {"wrong-layers",
     .port = "Check those lights' masks and ranges against the masks, the z order and the canvas "
             "of what they light. If the port is right, change the lights' \"layers\" in the "
             "scene.",
     .game = "Check which things those lights are meant to reach, and the order in which they are"
             " drawn.",
     .godot = "Check those lights' range_item_cull_mask, and their z and layer ranges, against "
              "the items' light_mask, z_index and CanvasLayer.",
     .phaser = "Check which objects are lit: setLighting(true) in Phaser 4, or the Light2D "
               "pipeline in Phaser 3."},
    {"wrong-order",
     .port = "Draw the lights in the scene's order. Only neighbours in the list that all add may "
             "be sorted or batched.",
     .game = "Lights that do not add depend on their order: check the order in which they are "
             "drawn.",
     .godot = "Lights in Mix mode apply in the order in which they entered the canvas, which need"
              " not be the tree's: add them in that order.",
     .pixi = "Lights that do not add depend on their order: check their zIndex, and their "
             "container's sortableChildren."},
    {"corner-origin",
     .port = "Centre each quad on its light: subtract the radius, or set the sprite's origin to "
             "its middle.",
     .game = "Centre each light's picture on its position.",
     .godot = "Check those lights' offset: Godot centres the texture by itself.",
     .love = "Pass half the image's width and height as ox and oy to love.graphics.draw.",
     .pixi = "Call anchor.set(0.5) on each light's sprite."},
    {"light-offset",
     .port = "Pixel centres are at +0.5: check for a half-pixel or half-texel shift, or a stale "
             "camera.",
     .game = "The lights are drawn from another place than the art: move the camera and the "
             "lights before either is drawn.",
     .godot = "Move the camera and the lights before the frame is drawn, and through their nodes."
              " Check too that they share a canvas with the art.",
     .love = "Draw the lights with this frame's camera, and then the light canvas at (0, 0) after"
             " love.graphics.origin().",
     .phaser = "Move the lights before the frame is drawn, and check their scroll factors. Phaser"
               " 3 itself misplaces the lights of a camera that is both turned and scrolled.",
     .pixi = "Render the lights' container to its texture after the camera has moved, and keep "
             "the overlay at (0, 0)."},
    {"snapped-positions",
     .port = "Keep positions as 32-bit floats all the way to the vertex shader, with pixel "
             "snapping off.",
     .game = "The lights are drawn at rounded positions: round the camera and all that it shows "
             "alike, or nothing.",
     .godot4 = "Check rendering/2d/snap/snap_2d_transforms_to_pixel and "
               "snap_2d_vertices_to_pixel.",
     .godot3 = "Check the project's pixel snap setting, which moves items and not lights.",
     .phaser = "Check roundPixels, in the game's config and on the camera.",
     .pixi = "Check roundPixels, on the renderer and on the lights."},
    {"diffuse-offset",
     .port = "Check the sprites' origins, the viewport, and any rounding of the camera's "
             "position.",
     .game = "The art moved between the lit and the unlit picture: look for code that moves it, "
             "or the camera, while the frame is being drawn."},
    {"light-transform",
     .port = "Give the light pass the sprites' matrix and viewport: check the zoom, the aspect "
             "ratio and the screen's density.",
     .game = "Draw the lights with the same camera as the art: check the zoom, the rotation and "
             "the screen's density.",
     .godot = "Keep the lights in the canvas that they light, and check each CanvasLayer's "
              "transform and follow_viewport setting.",
     .love = "Draw the lights under the same transform as the art, and check the light canvas's "
             "size and dpiscale.",
     .pixi = "Give the lights' container the art's transform, and their texture the renderer's "
             "resolution."},
    {"missing-ambient", .port = "Clear the light buffer to ambient / scale.",
     .game = "The lights start from black: fill their texture with the ambient colour first.",
     .godot = "Keep one visible CanvasModulate in the canvas. With several, only one works.",
     .love = "Call love.graphics.clear with the ambient colour, after setCanvas and before the "
             "lights.",
     .phaser = "Check this.lights.setAmbientColor, and that any copy of the light shader adds the"
               " ambient.",
     .pixi = "Pass the ambient as clearColor when you render the lights to their texture."},
    {"clamped-gain",
     .port = "Compute diffuse * light * scale in one shader, with no clamp or lowp value in "
             "between.",
     .game = "Light is limited to 1 before it is multiplied onto the art: look for a clamp() or a"
             " min() in a shader.",
     .love = "Light is limited to 1 before it is multiplied onto the art: look for a clamp() in a"
             " shader, or use a canvas of the format \"rgba16f\"."},
    {"wrong-blend",
     .port = "Blend the lights as the scene says: to add, FUNC_ADD with ONE, ONE. Multiply the "
             "buffer in with DST_COLOR, ZERO.",
     .game = "The lights combine in another way than they say: check any copy of the light "
             "shader.",
     .godot4 = "Check those lights' blend_mode, and the blend mode of the lit items' material.",
     .godot3 = "Check those lights' mode, and the blend mode of the lit items' material.",
     .love = "Call love.graphics.setBlendMode(\"add\") before the lights, and "
             "setBlendMode(\"multiply\", \"premultiplied\") before their canvas is drawn.",
     .pixi = "Give the lights blendMode \"add\", and the overlay \"multiply\"."},
    {"clamped-color",
     .port = "Send the colours as floats, or raise the scale to the brightest light's colour.",
     .game = "A light's colour is limited to 1: keep each channel within that, and draw the light"
             " twice for more.",
     .godot = "A light's colour is limited to 1: keep its color within that, and raise its "
              "energy.",
     .phaser = "A light's colour is limited to 1: keep it within that, and raise the intensity."},
    {"byte-color",
     .port = "Send colour / scale as floats, or pass --byte-color if 8-bit vertex colours are "
             "meant.",
     .game = "The engine rounds the lights' colours to 8 bits, which is harmless: pass "
             "--byte-color."},
    {"wrong-gain",
     .port = "Divide the lights and the ambient by the scale once, and multiply by it once in the"
             " composite.",
     .game = "Something dims or brightens the picture: look for a tint, an alpha or a fade that "
             "is left on.",
     .godot = "Look for a modulate, a second CanvasModulate or a fade over the picture, and check"
              " the lights' energy.",
     .love = "Call love.graphics.setColor(1, 1, 1) before the light canvas is drawn, since the "
             "last colour tints it.",
     .phaser = "Check the lights' intensity, the camera's alpha and fade, and any copy of the "
               "light shader.",
     .pixi = "Check the tint and the alpha of the overlay, and of the lights' container."},
    {"inverted-falloff", .port = "Use pow(1.0 - d, p), not pow(d, p).",
     .game = "The light shader has its curve backwards: use pow(1.0 - d, p), not pow(d, p)."},
    {"unclamped-distance", .port = "Limit the distance: d = min(length(corner), 1.0).",
     .game = "Limit the distance to the radius in the light shader, so that the corners stay "
             "dark."},
    {"wrong-radius",
     .port = "A quad reaches one radius from its centre, in world units, and its corners are +-1.",
     .game = "Check the lights' size: a picture is scaled by twice the radius over its width.",
     .godot = "Check those lights' texture_scale, and the scale of their parents.",
     .phaser = "Check those lights' radius, and that any copy of the light shader scales it by "
               "the camera's zoom."},
    {"wrong-attenuation",
     .port = "Pass the attenuation as an unclamped float, and use the scene's curve. If the "
             "port's is meant, write it as the lights' \"falloff\".",
     .game = "The lights fade by another curve than they say: check their textures, and any "
             "shader of theirs.",
     .love = "The lights' shader has another curve than the formula that the exporter was given "
             "for it: correct one of them."},
    {"wrong-shape",
     .port = "Take d as the length of the quad's own corner, not of a screen coordinate, and give"
             " each light its image, rotation, stretch and cone.",
     .game = "Check those lights' textures, rotation and scale, and that a shader of theirs "
             "allows for the aspect ratio."},
    {"low-bit-buffer",
     .port = "Ask for 8 bits a channel: GLES 2 renderbuffers and default EGL configs often have "
             "16 a pixel. Linear colours need 16 a channel, or an sRGB format.",
     .game = "The picture or the lights are drawn to a target with too few bits a channel: "
             "check its format.",
     .love = "Give love.graphics.newCanvas the format \"rgba8\", not \"rgba4\", \"rgb5a1\" or "
             "\"rgb565\"."},
    {"dither",
     .port = "Call glDisable(GL_DITHER), which starts on, and dither in the shader only if the "
             "scene does.",
     .game = "Something dithers the picture: switch that shader or filter off for the capture.",
     .godot4 = "Something dithers the picture: switch use_debanding, or that shader, off for the "
               "capture."},
    {"other-buffer",
     .port = "If that is meant, say so in the scene's light_buffer, or with --light-format and "
             "--light-scale.",
     .game = "The lights pass through a texture of another size or format than the exporter "
             "found: look for a second one, as for a blur."},
    {"wrong-light",
     .port = "Compare those lights' values in the port with the scene's: look for a stale value, "
             "a wrong index or a second entry in the list.",
     .game = "Those lights are drawn with other values than they hold: look for code that changes"
             " them during the frame, or adds one twice."},
    {"extra-light",
     .port = "Draw only this frame's lights: look for a stale entry past the end of the list, or a "
             "light that is drawn though it is off.",
     .game = "Look for a light there that was hidden or removed and is still drawn, or for a "
             "glowing sprite that the exporter did not take for a light.",
     .love = "Look for a light there that was removed or switched off and is still drawn, or for "
             "one left in a shader's array past this frame's count."},
    {"wrong-softness",
     .port = "Give each light its source_radius and shadow_blur, in the world's units and in "
             "degrees. If the port's shadows are meant, write those keys to match.",
     .game = "Check the width of the shadows' blur or filter, and that it is switched on.",
     .godot = "Check those lights' shadow_filter and shadow_filter_smooth, and the size of the "
              "shadow map."},
    {"shadow-leak",
     .port = "Lower the shadows' bias, or give the shadow map more angles and more bits of depth, "
             "or the rays more steps.",
     .game = "Lower the shadows' bias, or raise the shadow map's size or precision.",
     .godot4 = "Raise rendering/2d/shadow_atlas/size, or make the lights smaller.",
     .godot3 = "Raise those lights' shadow_buffer_size, or lower their shadow_gradient_length."},
    {"uncleared-buffer",
     .port = "Clear the light buffer to the ambient before each frame's lights.",
     .game = "Clear the lights' texture before each frame's lights.",
     .godot = "Set the viewport's render_target_clear_mode to Always.",
     .love = "Call love.graphics.clear after setCanvas, before each frame's lights.",
     .pixi = "Pass clear: true when you render the lights to their texture."},
    {"trails",
     .port = "Clear the light buffer fully each frame, and check that each light is drawn once.",
     .game = "Clear the lights' texture fully in each frame, and check that each light is drawn "
             "once."},
    {"unknown",
     .port = "Verify the diffuse and light stages apart, and trace the worst pixel with 'sconce "
             "probe'.",
     .game = "Look for a shader or an effect over those pixels that the exporter did not warn of,"
             " and trace the worst pixel with 'sconce probe'."},
};

static const char *words_of_engine(const fix_words *words, sconce_engine engine) {
    switch (engine) {
    case SCONCE_ENGINE_GODOT4:
        return words->godot4 ? words->godot4 : words->godot;
    case SCONCE_ENGINE_GODOT3:
        return words->godot3 ? words->godot3 : words->godot;
    case SCONCE_ENGINE_LOVE:
        return words->love;
    case SCONCE_ENGINE_PHASER:
        return words->phaser;
    case SCONCE_ENGINE_PIXI:
        return words->pixi;
    default:
        return words->port;
    }
}

const char *sconce_cause_fix(const char *cause, sconce_engine engine) {
    for (const fix_words *words = FIXES; cause && words < FIXES + COUNT_OF(FIXES); words++)
        if (strcmp(words->cause, cause) == 0) {
            const char *own = words_of_engine(words, engine);
            return own ? own : words->game;
        }
    return NULL;
}

static void add_fix(const char *cause, sconce_engine engine, const char **fix) {
    if (!*fix)
        *fix = sconce_cause_fix(cause, engine);
}

void sconce_add_fixes(sconce_verdict *verdict, sconce_engine engine) {
    add_fix(verdict->cause, engine, &verdict->fix);
    add_fix(verdict->guess.cause, engine, &verdict->guess.fix);
    for (size_t i = 0; i < verdict->cause_count; i++)
        add_fix(verdict->causes[i].cause, engine, &verdict->causes[i].fix);
}
