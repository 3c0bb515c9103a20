// Follows banding's advice in real engines, and measures the step again.
import assert from "node:assert/strict";
import {mkdirSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";
import {run, sconce} from "./trials.js";

const GODOT = join(run([join(SOURCE_DIR, "scripts/engines")]).stdout.trim(), "godot4");

/** Plays a game, and returns what `sconce banding` finds in its frame.
 * @param {string} name @param {Record<string, string>} files @param {string[]} flags */
function bandsOf(name, files, ...flags) {
  const game = join(BINARY_DIR, "engines/advice", name), frame = `${game}-frame`;
  for (const folder of [game, frame]) rmSync(folder, {recursive: true, force: true});
  mkdirSync(game, {recursive: true});
  for (const [file, text] of Object.entries(files)) writeFileSync(join(game, file), text);
  const captured = sconce("capture", game, "-o", frame, "--frame", "3", ...flags);
  assert.equal(captured.status, 0, captured.log);
  const {status, stdout, log} = sconce("banding", frame, "--json");
  assert.equal(status, 0, log);
  return JSON.parse(stdout);
}

/** @typedef {{cause: string, max_step: number, advice: string, findings: {step_after: number | null}[]}} Bands */

/** @param {import("node:test").TestContext} context @param {Bands} before @param {Bands} after */
function assertCured(context, before, after) {
  context.diagnostic(`the step fell from ${before.max_step} to ${after.max_step}`);
  assert.ok(before.max_step >= 5 && after.max_step <= 2, JSON.stringify({before, after}));
  assert.equal(after.cause, "output");
  assert.ok(Math.abs((before.findings[0].step_after ?? after.max_step) - after.max_step) <= 1, before.advice);
}

const loveGame = ({filter = "nearest", format = "rgba8", side = 48}) => ({
  "conf.lua": "function love.conf(t) t.window.width, t.window.height = 256, 256 end",
  "main.lua": `
    local lg, texels = love.graphics, love.image.newImageData(${side}, ${side})
    texels:mapPixel(function(x, y)
      return 1, 1, 1, math.max(1 - math.sqrt((x + 0.5 - ${side / 2}) ^ 2 + (y + 0.5 - ${side / 2}) ^ 2) / ${side / 2}, 0)
    end)
    local glow, lights = lg.newImage(texels), lg.newCanvas(256, 256, {format = "${format}"})
    glow:setFilter("${filter}", "${filter}")
    function love.draw()
      lg.setCanvas(lights)
      lg.clear(0.1, 0.1, 0.1)
      lg.setBlendMode("add")
      lg.setColor(0.8, 0.7, 0.5)
      lg.draw(glow, 8, 8, 0, 240 / ${side})
      lg.setCanvas()
      lg.setBlendMode("alpha")
      lg.setColor(1, 1, 1)
      lg.rectangle("fill", 0, 0, 256, 256)
      lg.setBlendMode("multiply", "premultiplied")
      lg.draw(lights)
      lg.setBlendMode("alpha")
    end`,
});

test("LÖVE: the filter of the light sprites, and not the canvas", (context) => {
  const before = bandsOf("love-nearest", loveGame({}));
  assert.equal(before.cause, "light-filter");
  assert.match(before.advice, /setFilter\("linear", "linear"\) on each light's image/);
  assert.doesNotMatch(before.advice, /newCanvas/);
  assertCured(context, before, bandsOf("love-linear", loveGame({filter: "linear"})));
  assert.ok(bandsOf("love-float", loveGame({format: "rgba16f"})).max_step >= before.max_step - 1);
});

test("LÖVE: the format of the canvas", (context) => {
  const before = bandsOf("love-rgba4", loveGame({filter: "linear", format: "rgba4", side: 240}));
  assert.match(before.advice, /\{format = "rgba8"\}/);
  assertCured(context, before, bandsOf("love-rgba8", loveGame({filter: "linear", side: 240})));
});

const godotGame = ({renderer = "gl_compatibility", side = 240, peak = 1, light = "", floor = ""}) => ({
  "project.godot": `config_version=5
[application]
run/main_scene="res://room.tscn"
[display]
window/size/viewport_width=256
window/size/viewport_height=256
[rendering]
renderer/rendering_method="${renderer}"
`,
  "room.tscn": `[gd_scene format=3]
[sub_resource type="Gradient" id="fade"]
colors = PackedColorArray(${peak}, ${peak}, ${peak}, 1, 0, 0, 0, 1)
[sub_resource type="GradientTexture2D" id="glow"]
gradient = SubResource("fade")
width = ${side}
height = ${side}
fill = 1
fill_from = Vector2(0.5, 0.5)
fill_to = Vector2(0.5, 0)
[sub_resource type="OccluderPolygon2D" id="square"]
polygon = PackedVector2Array(140, 118, 150, 118, 150, 138, 140, 138)
[node name="Room" type="Node2D"]
[node name="Night" type="CanvasModulate" parent="."]
color = Color(0.1, 0.1, 0.1, 1)
[node name="Floor" type="ColorRect" parent="."]
size = Vector2(256, 256)
${floor}
[node name="Pillar" type="LightOccluder2D" parent="."]
occluder = SubResource("square")
[node name="Torch" type="PointLight2D" parent="."]
position = Vector2(128, 128)
texture = SubResource("glow")
texture_scale = ${240 / side}
${light}
`,
});

/** @param {string} name @param {object} settings */
const godotBands = (name, settings) => bandsOf(name, godotGame(settings), "--with", GODOT);

test("Godot 4: the filter of the lit item, or a larger texture", (context) => {
  const pixelArt = {renderer: "forward_plus", side: 48, floor: "texture_filter = 1", light: "energy = 0.8"};
  const before = godotBands("godot-nearest", pixelArt);
  assert.match(before.advice, /Room\/Torch.*texture_filter to Linear.*5 times as large and divide texture_scale by 5/);
  assertCured(context, before, godotBands("godot-linear", {...pixelArt, floor: "texture_filter = 2"}));
  assertCured(context, before, godotBands("godot-larger", {...pixelArt, side: 48 * 5}));
});

test("Godot 4: a dim texture with a high energy", (context) => {
  const before = godotBands("godot-dim", {peak: 0.1, light: "energy = 8.0"});
  const factor = Number(/Redraw it to reach 255, and multiply the energy by ([\d.]+\d)/.exec(before.advice)?.[1]);
  assert.ok(factor > 0, before.advice);
  assertCured(context, before, godotBands("godot-bright", {light: `energy = ${8 * factor}`}));
});

test("Godot 4: the samples of a soft shadow", (context) => {
  const shadows = (/** @type {number} */ filter, /** @type {number} */ smooth) =>
    ({light: `energy = 0.8\nshadow_enabled = true\nshadow_filter = ${filter}\nshadow_filter_smooth = ${smooth}.0`});
  const before = godotBands("godot-pcf5", shadows(1, 30));
  assert.match(before.advice, /Lower the lights' shadow_filter_smooth, and set their shadow_filter to PCF13/);
  assertCured(context, before, godotBands("godot-pcf13", shadows(2, 4)));
});
